"""What flies or floats."""

import numpy as np

from models3d import kit as k
from models3d.shared import panel, side_windows


@k.recipe("airplane", "hover", main="white", turn=40, moves="fly", react="roll")
def airplane():
    sections = [
        (-5.5, 0.1, 0.45, 0.7),
        (-3.5, 0.62, -0.4, 0.85),
        (-1, 0.92, -0.92, 0.92),
        (3, 0.92, -0.92, 0.92),
        (4.3, 0.68, -0.78, 0.55),
        (5.05, 0.3, -0.52, 0.02),
        (5.2, 0, -0.27, -0.27),
    ]
    fuselage = k.loft("white", sections).paint("blue", k.below(-0.3))
    fuselage = fuselage.paint("navy", k.spots((0.28, 0.5, 4.15), (0.42, 0.3, 0.36), mirror=True))
    portholes = k.stick(
        fuselage, k.ball("navy", (0.15, 0.2, 0.04)), [(0, 0.25, z) for z in np.linspace(-2.4, 3, 9)], "x"
    )
    wing = k.puff("mist", k.polygon([(0, 1.9), (5.8, -1.1), (5.8, -1.9), (0, -0.9)], 0.25), 0.45, view="y")
    wing = wing.paint("red", k.above(5, "x")).turn(z=7).move(y=-0.4)
    tailplane = k.puff(
        "mist", k.polygon([(0, -3.7), (2.3, -5.1), (2.3, -5.7), (0, -5.1)], 0.15), 0.25, (0, 0.55, 0), "y"
    )
    fin = k.puff("red", k.polygon([(-2.9, 0.5), (-4.9, 3.1), (-5.7, 3.1), (-5.1, 0.5)], 0.18), 0.36, view="x")
    engine = k.lathe("blue", [(0.25, -0.9), (0.48, -0.1), (0.46, 0.8)]).turn(x=90) + k.torus(
        "silver", 0.4, 0.09, (0, 0, 0.8), "z"
    )
    engine += k.ball("charcoal", (0.38, 0.38, 0.08), (0, 0, 0.8))
    return (fuselage + fin + (portholes + wing + tailplane + engine.move(2.3, -0.62, 0.7)).mirror()).turn(x=-8)


@k.recipe("sailboat", "rock", main="red", turn=65, moves="sail")
def sailboat():
    whole = k.loft(
        "red",
        [(-4, 1.15, 0.7, 3), (-1.5, 1.7, 0, 3.6), (1.5, 1.55, 0, 3.6), (3.7, 0.7, 0.8, 3), (4.8, 0, 1.9, 1.9)],
        2.5,
    )
    hull = k.cut(whole, k.box("sand", (6, 4, 12), (0, 3.9, 0), 0)).paint("white", k.between(1.25, 1.55))
    cabin = k.box("white", (1.7, 1.1, 2.4), (0, 2, -1), 0.3)
    cabin += k.ball("navy", (0.05, 0.16, 0.16), (0.85, 2.2, -1.6)).row(3, z=0.6).mirror()
    spars = k.capsule("wood", (0, 1.8, 0.6), (0, 11, 0.6), 0.14, 0.1) + k.capsule("wood", (0, 3, 0.6), (0, 3, -4), 0.11)
    spars += k.rod("brown", (0, 1.9, 4.6), (0, 9.8, 0.6), 0.04)
    main = k.puff("white", k.polygon([(0.45, 3.2), (0.45, 10.2), (-2, 7.2), (-3.9, 3.2)], 0.06), 0.45, view="x")
    jib = k.puff("yellow", k.polygon([(0.9, 2.9), (4.25, 2.55), (0.9, 9.1)], 0.06), 0.4, view="x")
    pennant = k.slab("red", k.polygon([(0.55, 10.9), (0.55, 10.3), (-0.9, 10.6)]), 0.08, view="x")
    return hull + cabin + spars + main.paint("blue", k.stripes(4.2, 5.9, 2)) + jib + pennant


def boat_hull(color, deck, sections, level, squareness=2.5):
    """A loft through (z, half width, keel y) sections, cut off flat at `level`."""
    whole = k.loft(color, [(z, half, keel, 2 * level - keel) for z, half, keel in sections], squareness, 36)
    return k.cut(whole, k.box(deck, (20, 10, 20), (0, level + 4.999, 0), 0))


