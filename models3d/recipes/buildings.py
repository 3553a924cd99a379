"""Buildings and structures."""

import numpy as np

from models3d import kit as k
from models3d.shared import archway


@k.recipe("house", main="cream")
def house():
    walls = k.slab("cream", k.polygon([(0, 0), (3.6, 0), (3.6, 4.4), (0, 7.4)], mirror=True), 6)
    tiles = k.box("red", (1.2, 0.3, 7), rounding=0.12).turn(z=-35).move(0.42, 7.35).row(5, x=0.85, y=-0.71)
    roof = tiles.mirror() + k.capsule("crimson", (0, 7.72, -3.4), (0, 7.72, 3.4), 0.26)
    chimney = k.box("brick", (1, 2.6, 1), (-2, 7.2, -0.6)) + k.box("stone", (1.3, 0.35, 1.3), (-2, 8.5, -0.6))
    arch = k.rectangle((1.5, 2.1), (0, 1.35)) | k.oval(0.75, (0, 2.4))
    door = k.slab("white", arch.buffer(0.18, 2), 0.2, (0, 0, 3)) + k.slab("teal", arch, 0.3, (0, 0, 3))
    door += k.ball("gold", 0.12, (0.45, 1.6, 3.2)) + k.box("stone", (2.3, 0.35, 1), (0, 0.17, 3.4))
    window = k.window(1.3, 1.5) + k.box("wood", (1.6, 0.3, 0.55), (0, -0.95, 0.1))
    windows = window.move(2.25, 2.5, 3).mirror("xz") + window.aim("x", (3.6, 2.5, 1.4)).mirror("xz")
    attic = k.rod("glass", (0, 5.2, 3), (0, 5.2, 3.06), 0.65) + k.torus("white", 0.68, 0.12, (0, 5.2, 3.05), "z")
    shrubs = (k.ball("green", 0.65, (2.9, 0.55, 3.5)) + k.ball("leaf", 0.48, (2.05, 0.42, 3.6))).mirror()
    return walls + roof + chimney + door + windows + attic + shrubs + k.box("stone", (7.4, 0.5, 6.2), (0, 0.25, 0))


def arched(color, frame, width, height):
    """A framed door or window that stands on the origin, facing +z."""
    outline = archway(width, height)
    return k.slab(frame, outline.buffer(0.16, 2), 0.2, rounding=0) + k.slab(color, outline, 0.26, rounding=0)


def roofing(color, gable, length, z=0):
    """A roof along z, over the (x, y) points of the right half of its gable."""
    return k.slab(color, k.mirrored(k.stroke(gable, 0.36, False)), length, (0, 0, z))


def flag(color, at):
    cloth = k.slab(color, k.polygon([(0, 0.55), (1.2, 0.9), (0, 1.25)]), 0.07, rounding=0)
    return (k.capsule("gold", (0, -0.2, 0), (0, 1.3, 0), 0.06) + cloth).move(*at)


@k.recipe("barn", main="red")
def barn():
    gable = [(3.8, 3.9), (2.6, 6.3), (0, 7.6)]
    walls = k.slab("red", k.polygon([(0, 0), (3.8, 0), *gable], mirror=True), 7)
    eaves = [(4.1, 3.6), (2.7, 6.4), (0, 7.75)]
    roof = roofing("slate", eaves, 7.5) + roofing("white", eaves, 0.2, 3.8).mirror("z")
    boards = k.group(
        k.box("crimson", (0.06, y, 7.04), (x, y / 2, 0), 0) for x, y in [(0.6, 7.2), (1.4, 6.8), (2.2, 6.4), (3, 5.4)]
    )
    boards += k.box("white", (0.3, 3.9, 0.3), (3.7, 1.95, 3.4), 0).mirror("z")

    def braced(width, height):
        leaf = k.rectangle((width, height))
        cross = k.mirrored(k.stroke([(-width / 2, -height / 2), (width / 2, height / 2)], 0.2, False)) & leaf
        return k.slab("crimson", leaf, 0.14, rounding=0) + k.slab(
            "white", (leaf - leaf.buffer(-0.2)) | cross, 0.3, rounding=0
        )

    doors = braced(2, 3.3).move(1, 1.65, 3.5).mirror() + k.box("white", (7.5, 0.22, 0.2), (0, 3.7, 3.5), 0)
    loft = k.box("white", (1.8, 1.8, 0.2), (0, 5.3, 3.5), 0) + k.box("cocoa", (1.4, 1.4, 0.24), (0, 5.3, 3.5), 0)
    loft += k.box("yellow", (1.3, 0.6, 0.6), (0, 4.85, 3.55), 0.2)
    windows = k.window(1.1, 1.1).aim("x", (3.8, 2.1, -2)).row(3, z=2)
    silo = k.rod("mist", (0, 0, 0), (0, 7.2, 0), 1.5) + k.ball("steel", (1.58, 1.4, 1.58), (0, 7.2, 0))
    silo += k.rod("grey", (0, 1.2, 0), (0, 1.35, 0), 1.55).row(5, y=1.3)
    bale = k.box("yellow", (1.4, 0.85, 0.9), (3.1, 0.42, 4.2), 0.18) + k.box(
        "brass", (0.08, 0.88, 0.93), (2.8, 0.42, 4.2), 0
    ).row(2, x=0.6)
    return walls + roof + (boards + windows).mirror() + doors + loft + silo.move(-5.3, 0, 1) + bale


