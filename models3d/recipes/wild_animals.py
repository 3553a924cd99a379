"""Wild mammals."""

import numpy as np

from models3d import kit as k
from models3d.shared import equine, inset_eyes, nose_and_lips, smile, sunflower, whiskers


@k.recipe("zebra", main="white", turn=60)
def zebra():
    body, head = equine("white", "charcoal", "black", triangles=1600)
    crest = k.stroke([(3.2, 8.65), (2.4, 8.1), (1.75, 6.8), (1.1, 5.8)], 0.9)
    body += k.slab("white", crest, 0.36, rounding=0.15, view="x")
    body = body.paint("black", k.stripes(-2.6, 2.1, 7, (0, 0.12, 1), 0.45) & k.above(3.4))
    body = body.paint("black", k.stripes(5.55, 8.75, 6, (0, 0.85, 0.53), 0.45))
    body = body.paint("black", k.stripes(1.05, 2.95, 3, fill=0.42))
    tail = k.tube("white", [(0, 5.1, -2.9), (0, 4.8, -3.6), (0, 3.6, -3.8)], 0.13)
    tail += k.ball("black", (0.26, 0.65, 0.26), (0, 3.2, -3.8))
    return (body + head + tail.limb("tail")).head((0, 6.2, 2.4), (0, 7.7, 3.3))


@k.recipe("camel", main="tan", turn=60)
def camel():
    body = k.blend(
        k.quadruped("tan", length=3.8, height=4.7, girth=1.4, leg=0.32, paw="wood"),
        k.ball("tan", (0.9, 1.5, 0.85), (0, 6.1, 1.05)).mirror("z").move(z=-0.2),
        k.tube("tan", [(0, 4.7, 2.2), (0, 4.8, 3.6), (0, 6.2, 4.3), (0, 7.7, 4.4)], [1, 0.7, 0.55, 0.52]),
        k.ball("tan", (0.72, 0.7, 0.85), (0, 8, 4.7)),
        k.ball("sand", (0.52, 0.46, 0.7), (0, 7.8, 5.6)),
        soft=0.4,
        triangles=3200,
    )
    face = (
        k.eyes(body, (0.65, 8.25, 5.05), 0.18)
        + k.ear("tan", "wood", 0.6, 0.42).turn(y=30, z=-50).move(0.55, 8.35, 4.3).mirror()
    )
    face += k.seam("brown", body, [(0.5, 7.75, 5.4), (0.4, 7.62, 5.9), (0, 7.62, 6.3)], 0.035).mirror()
    face += k.stick(body, k.ball("brown", (0.1, 0.05, 0.04)), (0.22, 8.05, 6.15)).mirror()
    body = body.paint("wood", k.above(7.05) & k.below(2.5, "z"))
    tail = k.tube("tan", [(0, 5.2, -3), (0, 4.8, -3.55), (0, 3.7, -3.65)], 0.13)
    tail += k.ball("brown", (0.22, 0.5, 0.22), (0, 3.4, -3.65))
    return (body + face + tail.limb("tail")).head((0, 6, 4.2), (0, 8, 4.8), reach=2.4)


@k.recipe("bear (animal)", main="brown", turn=45)
def bear_animal():
    body = k.blend(
        k.quadruped("brown", length=3.7, height=3.5, girth=1.95, leg=0.75),
        k.ball("brown", (1.5, 1.5, 1.6), (0, 4.45, 1.3)),
        k.capsule("brown", (0, 4.1, 2.2), (0, 4.5, 3.6), 1.55, 1.25),
        k.ball("brown", (1.5, 1.35, 1.35), (0, 4.7, 4.1)),
        k.capsule("tan", (0, 4.3, 4.9), (0, 4.2, 5.75), 0.75, 0.58),
        k.ball("brown", 0.5, (0, 4.2, -3.6)),
        triangles=2800,
    )
    face = inset_eyes(body, (0.6, 5.15, 0), 0.23, side="z") + nose_and_lips(body, 4.45, 0.33)
    ears = k.ear("brown", "tan", 0.95, 1, pointed=False).turn(z=-28).move(0.9, 5.6, 3.8).mirror()
    claws = k.rod("ivory", (-0.42, 0.4, -0.15), (-0.42, 0.18, 0.42), 0.18, 0.05).row(3, x=0.42)
    claws = (claws.move(1.27, 0, 3.25) + claws.move(1.27, 0, -1.15)).mirror().moving_with(body)
    return (body + face + ears + claws).head((0, 4.3, 3.2), (0, 4.8, 4.6), amount=0.7)


