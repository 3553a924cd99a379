"""From a shape to an indexed mesh with no hidden triangles, rounded so that it compresses well."""

from dataclasses import replace

import numpy as np
from manifold3d import ManifoldError

from arsketch.models import Part
from arsketch.models.color import linear_from_srgb
from models3d.kit.mesh import COLOR, NORMAL, POSITION, distinct, not_collapsed, to_manifold, unit
from models3d.kit.shape import Shape

POSITION_STEPS, NORMAL_STEPS = 2048, 256  # powers of two leave the floats' low bytes zero
PROBES = np.array([(6, 0, 0), (0, 6, 0), (0, 0, 6), (3, 3, 0), (0, 3, 3), (3, 0, 3), (2, 2, 2)]) / 6


def visible_corners(shape: Shape) -> np.ndarray:
    """The shape's triangles, less those buried in another of its parts."""
    corners = shape.corners
    owner = np.repeat(np.arange(len(shape.parts)), [len(part.corners) for part in shape.parts])
    lifted = corners[..., POSITION] + 0.01 * corners[..., NORMAL]
    low, high = lifted.min(axis=1), lifted.max(axis=1)
    visible = np.ones(len(corners), bool)
    for index, part in enumerate(shape.parts):
        start, end = Shape((part,)).bounds
        buried = np.flatnonzero(visible & (owner != index) & ((low > start) & (high < end)).all(axis=1))
        if len(buried) > 8:
            try:
                body = to_manifold(part.corners)
            except ManifoldError:  # a non-manifold surface has no defined inside, so it hides nothing
                continue
            for probe in PROBES:
                buried = buried[np.array(body.winding_number(probe @ lifted[buried]), int) > 0]
            visible[buried] = False
    return corners[visible]


def indexed(shape: Shape) -> tuple[np.ndarray, np.ndarray]:
    """(n, 9) rounded vertices, one unit across and standing on the origin, and (m, 3) faces."""
    rows = visible_corners(shape).reshape(-1, 9)
    low, high = shape.bounds
    foot = (low + high) / 2 * (1, 0, 1) + low * (0, 1, 0)
    rows[:, POSITION] = np.rint((rows[:, POSITION] - foot) / max(high - low) * POSITION_STEPS) / POSITION_STEPS
    rows[:, NORMAL] = np.rint(unit(rows[:, NORMAL] + (0, 1e-9, 0)) * NORMAL_STEPS) / NORMAL_STEPS
    rows = rows.reshape(-1, 3, 9)[not_collapsed(distinct(rows[:, POSITION])[1].reshape(-1, 3))].reshape(-1, 9)
    first, faces = distinct(rows)
    return rows[first] + 0.0, faces.reshape(-1, 3)


def to_part(shape: Shape) -> Part:
    vertices, faces = indexed(shape)
    part = Part.plain(vertices[:, POSITION], faces, linear_from_srgb(np.rint(vertices[:, COLOR])))
    return replace(part, normals=vertices[:, NORMAL])
