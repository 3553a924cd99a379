"""What children ride on in parks and at fairs."""

import numpy as np

from models3d import kit as k
from models3d.shared import mudguard


def lawn(width, depth, z=0):
    return k.slab("leaf", k.rectangle((width, depth), (0, z), 1.4), 0.3, (0, -0.1, 0), 0.09, "y")


@k.recipe("scooter", main="red", turn=62)
def scooter():
    deck = k.box("red", (1.8, 0.45, 5), (0, 0.95, -0.4), 0.2)
    deck += k.box("charcoal", (1.25, 0.1, 3.8), (0, 1.18, -0.5), 0.04)
    neck = k.tube("red", [(0, 0.95, 1.6), (0, 2.1, 2.3), (0, 2.9, 3.3)], 0.32)
    column = k.capsule("red", (0, 2.4, 3.45), (0, 5, 3.05), 0.34) + k.rod("silver", (0, 5, 3.05), (0, 8, 2.6), 0.22)
    column += k.rod("yellow", (0, 4.9, 3.065), (0, 5.35, 3), 0.42, rounding=0.08) + k.ball("red", 0.38, (0, 8, 2.6))
    side = k.rod("silver", (0, 8, 2.6), (1.2, 8, 2.6), 0.18) + k.capsule("sky", (1.1, 8, 2.6), (2, 8, 2.6), 0.3)
    side += k.tube("silver", [(0, 2.5, 3.44), (0.55, 2.25, 3.48), (0.55, 1, 3.7)], 0.14, 0.25)
    side += k.capsule("red", (0.55, 0.95, -2.6), (0.55, 1, -3.8), 0.17)
    wheels = k.wheel(1, 0.6, "yellow").mirror().move(0, 1, -3.8).row(2, z=7.5)
    brake = mudguard("red", 1.2, 0.8, 5, 115).move(0, 1, -3.8)
    return deck + neck + column + side.mirror() + wheels + brake + k.ball("gold", (0.32, 0.26, 0.32), (-0.72, 8.3, 2.6))


@k.recipe("ferris wheel", main="red")
def ferris_wheel():
    rim = k.tube("red", k.arc(4)[:-1], 0.15, rounding=0, closed=True, sides=6)
    rim += k.tube("amber", k.arc(2.1)[:-1], 0.1, rounding=0, closed=True, sides=6)
    frame = rim + k.rod("white", (0, 0, 0), (4, 0, 0), 0.1, sides=6).ring(8, "z")
    wheel = frame.move(z=0.9).mirror("z") + k.rod("yellow", (0, 0, -1.6), (0, 0, 1.6), 0.55, rounding=0.15)
    wheel += k.rod("silver", (4, 0, -0.9), (4, 0, 0.9), 0.08, sides=6).ring(8, "z")
    for index, color in enumerate(("blue", "yellow", "magenta", "leaf", "orange", "sky", "purple", "teal")):
        cabin = k.lathe(
            color, [(0.5, -1.75), (0.76, -1.5), (0.78, -1.05), (0.62, -1.05), (0.5, -1.5)], rounding=0, sides=12
        )
        cabin += k.lathe(color, [(0.8, -0.5), (0.5, -0.15), (0, 0)], rounding=0, sides=12)
        cabin += k.box("white", (0.1, 0.7, 0.1), (0.46, -0.8, 0.46), 0).mirror("xz")
        cabin = cabin.limb("hanging", (0, 0, 0), (0, -1, 0))
        wheel += cabin.scale(x=1.2, z=0.9).move(4 * np.cos(index * np.pi / 4), 4 * np.sin(index * np.pi / 4))
    legs = k.capsule("blue", (0, 6.3, 1.3), (2.6, 0.2, 1.6), 0.22).mirror("xz")
    return (wheel.limb("rotor", (0, 0, 0), (0, 0, 1), rate=0.1).move(y=6.3) + legs + lawn(7.5, 4.4)).turn(y=8)


@k.recipe("swing", "still", main="red")
def swing():
    frame = k.capsule("red", (3.4, 7.4, 0), (4, 0.2, 2.4), 0.3).mirror("xz")
    frame += (
        k.rod("yellow", (3.78, 2.8, -1.5), (3.78, 2.8, 1.5), 0.18) + k.ball("yellow", 0.58, (3.4, 7.4, 0))
    ).mirror()
    frame += k.rod("blue", (-3.4, 7.4, 0), (3.4, 7.4, 0), 0.32)
    rope = k.torus("silver", 0.4, 0.1, axis="x") + k.rod("sand", (0, -0.4, 0), (0, -5.5, 0), 0.12)
    seat = rope.move(1.3).mirror() + k.box("orange", (3.4, 0.38, 1.5), (0, -5.4, 0), 0.17)
    return frame + seat.limb("pendulum", (0, 0, 0), (0, -5, 0), amount=1.3).move(y=7.4) + lawn(9.6, 6.4)


@k.recipe("slide", "still", main="red", turn=62)
def slide():
    run = k.spline([(-1.4, 5), (-0.5, 4.7), (1.4, 2.6), (3.4, 0.9), (5.4, 0.6)])
    chute = k.slab("yellow", k.stroke(run, 0.3, False), 2.3, view="x")
    side = k.slab("red", k.stroke(run + (0.1, 0.2), 0.8, False), 0.34, (1.25, 0, 0), 0.15, "x")
    rail = [(1.25, 0.1, -5), (1.25, 5, -3.3), (1.25, 6.9, -3.1), (1.25, 6.9, -1.4), (1.25, 0.1, -1.4)]
    side += k.tube("blue", rail, 0.22, rounding=0.7) + k.rod("blue", (1, 0, 4.6), (1, 0.6, 4.6), 0.2)
    steps = k.box("yellow", (2.5, 0.24, 0.6), (0, 1, -4.69)).row(4, y=1, z=0.347)
    return chute + side.mirror() + steps + k.box("red", (2.6, 0.34, 2.2), (0, 5, -2.4), 0.12) + lawn(4.8, 12, 0.2)
