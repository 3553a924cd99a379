"""Buildings and structures."""

from models3d import kit as k


@k.recipe("house", main="cream")
def house():
    walls = k.slab("cream", k.polygon([(0, 0), (3.6, 0), (3.6, 4.4), (0, 7.4)], mirror=True), 6)
    tiles = k.box("red", (1.2, 0.3, 7), rounding=0.12).turn(z=-35).move(0.42, 7.35).row(5, x=0.85, y=-0.71)
    roof = tiles.mirror() + k.capsule("crimson", (0, 7.72, -3.4), (0, 7.72, 3.4), 0.26)
    chimney = k.box("brick", (1, 2.6, 1), (-2, 7.2, -0.6)) + k.box("stone", (1.3, 0.35, 1.3), (-2, 8.5, -0.6))
    arch = k.rectangle((1.5, 2.1), (0, 1.35)) | k.oval(0.75, (0, 2.4))
    door = k.slab("white", arch.buffer(0.18, 2), 0.2, (0, 0, 3)) + k.slab("teal", arch, 0.3, (0, 0, 3))
    door += k.ball("gold", 0.12, (0.45, 1.6, 3.2)) + k.box("stone", (2.3, 0.35, 1), (0, 0.17, 3.4))
    window = k.window(1.3, 1.5) + k.box("wood", (1.6, 0.3, 0.55), (0, -0.95, 0.1))
    windows = window.move(2.25, 2.5, 3).mirror("xz") + window.aim("x", (3.6, 2.5, 1.4)).mirror("xz")
    attic = k.rod("glass", (0, 5.2, 3), (0, 5.2, 3.06), 0.65) + k.torus("white", 0.68, 0.12, (0, 5.2, 3.05), "z")
    shrubs = (k.ball("green", 0.65, (2.9, 0.55, 3.5)) + k.ball("leaf", 0.48, (2.05, 0.42, 3.6))).mirror()
    return walls + roof + chimney + door + windows + attic + shrubs + k.box("stone", (7.4, 0.5, 6.2), (0, 0.25, 0))
