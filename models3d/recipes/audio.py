"""What records, plays or amplifies sound."""

from models3d import kit as k
from models3d.shared import printed


def driver(radius):
    """A speaker's cone in its rim, facing +z."""
    cone = k.lathe("slate", [(2, 0), (2, 0.45), (1.7, 0.45), (0.6, 0.08)], rounding=0)
    cone += k.torus("black", 1.75, 0.2, (0, 0.42, 0)) + k.torus("silver", 2.05, 0.16, (0, 0.3, 0))
    return (cone + k.ball("gold", (0.7, 0.45, 0.7), (0, 0.1, 0))).turn(x=90).scale(radius / 2)


@k.recipe("loudspeaker", "bounce", main="wood", react="shake")
def loudspeaker():
    cabinet = k.box("wood", (6.2, 10, 4.8), (0, 5.3, 0), 0.35) + k.box("charcoal", (5.6, 9.4, 0.4), (0, 5.3, 2.3), 0.18)
    screws = k.ball("silver", 0.14, (2.35, 1.05, 2.5)).row(2, y=8.5).mirror()
    feet = k.rod("black", (2.3, 0, 1.6), (2.3, 0.4, 1.6), 0.45).mirror("xz")
    return cabinet + driver(2.25).move(0, 3.6, 2.5) + driver(1.25).move(0, 8, 2.5) + screws + feet


@k.recipe("radio", "bounce", main="teal", react="shake")
def radio():
    case = k.box("teal", (10, 6, 3.2), rounding=0.9) + k.slab(
        "ivory", k.rectangle((8.8, 4.8), rounding=0.6), 0.4, (0, 0, 1.5)
    )
    opening = k.oval(1.85, (-2.1, 0))
    speaker = printed(1.7, ("cocoa", opening)) + k.torus("gold", 1.9, 0.14, (-2.1, 0, 1.75), "z")
    speaker += [
        k.slab("sand", opening & k.rectangle((9, 0.2), (0, 0.45 * row)), 0.1, (0, 0, 1.76), 0) for row in range(-3, 4)
    ]
    tuner = printed(
        1.7, ("brown", k.rectangle((3.7, 1.7), (2.2, 1.05), 0.3)), ("lemon", k.rectangle((3.4, 1.4), (2.2, 1.05), 0.2))
    )
    tuner += k.box("cocoa", (0.07, 0.4, 0.06), (0.8, 1.05, 1.76), 0).row(9, x=0.35) + k.box(
        "cocoa", (0.08, 0.85, 0.06), (0.8, 1.05, 1.76), 0
    ).row(3, x=1.4)
    tuner += k.box("red", (0.13, 1.3, 0.1), (2.75, 1.05, 1.8), 0)
    knob = k.rod("brown", (1.25, -1.1, 1.6), (1.25, -1.1, 2.2), 0.68, rounding=0.12) + k.ball(
        "gold", (0.42, 0.42, 0.1), (1.25, -1.1, 2.2)
    )
    handle = k.tube("brown", [(-2.8, 2.8), (-2.6, 4.4), (2.6, 4.4), (2.8, 2.8)], 0.26, rounding=0.8).scale(z=1.6)
    aerial = k.rod("steel", (3.8, 2.8, -0.8), (5.6, 7.2, -0.8), 0.13, 0.07) + k.ball("red", 0.22, (5.6, 7.2, -0.8))
    keys = k.box("ivory", (0.8, 0.5, 0.8), (-1, 3.05, 0.5)).row(3, x=1)
    feet = k.box("brown", (1, 0.5, 2.2), (3.3, -3.1, 0), 0.2).mirror()
    return case + speaker + tuner + knob.row(2, x=1.9) + handle + aerial + keys + feet


