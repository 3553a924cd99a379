"""Animals of the sea and the shore."""

import numpy as np

from models3d import kit as k
from models3d.shared import decal, inset_eyes, jointed_leg, pincer, smile, stalked_eyes


@k.recipe("fish", "hover", main="orange", turn=65)
def fish():
    body = k.loft(
        "orange",
        [
            (-3.2, 0.2, -0.5, 0.5),
            (-2, 0.7, -1.3, 1.4),
            (0.4, 1.3, -2.2, 2.4),
            (2.6, 1.05, -1.6, 1.7),
            (3.8, 0.45, -0.7, 0.45),
            (4, 0, -0.15, -0.15),
        ],
    )
    eyes = k.eyes(body, (0, 0.55, 2.65), 0.52, "white", side="x")
    body = body.paint("cream", k.below(-1.2))
    scale = k.tube("amber", k.arc(0.42, 110, 250, (0.25, 0)), 0.06)
    rows = [(0, y, z) for z, ys in ((0.6, (0.4, 1.3)), (-0.3, (-0.9, 0, 0.9)), (-1.2, (-0.45, 0.45))) for y in ys]
    scales = k.stick(body, scale.turn(z=180), rows, "x")
    gill = k.seam("brick", body, [(0, 1.3, 1.9), (0, 0.1, 1.45), (0, -1.1, 1.9)], 0.05, "x")
    tail = k.polygon(
        [(-2.7, 0.4), (-4, 1.7), (-5.4, 2.2), (-5, 0.9), (-4.6, 0), (-5, -0.9), (-5.4, -2.2), (-4, -1.7), (-2.7, -0.4)],
        smooth=True,
    )
    dorsal = k.polygon([(1.9, 1.7), (0.6, 3.2), (-1.2, 3.2), (-1.3, 2.3), (-2.1, 1.2)], smooth=True)
    ventral = k.polygon([(0.4, -1.9), (-0.7, -2.9), (-1.6, -2.7), (-1.5, -1.3)], smooth=True)
    fins = [k.puff("red", outline, 0.45, view="x") for outline in (tail, dorsal, ventral)]
    flipper = k.ball("red", (0.12, 0.48, 0.9), (0, 0, -0.7)).turn(x=-25, y=-30).move(1.2, -0.6, 1.3)
    lips = k.ball("coral", (0.42, 0.17, 0.3), (0, 0.13, 0)).mirror("y").move(0, -0.15, 3.9)
    whole = body + eyes + fins + (scales + gill + flipper.limb("tail", (1.2, -0.6, 1.3), (2, -1.2, 0))).mirror() + lips
    return whole.limb("spine", (0, 0, 0.5), (0, 0, -1.5), (0, 0, -3.2), (0, 0, -5.4), soft=1, amount=0.75)


@k.recipe("crab", main="red", turn=5, forward="x")
def crab():
    shell = k.ball("red", (2.8, 1.35, 2.05), (0, 2.1, 0), 28)
    face = smile(shell, 2.35, 0.8, 0.4, "wine", 0.08) + stalked_eyes("red", (0.7, 3, 1), (0.85, 4.1, 1.2), 0.52)
    side = k.tube("red", [(2, 2.1, 1), (3.3, 2.4, 1.7), (3.5, 3.4, 1.9)], 0.38) + pincer("red", 1.15).turn(z=6).move(
        3.5, 3.2, 1.9
    )
    side = side.limb("hinge", (2, 2.1, 1), (3.5, 5, 1.9), towards="x")
    leg = jointed_leg("coral", (1.8, 1.7, 0), (3.9, 2.1, 0), (4.6, 0.1, 0), 0.3)
    side += leg.turn(y=-16).ring(4, arc=60)
    return shell.paint("cream", k.below(1.5)) + face + side.mirror()


@k.recipe("lobster", main="red", turn=30)
def lobster():
    shell = k.loft(
        "red", [(-1, 0.9, 0.6, 2.3), (0.5, 1.3, 0.4, 2.7), (2.3, 1.1, 0.6, 2.4), (3.3, 0.1, 1.4, 1.6)], sides=20
    )
    body = shell + [
        k.ball(
            "crimson" if i % 2 else "red",
            (1.12 - 0.09 * i, 0.9 - 0.08 * i, 0.7),
            (0, 1.5 - 0.08 * i, -1.2 - 0.68 * i),
            14,
        )
        for i in range(5)
    ]
    body += k.ball("red", (0.45, 0.14, 1), (0, 0, -0.9), 10).turn(y=-50).ring(5, arc=100).move(0, 1.1, -4.1)
    side = k.tube("red", [(0.8, 1, 1.6), (2.1, 1, 1.9), (2.6, 1.1, 2.9)], 0.34)
    side += pincer("red", 1.25).turn(x=90, y=4).move(2.6, 1.1, 2.7)
    side = side.limb("hinge", (0.8, 1, 1.6), (2.6, 1.1, 5), amount=0.7)
    side += [
        jointed_leg("red", (0.6, 0.8, z), (1.8, 0.65, z - 0.1), (2.3, -0.4, z - 0.3), 0.18)
        for z in (1, 0.3, -0.4, -1.1)
    ]
    side += k.tube("coral", [(0.3, 2.2, 1.4), (0.6, 3.6, 1.3), (1.4, 4.7, 0.4), (2.4, 4.9, -0.9)], [0.11, 0.06]).limb(
        "feeler"
    )
    eyes = stalked_eyes("red", (0.45, -0.7, 0), (0.62, 0, 0), 0.44).turn(x=-28).move(0, 2.7, 2.3)
    return (body + side.mirror() + eyes + smile(shell, 1.9, 0.5, 0.3, "wine")).limb(
        "fin", (0, 1.5, -1.4), (0, 1.1, -5), soft=0.5, amount=0.5
    )


