"""Turns the parts that a file holds into a few that are quick to draw."""

from dataclasses import replace

import numpy as np

from arsketch.geometry import unit_rows
from arsketch.models.decimation import decimate
from arsketch.models.model import Part, face_normals, sum_by
from arsketch.models.topology import components, distinct, shared_edges

DRAWN_TRIANGLES = 24_000  # a heavier model is simplified to this
CREASE_DEG = 38.0
VERTEX_ARRAYS = ("positions", "normals", "colors", "uv", "joints", "weights")
WIRE_RADIUS = 0.004
# A square rod from corners 0-3 to corners 4-7, which is a cube if it is as long as it is thick.
ROD_CORNERS = np.array([(x, y, z) for z in (-1, 1) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))])
ROD_SIDES = np.array([(3, 2, 1, 0), (4, 5, 6, 7), (0, 1, 5, 4), (1, 2, 6, 5), (2, 3, 7, 6), (3, 0, 4, 7)])
ROD_FACES = ROD_SIDES[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)


def simplified(parts: list[Part]) -> list[Part]:
    """One part of triangles for each material, with normals. The parts are a model's, one unit long."""
    parts = _merged_by_material([part if part.faces.shape[1] == 3 else _as_triangles(part) for part in parts])
    if sum(len(part.faces) for part in parts) > DRAWN_TRIANGLES:
        parts = _decimated([_without_inner_walls(part) for part in parts])
    return [
        _wound_to_match_normals(part) if part.normals.any(axis=1).all() else _with_crease_normals(part)
        for part in parts
    ]


def compacted(part: Part) -> Part:
    """Without the vertices that no face uses."""
    used = np.zeros(len(part.positions), bool)
    used[part.faces] = True
    if used.all():
        return part
    kept = part.remeshed(lambda values: values[used], (np.cumsum(used) - 1)[part.faces])
    return replace(kept, positions=part.positions[used])


def _as_triangles(part: Part) -> Part:
    """Lines as thin rods, and points as small cubes."""
    ends = part.faces[:, [0, -1]]
    along = unit_rows(part.positions[ends[:, 1]] - part.positions[ends[:, 0]] + (0, 0, 1e-9))
    across = unit_rows(np.cross(along, np.eye(3)[np.abs(along).argmin(axis=1)]))
    radius = WIRE_RADIUS * (3 if part.faces.shape[1] == 1 else 1)
    offsets = radius * ROD_CORNERS @ np.stack([across, np.cross(along, across), along], axis=1)
    faces = (8 * np.arange(len(ends))[:, None, None] + ROD_FACES).reshape(-1, 3)
    rods = part.remeshed(lambda values: values[np.repeat(ends, 4)], faces)
    positions = (rods.positions + offsets.reshape(-1, 3)).astype(np.float32)
    return replace(rods, positions=positions, normals=np.zeros_like(positions))


def _merged_by_material(parts: list[Part]) -> list[Part]:
    groups: dict[tuple, list[Part]] = {}
    for part in parts:
        material = (id(part.texture), part.wrap, part.double_sided, part.alpha_mode, part.alpha_cutoff)
        groups.setdefault((*material, bool(part.normals.any())), []).append(part)
    merged = []
    for group in groups.values():
        starts = np.cumsum([0, *(len(part.positions) for part in group[:-1])])
        names = [name for name in VERTEX_ARRAYS if getattr(group[0], name) is not None]
        arrays: dict = {name: np.vstack([getattr(part, name) for part in group]) for name in names}
        faces = np.vstack([part.faces + start for part, start in zip(group, starts, strict=True)])
        merged.append(replace(group[0], faces=faces, **arrays))
    return merged


