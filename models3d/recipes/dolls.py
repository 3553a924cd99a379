"""Soft toys and cartoon figures."""

from models3d import kit as k
from models3d.shared import trainer


@k.recipe("teddy-bear", main="wood", moves="hop")
def teddy_bear():
    trunk = k.ball("wood", (2.2, 2.5, 1.9), (0, 2.5, 0)).paint("cream", k.spots((0, 2.4, 1.7), (1.35, 1.55, 1)))
    head = k.ball("wood", (2.3, 2, 1.95), (0, 6.5, 0.2))
    muzzle = k.ball("cream", (1, 0.8, 0.7), (0, 5.95, 1.85))
    face = k.eyes(head, (0.9, 6.9, 0), 0.27, side="z") + k.ball("cocoa", (0.38, 0.27, 0.22), (0, 6.25, 2.48))
    face += k.seam("cocoa", muzzle, [(0, 6.1, 0), (0, 5.8, 0), (0.25, 5.62, 0), (0.55, 5.78, 0)], 0.05, "z").mirror()
    ear = k.ball("wood", (0.85, 0.85, 0.45), (1.75, 8.1, 0)) + k.ball("cream", (0.48, 0.48, 0.2), (1.78, 8.15, 0.33))
    arm = k.tube("wood", [(1.6, 4.1, 0.1), (2.7, 3.6, 0.6), (3.2, 2.9, 1.3)], [0.7, 0.78])
    arm += k.stick(arm, k.ball("cream", (0.42, 0.42, 0.14)), (3.1, 2.8, 2.5), sink=0.05)
    sole = k.ball("cream", (0.6, 0.55, 0.15), (0, -0.2, 0.58))
    sole += k.ball("cream", (0.18, 0.2, 0.1), (0, 0.72, 0.48)).turn(z=-32).ring(3, "z", 64)
    leg = k.capsule("wood", (1.1, 1, 0.6), (1.9, 1, 2.4), 0.95)
    leg += (k.ball("wood", (1, 1.2, 0.68)) + sole).aim((0.35, 0.15, 1), (2.15, 1.2, 3))
    loop = k.puff("red", k.polygon([(-0.1, 0), (1.4, -0.7), (1.4, 0.7)], 0.2), 0.55, (0, 4.5, 1.65))
    bow = loop.mirror() + k.ball("crimson", 0.33, (0, 4.5, 1.8)) + k.torus("red", 1.25, 0.16, (0, 4.65, 0.1))
    stitches = k.stick(
        trunk, k.box("wood", (0.36, 0.07, 0.06), rounding=0), [(0, y, 0) for y in (1.6, 2.1, 2.6, 3.1)], "z"
    )
    head = (head + muzzle + face + ear.mirror()).limb("head", (0, 4.8, 0), (0, 7, 0))
    return trunk + head + (arm.limb("arm") + leg.limb("hinge", amount=0.7)).mirror() + bow + stitches


@k.recipe("sponge bob", main="yellow")
def sponge_figure():
    """A kitchen sponge with a scouring pad, come to life. It is our own figure, not the cartoon's."""
    pores = [
        (-2.3, 7.7, 0.42),
        (2.35, 7.8, 0.32),
        (-2.3, 3.2, 0.45),
        (2.2, 3.3, 0.5),
        (-1.3, 2.8, 0.22),
        (0.1, 8, 0.22),
    ]
    pores += [(2.6, 6.2, 0.2), (-2.65, 5.9, 0.2), (1.1, 2.8, 0.25)]
    holes = [k.ball("gold", r, (x, y, 1.05), sides=12) for x, y, r in pores]
    holes += [
        k.ball("gold", r, (3.15, y, z), sides=12).mirror()
        for y, z, r in [(7.4, 0.1, 0.42), (6.1, -0.3, 0.28), (3.4, 0, 0.45)]
    ]
    holes += [
        k.ball("gold", r, (x, 8.65, z), sides=12) for x, z, r in [(-1.6, 0, 0.42), (0.4, -0.2, 0.3), (1.8, 0.1, 0.38)]
    ]
    sponge = k.cut(k.box("yellow", (6.2, 6.4, 2), (0, 5.4, 0), 0.4), *holes)
    pad = k.box("green", (6.2, 6.4, 0.7), (0, 5.4, -1.2), 0.3)
    eye = k.ball("white", (0.9, 1, 0.4), (1.05, 6.4, 1)) + k.eye(0.45).move(0.95, 6.35, 1.3)
    grin = k.polygon([(0, 4.8), (1.5, 5), (1.5, 5), (1, 3.9), (0, 3.5)], smooth=True, mirror=True)
    mouth = k.slab("wine", grin, 0.12, (0, 0, 1)) + k.slab(
        "rose", grin & k.oval((0.85, 0.6), (0, 3.55)), 0.18, (0, 0, 1)
    )
    cheek = k.ball("coral", (0.42, 0.32, 0.08), (2.15, 5, 1))
    leg = k.capsule("yellow", (1.2, 2.4, 0), (1.3, 0.6, 0), 0.25) + trainer("blue").turn(y=15).move(1.3)
    raised = k.tube("yellow", [(-3, 5, 0), (-4.1, 5.4, 0.3), (-4.6, 6.5, 0.4)], 0.24)
    lowered = k.tube("yellow", [(3, 5, 0), (4, 4.4, 0.3), (4.4, 3.5, 0.5)], 0.24)
    glove = k.ball("white", (0.5, 0.5, 0.32)) + k.capsule("white", (0, 0.2, 0), (0, 0.75, 0), 0.17).turn(z=-55).ring(
        4, "z", 95
    )
    arms = (raised + glove.turn(z=15).move(-4.65, 6.8, 0.4)).limb("arm")
    arms += (lowered + glove.turn(z=200).move(4.45, 3.25, 0.5)).limb("arm")
    leg = leg.limb("leg", (1.2, 2.8, 0), (1.25, 1.8, 0), (1.3, 0.95, 0))
    return sponge + pad + (eye + cheek + leg).mirror() + mouth + arms
