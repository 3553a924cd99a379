"""Parts of the body, and bones."""

from itertools import pairwise

import numpy as np

from models3d import kit as k
from models3d.recipes.plants import sunflower


@k.recipe("hand", "sway", main="skin", turn=-10)
def hand():
    palm = k.box("skin", (3.7, 3.9, 1.3), (0, 3.9, 0), 0.65) + k.ball("skin", (1, 1.4, 0.75), (-1, 3.1, 0.3))
    palm += k.rod("skin", (0, 0.6, 0), (0, 3, 0), 1.3).scale(z=0.72)
    fingers = [
        k.tube("skin", [(x, 5.2, 0), (x + 0.55 * lean, 2.6 + tip * 0.53, 0), (x + lean, tip, 0.35)], [0.54, 0.47])
        for x, lean, tip in [(-1.4, -0.75, 9), (-0.45, -0.15, 9.7), (0.5, 0.55, 9.2), (1.4, 1.3, 7.9)]
    ]
    thumb = k.tube("skin", [(-1.2, 2.9, 0.2), (-2.7, 4, 0.4), (-3.7, 5.4, 0.4)], [0.8, 0.56, 0.47])
    flesh = k.blend(
        palm, fingers, thumb, soft=0.35, triangles=3000, carve=k.ball("skin", (1.2, 1.2, 0.4), (0.3, 4.2, 0.9))
    )
    creases = k.seam("tan", flesh, [(-1.3, 4.6, 0), (-0.3, 3.9, 0), (0, 2.6, 0)], 0.03, "z")
    creases += k.seam("tan", flesh, [(-0.6, 5.2, 0), (0.4, 4.8, 0), (1.5, 4.7, 0)], 0.03, "z")
    return flesh + creases + k.rod("blue", (0, 0, 0), (0, 1.2, 0), 1.6, rounding=0.3).scale(z=0.78)


@k.recipe("arm", "sway", main="skin")
def arm():
    flesh = k.blend(
        k.capsule("skin", (-3, 1.9, 0), (2.7, 1.3, 0), 1.4, 1.15),
        k.ball("skin", (1.9, 1.65, 1.4), (-0.6, 2.75, 0)),
        k.ball("skin", (2.2, 1.2, 1.3), (-0.6, 1.3, 0)),
        k.capsule("skin", (2.9, 1.4, 0), (2.4, 6.7, 0), 1.1, 0.65),
        k.ball("skin", (1.25, 2.3, 1.15), (3.05, 2.9, 0)),
        k.box("skin", (2.1, 1.8, 2), rounding=0.7).turn(z=20).move(1.8, 7.4),
        soft=0.4,
    )
    finger = k.tube("skin", [(1.3, 7.85), (0.25, 7.55), (0.35, 6.65), (0.95, 6.65)], 0.33, rounding=0.4)
    thumb = k.tube("skin", [(2.1, 6.9, 0.7), (1.4, 6.6, 1.2), (0.6, 7, 1.2)], [0.5, 0.38, 0.32])
    sleeve = k.rod("blue", (-4.7, 1.95, 0), (-3.2, 1.95, 0), 1.8, rounding=0.35)
    return flesh + finger.move(z=-0.75).row(4, z=0.5) + thumb + sleeve


@k.recipe("foot", "rock", main="skin", turn=48)
def foot():
    toes = [(1.15, 4.4, 0.68), (0.1, 4.6, 0.46), (-0.7, 4.35, 0.42), (-1.4, 3.9, 0.39), (-2, 3.3, 0.36)]
    flesh = k.blend(
        k.rod("skin", (0, 2, -2.3), (0, 6, -2.5), 1.15, 1.4, rounding=0.4),
        k.ball("skin", (1.35, 1.25, 1.5), (0, 1.2, -2.7)),
        k.capsule("skin", (0, 2.2, -1.8), (0.6, 0.9, 2.4), 1.2, 0.9),
        k.capsule("skin", (-0.3, 1, -1.8), (-1.2, 0.7, 1.8), 0.95, 0.7),
        k.ball("skin", (1.8, 0.72, 1.2), (-0.15, 0.75, 2.2)),
        k.ball("skin", 0.45, (0.95, 2.6, -2.3)).mirror(),
        soft=0.6,
    )
    digits = [k.capsule("skin", (0.8 * x, 0.8, z - 1.8), (x, r, z), 0.95 * r, r) for x, z, r in toes]
    nails = [
        k.stick(toe, k.ball("pink", (0.6 * r, 0.68 * r, 0.08)), (x, 2 * r, z + 0.3 * r))
        for toe, (x, z, r) in zip(digits, toes, strict=True)
    ]
    return flesh + digits + nails + k.rod("blue", (0, 5.3, -2.47), (0, 6.4, -2.5), 1.62, rounding=0.35)


