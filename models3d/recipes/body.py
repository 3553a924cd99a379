"""Parts of the body, and bones."""

from itertools import pairwise

import numpy as np

from models3d import kit as k
from models3d.kit.mesh import COLOR, NORMAL, POSITION
from models3d.kit.palette import rgb
from models3d.kit.shape import solid
from models3d.shared import decal, sunflower


@k.recipe("hand", "sway", main="skin", turn=-10)
def hand():
    palm = k.slab(
        "skin",
        k.polygon([(0, 0.5), (1.2, 0.5), (1.2, 1.9), (2.05, 3.3), (2.1, 5.9), (0, 6.3)], 0.6, mirror=True),
        1.25,
        rounding=0.6,
    )
    fingers = [
        k.capsule("skin", (x, 5.6, 0), (x + lean, tip, 0.15), 0.56, 0.55)
        for x, lean, tip in [(-1.5, -0.6, 8.5), (-0.5, -0.08, 9.1), (0.52, 0.5, 8.7), (1.52, 1.05, 7.6)]
    ]
    thumb = k.tube("skin", [(-0.9, 2.9, 0), (-2.4, 3.7, 0.1), (-3.6, 5, 0.2)], [0.66, 0.64, 0.57])
    flesh = k.blend(
        palm, thumb, k.ball("skin", (1.7, 2, 0.75), (0, 4, 0)), fingers, soft=0.25, triangles=4800, cells=72
    )
    cuff = k.rod("blue", (0, 0, 0), (0, 1.4, 0), 1.6, rounding=0.3).scale(z=0.68)
    return (flesh + cuff).turn(x=-12, y=10)


def fist():
    """The palm, with its wrist on the origin, and the digits, which curl towards +z."""
    palm = k.box("skin", (2.5, 2.2, 1.4), (0, 1.15, 0), 0.65)
    fingers = [
        k.hull("skin", *(k.ball("skin", 0.36, (x, top + y, z), 14) for y, z in [(-0.1, -0.1), (0, 0.75), (-0.7, 0.85)]))
        for x, top in [(-0.99, 2), (-0.33, 2.2), (0.33, 2.28), (0.99, 2.18)]
    ]
    thumb = k.tube(
        "skin", [(0.6, 0.6, 0.2), (1, 0.75, 0.8), (0.6, 0.85, 1.15), (-0.15, 0.9, 1.2)], [0.52, 0.34], sides=14
    )
    return palm, k.group(fingers, thumb)


@k.recipe("arm", "sway", main="skin")
def arm():
    palm, digits = (part.turn(y=-8, z=24).move(2.3, 6.1) for part in fist())
    flesh = k.blend(
        k.capsule("skin", (-2.7, 1.95, 0), (2.7, 1.15, 0), 1.4, 0.8),
        k.ball("skin", (1.75, 1.5, 1.25), (-0.5, 2.6, 0)),
        k.tube("skin", [(2.8, 1.2, 0), (2.85, 3, 0), (2.55, 5, 0), (2.3, 6.2, 0)], [0.75, 0.98, 0.72, 0.64]),
        palm,
        soft=0.35,
        triangles=3200,
    )
    sleeve = k.capsule("blue", (-3.7, 1.95, 0), (-3.2, 1.95, 0), 1.65)
    sleeve = k.cut(sleeve, k.box("blue", 6, (0.4, 2, 0), 0)) + k.torus("white", 1.48, 0.24, (-2.6, 1.95, 0), "x")
    return (flesh + digits + sleeve).turn(y=12)


@k.recipe("foot", "rock", main="skin", turn=42)
def foot():
    toes = [(1.2, 3.9, 0.66), (0.03, 4, 0.46), (-0.86, 3.7, 0.43), (-1.66, 3.25, 0.4), (-2.35, 2.6, 0.37)]
    flesh = k.blend(
        k.rod("skin", (0, 2, -2.3), (0, 5, -2.4), 1.15, 1.25, rounding=0.4),
        k.ball("skin", (1.35, 1.25, 1.5), (0, 1.2, -2.6)),
        k.capsule("skin", (0, 2.1, -1.8), (0.9, 0.8, 2.4), 1.15, 0.72),
        k.capsule("skin", (-0.3, 1, -1.8), (-1.85, 0.5, 1.5), 0.95, 0.48),
        k.capsule("skin", (0, 1.5, -1), (-0.55, 0.55, 2.4), 0.9, 0.5),
        soft=0.7,
        triangles=2800,
    )
    for x, z, r in toes:
        toe = k.tube("skin", [(0.66 * x, r + 0.15, z - 1.9), (x, r, z)], r, sides=18)
        nail = k.slab("pink", k.oval((0.55 * r, 0.55 * r), (x, z + 0.1 * r)), 1, (0, r + 0.5, 0), 0, "y")
        flesh += toe + k.intersect(toe.move(y=0.02), nail).paint("blush")
    leg = k.rod("denim", (0, 4.6, -2.4), (0, 7.6, -2.5), 1.62, 1.68, rounding=0.35)
    leg += k.seam("sand", leg, [(0, 5, -2.2), (0, 7.2, -2.2)], 0.04, "x").mirror()
    return flesh + leg + k.rod("glass", (0, 4.1, -2.4), (0, 5.1, -2.4), 1.78, 1.85, rounding=0.22)


