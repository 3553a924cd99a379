"""Things to throw, hit with and ride on."""

import numpy as np

from models3d import kit as k


def seamed_ball(color, seam, radius):
    """A ball with the saddle-shaped seam that baseballs and tennis balls share."""
    t = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    path = np.column_stack(
        [0.7 * np.cos(t) + 0.3 * np.cos(3 * t), 0.7 * np.sin(t) - 0.3 * np.sin(3 * t), 0.917 * np.sin(2 * t)]
    )
    return k.ball(color, radius) + k.tube(seam, radius * path, 0.06 * radius, rounding=0, closed=True)


@k.recipe("baseball bat", "sway", main="tan")
def baseball_bat():
    bat = k.lathe("tan", [(0.3, 0.2), (0.32, 3), (0.5, 5), (0.82, 7.6), (0.88, 10.2), (0.65, 10.85), (0, 11)])
    knob = k.rod("tan", (0, -0.1, 0), (0, 0.3, 0), 0.56, rounding=0.18)
    tape = k.rod("charcoal", (0, 0.3, 0), (0, 3.1, 0), 0.36) + k.tube(
        "slate", k.helix(0.34, 2.6, 6), 0.05, rounding=0
    ).move(y=0.4)
    return (bat.paint("red", k.stripes(6.3, 7, 2)) + knob + tape).turn(z=-42) + seamed_ball("white", "red", 0.95).turn(
        30, 30
    ).move(4.8, 0.7, 0)


@k.recipe("tennis-racket", "sway", main="blue")
def tennis_racket():
    head = k.oval((2.5, 3.1), (0, 7.9))
    frame = k.slab("blue", head.buffer(0.3) - head.buffer(-0.08), 0.5, rounding=0.15)
    lines = [k.rectangle((0.08, 7), (x, 7.9)) for x in np.linspace(-2, 2, 9)]
    lines += [k.rectangle((7, 0.08), (0, y)) for y in np.linspace(5.4, 10.4, 11)]
    strings = [k.slab("grey", line & head, 0.08, rounding=0) for line in lines]
    throat = k.tube("blue", [(0.1, 2.5), (0.5, 4), (1.75, 5.5)], 0.21).mirror()
    grip = k.rod("charcoal", (0, 0, 0), (0, 2.8, 0), 0.4) + k.torus("slate", 0.38, 0.06, (0, 0.5, 0)).row(5, y=0.45)
    grip += k.rod("white", (0, -0.15, 0), (0, 0.15, 0), 0.47, rounding=0.08).row(2, y=2.8)
    return (frame + strings + throat + grip).turn(z=-35) + seamed_ball("lime", "white", 0.95).turn(30, 30).move(
        5, 0.7, 0
    )


@k.recipe("boomerang", "spin", main="wood", react="spin")
def boomerang():
    outline = k.polygon(
        [(0, 5.6), (1.4, 5), (3.3, 2.6), (5.1, -0.1), (5, -1), (4.1, -0.9), (2.3, 1.3), (0.9, 2.8), (0, 3.15)],
        smooth=True,
        mirror=True,
    )
    wood = k.slab("wood", outline, 0.5, rounding=0.22)
    marks = k.Shape()
    for color, along in (("white", 0), ("crimson", 0.35), ("amber", 0.7), ("crimson", 1.05), ("white", 1.4)):
        x, y = 2.9 + 0.58 * along, 1.8 - 0.81 * along
        band = k.stroke([(x - 2, y - 1.4), (x + 2, y + 1.4)], 0.3) & outline.buffer(0.02)
        marks += k.slab(color, band, 0.54, rounding=0.05)
    marks += k.ball("white", (0.15, 0.15, 0.3), (1.2, 3.8, 0)).row(4, x=0.38, y=-0.43)
    sun = k.rod("cocoa", (0, 4.4, -0.27), (0, 4.4, 0.27), 0.7) + k.ball("amber", (0.42, 0.42, 0.36), (0, 4.4, 0))
    return (wood + marks.mirror() + sun).turn(z=35)


@k.recipe("skateboard", main="teal", turn=55, react="roll")
def skateboard():
    plan = k.rectangle((3.2, 11), rounding=1.55)
    deck = k.slab("tan", plan, 0.3, rounding=0.1, view="y") + k.slab(
        "teal", plan.buffer(-0.13), 0.08, (0, 0.16, 0), 0, "y"
    )
    deck += k.slab(
        "yellow",
        k.polygon([(-0.7, -2.2), (0.8, 0.4), (0, 0.3), (0.7, 2.2), (-0.8, -0.4), (0, -0.3)]),
        0.06,
        (0, 0.21, 0),
        0,
        "y",
    )
    deck = deck.warp(lambda x, y, z: (x, y + 0.13 * np.maximum(np.abs(z) - 3.2, 0) ** 2, z), 0.9)
    bolts = k.ball("silver", 0.1, (0.35, 0.2, 2.7)).row(2, z=0.55)
    wheel = k.rod("orange", (1.1, -1.15, 3), (1.95, -1.15, 3), 0.68, rounding=0.18) + k.ball(
        "white", (0.08, 0.3, 0.3), (1.95, -1.15, 3)
    )
    wheel += k.ball("orange", 0.1, (1.98, -0.97, 3), 6)
    wheel = wheel.limb("wheel", (1.5, -1.15, 3), (2.18, -1.15, 3))
    truck = k.rod("silver", (-1.2, -1.15, 3), (1.2, -1.15, 3), 0.2) + k.rod(
        "steel", (0, -1.2, 3), (0, -0.1, 3), 0.3, 0.55
    )
    return deck + (wheel + bolts).mirror("xz") + truck.mirror("z")