@k.recipe("ear", "sway", main="skin")
def ear():
    rim = [(-2.2, 6.4), (-1.8, 8.5), (0.2, 9.5), (2.3, 8.5), (2.9, 6.3), (2.1, 3.9), (0.9, 2.2), (0, 1.2)]
    plate = k.slab("skin", k.polygon([*rim, (-1.5, 1.2), (-2.1, 3.5)], smooth=True), 0.9, (0, 0, -0.45), 0.4)
    helix = k.tube("skin", [(-0.4, 5.5, 0), *((x, y, 0.55) for x, y in rim)], [0.25, 0.5, 0.55, 0.55, 0.5, 0.5])
    fold = k.tube("skin", [(0, 7.9, 0.05), (1.25, 6.7, 0.4), (1.2, 4.8, 0.5), (-0.2, 3.2, 0.6)], [0.3, 0.42, 0.45])
    fold += k.tube("skin", [(-1.1, 7, 0.1), (0.2, 6.7, 0.3), (1.2, 5.8, 0.4)], 0.3)
    lobe = k.ball("skin", (1.4, 1.45, 0.8), (-0.7, 1.6, 0.2)) + k.ball("skin", (0.65, 0.9, 0.6), (-1.9, 4.3, 0.5))
    bowl = k.ball("skin", (1.9, 2.2, 1), (-0.4, 4.7, -0.8))
    hollow = k.ball("skin", (0.95, 1, 0.9), (-0.5, 4.4, 0.1))
    flesh = k.blend(plate, helix, fold, lobe, bowl, soft=0.3, carve=hollow, triangles=3600)
    flesh = flesh.paint("copper", k.spots((-0.5, 4.4, -0.5), (1.05, 1.1, 0.55)))
    canal = k.stick(flesh, k.ball("cocoa", (0.42, 0.52, 0.16)), (-0.75, 4.35, 0), "z")
    return (flesh + canal + k.ball("gold", 0.26, (-0.7, 1.3, 1.05))).turn(x=-10)


@k.recipe("eye", "hover", main="blue")
def eye():
    almond = k.polygon([(0, 2.5), (2.6, 1.8), (4.6, 0), (4.6, 0), (2.5, -1.6), (0, -2.2)], smooth=True, mirror=True)
    white = k.puff("white", almond, 2.6)
    iris = k.ball("navy", (1.95, 1.95, 0.55), (0, 0.15, 1)) + k.ball("blue", (1.75, 1.75, 0.55), (0, 0.15, 1.15))
    fleck = k.stick(iris, k.ball("sky", (0.07, 0.3, 0.03), sides=6), (0, 1.35, 0), "z")
    iris += [fleck.turn(z=angle, about=(0, 0.15, 0)) for angle in range(0, 360, 24)]
    iris += k.ball("black", (0.9, 0.9, 0.25), (0, 0.15, 1.58)) + k.ball("white", (0.36, 0.36, 0.1), (0.55, 0.75, 1.78))
    upper = np.array([(-4.6, 0, 0), (-2.6, 1.8, 0.5), (0, 2.4, 0.7), (2.6, 1.8, 0.5), (4.6, 0, 0)])
    lids = k.tube("skin", upper * (1.03, 1.18, 0), [0.35, 0.75, 0.35])
    lids += k.tube("skin", upper * (1.03, -0.95, 0.4), [0.35, 0.5, 0.35])
    liner = k.tube("charcoal", upper + np.array([0, 0, 0.25]), [0.12, 0.26, 0.12])
    lashes = [
        k.tube("charcoal", [(x, y, z + 0.3), (1.08 * x, y + 0.5, z + 0.85), (1.25 * x, y + 1.4, z + 1)], [0.19, 0.05])
        for x, y, z in k.spline(upper, tolerance=0)[4:-4:5]
    ]
    return (white + k.puff("skin", almond, 3, (0, 0, -0.3)) + iris + lids + liner + lashes).turn(x=-12)


@k.recipe("mouth", "breathe", main="red")
def mouth():
    upper = [(0, 1), (1.5, 1.15), (3.2, 0.7), (4.8, 0.5), (4.8, 0.5), (3.2, 1.9), (1.3, 2.9), (0, 2.4)]
    lower = [(0, -1.3), (2.4, -0.9), (4.8, 0.6), (4.8, 0.6), (3.6, -1.5), (1.9, -2.8), (0, -3.1)]
    lips = k.puff("red", k.polygon(upper, smooth=True, mirror=True), 1.8)
    lips += k.puff("red", k.polygon(lower, smooth=True, mirror=True), 2)
    inside = k.puff(
        "wine", k.polygon([(0, 1.9), (3, 1.4), (4.7, 0.55), (2.8, -1.5), (0, -2.2)], mirror=True), 0.7, (0, 0, -0.35)
    )
    teeth = k.group(
        k.box("white", (width, 1.5, 0.45), (x, y, 0.02), 0.2)
        for x, y, width in [(0.5, 0.8, 1), (1.42, 0.88, 0.86), (2.22, 0.92, 0.76), (2.9, 0.98, 0.62)]
    )
    tongue = k.ball("rose", (1.3, 0.7, 0.4), (0.65, -1.15, -0.1))
    whole = lips + inside.warp(lambda x, y, z: (x, y, z + 0.015 * x**2)) + (teeth + tongue).mirror()
    return whole.warp(lambda x, y, z: (x, y, z - 0.06 * x**2)).turn(x=-14)


