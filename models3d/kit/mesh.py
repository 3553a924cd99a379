"""Triangle arithmetic. A surface is an (m, 3, 9) array: each corner's position, normal and sRGB colour."""

import numpy as np
from manifold3d import Manifold, Mesh64
from numpy.typing import ArrayLike

from arsketch.geometry import unit_rows
from models3d.kit.palette import rgb

POSITION, NORMAL, COLOR = slice(0, 3), slice(3, 6), slice(6, 9)
CREASE_DEG = 50


def unit(vectors: ArrayLike) -> np.ndarray:
    return unit_rows(np.asarray(vectors, float))


def face_normals(corners: np.ndarray) -> np.ndarray:
    """(m, 3) normals, twice as long as their triangles' areas."""
    return np.cross(corners[:, 1, :3] - corners[:, 0, :3], corners[:, 2, :3] - corners[:, 0, :3])


def distinct(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each distinct row first occurs, in that order, and each row's number among them."""
    exact = np.ascontiguousarray(np.rint(rows * 1e7).astype(np.int64))
    keys = exact.view(f"V{8 * rows.shape[1]}").ravel()
    _, first, number = np.unique(keys, return_index=True, return_inverse=True)
    return np.sort(first), np.argsort(np.argsort(first))[number]


def not_collapsed(faces: np.ndarray) -> np.ndarray:
    return (faces != np.roll(faces, 1, axis=1)).all(axis=1)


def surface(triangles: np.ndarray, color: str, crease_deg: float = CREASE_DEG) -> np.ndarray:
    """Closed (m, 3, 3) triangles, turned to face outwards and shaded smoothly except at creases."""
    faces = distinct(triangles.reshape(-1, 3))[1].reshape(-1, 3)
    triangles, faces = triangles[not_collapsed(faces)], faces[not_collapsed(faces)]
    if (face_normals(triangles) * triangles[:, 0]).sum() < 0:
        triangles, faces = triangles[:, ::-1], faces[:, ::-1]
    areas = np.repeat(face_normals(triangles), 3, axis=0)
    flat = unit(areas)
    edges = unit(np.roll(triangles, -1, axis=1) - triangles)
    angles = np.arccos(np.clip(-(edges * np.roll(edges, 1, axis=1)).sum(-1), -1, 1)).reshape(-1, 1)

    # Pair each corner with every corner at the same vertex. Weighting by area keeps large faces flat.
    vertex = faces.ravel()
    counts = np.bincount(vertex)
    corner = np.repeat(np.arange(len(vertex)), counts[vertex])
    rank = np.arange(len(corner)) - np.repeat(np.cumsum(counts[vertex]) - counts[vertex], counts[vertex])
    other = np.argsort(vertex, kind="stable")[(np.cumsum(counts) - counts)[vertex[corner]] + rank]
    smooth = (flat[corner] * flat[other]).sum(1) > np.cos(np.radians(crease_deg))
    shares = (areas * angles)[other[smooth]]
    normals = np.stack([np.bincount(corner[smooth], share, len(vertex)) for share in shares.T], axis=1)
    return assemble(triangles, unit(normals).reshape(-1, 3, 3), color)


def assemble(triangles: np.ndarray, normals: np.ndarray, color: str) -> np.ndarray:
    return np.concatenate([triangles, normals, np.broadcast_to(rgb(color), triangles.shape)], axis=2)


def band(rings: np.ndarray) -> np.ndarray:
    """The (m, 3, 3) triangles that join (rings, points, 3) closed rings."""
    a, d = rings[:-1], rings[1:]
    b, c = np.roll(a, -1, axis=1), np.roll(d, -1, axis=1)
    return np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3)


def to_manifold(corners: np.ndarray) -> Manifold:
    """The solid inside a surface, with its normals and colours; raises ManifoldError if it is not closed."""
    rows = corners.reshape(-1, 9)
    first, vertex = distinct(rows[:, POSITION])
    twin = first[vertex].astype(np.uint64)
    own = np.arange(len(rows), dtype=np.uint64)
    faces = own.reshape(-1, 3)[not_collapsed(vertex.reshape(-1, 3))]
    return Manifold(Mesh64(rows.copy(), faces, merge_from_vert=own[twin != own], merge_to_vert=twin[twin != own]))


def from_manifold(solid: Manifold) -> np.ndarray:
    """(m, 3, properties) corners."""
    mesh = solid.to_mesh64()
    return np.asarray(mesh.vert_properties)[np.asarray(mesh.tri_verts, int)]
