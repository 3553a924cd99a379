"""What stands beside the road."""

from models3d import kit as k
from models3d.shared import archway


@k.recipe("fire hydrant", main="red")
def fire_hydrant():
    barrel = k.lathe("red", [(2.4, 0), (2.4, 0.55), (1.75, 0.6), (1.55, 1.4), (1.55, 6.2)], rounding=0.14)
    bonnet = k.lathe("red", [(1.7, 6.5), (1.45, 7.6), (0.6, 8.35), (0, 8.45)]) + k.rod(
        "red", (0, 6.1, 0), (0, 6.6, 0), 2.1, rounding=0.18
    )
    bonnet += k.rod("silver", (0, 8.3, 0), (0, 9.05, 0), 0.42, sides=6) + k.torus("red", 1.58, 0.16, (0, 2.2, 0))
    bolts = k.rod("silver", (0, 0.5, 2.05), (0, 0.8, 2.05), 0.18, sides=6).ring(8)
    bolts += k.rod("silver", (0, 6.5, 1.88), (0, 6.78, 1.88), 0.14, sides=6).ring(8)

    def outlet(radius):
        cap = k.rod("silver", (0, 0, 2.1), (0, 0, 2.55), 1.18 * radius, rounding=0.12)
        return (
            k.rod("red", (0, 0, 1), (0, 0, 2.2), radius)
            + cap
            + k.rod("steel", (0, 0, 2.5), (0, 0, 2.95), 0.33, sides=6)
        )

    chain = k.group(
        k.ball("steel", 0.11, (x, y, z), 8)
        for x, y, z in k.spline([(2.4, 4, 0.2), (2.2, 3, 0.6), (1.6, 2.9, 1), (1.15, 3.5, 1.1)], tolerance=1e-6)[::3]
    )
    return (
        barrel
        + bonnet
        + bolts
        + outlet(0.9).move(0, 4.3, -0.15)
        + (outlet(0.68).aim("x", (0, 4.7, 0)) + chain).mirror()
    )


@k.recipe("mailbox", main="blue")
def mailbox():
    mouth = archway(3.4, 3.7)
    box = k.cut(k.slab("blue", mouth, 6, (0, 5, 0), 0.12), k.slab("navy", mouth.buffer(-0.16), 6, (0, 5, 0.4), 0))
    rim = k.slab("silver", mouth.buffer(0.08) - mouth.buffer(-0.18), 0.25, (0, 5, 2.95))
    door = k.slab("blue", mouth, 0.18) + k.box("silver", (0.5, 0.6, 0.16), (0, 3.8, 0))
    letter = (
        k.box("white", (0.1, 2, 3), rounding=0.03)
        + k.tube("silver", [(0.05, 0.95, -1.45), (0.05, -0.15, 0), (0.05, 0.95, 1.45)], 0.04, 0).mirror()
    )
    letter += k.ball("red", (0.12, 0.24, 0.24), (0, -0.15, 0))
    flag = k.box("red", (0.14, 3.7, 0.32), (1.8, 8.2, 0.8), 0.05) + k.box("red", (0.14, 1.2, 1.7), (1.8, 9.45, 0), 0.05)
    flag += k.ball("silver", (0.14, 0.24, 0.24), (1.88, 6.6, 0.8))
    post = k.box("wood", (1.1, 5, 1.1), (0, 2.5, -0.6)) + k.box("wood", (2.4, 0.4, 5), (0, 4.8, 0))
    post += k.box("wood", (0.6, 3, 0.6)).turn(x=45).move(0, 3.7, 0.8)
    grass = k.lathe("leaf", [(2.3, 0), (1.6, 0.45), (0, 0.65)], (0, 0, -0.6))
    return (
        box
        + rim
        + door.turn(x=97).move(0, 5, 3.05)
        + letter.turn(x=-8, y=-14).move(0.5, 6.5, 3.4)
        + flag
        + post
        + grass
    )