@k.recipe("elephant", main="grey", turn=40)
def elephant():
    trunk = [(0, 5.3, 4.2), (0, 4.2, 5.1), (0, 3.2, 5.7), (0, 3.1, 6.7), (0, 4.1, 7.3)]
    legs = (
        k.rod("grey", (1.25, 0, 1.7), (1.25, 0.9, 1.7), 0.88, 0.7, 0.15)
        + k.capsule("grey", (1.25, 1, 1.7), (1.05, 3.6, 1.5), 0.75, 1.05)
    ).limb("leg", (1.1, 3.4, 1.6), (1.2, 1.9, 1.7), (1.25, 0.6, 1.7))
    body = k.blend(
        k.ball("grey", (2.3, 2.3, 3.3), (0, 4.1, -0.1)),
        k.ball("grey", (1.7, 1.85, 1.7), (0, 5.6, 3.2)),
        k.tube("grey", trunk, [0.95, 0.68, 0.52, 0.44, 0.4]).limb("tentacle", towards="y"),
        legs.mirror("xz"),
        triangles=2800,
    )
    flap = k.polygon([(0, 1), (1.3, 1.9), (2.8, 1.4), (2.9, -0.3), (1.7, -2), (0.7, -1.7), (0, -0.6)], smooth=True)
    ear = k.puff("grey", flap, 0.5) + k.puff("pink", flap.buffer(-0.42), 0.36, (0, 0, 0.14))
    tusk = k.tube("ivory", [(0.85, 4.7, 4.1), (1.15, 4.05, 4.9), (1.25, 4.2, 5.9)], [0.3, 0.24, 0.07])
    nails = k.ball("ivory", (0.22, 0.26, 0.12), (0, 0.28, 0.87), 8).turn(y=-35).ring(3, arc=70)
    side = ear.limb("fin", (0, 0, 0), (2.8, 0, 0), towards="z").turn(y=22).move(1.25, 5.7, 2.8) + tusk
    nails = nails.move(1.25, 0, -1.7).row(2, z=3.4).mirror().moving_with(body)
    tail = k.tube("grey", [(0, 5, -3), (0, 4.5, -3.7), (0, 3.2, -3.9)], 0.14)
    tail += k.ball("slate", (0.24, 0.45, 0.24), (0, 3, -3.9))
    return body + side.mirror() + nails + tail.limb("tail") + k.eyes(body, (0.95, 6.05, 0), 0.25, side="z")


@k.recipe("giraffe", main="amber", turn=60)
def giraffe():
    body = k.blend(
        k.quadruped("amber", length=2.6, height=3.9, girth=1.15, leg=0.27, hoof="cocoa"),
        k.tube("amber", [(0, 4.2, 1.2), (0, 6.4, 2), (0, 9.2, 2.5)], [0.95, 0.58, 0.46]),
        k.ball("amber", (0.75, 0.72, 0.9), (0, 9.6, 2.8)),
        k.ball("cream", (0.58, 0.52, 0.7), (0, 9.3, 3.75)),
        soft=0.35,
        triangles=2000,
    )
    face = k.eyes(body, (0.6, 9.85, 3.25), 0.19) + smile(body, 9.2, 0.36, 0.13, radius=0.035)
    face += k.stick(body, k.ball("brown", (0.07, 0.07, 0.03)), (0.2, 9.55, 0), "z").mirror()
    patches = [(-1.6, 4.4, 0.5), (-0.55, 4.65, 0.5), (0.55, 4.5, 0.52), (-0.95, 3.6, 0.46), (0.1, 3.5, 0.48)]
    patches += [(1.2, 3.6, 0.45), (1.65, 4.6, 0.48), (-1.85, 3.3, 0.36), (1.35, 5.55, 0.42), (2.2, 6.15, 0.4)]
    patches += [(1.9, 7, 0.38), (2.45, 7.75, 0.36), (2.25, 8.55, 0.32), (1.4, 2.5, 0.26), (-1.45, 2.4, 0.26)]
    coat = k.EMPTY
    for z, y, size in patches:
        coat |= k.polygon(k.arc(1.08 * size, 70 * y, 70 * y + 288, (z, y))[:: 2 + (size > 0.4)], 0.1)
    body = body.paint("chestnut", k.stencil(coat, "x"))
    mane = k.slab("brown", k.stroke([(0.75, 5.2), (1.5, 6.8), (2.05, 9.4)], 0.5), 0.22, rounding=0.09, view="x")
    horn = k.rod("amber", (0.28, 10.1, 2.6), (0.36, 10.9, 2.5), 0.11) + k.ball("brown", 0.2, (0.36, 10.95, 2.5))
    ear = k.ear("amber", "cream", 1, 0.55).turn(z=-68).move(0.55, 9.9, 2.45)
    tail = k.tube("amber", [(0, 4.4, -2.1), (0, 4.1, -2.65), (0, 3, -2.85)], 0.1)
    tail += k.ball("brown", (0.2, 0.45, 0.2), (0, 2.8, -2.85))
    whole = body + face + mane + (horn + ear).mirror() + tail.limb("tail")
    return whole.limb("head", (0, 5.6, 1.7), (0, 8.8, 2.4), (0, 9.8, 3), soft=0.6, amount=1.3)


