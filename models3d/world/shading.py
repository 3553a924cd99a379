"""Soft colour for scenery: gradients, haze, and shadows that are baked into the vertices."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from scipy.ndimage import map_coordinates

from models3d.kit import Shape
from models3d.kit.mesh import COLOR, NORMAL, POSITION, face_normals, unit
from models3d.kit.palette import rgb

Rgb = tuple[float, float, float]
Share = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray | float]

UP = np.array([0.0, 1, 0])  # the renderer shows a surface that faces this way in its own colour
SUN = unit([-0.62, 0.72, 0.3])
SHADE = np.array([0.56, 0.68, 0.8])  # what is left of red, green and blue in full shadow
CELL = 0.12  # of a shadow map


def ramp(value: np.ndarray, start: float, end: float) -> np.ndarray:
    """From 0 at `start` to 1 at `end`, smoothly."""
    share = np.clip((value - start) / (end - start), 0, 1)
    return share * share * (3 - 2 * share)


def tinted(shape: Shape, color: str | Rgb, share: Share = lambda x, y, z: 1, haze: bool = False) -> Shape:
    """Mix in `share(x, y, z)` of the colour. As `haze` it also evens out the light."""
    target, parts = np.array(rgb(color) if isinstance(color, str) else color), []
    for part in shape.parts:
        corners = part.corners.copy()
        amount = np.asarray(share(*np.moveaxis(corners[..., POSITION], -1, 0)))[..., None]
        corners[..., COLOR] += amount * (target - corners[..., COLOR])
        if haze:
            corners[..., NORMAL] = unit(corners[..., NORMAL] + amount * (UP - corners[..., NORMAL]) + 1e-6)
        parts.append(replace(part, corners=corners))
    return Shape(tuple(parts))


def sunlit(shape: Shape) -> Shape:
    """Brighter on its upright sides, which the renderer's high sun would leave dull."""
    parts = []
    for part in shape.parts:
        corners = part.corners.copy()
        normals = corners[..., NORMAL]
        corners[..., NORMAL] = unit(normals + 0.45 * (1 - normals[..., 1:2]) * SUN)
        parts.append(replace(part, corners=corners))
    return Shape(tuple(parts))


def shadowed(shape: Shape, casters: Sequence[Shape] = ()) -> Shape:
    """With the shadows that it and the `casters` throw on it, in sunlight and in the light of the whole sky."""
    rng, corners = np.random.default_rng(0), shape.corners
    samples = _surface_points(np.concatenate([corners, *(caster.corners for caster in casters)]), rng)
    points, normals = corners[..., POSITION].reshape(-1, 3), corners[..., NORMAL].reshape(-1, 3)
    lifted = points + 1.5 * CELL * normals
    suns = unit(SUN + rng.normal(0, 0.06, (6, 3)))
    skies = unit([(np.cos(2.4 * n), 0.5 + n / 7, np.sin(2.4 * n)) for n in range(12)])

    def hidden(directions: np.ndarray) -> np.ndarray:
        shares = [_hidden(lifted, samples, way) * ramp(normals @ way, 0, 0.4) for way in directions]
        return np.mean(shares, axis=0)

    darkness = np.minimum(0.62 * hidden(suns) + 0.7 * hidden(skies), 1).reshape(-1, 3, 1)
    corners[..., COLOR] *= 1 + darkness * (SHADE - 1)
    return Shape((replace(shape.parts[0], corners=corners),))


def _surface_points(corners: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """(n, 3) points, several to a shadow map's cell."""
    counts = np.ceil(np.linalg.norm(face_normals(corners), axis=1) * 2 / CELL**2).astype(int)
    weights = rng.dirichlet(np.ones(3), counts.sum())
    return np.einsum("nk,nkd->nd", weights, np.repeat(corners[..., POSITION], counts, axis=0))


def _hidden(points: np.ndarray, samples: np.ndarray, towards: np.ndarray) -> np.ndarray:
    """How far each of the (n, 3) points is in the shadow of the (m, 3) samples, from 0 to 1."""
    across = unit(np.cross(towards, (0, 0, 1)))
    axes = np.stack([across / CELL, np.cross(towards, across) / CELL, towards])
    casting, lit = axes @ samples.T, axes @ points.T
    origin = casting[:2].min(axis=1, keepdims=True) - 3
    cells = np.rint(casting[:2] - origin).astype(int)
    nearest = np.full(cells.max(axis=1) + 4, -1e3)
    np.maximum.at(nearest, tuple(cells), casting[2])
    taps = [map_coordinates(nearest, lit[:2] - origin + [[x], [y]], order=0) for x in (-0.7, 0.7) for y in (-0.7, 0.7)]
    return np.mean([ramp(tap - lit[2], 0.15, 0.45) for tap in taps], axis=0)
