"""What stands in the landscape and grows on the sea bed. Each stands on the origin."""

import numpy as np

from models3d import kit as k
from models3d.world.shading import ramp, tinted


def round_tree(color, light, fruit=None):
    lobes = [(1.15, (0, 2.75, 0)), (0.85, (-0.85, 2.1, 0.15)), (0.9, (0.85, 2.15, 0.1)), (0.75, (0, 1.95, 0.6))]
    crown = k.blend(*(k.ball(color, *lobe) for lobe in lobes), soft=0.22, triangles=520, cells=30)
    tree = tinted(crown, light, lambda x, y, z: 0.8 * ramp(y - 0.3 * x, 1.9, 4))
    if fruit:
        places = [(-0.9, 2.4, 1), (0.1, 3.2, 1.1), (0.9, 2.4, 1.1), (0, 2.2, 1.4), (-0.6, 3.4, 0.6)]
        tree += k.stick(crown, k.ball(fruit, 0.16, sides=8), places)
    return tree + k.rod("chestnut", (0, -0.3, 0), (0, 1.8, 0), 0.3, 0.19, sides=10)


def fir():
    tiers = [(0.95, 0.5, 2), (0.75, 1.3, 2.7), (0.52, 2.1, 3.4)]
    boughs = k.group(k.lathe("green", [(r, low), (0, top)], rounding=0, sides=12) for r, low, top in tiers)
    boughs = tinted(boughs, (96, 200, 130), lambda x, y, z: 0.8 * ramp(y, 0.5, 3.4))
    return boughs + k.rod("brown", (0, -0.4, 0), (0, 0.6, 0), 0.16, sides=6)


def bush(color="leaf"):
    lobes = [(0.62, (0, 0.3, 0)), (0.45, (-0.62, 0.15, 0.1)), (0.48, (0.62, 0.18, 0.08))]
    leaves = k.group(k.ball(color, *lobe, sides=12) for lobe in lobes)
    return tinted(leaves, (160, 220, 96), lambda x, y, z: 0.7 * ramp(y, 0.1, 1))


def flower(color):
    petals = k.slab(color, _rosette(), 0.02, rounding=0)
    return (petals + k.ball("amber", 0.065, (0, 0, 0.02), sides=6)).turn(x=-40).move(y=0.2)


def _rosette():
    angles = np.linspace(0, 2 * np.pi, 20, endpoint=False)
    return k.polygon(np.column_stack([np.sin(angles), np.cos(angles)]) * np.tile([0.2, 0.17, 0.09, 0.17], 5)[:, None])


def tuft():
    blades = k.rod("leaf", (0, 0, 0), (0, 0.4, 0), 0.07, 0, sides=4).turn(z=-28).ring(3, "z", 56)
    return tinted(blades, (92, 184, 76), haze=True)


def toadstool():
    cap = k.lathe("red", [(0.42, 0.35), (0.36, 0.56), (0, 0.72)], sides=12)
    dots = k.stick(cap, k.ball("white", (0.08, 0.08, 0.03), sides=6), [(-0.2, 0.6, 0.3), (0.2, 0.5, 0.4), (0, 0.8, 0)])
    return cap + dots + k.rod("ivory", (0, 0, 0), (0, 0.4, 0), 0.16, 0.12, sides=8)


def rock(color="stone"):
    return k.ball(color, (0.7, 0.5, 0.55), (0, 0.1, 0), sides=12) + k.ball(color, (0.4, 0.3, 0.35), (0.7, 0, 0.3), 10)


def fence(posts):
    post = k.rod("white", (0, 0, 0), (0, 0.85, 0), 0.09, sides=6).row(posts, x=0.8)
    return post + k.box("white", (0.8 * posts - 0.5, 0.12, 0.06), (0.4 * posts - 0.4, 0.32, 0), 0).row(2, y=0.3)


def windmill_tower():
    """Its hub is at (0, 3.3, 1.4)."""
    tower = k.lathe("ivory", [(1.25, -1), (0.8, 3)], rounding=0, sides=20)
    roof = k.lathe("red", [(1.02, 2.9), (0.8, 3.6), (0, 4.2)], sides=20)
    door = k.box("blue", (0.55, 0.9, 0.3), (0, 0.45, 1), 0.12) + k.ball("sky", (0.2, 0.24, 0.1), (0, 1.9, 0.9), 10)
    return tower + roof + door + k.rod("brown", (0, 3.3, 0), (0, 3.3, 1.4), 0.12, sides=8)


