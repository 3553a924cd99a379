"""Weather and what shines overhead."""

from models3d import kit as k


@k.recipe("sun", "hover", main="yellow")
def sun():
    face = k.ball("yellow", (3, 3, 1.9))
    long_ray = k.puff("orange", k.polygon([(-0.85, 2.6), (0.85, 2.6), (0, 5.7)], 0.14), 0.8)
    short_ray = k.puff("amber", k.polygon([(-0.7, 2.6), (0.7, 2.6), (0, 4.8)], 0.14), 0.6)
    smile = k.seam("brown", face, [(-1.1, -0.7, 0), (0, -1.4, 0), (1.1, -0.7, 0)], 0.11, "z")
    cheeks = k.stick(face, k.ball("coral", (0.45, 0.35, 0.06)), (1.8, -0.4, 0), "z").mirror()
    rays = (long_ray + short_ray.turn(z=22.5)).ring(8, "z")
    return face + rays + k.eyes(face, (0.95, 0.55, 0), 0.42, side="z") + smile + cheeks
