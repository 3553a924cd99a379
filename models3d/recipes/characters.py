"""A child, the costumes that children dress up in, and their props."""

import numpy as np

from models3d import kit as k
from models3d.shared import decal, printed, sunflower, trainer

# An arm's elbow and wrist, on the +x side.
LOWERED = (1.75, 4.35, 0.1), (2.1, 3.6, 0.3)
RAISED = (2.2, 5.1, 0.2), (2.9, 5.9, 0.5)
ON_HIP = (2.2, 4.3, -0.1), (1.85, 3.8, 0.2)
HOLDING = (1.9, 4.4, 0.3), (2.6, 4.5, 0.9)


def bare_head(color):
    return k.ball(color, (2, 1.85, 1.8), sides=26)


def grin(width):
    half = np.multiply([(0, -0.03), (1, 0.06), (1, 0.06), (0.62, -0.65), (0, -0.88)], width) - (0, 0.7)
    return k.polygon(half, 0.05, smooth=True, mirror=True)


def child_head(color="skin", iris=None):
    """A bald, laughing head of radius 2 at the origin."""
    head = bare_head(color)
    mouth = decal("wine", head, grin(0.58)) + decal("rose", head, k.oval(0.3, (0, -1.26)) & grin(0.58), 2)
    side = k.stick(head, k.ball("coral", (0.3, 0.21, 0.04), sides=10), (1.22, -0.58, 0), "z")
    side += k.ball(color, (0.28, 0.42, 0.28), (1.98, -0.2, 0.1), 8)
    nose = k.ball(color, (0.22, 0.18, 0.2), (0, -0.33, 1.76), 10)
    return head + mouth + nose + side.mirror() + k.eyes(head, (0.74, 0, 0), 0.4 if iris else 0.3, iris, "z")


def parted_hair(color, *locks):
    """Hair with a centre parting for `child_head`, melted with any longer `locks`."""
    cap = k.ball(color, (2.12, 1.75, 2), (0, 0.4, -0.35)) + k.ball(color, (1.85, 1.45, 1.45), (0, -0.25, -0.65))
    sweep = k.tube(color, [(0.3, 1.5, 0.95), (1.15, 1.05, 1), (1.8, 0.3, 0.55)], [0.52, 0.52, 0.3])
    return k.blend(cap, sweep.mirror(), locks, soft=0.16, triangles=1200 if locks else 800, cells=40)


def long_locks(color):
    lock = k.tube(color, [(1.7, 0.2, -0.5), (1.9, -1.2, -0.6), (2.2, -2.3, -0.6)], [0.6, 0.75, 0.45])
    return lock.mirror() + k.ball(color, (1.8, 2.1, 0.9), (0, -0.8, -1.25))


def on_neck(head):
    """The head in its place, looking a little up and round at the viewer."""
    return head.move(y=1.7).limb("head", (0, 0, 0), (0, 2, 0)).turn(x=-9, y=10).move(0, 5.6, 0.15)


def torso(color):
    return k.lathe(color, [(1.35, 2.8), (1.35, 2.8), (1.36, 3.9), (1.18, 5), (0.5, 5.7)], sides=22).scale(z=0.8)


def belt(color, buckle, radius=1.42, y=3.15):
    strap = k.rod(color, (0, y - 0.25, 0), (0, y + 0.25, 0), radius, sides=22).scale(z=0.82)
    frame = k.rectangle((0.8, 0.66), (0, y), 0.12) - k.rectangle((0.42, 0.3), (0, y))
    return strap + k.slab(buckle, frame, 0.2, (0, 0, 0.82 * radius), 0)


def on_arm(shape, pose, side):
    """The shape as part of an arm. One that holds something, or rests on a hip, hardly moves."""
    points = np.multiply([(1.05, 4.95, 0), *pose], (side, 1, 1))
    return shape.limb("arm", *points[::2], amount=0.2) if pose in (HOLDING, ON_HIP) else shape.limb("arm", *points)


def walking(leg):
    return leg.limb("leg", (0.64, 3.1, 0), (0.72, 1.95, 0), (0.78, 0.9, 0))


def dangling(leg):
    return leg.limb("tentacle", (0.6, 3.1, 0), (0.7, 1.9, 0), (0.8, 0.5, 0), towards="z", amount=0.6)


