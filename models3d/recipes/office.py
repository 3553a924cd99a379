"""Paper, pens and what else is on a desk."""

import numpy as np

from models3d import kit as k
from models3d.shared import digits, printed


@k.recipe("envelope", "hover", main="ivory")
def envelope():
    sheet = k.slab("white", k.rectangle((10, 6.6), rounding=0.2), 0.4)
    border = k.rectangle((9.9, 6.5)) - k.rectangle((9.1, 5.7))
    for color, start in (("red", -9), ("blue", -8.1)):
        slants = [k.polygon([(x, -4), (x + 0.55, -4), (x + 6.55, 4), (x + 6, 4)]) for x in np.arange(start, 5, 1.8)]
        sheet += [k.slab(color, slant & border, 0.46, rounding=0) for slant in slants if slant.intersects(border)]
    pocket = k.slab("ivory", k.rectangle((9.1, 5.7)), 0.5)
    flap = k.slab("ivory", k.polygon([(-4.7, 2.85), (4.7, 2.85), (0, -0.9)], 0.1), 0.24, (0, 0, 0.3))
    folds = k.tube("tan", [(-4.45, 2.72, 0.38), (0, -0.85, 0.38), (4.45, 2.72, 0.38)], 0.07, rounding=0.3)
    folds += k.capsule("tan", (4.45, -2.75, 0.25), (1.1, 0.05, 0.25), 0.06).mirror()
    seal = k.rod("crimson", (0, -0.5, 0.3), (0, -0.5, 0.58), 0.75, rounding=0.1)
    seal += k.torus("red", 0.48, 0.07, (0, -0.5, 0.58), "z")
    return (sheet + pocket + flap + folds + seal).turn(x=-10)


@k.recipe("book", main="crimson", react="jump")
def book():
    cover = k.box("crimson", (7, 9.4, 0.3), (0, 0, 1.05), 0.12).mirror("z")
    spine = k.slab("crimson", k.oval((0.65, 1.2), (-3.4, 0)), 9.4, rounding=0.1, view="y")
    spine += k.slab("gold", k.oval((0.72, 1.25), (-3.4, 0)), 0.25, (0, 2.9, 0), view="y").row(2, y=0.7).mirror("y")
    pages = k.box("ivory", (6.6, 8.9, 1.85), (-0.05, 0, 0), 0) + k.box(
        "sand", (6.63, 8.93, 0.04), (-0.05, 0, -0.6), 0
    ).row(5, z=0.3)
    border = k.rectangle((5.2, 8), (0.3, 0), 0.2) - k.rectangle((4.9, 7.7), (0.3, 0), 0.1)
    title = k.rectangle((2.9, 0.3), (0.3, 2.3)) | k.rectangle((2, 0.22), (0.3, 1.65))
    gilding = printed(
        1.2,
        ("gold", border | k.star(5, 1.3, 0.55, (0.3, -1.5))),
        ("cream", k.rectangle((3.8, 1.9), (0.3, 2), 0.2)),
        ("wine", title),
    )
    ribbon = k.slab("blue", k.polygon([(1, 4), (1.8, 4), (1.8, 5.7), (1.4, 5.35), (1, 5.7)]), 0.08, rounding=0)
    return (cover + spine + pages + gilding + ribbon).turn(y=-8)


