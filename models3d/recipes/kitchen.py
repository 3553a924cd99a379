"""Crockery, cutlery and cookware."""

import numpy as np

from models3d import kit as k
from models3d.shared import propped


@k.recipe("teapot", "rock", main="teal", turn=-10)
def teapot():
    pot = k.lathe("teal", [(1.9, 0.3), (2.9, 1.2), (3.2, 2.5), (2.7, 4), (1.7, 4.8)])
    spout = k.tube("teal", [(2.6, 1.8), (3.9, 2.3), (4.5, 3.7), (5.3, 4.7)], [0.9, 0.66, 0.45, 0.36], flat_ends=True)
    spout = k.cut(spout, k.ball("navy", 0.27, (5.3, 4.7, 0)))
    handle = k.tube("teal", [(-2.5, 3.8), (-4, 4.3), (-5, 3.3), (-4.3, 1.9), (-2.7, 1.4)], [0.36, 0.3])
    lid = k.lathe("white", [(1.75, 4.8), (1.4, 5.3), (0.6, 5.6), (0, 5.65)]) + k.ball("gold", 0.48, (0, 6, 0))
    rims = k.torus("gold", 1.78, 0.14, (0, 4.82, 0))
    rims += k.rod("white", (0, 0, 0), (0, 0.4, 0), 2.1, rounding=0.15)
    dot = k.ball("white", (0.38, 0.38, 0.06), sides=12)
    dots = k.stick(pot, dot, (0, 3.5, 3)).ring(9) + k.stick(pot, dot, (0, 2, 3.1)).turn(y=20).ring(9)
    return pot + spout + handle + lid + rims + dots


@k.recipe("mug", main="red", turn=-10, react="jump")
def mug():
    wall = [(2.9, 0), (3, 6.6), (2.55, 6.6), (2.5, 0.6)]
    cup = k.lathe("red", wall, rounding=0.3)
    cup = cup.paint("white", k.where(lambda x, y, z: np.hypot(x, z) - 2.8) & k.above(1))
    heart = k.polygon(
        [(0, 2), (0, 2), (1.2, 3.2), (1.2, 4.2), (0.5, 4.4), (0, 3.9), (0, 3.9), (-0.5, 4.4), (-1.2, 4.2), (-1.2, 3.2)],
        smooth=True,
    )
    cup = cup.paint("white", k.stencil(heart))
    handle = k.tube("red", [(2.98, 5.3), (4.4, 5.4), (5.3, 3.9), (4.5, 2), (2.98, 1.5)], 0.4).scale(z=1.3)
    coffee = k.rod("brown", (0, 1, 0), (0, 6, 0), 2.6)
    wisp = k.tube("white", [(0, 7), (0.35, 7.7), (-0.25, 8.6), (0.15, 9.4)], [0.06, 0.22, 0.18, 0.04])
    return cup + handle + coffee + wisp.move(-1.1).row(3, x=1.1)


@k.recipe("cup", main="sky", react="jump")
def cup():
    wall = k.lathe("sky", [(2.1, 0), (3.1, 7.6), (2.9, 7.6), (2, 0.5)], rounding=0.15)
    wall = wall.paint("white", k.where(lambda x, y, z: np.hypot(x, z) - 2 - y / 7.6) & k.above(1))
    bands = k.lathe("white", [(2.5, 2.8), (2.76, 4.8)], rounding=0)
    dots = k.stick(bands, k.ball("sky", (0.45, 0.45, 0.06), sides=12), (0, 3.8, 3)).ring(10)
    straw = k.tube("red", [(0.3, 6), (1.3, 10), (3.1, 10.6)], 0.24, 0.6, flat_ends=True)
    return (
        wall
        + bands
        + dots
        + straw
        + k.torus("white", 3.05, 0.19, (0, 7.6, 0))
        + k.rod("orange", (0, 6, 0), (0, 6.8, 0), 2.75, 2.85)
    )


