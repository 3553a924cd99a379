"""People and characters."""

import numpy as np

from models3d import kit as k
from models3d.shared import decal, inset_eyes, smile, trainer


def toy_head(color="skin", smiling=True):
    """A bald head of radius 1.5 at the origin."""
    head = k.ball(color, (1.5, 1.45, 1.4), sides=26)
    features = k.eyes(head, (0.55, 0.05, 0), 0.22, side="z") + k.ball(color, (0.2, 0.16, 0.18), (0, -0.25, 1.38))
    features += k.stick(head, k.ball("coral", (0.24, 0.17, 0.04)), (0.92, -0.38, 0), "z").mirror()
    if smiling:
        features += k.seam("crimson", head, [(-0.42, -0.58, 0), (0, -0.78, 0), (0.42, -0.58, 0)], 0.055, "z")
    return head + features + k.ball(color, (0.22, 0.34, 0.22), (1.48, -0.12, 0.05)).mirror()


def hair(color, *locks):
    """A cap with a side parting for `toy_head`, melted with any longer `locks`."""
    cap = k.ball(color, (1.6, 1.42, 1.5), (0, 0.3, -0.28))
    sweep = k.tube(color, [(0.5, 1.25, 0.75), (-0.4, 1, 0.95), (-1.15, 0.5, 0.6)], [0.45, 0.45, 0.25])
    sweep += k.capsule(color, (0.75, 1.1, 0.7), (1.25, 0.5, 0.5), 0.38, 0.25)
    cap += k.ball(color, (1.35, 1.1, 1.05), (0, -0.15, -0.55))
    return k.blend(cap, sweep, locks, soft=0.18, triangles=1400 if locks else 900, cells=40)


def mitten(at):
    return k.ball("skin", 0.42, at)


@k.recipe("person walking", main="red", turn=60, restless=True)
def person_walking():
    leg = k.tube("denim", [(0.55, 4.6, 0), (0.58, 2.7, 0.1), (0.6, 0.9, 0)], [0.62, 0.52, 0.43])
    leg = (leg + trainer("amber").move(0.6)).limb("leg")
    arm = k.tube("red", [(1.2, 6.8, 0.1), (1.6, 5.5, 0), (1.6, 4.6, 0.6)], [0.48, 0.36], rounding=0.4)
    arm = (arm + mitten((1.6, 4.25, 0.85))).limb("arm", amount=1.5)
    trunk = k.box("red", (2.3, 3.1, 1.65), (0, 5.8, 0.1), 0.75)
    head = (toy_head() + hair("brown")).limb("head", (0, -1.4, 0), (0, 1, 0))
    collar = k.torus("white", 0.52, 0.17, (0, 7.38, 0.2))
    return trunk + (leg + arm).mirror() + head.scale(0.85).turn(y=-18).move(0, 8.65, 0.3) + collar


@k.recipe("person sitting", main="green", turn=52, react="wobble")
def person_sitting():
    leg = k.tube("denim", [(0.55, 3.15, 0), (0.7, 3.2, 2.5), (0.7, 0.95, 2.5)], [0.68, 0.56, 0.45], rounding=0.7)
    leg += trainer("red").move(0.7, 0, 2.5)
    sleeve = k.tube("green", [(1.05, 5.7, 0), (1.55, 4.35, 0.3), (1.05, 4.05, 1.45)], [0.46, 0.36], rounding=0.4)
    trunk = k.box("green", (2.35, 3.2, 1.7), (0, 4.7, -0.05), 0.75)
    jumper = k.blend(trunk, sleeve.mirror(), soft=0.2, triangles=1200, cells=44)
    head = (toy_head() + hair("cocoa")).scale(0.9).turn(y=-15).move(0, 7.65, 0.1)
    head = head.limb("head", (0, 6.4, 0), (0, 8, 0))
    leg = leg.limb("hinge", (0.7, 2.6, 2.4), (0.7, 0.5, 2.5), soft=0.4, reach=2, towards="z")
    stool = k.rod("wood", (0, 2.1, 0.1), (0, 2.55, 0.1), 1.7, rounding=0.2)
    stool += k.capsule("tan", (0.85, 2.2, 0.85), (1.25, 0.18, 1.15), 0.22, 0.18).mirror("xz")
    collar = k.torus("white", 0.54, 0.17, (0, 6.32, 0))
    return jumper + (leg + mitten((0.9, 4, 1.9))).mirror() + head + collar + stool