@k.recipe("hedgehog", main="brown", turn=50)
def hedgehog():
    body = k.blend(
        k.ball("cream", (2.4, 2, 3), (0, 2.3, 0.3)),
        k.tube("cream", [(0, 2.3, 2.2), (0, 2.05, 3.7), (0, 2.3, 4.8)], [1.55, 0.75, 0.3]),
        triangles=1400,
    )
    middle, radii = np.array([0, 2.6, -0.5]), np.array([2.7, 2.4, 3])
    spine = k.rod("brown", (0, 0, -0.2), (0, 0, 0.9), 0.36, 0.14, sides=9)
    spine += k.rod("sand", (0, 0, 0.9), (0, 0, 1.5), 0.14, 0, sides=9)
    rays = [ray for ray in sunflower(170) if ray[1] > -0.5 and ray[2] - 0.35 * ray[1] < 0.58]
    coat = k.ball("brown", radii, middle) + [spine.aim(ray - (0, 0, 0.4), middle + ray * radii * 0.97) for ray in rays]
    ears = k.ear("tan", "pink", 0.85, 0.85, pointed=False).turn(z=-35).move(1.3, 3.3, 2.5).mirror()
    feet = k.ball("tan", (0.5, 0.45, 0.75), (1.4, 0.3, 1.5), 12).limb("foot", (1.4, 2, 1.5), (1.4, 0.3, 1.5))
    return (
        body
        + feet.mirror("xz")
        + coat
        + ears
        + k.eyes(body, (0.8, 2.95, 0), 0.28, side="z")
        + k.ball("black", 0.38, (0, 2.4, 5.05))
    )


@k.recipe("kangaroo", main="copper", turn=55)
def kangaroo():
    leg = k.ball("copper", (0.75, 1.4, 1.35), (1.15, 2.5, -0.3))
    leg += k.tube("copper", [(1.3, 2.2, 0.2), (1.3, 0.45, -0.7), (1.4, 0.3, 1.9)], [0.5, 0.36, 0.32], rounding=0.3)
    arm = k.tube("copper", [(0.8, 5.7, 0.8), (1.15, 4.9, 1.4), (0.85, 5.05, 2.3)], [0.4, 0.28, 0.24])
    body = k.blend(
        k.tube("copper", [(0, 3, -0.1), (0, 5.4, 0.6), (0, 7.3, 1)], [1.55, 1, 0.55]),
        k.ball("copper", (0.85, 0.82, 0.95), (0, 7.8, 1.2)),
        k.capsule("copper", (0, 7.7, 1.6), (0, 7.45, 2.55), 0.58, 0.38),
        k.tube("copper", [(0, 2.4, -1), (0, 1, -2.5), (0, 0.4, -4.1), (0, 0.7, -5.5)], [1, 0.62, 0.38, 0.16]).limb(
            "tail", amount=0.6
        ),
        (leg.limb("haunch", (1.15, 2.8, -0.3), (1.3, 0.3, 0.5), amount=0.8) + arm.limb("arm", amount=0.4)).mirror(),
        soft=0.3,
        triangles=2800,
    )
    face = k.eyes(body, (0.58, 8.1, 1.8), 0.2) + k.ball("black", (0.24, 0.18, 0.18), (0, 7.6, 2.88))
    face += k.ear("copper", "pink", 1.9, 0.85).turn(x=-8, y=10, z=-22).move(0.45, 8.3, 0.9).mirror()
    body = body.paint("cream", k.spots((0, 4.4, 1.5), (0.75, 2.1, 0.9)))
    pouch = k.cut(k.ball("sand", (1.05, 1.25, 1), (0, 3.1, 1.15)), k.box("cocoa", 3, (0, 5, 1.2), 0))
    joey = k.ball("copper", 0.5) + k.capsule("copper", (0, -0.05, 0.2), (0, -0.12, 0.6), 0.3, 0.2)
    joey += k.eyes(joey, (0.3, 0.18, 0.4), 0.1) + k.ball("black", 0.1, (0, -0.06, 0.78))
    joey += k.ball("copper", (0.18, 0.45, 0.1), (0, 0.75, 0)).turn(z=-30).mirror()
    return (body + face + pouch + joey.move(0, 3.85, 1.8)).head((0, 6.7, 0.9), (0, 8, 1.2))


