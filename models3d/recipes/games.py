"""Things to play with, and the prize for winning."""

from itertools import combinations, permutations

import numpy as np

from models3d import kit as k


@k.recipe("ball", "bounce", main="white")
def ball():
    """The panels are the faces of an icosahedron with its corners cut off."""
    golden = (1 + np.sqrt(5)) / 2
    tips = np.array([np.roll((0, a, b * golden), shift) for a in (1, -1) for b in (1, -1) for shift in range(3)])
    touching = np.isclose(np.linalg.norm(tips[:, None] - tips, axis=2), 2)
    corners = np.array([(2 * tips[i] + tips[j]) / 3 for i, j in permutations(range(12), 2) if touching[i, j]])
    faces = [face for face in combinations(range(12), 3) if touching[np.ix_(face, face)].sum() == 6]

    def panel(color, middle, sides):
        own = corners[np.argsort(-corners @ middle)[:sides]]
        center = own.mean(axis=0)
        spokes = own - center
        sideways = np.cross(center / np.linalg.norm(center), spokes[0])
        spokes = spokes[np.argsort(np.arctan2(spokes @ sideways, spokes @ spokes[0]))]
        edge = np.stack([spokes, (spokes + np.roll(spokes, -1, axis=0)) / 2], axis=1).reshape(-1, 3)
        rings = []
        for share, radius in (0.9, 4), (1, 4.38), (0.92, 4.49), (0.75, 4.52), (0.4, 4.54), (0.01, 4.54):
            points = center + share * edge
            rings.append(radius * points / np.linalg.norm(points, axis=1, keepdims=True))
        return k.skin(color, rings)

    panels = [panel("charcoal", tip, 5) for tip in tips]
    panels += [panel("white", tips[list(face)].sum(axis=0), 6) for face in faces]
    return (k.ball("grey", 4.43, sides=40) + panels).turn(x=14, z=10).turn(y=24)


@k.recipe("kite", "hover", main="red", moves="fly")
def kite():
    top, right, bottom, left = (0, 2.7), (3, 0), (0, -4.6), (-3, 0)
    quarters = [("red", top, left), ("yellow", top, right), ("red", bottom, right), ("sky", bottom, left)]
    sail = k.group(k.slab(color, k.polygon([(0, 0), a, b]), 0.16, rounding=0) for color, a, b in quarters)
    spars = k.tube("white", [top, bottom], 0.16) + k.tube("white", [left, right], 0.16)
    spars += k.tube("white", [top, right, bottom, left], 0.15, 0.1, closed=True)
    tail = k.tube("steel", [(-2.15, -4.05), (-2.5, -5.3), (-1.3, -6.2), (0.6, -5.9), (2.2, -6.2), (3.3, -7)], 0.08)
    wing = k.polygon([(0, -0.15), (0.5, 0.85), (-0.5, 0.85)], 0.1)
    bows = [
        (k.puff(color, wing, 0.35).mirror("y") + k.ball(color, 0.2)).turn(z=slant).move(x, y)
        for color, x, y, slant in [("yellow", -1.9, -5.95, -35), ("red", 0.2, -5.95, 10), ("sky", 2.2, -6.2, -25)]
    ]
    return ((sail + spars).turn(z=-28) + (tail + bows).limb("tentacle", towards="z")).turn(x=-10, y=12)


@k.recipe("drum", "bounce", main="red")
def drum():
    shell = k.rod("red", (0, 0.2, 0), (0, 4.5, 0), 3.8) + k.rod("ivory", (0, 4.3, 0), (0, 4.7, 0), 3.75)
    hoop = k.lathe("blue", [(3.65, 0), (4.1, 0), (4.1, 0.8), (3.65, 0.8), (3.65, 0)], rounding=0.15)
    t = np.linspace(0, 1, 4)
    cord = np.column_stack([3.88 * np.sin(t * np.pi / 8), 0.8 + 3.3 * t, 3.88 * np.cos(t * np.pi / 8)])
    cords = k.tube("white", cord, 0.11, 0).mirror().ring(8)
    studs = k.ball("gold", 0.24, (0, 0.75, 4.05), 10)
    studs = (studs + studs.move(y=3.4).turn(y=22.5)).ring(8)
    stick = k.capsule("tan", (4.5, 8, 0), (1, 5.4, 0.6), 0.26, 0.18) + k.ball("cream", 0.58, (1, 5.35, 0.6))
    return (shell + hoop.row(2, y=4.1) + cords + studs + stick.mirror()).turn(y=18)


