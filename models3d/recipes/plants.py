"""Trees, flowers and fungi."""

import numpy as np

from models3d import kit as k
from models3d.shared import sunflower


@k.recipe("tree", "sway", main="leaf")
def tree():
    trunk = k.tube("brown", [(0, 0.5), (0.1, 2.2), (-0.1, 4), (0, 6)], [0.8, 0.6, 0.5, 0.4])
    roots = k.capsule("brown", (0, 0.7, 0.2), (0, 0.1, 1.25), 0.45, 0.18).ring(5)
    boughs = k.tube("brown", [(0, 2.6, 0), (0, 3.6, 1.1), (0, 5.2, 1.9)], [0.4, 0.25]).turn(y=60).ring(3)
    low = k.ball("green", (1.6, 1.35, 1.6), (0, 5.6, 2.4), sides=18).ring(7)
    middle = k.ball("leaf", 1.6, (0, 7.2, 1.9), sides=18).turn(y=25).ring(6)
    top = k.ball("leaf", 1.45, (0, 8.6, 0.8), sides=18).ring(3)
    return k.blend(trunk, roots, boughs, triangles=1000, cells=44) + low + middle + top


@k.recipe("bush", "sway", main="green", react="wobble")
def bush():
    clumps = [(0, 3.3, -0.3, 2.5), (-2.7, 1.9, 0, 2), (2.7, 2, 0, 2.1), (-0.9, 1.5, 1.7, 1.7), (1.3, 1.4, 1.8, 1.5)]
    clumps.append((0, 1.7, -1.9, 1.9))
    mound = k.group(k.ball("forest", r, (x, y, z), sides=14) for x, y, z, r in clumps)
    diamond = [
        (0, -0.6, 0),
        (0.4, -0.1, 0.14),
        (0.3, 0.35, 0.26),
        (0, 0.8, 0.36),
        (-0.3, 0.35, 0.26),
        (-0.4, -0.1, 0.14),
    ]
    blades = [
        k.hull(color, diamond, [(0, 0, 0.3), (0, 0, -0.05)], crease_deg=70) for color in ("green", "leaf", "green")
    ]
    rng, growth = np.random.default_rng(1), []
    centers, radii = np.array(clumps)[:, :3], np.array(clumps)[:, 3]
    for center, radius in zip(centers, radii, strict=True):
        for i, outwards in enumerate(sunflower(int(24 * radius**2))):
            point = center + radius * outwards
            if point[1] > 0.4 and (np.linalg.norm(point - centers, axis=1) > radii - 0.1).all():
                growth.append(blades[i % 3].turn(z=rng.uniform(-70, 70)).aim(outwards, point))
                if i % 17 == 5:
                    growth.append(k.ball("red", 0.22, point + 0.42 * outwards, sides=8))
    return mound + growth


def ribbed(color, path, radius):
    """A cactus limb: cords laid side by side along a path in the xy plane that ends going up."""
    line = k.spline(path, tolerance=0.03)
    along = np.gradient(line, axis=0)
    sideways = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True)
    limb = k.tube(color, path, 0.9 * radius)
    for angle in np.arange(8) * np.pi / 4:
        cord = line + 0.62 * radius * np.cos(angle) * sideways
        cord = np.column_stack([cord, np.full(len(line), 0.62 * radius * np.sin(angle))])
        tip = (2 * cord[-1] + (*line[-1], 0)) / 3 + (0, 0.45 * radius, 0)
        limb += k.tube(color, [*cord, tip], 0.42 * radius, rounding=0, sides=8)
    return limb


