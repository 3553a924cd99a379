"""Weather, and what shines or drifts overhead."""

import numpy as np

from models3d import kit as k


@k.recipe("sun", "hover", main="yellow", react="pulse")
def sun():
    face = k.ball("yellow", (3, 3, 1.9))
    long_ray = k.puff("orange", k.polygon([(-0.85, 2.6), (0.85, 2.6), (0, 5.7)], 0.14), 0.8)
    short_ray = k.puff("amber", k.polygon([(-0.7, 2.6), (0.7, 2.6), (0, 4.8)], 0.14), 0.6)
    smile = k.seam("brown", face, [(-1.1, -0.7, 0), (0, -1.4, 0), (1.1, -0.7, 0)], 0.11, "z")
    cheeks = k.stick(face, k.ball("coral", (0.45, 0.35, 0.06)), (1.8, -0.4, 0), "z").mirror()
    rays = (long_ray + short_ray.turn(z=22.5)).ring(8, "z")
    return face + rays + k.eyes(face, (0.95, 0.55, 0), 0.42, side="z") + smile + cheeks


def cumulus(triangles, cells):
    """A cloud 10 wide with a flat base on y = 0."""
    puffs = [(-0.7, 3.5, 0, 2.3), (2, 2.8, 0, 1.75), (-3.4, 1.6, 0, 1.6), (3.7, 1.35, 0, 1.35)]
    puffs += [(x, y, side * z, r) for x, y, z, r in [(-1.4, 1.45, 1.1, 1.45), (1.2, 1.4, 1.1, 1.4)] for side in (1, -1)]
    balls = [k.ball("white", r, (x, y, z)) for x, y, z, r in puffs]
    base = k.box("white", (7.6, 1.8, 2.4), (0, 0.9, 0), 0.9)
    return k.blend(balls, base, soft=0.25, triangles=triangles, cells=cells)


@k.recipe("cloud", "hover", main="white", react="pulse")
def cloud():
    return cumulus(3400, 64)


@k.recipe("moon", "hover", main="yellow")
def moon():
    crescent = k.puff("yellow", k.soften(k.oval(4.6) - k.oval(3.8, (2.2, 0.9)), 0.1), 2.3)
    craters = [(-3.2, 1.4, 0.42), (-2.9, -1.4, 0.6), (-0.9, -3.2, 0.42), (-2.2, 3, 0.25), (1, -3.7, 0.25)]
    for x, y, r in craters:
        crater = k.ball("amber", (r, r, 0.06)) + k.torus("yellow", r, 0.07, axis="z")
        crescent += k.stick(crescent, crater, (x, y, 0), "z").mirror("z")
    star = k.puff("amber", k.soften(k.star(5, 1.15, 0.55), 0.07), 0.55)
    return (crescent + star.turn(z=-12).move(1.9, 0.9)).turn(x=-10)


@k.recipe("rainbow", "breathe")
def rainbow():
    colors = ["red", "orange", "yellow", "leaf", "sky", "purple"]
    arch = [
        k.tube(color, k.arc(5 - 0.52 * i, 0, 180, (0, 1.2)), 0.33, 0, sides=10).scale(z=2)
        for i, color in enumerate(colors)
    ]
    return k.group(arch) + cumulus(1100, 40).scale(0.44, z=1.3).move(3.7).mirror()


@k.recipe("feather", "hover", main="sky")
def feather():
    barbs = []
    for side, gaps in (1, (5, 12)), (-1, (8, 15)):
        for i, y in enumerate(np.linspace(1.6, 8.6, 22)):
            length = np.interp(y, (1.6, 3, 6, 8.6), (1.7, 2.6, 2.7, 1.9))
            slant = np.interp(y, (1.6, 3, 6.5, 8.6), (62, 46, 36, 6))
            slant += sum(5 * np.sign(gap - i + 0.5) * 0.6 ** abs(gap - i + 0.5) for gap in gaps)  # the vane parts here
            color = "white" if i < 3 else "glass" if i < 6 else "sky" if i < 16 else "blue"
            barb = k.ball(color, (0.24, length / 2, 0.1), (0, length / 2, 0), sides=10)
            barbs.append(barb.turn(z=-slant).move(y=y).scale(x=side))
    shaft = k.tube("ivory", [(0, -0.9), (0, 1), (0, 5), (0, 9.2)], [0.09, 0.2, 0.16, 0.07])
    down = k.tube("white", [(0, 1.1), (0.5, 1.4), (1.1, 1.3)], [0.09, 0.04]).mirror()
    return (shaft + barbs + down).bend(32, towards="x").turn(x=-12, z=-16)