@k.recipe("game controller", "rock", main="blue")
def game_controller():
    grips = k.capsule("blue", (3, 0.6, 0), (4, -2.2, 0), 1.9, 1.35).scale(z=0.62).mirror()
    body = k.blend(k.box("blue", (7, 3.7, 2.3), (0, 0.55, 0), 0.9), grips, soft=0.4)
    cross = k.soften(k.rectangle((2.2, 0.76)) | k.rectangle((0.76, 2.2)), 0.12)
    controls = k.slab("white", cross, 0.8, (-2.9, 0.7, 1.2), 0.09)
    for i, color in enumerate(["yellow", "red", "leaf", "white"]):
        controls += k.rod(color, (0, 0.8, 0.8), (0, 0.8, 1.6), 0.42, rounding=0.18).turn(z=-90 * i).move(2.9, 0.7)
    thumbstick = k.ball("black", (0.72, 0.72, 0.4), (0, 0, 1.15)) + k.rod("charcoal", (0, 0, 1), (0, 0, 1.8), 0.25)
    thumbstick += k.rod("slate", (0, 0, 1.65), (0, 0, 1.98), 0.55, rounding=0.14)
    controls += (thumbstick.move(1.1, -0.45) + k.capsule("ice", (0.35, 1.3, 1.2), (0.8, 1.3, 1.2), 0.16)).mirror()
    shoulders = k.box("charcoal", (1.9, 0.8, 1), rounding=0.3).turn(z=-10).move(3, 2.45).mirror()
    return (body + controls + shoulders).turn(x=-25, y=12)


def die(color, pip, size):
    """Opposite faces add up to seven."""
    one, two, other_two = [(0, 0)], [(-1, -1), (1, 1)], [(-1, 1), (1, -1)]
    four = two + other_two
    faces = {"y": one, "-y": [*four, (-1, 0), (1, 0)], "z": four + one, "-z": two, "x": two + one, "-x": four}
    pips = [
        k.ball(pip, (0.1, 0.1, 0.025), (0.235 * x, 0.235 * y, 0.5), 16).aim(side)
        for side, places in faces.items()
        for x, y in places
    ]
    return k.box(color, size, rounding=0.14 * size) + k.group(pips).scale(size)


@k.recipe("dice", "bounce", main="red", react="flip")
def dice():
    large = die("red", "white", 5.4).move(-2, 2.7, -0.4)
    return large + die("white", "charcoal", 4).turn(x=90).turn(y=-22).move(3.7, 2, 0.9)


@k.recipe("trophy", "spin", main="yellow", react="spin")
def trophy():
    foot = [(1.6, 1.7), (1.6, 1.7), (1.3, 2.1), (0.5, 2.6), (0.4, 3.5), (0.7, 4.2)]
    bowl = [(0.5, 4.1), (1.8, 4.9), (2.55, 6.6), (2.8, 9.2), (2.8, 9.2), (2.55, 9.2), (2.55, 9.2), (2.2, 6.9), (0, 5.2)]
    cup = k.lathe("yellow", bowl)
    star = k.stick(cup, k.puff("red", k.soften(k.star(5, 1.25, 0.62), 0.1), 0.7), (0, 7.2, 0), "z")
    handles = k.tube("amber", [(2.65, 8.3), (3.7, 8.7), (4.4, 7.7), (3.6, 6.1), (2.1, 5.4)], 0.3).mirror()
    trim = k.torus("amber", 2.72, 0.22, (0, 9.2, 0)) + k.ball("amber", (0.78, 0.36, 0.78), (0, 3.6, 0))
    plinth = k.box("brown", (3.8, 1.5, 3.8), (0, 1, 0), 0.14) + k.box("cocoa", (4.3, 0.4, 4.3), (0, 0.2, 0), 0.12)
    plinth += k.box("amber", (2.3, 0.7, 0.14), (0, 1.05, 1.9), 0.05)
    return (cup + k.lathe("yellow", foot) + star.mirror("z") + handles + trim + plinth).turn(y=16)
