"""Animals that live with people."""

from models3d import kit as k
from models3d.shared import equine, nose_and_lips, smile, sunflower, whiskers


@k.recipe("cat", main="ginger", turn=40)
def cat():
    body = k.blend(
        k.quadruped("ginger", length=3.2, height=2.9, girth=1.35, leg=0.44, paw="white"),
        k.capsule("ginger", (0, 3.2, 1.5), (0, 4.4, 2.1), 1.15, 1),
        soft=0.4,
        triangles=1700,
    )
    flank = [k.polygon([(z - 0.32, 4.4), (z + 0.32, 4.4), (z + 0.1, 2.5)]) for z in (-1.6, -0.6, 0.4)]
    body = body.paint("white", k.spots((0, 3.1, 2.9), (0.8, 1.1, 0.8)))
    body = body.paint("copper", k.stencil(flank[0] | flank[1] | flank[2], "x"))
    head = k.ball("ginger", (2.05, 1.65, 1.65), sides=28)
    face = k.eyes(head, (0.85, 0.25, 0), 0.46, "lime", side="z") + k.ball("rose", (0.24, 0.16, 0.16), (0, -0.28, 1.7))
    side = k.ball("white", (0.48, 0.38, 0.35), (0.35, -0.6, 1.42))
    side += k.rod("cocoa", (0.7, 0, 0), (2.6, 0, -0.1), 0.03).turn(z=-12).ring(3, "z", 24).move(0, -0.58, 1.6)
    side += k.ear("ginger", "pink", 1.7, 1.5).turn(z=-24).move(1.15, 1.1)
    brow = k.mirrored(k.stroke([(0, 0.9), (0, 1.9)], 0.22) | k.stroke([(0.5, 1.1), (0.6, 1.9)], 0.2))
    head = (head.paint("copper", k.stencil(brow)) + face + side.mirror()).limb("head", (0, -1.2, -0.3), (0, 1, 0))
    tail = k.tube("ginger", [(0, 3.4, -2.4), (0, 4, -3.5), (0, 5.4, -3.7), (0, 6.5, -3.4), (0, 7.2, -4)], 0.38)
    return body + head.turn(y=-18).move(0, 5.4, 2.5) + tail.paint("copper", k.stripes(4.2, 7.7, 4)).limb("tail")


@k.recipe("dog", main="tan", turn=45)
def dog():
    body = k.blend(
        k.quadruped("tan", length=3.6, height=3.4, girth=1.4, leg=0.46, paw="white"),
        k.capsule("tan", (0, 3.8, 1.7), (0, 5.4, 2.4), 1.1, 0.95),
        k.ball("tan", (1.45, 1.35, 1.4), (0, 6.2, 2.7)),
        k.capsule("white", (0, 5.75, 3.6), (0, 5.7, 4.5), 0.75, 0.66),
        k.tube("tan", [(0, 4, -2.6), (0, 4.9, -3.5), (0, 6.1, -3.5)], [0.4, 0.3, 0.18]).limb(
            "tail", amount=1.3, rate=2
        ),
        triangles=2800,
    )
    eyes = k.eyes(body, (0.68, 6.7, 3.8), 0.28)
    body = body.paint("chestnut", k.spots((0, 4.6, -0.6), (1.9, 1.4, 1.4))).paint(
        "white", k.spots([(0, 3.4, 3), (0, 6.2, -3.5)], 0.9)
    )
    ears = (
        k.ball("brown", (0.28, 1.25, 0.72), (0, -1, 0))
        .limb("feeler", (0, 0, 0), (0, -2, 0), towards="x")
        .turn(z=20)
        .move(1.2, 7.1, 2.5)
        .mirror()
    )
    mouth = k.ball("black", (0.38, 0.28, 0.26), (0, 6.05, 5.08)) + k.ball("rose", (0.32, 0.5, 0.12)).turn(x=-25).move(
        0, 5, 4.7
    )
    collar = k.torus("red", 1.08, 0.17, (0, 4.85, 2.15), (0, 1, 0.45)) + k.ball(
        "gold", (0.26, 0.26, 0.1), (0, 4.1, 3.25)
    )
    return (body + eyes + ears + mouth + collar).head((0, 4.9, 2.2), (0, 6.4, 2.9))