def big_cat(coat, paw, triangles=2200):
    """The body that lion and tiger share, with a face about (0, 5.4, 3.3)."""
    body = k.blend(
        k.quadruped(coat, length=4, height=3.2, girth=1.4, leg=0.55, paw=paw),
        k.capsule(coat, (0, 3.6, 1.9), (0, 5, 2.9), 1.2, 1.1),
        triangles=triangles,
    )
    head = k.ball(coat, (1.65, 1.5, 1.4), (0, 5.4, 3.3), 28)
    muzzle = k.ball(paw, (0.6, 0.48, 0.55), (0.42, 4.85, 4.5)).mirror() + k.ball(paw, 0.42, (0, 4.45, 4.4))
    muzzle += k.ball(coat, (0.38, 0.36, 0.7), (0, 5.3, 4.4))
    nose = k.puff("cocoa", k.polygon([(-0.46, 0.22), (0, -0.36), (0.46, 0.22)], 0.1), 0.4, (0, 5.2, 5.02))
    return body, head, muzzle + nose + k.eyes(head, (0.7, 5.8, 0), 0.25, side="z")


@k.recipe("lion", main="gold", turn=36)
def lion():
    body, head, face = big_cat("gold", "cream")
    lock = k.capsule("chestnut", (0, 1.5, 0.2), (0.3, 2.15, 0), 0.8, 0.52)
    locks = lock.ring(13, "z") + lock.move(y=-0.15, z=-0.9).turn(z=14).ring(13, "z")
    mane = k.blend(locks, k.ball("chestnut", (1.9, 1.9, 1.4), (0, 0, -0.7)), soft=0.1, triangles=2400, cells=52)
    ears = k.ear("gold", "brown", 0.9, 0.9, pointed=False).turn(z=-38).move(1, 6.35, 3.8).mirror()
    tail = k.tube("gold", [(0, 3.8, -3), (0, 3.7, -4), (0, 4.7, -4.6), (0, 5.7, -4.4)], 0.17)
    tail += k.lathe("chestnut", [(0, 0), (0.42, 0.4), (0.25, 0.9), (0, 1.3)], (0, 5.5, -4.4))
    head = (head + face + mane.move(0, 5.3, 2.95) + ears).limb("head", (0, 4.4, 2.5), (0, 6, 3.2))
    return body + head + tail.limb("tail")


def slash(start, end, width):
    """A tiger's stripe: the outline is `width` wide at `start` and pointed at `end`."""
    return (k.oval(width / 2, start) | k.oval(0.02, end)).convex_hull.simplify(0.04)