@k.recipe("ipod", "hover", main="rose")
def music_player():
    case = k.slab("rose", k.rectangle((5.8, 9.6), rounding=0.7), 1, rounding=0.3)
    note = k.oval((0.38, 0.3), (-0.7, 1.95)) | k.oval((0.38, 0.3), (0.45, 2.1))
    note |= k.stroke([(-0.4, 2), (-0.4, 3.4), (0.75, 3.6), (0.75, 2.15)], 0.17, smooth=False) | k.stroke(
        [(-0.35, 3.25), (0.7, 3.45)], 0.26
    )
    screen = printed(
        0.5,
        ("charcoal", k.rectangle((4.8, 3.7), (0, 2.35), 0.3)),
        ("ice", k.rectangle((4.4, 3.3), (0, 2.35), 0.15)),
        ("navy", note),
        ("blue", k.rectangle((3.6, 0.2), (0, 1.15))),
    )
    pad = k.rod("white", (0, 0, 0), (0, 0, 0.62), 2, rounding=0.08) + k.rod(
        "navy", (0, 0, 0), (0, 0, 0.72), 0.85, rounding=0.08
    )
    arrow = k.slab("steel", k.polygon([(0, -0.2), (0.3, 0), (0, 0.2)]), 0.06, (0, 0, 0.62), 0)
    pad += arrow.move(1.1).row(2, x=0.3).mirror() + printed(
        0.72, ("white", k.polygon([(-0.3, -0.42), (0.48, 0), (-0.3, 0.42)]))
    )
    pad += printed(
        0.62,
        (
            "steel",
            k.rectangle((0.55, 0.14), (0, 1.42))
            | k.rectangle((0.14, 0.55), (0, 1.42))
            | k.rectangle((0.55, 0.14), (0, -1.42)),
        ),
    )
    cord = k.tube("slate", [(1.8, 4.7), (2, 5.7), (3.4, 5.8), (4.1, 4.2), (4.3, 2)], 0.09) + k.capsule(
        "slate", (1.8, 4.7, 0), (1.83, 5.2, 0), 0.2
    )
    for x, y in ((3.8, -2.2), (5.3, -1)):
        cord += k.tube("slate", [(4.3, 2), ((4.3 + x) / 2, y + 2.2), (x, y + 1)], 0.08) + k.capsule(
            "rose", (x, y + 1, 0), (x, y, 0), 0.17
        )
        cord += k.ball("rose", 0.55, (x, y - 0.2, 0.1)) + k.ball("steel", (0.4, 0.4, 0.2), (x, y - 0.2, 0.52))
    return (case + screen + pad.move(y=-2.15) + cord).turn(x=-8)


@k.recipe("head-phones", "bounce", main="red")
def head_phones():
    band = k.tube("red", k.arc(3.9, -5, 185, (0, 5.2)), 0.3, rounding=0).scale(z=2.3)
    padding = k.tube("charcoal", k.arc(3.55, 40, 140, (0, 5.2)), 0.36, rounding=0).scale(z=1.8)
    cup = k.lathe("red", [(1.85, 0), (1.85, 0.7), (1.3, 1.15)], rounding=0.3) + k.rod(
        "white", (0, 1, 0), (0, 1.22, 0), 0.85, rounding=0.06
    )
    cup += k.torus("charcoal", 1.4, 0.58, (0, -0.3, 0)) + k.rod("slate", (0, -0.4, 0), (0, 0, 0), 1.2)
    cup = cup.turn(z=-90).scale(y=1.15).turn(z=-10).move(2.9, 2.4)
    slider = k.tube("silver", [(3.9, 5.2), (4, 4.2), (3.9, 3.2)], 0.18).scale(z=2.2)
    return band + padding + (cup + slider).mirror()


@k.recipe("microphone", "sway", main="charcoal")
def microphone():
    head = k.ball("steel", 1.9)
    wires = k.torus("mist", 1.9, 0.045, axis="x").ring(8, arc=157.5)
    wires += [k.torus("mist", (1.9**2 - y * y) ** 0.5, 0.045, (0, y, 0)) for y in (-1.2, -0.65, 0.65, 1.2, 1.62)]
    head += wires + k.rod("silver", (0, -0.2, 0), (0, 0.2, 0), 2.02, rounding=0.08)
    handle = k.lathe("charcoal", [(0.62, -8), (0.95, -2.6), (1.3, -1.4)], rounding=0.25)
    handle += k.torus("red", 0.98, 0.13, (0, -2.5, 0)) + k.box("silver", (0.45, 1, 0.3), (0, -3.9, 0.82), 0.12)
    cord = k.tube("black", [(0, -8), (0.2, -9.3), (1.6, -9.6), (2.8, -8), (4.4, -7.3)], 0.14) + k.rod(
        "silver", (0, -8.6, 0), (0, -7.9, 0), 0.4, 0.5
    )
    return (head + handle + cord).turn(z=-35)


@k.recipe("megaphone", "rock", main="red", turn=55)
def megaphone():
    outside = [(1.3, -1.5), (1.65, 0.6), (2.4, 2.6), (3.4, 4)]
    horn = k.lathe("white", [*outside, outside[-1], (3.2, 4), (3.2, 4), (2.2, 2.6), (1.4, 0.6), (1, -0.5)])
    horn += k.torus("red", 3.35, 0.27, (0, 4, 0)) + k.capsule("red", (0, -0.5, 0), (0, 2.9, 0), 0.5, 0.7)
    housing = k.lathe("red", [(1.2, -4), (1.65, -3.6), (1.65, -1.1)], rounding=0.25) + k.rod(
        "charcoal", (0, -4.5, 0), (0, -3.9, 0), 1.15, 0.95, rounding=0.12
    )
    grip = k.box("charcoal", (1, 3.8, 1.3), (0, -1.7, 0), 0.45).turn(x=12).move(0, -1.2, -1.9)
    trigger = k.box("amber", (0.5, 0.9, 0.6), (0, -2.2, -1.3), 0.2)
    return ((horn + housing).turn(x=90) + grip + trigger).turn(x=-14)
