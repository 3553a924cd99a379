"""Small creatures of gardens and ponds, and a spider's web."""

import numpy as np

from models3d import kit as k
from models3d.shared import inset_eyes, jointed_leg, smile


def bug_head(color, mouth, antennae):
    """A smiling head of radius 1.5 at the origin."""
    head = k.ball(color, (1.55, 1.45, 1.45), sides=22)
    antenna = k.tube(antennae, [(0.5, 1.2, 0.2), (0.7, 2.1, 0.3), (1.2, 2.7, 0.6)], 0.09)
    antenna += k.ball(antennae, 0.27, (1.2, 2.7, 0.6))
    eyes = inset_eyes(head, (0.58, 0.3, 0), 0.46, "white", "z")
    whole = head + eyes + smile(head, -0.42, 0.6, 0.3, mouth, 0.07) + antenna.limb("feeler").mirror()
    return whole.limb("head", (0, -0.6, -0.6), (0, 1, 0))


@k.recipe("ladybug", main="red", turn=40)
def ladybug():
    dome = k.ball("red", (3, 2.8, 3.4), sides=32)
    parting = k.tube("black", [(0, y, 3.4 / 2.8 * z) for z, y in k.arc(2.8, 10, 180)], 0.09, rounding=0)
    places = [(1.2, 2.2, 1.6), (1.1, 2.6, -0.5), (2.6, 1.2, 0.9), (2.5, 1.2, -1.2), (1.1, 1.4, -2.7)]
    dots = [k.touch(dome, place)[0] for place in places]
    shell = k.intersect(dome, k.box("red", 8, (0, 3.9, 0), 0)).paint("black", k.spots(dots, 0.68, mirror=True))
    belly = k.ball("charcoal", (2.8, 0.7, 3.2), sides=18)
    legs = k.group(
        jointed_leg("charcoal", (2, -0.2, z), (3.4, -0.2, 1.25 * z), (3.7, -1.1, 1.4 * z), 0.25) for z in (-1.5, 0, 1.4)
    )
    return (
        shell
        + parting
        + belly
        + legs.mirror()
        + bug_head("charcoal", "rose", "charcoal").turn(x=-10, y=-10).move(0, 0.7, 3.6)
    )


@k.recipe("caterpillar", main="leaf", turn=62)
def caterpillar():
    spine = [
        (3, 3.3, 1.1),
        (1.5, 2.6, 1.2),
        (1.5, 1.1, 1.2),
        (2.3, -0.3, 1.2),
        (2.3, -1.8, 1.15),
        (1.4, -3.1, 1.05),
        (1.2, -4.4, 0.85),
    ]
    body = k.Shape()
    for index, (y, z, radius) in enumerate(spine):
        segment = k.ball("lime" if index % 2 else "leaf", radius, (0, y, z), 18)
        segment += k.stick(segment, k.ball("yellow", (0.28, 0.28, 0.06), sides=8), (1, y + 0.35, z)).mirror()
        if index:
            foot = k.capsule("orange", (0.55, y - 0.7 * radius, z), (0.8, y - radius - 0.1, z + 0.1), 0.2, 0.27)
            segment = (segment + foot.mirror()).limb("foot", (0, y + 1, z), (0, y, z))
        body += segment
    return body + bug_head("leaf", "forest", "purple").turn(x=-6, y=-30).move(0, 4.9, 3.6)


@k.recipe("dragonfly", "hover", main="teal")
def dragonfly():
    body = k.ball("teal", (0.8, 1.3, 0.8), (0, 0.6, 0), 16)
    body += [
        k.ball("blue" if i % 2 else "teal", (0.5 - 0.03 * i, 0.62, 0.5 - 0.03 * i), (0, -0.9 - 0.85 * i, 0), 12)
        for i in range(7)
    ]
    head = k.ball("teal", (1, 0.9, 0.9), (0, 2.5, 0.3), 18)
    eye = k.ball("white", 0.58, (0.58, 2.95, 0.7)) + k.eye(0.34).move(0.58, 2.95, 1.18)
    wings = k.Shape()
    for length, y, angle in ((5.6, 1.1, 13), (5, 0.3, -13)):
        outline = k.polygon(
            np.multiply([(0, 0), (0.4, 0.6), (0.82, 0.8), (1, 0), (0.8, -0.8), (0.4, -0.6)], (length, 1)), smooth=True
        )
        veins = k.stroke([(0, 0), (length - 0.2, 0)], 0.09, False)
        for x in (1.3, 2.4, 3.5):
            veins |= k.stroke([(x + 0.7, 0.9), (x, 0), (x + 0.7, -0.9)], 0.07, False)
        wing = k.slab("sky", outline, 0.1, rounding=0) + k.slab("ice", outline.buffer(-0.12) - veins, 0.15, rounding=0)
        wings += (
            wing.limb("wing", (0, 0, 0), (length, 0, 0), towards="z", amount=0.6, rate=3)
            .turn(y=-6, z=angle)
            .move(0.3, y, 0.2)
        )
    return (
        (body + head + smile(head, 2.25, 0.4, 0.2, "navy", 0.05) + (eye + wings).mirror()).turn(z=-18).turn(x=-35, y=10)
    )


