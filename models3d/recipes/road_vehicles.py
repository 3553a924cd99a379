"""What drives on roads, and its wheels."""

import numpy as np

from models3d import kit as k
from models3d.shared import headlamp, mudguard, panel, plate, side_windows


@k.recipe("car (sedan)", main="red", turn=55)
def car():
    body = k.loft(
        "red",
        [
            (-5, 1.5, 1, 2.1),
            (-4.7, 1.95, 0.65, 2.5),
            (-2, 2.05, 0.55, 2.65),
            (2, 2.05, 0.55, 2.6),
            (4.6, 1.95, 0.65, 2.3),
            (5, 1.5, 0.9, 1.95),
        ],
        squareness=5,
        sides=36,
    )
    cabin = k.hull(
        "red", k.box("red", (3.7, 0.8, 5.8), (0, 2.2, -0.45), 0.39), k.box("red", (3.1, 0.8, 3.4), (0, 3.7, -0.6), 0.39)
    )
    side = k.polygon([(-2.7, 2.75), (1.75, 2.75), (0.8, 3.7), (-2, 3.7)], 0.15) - k.rectangle((0.24, 9), (-0.55, 0))
    screen = k.polygon([(0, 2.75), (1.45, 2.75), (1.2, 3.75), (0, 3.75)], 0.15, mirror=True)
    cabin = cabin.paint("glass", k.stencil(side, "x")).paint("glass", k.stencil(screen))
    lamps = k.stick(body, k.ball("lemon", (0.4, 0.3, 0.16)), (1.25, 1.7, 0), "z")
    lamps += k.stick(body, k.ball("amber", (0.4, 0.2, 0.12)), (1.25, 1.8, 0), "-z")
    trim = k.stick(body, k.box("silver", (0.45, 0.12, 0.16)), [(0, 2.15, -0.1), (0, 2.15, -1.8)], "x")
    trim += k.seam("crimson", body, [(0, 2.4, -0.55), (0, 0.9, -0.55)], 0.03, "x") + k.ball(
        "red", (0.3, 0.2, 0.14), (2.1, 2.8, 1.6)
    )
    body = k.cut(body, k.rod("charcoal", (1.3, 1, 3), (3, 1, 3), 1.17).mirror("xz"))
    bumpers = k.box("silver", (3.9, 0.4, 0.7), (0, 0.95, 4.85), 0.19).mirror("z")
    grille = k.box("charcoal", (1.4, 0.45, 0.2), (0, 1.55, 4.96))
    return body + cabin + (lamps + trim).mirror() + bumpers + grille + k.wheel(1, 0.75).move(1.75, 1, 3).mirror("xz")


def road_trim(body, width, y):
    """Lamps and a grille at height `y`, and bumpers below them."""
    (_, bottom, back), (_, _, front) = body.bounds
    lamps = k.stick(body, headlamp(0.4), (width / 2 - 0.65, y, 0), "z")
    lamps += plate("coral", body, (0.4, 0.6), width / 2 - 0.55, y, "-z")
    slats = k.box("silver", (width - 2.6, 0.08, 0.2), (0, -0.22, 0), 0).row(3, y=0.22)
    grille = plate("charcoal", body, (width - 2.3, 0.85), 0, y) + k.stick(body, slats, (0, y, 0), "z")
    bumper = k.box("silver", (width + 0.1, 0.5, 0.7), (0, bottom + 0.2, 0), 0.2)
    return lamps.mirror() + grille + bumper.move(z=front) + bumper.move(z=back)


def on_wheels(body, width, radius, axles, arches=None):
    """The body with wells cut out of it, and a pair of wheels at each z of `axles`."""
    well = k.rod("charcoal", (width / 2 - 0.7, 0, 0), (width, 0, 0), radius + 0.17)
    wheel = k.wheel(radius, 0.85).move(width / 2 - 0.25)
    if arches:
        wheel += mudguard(arches, radius + 0.24, 0.6, 3, 177).move(width / 2 - 0.1)
    wells, wheels = (k.group(part.move(0, radius, z) for z in axles).mirror() for part in (well, wheel))
    return k.cut(body, wells) + wheels


