"""Screens, telephones and other gadgets."""

import numpy as np

from models3d import kit as k
from models3d.shared import digits, printed


def grid(shape, columns, rows, step_x, step_y):
    """Copies in the xy plane, centred on where the shape is."""
    return shape.row(columns, x=step_x).row(rows, y=step_y).move((1 - columns) * step_x / 2, (1 - rows) * step_y / 2)


def landscape(width, height):
    """A sunny picture for a screen."""
    frame = k.rectangle((width, height), rounding=0.05 * height)
    return printed(
        0,
        ("sky", frame),
        ("yellow", k.oval(0.13 * height, (0.27 * width, 0.24 * height))),
        (
            "white",
            k.stroke([(-0.32 * width, 0.2 * height), (-0.12 * width, 0.2 * height)], 0.11 * height)
            | k.oval(0.09 * height, (-0.22 * width, 0.26 * height)),
        ),
        ("green", k.oval((0.45 * width, 0.4 * height), (0.3 * width, -0.5 * height)) & frame),
        ("leaf", k.oval((0.55 * width, 0.45 * height), (-0.3 * width, -0.55 * height)) & frame),
    )


def typing_keys(color, accent):
    """Five staggered rows of keys, 10 wide, facing +z."""
    rows = (
        [1] * 11 + [2],
        [1.5] + [1] * 10 + [1.5],
        [2] + [1] * 9 + [2],
        [2.5] + [1] * 8 + [2.5],
        [1.3, 1, 1.2, 6, 1.2, 1, 1.3],
    )
    pitch, keys = 10 / 13, []
    for row, widths in enumerate(rows):
        for width, right in zip(widths, np.cumsum(widths), strict=True):
            at = ((right - width / 2) * pitch - 5, (2 - row) * pitch, 0)
            keys.append(k.box(accent if 1 < width < 6 else color, (width * pitch - 0.13, pitch - 0.13, 0.5), at))
    return k.group(keys)


@k.recipe("keyboard", main="slate")
def keyboard():
    case = k.box("slate", (13.7, 5.5, 0.7), (1.35, 0.35, -0.3), 0.3)
    function_keys = k.box("mist", (0.64, 0.42, 0.5), (-3.4, 2.45, 0)).row(4, x=0.72).row(3, x=2.93)
    escape = k.box("coral", (0.7, 0.42, 0.5), (-4.58, 2.45, 0))
    pad = grid(k.box("white", (0.64, 0.64, 0.5), (6.55, 0, 0)), 3, 5, 0.77, 0.77)
    lights = k.ball("lime", 0.12, (5.9, 2.45, 0.05)).row(3, x=0.6)
    legends = k.group(
        k.box("steel", (0.17, 0.22, 0.04), ((first + 0.42) * 10 / 13 - 5, 1.6 - 0.77 * row, 0.25), 0).row(
            count, x=10 / 13
        )
        for row, (first, count) in enumerate([(0, 11), (1.5, 10), (2, 9), (2.5, 8)])
    )
    cord = k.tube("slate", [(1, 3, -0.3), (1.2, 4.2, -0.3), (3.5, 4.4, -0.3), (5, 5.3, -0.3)], 0.11)
    return (case + typing_keys("white", "glass") + function_keys + escape + pad + lights + legends + cord).turn(x=-38)


@k.recipe("laptop", main="silver")
def laptop():
    deck = k.slab("silver", k.rectangle((10, 6.8), rounding=0.5), 0.45, rounding=0.15)
    deck += typing_keys("charcoal", "slate").scale(0.88, z=0.5).move(0, 1, 0.2)
    deck += printed(0.22, ("grey", k.rectangle((3.2, 1.8), (0, -2.1), 0.2)))
    ports = k.box("charcoal", (0.06, 0.55, 0.15), (4.99, 1.2, 0), 0).row(2, y=0.9).mirror()
    lid = k.slab("silver", k.rectangle((10, 6.6), rounding=0.5), 0.3, rounding=0.12)
    lid += printed(0.14, ("black", k.rectangle((9.6, 6.2), rounding=0.35))) + landscape(9, 5.4).move(z=0.17)
    hinge = k.capsule("slate", (-3.8, 0.2, -3.3), (3.8, 0.2, -3.3), 0.24)
    return (deck + ports).turn(x=-90) + hinge + lid.move(y=3.4).turn(x=-14).move(0, 0.2, -3.35)