@k.recipe("parking meter", main="steel")
def parking_meter():
    outline = k.soften(
        k.oval(2.1, (0, 8.2)) | k.polygon([(0, 4.2), (1.1, 4.2), (1.9, 7.4), (0, 7.4)], mirror=True), 0.4
    )
    head = k.slab("steel", outline, 2, rounding=0.4)
    window = k.soften(k.oval(1.6, (0, 8.2)) & k.rectangle((4, 2), (0, 9)), 0.15)
    dial = k.slab("silver", window.buffer(0.16), 2.14) + k.slab("white", window, 2.2, rounding=0)
    dial += k.slab("red", k.stroke(k.arc(1.15, 130, 175, (0, 8.25)), 0.42), 2.24, rounding=0)
    dial += k.box("charcoal", (0.08, 0.35, 2.24), (0, 1.2, 0), 0).turn(z=-75).ring(6, "z", 95).move(y=8.25)
    dial += k.slab("black", k.polygon([(-0.12, 8.2), (0.12, 8.15), (0.5, 9.3)]), 2.3, rounding=0)
    face = k.box("silver", (2.3, 1.3, 0.2), (0, 6.95, 1)) + k.box("black", (0.16, 0.85, 0.1), (-0.6, 6.95, 1.1), 0)
    face += k.rod("gold", (0.45, 6.95, 1), (0.45, 6.95, 1.25), 0.45) + k.box(
        "brass", (0.9, 0.2, 0.5), (0.45, 6.95, 1.35)
    )
    letter = k.stroke([(-0.25, -0.45), (-0.25, 0.45), *k.arc(0.26, 90, -90, (0.08, 0.19)), (-0.25, -0.07)], 0.19, False)
    sign = k.slab("blue", k.rectangle((1.4, 1.4), rounding=0.2), 0.14) + k.slab("white", letter, 0.2, rounding=0)
    post = k.lathe("grey", [(1.4, 0), (1.4, 0.3), (0.45, 0.5), (0.45, 3.5), (0.8, 3.9), (0.8, 4.4)], rounding=0.1)
    return head + dial + face + sign.move(0, 5.35, 1) + post


@k.recipe("streetlight", main="forest")
def streetlight():
    profile = [(1.15, 0), (1.15, 0.4), (0.7, 0.7), (0.55, 2), (0.7, 2.2), (0.32, 2.6), (0.22, 10.3)]
    post = k.lathe("forest", profile, rounding=0.1) + k.ball("gold", 0.36, (0, 10.5, 0))
    post += k.torus("gold", 0.3, 0.1, (0, 3, 0)).row(2, y=4.6)
    arm = k.tube("forest", [(0, 8.6), (0.6, 10), (1.7, 10.6), (2.6, 10.2), (2.8, 9.5)], 0.14)
    arm += k.tube("forest", [(0, 7.7), (0.8, 8.4), (1.3, 9.3), (1, 9.7), (0.75, 9.3)], 0.09)
    lantern = k.lathe("lemon", [(0.55, 0), (0.92, 1.6)], rounding=0, sides=6)
    lantern += k.rod("forest", (0, 0, 0.56), (0, 1.6, 0.93), 0.06).turn(y=30).ring(6)
    lantern += k.lathe("forest", [(1.2, 1.55), (1.2, 1.7), (0.45, 2.2), (0.15, 2.7)], rounding=0, sides=6)
    lantern += k.lathe("forest", [(0.08, -0.5), (0.66, -0.12), (0.66, 0.04)], rounding=0, sides=6)
    pavement = k.box("stone", (4, 0.3, 3), (0, -0.15, 0), 0.1)
    return post + (arm + lantern.move(2.8, 7, 0)).mirror() + pavement


@k.recipe("traffic light", main="amber")
def traffic_light():
    case = k.box("amber", (3.2, 7.6, 2.2), (0, 7, 0), 0.5) + k.box("charcoal", (2.6, 7, 0.3), (0, 7, 1.05), 0.14)
    hood = k.slab("charcoal", k.stroke(k.arc(1.02, -5, 185), 0.14, False), 0.9, (0, 0, 1.45))
    lamps = k.group(
        (
            k.ball(color, (0.92, 0.92, 0.4), (0, 0, 1.25))
            + hood
            + k.ball("white", (0.2, 0.13, 0.05), (-0.25, 0.3, 1.61))
        ).move(y=y)
        for color, y in [("red", 9.2), ("yellow", 6.95), ("leaf", 4.7)]
    )
    post = k.lathe("slate", [(1.5, 0), (1.5, 0.35), (0.7, 0.6), (0.42, 1.2), (0.42, 2.8), (0.8, 3.3)], rounding=0.1)
    return case + lamps + post + k.ball("slate", (0.8, 0.45, 0.8), (0, 10.8, 0))
