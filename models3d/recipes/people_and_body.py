"""People, characters and parts of the body."""

from models3d import kit as k


@k.recipe("hand", "sway", main="skin", turn=-10)
def hand():
    palm = k.box("skin", (3.7, 3.9, 1.3), (0, 3.9, 0), 0.65) + k.ball("skin", (1, 1.4, 0.75), (-1, 3.1, 0.3))
    palm += k.rod("skin", (0, 0.6, 0), (0, 3, 0), 1.3).scale(z=0.72)
    fingers = [
        k.tube("skin", [(x, 5.2, 0), (x + 0.55 * lean, 2.6 + tip * 0.53, 0), (x + lean, tip, 0.35)], [0.54, 0.47])
        for x, lean, tip in [(-1.4, -0.75, 9), (-0.45, -0.15, 9.7), (0.5, 0.55, 9.2), (1.4, 1.3, 7.9)]
    ]
    thumb = k.tube("skin", [(-1.2, 2.9, 0.2), (-2.7, 4, 0.4), (-3.7, 5.4, 0.4)], [0.8, 0.56, 0.47])
    flesh = k.blend(
        palm, fingers, thumb, soft=0.35, triangles=3000, carve=k.ball("skin", (1.2, 1.2, 0.4), (0.3, 4.2, 0.9))
    )
    creases = k.seam("tan", flesh, [(-1.3, 4.6, 0), (-0.3, 3.9, 0), (0, 2.6, 0)], 0.03, "z")
    creases += k.seam("tan", flesh, [(-0.6, 5.2, 0), (0.4, 4.8, 0), (1.5, 4.7, 0)], 0.03, "z")
    return flesh + creases + k.rod("blue", (0, 0, 0), (0, 1.2, 0), 1.6, rounding=0.3).scale(z=0.78)


@k.recipe("snowman", "rock", main="white")
def snowman():
    snow = k.ball("white", (2.5, 2.3, 2.5), (0, 2.1, 0)) + k.ball("white", 1.85, (0, 5, 0))
    snow += k.ball("white", 1.45, (0, 7.6, 0))
    coal = k.stick(snow, k.ball("charcoal", (0.22, 0.22, 0.14)), [(0, y, 0) for y in (5.4, 4.5, 3.1)], "z")
    coal += k.stick(snow, k.ball("charcoal", 0.09), [(x, y, 0) for x, y in k.arc(0.75, 215, 325, (0, 7.6))], "z")
    nose = k.rod("orange", (0, 7.55, 1.3), (0, 7.5, 2.9), 0.27, 0.04, rounding=0.04)
    hat = k.lathe("charcoal", [(1.65, 0), (1.65, 0.18), (1, 0.18), (1.1, 1.8)], rounding=0.08)
    hat = hat.paint("red", k.between(0.28, 0.7)).turn(z=-8).move(0.1, 8.6)
    scarf = k.torus("red", 1.15, 0.38, (0, 6.45, 0))
    scarf += k.tube("red", [(0.8, 6.4, 1.1), (1.1, 5.6, 1.5), (1.2, 4.6, 1.5)], 0.33).paint(
        "white", k.stripes(4.6, 5.5, 2)
    )
    arm = k.tube("brown", [(1.5, 5.3), (3, 5.9), (4.2, 7)], [0.14, 0.09])
    arm += k.tube("brown", [(3.3, 7.1), (3.4, 6.2), (4.4, 6.1)], 0.08, rounding=0)
    return snow + coal + k.eyes(snow, (0.52, 8, 0), 0.2, side="z") + nose + hat + scarf + arm.mirror()
