"""Birds."""

import numpy as np

from models3d import kit as k
from models3d.shared import inset_eyes


@k.recipe("duck", main="yellow", turn=55)
def duck():
    body = k.blend(
        k.ball("yellow", (2.5, 2, 3.2), (0, 2.9, -0.3)),
        k.ball("yellow", 1.9, (0, 3.1, 1.3)),
        k.tube("yellow", [(0, 3.2, -2), (0, 3.9, -3.3), (0, 5, -4.1)], [1.5, 0.9, 0.25]),
        k.capsule("yellow", (0, 4, 1.6), (0, 6.3, 1.8), 1.05),
        k.ball("yellow", 1.65, (0, 7, 1.9)),
        soft=0.7,
    )
    bill = k.ball("orange", (0.95, 0.3, 1.3), (0, 6.65, 3.8)) + k.ball("orange", (0.65, 0.5, 0.7), (0, 6.8, 3.3))
    bill = k.blend(bill, triangles=400, cells=24) + k.ball("orange", (0.75, 0.22, 1.1), (0, 6.3, 3.6))
    feathers = [
        (1.3, 0),
        (0.6, 1),
        (-1, 1),
        (-2.3, 1.2),
        (-2, 0.4),
        (-1.6, 0.2),
        (-1.7, -0.3),
        (-1.1, -0.45),
        (-0.8, -0.95),
        (0.6, -0.95),
    ]
    wing = k.puff("amber", k.polygon(feathers, smooth=True), 0.8, view="x").turn(y=5, z=10).move(2.35, 3.2, -0.1)
    web = k.polygon([(-0.25, -0.4), (0.25, -0.4), (1, 1.6), (0.4, 1.45), (0, 1.9), (-0.4, 1.45), (-1, 1.6)], 0.12)
    leg = k.slab("orange", web, 0.26, (0, 0.13, 0), 0.12, "y") + k.capsule("orange", (0, 0.25, 0), (0, 1.8, 0), 0.24)
    whole = (
        body
        + bill
        + (
            wing.limb("folded wing", (2.3, 3.3, 1), (2.3, 3.3, -2))
            + leg.limb("foot", (0, 2.4, 0), (0, 0.2, 0)).turn(y=12).move(1, 0, 0.4)
        ).mirror()
        + inset_eyes(body, (1.3, 7.5, 2.75), 0.34)
    )
    return whole.head((0, 5.4, 1.7), (0, 7, 2.1), reach=3.4)


def plume(color, length, width):
    """A blunt feather that lies flat and points from the origin along -z."""
    along = np.array([-0.05, 0.1, 0.35, 0.6, 0.78, 0.89, 0.95])[:, None]
    spread = np.array([0.2, 0.65, 0.93, 1, 0.85, 0.56, 0.2])[:, None]
    x, y = spread * [-1, -0.55, 0.55, 1, 0.55, -0.55], spread * [0, 1, 1, 0, -1, -1]
    return k.skin(color, np.stack([x * width / 2, y * (0.06 + 0.07 * width), 0 * x - along * length], axis=2), 85)


def fan(color, length, width, count, spread):
    """Feathers that spread about -z."""
    return plume(color, length, width).turn(y=-spread / 2).ring(count, arc=spread)


def folded_wing(color, tips, length, width):
    """A right wing at rest, from its shoulder at the origin back along -z, where it tapers to one point."""
    drop = [(0.05, 0), (-0.1, 0.42), (-0.4, 0.45), (-0.78, 0.2), (-0.5, -0.28), (-0.18, -0.48)]
    wing = k.puff(color, k.polygon(np.multiply(drop, (length, width)), smooth=True), 0.4 * width, view="x")
    for reach, y in ((0.72, 0.2), (0.58, 0.03), (0.44, -0.14)):
        wing += plume(tips, reach * length, 0.3 * width).turn(z=90).move(0, y * width, -0.33 * length)
    return wing.limb("folded wing", (0, 0, 0), (0, 0, -length))


def beak(color, at, length, radius):
    upper = k.lathe(color, [(radius, -0.3), (0.75 * radius, 0.45 * length), (0.04, length)]).turn(x=90).scale(y=0.75)
    return (upper + upper.scale(0.8).turn(x=14).move(y=-0.3 * radius)).move(*at)