@k.recipe("horse", main="chestnut", turn=60)
def horse():
    body, head = equine("chestnut", "tan", "cocoa")
    body = body.paint("white", k.between(0.42, 1.3)).paint("white", k.spots((0, 8, 4.35), (0.22, 0.6, 0.6)))
    crest = k.spline([(0, 8.5, 2.8), (0, 7.6, 2.15), (0, 6.6, 1.65), (0, 5.9, 1)], tolerance=0)[::5]
    locks = [k.ball("cocoa", (0.42, 0.42, 0.75)).turn(x=-20).move(*point) for point in crest]
    mane = k.blend(locks, k.ball("cocoa", (0.32, 0.25, 0.55), (0, 8.65, 3.55)), soft=0.15, triangles=700, cells=36)
    tail = k.tube("cocoa", [(0, 5.2, -2.9), (0, 5.2, -3.7), (0, 3.7, -4.2), (0, 2, -4.2)], [0.22, 0.42, 0.55, 0.08])
    return (body + head + mane + tail.limb("tail")).head((0, 6.2, 2.4), (0, 7.7, 3.3))


@k.recipe("cow", main="white", turn=50)
def cow():
    body = k.blend(
        k.quadruped("white", length=3.9, height=3.7, girth=1.8, leg=0.48, hoof="charcoal"),
        k.capsule("white", (0, 4.2, 2), (0, 5.3, 3), 1.3, 1.05),
        k.ball("white", (1.3, 1.35, 1.3), (0, 5.9, 3.5)),
        k.ball("pink", (1.2, 0.85, 0.95), (0, 5.05, 4.5)),
    )
    face = k.eyes(body, (0.66, 6.35, 0), 0.3, "white", "z") + smile(body, 4.85, 0.6, 0.2, "wine", 0.05)
    face += k.stick(body, k.ball("wine", (0.14, 0.18, 0.06)), (0.45, 5.3, 0), "z").mirror()
    patches = k.oval((1.1, 1.2), (-1.9, 4.9)) | k.oval((0.7, 0.8), (-1.3, 3.9)) | k.oval((0.9, 1), (0.9, 4.5))
    patches |= k.oval((0.6, 0.7), (1.3, 3.6)) | k.oval((0.55, 0.45), (-0.2, 2.8)) | k.oval(0.6, (-2.9, 3))
    body = body.paint("black", k.stencil(k.soften(patches, 0.3), "x")).paint("black", k.spots((-1, 6.6, 3.9), 0.95))
    horn = k.tube("cream", [(0.6, 6.8, 3.3), (1.25, 7.3, 3.3), (1.3, 8.05, 3.4)], [0.3, 0.24, 0.08])
    ear = k.ear("black", "pink", 1.35, 0.9, pointed=False).turn(z=-82).move(1.1, 6.4, 3.2)
    teats = k.capsule("rose", (0.35, 1.5, 0.3), (0.45, 0.95, 0.36), 0.13).mirror("xz")
    udder = (k.ball("pink", (0.9, 0.7, 0.9), (0, 1.9, 0)) + teats).move(z=-0.7)
    bell = k.lathe("gold", [(0.5, 0), (0.38, 0.25), (0.3, 0.7), (0, 0.85)], (0, 2.8, 3.8))
    collar = k.torus("red", 1.36, 0.16, (0, 4.55, 2.65), (0, 0.75, 0.7))
    tail = k.tube("white", [(0, 4.8, -3.1), (0, 4.6, -3.9), (0, 3.2, -4.2)], 0.13)
    tail += k.ball("black", (0.28, 0.55, 0.28), (0, 2.9, -4.2))
    whole = body + face + (horn + ear).mirror() + udder + bell + collar + tail.limb("tail")
    return whole.head((0, 4.8, 2.9), (0, 5.8, 4))


