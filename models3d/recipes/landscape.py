"""Hills, and what stands out in the country."""

import numpy as np

from models3d import kit as k
from models3d.shared import decal


def ridged(color, profile, ridges):
    """A hill turned from (radius, y) points, with uneven ridges running down it."""

    def folded(x, y, z):
        angle = np.arctan2(x, z)
        swell = 1 + 0.07 * np.cos(ridges * angle + 0.25 * y) + 0.04 * np.sin(3 * angle - 0.4 * y)
        return swell * x, y, swell * z

    return k.lathe(color, profile, sides=6 * ridges).warp(folded)


def fir(x, z, height):
    boughs = k.rod("forest", (0, 0.2, 0), (0, 0.7, 0), 0.34, 0.08, sides=12)
    boughs += k.rod("forest", (0, 0.5, 0), (0, 1, 0), 0.25, 0, sides=12)
    return (boughs + k.rod("brown", (0, 0, 0), (0, 0.3, 0), 0.08)).scale(height).move(x, 0.3, z)


@k.recipe("mountain", main="steel")
def mountain():
    profile = [(3.7, 0), (3.7, 0), (3.05, 1.8), (2.2, 3.7), (1.3, 5.5), (0.45, 6.8), (0, 7.1)]
    snow = k.where(lambda x, y, z: 4.5 - y + 0.3 * np.arcsin(0.97 * np.cos(6 * np.arctan2(x, z))))
    peak = ridged("steel", profile, 6).paint("white", snow).move(y=0.2)
    peaks = peak + peak.scale(0.68).turn(y=70).move(-3, 0.1, 0.6) + peak.scale(0.56).turn(y=160).move(3.3, 0.1, 0.5)
    meadow = k.slab("leaf", k.oval((6.3, 4.7), (0, 0.5)), 0.5, (0, 0.15, 0), 0.22, "y")
    return (peaks + meadow + fir(-2.2, 3.8, 1.9) + fir(2.4, 3.7, 2.1) + fir(3.7, 3.3, 1.5)).turn(y=14)


@k.recipe("volcano", "breathe", main="brown", react="shake")
def volcano():
    profile = [(4.7, 0), (4.7, 0), (3.5, 1.5), (2.4, 3.4), (1.6, 5.4), (1.6, 5.4), (0, 5.2)]
    cone = ridged("brown", profile, 7)
    lava = k.torus("red", 1.4, 0.42, (0, 5.3, 0)) + k.ball("orange", (1.35, 0.5, 1.35), (0, 5.45, 0))
    for i, end in enumerate([1.5, 3.7, 2.4, 3.9, 1.8, 3.4, 2.2, 3.8]):
        heights = np.linspace(5.2, end, 5)
        angles = np.radians(45 * i + 5 * np.sin(2 * heights + i))
        sides = np.column_stack([np.sin(angles), 0 * angles, np.cos(angles)])
        flow = [k.touch(cone, (0, y, 0), side)[0] - 0.1 * side for y, side in zip(heights, sides, strict=True)]
        lava += k.tube("red", flow, [0.5, 0.33, 0.3, 0.4], sides=10)
    spurt = (
        k.tube("orange", [(0, 5.4, 0.6), (0, 6.7, 1.15), (0, 7.5, 2.3)], [0.42, 0.45, 0.08], sides=10)
        .turn(y=30)
        .ring(6)
    )
    spurt += k.lathe("yellow", [(0.6, 5.4), (0.9, 6.6), (0.5, 7.9), (0, 9)])
    sparks = k.ball("red", 0.3, (0, 7, 3.2)).turn(y=20).ring(4) + k.ball("amber", 0.28, (0, 8.8, 1.7)).ring(3)
    meadow = k.rod("leaf", (0, -0.3, 0), (0, 0.25, 0), 5.5, rounding=0.25)
    return cone + lava + spurt + sparks + meadow


@k.recipe("campfire", "breathe", main="orange")
def campfire():
    left = [(0, 0), (-2.1, 0.7), (-2.9, 2.5), (-2.5, 5.1), (-2.5, 5.1), (-1.5, 3.9), (-1.5, 3.9), (-1, 5.8), (0.5, 8)]
    right = [(0.5, 8), (0.9, 6.2), (1.6, 4.5), (1.6, 4.5), (2.5, 5.6), (2.5, 5.6), (2.95, 2.7), (2.2, 0.8)]
    tongues = k.spline(left + right, closed=True)
    fire = k.puff("orange", k.polygon(tongues, 0.1), 3.4)
    fire += decal("yellow", fire, k.polygon(0.6 * tongues + (0, 0.6), 0.08), 2).mirror("z")
    log = k.rod("brown", (0, 1.5, 0.3), (0, 0.85, 3.7), 0.7, rounding=0.15)
    end = k.rod("sand", (0, 0, -0.1), (0, 0, 0.04), 0.55) + k.torus("wood", 0.28, 0.04, (0, 0, 0.04), "z")
    log += end.aim((0, -0.65, 3.4), (0, 0.85, 3.7))
    stones = [
        k.ball(("grey", "stone")[i % 2], (0.85, 0.55, 0.7), (0, 0.5, 3.5), sides=14).turn(y=60 * i) for i in range(6)
    ]
    ash = k.rod("cocoa", (0, 0, 0), (0, 0.3, 0), 3.4)
    return (fire.move(y=1.5) + log.turn(y=30).ring(6) + stones + ash).turn(y=14)


@k.recipe("fence", main="tan")
def fence():
    picket = k.slab("tan", k.polygon([(0, 0), (0.7, 0), (0.7, 5.2), (0, 6.3)], 0.14, mirror=True), 0.45, rounding=0.12)
    picket += k.ball("brown", (0.12, 0.12, 0.07), (0, 1.9, 0.23)).row(2, y=2.4)
    rails = k.box("wood", (10.6, 0.8, 0.4), (0, 1.9, -0.4), 0.12).row(2, y=2.4)
    lawn = k.box("leaf", (11.2, 0.5, 2.8), (0, 0, 0.2), 0.24)
    tuft = k.leaf("green", 1.3, 0.35, 25).turn(z=-30).ring(3, "z", 60)
    bloom = k.ball("white", (0.2, 0.27, 0.1), (0, 0.32, 0), sides=10).ring(6, "z") + k.ball("yellow", 0.19)
    daisy = bloom.turn(x=-20).move(0, 1.3, 0.1) + k.rod("green", (0, 0, 0), (0, 1.3, 0), 0.06)
    growth = tuft.move(-4.7, 0.2, 0.8).row(3, x=4) + daisy.move(-2.9, 0, 1).row(2, x=7.4)
    return (picket.move(-4.1).row(5, x=2.05) + rails + lawn + growth).turn(y=8)