def fin(color, points, depth, view="x"):
    """A swept fin through its root's front, its leading edge, its tip, its trailing edge and its root's back."""
    front, leading, tip, trailing, back = points
    outline = k.polygon([front, front, leading, tip, tip, trailing, back, back], smooth=True)
    return k.puff(color, k.soften(outline, 0.07), depth, view=view)


@k.recipe("dolphin", "hover", main="sky", turn=62)
def dolphin():
    sections = [(-5.1, 0.1, -0.1, 0.1), (-3, 0.6, -0.7, 0.7), (0, 1.35, -1.4, 1.45), (2.4, 1.2, -1.15, 1.3)]
    body = k.loft("sky", [*sections, (3.5, 0.8, -0.85, 0.8), (3.95, 0.1, -0.3, -0.1)], sides=22)
    eyes = k.eyes(body, (0, 0.15, 2.9), 0.22, side="x")
    body = body.paint("white", k.below(-0.5))
    snout = k.capsule("sky", (0, -0.3, 3.4), (0, -0.35, 4.8), 0.48, 0.26) + k.capsule(
        "white", (0, -0.6, 3.2), (0, -0.72, 4.6), 0.4, 0.2
    )
    dorsal = fin("sky", [(1.1, 1.1), (0.1, 2.4), (-1.2, 2.9), (-0.8, 2), (-1.1, 1)], 0.45)
    flipper = (
        fin("sky", [(0, 0.6), (1.3, 0.2), (2.1, -1), (1, -0.6), (0, -0.6)], 0.35, "y").turn(z=-38).move(0.9, -0.6, 1.5)
    )
    fluke = fin("sky", [(-0.1, 0.6), (1.3, 0), (2.1, -1.3), (0.9, -0.9), (-0.1, -0.7)], 0.36, "y").move(z=-4.7)
    whole = body + eyes + snout + dorsal + flipper.mirror() + fluke.mirror().turn(z=80)
    whole = whole.bend(60, "z", "-y").turn(x=-16)
    return whole.limb("spine", (0, 0, -0.3), (0, -1, -2.6), (0, -2.9, -4.8), soft=1, towards="y", amount=0.7)


@k.recipe("shark", "hover", main="steel", turn=58)
def shark():
    sections = [(-4.2, 0.2, -0.25, 0.35), (-2.4, 0.8, -0.9, 1), (0.4, 1.5, -1.65, 1.65), (2.8, 1.35, -1.5, 1.35)]
    body = k.loft("steel", [*sections, (4.3, 0.75, -0.65, 0.85), (5, 0.03, 0.2, 0.3)], sides=32)
    eyes = inset_eyes(body, (0, 0.6, 3.3), 0.32, "white", "x")
    gills = [
        k.seam("slate", body, [(0, 0.6, z), (0, 0.15, z - 0.12), (0, -0.3, z)], 0.045, "x") for z in (0.9, 1.25, 1.6)
    ]
    grin = k.polygon([(2.2, 0), (2.2, 0), (3.2, -0.17), (5.2, -0.17), (5.2, -0.6), (3.1, -0.8)], smooth=True)
    zigzag = [(2.45 + 0.25 * i - 0.005 * i**2, -0.56 + 0.012 * i if i % 2 else -0.25) for i in range(13)]
    teeth = k.polygon([(2.3, 0.2), *zigzag, (5.2, -0.25), (5.2, 0.2)]) & grin.buffer(-0.03)
    mouth = decal("wine", body, grin, 1, "x") + decal("white", body, teeth, 2, "x")
    fins = fin("steel", [(1.4, 1.3), (0.4, 3), (-0.9, 3.9), (-0.7, 2.4), (-1.1, 1.1)], 0.5)
    fins += fin("steel", [(-3.5, 0.2), (-4.6, 1.9), (-5.9, 2.9), (-5.2, 1.1), (-4.7, -0.2)], 0.42)
    fins += fin("steel", [(-3.6, 0), (-4.3, -1.2), (-5.4, -1.9), (-5, -0.8), (-4.7, 0.3)], 0.38)
    flipper = fin("steel", [(0, 0.8), (1.7, 0.1), (2.8, -1.3), (1.3, -0.8), (0, -0.8)], 0.36, "y")
    side = k.group(gills, mouth, flipper.turn(z=-30).move(1.1, -0.7, 0.5))
    whole = body.paint("white", k.below(-0.45)) + eyes + fins + side.mirror()
    return whole.limb("spine", (0, 0, 0), (0, 0, -2), (0, 0, -3.8), (0, 0, -5.8), soft=1, amount=0.85).turn(x=-10, z=-8)


