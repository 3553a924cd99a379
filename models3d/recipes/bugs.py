"""Insects, spiders and other small creepers."""

from itertools import pairwise

import numpy as np

from models3d import kit as k
from models3d.shared import inset_eyes, jointed_leg, pincer, smile, stalked_eyes


def feelers(color, path, knob=0.2):
    return (k.tube(color, path, 0.08) + k.ball(color, knob, path[-1])).limb("feeler").mirror()


def clear_wing(length, width):
    """It grows up from the origin and faces +x."""
    outline = k.polygon(
        np.multiply([(0, 0), (0.3, 0.3), (0.5, 0.7), (0, 1)], (width, length)), smooth=True, mirror=True
    )
    vein = k.tube("glass", [(0, 0.1, 0), (0, 0.45 * length, 0), (0, 0.85 * length, 0.2 * width)], 0.085)
    wing = k.slab("ice", outline, 0.1, rounding=0.04, view="x") + vein + vein.scale(z=-1)
    return wing.limb("wing", (0, 0, 0), (0, length, 0), towards="-x", amount=0.7, rate=3)


@k.recipe("ant", main="brick", turn=60)
def ant():
    head = k.ball("brick", (1.2, 1.15, 1.3), (0, 4.1, 2.9))
    body = k.ball("brick", (0.78, 0.82, 1.35)).turn(x=-20).move(0, 3, 0.8) + k.ball("brick", 0.42, (0, 2.7, -0.7))
    body += k.ball("brick", (1.45, 1.45, 2.05), sides=24).turn(x=-10).move(0, 2.8, -2.9)
    legs = [
        jointed_leg("cocoa", (0.4, 2.7, root), (1.9, 3.2, knee), (2.8, 0.1, foot), 0.18)
        for root, knee, foot in ((1.4, 2.1, 3.2), (0.8, 0.6, 0.4), (0.2, -1, -2.6))
    ]
    jaw = k.tube("cocoa", [(0.5, 3.5, 3.7), (0.55, 3.3, 4.3), (0.15, 3.25, 4.65)], [0.2, 0.15, 0.05])
    antenna = k.tube("cocoa", [(0.4, 5, 3.1), (0.9, 6.7, 3), (1.4, 6.6, 4.8)], 0.1, rounding=0.3)
    return (
        body
        + head
        + k.group(legs, jaw, antenna.limb("feeler")).mirror()
        + inset_eyes(head, (0.95, 4.5, 3.5), 0.45, "white")
    )


@k.recipe("bee", "hover", main="yellow", turn=40)
def bee():
    body = k.ball("yellow", (2, 2, 2.9), (0, 3, -0.7), 24).paint("black", k.stripes(-3.05, 0.9, 3, "z"))
    head = k.ball("yellow", 1.65, (0, 3.5, 2.6), 24)
    face = inset_eyes(head, (0.65, 3.9, 0), 0.4, side="z") + smile(head, 3.1, 0.6, 0.3)
    face += feelers("black", [(0.5, 4.9, 2.8), (0.7, 5.9, 3), (1.1, 6.4, 3.7)], 0.28)
    wings = clear_wing(3.9, 2.3).turn(x=-12, y=-20, z=-14).move(0.5, 4.6, 0.3) + clear_wing(2.9, 1.7).turn(
        x=-58, y=-20, z=-22
    ).move(0.6, 4.6, 0)
    legs = k.tube("black", [(0.9, 1.5, 0.7), (1.3, 0.8, 0.8), (1.2, 0.2, 0.4)], 0.15).row(3, z=-1.1)
    return body + head + face + (wings + legs).mirror() + k.rod("black", (0, 3, -3.4), (0, 2.9, -4.7), 0.4, 0.02)


