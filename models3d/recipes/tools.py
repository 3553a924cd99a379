"""Hand tools and equipment."""

import numpy as np

from models3d import kit as k


@k.recipe("ladder", main="wood")
def ladder():
    rail = k.box("wood", (0.5, 11, 0.7), (1.8, 5.5, 0), 0.16) + k.box("red", (0.64, 0.7, 0.84), (1.8, 0.3, 0), 0.16)
    rung = (
        k.rod("sand", (-1.8, 1.5, 0), (1.8, 1.5, 0), 0.23)
        + k.ball("steel", (0.08, 0.15, 0.15), (2.06, 1.5, 0)).mirror()
    )
    return (rail.mirror() + rung.row(7, y=1.38)).warp(lambda x, y, z: (x * (1.1 - 0.02 * y), y, z)).turn(x=-12)


@k.recipe("axe", "sway", main="red")
def axe():
    haft = k.tube(
        "tan", [(-0.35, 0), (0.05, 1.3), (-0.05, 4), (0.1, 7), (0, 9.7)], [0.58, 0.42, 0.42, 0.46, 0.42]
    ).scale(z=0.8)
    haft = haft.paint("cocoa", k.below(2.4))
    outline = k.polygon(
        [
            (-1.3, 9.4),
            (-1.3, 9.4),
            (1.2, 9.4),
            (3.6, 10.2),
            (3.6, 10.2),
            (4.1, 8.2),
            (3.4, 6.1),
            (3.4, 6.1),
            (2.3, 7.2),
            (0.9, 7.7),
            (-1.3, 7.7),
            (-1.3, 7.7),
        ],
        smooth=True,
    )
    head = k.slab("red", outline, 1.15, rounding=0.1).warp(lambda x, y, z: (x, y, z * (1 - 0.2 * np.maximum(x, -0.5))))
    head = head.paint("silver", ~k.stencil(k.oval(5, (-1.8, 8.3))))
    return (haft + head).turn(z=25)


@k.recipe("hammer", "rock", main="red")
def hammer():
    shaft = k.tube("tan", [(0, 0), (0, 5), (0, 9.5)], [0.55, 0.46, 0.4], flat_ends=True)
    grip = k.lathe("red", [(0.7, -0.2), (0.75, 0.3), (0.6, 1.2), (0.68, 2.6), (0.6, 3.8), (0.68, 4.1)])
    face = k.lathe("steel", [(0.68, 0), (0.5, 1.3), (0.88, 1.7), (0.88, 2.7)], rounding=0.15) + k.rod(
        "silver", (0, 2.6, 0), (0, 2.8, 0), 0.82, rounding=0.08
    )
    outline = k.polygon(
        [
            (0, 9.35),
            (0, 9.35),
            (1.6, 9.2),
            (2.8, 8.4),
            (3.4, 7.1),
            (3.4, 7.1),
            (2.3, 7.9),
            (1.2, 8.15),
            (0, 7.9),
            (0, 7.9),
        ],
        smooth=True,
    )
    claw = k.slab("steel", outline, 0.45, (0, 0, 0.25), 0.1).turn(y=-4).mirror("z")
    head = k.box("steel", (1.6, 1.9, 1.3), (0, 8.5, 0), 0.25) + face.turn(z=90).move(y=8.6) + claw
    return (shaft + grip + head).turn(z=-28)


@k.recipe("screwdriver", "sway", main="red")
def screwdriver():
    handle = k.lathe("red", [(0, -0.2), (0.8, 0.1), (1.1, 1), (1.05, 3), (0.68, 3.9), (0.92, 4.5), (0.6, 4.8)])
    ribs = k.tube("charcoal", [(0.92, 0.9), (1.07, 1.9), (0.92, 2.9)], 0.25).ring(6)
    shaft = k.rod("silver", (0, 4.7, 0), (0, 9.4, 0), 0.25) + k.rod(
        "yellow", (0, 4.6, 0), (0, 5.05, 0), 0.5, rounding=0.08
    )
    tip = k.hull(
        "steel",
        k.rod("steel", (0, 9.1, 0), (0, 9.2, 0), 0.25),
        k.box("steel", (0.95, 0.1, 0.28), (0, 9.8, 0), 0),
        k.box("steel", (0.62, 0.1, 0.06), (0, 10.8, 0), 0),
        crease_deg=15,
    )
    return (handle + ribs + shaft + tip).turn(z=-45)


