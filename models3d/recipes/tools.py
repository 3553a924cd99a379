"""Hand tools and equipment."""

from models3d import kit as k


@k.recipe("ladder", main="wood")
def ladder():
    rail = k.box("wood", (0.5, 11, 0.7), (1.8, 5.5, 0), 0.16) + k.box("red", (0.64, 0.7, 0.84), (1.8, 0.3, 0), 0.16)
    rung = (
        k.rod("sand", (-1.8, 1.5, 0), (1.8, 1.5, 0), 0.23)
        + k.ball("steel", (0.08, 0.15, 0.15), (2.06, 1.5, 0)).mirror()
    )
    return (rail.mirror() + rung.row(7, y=1.38)).warp(lambda x, y, z: (x * (1.1 - 0.02 * y), y, z)).turn(x=-12)
