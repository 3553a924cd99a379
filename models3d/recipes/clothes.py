"""Things to wear and carry."""

import numpy as np

from models3d import kit as k
from models3d.shared import printed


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


@k.recipe("trousers", "sway", main="denim")
def trousers():
    leg = k.tube("denim", [(1.05, 8.2), (1.35, 6), (1.7, 3.4), (1.95, 0.4)], [1.3, 1.2, 1.02, 0.98], flat_ends=True)
    cloth = k.blend(
        leg.mirror(),
        soft=0.25,
        carve=k.box("denim", (9, 3, 9), (0, -1.1, 0), 0) + k.box("denim", (9, 3, 9), (0, 10.2, 0), 0),
    )
    waist = k.slab("denim", k.rectangle((4.75, 2.7), rounding=1.3), 1.5, (0, 8.75, 0), 0.12, "y")
    waist = k.cut(waist, k.slab("navy", k.rectangle((4.3, 2.25), rounding=1.1), 1.4, (0, 9.6, 0), 0, "y"))
    belt = k.slab(
        "brown",
        k.rectangle((4.9, 2.85), rounding=1.35) - k.rectangle((4.5, 2.45), rounding=1.2),
        0.55,
        (0, 9, 0),
        view="y",
    )
    buckle = k.slab(
        "gold", k.rectangle((0.95, 0.78), (0, 9), 0.12) - k.rectangle((0.55, 0.42), (0, 9)), 0.16, (0, 0, 1.46)
    )
    loops = k.stick(belt, k.box("denim", (0.22, 0.8, 0.14)), (1.35, 9, 0), "z").mirror("xz")
    both = cloth + waist
    stitches = k.seam("amber", both, [(1.15, 8.6, 0), (1.4, 7.8, 0), (2.2, 7.5, 0)], 0.045, "z")
    stitches += k.seam("amber", both, [(0, 8.5, 0), (0, 0.9, 0)], 0.04, "x")
    fly = k.seam("amber", both, [(0.45, 8.6, 0), (0.42, 7.5, 0), (0.05, 7, 0)], 0.045, "z")
    cuff = k.rod("glass", (1.97, 0.1, 0), (1.91, 0.9, 0), 1.1, rounding=0.15)
    return (both + belt + buckle + loops + fly + (stitches + cuff).mirror()).scale(z=0.85)


@k.recipe("socks", "sway", main="red")
def socks():
    outline = k.polygon(
        [
            (-1.35, 9),
            (-1.35, 9),
            (-1.3, 5),
            (-1.4, 2.4),
            (-0.7, 1.3),
            (1.2, 0.7),
            (3.2, -0.1),
            (4.4, 0.7),
            (3.9, 2.1),
            (2, 3.1),
            (1.35, 4.6),
            (1.35, 9),
            (1.35, 9),
        ],
        smooth=True,
    )
    sock = k.slab("red", outline, 1.2, rounding=0.55)
    sock = sock.paint("white", k.stripes(4.2, 7.2, 3)).paint(
        "teal", k.stencil(k.oval(1.6, (-1.2, 1.6))) | k.above(2.5, (1, -0.4, 0))
    )
    cuff = k.box("teal", (2.85, 1.4, 1.3), (0, 8.6, 0), 0.4) + k.capsule(
        "mint", (-0.9, 8.2, 0.62), (-0.9, 9, 0.62), 0.06
    ).row(5, x=0.45).mirror("z")
    sock += cuff
    return sock.turn(z=-4).move(-2.2, -0.5, 0.8) + sock.turn(z=8).move(2.2, 0.3, -0.7)


