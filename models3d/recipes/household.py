"""Clocks, ornaments and other things about the house."""

import numpy as np

from models3d import kit as k
from models3d.shared import flame, propped


@k.recipe("hourglass", "rock", main="wood")
def hourglass():
    half = [(0.28, 0), (0.7, 0.8), (1.75, 2), (2.05, 3.2), (1.7, 4.3)]
    glass = k.lathe("ice", [(r, -y) for r, y in half[:0:-1]] + half)
    glass = glass.paint("amber", k.between(-0.35, 2.3) | k.below(-2.7))
    end = k.lathe("wood", [(3, 4.3), (3, 4.8), (2.6, 4.8), (2.6, 5.05)], rounding=0.15)
    turned = [(0.28, 0), (0.15, 0.5), (0.2, 2), (0.27, 3.2), (0.16, 3.7), (0.3, 4.3)]
    post = k.lathe("brown", [(r, -y) for r, y in turned[:0:-1]] + turned, (0, 0, 2.55))
    return glass + end.mirror("y") + post.turn(y=-32).ring(3)


@k.recipe("alarm clock", "rock", main="red", react="shake")
def alarm_clock():
    case = k.rod("red", (0, 0, -1.1), (0, 0, 1), 3.4, rounding=0.5) + k.torus("gold", 2.9, 0.17, (0, 0, 1.05), "z")
    dial = k.rod("white", (0, 0, 0.9), (0, 0, 1.06), 2.9) + k.box(
        "charcoal", (0.12, 0.35, 0.06), (0, 2.35, 1.08), 0
    ).ring(12, "z")
    dial += k.box("black", (0.22, 0.6, 0.08), (0, 2.25, 1.08), 0).ring(4, "z") + k.ball(
        "red", (0.25, 0.25, 0.16), (0, 0, 1.2)
    )
    dial += k.capsule("black", (0, 0, 1.15), (1.7, 1, 1.15), 0.13, 0.07) + k.capsule(
        "black", (0, 0, 1.15), (-1.1, 0.8, 1.15), 0.16, 0.1
    )
    gong = k.lathe("gold", [(1.55, 3.75), (1.25, 4.6), (0, 5.1)]) + k.rod("steel", (0, 3, 0), (0, 5.3, 0), 0.15)
    gong += k.ball("steel", 0.24, (0, 5.3, 0))
    foot = k.capsule("gold", (1.7, -2.6, 0), (2.5, -3.8, 0), 0.38, 0.26)
    hammer = k.rod("steel", (0, 3.3, 0), (0, 4.3, 0), 0.09) + k.capsule("steel", (-0.25, 4.3, 0), (0.25, 4.3, 0), 0.2)
    handle = k.tube("steel", [(-2.6, 4.2), (-1.7, 5.6), (0, 6.1), (1.7, 5.6), (2.6, 4.2)], 0.13)
    return (
        case
        + dial
        + (gong.turn(z=-33) + foot).mirror()
        + hammer
        + handle
        + k.capsule("gold", (0, -2.6, -0.5), (0, -3.8, -1.7), 0.3, 0.26)
    )


def smoke(at):
    return k.tube(
        "silver", [(0, 0), (0.4, 0.8), (-0.3, 1.8), (0.4, 2.8), (0.1, 3.6)], [0.04, 0.17, 0.25, 0.2, 0.04]
    ).move(*at)


def lit_cigarette(length, radius):
    """From the filter at the origin up to the ash."""
    runs = [
        ("ginger", 0, 0.28),
        ("gold", 0.28, 0.3),
        ("white", 0.3, 0.88),
        ("cocoa", 0.88, 0.892),
        ("red", 0.892, 0.92),
    ]
    paper = k.group(k.rod(color, (0, start * length, 0), (0, end * length, 0), radius) for color, start, end in runs)
    ash = k.rod("grey", (0, 0.91 * length, 0), (0, length, 0), 0.97 * radius, 0.85 * radius, 0.4 * radius)
    fleck = k.ball("cream", np.multiply(radius, (0.1, 0.16, 0.05)), (0, 0, radius), 6).ring(5)
    flecks = [fleck.turn(y=100 * i).move(y=(0.04 + 0.05 * i) * length) for i in range(5)]
    return paper + ash + flecks


