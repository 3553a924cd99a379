"""Solids made from other solids."""

import numpy as np
from manifold3d import Manifold, ManifoldError, OpType
from numpy.typing import ArrayLike

from models3d.kit.mesh import CREASE_DEG, NORMAL, POSITION, face_normals, from_manifold, surface, to_manifold, unit
from models3d.kit.shape import Part, Shape, group, solid


def _closed(part: Part) -> Manifold:
    try:
        return to_manifold(part.corners)
    except ManifoldError as error:
        raise ValueError("A part is not a closed solid. Cut before painting, and carve a blend.") from error


def _combined(shape: Shape, tool: Shape, operation: OpType) -> Shape:
    cutter = Manifold.batch_boolean([_closed(part) for part in tool.parts], OpType.Add)
    parts = []
    for part in shape.parts:
        corners = from_manifold(Manifold.batch_boolean([_closed(part), cutter], operation))
        if len(corners):
            inverted = (corners[..., NORMAL].sum(axis=1) * face_normals(corners)).sum(axis=1) < 0
            corners[..., NORMAL] = unit(corners[..., NORMAL]) * np.where(inverted, -1, 1)[:, None, None]
            parts.append(Part(corners, bindings=part.bindings))
    return Shape(tuple(parts))


def cut(shape: Shape, *tools: Shape) -> Shape:
    """The shape without the tools; the new faces take the tools' colours."""
    return _combined(shape, group(tools), OpType.Subtract)


def intersect(shape: Shape, *tools: Shape) -> Shape:
    """What of the shape is inside any of the tools; the new faces take the tools' colours."""
    return _combined(shape, group(tools), OpType.Intersect)


def hull(color: str, *things: Shape | ArrayLike, crease_deg: float = CREASE_DEG) -> Shape:
    """Shrink-wrap shapes and (n, 3) points; a small `crease_deg` gives facets."""
    clouds = [thing.corners[..., POSITION] if isinstance(thing, Shape) else thing for thing in things]
    points = np.concatenate([np.reshape(cloud, (-1, 3)) for cloud in clouds], dtype=float)
    return solid(surface(from_manifold(Manifold.hull_points(points)), color, crease_deg))