def door_trim(x, y, z):
    """A handle at `z`, and a wing mirror ahead of it."""
    mirror = k.box("charcoal", (0.55, 0.45, 0.2), (x + 0.15, y + 0.75, z + 1.7))
    return (k.box("silver", (0.2, 0.14, 0.5), (x, y, z), 0.06) + mirror).mirror()


@k.recipe("bus", main="yellow", turn=55)
def bus():
    outline = [(-6, 0.8), (6, 0.8), (6, 2.9), (4.3, 3.15), (4.05, 5.3), (-6, 5.3)]
    body = panel("yellow", outline, 4, 0.55, 0.4)
    glass = side_windows([(-5.4, 3.3), (2.2, 3.3), (2.2, 4.55), (-5.4, 4.55)], 4, np.linspace(-3.9, 0.7, 4))
    glass += plate("glass", body, (3.1, 1.2), 0, 4.05) + plate("glass", body, (3, 1.2), 0, 4, "-z")
    door = k.box("charcoal", (4.04, 3.3, 1.25), (0, 2.95, 3.05), 0)
    door += k.box("glass", (4.1, 1.35, 0.42), (0, 2.15, 2.78), 0).row(2, z=0.54).row(2, y=1.55)
    stripes = k.box("black", (4.08, 0.13, 7.9), (0, 2.5, -1.6), 0).row(2, y=0.42)
    beacons = k.stick(body, k.ball("red", (0.24, 0.2, 0.16)), (1.2, 4.95, 0), "z").mirror()
    roof = k.box("white", (3.1, 0.4, 8.8), (0, 5.25, -1), 0.19)
    details = glass + door + stripes + beacons + roof + road_trim(body, 4, 1.95)
    return on_wheels(body, 4, 0.95, (-3.3, 4.7)) + details


@k.recipe("pickup truck", main="blue", turn=70)
def pickup_truck():
    body = panel("blue", [(-5.4, 1.1), (5.2, 1.1), (5.2, 3), (2.5, 3.25), (-5.4, 3.25)], 4)
    bed = k.cut(body, k.box("slate", (3.3, 2, 4), (0, 3.5, -3.05), 0.1))
    cab = panel("blue", [(-0.9, 2.6), (3, 2.6), (1.6, 5.1), (-0.9, 5.1)], 3.8, 0.4, 0.3)
    glass = side_windows([(-0.45, 3.4), (2.1, 3.4), (1.4, 4.65), (-0.45, 4.65)], 3.8)
    glass += plate("glass", cab, (3, 1.35), 0, 4.05) + plate("glass", cab, (2.8, 1), 0, 4.1, "-z")
    ribs = k.box("steel", (0.16, 0.12, 3.9), (-1.2, 2.52, -3.05), 0).row(5, x=0.6)
    rails = k.box("white", (0.36, 0.14, 4.2), (1.8, 3.27, -3.05), 0.06)
    steps = k.box("silver", (0.6, 0.2, 3.2), (2, 1.15, 0.1))
    details = cab + glass + ribs + (rails + steps).mirror() + door_trim(2, 2.85, 0.1) + road_trim(body, 4, 2.2)
    return on_wheels(bed, 4, 1.1, (-3.1, 3.3), "slate") + details


