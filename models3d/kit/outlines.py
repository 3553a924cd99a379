"""Flat outlines: shapely polygons, so `|`, `-`, `&` and `.buffer` work on them."""

from collections.abc import Callable

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely import affinity
from shapely.geometry.base import BaseGeometry as Outline

from models3d.kit.curves import sides_for, spline

EMPTY = shapely.Polygon()


def polygon(points: ArrayLike, rounding: float = 0, smooth: bool = False, mirror: bool = False) -> Outline:
    """The outline through (x, y) points; `mirror` completes a right half that starts and ends on x = 0."""
    knots = np.asarray(points, float)
    if mirror:
        knots = np.concatenate([knots, knots[-2:0:-1] * (-1, 1)])
    outline = shapely.Polygon(spline(knots, closed=True) if smooth else knots).buffer(0)
    return soften(outline, rounding) if rounding else outline


def soften(outline: Outline, radius: float) -> Outline:
    """Round off all corners. Limbs and gaps narrower than twice the radius go."""
    return outline.buffer(-radius, 4).buffer(2 * radius, 4).buffer(-radius, 4).simplify(0.008)


def oval(radius: ArrayLike, at: ArrayLike = (0, 0)) -> Outline:
    radii = np.broadcast_to(radius, 2)
    angles = np.linspace(0, 2 * np.pi, sides_for(radii.max()) + 4, endpoint=False)
    return shapely.Polygon(np.column_stack([np.cos(angles), np.sin(angles)]) * radii + at)


def rectangle(size: ArrayLike, at: ArrayLike = (0, 0), rounding: float = 0) -> Outline:
    half = np.divide(size, 2) - rounding * 0.999
    return shapely.box(*(at - half), *(at + half)).buffer(rounding, 4)


def star(count: int, outer: float, inner: float, at: ArrayLike = (0, 0)) -> Outline:
    angles = np.arange(2 * count) * np.pi / count
    radii = np.tile([outer, inner], count)
    return shapely.Polygon(np.column_stack([radii * np.sin(angles), radii * np.cos(angles)]) + at)


def stroke(points: ArrayLike, width: float, smooth: bool = True) -> Outline:
    """A pen line with round ends."""
    return shapely.LineString(spline(points) if smooth else points).buffer(width / 2, 3)


def mirrored(outline: Outline) -> Outline:
    return outline | affinity.scale(outline, -1, 1, origin=(0, 0))


def outline_distance(outline: Outline) -> Callable[[np.ndarray], np.ndarray]:
    """The function from (n, 2) points to their distances from the outline, negative inside it."""
    rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(outline))]
    segments = np.concatenate([np.hstack([ring[:-1], np.diff(ring, axis=0)]) for ring in rings])
    shapely.prepare(outline)

    def distance(points: np.ndarray) -> np.ndarray:
        x, y = points.T.copy()
        nearest = np.full(len(points), np.inf)
        for x0, y0, dx, dy in segments:
            along = np.clip(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy + 1e-18), 0, 1)
            nearest = np.minimum(nearest, (x - x0 - along * dx) ** 2 + (y - y0 - along * dy) ** 2)
        return np.sqrt(nearest) * np.where(shapely.contains_xy(outline, x, y), -1, 1)

    return distance
