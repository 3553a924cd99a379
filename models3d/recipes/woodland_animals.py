"""Furry animals of woods and treetops."""

from models3d import kit as k
from models3d.shared import decal, inset_eyes, smile


def tufted_head(coat, triangles=1300):
    """A head at the origin with tufted cheeks and a pointed snout, as fox and raccoon have."""
    return k.blend(
        k.ball(coat, (1.75, 1.5, 1.5)),
        k.capsule(coat, (0.9, -0.3, 0.1), (2.25, -0.65, 0), 0.9, 0.12).mirror(),
        k.capsule(coat, (0, -0.4, 0.9), (0, -0.55, 2.25), 0.8, 0.32),
        soft=0.35,
        triangles=triangles,
        cells=48,
    )


@k.recipe("fox", main="orange", turn=52)
def fox():
    body = k.blend(
        k.quadruped("orange", length=3.1, height=2.9, girth=1.25, leg=0.36),
        k.capsule("orange", (0, 3.1, 1.5), (0, 4.6, 2.1), 1.15, 0.9),
        soft=0.4,
        triangles=1500,
        cells=52,
    )
    body = body.paint("cocoa", k.below(1.05)).paint("white", k.spots((0, 3.5, 2.8), (0.85, 1.3, 0.9)))
    head = tufted_head("orange")
    face = inset_eyes(head, (0.75, 0.3, 0), 0.3, side="z") + k.ball("black", (0.3, 0.24, 0.24), (0, -0.42, 2.55))
    face += k.seam("cocoa", head, [(0.85, -0.55, 1.25), (0.45, -0.85, 1.75), (0, -0.78, 2.5)], 0.04).mirror()
    ears = k.ear("orange", "white", 2, 1.45).paint("cocoa", k.above(1.5)).turn(z=-20).move(0.9, 0.95, 0).mirror()
    head = head.paint("white", k.where(lambda x, y, z: y + 0.55 - 0.2 * abs(x)))
    tail = k.tube(
        "orange",
        [(0, 3.2, -2.2), (0, 3.5, -3.6), (0, 4.7, -4.6), (0, 6, -4.8), (0, 7, -5.4)],
        [0.4, 0.95, 1.15, 0.7, 0.08],
    )
    return (
        body
        + (head + face + ears).limb("head", (0, -1.1, -0.3), (0, 1, 0)).turn(x=-6, y=-22).move(0, 5.5, 2.4)
        + tail.paint("white", k.above(6.9, (0, 1, -0.4))).limb("tail")
    )


@k.recipe("raccoon", main="grey", turn=20)
def raccoon():
    haunch = k.ball("grey", (0.95, 1.05, 1.3), (1.3, 1.1, 0.3))
    haunch += k.ball("charcoal", (0.52, 0.36, 0.9), (1.4, 0.34, 1.5))
    arm = k.capsule("grey", (1.15, 3.7, 0.4), (1.2, 2.9, 1.4), 0.55, 0.42) + k.ball("charcoal", 0.42, (0.75, 3, 1.85))
    body = k.blend(
        k.capsule("grey", (0, 1.9, 0), (0, 3.5, 0), 1.8, 1.25),
        (haunch.limb("haunch", (1.3, 1.4, 0), (1.4, 0.3, 1.5)) + arm).mirror(),
        soft=0.25,
        triangles=1400,
        cells=48,
    )
    body = body.paint("mist", k.spots((0, 1.9, 1.5), (0.9, 1.2, 0.7)))
    head = tufted_head("grey", 1000)
    face = k.eyes(head, (0.78, 0.2, 0), 0.33, "white", "z") + k.ball("black", (0.32, 0.25, 0.24), (0, -0.45, 2.52))
    mask = k.mirrored(
        k.polygon([(-0.2, 0.3), (0.8, 0.75), (1.9, -0.3), (1.2, -0.55), (0.5, -0.2), (-0.2, 0.1)], smooth=True)
    )
    front = k.above(0.25, "z")
    head = head.paint("white", k.stencil(mask.buffer(0.25) | k.oval((0.85, 0.7), (0, -0.6))) & front)
    head = head.paint("charcoal", k.stencil(mask) & front)
    ears = k.ear("mist", "charcoal", 1.3, 1.25).turn(z=-28).move(1, 1, 0).mirror()
    tail = k.lathe("grey", [(0.3, 0), (0.85, 1.6), (1, 3.4), (0.7, 5), (0, 5.8)], sides=14)
    tail = tail.paint("charcoal", k.stripes(1.3, 5.9, 4)).bend(-75, towards="x").turn(z=-95).move(0.6, 0.9, -1.1)
    tail = tail.limb("tail", (0.6, 0.9, -1.1), (3, 1.3, -1.1), (5, 3.5, -1.1), towards="z")
    return (
        body
        + (head + face + ears).limb("head", (0, -1.1, 0), (0, 1, 0)).scale(1.15).turn(x=-8, y=-8).move(0, 5.7, 0.3)
        + tail.scale(x=-1)
    )