@k.recipe("shoe", "bounce", main="red", turn=60)
def shoe():
    upper = k.blend(
        k.ball("red", (1.6, 1.5, 3), (0, 1, 1.8)),
        k.capsule("red", (0, 1, -3.1), (0, 3, -3), 1.55, 1.45),
        k.capsule("red", (0, 2.9, -1.5), (0, 1.2, 1.8), 1.4, 1.2),
        k.capsule("red", (0, 1, -3), (0, 1, 1), 1.5),
        soft=0.5,
        carve=k.box("red", (9, 3, 14), (0, -1, 0), 0) + k.capsule("red", (0, 4.3, -3.1), (0, 4.5, -2), 1.25),
    )
    plan = k.polygon(
        [(0, -4.9), (1.35, -4.3), (1.8, -2.6), (1.8, 0), (1.85, 2), (1.3, 4.1), (0, 5.05)], smooth=True, mirror=True
    )
    sole = k.slab("white", plan, 0.95, (0, 0.48, 0), 0.2, "y") + k.slab(
        "navy", plan.buffer(0.03), 0.14, (0, 0.5, 0), 0, "y"
    )
    laces = k.group(k.seam("white", upper, [(-0.85, 0, z), (0.85, 0, z)], 0.12, "y") for z in (-0.5, 0.2, 0.9, 1.6))
    laces += k.tube(
        "white", [(0, 4.2, -0.6), (0.9, 4.9, -0.5), (1.5, 4.5, -0.3), (0.9, 4.1, -0.4), (0, 4.2, -0.6)], 0.1
    ).mirror()
    flash = k.stencil(
        k.polygon([(-3.9, 2.9), (-1.6, 2.5), (-1.8, 2.05), (1, 1.3), (-2.7, 1.45), (-2.4, 1.95), (-3.9, 2.1)]), "x"
    )
    opening = k.ball("wine", (1.1, 0.3, 1.6), (0, 3.55, -2.55))
    return upper.paint("white", k.above(2.9, "z") | flash) + sole + laces + opening


@k.recipe("hat", "bounce", main="tan")
def hat():
    dents = k.ball("tan", (1.1, 0.8, 1.9), (0, 4.25, 0))
    crown = k.blend(k.lathe("tan", [(2.9, 0), (2.45, 4)], rounding=1), carve=dents, soft=1.2, cells=56)
    brim = k.lathe(
        "tan", [(2, 0), (3.5, 0), (4.4, 0), (5.2, 0), (5.2, 0.25), (4.4, 0.25), (3.5, 0.25), (2, 0.25)], rounding=0.1
    )
    brim = brim.warp(
        lambda x, y, z: (x, y + 0.2 * np.maximum(np.hypot(x, z) - 3, 0) ** 2 * (x * x / (x * x + z * z + 1) - 0.15), z)
    )
    band = k.rod("cocoa", (0, 0.2, 0), (0, 1.3, 0), 2.97, 2.84, rounding=0.05)
    feather = k.leaf("red", 3.4, 1.1, 15, tip="amber").turn(z=-40).turn(y=80).move(2.85, 0.6, 0.9)
    return (crown + brim + band + feather).scale(z=1.1).turn(x=5)


@k.recipe("crown", "spin", main="gold", react="spin")
def crown():
    point = k.polygon([(0, 0), (1.42, 0), (1.42, 2.7), (0.6, 3.7), (0, 5.4)], mirror=True)
    point = k.slab("gold", point, 0.3, rounding=0).warp(
        lambda x, y, z: ((3.6 + z + 0.03 * y * y) * np.sin(x / 3.6), y, (3.6 + z + 0.03 * y * y) * np.cos(x / 3.6)), 1.1
    )
    point += k.ball("white", 0.38, (0, 5.5, 4.5))
    gem = k.lathe("red", [(0.55, 0), (0.3, 0.3)], rounding=0, sides=6).turn(x=90).scale(y=1.25).move(0, 1.8, 3.8)
    gems = gem.ring(4) + gem.paint("blue").turn(y=45).ring(4)
    rims = k.torus("gold", 3.75, 0.3, (0, 0.25, 0)) + k.torus("brass", 3.78, 0.12, (0, 0.75, 0))
    velvet = k.lathe("crimson", [(3.4, 0.2), (3.3, 2), (2.2, 3.3), (0, 3.7)])
    return point.ring(8) + gems + rims + velvet


