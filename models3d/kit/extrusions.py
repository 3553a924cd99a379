"""Solids made from flat outlines. They lie in the xy plane unless `view` says otherwise."""

import numpy as np
import shapely
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse.linalg import spsolve

from models3d.kit.mesh import band, face_normals, surface, unit
from models3d.kit.outlines import Outline, outline_distance
from models3d.kit.shape import Shape, group, solid


def _placed(shape: Shape, view: str, at: ArrayLike) -> Shape:
    """The outline is in (x, y) for view "z", (z, y) for "x" and (x, z) for "y"."""
    return shape.transformed(np.eye(3)[{"z": [0, 1, 2], "x": [2, 1, 0], "y": [0, 2, 1]}[view]], at)


def _anticlockwise(triangles: Outline) -> np.ndarray:
    """(m, 3, 2) corners."""
    return shapely.get_coordinates(shapely.orient_polygons(triangles)).reshape(-1, 4, 2)[:, :3]


def _at_depth(points: np.ndarray, z: ArrayLike) -> np.ndarray:
    return np.concatenate([points, np.broadcast_to(z, points.shape[:-1])[..., None]], axis=-1)


def _slab_piece(color: str, core: Outline, depth: float, rounding: float) -> Shape:
    """The flat faces are `core`; the rim swells outwards from it by `rounding`."""
    angles = np.linspace(0, np.pi / 2, 1 if not rounding else 2 if rounding < 0.1 else 4)
    front = [(rounding * np.sin(angle), depth / 2 - rounding * (1 - np.cos(angle))) for angle in angles]
    rim = [(out, -z) for out, z in front] + front[::-1]
    cap = _anticlockwise(shapely.constrained_delaunay_triangles(core))
    triangles = [_at_depth(cap, depth / 2), _at_depth(cap[:, ::-1], -depth / 2)]
    for ring in shapely.get_rings(shapely.orient_polygons(core)):
        points = shapely.get_coordinates(ring)[:-1]
        normals = unit(np.roll(points, -1, axis=0) - points) @ [[0, -1], [1, 0]]
        mitres = unit(normals + np.roll(normals, 1, axis=0))
        mitres /= np.maximum((mitres * normals).sum(axis=1, keepdims=True), 0.6)
        triangles.append(band(np.array([_at_depth(points + out * mitres, z) for out, z in rim])))

    def field(p: np.ndarray) -> np.ndarray:
        beyond = np.column_stack([outline_distance(core)(p[:, :2]), np.abs(p[:, 2]) - depth / 2 + rounding])
        return np.linalg.norm(np.maximum(beyond, 0), axis=1) + np.minimum(beyond.max(axis=1), 0) - rounding

    corners = surface(np.concatenate(triangles), color)
    if rounding:
        on_face = np.isclose(np.abs(corners[..., 2]), depth / 2)
        corners[on_face, 3:6] = np.sign(corners[on_face, 2:3]) * (0, 0, 1)
    return solid(corners, field)


def slab(
    color: str, outline: Outline, depth: float, at: ArrayLike = (0, 0, 0), rounding: float = 0.05, view: str = "z"
) -> Shape:
    """An outline given thickness, half on each side, with rounded edges."""
    rounding = min(rounding, 0.49 * depth, 0.5 * outline.area / outline.length)
    cores = shapely.get_parts(outline.buffer(-rounding, join_style="mitre").simplify(0.004))
    return _placed(group(_slab_piece(color, core, depth, rounding) for core in cores), view, at)


def puff(color: str, outline: Outline, depth: float, at: ArrayLike = (0, 0, 0), view: str = "z") -> Shape:
    """An outline blown up like a cushion, `depth` thick at its widest place: leaves, fins, ears, clothes."""
    size = np.sqrt(outline.area)
    spacing = size / np.clip(3 + 1.8 * size, 4, 15)
    insets = [outline.buffer(-share * spacing, 2).simplify(spacing / 25) for share in (0.14, 0.6)]
    edge, *inner = [shapely.get_coordinates(o.segmentize(spacing)) for o in (outline, *insets)]
    left, bottom, right, top = outline.bounds
    grid = np.mgrid[left:right:spacing, bottom:top:spacing].reshape(2, -1).T
    grid[:, 0] += np.rint((grid[:, 1] - bottom) / spacing) % 2 * spacing / 2
    grid = grid[shapely.contains_xy(outline.buffer(-1.15 * spacing), *grid.T)]
    flat = _anticlockwise(shapely.delaunay_triangles(shapely.multipoints(np.concatenate([edge, *inner, grid]))))
    flat = flat[shapely.contains_xy(outline.buffer(-1e-5), *flat.mean(axis=1).T)]
    points, faces = np.unique(flat.reshape(-1, 2), axis=0, return_inverse=True)
    faces = faces.reshape(-1, 3)

    # The square root of the solution to Poisson's equation has round cross-sections everywhere.
    areas = face_normals(_at_depth(flat, 0))[:, 2] + 1e-12
    opposite = np.roll(flat, 1, axis=1) - np.roll(flat, -1, axis=1)
    entries = (opposite @ opposite.swapaxes(1, 2) / areas[:, None, None]).ravel()
    stiffness = sparse.csr_array((entries, (np.repeat(faces, 3, axis=1).ravel(), np.tile(faces, 3).ravel())))
    free = np.flatnonzero(outline_distance(outline)(points) < -1e-6)
    heights = np.zeros(len(points))
    heights[free] = spsolve(stiffness[free][:, free], np.bincount(faces.ravel(), np.repeat(areas, 3))[free])
    front = _at_depth(flat, (np.sqrt(np.abs(heights) / heights.max()) * depth / 2)[faces])
    return _placed(solid(surface(np.concatenate([front, front[:, ::-1] * (1, 1, -1)]), color, 85)), view, at)
