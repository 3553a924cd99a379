"""Animals that live with people."""

from models3d import kit as k


@k.recipe("cat", "breathe", main="ginger", turn=10)
def cat():
    haunch = k.ball("ginger", (1, 1.35, 1.5), (1.35, 1.35, -0.5)) + k.ball(
        "white", (0.55, 0.42, 0.85), (1.75, 0.4, 0.8)
    )
    foreleg = k.capsule("ginger", (0.75, 3.4, 0.9), (0.65, 0.6, 1.35), 0.62, 0.46)
    foreleg += k.ball("white", (0.55, 0.42, 0.68), (0.65, 0.4, 1.6))
    body = k.blend(
        k.capsule("ginger", (0, 1.9, -0.6), (0, 4, 0.2), 1.85, 1.25),
        k.ball("ginger", (2.05, 1.65, 1.65), (0, 6.3, 0.6)),
        (haunch + foreleg).mirror(),
        soft=0.35,
    )
    face = k.eyes(body, (0.85, 6.55, 0), 0.46, "lime", side="z")
    face += k.ball("white", (0.48, 0.38, 0.35), (0.35, 5.7, 2.02)).mirror() + k.ball(
        "rose", (0.24, 0.16, 0.16), (0, 6.02, 2.3)
    )
    face += k.rod("cocoa", (0.7, 0, 0), (2.6, 0, -0.1), 0.03).turn(z=-12).ring(3, "z", 24).move(0, 5.72, 2.2).mirror()
    body = body.paint("white", k.spots((0, 3.7, 1.5), (0.8, 1.3, 0.8)))
    brow = k.mirrored(k.stroke([(0, 7.2), (0, 8.2)], 0.22) | k.stroke([(0.5, 7.4), (0.6, 8.2)], 0.2))
    flank = [k.polygon([(-3, y + 0.9), (-3, y + 0.1), (0, y)]) for y in (1.6, 2.5, 3.4)]
    body = body.paint("copper", k.stencil(brow)).paint("copper", k.stencil(flank[0] | flank[1] | flank[2], "x"))
    ears = k.ear("ginger", "pink", 1.7, 1.5).turn(z=-24).move(1.15, 7.4, 0.6).mirror()
    tail = k.tube("ginger", [(0, 0.7, -2), (-2, 0.7, -2.4), (-3.2, 2, -1.8), (-2.9, 3.8, -1.5), (-3.5, 4.8, -1.4)], 0.4)
    return body + face + ears + tail.paint("copper", k.stripes(1.6, 5.4, 4))


@k.recipe("dog", "breathe", main="tan", turn=45)
def dog():
    body = k.blend(
        k.quadruped("tan", length=3.6, height=3.4, girth=1.4, leg=0.46, paw="white"),
        k.capsule("tan", (0, 3.8, 1.7), (0, 5.4, 2.4), 1.1, 0.95),
        k.ball("tan", (1.45, 1.35, 1.4), (0, 6.2, 2.7)),
        k.capsule("white", (0, 5.75, 3.6), (0, 5.7, 4.5), 0.75, 0.66),
        k.tube("tan", [(0, 4, -2.6), (0, 4.9, -3.5), (0, 6.1, -3.5)], [0.4, 0.3, 0.18]),
        triangles=2800,
    )
    eyes = k.eyes(body, (0.68, 6.7, 3.8), 0.28)
    body = body.paint("chestnut", k.spots((0, 4.6, -0.6), (1.9, 1.4, 1.4))).paint(
        "white", k.spots([(0, 3.4, 3), (0, 6.2, -3.5)], 0.9)
    )
    ears = k.ball("brown", (0.28, 1.25, 0.72), (0, -1, 0)).turn(z=20).move(1.2, 7.1, 2.5).mirror()
    mouth = k.ball("black", (0.38, 0.28, 0.26), (0, 6.05, 5.08)) + k.ball("rose", (0.32, 0.5, 0.12)).turn(x=-25).move(
        0, 5, 4.7
    )
    collar = k.torus("red", 1.08, 0.17, (0, 4.85, 2.15), (0, 1, 0.45)) + k.ball(
        "gold", (0.26, 0.26, 0.1), (0, 4.1, 3.25)
    )
    return body + eyes + ears + mouth + collar


def equine(coat, muzzle, hoof, triangles=2800):
    """The bare body that horse and zebra share, and their eyes and ears."""
    body = k.blend(
        k.quadruped(coat, length=3.8, height=4.5, girth=1.35, leg=0.33, hoof=hoof),
        k.tube(coat, [(0, 4.8, 1.8), (0, 6.4, 2.6), (0, 7.7, 3.1)], [1.15, 0.85, 0.7]).scale(x=0.85),
        k.capsule(coat, (0, 7.8, 3.4), (0, 6.95, 4.7), 0.85, 0.52),
        k.ball(muzzle, 0.6, (0, 6.8, 4.9)),
        soft=0.4,
        triangles=triangles,
    )
    ears = k.ear(coat, muzzle, 1.05, 0.6).turn(y=30, z=-14).move(0.45, 8.4, 3.05).mirror()
    nostrils = k.stick(body, k.ball("black", (0.08, 0.12, 0.04)), (0.3, 7, 5.4)).mirror()
    return body, k.eyes(body, (0.8, 8, 3.85), 0.21, "white") + ears + nostrils


@k.recipe("horse", "breathe", main="chestnut", turn=60)
def horse():
    body, head = equine("chestnut", "tan", "cocoa")
    body = body.paint("white", k.between(0.42, 1.3)).paint("white", k.spots((0, 8, 4.35), (0.22, 0.6, 0.6)))
    crest = k.spline([(0, 8.5, 2.8), (0, 7.6, 2.15), (0, 6.6, 1.65), (0, 5.9, 1)], tolerance=0)[::5]
    locks = [k.ball("cocoa", (0.42, 0.42, 0.75)).turn(x=-20).move(*point) for point in crest]
    mane = k.blend(locks, k.ball("cocoa", (0.32, 0.25, 0.55), (0, 8.65, 3.55)), soft=0.15, triangles=700, cells=36)
    tail = k.tube("cocoa", [(0, 5.2, -2.9), (0, 5.2, -3.7), (0, 3.7, -4.2), (0, 2, -4.2)], [0.22, 0.42, 0.55, 0.08])
    return body + head + mane + tail