@k.recipe("angel", "hover", main="white")
def angel():
    robe = k.lathe("white", [(2.3, 0.3), (2.3, 0.3), (1.8, 2), (1.15, 4.3), (0.55, 5.5)]).scale(z=0.85)
    trim = (k.torus("gold", 2.27, 0.17, (0, 0.35, 0)) + k.torus("gold", 1.38, 0.11, (0, 3.5, 0))).scale(z=0.85)
    trim += k.torus("gold", 0.66, 0.14, (0, 5.35, 0))
    sleeve = k.tube("white", [(0.8, 4.9, 0), (1.45, 4.1, 0.7), (0.5, 4.2, 1.5)], [0.38, 0.46, 0.5], flat_ends=True)
    hands = k.ball("skin", (0.22, 0.5, 0.3)).turn(x=25).move(0.16, 4.5, 1.75)
    edge = k.tube("white", [(0.4, 4.6, 0), (1.8, 5.5, 0), (2.9, 7.1, 0), (4.7, 7.8, 0)], [0.4, 0.45, 0.4, 0.2])
    quills = [(1.3, 4.9, 2.1, 22), (1.8, 5.4, 2.6, 38), (2.2, 5.9, 2.9, 52), (2.5, 6.5, 2.9, 68), (2.8, 7, 2.7, 86)]
    wing = edge.scale(z=0.6)
    for x, y, length, angle in quills:
        quill = k.ball("ice", (0.46, length / 2, 0.16), (0, -length / 2, 0), sides=12)
        wing += (quill + quill.scale(0.62, x=1.5, z=2.2).paint("white")).turn(z=angle).move(x, y)
    locks = k.tube("amber", [(1.25, 0.3, -0.3), (1.4, -0.7, -0.3), (1.6, -1.25, -0.2)], [0.5, 0.55, 0.42]).mirror()
    head = toy_head() + hair("amber", locks, k.ball("amber", (1.4, 1.2, 0.9), (0, -0.5, -0.8)))
    halo = k.torus("yellow", 1.25, 0.17, (0, 9.2, 0), (0, 1, 0.2))
    pair = (
        sleeve
        + hands
        + wing.limb("wing", (0.4, 4.6, 0), (4.7, 6, 0), towards="-z", amount=0.6).turn(y=18).move(z=-0.85)
        + k.ball("skin", (0.4, 0.28, 0.6), (0.55, 0.1, 1.5))
    )
    return robe + trim + pair.mirror() + head.limb("head", (0, -1.3, 0), (0, 1, 0)).scale(0.95).move(y=6.7) + halo


