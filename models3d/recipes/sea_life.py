"""Animals of the sea and the shore."""

import numpy as np

from models3d import kit as k
from models3d.recipes.pets_and_farm import smile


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
    return body + eyes + fins + (scales + gill + flipper).mirror() + lips


def pincer(color, size):
    """An open claw that grows up from the origin, with its thumb towards -x."""
    palm = k.ball(color, (0.8, 0.9, 0.55), (0, 0.7, 0))
    finger = k.tube(color, [(0.25, 1, 0), (0.45, 1.9, 0), (-0.05, 2.7, 0)], [0.55, 0.42, 0.1])
    thumb = k.tube(color, [(-0.35, 0.9, 0), (-0.85, 1.5, 0), (-0.7, 2.25, 0)], [0.38, 0.28, 0.08])
    return k.blend(palm, finger, thumb, soft=0.15, triangles=500, cells=32).scale(size)


def stalked_eyes(color, root, top, radius):
    eyeball = k.ball("white", radius, top) + k.eye(0.6 * radius).move(*top).move(z=0.85 * radius)
    return (k.rod(color, root, top, 0.4 * radius) + eyeball).mirror()


def jointed_leg(color, root, knee, foot, radius):
    return k.tube(color, [root, knee, foot], [radius, radius, 0.5 * radius], rounding=0.45, sides=8)


@k.recipe("crab", "rock", main="red", turn=5)
def crab():
    shell = k.ball("red", (2.8, 1.35, 2.05), (0, 2.1, 0), 28)
    face = smile(shell, 2.35, 0.8, 0.4, "wine", 0.08) + stalked_eyes("red", (0.7, 3, 1), (0.85, 4.1, 1.2), 0.52)
    side = k.tube("red", [(2, 2.1, 1), (3.3, 2.4, 1.7), (3.5, 3.4, 1.9)], 0.38) + pincer("red", 1.15).turn(z=6).move(
        3.5, 3.2, 1.9
    )
    leg = jointed_leg("coral", (1.8, 1.7, 0), (3.9, 2.1, 0), (4.6, 0.1, 0), 0.3)
    side += leg.turn(y=-16).ring(4, arc=60)
    return shell.paint("cream", k.below(1.5)) + face + side.mirror()


@k.recipe("lobster", "hover", main="red", turn=35)
def lobster():
    body = k.loft(
        "red", [(-1, 0.9, 0.6, 2.3), (0.5, 1.2, 0.4, 2.6), (2.2, 0.85, 0.8, 2.3), (3.3, 0.05, 1.7, 1.8)], sides=20
    )
    for i in range(5):
        body += k.ball(
            "crimson" if i % 2 else "red",
            (1.12 - 0.09 * i, 0.9 - 0.08 * i, 0.7),
            (0, 1.5 - 0.08 * i, -1.2 - 0.68 * i),
            14,
        )
    body += k.ball("red", (0.45, 0.14, 1), (0, 0, -0.9), 10).turn(y=-50).ring(5, arc=100).move(0, 1.1, -4.1)
    side = k.tube("red", [(0.8, 1.2, 1.4), (2.1, 1.2, 1.7), (2.5, 1.3, 2.8)], 0.34)
    side += pincer("red", 1.25).turn(x=90, y=4).move(2.5, 1.3, 2.6)
    side += [
        jointed_leg("coral", (0.8, 1, z), (2, 1.4, z - 0.2), (2.7, 0.1, z - 0.6), 0.17) for z in (0.9, 0.3, -0.3, -0.9)
    ]
    side += k.tube("coral", [(0.2, 1.9, 2.8), (0.5, 3.1, 3.6), (1.1, 4.8, 3.2), (1.9, 5.8, 1.4)], [0.11, 0.06])
    eyes = stalked_eyes("red", (0.4, 2, 2), (0.52, 2.6, 2.3), 0.33)
    return (body + side.mirror() + eyes).turn(x=22)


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
    return whole.bend(80, "z", "-y").turn(x=-24)