def arms(sleeve, hand, left, right, radius=0.42, cuff=None):
    """`left` and `right` are the poses that the viewer sees on those sides."""
    both = k.Shape()
    for (elbow, wrist), side in ((left, -1), (right, 1)):
        outwards = np.subtract(wrist, elbow) / np.linalg.norm(np.subtract(wrist, elbow))
        arm = k.tube(sleeve, [(0.85, 5, 0), elbow, wrist], [1.1 * radius, 0.92 * radius], rounding=0.4, sides=10)
        arm += k.ball(hand, 0.22 + 0.6 * radius, wrist + 0.45 * outwards, 12)
        if cuff:
            arm += k.rod(cuff, wrist - 0.2 * outwards, wrist + 0.15 * outwards, radius + 0.08, sides=12)
        both += on_arm(arm.scale(x=side), (elbow, wrist), side)
    return both


def leg(color, radius=0.56, bottom=0.7):
    return k.rod(color, (0.78, bottom, 0), (0.64, 3.2, 0), 0.88 * radius, 1.15 * radius, sides=14)


def boot(color, height=1.5):
    shaft = k.rod(color, (0.78, 0, 0), (0.75, height, 0), 0.55, 0.66, rounding=0.1, sides=14)
    return shaft + k.ball(color, (0.62, 0.46, 0.95), (0.84, 0.44, 0.42), 14)


def puffed_sleeves(color):
    return k.ball(color, 0.62, (1.15, 5, 0), 12).mirror()


def bodice(color):
    return k.lathe(color, [(0.85, 3.6), (1.05, 4.7), (0.5, 5.7)], sides=16).scale(z=0.85)


def plump_star(color, radius):
    return k.puff(color, k.soften(k.star(5, radius, 0.52 * radius), 0.07 * radius), 0.5 * radius)


def sparkle(color, radius, at):
    points = np.concatenate([np.eye(3), -np.eye(3)])
    return k.group(
        k.hull(color, points * radius * size + at, crease_deg=5) for size in ((1, 0.3, 0.3), (0.3, 1.3, 0.3))
    )


@k.recipe("person", main="teal")
def person():
    curls = [ray * (1.85, 1.7, 1.7) for ray in sunflower(56) if ray[1] - 0.75 * ray[2] > -0.02 and ray[1] > -0.5]
    hair = k.blend([k.ball("cocoa", 0.58, at, 8) for at in curls], soft=0.1, triangles=1500, cells=44)
    head = on_neck(child_head("tan") + hair)
    shirt = torso("teal").paint("white", k.stripes(3.6, 4.65, 2)) + k.torus("white", 0.62, 0.16, (0, 5.52, 0))
    legs = leg("denim") + trainer("red").turn(y=10).move(0.78)
    return head + shirt + arms("teal", "tan", RAISED, LOWERED) + walking(legs).mirror()


@k.recipe("princess", main="rose", moves="walk", react="spin")
def princess():
    angles = np.linspace(0, 2 * np.pi, 60, endpoint=False)

    def skirt(color, profile, scallop):
        """Its folds, and the scallops of its hem, deepen towards the bottom."""
        rings = []
        for index, (radius, y) in enumerate(profile):
            wave = np.abs(np.sin(5 * angles)) * index / len(profile)
            reach = radius * (1 + 0.08 * wave)
            rings.append(np.column_stack([reach * np.sin(angles), y - scallop * wave, reach * np.cos(angles)]))
        return k.skin(color, rings, 60)

    gown = skirt("rose", [(0.8, 3.9), (1.9, 3), (2.55, 1.7), (2.85, 0.3)], 0)
    gown += skirt("white", [(2.75, 0.5), (2.95, 0.35), (3.05, -0.1)], 0)
    gown += skirt("pink", [(0.8, 4.1), (1.6, 3.7), (2.15, 3.1), (2.42, 2.6)], 0.7)
    gown += bodice("rose") + puffed_sleeves("pink") + k.torus("gold", 0.9, 0.14, (0, 4.05, 0))
    gown += k.ball("sky", (0.22, 0.26, 0.14), (0, 4.9, 0.88))
    around = np.linspace(0, 2 * np.pi, 28, endpoint=False)
    tips = 1.25 - 0.3 * np.abs((np.arange(28) + 2) % 4 - 2)
    walls = [(1.05, 0 * tips), (1.05 + 0.3 * tips, tips), (0.9 + 0.3 * tips, tips), (0.9, 0 * tips)]
    crown = k.skin("yellow", [np.column_stack([r * np.sin(around), y, r * np.cos(around)]) for r, y in walls])
    crown += k.ball("white", 0.17, (0, 1.3, 1.36), 8).ring(7) + k.ball("magenta", (0.22, 0.28, 0.14), (0, 0.55, 1.22))
    head = child_head() + parted_hair("chestnut", long_locks("chestnut")) + crown.move(0, 1.8, 0)
    return gown + arms("skin", "skin", RAISED, ((1.7, 4.4, 0.3), (2.2, 3.9, 0.7)), 0.29) + on_neck(head)


