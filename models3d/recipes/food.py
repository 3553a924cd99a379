"""Baking, snacks and sweet things."""

import numpy as np

from models3d import kit as k
from models3d.shared import sunflower


def sprinkles(body, points, colors):
    """Sugar strands at all angles, on the surface nearest to each of (n, 3) points."""
    return k.group(
        k.stick(body, k.tube(colors[i % len(colors)], [(-0.2, 0), (0.2, 0)], 0.09, sides=5).turn(z=67 * i), point)
        for i, point in enumerate(points)
    )


@k.recipe("bread", "breathe", main="copper", turn=30)
def bread():
    section = k.soften(k.rectangle((4.6, 3.6), (0, 1.8)) | k.oval((2.85, 1.55), (0, 3.9)), 0.35)
    holes = [
        (-1.2, 3.9, 0.16),
        (0.9, 4.2, 0.12),
        (0.2, 2.9, 0.15),
        (-0.9, 1.5, 0.12),
        (1.2, 1.2, 0.17),
        (1.4, 2.6, 0.1),
    ]
    crumb = k.slab("cream", section.buffer(-0.25), 0.12, rounding=0.04)
    crumb += [k.ball("sand", (1.3 * r, r, 0.03), (x, y, 0.06)) for x, y, r in holes]
    loaf = k.slab("copper", section, 6.4, (0, 0, -2.2), 0.35)
    scores = [
        k.seam("cream", loaf, [(-1.7, 0, z - 0.4), (1.7, 0, z + 0.4)], [0.05, 0.24, 0.05], "y")
        for z in (-4, -2.4, -0.8)
    ]
    cut_slice = k.slab("copper", section, 0.65, rounding=0.15) + crumb.move(z=0.3).mirror("z")
    slices = cut_slice.turn(x=-8).move(z=2.1) + cut_slice.turn(x=-20).move(0.3, 0, 3.9)
    return loaf + scores + crumb.move(z=1) + slices


@k.recipe("cake", "still", main="pink")
def cake():
    def tier(radius, bottom, top, drips):
        sponge = k.rod("pink", (0, bottom, 0), (0, top, 0), radius)
        icing = k.rod("white", (0, top - 0.45, 0), (0, top + 0.1, 0), radius + 0.1, rounding=0.25)
        drip = k.ball("white", (0.36, 0.5, 0.15), (0, top - 0.45, radius - 0.02), sides=10)
        drip += drip.scale(y=1.4, about=(0, top - 0.1, 0)).turn(y=180 / drips)
        return sponge + icing + drip.ring(drips) + k.torus("rose", radius, 0.2, (0, bottom + 0.18, 0))

    plate = k.lathe("sky", [(3.6, 0), (4.6, 0.3), (4.6, 0.45), (3.6, 0.35)], rounding=0)
    cherries = k.ball("red", 0.36, (0, 3.3, 3.1), sides=10).ring(10)
    candle = k.rod("sky", (0, 5.2, 0), (0, 7.2, 0), 0.19)
    candle += k.lathe("yellow", [(0, 7.25), (0.27, 7.6), (0.15, 8), (0, 8.35)], sides=10)
    return plate + tier(3.7, 0.35, 2.9, 11) + tier(2.4, 2.95, 5.2, 7) + cherries + candle.move(z=1.4).turn(y=28).ring(3)


@k.recipe("donut", "bounce", main="rose")
def donut():
    dough = k.torus("ginger", 2.9, 1.65)
    angles, around = np.linspace(0, 2 * np.pi, 91)[:, None], np.linspace(0, 1, 10)
    lip = 0.42 + 0.16 * np.sin(9 * angles) + 0.08 * np.sin(4 * angles)
    across = lip + (2.85 - lip) * around
    across = np.hstack([across[:, :1] - 0.1, across, across[:, -1:] + 0.1, np.pi / 2 + 0 * angles])
    reach = np.r_[1.55, np.full(10, 1.76), 1.55, 0.5]
    radii = 2.9 + reach * np.cos(across)
    icing = k.skin("rose", np.stack([radii * np.sin(angles), reach * np.sin(across), radii * np.cos(angles)], 2), 80)
    places = [(r * np.sin(2.4 * i), 2, r * np.cos(2.4 * i)) for i, r in enumerate(np.linspace(1.9, 4.1, 44))]
    return (dough + icing + sprinkles(icing, places, ["white", "yellow", "sky", "mint"])).turn(x=26)


@k.recipe("hamburger", "bounce", main="ginger")
def hamburger():
    base = k.lathe("ginger", [(3.5, 0), (3.9, 0.5), (3.8, 1.3)], rounding=0.5)
    patty = k.rod("cocoa", (0, 1.25, 0), (0, 2.5, 0), 4.05, rounding=0.5)
    cheese = k.slab("yellow", k.rectangle((6.9, 6.9), rounding=0.3), 0.16, (0, 2.6, 0), 0, "y")
    cheese = cheese.warp(lambda x, y, z: (x, y - 0.9 * np.maximum(np.hypot(x, z) - 3.75, 0) ** 1.5, z), 0.7)
    tomato = k.rod("red", (0, 2.7, 2), (0, 3.25, 2), 2, rounding=0.15, sides=18).ring(4)
    lettuce = k.lathe("leaf", [(3, 3.3), (4.3, 3.35), (4.3, 3.55), (3, 3.75)], rounding=0, sides=72)
    lettuce = lettuce.warp(
        lambda x, y, z: (x, y + 0.2 * (np.hypot(x, z) / 4.3) ** 3 * np.sin(12 * np.arctan2(x, z)), z)
    )
    top = k.lathe("ginger", [(3.4, 3.7), (3.9, 4.2), (3.4, 5.6), (1.9, 6.6), (0, 6.9)])
    seed = k.ball("ivory", (0.11, 0.21, 0.07), sides=6)
    near = sunflower(90)[:32] * (3.9, 3, 3.9) + (0, 4, 0)
    seeds = [k.stick(top, seed.turn(z=67 * i), point) for i, point in enumerate(near)]
    return base + patty + cheese.turn(y=-10) + tomato + lettuce + top + seeds


