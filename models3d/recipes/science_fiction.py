"""Robots, aliens and rockets."""

from models3d import kit as k
from models3d.shared import decal, flame, printed, smile


@k.recipe("robot", main="sky")
def robot():
    head = k.box("sky", (3.8, 2.8, 2.8), (0, 7.7, 0), 0.5) + k.rod("steel", (0, 5.8, 0), (0, 6.5, 0), 0.65)
    head += k.rod("red", (-2.35, 7.7, 0), (2.35, 7.7, 0), 0.55, rounding=0.12)
    head += k.rod("steel", (0, 9, 0), (0, 10, 0), 0.1) + k.ball("red", 0.38, (0, 10.2, 0))
    eye = k.rod("white", (0.85, 8.05, 1.3), (0.85, 8.05, 1.55), 0.6, rounding=0.08) + k.eye(0.34).move(0.85, 8.05, 1.55)
    mouth = k.polygon([(-1, 7.2), (1, 7.2), (0.7, 6.7), (-0.7, 6.7)], 0.1)
    teeth = mouth.buffer(-0.08) - k.mirrored(k.rectangle((0.08, 20), (0.42, 0))) - k.rectangle((0.08, 20))
    head += eye.mirror() + printed(1.4, ("navy", mouth), ("white", teeth))
    trunk = k.box("sky", (4, 3.5, 2.8), (0, 4.25, 0), 0.45)
    trace = k.stroke([(-0.95, 4.8), (-0.45, 4.8), (-0.2, 5.1), (0.2, 4.5), (0.45, 4.8), (0.95, 4.8)], 0.11, False)
    screen = k.rectangle((2.3, 1), (0, 4.8), 0.15)
    trunk += printed(1.4, ("mist", k.rectangle((2.9, 2.4), (0, 4.3), 0.25)), ("navy", screen), ("lime", trace))
    trunk += [
        k.ball(color, (0.3, 0.3, 0.2), (x, 3.7, 1.45)) for color, x in (("red", -0.8), ("yellow", 0), ("leaf", 0.8))
    ]
    claw = k.slab("red", k.stroke(k.arc(0.55, 130, 410, (0, 0.55)), 0.36, False), 0.6)
    arms = k.ball("steel", 0.6, (2.05, 5.1, 0)).mirror()
    for path, angle in ([(-2, 5.1), (-3.3, 5.2), (-3.7, 6.4)], 10), ([(2, 5.1), (3.1, 4.6), (3.3, 3.4)], 180):
        arm = k.tube("silver", path, 0.36) + claw.turn(z=angle).move(*path[-1]) + k.ball("steel", 0.48, (*path[1], 0))
        arms += arm.limb("arm")
    leg = k.rod("silver", (1, 0.6, 0), (1, 2.9, 0), 0.45)
    leg += k.rod("steel", (1, 1.15, 0), (1, 1.4, 0), 0.58).row(3, y=0.45)
    leg += k.box("red", (1.5, 0.85, 2.3), (1.05, 0.42, 0.3), 0.3)
    leg = leg.limb("leg", (1, 2.9, 0), (1, 1.8, 0), (1, 0.85, 0))
    return head.limb("head", (0, 6, 0), (0, 8, 0), amount=1.3) + trunk + arms + leg.mirror()


@k.recipe("alien", main="leaf")
def alien():
    head = k.lathe("leaf", [(0, 4.6), (1.3, 5.1), (2.6, 6.9), (2.1, 8.5), (0, 9.2)], sides=36).scale(z=0.8)
    eye = k.ball("black", (0.6, 0.92, 0.26), sides=20).turn(z=-38)
    eye += k.ball("white", (0.18, 0.2, 0.08), (0.15, 0.35, 0.22))
    face = k.stick(head, eye, (1.1, 6.95, 0), "z").mirror() + smile(head, 5.7, 0.6, 0.28, "forest", 0.07)
    antenna = k.tube("leaf", [(0.9, 8.8), (1.2, 9.8), (1.8, 10.4)], 0.13) + k.ball("yellow", 0.42, (1.9, 10.5, 0))
    suit = k.lathe("purple", [(0, 1.7), (1.3, 2.3), (1.25, 3.6), (0.6, 4.8)]).scale(z=0.85)
    trim = k.torus("silver", 0.75, 0.22, (0, 4.6, 0)) + decal("yellow", suit, k.star(5, 0.6, 0.28, (0, 3.3)), 3)
    finger = k.capsule("leaf", (0, 0), (0, 0.75), 0.17, 0.13) + k.ball("leaf", 0.2, (0, 0.8, 0), 8)
    hand = finger.turn(z=-40).ring(3, "z", 80) + k.ball("leaf", (0.4, 0.4, 0.28))
    arms = k.Shape()
    for path, angle in ([(-0.8, 4), (-2.1, 4), (-2.9, 4.8)], 35), ([(0.8, 4), (1.8, 3.5), (2.3, 2.7)], 205):
        arms += (k.tube("leaf", path, 0.26) + hand.turn(z=angle).move(*path[-1])).limb("arm")
        arms += k.ball("purple", 0.5, (1.3 * path[0][0], 3.95, 0))
    leg = k.capsule("purple", (0.6, 2.2, 0), (0.75, 0.6, 0), 0.48, 0.36)
    leg += k.ball("silver", (0.6, 0.42, 0.95), (0.85, 0.4, 0.35))
    head = (head + face + antenna.limb("feeler").mirror()).limb("head", (0, 4.7, 0), (0, 7, 0))
    leg = leg.limb("leg", (0.6, 2.4, 0), (0.68, 1.5, 0), (0.75, 0.75, 0))
    return (head + suit + trim + arms + leg.mirror()).turn(y=8)


@k.recipe("rocket", "hover", main="red", moves="fly")
def rocket():
    hull = k.lathe("white", [(1.25, 0), (1.25, 0), (1.95, 2.4), (1.95, 4.6), (1.2, 7), (0, 8.7)], sides=32)
    porthole = k.torus("blue", 0.85, 0.2, axis="z") + k.ball("glass", (0.85, 0.85, 0.3))
    porthole += k.ball("white", (0.2, 0.2, 0.06), (-0.28, 0.3, 0.25))
    details = k.stick(hull, porthole, (0, 4.5, 0), "z", 0.05)
    details += k.stick(hull, porthole.scale(0.5), (0, 2.5, 0), "z")
    outline = k.polygon([(1.4, 3), (3.1, 1.6), (3.5, -1.3), (2.4, 0.2), (1, 0.5)], 0.18)
    fins = k.slab("red", outline, 0.42, rounding=0.18)
    nozzle = k.rod("steel", (0, -0.7, 0), (0, 0.1, 0), 1.15, 0.85, rounding=0.08)
    fire = flame(4).scale(x=1.1, z=1.4).turn(z=180).move(y=-0.1)
    hull = hull.paint("red", k.above(6.3) | k.below(0.7))
    return (
        (
            hull
            + details
            + fins.turn(y=20).mirror()
            + fins.turn(y=90)
            + nozzle
            + fire.limb("tail", (0, -0.5, 0), (0, -2, 0), (0, -4, 0), amount=0.4, rate=3)
        )
        .turn(z=-20)
        .turn(y=14)
    )
