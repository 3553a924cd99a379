"""Showy birds of warm countries."""

from models3d import kit as k
from models3d.shared import inset_eyes


def toes(color, at):
    return k.capsule(color, (0, 0, 0), (0, 0, 0.9), 0.16, 0.12).turn(y=-35).ring(3, arc=70).move(*at)


@k.recipe("flamingo", main="rose", turn=65)
def flamingo():
    neck = [(0, 5.4, 1), (0, 6.2, 2.1), (0, 7.5, 1.8), (0, 8.8, 1), (0, 9.9, 1.3), (0, 10.1, 2)]
    body = k.blend(
        k.ball("rose", (1.45, 1.35, 2), (0, 5.2, -0.2)),
        k.capsule("rose", (0, 5.3, -1.2), (0, 5.7, -3), 1, 0.15),
        k.tube("rose", neck, [0.8, 0.52, 0.42, 0.42, 0.46, 0.55]),
        k.ball("rose", (0.75, 0.78, 0.88), (0, 10, 2.1)),
        soft=0.3,
        triangles=2000,
    )
    bill = k.tube("ivory", [(0, 9.95, 2.7), (0, 9.7, 3.5), (0, 8.8, 3.8)], [0.44, 0.38, 0.1]).paint(
        "black", k.below(9.45)
    )
    wing = k.ball("pink", (0.35, 0.85, 1.25), sides=16)
    wing += k.ball("pink", (0.2, 0.34, 1.2), (0, 0, -1.1), 10).turn(x=-14).ring(3, "x", 36)
    leg = k.tube("coral", [(0.5, 4.3, 0), (0.5, 2.2, -0.3), (0.5, 0.25, 0)], 0.14, rounding=0.2)
    leg += k.ball("coral", 0.24, (0.5, 2.2, -0.3)) + toes("coral", (0.5, 0.15, 0))
    whole = (
        body
        + bill
        + inset_eyes(body, (0.7, 10.2, 2.3), 0.27, "white")
        + wing.limb("folded wing", (0, 0, 1), (0, 0, -2)).turn(y=10).move(1.3, 5.35, 0).mirror()
        + leg.limb("leg", amount=0.8).mirror()
    )
    return whole.limb("head", (0, 7, 2), (0, 9, 1), (0, 10, 2.1), soft=0.5, amount=1.4)


def eyed_feather(color, length):
    """It grows up from the origin, with an eyespot on both faces."""
    vane = k.polygon([(0, 0), (0.45, 0.5 * length), (0.82, length - 0.9), (0, length)], smooth=True, mirror=True)
    feather = k.slab(color, vane.simplify(0.02), 0.14, rounding=0)
    for layer, (ring, radius) in enumerate((("yellow", 0.52), ("sky", 0.38), ("navy", 0.22)), 1):
        depth = 0.07 + 0.025 * layer
        feather += k.rod(ring, (0, length - 0.9, -depth), (0, length - 0.9, depth), radius, sides=12)
    return feather


@k.recipe("peacock", main="blue")
def peacock():
    train = k.Shape()
    for color, length, count, spread, z in (("green", 6.2, 13, 192, -1.3), ("teal", 4.4, 8, 176, -0.95)):
        train += eyed_feather(color, length).turn(y=7, z=-spread / 2).ring(count, "z", spread).move(0, 2.4, z)
    body = k.blend(
        k.ball("blue", (1.45, 1.5, 1.8), (0, 2.6, 0.4)),
        k.capsule("blue", (0, 3.2, 1.1), (0, 5.2, 1.4), 0.8, 0.5),
        k.ball("blue", 0.88, (0, 5.7, 1.55)),
        triangles=1200,
        cells=44,
    )
    face = k.eyes(body, (0.48, 5.85, 0), 0.28, "white", "z")
    face += k.rod("amber", (0, 5.55, 2.25), (0, 5.4, 3.15), 0.28, 0.03)
    crest = (k.rod("navy", (0, 0, 0), (0, 1, 0), 0.05) + k.ball("blue", 0.2, (0, 1.05, 0))).turn(z=-26).ring(3, "z", 52)
    side = k.ball("navy", (0.35, 0.85, 1.25), (1.3, 2.6, 0.3), 14)
    leg = k.rod("amber", (0.55, 0.15, 0.5), (0.55, 1.8, 0.4), 0.14) + toes("amber", (0.55, 0.15, 0.5))
    side += leg.limb("leg", (0.55, 2, 0.4), (0.55, 1, 0.35), (0.55, 0.3, 0.5))
    train = train.limb("feeler", (0, 2.4, -1.2), (0, 8, -1.2), amount=0.5)
    return (train + body + face + crest.move(0, 6.4, 1.5) + side.mirror()).head((0, 4.4, 1.3), (0, 5.7, 1.6)).turn(y=8)
