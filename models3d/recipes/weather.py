"""Rain, snow and storms."""

import numpy as np

from models3d import kit as k
from models3d.shared import inset_eyes, smile


@k.recipe("rain cloud", "hover", main="grey", react="pulse")
def rain_cloud():
    billows = [(0.7, 3.1, 2.2), (-1.9, 2.6, 1.7), (-3.5, 1.4, 1.4), (3.3, 1.6, 1.6)]
    cloud = k.blend(
        [k.ball("grey", radius, (x, y, 0)) for x, y, radius in billows],
        k.ball("grey", (3.7, 1.6, 2.2), (0, 1.5, 0)),
        soft=0.3,
        triangles=2800,
    )
    face = inset_eyes(cloud, (0.95, 2.2, 0), 0.34, side="z") + smile(cloud, 1.5, 0.5, 0.3, "charcoal", 0.08)
    face += k.stick(cloud, k.ball("pink", (0.38, 0.26, 0.06)), (1.65, 1.55, 0), "z").mirror()
    drop = k.lathe("blue", [(0, 0), (0.4, 0.2), (0.42, 0.65), (0, 1.5)], sides=14).turn(z=-12)
    rain = drop.move(-3.1, -1.9, 0.7).row(4, x=2) + drop.move(-4.5, -5.3, 0.7).row(4, x=2.2)
    rain += drop.paint("sky").move(-2.6, -3.6, 0.7).row(3, x=2.1)
    return (cloud + face + rain).turn(y=12)


@k.recipe("lightning", "hover", main="yellow", react="shake")
def lightning():
    zigzag = [(-0.9, 10.5), (3.3, 10.5), (1.1, 6.7), (3.9, 6.7), (-2.5, -1.2), (-0.5, 4.3), (-3.2, 4.3)]
    outline = k.polygon(zigzag, 0.22)
    bolt = k.slab("amber", outline.buffer(0.32, 4), 1.3, rounding=0.3) + k.slab("yellow", outline, 1.8, rounding=0.2)
    return bolt.turn(x=-6, y=12)


@k.recipe("snowflake", "spin", main="glass", react="spin")
def snowflake():
    arm = k.capsule("glass", (0, 0, 0), (0, 5, 0), 0.4, 0.33)
    for y, reach in (2.3, 1.05), (3.6, 0.9):
        arm += k.capsule("glass", (0, y, 0), (reach, y + 0.8 * reach, 0), 0.3, 0.26).mirror()
    centre = k.slab("sky", k.soften(k.star(6, 1.9, 1.15), 0.15), 1, rounding=0.25)
    centre += k.puff("white", k.soften(k.star(6, 1.2, 0.65), 0.08), 1.6)
    return ((arm + k.ball("white", 0.46, (0, 5.1, 0))).ring(6, "z") + centre).turn(y=12)


@k.recipe("tornado", "spin", main="grey", react="spin")
def tornado():
    def radius(y):
        return 0.25 + 0.16 * y + 0.028 * y**2

    t = np.linspace(0, 1, 8 * 24)
    heights, angles = np.minimum(0.5 + 4.8 * t + 3.6 * t**2, 8), 2 * np.pi * 8 * t + 2.6
    coil = np.column_stack([radius(heights) * np.sin(angles), heights, radius(heights) * np.cos(angles)])
    thickness = np.interp(t, (0, 0.5, 0.93, 1), (0.3, 0.56, 0.7, 0.15))
    funnel = k.tube("grey", coil, thickness, rounding=0, sides=10)
    funnel += k.lathe("steel", [*((radius(y), y) for y in np.linspace(0.2, 7.9, 8)), (0, 6.5)], rounding=0, sides=20)
    gusts = [
        k.tube("mist", k.helix(radius(y) + 0.95, 0.5, 0.45), [0.04, 0.15, 0.04]).turn(y=start).move(y=y)
        for y, start in [(2, -40), (3.9, 170), (5.4, -20)]
    ]
    funnel = (funnel + gusts).warp(lambda x, y, z: (x + 0.75 * np.sin(0.7 * y), y, z))
    dust = k.ball("sand", 0.75, (0.2, 0.6, 1)).ring(5) + k.ball("sand", 0.48, (0.2, 0.38, 1.8)).turn(y=36).ring(5)
    leaves = [
        k.leaf(color, 1.4, 0.8).turn(z=slant).move(x, y, 1.5)
        for color, x, y, slant in [("leaf", -2.6, 2.6, 50), ("leaf", 3.6, 4, -20), ("orange", -2.2, 1, 80)]
    ]
    return funnel + dust.move(0.35) + leaves
