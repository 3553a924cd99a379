"""Trees, flowers and fungi."""

from models3d import kit as k


@k.recipe("tree", "sway", main="leaf")
def tree():
    trunk = k.tube("brown", [(0, 0.5), (0.1, 2.2), (-0.1, 4), (0, 6)], [0.8, 0.6, 0.5, 0.4])
    roots = k.capsule("brown", (0, 0.7, 0.2), (0, 0.1, 1.25), 0.45, 0.18).ring(5)
    boughs = k.tube("brown", [(0, 2.6, 0), (0, 3.6, 1.1), (0, 5.2, 1.9)], [0.4, 0.25]).turn(y=60).ring(3)
    low = k.ball("green", (1.6, 1.35, 1.6), (0, 5.6, 2.4), sides=18).ring(7)
    middle = k.ball("leaf", 1.6, (0, 7.2, 1.9), sides=18).turn(y=25).ring(6)
    top = k.ball("leaf", 1.45, (0, 8.6, 0.8), sides=18).ring(3)
    return k.blend(trunk, roots, boughs, triangles=1000, cells=44) + low + middle + top
