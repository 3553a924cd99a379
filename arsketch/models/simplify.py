"""Turns the parts that a file holds into a few that are quick to draw."""

from dataclasses import replace

import numpy as np

from arsketch.geometry import unit_rows
from arsketch.models.model import Part, face_normals, sum_by

DRAWN_TRIANGLES = 24_000  # a heavier model is simplified to this
SIMPLIFIER_SCALE = 300  # its error thresholds are absolute, and would eat the legs of a model one unit long
CREASE_DEG = 38.0
WIRE_RADIUS = 0.004
# A square rod from corners 0-3 to corners 4-7, which is a cube if it is as long as it is thick.
ROD_CORNERS = np.array([(x, y, z) for z in (-1, 1) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))])
ROD_SIDES = np.array([(3, 2, 1, 0), (4, 5, 6, 7), (0, 1, 5, 4), (1, 2, 6, 5), (2, 3, 7, 6), (3, 0, 4, 7)])
ROD_FACES = ROD_SIDES[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)


def tidied(parts: list[Part]) -> list[Part]:
    """One part of triangles for each material, with normals. The parts are a model's, one unit long."""
    parts = _joined([part if part.faces.shape[1] == 3 else _solid(part) for part in parts])
    if sum(len(part.faces) for part in parts) > DRAWN_TRIANGLES:
        parts = _simplified(parts)
    return [_facing_its_normals(part) if part.normals.any(axis=1).all() else _creased(part) for part in parts]


def compacted(part: Part) -> Part:
    """Without the vertices that no face uses."""
    used = np.zeros(len(part.positions), bool)
    used[part.faces] = True
    if used.all():
        return part
    kept = part.remeshed(lambda values: values[used], (np.cumsum(used) - 1)[part.faces])
    return replace(kept, positions=part.positions[used])


def _solid(part: Part) -> Part:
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


def _joined(parts: list[Part]) -> list[Part]:
    groups: dict[tuple, list[Part]] = {}
    for part in parts:
        look = (id(part.texture), part.wrap, part.double_sided, part.alpha_mode, part.alpha_cutoff)
        groups.setdefault((*look, bool(part.normals.any())), []).append(part)
    joined = []
    for group in groups.values():
        starts = np.cumsum([0, *(len(part.positions) for part in group[:-1])])
        names = ["positions", "normals", "colors", *(["uv"] if group[0].uv is not None else [])]
        arrays: dict = {name: np.vstack([getattr(part, name) for part in group]) for name in names}
        faces = np.vstack([part.faces + start for part, start in zip(group, starts, strict=True)])
        joined.append(replace(group[0], faces=faces, **arrays))
    return joined


def _simplified(parts: list[Part]) -> list[Part]:
    """Collapse edges across all the parts at once, so that no cracks open at their seams."""
    from fast_simplification import replay_simplification, simplify

    parts = [_welded(replace(part, normals=np.zeros_like(part.normals))) for part in parts]
    starts = np.cumsum([0, *(len(part.positions) for part in parts)])
    positions = np.vstack([part.positions for part in parts])
    first, place = distinct(positions)
    faces = place[np.vstack([part.faces + start for part, start in zip(parts, starts, strict=False)])]
    points, faces = positions[first] * SIMPLIFIER_SCALE, faces[_proper(faces)]
    if len(faces) <= DRAWN_TRIANGLES:
        return parts
    collapses = simplify(points, faces, target_count=DRAWN_TRIANGLES, return_collapses=True)[2]
    new_points, _, new_place = replay_simplification(points, faces, collapses)
    new_points = new_points / SIMPLIFIER_SCALE

    simplified = []
    for part, target in zip(parts, np.split(new_place[place], starts[1:-1]), strict=True):
        # Vertices that meet become one only if an edge joined them: others lie across a seam of the texture.
        edges = part.faces[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)
        group = _components(edges[target[edges[:, 0]] == target[edges[:, 1]]], len(target))
        nearest_first = np.argsort(np.linalg.norm(part.positions - new_points[target], axis=1))
        chosen = nearest_first[np.unique(group[nearest_first], return_index=True)[1]]
        kept = part.faces[_proper(target[part.faces]) & (target[part.faces] >= 0).all(axis=1)]
        if len(kept):
            moved = replace(part, positions=new_points[target])
            simplified.append(compacted(_picked(moved, chosen, group[kept])))
    return simplified


def _creased(part: Part) -> Part:
    """With normals that are smooth across gentle edges and break at sharp ones."""
    place = distinct(part.positions)[1][part.faces]
    normals = face_normals(part.positions[part.faces].astype(float))
    corner = np.arange(place.size).reshape(-1, 3)
    sides = np.stack([corner, np.roll(corner, -1, axis=1)], axis=-1).reshape(-1, 2)
    ends = place.ravel()[sides]
    sides = np.take_along_axis(sides, ends.argsort(axis=1), axis=1)
    edge = ends.min(axis=1) * place.size + ends.max(axis=1)
    order = np.argsort(edge)
    one, other = order[:-1], order[1:]
    direction = unit_rows(normals)
    gentle = (direction[one // 3] * direction[other // 3]).sum(axis=1) > np.cos(np.radians(CREASE_DEG))
    shared = (edge[one] == edge[other]) & gentle
    fan = _components(np.column_stack([sides[one[shared]].ravel(), sides[other[shared]].ravel()]), place.size)
    smooth = unit_rows(sum_by(fan, np.repeat(normals, 3, axis=0), place.size))[fan]
    return _welded(replace(_picked(part, part.faces.ravel(), corner), normals=smooth))


def _facing_its_normals(part: Part) -> Part:
    """Where both sides are drawn, a face wound against its normals would be lit from behind on both."""
    if not part.double_sided:
        return part
    agreement = (face_normals(part.positions[part.faces]) * part.normals[part.faces].sum(axis=1)).sum(axis=1)
    return replace(part, faces=np.where(agreement[:, None] < 0, part.faces[:, ::-1], part.faces))


def _welded(part: Part) -> Part:
    arrays = [part.positions, part.normals, part.colors, *([] if part.uv is None else [part.uv])]
    first, number = distinct(np.hstack(arrays))
    return _picked(part, first, number[part.faces])


def _picked(part: Part, vertices: np.ndarray, faces: np.ndarray) -> Part:
    return part.remeshed(lambda values: values[vertices], faces)


def _proper(faces: np.ndarray) -> np.ndarray:
    """(m,) bool: whether a face's three corners differ."""
    return (faces != np.roll(faces, 1, axis=1)).all(axis=1)


def distinct(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One index of each distinct row of (n, k) floats, and each row's number among those."""
    # Sorting a 64-bit hash of each row is many times faster than sorting the rows.
    digest = np.zeros(len(rows), np.uint64)
    for column in (rows.astype(np.float32) + 0).view(np.uint32).T:  # adding 0 makes -0 into 0
        digest = (digest ^ (digest >> 29) ^ column) * np.uint64(0x9E3779B97F4A7C15)
    _, first, number = np.unique(digest, return_index=True, return_inverse=True)
    order = np.argsort(first)  # the file's order keeps neighbours near each other, which draws faster
    return first[order], np.argsort(order)[number]


def _components(links: np.ndarray, count: int) -> np.ndarray:
    """(count,) int, the same for any two things that a chain of the (m, 2) links joins."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    return connected_components(coo_array((np.ones(len(links), bool), links.T), (count, count)), False)[1]