@k.recipe("nose", "breathe", main="skin", turn=30)
def nose():
    flesh = k.blend(
        k.tube("skin", [(0, 8.8, -0.3), (0, 6, 0.9), (0, 3, 2.4)], [0.8, 0.85, 1.2]),
        k.ball("skin", 1.5, (0, 2.4, 2.5)),
        k.ball("skin", (1.3, 1.3, 1.45), (1.75, 1.8, 0.8)).mirror(),
        k.capsule("skin", (0.3, 7.8, -0.5), (1, 2.6, 0.2), 0.7, 1.2).mirror(),
        k.slab("skin", k.polygon([(0, -0.1), (4.6, -0.1), (1.9, 10), (0, 10)], 1.5, mirror=True), 1.5, (0, 0, -1), 0.6),
        k.capsule("skin", (0, 1.3, 2.2), (0, 1, 0), 0.5),
        soft=0.55,
        triangles=3200,
        carve=k.ball("skin", (0.68, 0.8, 0.95), (1.35, 0.9, 1.6)).mirror(),
    )
    flesh = flesh.paint("brown", k.spots((1.35, 1.1, 1.55), (0.74, 0.78, 0.98), mirror=True))
    freckles = [(0.6, 4.9, 0), (1.05, 4.3, 0), (0.45, 4.2, 0), (1.1, 5.1, 0)]
    return (flesh + k.stick(flesh, k.ball("tan", (0.09, 0.09, 0.03)), freckles, "z").mirror()).turn(x=-24)


def winding_paths(points, reach, seed):
    """Short random walks between neighbours among (n, 3) points that between them visit each point once."""
    rng, free = np.random.default_rng(seed), list(range(len(points)))
    while free:
        path = [free.pop(0)]
        while len(path) < 7 and (near := [i for i in free if np.linalg.norm(points[i] - points[path[-1]]) < reach]):
            if len(path) > 1:  # no hairpins
                near = [i for i in near if np.linalg.norm(points[i] - points[path[-2]]) > 0.85 * reach]
            if not near:
                break
            path.append(near[rng.integers(len(near))])
            free.remove(path[-1])
        yield points[path]


@k.recipe("brain", "hover", main="pink", turn=58)
def brain():
    points = sunflower(190) * (2.8, 2.7, 4)
    points = points[(points[:, 0] > 0.15) & (points[:, 1] > -2)]
    points[:, 0] += 0.3
    folds = [
        k.tube("pink", path, 0.5, sides=8) if len(path) > 1 else k.ball("pink", 0.55, path[0])
        for path in winding_paths(points, 1.2, seed=3)
    ]
    cortex = k.group(folds).mirror() + k.ball("rose", (3.1, 2.65, 4))
    cortex = cortex.warp(lambda x, y, z: (x * (1 - 0.03 * z), y * (0.9 + 0.05 * y), z))
    cerebellum = k.group(
        k.ball("rose", (width, 0.3, 0.75 * width), (0, y, -2.1), sides=16)
        for y, width in [(-1.9, 2.2), (-2.25, 2.15), (-2.6, 1.9), (-2.9, 1.4)]
    )
    return cortex + cerebellum + k.tube("pink", [(0, -1.5, 0), (0, -2.8, -0.4), (0, -4, -1)], [0.9, 0.65, 0.45])


@k.recipe("tooth", "bounce", main="white")
def tooth():
    root = k.ball("white", (1.35, 4, 1.6)).turn(z=3).move(1.6, 4.3)
    crown = k.ball("white", (1.8, 2, 1.6), (1.5, 7.1, 0.85)).mirror("xz")
    enamel = k.blend(crown, k.ball("white", (2.7, 2, 2), (0, 5.8, 0)), root.mirror(), soft=0.6, triangles=3000)
    glint = k.puff("sky", k.soften(k.star(4, 1.3, 0.36), 0.03), 0.4)
    return enamel + glint.move(3, 8.5, 1.9) + glint.scale(0.55).move(3.7, 7, 1.6)


