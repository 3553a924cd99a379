"""Vehicles with sirens."""

from models3d import kit as k
from models3d.shared import headlamp, mudguard, panel, plate, printed, side_windows

WIDTH = 4.2


def running_gear(body, axles, fender, hub="silver"):
    """Wheels under fenders at each z of `axles`, with the lamps, grille and bumpers that fit `body`."""
    wheel = k.wheel(1.05, 0.8, hub).move(2.05) + mudguard(fender, 1.25, 0.8).move(2.1)
    side = k.group(wheel.move(0, 1.05, z) for z in axles)
    side += k.stick(body, headlamp(0.42), (1.4, 2, 0), "z") + plate("amber", body, (0.45, 0.5), 1.5, 2, "-z")
    bumpers = [k.box("silver", (WIDTH + 0.15, 0.55, 0.7), (0, 1.1, z), 0.22) for z in body.bounds[:, 2]]
    grille = k.stick(body, k.box("slate", (1.6, 0.14, 0.14), (0, -0.26, 0), 0).row(3, y=0.26), (0, 2, 0), "z")
    return side.mirror() + bumpers + grille


def light_bar(y, z, left, right):
    lamp = k.box(left, (1.15, 0.75, 0.9), (-0.8, y + 0.5, z), 0.3)
    siren = k.box("white", (0.6, 0.55, 0.75), (0, y + 0.42, z)) + k.box("slate", (3, 0.25, 1.05), (0, y + 0.08, z))
    return siren + lamp + lamp.paint(right).move(1.6)


def livery(color, outline, layer=1):
    """A (z, y) outline on both sides of the body. Higher layers lie on top."""
    return k.slab(color, outline, WIDTH + 0.05 * layer, rounding=0, view="x")


@k.recipe("fire truck", main="red", turn=58)
def fire_truck():
    body = panel(
        "red", [(-5.4, 0.9), (5.4, 0.9), (5.4, 3.1), (4.9, 5.2), (1.8, 5.2), (1.8, 4.3), (-5.4, 4.3)], WIDTH, 0.4, 0.3
    )
    glass = side_windows([(2.4, 3.4), (4.85, 3.4), (4.55, 4.7), (2.4, 4.7)], WIDTH)
    glass += plate("glass", body, (3.3, 1.4), 0, 4.05)
    lockers = k.rectangle((1.7, 1.05), (-4, 3.4), 0.1) | k.rectangle((1.7, 1.05), (-2.05, 3.4), 0.1)
    sides = livery("white", k.rectangle((10, 0.28), (0, 2.62))) + livery("silver", lockers)
    sides += k.box("steel", (WIDTH + 0.14, 0.06, 1.5), (0, 3.15, -4), 0).row(3, y=0.25).row(2, z=1.95)
    reel = k.torus("yellow", 0.85, 0.17, axis="x") + k.torus("yellow", 0.52, 0.17, axis="x") + k.ball("silver", 0.3)
    rail = k.capsule("white", (1.1, 0, -0.6), (1.1, 0, 7.8), 0.17).mirror()
    side = rail + k.box("white", (0.16, 0.75, 0.18), (1.1, 0.38, -0.2), 0).row(8, z=1.08).mirror()
    ladder = side + rail.move(y=0.75) + k.rod("silver", (-1.1, 0, -0.2), (1.1, 0, -0.2), 0.13).row(8, z=1.08)
    mount = k.rod("slate", (0, 4.2, -3.9), (0, 5.1, -3.9), 1.3, rounding=0.1)
    mount += k.rod("silver", (0, 4.2, -1.8), (0, 5.6, -1), 0.18)
    details = glass + sides + reel.move(2.2, 2.9, 0.3).mirror() + mount + ladder.turn(x=-9).move(0, 5.15, -4)
    return body + details + light_bar(5.2, 4, "blue", "blue") + running_gear(body, (-3.1, 3.2), "charcoal")


@k.recipe("ambulance", main="white", turn=58)
def ambulance():
    outline = [(-4.8, 0.9), (5, 0.9), (5, 2.8), (3.8, 3.2), (2.9, 5), (0.9, 5), (0.9, 5.8), (-4.8, 5.8)]
    body = panel("white", outline, WIDTH, 0.4, 0.3)
    glass = side_windows([(1.2, 3.35), (3.25, 3.35), (2.65, 4.55), (1.2, 4.55)], WIDTH)
    glass += plate("glass", body, (3.3, 1.4), 0, 4.05) + plate("glass", body, (1.3, 1.2), 0.85, 4.3, "-z").mirror()
    cross = k.rectangle((1.7, 0.56)) | k.rectangle((0.56, 1.7))
    marks = livery("red", k.rectangle((8.9, 0.42), (0, 2.6)))
    badge = printed(0, ("red", k.oval(1.15)), ("white", cross))
    marks += badge.aim("x", (WIDTH / 2, 4.2, -1.9)).mirror() + badge.aim("y", (0, 5.8, -1.9))
    return body + glass + marks + light_bar(5, 1.9, "blue", "red") + running_gear(body, (-2.7, 3), "red")


@k.recipe("police car", main="blue", turn=58)
def police_car():
    body = panel("blue", [(-4.8, 0.8), (4.9, 0.8), (4.9, 2.75), (2.2, 3.1), (-4.8, 3.1)], WIDTH, 0.5, 0.35)
    cabin = panel("white", [(-3.5, 2.6), (2.6, 2.6), (1.2, 4.9), (-2.4, 4.9)], 3.8, 0.5, 0.3)
    glass = side_windows([(-2.8, 3.25), (1.75, 3.25), (1, 4.5), (-2.2, 4.5)], 3.8, (-0.55,))
    glass += plate("glass", cabin, (3, 1.35), 0, 3.9) + plate("glass", cabin, (3, 1.2), 0, 3.9, "-z")
    doors = livery("white", k.rectangle((3, 1.7), (0, 1.95), 0.15))
    doors += livery("amber", k.star(5, 0.78, 0.38, (0, 1.9)), 2)
    badge = k.stick(body, printed(0, ("white", k.oval(0.85)), ("amber", k.star(5, 0.72, 0.34))), (0, 0, 3.5), "y")
    return (
        body + cabin + glass + doors + badge + light_bar(4.9, -0.5, "red", "sky") + running_gear(body, (-3, 3), "navy")
    )