@k.recipe("cigarette", "hover")
def cigarette():
    return lit_cigarette(10, 0.62).turn(z=-55) + smoke((8.1, 6.2, 0))


@k.recipe("ashtray", main="teal")
def ashtray():
    dish = k.lathe("teal", [(4.6, 0), (4.3, 2), (3.4, 2), (3, 0.7)], rounding=0.35)
    dish = k.cut(dish, k.rod("teal", (2.5, 2, 0), (5, 2, 0), 0.55).ring(4))
    ash = k.ball("grey", (2.9, 0.3, 2.9), (0, 0.75, 0)) + k.ball("steel", (0.5, 0.3, 0.4), (0.8, 1, 0.9), 8).ring(5)
    butt = k.rod("ginger", (0, 0, 0), (1.3, 0, 0), 0.32) + k.rod("white", (-0.7, 0, 0), (0, 0, 0), 0.32)
    butts = butt.turn(z=25, y=30).turn(y=100).move(-1.2, 1.4, -0.6) + butt.turn(z=20).turn(y=60).move(0.2, 1.4, -1.6)
    resting = lit_cigarette(6, 0.38).turn(z=90).move(6.3, 1.85)
    return (dish + ash + butts + resting).turn(x=12) + smoke((0.4, 2.3, 0.4))


@k.recipe("pipe (for smoking)", "hover", main="chestnut")
def pipe():
    wood = k.blend(
        k.lathe("chestnut", [(0, 0), (1.3, 0.5), (1.8, 1.9), (1.55, 3.6)]),
        k.tube("chestnut", [(0.6, 0.9), (2.4, 1.1), (3.9, 2.4)], [0.8, 0.65, 0.52]),
        cells=52,
    )  # fmt: skip
    tobacco = k.ball("cocoa", (1.3, 0.2, 1.3), (0, 3.6, 0)) + k.ball("orange", (0.55, 0.2, 0.55), (0, 3.68, 0))
    tobacco += k.torus("chestnut", 1.33, 0.3, (0, 3.62, 0))
    stem = k.tube("black", [(3.9, 2.4), (5, 3.8), (6.4, 4.6), (8, 4.7)], [0.5, 0.4, 0.3, 0.2])
    stem += k.rod("gold", (3.75, 2.22, 0), (4.15, 2.7, 0), 0.6, rounding=0.08) + k.ball(
        "black", (0.14, 0.27, 0.35), (8.1, 4.7, 0)
    )
    return wood + tobacco + stem + smoke((0, 4.2, 0))


@k.recipe("lighter", "rock", main="red")
def lighter():
    body = k.slab("red", k.rectangle((3.2, 1.7), rounding=0.8), 6.4, (0, 3.2, 0), 0.2, "y")
    hood = k.slab("silver", k.rectangle((1.9, 1.6), (-0.62, 0), 0.6), 1.6, (0, 7.15, 0), 0.1, "y")
    vents = k.box("charcoal", (0.14, 0.6, 1.63), (-0.9, 7.3, 0), 0).row(3, x=0.28) + k.rod(
        "black", (-0.75, 7.9, 0), (-0.75, 7.98, 0), 0.4
    )
    flint = k.slab("slate", k.star(18, 0.72, 0.62), 1, (0.55, 7.7, 0), 0) + k.rod(
        "silver", (0.55, 7.7, -0.62), (0.55, 7.7, 0.62), 0.3
    )
    flint += k.box("silver", (0.8, 1.3, 1.2), (0.5, 7, 0))
    thumb = k.box("black", (1.2, 0.5, 1.2), (1.1, 6.8, 0), 0.2) + k.slab(
        "black", k.rectangle((3.1, 1.6), rounding=0.75), 0.2, (0, 6.45, 0), 0, "y"
    )
    return body + hood + vents + flint + thumb + flame(3).move(-0.75, 8)