@k.recipe("butterfly", "hover", main="orange", turn=5)
def butterfly():
    fore = k.polygon([(0.1, 0.2), (1.4, 2.7), (3.8, 4.1), (5.1, 3.5), (4.5, 1.2), (3, 0)], smooth=True)
    hind = k.polygon([(0.1, 0), (2.6, 0.2), (3.9, -1.1), (3.4, -3), (1.8, -3.4), (0.6, -1.9)], smooth=True)
    veins = k.EMPTY
    for end in ((4.4, 3.9), (5.4, 2.2), (4.4, -1.6), (2.8, -3.8)):
        veins |= k.stroke([(0, 0), end], 0.15)
    wing = k.slab("black", fore | hind, 0.18, rounding=0.06)
    for color, outline in (("orange", fore), ("amber", hind)):
        panes = k.soften(outline.buffer(-0.2) & (outline.buffer(-0.62) | k.oval(2.4)), 0.5) - veins
        wing += k.slab(color, panes.buffer(-0.1).buffer(0.1, 2), 0.26, rounding=0)
    for outline, places in (
        (fore, [(3.5, 4), (4.4, 4), (5, 3.3), (4.9, 2.4), (4.5, 1.5), (3.9, 0.7)]),
        (hind, [(3.7, -0.8), (3.8, -1.8), (3.3, -2.8), (2.3, -3.3)]),
    ):
        border = k.slab("black", outline.buffer(-0.31), 0.02, rounding=0)
        dots = [k.touch(border, (x, y, 0))[0][:2] for x, y in places]
        wing += [k.slab("white", k.oval(0.16, at), 0.26, rounding=0) for at in dots]
    head = k.ball("charcoal", 0.68, (0, 1.8, 0.3))
    body = head + k.tube("charcoal", [(0, 1, 0.2), (0, -0.4, 0.2), (0, -2.6, 0.2)], [0.5, 0.5, 0.22])
    body += k.eyes(head, (0.32, 1.9, 0), 0.24, "white", "z")
    body += feelers("charcoal", [(0.2, 2.3, 0.3), (0.45, 3.4, 0.4), (1.1, 4.2, 0.5)])
    return (body + wing.limb("wing", (0.1, 0, 0), (5, 0, 0), towards="z", amount=1.1).turn(y=-20).mirror()).turn(x=-22)


@k.recipe("mosquito", "hover", main="steel", turn=60)
def mosquito():
    head = k.ball("steel", 0.75, (0, 4.1, 2.1))
    eyes = k.ball("crimson", 0.5, (0.45, 4.3, 2.35))
    eyes = eyes.mirror() + k.eyes(eyes, (0.8, 4.4, 2.7), 0.24)
    belly = k.ball("steel", (0.7, 0.7, 2.4), (0, 0, -2.2), 16).paint("mist", k.stripes(-3.9, -0.9, 4, "z", 0.3))
    body = k.ball("steel", (0.9, 1.05, 1.2), (0, 4.3, 0.5)) + belly.turn(x=-14).move(0, 4.1, -0.1)
    needle = k.rod("charcoal", (0, 3.9, 2.6), (0, 1.6, 5.6), 0.17, 0.04)
    legs = [
        k.tube(
            "charcoal",
            [(0.4, 3.7, root), (1.6, 4.5, knee), (2.3, 0.6, foot), (2.8, 0.08, 1.2 * foot)],
            0.09,
            rounding=0.2,
        )
        for root, knee, foot in ((1.1, 2.1, 2.8), (0.5, 0.2, -0.2), (0, -1.8, -3.6))
    ]
    wing = clear_wing(4.8, 1.4).turn(x=-48, y=-16, z=-10).move(0.35, 5, 0.5)
    antennae = feelers("charcoal", [(0.15, 4.7, 2.4), (0.3, 5.4, 2.9), (0.6, 5.7, 3.7)], 0.08)
    return body + head + eyes + needle + k.group(legs, wing).mirror() + antennae


