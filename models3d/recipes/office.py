"""Paper, pens and what else is on a desk."""

import numpy as np

from models3d import kit as k


@k.recipe("envelope", "hover", main="ivory")
def envelope():
    sheet = k.slab("white", k.rectangle((10, 6.6), rounding=0.2), 0.4)
    border = k.rectangle((9.9, 6.5)) - k.rectangle((9.1, 5.7))
    for color, start in (("red", -9), ("blue", -8.1)):
        slants = [k.polygon([(x, -4), (x + 0.55, -4), (x + 6.55, 4), (x + 6, 4)]) for x in np.arange(start, 5, 1.8)]
        sheet += [k.slab(color, slant & border, 0.46, rounding=0) for slant in slants if slant.intersects(border)]
    pocket = k.slab("ivory", k.rectangle((9.1, 5.7)), 0.5)
    flap = k.slab("ivory", k.polygon([(-4.7, 2.85), (4.7, 2.85), (0, -0.9)], 0.1), 0.24, (0, 0, 0.3))
    folds = k.tube("tan", [(-4.45, 2.72, 0.38), (0, -0.85, 0.38), (4.45, 2.72, 0.38)], 0.07, rounding=0.3)
    folds += k.capsule("tan", (4.45, -2.75, 0.25), (1.1, 0.05, 0.25), 0.06).mirror()
    seal = k.rod("crimson", (0, -0.5, 0.3), (0, -0.5, 0.58), 0.75, rounding=0.1)
    seal += k.torus("red", 0.48, 0.07, (0, -0.5, 0.58), "z")
    return (sheet + pocket + flap + folds + seal).turn(x=-10)