@k.recipe("computer monitor", main="charcoal", react="pulse")
def computer_monitor():
    panel = k.box("charcoal", (10.4, 6.8, 0.6), (0, -0.1, 0), 0.25) + k.box("charcoal", (6, 4, 1), (0, 0, -0.4), 0.45)
    pointer = k.polygon(
        np.multiply([(0, 0), (0, -1.5), (0.36, -1.15), (0.62, -1.7), (0.88, -1.58), (0.62, -1.05), (1.1, -1.05)], 0.9)
        + np.array([2, 0])
    )
    desktop = printed(
        0.3,
        ("blue", k.rectangle((9.7, 5.8), (0, 0.08))),
        ("navy", k.rectangle((9.7, 0.55), (0, -2.55))),
        ("white", k.rectangle((5.6, 3.7), (0.7, 0.4), 0.15)),
        ("glass", k.rectangle((5.6, 0.6), (0.7, 1.97), 0.15)),
        ("red", k.oval(0.16, (3.1, 1.97))),
        ("black", pointer),
    )
    desktop += k.box("silver", (3, 0.2, 0.06), (-0.1, -0.8, 0.38), 0).row(4, y=0.6)
    desktop += k.box("yellow", (0.8, 0.62, 0.08), (-4, -0.1, 0.33), 0.03).row(3, y=1.15)
    panel += desktop + k.ball("lime", 0.1, (4.4, -3.17, 0.3))
    neck = k.box("silver", (1.5, 4.6, 0.55), (0, 2.4, -0.9), 0.25)
    foot = k.slab("silver", k.rectangle((4.8, 3.2), rounding=1), 0.35, (0, 0.18, -0.2), 0.15, "y")
    return panel.turn(x=-5).move(y=5.7) + neck + foot


@k.recipe("tv", main="wood", react="pulse")
def tv():
    cabinet = k.box("wood", (9.4, 6.6, 4.8), rounding=0.8) + k.slab(
        "cream", k.rectangle((8.5, 5.7), rounding=0.6), 0.4, (0, 0, 2.3)
    )
    bezel = k.slab("charcoal", k.rectangle((6.4, 5.1), (-0.8, 0), 1), 0.4, (0, 0, 2.45), 0.12)
    screen = k.rectangle((5.8, 4.5), (-0.8, 0), 0.85)
    colors = ("white", "yellow", "glass", "leaf", "magenta", "red", "blue")
    bars = [
        k.slab(color, screen & k.rectangle((0.83, 5), (0.83 * index - 3.29, 0)), 0.1, (0, 0, 2.66), 0)
        for index, color in enumerate(colors)
    ]
    dial = k.rod("slate", (0, 0, 0), (0, 0, 0.3), 0.52, rounding=0.08) + k.box(
        "silver", (0.18, 0.9, 0.3), (0, 0, 0.35)
    ).turn(z=-30)
    slots = k.box("brown", (1.1, 0.15, 0.1), (3.3, -2.1, 2.5), 0).row(5, y=0.36)
    aerial = k.rod("steel", (0, 3.5, 0), (2.4, 6.3, 0), 0.09) + k.ball("red", 0.26, (2.4, 6.3, 0))
    legs = k.capsule("cocoa", (3.2, -3, 1.4), (3.8, -4.5, 1.8), 0.36, 0.2).mirror("xz")
    return (
        cabinet
        + bezel
        + bars
        + dial.move(3.3, 0.4, 2.5).row(2, y=1.4)
        + slots
        + aerial.mirror()
        + k.ball("charcoal", (1, 0.7, 1), (0, 3.3, 0))
        + legs
    )