@k.recipe("shovel", "sway", main="red")
def shovel():
    outline = k.polygon(
        [(0, -1.1), (0, -1.1), (1.4, 0.1), (1.9, 2), (1.85, 3.9), (1.85, 3.9), (0, 3.9)], smooth=True, mirror=True
    )
    blade = k.slab("grey", outline, 0.18).bend(50, "x", "z")
    socket = k.tube("steel", [(0, 1.8, 0.05), (0, 3.6, 0.1), (0, 5, 0.1)], [0.08, 0.4, 0.38], flat_ends=True)
    shaft = k.rod("tan", (0, 4.5, 0.1), (0, 9.4, 0.1), 0.3)
    fork = k.tube("red", [(0, 9.2, 0.1), (0.85, 9.9, 0.1), (1.05, 11.2, 0.1)], 0.22).mirror() + k.rod(
        "red", (0, 8.5, 0.1), (0, 9.4, 0.1), 0.38, rounding=0.1
    )
    grip = k.rod("charcoal", (-1, 11.1, 0.1), (1, 11.1, 0.1), 0.29)
    return (blade + socket + shaft + fork + grip).turn(z=-32)


@k.recipe("wheelbarrow", main="green", turn=60)
def wheelbarrow():
    rim = k.rectangle((5, 6.8), (0, 0.4), 1.1)
    floor = k.rectangle((3, 3.4), (0, -0.2), 0.7)
    outside = k.hull(
        "green",
        k.slab("green", rim, 0.1, (0, 5, 0), 0, "y"),
        k.slab("green", floor, 0.1, (0, 2.4, 0), 0, "y"),
        crease_deg=35,
    )
    tray = k.cut(outside, outside.move(y=0.3).paint("forest"))
    lip = k.tube(
        "green",
        [(x, 5.05, z) for x, z in rim.buffer(-0.05).exterior.simplify(0.01).coords[:-1]],
        0.19,
        rounding=0,
        closed=True,
    )
    handle = k.tube("wood", [(0.6, 1.4, 3.5), (1.4, 2.3, -1.8), (1.9, 3.9, -5), (2, 4.1, -6.2)], 0.26, rounding=0.8)
    handle += k.capsule("red", (1.92, 3.93, -5.2), (2.02, 4.13, -6.4), 0.35)
    leg = k.tube("slate", [(1.2, 2.1, -0.4), (1.6, -0.2, -2), (1.5, 2.6, -2.4)], 0.2, rounding=0.5)
    stay = k.rod("slate", (0.6, 1.4, 3.5), (1, 4.2, 3), 0.12)
    half_wheel = k.wheel(1.45, 0.8, "amber").move(0, 1.4, 3.5)
    return (
        tray
        + lip
        + (handle + leg + stay).mirror()
        + k.intersect(half_wheel, k.box("charcoal", (4, 9, 20), (2, 0, 0), 0)).mirror()
    )


@k.recipe("flashlight", "sway", main="blue", turn=60)
def flashlight():
    barrel = k.rod("blue", (0, -5, 0), (0, 1.4, 0), 1.1) + k.rod(
        "charcoal", (0, -5.5, 0), (0, -4.6, 0), 1.22, rounding=0.25
    )
    barrel += k.torus("navy", 1.08, 0.12, (0, -3.9, 0)).row(5, y=0.55)
    head = k.lathe("blue", [(1.15, 1), (2, 2.7), (2, 3.4)], rounding=0.2) + k.torus("silver", 1.15, 0.14, (0, 1, 0))
    head += k.lathe("charcoal", [(2.15, 3.1), (2.15, 4.1), (1.8, 4.1), (1.8, 3.6)], rounding=0.12)
    lamp = (
        k.rod("yellow", (0, 3.5, 0), (0, 3.85, 0), 1.82)
        + k.ball("lemon", (1.3, 0.15, 1.3), (0, 3.85, 0))
        + k.ball("white", (0.6, 0.35, 0.6), (0, 3.9, 0))
    )
    rays = k.capsule("yellow", (0, 5.5, 0), (0, 6.9, 0), 0.1, 0.18).turn(x=-22).ring(3, "x", 44)
    switch = k.box("charcoal", (0.9, 0.4, 1.6), (0, 1.1, -0.3), 0.18) + k.box(
        "red", (0.6, 0.5, 0.7), (0, 1.3, -0.1), 0.2
    )
    return ((barrel + head + lamp + rays).turn(x=90) + switch).turn(x=-28)