@k.recipe("cactus", "sway", main="green", react="wobble")
def cactus():
    plant = ribbed("green", [(0, 0.9), (0, 4), (0, 8.6)], 1.2)
    plant += ribbed("green", [(0.4, 3.5), (2.1, 3.6), (2.9, 4.5), (3, 6.5)], 0.82)
    plant += ribbed("green", [(-0.4, 4.7), (-2.1, 4.8), (-2.9, 5.7), (-3, 7.4)], 0.82)
    spine = k.rod("cream", (0, 0, -0.05), (0.2, 0, 0.4), 0.05, 0, sides=4).ring(3, "z")
    near = [(1.3 * np.sin(2.4 * i), y, 1.3 * np.cos(2.4 * i)) for i, y in enumerate(np.linspace(1.5, 8.8, 32))]
    for x, y in (3, 4.9), (3, 6.2), (-3, 5.9), (-3, 7.2):
        near += [(x, y, 1), (1.3 * x, y + 0.3, 0), (x, y, -1)]
    bloom = k.leaf("rose", 1, 0.6, 30).turn(x=40).ring(6) + k.ball("yellow", 0.25, (0, 0.25, 0))
    sand = k.lathe("sand", [(2.9, 0), (2.9, 0), (2.2, 0.5), (0, 0.9)]) + k.ball(
        "stone", (0.55, 0.4, 0.45), (1.7, 0.6, 1.2)
    )
    return plant + k.stick(plant, spine, near) + bloom.turn(x=20, z=-20).move(0.3, 9.6, 0.3) + sand


@k.recipe("flower with stem", "sway", main="rose")
def flower_with_stem():
    petal = k.puff("rose", k.polygon([(0, 0.4), (0.45, 1), (0.8, 2.1), (0, 2.8)], smooth=True, mirror=True), 0.42)
    heart = k.ball("yellow", (0.95, 0.95, 0.5), (0, 0, 0.25))
    heart += k.stick(
        heart, k.ball("amber", 0.08, sides=6), sunflower(50)[:18, [0, 2, 1]] * (0.95, 0.95, 0.5) + (0, 0, 0.3)
    )
    bloom = petal.turn(x=12, y=10).ring(8, "z") + heart + k.ball("green", (0.8, 0.8, 0.45), (0, 0, -0.25))
    stem = k.tube("green", [(0, 0.2, 0), (0.25, 2.5, 0), (-0.15, 5.5, -0.2), (0, 8, 0)], 0.2)
    leaves = k.leaf("leaf", 3.3, 1.5, 25).turn(z=-52).move(0.15, 1.5) + k.leaf("leaf", 3, 1.4, 25).turn(z=55).move(
        0.2, 2.5
    )
    turf = k.lathe("leaf", [(1.3, 0), (0.9, 0.3), (0, 0.45)])
    return stem + leaves + bloom.turn(x=-20).move(0, 8.1, 0.4) + turf


@k.recipe("leaf", "sway", main="green")
def leaf():
    half = [(0, 0), (0, 0), (2, 0.7), (3, 3), (2.5, 5.6), (1, 7.6), (0, 9.2), (0, 9.2)]
    outline = k.polygon(half + [(-x, y) for x, y in half[-3:1:-1]], smooth=True)
    blade = k.puff("green", outline, 0.55)
    veins = k.seam("lime", blade, [(0, 0.1, 0), (0, 8.4, 0)], [0.17, 0.04], "z")
    for y, reach in (0.8, 2.4), (2.3, 2.4), (3.8, 1.9), (5.3, 1.15):
        path = [(0, y, 0), (0.55 * reach, y + 0.6, 0), (reach, y + 1.6, 0)]
        veins += k.seam("lime", blade, path, [0.1, 0.035], "z").mirror()
    whole = blade + veins.mirror("z") + k.tube("lime", [(0, 0.3), (0, -0.9), (-0.3, -1.9)], [0.19, 0.22])
    return whole.warp(lambda x, y, z: (x + 0.015 * y**2, y, z + 0.06 * x**2 - 0.03 * (y - 4) ** 2)).turn(x=-14, z=-24)


