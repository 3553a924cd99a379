"""What flies or floats."""

import numpy as np

from models3d import kit as k


@k.recipe("airplane", "hover", main="white", turn=40)
def airplane():
    sections = [
        (-5.5, 0.1, 0.45, 0.7),
        (-3.5, 0.62, -0.4, 0.85),
        (-1, 0.92, -0.92, 0.92),
        (3, 0.92, -0.92, 0.92),
        (4.3, 0.68, -0.78, 0.55),
        (5.05, 0.3, -0.52, 0.02),
        (5.2, 0, -0.27, -0.27),
    ]
    fuselage = k.loft("white", sections).paint("blue", k.below(-0.3))
    fuselage = fuselage.paint("navy", k.spots((0.28, 0.5, 4.15), (0.42, 0.3, 0.36), mirror=True))
    portholes = k.stick(
        fuselage, k.ball("navy", (0.15, 0.2, 0.04)), [(0, 0.25, z) for z in np.linspace(-2.4, 3, 9)], "x"
    )
    wing = k.puff("mist", k.polygon([(0, 1.9), (5.8, -1.1), (5.8, -1.9), (0, -0.9)], 0.25), 0.45, view="y")
    wing = wing.paint("red", k.above(5, "x")).turn(z=7).move(y=-0.4)
    tailplane = k.puff(
        "mist", k.polygon([(0, -3.7), (2.3, -5.1), (2.3, -5.7), (0, -5.1)], 0.15), 0.25, (0, 0.55, 0), "y"
    )
    fin = k.puff("red", k.polygon([(-2.9, 0.5), (-4.9, 3.1), (-5.7, 3.1), (-5.1, 0.5)], 0.18), 0.36, view="x")
    engine = k.lathe("blue", [(0.25, -0.9), (0.48, -0.1), (0.46, 0.8)]).turn(x=90) + k.torus(
        "silver", 0.4, 0.09, (0, 0, 0.8), "z"
    )
    engine += k.ball("charcoal", (0.38, 0.38, 0.08), (0, 0, 0.8))
    return (fuselage + fin + (portholes + wing + tailplane + engine.move(2.3, -0.62, 0.7)).mirror()).turn(x=-8)


@k.recipe("sailboat", "rock", main="red", turn=65)
def sailboat():
    whole = k.loft(
        "red",
        [(-4, 1.15, 0.7, 3), (-1.5, 1.7, 0, 3.6), (1.5, 1.55, 0, 3.6), (3.7, 0.7, 0.8, 3), (4.8, 0, 1.9, 1.9)],
        2.5,
    )
    hull = k.cut(whole, k.box("sand", (6, 4, 12), (0, 3.9, 0), 0)).paint("white", k.between(1.25, 1.55))
    cabin = k.box("white", (1.7, 1.1, 2.4), (0, 2, -1), 0.3)
    cabin += k.ball("navy", (0.05, 0.16, 0.16), (0.85, 2.2, -1.6)).row(3, z=0.6).mirror()
    spars = k.capsule("wood", (0, 1.8, 0.6), (0, 11, 0.6), 0.14, 0.1) + k.capsule("wood", (0, 3, 0.6), (0, 3, -4), 0.11)
    spars += k.rod("brown", (0, 1.9, 4.6), (0, 9.8, 0.6), 0.04)
    main = k.puff("white", k.polygon([(0.45, 3.2), (0.45, 10.2), (-2, 7.2), (-3.9, 3.2)], 0.06), 0.45, view="x")
    jib = k.puff("yellow", k.polygon([(0.9, 2.9), (4.25, 2.55), (0.9, 9.1)], 0.06), 0.4, view="x")
    pennant = k.slab("red", k.polygon([(0.55, 10.9), (0.55, 10.3), (-0.9, 10.6)]), 0.08, view="x")
    return hull + cabin + spars + main.paint("blue", k.stripes(4.2, 5.9, 2)) + jib + pennant
