"""Reptiles and amphibians, real and imagined."""

import numpy as np

from models3d import kit as k
from models3d.shared import decal, inset_eyes, smile


def crest(color, body, places, size):
    """Blunt spikes on top of the body at each (x, z)."""
    spike = k.rod(color, (0, 0, -0.1), (0, 0, size), 0.6 * size, 0.1 * size, sides=9).scale(x=0.65)
    return k.stick(body, spike, [(x, 0, z) for x, z in places], "y")


@k.recipe("crocodile", main="green", turn=50)
def crocodile():
    leg = k.tube("green", [(1, 1.5, 0), (2, 1.15, -0.2), (2.2, 0.35, 0.1)], [0.65, 0.48])
    leg += k.capsule("green", (0, 0, 0), (0, 0, 0.8), 0.28, 0.2).turn(y=-20).ring(3, arc=80).move(2.2, 0.25, 0.1)
    leg = leg.limb("leg", (1, 1.5, 0), (2, 1.2, -0.2), (2.2, 0.4, 0.1), amount=1.3)
    tail = [(0, 1.6, -1.8), (0, 1.6, -3.4), (0.6, 1.9, -4.9), (1.9, 2.4, -5.8), (3.3, 3.2, -5.8)]
    body = k.blend(
        k.ball("green", (1.65, 1.3, 2.9), (0, 1.7, -0.4)),
        k.tube("green", tail, [1.2, 0.95, 0.68, 0.42, 0.14]).limb("tail"),
        k.ball("green", (1.3, 1.15, 1.3), (0, 2.2, 2.3)),
        (leg.move(z=-1.9).row(2, z=2.9) + k.ball("green", 0.58, (0.62, 3.4, 2.3))).mirror(),
        soft=0.3,
        triangles=2600,
    )
    back = [(x, z) for z in (1.1, 0.2, -0.7, -1.6, -2.5) for x in (-0.55, 0.55)]
    scutes = crest("forest", body, [*back, (0, -3.4), (0.3, -4.3), (0.9, -5.2), (1.7, -5.7), (2.6, -5.9)], 0.7)
    eyes = k.eyes(body, (0.85, 3.6, 2.75), 0.36, "lemon")
    jaw = k.loft(
        "green", [(0, 1.1, -0.3, 0.8), (2, 0.85, -0.15, 0.5), (3.3, 0.85, -0.15, 0.55), (3.8, 0.3, 0, 0.3)], 3, 20
    )
    teeth = k.rod("white", (0.72, 0, 1.2), (0.72, -0.48, 1.2), 0.17, 0.02).row(5, x=-0.03, z=0.52).mirror()
    nostrils = (k.ball("green", 0.28, (0.35, 0.55, 3.2)) + k.ball("black", 0.11, (0.38, 0.66, 3.4))).mirror()
    upper = (jaw + teeth + nostrils).limb("hinge", (0, 0, 0), (0, 0, 3), amount=-0.7).turn(x=-26).move(0, 2.25, 2.6)
    lower = jaw.paint("lime") + teeth.move(z=-0.2) + k.ball("rose", (0.55, 0.14, 1.6), (0, -0.14, 1.7))
    return (
        body.paint("lime", k.spots((0, 0.6, 0), (1.6, 0.8, 4)))
        + scutes.moving_with(body)
        + eyes
        + upper
        + lower.turn(x=-6, z=180).scale(0.95).move(0, 1.8, 2.6)
    )


