"""Sea mammals, drifters and shells."""

import numpy as np

from models3d import kit as k
from models3d.shared import inset_eyes, smile, whiskers


@k.recipe("whale", "hover", main="blue", turn=58)
def whale():
    body = k.blend(
        k.ball("blue", (2.6, 2.5, 3.2), (0, 2.5, 1.3)),
        k.tube("blue", [(0, 2.3, 0), (0, 2, -2.5), (0, 3, -4.3), (0, 4.5, -4.9)], [2.15, 1.5, 0.78, 0.42]),
        soft=0.6,
        triangles=2000,
    )
    face = inset_eyes(body, (2.3, 2.9, 2.7), 0.38)
    face += k.seam("navy", body, [(2.5, 2.25, 2), (2.25, 1.85, 2.7), (1.4, 1.8, 3.9), (0, 1.8, 4.4)], 0.07).mirror()
    fluke = k.polygon(
        [(0, -0.4), (1.3, 0.1), (2.2, 1.1), (2.4, 2.1), (1.2, 1.7), (0, 1), (0, 1)], smooth=True, mirror=True
    )
    tail = k.puff("blue", fluke, 0.9).turn(y=-40).move(0, 4.25, -4.9)
    flipper = k.ball("blue", (1.3, 0.26, 0.7), (1, 0, 0), 14).turn(y=35, z=-25).move(2.2, 1.6, 1)
    jet = k.tube("glass", [(0, 4.8, 0), (0, 6.4, 0.2), (0, 7.2, 0.9), (0, 6.8, 1.7)], [0.14, 0.2, 0.3, 0.36], sides=8)
    spout = jet.ring(5) + k.capsule("glass", (0, 5, 0), (0, 7.8, 0), 0.15, 0.36)
    whole = (
        body.paint("ice", k.below(1.8) & k.below(1.2, (0, 1, -0.35)))
        + face
        + tail
        + flipper.limb("fin", (2.2, 1.6, 1), (4, 0.8, 0)).mirror()
        + spout.move(z=1.6)
    )
    return whole.limb("spine", (0, 2.2, -0.8), (0, 2.3, -3.2), (0, 5.5, -5), soft=0.8, towards="y", amount=0.45)


@k.recipe("jellyfish", "hover", main="rose", moves="swim")
def jellyfish():
    bell = k.lathe("rose", [(0, 5.4), (2.9, 5.5), (3.1, 6.7), (2.2, 8.6), (0, 9.4)], sides=32)
    face = inset_eyes(bell, (1, 7.3, 0), 0.45, side="z") + smile(bell, 6.6, 0.55, 0.3, "wine", 0.07)
    spots = k.stick(
        bell,
        k.ball("blush", (0.32, 0.32, 0.05), sides=10),
        [(-1.2, 8.9, 1), (0.3, 9, 1.3), (1.6, 8.7, 0.6), (2.6, 7.9, 0)],
    )
    frill = k.ball("pink", (0.68, 0.45, 0.5), (0, 5.45, 2.75), 10).ring(14)

    def tentacle(color, out, length, radius, phase):
        t = np.linspace(0, 1, 8)
        path = np.column_stack([0.38 * np.sin(9 * t + phase), 5.5 - length * t, out + 0.35 * t * np.cos(6 * t + phase)])
        return k.tube(color, path, [radius, 0.55 * radius], sides=6).limb("tentacle", amount=0.6)

    thin = [tentacle("lilac", 2.2, 4 + 0.7 * (i % 2), 0.2, i).turn(y=45 * i) for i in range(8)]
    thick = [tentacle("magenta", 0.8, 5.5, 0.4, 2 * i).turn(y=120 * i + 20) for i in range(3)]
    return (bell + face + spots + frill + thin + thick).turn(x=-8, z=-8, y=12)


