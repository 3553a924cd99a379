"""Basic solids. Each takes its colour first."""

from itertools import product

import numpy as np
import shapely
from manifold3d import Manifold
from numpy.typing import ArrayLike

from models3d.kit.curves import arc, fillet, sides_for, spline
from models3d.kit.mesh import CREASE_DEG, assemble, band, from_manifold, surface, unit
from models3d.kit.outlines import outline_distance
from models3d.kit.shape import Shape, solid


def _revolved(profile: np.ndarray, sides: int) -> np.ndarray:
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    radius, height = profile[:, :1], profile[:, 1:]
    return band(np.stack([radius * np.sin(angles), height + 0 * angles, radius * np.cos(angles)], axis=2))


def ball(color: str, radius: ArrayLike, at: ArrayLike = (0, 0, 0), sides: int | None = None) -> Shape:
    """A sphere, or an ellipsoid of radii (rx, ry, rz)."""
    radii = np.broadcast_to(radius, 3).astype(float)
    sides = sides or sides_for(radii.mean())
    latitudes = np.linspace(0, np.pi, sides // 2 + 1)
    points = _revolved(np.column_stack([np.sin(latitudes), -np.cos(latitudes)]), sides)
    points = np.delete(points, np.r_[0 : 2 * sides : 2, 1 - 2 * sides : 0 : 2], axis=0)  # slivers at the poles

    def field(p: np.ndarray) -> np.ndarray:
        level = np.linalg.norm(p / radii, axis=1) + 1e-9
        return level * (level - 1) / (np.linalg.norm(p / radii**2, axis=1) + 1e-9)

    return solid(assemble(points * radii, unit(points / radii), color), field).move(*at)


def box(color: str, size: ArrayLike, at: ArrayLike = (0, 0, 0), rounding: float = 0.08) -> Shape:
    """A box of full `size`, centred on `at`. With no rounding it costs only 12 triangles."""
    half = np.broadcast_to(size, 3) / 2
    rounding = min(rounding, 0.98 * half.min())
    core = half - rounding
    steps = 1 if rounding < 0.15 else 3 if rounding < 0.7 else 5
    octant = unit([step for step in product(range(steps + 1), repeat=3) if sum(step) == steps])
    points = np.concatenate([(core + rounding * octant) * signs for signs in product((-1, 1), repeat=3)])
    triangles = from_manifold(Manifold.hull_points(points))

    def field(p: np.ndarray) -> np.ndarray:
        beyond = np.abs(p) - core
        return np.linalg.norm(np.maximum(beyond, 0), axis=1) + np.minimum(beyond.max(axis=1), 0) - rounding

    normals = unit(triangles - np.clip(triangles, -core, core))
    corners = assemble(triangles, normals, color) if rounding else surface(triangles, color)
    return solid(corners, field).move(*at)


def lathe(
    color: str, profile: ArrayLike, at: ArrayLike = (0, 0, 0), rounding: float | None = None, sides: int | None = None
) -> Shape:
    """Spin (radius, y) points about the y axis: a spline, or straight lines if `rounding` is given.

    Ends off the axis are capped, unless they meet each other. Up to 8 `sides` give flat facets.
    """
    line = np.asarray(profile, float)
    is_loop = np.allclose(line[0], line[-1])
    if rounding is None:
        line = spline(line[:-1], closed=True) if is_loop else spline(line)
    if not is_loop:
        line = np.concatenate([line[:1] * (0, 1), line, line[-1:] * (0, 1)])
        line = line[np.r_[True, np.diff(line, axis=0).any(axis=1)]]
    if rounding:
        line = fillet(line, rounding)
    line[:, 0] = np.maximum(line[:, 0], 0)

    def field(p: np.ndarray) -> np.ndarray:
        halves = [shapely.Polygon(line * (side, 1)).buffer(1e-6, 1) for side in (1, -1)]
        section = shapely.union_all(halves).simplify(1e-4)
        return outline_distance(section)(np.column_stack([np.hypot(p[:, 0], p[:, 2]), p[:, 1]]))

    crease = 20 if sides and sides <= 8 else CREASE_DEG
    return solid(surface(_revolved(line, sides or sides_for(line[:, 0].max())), color, crease), field).move(*at)


def rod(
    color: str, start: ArrayLike, end: ArrayLike, radius: float, end_radius: float | None = None,
    rounding: float = 0, sides: int | None = None,
) -> Shape:  # fmt: skip
    """A cylinder between two points, or a cone if the radius changes."""
    axis = np.subtract(end, start)
    profile = [(radius, 0), (radius if end_radius is None else end_radius, np.linalg.norm(axis))]
    return lathe(color, profile, rounding=rounding, sides=sides).turn(x=90).aim(axis, start)


def torus(color: str, radius: float, thickness: float, at: ArrayLike = (0, 0, 0), axis: str | ArrayLike = "y") -> Shape:
    """A ring around `axis`; `thickness` is the radius of its wire."""
    return lathe(color, arc(thickness, center=(radius, 0)), rounding=0).turn(x=90).aim(axis, at)