@k.recipe("suv", main="green", turn=55)
def suv():
    body = panel("green", [(-4.5, 1.2), (4.7, 1.2), (4.7, 3.15), (2, 3.45), (-4.5, 3.45)], 4.2, 0.4, 0.35)
    cabin = panel("green", [(-4.5, 2.6), (2.7, 2.6), (1.2, 5.2), (-4.1, 5.2)], 3.9, 0.4, 0.3)
    glass = side_windows([(-3.95, 3.6), (1.7, 3.6), (1, 4.8), (-3.75, 4.8)], 3.9, (-2.4, -0.5))
    glass += plate("glass", cabin, (3.1, 1.3), 0, 4.2) + plate("glass", cabin, (3, 1.1), 0, 4.2, "-z")
    rail = k.tube("silver", [(1.45, 5.1, -3.5), (1.45, 5.55, -3.2), (1.45, 5.55, 0.3), (1.45, 5.1, 0.7)], 0.11, 0.2)
    rack = rail.mirror() + k.rod("charcoal", (-1.45, 5.55, -2.6), (1.45, 5.55, -2.6), 0.1).row(3, z=1.15)
    sides = k.box("charcoal", (0.5, 0.3, 3), (2.05, 1.25, 0)) + k.box("silver", (0.2, 0.14, 0.5), (2.1, 3.05, -1.9))
    sides += k.box("forest", (0.04, 1.6, 0.06), (2.1, 2.3, -0.5), 0)
    spare = k.wheel(1, 0.7).turn(y=90).move(0, 2.8, -4.8)
    details = cabin + glass + rack + sides.mirror() + spare + door_trim(2.1, 3.05, -0.05) + road_trim(body, 4.2, 2.35)
    return on_wheels(body, 4.2, 1.2, (-2.7, 2.9), "charcoal") + details


@k.recipe("van", main="teal", turn=55)
def van():
    body = panel("teal", [(-4.8, 0.7), (4.9, 0.7), (4.9, 2.6), (4.3, 3.1), (3.2, 5.2), (-4.8, 5.2)], 4.2, 0.6, 0.4)
    glass = side_windows([(-4.2, 3.25), (3.65, 3.25), (2.95, 4.55), (-4.2, 4.55)], 4.2, (-1.6, 1.1))
    glass += plate("glass", body, (3.2, 1.45), 0, 4) + plate("glass", body, (3.1, 1.2), 0, 3.9, "-z")
    door = k.box("slate", (4.23, 1.9, 0.06), (0, 2.05, -1.4), 0).row(2, z=2.5)
    door += k.box("slate", (4.26, 0.08, 2.7), (0, 2.6, -2.8), 0) + k.box("silver", (4.4, 0.14, 0.5), (0, 2.65, 0.6))
    details = glass + door + door_trim(2.1, 2.65, 1.7) + road_trim(body, 4.2, 1.85)
    return on_wheels(body, 4.2, 0.95, (-2.8, 3)).paint("white", k.above(2.95)) + details


@k.recipe("truck", main="red", turn=55)
def truck():
    cab = panel("red", [(2.5, 0.9), (6, 0.9), (6, 3.3), (5.6, 5.3), (2.5, 5.3)], 4, 0.4, 0.3)
    glass = side_windows([(3.4, 3.5), (5.5, 3.5), (5.25, 4.8), (3.4, 4.8)], 4) + plate("glass", cab, (3.2, 1.3), 0, 4.2)
    fairing = panel("red", [(2.6, 5), (5.3, 5), (3.6, 6.3), (2.6, 6.3)], 3.4)
    cargo = k.box("white", (4.3, 4.5, 8.2), (0, 4.45, -2), 0.14) + k.box("red", (4.34, 0.6, 7.9), (0, 3.6, -2), 0)
    cargo += k.box("amber", (4.34, 0.25, 7.9), (0, 4.2, -2), 0)
    cargo += k.box("silver", (4.4, 0.25, 8.3), (0, 2.3, -2)).row(2, y=4.3)
    chassis = k.box("charcoal", (3, 1.1, 9.5), (0, 1.6, -1))
    tank = k.rod("silver", (1.55, 1.35, -0.6), (1.55, 1.35, 2), 0.55, rounding=0.2)
    pipe = k.tube("silver", [(1.85, 2, 2.35), (1.85, 6.6, 2.35), (2.1, 7, 2.2)], 0.16, 0.3)
    wheels = k.wheel(1, 0.9).move(1.75, 1, -4.5).row(2, z=2.2)
    details = glass + fairing + door_trim(2, 3.05, 3.7) + road_trim(cab, 4, 2.1) + (tank + pipe + wheels).mirror()
    return on_wheels(cab, 4, 1, (4.2,)) + cargo + chassis + details