@k.recipe("hot-dog", "bounce", main="ginger", turn=-38)
def hot_dog():
    bun = k.capsule("ginger", (-3, 0, 0), (3, 0, 0), 1.3).scale(z=0.8).turn(x=20).move(0, 1.3, 1.15).mirror("z")
    bun += k.capsule("ginger", (-3, 0.8, 0), (3, 0.8, 0), 0.85).scale(z=1.5)
    sausage = k.tube("brick", [(-4.3, 2.5), (0, 2.3), (4.3, 2.5)], 0.88)
    squiggle = [(x, 3.12 + 0.01 * x**2, 0.42 * (-1) ** i) for i, x in enumerate(np.linspace(-3.7, 3.7, 11))]
    frill = [(x, 2.5 + 0.12 * (-1) ** i, 0.9 + 0.1 * (-1) ** i) for i, x in enumerate(np.linspace(-3.2, 3.2, 15))]
    whole = bun + sausage + k.tube("yellow", squiggle, 0.19) + k.tube("leaf", frill, 0.2, sides=6).mirror("z")
    return whole.turn(x=28, z=-4)


@k.recipe("ice-cream-cone", "sway", main="pink")
def ice_cream_cone():
    cone = k.rod("ginger", (0, 0, 0), (0, 5.2, 0), 0.12, 1.85, rounding=0.1)
    lattice = k.tube("copper", k.helix(0.24, 4.7, 0.6, 1.8) + np.array([0, 0.4, 0]), 0.06, sides=4).ring(7).mirror()

    def scoop(color, radius):
        frill = k.ball(color, 0.3 * radius, (0, -0.42 * radius, 0.85 * radius)).ring(11)
        return k.blend(k.ball(color, (radius, 0.9 * radius, radius)), frill, soft=0.15, triangles=1300, cells=40)

    top = scoop("mint", 1.7).turn(z=-8).move(0.1, 8.2)
    strands = sprinkles(top, sunflower(44)[2:20] * 1.7 + (0.1, 8.2, 0), ["brown", "white", "rose"])
    cherry = k.ball("red", 0.5, (0.3, 10.1, 0)) + k.tube("green", [(0.3, 10.4), (0.4, 10.9), (0.8, 11.2)], 0.06)
    return (cone + lattice + scoop("pink", 2).move(y=6.1) + top + strands + cherry).turn(z=-10)


@k.recipe("pizza", "rock", main="yellow", react="flip")
def pizza():
    """A whole pie with one slice pulled out, propped up to show its top."""
    wedge = k.polygon([(0, 0), *k.arc(4.5, -30, 30)])
    crust = k.tube("ginger", k.arc(4.5, -27, 27), 0.42, rounding=0).move(z=0.15)
    base = k.slab("tan", wedge, 0.4) + k.slab("red", wedge.buffer(-0.03), 0.1, (0, 0, 0.22), 0)
    cheese = k.slab("yellow", wedge.buffer(-0.04) & k.soften(k.star(18, 4, 3.6), 0.3), 0.2, (0, 0, 0.28))
    pepperoni = k.rod("crimson", (0, 0, 0.3), (0, 0, 0.48), 0.6)
    pepperoni += k.ball("coral", (0.08, 0.08, 0.03), (0.3, 0, 0.48), sides=6).ring(3, "z")
    toppings = pepperoni.move(2.85, 0.7) + pepperoni.scale(0.85, z=1.18).move(1.45, -0.05)
    toppings += k.torus("charcoal", 0.2, 0.1, (3.2, -0.95, 0.42), "z")
    toppings += k.leaf("green", 1, 0.5, 0).turn(z=-120).move(2.05, -0.3, 0.45)
    piece = base + crust + cheese + toppings
    return (piece.turn(z=30).ring(5, "z", 240) + piece.move(1.1).turn(z=-30)).turn(x=-35)


@k.recipe("pretzel", "rock", main="copper")
def pretzel():
    loop = [(0, 0.8, 0), (2.6, 1.3, 0), (4.4, 3.6, 0), (4.2, 6.4, 0), (2.4, 7.4, 0), (0.8, 6.5, 0)]
    twist = [(0, 5.5, 0.5), (-0.5, 4.75, 0), (0, 4, -0.5), (1.2, 3.1, 0.1), (2.3, 2.1, 0.9), (3.1, 1.2, 0.85)]
    right = np.array(loop + twist)
    left = right * (-1, 1, 1)
    left[[6, 8], 2] *= -1  # the two ends wind round each other
    dough = k.tube("copper", np.vstack([left[:0:-1], right]), [0.55, 0.52, 0.64, 0.95, 0.64, 0.52, 0.55])
    near = k.spline(np.vstack([left[6:0:-1], right[:7]]), tolerance=0)[::3]
    near += np.random.default_rng(2).uniform(-0.5, 0.5, near.shape) + np.array([0, 0.1, 1.2])
    salt = [k.stick(dough, k.box("white", 0.2, rounding=0).turn(z=37 * i), point) for i, point in enumerate(near)]
    return (dough + salt).turn(x=-14)
