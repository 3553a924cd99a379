"""A silhouette as a closed, rounded surface.

As in Monster Mash (Dvorožňák and others, 2020), the height is the square root of the solution to Poisson's
equation inside the outline, which makes a disc a ball and a line a rod.
"""

import cv2
import numpy as np
from scipy import sparse
from scipy.ndimage import gaussian_filter1d
from scipy.sparse.linalg import spsolve
from scipy.spatial import Delaunay

from arsketch.geometry import unit_rows
from arsketch.models.inflation.masks import distance_inside
from arsketch.models.model import Part, sum_by

HEIGHT_SCALE = 1.9  # 4 makes a disc a full ball, and 2 makes a line a round rod
MAX_RIM_POINTS = 800


def inflated_part(solid: np.ndarray, texture: np.ndarray) -> Part:
    """The surface of the (h, w) bool shape. Its x and y are the picture's column and minus its row."""
    points, faces = _triangulated(solid)
    heights, normals, on_rim = _height_field(points, faces)

    # The back is the front's mirror image, and shares its rim.
    front = np.column_stack([points, heights])
    twin = np.where(on_rim, np.arange(len(points)), len(points) + np.cumsum(~on_rim) - 1)
    positions = np.vstack([front, front[~on_rim] * (1, 1, -1)])
    normals = np.vstack([normals, normals[~on_rim] * (1, 1, -1)])
    return Part(
        positions * (1, -1, 1),
        unit_rows(normals * (1, -1, 1)).astype(np.float32),
        np.ones((len(positions), 4), np.float32),
        np.vstack([faces[:, ::-1], twin[faces]]),
        uv=((positions[:, :2] + 0.5) / solid.shape[::-1]).astype(np.float32),
        texture=texture,
    )


def _triangulated(solid: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(n, 2) points and (m, 3) faces that cover the (h, w) bool shape, closest together where it curves away."""
    depth = cv2.GaussianBlur(distance_inside(solid) - distance_inside(~solid), (0, 0), 1)
    outlines = cv2.findContours(solid.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    spacing = max(4, sum(map(len, outlines)) / MAX_RIM_POINTS)

    def depth_at(points: np.ndarray) -> np.ndarray:
        return depth[tuple(points.round().astype(int).T[::-1])]

    rims, inwards = [], []
    for outline in outlines:
        curve = gaussian_filter1d(outline[:, 0].astype(float), 1.8, axis=0, mode="wrap")
        tangent = unit_rows(np.roll(curve, -1, axis=0) - np.roll(curve, 1, axis=0))
        if len(curve) > 15:  # a smaller hole closes up
            chosen = np.linspace(0, len(curve), max(round(len(curve) / spacing), 6), endpoint=False).astype(int)
            rims.append(curve[chosen])
            inwards.append(tangent[chosen, ::-1] * (1, -1))
    rim, inward = np.vstack(rims), np.vstack(inwards)

    inner = []
    for inset, apart in ((1.4, 2), (4.5, 0.9 * spacing), (11, 2 * spacing)):
        ring = rim + inset * inward
        ring = ring[depth_at(ring) > 0.7 * inset]
        inner.append(ring[np.unique(ring // apart, axis=0, return_index=True)[1]])
    rows, columns = np.mgrid[0 : solid.shape[0] - 1 : 11, 0 : solid.shape[1] - 8 : 13]
    lattice = np.column_stack([(columns + rows % 2 * 6.5).ravel(), rows.ravel()])
    points = np.vstack([rim, *inner, lattice[depth_at(lattice) > 17]])

    faces = Delaunay(points).simplices
    corners = points[faces]
    first, second = (corners[:, 1] - corners[:, 0]).T, (corners[:, 2] - corners[:, 0]).T
    # A face with all its corners on the rim is outside, or would be flat.
    keep = (faces >= len(rim)).any(axis=1) & (depth_at(corners.mean(axis=1)) > -1)
    keep &= first[0] * second[1] - first[1] * second[0] > 1e-3
    used, faces = np.unique(faces[keep], return_inverse=True)
    return points[used], faces.reshape(-1, 3)


def _height_field(points: np.ndarray, faces: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each point's height, its (n, 3) normal, and whether it is on the rim, by linear finite elements."""
    count, following = len(points), np.roll(faces, -1, axis=1)
    on_rim = np.zeros(count, bool)
    on_rim[faces[~np.isin(faces * count + following, following * count + faces)]] = True

    opposite = points[np.roll(faces, 1, axis=1)] - points[following]
    areas = (opposite[:, 0, 0] * opposite[:, 1, 1] - opposite[:, 0, 1] * opposite[:, 1, 0]) / 2
    slopes = opposite[..., ::-1] * (-1, 1) / (2 * areas[:, None, None])  # of each corner's hat function
    couplings = slopes @ slopes.mT * areas[:, None, None]
    pairs = (np.repeat(faces, 3, axis=1).ravel(), np.tile(faces, 3).ravel())
    stiffness = sparse.csr_array((couplings.ravel(), pairs), (count, count))
    share = np.bincount(faces.ravel(), np.repeat(areas, 3), count)
    squared = np.zeros(count)
    squared[~on_rim] = HEIGHT_SCALE * spsolve(stiffness[~on_rim][:, ~on_rim], share[~on_rim] / 3)

    # The slope of the squared height stays finite at the rim, so normals from it are smooth there.
    slope = np.einsum("mk,mkd,m->md", squared[faces], slopes, areas)
    slope = sum_by(faces.ravel(), np.repeat(slope, 3, axis=0), count) / share[:, None]
    heights = np.sqrt(np.maximum(squared, 0))
    return heights, unit_rows(np.column_stack([-slope / 2, heights])), on_rim