@k.recipe("race car", main="red", turn=52)
def race_car():
    sections = [
        (-4.4, 0.5, 0.6, 1.5),
        (-2, 1, 0.4, 2),
        (1, 0.9, 0.4, 1.9),
        (3.5, 0.55, 0.5, 1.45),
        (5.5, 0.25, 0.5, 0.8),
    ]
    body = k.loft("red", sections, 3)
    body = body.paint("white", k.between(-0.2, 0.2, "x") & k.above(0.7))
    pod = k.loft("red", [(-2.4, 0.3, 0.4, 0.9), (-0.8, 0.7, 0.35, 1.45), (1, 0.6, 0.4, 1.45)], 4, 20).move(1.25)
    pod += k.box("black", (0.75, 0.6, 0.1), (1.35, 0.97, 1)) + k.box("white", (0.1, 0.3, 1.4), (1.9, 0.92, 0), 0.04)
    airbox = k.loft("red", [(-3.8, 0.1, 1.2, 1.6), (-2, 0.45, 1.2, 2.7), (-1, 0.45, 1.2, 3)], 2.5, 20)
    driver = k.ball("yellow", 0.62, (0, 2.3, -0.15)).paint("navy", k.between(2.2, 2.55) & k.above(0, "z"))
    driver += k.ball("black", (0.7, 0.2, 1.05), (0, 1.9, 0.05))
    wings = k.box("white", (4.6, 0.14, 1.1), (0, 0.45, 5), 0.06)
    wings += k.box("white", (3.6, 0.16, 1.3), rounding=0.07).turn(x=14).move(0, 3, -4.3)
    ends = k.box("red", (0.14, 0.6, 1.3), (2.3, 0.6, 5), 0.06) + k.box("red", (0.14, 1.2, 1.6), (1.8, 2.8, -4.3), 0.06)
    ends += k.box("charcoal", (0.12, 1.7, 0.5), (0.4, 2.05, -4.2), 0)
    struts = k.tube("charcoal", [(0.4, 1, 2.4), (1.8, 0.9, 3.2), (0.3, 1, 3.8)], 0.08, 0)
    struts += k.rod("charcoal", (0, 1.05, -3.1), (2, 1.05, -3.1), 0.18)
    wheels = k.wheel(0.9, 1, "yellow").move(2.05, 0.9, 3.2) + k.wheel(1.05, 1.3, "yellow").move(2.1, 1.05, -3.1)
    return body + airbox + driver + wings + (pod + ends + struts + wheels).mirror()


def hoop(color, radius, thickness, sides=8):
    """A light ring about the x axis."""
    turn = np.linspace(0, 2 * np.pi, sides + 1)
    wire = np.column_stack([radius + thickness * np.cos(turn), thickness * np.sin(turn)])
    return k.lathe(color, wire, rounding=0, sides=32).turn(z=90)


def wire_wheel(radius, tyre, spokes):
    wires = k.tube("silver", [(0, 0), (0, radius - tyre)], 0.045, flat_ends=True).ring(spokes, "x")
    rims = hoop("charcoal", radius - tyre, tyre) + hoop("silver", radius - 2 * tyre, 0.55 * tyre)
    whole = rims + wires + k.rod("steel", (-0.35, 0, 0), (0.35, 0, 0), 0.13 * radius)
    return whole.limb("wheel", (0, 0, 0), (radius, 0, 0))


