"""The landscape, from the sky down to the sea bed.

It is seen from one point only, and drawings are painted over it. So nothing tall stands in front of where they go.
"""

import numpy as np

from arsketch.frontends.world.stage import geography as geo
from models3d import kit as k
from models3d.kit.mesh import assemble, unit
from models3d.kit.shape import solid
from models3d.world import props
from models3d.world.shading import ramp, shadowed, sunlit, tinted

HORIZON = (214, 241, 250)
SHALLOWS, DEEP = (72, 206, 228), (22, 112, 196)
# Each hill's x and z, its radii along those, and its height.
HILLS = [(-23, -32, 6, 4, 1.5), (-6, -33, 5.5, 4, 1.3), (11, -33, 4, 3.5, 0.5), (24, -32, 6.5, 4.5, 1.9)]


def landscape():
    return k.group(sky(), mountains(), sunlit(shadowed(land())), meadow_flowers(), sea_surface(), under_water())


def sheet(color, x, y, z):
    """An open surface over grids of x, y and z. Columns run to the right, and rows away or upwards."""
    rows = np.stack(np.broadcast_arrays(x, y, z), axis=-1)

    def triangles(grid):
        a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
        return np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3)

    normals = unit(np.cross(np.gradient(rows, axis=1), np.gradient(rows, axis=0)))
    return solid(assemble(triangles(rows), triangles(normals), color))


def across(z, columns):
    """(rows, columns) x that span the panorama at each of the (rows, 1) depths."""
    return np.linspace(-1.04, 1.04, columns) * geo.half_width(z)


def at_pixel(shape, column, row, z):
    return shape.move(*geo.unproject(column, row, z))


def sky():
    z = -62.0
    wall = sheet("sky", across(z, 40), np.linspace(-16, 11, 30)[:, None], z)

    def row(y):
        return geo.project(0.0, y, z)[1]

    wall = tinted(wall, (58, 156, 240), haze=True)
    wall = tinted(wall, (132, 208, 250), lambda x, y, z: ramp(row(y), -40, 215))
    wall = tinted(wall, HORIZON, lambda x, y, z: ramp(row(y), 130, 310))
    wall = tinted(wall, (255, 248, 220), lambda x, y, z: 0.75 * np.exp(-((x / 26) ** 2) - ((row(y) - 300) / 70) ** 2))
    cloud = props.cloud()
    banks = [(60, 262, 1.7), (400, 282, 1.4), (560, 298, 1), (810, 288, 1.35), (1240, 250, 1.6)]
    clouds = k.group(at_pixel(cloud.scale(size, z=0.3), column, row, -58) for column, row, size in banks)
    return wall + tinted(clouds, (226, 244, 255), lambda x, y, z: 0.55 + 0.4 * ramp(row(y), 235, 300), haze=True)


def mountains():
    def folded(x, y, z):
        angle = np.arctan2(x, z)
        swell = 1 + 0.08 * np.cos(6 * angle + 0.3 * y) + 0.05 * np.sin(3 * angle - 0.4 * y)
        return swell * x, y, 0.45 * swell * z

    snow = k.where(lambda x, y, z: 6 - y + 0.3 * np.arcsin(0.97 * np.cos(7 * np.arctan2(x, z))))
    peak = k.lathe("lilac", [(8.5, 0), (5.4, 2.6), (2.9, 5.5), (0.9, 7.9), (0, 8.3)], sides=36)
    peak = tinted(peak, (132, 156, 228)).paint("white", snow).warp(folded, 1.2)
    peak = tinted(peak, (250, 252, 255), lambda x, y, z: 0.55 * ramp(y, 5.6, 6.4), haze=True)
    peak = tinted(peak, HORIZON, lambda x, y, z: 0.12 + 0.62 * ramp(y, 5.5, 0.5), haze=True)
    peaks = [(275, 1, -52), (385, 0.66, -50), (90, 0.78, -49), (905, 0.66, -50), (1030, 1.05, -52), (1230, 0.72, -49)]
    shapes = [at_pixel(peak.scale(size), column, 322, z) for column, size, z in peaks]
    for column, row, width, z in [(470, 308, 11, -46), (740, 314, 10, -45), (120, 306, 12, -44), (1080, 306, 12, -44)]:
        hill = tinted(k.ball("mint", (width, 2.3, 2), sides=40), (112, 204, 164))
        shapes.append(
            at_pixel(tinted(hill, HORIZON, lambda x, y, z: 0.3 + 0.3 * ramp(y, 2.3, 0), True), column, row, z)
        )
    return k.group(shapes)


def ground_height(x, z):
    hills = sum(top * np.exp(-(((x - a) / wide) ** 2) - ((z - b) / deep) ** 2) for a, b, wide, deep, top in HILLS)
    beach = ramp(geo.shore_z(x) - z, 1.6, -0.9)
    return hills * ramp(z, geo.MEADOW_BACK, geo.MEADOW_BACK - 5) - 0.55 * beach - 4.5 * ramp(z, -31, -41)