@k.recipe("fairy", "hover", main="magenta")
def fairy():
    petal = k.ball("magenta", (0.62, 1.15, 0.2), (0, -1, 0), 10)
    skirt = petal.turn(x=-42).move(0, 3.95, 0.6).ring(8)
    skirt += petal.paint("pink").turn(x=-30).move(0, 3.6, 0.6).turn(y=22.5).ring(8)
    dress = skirt + bodice("magenta") + k.torus("yellow", 0.86, 0.13, (0, 3.95, 0))
    legs = k.Shape()
    for path in [(-0.45, 3.2, 0), (-0.45, 1.8, 0.2), (-0.35, 0.6, 0)], [(0.45, 3.2, 0), (0.6, 1.9, 0.3), (1, 1, -0.5)]:
        legs += k.tube("skin", path, [0.4, 0.27], sides=10)
        legs += k.ball("magenta", (0.34, 0.3, 0.6), (0, -0.1, 0.25), 10).turn(x=35).move(*path[-1])
    wing = k.Shape()
    for length, width, angle in ((5, 2.7, -58), (3.5, 2, -122)):
        half = np.multiply([(0, 0), (0.32, 0.3), (0.5, 0.68), (0, 1)], (width, length))
        outline = k.polygon(half, smooth=True, mirror=True)
        lobe = k.slab("lilac", outline, 0.14, rounding=0) + k.slab("ice", outline.buffer(-0.28), 0.2, rounding=0)
        lobe += k.slab("pink", k.oval((0.2 * width, 0.16 * length), (0, 0.68 * length)), 0.26, rounding=0)
        wing += lobe.turn(z=angle)
    wing = wing.limb("wing", (0, 0, 0), (4, 0, 0), towards="-z", amount=0.6, rate=2)
    hair = parted_hair("copper", k.ball("copper", 0.85, (1.65, 1.95, -0.4)).mirror())
    hair += k.torus("yellow", 0.7, 0.14, (1.35, 1.62, -0.4), (1, 1.1, 0)).mirror()
    wand = k.rod("white", (0, -0.6, 0), (0, 2.2, 0), 0.1) + plump_star("yellow", 0.95).move(y=2.6)
    body = (
        dress
        + legs
        + arms("skin", "skin", HOLDING, LOWERED, 0.28)
        + on_arm(wand.turn(x=10, z=12).move(-2.95, 4.55, 1.2), HOLDING, -1)
    )
    return (body + wing.turn(y=20).move(0.3, 4.6, -1).mirror() + on_neck(child_head() + hair)).turn(y=4)