@k.recipe("octopus", "hover", main="purple", moves="swim")
def octopus():
    path = [(0, 2.6, 0.9), (0, 1.2, 2), (0, 0.55, 3.4), (0, 1.1, 4.7), (0, 2.2, 4.9), (0, 2.5, 4.2)]
    arm = k.tube("purple", path, [0.8, 0.66, 0.52, 0.4, 0.27, 0.14], sides=10)
    sucker = k.ball("pink", (0.18, 0.18, 0.07), sides=8)
    arm += k.stick(arm, sucker, [(0, 0.3, 4.4), (0, 0.8, 5), (0, 1.4, 5.3), (0, 2, 5.3)])
    arm = arm.limb("tentacle", towards="y")
    arms = [arm.turn(x=-12 * (i % 2), about=path[0]).turn(y=22.5 + 45 * i) for i in range(8)]
    head = k.lathe("purple", [(0, 1.6), (1.7, 2.2), (2.2, 3.4), (2.8, 5.4), (2.05, 7.3), (0, 8.1)], sides=40)
    grin = k.polygon([(0, 4.45), (0.7, 4.55), (0.5, 3.95), (0, 3.75)], smooth=True, mirror=True)
    face = inset_eyes(head, (1.1, 5.5, 0), 0.6, side="z") + decal("wine", head, grin)
    face += decal("rose", head, k.mirrored(k.oval((0.36, 0.25), (1.7, 4.55))) | (k.oval(0.38, (0, 3.75)) & grin), 2)
    spots = [(-0.9, 7.4, 1.5), (0.3, 7.2, 2), (1.2, 7.6, 1), (-0.1, 8, 0.6), (2.2, 6.8, -0.6), (-1.5, 7.2, -1.3)]
    return (head + arms + face + k.stick(head, k.ball("lilac", (0.3, 0.3, 0.05), sides=12), spots)).turn(y=14)


@k.recipe("sea turtle", "hover", main="leaf", turn=55, moves="swim")
def sea_turtle():
    dome = k.ball("chestnut", (2.7, 1.8, 3.3), sides=36)
    shell = k.intersect(dome, k.box("chestnut", 8, (0, 4, 0), 0))
    shell += k.ball("cream", (2.5, 0.75, 3.1)) + k.torus("brown", 2.6, 0.24).scale(z=1.22)
    hexagon = np.array([(np.cos(a), np.sin(a)) for a in np.radians(np.arange(0, 360, 60))])
    seams = k.mirrored(k.stroke([(0.5, 2.7), (1.2, 4)], 0.16, False) | k.stroke([(0.5, -2.7), (1.2, -4)], 0.16, False))
    for z in (-1.8, 0, 1.8):
        seams |= k.polygon(1.04 * hexagon + (0, z)).boundary.buffer(0.08, 2)
        seams |= k.mirrored(k.stroke([(1.04, z), (4, 1.3 * z)], 0.16, False))
    shell += decal("sand", dome, seams, 1, "y")
    head = k.blend(
        k.capsule("leaf", (0, -0.4, 2.7), (0, 0.45, 4.4), 0.55, 0.6),
        k.ball("leaf", (1.05, 0.98, 1.25), (0, 0.9, 4.8)),
        triangles=1000,
        cells=36,
    )
    face = inset_eyes(head, (0.9, 1.2, 5.15), 0.28) + smile(head, 0.65, 0.7, 0.2, "forest", 0.05)
    flipper = fin("leaf", [(0, 0.7), (2.2, 0.3), (3.7, -2.2), (1.8, -1), (0, -0.7)], 0.55, "y")
    flipper = flipper.limb("fin", (0, 0, 0), (3.7, 0, -1), towards="y", amount=1.3)
    flippers = flipper.turn(z=-10).move(1.7, -0.35, 1.3) + flipper.scale(0.55).turn(y=25, z=-15).move(1.4, -0.3, -2.1)
    tail = k.capsule("leaf", (0, -0.3, -3), (0, -0.3, -4), 0.3, 0.08)
    return (
        (shell + (head + face).limb("head", (0, -0.3, 2.9), (0, 0.9, 4.8)).turn(z=-12) + flippers.mirror() + tail)
        .turn(z=16)
        .turn(x=-6)
    )