def windmill_sails():
    """They turn about the z axis."""
    sail = k.box("white", (0.62, 1.7, 0.05), (0.33, 1.45, 0), 0) + k.box("wood", (0.12, 2.4, 0.12), (0, 1.2, 0), 0)
    sail += k.box("coral", (0.62, 0.22, 0.08), (0.33, 1, 0), 0).row(3, y=0.55)
    return sail.ring(4, "z") + k.ball("red", 0.24, (0, 0, 0.1), sides=10)


def lighthouse():
    tower = k.lathe("white", [(0.8, -0.5), (0.52, 3.4)], rounding=0, sides=18).paint("red", k.stripes(0.4, 2.9, 2))
    lamp = k.rod("slate", (0, 3.4, 0), (0, 3.55, 0), 0.78) + k.rod("lemon", (0, 3.5, 0), (0, 4.2, 0), 0.42, sides=12)
    return tower + lamp + k.lathe("red", [(0.62, 4.2), (0, 4.85)], rounding=0, sides=14)


def parasol():
    shade = k.lathe("white", [(1, 1.15), (0.6, 1.52), (0, 1.66)], sides=16).paint("coral", k.wedges(4))
    return (shade + k.rod("white", (0, -0.2, 0), (0, 1.8, 0), 0.04, sides=6)).turn(z=-10)


def sandcastle():
    tower = k.lathe("sand", [(0.36, -0.1), (0.28, 0.75)], rounding=0, sides=10) + k.rod(
        "tan", (0, 0.75, 0), (0, 1.1, 0), 0.33, 0, sides=10
    )
    flag = k.rod("white", (0, 1.4, 0), (0, 2.1, 0), 0.03, sides=4) + k.box("red", (0.4, 0.26, 0.03), (0.2, 1.95, 0), 0)
    return (
        tower.move(0.75, 0, 0.2).mirror() + tower.scale(1.4) + flag + k.box("sand", (1.5, 0.5, 0.5), (0, 0.2, 0.3), 0)
    )


def starfish(color):
    return k.slab(color, k.soften(k.star(5, 0.5, 0.22), 0.05), 0.14, rounding=0.05).turn(x=-60).move(y=0.2)


def cloud():
    lobes = [(1.5, (0, 0.9, 0)), (1.15, (-1.7, 0.4, 0.1)), (1.2, (1.6, 0.5, 0)), (0.75, (2.9, 0.1, 0))]
    lobes += [(0.7, (-2.9, 0, 0)), ((3, 0.65, 1.1), (0, -0.05, 0.2))]
    puffs = k.blend(*(k.ball("white", *lobe) for lobe in lobes), soft=0.25, triangles=900, cells=48)
    puffs = tinted(puffs, (255, 255, 255), lambda x, y, z: 0.5, haze=True)
    return tinted(puffs, (200, 226, 252), lambda x, y, z: 0.8 * ramp(y, 1, -0.7))


def kelp(color, height, phase):
    heights = np.linspace(0, height, 26)
    middle, half = 0.28 * np.sin(1.5 * heights + phase), 0.3 * np.sin(np.pi * (0.12 + 0.88 * heights / height)) ** 0.6
    rings = [
        [(x - w, y, 0), (x, y, 0.1), (x + w, y, 0), (x, y, -0.1)] for x, w, y in zip(middle, half, heights, strict=True)
    ]
    return k.skin(color, rings, 180)


def coral(color):
    branches = [
        [(0, -0.3), (0, 1), (0.15, 2.2)],
        [(0, 0.4), (-0.7, 0.9), (-0.85, 1.8)],
        [(0, 0.6), (0.75, 1), (0.95, 1.7)],
        [(-0.6, 0.8), (-1.2, 0.9), (-1.45, 1.3)],
        [(0.05, 1.4), (-0.3, 1.8), (-0.35, 2.1)],
    ]
    stems = k.group(k.tube(color, path, [0.2, 0.15], sides=8) for path in branches)
    return tinted(stems, "blush", lambda x, y, z: 0.45 * ramp(y, 0.8, 2.4))


def sponges(color):
    def pipe(height):
        return k.lathe(color, [(0.2, -0.3), (0.33, height), (0.22, height), (0.15, height - 0.5)], rounding=0, sides=10)

    return pipe(1.5) + pipe(1).turn(z=20).move(-0.35, 0, 0.2) + pipe(1.15).turn(z=-18).move(0.4, 0, 0.1)
