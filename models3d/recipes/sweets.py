"""Treats from the sweet shop."""

import numpy as np

from models3d import kit as k
from models3d.shared import sunflower


def pleated(color, profile, pleats, depth):
    """Folded paper round the y axis, through (radius, y) points; `depth` is a share of the radius."""
    angles = np.linspace(0, 2 * np.pi, 4 * pleats, endpoint=False)
    swell = 1 + depth * np.cos(pleats * angles)
    rings = [
        np.column_stack([r * swell * np.sin(angles), y + 0 * angles, r * swell * np.cos(angles)]) for r, y in profile
    ]
    return k.skin(color, rings, 75)


def twisted(colors, line, radii, turns):
    """A round bar along (n, 2) points, of one strand for each colour, wound `turns` times."""
    steps = np.gradient(line, axis=0)
    sideways = np.pad(steps[:, ::-1] * (1, -1) / np.linalg.norm(steps, axis=1, keepdims=True), ((0, 0), (0, 1)))
    centers = np.pad(line, ((0, 0), (0, 1)))[:, None]
    run = np.r_[0, np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum()]
    strands = []
    for i, color in enumerate(colors):
        angles = 2 * np.pi * (turns * run[:, None] / run[-1] + (i + np.linspace(0, 1, 5)) / len(colors))[..., None]
        rim = centers + radii[:, None, None] * (sideways[:, None] * np.cos(angles) + np.sin(angles) * (0, 0, 1))
        strands.append(k.skin(color, np.concatenate([centers, rim], axis=1)))
    return k.group(strands)


@k.recipe("cupcake", "bounce", main="pink")
def cupcake():
    case = pleated("sky", [(2.3, 0), (2.4, 0.15), (3.25, 3.3), (3.1, 3.35)], 16, 0.06)
    sponge = k.ball("copper", (3.35, 1, 3.35), (0, 3.5, 0))
    swirl = k.helix(2.55, 3.1, 2.9, 0.15) + np.array([0, 4.4, 0])
    icing = k.tube("pink", swirl, [0.95, 1.05, 0.95, 0.75], sides=14).turn(y=170)
    icing += k.rod("pink", (0, 4, 0), (0, 7.2, 0), 2.9, 0.4)
    pearls = [
        k.stick(
            icing, k.ball(("white", "yellow", "teal")[i % 3], 0.17), (0, y, 0), (np.sin(2.4 * i), 0, np.cos(2.4 * i))
        )
        for i, y in enumerate(np.linspace(4.7, 7.6, 30))
    ]
    cherry = k.ball("red", 0.8, (0, 8.7, 0)) + k.tube("green", [(0, 9.3), (0.2, 10), (0.7, 10.4)], 0.09)
    return case + sponge + icing + pearls + cherry


@k.recipe("lollipop", "sway", main="red")
def lollipop():
    t = np.linspace(0, 1, 34) ** 0.75
    spiral = (0.2 + 2.75 * t)[:, None] * np.column_stack([np.cos(7.6 * t), np.sin(7.6 * t)])
    arms = [
        k.tube(color, spiral, [0.3, 0.4, 0.4, 0.4, 0.4, 0.3], rounding=0, sides=10).turn(z=90 * i)
        for i, color in enumerate(["red", "white", "sky", "yellow"])
    ]
    disc = (k.group(arms) + k.torus("red", 3.05, 0.46, axis="z") + k.ball("red", 0.36)).scale(z=1.6)
    stick = k.capsule("ivory", (0, -3, 0), (0, -8.8, 0), 0.3)
    loop = k.puff("teal", k.polygon([(-0.1, 0), (1.6, -0.8), (1.6, 0.8)], 0.25), 0.6)
    bow = (loop.mirror() + k.ball("teal", 0.4)).move(0, -4.5, 0.3)
    return (disc + stick + bow).turn(x=-8, y=12, z=-14)


def bite(color, radius):
    """Three tooth marks along z, for an edge that faces +y."""
    teeth = k.rod(color, (0, -radius, -3), (0, -radius, 3), 0.72 * radius).turn(z=-62).ring(3, "z", 124)
    return teeth + k.rod(color, (0, 0, -3), (0, 0, 3), radius)