def on_ground(shape, x, z, size=1.0):
    return shape.scale(size).move(x, float(ground_height(x, z)), z)


def land():
    share = np.linspace(0, 1, 100)[:, None]
    z = geo.EYE_Z - 1 / (share / (geo.EYE_Z + 37) + (1 - share) / (geo.EYE_Z + 1.5))  # rows evenly spaced on screen
    x = across(z, 190)
    ground = tinted(sheet("leaf", x, ground_height(x, z), z), (128, 208, 84))
    ground = tinted(ground, (176, 226, 104), lambda x, y, z: 0.85 * np.exp(-((x / 17) ** 2) - ((z + 19) / 8) ** 2))
    ground = tinted(ground, (96, 192, 92), lambda x, y, z: 0.4 * ramp(_patches(x, z), 0.1, 0.9))
    ground = tinted(ground, (104, 198, 104), lambda x, y, z: 0.7 * ramp(z, -25.5, -29))
    ground = tinted(ground, (190, 232, 120), lambda x, y, z: 0.8 * ramp(y, 0.3, 2.2))
    sand = k.where(lambda x, y, z: geo.shore_z(x) - 2.7 + 0.1 * np.sin(1.9 * x) - z)
    ground = ground.paint("cream", sand)
    ground = tinted(ground, (232, 200, 140), lambda x, y, z: 0.8 * ramp(y, -0.2, -0.42) * (z > -8))
    return k.group(ground, road(), woods(), beach())


def _patches(x, z):
    return np.sin(0.42 * x + 1.6 * np.sin(0.35 * z)) * np.sin(0.62 * z + 1.2 * np.sin(0.23 * x + 1))


def road():
    x = np.linspace(-25, 25, 130)

    def strip(color, x, half, height, rows):
        return sheet(color, x, height, geo.road_z(x) + np.linspace(half, -half, rows)[:, None])

    kerb = strip("ivory", x, geo.ROAD_WIDTH / 2 + 0.14, 0.02, 2)
    tarmac = tinted(strip("grey", x, geo.ROAD_WIDTH / 2, 0.04, 5), (150, 158, 184))
    return kerb + tarmac + [strip("white", np.linspace(at, at + 1, 3), 0.07, 0.06, 2) for at in range(-24, 24, 2)]


def woods():
    green, apple = props.round_tree("green", "lime"), props.round_tree("leaf", (190, 228, 96), "red")
    blossom, golden = props.round_tree("rose", "blush"), props.round_tree("orange", "yellow")
    fir, bush = props.fir(), props.bush()
    trees = [
        *[(green, -27.5, -25.5, 1.25), (blossom, -26.2, -21, 1.1), (apple, -24.6, -15.5, 1.15), (fir, -26, -29, 1)],
        *[(apple, 27, -24, 1.25), (golden, 25.6, -19, 1.05), (green, 24.3, -13.8, 1.1), (blossom, 17.5, -29, 0.7)],
        *[(green, -15.5, -29.5, 0.62), (golden, -13.4, -30.5, 0.5), (green, 3, -31, 0.45), (apple, 14.8, -30, 0.55)],
        *[(fir, x, z, size) for x, z, size in [(-6.5, -32, 0.55), (-5, -31, 0.7), (-3.6, -32, 0.5), (5, -31.5, 0.5)]],
        *[(fir, x, z, size) for x, z, size in [(20.5, -30.5, 0.7), (27.5, -28.5, 1), (29, -30, 0.8), (-29, -30, 0.9)]],
    ]
    bushes = [
        (-23.2, -12.3, 1.1),
        (-25, -19, 0.9),
        (-24.6, -25.6, 1),
        (-17, -27.4, 0.9),
        (-1, -28, 0.8),
        (1, -28.3, 0.6),
    ]
    bushes += [(12.5, -27.6, 0.9), (23.8, -25.6, 1.1), (24.6, -17, 0.8), (22.8, -11, 1), (-9.5, -27.8, 0.7)]
    hub_x, hub_y, hub_z = geo.WINDMILL_HUB
    return k.group(
        [on_ground(*tree) for tree in trees],
        [on_ground(bush, *place) for place in bushes],
        [on_ground(props.toadstool(), *place) for place in [(-22.3, -11, 1), (-21.6, -10.7, 0.65), (23, -14.5, 0.9)]],
        [on_ground(props.fence(posts), x, -27) for x, posts in [(-15.6, 7), (4.5, 9)]],
        props.windmill_tower().move(hub_x, hub_y - 3.3, hub_z - 1.4),
        on_ground(props.lighthouse(), 24, -30.5, 0.85),
    )