@k.recipe("lizard", main="leaf", turn=50)
def lizard():
    tail = [(0, 1.2, -1.5), (0, 1.1, -3.2), (0.3, 1.5, -4.8), (1.1, 2.7, -5.6), (1.8, 3.8, -4.9), (1.9, 3.7, -3.8)]
    limbs, feet = k.Shape(), k.Shape()
    toe = k.capsule("leaf", (0, 0, 0), (0, 0, 0.8), 0.17, 0.12) + k.ball("orange", 0.21, (0, 0, 0.88), 8)
    for z, knee, ankle, angle in ((1.3, 0.9, 1.8, 25), (-1.6, -1.1, -1.9, 85)):
        limbs += k.tube(
            "leaf", [(0.6, 1.3, z), (1.8, 1.25, knee), (2.2, 0.3, ankle)], [0.48, 0.36, 0.28], rounding=0.3
        ).limb("leg", amount=1.4)
        feet += toe.turn(y=angle - 55).ring(4, arc=110).move(2.2, 0.2, ankle)
    body = k.blend(
        k.tube("leaf", [(0, 1.25, -1.5), (0, 1.4, 0), (0, 1.7, 1.6), (0, 2.6, 2.8)], [0.85, 1.08, 0.85, 0.7]),
        k.tube("leaf", tail, [0.8, 0.6, 0.48, 0.36, 0.25, 0.14]).limb("tail"),
        k.ball("leaf", (1.15, 0.88, 1.2), (0, 3, 3.3)),
        k.ball("leaf", (0.8, 0.55, 1), (0, 2.85, 4.2)),
        (limbs + k.ball("leaf", 0.52, (0.68, 3.6, 3.4))).mirror(),
        soft=0.25,
        triangles=2600,
    )
    face = inset_eyes(body, (1, 3.75, 3.8), 0.38, "lemon") + smile(body, 2.85, 0.9, 0.18, "forest", 0.05)
    tongue = k.tube("rose", [(0, 2.65, 4.9), (0, 2.5, 5.6), (0, 2.75, 6.1)], [0.15, 0.1])
    back = [(0, 0, 1.6), (0.4, 0, 0.7), (-0.4, 0, 0.2), (0.35, 0, -0.5), (-0.3, 0, -1.1), (0.1, 0, -2), (0, 0, -3)]
    spots = k.stick(body, k.ball("yellow", (0.27, 0.27, 0.07), sides=10), back, "y")
    return (body + (feet.mirror() + spots).moving_with(body) + face + tongue).head((0, 2.1, 2.2), (0, 3, 3.3))


@k.recipe("spider web", "sway", main="grey", react="wobble")
def spider_web():
    def point(radius, degrees):
        return radius * np.cos(np.radians(degrees)), radius * np.sin(np.radians(degrees))

    spokes = k.capsule("grey", (0, 0), (5.3, 0), 0.1) + k.ball("glass", 0.2, (5.3, 0, 0), 8)
    threads = [
        k.tube("grey", [point(r, 0), point(0.85 * r, 22.5), point(r, 45)], 0.08, flat_ends=True)
        for r in (1.2, 2.3, 3.4, 4.5)
    ]
    web = (spokes + threads).ring(8, "z").turn(z=22.5)
    head = k.ball("charcoal", 0.62, (0, -0.75, 0.25), 14)
    legs = (
        k.tube("charcoal", [(0, 0, 0), (1.2, 0.25, 0.3), (1.7, -0.2, -0.35)], 0.1, rounding=0.2)
        .turn(z=-42)
        .ring(4, "z", 84)
    )
    spider = head + k.eyes(head, (0.25, -0.68, 0), 0.24, "white", "z") + smile(head, -1, 0.2, 0.08, "rose", 0.035)
    spider += (
        k.ball("purple", (0.8, 0.9, 0.65), (0, 0.3, 0.1), 16)
        + legs.limb("fin", (0, 0, 0), (1.7, 0, 0)).move(y=-0.2).mirror()
    )
    return (web + spider.move(1.7, -1.5, 0.45)).turn(x=-12, y=14)