@k.recipe("frog", main="leaf", turn=10)
def frog():
    toe = k.capsule("leaf", (0, 0, 0), (0, 0, 1), 0.22, 0.16) + k.ball("leaf", 0.26, (0, 0, 1.1), 8)
    foot = toe.turn(y=-35).ring(3, arc=70)
    thigh = k.capsule("leaf", (1.5, 1.2, -1.6), (3, 2.2, 0), 1.1, 0.8)
    thigh += k.capsule("leaf", (3.1, 2.1, 0), (2.7, 0.4, -0.7), 0.7, 0.4) + k.capsule(
        "leaf", (2.7, 0.35, -0.7), (3.3, 0.28, 0.5), 0.34
    )
    hip, ankle = (1.5, 1.8, -1), (2.7, 0.3, -0.3)
    arm = k.tube("leaf", [(1.4, 2.7, 1), (1.85, 1.5, 1.5), (1.4, 0.3, 2)], [0.55, 0.34])
    body = k.blend(
        k.capsule("leaf", (0, 1.8, -1), (0, 2.7, 0.3), 1.75, 1.85),
        k.ball("leaf", (2.4, 1.4, 1.9), (0, 4, 1.1)),
        (thigh.limb("haunch", hip, ankle) + arm + k.ball("leaf", 0.92, (1.3, 5.3, 1.2))).mirror(),
        soft=0.3,
        triangles=2600,
    )
    face = smile(body, 4.1, 1.9, 0.55, "forest", 0.08)
    face += k.stick(body, k.ball("forest", (0.09, 0.09, 0.04)), (0.3, 4.5, 0), "z").mirror()
    eyeball = k.ball("white", 0.74, (1.33, 5.4, 1.65), 24)
    face += eyeball.mirror() + k.eyes(eyeball, (1.38, 5.5, 0), 0.42, side="z")
    body = body.paint("lemon", k.spots((0, 2.1, 1.9), (1.25, 1.5, 1.3)))
    body = body.paint("green", k.spots([(2.7, 2.8, -0.4), (1.2, 3.7, -1), (1.9, 2.2, -1.6)], 0.5, mirror=True))
    feet = foot.move(1.4, 0.26, 2) + foot.scale(1.15).turn(y=30).move(3.3, 0.28, 0.5).limb("haunch", hip, ankle)
    return body + face + feet.mirror()


@k.recipe("snake", main="leaf", turn=50, react="wobble")
def snake():
    def spine(z):
        return np.column_stack([0.95 * np.sin(np.pi * z / 3.25), np.interp(z, [-13, -9], [0.2, 0.72]), z])

    line = spine(np.linspace(-13, 0, 65))
    body = k.tube("leaf", line, line[:, 1], rounding=0, sides=12).paint("yellow", k.stripes(-11.5, -0.8, 8, "z", 0.25))
    neck = k.tube("leaf", [(0, 0.72, 0), (0.3, 1.3, 0.9), (0.1, 2.8, 0.8), (0, 4, 0.8)], [0.72, 0.6], sides=12)
    head = k.blend(
        k.ball("leaf", (1.2, 0.85, 1.2), (0, 4.2, 1.3)),
        k.ball("leaf", (0.8, 0.55, 1), (0, 4.05, 2.4)),
        triangles=700,
        cells=32,
    )
    face = k.eyes(head, (0.8, 4.7, 1.9), 0.4, "lemon") + smile(head, 4, 0.85, 0.15, "forest", 0.05)
    fork = k.tube("red", [(0, 3.85, 3.1), (0, 3.65, 3.9), (0, 3.7, 4.3), (0.35, 3.75, 4.9)], [0.11, 0.11, 0.06])
    tongue = fork.mirror().limb("fin", (0, 3.85, 3.1), (0, 3.7, 4.9), rate=3)
    front = neck + (head + face + tongue).limb("head", (0, 3.6, 0.8), (0, 4.6, 1.3), amount=1.4)
    return (body + front.limb("hanging", (0, 0.72, 0), (0, 4, 0.8))).limb("snake", *spine(np.linspace(-13, 0, 33)))


def dragon_wing():
    """A membrane between three fingers, spreading from the origin along +x."""
    wrist, tips = (1.7, 3.3), [(5.2, 3.2), (4.3, 0.9), (2.4, -0.2)]
    edge = [(0, 0), (0, 0), wrist, wrist]
    for bow, tip in zip([(3.5, 3.6), (4.2, 2.2), (3, 0.9)], tips, strict=True):
        edge += [bow, tip, tip]
    wing = k.slab("orange", k.polygon([*edge, (1.3, 0.2)], smooth=True), 0.12, rounding=0)
    fingers = [k.tube("red", [wrist, np.add(wrist, tip) / 2 + (0.15, 0.3), tip], [0.18, 0.07]) for tip in tips]
    return wing + k.capsule("red", (0, 0), wrist, 0.28, 0.2) + fingers


