"""Solids that follow a line: tubes and lofts."""

from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from models3d.kit.curves import fillet, sides_for, spline
from models3d.kit.mesh import CREASE_DEG, band, surface, unit
from models3d.kit.shape import Part, Sdf, Shape, solid


def skin(color: str, rings: ArrayLike, crease_deg: float = CREASE_DEG) -> Shape:
    """The surface over (rings, points, 3) closed rings, capped at both ends."""
    rings = np.asarray(rings, float)
    first, last = (np.broadcast_to(ring.mean(axis=0), (1, *ring.shape)) for ring in rings[[0, -1]])
    return solid(surface(band(np.concatenate([first, rings, last])), color, crease_deg))


def _capsule_sdf(start: np.ndarray, end: np.ndarray) -> Sdf:
    """Between two (x, y, z, radius) points."""
    step = end - start

    def field(p: np.ndarray) -> np.ndarray:
        offsets = p - start[:3]
        along = np.clip(offsets @ step[:3] / (step[:3] @ step[:3]), 0, 1)
        return np.linalg.norm(offsets - along[:, None] * step[:3], axis=1) - start[3] - along * step[3]

    reach = np.concatenate([np.eye(3), -np.eye(3)]) * 1.2
    return Sdf(field, np.concatenate([tip[:3] + tip[3] * reach for tip in (start, end)]))


def tube(
    color: str, path: ArrayLike, radius: ArrayLike, rounding: float | None = None,
    flat_ends: bool = False, closed: bool = False, sides: int | None = None,
) -> Shape:  # fmt: skip
    """A hose through 2D or 3D points: a spline, or straight runs if `rounding` is given.

    `radius` is one number, one per point, or a few that are spread along the points.
    """
    points, radii = np.asarray(path, float), np.atleast_1d(radius)
    points = np.pad(points, ((0, 0), (0, 3 - points.shape[1])))
    radii = np.interp(np.linspace(0, 1, len(points)), np.linspace(0, 1, len(radii)), radii)
    line = np.column_stack([points, radii])
    if rounding is None:
        line = spline(line, closed, tolerance=0.022)
    else:
        if closed:
            middle = (line[:1] + line[-1:]) / 2
            line = np.concatenate([middle, line, middle])
        line = fillet(line, rounding) if rounding else line
    sdfs = tuple(_capsule_sdf(start, end) for start, end in pairwise(line))
    centers, radii = line[:, :3], np.maximum(line[:, 3], 0)
    steps = unit(np.diff(centers, axis=0))
    ends = (steps[-1:], steps[:1]) if closed else (steps[:1], steps[-1:])
    tangents = unit(np.concatenate([ends[0], steps]) + np.concatenate([steps, ends[1]]))

    across = [np.eye(3)[np.abs(tangents).max(axis=0).argmin()]]
    for tangent in tangents:  # carried along, so that the tube does not twist
        across.append(unit(across[-1] - (across[-1] @ tangent) * tangent))
    u = np.array(across[1:])[:, None]
    angles = np.linspace(0, 2 * np.pi, sides or max(6, sides_for(radii.max()) - 2), endpoint=False)[:, None]
    spokes = radii[:, None, None] * (u * np.cos(angles) + np.cross(tangents[:, None], u) * np.sin(angles))
    rings = centers[:, None] + spokes
    if closed:
        return Shape((Part(surface(band(np.concatenate([rings[:-1], rings[:1]])), color, 70), sdfs),))
    if not flat_ends:
        domes = []
        for end, outwards in ((0, -1), (-1, 1)):
            rises = np.linspace(0, np.pi / 2, 2 + int(5 * np.sqrt(radii[end])))[1:, None, None]
            tip = outwards * tangents[end] * radii[end]
            domes.append(centers[end] + spokes[end] * np.cos(rises) + tip * np.sin(rises))
        rings = np.concatenate([domes[0][::-1], rings, domes[1]])
    return Shape((Part(skin(color, rings, 70).corners, sdfs, path=points),))


def capsule(color: str, start: ArrayLike, end: ArrayLike, radius: float, end_radius: float | None = None) -> Shape:
    return tube(color, [start, end], [radius, radius if end_radius is None else end_radius])


def loft(color: str, sections: ArrayLike, squareness: float = 2, sides: int = 28) -> Shape:
    """A body along z through (z, half width, bottom y, top y) sections: ovals, or boxier from 3 to 6."""
    z, half_width, bottom, top = spline(sections).T[..., None]
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    reach = (np.abs(np.cos(angles)) ** squareness + np.abs(np.sin(angles)) ** squareness) ** (-1 / squareness)
    x = np.maximum(half_width, 0) * reach * np.cos(angles)
    y = (top + bottom) / 2 + np.maximum(top - bottom, 0) / 2 * reach * np.sin(angles)
    return skin(color, np.stack([x, y, z + 0 * x], axis=2))
