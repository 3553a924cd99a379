"""Fruit, vegetables and dishes."""

import numpy as np

from models3d import kit as k


@k.recipe("pear", "bounce", main="lime")
def pear():
    profile = [(0, 0.35), (1.3, 0), (2.6, 0.9), (3, 2.5), (2.4, 4.2), (1.6, 5.6), (1.25, 7), (0.65, 7.7), (0, 7.6)]
    fruit = k.lathe("lime", profile)
    freckles = [(1.2, 2.9, 3), (1.7, 2.2, 3), (0.9, 2, 3), (1.5, 1.4, 3), (-2.4, 3.4, 2), (-2.6, 2.6, 2)]
    fruit += k.stick(fruit, k.ball("olive", (0.07, 0.07, 0.03)), freckles)
    stalk = k.tube("brown", [(0, 7.4), (-0.1, 8.4), (-0.6, 9.3)], [0.14, 0.15, 0.22])
    leaf = k.leaf("green", 3, 1.6, -30).turn(z=-65).move(-0.05, 8.2)
    return (fruit + stalk + leaf).warp(lambda x, y, z: (x - 0.006 * y**2, y, z))


@k.recipe("pineapple", "bounce", main="amber")
def pineapple():
    fruit = k.lathe("chestnut", [(1.1, 0), (1.9, 0.8), (2.2, 2.6), (1.9, 4.5), (0.9, 5.5)], sides=22)
    diamond = [(0.64, 0, -0.05), (0, 0.66, -0.1), (-0.64, 0, -0.05), (0, -0.66, -0.1)]
    scale = k.hull("amber", diamond, [(x / 2, y / 2, 0.24) for x, y, _ in diamond], crease_deg=60)
    scale += k.rod("brown", (0, 0, 0.2), (0, 0.1, 0.42), 0.11, 0, sides=4)
    scales = []
    for row, y in enumerate(np.linspace(0.45, 5.1, 8)):
        width = k.touch(fruit, (0, y, 0), "z")[0][2] / 2.15
        scales.append(k.stick(fruit, scale.scale(x=width), (0, y, 0), "z").turn(y=18 * row).ring(10))
    tiers = [("forest", 2.4, 28, 70, 7), ("green", 3.3, 14, 58, 6), ("leaf", 4.3, 3, 36, 4)]
    crown = [
        k.leaf(color, length, 0.9, curl).turn(x=lean).move(0, 5.3, 0.3).turn(y=lean * 5).ring(count)
        for color, length, lean, curl, count in tiers
    ]
    return fruit + scales + crown


@k.recipe("pumpkin", "bounce", main="orange")
def pumpkin():
    lobes = k.ball("orange", (1.65, 3.2, 2.6), (0, 3.2, 2.1), sides=22).ring(10)
    stalk = k.tube(
        "olive", [(0, 5.3), (0, 6.6), (0.3, 7.6), (1, 8.1)], [1.1, 0.55, 0.42, 0.42], flat_ends=True, sides=7
    )
    tendril = k.tube("green", k.helix(0.36, 2.4, 3), 0.08).turn(z=62).move(-0.3, 6.5, 0.3)
    leaf = k.leaf("green", 3, 2.2, 45).turn(x=52, y=50).move(0.2, 6.3, 0.2)
    return lobes + k.ball("orange", (2, 2.6, 2), (0, 3.2, 0)) + stalk + tendril + leaf