@k.recipe("bridge", main="red", turn=62)
def bridge():
    road = k.box("slate", (2, 0.25, 13), (0, 2.1, 0)) + k.box("white", (0.12, 0.27, 0.55), (0, 2.1, -6), 0).row(13, z=1)
    line = np.concatenate(
        [k.spline([(-6.4, 2.3), (-4.7, 3.9), (-3.3, 6.5)])[:-1], k.spline([(-3.3, 6.5), (-1.8, 3.9), (0, 3)])]
    )
    cable = k.tube("red", [(1.1, y, z) for z, y in line], 0.11, 0)
    cable += [k.rod("red", (1.1, 2.2, z), (1.1, np.interp(z, *line.T), z), 0.045) for z in np.arange(-5.7, 0, 0.6)]
    tower = k.box("red", (0.4, 6.2, 0.5), (1.1, 3.7, 3.3)).mirror() + k.box(
        "red", (2.2, 0.45, 0.35), (0, 4.1, 3.3)
    ).row(3, y=1.1)
    tower += k.box("stone", (3.1, 1, 1.2), (0, 0.6, 3.3), 0.2)
    edge = k.box("red", (0.2, 0.5, 13), (1.1, 2.1, 0))
    water = k.box("sky", (5, 0.4, 12.6), (0, 0.2, 0), 0.19)
    bank = k.box("leaf", (5.1, 0.9, 1.7), (0, 0.45, 6.1), 0.4) + k.box("stone", (2.5, 1.7, 1), (0, 1.3, 6.2), 0.12)
    ripples = k.group(
        k.capsule("ice", (x, 0.38, z), (x, 0.38, z + 0.9), 0.07)
        for x, z in [(1.9, -1.6), (1.2, 0.4), (-1.9, 0.8), (-1.3, -1.2)]
    )
    return road + (cable.mirror() + tower + bank).mirror("z") + edge.mirror() + water + ripples


@k.recipe("castle", main="stone")
def castle():
    def tower(radius, height):
        profile = [(1.08 * radius, 0), (radius, height - 0.9), (1.25 * radius, height - 0.6), (1.25 * radius, height)]
        shaft = k.lathe("stone", profile, rounding=0, sides=18)
        roof = k.lathe(
            "blue",
            [(1.42 * radius, height), (0.6 * radius, height + 1.1 * radius), (0.04, height + 2.6 * radius)],
            sides=18,
        )
        slits = arched("charcoal", "ivory", 0.36, 0.8).move(0, height - 2.2, radius - 0.03).ring(4)
        return shaft + roof + slits

    def battlements(width, height, count):
        merlon = k.box("stone", (0.55, 0.6, 0.4), ((1 - count) / 2, height + 0.25, width / 2 - 0.1), 0)
        ledge = k.box("stone", (width + 0.3, 0.35, width + 0.3), (0, height - 0.15, 0))
        return k.box("stone", (width, height, width), (0, height / 2, 0), 0) + ledge + merlon.row(count, x=1).ring(4)

    corners = tower(1, 5.2).move(3.3, 0, 3.3).mirror("xz") + flag("red", (3.3, 7.7, 3.3)).row(2, x=-6.6).row(2, z=-6.6)
    keep = battlements(3.6, 6.2, 4) + tower(1.1, 8.8) + flag("red", (0, 11.6, 0))
    keep += arched("charcoal", "ivory", 0.45, 1).move(0.8, 4.4, 1.8).mirror().ring(4)
    gate = arched("brown", "ivory", 2, 2.7).move(z=3.3) + k.box("cocoa", (0.07, 2.45, 0.3), (-0.5, 1.25, 3.3), 0).row(
        3, x=0.5
    )
    gate += k.box("wood", (2, 0.18, 1.8), (0, 0, 4.2))
    stones = k.group(
        k.box("taupe", (0.55, 0.28, 0.1), (x, y, 3.3), 0)
        for x, y in [(1.7, 0.8), (1.8, 2.5), (-1.75, 1.6), (-1.4, 2.8)]
    )
    return (
        battlements(6.6, 3.6, 5)
        + corners
        + keep
        + gate
        + stones.ring(4)
        + k.box("leaf", (9.6, 0.3, 9.8), (0, -0.15, 0.3), 0.14)
    )