@k.recipe("popsicle", "sway", main="rose")
def popsicle():
    outline = k.soften(k.rectangle((4.8, 5), (0, 2.5)) | k.oval((2.4, 2.3), (0, 5)), 0.8)
    ice = k.cut(k.slab("rose", outline, 1.9, rounding=0.65), bite("pink", 0.95).turn(z=-42).move(1.9, 6.9))
    for color, level in ("white", 2.9), ("amber", 2.1):
        ice = ice.paint(color, k.where(lambda x, y, z, level=level: y - level - 0.2 * np.sin(2.4 * x)))
    glint = k.capsule("blush", (-1.35, 3.9, 0.9), (-1.3, 5.5, 0.9), 0.17)
    stick = k.slab("sand", k.rectangle((1.25, 4.4), (0, -0.9), 0.6), 0.4, rounding=0.12)
    return (ice + glint + stick).turn(x=-8, y=8, z=-14)


@k.recipe("cookie", "rock", main="tan")
def cookie():
    def uneven(x, y, z):
        swell = 1 + 0.02 * np.sin(5 * np.arctan2(x, y)) + 0.012 * np.cos(8 * np.arctan2(x, y))
        return swell * x, swell * y, z + 0.06 * np.sin(1.7 * x) * np.cos(1.5 * y)

    dough = k.lathe("tan", [(0, -0.6), (3.6, -0.55), (4.6, -0.1), (4.1, 0.6), (2.4, 0.95), (0, 1.05)], sides=48)
    dough = k.cut(dough.turn(x=90).warp(uneven, 1), bite("cream", 1.15).turn(z=-48).move(3.6, 3.25))
    places = [(0, 0.2), (-1.9, 1.2), (-0.5, 2.9), (1.1, 1.7), (2.3, -0.1), (1, -1.7), (-1.3, -1.5), (-3.2, -0.6)]
    places += [(-2.5, 2.6), (2.8, -2), (-0.2, -3.3), (-2.3, -2.8)]
    chips = [
        k.stick(dough, k.box("cocoa", (0.75 + 0.12 * (i % 3), 0.75, 0.6), rounding=0.26).turn(z=50 * i), (*at, 0), "z")
        for i, at in enumerate(places)
    ]
    crumbs = k.stick(dough, k.ball("wood", (0.1, 0.1, 0.04), sides=6), sunflower(50)[:15, [0, 2, 1]] * (3.8, 3.8, 1))
    return (dough + chips + crumbs).turn(x=-22, y=10)


@k.recipe("candy", "rock", main="magenta")
def candy():
    angles = np.linspace(0.08, np.pi - 0.08, 24)
    axis = np.column_stack([0 * angles, -2.7 * np.cos(angles)])
    sweet = twisted(["magenta", "white"] * 4, axis, 2.15 * np.sin(angles), -0.45)
    frill = pleated("magenta", [(0.45, 2.4), (0.5, 3), (1.2, 3.9), (1.95, 5), (1.8, 5.1), (0.3, 3.9)], 8, 0.13)
    end = frill.scale(z=0.65) + k.torus("yellow", 0.52, 0.2, (0, 2.8, 0))
    return (sweet + end.mirror("y")).turn(z=-68).turn(y=14)


@k.recipe("candy cane", "sway", main="red")
def candy_cane():
    radius, shaft, hook = 0.85, 7.2, 1.95
    length = shaft + np.pi * hook + 1.5
    tip = radius * (1 - np.cos(np.linspace(0.1, np.pi / 2, 7)))
    run = np.r_[tip[:-1], np.linspace(radius, length - radius, 64), length - tip[-2::-1]]
    bent = np.clip((run - shaft) / hook, 0, np.pi)
    rise = np.minimum(run, shaft) + hook * np.sin(bent) - np.maximum(run - shaft - np.pi * hook, 0)
    from_end = np.minimum(np.minimum(run, length - run), radius)
    radii = np.sqrt(from_end * (2 * radius - from_end))
    cane = twisted(["red", "white"] * 2, np.column_stack([hook * (np.cos(bent) - 1), rise]), radii, -3.6)
    loop = k.puff("green", k.polygon([(-0.2, 0), (2.1, -0.7), (1.8, 1.3)], 0.35), 0.8)
    loop += k.puff("green", k.polygon([(0, 0.2), (0.6, -2), (1.5, -1.5)], 0.1), 0.4)
    bow = (loop.mirror() + k.ball("green", 0.5, (0, 0, 0.15))).move(0, 3.9, 0.95)
    return (cane + bow + k.torus("green", radius, 0.17, (0, 3.9, 0))).turn(y=12, z=-12)