def porthole(radius, rim="silver"):
    return k.torus(rim, radius, 0.22 * radius, axis="z") + k.ball("glass", (radius, radius, 0.3 * radius), sides=12)


def propeller(color, radius, blades):
    """Turning about z."""
    blade = k.ball(color, (0.24 * radius, 0.5 * radius, 0.07 * radius), (0, 0.52 * radius, 0), 10).turn(y=30)
    whole = blade.ring(blades, "z") + k.ball(color, 0.22 * radius)
    return whole.limb("rotor", (0, 0, 0), (0, 0, radius), rate=1.5)


def gores(colors, profile, count):
    """A lathe of `count` bulging panels, which take `colors` in turn."""
    radius, y = k.spline(profile, tolerance=0.025).T[..., None]
    across = np.linspace(-1, 1, 5)
    angles, reach = across * np.pi / count, radius * (1 + 0.045 * (1 - across**2))
    outside = np.stack([reach * np.sin(angles), y + 0 * angles, reach * np.cos(angles)], axis=2)
    rings = np.concatenate([outside, outside[:, 2:3] * (0, 1, 0.01)], axis=1)
    return k.group(k.skin(colors[i % len(colors)], rings).turn(y=360 * i / count) for i in range(count))


@k.recipe("blimp", "hover", main="mist", turn=65, moves="fly")
def blimp():
    profile = [(0, -5.8), (0.9, -4.7), (1.95, -2), (2.25, 1), (1.85, 3.7), (0.9, 5.15), (0, 5.5)]
    envelope = k.lathe("mist", profile).turn(x=90)
    ribs = k.tube("silver", [(0, r, z) for r, z in profile], 0.04).ring(10, "z")
    envelope = envelope.paint("blue", k.between(-0.62, 0.62)).paint("red", k.above(5, "z"))
    fin = k.slab("red", k.polygon([(-2.7, 1.2), (-4, 2.5), (-5.4, 2.5), (-5.3, 0.2)], 0.25), 0.2, view="x")
    gondola = panel("blue", [(-1, -1.8), (2.7, -1.8), (2.3, -3.3), (-0.4, -3.3)], 1.3, 0.4, 0.3)
    gondola += side_windows([(-0.3, -2.35), (2.2, -2.35), (2.1, -2.9), (-0.2, -2.9)], 1.3, (0.5, 1.35))
    engine = k.capsule("red", (1, -2.6, -0.5), (1, -2.6, -1.1), 0.24) + propeller("slate", 0.6, 3).move(1, -2.6, -1.4)
    return envelope + ribs + fin.ring(4, "z") + gondola + engine.mirror()


@k.recipe("hot air balloon", "hover", main="red", moves="fly")
def hot_air_balloon():
    profile = [(1, 3), (2, 4.3), (3.6, 6.4), (3.95, 8.3), (3, 10.3), (1.4, 11.25), (0.05, 11.5)]
    envelope = gores(["red", "yellow", "sky", "white"], profile, 16)
    skirt = k.lathe("navy", [(0.85, 2.6), (1.15, 3.15)], rounding=0) + k.ball("orange", (0.22, 0.4, 0.22), (0, 2.3, 0))
    basket = k.cut(k.box("wood", (1.8, 1.3, 1.8), (0, 0.65, 0), 0.25), k.box("cocoa", 1.4, (0, 1.2, 0), 0))
    corners = [(0.85, 0, 0.85), (-0.85, 0, 0.85), (-0.85, 0, -0.85), (0.85, 0, -0.85)]
    weave = k.tube("tan", corners, 0.09, 0.25, closed=True).move(y=0.3).row(3, y=0.32)
    weave += k.tube("brown", corners, 0.14, 0.25, closed=True).move(y=1.3)
    ropes = k.rod("brown", (0.78, 1.3, 0.78), (0.66, 2.9, 0.66), 0.05).ring(4)
    return envelope + skirt + basket + weave + ropes + k.ball("cream", (0.22, 0.3, 0.18), (0, 0.75, 1.05)).ring(4)


