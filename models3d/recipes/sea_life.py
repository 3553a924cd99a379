"""Animals of the sea and the shore."""

from models3d import kit as k


@k.recipe("fish", "hover", main="orange", turn=65)
def fish():
    body = k.loft(
        "orange",
        [
            (-3.2, 0.2, -0.5, 0.5),
            (-2, 0.7, -1.3, 1.4),
            (0.4, 1.3, -2.2, 2.4),
            (2.6, 1.05, -1.6, 1.7),
            (3.8, 0.45, -0.7, 0.45),
            (4, 0, -0.15, -0.15),
        ],
    )
    eyes = k.eyes(body, (0, 0.55, 2.65), 0.52, "white", side="x")
    body = body.paint("cream", k.below(-1.2))
    scale = k.tube("amber", k.arc(0.42, 110, 250, (0.25, 0)), 0.06)
    rows = [(0, y, z) for z, ys in ((0.6, (0.4, 1.3)), (-0.3, (-0.9, 0, 0.9)), (-1.2, (-0.45, 0.45))) for y in ys]
    scales = k.stick(body, scale.turn(z=180), rows, "x")
    gill = k.seam("brick", body, [(0, 1.3, 1.9), (0, 0.1, 1.45), (0, -1.1, 1.9)], 0.05, "x")
    tail = k.polygon(
        [(-2.7, 0.4), (-4, 1.7), (-5.4, 2.2), (-5, 0.9), (-4.6, 0), (-5, -0.9), (-5.4, -2.2), (-4, -1.7), (-2.7, -0.4)],
        smooth=True,
    )
    dorsal = k.polygon([(1.9, 1.7), (0.6, 3.2), (-1.2, 3.2), (-1.3, 2.3), (-2.1, 1.2)], smooth=True)
    ventral = k.polygon([(0.4, -1.9), (-0.7, -2.9), (-1.6, -2.7), (-1.5, -1.3)], smooth=True)
    fins = [k.puff("red", outline, 0.45, view="x") for outline in (tail, dorsal, ventral)]
    flipper = k.ball("red", (0.12, 0.48, 0.9), (0, 0, -0.7)).turn(x=-25, y=-30).move(1.2, -0.6, 1.3)
    lips = k.ball("coral", (0.42, 0.17, 0.3), (0, 0.13, 0)).mirror("y").move(0, -0.15, 3.9)
    return body + eyes + fins + (scales + gill + flipper).mirror() + lips
