"""What goes in a lunch box, and a treat for the dog."""

import numpy as np

from models3d import kit as k
from models3d.shared import decal, sunflower


@k.recipe("watermelon", "rock", main="red")
def watermelon():
    def half_disc(radius):
        return k.polygon(k.arc(radius, 180, 360))

    flesh = k.slab("red", half_disc(4.3), 2.2, rounding=0.15)
    pith = k.slab("ivory", half_disc(4.65) - k.oval(4.1), 2.16, rounding=0.1)
    rind = k.slab("green", half_disc(5.2) - k.oval(4.55), 2.24, rounding=0.18)
    stripes = k.ball("forest", (0.28, 0.1, 1), (0, -5.15, 0), sides=10).turn(z=-78).ring(11, "z", 156)
    seed = k.lathe("black", [(0, -0.35), (0.21, -0.2), (0.19, 0.08), (0, 0.42)], sides=10).scale(z=0.5).move(z=1.1)
    seeds = seed.move(y=-3.15).turn(z=-68).ring(6, "z", 136) + seed.move(y=-1.8).turn(z=-52).ring(3, "z", 104)
    return (flesh + pith + rind + stripes + seeds.mirror("z")).turn(x=-8, z=10).turn(y=6)


@k.recipe("cherry", "sway", main="crimson")
def cherry():
    fruit = k.lathe("crimson", [(0, 0), (1.3, 0.3), (2.25, 1.6), (2.2, 3.1), (1.3, 4), (0.5, 3.95), (0, 3.6)])
    fruit += k.seam("white", fruit, [(-1.55, 2.3, 0), (-1.35, 2.95, 0), (-0.85, 3.35, 0)], [0.06, 0.15, 0.07], "z")
    pair = fruit.turn(z=-10).move(-2.7, 0.2, 0.3) + fruit.turn(z=6).move(2.5, 0, -0.2)
    stalks = k.tube("leaf", [(-2.1, 3.6, 0.3), (-1.2, 6.8, 0.1), (0.7, 9.2, 0)], [0.2, 0.15, 0.18])
    stalks += k.tube("leaf", [(2.1, 3.4, -0.2), (1.7, 6.6, -0.1), (0.8, 9.2, 0)], [0.2, 0.15, 0.18])
    twig = k.capsule("brown", (0.7, 9.1, 0), (0.8, 9.7, 0), 0.28, 0.33)
    return (pair + stalks + twig + k.leaf("green", 4.2, 2.1, -25).turn(z=98).move(0.7, 9.3)).turn(y=12)


@k.recipe("broccoli", "sway", main="green")
def broccoli():
    around = [(2.6 * np.sin(angle), 6.1, 2.6 * np.cos(angle)) for angle in np.radians(np.arange(5) * 72 + 64)]
    centers, radii = np.array([(0, 7.3, 0), *around]), np.array([2, 1.55, 1.55, 1.55, 1.55, 1.55])
    branches = [
        k.tube("lime", [(0.12 * x, 1.6, 0.12 * z), (0.45 * x, 3.4, 0.45 * z), (x, y, z)], [0.8, 0.5])
        for x, y, z in around
    ]
    trunk = k.rod("lime", (0, 0, 0), (0, 2.6, 0), 1.35, 1.05, rounding=0.3)
    head = k.group(k.ball("forest", radius, center, 14) for center, radius in zip(centers, radii, strict=True))
    for center, radius in zip(centers, radii, strict=True):
        for point in center + (radius - 0.2) * sunflower(int(11 * radius**2)):
            if point[1] > 5.2 and (np.linalg.norm(point - centers, axis=1) > radii - 0.3).all():
                head += k.ball("green", 0.66, sides=10).turn(x=90).aim(point - center, point)
    return (k.blend(trunk, branches, soft=0.25, triangles=1200, cells=44) + head).turn(x=-12, z=-10)


@k.recipe("cheese", "bounce", main="yellow")
def cheese():
    wedge = k.slab(
        "yellow", k.polygon([(-5.4, 2.6), *k.arc(9.6, 0, -38, (-5.4, 2.6))], 0.25), 4.2, rounding=0.2, view="y"
    )
    front = [
        (-2.9, 0.4, 0.8),
        (-0.6, -0.9, 0.95),
        (1.1, 0.9, 0.62),
        (2.8, -0.6, 0.7),
        (-3.9, -1.2, 0.42),
        (-0.9, 2, 0.75),
    ]
    top = [(1.6, 0.6, 0.9), (-1.6, 0.9, 0.5), (1.3, -1.7, 0.6), (3.2, 1.7, 0.45)]
    holes = [k.ball("amber", r, (x, y, 2.6 + 0.2 * r)) for x, y, r in front]
    holes += [k.ball("amber", r, (x, 2.1 + 0.3 * r, z)) for x, z, r in top]
    holes += [k.ball("amber", r, (x, y, z)) for x, y, z, r in [(-2, 0.3, -0.2, 0.7), (0.4, -0.7, -2.1, 0.85)]]
    holes += [k.ball("amber", r, (x, y, z)) for x, y, z, r in [(4.3, 0.6, 0.8, 0.7), (3.7, -0.7, -1.2, 0.8)]]
    return k.cut(wedge, *holes).turn(x=12).turn(y=14)