@k.recipe("parachute", "hover", main="orange", moves="fly")
def parachute():
    dome = k.lathe("orange", [(4.5, 7), (3.9, 8.9), (2.2, 10.2), (0, 10.6)], sides=48)
    scallops = k.rod("cream", (0, 6.3, 2), (0, 6.3, 6), 1.35).turn(y=15).ring(12)
    hollow = k.lathe("cream", [(4.42, 6.5), (4.35, 7.1), (3.75, 8.8), (2.1, 10.05), (0, 10.4)], sides=24)
    canopy = k.cut(dome, hollow, scallops).paint("white", k.wedges(6)).turn(y=15)
    tips = [(4.42 * np.sin(angle), 7.1, 4.42 * np.cos(angle)) for angle in np.radians(range(15, 180, 30))]
    cords = k.group(k.rod("slate", (0.78, 3.1, 0), tip, 0.04) for tip in tips).mirror()
    head = k.ball("skin", 0.5, (0, 2.85, 0.1))
    face = head + k.eyes(head, (0.2, 2.85, 0.6), 0.07) + k.ball("red", 0.54, (0, 2.98, -0.02))
    limbs = k.tube("blue", [(0.3, 2.15, 0), (0.8, 2.4, 0.1), (0.8, 2.9, 0)], 0.17) + k.ball(
        "skin", 0.19, (0.78, 3.1, 0)
    )
    limbs += k.tube("blue", [(0.22, 1.4, 0), (0.4, 0.85, 0.3), (0.45, 0.25, 0.1)], 0.21)
    limbs += k.ball("cocoa", (0.22, 0.18, 0.34), (0.45, 0.05, 0.22))
    trunk = k.capsule("blue", (0, 1.55, 0), (0, 2, 0), 0.45) + k.box("amber", (0.8, 1, 0.5), (0, 1.85, -0.5), 0.2)
    trunk += k.torus("amber", 0.43, 0.07, (0, 1.55, 0))
    return canopy + cords + face + trunk + limbs.mirror()


@k.recipe("flying saucer", "hover", main="silver", moves="fly")
def flying_saucer():
    disc = k.lathe("silver", [(0, -1.2), (2.8, -0.9), (5, -0.1), (5, -0.1), (5, 0.1), (5, 0.1), (3.6, 0.8), (2, 1.25)])
    rims = k.torus("purple", 5, 0.2) + k.torus("purple", 2.25, 0.2, (0, 1.25, 0))
    dome = k.ball("glass", (2.2, 2.1, 2.2), (0, 1.2, 0)).paint("white", k.spots((-0.6, 2.6, 1.5), (0.5, 0.35, 0.5)))
    lights = k.stick(disc, k.ball("yellow", (0.4, 0.4, 0.25)), (0, 0.8, 3.8)).ring(6)
    lights += k.stick(disc, k.ball("lime", (0.4, 0.4, 0.25)), (0, 0.8, 3.8)).turn(y=30).ring(6)
    aerial = k.rod("steel", (0, 3.2, 0), (0, 4.1, 0), 0.07) + k.ball("red", 0.25, (0, 4.2, 0))
    leg = k.rod("steel", (0, -0.7, 2.2), (0, -2.7, 3.3), 0.16) + k.ball("purple", (0.55, 0.22, 0.55), (0, -2.75, 3.3))
    belly = k.ball("lime", (1.5, 0.6, 1.5), (0, -1.1, 0))
    return (
        disc
        + rims
        + dome
        + lights.limb("rotor", (0, 0, 0), (0, 1, 0), rate=0.25)
        + aerial
        + leg.ring(4).turn(y=70)
        + belly
    ).turn(z=8)


