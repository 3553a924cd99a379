"""What works on rails, fields and building sites."""

from models3d import kit as k
from models3d.shared import headlamp, mudguard, panel, plate, side_windows


def crawler(length, radius, width):
    """A caterpillar track on the ground, along z, with its outer face towards +x."""
    half = length / 2 - radius
    belt = k.stroke([(-half, 0), (half, 0)], 2 * radius, False)
    track = k.slab("charcoal", belt, width, view="x") + k.slab("slate", belt.buffer(-0.22), width + 0.06, view="x")
    cleat = k.box("charcoal", (width + 0.1, 0.2, 0.26), (0, radius, 0), 0)
    count = round(2 * half / 0.55)
    cleats = cleat.move(z=-half).row(count, z=2 * half / count).mirror("y") + cleat.ring(6, "x", 180).move(
        z=half
    ).mirror("z")
    roller = k.rod("amber", (0, 0, 0), (width / 2 + 0.1, 0, 0), 0.58 * radius)
    roller += k.rod("charcoal", (0, 0, 0), (width / 2 + 0.18, 0, 0), 0.2 * radius)
    roller += k.ball("charcoal", 0.1 * radius, (width / 2 + 0.1, 0.4 * radius, 0), 6).ring(3, "x")
    roller = roller.limb("wheel", (0, 0, 0), (radius, 0, 0))
    return (track + cleats + roller.move(z=-half).row(4, z=2 * half / 3)).move(y=radius)


def driver_cab(color, roof, width, height, length):
    """Glazed all round, standing on the origin."""
    glass = k.box("glass", (width - 0.2, height, length - 0.2), (0, height / 2, 0), 0)
    posts = k.box(color, (0.3, height, 0.3), (width / 2 - 0.15, height / 2, length / 2 - 0.15)).mirror("xz")
    return glass + posts + k.box(roof, (width + 0.4, 0.4, length + 0.4), (0, height + 0.1, 0), 0.18)


def exhaust_stack(x, y, z):
    pipe = k.tube("charcoal", [(0, 0, 0), (0, 2.1, 0), (0, 2.4, -0.35)], 0.14, 0.3, flat_ends=True)
    return (pipe + k.rod("charcoal", (0, 0.3, 0), (0, 1.4, 0), 0.26, rounding=0.1)).move(x, y, z)


@k.recipe("bulldozer", main="yellow", turn=58)
def bulldozer():
    body = panel("yellow", [(-3.8, 1), (2.6, 1), (2.6, 3.8), (-0.4, 4), (-0.4, 3.5), (-3.8, 3.5)], 3)
    vents = k.box("charcoal", (3.04, 0.9, 0.16), (0, 3.1, 0.4), 0).row(5, z=0.38) + plate(
        "charcoal", body, (2, 1.4), 0, 2.8
    )
    cab = driver_cab("yellow", "yellow", 2.9, 2.4, 2.8).move(0, 3.4, -1.8) + k.ball("orange", 0.3, (0, 6.2, -1.8))
    curve = [(5.2, 0.2), (4.45, 0.8), (4.2, 1.7), (4.6, 2.8)]
    blade = k.slab("yellow", k.stroke(curve, 0.3), 6.2, view="x")
    blade += k.slab("steel", k.stroke([(5.45, 0.08), (4.85, 0.42)], 0.34), 6.3, view="x")
    cheek = panel("amber", [(5.3, 0.1), (4.1, 0.4), (3.9, 1.8), (4.5, 2.95), (4.8, 2.8)], 0.2, 0.1, 0.05).move(3.1)
    arm = k.box("yellow", (0.3, 0.5, 4.6), (2.85, 1.1, 2)) + k.rod("yellow", (2, 1.1, 0), (3.05, 1.1, 0), 0.4)
    arm += k.capsule("charcoal", (1.7, 3.7, 1.9), (1.7, 2.9, 3), 0.22) + k.rod(
        "silver", (1.7, 2.9, 3), (1.7, 2, 4.15), 0.12
    )
    sides = cheek + arm + crawler(7.2, 1.1, 1.25).move(2, 0, -0.4) + headlamp(0.24).move(0.9, 5.9, -0.15)
    return body + vents + cab + blade + exhaust_stack(0.6, 3.7, 1.3) + sides.mirror()


