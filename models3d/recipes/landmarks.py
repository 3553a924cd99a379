"""Buildings of the coast, the ice and the desert."""

from itertools import pairwise

import numpy as np

from models3d import kit as k
from models3d.shared import archway


@k.recipe("lighthouse", main="red")
def lighthouse():
    tower = k.rod("white", (0, 0.6, 0), (0, 7.2, 0), 2, 1.25)
    door = k.stick(tower, k.slab("navy", archway(1, 1.6), 0.3), (0, 0.95, 0), "z")
    porthole = k.ball("navy", (0.3, 0.3, 0.1)) + k.torus("gold", 0.32, 0.07, axis="z")
    portholes = k.stick(tower, porthole, [(0, 3.9, 0), (0, 6.3, 0)], "z")
    gallery = k.lathe("slate", [(1.25, 6.9), (1.95, 7.25), (1.95, 7.5)], rounding=0.06)
    gallery += k.torus("slate", 1.8, 0.07, (0, 8.15, 0)) + k.rod("slate", (0, 7.4, 1.8), (0, 8.15, 1.8), 0.05).ring(14)
    lamp = k.rod("yellow", (0, 7.5, 0), (0, 9.3, 0), 1.05) + k.rod("white", (0, 7.5, 1.05), (0, 9.3, 1.05), 0.08).ring(
        6
    )
    roof = k.lathe("red", [(1.5, 9.25), (1.5, 9.25), (1, 10), (0, 10.6)]) + k.ball("gold", 0.25, (0, 10.75, 0))
    rays = k.capsule("yellow", (2.3, 0, 0), (3.6, 0, 0), 0.12, 0.22).turn(z=-18).ring(3, "z", 36).move(y=8.8).mirror()
    island = k.rod("sky", (0, 0, 0), (0, 0.3, 0), 3.8, rounding=0.14)
    island += k.rod("stone", (0, 0.2, 0), (0, 0.95, 0), 2.7, 2.4, rounding=0.3)
    island += [
        k.ball("grey", (0.85, 0.55 + 0.15 * (i % 2), 0.65), (0, 0.7, 2.45), sides=12).turn(y=40 + 47 * i)
        for i in range(7)
    ]
    striped = tower.paint("red", k.stripes(0.9, 6.9, 3))
    return (striped + door + portholes + gallery + lamp + roof + rays + island).turn(y=14)


@k.recipe("igloo", main="white", turn=-35)
def igloo():
    radius, course = 4, np.radians(15.5)

    def block(row, count):
        middle = (row + 0.5) * course
        girth = radius * np.cos(middle)

        def domed(x, y, z):
            around, up, reach = x / girth, middle + y / radius, radius + z
            return reach * np.cos(up) * np.sin(around), reach * np.sin(up), reach * np.cos(up) * np.cos(around)

        size = (2 * np.pi * girth / count - 0.07, radius * course - 0.07, 0.5)
        return k.box("white", size, rounding=0.1).warp(domed, 0.95).turn(y=17 * row).ring(count)

    dome = k.lathe("glass", k.arc(radius + 0.14, 0, 90), rounding=0)
    dome += [block(row, count) for row, count in enumerate([13, 12, 10, 8, 5])]
    dome += k.ball("white", (0.9, 0.25, 0.9), (0, radius + 0.05, 0))
    sector = k.polygon([*k.arc(2.05, 1, 35), *k.arc(1.4, 35, 1)])
    arch = k.slab("white", sector, 0.95, rounding=0.09).ring(5, "z", 144).move(y=0.75)
    arch += k.box("white", (0.65, 0.72, 0.95), (1.72, 0.36, 0)).mirror()
    doorway = k.polygon([(1.5, 0), *k.arc(1.5, 0, 180, (0, 0.75)), (-1.5, 0)])
    mortar = k.polygon([(1.95, 0), *k.arc(1.95, 0, 180, (0, 0.75)), (-1.95, 0)]) - doorway
    porch = arch.move(z=3.1).row(3, z=1.02) + k.slab("glass", mortar, 2.9, (0, 0, 4), 0)
    porch += k.slab("navy", doorway, 1, (0, 0, 4.4), 0)
    return dome + porch + k.slab("ice", k.oval((5, 5.8), (0, 0.9)), 0.4, (0, -0.15, 0), 0.18, "y")


def stone_pyramid(courses):
    """7.6 wide and 6 high, with its joints drawn on."""

    def half_width(y):
        return 3.8 * (1 - y / 6)

    def frustum(color, low, high):
        profile = [(np.sqrt(2) * half_width(y), y) for y in (low, high)]
        return k.lathe(color, profile, rounding=0, sides=4)

    levels = np.linspace(0, 4.8, courses + 1)
    joints = k.Shape()
    for row, (low, high) in enumerate(pairwise(levels)):
        near, far = half_width(low), half_width(high)
        joints += k.rod("brass", (-far, high, far), (far, high, far), 0.05, sides=4)
        across = (np.arange(-4, 5) + row % 2 / 2) * 9 / courses
        joints += [k.rod("brass", (x, low, near), (x, high, far), 0.045, sides=4) for x in across if abs(x) < far - 0.1]
    return frustum("gold", 0, 4.8) + frustum("yellow", 4.8, 6) + joints.ring(4)


@k.recipe("pyramid", main="gold")
def pyramid():
    door = k.box("sand", (1.5, 1.6, 1.3), (0, 0.8, 3.25)) + k.box("cocoa", (0.85, 1.2, 0.1), (0, 0.6, 3.88), 0)
    desert = k.slab("cream", k.rectangle((10.6, 9.6), (-0.6, 0.2), 1.9), 0.4, (0, -0.15, 0), 0.18, "y")
    frond = k.leaf("green", 1.7, 0.7, 85).turn(x=40).ring(7).move(-5, 2.9, 3.2)
    palm = frond + k.tube("chestnut", [(-4.7, 0, 3.2), (-4.75, 1.5, 3.2), (-5, 2.95, 3.2)], [0.24, 0.14])
    return stone_pyramid(6) + door + desert + palm