@k.recipe("helmet", "bounce", main="red", turn=45)
def helmet():
    shell = k.hull(
        "red", k.ball("red", (3.7, 3.9, 4.1), (0, 4, 0)), k.torus("red", 2.7, 0.6, (0, 0.7, 0.5)).scale(z=1.25)
    )
    window = k.polygon([(0, 2.7), (5.5, 2.1), (5.5, 5.5), (0, 5)], 0.7)
    shield = k.intersect(
        shell.scale(1.04, about=(0, 4, 0)).paint("navy"), k.slab("black", window, 12, rounding=0, view="x")
    )
    glint = k.seam("glass", shield, [(-2.4, 4.7, 0), (-1.4, 4.9, 0), (-0.3, 4.95, 0)], [0.05, 0.16, 0.05], "z")
    pivots = k.stick(shell, k.rod("silver", (0, 0, 0), (0, 0, 0.35), 0.55, rounding=0.1), (0, 3.9, 0.4), "x").mirror()
    vents = k.stick(shell, k.box("black", (0.25, 0.85, 0.2)), [(x, 1.35, 0) for x in (-0.9, -0.3, 0.3, 0.9)], "z")
    shell = shell.paint("white", k.stripes(-1.1, 1.1, 2, "x", 0.7) & k.above(3)).paint("charcoal", k.below(0.55))
    return shell + shield + glint + pivots + vents


@k.recipe("eyeglasses", "hover", main="charcoal")
def eyeglasses():
    lens = k.polygon([(0.75, 1.25), (4.3, 1.4), (4, -1.4), (1.1, -1.4)], 1)
    frame = k.slab("charcoal", lens.buffer(0.36) - lens, 0.4, rounding=0.14) + k.box(
        "charcoal", (0.8, 0.5, 0.45), (4.65, 0.75, -0.03), 0.15
    )
    glass = k.slab("ice", lens.buffer(0.1), 0.1, rounding=0).mirror()
    glint = k.capsule("white", (1.7, -0.1, 0.04), (2.5, 0.8, 0.04), 0.11).row(2, x=-4.9)
    temple = k.tube("charcoal", [(4.85, 0.75, 0), (4.85, 0.75, -5), (4.6, -0.7, -6.8)], 0.23, rounding=1.2)
    bridge = k.tube("charcoal", [(-0.7, 0.45), (0, 0.75), (0.7, 0.45)], 0.21)
    rivet = k.ball("gold", (0.2, 0.1, 0.06), (4.68, 0.75, 0.2))
    return ((frame + temple + rivet).mirror() + glass + glint + bridge).turn(x=8)


@k.recipe("wrist-watch", "sway", main="brown")
def wrist_watch():
    loop = k.oval((3.1, 4.7), (-3, 0))
    strap = k.slab("brown", loop - loop.buffer(-0.35), 2.6, rounding=0.12, view="x")
    strap += k.tube(
        "sand", [(1.05, y, z) for z, y in loop.exterior.coords[:-1]], 0.04, rounding=0, closed=True
    ).mirror()
    case = k.rod("gold", (0, 0, -0.6), (0, 0, 0.6), 2.6, rounding=0.25) + k.torus("gold", 2.35, 0.22, (0, 0, 0.62), "z")
    case += k.box("gold", (0.4, 1.5, 0.75), (1.45, 0, 0), 0.15).turn(x=-30).move(0, 2.25, -0.45).mirror("xy")
    dial = k.rod("white", (0, 0, 0.5), (0, 0, 0.66), 2.25) + k.box("slate", (0.1, 0.32, 0.06), (0, 1.85, 0.67), 0).ring(
        12, "z"
    )
    dial += k.box("navy", (0.2, 0.5, 0.08), (0, 1.78, 0.68), 0).ring(4, "z")
    hands = k.capsule("navy", (0, 0, 0.74), (-0.95, 0.6, 0.74), 0.12) + k.capsule(
        "navy", (0, 0, 0.76), (1.35, 0.95, 0.76), 0.09
    )
    hands += k.capsule("red", (0, 0, 0.82), (-0.4, -1.6, 0.82), 0.04) + k.ball("gold", 0.2, (0, 0, 0.78))
    winder = k.rod("gold", (2.5, 0, 0), (3.1, 0, 0), 0.36, rounding=0.08)
    return (strap + case + dial + hands + winder).turn(x=-8)


