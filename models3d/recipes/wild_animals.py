"""Wild mammals and reptiles."""

from models3d import kit as k
from models3d.recipes.pets_and_farm import equine


@k.recipe("zebra", "breathe", main="white", turn=60)
def zebra():
    body, head = equine("white", "charcoal", "black", triangles=1600)
    crest = k.stroke([(3.2, 8.65), (2.4, 8.1), (1.75, 6.8), (1.1, 5.8)], 0.9)
    body += k.slab("white", crest, 0.36, rounding=0.15, view="x")
    body = body.paint("black", k.stripes(-2.6, 2.1, 7, (0, 0.12, 1), 0.45) & k.above(3.4))
    body = body.paint("black", k.stripes(5.55, 8.75, 6, (0, 0.85, 0.53), 0.45))
    body = body.paint("black", k.stripes(1.05, 2.95, 3, fill=0.42))
    tail = k.tube("white", [(0, 5.1, -2.9), (0, 4.8, -3.6), (0, 3.6, -3.8)], 0.13)
    return body + head + tail + k.ball("black", (0.26, 0.65, 0.26), (0, 3.2, -3.8))


@k.recipe("camel", "breathe", main="tan", turn=60)
def camel():
    body = k.blend(
        k.quadruped("tan", length=3.8, height=4.7, girth=1.4, leg=0.32, paw="wood"),
        k.ball("tan", (0.9, 1.5, 0.85), (0, 6.1, 1.05)).mirror("z").move(z=-0.2),
        k.tube("tan", [(0, 4.7, 2.2), (0, 4.8, 3.6), (0, 6.2, 4.3), (0, 7.7, 4.4)], [1, 0.7, 0.55, 0.52]),
        k.ball("tan", (0.72, 0.7, 0.85), (0, 8, 4.7)),
        k.ball("sand", (0.52, 0.46, 0.7), (0, 7.8, 5.6)),
        (k.ball("tan", 0.42, (0.81, 2.1, 2.06)) + k.ball("tan", 0.42, (0.81, 2.1, -2.25))).mirror(),
        soft=0.4,
        triangles=3200,
    )
    face = (
        k.eyes(body, (0.65, 8.25, 5.05), 0.18)
        + k.ear("tan", "wood", 0.6, 0.42).turn(y=30, z=-50).move(0.55, 8.35, 4.3).mirror()
    )
    face += k.seam("brown", body, [(0.5, 7.75, 5.4), (0.4, 7.62, 5.9), (0, 7.62, 6.3)], 0.035).mirror()
    face += k.stick(body, k.ball("brown", (0.1, 0.05, 0.04)), (0.22, 8.05, 6.15)).mirror()
    body = body.paint("wood", k.above(7.05) & k.below(2.5, "z"))
    tail = k.tube("tan", [(0, 5.2, -3), (0, 4.8, -3.55), (0, 3.7, -3.65)], 0.13)
    return body + face + tail + k.ball("brown", (0.22, 0.5, 0.22), (0, 3.4, -3.65))