@k.recipe("seahorse", "hover", main="amber", turn=62, moves="swim")
def seahorse():
    spine = [(8.6, -0.1), (7.4, -0.5), (5.6, 0.3), (3.9, 0), (2.5, -0.7)]
    spine += [(1, -0.5), (0.35, 0.7), (1, 1.8), (2, 1.4), (1.7, 0.6)]
    body = k.blend(
        k.tube("amber", [(0, y, z) for y, z in spine], [0.9, 0.85, 1.5, 1.15, 0.7, 0.55, 0.45, 0.38, 0.3, 0.2]),
        k.ball("amber", (1.1, 1.15, 1.35), (0, 8.9, 0.4)),
        k.tube("amber", [(0, 8.7, 1.2), (0, 8.3, 2.3), (0, 8.15, 3)], [0.6, 0.36, 0.46]),
        soft=0.25,
        triangles=2400,
    )
    face = inset_eyes(body, (1, 9.1, 0.85), 0.42, "white")
    face += k.stick(body, k.ball("brick", (0.2, 0.2, 0.05)), (0, 8.05, 3.5))
    ridge = [
        (10.1, 0.6),
        (10, -0.2),
        (9.5, -0.9),
        (8.7, -1.2),
        (7.8, -1.4),
        (7, -1.4),
        (3.3, -1.3),
        (2.4, -1.5),
        (1.5, -1.3),
    ]
    spikes = k.stick(body, k.capsule("coral", (0, 0, 0), (0, 0, 0.55), 0.32, 0.12), [(0, y, z) for y, z in ridge])
    ray = k.ball("coral", (0.14, 0.4, 1.1), (0, 0, -1), 10)
    fins = ray.turn(x=-36).ring(5, "x", 72).limb("tail", (0, 0, 0), (0, 0, -2), rate=3).move(0, 5.2, -0.8)
    fins += ray.scale(0.55).turn(x=-25).ring(3, "x", 50).turn(y=-35).turn(y=-15).move(1.35, 5.8, 0).mirror()
    bands = [
        k.seam("ginger", body, [(-0.95, y, 0), (0, y - 0.1, 0), (0.95, y, 0)], 0.055, "z") for y in (4.3, 4.9, 5.5, 6.1)
    ]
    whole = body.paint("lemon", k.spots((0, 5.1, 1.6), (1.4, 2, 1.2))) + face + spikes + fins + bands
    return whole.limb("tentacle", (0, 3.2, -0.4), (0, 0.8, -0.3), (0, 1.2, 1.8), soft=0.6, towards="z", amount=0.7)


@k.recipe("seal", main="grey", turn=52, moves="hop")
def seal():
    flipper = k.ball("grey", (1.4, 0.3, 0.7), (1, 0, 0))
    body = k.blend(
        k.tube(
            "grey",
            [(0, 4.4, 1.7), (0, 2.1, 1.1), (0, 1.4, -1.2), (0, 0.9, -3.2), (0, 1.3, -4.3)],
            [1.15, 1.9, 1.45, 0.8, 0.42],
        ),
        flipper.limb("fin", (0, 0, 0), (2.4, 0, 0), towards="z").turn(y=-20, z=-32).move(1.4, 1.45, 1.7).mirror(),
        flipper.scale(0.8).turn(y=50).turn(x=35).move(0, 1.3, -4.3).mirror(),
        soft=0.3,
        triangles=2200,
    )
    spots = k.stick(
        body,
        k.ball("steel", (0.26, 0.2, 0.04), sides=8),
        [(1, 2.7, -0.7), (1.4, 1.9, -1.2), (0.6, 2.3, -1.9), (1.6, 2.4, -0.1)],
    )
    head = k.ball("grey", (1.5, 1.4, 1.45), sides=24)
    muzzle = k.ball("mist", (0.55, 0.43, 0.48), (0.36, -0.4, 1.3)).mirror()
    muzzle += k.ball("black", (0.3, 0.21, 0.2), (0, -0.08, 1.68))
    head += muzzle + inset_eyes(head, (0.66, 0.35, 0), 0.3, side="z") + whiskers("white", (0.3, -0.42, 1.7), 1.5)
    ball = k.ball("white", 1.25, sides=28).paint("red", k.wedges(3))
    ball += k.ball("yellow", (0.4, 0.1, 0.4), (0, 1.2, 0)).mirror("y")
    body = body.paint("mist", k.spots((0, 2.4, 2.8), (1.1, 1.8, 0.9)))
    whole = body + spots.mirror() + head.turn(x=-14, y=-20).move(0, 5.2, 1.9) + ball.turn(x=50, z=30).move(0, 7.8, 2.1)
    return whole.limb("tail", (0, 1.2, -2.2), (0, 1.4, -5), soft=0.8, amount=0.7).head((0, 3.9, 1.6), (0, 6, 2))


@k.recipe("seashell", "breathe", main="coral")
def seashell():
    ribs = []
    for index, angle in enumerate(np.linspace(-56, 56, 9)):
        length = 7.2 - 1.2 * (angle / 56) ** 2
        path = [(0, 0, 0), (0, 0.5 * length, 1.7 - 0.9 * (angle / 56) ** 2), (0, length, 0.2)]
        ribs.append(
            k.tube("blush" if index % 2 else "coral", path, [0.25, 0.62, 0.92], sides=14).scale(z=0.75).turn(z=angle)
        )
    hinge = k.slab("coral", k.polygon([(-2.1, -0.4), (2.1, -0.4), (1.7, 1.6), (-1.7, 1.6)], 0.3), 0.6, rounding=0.25)
    sand = k.lathe("sand", [(4.2, 0), (4.2, 0), (3, 0.5), (0, 0.8)]).scale(z=0.7)
    return ((hinge + ribs).turn(x=-20).move(y=1) + sand + k.ball("white", 0.7, (2.2, 1.05, 1.3))).turn(y=12)