@k.recipe("bicycle", main="red", turn=75)
def bicycle():
    rear, front, crank = (0, 2.1, -3.1), (0, 2.1, 3.2), (0, 1.9, -0.5)
    seat, head, crown = (0, 4.9, -1.5), (0, 5.2, 2.05), (0, 4.4, 2.3)
    frame = k.group(k.capsule("red", *ends, 0.17) for ends in [(crank, seat), (seat, head), (crank, crown)])
    frame += k.capsule("red", (0, 5.4, 2), crown, 0.21)
    stays = k.tube("red", [seat, (0.3, 2.1, -3.1), crank], 0.11, 0.1)
    stays += k.tube("red", [crown, (0.32, 4.15, 2.4), (0.32, 2.7, 2.85), (0.3, 2.1, 3.2)], 0.12, 0.3)
    saddle = k.puff(
        "brown", k.polygon([(0, -0.8), (0.65, -0.6), (0.2, 0.8), (0, 0.9)], 0.15, mirror=True), 0.5, view="y"
    )
    saddle = saddle.move(0, 5.75, -1.7) + k.rod("silver", seat, (0, 5.7, -1.77), 0.11)
    bars = k.tube("silver", [head, (0, 6.2, 1.8), (0.8, 6.45, 1.9), (1.3, 6.45, 1.4)], 0.11, 0.3)
    bars += k.capsule("brown", (1.3, 6.45, 1.4), (1.6, 6.45, 0.9), 0.17)
    chain = k.tube("slate", [(-0.3, 2.5, -0.5), (-0.3, 2.38, -3.4), (-0.3, 1.85, -3.4), (-0.3, 1.3, -0.5)], 0.06, 0.2)
    chain += k.rod("silver", (-0.36, 1.9, -0.5), (-0.24, 1.9, -0.5), 0.66)
    pedal = k.tube("steel", [(0, 0, 0), (0.5, 0, 0), (0.5, 0.75, 0.5)], 0.09, 0.1)
    pedal += k.box("charcoal", (0.65, 0.18, 0.45), (0.85, 0.75, 0.5))
    wheel = wire_wheel(2.1, 0.18, 14)
    pedals = (pedal + pedal.turn(x=180).scale(x=-1)).limb("wheel", (0, 0, 0), (4.2, 0, 0))  # geared to half speed
    moving = wheel.move(*rear) + wheel.move(*front) + pedals.move(*crank) + chain
    return frame + (stays + bars).mirror() + saddle + moving + k.ball("gold", 0.22, (-0.7, 6.65, 1.9))