@k.recipe("basket", main="tan", react="jump")
def basket():
    angles = np.linspace(0, 2 * np.pi, 56, endpoint=False)
    weave = k.lathe("wood", [(3, 0), (4.1, 4), (3.7, 4), (2.65, 0.3)], rounding=0)
    for row in range(7):
        radius = 3.15 + 0.155 * row + 0.15 * (-1) ** row * np.cos(14 * angles)
        ring = np.column_stack([radius * np.sin(angles), 0 * angles, radius * np.cos(angles)])
        weave += k.tube("tan", ring, 0.2, 0, closed=True, sides=6).scale(y=1.6).move(y=0.3 + 0.55 * row)
    weave += k.rod("wood", (0, 0, 3.12), (0, 4, 4.25), 0.12, sides=6).ring(28) + k.torus("wood", 4.2, 0.33, (0, 4.1, 0))
    sweep = np.linspace(0, np.pi, 37)
    for color, phase in (("wood", 0), ("tan", np.pi)):
        reach, twist = 4.15 + 0.17 * np.cos(10 * sweep + phase), 0.17 * np.sin(10 * sweep + phase)
        weave += k.tube(
            color, np.column_stack([reach * np.cos(sweep), 4 + 1.2 * reach * np.sin(sweep), twist]), 0.22, 0, sides=6
        )
    return weave.scale(z=0.85)


def bow(color):
    """Two loops and a knot at the origin, facing +z."""
    loop = k.tube(color, [(0.1, 0), (1, 1), (2.1, 1.2), (2.3, 0.3), (1.2, -0.05)], 0.13, closed=True).scale(z=5)
    return loop.mirror() + k.ball(color, (0.5, 0.45, 0.65), (0, 0.1, 0))


@k.recipe("bell", "sway", main="gold", react="shake")
def bell():
    outside = [(4, 1), (3.1, 2.3), (2.55, 4.3), (2.2, 6.3), (1.2, 7.4), (0, 7.6)]
    body = k.lathe("gold", [(0, 3), (2.5, 2.2), (3.7, 1), (3.7, 1), (4, 1), *outside])
    rings = (
        k.torus("gold", 3.9, 0.28, (0, 1, 0))
        + k.torus("brass", 3.1, 0.1, (0, 2.3, 0))
        + k.torus("brass", 2.3, 0.1, (0, 5.9, 0))
    )
    clapper = k.rod("brown", (0, 3, 0), (0.9, 0.3, 0), 0.2) + k.ball("brass", 0.9, (0.9, 0.3, 0))
    return (
        (
            body
            + rings
            + clapper.limb("pendulum", (0, 3, 0), (0.9, 0.3, 0), towards="x")
            + k.torus("gold", 0.8, 0.26, (0, 8.2, 0), "z")
        )
        .turn(x=-32, z=14)
        .turn(y=20)
    )


@k.recipe("present", "bounce", main="red", react="shake")
def present():
    parcel = k.box("red", (6.4, 5, 6.4), (0, 2.5, 0), 0.16) + k.box("red", (7, 1.4, 7), (0, 5.3, 0), 0.16)
    ribbon = k.box("yellow", (1.2, 5, 6.5), (0, 2.5, 0), 0.04) + k.box("yellow", (1.2, 1.5, 7.1), (0, 5.3, 0), 0.12)
    dot = k.ball("white", (0.32, 0.32, 0.04), sides=10)
    dots = (dot.move(1.35, 0.8, 3.2).row(2, y=2.1) + dot.move(2.4, 1.8, 3.2).row(2, y=2.1)).mirror().ring(4)
    knot = bow("yellow").scale(1.3, y=1.25).turn(y=35) + bow("yellow").turn(y=125)
    return parcel + ribbon + ribbon.turn(y=90) + dots + knot.move(y=6.3)