def shaded(shape, color, center, inner, outer):
    """The front of a hollow fades to `color`, from `outer` away from its bottom at `center` to `inner`."""
    corners = shape.corners
    offsets = corners[..., POSITION] - center
    share = np.interp(np.linalg.norm(offsets, axis=2), (inner, outer), (1, 0))
    share *= (offsets * corners[..., NORMAL]).sum(axis=2) < 0.5 * np.linalg.norm(offsets, axis=2)
    corners[..., COLOR] += share[..., None] * (rgb(color) - corners[..., COLOR])
    return solid(corners)


@k.recipe("ear", "sway", main="skin")
def ear():
    rim = [(-2, 6.4), (-1.7, 8.4), (0.2, 9.4), (2.3, 8.5), (2.9, 6.3), (2.2, 3.9), (1, 2.2), (0, 1.2)]
    outline = k.polygon([*rim, (-1.5, 1.2), (-2.1, 3.5)], smooth=True).buffer(0.25)
    plate = k.slab("skin", outline, 1.1, (0, 0, -0.4), 0.5)
    helix = k.tube("skin", [(-0.6, 5.7, 0), *((x, y, 0.5) for x, y in rim)], [0.3, 0.55, 0.6, 0.6, 0.55, 0.5])
    fold = k.tube("skin", [(-0.3, 7.6, 0), (1.1, 6.8, 0.3), (1.15, 4.6, 0.4), (-0.3, 2.8, 0.4)], [0.35, 0.45, 0.45])
    lobe = k.ball("skin", (1.45, 1.45, 0.8), (-0.7, 1.6, 0.1)) + k.ball("skin", (0.7, 0.85, 0.5), (-1.85, 4.3, 0.45))
    bowl = k.ball("skin", (1.8, 2, 1.6), (-0.6, 4.4, -1.2))
    funnel = k.lathe("skin", [(0.5, -1.9), (0.6, -1), (0.95, -0.3), (1.2, 0.3), (1.1, 1.2)], rounding=0)
    canal = funnel.turn(x=90).scale(y=1.15).turn(y=12).move(-0.5, 4.3)
    flesh = k.blend(plate, helix, fold, lobe, bowl, soft=0.35, carve=canal, triangles=4800, cells=72)
    flesh = shaded(flesh, "brown", (-0.85, 4.3, -1.9), 1, 2.2)
    return (flesh + k.ball("gold", 0.26, (-0.7, 1.3, 0.95))).turn(x=-12, y=10)


@k.recipe("eye", "hover", main="blue", react="pulse")
def eye():
    globe = k.ball("skin", (4.8, 3.1, 1.9), sides=48)
    lash_line = [(-4.1, -0.3), (-2.3, 1), (0, 1.45), (2.3, 1.05), (4.1, -0.1)]
    opening = k.polygon([lash_line[0], *lash_line, lash_line[-1], (2.3, -1.6), (0, -2.1), (-2.3, -1.6)], smooth=True)
    discs = [("navy", 1.85), ("blue", 1.68), ("black", 0.9)]
    layers = [("white", opening), *((color, k.oval(3).buffer(r - 3, 16) & opening) for color, r in discs)]
    layers.append(("white", k.oval(0.36, (0.65, 0.5)) | k.oval(0.16, (-0.6, -0.65))))
    painted = [decal(color, globe, outline, layer) for layer, (color, outline) in enumerate(layers, 1)]
    hood = k.polygon([*k.spline(lash_line), (6, 0), (6, 4), (-6, 4), (-6, -0.3)])
    lid = decal("skin", globe.scale(z=1.14), hood, 0)
    edge = np.array([k.touch(globe.scale(z=1.13), (x, y, 0), "z")[0] for x, y in lash_line])
    liner = k.tube("cocoa", edge, [0.1, 0.2, 0.24, 0.24, 0.16], sides=10)
    lashes = [
        k.tube("cocoa", root + np.array([(-0.2, 0, 0), (0.45, 0.15, 0.2), (0.95, 0.6, 0.3)]), [0.13, 0.13, 0.11])
        for root in (
            k.touch(liner, (x, y, 0), "z")[0] - (0, 0, 0.15) for x, y in [(2.3, 1.05), (3.15, 0.6), (3.9, 0.05)]
        )
    ]
    crease = decal("tan", globe.scale(z=1.14), k.oval((3.6, 1.7), (0, 0.65)) - k.oval((3.9, 1.7), (0, 0.48)))
    return (globe + painted + lid + liner + lashes + crease).turn(x=-14, y=14)


