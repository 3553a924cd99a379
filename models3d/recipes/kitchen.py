"""Crockery, cutlery and cookware."""

import numpy as np

from models3d import kit as k


@k.recipe("teapot", "rock", main="teal", turn=-10)
def teapot():
    pot = k.lathe("teal", [(1.9, 0.3), (2.9, 1.2), (3.2, 2.5), (2.7, 4), (1.7, 4.8)])
    spout = k.tube("teal", [(2.6, 1.8), (3.9, 2.3), (4.5, 3.7), (5.3, 4.7)], [0.9, 0.66, 0.45, 0.36], flat_ends=True)
    spout = k.cut(spout, k.ball("navy", 0.27, (5.3, 4.7, 0)))
    handle = k.tube("teal", [(-2.5, 3.8), (-4, 4.3), (-5, 3.3), (-4.3, 1.9), (-2.7, 1.4)], [0.36, 0.3])
    lid = k.lathe("white", [(1.75, 4.8), (1.4, 5.3), (0.6, 5.6), (0, 5.65)]) + k.ball("gold", 0.48, (0, 6, 0))
    rims = k.torus("gold", 1.78, 0.14, (0, 4.82, 0))
    rims += k.rod("white", (0, 0, 0), (0, 0.4, 0), 2.1, rounding=0.15)
    dot = k.ball("white", (0.38, 0.38, 0.06), sides=12)
    dots = k.stick(pot, dot, (0, 3.5, 3)).ring(9) + k.stick(pot, dot, (0, 2, 3.1)).turn(y=20).ring(9)
    return pot + spout + handle + lid + rims + dots


@k.recipe("mug", main="red", turn=-10)
def mug():
    wall = [(2.9, 0), (3, 6.6), (2.55, 6.6), (2.5, 0.6)]
    cup = k.lathe("red", wall, rounding=0.3)
    cup = cup.paint("white", k.where(lambda x, y, z: np.hypot(x, z) - 2.8) & k.above(1))
    heart = k.polygon(
        [(0, 2), (0, 2), (1.2, 3.2), (1.2, 4.2), (0.5, 4.4), (0, 3.9), (0, 3.9), (-0.5, 4.4), (-1.2, 4.2), (-1.2, 3.2)],
        smooth=True,
    )
    cup = cup.paint("white", k.stencil(heart))
    handle = k.tube("red", [(2.98, 5.3), (4.4, 5.4), (5.3, 3.9), (4.5, 2), (2.98, 1.5)], 0.4).scale(z=1.3)
    coffee = k.rod("brown", (0, 1, 0), (0, 6, 0), 2.6)
    wisp = k.tube("white", [(0, 7), (0.35, 7.7), (-0.25, 8.6), (0.15, 9.4)], [0.06, 0.22, 0.18, 0.04])
    return cup + handle + coffee + wisp.move(-1.1).row(3, x=1.1)
