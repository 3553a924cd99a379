"""Signs and emblems."""

import numpy as np

from models3d import kit as k
from models3d.shared import inset_eyes, smile


def heart_outline(width):
    """With its point on the origin."""
    half = k.spline([(0, 0), (2.2, 1.6), (4.3, 4), (5, 6.3), (4.2, 8.3), (2.6, 9), (1, 8.4), (0, 6.8)])
    return k.polygon(half * width / 10, 0.025 * width, mirror=True)


@k.recipe("heart", "breathe", main="red")
def heart():
    cushion = k.puff("red", heart_outline(10), 4.4)
    glint = k.seam("white", cushion, [(-3.7, 6.1, 0), (-3.3, 7.2, 0), (-2.3, 7.7, 0)], [0.12, 0.26, 0.14], "z")
    glint += k.stick(cushion, k.ball("white", (0.2, 0.2, 0.1)), (-3.55, 5.3, 0), "z")
    return (cushion + glint).turn(x=-6, y=12)


@k.recipe("star", "hover", main="yellow")
def star():
    cushion = k.puff("yellow", k.soften(k.star(5, 6, 2.9), 0.45), 3)
    cheeks = k.stick(cushion, k.ball("coral", (0.45, 0.33, 0.07)), (1.7, -0.5, 0), "z").mirror()
    face = inset_eyes(cushion, (0.95, 0.45, 0), 0.45, side="z") + smile(cushion, -0.6, 0.8, 0.55, "brown", 0.11)
    return (cushion + face + cheeks).turn(x=-8, y=12)


@k.recipe("clover", "sway", main="green")
def clover():
    blade = k.puff("green", heart_outline(3.9), 0.85)
    vein = k.seam("lime", blade, [(0, 0.4, 0), (0, 2.3, 0)], [0.1, 0.04], "z")
    leaves = (blade + vein.mirror("z")).scale(x=0.94, y=1.12).move(y=0.2).turn(x=10).turn(z=45).ring(4, "z")
    head = leaves + k.ball("leaf", (0.6, 0.6, 0.42))
    stem = k.tube("leaf", [(0, 0, -0.25), (0, -2, -0.5), (-0.3, -4.4, -0.2), (-1.2, -6, 0)], [0.24, 0.26, 0.34])
    return (head + stem).turn(x=-12, y=12, z=-6)


@k.recipe("music note", "bounce", main="purple")
def music_note():
    head = k.ball("purple", (1.75, 1.3, 1.05)).turn(z=24)
    stem = k.capsule("purple", (1.25, 0.4, 0), (1.25, 7.2, 0), 0.44)
    beam = k.slab("purple", k.polygon([(0.8, 5.8), (6.7, 6.9), (6.7, 8.9), (0.8, 7.8)], 0.4), 1.15, rounding=0.4)
    glint = k.seam("white", head, [(-1.05, -0.05, 0), (-0.6, 0.5, 0), (0.1, 0.75, 0)], [0.07, 0.15, 0.07], "z")
    notes = k.blend((head + stem).row(2, x=5, y=0.95), beam, soft=0.2, triangles=3600, cells=72)
    return (notes + glint.row(2, x=5, y=0.95)).turn(x=-6, y=12)


@k.recipe("flag", main="red")
def flag():
    def rippled(x, y, z):
        strength = np.minimum(x / 2, 1)
        return x, y + 0.3 * strength * np.sin(1.05 * x), z - 0.5 * strength * np.sin(1.05 * x + 0.6)

    section = k.fillet([(7, 0.1), (9.7, 0.1), (9.7, -0.1), (5.2, -0.1), (5.2, 0.1), (6.9, 0.1)], 0.1)
    cloth = k.skin("red", [[(x, y, z) for y, z in section] for x in np.linspace(0.1, 7, 28)])
    emblem = k.slab("white", heart_outline(3.1), 0.36, (3.5, 6, 0), 0)
    cloth = cloth.warp(rippled) + emblem.warp(rippled, 0.6)
    cloth = cloth.limb("tentacle", *[(x, 7.5, 0) for x in (0, 2, 4, 7)], towards="z", rate=2)
    pole = k.rod("tan", (0, 0.3, 0), (0, 10.1, 0), 0.24) + k.ball("gold", 0.52, (0, 10.45, 0))
    pole += k.torus("white", 0.25, 0.12, (0, 5.5, 0)).row(2, y=3.9)
    mound = k.lathe("leaf", [(2, 0), (2, 0), (1.4, 0.6), (0, 0.95)])
    return (cloth + pole + mound).turn(y=12)