@k.recipe("teacup", "rock", main="pink")
def teacup():
    outside = [(1.3, 0.7), (2.4, 1.5), (3.05, 3), (3.4, 4.7)]
    china = k.lathe("pink", outside + [(3.4, 4.7), (3.25, 4.7), (3.25, 4.7), (2.9, 3.3)], sides=40)
    blossom = k.ball("white", (0.2, 0.27, 0.07), (0, 0.32, 0), 8).ring(5, "z") + k.ball(
        "amber", (0.17, 0.17, 0.12), sides=8
    )
    flowers = k.stick(china, blossom, (0, 3.1, 3.4)).ring(8)
    saucer = k.lathe("white", [(2, 0), (3.6, 0.35), (4.8, 1.05), (4.8, 1.05), (3.5, 0.55), (0, 0.35)])
    gilt = k.torus("gold", 3.33, 0.11, (0, 4.7, 0)) + k.torus("gold", 4.78, 0.1, (0, 1.05, 0))
    gilt += k.rod("gold", (0, 0.3, 0), (0, 0.8, 0), 1.6, 1.3)
    gilt += k.tube("gold", [(3.2, 3.8), (4.2, 4.5), (5, 3.8), (4.2, 2.5), (2.7, 1.9)], [0.22, 0.17])
    return china + flowers + saucer + gilt + k.rod("chestnut", (0, 3.5, 0), (0, 4.25, 0), 2.95, 3.2)


@k.recipe("bowl", "rock", main="blue")
def bowl():
    outside = [(2, 0.5), (3.6, 1.5), (4.6, 3.1), (5, 4.8)]
    inside = [(4.75, 4.8), (4.3, 3.1), (3.2, 1.7), (0, 0.9)]
    china = k.lathe("blue", [*outside, outside[-1], inside[0], *inside])
    lining = k.lathe(
        "white",
        [
            (4.77, 4.8),
            (4.32, 3.1),
            (3.22, 1.7),
            (0, 0.88),
            (0, 0.88),
            (0, 1),
            (0, 1),
            (3.1, 1.75),
            (4.22, 3.1),
            (4.7, 4.8),
            (4.77, 4.8),
        ],
    )
    dots = k.stick(china, k.ball("white", (0.36, 0.36, 0.06), sides=12), (0, 3.3, 5)).ring(16)
    foot = k.rod("white", (0, 0, 0), (0, 0.65, 0), 2.15, rounding=0.15)
    return china + lining + dots + foot + k.torus("white", 4.86, 0.18, (0, 4.8, 0))


@k.recipe("beer-mug", main="amber", react="jump")
def beer_mug():
    beer = k.rod("amber", (0, 0.8, 0), (0, 7, 0), 2.75, 2.6)
    glass = k.lathe("ice", [(3.05, 0), (3.05, 0.6), (2.8, 1.1)], rounding=0.25) + k.rod(
        "ice", (0, 6.3, 0), (0, 7.2, 0), 2.72, rounding=0.15
    )
    flutes = k.capsule("yellow", (0, 1.9, 2.5), (0, 5.4, 2.42), 0.42).ring(11)
    handle = k.tube("ice", [(2.5, 5.9), (5, 5.9), (5, 2.4), (2.5, 1.6)], 0.5, 1.3)
    foam = k.blend(
        k.ball("white", (2.3, 1.2, 2.3), (0, 7.9, 0)),
        k.ball("white", 0.95, (0, 7.5, 2.1)).ring(8),
        k.ball("white", 1, (0.6, 8.5, 0.7)).ring(3),
        k.capsule("white", (-0.9, 7, 2.5), (-0.9, 5.3, 2.65), 0.55, 0.42),
        k.capsule("white", (1.9, 7, 1.9), (1.95, 6.1, 1.95), 0.5, 0.4),
        soft=0.25, triangles=1800, cells=44,
    )  # fmt: skip
    return beer + glass + flutes + handle + foam


