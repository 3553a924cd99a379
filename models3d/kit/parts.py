"""Details that many models share."""

import numpy as np
from numpy.typing import ArrayLike

from models3d.kit.extrusions import puff
from models3d.kit.outlines import polygon
from models3d.kit.regions import above
from models3d.kit.shape import Shape
from models3d.kit.solids import ball, box, lathe, rod
from models3d.kit.sticking import stick
from models3d.kit.sweeps import skin


def eye(radius: float, iris: str | None = None) -> Shape:
    """A glossy bead facing +z, set in a ring of `iris` colour if one is given."""
    bead = ball("black", (0.9, 1, 0.55), sides=12) + ball("white", (0.27, 0.27, 0.14), (0.2, 0.4, 0.44), sides=8)
    if iris:
        bead = ball(iris, (0.95, 1, 0.4), sides=14) + bead.scale(0.7).move(z=0.2)
    return bead.scale(radius)


def eyes(head: Shape, near: ArrayLike, radius: float, iris: str | None = None, side: str | None = None) -> Shape:
    """A pair of eyes: one on the surface at `near`, and its mirror image."""
    return stick(head, eye(radius, iris), near, side).mirror()


def wheel(radius: float, width: float, hub: str = "silver", spokes: int = 5) -> Shape:
    """A tyre on a hub, at the origin, with its axle along x and its outer face towards +x."""
    r, w = radius, width / 2
    tyre = lathe("charcoal", [(r, -w), (r, w), (0.62 * r, w)], rounding=0.16 * r)
    rim = lathe(hub, [(0.62 * r, 0), (0.62 * r, 1.1 * w), (0.2 * r, 1.1 * w), (0.14 * r, 1.3 * w)], rounding=0)
    gaps = rod("slate", (0.4 * r, w, 0), (0.4 * r, 1.14 * w, 0), 0.12 * r).ring(spokes)
    return (tyre + rim + gaps).turn(z=-90).limb("wheel", (0, 0, 0), (radius, 0, 0))


def window(width: float, height: float, frame: str = "white", panes: tuple[int, int] = (2, 2)) -> Shape:
    """A framed window at the origin, facing +z."""
    bar, (across, up) = 0.09 * min(width, height), panes
    upright = box(frame, (bar, height + bar, 0.26), (-width / 2, 0, 0), 0).row(across + 1, x=width / across)
    level = box(frame, (width, bar, 0.24), (0, -height / 2, 0), 0).row(up + 1, y=height / up)
    return box("glass", (width, height, 0.1), rounding=0) + upright + level


def leaf(color: str, length: float, width: float, curl: float = 40, tip: str | None = None) -> Shape:
    """A light pointed blade that grows up from the origin and curls towards +z: leaves, petals, feathers."""
    t = np.array([0, 0.12, 0.28, 0.45, 0.62, 0.78, 0.9, 1])[:, None]
    spread = width / 2 * np.sin(np.pi * (0.06 + 0.94 * t))
    x, z = spread * [-1, -0.5, 0.5, 1, 0.5, -0.5], spread * [0.1, -0.08, -0.08, 0.1, 0.25, 0.25]
    blade = skin(color, np.stack([x, length * t + 0 * x, z], axis=2), 80)
    blade = blade.paint(tip, above(0.7 * length)) if tip else blade
    return blade.bend(curl) if curl else blade


def ear(color: str, inner: str, height: float, width: float, pointed: bool = True) -> Shape:
    """An ear that stands on the origin and opens towards +z."""
    half = [(0, -0.15), (0.46, 0), (0.36, 0.5), (0.1, 0.94), (0, 1)]
    if not pointed:
        half = [(0, -0.1), (0.36, 0.08), (0.5, 0.5), (0.33, 0.88), (0, 1)]
    outer = puff(color, polygon(np.multiply(half, (width, height)), smooth=True, mirror=True), 0.42 * width)
    return outer + ball(inner, (0.24 * width, 0.33 * height, 0.1 * width), (0, 0.42 * height, 0.14 * width))
