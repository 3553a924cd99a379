"""Musical instruments."""

import numpy as np

from models3d import kit as k


@k.recipe("guitar", "sway", main="ginger")
def guitar():
    outline = k.polygon(
        [(0, 0), (1.6, 0.35), (2.25, 1.7), (1.5, 3.25), (1.7, 4.4), (1.1, 5.3), (0, 5.45)], smooth=True, mirror=True
    )
    body = k.slab("brown", outline, 1.1, rounding=0.15) + k.slab("ginger", outline.buffer(-0.1), 0.1, (0, 0, 0.55))
    hole = k.slab("black", k.oval(0.66), 0.04, (0, 3.6, 0.61)) + k.torus("ivory", 0.74, 0.06, (0, 3.6, 0.6), "z")
    neck = k.box("wood", (0.7, 4.6, 0.45), (0, 7.4, 0.35), 0.2) + k.box(
        "cocoa", (0.72, 5.2, 0.14), (0, 6.9, 0.63), 0.03
    )
    frets = k.box("silver", (0.72, 0.04, 0.05), (0, 4.7, 0.71), 0).row(10, y=0.52)
    head = k.box("chestnut", (1, 1.6, 0.35), (0, 10.25, 0.48), 0.16)
    peg = k.rod("gold", (0.4, 9.8, 0.48), (0.7, 9.8, 0.48), 0.05) + k.ball(
        "ivory", (0.15, 0.17, 0.08), (0.78, 9.8, 0.48)
    )
    peg += k.ball("gold", 0.08, (0.27, 9.8, 0.68))
    bridge = k.box("cocoa", (1.6, 0.4, 0.25), (0, 1.6, 0.68))
    strings = k.rod("ivory", (-0.27, 1.6, 0.77), (-0.27, 9.7, 0.75), 0.018, sides=4).row(6, x=0.108)
    return (body + hole + neck + frets + head + peg.row(3, y=0.45).mirror() + bridge + strings).turn(x=-8, z=-18)


def bell(length, throat, mouth):
    """A brass bell that flares up the y axis from the origin."""
    stations = (0, 0.35, 0.6, 0.75, 0.87, 0.95, 1)
    outside = [(throat + (mouth - throat) * (0.2 * t + 0.8 * t**5), length * t) for t in stations]
    inside = [(radius - 0.08, y + 0.03) for radius, y in outside[:1:-1]]
    shadow = k.rod("cocoa", (0, 0.6 * length, 0), (0, 0.68 * length, 0), inside[-1][0])
    return k.lathe("gold", outside + inside, rounding=0) + shadow + k.torus("gold", mouth, 0.1, (0, length, 0))


def mouthpiece(at):
    """Silver, with its cup towards -x."""
    return k.lathe("silver", [(0.16, 0), (0.18, 0.5), (0.4, 0.8), (0.42, 1)], rounding=0.08).turn(z=90).move(*at)


@k.recipe("trumpet", "sway", main="gold")
def trumpet():
    pipes = k.tube("gold", [(1.6, 1, 0), (-4, 1, 0), (-4, -1.1, 0.3), (-1.4, -1.1, 0.35)], 0.27, rounding=1)
    pipes += k.tube("gold", [(-4.4, 0.7, -0.6), (3, 0.7, -0.6), (3, -1.3, 0.3), (0.4, -1.3, 0.35)], 0.24, rounding=1)
    pipes += k.tube("gold", [(0.4, 0.1, 0.4), (2, 0.1, 0.4), (2, -0.6, 0.4), (0.4, -0.6, 0.4)], 0.17, rounding=0.35)
    valve = k.rod("gold", (0, -1.8, 0), (0, 1.6, 0), 0.36) + k.rod(
        "brass", (0, -1.95, 0), (0, -1.65, 0), 0.43, rounding=0.06
    ).row(2, y=3.4)
    valve += k.rod("silver", (0, 1.6, 0), (0, 2.6, 0), 0.13) + k.rod(
        "gold", (0, 2.55, 0), (0, 2.85, 0), 0.38, rounding=0.08
    )
    horn = bell(4.2, 0.27, 1.95).turn(z=-90).move(1.3, 1)
    return (pipes + valve.move(-1.5, 0, 0.35).row(3, x=0.95) + horn + mouthpiece((-4.3, 0.7, -0.6))).turn(z=22)


@k.recipe("trombone", "sway", main="gold")
def trombone():
    crook = k.tube("gold", [(-2, 2.1), (-6, 2.1), (-6, 0), (-2, 0)], 0.23, rounding=1)
    inner = k.rod("silver", (-2.2, 0, 0), (2, 0, 0), 0.15).row(2, y=-1.3)
    slide = k.tube("gold", [(0.6, 0), (7, 0), (7, -1.3), (0.6, -1.3)], 0.2, rounding=0.62) + k.ball(
        "black", 0.17, (7.25, -0.65, 0)
    )
    braces = k.rod("gold", (-1.7, 0, 0), (-1.7, -1.3, 0), 0.13).row(2, x=2.6) + k.rod(
        "gold", (-4.6, 0, 0), (-4.6, 2.1, 0), 0.13
    ).row(2, x=1.8)
    weight = k.rod("brass", (-4.6, 1.05, -0.2), (-4.6, 1.05, 0.2), 0.45, rounding=0.08)
    horn = bell(4.6, 0.23, 1.75).turn(z=-90).move(-2.2, 2.1)
    return (crook + inner + slide + braces + weight + horn + mouthpiece((-2.1, -1.3, 0))).turn(z=-28)