@k.recipe("calculator", main="slate")
def calculator():
    case = k.slab("slate", k.rectangle((7, 10), rounding=0.7), 1, rounding=0.3)
    case += printed(
        0.5, ("black", k.rectangle((6, 2.2), (0, 3.3), 0.25)), ("mint", k.rectangle((5.6, 1.8), (0, 3.3), 0.12))
    )
    case += digits("black", "12345", 1.1, (0.4, 3.3, 0.56))
    dash, upright = k.rectangle((0.66, 0.14)), k.rectangle((0.14, 0.66))
    signs = {
        "÷": dash | k.oval(0.09, (0, 0.25)) | k.oval(0.09, (0, -0.25)),
        "×": k.mirrored(k.stroke([(-0.22, -0.22), (0.22, 0.22)], 0.14)),
        "-": dash,
        "+": dash | upright,
        "=": k.rectangle((0.66, 0.46)) - k.rectangle((1, 0.18)),
        ".": k.oval(0.11, (0, -0.2)),
    }
    for index, name in enumerate("789÷456×123-0.=+"):
        key = k.box(
            "leaf" if name == "=" else "orange" if index % 4 == 3 else "white", (1.25, 1.25, 0.6), rounding=0.14
        )
        key += printed(0.3, ("black", signs[name])) if name in signs else digits("black", name, 0.65, (0, 0, 0.3))
        case += key.move(index % 4 * 1.55 - 2.325, 1.05 - index // 4 * 1.6, 0.5)
    return case.turn(x=-18)


@k.recipe("paper clip", "sway", main="steel")
def paper_clip():
    wire = [
        [(-0.75, 1.6)],
        k.arc(0.75, 180, 360, (0, -2.4)),
        k.arc(1.1, 0, 180, (-0.35, 3.9)),
        k.arc(1.45, 180, 360, (0, -3.6)),
        [(1.45, 2.2)],
    ]
    return k.tube("steel", np.concatenate(wire) * (1.15, 1), 0.21, rounding=0, sides=14).turn(z=-35)


@k.recipe("pen", "sway", main="blue")
def pen():
    barrel = k.lathe("blue", [(0.62, 3.6), (0.7, 6), (0.62, 9.6)], rounding=0.15)
    grip = k.rod("navy", (0, 1.5, 0), (0, 3.7, 0), 0.6, 0.66) + k.torus("navy", 0.6, 0.08, (0, 1.9, 0)).row(4, y=0.45)
    tip = k.lathe("silver", [(0.08, 0), (0.14, 0.4), (0.45, 1), (0.6, 1.55)]) + k.ball("navy", 0.1)
    bands = k.rod("gold", (0, 5.6, 0), (0, 5.9, 0), 0.74, rounding=0.05) + k.rod(
        "silver", (0, 9.3, 0), (0, 9.8, 0), 0.67, 0.55, rounding=0.08
    )
    button = k.rod("silver", (0, 9.7, 0), (0, 10.7, 0), 0.33, rounding=0.12)
    clip = (
        k.tube("silver", [(0.5, 9.4), (1.1, 9.4), (1, 6.6), (0.75, 6.3)], 0.13, rounding=0.3).scale(z=1.8).turn(y=-25)
    )
    ink = k.tube(
        "navy",
        [
            (0, 0, 0),
            (-0.7, 0, 0.9),
            (0.6, 0, 1.2),
            (1.6, 0, 0),
            (1.9, 0, 1.2),
            (3.2, 0, -0.1),
            (3.7, 0, 0.9),
            (5, 0, 0),
        ],
        0.07,
    )
    return (barrel + grip + tip + bands + button + clip).turn(z=-38) + ink


@k.recipe("scissors", "sway", main="red")
def scissors():
    blade = k.slab(
        "silver",
        k.polygon([(-0.3, -1.5), (0.4, -1.5), (0.3, 0), (0.3, 6), (-0.3, 4.8), (-0.65, 2), (-0.6, 0)], 0.06),
        0.2,
    )
    blade += k.slab("white", k.polygon([(0.33, 0.8), (0.33, 5.9), (0.08, 5), (0.05, 0.8)]), 0.23, rounding=0)
    loop = (k.oval((1.3, 1.65), (0.5, -3.6)) | k.stroke([(0.05, -1.3), (0, -2.6)], 0.85)) - k.oval(
        (0.75, 1.1), (0.5, -3.6)
    )
    half = (
        (blade + k.slab("red", k.soften(loop, 0.2), 0.6, rounding=0.24))
        .limb("hinge", (0, 0, 0), (0, 6, 0), towards="x", amount=0.6)
        .turn(z=20)
        .move(z=0.1)
    )
    screw = k.rod("gold", (0, 0, -0.32), (0, 0, 0.32), 0.28, rounding=0.08)
    return (half + half.turn(y=180) + screw).turn(z=-25)


@k.recipe("stapler", main="red", turn=62, react="jump")
def stapler():
    base = k.slab("charcoal", k.rectangle((2.6, 10), rounding=0.9), 0.7, (0, 0.35, 0), 0.25, "y")
    anvil = k.box("silver", (1.5, 0.16, 1.7), (0, 0.74, 3.6)) + k.box("black", (0.8, 0.05, 0.16), (0, 0.82, 3.8), 0)
    hinge = k.slab(
        "charcoal", k.polygon([(-4.7, 0.5), (-1.9, 0.5), (-3.2, 2.4), (-4.6, 2.4)], 0.4), 2.2, rounding=0.15, view="x"
    )
    pin = k.capsule("silver", (-1, 1.7, -3.9), (1, 1.7, -3.9), 0.28)
    magazine = k.box("silver", (1.4, 0.85, 8.2), (0, 1.55, 0.2)) + k.box("slate", (1.44, 0.18, 4), (0, 1.45, 1), 0)
    magazine += k.box("steel", (1.2, 1.6, 0.2), (0, 2.1, 4), 0.04)
    top = k.loft(
        "red",
        [
            (-4.8, 0.6, 2, 2.6),
            (-4.4, 1.05, 1.8, 3),
            (0, 1.1, 1.9, 3.35),
            (3.8, 1.15, 1.9, 3.4),
            (4.6, 1, 1.95, 3.1),
            (4.8, 0.6, 2.2, 2.8),
        ],
        4,
    )
    pivot = (0, 1.7, -3.9)
    return base + anvil + hinge + pin + magazine.turn(x=-9, about=pivot) + top.turn(x=-14, about=pivot)