@k.recipe("wineglass", "rock", main="wine")
def wineglass():
    stem = [(2, 0), (2, 0.12), (2, 0.12), (0.6, 0.4), (0.22, 1.1), (0.2, 3.4), (0.6, 4.3)]
    outside = [(0.3, 4.1), (1.7, 4.9), (2.45, 6.4), (2.35, 8.2), (1.9, 10)]
    bowl = k.lathe("ice", [*outside, (1.9, 10), (1.8, 10), (1.8, 10), (2.2, 8.2)])
    bowl = bowl.paint("wine", k.between(4.6, 7.4))
    gleam = k.seam("white", bowl, [(0.1, 5.6, 0), (-0.2, 6.8, 0), (-0.1, 8.8, 0)], [0.04, 0.12, 0.04], "z")
    return k.lathe("ice", stem) + bowl + gleam + k.torus("glass", 1.86, 0.1, (0, 10, 0))


@k.recipe("wine-bottle", "rock", main="forest")
def wine_bottle():
    shoulder = [(1.55, 6), (1.3, 7), (0.68, 7.8), (0.54, 8.8), (0.52, 10.6)]
    bottle = k.lathe("forest", [(1.3, 0), (1.55, 0.35), (1.55, 0.35), (1.55, 6), *shoulder])
    foil = k.lathe("wine", [(0.6, 9), (0.58, 10.3), (0.67, 10.35), (0.67, 10.8)], rounding=0.05)
    foil += k.rod("gold", (0, 8.8, 0), (0, 9.05, 0), 0.62) + k.rod(
        "tan", (0, 10.7, 0), (0, 11.4, 0), 0.44, rounding=0.08
    )
    label = k.rod("ivory", (0, 1.5, 0), (0, 5.3, 0), 1.6) + k.rod("gold", (0, 1.35, 0), (0, 1.6, 0), 1.62).row(2, y=3.8)
    bunch = [(0.42 * (i - row / 2), 2.5 + 0.38 * row, 0) for row in range(4) for i in range(row + 1)]
    grapes = k.stick(label, k.ball("wine", (0.22, 0.22, 0.08), sides=10), bunch, "z")
    grapes += k.stick(label, k.ball("green", (0.45, 0.22, 0.08), sides=10).turn(z=30), (0.25, 4.25, 0), "z")
    return bottle + foil + label + grapes.turn(y=20)


@k.recipe("frying-pan", main="charcoal", react="jump")
def frying_pan():
    pan = k.lathe("charcoal", [(3.2, 0), (4, 1.3), (3.75, 1.3), (3.05, 0.3)], rounding=0.25)
    pan += k.torus("steel", 3.88, 0.14, (0, 1.25, 0)) + k.box("silver", (1.6, 0.3, 0.7), (4.5, 1.15, 0))
    grip = k.polygon([(5, -0.45), (9.3, -0.7), (9.3, 0.7), (5, 0.45)], 0.4) - k.oval(0.25, (8.6, 0))
    handle = k.slab("red", grip, 0.55, (0, 1.2, 0), 0.2, "y")
    white = k.polygon([(1.9, 0), (1.2, 1.4), (0, 1.5), (-1.4, 1.4), (-1.7, 0), (-1, -1.5), (0.8, -1.6)], smooth=True)
    egg = k.slab("white", white, 0.25, (0, 0.4, 0), 0.11, "y") + k.ball("amber", (0.75, 0.45, 0.75), (0.1, 0.5, 0))
    return (pan + handle + egg).turn(y=35).turn(x=28, y=28)


def cutlery_handle(color, top):
    """From the origin up to a steel collar at y = `top`."""
    grip = k.lathe(color, [(0, 0), (0.55, 0.25), (0.68, 1.1), (0.5, 0.65 * top), (0.4, top)])
    return (grip + k.rod("gold", (0, top - 0.1, 0), (0, top + 0.25, 0), 0.44, rounding=0.08)).scale(z=0.7)