@k.recipe("mermaid", main="teal", react="wobble")
def mermaid():
    path = [(-1, 4, 0), (-0.8, 2.6, 0.3), (0.6, 1.5, 0.7), (2.3, 1.5, 0.6), (3.3, 2.6, 0.3), (3.5, 3.4, 0.2)]
    tail = k.tube("teal", path, [0.92, 1.2, 1.05, 0.72, 0.42, 0.28])
    scale = k.tube("mint", [(-0.22, 0.1, -0.02), (0, -0.1, 0.01), (0.22, 0.1, -0.02)], 0.04, sides=4)
    spots = [(-1.4, 3.3), (-0.8, 3.3), (-0.2, 3.2), (-1.2, 2.7), (-0.6, 2.7), (0, 2.6), (-0.8, 2.1), (-0.2, 2.1)]
    spots += [(0.5, 2.1), (0.1, 1.5), (0.8, 1.5), (1.2, 2), (1.5, 1.4), (2.2, 1.6), (0.5, 0.95), (1.2, 0.9)]
    scales = k.stick(tail, scale, [(x, y, 0) for x, y in spots], "z")
    lobe = k.polygon([(-0.15, -0.2), (0.9, 0.3), (1.5, 1.3), (1.75, 2.4), (1.75, 2.4), (0.5, 1.8)], smooth=True)
    fin = k.puff("mint", lobe, 0.45) + k.tube("teal", [(0, 0, 0.1), (0.75, 0.9, 0.2), (1.4, 1.9, 0.1)], [0.1, 0.04])
    trunk = k.tube("skin", [(0, 3.9), (0, 4.7), (0, 5.6)], [0.8, 0.7, 0.85]).scale(z=0.85)
    arms = k.tube("skin", [(-0.8, 5.9, 0), (-1.9, 6, 0.4), (-2.5, 7.1, 0.6)], [0.3, 0.25]) + mitten((-2.55, 7.4, 0.6))
    arms = arms.limb("arm")
    arms += k.tube("skin", [(0.8, 5.9, 0), (1.6, 4.9, 0.2), (1.3, 4, 0.7)], [0.3, 0.25]) + mitten((1.2, 3.8, 0.8))
    top = k.rod("magenta", (0, 5, 0), (0, 5.85, 0), 0.85, 0.93, rounding=0.15).scale(z=0.86)
    top += k.slab("yellow", k.star(5, 0.38, 0.18), 0.14, (0, 5.42, 0.8))
    locks = k.tube("copper", [(1.2, 0.3, -0.4), (1.5, -1, -0.6), (1.4, -2, -0.8), (2.1, -2.9, -0.8)], [0.6, 0.7, 0.3])
    head = toy_head() + hair("copper", locks.mirror(), k.ball("copper", (1.4, 2, 0.7), (0, -0.9, -1.05)))
    head += k.puff("yellow", k.soften(k.star(5, 0.62, 0.3), 0.06), 0.3).aim((0.6, 0.4, 1), (1.05, 1.15, 0.95))
    girl = (
        trunk
        + arms
        + top
        + head.limb("head", (0, -1.3, 0), (0, 1, 0)).scale(0.92).turn(z=-6).move(y=7.55)
        + k.torus("mint", 0.9, 0.2, (0, 4.2, 0))
    )
    rock = k.ball("steel", (1.9, 1.15, 1.5), (-1.3, 1, -0.5)) + k.ball("grey", (0.9, 0.6, 0.8), (-2.7, 0.5, 0.6))
    tail += scales + fin.mirror().turn(z=-10).move(3.5, 3.4, 0.2)
    tail = tail.limb("fin", *path[2:5], (3.7, 5.5, 0.2), soft=0.8, amount=1.2)
    return tail + girl.move(-1) + rock