@k.recipe("helicopter", "hover", main="red", turn=58, moves="fly")
def helicopter():
    sections = [
        (-6, 0.15, 3, 3.4),
        (-2.6, 0.45, 2.4, 3.5),
        (-1, 1.3, 1.3, 4),
        (1.2, 1.6, 0.95, 4.15),
        (3, 1.15, 1.1, 3.3),
    ]
    body = k.loft("red", [*sections, (3.75, 0.55, 1.5, 2.5), (3.9, 0, 1.95, 1.95)], 2.3)
    glazing = k.polygon([(1.6, 2.3), (5, 2.2), (5, 3.9), (1.6, 3.9)], 0.2) | k.rectangle((1.4, 1.1), (0.55, 2.9), 0.25)
    body = body.paint("glass", k.stencil(glazing, "x")).paint("white", k.between(1.6, 1.95))
    engine = k.capsule("white", (0, 4, -0.9), (0, 4.1, 0.7), 0.6) + k.rod("slate", (0, 4.4, 0.3), (0, 5.3, 0.3), 0.17)
    blade = k.box("charcoal", (0.7, 0.1, 4.5), (0, 0, 2.4), 0.04) + k.box(
        "yellow", (0.72, 0.12, 0.5), (0, 0, 4.8), 0.04
    )
    rotor = (
        (blade.ring(4).turn(y=68) + k.ball("silver", (0.5, 0.28, 0.5)))
        .limb("rotor", (0, 0, 0), (0, 1, 0), rate=1.5)
        .move(0, 5.3, 0.3)
    )
    tail = panel("red", [(-5.2, 3.2), (-6, 4.9), (-6.6, 4.9), (-6.1, 3.1), (-6.3, 2.3), (-5.9, 2.3)], 0.22, 0.12, 0.08)
    tail += k.box("white", (2, 0.12, 0.6), (0, 3.1, -4.4), 0.05) + propeller("charcoal", 1.1, 4).aim(
        "x", (-0.3, 4, -5.95)
    )
    skid = k.tube("slate", [(1.5, 0, -1.4), (1.5, 0, 2.9), (1.5, 0.5, 3.5)], 0.14, 0.5)
    skid += k.tube("slate", [(0.6, 1.6, -0.3), (1.3, 0.9, -0.3), (1.5, 0, -0.3)], 0.11).row(2, z=2.2)
    return body + engine + rotor + tail + skid.mirror()


@k.recipe("satellite", "hover", main="gold", moves="fly")
def satellite():
    body = k.rod("gold", (0, 0, -1.7), (0, 0, 1.3), 1.25, rounding=0.15)
    body += k.rod("silver", (0, 0, -1.5), (0, 0, -1.2), 1.32).row(2, z=2.3)
    body += k.rod("steel", (0, 0, -1.7), (0, 0, -2.6), 0.45, 0.8) + k.rod("silver", (0, 0, 1.3), (0, 0, 2.1), 0.9, 0.4)
    cells = k.box("blue", (0.8, 0.14, 0.72), (2.75, 0, -0.8), 0).row(5, x=0.88).row(3, z=0.8)
    wing = k.box("mist", (4.6, 0.1, 2.6), (4.51, 0, 0), 0.04) + cells
    wing += k.tube("steel", [(2.3, 0, 0.8), (1.3, 0, 0), (2.3, 0, -0.8)], 0.1, 0)
    dish = k.lathe(
        "white", [(0, 0), (0.8, 0.15), (1.45, 0.65), (1.45, 0.65), (1.38, 0.72), (1.38, 0.72), (0.75, 0.3), (0, 0.17)]
    )
    dish += k.rod("steel", (0, 0.55, 1.2), (0, 1.5, 0), 0.045).ring(3) + k.ball("red", 0.2, (0, 1.5, 0))
    aerial = k.rod("silver", (0.5, 0, -1.6), (1.2, 0, -3.7), 0.05) + k.ball("red", 0.15, (1.2, 0, -3.7))
    box = k.box("white", (0.9, 0.4, 1.1), (0, 1.25, -0.2)) + k.ball("navy", (0.25, 0.1, 0.25), (0, 1.45, -0.2))
    return (
        (
            body
            + wing.limb("pendulum", (0, 0, 0), (0, 0, 1), towards="y").turn(x=85).mirror()
            + (aerial + box).ring(2, "z")
            + dish.turn(x=90).move(z=2)
        )
        .turn(x=-32, z=28)
        .turn(y=-5)
    )