@k.recipe("binoculars", "sway", main="forest")
def binoculars():
    barrel = k.lathe("forest", [(1.3, -2.2), (1.55, -0.4), (1.5, 0.4), (1.8, 3)], rounding=0.3)
    barrel += k.lathe("charcoal", [(1.95, 2.5), (1.95, 3.7), (1.6, 3.7), (1.55, 3.2)], rounding=0.12) + k.torus(
        "gold", 1.75, 0.1, (0, 2.4, 0)
    )
    barrel += k.ball("sky", (1.58, 0.4, 1.58), (0, 3.25, 0)) + k.ball("white", (0.32, 0.08, 0.32), (-0.5, 3.58, -0.6))
    eyepiece = k.lathe("charcoal", [(0.7, -4.5), (1.05, -4.5), (1.05, -3.6), (0.8, -3.5), (0.8, -2)], rounding=0.1)
    prism = k.hull(
        "forest",
        k.rod("forest", (2.4, 0, -2.3), (2.4, 0, -0.3), 1.5, rounding=0.3),
        k.rod("forest", (1.6, 0.5, -2.4), (1.6, 0.5, -0.3), 1.15, rounding=0.3),
    )
    side = prism + eyepiece.turn(x=90).move(1.6, 0.5)
    bridge = k.box("charcoal", (3, 0.6, 0.9), (0, 0.5, -1.3), 0.2).row(2, z=2.4) + k.capsule(
        "steel", (0, 0.7, -2.6), (0, 0.7, 1.6), 0.36
    )
    wheel = k.rod("silver", (0, 1.2, -1.2), (0, 1.2, 0), 0.65, rounding=0.1)
    return (barrel.turn(x=90).move(-2.4).row(2, x=4.8) + side.mirror() + bridge + wheel).turn(x=12)


@k.recipe("microscope", main="white", turn=60)
def microscope():
    base = k.slab("white", k.rectangle((4.2, 5.8), rounding=1.2), 0.8, (0, 0.6, 0), 0.3, "y")
    base += k.slab("charcoal", k.rectangle((4.3, 5.9), rounding=1.2), 0.35, (0, 0.17, 0), 0.1, "y")
    arm = k.slab(
        "white", k.stroke([(-1.7, 1.2), (-2.4, 3.6), (-2, 6.2), (-0.1, 7.5)], 1.25), 1.3, rounding=0.3, view="x"
    )
    stage = k.box("charcoal", (3.6, 0.35, 4.2), (0, 3.3, 0.4), 0.12) + k.box(
        "glass", (2.6, 0.1, 0.9), (0, 3.5, 1.2), 0.03
    )
    stage += (
        k.ball("rose", (0.3, 0.06, 0.3), (0, 3.55, 1.2)) + k.box("silver", (0.2, 0.08, 1.6), (1, 3.58, 0.6), 0).mirror()
    )
    lamp = k.rod("slate", (0, 0.9, 1.2), (0, 1.7, 1.2), 0.8, rounding=0.1) + k.ball(
        "yellow", (0.6, 0.3, 0.6), (0, 1.7, 1.2)
    )
    tube = k.rod("white", (0, 0, 0), (0, 2.7, 0), 0.78, rounding=0.15) + k.torus("blue", 0.76, 0.12, (0, 2.4, 0))
    tube += k.rod("silver", (0, 2.7, 0), (0, 3.7, 0), 0.45) + k.rod(
        "black", (0, 3.6, 0), (0, 4.6, 0), 0.56, 0.64, rounding=0.1
    )
    tube += k.rod("charcoal", (0, -0.5, 0), (0, 0.1, 0), 1.1, 0.85, rounding=0.12)
    objective = k.rod("silver", (0, -0.4, -0.55), (0, -1.6, -0.95), 0.32, 0.27) + k.rod(
        "gold", (0, -1.6, -0.95), (0, -1.9, -1.05), 0.22, 0.15
    )
    knob = k.rod("charcoal", (0.5, 4.2, -2.4), (1.2, 4.2, -2.4), 0.8, rounding=0.12) + k.rod(
        "blue", (1, 4.2, -2.4), (1.55, 4.2, -2.4), 0.45, rounding=0.1
    )
    return base + arm + stage + lamp + (tube + objective.ring(3)).turn(x=-18).move(0, 6.1, 0.9) + knob.mirror()


@k.recipe("syringe", "sway", main="coral")
def syringe():
    barrel = k.lathe("ice", [(0.3, 0), (0.95, 0.6), (0.95, 5.6)], rounding=0.1).paint("coral", k.below(3.5))
    barrel += k.rod("charcoal", (0, 3.5, 0), (0, 3.95, 0), 0.97)
    marks = [
        k.tube("navy", [(x, y, z) for x, z in k.arc(0.96, 90 if index % 2 else 55, 125)], 0.04, rounding=0)
        for index, y in enumerate(np.linspace(1, 5, 9))
    ]
    flange = k.slab("white", k.rectangle((3.6, 2), rounding=0.9), 0.3, (0, 5.65, 0), 0.12, "y")
    plunger = k.box("white", (1, 2.2, 0.2), (0, 6.8, 0)).ring(2, arc=90) + k.rod(
        "sky", (0, 7.8, 0), (0, 8.15, 0), 1.1, rounding=0.12
    )
    needle = k.rod("sky", (0, -0.9, 0), (0, 0.1, 0), 0.22, 0.4) + k.lathe(
        "steel", [(0, -4), (0.09, -3.4), (0.09, -0.8)], rounding=0
    )
    return (barrel + marks + flange + plunger + needle).turn(z=-45)