@k.recipe("santa claus", main="red")
def santa_claus():
    coat = k.lathe("red", [(2.05, 1.6), (2.25, 2.9), (1.9, 4.6), (0.9, 5.8)])
    fur = k.torus("white", 2, 0.32, (0, 1.7, 0)) + k.seam("white", coat, [(0, 1.8, 0), (0, 4.6, 0)], 0.27, "z")
    belt = k.rod("charcoal", (0, 2.65, 0), (0, 3.3, 0), 2.3)
    belt += k.slab("gold", k.rectangle((1.15, 0.95), rounding=0.15), 0.3, (0, 2.98, 2.42))
    belt += k.box("charcoal", (0.65, 0.48, 0.1), (0, 2.98, 2.56), 0)
    boot = k.rod("charcoal", (0.9, 0.1, 0), (0.9, 2, 0), 0.62)
    boot += k.ball("charcoal", (0.68, 0.48, 1), (0.95, 0.42, 0.45))
    boot = boot.limb("foot", (0.9, 2.6, 0), (0.9, 0.4, 0))
    arms = k.Shape()
    for path in [(-1.3, 4.9, 0), (-2.6, 5, 0.3), (-3.2, 6, 0.5)], [(1.3, 4.9, 0), (2.4, 4.1, 0.7), (1.9, 4.5, 1.7)]:
        wrist, outwards = np.array(path[-1]), np.subtract(path[-1], path[-2])
        arm = k.tube("red", path, [0.62, 0.48]) + k.torus("white", 0.42, 0.24, wrist, outwards)
        arm += k.ball("green", 0.52, wrist + 0.45 * outwards)
        arms += arm.limb("arm") if wrist[0] < 0 else arm
    curls = [k.ball("white", 0.5, (x, y, 0.85 - 0.35 * abs(x))) for x, y in k.arc(1.25, 195, 345, (0, -0.25))]
    beard = k.blend(curls, k.capsule("white", (0, -1.2, 0.95), (0, -2.2, 1.7), 0.9, 0.3), triangles=700, cells=32)
    whiskers = k.tube("white", [(0.12, -0.45, 1.5), (0.55, -0.62, 1.5), (1, -0.45, 1.3)], [0.2, 0.26, 0.08]).mirror()
    whiskers += k.ball("coral", 0.25, (0, -0.2, 1.52)) + k.ball("crimson", (0.24, 0.18, 0.1), (0, -0.85, 1.78))
    cap = k.tube("red", [(0, 0.9, -0.1), (0.1, 2, -0.2), (0.9, 2.7, -0.2), (1.8, 2.2, 0)], [1.3, 0.9, 0.5, 0.2])
    cap += k.torus("white", 1.25, 0.33, (0, 0.8, -0.05), (0, 1, -0.1)) + k.ball("white", 0.45, (1.95, 1.9, 0))
    nape = k.ball("white", (1.5, 1.1, 1.15), (0, -0.1, -0.5))
    head = (toy_head(smiling=False) + nape + beard + whiskers + cap).move(0, 6.7, 0.2)
    sack = k.ball("wood", (1.6, 1.9, 1.4), (1.9, 4.3, -2))
    sack += k.tube("wood", [(1.9, 5.3, -1.6), (1.8, 5.7, 0), (1.7, 4.8, 1.9)], [0.7, 0.3, 0.22])
    return coat + fur + belt + boot.mirror() + arms + head.limb("head", (0, 5.6, 0), (0, 7, 0), amount=0.6) + sack


@k.recipe("face", "sway", main="yellow")
def face():
    disc = k.ball("yellow", (4.5, 4.5, 1.9), sides=56)
    grin = k.polygon([(0, -1.1), (2.3, -0.7), (2.3, -0.7), (1.6, -2.4), (0, -3.1)], 0.18, smooth=True, mirror=True)
    brow = k.stroke([(0.95, 2.55), (1.55, 2.75), (2.15, 2.45)], 0.24)
    layers = [
        ("coral", k.mirrored(k.oval((0.62, 0.45), (3.05, 0))), 1),
        ("cocoa", k.mirrored(k.oval((0.55, 0.82), (1.45, 1.05)) | brow), 1),
        ("white", k.oval(0.19, (1.6, 1.4)) | k.oval(0.19, (-1.3, 1.4)), 2),
        ("wine", grin, 1),
        ("rose", k.oval((1.2, 0.85), (0, -2.85)) & grin.buffer(-0.12), 2),
    ]
    features = [decal(color, disc, outline, layer) for color, outline, layer in layers]
    return (disc + features + k.ball("amber", (0.45, 0.34, 0.3), (0, -0.15, 1.9))).turn(x=-14, y=14)