@k.recipe("snowboard", "rock", main="sky")
def snowboard():
    outline = k.polygon(
        [(0, -6), (1.25, -5.5), (1.7, -4.3), (1.4, 0), (1.7, 4.3), (1.25, 5.5), (0, 6)], smooth=True, mirror=True
    )
    board = k.slab("navy", outline, 0.24, rounding=0.08) + k.slab("sky", outline.buffer(-0.12), 0.08, (0, 0, 0.12), 0)
    flake = (
        k.box("white", (0.13, 1, 0.06), (0, 0.5, 0), 0)
        + k.box("white", (0.1, 0.42, 0.06), (0, 0.2, 0), 0).turn(z=45).move(y=0.5).mirror()
    )
    board += flake.ring(6, "z").move(0, 4.3, 0.19).mirror("y")
    board += k.slab("white", k.stroke([(-1.2, -0.5), (1.2, 0.5)], 0.3) & outline.buffer(-0.12), 0.06, (0, 0, 0.18), 0)
    board = board.warp(lambda x, y, z: (x, y, z + 0.2 * np.maximum(np.abs(y) - 4.2, 0) ** 2), 0.9)
    binding = k.box("charcoal", (2.5, 1.3, 0.25), (0, 0, 0.25), 0.12)
    binding += (
        k.tube("orange", k.arc(0.62, 0, 180), 0.12, rounding=0)
        .scale(z=2.2)
        .turn(x=90, z=90)
        .scale(z=1.3)
        .move(-0.15, 0, 0.3)
        .row(2, x=0.95)
    )
    heel = k.oval(0.72, (-0.65, 0)) - k.oval(0.55, (-0.6, 0)) - k.rectangle((2, 2), (0.4, 0))
    binding += k.slab("charcoal", heel, 1.6, (0, 0, 1))
    return (board + binding.turn(z=10).move(y=1.9).mirror("y")).turn(x=-18, z=-42)


@k.recipe("rollerblades", main="purple", turn=62)
def rollerblades():
    boot = k.blend(
        k.capsule("purple", (0, 3.5, -2), (0, 3.2, 2.4), 1.3, 1.05),
        k.capsule("purple", (0, 4, -1.7), (0, 7.4, -1.6), 1.3),
        k.capsule("purple", (0, 5, -1), (0, 3.5, 1.4), 1.05),
        carve=k.box("purple", (5, 2, 10), (0, 1.5, 0), 0),
        triangles=1000,
        cells=40,
    )
    liner = k.rod("charcoal", (0, 7.5, -1.6), (0, 8.75, -1.6), 1.36, rounding=0.3) + k.ball(
        "black", (1, 0.08, 1), (0, 8.75, -1.6)
    )
    straps = k.rod("white", (0, 5.9, -1.6), (0, 6.35, -1.6), 1.42).row(2, y=0.85)
    straps += k.box("amber", (0.25, 0.55, 0.8), (1.4, 6.12, -1.5)).row(2, y=0.85).mirror()
    laces = k.group(k.seam("white", boot, [(-0.7, 0, z), (0.7, 0, z)], 0.1, "y") for z in (0.3, 0.9, 1.5))
    sole = k.slab("charcoal", k.rectangle((2.4, 6.9), (0, 0.1), 1.15), 0.4, (0, 2.5, 0), 0.12, "y")
    frame = k.slab("silver", k.polygon([(-3.15, 0.9), (3.25, 0.9), (2.4, 2.4), (-2.4, 2.4)], 0.15), 0.8, view="x")
    wheel = k.rod("lime", (-0.3, 0.9, -2.8), (0.3, 0.9, -2.8), 0.9, rounding=0.26) + k.rod(
        "slate", (-0.46, 0.9, -2.8), (0.46, 0.9, -2.8), 0.3
    )
    wheel += k.rod("green", (-0.32, 0.35, -2.8), (0.32, 0.35, -2.8), 0.13, sides=8)
    wheel = wheel.limb("wheel", (0, 0.9, -2.8), (0.9, 0.9, -2.8))
    skate = boot + liner + straps + laces + sole + frame + wheel.row(4, z=1.9)
    return skate.move(-1.7, 0, -1.9) + skate.move(1.9, 0, 1.4)
