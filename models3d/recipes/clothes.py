"""Things to wear and carry."""

from models3d import kit as k


@k.recipe("t-shirt", "sway", main="sky")
def t_shirt():
    trunk = k.loft(
        "sky",
        [(0, 2.7, -1, 1), (3, 2.55, -1, 1), (6, 2.65, -1.1, 1.1), (7.2, 2.5, -0.8, 0.8), (8, 1.2, -0.6, 0.6)],
        squareness=2.6,
    ).turn(x=-90)
    sleeve = k.tube("sky", [(1.3, 6.9), (2.7, 6.5), (4.5, 5.1)], [0.95, 1.05, 1.05], flat_ends=True).scale(z=0.8)
    sleeve = sleeve.paint("white", k.above(0.05, (1.8, -1.55, 0)))
    trunk = k.cut(trunk, k.ball("navy", (1.2, 1.15, 0.9), (0, 8.1, 0.45)))
    trunk = trunk.paint("white", k.below(0.35))
    collar = k.tube(
        "white",
        [(0, 7.05, 0.85), (0.95, 7.45, 0.62), (1.2, 8, 0), (0, 8.05, -0.52), (-1.2, 8, 0), (-0.95, 7.45, 0.62)],
        0.19,
        closed=True,
    )
    badge = k.slab("yellow", k.soften(k.star(5, 1.4, 0.65), 0.08), 0.3, (0, 4.5, 0.98))
    return trunk + sleeve.mirror() + collar + badge
