"""Regions of space to paint. Combine them with `&`, `|` and `~`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from models3d.kit.mesh import unit
from models3d.kit.outlines import Outline, outline_distance
from models3d.kit.splitting import Field, split_along


def direction(axis: str | ArrayLike) -> np.ndarray:
    """The unit vector that "x", "-z" or (1, 1, 0) means."""
    if isinstance(axis, str):
        return np.eye(3)["xyz".index(axis[-1])] * (-1 if axis[0] == "-" else 1)
    return unit(axis)


@dataclass(frozen=True)
class Region:
    """Boundaries, and the rule that picks triangles from their (m, boundaries) table of being inside each."""

    fields: tuple[Field, ...]
    choose: Callable[[np.ndarray], np.ndarray] = lambda sides: sides[:, 0]

    def __invert__(self) -> Region:
        return Region(self.fields, lambda sides: ~self.choose(sides))

    def __and__(self, other: Region) -> Region:
        own = len(self.fields)
        return Region(self.fields + other.fields, lambda s: self.choose(s[:, :own]) & other.choose(s[:, own:]))

    def __or__(self, other: Region) -> Region:
        return ~(~self & ~other)

    def split(self, corners: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The triangles cut along the boundaries, and which of them are in the region."""
        sides = np.empty((len(corners), 0), bool)
        pieces = corners
        for field in self.fields:
            pieces, source, inside = split_along(pieces, lambda p, field=field: field(p) + 1e-4)  # off any vertex
            sides = np.column_stack([sides[source], inside])
        chosen = self.choose(sides)
        if chosen.all() or not chosen.any():
            return corners.copy(), np.full(len(corners), chosen[0])
        return pieces, chosen


def where(distance: Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]) -> Region:
    """Wherever `distance(x, y, z)` is negative; it should change by about 1 per unit."""
    return Region((lambda points: distance(*points.T),))


def below(level: float, axis: str | ArrayLike = "y") -> Region:
    normal = direction(axis)
    return Region((lambda points: points @ normal - level,))


def above(level: float, axis: str | ArrayLike = "y") -> Region:
    return ~below(level, axis)


def between(low: float, high: float, axis: str | ArrayLike = "y") -> Region:
    return above(low, axis) & below(high, axis)


def stripes(start: float, stop: float, count: int, axis: str | ArrayLike = "y", fill: float = 0.5) -> Region:
    """`count` bands, the first beginning at `start` and the last ending at `stop`."""
    pitch = (stop - start) / (count - 1 + fill)
    levels = [start + pitch * (band + edge) for band in range(count) for edge in (0, fill)]
    fields = tuple(below(level, axis).fields[0] for level in levels)
    return Region(fields, lambda sides: sides.sum(axis=1) % 2 == 1)


def wedges(count: int, axis: str = "y") -> Region:
    """Every other one of 2 × `count` equal slices around an axis, as on a beach ball."""
    angles = np.arange(count) * np.pi / count
    normals = [np.roll([0, np.cos(angle), np.sin(angle)], "xyz".index(axis)) for angle in angles]
    return Region(tuple(below(0, n).fields[0] for n in normals), lambda sides: sides.sum(axis=1) % 2 == 1)


def spots(centers: ArrayLike, radius: ArrayLike, mirror: bool = False) -> Region:
    """Inside an ellipsoid, of one radius or (rx, ry, rz), at one centre or at each of several."""
    middles, radii = np.atleast_2d(centers), np.broadcast_to(radius, 3)
    if mirror:
        middles = np.concatenate([middles, middles * (-1, 1, 1)])
    return Region((lambda p: (np.linalg.norm((p[:, None] - middles) / radii, axis=2).min(1) - 1) * radii.min(),))


def stencil(outline: Outline, view: str = "z") -> Region:
    """An outline sprayed right through the shape. It is in (x, y) for "z", (z, y) for "x", (x, z) for "y"."""
    columns = {"z": [0, 1], "x": [2, 1], "y": [0, 2]}[view]
    distance = outline_distance(outline)
    return Region((lambda points: distance(points[:, columns]),))