@k.recipe("space shuttle", "hover", main="white", moves="fly")
def space_shuttle():
    sections = [(-4.3, 0.95, -0.5, 1.3), (1.8, 0.95, -0.5, 1.3), (2.9, 0.85, -0.5, 1.2), (3.7, 0.6, -0.45, 0.6)]
    body = k.loft("white", [*sections, (4.4, 0.3, -0.3, 0.2), (4.6, 0, -0.08, -0.08)], 2.6)
    body = body.paint("charcoal", k.above(3.95, "z") | k.below(-0.3))
    panes = k.stick(body, k.box("navy", (0.3, 0.3, 0.08), rounding=0), [(0.19, 0, 3.2), (0.52, 0, 3.05)], "y")
    delta = k.polygon([(0, 2.8), (0.9, 2.2), (1.6, -0.8), (3.9, -3.2), (3.9, -4), (0, -4.3)], 0.15, mirror=True)
    wings = k.slab("charcoal", delta, 0.22, (0, -0.3, 0), view="y")
    wings += k.slab("white", delta.buffer(-0.2), 0.3, (0, -0.2, 0), 0.09, "y")
    marks = k.box("red", (0.9, 0.06, 0.14), (2.3, -0.04, -3.3), 0).row(2, z=0.28) + k.box(
        "blue", (0.9, 0.06, 0.14), (2.3, -0.04, -2.74), 0
    )
    fin = panel("white", [(-2.2, 1.2), (-4.3, 3.5), (-5, 3.5), (-4.2, 1.2)], 0.24, 0.1, 0.08)
    fin += panel("charcoal", [(-4.75, 3.4), (-5.05, 3.4), (-4.35, 1.5), (-4.05, 1.5)], 0.28, 0.03, 0.03)
    pods = k.capsule("white", (0.65, 1.05, -3.9), (0.6, 1, -3), 0.45, 0.35)
    pods += k.rod("slate", (0.48, 0.1, -4.2), (0.5, 0.1, -5.1), 0.25, 0.45)
    doors = k.seam("grey", body, [(0, 0, 2.2), (0, 0, -2.4)], 0.035, "y")
    orbiter = body + wings + fin + doors + (panes + marks + pods).mirror()
    tank = k.lathe(
        "copper", [(0, -4.6), (1.1, -4.1), (1.3, -3.4), (1.3, -3.4), (1.3, 4.6), (1.3, 4.6), (0.9, 6.2), (0, 7.3)]
    )
    booster = k.lathe("white", [(0.8, -5.2), (0.55, -4.4), (0.55, 4), (0, 5.5)], rounding=0.15)
    booster += k.rod("slate", (0, -2, 0), (0, -1.85, 0), 0.58).row(4, y=1.9) + k.rod(
        "slate", (0, -5.7, 0), (0, -5.1, 0), 0.6, 0.4
    )
    flame = k.lathe("amber", [(0, -7.6), (0.45, -6.6), (0.45, -5.7)])
    stack = tank + (booster + flame).move(1.85).mirror()
    return (orbiter.scale(1.15).turn(x=-90, y=180) + stack.move(z=-1.8)).turn(z=-18)


@k.recipe("canoe", "rock", main="red", turn=58, moves="sail")
def canoe():
    def sheer(x, y, z):
        return x, y * (1 + 0.8 * (z / 5.6) ** 4), z

    z = np.linspace(-5.6, 5.6, 21)
    half, keel = 0.06 + 1.4 * (1 - (z / 5.6) ** 2), 1.2 * np.abs(z / 5.6) ** 14
    angles = np.linspace(0, np.pi, 11)

    def shell(color, inset, top, part=slice(None)):
        x = (half - inset)[part, None] * np.cos(angles)
        y = top - (top - keel - inset)[part, None] * np.sin(angles) ** 0.7
        return k.skin(color, np.stack([x, y, z[part, None] + 0 * x], axis=2))

    hull = k.cut(shell("red", 0, 1.4), shell("sand", 0.13, 1.45, slice(1, -1)))
    gunwale = k.tube("wood", np.column_stack(sheer(half, 1.4, z)), 0.11).mirror()
    seats = k.box("wood", (2, 0.12, 0.8), (0, 1.15, 2.5), 0.04).mirror("z") + k.box(
        "wood", (2.8, 0.12, 0.3), (0, 1.3, 0)
    )
    ribs = k.group(
        k.tube("tan", [((half[i] - 0.13) * np.cos(a), 1.4 - 1.27 * np.sin(a) ** 0.7, z[i]) for a in angles], 0.05, 0)
        for i in (7, 9, 11, 13)
    )
    paddle = k.capsule("tan", (0, 0, -2.6), (0, 0, 1.3), 0.1) + k.capsule(
        "tan", (-0.25, 0, -2.6), (0.25, 0, -2.6), 0.12
    )
    paddle += k.puff("tan", k.polygon([(0, 0.7), (0.45, 1.6), (0.5, 2.9), (0, 3.05)], 0.2, mirror=True), 0.2, view="y")
    paddle = paddle.aim((-0.8, -0.42, -0.75), (-1.1, 1.75, -0.3)).limb("pendulum", (-1.1, 1.75, -0.3), (-3, 0.7, -2))
    return hull.warp(sheer) + gunwale + seats + ribs + paddle


