"""Lamps, bulbs and candles."""

import numpy as np

from models3d import kit as k
from models3d.shared import flame


def shade(color, trim, bottom, top, height):
    """A pleated lampshade, open at both ends, with its lower rim at y = 0."""
    angles = np.linspace(0, 2 * np.pi, 56, endpoint=False)
    pleats = np.tile([1, 0.96], 28)
    walls = [(bottom, 0), (top, height), (top - 0.1, height), (0.8 * top, 0.5 * height)]
    rings = [
        np.column_stack([r * pleats * np.sin(angles), y + 0 * angles, r * pleats * np.cos(angles)]) for r, y in walls
    ]
    return (
        k.skin(color, rings, 15) + k.torus(trim, bottom - 0.03, 0.11) + k.torus(trim, top - 0.05, 0.1, (0, height, 0))
    )


def pull_chain(top, length):
    end = np.subtract(top, (0, length, 0))
    return k.rod("brass", top, end, 0.04) + k.ball("gold", (0.13, 0.2, 0.13), end)


@k.recipe("tablelamp", main="teal")
def table_lamp():
    body = k.lathe("teal", [(1, 0.4), (1.8, 1.4), (1.85, 2.5), (0.9, 3.7), (0.5, 4.4)])
    brass = k.rod("gold", (0, 0, 0), (0, 0.45, 0), 1.55, rounding=0.18) + k.torus("gold", 0.5, 0.16, (0, 4.4, 0))
    brass += k.rod("gold", (0, 4.3, 0), (0, 9.7, 0), 0.18) + k.ball("gold", 0.3, (0, 9.8, 0))
    return body + brass + shade("cream", "coral", 3.4, 1.9, 3.7).move(y=5.5) + pull_chain((1.7, 5.6, 0.8), 1.5)


@k.recipe("floor lamp", main="lemon")
def floor_lamp():
    base = k.lathe("cocoa", [(1.7, 0), (1.7, 0.25), (0.5, 0.55), (0.2, 1)], rounding=0.2)
    pole = k.rod("cocoa", (0, 0.5, 0), (0, 12.1, 0), 0.15) + k.ball("gold", 0.27, (0, 1.1, 0)).row(3, y=3.7)
    return base + pole + shade("lemon", "amber", 2.2, 1.3, 2.7).move(y=9.4) + pull_chain((1, 9.5, 0.5), 1.7)


@k.recipe("chandelier", "hover", main="gold")
def chandelier():
    stem = [
        (0, 1.2),
        (0.4, 1.6),
        (1, 2.4),
        (0.4, 3.2),
        (0.3, 4),
        (0.65, 4.9),
        (0.25, 6),
        (0.25, 7),
        (0.8, 7.5),
        (0.15, 7.9),
    ]
    hanger = k.torus("brass", 0.3, 0.09, (0, 8.1, 0), "z") + k.torus("brass", 0.3, 0.09, (0, 8.55, 0), "x")
    hanger += k.lathe("gold", [(0.15, 8.8), (0.7, 9.05), (1, 9.5)], sides=16)
    crystal = k.lathe("glass", [(0, -1), (0.27, -0.68), (0, 0)], rounding=0, sides=5)
    arm = k.tube("gold", [(0.6, 2.6), (1.5, 2.9), (2.5, 2), (3.6, 1.9), (4.2, 3.1)], 0.13)
    arm += k.lathe("gold", [(0.15, 3), (0.62, 3.35), (0.3, 3.35), (0.3, 3.6)], (4.2, 0, 0), 0, 12)
    arm += k.rod("white", (4.2, 3.5, 0), (4.2, 4.9, 0), 0.21) + k.lathe(
        "amber", [(0, 0), (0.24, 0.3), (0.12, 0.7), (0, 1)], (4.2, 4.9, 0), sides=8
    )
    arm += crystal.move(3.1, 1.7) + crystal.scale(0.8).move(4.75, 3.3) + crystal.scale(0.8).move(1.6, 7.3)
    arm += k.tube("gold", [(0.2, 6.3), (0.9, 7.5), (1.6, 7.3)], 0.07)
    swag = k.spline([(0.7, 7.3), (1.5, 4.8), (2.7, 3.6), (3.8, 3.3)], tolerance=0)[4::3]
    arm += [k.ball("ice", 0.15, (x, y, 0), 6) for x, y in swag]
    return k.lathe("gold", stem, sides=16) + hanger + arm.ring(6).turn(y=12) + crystal.scale(1.5).move(y=1.3)


@k.recipe("candle", "breathe", main="red")
def candle():
    wax = k.lathe("red", [(1.25, 0.6), (1.25, 6.6), (0.9, 6.6), (0, 6.3)], rounding=0.2)
    drips = [
        k.capsule("red", (0, 6.4, 1.1), (0, 6.4 - length, 1.2), 0.22, 0.27).turn(y=angle)
        for angle, length in ((-50, 1), (-28, 2.1), (25, 0.7), (50, 1.5), (130, 1.8), (220, 1.1))
    ]
    dish = k.lathe("gold", [(2.2, 0), (3.1, 0.7), (2.9, 0.85), (2.1, 0.35), (1.5, 0.35), (1.55, 1.5)], rounding=0.15)
    dish += k.torus("gold", 0.8, 0.19, (3.4, 1.35, 0), "z") + k.torus("gold", 1.5, 0.18, (0, 1.5, 0))
    fire = flame(3.2).warp(lambda x, y, z: (x + 0.03 * y * y, y, z)).move(y=6.95)
    return wax + drips + dish + k.rod("black", (0, 6.2, 0), (0, 7.2, 0), 0.08) + fire


@k.recipe("lightbulb", "hover", main="lemon", react="pulse")
def lightbulb():
    globe = k.lathe("lemon", [(1.3, 2.6), (1.55, 3.7), (2.65, 5.4), (3.05, 7), (2.3, 9), (0, 10)])
    cap = k.lathe("silver", [(0.7, 0.4), (1.2, 0.9), (1.2, 2.4), (1.42, 2.45), (1.42, 2.9)], rounding=0.1)
    cap += k.tube("silver", k.helix(1.18, 1.3, 3), 0.17).move(y=0.95) + k.ball(
        "charcoal", (0.65, 0.45, 0.65), (0, 0.45, 0)
    )
    wires = k.seam("amber", globe, [(0.35, 3, 0), (0.5, 5, 0), (1.2, 7, 0)], 0.08, "z").mirror()
    coil = [(-1.2 + 0.3 * i, 7 + 0.5 * (i % 2), 0) for i in range(9)]
    filament = k.tube("orange", [k.touch(globe, point, "z")[0] for point in coil], 0.11)
    return globe + cap + (wires + filament).mirror("z").turn(y=20)