@k.recipe("deer", main="copper", turn=55)
def deer():
    body = k.blend(
        k.quadruped("copper", length=3, height=3.7, girth=1.25, leg=0.28, hoof="cocoa"),
        k.capsule("copper", (0, 4, 1.4), (0, 6.2, 2.1), 0.95, 0.6),
        soft=0.35,
        triangles=1800,
    )
    dapples = [(0, y, z) for y, z in ((4.5, -1.5), (4.55, -0.6), (4.5, 0.3), (4, -1.9), (4.05, -1), (4.05, -0.1))]
    spots = k.stick(body, k.ball("ivory", (0.2, 0.17, 0.04), sides=8), dapples, "x").mirror()
    body = body.paint("cream", k.spots((0, 4.6, 2.6), (0.6, 1.5, 0.65)))
    head = k.blend(
        k.ball("copper", (1.1, 1.05, 1.1)),
        k.capsule("copper", (0, -0.25, 0.5), (0, -0.4, 1.5), 0.68, 0.4),
        triangles=700,
        cells=32,
    )
    face = inset_eyes(head, (0.68, 0.25, 0.85), 0.27) + k.ball("black", (0.26, 0.2, 0.18), (0, -0.25, 1.87))
    antler = k.tube("sand", [(0.45, 0.8), (0.85, 1.8), (1.6, 2.6), (1.8, 3.6)], [0.19, 0.13])
    antler += k.tube("sand", [(0.8, 1.7), (0.55, 2.3), (0.55, 2.8)], [0.15, 0.12])
    antler += k.tube("sand", [(1.4, 2.4), (2.1, 2.5), (2.6, 3)], [0.15, 0.12])
    antler += k.capsule("sand", (1.5, 2.5), (1.15, 3.3), 0.14, 0.11)
    ear = k.ear("copper", "blush", 1.5, 0.9).turn(z=-66).move(0.8, 0.45, -0.15)
    head = head.paint("cream", k.below(-0.48)) + face + (antler + ear).mirror()
    tail = k.tube("white", [(0, 4.2, -2.3), (0, 4.7, -2.8), (0, 5.3, -2.9)], [0.25, 0.36, 0.1])
    return (
        body + spots + head.limb("head", (0, -0.8, -0.2), (0, 1, 0)).turn(y=-24).move(0, 6.8, 2.3) + tail.limb("tail")
    )