@k.recipe("witch", main="purple")
def witch():
    dress = k.lathe("purple", [(2.3, 1.5), (2.3, 1.5), (1.55, 3), (1.15, 4.6), (0.5, 5.7)], sides=22).scale(z=0.82)
    places = [(-0.9, 2.2, 0), (0.5, 2.5, 0), (1.6, 2, 0)]
    stars = k.stick(dress, k.slab("yellow", k.star(5, 0.32, 0.15), 0.12, rounding=0), places, "z")
    stocking = leg("orange", 0.36, 0.4).paint("charcoal", k.between(0.9, 1.15))
    shoe = k.tube("charcoal", [(0.78, 0.4, -0.1), (0.9, 0.32, 0.8), (1, 0.7, 1.4)], [0.44, 0.32, 0.08], sides=10)
    cone = k.tube("charcoal", [(0, 0), (0, 1.4), (0.3, 2.7), (1.3, 3.3)], [1.75, 1.05, 0.5, 0.08], flat_ends=True)
    hat = cone + k.lathe("charcoal", [(3.1, -0.1), (3.1, 0.08), (1.5, 0.25)], rounding=0, sides=28)
    hat += k.rod("purple", (0, 0.15, 0), (0, 0.8, 0), 1.8, 1.46, sides=22)
    buckle = k.slab("gold", k.rectangle((0.85, 0.7)) - k.rectangle((0.45, 0.32)), 0.16, rounding=0)
    hat += buckle.aim((0, 0.45, 1), (0, 0.55, 1.62))
    hair = k.intersect(parted_hair("orange", long_locks("orange")).turn(x=14), k.box("orange", 8, (0, -2.6, 0), 0))
    head = child_head("mint") + (hair + hat.move(y=1.35)).turn(x=-14)
    bristles = k.tube("gold", [(0, 2.5, 0.15), (0, 1.5, 0.5), (0, 0.1, 0.75)], [0.2, 0.36, 0.16], sides=6).ring(8)
    broom = bristles + k.capsule("wood", (0, 1, 0), (0, 7, 0), 0.17)
    broom += k.rod("red", (0, 2.1, 0), (0, 2.4, 0), 0.55, 0.48)
    body = dress + stars + belt("charcoal", "gold", 1.42, 3.8) + walking(stocking + shoe).mirror()
    return (
        body
        + arms("purple", "mint", HOLDING, RAISED)
        + on_neck(head)
        + on_arm(broom.move(-2.95, 0.4, 1.2), HOLDING, -1)
    )


@k.recipe("pirate", main="red")
def pirate():
    shirt = torso("white").paint("red", k.stripes(3.55, 5.4, 3)) + belt("cocoa", "gold")
    peg = k.lathe("wood", [(0.24, 0), (0.18, 0.7), (0.45, 1.1), (0.45, 1.4)], (0.78, 0, 0), rounding=0)
    legs = walking(leg("navy", bottom=1.3) + boot("charcoal")).scale(x=-1) + walking(leg("navy", bottom=1.3) + peg)
    brim = k.polygon(
        [(0, 0.1), (3.1, 0), (3.1, 0), (2.9, 0.8), (1.9, 1.3), (1.2, 2.3), (0, 2.6)], smooth=True, mirror=True
    )
    hat = k.slab("charcoal", brim, 1.3, (0, 0, 0.85), 0.09) + k.ball("charcoal", (2, 1.5, 1.9), (0, 0.3, -0.45), 18)
    bones = k.mirrored(k.stroke([(-0.8, 0.55), (0.8, 1.25)], 0.2, False))
    skull = k.oval((0.52, 0.46), (0, 1.6)) | k.rectangle((0.55, 0.5), (0, 1.2))
    sockets = k.mirrored(k.oval(0.13, (0.21, 1.55)))
    hat += printed(1.5, ("gold", brim.buffer(-0.1) - brim.buffer(-0.25)), ("white", bones | skull), ("black", sockets))
    bandana = k.ball("red", (2.1, 1.5, 1.95), (0, 0.55, -0.15), 20)
    bandana += k.ball("red", (0.28, 0.7, 0.16), (0, -0.6, 0), 8).turn(z=15).ring(2, "z", 45).move(2, 0.4, -0.5)
    patch = k.stick(bare_head("skin"), k.ball("black", (0.52, 0.5, 0.24), sides=14), (0.74, 0, 0), "z")
    patch += k.seam("black", bare_head("skin"), [(-0.5, 0.9, 1.5), (0.74, 0.15, 1.7), (1.9, -0.2, 0.5)], 0.07)
    head = child_head() + bandana + patch + hat.turn(x=-8).move(y=0.95)
    head += k.torus("gold", 0.26, 0.07, (2.1, -0.75, 0.1), "z")
    blade = k.polygon([(-0.2, 0.5), (0.2, 0.5), (0.3, 2.2), (0, 3.7), (-0.65, 2.7), (-0.3, 1.8)], 0.08)
    cutlass = k.slab("silver", blade, 0.16) + k.capsule("gold", (-0.55, 0.55, 0), (0.55, 0.55, 0), 0.14)
    cutlass += k.capsule("gold", (0, -0.6, 0), (0, 0.5, 0), 0.15)
    body = shirt + legs + arms("white", "skin", HOLDING, ON_HIP, cuff="red")
    return body + on_neck(head) + on_arm(cutlass.turn(z=16).move(-2.95, 4.55, 1.2), HOLDING, -1)


