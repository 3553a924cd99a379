"""Birds."""

from models3d import kit as k


@k.recipe("duck", "rock", main="yellow", turn=55)
def duck():
    body = k.blend(
        k.ball("yellow", (2.5, 2, 3.2), (0, 2.9, -0.3)),
        k.ball("yellow", 1.9, (0, 3.1, 1.3)),
        k.tube("yellow", [(0, 3.2, -2), (0, 3.9, -3.3), (0, 5, -4.1)], [1.5, 0.9, 0.25]),
        k.capsule("yellow", (0, 4, 1.6), (0, 6.3, 1.8), 1.05),
        k.ball("yellow", 1.65, (0, 7, 1.9)),
        soft=0.7,
    )
    bill = k.ball("orange", (0.95, 0.3, 1.3), (0, 6.65, 3.8)) + k.ball("orange", (0.65, 0.5, 0.7), (0, 6.8, 3.3))
    bill = k.blend(bill, triangles=400, cells=24) + k.ball("orange", (0.75, 0.22, 1.1), (0, 6.3, 3.6))
    feathers = [
        (1.3, 0),
        (0.6, 1),
        (-1, 1),
        (-2.3, 1.2),
        (-2, 0.4),
        (-1.6, 0.2),
        (-1.7, -0.3),
        (-1.1, -0.45),
        (-0.8, -0.95),
        (0.6, -0.95),
    ]
    wing = k.puff("amber", k.polygon(feathers, smooth=True), 0.8, view="x").turn(y=5, z=10).move(2.35, 3.2, -0.1)
    web = k.polygon([(-0.25, -0.4), (0.25, -0.4), (1, 1.6), (0.4, 1.45), (0, 1.9), (-0.4, 1.45), (-1, 1.6)], 0.12)
    leg = k.slab("orange", web, 0.26, (0, 0.13, 0), 0.12, "y") + k.capsule("orange", (0, 0.25, 0), (0, 1.5, 0), 0.24)
    return body + bill + (wing + leg.turn(y=12).move(1, 0, 0.4)).mirror() + k.eyes(body, (1.1, 7.5, 3), 0.32)