@k.recipe("bat", "hover", main="purple")
def bat():
    body = k.ball("slate", (1.35, 1.7, 1.2), (0, 2.4, 0), 20)
    head = k.ball("slate", (1.7, 1.45, 1.4), (0, 4.8, 0.3), 24)
    face = inset_eyes(head, (0.66, 5.05, 0), 0.44, "white", "z") + smile(head, 4.4, 0.6, 0.24, "rose", 0.05)
    face += k.stick(head, k.ball("pink", (0.24, 0.17, 0.14)), (0, 4.62, 0), "z")
    wrist, tips = (3, 6), [(6.6, 4.4), (4.9, 2.4), (2.9, 1.7)]
    edge = [(0.6, 3.5), (0.6, 3.5), (1.9, 4.3), wrist, wrist]
    for bow, tip in zip([(5, 5.7), (5.3, 3.8), (3.7, 2.6)], tips, strict=True):
        edge += [bow, tip, tip]
    wing = k.slab("purple", k.polygon([*edge, (1.8, 2.2), (0.6, 1.7), (0.6, 1.7)], smooth=True), 0.14, rounding=0)
    wing += k.tube("slate", [(0.6, 3.5), (1.9, 4.3), wrist], [0.32, 0.2])
    wing += [
        k.tube("slate", [wrist, bow, tip], [0.19, 0.08])
        for bow, tip in zip([(5, 5.7), (4.2, 4.3), (3.1, 3.8)], tips, strict=True)
    ]
    side = wing.limb("wing", (0.6, 3, 0), (3, 3.6, 0), (6.6, 4, 0), towards=(0, 0.6, -1)).turn(y=-8, z=6) + k.ear(
        "slate", "pink", 2, 1.35
    ).turn(z=-20).move(0.85, 5.65, 0.2)
    side += k.rod("white", (0.33, 4.2, 1.55), (0.33, 3.95, 1.52), 0.11, 0.02)
    side += k.capsule("charcoal", (0.5, 1, 0.1), (0.65, 0.3, 0.3), 0.2, 0.27)
    return (body + decal("grey", body, k.oval((0.85, 1.1), (0, 2.3))) + head + face + side.mirror()).turn(x=-12, y=12)


@k.recipe("koala", main="grey", moves="hop")
def koala():
    arm = k.tube("grey", [(1.3, 3.9, 0.2), (1.9, 3.1, 1.1), (1.1, 3.1, 2)], [0.7, 0.5])
    leg = k.capsule("grey", (1.1, 1, 0.3), (1.8, 0.8, 2), 1, 0.7) + k.ball("grey", (0.7, 0.9, 0.5), (1.9, 1, 2.5))
    body = k.blend(k.ball("grey", (2, 2.4, 1.8), (0, 2.3, 0)), (arm + leg).mirror(), soft=0.2, triangles=1500, cells=48)
    soles = k.stick(body, k.ball("slate", (0.4, 0.52, 0.1)), (1.95, 1, 0), "z").mirror()
    body = body.paint("white", k.spots((0, 2.2, 1.4), (1.05, 1.5, 0.7)))
    head = k.ball("grey", (2.3, 1.9, 1.85), sides=28)
    face = inset_eyes(head, (1.1, 0.2, 0), 0.28, side="z") + k.ball("charcoal", (0.58, 0.82, 0.5), (0, -0.1, 1.8), 18)
    face += smile(head, -1.05, 0.45, 0.15, "charcoal", 0.05)
    face += decal("pink", head, k.mirrored(k.oval((0.32, 0.22), (1.45, -0.5))))
    fluff = k.ball("grey", (0.5, 0.5, 0.36), (0, 1, 0), 8).ring(9, "z") + k.ball("grey", (1.2, 1.2, 0.45))
    ear = k.blend(fluff, soft=0.12, triangles=500, cells=28) + k.ball("white", (0.85, 0.85, 0.28), (0, -0.05, 0.28), 16)
    sprig = k.rod("brown", (0, -0.7, 0), (0, 1.2, 0), 0.08)
    sprig += k.leaf("green", 1.5, 0.6, 20).turn(z=-45).ring(3, "z", 90).move(y=1)
    head = (head + face + ear.move(2.6, 1.15, -0.1).mirror()).limb("head", (0, -1.5, 0), (0, 1, 0))
    return body + soles + head.turn(x=-8, y=8).move(0, 6, 0.3) + sprig.turn(z=55).move(-1.15, 3.15, 2.5)