@k.recipe("superhero", "hover", main="blue", moves="fly")
def superhero():
    chest = torso("blue")
    badge = decal("yellow", chest, k.oval(0.78, (0, 4.4)), 2) + decal("red", chest, k.star(5, 0.68, 0.3, (0, 4.4)), 4)
    cloth = k.polygon([(-1, 5.6), (1, 5.6), (4.3, 1.7), (2.2, 0.9), (0, 1.1), (-2.6, 0.9)], 0.25)
    cape = k.puff("red", cloth, 0.3).warp(
        lambda x, y, z: (x, y, z - 0.85 - (5.6 - y) * (0.25 + 0.06 * np.sin(9 * x / (7.5 - y)))), 0.6
    )
    cape = cape.limb("fin", (0, 5.6, -0.85), (0, 3.4, -1.4), (0, 1, -2), towards="-z", amount=0.7, rate=2)
    cape += k.torus("red", 0.75, 0.22, (0, 5.45, -0.1))
    mask = k.mirrored(
        k.polygon([(-0.3, 0.42), (0.9, 0.7), (1.85, 0.62), (1.5, -0.35), (0.7, -0.55), (-0.3, -0.1)], 0.15)
    )
    quiff = k.tube("cocoa", [(0.6, 1.6, 0.8), (0, 2.1, 1), (-0.7, 2.5, 0.8)], [0.6, 0.5, 0.12])
    head = child_head(iris="white") + decal("red", bare_head("skin"), mask, 2) + parted_hair("cocoa", quiff)
    legs = dangling(leg("blue") + boot("red", 1.6)).turn(z=7, about=(0.6, 3, 0)).mirror()
    body = chest + badge + belt("yellow", "red")
    body += arms("blue", "red", ((2.3, 5.6, 0.3), (3, 7, 0.5)), ON_HIP, cuff="red")
    return body + legs + cape + on_neck(head)


@k.recipe("astronaut", "hover", main="white", moves="fly", react="flip")
def astronaut():
    shell = k.ball("white", (2.6, 2.45, 2.45), sides=30)
    opening = k.slab("navy", k.oval((1.85, 1.55), (0, -0.1)), 3, (0, 0, 2), 0)
    rim = [k.touch(shell, (1.85 * x, 1.55 * y - 0.1, 0), "z")[0] for x, y in k.arc(1)[:-1]]
    helmet = k.cut(shell, opening) + k.tube("sky", rim, 0.19, rounding=0, closed=True, sides=8)
    helmet += k.rod("orange", (-2.8, 0, 0), (2.8, 0, 0), 0.65, rounding=0.15, sides=14)
    helmet += k.rod("silver", (2.65, 0, 0), (2.75, 2.2, 0), 0.07) + k.ball("red", 0.22, (2.75, 2.3, 0))
    face = (child_head("tan") + k.ball("cocoa", (1.9, 0.9, 1.55), (0, 1.15, 0.1), 16)).scale(0.86).move(0, 0.05, 0.65)
    suit = torso("white").scale(x=1.15, z=1.25) + k.torus("steel", 1.3, 0.24, (0, 5.4, 0))
    suit += k.rod("orange", (0, 2.7, 0), (0, 3.1, 0), 1.62).scale(z=0.88)
    suit += k.box("silver", (3, 3, 1.5), (0, 4.3, -1.7), 0.4)
    controls = k.box("slate", (1.6, 1.15, 0.5), (0, 4.1, 1.3), 0.12)
    controls += k.box("glass", (1.15, 0.3, 0.1), (0, 4.35, 1.54), 0)
    controls += [
        k.ball(color, 0.16, (x, 3.85, 1.55), 8) for color, x in (("red", -0.45), ("yellow", 0), ("leaf", 0.45))
    ]
    hose = k.tube("sky", [(0.7, 3.8, 1.35), (1.45, 3.3, 1), (1.8, 3.2, 0), (1.3, 3.4, -1.3)], 0.14)
    legs = dangling(leg("white", 0.68) + boot("steel", 1).scale(1.12, about=(0.7, 0, 0))).turn(z=6, about=(0.6, 3, 0))
    sleeves = arms(
        "white", "silver", ((2.3, 4.9, 0.3), (3.2, 5.6, 0.6)), ((2, 4.5, 0.1), (2.6, 3.8, 0.3)), 0.56, "orange"
    )
    return on_neck((helmet + face).move(y=0.25)) + suit + controls + hose + legs.mirror() + sleeves