@k.recipe("pig", main="pink", turn=42)
def pig():
    body = k.blend(
        k.quadruped("pink", length=2.8, height=2.9, girth=1.8, leg=0.52, hoof="taupe"),
        k.ball("pink", (2.2, 2.15, 3.1), (0, 3.3, -0.2)),
        k.ball("pink", (1.85, 1.75, 1.7), (0, 3.9, 2.5)),
    )
    snout = k.rod("rose", (0, 3.6, 3.6), (0, 3.6, 4.85), 0.72, 0.8, rounding=0.2).scale(x=1.15)
    snout += k.ball("wine", (0.15, 0.26, 0.06), (0.33, 3.6, 4.85)).mirror()
    ears = k.ear("pink", "rose", 1.6, 1.6).bend(25).turn(y=18, z=-28).move(1, 5.15, 2.5).mirror()
    curl = (
        k.tube("rose", k.helix(0.4, 1.5, 2.2), 0.13, rounding=0)
        .limb("tail", (0, 0, 0), (0, 1.5, 0))
        .turn(x=-50)
        .move(0, 4.4, -2.8)
    )
    whole = body + snout + ears + curl + k.eyes(body, (0.9, 4.65, 0), 0.27, side="z") + smile(body, 3, 1, 0.45, "wine")
    return whole.head((0, 3.7, 1.7), (0, 4, 3), amount=0.5)


@k.recipe("sheep", main="white", turn=50)
def sheep():
    curls = [k.ball("white", 0.8, at, 8) for at in sunflower(58) * (1.7, 1.55, 2.5) + (0, 3.8, 0)]
    core = k.ball("white", (1.9, 1.7, 2.7), (0, 3.8, 0)) + k.ball("white", 0.6, (0, 4.4, -3.4))
    fleece = k.blend(core, curls, soft=0.1, triangles=4000)
    head = k.blend(
        k.ball("slate", (1.1, 1.15, 1.15), (0, 5.6, 3.2)),
        k.ball("slate", (0.75, 0.72, 0.9), (0, 4.95, 4.05)),
        triangles=600,
        cells=32,
    )
    cap = k.ball("white", 0.5, (0, 0, 0.55), 10).ring(6) + k.ball("white", 0.6, (0, 0.25, 0), 10)
    face = k.eyes(head, (0.56, 5.85, 0), 0.32, "white", "z") + nose_and_lips(head, 5.1, 0.24, "pink")
    ears = k.ear("slate", "pink", 1.5, 0.8, pointed=False).turn(z=-105).move(0.9, 6.05, 3.2).mirror()
    leg = k.rod("slate", (0, 0.3, 0), (0, 2.6, 0), 0.3, 0.4) + k.rod("black", (0, 0, 0), (0, 0.45, 0), 0.42, 0.34)
    leg = leg.limb("leg", (0, 2.6, 0), (0, 1.4, 0), (0, 0.45, 0))
    head = (head + cap.move(0, 6.6, 3.05) + face + ears).limb("head", (0, 4.9, 2.5), (0, 6, 3.3))
    return fleece + head + leg.move(0.95, 0, 1.45).mirror("xz")