def skull_bone(triangles, cells):
    """A skull 9 high, with its chin on the origin."""
    socket = k.ball("ivory", (1.05, 1.1, 1.2), (1.4, 4.9, 2.9)).mirror()
    bone = k.blend(
        k.ball("ivory", (3.3, 3.1, 3.5), (0, 6, -0.2)),
        k.ball("ivory", (0.9, 0.7, 1.2), (2.1, 3.8, 1.5)).mirror(),
        k.ball("ivory", (1.9, 1.6, 1.9), (0, 3.5, 1.3)),
        k.tube("ivory", [(2.3, 3.5, -0.2), (2, 1.4, 0.4), (1.1, 0.7, 2.1), (0, 0.6, 2.5)], [0.45, 0.6]).mirror(),
        carve=socket,
        triangles=triangles,
        cells=cells,
    )
    bone = bone.paint("charcoal", k.spots((1.38, 4.9, 2.6), (1.05, 1.1, 1.15), mirror=True))
    nostril = k.ball("charcoal", (0.24, 0.5, 0.16), sides=10).turn(z=20).move(0.17).mirror()
    tooth = k.box("white", (0.52, 0.75, 0.4), (0, 0, 1.75), 0.14).turn(y=-63).ring(8, arc=126)
    teeth = tooth.move(0, 2.15, 1.1) + tooth.move(0, 1.35, 1.02)
    return bone + k.stick(bone, nostril, (0, 3.55, 0), "z") + teeth + k.ball("charcoal", (1.6, 1, 1.6), (0, 1.9, 1.1))


@k.recipe("skull", "rock", main="ivory")
def skull():
    bone = skull_bone(3200, 64)
    crack = k.seam("taupe", bone, [(0.9, 8.6, 0), (1.3, 8, 0), (0.9, 7.6, 0), (1.2, 7, 0)], [0.07, 0.03], "z")
    return (bone + crack).turn(x=-10)


def long_bones(*joints, radius):
    """Knobbly bones from each joint to the next."""
    bones = []
    for start, end in pairwise(joints):
        length = np.linalg.norm(np.subtract(end, start))
        half = [(0, 0), (1.7 * radius, 0.5 * radius), (1.7 * radius, 1.6 * radius), (radius, 3.2 * radius)]
        profile = half + [(r, length - y) for r, y in half[::-1]]
        bones.append(k.lathe("ivory", profile, rounding=0, sides=10).turn(x=90).aim(np.subtract(end, start), start))
    return k.group(bones)


@k.recipe("human-skeleton", "sway", main="ivory")
def human_skeleton():
    spine = k.ball("stone", (0.22, 0.16, 0.22), (0, 4.6, -0.35), sides=8).row(13, y=0.27)
    hoop = np.array([(0.05, 0.1, -0.4), (0.75, 0.05, -0.4), (1, -0.12, 0.1), (0.65, -0.2, 0.6), (0.1, -0.02, 0.7)])
    ribs = [
        k.tube("ivory", hoop * (width, 1, 1), 0.11, sides=6).move(y=y)
        for y, width in [(7.1, 0.85), (6.72, 1.08), (6.34, 1.15), (5.96, 1.05)]
    ]
    hip = k.ball("ivory", (0.58, 0.45, 0.25)).turn(y=-25, z=40).move(0.55, 4.75, -0.15)
    hip += k.torus("ivory", 0.2, 0.11, (0.25, 4.15, 0.1), "z")
    leg = long_bones((0.7, 4.4, 0), (1, 2.35, 0.25), (1, 0.3, 0), radius=0.17)
    leg += k.capsule("ivory", (0, 0.2, 0), (0, 0.13, 0.85), 0.16, 0.12).turn(y=-5).ring(3, arc=40).move(1)
    collar = k.capsule("ivory", (0.1, 7.3, 0.5), (1.35, 7.45, 0), 0.11, 0.15)
    fingers = k.capsule("ivory", (0, 0.2, 0), (0, 0.8, 0), 0.08).turn(z=-50).ring(5, "z", 100)
    bony_hand = fingers + k.ball("ivory", (0.28, 0.3, 0.12), (0, 0.2, 0))
    arms = long_bones((1.35, 7.5, 0), (2.1, 6, 0), (2.6, 4.6, 0.4), radius=0.14)
    arms += long_bones((-1.3, 7.45, 0), (-2.7, 6.7, 0.2), (-3.3, 8.1, 0.4), radius=0.14)
    arms += bony_hand.turn(z=200).move(2.6, 4.6, 0.4) + bony_hand.turn(z=18).move(-3.3, 8.1, 0.4)
    breastbone = k.capsule("ivory", (0, 7.25, 0.68), (0, 6, 0.72), 0.16)
    head = skull_bone(1100, 44).scale(0.33).turn(x=-8).move(0, 7.7, -0.1)
    return spine + k.group(ribs, hip, leg, collar).mirror() + arms + breastbone + head