def _without_inner_walls(part: Part) -> Part:
    """Voxel editors can export each voxel as a whole cube. The faces between cubes would use up the triangle budget."""

    def sides_squared(corners: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Of the side opposite each corner; and whether the triangle is half a square."""
        squared = ((np.roll(corners, 1, axis=1) - np.roll(corners, -1, axis=1)) ** 2).sum(axis=2)
        longest, shortest = squared.max(axis=1), squared.min(axis=1)
        return squared, np.abs(longest - 2 * shortest) + np.abs(squared.sum(axis=1) - 4 * shortest) < 0.01 * shortest

    if part.alpha_mode != "OPAQUE" or sides_squared(part.positions[part.faces[::97]])[1].mean() < 0.5:
        return part
    corners = part.positions[part.faces].astype(float)
    squared, is_half_square = sides_squared(corners)
    middles = (corners.sum(axis=1) - corners[np.arange(len(corners)), squared.argmax(axis=1)]) / 2
    half_sides = np.sqrt(squared.min(axis=1, keepdims=True)) / 2
    outwards = unit_rows(face_normals(corners)) * half_sides
    # Each triangle names the cube behind it and the cube before it, by centre and size. A whole cube has 12 triangles.
    cubes = np.vstack([np.hstack([middles + side * outwards, half_sides]) for side in (-1, 1)])
    behind, before = np.split(distinct(np.floor(cubes * 4096 + 0.37))[1], 2)
    is_whole = np.bincount(behind, is_half_square, len(cubes)) == 12
    visible = ~(is_half_square & is_whole[before])
    return compacted(replace(part, faces=part.faces[visible])) if visible.any() else part


def _decimated(parts: list[Part]) -> list[Part]:
    """All the parts are decimated as one mesh, so that no cracks open between them."""
    parts = [_welded(replace(part, normals=np.zeros_like(part.normals))) for part in parts]
    sizes = [len(part.positions) for part in parts]
    starts, part_of = np.cumsum([0, *sizes]), np.repeat(np.arange(len(parts)), sizes)
    # Square roots are close to perceived lightness.
    colors = np.sqrt(np.vstack([part.colors for part in parts]))
    uv = np.vstack([part.positions[:, :2] * 0 if part.uv is None else part.uv for part in parts])
    positions, faces = decimate(
        np.vstack([part.positions for part in parts]),
        np.vstack([part.faces + start for part, start in zip(parts, starts, strict=False)]),
        colors,
        np.column_stack([uv, part_of]),
        DRAWN_TRIANGLES,
    )
    return [
        compacted(replace(part, positions=positions[starts[index] : starts[index + 1]], faces=own - starts[index]))
        for index, part in enumerate(parts)
        if len(own := faces[part_of[faces[:, 0]] == index])
    ]


def _with_crease_normals(part: Part) -> Part:
    """With normals that are smooth across gentle edges and break at sharp ones."""
    normals, count = face_normals(part.positions[part.faces].astype(float)), part.faces.size
    one, other = shared_edges(distinct(part.positions)[1][part.faces])
    direction = unit_rows(normals)
    gentle = (direction[one[:, 0] // 3] * direction[other[:, 0] // 3]).sum(axis=1) > np.cos(np.radians(CREASE_DEG))
    fan = components(np.column_stack([one[gentle].ravel(), other[gentle].ravel()]), count)
    smooth = unit_rows(sum_by(fan, np.repeat(normals, 3, axis=0), count))[fan]
    return _welded(replace(_picked(part, part.faces.ravel(), np.arange(count).reshape(-1, 3)), normals=smooth))


def _wound_to_match_normals(part: Part) -> Part:
    """Where both sides are drawn, a face wound against its normals would be lit from behind on both."""
    if not part.double_sided:
        return part
    agreement = (face_normals(part.positions[part.faces]) * part.normals[part.faces].sum(axis=1)).sum(axis=1)
    return replace(part, faces=np.where(agreement[:, None] < 0, part.faces[:, ::-1], part.faces))


def _welded(part: Part) -> Part:
    arrays = [values for name in VERTEX_ARRAYS if (values := getattr(part, name)) is not None]
    first, number = distinct(np.hstack(arrays))
    return _picked(part, first, number[part.faces])


def _picked(part: Part, vertices: np.ndarray, faces: np.ndarray) -> Part:
    return part.remeshed(lambda values: values[vertices], faces)