@k.recipe("tiger", main="orange", turn=38)
def tiger():
    body, head, face = big_cat("orange", "white", 1300)
    flank = k.EMPTY
    for z in (-2.4, -1.45, -0.5, 0.45, 1.35):
        flank |= slash((z, 4.7), (z + 0.2, 2.4), 0.56)
    for z, y in ((-2.95, 2), (-2.95, 1.3), (1.5, 2.1), (1.5, 1.35)):
        flank |= slash((z, y), (z + 1.15, y), 0.36)
    body = body.paint("white", k.spots((0, 3.1, 3.1), (0.8, 1.3, 0.9))).paint("black", k.stencil(flank, "x"))
    marks = slash((0, 7), (0, 5.95), 0.34) | slash((0, 6.62), (0.95, 6.5), 0.24) | slash((0, 6.3), (0.6, 6.25), 0.17)
    marks |= slash((1.7, 5.8), (1, 5.5), 0.36) | slash((1.7, 5.1), (1, 5.1), 0.34)
    head = head.paint("white", k.below(5.05)).paint("black", k.stencil(k.mirrored(marks)))
    ears = k.ear("orange", "white", 1, 1.05, pointed=False).turn(z=-35).move(1.05, 6.35, 3.2).mirror()
    tail = k.tube("orange", [(0, 3.8, -3), (0, 3.9, -4.1), (0, 5.1, -4.6), (0, 6.4, -4.2)], 0.28)
    tail = tail.paint("black", k.stripes(4.4, 6.8, 3))
    head += face + ears + whiskers("white", (0.4, 4.85, 4.95), 1.7)
    return body + head.limb("head", (0, 4.6, 2.7), (0, 6, 3.2)) + tail.limb("tail")


@k.recipe("monkey", main="brown", turn=10, moves="hop")
def monkey():
    leg = k.tube("brown", [(0.7, 1, 0), (1.7, 1.4, 1.3), (1.6, 0.5, 2.2)], [0.7, 0.52, 0.4])
    body = k.blend(
        k.capsule("brown", (0, 1.6, 0), (0, 3.4, 0), 1.5, 1.15),
        k.tube("brown", [(1, 3.8, 0), (2.4, 3.4, 0.4), (3, 4.6, 0.9)], [0.45, 0.36]),
        k.tube("brown", [(-1, 3.8, 0), (-2.2, 2.7, 0), (-2.5, 0.7, 0.6)], [0.45, 0.36]),
        leg.mirror(),
        soft=0.3,
        triangles=1600,
    ).paint("skin", k.spots((0, 2.3, 1.3), (0.9, 1.2, 0.9)))
    head = k.ball("brown", (1.85, 1.7, 1.6), (0, 5.9, 0.3), 28)
    muzzle = k.ball("skin", (1.25, 0.85, 0.9), (0, 5.2, 1.4), 20)
    face = k.eyes(head, (0.55, 6.3, 0), 0.27, side="z") + smile(muzzle, 5.2, 0.75, 0.4)
    face += k.stick(muzzle, k.ball("cocoa", (0.08, 0.11, 0.05)), (0.17, 5.65, 0), "z").mirror()
    head = head.paint("skin", k.spots((0.55, 6.2, 1.7), (0.78, 0.9, 0.8), mirror=True))
    ear = k.ball("brown", (0.8, 0.8, 0.3), (2.2, 6, 0.3)) + k.ball("skin", (0.55, 0.55, 0.2), (2.25, 6, 0.48))
    foot = k.ball("skin", (0.5, 0.75, 0.35), (1.65, 0.75, 2.6)) + k.ball("skin", 0.22, (1.15, 0.75, 2.65))
    hands = k.ball("skin", 0.52, (3, 4.9, 1)) + k.ball("skin", (0.5, 0.38, 0.65), (-2.5, 0.38, 0.8))
    banana = k.tube(
        "yellow",
        [(3.7, 4.1, 1.7), (3.2, 4.5, 1.45), (3, 5.4, 1.3), (3.3, 6.3, 1.5), (3.9, 6.7, 1.8)],
        [0.1, 0.3, 0.38, 0.3, 0.1],
    )
    banana += k.ball("cocoa", 0.13, (3.95, 6.72, 1.82))
    curl = [(0, 0.6), (-2, 0.9), (-3.3, 2.4), (-3.2, 4.2), (-3.8, 5.2), (-4.7, 4.8), (-4.6, 4), (-4.1, 4.1)]
    tail = k.tube("brown", curl, [0.28, 0.2]).move(z=-1.1)
    head = (head + muzzle + face + ear.mirror()).limb("head", (0, 4.4, 0), (0, 6, 0.3))
    whole = body + head + foot.mirror() + hands + banana + tail.limb("tail", towards="z")
    return whole.limb("arm", (1.5, 3.6, 0.1), (3.3, 4.9, 1.2), soft=0.4, reach=2.5, amount=0.5)


