"""What is built into a house: plumbing, doors and sockets."""

import numpy as np

from models3d import kit as k


@k.recipe("bathtub", main="white")
def bathtub():
    def stretched(shape):
        return shape.warp(lambda x, y, z: (x + 2.5 * np.tanh(x / 1.2), y, z))

    shell = k.lathe("white", [(1.2, 0.9), (2, 1.4), (2.4, 2.7), (2.55, 4.2), (2.3, 4.2), (2.1, 2.8)], sides=48)
    rim = k.tube("white", [(x, 4.25, z) for x, z in k.arc(2.55)[:-1]], 0.26, closed=True)
    tub = stretched(shell + rim + k.rod("sky", (0, 3, 0), (0, 3.85, 0), 2.2, 2.35, sides=48))
    foot = k.tube(
        "gold", [(3, 1.5, 1.1), (3.25, 1.05, 1.45), (3.3, 0.6, 1.6), (3.55, 0.3, 1.85)], [0.55, 0.42, 0.24, 0.32]
    )
    tap = k.tube("silver", [(-4.9, 4.3), (-4.9, 6.1), (-4.3, 6.7), (-3.6, 6.4), (-3.5, 5.8)], 0.22)
    for color, z in (("red", 0.9), ("blue", -0.9)):
        tap += k.rod("silver", (-4.8, 4.3, z), (-4.8, 5, z), 0.16) + k.ball(
            color, (0.35, 0.2, 0.35), (-4.8, 5.1, z), 10
        )
    froth = [
        (3.4, 4, -0.6, 0.8),
        (2.4, 4, -1.1, 0.7),
        (3.3, 3.9, 0.6, 0.6),
        (2.9, 4.7, -0.7, 0.55),
        (1.5, 3.9, -1.4, 0.5),
        (2.2, 5.9, -0.6, 0.32),
        (3.1, 6.5, -0.4, 0.22),
    ]
    bubbles = k.group(k.ball("ice", radius, at, 12) for *at, radius in froth)
    duck = k.ball("yellow", (0.7, 0.5, 0.5), sides=12) + k.ball("yellow", 0.38, (0.35, 0.7, 0), 12)
    duck += k.ball("orange", (0.25, 0.09, 0.18), (0.75, 0.65, 0), 8) + k.ball(
        "black", 0.06, (0.5, 0.8, 0.32), 6
    ).mirror("z")
    return tub + foot.mirror("xz") + tap + bubbles + duck.move(-1, 4.15, -0.2)


@k.recipe("toilet", main="white")
def toilet():
    outside = [(1.65, 0), (1.45, 0.7), (1.25, 1.7), (2, 2.8), (2.3, 4)]
    bowl = k.lathe("white", [*outside, (2.3, 4), (1.8, 4), (1.8, 4), (1.2, 2.9)]) + k.rod(
        "sky", (0, 3, 0), (0, 3.5, 0), 1.3, 1.7
    )
    bowl = (
        bowl.scale(z=1.25).move(z=0.9)
        + k.box("white", (2.4, 4.3, 2.6), (0, 2.15, -2.65), 0.6)
        + k.box("white", (2.3, 2.6, 4), (0, 1.3, -1.2), 0.6)
    )
    egg = k.oval((2.35, 2.85))
    seat = k.slab("glass", egg - k.oval((1.5, 1.95)), 0.4, (0, 4.2, 0.9), 0.18, "y")
    lid = k.slab("glass", k.oval((2.15, 2.5)), 0.3, (0, 6.7, -1.9), 0.14) + k.ball(
        "white", (1.7, 2.05, 0.12), (0, 6.7, -1.76)
    )
    tank = k.box("white", (5.4, 4.2, 2.2), (0, 6.2, -3.2), 0.45) + k.box(
        "white", (5.8, 0.55, 2.6), (0, 8.4, -3.2), 0.25
    )
    lever = k.rod("steel", (2.6, 7.4, -3.4), (3, 7.4, -3.4), 0.26) + k.capsule(
        "steel", (3, 7.4, -3.4), (3, 7.25, -2.3), 0.13, 0.18
    )
    return bowl + seat + lid + tank + lever + k.box("silver", (0.5, 0.4, 0.6), (0.9, 4.35, -1.7)).mirror()


