"""Fruit and vegetables."""

import numpy as np

from models3d import kit as k
from models3d.shared import sunflower


@k.recipe("pear", "bounce", main="lime")
def pear():
    profile = [(0, 0.35), (1.3, 0), (2.6, 0.9), (3, 2.5), (2.4, 4.2), (1.6, 5.6), (1.25, 7), (0.65, 7.7), (0, 7.6)]
    fruit = k.lathe("lime", profile)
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


@k.recipe("apple", "bounce", main="red")
def apple():
    profile = [(0, 0.5), (1.4, 0), (2.8, 1), (3.7, 3.1), (3.75, 5), (2.9, 6.5), (1.6, 6.9), (0.6, 6.4), (0, 5.8)]
    fruit = k.lathe("red", profile, sides=40)
    fruit = fruit.warp(lambda x, y, z: (x, y + 0.0015 * (y - 3.5) * (x**2 + z**2) * np.cos(5 * np.arctan2(x, z)), z))
    stalk = k.tube("brown", [(0, 5.8), (-0.1, 7.4), (-0.7, 8.7)], [0.16, 0.18, 0.28])
    leaf = k.leaf("leaf", 3.6, 1.9, -30).turn(z=-58).move(-0.05, 7.2)
    return fruit + stalk + leaf


@k.recipe("tomato", "bounce", main="red")
def tomato():
    def creased(x, y, z):
        depth = 0.16 * np.exp(-((np.hypot(x, z) - 2.2) ** 2)) * np.maximum(y - 3, 0) / 3
        return x, y - depth * np.cos(6 * np.arctan2(x, z)), z

    profile = [(0, 0.1), (1.7, 0.2), (3.5, 1.4), (4.15, 3.4), (3.4, 5.4), (1.8, 6.1), (0, 5.7)]
    fruit = k.lathe("red", profile, sides=48).warp(creased)
    sepal = k.leaf("green", 3.1, 1.05, 42).turn(x=66).move(y=5.9)
    stalk = k.tube("green", [(0, 5.6), (0, 6.7), (0.3, 7.5), (0.9, 7.9)], [0.55, 0.3, 0.27, 0.3], flat_ends=True)
    return (fruit + sepal.ring(6) + stalk).turn(x=12)


@k.recipe("banana", "rock", main="yellow")
def banana():
    path = [(-4.7, 2), (-4.3, 1.7), (-3, 1), (-0.5, 0.8), (2, 2), (3.5, 4.2), (3.8, 5.7), (3.8, 6.3), (3.8, 7.4)]
    fruit = k.tube("yellow", path, [0.25, 0.5, 1.05, 1.3, 1.3, 1.05, 0.52, 0.3, 0.33], flat_ends=True, sides=14)
    fruit = fruit.paint("lime", k.above(5.9)).paint("brown", k.above(7.05) | k.below(-4.4, "x"))
    freckles = [(-2.2, 0.7, 0), (-1.7, 0.3, 0), (-1.2, 0.6, 0), (2.6, 2.4, 0), (2.9, 3, 0)]
    ridge = k.seam(
        "gold", fruit, [(-4.1, 1.7, 0), (-0.5, 1.15, 0), (1.9, 2.3, 0), (3.6, 5.4, 0)], [0.02, 0.06, 0.02], "z"
    )
    return fruit + ridge.mirror("z") + k.stick(fruit, k.ball("brass", (0.09, 0.06, 0.03)), freckles, "z")


@k.recipe("carrot", "sway", main="orange")
def carrot():
    root = k.lathe("orange", [(0, 0), (0.3, 0.3), (0.9, 2.8), (1.4, 5.8), (1.3, 7), (0.6, 7.5), (0, 7.45)])
    marks = [(1.6, -0.4, 0.2), (2.7, 0, 0.7), (3.7, -0.9, 0), (4.7, 0.1, 1.1), (5.5, -1.2, -0.2), (6.3, -0.1, 1)]
    creases = [k.seam("brick", root, [(a, y, 0), (b, y, 0)], [0.02, 0.06, 0.02], "z") for y, a, b in marks]

    def frond(color):
        pairs = [k.leaf(color, 1.3, 0.7, 0).turn(z=-42).move(y=y).mirror() for y in (1.4, 2.1)]
        return k.capsule(color, (0, 0, 0), (0, 2.9, 0), 0.17, 0.08) + pairs + k.leaf(color, 1.5, 0.85, 0).move(y=2.5)

    top = frond("green").turn(x=-8, z=-32).ring(3, "z", 64) + frond("leaf").scale(0.8).turn(x=20, z=-16).mirror()
    return (root + creases + top.move(y=7.2)).turn(z=-35)


@k.recipe("grapes", "sway", main="purple")
def grapes():
    tiers = [(0.85, 0, 1), (2.1, 0.95, 3), (3.4, 1.5, 5), (4.8, 2, 7), (6.2, 2.2, 7), (7.2, 1.2, 4)]
    berries = [
        k.ball("purple", (0.88, 0.95, 0.88), (0, y, radius), sides=16).turn(y=47 * y).ring(count)
        for y, radius, count in tiers
    ]
    core = k.rod("purple", (0, 2, 0), (0, 6.8, 0), 0.4, 1.8)
    stalk = k.tube("brown", [(0, 7), (0, 8.8), (-0.5, 9.8)], [0.2, 0.22, 0.3])
    half = [(0, 0.3), (1, -0.2), (1.7, 0.6), (1.2, 1.1), (1.9, 2.2), (0.8, 2.2), (0, 3.4)]
    leaf = k.puff("leaf", k.polygon(half, 0.12, mirror=True), 0.35)
    leaf += k.capsule("lime", (0, 0.3, 0.1), (0, 2.1, 0.14), 0.06).turn(z=-42, about=(0, 0.3, 0)).mirror()
    leaf += k.capsule("lime", (0, -0.3, 0.1), (0, 2.8, 0.13), 0.07)
    tendril = k.tube("green", k.helix(0.33, 2.2, 2.5), 0.08).turn(z=75).move(-0.1, 8.5)
    return (core + berries + stalk + leaf.turn(x=-10, z=-75).move(0.2, 8.6, 0.6) + tendril).turn(z=-12)


@k.recipe("strawberry", "bounce", main="red")
def strawberry():
    fruit = k.lathe("red", [(0, 0), (1, 0.45), (2.5, 2.6), (3.3, 5), (2.8, 6.7), (1.3, 7.3), (0, 7.2)])
    near = sunflower(90)[9:-1] * (3.2, 3.7, 3.2) + (0, 3.9, 0)
    seeds = k.stick(fruit, k.ball("lemon", (0.11, 0.19, 0.07), sides=6), near)
    sepals = k.leaf("green", 3.2, 1.5, 55).turn(x=70).move(y=7.3).ring(7)
    sepals += k.leaf("leaf", 2, 1, 35).turn(x=45, y=25).move(y=7.3).ring(5)
    stalk = k.tube("green", [(0, 7.1), (0, 8.4), (0.5, 9.3)], [0.3, 0.2, 0.25])
    return (fruit + seeds + sepals + stalk).turn(x=5, z=-16)