def girder(color, length, width, bays):
    """A square lattice that stands on the origin."""
    half = width / 2
    zigzag = [(half * (-1) ** i, length * i / bays, half) for i in range(bays + 1)]
    chord = k.box(color, (0.2, length, 0.2), (half, length / 2, half), 0)
    return (chord + [k.tube(color, zigzag[i : i + 2], 0.07, flat_ends=True) for i in range(bays)]).ring(4)


@k.recipe("crane (machine)", main="amber", turn=85)
def crane():
    base = k.box("stone", (3, 0.6, 3), (0, 0.3, 0), 0.14) + k.box("slate", (1.7, 0.4, 1.7), (0, 0.7, 0))
    mast = girder("amber", 7.2, 1.1, 8).move(y=0.6) + k.rod("slate", (0, 7.6, 0), (0, 8, 0), 0.9)
    jib = girder("amber", 10.4, 0.75, 14).turn(x=90).move(0, 8.4, -3.2)
    peak = k.rod("amber", (0.38, 8.4, 0.45), (0, 10.7, 0), 0.1).mirror("xz") + k.ball("red", 0.22, (0, 10.8, 0))
    ties = k.tube("slate", [(0, 8.8, -3), (0, 10.6, 0), (0, 8.8, 5.6)], 0.055, 0)
    weights = k.box("grey", (1.2, 1.6, 0.45), (0, 7.9, -3)).row(3, z=0.5)
    cab = k.box("red", (1.4, 1.3, 1.4), (0, 7.3, 1.2), 0.18) + k.box("glass", (1.44, 0.6, 0.8), (0, 7.45, 1.3), 0)
    cab += k.box("glass", (1, 0.7, 0.1), (0, 7.4, 1.88), 0)
    hoist = k.box("slate", (0.9, 0.3, 0.9), (0, 7.9, 0)) + k.rod("slate", (0, 5.3, 0.18), (0, 7.9, 0.18), 0.05).mirror(
        "z"
    )
    hoist += k.box("red", (0.4, 0.75, 0.7), (0, 5.2, 0), 0.18)
    hoist += k.tube(
        "charcoal", [(0, 4.9, 0), (0, 4.5, 0), (0, 4.1, -0.35), (0, 3.75, 0), (0, 4.15, 0.35)], [0.13, 0.09]
    )
    load = k.tube("slate", [(0, 2.7, -1), (0, 3.9, 0), (0, 2.7, 1)], 0.05, 0) + k.box(
        "brick", (0.2, 0.6, 3.2), (0, 2.4, 0), 0
    )
    load += k.box("brick", (0.7, 0.12, 3.2), (0, 2.1, 0), 0).row(2, y=0.6)
    hook = (hoist + load).limb("pendulum", (0, 7.9, 0), (0, 2, 0), amount=0.3).move(z=5.2)
    return base + mast + (jib + peak + ties + weights + cab + hook).limb("tail", (0, 8, 0), (0, 8, 7), rate=0.25)


def field_wheel(radius, width, lugs):
    lug = k.box("charcoal", (0.6 * width, 0.3, 0.26), rounding=0).turn(y=28).move(0.25 * width, radius, 0)
    tread = (lug + lug.scale(x=-1).turn(x=180 / lugs)).ring(lugs, "x")
    return (
        (k.wheel(radius, width, "yellow", 6) + tread)
        .limb("wheel", (0, 0, 0), (radius + 0.15, 0, 0))
        .move(y=radius + 0.15)
    )


@k.recipe("tractor", main="green", turn=58)
def tractor():
    bonnet = panel("green", [(-0.5, 2.1), (4.4, 2.1), (4.3, 4), (-0.5, 4.3)], 2.2, 0.45, 0.4)
    front = plate("charcoal", bonnet, (1.3, 1.1), 0, 2.95) + headlamp(0.3).move(0.75, 3.7, 4.3).mirror()
    front += k.box("yellow", (2.24, 0.22, 3.6), (0, 3.55, 1.9), 0)
    front += k.box("charcoal", (2.24, 0.65, 0.16), (0, 2.9, 1.2), 0).row(6, z=0.36)
    chassis = k.box("slate", (1.7, 1.1, 7.8), (0, 1.8, 0.8), 0.2) + k.rod(
        "slate", (-1.7, 1.35, 3.2), (1.7, 1.35, 3.2), 0.2
    )
    cab = k.box("green", (2.9, 2.1, 3), (0, 3, -1.7), 0.25) + driver_cab("green", "white", 2.8, 2.5, 2.9).move(
        0, 4, -1.7
    )
    wheels = field_wheel(2.1, 1.3, 14).move(2.05, 0, -2) + field_wheel(1.2, 0.85, 11).move(1.75, 0, 3.2)
    wheels += mudguard("green", 2.5, 1.4, 30, 150).move(2, 2.25, -2)
    return bonnet + front + chassis + cab + wheels.mirror() + exhaust_stack(0.5, 4, 2.6)