def legs(color, x, height, z=0, radius=0.13):
    """A pair, with three toes forward and one back."""
    toe = k.capsule(color, (0, radius, 0), (0, radius, 7 * radius), radius, 0.75 * radius)
    leg = k.rod(color, (0, radius, 0), (0, height, -0.25), radius) + toe.turn(y=-38).ring(3, arc=76)
    leg += toe.scale(z=0.6).turn(y=180)
    return leg.limb("leg", (0, height + 0.4, -0.3), (0, 0.6 * height, -0.25), (0, 2 * radius, 0)).move(x, 0, z).mirror()


def webbed_foot(color, x, z):
    web = k.polygon([(-0.25, -0.3), (0.25, -0.3), (0.8, 1.3), (0.3, 1.2), (0, 1.5), (-0.3, 1.2), (-0.8, 1.3)], 0.1)
    return k.slab(color, web, 0.24, (0, 0.12, 0), 0.09, "y").turn(y=14).move(x, 0, z)


@k.recipe("flying bird", "hover", main="sky", turn=60)
def flying_bird():
    body = k.blend(
        k.tube("sky", [(0, 0.3, 1), (0, -0.1, -0.4), (0, -0.1, -2.4)], [1.25, 1.2, 0.4]),
        k.ball("sky", 1.1, (0, 1.1, 2.3)),
        triangles=1300,
        cells=48,
    )
    face = k.eyes(body, (0.8, 1.45, 2.9), 0.22) + beak("amber", (0, 1.05, 3.3), 1.1, 0.4)
    body = body.paint("white", k.spots((0, -0.7, 1.3), (1.5, 1.2, 2.3)))
    wing = k.tube("sky", [(0, 0, 0), (1.6, 0, 0.6), (3.2, 0, 0.7)], [0.8, 0.75, 0.5]).scale(y=0.4)
    for i, t in enumerate((0, 0.15, 0.3, 0.45, 0.6, 0.74, 0.87, 1)):
        feather = plume("blue", 2.5 + 1.1 * t, 0.85).move(y=0.02 * i) + plume("sky", 1.6 + 0.4 * t, 0.8).scale(y=1.9)
        wing += feather.turn(y=-95 * t**1.4).move(0.6 + 2.6 * t, 0, 0.2 + 0.6 * t)
    wings = (
        wing.limb("wing", (0, 0, 0), (2.6, 0, 0), (6.5, 0, 0), towards="y", amount=1.25)
        .scale(x=0.8)
        .turn(y=6, z=24)
        .move(0.6, 0.4, 0.3)
        .mirror()
    )
    tail = fan("blue", 3.6, 0.9, 5, 46).turn(x=5).move(0, -0.05, -2.1)
    return (body + face + wings + tail.limb("fin", (0, 0, -2.1), (0, 0, -5), amount=0.5)).turn(z=12).turn(x=-16)


@k.recipe("standing bird", main="wood", turn=60, moves="hop")
def standing_bird():
    body = k.blend(
        k.ball("wood", (1.9, 1.9, 2.2), (0, 3.1, 0)),
        k.ball("wood", 1.45, (0, 5.2, 1.1)),
        k.capsule("wood", (0, 3.1, -1), (0, 3.5, -2.7), 1.3, 0.45),
        soft=0.8,
        triangles=2200,
    )
    face = inset_eyes(body, (1.2, 5.6, 1.7), 0.3) + beak("amber", (0, 5.2, 2.45), 1.1, 0.4)
    body = body.paint("ivory", k.spots((0, 1.6, 0.5), (1.9, 1.5, 2.1)))
    body = body.paint("coral", k.spots((0, 3.8, 2), (1.9, 1.5, 1.5)))
    wings = folded_wing("chestnut", "chestnut", 3.5, 2).turn(x=-14, y=12).move(1.95, 3.6, 0.6).mirror()
    tail = fan("chestnut", 3, 0.9, 3, 24).turn(x=32).move(0, 3.4, -2.3)
    whole = body + face + wings + tail.limb("fin", (0, 3.4, -2.3), (0, 5, -5)) + legs("copper", 0.7, 1.6, 0.3, 0.16)
    return whole.head((0, 4.3, 0.8), (0, 5.6, 1.3))