@k.recipe("rabbit", main="white", turn=44)
def rabbit():
    haunch = k.ball("white", (0.9, 1.25, 1.4), (1.25, 1.3, -0.7)) + k.ball("white", (0.55, 0.4, 1.2), (1.85, 0.38, 0.3))
    haunch = haunch.limb("haunch", (1.25, 1.7, -0.6), (1.85, 0.3, 0.3), amount=0.7)
    foreleg = k.capsule("white", (0.65, 2.6, 1), (0.6, 0.5, 1.45), 0.55, 0.4)
    foreleg += k.ball("white", (0.45, 0.36, 0.6), (0.6, 0.35, 1.7))
    body = k.blend(
        k.capsule("white", (0, 1.9, -0.7), (0, 3, 0.4), 1.8, 1.3),
        k.ball("white", (1.55, 1.45, 1.55), (0, 5.1, 1)),
        (haunch + foreleg + k.ball("white", (0.9, 0.75, 0.9), (0.6, 4.6, 1.75))).mirror(),
        soft=0.3,
    )
    ear = k.ball("white", (0.7, 1.9, 0.3), (0, 1.6, 0), 20) + k.ball("pink", (0.42, 1.4, 0.2), (0, 1.7, 0.17), 20)
    ear = ear.limb("feeler", (0, 0, 0), (0, 1.6, 0), (0, 3.4, 0), amount=1.5)
    ears = ear.turn(x=-8, y=-20, z=14).move(-0.6, 6.1, 0.8) + ear.turn(y=-10, z=-16).move(0.6, 6.1, 0.8)
    face = k.eyes(body, (0.8, 5.5, 0), 0.3, side="z") + nose_and_lips(body, 4.95, 0.24, "rose")
    face += whiskers("grey", (0.3, 4.7, 2.65), 1.9) + k.box("ivory", (0.2, 0.4, 0.1), (0.11, 4.35, 2.58), 0.04).mirror()
    return (body + ears + face + k.ball("white", 0.85, (0, 1.6, -3.05))).head((0, 3.8, 0.7), (0, 5.3, 1.1))


@k.recipe("mouse (animal)", main="grey", turn=38, moves="hop")
def mouse_animal():
    body = k.blend(
        k.capsule("grey", (0, 1.8, -0.3), (0, 3.2, 0.1), 1.75, 1.15),
        k.ball("grey", (1.45, 1.3, 1.4), (0, 5.1, 0.6)),
        k.capsule("grey", (0, 4.9, 1.2), (0, 4.75, 2.8), 0.95, 0.3),
        k.ball("grey", (0.8, 1, 1.1), (1.15, 1.1, -0.1)).mirror(),
        k.tube("grey", [(1, 3.4, 0.4), (1.25, 2.8, 1.2), (0.9, 2.8, 1.9)], [0.42, 0.25]).mirror(),
        soft=0.35,
    )
    face = k.eyes(body, (0.7, 5.55, 0), 0.28, side="z") + k.ball("rose", 0.3, (0, 4.82, 3.05))
    body = body.paint("mist", k.spots((0, 2, 1.3), (1.05, 1.4, 1)))
    ear = k.ball("grey", (1.3, 1.3, 0.28)) + k.ball("pink", (0.98, 0.98, 0.2), (0, 0, 0.16))
    paws = k.ball("pink", (0.42, 0.24, 0.85), (1.2, 0.22, 1)) + k.ball("pink", 0.3, (0.82, 2.82, 2.05))
    path = [(0, 0.7, -1.7), (-0.9, 0.4, -3), (-2.3, 1.2, -3.2), (-2.1, 3, -2.6), (-2.4, 4.4, -2.8), (-3.1, 4.6, -3.2)]
    cheese = k.slab("yellow", k.polygon([(-0.8, 0), (0.8, 0), (0.8, 1.25), (-0.8, 0.45)]), 0.8)
    holes = [k.ball("amber", r, (x, y, 0.42)) for r, x, y in ((0.22, 0.4, 0.7), (0.16, -0.3, 0.3), (0.13, 0.3, 0.2))]
    body += k.cut(cheese, *holes).move(0, 2.4, 2.2) + k.tube("pink", path, [0.24, 0.1]).limb("tail")
    whole = body + face + (ear.move(1.65, 6.65, 0.2) + paws).mirror() + whiskers("charcoal", (0, 4.75, 2.7), 1.9)
    return whole.head((0, 4, 0.3), (0, 5.5, 0.6))