@k.recipe("mouth", "breathe", main="red")
def mouth():
    corner = (4.2, 0.9, -0.9)
    upper = k.tube("red", [(0.45, 1.75, 0.1), (1.3, 1.95, 0.05), (2.8, 1.5, -0.35), corner], [0.65, 0.82, 0.62, 0.4])
    lower = [(0, -2.3, 0.1), (1.9, -1.9, -0.1), (3.4, -0.6, -0.55), corner]
    lower = k.tube("red", [*np.multiply(lower[:0:-1], (-1, 1, 1)), *lower], [0.4, 0.62, 0.88, 0.95, 0.88, 0.62, 0.4])
    lips = k.blend(upper.mirror(), lower, soft=0.3, triangles=4200)
    gap = k.polygon([(0, 1.8), (2.6, 1.5), (4.1, 0.85), (3.3, -0.6), (1.8, -1.9), (0, -2.3)], mirror=True)
    teeth = k.polygon([(0, 1.7), (3.2, 1.2), (2.9, 0.5), (1.6, 0.15), (0, 0.05)], smooth=True, mirror=True)
    inside = k.puff("wine", gap, 0.5, (0, 0, -0.3)) + k.puff("white", teeth, 0.6, (0, 0, 0.05))
    inside += k.ball("rose", (1.7, 0.8, 0.3), (0, -1.35, -0.05))
    return (lips + inside.warp(lambda x, y, z: (x, y, z - 0.045 * x**2))).turn(x=-16, y=14)


@k.recipe("nose", "breathe", main="skin")
def nose():
    nostril = k.ball("skin", (0.62, 0.46, 1)).aim((0.25, -0.7, 1), (1.3, 1.55, 1.85))
    flesh = k.blend(
        k.tube("skin", [(0, 7.2, 0), (0, 5.4, 0.8), (0, 3.2, 1.9)], [0.8, 0.9, 1.15]),
        k.ball("skin", (1.5, 1.4, 1.45), (0, 2.6, 2.1)),
        k.ball("skin", (1.3, 1.25, 1.45), (1.7, 2.1, 0.8)).mirror(),
        k.ball("skin", (1.6, 1, 1.5), (0, 1.75, 1.2)),
        k.capsule("skin", (0.45, 7.1, -0.2), (1.1, 2.8, 0.45), 0.65, 1.2).mirror(),
        k.slab(
            "skin", k.polygon([(0, 1.2), (2.75, 1.2), (1.1, 7.6), (0, 7.6)], 0.7, mirror=True), 1.2, (0, 0, -0.2), 0.55
        ),
        carve=nostril.mirror() + k.box("skin", (8, 10, 2), (0, 4.5, -1.55), 0),  # flat behind, where a face would be
        soft=0.6,
        triangles=6000,
        cells=80,
    )
    for side in (-1, 1):
        flesh = shaded(flesh, "brown", (1.15 * side, 1.95, 1.3), 0.7, 1.15)
    return flesh.turn(x=-30, y=12)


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


@k.recipe("brain", "hover", main="pink", turn=58, react="pulse")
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


@k.recipe("human-skeleton", main="ivory", react="shake")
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
    leg = leg.limb("leg", (0.7, 4.4, 0), (1, 2.35, 0.25), (1, 0.3, 0), amount=0.8)
    collar = k.capsule("ivory", (0.1, 7.3, 0.5), (1.35, 7.45, 0), 0.11, 0.15)
    fingers = k.capsule("ivory", (0, 0.2, 0), (0, 0.8, 0), 0.08).turn(z=-50).ring(5, "z", 100)
    bony_hand = fingers + k.ball("ivory", (0.28, 0.3, 0.12), (0, 0.2, 0))
    lowered, raised = (
        [(1.35, 7.5, 0), (2.1, 6, 0), (2.6, 4.6, 0.4)],
        [(-1.3, 7.45, 0), (-2.7, 6.7, 0.2), (-3.3, 8.1, 0.4)],
    )
    arms = k.group(
        (long_bones(*path, radius=0.14) + bony_hand.turn(z=angle).move(*path[-1])).limb("arm", *path)
        for path, angle in ((lowered, 200), (raised, 18))
    )
    breastbone = k.capsule("ivory", (0, 7.25, 0.68), (0, 6, 0.72), 0.16)
    head = skull_bone(1100, 44).scale(0.33).turn(x=-8).move(0, 7.7, -0.1)
    return (
        spine
        + k.group(ribs, hip, leg, collar).mirror()
        + arms
        + breastbone
        + head.limb("head", (0, 7.8, -0.2), (0, 9, 0))
    )
