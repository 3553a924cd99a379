"""Things to sweep, wash and paint with."""

import numpy as np

from models3d import kit as k


@k.recipe("bucket", "rock", main="red")
def bucket():
    pail = k.lathe("red", [(2.5, 0), (3.5, 5.8), (3.25, 5.8), (2.35, 0.4)], rounding=0.15)
    pail += k.torus("red", 3.45, 0.27, (0, 5.8, 0)) + k.torus("red", 2.6, 0.16, (0, 0.2, 0))
    bands = k.lathe("white", [(2.93, 2.3), (3.09, 3.2), (3, 3.2), (2.85, 2.3), (2.93, 2.3)], rounding=0)
    water = k.rod("sky", (0, 4.9, 0), (0, 5.1, 0), 3.2) + k.torus("ice", 1.5, 0.07, (0, 5.1, 0))
    handle = k.tube("silver", [(3.85, 0), *k.arc(3.85, 0, 180, (0, 0.7)), (-3.85, 0)], 0.16, 0)
    handle += k.tube("yellow", k.arc(3.85, 70, 110, (0, 0.7)), 0.38, 0)
    lugs = k.rod("yellow", (3.25, 4.9, 0), (4.1, 4.9, 0), 0.42, rounding=0.15).mirror()
    return (pail + bands + water + handle.turn(x=-8).move(y=4.9) + lugs).turn(y=10)


@k.recipe("broom", "sway", main="gold")
def broom():
    head = k.lathe("brass", [(2, 0.3), (2, 0.3), (1.6, 2), (1, 3.4), (0.45, 4.1)], sides=16)
    for i in range(22):
        path = [(0, 0.12 * (i % 3), 2.25), (0, 2, 1.65), (0, 3.4, 1), (0, 4.2, 0.4)]
        head += k.tube(("gold", "yellow")[i % 2], path, [0.24, 0.25, 0.16], sides=6).turn(y=360 * i / 22)
    head += k.torus("red", 1.42, 0.15, (0, 2.85, 0)) + k.torus("red", 1.2, 0.15, (0, 3.3, 0))
    collar = k.rod("red", (0, 3.95, 0), (0, 4.8, 0), 0.66, 0.48, 0.15)
    handle = k.capsule("wood", (0, 4, 0), (0, 11.4, 0), 0.3) + k.capsule("red", (0, 10.8, 0), (0, 11.5, 0), 0.36)
    return (head.scale(z=0.6) + collar + handle).turn(z=-24).turn(y=12)


@k.recipe("paintbrush", "sway", main="red")
def paintbrush():
    handle = k.lathe("red", [(0.6, 4.4), (0.74, 5.8), (0.55, 8.5), (0.32, 11), (0, 11.4)])
    ferrule = k.rod("silver", (0, 2.9, 0), (0, 4.6, 0), 0.72, 0.64) + k.torus("silver", 0.66, 0.09, (0, 4.1, 0)).row(
        2, y=0.4
    )
    tuft = k.lathe("tan", [(0, -0.6), (0.4, 0.2), (0.95, 1.2), (1, 2.1), (0.62, 3)], sides=48)
    tuft = tuft.paint("blue", k.where(lambda x, y, z: y - 1.6 - 0.2 * np.sin(5 * np.arctan2(x, z))))

    def flicked(x, y, z):
        swell = 1 + 0.04 * np.cos(12 * np.arctan2(x, z))
        return swell * x - 0.09 * (3 - y) ** 2, y, swell * z

    brush = (handle + ferrule + tuft.warp(flicked)).turn(z=-36).move(0.2, 0.3)
    puddle = k.puff("blue", k.soften(k.star(6, 2.6, 1.5), 0.45), 0.5, view="y").scale(z=0.8).move(-1, 0.1)
    return (brush + puddle).turn(y=14)
