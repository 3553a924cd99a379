"""What drives on roads, rails and fields."""

from models3d import kit as k


@k.recipe("car (sedan)", "bounce", main="red", turn=55)
def car():
    body = k.loft(
        "red",
        [
            (-5, 1.5, 1, 2.1),
            (-4.7, 1.95, 0.65, 2.5),
            (-2, 2.05, 0.55, 2.65),
            (2, 2.05, 0.55, 2.6),
            (4.6, 1.95, 0.65, 2.3),
            (5, 1.5, 0.9, 1.95),
        ],
        squareness=5,
        sides=36,
    )
    cabin = k.hull(
        "red", k.box("red", (3.7, 0.8, 5.8), (0, 2.2, -0.45), 0.39), k.box("red", (3.1, 0.8, 3.4), (0, 3.7, -0.6), 0.39)
    )
    side = k.polygon([(-2.7, 2.75), (1.75, 2.75), (0.8, 3.7), (-2, 3.7)], 0.15) - k.rectangle((0.24, 9), (-0.55, 0))
    screen = k.polygon([(0, 2.75), (1.45, 2.75), (1.2, 3.75), (0, 3.75)], 0.15, mirror=True)
    cabin = cabin.paint("glass", k.stencil(side, "x")).paint("glass", k.stencil(screen))
    lamps = k.stick(body, k.ball("lemon", (0.4, 0.3, 0.16)), (1.25, 1.7, 0), "z")
    lamps += k.stick(body, k.ball("amber", (0.4, 0.2, 0.12)), (1.25, 1.8, 0), "-z")
    trim = k.stick(body, k.box("silver", (0.45, 0.12, 0.16)), [(0, 2.15, -0.1), (0, 2.15, -1.8)], "x")
    trim += k.seam("crimson", body, [(0, 2.4, -0.55), (0, 0.9, -0.55)], 0.03, "x") + k.ball(
        "red", (0.3, 0.2, 0.14), (2.1, 2.8, 1.6)
    )
    body = k.cut(body, k.rod("charcoal", (1.3, 1, 3), (3, 1, 3), 1.17).mirror("xz"))
    bumpers = k.box("silver", (3.9, 0.4, 0.7), (0, 0.95, 4.85), 0.19).mirror("z")
    grille = k.box("charcoal", (1.4, 0.45, 0.2), (0, 1.55, 4.96))
    return body + cabin + (lamps + trim).mirror() + bumpers + grille + k.wheel(1, 0.75).move(1.75, 1, 3).mirror("xz")