@k.recipe("backpack", "bounce", main="orange", turn=-35)
def backpack():
    outline = k.polygon([(0, 0), (2.6, 0.1), (3.4, 1.2), (3.3, 5), (2.4, 7.7), (0, 8.6)], smooth=True, mirror=True)
    bag = k.slab("orange", outline, 3.8, rounding=0.9)
    zipper = k.tube(
        "cocoa", [(x, y, 1.2) for x, y in outline.buffer(-0.02).exterior.coords[:-1]], 0.08, rounding=0, closed=True
    )
    pocket = k.box("teal", (4.6, 3.3, 1.8), (0, 2.5, 2), 0.65) + k.capsule(
        "navy", (-1.7, 3.3, 2.9), (1.7, 3.3, 2.9), 0.08
    )
    pocket += k.box("yellow", (0.25, 0.75, 0.15), (1.1, 2.95, 2.98))
    badge = (
        k.box("brown", (1.1, 1.1, 0.16), rounding=0.06).turn(z=45)
        + k.box("cream", (0.1, 0.55, 0.2), (0.17, 0, 0), 0).mirror()
    )
    side_pocket = k.box("teal", (1.3, 2.7, 2), (3.35, 2.1, -0.1), 0.5)
    strap = k.slab(
        "navy",
        k.stroke([(-1.6, 7.2), (-3.2, 7.3), (-4.4, 5), (-3.7, 2), (-1.7, 0.9)], 0.4),
        1.1,
        (1.7, 0, 0),
        0.15,
        "x",
    )
    hanger = k.tube("navy", k.arc(1.05, -10, 190, (0, 8.5)), 0.2, rounding=0)
    return (
        bag.paint("brown", k.below(0.8))
        + zipper
        + pocket
        + badge.move(0, 5.9, 1.92)
        + (side_pocket + strap).mirror()
        + hanger
    )


@k.recipe("purse", "sway", main="magenta")
def purse():
    bag = k.hull(
        "magenta",
        k.box("magenta", (8.6, 1.8, 3.4), (0, 0.9, 0), 0.85),
        k.box("magenta", (6.8, 1.2, 1.6), (0, 5, 0), 0.55),
    )
    outline = k.polygon([(0, -2.7), (2.4, -2.1), (3.3, -0.9), (3.1, 0), (3.1, 0), (0, 0)], smooth=True, mirror=True)
    flap = (
        k.slab("pink", outline, 0.3, rounding=0.12)
        + k.box("gold", (1.1, 1, 0.3), (0, -2.5, 0.15), 0.14)
        + k.ball("brass", 0.24, (0, -2.5, 0.3))
    )
    fold = k.box("pink", (6.2, 0.7, 1.95), (0, 5.38, 0), 0.33)
    handle = k.tube("wine", [(-2.2, 6.1), (-1.9, 8.2), (0, 9.4), (1.9, 8.2), (2.2, 6.1)], 0.24)
    rings = k.torus("gold", 0.36, 0.11, (2.2, 5.95, 0), "z").mirror()
    return (
        bag
        + flap.turn(x=-12).move(0, 5.35, 0.85)
        + fold
        + handle
        + rings
        + k.ball("gold", 0.25, (3, 0, 0.8)).mirror("xz")
    )


@k.recipe("suitcase", main="chestnut", react="jump")
def suitcase():
    case = k.box("chestnut", (10, 6.8, 3.2), rounding=0.6) + k.slab(
        "cocoa", k.rectangle((10.1, 6.9), rounding=0.6), 0.16
    )
    corners = k.box("cocoa", (1.4, 1.4, 1.2), (4.38, 2.78, 1.08), 0.55).mirror("xyz")
    strap = k.slab("sand", k.rectangle((3.4, 7), rounding=0.65), 0.7, (2.8, 0, 0), view="x")
    strap += k.slab(
        "gold", k.rectangle((1.1, 1), (2.8, 1.6), 0.15) - k.rectangle((0.66, 0.56), (2.8, 1.6)), 0.2, (0, 0, 1.73)
    )
    handle = (
        k.tube("cocoa", [(-1.4, 3.4), (-1.3, 4.8), (1.3, 4.8), (1.4, 3.4)], 0.3, rounding=0.7)
        + k.box("gold", (0.8, 0.4, 0.9), (1.4, 3.5, 0)).mirror()
    )
    stickers = printed(
        1.6,
        ("white", k.oval(1, (-1, 0.9))),
        ("teal", k.oval(0.82, (-1, 0.9))),
        ("yellow", k.star(5, 0.65, 0.28, (-1, 0.9))),
    )
    stickers += (
        printed(1.6, ("white", k.rectangle((2.2, 1.4), rounding=0.15)), ("red", k.rectangle((1.9, 0.45))))
        .turn(z=14)
        .move(0.8, -1.4)
    )
    return case + corners + strap.mirror() + handle + stickers