def meadow_flowers():
    """They are so low that a drawing which is painted over one seems to stand on it."""
    rng, tuft = np.random.default_rng(4), props.tuft()
    flowers = [props.flower(color) for color in ("white", "lemon", "pink", "white", "lilac")]
    shapes = []
    for number in range(44):
        x = (number * 0.618 % 1 * 2 - 1) * 24
        z = geo.road_z(x) - 2.3 - (number * 0.7549 % 1) ** 1.3 * 17
        shapes.append(on_ground(tuft, x + 0.7, z - 0.3))
        for dx, dz in rng.normal(0, 0.55, (rng.integers(0, 4), 2)):
            shapes.append(on_ground(flowers[number % 5], x + dx, z + 0.7 * dz, rng.uniform(0.8, 1.15)))
    return k.group(shapes)


def beach():
    things = [(props.rock(), -20.2, 1, 0.9), (props.rock("silver"), 20.3, 0.9, 0.9), (props.parasol(), 19.2, 1.5, 1.05)]
    things += [(props.sandcastle(), -18.6, 1.6, 0.8)]
    things += [(props.starfish("coral"), -7, 0.9, 0.6), (props.starfish("rose"), 12, 0.8, 0.55)]
    return k.group(on_ground(shape, x, geo.shore_z(x) - inland, size) for shape, x, inland, size in things)


def sea_surface():
    z = np.linspace(0, -4.6, 16)[:, None]
    water = tinted(sheet("sky", across(z, 110), geo.SEA_LEVEL, z), (60, 186, 236))
    return tinted(water, (150, 236, 230), lambda x, y, z: ramp(z - geo.shore_z(x), 2.6, -0.2))


def under_water():
    def row(y, z):
        return geo.project(0.0, y, z)[1]

    def murky(shape, share):
        """The water's own colour, which deepens down the picture, hides this share of the shape."""
        for color, part in ((SHALLOWS, lambda deep: 1 - deep), (DEEP, lambda deep: deep)):

            def amount(x, y, z, color=color, part=part):
                deep, hidden = ramp(row(y, z), 630, 950), share(x, y, z)
                own = hidden * part(deep)
                return own if color is DEEP else own / (1 - hidden * deep + 1e-6)

            shape = tinted(shape, color, amount, haze=True)
        return shape

    back = -9.0
    wall = sheet("sky", across(back, 150), np.linspace(-16, -3.5, 24)[:, None], back)
    z = np.linspace(5, back, 34)[:, None]
    x = across(z, 120)
    bed = shadowed(sheet("cream", x, bed_height(x, z), z) + reef())
    water = murky(wall + bed, lambda x, y, z: 0.06 + 0.94 * ramp(z, -0.5, back) ** 1.3)
    return tinted(water, (170, 244, 246), lambda x, y, z: _sunbeams(x, row(y, z)) * ramp(z, -4, back))


def _sunbeams(x, row):
    slanted = x - 0.012 * (row - 683)
    return 0.3 * ramp(np.sin(0.9 * slanted) + 0.7 * np.sin(0.53 * slanted + 1), 0.2, 1.3) * ramp(row, 850, 680)


def bed_height(x, z):
    """It rises at the sides, so that some of the reef shows even when the camera looks mostly at the sky."""
    return -9.2 - 0.1 * z + 0.3 * np.sin(0.45 * x + 0.5 * z) + 0.2 * np.sin(0.21 * x + 2) + 3.2 * ramp(np.abs(x), 9, 22)


def reef():
    def on_bed(shape, x, z, size):
        return shape.scale(size).move(x, float(bed_height(x, z)), z)

    rng, shapes = np.random.default_rng(2), []
    weeds = [(-19, -2, 3.4), (-15.5, -4, 4.2), (-9, -5.5, 4.6), (-2, -6, 4.2), (5, -5, 4.8), (11, -5.8, 4.2)]
    for x, z, height in [*weeds, (15.5, -3, 4.4), (20, -2, 3), (-6, -1.5, 2), (8.5, -1, 1.8)]:
        for step, color in enumerate(("green", "leaf", "teal")):
            blade = props.kelp(color, height * (1, 0.75, 0.6)[step], rng.uniform(0, 6)).turn(z=(0, 10, -12)[step])
            shapes.append(on_bed(blade, x + (0, -0.5, 0.5)[step], z + 0.2 * step, 1))
    corals = [("coral", -17.2, -2, 1.1), ("magenta", 17.8, -1.8, 1.05), ("amber", -11.5, -3, 1), ("rose", 2, -3.8, 1.1)]
    shapes += [on_bed(props.coral(color), *place) for color, *place in [*corals, ("orange", 12.8, -2.5, 0.8)]]
    shapes += [
        on_bed(props.sponges(color), *place)
        for color, *place in [("purple", -13.6, -1.5, 1), ("yellow", 14.3, -1, 0.9), ("lilac", -3.6, -3.5, 1)]
    ]
    shapes += [
        on_bed(props.rock("lilac"), *place)
        for place in [(-18.5, -0.8, 1.4), (-9.5, -2, 1.1), (4, -3, 1.3), (19, -0.6, 1.3)]
    ]
    return k.group(
        shapes, on_bed(props.starfish("orange"), -1, -1, 1.1), on_bed(props.starfish("red"), 10.5, -0.8, 0.9)
    )
