"""Putting details on a surface without working out where it is."""

import numpy as np
from numpy.typing import ArrayLike

from models3d.kit.curves import spline
from models3d.kit.mesh import NORMAL, POSITION, face_normals, unit
from models3d.kit.regions import direction
from models3d.kit.shape import Shape
from models3d.kit.sweeps import tube


def touch(body: Shape, near: ArrayLike, side: str | ArrayLike | None = None) -> tuple[np.ndarray, np.ndarray]:
    """The point of the surface nearest to `near`, and its normal.

    With a `side`, it is instead the point that someone far off on that side sees in line with `near`.
    """
    corners, target = body.corners, np.asarray(near, float) + 1e-6
    points, areas = corners[..., POSITION], face_normals(corners)
    rays = unit(areas) if side is None else direction(side)
    weights = (np.cross(np.roll(points, -1, 1) - target, np.roll(points, -2, 1) - target) * rays[..., None, :]).sum(2)
    hit = (weights >= 0).all(axis=1) & (weights.sum(axis=1) > 1e-12)
    if side is None:
        weights = np.maximum(weights, 0) + 1e-15  # beside a triangle, settle for a point on its edge
    elif hit.any():
        corners, weights = corners[hit], weights[hit]
    else:
        raise ValueError(f"Seen from {side}, nothing is in line with {near}. The bounds are {body.bounds.tolist()}.")
    found = (corners * (weights / weights.sum(axis=1, keepdims=True))[..., None]).sum(axis=1)
    offsets = found[:, POSITION] - target
    best = found[(np.linalg.norm(offsets, axis=1) if side is None else -offsets @ rays).argmin()]
    return best[POSITION], unit(best[NORMAL])


def stick(body: Shape, detail: Shape, near: ArrayLike, side: str | ArrayLike | None = None, sink: float = 0) -> Shape:
    """Copies of `detail`, made at the origin and facing +z, on the surface at one point or at each of several."""
    spots = [touch(body, point, side) for point in np.atleast_2d(near)]
    return Shape() + (detail.aim(normal, point - sink * normal) for point, normal in spots)


def seam(
    color: str, body: Shape, path: ArrayLike, radius: ArrayLike = 0.06, side: str | ArrayLike | None = None
) -> Shape:
    """A cord laid on the surface along a spline: mouths, brows, piping, door lines."""
    line = spline(path, tolerance=0.002)
    run = np.r_[0, np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum()]
    stations = np.linspace(0, run[-1], 5 + int(run[-1] * 1.5))
    points = np.column_stack([np.interp(stations, run, axis) for axis in line.T])
    return tube(color, [touch(body, point, side)[0] for point in points], radius)
