"""Worlds seen from space."""

import numpy as np

from models3d import kit as k

# Rough coasts in degrees of (longitude, latitude), with the narrow seas and land bridges widened.
CONTINENTS = (
    [(-165, 66), (-130, 70), (-96, 68), (-92, 57), (-82, 53), (-74, 62), (-56, 52), (-74, 39), (-79, 26), (-87, 31),
     (-95, 27), (-91, 20), (-82, 14), (-72, 12), (-52, 5), (-35, -7), (-41, -22), (-57, -37), (-68, -56), (-76, -50),
     (-71, -20), (-82, -6), (-80, 4), (-104, 17), (-123, 37), (-128, 52), (-145, 59), (-162, 57)],
    [(-17, 14), (-15, 26), (-6, 34), (10, 35), (18, 30), (31, 30), (42, 11), (52, 11), (40, -5), (39, -17), (29, -34),
     (18, -35), (11, -17), (13, -8), (8, 4), (-9, 4)],
    [(-10, 37), (-10, 45), (-2, 46), (6, 54), (20, 56), (5, 60), (20, 71), (55, 68), (100, 75), (176, 68), (160, 56),
     (140, 54), (123, 38), (121, 24), (109, 19), (106, 6), (92, 22), (78, 6), (68, 24), (57, 27), (59, 20), (45, 13),
     (35, 35), (22, 38), (15, 40), (6, 43), (-1, 37)],
    [(113, -22), (130, -12), (138, -16), (143, -10), (154, -27), (147, -39), (132, -32), (115, -35)],
    [(-64, 76), (-22, 77), (-24, 68), (-45, 58)],
    [(43, -26), (49, -26), (53, -12), (45, -15)],
    [(108, -4), (119, -5), (119, 8), (109, 2)],
)  # fmt: skip


@k.recipe("earth", "spin", react="spin")
def earth():
    """It has no main colour: a mostly green drawing would turn the sea green and hide the land."""
    radius = 4.5

    def wrapped(x, y, z):
        longitude, latitude, reach = x / radius, y / radius, radius + z
        return (
            reach * np.cos(latitude) * np.sin(longitude),
            reach * np.sin(latitude),
            reach * np.cos(latitude) * np.cos(longitude),
        )

    coasts = [k.polygon(radius * np.radians(points), 0.13) for points in CONTINENTS]
    land = k.group(k.puff("leaf", coast, min(0.55, 0.25 * np.sqrt(coast.area))) for coast in coasts)
    sea = k.ball("blue", radius, sides=44).paint("white", ~k.between(-4.25, 4.38))
    return (sea + land.warp(wrapped)).turn(y=56).turn(z=-8)


@k.recipe("planet", "hover", main="orange")
def planet():
    globe = k.ball("orange", 3.2, sides=40).paint("amber", k.stripes(-2.5, 2.7, 4, fill=0.45))
    globe = globe.paint("cream", k.between(1.05, 1.3))
    rings = [
        k.lathe(color, k.arc(0.5) * (width, 0.36) + (middle, 0), rounding=0, sides=52)
        for color, middle, width in [("cream", 4.35, 0.9), ("lilac", 5.2, 1)]
    ]
    return (globe + rings).turn(x=4, z=18).turn(y=22)
