"""Weapons, as the toy box has them."""

import numpy as np

from models3d import kit as k


def trigger(x, y):
    """In its guard, hanging from (x, y), for a gun that points to +x."""
    guard = k.tube("slate", [(-0.7, 0), (-0.6, -0.8), (0.3, -1), (0.85, -0.55), (0.85, 0)], 0.11)
    return (guard + k.tube("gold", [(0, 0), (-0.12, -0.35), (0.12, -0.68)], [0.13, 0.08])).move(x, y)


@k.recipe("cannon", "bounce", main="charcoal", turn=55, react="recoil")
def cannon():
    outside = [(0, -3.3), (0.9, -3), (1.35, -2.2), (1.3, -0.5), (0.9, 4), (0.9, 4), (1.15, 4.6), (1.05, 5), (1.05, 5)]
    barrel = k.cut(k.lathe("charcoal", outside), k.rod("black", (0, 2, 0), (0, 6, 0), 0.68)) + k.ball(
        "charcoal", 0.45, (0, -3.55, 0)
    )
    barrel += [k.torus("gold", radius, 0.11, (0, y, 0)) for radius, y in [(1.37, -1.8), (1.2, 1), (0.93, 3.9)]]
    barrel += k.tube("cream", [(0, -2.4, -1.2), (0, -2.5, -1.9), (0, -3, -2.3)], 0.08)
    barrel += k.slab("orange", k.star(7, 0.5, 0.22, (-2.4, -3.1)), 0.14, view="x")
    cheek = k.polygon([(1.3, 1.6), (1.2, 3.5), (-0.6, 3.5), (-2.2, 1.9), (-5, 0.8), (-5, 0), (-3.8, 0)], 0.25)
    carriage = k.slab("chestnut", cheek, 0.5, (1.3, 0, 0), 0.1, "x").mirror() + k.box(
        "chestnut", (2.6, 0.6, 1), (0, 0.45, -4.3)
    )
    carriage += k.rod("slate", (-2.5, 2.2, 0.3), (2.5, 2.2, 0.3), 0.25)
    wheel = k.lathe("wood", [(1.7, -0.25), (2.1, -0.25), (2.1, 0.25), (1.7, 0.25), (1.7, -0.25)], rounding=0)
    wheel += k.lathe("slate", [(2.08, -0.28), (2.2, -0.28), (2.2, 0.28), (2.08, 0.28), (2.08, -0.28)], rounding=0)
    wheel += k.rod("tan", (0, 0, 0), (0, 0, 1.8), 0.15).ring(10) + k.rod(
        "wood", (0, -0.4, 0), (0, 0.4, 0), 0.5, rounding=0.1
    )
    shot = k.ball("slate", 0.58, (0, 0.58, 0.66)).ring(3) + k.ball("slate", 0.58, (0, 1.5, 0))
    return (
        barrel.turn(x=70).move(0, 3.6, 0.2)
        + carriage
        + wheel.turn(z=90).move(2, 2.2, 0.3).mirror()
        + shot.move(-1.6, 0, 4.2)
    )


@k.recipe("grenade", "rock", main="olive", react="shake")
def grenade():
    def egg(x, y, z):
        """Wraps x round the shell and y up it; z is the height above it."""
        around, up = x / 2.6, y / 3.2
        return (2.6 + z) * np.cos(up) * np.sin(around), (3.3 + z) * np.sin(up), (2.6 + z) * np.cos(up) * np.cos(around)

    segment = k.box("olive", (1.5, 1.25, 0.7), (0, -2.9, 0), 0.14).row(5, y=1.45).warp(egg, 1.2)
    shell = (
        k.ball("forest", (2.6, 3.3, 2.6))
        + segment.ring(10)
        + k.rod("olive", (0, -3.5, 0), (0, 3.5, 0), 1.15, rounding=0.15)
    )
    fuse = k.rod("yellow", (0, 3.4, 0), (0, 3.75, 0), 1) + k.box("grey", (1.6, 1.5, 1.3), (0, 4.4, 0), 0.2)
    lever = k.slab("silver", k.stroke([(-0.9, 5.15), (0.8, 5.15), (2.1, 3.9), (3.2, 1.6), (3.35, -1.2)], 0.24), 1.1)
    pin = k.rod("silver", (-0.3, 4.5, -0.9), (-0.3, 4.5, 1), 0.16) + k.torus(
        "gold", 1.1, 0.13, (-1.35, 4.3, 1.3), (0.3, 0.3, 1)
    )
    return shell + fuse + lever + pin