@k.recipe("church", main="white")
def church():
    nave = k.slab("white", k.polygon([(0, 0), (2.7, 0), (2.7, 3.6), (0, 6)], mirror=True), 7, (0, 0, -1))
    roof = roofing("brick", [(3.1, 3.35), (0, 6.15)], 7.5, -1)
    tower = k.box("white", (2.5, 8, 2.5), (0, 4, 2.4)) + k.box("stone", (2.8, 0.25, 2.8), (0, 5.8, 2.4)).row(2, y=2.2)
    spire = k.lathe("brick", [(1.95, 8.1), (1.1, 8.9), (0.1, 11.2)], (0, 0, 2.4), 0, 4)
    cross = k.box("gold", (0.26, 2.1, 0.26), (0, 12, 2.4)) + k.box("gold", (1.3, 0.26, 0.26), (0, 12.35, 2.4))
    bell = k.lathe("gold", [(0.36, 0.3), (0.24, 0.55), (0.18, 0.85), (0, 0.95)], sides=12).scale(z=0.6).move(z=0.13)
    belfry = (arched("charcoal", "stone", 1, 1.4) + bell).move(0, 6.2, 1.22).ring(4).move(z=2.4)
    door = arched("brown", "stone", 1.4, 2.4).move(0, 0.3, 3.65) + k.box("cocoa", (0.06, 2.4, 0.3), (0, 1.5, 3.65), 0)
    door += k.box("stone", (2.4, 0.3, 1.2), (0, 0.15, 3.9))
    rose = k.rod("blue", (0, 0, 0), (0, 0, 0.06), 0.7) + k.torus("stone", 0.72, 0.11, axis="z")
    rose += k.ball("amber", (0.13, 0.24, 0.05), (0, 0.36, 0.06), 8).ring(6, "z")
    window = (
        arched("blue", "stone", 0.85, 1.9)
        + k.box("amber", (0.08, 1.9, 0.3), (0, 0.95, 0), 0)
        + k.box("amber", (0.85, 0.08, 0.3), (0, 1.25, 0), 0)
    )
    windows = window.aim("x", (2.7, 1, -3.3)).row(3, z=2.2) + window.scale(0.7).move(2, 1.3, 2.5)
    footing = k.box("stone", (5.6, 0.5, 7.2), (0, 0.25, -1))
    return nave + roof + tower + spire + cross + belfry + door + rose.move(0, 4.3, 3.65) + windows.mirror() + footing


@k.recipe("skyscraper", main="mist")
def skyscraper():
    def block(color, width, bottom, floors, bays):
        height = 0.5 * floors
        glass = k.box("sky", (width - 0.1, height, width - 0.1), (0, height / 2, 0), 0)
        piers = (
            k.box(color, (0.15, height, 0.15), (-width / 2, height / 2, width / 2), 0).row(bays, x=width / bays).ring(4)
        )
        slabs = k.box("denim", (width, 0.13, width), rounding=0).row(floors, y=0.5)
        return (glass + piers + slabs + k.box(color, (width + 0.25, 0.22, width + 0.25), (0, height, 0), 0.05)).move(
            y=bottom
        )

    tower = (
        block("mist", 3.6, 0, 3, 7)
        + block("mist", 2.8, 1.5, 13, 5)
        + block("mist", 2, 8, 4, 4)
        + block("mist", 1.2, 10, 2, 2)
    )
    spire = k.lathe("silver", [(0.5, 11), (0.15, 11.8), (0.05, 13.3)], rounding=0) + k.ball("red", 0.12, (0, 13.3, 0))
    entrance = k.box("navy", (1, 0.85, 0.2), (0, 0.42, 1.85), 0) + k.box("red", (1.4, 0.14, 0.7), (0, 0.92, 2.05), 0.05)
    tree = k.rod("brown", (2.35, 0, 2.35), (2.35, 0.5, 2.35), 0.07) + k.ball("leaf", 0.4, (2.35, 0.8, 2.35))
    return tower + spire + entrance + tree.ring(4) + k.box("grey", (5.6, 0.2, 5.6), (0, -0.1, 0))