@k.recipe("saxophone", "sway", main="gold")
def saxophone():
    path = [(-0.9, 8.6), (-0.9, 5.5), (-0.9, 2), (-0.4, 0.9), (0.7, 0.7), (1.5, 1.6), (1.7, 2.5)]
    body = k.tube("gold", path, [0.36, 0.6, 0.82, 0.85, 0.88, 0.9, 0.9], flat_ends=True)
    neck = k.tube("gold", [(-0.9, 8.5), (-1.1, 9.5), (-1.9, 9.9), (-2.9, 9.7)], [0.36, 0.22])
    reed = k.capsule("black", (-2.9, 9.7, 0), (-4, 9.5, 0), 0.28, 0.13) + k.rod(
        "silver", (-2.8, 9.72, 0), (-3.15, 9.66, 0), 0.32
    )
    horn = bell(2.5, 0.9, 1.75).bend(25, "y", "x").turn(y=-30, z=-8).move(1.68, 2.35)
    pad = k.rod("brass", (0, 0, -0.1), (0, 0, 0.2), 0.34, rounding=0.05) + k.ball(
        "white", (0.22, 0.22, 0.1), (0, 0, 0.22)
    )
    keys = k.stick(body, pad, [(-0.75, y, 0) for y in (7.6, 6.8, 6, 4.8, 4, 3.2)], "z")
    keys += k.stick(body, pad.scale(1.4), [(-0.7, 2, 0), (1.55, 2.1, 0)], "z")
    rods = k.capsule("silver", (-1.3, 8, 0.35), (-1.55, 2.6, 0.65), 0.07) + k.capsule(
        "silver", (-0.4, 7.8, 0.1), (0, 3, 0.2), 0.07
    )
    rods += k.ball("brass", (0.15, 0.3, 0.3), (-0.3, 5.4, 0)).row(3, x=-0.07, y=0.9)
    collar = k.torus("brass", 0.38, 0.1, (-0.9, 8.5, 0))
    return (body + neck + reed + horn + keys + rods + collar).turn(z=-12)


@k.recipe("violin", "sway", main="chestnut")
def violin():
    half = [
        (0, 0),
        (1.4, 0.3),
        (2.05, 1.3),
        (1.75, 2.3),
        (1.8, 2.65),
        (1.8, 2.65),
        (1.2, 2.85),
        (1.1, 3.5),
        (1.55, 3.95),
        (1.55, 3.95),
        (1.5, 4.25),
        (1.65, 5),
        (1.05, 5.85),
        (0, 6.05),
    ]
    outline = k.polygon(half, smooth=True, mirror=True)
    body = k.slab("cocoa", outline.buffer(-0.08), 0.9, rounding=0) + k.slab(
        "chestnut", outline, 0.16, (0, 0, 0.45)
    ).mirror("z")
    f_hole = (
        k.stroke([(1.15, 1.85), (0.85, 1.95), (0.72, 2.6), (0.62, 3.25), (0.45, 3.35)], 0.15)
        | k.oval(0.15, (1.15, 1.9))
        | k.oval(0.12, (0.45, 3.3))
    )
    holes = k.slab("black", f_hole, 0.05, (0, 0, 0.54), 0).mirror()
    board = k.slab("black", k.polygon([(0, 3.8), (0.38, 3.8), (0.24, 8.4), (0, 8.4)], mirror=True), 0.2, (0, 0, 0.7))
    tail = k.slab(
        "black", k.polygon([(0, 0.1), (0.15, 0.1), (0.42, 1.9), (0, 2)], 0.08, mirror=True), 0.2, (0, 0, 0.68)
    )
    chin_rest = k.ball("black", (0.65, 0.42, 0.2), (-0.8, 0.55, 0.6))
    neck = k.capsule("chestnut", (0, 5.8, 0.35), (0, 9.5, 0.45), 0.28)
    scroll = k.rod("chestnut", (-0.28, 9.85, 0.55), (0.28, 9.85, 0.55), 0.5, rounding=0.1) + k.capsule(
        "brown", (-0.35, 9.85, 0.55), (0.35, 9.85, 0.55), 0.2
    )
    peg = k.rod("black", (0, 8.7, 0.45), (0.6, 8.7, 0.45), 0.06) + k.ball("black", (0.2, 0.17, 0.08), (0.68, 8.7, 0.45))
    strings = [k.rod("ivory", (x, 1.8, 0.88), (0.6 * x, 8.5, 0.83), 0.02, sides=4) for x in (-0.27, -0.09, 0.09, 0.27)]
    bridge = k.box("sand", (0.85, 0.12, 0.4), (0, 2.6, 0.68), 0.03)
    bow = k.tube("brown", [(0, 0), (0.08, 5), (0, 9.2), (0.35, 9.5)], 0.09, rounding=0.3) + k.rod(
        "ivory", (0.4, 0.7, 0), (0.38, 9.45, 0), 0.06
    )
    bow += k.box("black", (0.5, 0.6, 0.2), (0.22, 0.8, 0))
    fiddle = body + holes + board + tail + chin_rest + neck + scroll + peg.row(2, y=0.45).mirror() + strings + bridge
    return (fiddle.turn(z=-22) + bow.turn(z=-22).move(3, -0.6, 0.3)).turn(x=-8)


