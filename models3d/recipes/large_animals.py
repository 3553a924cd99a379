"""Heavy plant-eaters on pillar legs."""

from models3d import kit as k
from models3d.shared import inset_eyes


def barrel_body(color):
    """A trunk on four short legs to `blend` with a head, and its toenails."""
    leg = k.rod(color, (1.25, 0, 1.7), (1.2, 2.8, 1.65), 0.82, 0.92, rounding=0.2)
    leg = leg.limb("leg", (1.2, 2.8, 1.65), (1.22, 1.5, 1.7), (1.25, 0.55, 1.7))
    nails = k.ball("ivory", (0.22, 0.26, 0.12), (0, 0.3, 0.82), 8).turn(y=-36).ring(3, arc=72)
    trunk = k.ball(color, (2.3, 2.1, 3.3), (0, 3.3, 0)) + leg.mirror("xz")
    return trunk, nails.move(1.25, 0, -1.7).row(2, z=3.4).mirror()


def tufted_tail(color, tuft):
    tail = k.tube(color, [(0, 4, -3), (0, 3.8, -3.6), (0, 2.9, -3.9)], 0.15)
    return (tail + k.ball(tuft, (0.24, 0.4, 0.24), (0, 2.7, -3.9))).limb("tail")


@k.recipe("rhinoceros", main="grey", turn=58)
def rhinoceros():
    trunk, nails = barrel_body("grey")
    body = k.blend(
        trunk,
        k.ball("grey", (1.7, 1.7, 1.5), (0, 4.1, 1.6)),
        k.ball("grey", (1.45, 1.5, 1.6), (0, 4.2, 3.6)),
        k.ball("grey", (1.15, 1.08, 1.4), (0, 3.5, 5.2)),
        soft=0.4,
        triangles=2800,
    )
    face = inset_eyes(body, (1.25, 4.6, 4.4), 0.28)
    face += k.seam("slate", body, [(1.15, 3.4, 4.9), (0.95, 3.05, 5.8), (0, 3.05, 6.5)], 0.05).mirror()
    face += k.stick(body, k.ball("slate", (0.12, 0.16, 0.05)), (0.52, 3.75, 0), "z").mirror()
    horns = k.tube("ivory", [(0, 4.1, 5.7), (0, 5.4, 6.3), (0, 6.8, 6.2)], [0.68, 0.42, 0.07])
    horns += k.tube("ivory", [(0, 4.9, 4.6), (0, 5.6, 4.85), (0, 6.1, 4.85)], [0.44, 0.26, 0.07])
    ears = k.ear("grey", "pink", 1.35, 0.9).turn(y=15, z=-25).move(0.85, 5.3, 3.1).mirror()
    whole = body + nails.moving_with(body) + face + horns + ears + tufted_tail("grey", "slate")
    return whole.head((0, 4.1, 2.9), (0, 4.4, 5), amount=0.6)


@k.recipe("hippo", main="lilac", turn=42)
def hippo():
    trunk, nails = barrel_body("lilac")
    body = k.blend(
        trunk,
        k.ball("lilac", (1.6, 1.6, 1.55), (0, 4.7, 3.2)),
        k.box("lilac", (3.7, 2, 2.7), (0, 4.1, 5), 0.97),
        k.ball("lilac", (1.5, 0.8, 1.45), (0, 3.05, 4.4)),
        (k.ball("lilac", 0.42, (0.8, 5.05, 5.6)) + k.ball("lilac", 0.55, (0.7, 5.85, 3.85))).mirror(),
        soft=0.25,
        triangles=3200,
    )
    face = inset_eyes(body, (0.75, 5.95, 0), 0.36, "white", "z")
    face += k.stick(body, k.ball("purple", (0.2, 0.2, 0.07)), (0.85, 5.3, 6)).mirror()
    face += k.seam("purple", body, [(1.8, 4, 4.2), (1.6, 3.4, 4.9), (1.05, 3.2, 5.6), (0, 3.15, 5.8)], 0.06).mirror()
    teeth = k.capsule("white", (0.95, 3.5, 5.8), (0.95, 2.95, 5.88), 0.25).mirror()
    ears = k.ear("lilac", "rose", 0.9, 0.8, pointed=False).turn(z=-35).move(1.1, 5.7, 2.8).mirror()
    whole = body + nails.moving_with(body) + face + teeth + ears + tufted_tail("lilac", "purple")
    return whole.head((0, 4.2, 2.6), (0, 4.9, 4.5), amount=0.5)


@k.recipe("dinosaur", main="leaf", turn=62)
def dinosaur():
    trunk, nails = barrel_body("leaf")
    body = k.blend(
        trunk,
        k.tube("leaf", [(0, 3.7, 2), (0, 5.4, 3.5), (0, 7.6, 3.8), (0, 9.4, 4)], [1.5, 1.05, 0.85, 0.8]),
        k.ball("leaf", (1.25, 1.2, 1.35), (0, 9.9, 4.3)),
        k.ball("leaf", (1.1, 0.85, 1.2), (0, 9.55, 5.4)),
        k.tube("leaf", [(0, 3.4, -2), (0, 2.9, -4.2), (0, 3.2, -6), (0, 4.6, -7.3)], [1.6, 1, 0.6, 0.18]).limb(
            "tail", amount=0.8
        ),
        triangles=2800,
    )
    mouth = [(1.15, 9.65, 5), (1, 9.3, 5.6), (0.6, 9.25, 6.3), (0, 9.25, 6.5)]
    face = inset_eyes(body, (1.1, 10.3, 4.8), 0.4, "white") + k.seam("forest", body, mouth).mirror()
    face += k.stick(body, k.ball("forest", (0.09, 0.09, 0.04)), (0.36, 9.9, 0), "z").mirror()
    plate = k.puff("orange", k.polygon([(-0.75, -0.4), (0.75, -0.4), (0, 1.25)], 0.2), 0.45, view="x").turn(x=90)
    ridge = [(9.9, 2.9, 0.6), (8.7, 2.9, 0.65), (7.5, 2.8, 0.7), (6.3, 2.4, 0.75), (5.6, 1, 1), (5.5, -0.4, 1.1)]
    ridge += [(5.1, -1.8, 1.05), (4.5, -3.1, 0.9), (3.9, -4.3, 0.75), (3.8, -5.4, 0.6)]
    plates = [k.stick(body, plate.scale(size), (0, y, z)) for y, z, size in ridge]
    places = [(0, 4.1, 0.6), (0, 4.3, -0.8), (0, 3.3, -0.2), (0, 3.6, -1.7)]
    spots = k.stick(body, k.ball("green", (0.42, 0.38, 0.07), sides=12), places, "x").mirror()
    whole = (
        body.paint("lemon", k.spots((0, 5, 4.5), (0.7, 3.3, 1.5))) + face + (nails + plates).moving_with(body) + spots
    )
    return whole.head((0, 7, 3.7), (0, 9.9, 4.3))
