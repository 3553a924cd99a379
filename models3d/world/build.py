"""From the scenery's shapes to the content of their files."""

import numpy as np

from arsketch.frontends.world.stage import geography as geo
from arsketch.models import Model, Part
from arsketch.models.color import linear_from_srgb
from arsketch.models.formats.glb_writer import encode_glb
from models3d.kit import Shape
from models3d.kit.mesh import COLOR, NORMAL, POSITION, distinct, face_normals
from models3d.world import props
from models3d.world.landscape import landscape

POSITION_STEPS, NORMAL_STEPS = 256, 64  # powers of two leave the floats' low bytes zero


def in_view(shape: Shape) -> np.ndarray:
    """The corners of the triangles that face the eye, which never moves, and lie in the panorama."""
    corners = shape.corners
    facing = (face_normals(corners) * ((0, geo.EYE_HEIGHT, geo.EYE_Z) - corners[:, 0, POSITION])).sum(axis=1) > 0
    pixels = np.stack(geo.project(*np.moveaxis(corners[..., POSITION], -1, 0)), axis=-1)
    return corners[facing & ((pixels.max(axis=1) > 0) & (pixels.min(axis=1) < geo.PANORAMA)).all(axis=1)]


def encoded(name: str, corners: np.ndarray) -> bytes:
    """A GLB file in the world's own units."""
    rows = corners.reshape(-1, 9).copy()
    for columns, steps in ((POSITION, POSITION_STEPS), (NORMAL, NORMAL_STEPS), (COLOR, 1)):
        rows[:, columns] = np.rint(rows[:, columns] * steps) / steps + 0.0
    first, faces = distinct(rows)
    colors = linear_from_srgb(rows[first, COLOR].clip(0, 255))
    part = Part.plain(rows[first, POSITION], faces.reshape(-1, 3), colors)
    part.normals[:] = rows[first, NORMAL]
    return encode_glb(Model((part,)), name=name, materials=False)


SCENERY = {
    "landscape": lambda: in_view(landscape()),
    "cloud": lambda: props.cloud().corners,
    "sails": lambda: props.windmill_sails().corners,
}