@k.recipe("owl", main="chestnut", turn=10, react="wobble")
def owl():
    body = k.blend(
        k.ball("chestnut", (2.4, 2.7, 2.1), (0, 3.3, 0)),
        k.ball("chestnut", (2.45, 1.9, 2), (0, 6.3, 0.2)),
        k.capsule("chestnut", (1.4, 7.4, 0.4), (2.2, 8.7, 0.4), 0.65, 0.12).mirror(),
        triangles=1700,
    )
    disc = k.ball("cream", (1.2, 1.2, 0.35), sides=20) + k.eye(0.8, "amber").move(z=0.25)
    face = disc.turn(y=18).move(1.05, 6.45, 1.85).mirror()
    face += k.tube("orange", [(0, 5.9, 2.1), (0, 5.6, 2.55), (0, 5, 2.5)], [0.36, 0.3, 0.05])
    scallop = k.tube("wood", k.arc(0.3, 200, 340, (0, 0.15)), 0.06)
    rows = [
        (x, y, 0) for y, xs in ((3.9, (-0.8, 0, 0.8)), (3.1, (-1.1, -0.4, 0.4, 1.1)), (2.3, (-0.8, 0, 0.8))) for x in xs
    ]
    breast = k.stick(body, scallop, rows, "z")
    body = body.paint("cream", k.spots((0, 3, 1.7), (1.65, 1.8, 1.3)))
    wings = folded_wing("brown", "cocoa", 4.2, 2.4).turn(x=-80, z=6).move(2.15, 5.1, 0.2).mirror()
    branch = k.tube("taupe", [(-3.4, 0.45, 0.5), (0, 0.45, 0.6), (3.4, 0.55, 0.4)], 0.45, flat_ends=True)
    branch += k.leaf("leaf", 1.7, 0.9).turn(z=-75).ring(2, "z", 55).move(3, 0.8, 0.5)
    talons = k.ball("orange", (0.17, 0.38, 0.36), (0.55, 0.85, 0.95)).row(3, x=0.33).mirror()
    perch = (branch + talons).limb("base", (0, 0, 0), (0, 1, 0))
    return (body + face + breast + wings + perch).head((0, 4.7, 0), (0, 7, 0), amount=1.7)


@k.recipe("parrot", main="red", turn=60, react="wobble")
def parrot():
    body = k.blend(
        k.tube("red", [(0, 3.7, -1), (0, 5.5, 0.1), (0, 7.2, 0.5)], [0.7, 1.55, 1.1]),
        k.ball("red", (1.25, 1.3, 1.35), (0, 8.2, 0.7)),
        triangles=1500,
    )
    face = k.eyes(body, (1.05, 8.5, 1.3), 0.27, "lemon")
    body = body.paint("white", k.spots((0.95, 8.3, 1.45), 0.72, mirror=True))
    face += k.tube("ivory", [(0, 8.35, 1.7), (0, 8.3, 2.5), (0, 7.75, 2.95), (0, 7.05, 2.8)], [0.65, 0.56, 0.34, 0.05])
    face += k.capsule("charcoal", (0, 7.6, 1.6), (0, 7.45, 2.2), 0.5, 0.28)
    wing = k.ball("red", (0.45, 1, 1.2), (0.08, 0, -0.8))
    for color, length, x, z in (("yellow", 2.2, 0.25, -0.7), ("green", 2.4, 0.15, -1.2), ("blue", 3.2, 0, -1.6)):
        wing += fan(color, length, 0.85, 3, 40 if length < 3 else 20).turn(z=90).move(x, 0, z)
    wings = wing.limb("folded wing", (0, 0, 0), (0, 0, -4)).turn(x=-55, y=6).move(1.45, 6.9, 0.6).mirror()
    tail = fan("blue", 3.6, 0.8, 2, 26) + plume("red", 4.8, 0.9).move(y=0.12)
    perch = k.rod("wood", (-2, 3.1, 0.5), (2, 3.1, 0.5), 0.28) + k.rod("wood", (0, 0, 0.5), (0, 3.1, 0.5), 0.24)
    perch += k.rod("wood", (0, 0, 0.5), (0, 0.3, 0.5), 1.5, rounding=0.1)
    foot = k.capsule("slate", (0.6, 3.4, 0.5), (0.6, 4.4, 0.2), 0.18) + k.ball(
        "slate", (0.13, 0.3, 0.4), (0.45, 3.25, 0.55)
    ).row(2, x=0.3)
    whole = (
        body
        + face
        + wings
        + tail.turn(x=-48).move(0, 3.9, -1.1)
        + perch.limb("base", (0, 0, 0), (0, 1, 0))
        + foot.mirror()
    )
    return whole.head((0, 7.1, 0.5), (0, 8.3, 1), amount=1.4)


