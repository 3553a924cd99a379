"""Decorations for feasts, and things to dress up in."""

import numpy as np

from models3d import kit as k


@k.recipe("balloon", "hover", main="red", react="pulse")
def balloon():
    skin = k.lathe("red", [(0.2, 0), (1.3, 0.8), (2.6, 2.5), (3.05, 4.4), (2.4, 6.3), (1.2, 7.1), (0, 7.3)], sides=40)
    knot = k.lathe("red", [(0.5, -0.65), (0.5, -0.45), (0.2, -0.05), (0.25, 0.1)], rounding=0.1)
    glint = k.seam("blush", skin, [(-2.05, 4.5, 0), (-1.8, 5.4, 0), (-1.1, 6.1, 0)], [0.08, 0.2, 0.1], "z")
    string = k.tube("gold", [(0, -0.5), (0.35, -1.5), (-0.45, -2.6), (0.3, -3.6), (-0.1, -4.4)], 0.09)
    return (skin + knot + glint + string + k.torus("gold", 0.24, 0.08, (0, -0.1, 0))).turn(y=22, z=-5)


@k.recipe("christmas tree", "sway", main="green")
def christmas_tree():
    def tier(radius, bottom, height):
        def scalloped(x, y, z):
            return x, y - 0.17 * (np.hypot(x, z) / radius) ** 3 * np.cos(9 * np.arctan2(x, z)), z

        profile = [(0.85, 0), (1, 0.08), (0.62, 0.42), (0.3, 0.75), (0, 1.05)]
        cone = k.lathe("green", np.multiply(profile, (radius, height)), (0, bottom, 0), 0.3, 45)
        return cone.warp(scalloped)

    boughs = tier(3.8, 1.5, 4.2) + tier(3, 3.8, 3.7) + tier(2.15, 6, 3.3)
    colors, baubles = ["red", "yellow", "red", "sky"], []
    for row, (y, count) in enumerate([(2.45, 8), (4.65, 7), (6.75, 5), (7.9, 3)]):
        for i, angle in enumerate(np.linspace(0, 2 * np.pi, count, endpoint=False) + 0.45 * row):
            bauble = k.ball(colors[(i + row) % 4], 0.4 - 0.03 * row, (0, 0, 0.12), 12)
            baubles.append(k.stick(boughs, bauble, (0, y, 0), (np.sin(angle), 0, np.cos(angle))))
    star = k.puff("yellow", k.soften(k.star(5, 1.35, 0.65), 0.1), 0.8, (0, 9.9, 0))
    tub = k.rod("red", (0, -1.1, 0), (0, 0.1, 0), 1.15, 1.45, 0.12) + k.rod("brown", (0, 0, 0), (0, 1.8, 0), 0.6)
    return (boughs + baubles + star + tub).turn(y=14)


@k.recipe("egg", "rock", main="sky", react="shake")
def egg():
    angles = np.linspace(0, np.pi, 23)
    profile = np.column_stack([3.4 * np.sin(angles) * (1 + 0.16 * np.cos(angles)), 4.5 - 4.5 * np.cos(angles)])
    shell = k.lathe("sky", profile, rounding=0, sides=40)

    def around(heights):
        turns = np.linspace(0, 2 * np.pi, len(heights), endpoint=False)
        radii = np.interp(heights, profile[:, 1], profile[:, 0])
        return np.column_stack([radii * np.sin(turns), heights, radii * np.cos(turns)])

    zigzag = k.tube("magenta", around(np.tile([3.75, 4.2, 4.65, 4.2], 10)), 0.17, 0.1, closed=True, sides=6)
    dots = k.stick(shell, k.ball("white", (0.36, 0.36, 0.08), sides=12), [*around([6.8] * 9), *around([1.8] * 10)])
    painted = shell.paint("yellow", k.between(3, 5.4)).paint("rose", k.above(7.9) | k.below(0.8))
    borders = [k.tube("white", around([y] * 36), 0.11, 0, closed=True) for y in (3, 5.4)]
    return (painted + zigzag + dots + borders).turn(x=-8, z=-8)


