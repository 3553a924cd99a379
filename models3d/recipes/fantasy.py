"""Creatures and things from fairy tales."""

import numpy as np

from models3d import kit as k
from models3d.shared import decal, inset_eyes, smile


@k.recipe("monster", main="purple")
def monster():
    body = k.lathe("purple", [(0, 1), (2.3, 1.6), (3, 3.6), (2.6, 6.3), (1.5, 7.8), (0, 8.2)], sides=32).scale(z=0.82)
    mouth = k.polygon([(0, 4.6), (1.8, 4.9), (1.8, 4.9), (1.3, 3.4), (0, 2.9)], 0.15, smooth=True, mirror=True)
    teeth = k.mirrored(k.polygon([(0.6, 5), (1.5, 5), (1.02, 3.85)], 0.1)) & mouth
    face = decal("wine", body, mouth) + decal("white", body, teeth, 2)
    face += decal("rose", body, k.oval((0.85, 0.6), (0, 3.05)) & mouth.buffer(-0.08), 2)
    for x, y, radius in ((-0.95, 6.2, 0.98), (0.95, 6.1, 0.78)):
        eyeball = k.ball("white", (1, 1, 0.65), sides=18) + k.eye(0.55, "leaf").move(z=0.55)
        face += k.stick(body, eyeball.scale(radius), (x, y, 0), "z")
    horn = k.tube("yellow", [(1.4, 7.3), (2.3, 8.1), (2.3, 9.3)], [0.6, 0.45, 0.1])
    arm = k.tube("purple", [(2.3, 4.4, 0), (3.7, 4.6, 0.3), (4.3, 5.8, 0.5)], [0.65, 0.52, 0.6])
    arm += k.capsule("purple", (0, 0), (0, 0.85), 0.3, 0.24).turn(z=-60).ring(3, "z", 95).move(4.3, 5.9, 0.5)
    foot = k.capsule("purple", (1.3, 2, 0), (1.5, 0.8, 0), 0.8, 0.7)
    foot += k.ball("purple", (1, 0.55, 1.3), (1.55, 0.5, 0.5))
    foot += k.rod("white", (0, 0, 1.05), (0, -0.1, 1.65), 0.24, 0.05).turn(y=-22).ring(3, arc=56).move(1.55, 0.45, 0.5)
    tuft = k.tube("magenta", [(0, 0), (0, 0.8), (0.1, 1.5)], [0.36, 0.3, 0.06]).turn(z=-32).ring(3, "z", 64).move(y=7.7)
    places = [(2.4, 3, 1.4), (1.6, 2.1, 1.7), (2.9, 2.9, 0), (2.2, 6.3, 0.9), (1, 5, -2.4), (0.8, 3, -2.5)]
    spots = k.stick(body, k.ball("lilac", (0.36, 0.36, 0.07), sides=10), places)
    return (
        body + face + tuft + (horn + arm.limb("arm") + foot.limb("foot", (1.4, 2.6, 0), (1.5, 0.5, 0)) + spots).mirror()
    ).turn(y=8)


@k.recipe("ghost", "hover", main="white", moves="fly")
def ghost():
    angles = np.linspace(0, 2 * np.pi, 64, endpoint=False)
    dome = k.arc(2.6, 88, 0, (0, 6.2))
    rings = []
    for radius, y in [*dome, (2.65, 5), (2.8, 3.8), (3, 2.6), (3.3, 1.4), (3.5, 0.7), (3.35, 0.5), (2.2, 1.4)]:
        wave = np.cos(8 * angles) * max(0, 1 - y / 4.5)
        reach = radius + 0.28 * wave
        rings.append(np.column_stack([reach * np.sin(angles), y - 0.6 * wave, 0.85 * reach * np.cos(angles)]))
    sheet = k.skin("white", rings, 80)
    mouth = k.polygon([(0, 5.2), (0.75, 5.35), (0.55, 4.5), (0, 4.2)], smooth=True, mirror=True)
    face = inset_eyes(sheet, (0.95, 6.45, 0), 0.58, side="z") + decal("charcoal", sheet, mouth)
    face += decal("rose", sheet, k.oval(0.42, (0, 4.25)) & mouth, 2)
    face += decal("pink", sheet, k.mirrored(k.oval((0.4, 0.28), (1.7, 5.5))))
    sheet = sheet.limb("tail", (0, 3.5, 0), (0, 0, 0), soft=1.2, amount=0.4)
    arm = k.tube("white", [(1.9, 4.3, 0.2), (3.3, 4.7, 0.5), (4.1, 5.7, 0.7)], [0.95, 0.7, 0.42])
    return (sheet + face + arm.limb("arm", amount=0.7).mirror()).turn(z=-7, y=10)


