"""Smooth unions of solids, by signed distance fields and marching cubes."""

from collections.abc import Iterable

import numpy as np
from fast_simplification import simplify
from scipy.ndimage import map_coordinates
from skimage.measure import marching_cubes

from models3d.kit.binding import Binding
from models3d.kit.mesh import COLOR, unit
from models3d.kit.regions import Region
from models3d.kit.shape import Part, Sdf, Shape, group

FAR = 9.0


def _distances(part: Part, origin: np.ndarray, cell: float, size: np.ndarray, reach: float) -> np.ndarray:
    """The part's distance field on the grid, worked out only within `reach` of each of its solids."""
    if not part.sdfs:
        raise ValueError("Only balls, boxes, rods, lathes, tubes and slabs blend, and only before a warp or a cut.")
    grid = np.full(size, FAR, np.float32)
    for sdf in part.sdfs:
        low = np.maximum((sdf.extent.min(axis=0) - reach - origin) // cell, 0).astype(int)
        high = np.minimum((sdf.extent.max(axis=0) + reach - origin) // cell + 2, size).astype(int)
        window = tuple(map(slice, low, high))
        points = np.mgrid[window].reshape(3, -1).T * cell + origin
        grid[window] = np.minimum(grid[window], sdf.field(points).reshape(high - low))
    return grid


def _smooth_min(a: np.ndarray, b: np.ndarray, soft: float) -> np.ndarray:
    """The quadratic smooth minimum, as Inigo Quilez describes it."""
    return np.minimum(a, b) - np.maximum(soft - np.abs(a - b), 0) ** 2 / (4 * soft)


def blend(
    *shapes: Shape | Iterable[Shape],
    soft: float = 0.5,
    triangles: int = 2400,
    carve: Shape | None = None,
    cells: int = 64,
) -> Shape:
    """Melt solids together over about `soft`, and scoop `carve` out. Each keeps its colour.

    The work is done on a grid of `cells` cubed, so details under a fortieth of the body are lost.
    """
    whole = group(shapes)
    low, high = whole.bounds + np.array([[-1], [1]]) * soft / 2
    cell = np.prod(high - low) ** (1 / 3) / cells
    origin, size = low - 2.013 * cell, ((high - low) / cell).astype(int) + 6
    body = np.full(size, FAR, np.float32)
    nearest: dict[tuple, np.ndarray] = {}
    for part in whole.parts:
        grid = _distances(part, origin, cell, size, 1.2 * soft + 2 * cell)
        body = _smooth_min(body, grid, soft)
        color = tuple(part.corners[0, 0, COLOR])
        nearest[color] = np.minimum(nearest.get(color, FAR), grid)
    for part in carve.parts if carve else ():
        body = -_smooth_min(-body, _distances(part, origin, cell, size, soft + 2 * cell), soft / 2)

    def sample(grid: np.ndarray, points: np.ndarray) -> np.ndarray:
        return map_coordinates(grid, ((points - origin) / cell).T, order=1, mode="nearest")

    points, faces, _, _ = marching_cubes(body, 0)
    points, faces = simplify(points.astype(float), faces, target_count=min(triangles, len(faces) - 1), agg=5)
    points = points * cell + origin
    normals = unit(np.column_stack([sample(slope, points) for slope in np.gradient(body)]))
    first, *others = nearest
    corners = np.column_stack([points, normals, np.broadcast_to(first, points.shape)])[faces]
    painted = nearest[first]
    for color in others:
        lead = np.clip(nearest[color] - painted, -1, 1)
        corners, inside = Region((lambda p, lead=lead: sample(lead, p) / 2,)).split(corners)
        corners[inside, :, COLOR] = color
        painted = np.minimum(painted, nearest[color])
    return Shape((Part(corners, bindings=_blended_bindings(whole, max(soft, 0.35))),))


def _blended_bindings(whole: Shape, soft: float) -> tuple[Binding, ...]:
    """Each limb takes the surface that is nearer to its own solids than to the rest."""
    bindings = {binding.key: binding for part in whole.parts for binding in part.bindings}

    def solids(key: tuple, own: bool) -> tuple[Sdf, ...]:
        return tuple(sdf for p in whole.parts if any(b.key == key for b in p.bindings) == own for sdf in p.sdfs)

    return tuple(Binding(b.limb, soft, own=solids(key, True), others=solids(key, False)) for key, b in bindings.items())