@k.recipe("bow", "breathe", main="rose")
def bow():
    outline = k.polygon(
        [(0, 0.5), (1.8, 1.9), (3.9, 2.9), (5, 1.6), (4.9, -0.8), (3.8, -1.8), (1.8, -1.2), (0, -0.5)], smooth=True
    )
    loop = k.puff("rose", outline, 2.5)
    folds = k.seam("magenta", loop, [(0.8, 0.3, 0), (1.6, 0.65, 0), (2.4, 1.1, 0)], [0.14, 0.04], "z")
    folds += k.seam("magenta", loop, [(0.8, -0.2, 0), (1.6, -0.3, 0), (2.4, -0.45, 0)], [0.14, 0.04], "z")
    tail = k.puff("rose", k.polygon([(-0.3, 0), (1, 0), (4, -4.6), (2.6, -4.3), (2, -5.7)], 0.14), 0.8, (0, 0, -0.3))
    dot = k.ball("white", (0.3, 0.3, 0.07), sides=12)
    dots = k.stick(loop, dot, [(3.3, 1.9, 0), (4.3, 0.9, 0), (3.1, 0.3, 0), (3.9, -0.8, 0)], "z")
    dots += k.stick(tail, dot, [(1.6, -2.5, 0), (2.4, -3.6, 0)], "z")
    knot = k.box("rose", (1.8, 2.1, 2.1), rounding=0.8)
    return ((loop + folds + tail + dots).mirror() + knot).turn(x=-10, y=12)


@k.recipe("dress", "sway", main="rose", react="spin")
def dress():
    def gathered(x, y, z):
        swell = 1 + 0.07 * np.clip(1 - y / 5.2, 0, 1) * np.cos(10 * np.arctan2(x, z))
        return swell * x, y, 0.72 * swell * z

    skirt = k.lathe("rose", [(4.1, 0.5), (4.1, 0.5), (3.5, 2.3), (2.4, 4.2), (1.2, 5.3)], sides=60).warp(gathered)
    hem = k.lathe("white", [(4.1, 0), (4.35, 0.1), (3.95, 0.8)], rounding=0, sides=60).warp(gathered)
    bodice = k.lathe("rose", [(1.25, 5), (1.4, 6), (1.7, 7.3), (1.55, 8.3), (0.8, 8.75)]).scale(z=0.68)
    bodice = k.cut(bodice, k.ball("blush", (0.95, 1, 1.3), (0, 8.9, 0.35)))
    sleeve = k.ball("rose", (1, 0.9, 0.85)) + k.torus("white", 0.58, 0.17, (0.75, 0, 0), "x")
    sash = k.rod("white", (0, 5, 0), (0, 5.65, 0), 1.45, rounding=0.15).scale(z=0.74)
    loop = k.puff("magenta", k.polygon([(-0.1, 0), (1.2, -0.55), (1.2, 0.65)], 0.2), 0.5)
    sash += (loop.mirror() + k.ball("magenta", 0.3)).move(0, 5.35, 1.2)
    buttons = k.stick(bodice, k.ball("white", 0.15), [(0, 6.5, 0), (0, 7.2, 0)], "z")
    dots = [
        k.stick(skirt, k.ball("white", (0.22, 0.22, 0.06), sides=10), (0, y, 0), (np.sin(angle), 0, np.cos(angle)))
        for y, shift in [(1.6, 0), (2.7, 0.5), (3.8, 0)]
        for angle in (np.arange(10) + shift) * np.pi / 5
    ]
    return (skirt + hem + bodice + sleeve.turn(z=-35).move(1.95, 7.8).mirror() + sash + buttons + dots).turn(x=-5, y=12)


@k.recipe("ring", "spin", main="gold", react="spin")
def ring():
    def circle(radius, y, shift):
        angles = (np.arange(9) + shift) * np.pi / 4
        return np.column_stack([radius * np.sin(angles), y + 0 * angles, radius * np.cos(angles)])

    band = k.torus("gold", 3, 0.42, axis="z").scale(z=1.7)
    setting = k.lathe("gold", [(0.75, 3.1), (0.75, 3.6), (1.25, 4.2)], rounding=0.1)
    setting += k.tube("gold", [(0, 3.6, 0.7), (0, 5.15, 2.1), (0, 5.55, 1.9)], 0.16, 0.2).turn(y=45).ring(4)
    table, girdle = circle(1.25, 6.4, 0.5), circle(2.1, 5.3, 0)
    facets = [("ice", table)]
    for i in range(8):
        facets += [
            (("sky", "glass")[i % 2], [table[i], girdle[i], girdle[i + 1]]),
            ("ice", [table[i], table[(i + 1) % 8], girdle[i + 1]]),
            (("glass", "sky")[i % 2], [girdle[i], girdle[i + 1], (0, 3.2, 0)]),
        ]
    gem = [k.hull(color, corners, [(0, 5, 0)], crease_deg=1) for color, corners in facets]
    return band + setting + gem