@k.recipe("panda", main="white", turn=10, moves="hop")
def panda():
    body = k.ball("white", (2.35, 2.5, 2.1), (0, 2.4, 0), 28).paint("black", k.above(3.55))
    head = k.blend(
        k.ball("white", (2.2, 1.85, 1.85), (0, 6, 0.4)),
        k.ball("white", (0.9, 0.7, 0.8), (0, 5.4, 1.85)),
        triangles=1300,
        cells=44,
    )
    face = k.eyes(head, (0.88, 6.25, 0), 0.27, "white", "z") + nose_and_lips(head, 5.62, 0.33)
    patch = k.mirrored(k.stroke([(0.85, 6.3), (1.15, 5.9)], 1))
    head = head.paint("black", k.stencil(patch) & k.above(0.5, "z"))
    leg = k.capsule("black", (1.3, 1, 0.6), (2, 0.9, 2.5), 1, 0.85)
    sole = k.ball("stone", (0.4, 0.34, 0.1), (0, -0.12, 0)) + k.ball("stone", 0.13, (0, 0.48, -0.1)).turn(z=-40).ring(
        3, "z", 80
    )
    limbs = (leg + k.stick(leg, sole, (2.3, 1, 3.4))).limb("hinge", amount=0.7)
    limbs += k.tube("black", [(1.6, 3.9, 0.2), (2.2, 3.2, 1.3), (1.4, 3, 2.3)], [0.85, 0.72, 0.62])
    cane = k.lathe("leaf", [(0.27, 0), (0.19, 0.15), (0.19, 1.05), (0.27, 1.2)], rounding=0).row(4, y=1.2)
    cane += k.leaf("green", 1.7, 0.55).turn(z=-60).ring(3, "z", 80).move(y=4.6)
    bamboo = cane.turn(z=-32).move(0.1, 1.2, 2.85)
    head += face + k.ball("black", (0.75, 0.75, 0.42), (1.6, 7.5, 0.2)).mirror()
    return body + head.limb("head", (0, 4.5, 0.1), (0, 6, 0.4), amount=0.7) + limbs.mirror() + bamboo


@k.recipe("squirrel", main="copper", turn=58)
def squirrel():
    haunch = k.ball("copper", (0.8, 1.2, 1.3), (1.05, 1.3, 0)) + k.ball("copper", (0.42, 0.3, 1), (1.2, 0.3, 1.1))
    arm = k.tube("copper", [(0.85, 3.7, 0.7), (1.05, 3.05, 1.5), (0.6, 3.3, 2.3)], [0.42, 0.26])
    body = k.blend(
        k.capsule("copper", (0, 1.7, 0), (0, 3.6, 0.5), 1.5, 1.05),
        k.ball("copper", (1.25, 1.15, 1.3), (0, 5.4, 0.9)),
        k.capsule("copper", (0, 5.2, 1.4), (0, 5.1, 2.2), 0.8, 0.45),
        (haunch.limb("haunch", (1.05, 1.7, 0), (1.2, 0.3, 1.1)) + arm).mirror(),
        soft=0.3,
        triangles=2000,
    )
    face = k.eyes(body, (0.85, 5.75, 1.7), 0.34, "cream") + k.ball("cocoa", (0.22, 0.17, 0.17), (0, 5.28, 2.62))
    face += k.ear("copper", "cream", 1.4, 0.8).turn(z=-14).move(0.65, 6.2, 0.55).mirror()
    body = body.paint("cream", k.spots((0, 2.7, 1.4), (0.75, 1.9, 0.9))).paint(
        "cream", k.spots((0, 4.55, 2), (1, 0.55, 1.1))
    )
    path = [(0, 1, -1.1), (0, 2, -2.5), (0, 4.2, -2.4), (0, 6.3, -2.3), (0, 7.3, -3.7), (0, 6.5, -5.1), (0, 5.3, -4.8)]
    tail = k.blend(k.tube("brick", path, [0.5, 0.95, 1.2, 1.2, 1.05, 0.8, 0.45]), soft=0.2, triangles=1100, cells=40)
    tail = tail.limb("tail", *path[::2], amount=0.7)
    acorn = k.lathe("tan", [(0, -0.85), (0.2, -0.65), (0.55, -0.25), (0.55, 0.2)])
    acorn += k.lathe("cocoa", [(0.66, 0.1), (0.55, 0.45), (0.1, 0.62), (0.1, 0.62), (0.08, 0.9)])
    return (body + face + tail + acorn.move(0, 3.45, 2.55)).head((0, 4.4, 0.7), (0, 5.6, 0.8))