@k.recipe("mushroom", "bounce", main="red", react="wobble")
def mushroom():
    cap = k.lathe("red", [(3.5, 4.5), (4.15, 4.7), (3.9, 6), (2.4, 7.7), (0, 8.3)])
    near = sunflower(44)[:19] * (4.1, 3.7, 4.1) + (0, 4.7, 0)
    dot = k.ball("white", (1, 1, 0.25), sides=14)
    dots = [k.stick(cap, dot.scale(0.42 + 0.11 * (i % 3)), point) for i, point in enumerate(near)]
    gills = k.rod("cream", (0, 4.1, 0), (0, 4.6, 0), 1, 3.8)
    gills += k.rod("sand", (0, 4.12, 1), (0, 4.48, 3.5), 0.07, sides=4).ring(28)
    stalk = k.lathe("ivory", [(1.2, 0), (1.7, 0.8), (1.35, 2.6), (1.1, 4.6)])
    skirt = k.lathe("white", [(1.75, 2.7), (1.75, 2.7), (1.4, 3.1), (1.15, 3.6)])
    tuft = k.leaf("leaf", 1.7, 0.45, 45).turn(z=-25).ring(3, "z", 50).move(z=1.6).turn(y=-20).ring(4)
    return (cap + dots + gills).turn(x=-10, z=-5, about=(0, 4.4, 0)) + stalk + skirt + tuft


@k.recipe("palm tree", "sway", main="green")
def palm_tree():
    spine = [(-1 + 0.022 * y**2, y, 0) for y in np.linspace(0.3, 7.4, 9)]
    trunk = [
        k.rod(("wood", "tan")[i % 2], spine[i], spine[i + 1], 0.52 - 0.025 * i, 0.68 - 0.03 * i, rounding=0.1)
        for i in range(8)
    ]
    edge = [(0, 0), (0.55, 0.9), (0.85, 1.8), (0.4, 1.65), (0.9, 2.8), (0.4, 2.6), (0.7, 3.7), (0.3, 3.5), (0, 4.8)]
    blade = k.slab("green", k.polygon(edge, mirror=True), 0.1, rounding=0)
    blade = blade.warp(lambda x, y, z: (x, y, z + 0.5 * x**2), 0.7) + k.capsule(
        "lime", (0, 0, -0.04), (0, 4.2, -0.04), 0.08, 0.04
    )
    crown = blade.scale(1.15).bend(95).turn(x=55).ring(6) + blade.paint("leaf").bend(95).turn(x=20, y=30).ring(4)
    nuts = k.ball("brown", 0.48, (0, -0.5, 0.65)).ring(4)
    island = k.lathe("sand", [(2.6, 0), (2.6, 0), (1.8, 0.45), (0, 0.7)], (-0.8, 0, 0))
    return island + trunk + (crown + nuts).turn(z=-10).move(*spine[-1])


@k.recipe("potted plant", "sway", main="green")
def potted_plant():
    wall = [(1.55, 0), (2.1, 2.9), (2.4, 2.9), (2.45, 3.8), (2.1, 3.8), (2, 3.2)]
    pot = k.lathe("brick", wall, rounding=0.1) + k.rod("cocoa", (0, 3, 0), (0, 3.5, 0), 2.08)
    pot += k.lathe("brick", [(1.8, -0.15), (2.1, 0.4), (1.9, 0.4), (1.5, 0.1)], rounding=0.06)

    def shoot(color, height, lean):
        blade = k.leaf(color, 3.1, 1.9, 0) + k.capsule("lime", (0, 0, 0), (0, 2.6, 0), 0.1, 0.04)
        stalk = k.rod("leaf", (0, 0, 0), (0, height + 0.2, 0), 0.09)
        return (stalk + blade.bend(45).move(y=height)).turn(x=lean).move(0, 3.3, 0.3)

    low, middle = shoot("green", 1.3, 36).ring(5), shoot("leaf", 2.6, 17).turn(y=36).ring(5)
    return pot + low + middle + shoot("green", 3.7, 0).turn(y=60).ring(3)