def rail_wheel(radius):
    rim = k.lathe("red", [(radius, 0), (radius, 0.35), (0.78 * radius, 0.35), (0.78 * radius, 0)], rounding=0)
    spokes = k.box("red", (0.14, 0.2, 1.7 * radius), (0, 0.2, 0), 0).ring(5, arc=144)
    hub = k.rod("black", (0, -0.1, 0), (0, 0.08, 0), 1.08 * radius) + k.rod(
        "gold", (0, 0, 0), (0, 0.4, 0), 0.22 * radius
    )
    return (rim + spokes + hub).turn(z=-90).limb("wheel", (0, 0, 0), (radius, 0, 0)).move(1.3, radius)


@k.recipe("train", main="blue", turn=58)
def train():
    boiler = k.rod("blue", (0, 3.3, -2), (0, 3.3, 2.6), 1.35) + k.rod(
        "charcoal", (0, 3.3, 2.6), (0, 3.3, 4), 1.4, rounding=0.2
    )
    boiler += k.rod("gold", (0, 3.3, -0.6), (0, 3.3, -0.4), 1.41).row(3, z=1.55)
    boiler += k.ball("silver", (1.05, 1.05, 0.35), (0, 3.3, 4)) + headlamp(0.42).move(0, 3.3, 4.35)
    funnel = k.lathe("charcoal", [(0.45, 4.4), (0.45, 5.3), (0.9, 6.2), (0.7, 6.6)], (0, 0, 3.1), 0.1)
    funnel += k.torus("gold", 0.86, 0.09, (0, 6.2, 3.1)) + k.capsule("gold", (0, 4.3, 0.4), (0, 4.9, 0.4), 0.55)
    puffs = [(0.5, 6.9, 3), (0.7, 7.5, 2.3), (0.9, 7.8, 1.2), (0.6, 7.7, 0.1)]
    steam = k.blend([k.ball("white", r, (0, y, z)) for r, y, z in puffs], soft=0.2, triangles=700, cells=32)
    cab = (
        k.box("blue", (3.2, 3.8, 3), (0, 3.9, -3), 0.15) + k.box("glass", (0.8, 0.8, 3.06), (0.9, 5.05, -3), 0).mirror()
    )
    cab += side_windows([(-4.1, 4.1), (-1.9, 4.1), (-1.9, 5.3), (-4.1, 5.3)], 3.2, (-3,))
    roof = k.slab(
        "red", k.stroke([(-1.8, 5.75), (0, 6.15), (1.8, 5.75)], 0.3) | k.rectangle((3, 0.3), (0, 5.8)), 3.6, (0, 0, -3)
    )
    deck = k.box("red", (2.8, 0.3, 9), (0, 2, -0.1)) + k.box("charcoal", (2.4, 1.2, 8.4), (0, 1.3, -0.1))
    wedge = [(1.5, 1.9, 4.3), (-1.5, 1.9, 4.3), (1.7, 0.3, 4.4), (-1.7, 0.3, 4.4), (0, 0.3, 5.9), (0, 1.9, 4.6)]
    plough = k.hull("red", wedge, crease_deg=5)
    bars = k.group(
        k.rod("gold", (x, 1.85, 4.6 - 0.2 * x), (1.15 * x, 0.35, 5.88 - x), 0.07) for x in (0, 0.45, 0.9, 1.35)
    )
    gear = rail_wheel(1.3).move(0.3, 0, -3).row(2, z=2.8) + rail_wheel(0.65).move(z=1.95).row(2, z=1.55)
    gear += k.tube("silver", [(2.1, 0.85, -2.8), (2.1, 0.85, 0), (1.7, 1.9, 2.4)], 0.11, 0)
    gear += k.rod("charcoal", (1.55, 1.95, 2.3), (1.55, 1.95, 3.8), 0.48, rounding=0.12)
    steam = steam.limb("tail", (0, 6.6, 3.1), (0, 7.6, 2), (0, 7.7, 0), amount=0.5)
    return boiler + funnel + steam + cab + roof + deck + plough + (bars.move(z=0.14) + gear).mirror()