@k.recipe("tent", main="orange")
def tent():
    def section(half, height, z):
        side = k.spline([(half, 0), (0.45 * half, 0.46 * height), (0, height)], tolerance=1e-6)[::4]
        return np.insert(np.concatenate([side, side[-2::-1] * (-1, 1)]), 2, z, axis=1)

    canvas = k.skin("orange", [section(3.7, 5 - 0.35 * (1 - (z / 3.5) ** 2), z) for z in np.linspace(-3.5, 3.5, 7)])
    opening = k.polygon([(0, 0.02), (1.9, 0.02), (1.35, 1.3), (0.5, 2.7), (0, 4.2)], mirror=True)
    canvas = k.cut(canvas, k.slab("cocoa", opening, 6, (0, 0, 3), 0))
    canvas = canvas.paint("amber", k.above(3.45, "z"))
    flaps = k.tube(
        "cream", [(0.05, 4.2, 3.5), (0.65, 2.6, 3.55), (1.55, 1.3, 3.55), (1.95, 0.2, 3.55)], [0.07, 0.24, 0.15, 0.25]
    )
    hems = k.tube("brick", section(3.7, 5, 3.5), 0.09, 0) + k.capsule("wood", (0, 4.8, 3.5), (0, 5.6, 3.5), 0.11)

    def guy(start, x, z):
        return k.rod("ivory", start, (x, 0.25, z), 0.05) + k.capsule(
            "brown", (x, 0, z), (1.03 * x, 0.5, 1.03 * z), 0.11
        )

    guys = guy((1.65, 2.25, 3.3), 4.7, 3.7).mirror("xz") + guy((1.62, 2.1, 0), 5, 0).mirror()
    grass = k.slab("leaf", k.rectangle((11, 10), rounding=2), 0.3, (0, -0.15, 0), 0.12, "y")
    return canvas + flaps.mirror() + hems.mirror("z") + guys + grass + flag("red", (0, 5.2, 3.5))


@k.recipe("windmill", main="ivory")
def windmill():
    tower = k.lathe("ivory", [(2.4, 1.9), (1.5, 6.8)], rounding=0, sides=8)
    base = k.lathe("brick", [(2.65, 0), (2.5, 2.2)], rounding=0, sides=8) + k.lathe(
        "wood", [(3, 2.2), (3, 2.4)], rounding=0, sides=8
    )
    cap = k.lathe("red", [(1.8, 6.7), (1.55, 7.8), (0.7, 8.7), (0, 9.1)]) + k.ball("gold", 0.2, (0, 9.2, 0))
    lattice = k.box("brown", (1.4, 0.08, 0.12), (0.7, 1.2, 0.05), 0).row(7, y=0.6) + k.box(
        "brown", (0.08, 3.68, 0.12), (0.7, 3, 0.05), 0
    ).row(2, x=0.7)
    sail = k.box("brown", (0.22, 5, 0.22), (0, 2.5, 0.05)) + k.box("white", (1.4, 3.6, 0.05), (0.7, 3, 0), 0) + lattice
    sails = (
        sail.ring(4, "z").turn(z=40) + k.rod("brown", (0, 0, -1.4), (0, 0, 0), 0.3) + k.ball("red", 0.45, (0, 0, 0.1))
    )
    door = arched("teal", "white", 1, 1.7).move(0, 0.1, 2.4)
    windows = k.stick(tower, k.window(0.7, 0.9, "brown"), (0, 3.6, 0), "z").ring(4)
    return (
        tower
        + base
        + cap
        + sails.limb("rotor", (0, 0, 0), (0, 0, 1), rate=0.2).turn(x=-6).move(0, 7.3, 2.3)
        + door
        + windows
    )