@k.recipe("head", main="skin", turn=38, react="wobble")
def head():
    flesh = k.blend(
        k.ball("skin", (2.6, 2.7, 2.8), (0, 7, 0)),
        k.ball("skin", (2.25, 2.2, 2.2), (0, 5.4, 0.55)),
        k.rod("skin", (0, 1.2, -0.4), (0, 5, -0.2), 1.2),
        k.capsule("skin", (1.2, 4.7, 0.3), (0.3, 3.95, 1.7), 0.8).mirror(),
        k.capsule("skin", (0, 6.3, 2.65), (0, 5.7, 3.05), 0.18, 0.4),
        soft=0.4,
        triangles=3000,
    )
    ear = k.torus("skin", 0.4, 0.2, axis="x") + k.ball("skin", (0.12, 0.45, 0.45))
    pair = ear.scale(y=1.35).turn(y=-25).move(2.65, 6, 0.2)
    pair += k.seam("brown", flesh, [(0.6, 7.3, 0), (1, 7.42, 0), (1.45, 7.25, 0)], [0.1, 0.07], "z")
    features = pair.mirror() + inset_eyes(flesh, (0.92, 6.5, 0), 0.4, side="z")
    features += smile(flesh, 4.95, 0.85, 0.35, "brick", 0.08)
    crop = k.blend(
        k.ball("brown", (2.9, 2.4, 2.9), (0, 7.85, -0.4)),
        k.ball("brown", (2.5, 2.5, 2.1), (0, 6.4, -1.15)),
        k.capsule("brown", (2.35, 7.8, 0.9), (2.35, 6.6, 0.95), 0.45, 0.2).mirror(),
        k.tube("brown", [(-1.3, 9.1, 1.3), (0.2, 9, 1.9), (1.7, 8.5, 1.6), (2.2, 7.9, 1)], [0.75, 0.9, 0.65, 0.4]),
        k.capsule("brown", (-1.5, 8.8, 1.3), (-2.2, 7.9, 0.9), 0.65, 0.4),
        soft=0.25,
        triangles=2000,
        cells=52,
    )
    shirt = k.lathe("blue", [(2.7, 0.6), (2.7, 0.6), (2.3, 1.5), (1.1, 2.1)]).scale(z=0.72).move(z=-0.4)
    return (
        (flesh + features + crop).head((0, 2.9, -0.3), (0, 7, 0)).turn(x=-7, y=-12, about=(0, 2, -0.4))
        + shirt
        + k.torus("white", 1.25, 0.22, (0, 2.05, -0.4))
    )


@k.recipe("snowman", main="white", moves="hop")
def snowman():
    snow = k.ball("white", (2.5, 2.3, 2.5), (0, 2.1, 0)) + k.ball("white", 1.85, (0, 5, 0))
    snow += k.ball("white", 1.45, (0, 7.6, 0))
    coal = k.stick(snow, k.ball("charcoal", (0.22, 0.22, 0.14)), [(0, y, 0) for y in (5.4, 4.5, 3.1)], "z")
    coal += k.stick(snow, k.ball("charcoal", 0.09), [(x, y, 0) for x, y in k.arc(0.75, 215, 325, (0, 7.6))], "z")
    nose = k.rod("orange", (0, 7.55, 1.3), (0, 7.5, 2.9), 0.27, 0.04, rounding=0.04)
    hat = k.lathe("charcoal", [(1.65, 0), (1.65, 0.18), (1, 0.18), (1.1, 1.8)], rounding=0.08)
    hat = hat.paint("red", k.between(0.28, 0.7)).turn(z=-8).move(0.1, 8.6)
    scarf = k.torus("red", 1.15, 0.38, (0, 6.45, 0))
    scarf += k.tube("red", [(0.8, 6.4, 1.1), (1.1, 5.6, 1.5), (1.2, 4.6, 1.5)], 0.33).paint(
        "white", k.stripes(4.6, 5.5, 2)
    )
    arm = k.tube("brown", [(1.5, 5.3), (3, 5.9), (4.2, 7)], [0.14, 0.09])
    arm += k.tube("brown", [(3.3, 7.1), (3.4, 6.2), (4.4, 6.1)], 0.08, rounding=0)
    whole = (
        snow
        + coal
        + k.eyes(snow, (0.52, 8, 0), 0.2, side="z")
        + nose
        + hat
        + scarf
        + arm.limb("arm", (1.5, 5.3, 0), (4.2, 7, 0)).mirror()
    )
    return whole.head((0, 6.7, 0), (0, 8, 0))