@k.recipe("comb", "hover", main="purple")
def comb():
    back = [
        (-5.5, -1.6),
        (-5.05, -1.6),
        (-4.8, 0.5),
        (4.8, 0.5),
        (5.05, -1.6),
        (5.5, -1.6),
        (5.6, 1.4),
        (2.5, 1.8),
        (-2.5, 1.8),
        (-5.6, 1.4),
    ]
    spine = k.slab("purple", k.polygon(back, 0.18), 0.5, rounding=0.18)
    teeth = k.capsule("purple", (-4.5, 0.7, 0), (-4.5, -1.5, 0), 0.16, 0.1).row(19, x=0.5)
    inlay = k.box("lilac", (7, 0.2, 0.56), (0, 1.15, 0))
    return propped(spine + teeth + inlay, 28)


@k.recipe("toothbrush", "hover", main="blue")
def toothbrush():
    handle = k.tube("blue", [(-5.5, 0), (-3.5, 0.15), (-0.8, 0.2), (1.2, 0.25), (3, 0)], [0.42, 0.6, 0.5, 0.28, 0.28])
    handle = handle.paint(
        "white", k.spots((-3.2, 0.2, 0.6), (1.7, 0.3, 0.5)) | k.spots((-3.2, 0.2, -0.6), (1.7, 0.3, 0.5))
    )
    head = k.box("blue", (3, 0.5, 1.25), (4.1, 0, 0), 0.24)
    tufts = [
        k.rod(
            "sky" if i in (2, 3) else "white",
            (3.05 + 0.42 * i, 0.2, -0.36),
            (3.05 + 0.42 * i, 1.5, -0.36),
            0.18,
            sides=8,
        ).row(3, z=0.36)
        for i in range(6)
    ]
    paste = k.tube("mint", [(3.2, 1.8), (3.9, 1.95), (4.6, 1.8), (5.2, 2), (5.4, 2.5)], [0.38, 0.45, 0.42, 0.3, 0.06])
    return propped(handle + head + tufts + paste, 38)


@k.recipe("key", "hover", main="gold")
def key():
    head = k.soften(k.oval((2.3, 2.1), (0, 8)) | k.rectangle((2.1, 1.4), (0, 5.7)), 0.25) - k.oval(0.62, (0, 8.9))
    bits = [(0.8, 4.5), (0.25, 4), (0.85, 3.4), (0.85, 3.1), (0.15, 2.5), (0.8, 1.9), (0.3, 1.35), (0.75, 0.8)]
    blade = k.polygon([(-0.75, 5.5), (0.8, 5.5), *bits, (-0.1, 0), (-0.75, 0.6)], 0.06)
    groove = k.box("brass", (0.22, 4.5, 0.5), (-0.3, 3, 0), 0.04) + k.box("brass", (2, 0.18, 0.5), (0, 7, 0), 0.04).row(
        2, y=0.5
    )
    return propped(k.slab("gold", head | blade, 0.45, rounding=0.12) + groove, 48)


@k.recipe("fan", main="teal")
def fan():
    stand = k.lathe("teal", [(2.4, 0), (2.3, 0.6), (0.55, 1), (0.42, 5.8)], (0, 0, -0.9), 0.3)
    stand += k.capsule("teal", (0, 6.2, -1.7), (0, 6.2, -0.9), 1) + k.box(
        "white", (0.4, 0.3, 0.5), (-0.6, 0.75, 0.9)
    ).row(3, x=0.6)
    petal = k.polygon([(0, 0.3), (1.1, 1.6), (1, 2.8), (-0.3, 3.15), (-1, 2.3), (-0.5, 1.2)], smooth=True)
    rotor = k.slab("sky", petal, 0.1, rounding=0.04).turn(y=18).ring(4, "z").turn(z=20).move(z=0.15)
    wire = k.tube(
        "silver", [(0, 0.5, 1.1), (0, 2.6, 0.85), (0, 3.6, 0.1), (0, 2.6, -0.7), (0, 0.8, -0.9)], 0.04, sides=4
    )
    cage = (
        wire.ring(16, "z")
        + k.torus("teal", 3.6, 0.15, (0, 0, 0.1), "z")
        + k.torus("silver", 2.3, 0.04, (0, 0, 0.93), "z")
    )
    hub = k.rod("white", (0, 0, -0.5), (0, 0, 1.25), 0.7, rounding=0.2)
    return stand + (rotor.limb("rotor", (0, 0, 0), (0, 0, -1), rate=1.5) + cage + hub).move(y=6.2)