@k.recipe("ship", "rock", main="navy", turn=60, moves="sail")
def ship():
    deck = k.polygon(k.spline([(0, -5.8), (1.3, -5.3), (1.8, -3), (1.8, 1.8), (1.1, 4.5), (0, 6.3)]), mirror=True)
    top = k.slab("white", deck, 0.3, (0, 2.3, 0), 0.08, "y")
    hull = k.hull("navy", top.move(y=-0.2), top.scale(x=0.75, z=0.84).move(y=-2.15))
    holes = k.stick(
        hull, k.ball("lemon", (0.15, 0.15, 0.05), sides=8), [(0, 1.6, z) for z in np.linspace(-4, 3.6, 11)], "x"
    )
    ship = hull.paint("red", k.below(0.7)) + top + k.slab("tan", deck.buffer(-0.18), 0.3, (0, 2.33, 0), 0, "y")
    for y, width, length, count in [(2.85, 2.8, 7.6, 11), (3.7, 2.3, 6.2, 9)]:
        ship += k.box("white", (width, 0.9, length), (0, y, -0.8), 0.2)
        ship += k.box("sky", (width + 0.04, 0.34, 0.36), (0, y + 0.05, -0.8 - 0.3 * (count - 1)), 0).row(count, z=0.6)
    bridge = k.box("white", (2.7, 0.8, 1.1), (0, 4.4, 1.8), 0.14) + k.box(
        "sky", (0.42, 0.32, 1.14), (-0.9, 4.45, 1.8), 0
    ).row(4, x=0.6)
    funnel = k.rod("red", (0, 0, 0), (0, 1.7, 0), 0.6) + k.rod(
        "charcoal", (0, 1.6, 0), (0, 2.1, 0), 0.62, rounding=0.08
    )
    funnels = funnel.scale(z=1.15).turn(x=-8).move(0, 4, -2.8).row(3, z=1.6)
    mast = k.rod("white", (0, 2.4, 4.3), (0, 5.3, 4.2), 0.09) + panel(
        "red", [(4.2, 5.3), (3.3, 5), (4.2, 4.7)], 0.06, 0, 0
    )
    boats = k.ball("orange", (0.24, 0.2, 0.55), (1.45, 3.45, -2.6)).row(3, z=1.7)
    return ship + bridge + funnels + mast + (holes + boats).mirror()