@k.recipe("scorpion", main="copper", turn=42)
def scorpion():
    head = k.ball("copper", (1.3, 0.85, 1.4), (0, 1.5, 1.4))
    body = head + [k.ball("copper", (1.45 - 0.12 * i**1.4, 0.85, 0.7), (0, 1.5, 0.3 - 0.7 * i), 14) for i in range(4)]
    joints = [(0, 1.6, -2.2), (0, 2.3, -3.3), (0, 3.6, -3.9), (0, 5, -3.7), (0, 6.1, -2.8), (0, 6.5, -1.6)]
    tail = k.group(
        k.ball("copper", (0.58, 0.58, 0.88), sides=12).aim(b - a, (a + b) / 2) for a, b in pairwise(np.array(joints))
    )
    tail += k.ball("chestnut", (0.65, 0.65, 0.8), (0, 6.4, -1))
    tail += k.tube("cocoa", [(0, 6.4, -0.5), (0, 6.1, 0.2), (0, 5.3, 0.5)], [0.34, 0.2, 0.03])
    body += tail.limb("tail", *joints[::2], (0, 6.4, -1), amount=0.6)
    side = k.tube("copper", [(0.9, 1.4, 2), (2.5, 1.3, 2.3), (2.8, 1.2, 3.4)], 0.3, rounding=0.4)
    side += pincer("chestnut", 1.1).turn(y=55).turn(x=80, y=-6).move(2.8, 1.2, 3.2)
    side = side.limb("hinge", (0.9, 1.4, 2), (2.8, 1.2, 5), amount=0.7)
    side += [
        jointed_leg("chestnut", (1, 1.3, z), (2.4, 1.3, 1.2 * z - 0.3), (3.3, 0.1, 1.5 * z - 0.4), 0.2)
        for z in (1, 0.25, -0.5, -1.25)
    ]
    return body + side.mirror() + stalked_eyes("copper", (0.45, 1.8, 2), (0.55, 2.35, 2.2), 0.36)


@k.recipe("snail", main="copper", turn=48, moves="walk")
def snail():
    body = k.blend(
        k.tube(
            "cream",
            [(0, 0.3, -4.6), (0, 0.7, -2), (0, 0.9, 1.6), (0, 2, 3.1), (0, 3.7, 3.4)],
            [0.2, 0.9, 1.05, 0.95, 1],
        ),
        k.ball("cream", (1.6, 0.4, 4), (0, 0.25, -0.4)),
        triangles=1400,
    )
    shell = k.ball("copper", (1.7, 2.8, 2.8), sides=32)
    t = np.linspace(0, 1, 64)
    angle, reach = 2 * np.pi * 2.6 * t + 0.3, 2.7 * (1 - t) ** 1.1 + 0.05
    spiral = np.column_stack([1.7 * np.sqrt(1 - (reach / 2.8) ** 2), -reach * np.cos(angle), -reach * np.sin(angle)])
    shell = (shell + k.tube("cocoa", spiral, [0.17, 0.11], rounding=0).mirror()).move(0, 3.5, -0.9)
    whole = (
        body
        + shell
        + stalked_eyes("cream", (0.4, 4.3, 3.4), (1.15, 6.1, 3.8), 0.46).limb("feeler", (0, 4.3, 3.4), (0, 6.1, 3.8))
        + smile(body, 3.7, 0.5, 0.3)
    )
    return whole.head((0, 2.4, 3.2), (0, 5, 3.6), reach=1.9)


@k.recipe("spider", main="charcoal", turn=10)
def spider():
    head = k.ball("charcoal", (1.4, 1.2, 1.4), (0, 2.3, 1.1))
    belly = k.ball("charcoal", (2, 1.9, 2.3), (0, 3.3, -1.8), 24)
    belly = belly.paint("red", k.spots([(0, 5, -0.9), (0, 5.2, -2.2), (0, 4.7, -3.4)], (0.6, 0.6, 0.5)))
    leg = jointed_leg("slate", (0.8, 2.2, 0), (3.5, 4.1, 0), (5.2, 0.1, 0), 0.26)
    legs = leg.turn(y=-38).ring(4, arc=93).move(z=0.7)
    fang = k.tube("white", [(0.35, 1.7, 2.2), (0.4, 1.3, 2.45), (0.25, 0.9, 2.4)], [0.17, 0.13, 0.03])
    eyes = inset_eyes(head, (0.55, 2.6, 0), 0.45, "white", "z")
    return head + belly + (legs + fang).mirror() + eyes