@k.recipe("umbrella", "sway", main="red", react="spin")
def umbrella():
    # One gore, whose hem rises between its two ribs.
    across, down = np.linspace(-1, 1, 7), np.linspace(0.02, 1, 9)[:, None]
    slope = down * np.radians(78 - 7 * (1 - across**2))
    reach = 5.2 * np.sin(slope)
    cloth = np.stack([reach * across * np.sin(np.pi / 8), 4 * np.cos(slope), reach * np.cos(np.pi / 8)], axis=2)
    rings = np.concatenate([cloth, cloth[:, ::-1] - (0, 0.08, 0)], axis=1)
    canopy = k.skin("red", rings).ring(4) + k.skin("white", rings).turn(y=45).ring(4)
    ribs = (k.tube("crimson", cloth[:, 0], 0.05) + k.ball("gold", 0.13, cloth[-1, 0])).ring(8)
    shaft = k.rod("steel", (0, -3.5, 0), (0, 3.9, 0), 0.12) + k.capsule("gold", (0, 3.95, 0), (0, 4.8, 0), 0.2, 0.08)
    crook = k.tube("brown", [(0, -3), *k.arc(0.85, 0, -190, (-0.85, -4.3))], 0.28, 0)
    return (canopy + ribs + shaft + crook).turn(x=-10, z=-16)


@k.recipe("vase", main="blue")
def vase():
    outside = [(1.6, 0), (1.6, 0.7), (2.6, 2.8), (3.05, 5), (2.3, 6.7), (1.15, 7.7), (1.1, 8.9), (1.85, 10)]
    china = k.lathe("blue", [*outside, (1.85, 10), (1.65, 10), (1.65, 10), (0.9, 8.8)], sides=32)
    blossom = k.ball("white", (0.27, 0.45, 0.08), (0, 0.6, -0.03), 8).ring(6, "z") + k.ball(
        "amber", (0.27, 0.27, 0.14), sides=8
    )
    flowers = k.stick(china, blossom, (0, 4.6, 4)).ring(6)
    petals = k.stick(china, k.ball("white", (0.2, 0.6, 0.08), sides=8), (0, 1.7, 2.2)).ring(14)
    gilt = [k.torus("gold", radius, 0.13, (0, y, 0)) for radius, y in ((1.78, 10), (2.3, 6.7), (1.6, 0.13))]
    return china + flowers + petals + gilt


@k.recipe("diamond", "spin", main="sky", react="spin")
def diamond():
    def circle(radius, y, shift):
        angles = (np.arange(9) + shift) * np.pi / 4
        return np.column_stack([radius * np.sin(angles), y + 0 * angles, radius * np.cos(angles)])

    top, girdle, middles = circle(2.9, 7.6, 0.5), circle(5, 5.4, 0), circle(5 * np.cos(np.pi / 8), 5.4, 0.5)
    facets = [("glass", top)]
    for i in range(8):
        facets += [
            (("sky", "ice")[i % 2], [top[i], girdle[i], girdle[i + 1]]),
            (("ice", "glass")[i % 2], [top[i], top[(i + 1) % 8], girdle[i + 1]]),
            ("sky", [middles[i], girdle[i], (0, 0, 0)]),
            (("glass", "ice")[i % 2], [middles[i], girdle[i + 1], (0, 0, 0)]),
        ]
    # Each facet is a pyramid from the middle of the stone, so that it can have a tint of its own.
    return k.group(k.hull(color, corners, [(0, 4.5, 0)], crease_deg=1) for color, corners in facets)