@k.recipe("revolver", "hover", main="silver", react="recoil")
def revolver():
    outline = [(-3.4, 0), (-2.9, 1.2), (-2.2, 1.75), (0.7, 1.75), (0.7, -0.3), (0.2, -0.8), (-3.3, -0.8)]
    frame = k.slab("silver", k.polygon(outline, 0.25), 0.8, rounding=0.15)
    drum = k.rod("steel", (-1.9, 0.55, 0), (0.2, 0.55, 0), 1, rounding=0.12)
    drum = k.cut(drum, k.capsule("charcoal", (-1, 0, 1.1), (0.6, 0, 1.1), 0.28).ring(6, "x").move(y=0.55))
    barrel = k.rod("silver", (0.5, 1.1, 0), (5, 1.1, 0), 0.44) + k.rod(
        "steel", (0.5, 0.45, 0), (3.2, 0.45, 0), 0.22, rounding=0.08
    )
    barrel += k.cut(
        k.rod("orange", (4.9, 1.1, 0), (5.4, 1.1, 0), 0.48, rounding=0.08),
        k.rod("black", (5.1, 1.1, 0), (6, 1.1, 0), 0.28),
    )
    sight = k.slab("steel", k.polygon([(4, 1.4), (4.8, 1.4), (4.7, 2), (4.4, 1.95)], 0.08), 0.16)
    hammer = k.tube("steel", [(-2.6, 1), (-3, 1.7), (-3.6, 2)], [0.26, 0.15])
    handle = k.polygon([(-3.2, 0.3), (-4.3, -0.7), (-5.1, -3.5), (-3, -3.8), (-2.9, -1.8), (-2.2, -0.7)], 0.45)
    grip = k.slab("chestnut", handle, 1.15, rounding=0.4) + k.slab("gold", k.star(5, 0.45, 0.2, (-3.65, -1.7)), 1.25)
    return (frame + drum + barrel + sight + hammer + grip + trigger(-1.4, -0.7).scale(1.2, about=(-1.4, -0.7, 0))).turn(
        z=16
    )


@k.recipe("rifle", "hover", main="chestnut", react="recoil")
def rifle():
    outline = [
        (-6, 0.1),
        (-3.6, 0.25),
        (-3, 0),
        (-2.2, 0.5),
        (3.2, 0.45),
        (3.1, -0.15),
        (-2, -0.55),
        (-2.9, -1.1),
        (-3.4, -0.9),
        (-6, -1.9),
    ]
    stock = k.slab("chestnut", k.polygon(outline, 0.15), 0.7, rounding=0.22) + k.box(
        "charcoal", (0.3, 2.1, 0.74), (-6, -0.9, 0), 0.14
    )
    barrel = k.rod("slate", (-2.1, 0.55, 0), (0.4, 0.55, 0), 0.33, rounding=0.1) + k.rod(
        "slate", (0, 0.58, 0), (6, 0.58, 0), 0.23, 0.18
    )
    barrel += k.rod("orange", (5.9, 0.58, 0), (6.3, 0.58, 0), 0.22) + k.box(
        "slate", (0.25, 0.35, 0.1), (5.5, 0.85, 0), 0
    )
    band = k.box("gold", (0.25, 1.1, 0.76), (2.4, 0.3, 0), 0.12)
    scope = k.lathe(
        "charcoal", [(0.36, -2.3), (0.36, -1.7), (0.22, -1.4), (0.22, 0.1), (0.45, 0.6), (0.45, 1.3)], rounding=0.05
    )
    scope += k.ball("glass", (0.38, 0.1, 0.38), (0, 1.3, 0)) + k.rod("steel", (0, -0.65, 0), (-0.45, -0.65, 0), 0.18)
    mounts = k.box("steel", (0.22, 1, 0.5), (-1.2, 1.2, 0)).row(2, x=1.1)
    bolt = k.rod("silver", (-1.7, 0.6, 0), (-1.8, 0.2, 0.7), 0.08) + k.ball("silver", 0.19, (-1.8, 0.2, 0.7))
    magazine = k.box("slate", (0.9, 0.8, 0.45), (0, -0.55, 0))
    action = bolt + magazine + trigger(0, 0).scale(0.75).move(-1.6, -0.45)
    return (stock + barrel + band + scope.turn(z=-90).move(y=1.45) + mounts + action).scale(y=1.15, z=1.15).turn(z=30)


@k.recipe("sword", "hover", main="silver")
def sword():
    diamond = np.array([(1, 0, 0), (0, 0, 0.3), (-1, 0, 0), (0, 0, -0.3)])
    blade = k.skin("silver", [diamond * half + (0, y, 0) for y, half in [(0, 0.8), (7, 0.72), (8.5, 0.01)]], 12)
    guard = k.tube("gold", [(-1.9, 0.35), (-1, -0.05), (0, -0.1), (1, -0.05), (1.9, 0.35)], [0.2, 0.3, 0.38, 0.3, 0.2])
    guard += k.ball("gold", 0.34, (1.95, 0.38, 0)).mirror() + k.slab("gold", k.star(4, 0.9, 0.6), 0.8, rounding=0.14)
    grip = k.rod("brown", (0, -2.5, 0), (0, -0.3, 0), 0.3) + k.torus("cocoa", 0.28, 0.09, (0, -2.2, 0)).row(5, y=0.33)
    pommel = k.ball("gold", (0.58, 0.58, 0.42), (0, -2.85, 0))
    gems = k.ball("red", (0.34, 0.4, 0.58)) + k.ball("blue", (0.26, 0.26, 0.52), (0, -2.85, 0))
    return (blade + guard + grip + pommel + gems).turn(z=-38)