@k.recipe("speed-boat", "rock", main="red", turn=46, moves="sail")
def speed_boat():
    sections = [(-4, 1.7, 0.3), (-1, 1.9, 0.1), (2, 1.65, 0.2), (4.4, 0.8, 0.9), (5.8, 0.02, 1.78)]
    hull = boat_hull("red", "white", sections, 1.8, 2.4)
    stripe = k.seam("white", hull, [(0, 1.3, -3.9), (0, 1.35, 4.4)], [0.12, 0.1, 0.04], "x").mirror()
    hull = k.cut(hull, k.box("sand", (2.7, 2, 4.1), (0, 2, -1.3), 0.3)) + stripe
    rail = k.tube("white", [(half, 1.8, z) for z, half, _ in sections], 0.11).mirror()
    stripes = k.slab(
        "red", k.polygon([(0.1, 1.6), (0.45, 1.6), (0.2, 5), (0.1, 5)]), 0.06, (0, 1.8, 0), 0, "y"
    ).mirror()
    foot = k.spline([(-1.6, 1.8, -0.7), (-1.3, 1.8, 1), (0, 1.8, 1.7), (1.3, 1.8, 1), (1.6, 1.8, -0.7)])
    brow = foot * (0.88, 1, 0.8) + (0, 0.95, -0.6)
    screen = k.skin(
        "glass", np.stack([foot, brow, brow * (0.96, 1, 1) - (0, 0, 0.06), foot * (0.96, 1, 1) - (0, 0, 0.06)], axis=1)
    )
    screen += k.tube("silver", [foot[0], *brow, foot[-1]], 0.07, 0)
    seat = k.box("navy", (1, 0.4, 1), (0.65, 1.3, -0.7), 0.18) + k.box("navy", (1, 1.2, 0.3), (0.65, 1.8, -1.25), 0.14)
    seats = (
        seat.mirror()
        + k.box("navy", (2.5, 1, 0.6), (0, 1.65, -3.05), 0.2)
        + k.torus("black", 0.32, 0.06, (-0.65, 2.05, 0.45), (0, 0.4, -1))
    )
    motor = k.box("charcoal", (1.1, 1.2, 1.4), (0, 2.4, -4.4), 0.35) + k.box("slate", (0.35, 2, 0.6), (0, 1.4, -4.4))
    motor += k.box("white", (1.13, 0.16, 0.9), (0, 2.4, -4.4), 0)
    boat = (hull + rail + stripes + screen + seats + motor).turn(x=-5, about=(0, 0, -4)).move(y=-0.42)
    wake = [(0.8, 1.8), (1.4, 0.6), (1.8, -0.6), (2.1, -1.8), (2.3, -3), (2.3, -4.2), (1.3, -5)]
    foam = [
        k.ball("white", (0.35 + 0.05 * i, 0.3 + 0.12 * (i % 2), 0.75), (x, 0.35, z)) for i, (x, z) in enumerate(wake)
    ]
    water = k.slab(
        "sky",
        k.polygon([(0, 4), (2.2, 1.6), (3.3, -3), (2.6, -5.8), (0, -6.2)], smooth=True, mirror=True),
        0.4,
        (0, 0.1, 0),
        0.15,
        "y",
    )
    return boat + k.blend(foam, soft=0.3, triangles=600, cells=32).mirror() + water


@k.recipe("submarine", "hover", main="yellow", turn=65, moves="swim", react="roll")
def submarine():
    hull = k.lathe("yellow", [(0.3, -5), (1.1, -3.6), (1.8, -1), (1.85, 2), (1.45, 3.9), (0.7, 4.75), (0, 4.95)]).turn(
        x=90
    )
    holes = k.stick(hull, porthole(0.52, "orange"), [(0, 0.25, z) for z in (-1.3, 0.5, 2.3)], "x")
    bands = k.torus("orange", 1.53, 0.08, (0, 0, -2.4), "z") + k.torus("orange", 1.65, 0.08, (0, 0, 3.3), "z")
    tower = k.lathe("yellow", [(0.85, 1.3), (0.7, 3.2)], rounding=0.15) + k.rod(
        "orange", (0, 3.1, 0), (0, 3.35, 0), 0.78, rounding=0.1
    )
    tower = tower.scale(z=1.7).move(z=0.5)
    holes += k.stick(tower, porthole(0.26, "orange"), [(0, 2.45, 0.1), (0, 2.45, 0.95)], "x")
    periscope = k.tube("steel", [(0, 3.2, 0.7), (0, 4.7, 0.7), (0, 4.7, 1.4)], 0.18, 0.35) + porthole(
        0.26, "steel"
    ).move(0, 4.7, 1.55)
    periscope += k.capsule("steel", (0, 3.2, -0.1), (0, 4.1, -0.1), 0.07)
    fin = panel("orange", [(-2.9, 1), (-3.9, 2.1), (-4.7, 2.1), (-4.6, 0.3)], 0.24, 0.2, 0.1)
    planes = k.ball("orange", (0.9, 0.12, 0.55), (1.7, -0.7, 2.6))
    return (
        hull
        + bands
        + tower
        + periscope
        + fin.ring(4, "z")
        + propeller("steel", 1.2, 4).move(z=-5.2)
        + (holes + planes).mirror()
    )