@k.recipe("french fries", "bounce", main="red")
def french_fries():
    angles = np.linspace(0, 2 * np.pi, 48, endpoint=False)
    x, z = (np.sign(wave) * np.abs(wave) ** 0.5 for wave in (np.sin(angles), np.cos(angles)))
    lip = 5.3 - 1.3 * np.maximum(z, 0) * (1 - x**2)
    walls = [(2.1, 1.1, 0), (2.25, 1.25, 0.04), (3.1, 1.7, 0.98), (3.03, 1.63, 1), (2.92, 1.52, 0.98), (2.3, 1.2, 0.4)]
    carton = k.skin("red", [np.column_stack([w * x, share * lip, d * z]) for w, d, share in walls])
    badge = k.slab("white", k.oval(1.15), 0.3) + k.puff("amber", k.soften(k.star(5, 0.95, 0.48), 0.07), 0.6)
    rng, fries = np.random.default_rng(3), []
    for row, (count, length) in enumerate([(5, 4.6), (6, 5.8), (5, 6.8)]):
        for i, across in enumerate(np.linspace(-1, 1, count)):
            tall = length + rng.uniform(-0.6, 0.6) - 0.4 * abs(across)
            fry = k.box(("yellow", "amber", "yellow")[(i + row) % 3], (0.66, tall, 0.62), (0, tall / 2, 0), 0.12)
            fry = fry.turn(y=rng.uniform(-15, 15)).turn(x=5 - 5 * row, z=-10 * across + rng.uniform(-2, 2))
            fries.append(fry.move(1.7 * across, 2, 0.7 - 0.7 * row))
    return (carton + k.stick(carton, badge, (0, 2.1, 0), "z") + fries).turn(y=8)


@k.recipe("corn", "sway", main="yellow")
def corn():
    profile = np.array([(0.7, 0.5), (1.4, 2), (1.55, 4.5), (1.35, 7), (0.85, 8.8), (0.25, 9.6)])
    cob = k.lathe("amber", profile, sides=14)
    for y in np.linspace(2, 9.3, 13):
        radius = np.interp(y, profile[:, 1], profile[:, 0])
        kernel = k.ball("yellow", (0.13 + 0.24 * radius, 0.39, 0.33), sides=8)
        cob += kernel.move(0, y, radius - 0.05).ring(11)
    cob += k.ball("yellow", 0.4, (0, 9.55, 0))

    def husk(color, length, flare):
        def wrapped(x, y, z):
            reach = 2 * (1 - np.exp(-1.1 * y - 0.25)) + flare * (y / length) ** 4 + z
            return reach * np.sin(x / 2), y, reach * np.cos(x / 2)

        half = [(0, 0), (1.5, 0.4), (1.75, 0.4 * length), (0.9, 0.78 * length), (0, length)]
        return k.puff(color, k.polygon(k.spline(half), 0.08, mirror=True), 0.4).warp(wrapped)

    husks = husk("green", 6.8, 1.9).turn(y=80) + husk("leaf", 6, 2).turn(y=-75) + husk("green", 5.5, 1).turn(y=180)
    stalk = k.ball("leaf", (1.5, 1.3, 1.5), (0, 1.3, 0)) + k.rod("leaf", (0, -0.9, 0), (0, 0.6, 0), 0.45, 0.6, 0.15)
    return (cob + husks + stalk).turn(y=14, z=-22)


@k.recipe("bottle", "rock", main="glass")
def bottle():
    ribs = [(1.85 - 0.14 * (i % 2), 0.7 + 0.35 * i) for i in range(7)]
    shoulder = [(1.8, 5.4), (1.72, 5.7), (1.85, 6.1), (1.6, 7.3), (0.8, 8.3), (0.7, 9)]
    body = k.lathe("glass", [(1.3, 0), (1.7, 0.2), *ribs, (1.8, 3.2), (1.8, 4.3), *shoulder])
    label = k.rod("white", (0, 3, 0), (0, 5.4, 0), 1.9, sides=32)
    drop = k.polygon([*k.arc(0.62, 150, 390, (0, 3.95)), (0, 5.1)], 0.04)
    label += decal("blue", label, drop).mirror("z") + k.torus("blue", 1.86, 0.1, (0, 3, 0)).row(2, y=2.4)
    cap = k.rod("blue", (0, 8.8, 0), (0, 9.8, 0), 0.9, rounding=0.14) + k.torus("ice", 0.76, 0.13, (0, 8.6, 0))
    cap += k.rod("blue", (0, 8.9, 0.88), (0, 9.65, 0.88), 0.07, sides=6).ring(18)
    glint = k.seam("white", body, [(-1.05, 6.2, 0), (-0.9, 7, 0), (-0.55, 7.6, 0)], [0.06, 0.12, 0.05], "z")
    return (body + label + cap + glint).turn(y=16)


@k.recipe("bone", "rock", main="ivory")
def bone():
    knuckles = k.ball("ivory", (1.4, 1.35, 1.2), (3.8, 1.15, 0)).mirror("xy")
    shaft = k.capsule("ivory", (-3.4, 0, 0), (3.4, 0, 0), 0.95)
    body = k.blend(knuckles, shaft, soft=0.35, triangles=3200)
    return body.turn(z=24).turn(y=12)