@k.recipe("motorbike", main="red", turn=68)
def motorbike():
    wheel = wire_wheel(1.65, 0.36, 10).scale(x=1.3).limb("wheel", (0, 0, 0), (1.65, 0, 0))
    wheels = (wheel + mudguard("red", 1.85, 1, 60, 175)).move(0, 1.65, -3.2)
    wheels += (wheel + mudguard("red", 1.85, 0.9, 40, 150)).move(0, 1.65, 3.5)
    tank = k.loft("red", [(-0.6, 0.3, 3.4, 3.9), (0.2, 0.8, 3.3, 4.5), (1.3, 0.9, 3.4, 4.8), (2, 0.3, 3.9, 4.5)], 2.4)
    tank += k.stick(tank, k.ball("white", (0.5, 0.22, 0.07)), (0, 4.05, 0.9), "x").mirror()
    seat = panel("cocoa", [(-3.5, 3.5), (-0.2, 3.2), (-0.2, 4), (-1.6, 3.8), (-2.1, 4.2), (-3.5, 4.25)], 1.4, 0.25, 0.3)
    fins = k.box("silver", (1.3, 0.13, 1), (0, 0.8, 0), 0).row(4, y=0.24) + k.box(
        "charcoal", (1, 1.6, 0.7), (0, 0.8, 0)
    )
    engine = (fins.turn(x=24) + fins.turn(x=-24)).move(0, 1.7, 0.3) + k.box("steel", (1.3, 1.1, 2.4), (0, 1.6, 0), 0.4)
    engine += k.rod("silver", (-0.8, 1.65, 0.3), (0.8, 1.65, 0.3), 0.45, rounding=0.1)
    engine += k.box("red", (1.2, 1, 1.1), (0, 2.8, -1.3), 0.3)
    frame = k.tube("charcoal", [(0, 4.3, 2.1), (0.4, 1.05, 1.4), (0.55, 1.1, -1.2), (0.6, 1.65, -3.2)], 0.14, 0.5)
    fork = k.capsule("silver", (0.6, 1.65, 3.5), (0.5, 5, 2.1), 0.15)
    fork += k.capsule("amber", (0.62, 1.8, -3.1), (0.62, 3.5, -2.3), 0.17)
    bars = k.tube("silver", [(0, 4.9, 2.1), (0.6, 5, 2.1), (0.8, 5.7, 1.7), (1.3, 5.7, 1.4)], 0.11, 0.3)
    bars += k.capsule("black", (1.25, 5.7, 1.43), (1.8, 5.65, 1.1), 0.17)
    pipe = [(0.6, 2.8, 1.1), (0.9, 2, 1.6), (0.95, 1, 1), (1, 1, -1.4), (1, 1.2, -2), (1, 1.6, -4.2)]
    exhaust = k.tube("mist", pipe, [0.15, 0.15, 0.15, 0.16, 0.28, 0.3], 0.5, flat_ends=True)
    lamp = k.ball("silver", (0.55, 0.55, 0.5), (0, 4.55, 2.6)) + headlamp(0.55).move(0, 4.55, 2.95)
    return wheels + tank + seat + engine + lamp + (frame + fork + bars + exhaust).mirror()


@k.recipe("tire", main="charcoal", forward="x", react="jump")
def tire():
    wall = [(2.7, 1.2), (3.3, 1.6), (4.3, 1.6), (4.8, 1.2), (4.8, -1.2), (4.3, -1.6), (3.3, -1.6), (2.7, -1.2)]
    rubber = k.lathe("charcoal", [*wall, (3, -1), (4.2, -1), (4.2, 1), (3, 1), wall[0]], rounding=0.15)
    block = k.box("charcoal", (0.68, 0.95, 0.6)).turn(z=18).move(0, 1, 4.75)
    middle = k.box("charcoal", (0.68, 0.7, 0.6), (0, 0, 4.8)).turn(y=6)
    ribs = k.lathe("slate", [(3.5, 1.55), (3.5, 1.66), (3.7, 1.66), (3.7, 1.55), (3.5, 1.55)], rounding=0)
    whole = (rubber + (block.mirror("y") + middle).ring(30) + ribs.mirror("y")).turn(x=90)
    return whole.limb("wheel", (0, 0, 0), (0, 0, 5.1))


@k.recipe("wheel", main="wood", forward="x", react="jump")
def wheel():
    def band(color, inner, outer, half):
        return k.lathe(
            color, [(inner, -half), (outer, -half), (outer, half), (inner, half), (inner, -half)], rounding=0.08
        )

    spoke = k.lathe("tan", [(0.24, 0.8), (0.31, 1.7), (0.22, 2.8), (0.19, 4.3)], sides=10).turn(x=90)
    hub = k.lathe("wood", [(0.65, -1), (1.1, -0.5), (1.1, 0.5), (0.65, 1)], rounding=0.15)
    hub += k.rod("slate", (0, -1.15, 0), (0, 1.15, 0), 0.42, rounding=0.1)
    rivets = k.ball("slate", 0.13, (0, 0.42, 4.45), 8).mirror("y")
    whole = (band("wood", 4.1, 4.8, 0.42) + band("slate", 4.78, 5, 0.48) + (spoke + rivets).ring(12) + hub).turn(x=90)
    return whole.limb("wheel", (0, 0, 0), (0, 0, 5))