@k.recipe("unicorn", main="white", turn=55)
def unicorn():
    body = k.blend(
        k.quadruped("white", length=3.2, height=3.5, girth=1.5, leg=0.46, hoof="gold"),
        k.capsule("white", (0, 4, 1.4), (0, 6, 2.2), 1.1, 0.85),
        k.ball("white", (1.2, 1.2, 1.3), (0, 6.7, 2.6)),
        k.ball("pink", (0.82, 0.75, 0.9), (0, 6.1, 3.9)),
        soft=0.4,
        triangles=2200,
    )
    face = inset_eyes(body, (1, 6.95, 3.2), 0.33) + smile(body, 5.95, 0.55, 0.2, "magenta", 0.04)
    face += k.stick(body, k.ball("magenta", (0.08, 0.11, 0.04)), (0.33, 6.4, 0), "z").mirror()
    face += k.ear("white", "pink", 1.15, 0.7).turn(y=30, z=-22).move(0.7, 7.5, 2.2).mirror()
    horn = k.rod("yellow", (0, 0, 0), (0, 2.9, 0), 0.42, 0.04)
    horn += k.tube("gold", k.helix(0.38, 2.5, 4, 0.06), [0.09, 0.04], rounding=0, sides=5)
    colors = ("magenta", "orange", "yellow", "leaf", "sky", "purple")
    roots = [(7.85, 2.1), (7.45, 1.5), (6.8, 1.2), (6.15, 1.05), (5.55, 0.7), (5.1, 0.2)]
    lock = [(0, 0, 0.15), (0, 0.1, -0.5), (0, -0.5, -1.1)]
    mane = [
        k.tube(color, lock, [0.48, 0.46, 0.12], sides=10).scale(x=1.35).move(0, y, z)
        for color, (y, z) in zip(colors, roots, strict=True)
    ]
    strand = np.array([(0, 4.1, -2.6), (0, 5, -3.8), (0, 3.6, -5), (0, 2.1, -5.3)])
    step = np.array([(0, 0, 0), (0, -0.3, 0.15), (0, -0.1, 0.38), (0, -0.2, 0.42)])
    tail = [
        k.tube(color, strand + i * step, [0.2, 0.38, 0.42, 0.08], sides=8)
        for i, color in enumerate(("magenta", "yellow", "sky", "purple"))
    ]
    star = k.stick(body, k.slab("lilac", k.star(5, 0.55, 0.26), 0.2, rounding=0), (0, 3.5, -1.4), "x").mirror()
    whole = (
        body + face + horn.turn(x=24).move(0, 7.6, 3.05) + mane + k.group(tail).limb("tail") + star.moving_with(body)
    )
    return whole.head((0, 5.4, 1.9), (0, 6.7, 2.8))


@k.recipe("treasure chest", "breathe", main="chestnut")
def treasure_chest():
    box = k.box("chestnut", (7, 3.4, 4.4), (0, 1.7, 0), 0.12)
    box += k.box("cocoa", (7.03, 0.07, 4.43), (0, 1.25, 0), 0).row(2, y=0.9)
    box += k.box("gold", (7.25, 0.42, 4.65), (0, 0.2, 0)).row(2, y=3.05)
    box += k.box("gold", (0.65, 3.2, 4.6), (2.3, 1.7, 0), 0.05).mirror()
    box += k.ball("brass", 0.13, (2.3, 0.9, 2.3), 8).row(3, y=0.8).mirror()
    box += k.torus("gold", 0.55, 0.12, (3.62, 1.8, 0), "x").mirror()
    keyhole = k.oval(0.22, (0, 2.5)) | k.polygon([(0, 2.6), (0.2, 1.9), (-0.2, 1.9)])
    box += k.slab("yellow", k.rectangle((1.3, 1.5), (0, 2.35), 0.3), 0.3, (0, 0, 2.3))
    box += k.slab("black", keyhole, 0.1, (0, 0, 2.43), 0)

    def vault(color, radius, width):
        return k.slab(color, k.polygon(k.arc(radius, 0, 180) * (1, 0.78)), width, view="x", rounding=0)

    lid = k.cut(vault("chestnut", 2.2, 7), vault("wine", 1.9, 6.4).move(y=-0.05))
    band = k.slab("gold", k.stroke(k.arc(2.2, 0, 180) * (1, 0.78), 0.22, False), 0.65, (2.3, 0, 0), 0, "x")
    lid += band.mirror()
    lid += k.slab("gold", k.rectangle((7.25, 4.65)) - k.rectangle((6.4, 3.8)), 0.4, (0, 0.1, 0), view="y")
    heap = k.ball("gold", (3.1, 1.4, 1.9), (0, 3.3, 0), 20) + k.box("gold", (6.8, 1, 4.2), (0, 3.3, 0), 0.45)
    rng = np.random.default_rng(3)
    places = [(x + rng.uniform(-0.2, 0.2), 0, z) for x in np.linspace(-2.8, 2.8, 8) for z in (-1, -0.1, 0.8, 1.55)]
    coin = k.rod("yellow", (0, 0, 0), (0, 0, 0.14), 0.46, sides=12)
    coins = [k.stick(heap, coin.turn(*rng.uniform(-22, 22, 2)).move(z=0.08), at, "y") for at in places]
    coins += [coin.turn(x=-90).move(*at) for at in ((1.2, 0, 3.2), (1.6, 0.14, 3.3), (2.8, 0, 3), (-1.4, 0, 3.1))]
    gem = k.lathe("red", [(0, -0.5), (0.65, 0.15), (0.38, 0.5)], rounding=0, sides=6).turn(x=35)
    gems = [
        gem.paint(color).move(*at)
        for color, at in (("red", (0, 5, 0.6)), ("sky", (1.9, 4.5, 1)), ("leaf", (-1.7, 4.8, 0.1)))
    ]
    string = [
        (-2, 4.1, 1.5),
        (-1.95, 3.75, 2),
        (-1.85, 3.4, 2.45),
        (-1.8, 2.95, 2.5),
        (-1.65, 2.5, 2.4),
        (-1.3, 2.25, 2.4),
    ]
    pearls = [k.ball("white", 0.24, at, 8) for at in string]
    return box + lid.move(z=2.2).turn(x=-68).move(0, 3.5, -2.2) + heap + coins + gems + pearls