def fiery_breath():
    """It swells from the origin along +z, and trails off in three soft tongues."""
    upper = [(0, 0.12), (0.8, 0.45), (1.6, 1), (2.9, 1.25), (2.9, 1.25), (2.5, 0.6), (3.3, 0.55), (4.2, 0.6)]
    lower = [(4.2, 0.6), (3.5, -0.15), (2.7, -0.4), (3.2, -0.95), (3.2, -0.95), (1.8, -0.95), (0.8, -0.4), (0, -0.12)]
    fire = k.puff("orange", k.polygon(upper + lower, 0.06, smooth=True), 1.1, view="x")
    heart = [(-0.3, 0.1), (1.4, 0.5), (3.1, 0.2), (3.1, 0.2), (1.7, -0.55), (-0.3, -0.15)]
    return fire + decal("yellow", fire.scale(x=1.08), k.polygon(heart, 0.05, smooth=True), view="x").mirror()


@k.recipe("dragon", main="red", turn=55)
def dragon():
    leg = k.ball("red", (0.75, 1.15, 1.2), (1.25, 1.5, -0.2)) + k.ball("red", (0.6, 0.42, 1), (1.45, 0.4, 0.5))
    arm = k.tube("red", [(1, 3.8, 0.8), (1.45, 3.1, 1.5), (1.2, 3.4, 2.2)], [0.42, 0.3])
    tail = [(0, 1.8, -1), (-0.3, 1.2, -2.8), (-0.6, 1.4, -4.3), (-0.8, 2.4, -5)]
    body = k.blend(
        k.tube("red", [(0, 2.2, 0), (0, 4.2, 0.5), (0, 5.7, 0.7), (0, 6.9, 1.2)], [1.65, 1.05, 0.7, 0.68]),
        k.ball("red", (1.15, 1.1, 1.2), (0, 7.4, 1.5)),
        k.ball("red", (0.8, 0.55, 1.1), (0, 7.2, 2.75)),
        k.capsule("red", (0, 6.7, 1.8), (0, 6.2, 3), 0.45, 0.3),
        k.tube("red", tail, [1.1, 0.65, 0.4, 0.2]).limb("tail"),
        (
            leg.limb("leg", (1.25, 2.2, -0.2), (1.35, 1.3, 0.3), (1.45, 0.6, 0.1), amount=0.8)
            + arm.limb("arm", amount=0.5)
        ).mirror(),
        soft=0.3,
        triangles=3000,
    )
    face = inset_eyes(body, (0.95, 7.8, 1.95), 0.38, "white")
    face += k.stick(body, k.ball("wine", (0.1, 0.1, 0.04)), (0.35, 7.6, 3.5)).mirror()
    spikes = crest("amber", body, [(0, -1.1), (-0.1, -2), (-0.3, -2.9), (-0.5, -3.7)], 0.7)
    body = body.paint("amber", k.spots((0, 3, 1.5), (0.95, 2.6, 0.95)))
    horn = k.tube("ivory", [(0.55, 8.1, 1.2), (0.7, 8.7, 0.8), (0.75, 9.3, 0.7)], [0.28, 0.2, 0.07])
    claws = k.rod("ivory", (1.15, 0.3, 1.25), (1.15, 0.12, 1.8), 0.15, 0.02).row(3, x=0.3)
    barb = k.puff("amber", k.polygon([(0, 1.2), (0.7, -0.2), (0, 0)], 0.06, mirror=True), 0.35, view="x")
    side = dragon_wing().limb("fin", (0, 0, 0), (4, 2, 0), towards="z").turn(y=58).move(0.6, 4.1, -0.4) + horn
    whole = (
        body
        + face
        + (spikes + claws.mirror() + barb.move(*tail[-1])).moving_with(body)
        + side.mirror()
        + fiery_breath().scale(0.9).turn(x=14).move(0, 6.6, 3.1)
    )
    return whole.head((0, 5.4, 0.7), (0, 7, 1.6))