@k.recipe("penguin", main="charcoal", turn=10)
def penguin():
    body = k.blend(
        k.ball("charcoal", (2.4, 3, 2.2), (0, 3.1, 0)),
        k.ball("charcoal", (1.9, 1.2, 1.7), (0, 1.45, 0)),
        k.ball("charcoal", (1.7, 1.65, 1.65), (0, 6.8, 0.2)),
        k.capsule("charcoal", (0, 1.2, -1.4), (0, 0.35, -2.7), 0.8, 0.2),
        soft=1,
        triangles=2000,
    )
    face = k.eyes(body, (0.68, 7.1, 0), 0.26, side="z") + beak("orange", (0, 6.55, 1.75), 1.2, 0.5)
    bib = k.oval((1.85, 2.4), (0, 2.95)) | k.oval((1.1, 1), (0, 5.8)) | k.mirrored(k.oval((0.68, 0.95), (0.62, 6.85)))
    body = body.paint("white", k.stencil(k.soften(bib, 0.1)) & k.above(0.3, "z"))
    flipper = k.ball("charcoal", (0.34, 2, 0.85), (0, -1.6, 0)).limb("fin", (0, 0, 0), (0, -3, 0), towards="x")
    foot = webbed_foot("orange", 0.8, 0.45).scale(1.25, y=1.7).limb("foot", (1, 2, 0.5), (1, 0.2, 0.5))
    return (body + face + (flipper.turn(z=38).move(1.8, 5.2, 0) + foot).mirror()).head((0, 5.6, 0), (0, 7, 0.2))


@k.recipe("pigeon", main="grey", turn=60)
def pigeon():
    body = k.blend(
        k.tube("grey", [(0, 3.6, 0.9), (0, 3.2, -0.6), (0, 2.9, -2.8)], [1.8, 1.7, 0.55]),
        k.capsule("grey", (0, 4.2, 1.3), (0, 6.5, 1.8), 1.3, 0.75),
        k.ball("grey", (0.9, 0.9, 1), (0, 7, 2)),
        triangles=1700,
    )
    face = k.eyes(body, (0.75, 7.2, 2.4), 0.26, "orange") + beak("charcoal", (0, 6.85, 2.95), 0.85, 0.25)
    face += k.ball("white", (0.2, 0.14, 0.24), (0, 7.05, 3.05))
    for color, level in (("purple", 4.9), ("teal", 5.5), ("steel", 6.4)):
        body = body.paint(color, k.above(level + 0.3, (0, 1, 0.22)))
    wing = folded_wing("silver", "slate", 5, 2.4).paint("charcoal", k.stripes(-2.95, -2, 2, "z", 0.45))
    wings = wing.turn(x=-12, y=12).move(1.75, 4, 1.2).mirror()
    tail = fan("steel", 3, 0.9, 3, 24).paint("charcoal", k.below(-2.2, "z")).turn(x=-6).move(0, 2.95, -2.4)
    whole = body + face + wings + tail + legs("rose", 0.7, 1.9, 0.5, 0.15)
    return whole.head((0, 5.6, 1.6), (0, 7, 2), amount=1.5)


@k.recipe("rooster", main="copper", turn=60)
def rooster():
    body = k.blend(
        k.ball("copper", (1.75, 1.7, 2.2), (0, 3.8, 0)),
        k.capsule("copper", (0, 4, -1), (0, 4.9, -2), 1.2, 0.6),
        k.capsule("amber", (0, 4.9, 1.15), (0, 7.2, 1.7), 1.2, 0.75),
        k.ball("amber", 0.92, (0, 7.5, 1.8)),
        k.capsule("copper", (0.75, 2.9, 0), (0.75, 2, 0), 0.7, 0.32).mirror(),
        triangles=1600,
    )
    face = k.eyes(body, (0.72, 7.7, 2.25), 0.2) + beak("yellow", (0, 7.45, 2.65), 0.9, 0.34)
    comb = k.ball("red", (0.22, 0.8, 0.34), (0, 1.15, 0), 10).turn(x=-55).ring(4, "x", 90).move(0, 7.65, 1.75)
    wattles = k.ball("red", (0.2, 0.58, 0.33), (0.18, 6.65, 2.6)).mirror()
    hackles = plume("amber", 1.9, 0.85).turn(x=-118).move(0, 0.8, 0.9).ring(10).turn(x=22).move(0, 5.1, 1.15)
    tail = k.group()
    for color, reach, x in (("forest", 1.15, 0), ("teal", 0.92, 0.35), ("navy", 0.7, 0.6)):
        arch = [
            (0, 0, 0),
            (0, 2.2 * reach**2, -0.8 * reach),
            (0, 2.6 * reach**2, -2.2 * reach),
            (0, 2 * reach - 1.5, -3.3 * reach),
        ]
        sickle = k.tube(color, arch, [0.35, 0.52, 0.46, 0.07], sides=10).scale(x=0.55).move(x, 4.7, -1.8)
        tail += sickle.mirror() if x else sickle
    wings = folded_wing("brick", "forest", 3.3, 1.9).turn(x=-10, y=6).move(1.65, 4.1, 0.9).mirror()
    whole = (
        body
        + face
        + comb
        + wattles
        + hackles
        + tail.limb("tail", (0, 4.7, -1.8), (0, 7, -4), amount=0.4)
        + wings
        + legs("yellow", 0.75, 2, 0.2, 0.15)
    )
    return whole.head((0, 6.1, 1.45), (0, 7.5, 1.9), amount=1.5)