@k.recipe("harp", main="gold", turn=-10)
def harp():
    curve = [(-3, 9.6), (-1.8, 10), (-0.2, 9.1), (1.2, 7.9), (2.6, 7.9), (3.5, 8.1)]
    neck = k.tube("gold", curve, [0.5, 0.42, 0.45])
    soundbox = k.capsule("chestnut", (-1.9, 1, 0), (3.5, 7.9, 0), 0.9, 0.42)
    profile = [(0.6, 0.5), (0.6, 1.2), (0.33, 1.6), (0.3, 8.6), (0.6, 9.2), (0.55, 10.1), (0.75, 10.5), (0.3, 10.8)]
    pillar = k.lathe("gold", profile, rounding=0.15) + k.torus("brass", 0.38, 0.13, (0, 2, 0)).row(2, y=6.3)
    base = k.slab("gold", k.oval((2, 1.3), (-2.2, 0)), 0.7, (0, 0.35, 0), 0.25, "y")
    top, strings = k.spline(curve), []
    for index, x in enumerate(np.linspace(-2.1, 2.2, 11)):
        y = np.interp(x, *top.T)
        strings += [
            k.rod("taupe" if index % 4 else "red", (x, 1.28 * x + 3.5, 0), (x, y, 0), 0.05),
            k.ball("brown", 0.1, (x, y, 0.43)).mirror("z"),
        ]
    return neck + soundbox + pillar.move(-3) + base + strings


@k.recipe("piano", main="charcoal", turn=-42)
def piano():
    plan = k.polygon(
        [
            (-4, 2),
            (-4, 2),
            (4, 2),
            (4, 2),
            (4, 0.6),
            (2.9, -1.4),
            (1, -2.8),
            (0, -5.2),
            (-2, -6),
            (-3.7, -5.2),
            (-4, -3.5),
        ],
        smooth=True,
    )
    case = k.slab("charcoal", plan - plan.buffer(-0.3), 1.7, (0, 4.2, 0), 0.06, "y") + k.slab(
        "gold", plan.buffer(-0.15), 1.2, (0, 4.05, 0), 0, "y"
    )
    strings = [
        k.slab("brown", plan.buffer(-0.6) & k.rectangle((0.08, 20), (x, 0)), 0.08, (0, 4.68, 0), 0, "y")
        for x in np.linspace(-3.1, 3, 16)
    ]
    lid = k.slab("charcoal", plan & k.rectangle((20, 10), (0, -3.9)), 0.22, (0, 5.15, 0), 0.08, "y").turn(
        z=46, about=(-4, 5.1, 0)
    )
    prop = k.rod("charcoal", (3.75, 5, 0.4), (1.2, 10.45, 0.4), 0.1)
    shelf = (
        k.box("charcoal", (8, 0.55, 2), (0, 3.55, 2.9))
        + k.box("charcoal", (0.4, 1.1, 2), (3.8, 3.9, 2.9), 0.18).mirror()
    )
    keys = k.box("white", (0.46, 0.35, 1.8), (-3.32, 3.98, 2.95), 0.04).row(14, x=0.511)
    keys += [
        k.box("black", (0.28, 0.3, 1.1), (-3.065 + 0.511 * key, 4.2, 2.55), 0.04)
        for key in range(13)
        if key % 7 not in (2, 6)
    ]
    leg = k.lathe("charcoal", [(0.22, 0.4), (0.45, 2.7), (0.3, 2.9), (0.55, 3.4)], rounding=0.08) + k.ball(
        "gold", 0.28, (0, 0.28, 0)
    )
    pedals = k.box("charcoal", (0.7, 2.6, 0.25), (0, 2.1, 1.6)) + k.box("charcoal", (1.7, 0.5, 0.6), (0, 0.8, 1.6))
    pedals += k.ball("gold", (0.16, 0.09, 0.5), (-0.5, 0.7, 2.2)).row(3, x=0.5)
    score = (
        k.box("white", (2.6, 1.5, 0.1), rounding=0.03)
        + k.box("slate", (0.95, 0.07, 0.04), (0.62, -0.45, 0.05), 0).row(4, y=0.3).mirror()
    )
    return (
        case
        + strings
        + lid
        + prop
        + shelf
        + keys
        + leg.move(3.4, 0, 1.9).mirror()
        + leg.move(-2, 0, -4.8)
        + pedals
        + score.turn(x=-15).move(0, 5.75, 1.7)
    )