@k.recipe("shark", "hover", main="steel", turn=58)
def shark():
    sections = [(-4.2, 0.2, -0.25, 0.35), (-2.4, 0.8, -0.9, 1), (0.4, 1.5, -1.6, 1.65), (2.8, 1.3, -1.3, 1.3)]
    body = k.loft("steel", [*sections, (4.2, 0.7, -0.35, 0.8), (4.9, 0.03, 0.3, 0.36)], sides=24)
    eyes = k.eyes(body, (0, 0.55, 3.3), 0.27, "white", "x")
    gills = [
        k.seam("charcoal", body, [(0, 0.6, z), (0, 0.1, z - 0.12), (0, -0.4, z)], 0.045, "x") for z in (1.1, 1.45, 1.8)
    ]
    body = k.cut(body, k.slab("wine", k.polygon([(2.3, -0.4), (5.2, 0), (5.2, -2.1)]), 4, rounding=0, view="x"))
    body = body.paint("white", k.below(-0.4) & k.below(2.3, "z"))
    jaw = k.ball("white", (1.2, 0.42, 1.6), (0, -1.08, 2.5))
    jaw += k.ball("wine", (1, 0.2, 1.2), (0, -0.8, 2.8))
    rim = [(1.14, 2.75), (0.98, 3.15), (0.78, 3.55), (0.5, 3.9), (0.17, 4.1)]
    teeth = [k.rod("white", (x, 0.14 * z - 0.66, z), (x, 0.14 * z - 1.15, z), 0.18, 0.01) for x, z in rim]
    teeth += [k.rod("white", (0.93 * x, -0.95, z - 0.1), (0.93 * x, -0.55, z - 0.1), 0.15, 0.01) for x, z in rim[2:]]
    fins = fin("steel", [(1.4, 1.3), (0.4, 3), (-0.9, 3.9), (-0.7, 2.4), (-1.1, 1.1)], 0.5)
    fins += fin("steel", [(-3.5, 0.2), (-4.6, 1.9), (-5.9, 2.9), (-5.2, 1.1), (-4.7, -0.2)], 0.42)
    fins += fin("steel", [(-3.6, 0), (-4.3, -1.2), (-5.4, -1.9), (-5, -0.8), (-4.7, 0.3)], 0.38)
    flipper = (
        fin("steel", [(0, 0.8), (1.7, 0.1), (2.8, -1.3), (1.3, -0.8), (0, -0.8)], 0.36, "y")
        .turn(z=-30)
        .move(1.1, -0.7, 0.5)
    )
    return (body + jaw + eyes + fins + k.group(gills, teeth, flipper).mirror()).turn(x=-10)


@k.recipe("octopus", "hover", main="purple", turn=10)
def octopus():
    path = [(0, 2.6, 0.9), (0, 1.2, 2), (0, 0.55, 3.4), (0, 1.1, 4.7), (0, 2.2, 4.9), (0, 2.5, 4.2)]
    arm = k.tube("purple", path, [0.8, 0.66, 0.52, 0.4, 0.27, 0.14], sides=10)
    sucker = k.ball("pink", (0.18, 0.18, 0.1), sides=6)
    arm += k.stick(arm, sucker, [(0, 0.3, 4.4), (0, 0.8, 5), (0, 1.4, 5.3), (0, 2, 5.3)])
    arms = [arm.turn(x=-12 * (i % 2), about=path[0]).turn(y=22.5 + 45 * i) for i in range(8)]
    head = k.lathe("purple", [(0, 1.6), (1.7, 2.2), (1.85, 3.2), (2.45, 5.3), (1.8, 7.1), (0, 7.8)])
    face = k.eyes(head, (0.85, 4.9, 0), 0.6, "white", "z") + smile(head, 3.95, 0.55, 0.3, "wine", 0.07)
    freckles = k.spots([(-1.3, 6.9, 1.2), (-2.1, 6, 0.8), (-0.5, 6.5, 2.1), (1.2, 7, 1.2), (-1.3, 7.2, -0.8)], 0.36)
    return head.paint("lilac", freckles) + arms + face


@k.recipe("sea turtle", "hover", main="leaf", turn=52)
def sea_turtle():
    shell = k.lathe("sand", [(0, -0.8), (1.8, -0.6), (2.6, 0), (2.6, 0), (2.25, 0.76), (1.3, 1.31), (0, 1.52)]).scale(
        z=1.23
    )
    dome = k.ball("chestnut", (2.7, 1.68, 3.32), sides=28)
    hexagon = np.array([(np.cos(a), np.sin(a)) for a in np.radians(np.arange(0, 360, 60))])
    centers = [(0, z) for z in (-3.4, -1.7, 0, 1.7, 3.4)] + [
        (x, z) for x in (-1.5, 1.5) for z in (-2.55, -0.85, 0.85, 2.55)
    ]
    centers += [(x, z) for x in (-3, 3) for z in (-1.7, 0, 1.7)]
    plates = k.intersect(
        dome, *(k.slab("chestnut", k.polygon(0.87 * hexagon + at), 2, (0, 1.1, 0), 0, "y") for at in centers)
    )
    rim = k.torus("brown", 2.6, 0.24).scale(z=1.22)
    head = k.blend(
        k.capsule("leaf", (0, -0.2, 2.5), (0, 0.4, 3.9), 0.75, 0.65),
        k.ball("leaf", (1, 0.92, 1.25), (0, 0.7, 4.5)),
        triangles=700,
        cells=32,
    )
    face = k.eyes(head, (0.75, 1.05, 5.05), 0.25) + smile(head, 0.5, 0.65, 0.2, "forest", 0.05)
    flipper = fin("leaf", [(0, 0.6), (2.4, 0.9), (4.2, -1.5), (2.1, -0.7), (0, -0.6)], 0.5, "y")
    flippers = flipper.turn(z=-10).move(1.7, -0.35, 1.9) + flipper.scale(0.55).turn(y=35).move(1.3, -0.35, -2.3)
    tail = k.capsule("leaf", (0, -0.3, -3), (0, -0.3, -4), 0.3, 0.08)
    return (shell + plates + rim + (head + face).turn(z=-24) + flippers.mirror() + tail).turn(z=28).turn(x=-6)