@k.recipe("seagull", main="white", turn=60)
def seagull():
    body = k.blend(
        k.tube("white", [(0, 4, 1), (0, 3.7, -0.6), (0, 3.8, -3)], [1.55, 1.5, 0.45]),
        k.capsule("white", (0, 4.5, 1.4), (0, 6.2, 1.8), 1.1, 0.85),
        k.ball("white", (0.98, 0.98, 1.15), (0, 6.7, 2)),
        triangles=1700,
    )
    bill = k.tube("yellow", [(0, 6.65, 2.9), (0, 6.6, 3.9), (0, 6.5, 4.4), (0, 6.25, 4.6)], [0.34, 0.25, 0.2, 0.05])
    bill += k.capsule("yellow", (0, 6.4, 2.9), (0, 6.3, 4.15), 0.22, 0.14) + k.ball("red", 0.16, (0, 6.26, 3.95))
    wing = folded_wing("grey", "black", 5.2, 2.3)
    wing = wing.paint("white", k.spots([(0, 0.46, -4.4), (0, 0.46, -4.9)], (1, 0.14, 0.14)))
    wings = wing.turn(y=10).move(1.65, 4.3, 1.2).mirror()
    feet = webbed_foot("amber", 0.65, 0.3) + k.rod("amber", (0.65, 0.1, 0.3), (0.65, 2.9, 0.1), 0.14)
    feet = feet.limb("leg", (0.65, 2.9, 0.1), (0.65, 1.6, 0.1), (0.65, 0.3, 0.3)).mirror()
    whole = (
        body + bill + wings + feet + fan("white", 2, 0.8, 3, 30).move(0, 3.7, -2.5) + k.eyes(body, (0.8, 7, 2.5), 0.2)
    )
    return whole.head((0, 5.6, 1.6), (0, 6.8, 2.1))


@k.recipe("swan", "rock", main="white", turn=60, moves="sail")
def swan():
    neck = [(0, 1.6, 1.9), (0, 3, 2.7), (0, 4.9, 2), (0, 6.6, 1.6), (0, 7.5, 2.4), (0, 7.2, 3.3)]
    body = k.blend(
        k.ball("white", (1.9, 1.45, 3), (0, 1.3, -0.2)),
        k.capsule("white", (0, 1.5, -2), (0, 2.8, -3.9), 1.1, 0.15),
        k.tube("white", neck, [1.1, 0.68, 0.5, 0.46, 0.48, 0.55]),
        k.ball("white", (0.62, 0.66, 0.75), (0, 7.1, 3.3)),
        soft=0.35,
        triangles=2000,
    )
    face = k.eyes(body, (0.55, 7.2, 3.5), 0.13) + k.capsule("orange", (0, 6.75, 3.8), (0, 6, 4.65), 0.33, 0.15)
    face += k.ball("black", (0.42, 0.42, 0.3), (0, 6.88, 3.8)) + k.ball("black", 0.2, (0, 7.05, 4.05))
    wing = k.ball("white", (0.55, 1.15, 1.7), (0, 0, -1)) + fan("white", 3.9, 1, 5, 48).turn(z=90).move(z=-0.6)
    wings = wing.limb("folded wing", (0, 0, 0), (0, 0, -4)).turn(x=26, z=-8).move(1.6, 1.6, 1.2).mirror()
    pond = k.slab("glass", k.oval((3.1, 4.2)), 0.5, (0, 0.1, -0.1), 0.2, "y")
    return (body + face + wings + pond).limb(
        "head", (0, 4, 2.4), (0, 6.4, 1.7), (0, 7.2, 3.3), soft=0.6, reach=3, amount=1.4
    )
