"""Musical instruments."""

from models3d import kit as k


@k.recipe("guitar", "sway", main="ginger")
def guitar():
    outline = k.polygon(
        [(0, 0), (1.6, 0.35), (2.25, 1.7), (1.5, 3.25), (1.7, 4.4), (1.1, 5.3), (0, 5.45)], smooth=True, mirror=True
    )
    body = k.slab("brown", outline, 1.1, rounding=0.15) + k.slab("ginger", outline.buffer(-0.1), 0.1, (0, 0, 0.55))
    hole = k.slab("black", k.oval(0.66), 0.04, (0, 3.6, 0.61)) + k.torus("ivory", 0.74, 0.06, (0, 3.6, 0.6), "z")
    neck = k.box("wood", (0.7, 4.6, 0.45), (0, 7.4, 0.35), 0.2) + k.box(
        "cocoa", (0.72, 5.2, 0.14), (0, 6.9, 0.63), 0.03
    )
    frets = k.box("silver", (0.72, 0.04, 0.05), (0, 4.7, 0.71), 0).row(10, y=0.52)
    head = k.box("chestnut", (1, 1.6, 0.35), (0, 10.25, 0.48), 0.16)
    peg = k.rod("gold", (0.4, 9.8, 0.48), (0.7, 9.8, 0.48), 0.05) + k.ball(
        "ivory", (0.15, 0.17, 0.08), (0.78, 9.8, 0.48)
    )
    peg += k.ball("gold", 0.08, (0.27, 9.8, 0.68))
    bridge = k.box("cocoa", (1.6, 0.4, 0.25), (0, 1.6, 0.68))
    strings = k.rod("ivory", (-0.27, 1.6, 0.77), (-0.27, 9.7, 0.75), 0.018, sides=4).row(6, x=0.108)
    return (body + hole + neck + frets + head + peg.row(3, y=0.45).mirror() + bridge + strings).turn(x=-8, z=-18)