@k.recipe("door", main="red")
def door():
    frame = k.box("white", (0.65, 9.4, 1), (2.6, 5.1, 0)).mirror() + k.box("white", (6.3, 0.7, 1.25), (0, 9.9, 0))
    panels = [k.rectangle((1.3, height), (x, y)) for x in (-0.95, 0.95) for y, height in ((2.6, 2.6), (6.9, 3.8))]
    leaf = k.box("crimson", (4.4, 8.9, 0.2), (0, 5, 0), 0)
    stiles = k.rectangle((4.5, 9), (0, 5))
    for panel in panels:
        stiles -= panel
        leaf += k.slab("red", panel.buffer(-0.17), 0.36, rounding=0.08)
    leaf += k.slab("red", stiles, 0.44)
    knob = k.box("gold", (0.42, 1.1, 0.1), (1.85, 4.4, 0.25), 0.04) + k.ball("gold", 0.33, (1.85, 4.6, 0.65))
    knob += k.rod("gold", (1.85, 4.6, 0.2), (1.85, 4.6, 0.6), 0.12)
    hinges = k.capsule("brass", (-2.22, 1.8, 0.28), (-2.22, 2.4, 0.28), 0.1).row(3, y=2.9)
    leaf = (leaf + knob.mirror("z")).limb("hinge", (-2.22, 5, 0.2), (2, 5, 0.2), towards="z", amount=1.8, rate=0.5)
    return frame + leaf + hinges + k.box("stone", (6.6, 0.5, 2.4), (0, 0.25, 0.3), 0.14)


@k.recipe("door handle", main="gold")
def door_handle():
    plate = k.slab("gold", k.rectangle((3.2, 9.4), (0, 4.7), 1.2), 0.5, rounding=0.2)
    plate += k.rod("silver", (0, 6.4, 0), (0, 6.4, 0.6), 1.15, rounding=0.18)
    lever = k.tube("silver", [(0, 6.4, 0.4), (0, 6.4, 2.2), (5.8, 6.4, 2.2), (6.3, 6.4, 1.4)], 0.56, 1)
    keyhole = k.oval(0.45, (0, 3.2)) | k.polygon([(0, 3.4), (0.42, 1.9), (-0.42, 1.9)])
    screw = k.ball("brass", (0.27, 0.27, 0.12), (0, 0, 0.25)) + k.box("cocoa", (0.44, 0.07, 0.1), (0, 0, 0.33), 0)
    return plate + lever + k.slab("black", keyhole, 0.56, rounding=0) + screw.move(y=0.8).row(2, y=7.8)


@k.recipe("power outlet", main="ivory")
def power_outlet():
    plate = k.slab("ivory", k.rectangle((6.4, 10), rounding=0.6), 0.8, rounding=0.3)
    face = k.soften(k.oval(2.05) & k.rectangle((5, 3.2)), 0.2)
    holes = k.rectangle((0.32, 1.2), (-0.75, 0.45), 0.06) | k.rectangle((0.32, 0.95), (0.75, 0.45), 0.06)
    holes |= k.oval(0.38, (0, -0.8)) | k.rectangle((0.76, 0.4), (0, -1))
    socket = k.slab("taupe", face.buffer(0.09), 0.1, (0, 0, 0.4), 0) + k.slab("white", face - holes, 0.4, (0, 0, 0.5))
    socket += k.slab("black", holes.buffer(0.02), 0.2, (0, 0, 0.55), 0)
    screw = k.ball("silver", (0.3, 0.3, 0.14), (0, 0, 0.4)) + k.box("slate", (0.5, 0.08, 0.1), (0, 0, 0.5), 0).turn(
        z=30
    )
    return plate + socket.move(y=-2.2).row(2, y=4.4) + screw