@k.recipe("fork", "hover", main="red")
def fork():
    head = k.polygon([(0, 4.5), (0.26, 4.5), (0.3, 7), (0, 7)], mirror=True)
    head = k.soften(head | (k.oval((1.25, 1.5), (0, 7.9)) & k.rectangle((3, 2), (0, 7.2))), 0.22)
    for x in (-1.04, -0.35, 0.35, 1.04):
        head |= k.polygon(
            [(x - 0.2, 7.8), (x + 0.2, 7.8), (x + 0.18, 9.8), (x + 0.06, 11), (x - 0.06, 11), (x - 0.18, 9.8)]
        )
    steel = k.slab("silver", head, 0.26, rounding=0.05).warp(
        lambda x, y, z: (x, y, z + 0.07 * np.maximum(y - 8, 0) ** 2), 0.7
    )
    return propped(steel + cutlery_handle("red", 4.8))


@k.recipe("spoon", "hover", main="blue")
def spoon():
    scoop = k.lathe(
        "silver",
        [(0, -0.75), (1, -0.5), (1.6, 0), (1.6, 0), (1.5, 0.08), (1.5, 0.08), (0.9, -0.36), (0, -0.58)],
        sides=36,
    )
    scoop = scoop.turn(x=90).warp(lambda x, y, z: (x * (1 - 0.07 * y), 1.4 * y + 8.9, z))
    neck = k.capsule("silver", (0, 4.6, 0), (0, 6.6, 0), 0.27, 0.32).scale(z=0.55)
    return propped(scoop + neck + cutlery_handle("blue", 4.8))


@k.recipe("knife", "hover", main="brown")
def knife():
    edge = [
        (-0.6, 4.2),
        (-0.6, 4.2),
        (1.6, 4.2),
        (1.6, 4.2),
        (1.5, 7.5),
        (0.8, 10),
        (-0.5, 11.8),
        (-0.5, 11.8),
        (-0.62, 9),
    ]
    outline = k.polygon(edge, smooth=True)
    flat = k.polygon([(x - 0.45 * (x > 0), y - 0.7 * (y > 11)) for x, y in edge], smooth=True)
    blade = k.slab("mist", outline, 0.1, rounding=0.04) + k.slab("silver", flat, 0.2)
    grip = k.polygon([(-0.62, 0), (0.9, -0.1), (0.85, 0.7), (0.5, 1.1), (0.62, 2.4), (0.5, 4), (-0.62, 4)], 0.25)
    handle = k.slab("brown", grip, 0.7, rounding=0.25) + k.box("silver", (1.35, 0.5, 0.74), (0, 4.05, 0), 0.16)
    rivets = k.ball("gold", (0.17, 0.17, 0.07), (-0.03, 0.8, 0.35)).row(3, y=1.15).mirror("z")
    return propped(blade + handle + rivets, -50)


@k.recipe("bottle opener", "hover", main="wood")
def bottle_opener():
    head = k.polygon([(0, 4.5), (0.55, 4.5), (0.7, 5.8), (1.9, 7.4), (2, 9.3), (0, 9.9)], 0.6, mirror=True)
    mouth = k.polygon([(0, 6.9), (0.8, 6.9), (1.35, 7.8), (1.35, 8.8), (0, 9.15)], 0.3, mirror=True) - k.oval(
        (0.7, 0.45), (0, 6.9)
    )
    grip = k.slab(
        "wood",
        k.polygon([(0, 0), (0.95, 0), (0.72, 5), (0, 5)], 0.55, mirror=True) - k.oval(0.24, (0, 1.1)),
        0.9,
        rounding=0.3,
    )
    rivets = k.ball("gold", (0.2, 0.2, 0.08), (0, 2.4, 0.45)).row(2, y=1.6).mirror("z")
    crimp = k.slab("crimson", k.star(21, 1.35, 1.12), 0.3, rounding=0)
    crown_cap = (
        crimp
        + k.rod("red", (0, 0, 0), (0, 0, 0.45), 1.1, rounding=0.12)
        + k.slab("white", k.star(5, 0.7, 0.3), 0.06, (0, 0, 0.45), 0)
    )
    return propped(k.slab("silver", head - mouth, 0.35, rounding=0.12) + grip + rivets + crown_cap.move(3.3, 5.3), -38)