@k.recipe("cell phone", "hover", main="navy", react="shake")
def cell_phone():
    case = k.slab("navy", k.rectangle((5.2, 10.2), rounding=0.9), 0.7, rounding=0.25)
    notch = k.rectangle((1.5, 0.36), (0, 4.3), 0.18)
    screen = printed(
        0.34,
        ("black", k.rectangle((4.8, 9.8), rounding=0.72)),
        ("glass", k.rectangle((4.45, 9.4), rounding=0.55) - notch),
    )
    colors = ("red", "amber", "purple", "white", "blue", "coral", "teal", "magenta", "yellow")
    apps = [
        k.slab(
            color, k.rectangle((1, 1), (index % 3 * 1.35 - 1.35, 1.2 - index // 3 * 1.4), 0.25), 0.1, (0, 0, 0.42), 0
        )
        for index, color in enumerate(colors)
    ]
    clock = digits("navy", "10", 1, (-0.95, 2.95, 0.41)) + digits("navy", "25", 1, (0.95, 2.95, 0.41))
    clock += k.ball("navy", 0.08, (0, 2.75, 0.41)).row(2, y=0.4)
    receiver = (
        k.stroke([(-0.3, -3.1), (-0.15, -3.62), (0.35, -3.8)], 0.2)
        | k.oval(0.19, (-0.24, -3.12))
        | k.oval(0.19, (0.33, -3.73))
    )
    call = printed(0.41, ("green", k.oval(0.75, (0, -3.45))), ("white", receiver))
    buttons = k.box("silver", (0.2, 1, 0.25), (2.6, 1.4, 0)).row(2, y=1.3)
    return (case + screen + apps + clock + call + buttons).turn(x=-10, z=-8)


@k.recipe("computer-mouse", "sway", main="blue", turn=-35)
def computer_mouse():
    sections = [
        (-4.2, 0.3, 0.4, 0.9),
        (-3.7, 1.6, 0, 1.9),
        (-1.8, 2.55, -0.3, 3),
        (0.5, 2.45, -0.3, 2.9),
        (3, 2.2, -0.1, 2),
        (4, 1.4, 0.2, 1.3),
        (4.2, 0.3, 0.5, 0.9),
    ]
    shell = k.loft("blue", sections, 2.6, 36)
    seams = k.seam("black", shell, [(0, 0, 0.2), (0, 0, 4.1)], 0.07, "y")
    seams += k.seam("black", shell, [(-2.4, 0, 0.2), (2.4, 0, 0.2)], 0.07, "y")
    well = k.stick(shell, k.ball("black", (0.55, 1.05, 0.14)), (0, 0, 1.9), "y")
    wheel = k.rod("grey", (-0.26, 2.35, 1.85), (0.26, 2.35, 1.85), 0.72, rounding=0.15)
    shell = shell.paint("mist", k.above(0.2, "z")).paint("charcoal", k.below(0.85))
    path = [(0, 0.7, 4), (0, 0.6, 5.2), (-1.5, 0.6, 5.8), (-3.4, 0.4, 4.8), (-4, 0.2, 2), (-4.6, 0.2, 0)]
    cord = k.tube("charcoal", path, 0.14) + k.capsule("charcoal", (0, 0.7, 4), (0, 0.66, 4.7), 0.28, 0.2)
    plug = k.box("charcoal", (0.8, 0.45, 1.1), (0, 0, -0.4), 0.15) + k.box("silver", (0.6, 0.28, 0.8), (0, 0, -1.2))
    return (shell + seams + well + wheel + cord + plug.turn(y=22).move(-4.6, 0.2, 0)).turn(x=10)


@k.recipe("camera", main="charcoal", react="pulse")
def camera():
    body = k.slab("charcoal", k.rectangle((10, 3), rounding=1), 4.2, (0, 2.4, 0), 0.1, "y")
    plates = k.slab("silver", k.rectangle((10.15, 3.15), rounding=1), 1.4, (0, 5, 0), 0.25, "y")
    plates += k.slab("silver", k.rectangle((10.15, 3.15), rounding=1), 0.5, (0, 0.25, 0), 0.15, "y")
    prism = k.slab("silver", k.polygon([(0, 5), (2.1, 5), (1.2, 7), (0, 7)], 0.3, mirror=True), 3.2, rounding=0.2)
    prism += k.box("navy", (1.5, 0.7, 0.2), (0, 6.15, 1.6))
    barrel = k.lathe("black", [(2.2, 0), (2.2, 1.7), (2.05, 1.7), (2.05, 2.6), (1.65, 2.6), (1.5, 2.2)], rounding=0.06)
    barrel += k.torus("silver", 2.2, 0.16, (0, 0.25, 0)) + k.torus("silver", 1.95, 0.13, (0, 2.6, 0))
    barrel += k.box("slate", (0.14, 0.8, 0.12), (0, 1.15, 2.2), 0).ring(32)
    barrel += k.ball("denim", (1.5, 0.35, 1.5), (0, 2.2, 0)) + k.ball("navy", (0.85, 0.2, 0.85), (0, 2.43, 0))
    barrel += k.ball("white", (0.3, 0.08, 0.3), (-0.5, 2.55, -0.6))
    shutter = k.rod("steel", (-3.5, 5.6, 0.2), (-3.5, 5.95, 0.2), 0.7) + k.rod(
        "red", (-3.5, 5.9, 0.2), (-3.5, 6.35, 0.2), 0.48, rounding=0.12
    )
    dial = k.rod("charcoal", (3.5, 5.6, 0), (3.5, 6.25, 0), 0.85, rounding=0.1)
    flash = k.box("white", (1.4, 0.75, 0.2), (3.2, 5, 1.55)) + k.ball("red", 0.26, (-3.2, 3.7, 1.5))
    lugs = k.torus("steel", 0.3, 0.09, (5.2, 4.9, 0), "z").mirror()
    return body + plates + prism + barrel.turn(x=90).move(0, 2.8, 1.4) + shutter + dial + flash + lugs


@k.recipe("telephone", "rock", main="red", react="shake")
def telephone():
    base = k.hull(
        "red", k.box("red", (7.4, 1.4, 7), (0, 0.9, 0.3), 0.65), k.box("red", (4.6, 1.4, 2.8), (0, 4, -1), 0.65)
    )
    dial = k.rod("white", (0, 0, -0.2), (0, 0, 0.25), 1.9, rounding=0.12) + k.ball(
        "gold", (0.7, 0.7, 0.15), (0, 0, 0.25)
    )
    dial += k.rod("charcoal", (1.32, 0, 0.2), (1.32, 0, 0.28), 0.29).ring(10, "z", 285)
    dial += k.capsule("steel", (1, -0.8, 0.35), (1.6, -1.2, 0.3), 0.09)
    cradle = k.box("crimson", (0.5, 1.5, 1.5), (1.4, 5, -1), 0.2).mirror()
    cup = k.lathe("red", [(1.3, 0), (1.35, 0.5), (0.95, 1.2), (0.3, 1.5)]) + k.rod(
        "charcoal", (0, -0.15, 0), (0, 0.1, 0), 1.15
    )
    handset = k.tube("red", [(-3.8, 5.4), (-2.7, 6.15), (0, 6.35), (2.7, 6.15), (3.8, 5.4)], [0.75, 0.58, 0.75])
    handset += cup.turn(z=-15).move(3.8, 4.15).mirror()
    coil = (
        k.tube("charcoal", k.helix(0.36, 4.6, 9), 0.1, rounding=0).bend(-100, "y", "x").turn(z=-55).move(3.5, 0.7, -1)
    )
    feet = k.rod("charcoal", (2.8, 0, 2.6), (2.8, 0.4, 2.6), 0.5).mirror("xz").move(z=0.3)
    return base + k.stick(base, dial, (0, 3.05, 0), "z") + cradle + handset.move(z=-1) + coil + feet


@k.recipe("walkie talkie", "sway", main="yellow", react="shake")
def walkie_talkie():
    case = k.box("yellow", (4.2, 7.2, 2), (0, 3.6, 0), 0.7)
    grips = k.box("charcoal", (0.5, 3, 1.4), (1.95, 2.6, 0), 0.22).mirror() + k.box(
        "orange", (0.5, 1.4, 0.9), (2.05, 5.3, 0), 0.2
    )
    face = k.slab("charcoal", k.rectangle((3.2, 6), (0, 3.6), 0.5), 0.3, (0, 0, 0.95))
    face += printed(1.1, ("mint", k.rectangle((2.5, 1.4), (0, 5.55), 0.15))) + digits(
        "black", "16", 0.85, (0, 5.55, 1.14)
    )
    keys = k.group(
        k.box(color, (0.7, 0.5, 0.3), (x, 4.2, 1.12), 0.12) for color, x in (("red", -0.9), ("mist", 0), ("leaf", 0.9))
    )
    slots = k.capsule("grey", (-1.05, 1.2, 1.1), (1.05, 1.2, 1.1), 0.1).row(6, y=0.44)
    aerial = k.capsule("black", (-1.15, 7, 0), (-1.15, 11.2, 0), 0.36, 0.24) + k.rod(
        "charcoal", (-1.15, 7, 0), (-1.15, 8, 0), 0.52, rounding=0.12
    )
    knob = k.rod("charcoal", (1.1, 7, 0), (1.1, 8.1, 0), 0.5, 0.44, rounding=0.1, sides=8)
    return (case + grips + face + keys + slots + aerial + knob).turn(z=-8)


@k.recipe("satellite dish", main="white", turn=40)
def satellite_dish():
    radii = np.linspace(0, 4.4, 8)
    bowl = k.lathe(
        "white", [(r, r * r / 13 - 0.25) for r in radii] + [(r, r * r / 13) for r in radii[::-1]], rounding=0
    )
    bowl += k.torus("silver", 4.4, 0.16, (0, 1.38, 0))
    ribs = k.tube("silver", [(r, r * r / 13, 0) for r in radii[1:]], 0.04).ring(12)
    struts = k.rod("steel", (0, 1.3, 4.1), (0, 4.8, 0), 0.1).ring(3)
    feed = k.rod("slate", (0, 4.3, 0), (0, 5.2, 0), 0.5, 0.36, rounding=0.1) + k.ball("red", 0.36, (0, 5.3, 0))
    hub = k.rod("steel", (0, -1.2, 0), (0, 0.12, 0), 0.8, rounding=0.1)
    mount = k.lathe("steel", [(2.3, 0), (2.3, 0.5), (1.2, 0.7), (0.6, 2), (0.55, 4.8)], (0, 0, -0.9), rounding=0.15)
    mount += k.ball("blue", 0.95, (0, 4.8, -0.9)) + k.ball("silver", 0.18, (1.8, 0.6, 0)).ring(6).move(z=-0.9)
    return (bowl + ribs + struts + feed + hub).turn(x=55).move(y=5.6).limb("head", (0, 4.8, -0.9), (0, 7, 0)) + mount