@k.recipe("clown", main="yellow", react="flip")
def clown():
    bare = bare_head("white")
    face = decal("red", bare, grin(0.8).buffer(0.2)) + decal("white", bare, grin(0.8).buffer(-0.04), 2)
    face += k.eyes(bare, (0.74, 0.25, 0), 0.28, side="z") + k.ball("red", 0.48, (0, -0.25, 1.95), 16)
    face += decal("sky", bare, k.mirrored(k.oval((0.44, 0.62), (0.74, 0.35))))
    curls = [
        (2.1, 0.7, 0),
        (2.55, 0, -0.2),
        (2.05, -0.55, -0.2),
        (1.55, 1.25, -0.4),
        (1.6, 0.2, -1.2),
        (0.6, 0.3, -1.6),
    ]
    wig = k.blend([k.ball("orange", 0.78, at, 8) for at in curls], soft=0.1, triangles=500, cells=28).mirror()
    hat = k.rod("blue", (0, 0, 0), (0, 2.1, 0), 1.05, 0.1, sides=16).paint("yellow", k.stripes(0.45, 1.6, 2))
    hat += k.ball("red", 0.34, (0, 2.2, 0), 10)
    suit = k.lathe("yellow", [(0.9, 2), (1.75, 2.9), (1.5, 4.4), (0.5, 5.7)], sides=20).scale(z=0.85)
    buttons = k.stick(suit, k.ball("red", 0.28, sides=10), [(0, y, 0) for y in (2.8, 3.6, 4.4)], "z")
    ruff = k.ball("sky", (0.45, 0.26, 0.8), (0, 0, 1.05), 8).turn(x=12).ring(10).move(y=5.55)
    trouser = k.lathe("blue", [(0.4, 0.7), (0.85, 1.5), (0.8, 2.9)], (0.85, 0, 0), sides=14)
    shoe = k.capsule("red", (0, 0.45, -0.1), (0, 0.66, 1.4), 0.45, 0.66).turn(y=28).move(0.85)
    body = (
        suit + buttons + ruff + walking(trouser + shoe).mirror() + arms("yellow", "white", RAISED, RAISED, cuff="blue")
    )
    ball = on_arm(k.ball("magenta", 0.55, (3.35, 7.15, 0.75)), RAISED, 1)
    return body + on_neck(bare + face + wig + hat.move(y=1.55).turn(z=-10)) + ball + ball.scale(x=-1).paint("leaf")


@k.recipe("magic wand", "sway", main="yellow")
def magic_wand():
    handle = k.rod("purple", (0, 0, 0), (0, 7, 0), 0.27) + k.ball("gold", 0.46)
    handle += k.tube("pink", k.helix(0.24, 5.6, 5), 0.1, rounding=0, sides=5).move(y=0.4)
    star = plump_star("yellow", 2.7).move(y=8) + k.ball("magenta", (0.48, 0.48, 0.28), (0, 8, 0.62)).mirror("z")
    ribbon = k.tube("rose", [(0, 6, 0), (1, 5.5, 0), (1.1, 4.5, 0), (1.9, 3.7, 0)], [0.14, 0.22, 0.1]).mirror()
    wand = (handle + star + ribbon + k.torus("gold", 0.3, 0.18, (0, 6.1, 0))).turn(z=-24)
    places = (("amber", 0.75, (-0.2, 9, 0)), ("sky", 0.6, (6.3, 9.4, 0)), ("magenta", 0.65, (6.2, 4.9, 0)))
    return (wand + [sparkle(*place) for place in places]).turn(x=-10, y=14)
