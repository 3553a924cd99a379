"""From a shape to an indexed mesh with no hidden triangles, rounded so that it compresses well."""

from dataclasses import replace

import numpy as np
from manifold3d import ManifoldError

from arsketch.models import Model, Part
from arsketch.models.color import linear_from_srgb
from models3d.kit.mesh import COLOR, NORMAL, POSITION, distinct, not_collapsed, to_manifold, unit
from models3d.kit.palette import rgb
from models3d.kit.recipe import Recipe
from models3d.kit.shape import Shape
from models3d.rigging import shape_rig, shape_skin

POSITION_STEPS, NORMAL_STEPS = 2048, 256  # powers of two leave the floats' low bytes zero
PROBES = np.array([(6, 0, 0), (0, 6, 0), (0, 0, 6), (3, 3, 0), (0, 3, 3), (3, 0, 3), (2, 2, 2)]) / 6


def visible_corners(shape: Shape) -> tuple[np.ndarray, np.ndarray]:
    """The shape's triangles, less those buried in another part of the same limb, and the number of each one's part."""
    corners = shape.corners
    owner = np.repeat(np.arange(len(shape.parts)), [len(part.corners) for part in shape.parts])
    lifted = corners[..., POSITION] + 0.01 * corners[..., NORMAL]
    low, high = lifted.min(axis=1), lifted.max(axis=1)
    visible = np.ones(len(corners), bool)
    limbs = [[binding.key for binding in part.bindings if not binding.soft] for part in shape.parts]
    limb_of = np.array([limbs.index(limb) for limb in limbs])
    for index, part in enumerate(shape.parts):
        start, end = Shape((part,)).bounds
        others = (owner != index) & (limb_of[owner] == limb_of[index])
        buried = np.flatnonzero(visible & others & ((low > start) & (high < end)).all(axis=1))
        if len(buried) > 8:
            try:
                body = to_manifold(part.corners)
            except ManifoldError:  # a non-manifold surface has no defined inside, so it hides nothing
                continue
            for probe in PROBES:
                buried = buried[np.array(body.winding_number(probe @ lifted[buried]), int) > 0]
            visible[buried] = False
    return corners[visible], owner[visible]


def unit_frame(shape: Shape) -> tuple[np.ndarray, float]:
    """The origin and the scale that make the shape one unit across, standing on the origin."""
    low, high = shape.bounds
    return (low + high) / 2 * (1, 0, 1) + low * (0, 1, 0), 1 / max(high - low)


def indexed(shape: Shape) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """(n, 9) rounded vertices in the `unit_frame`, (m, 3) faces, and the number of each vertex's part."""
    corners, owners = visible_corners(shape)
    rows, (foot, scale) = corners.reshape(-1, 9), unit_frame(shape)
    rows[:, POSITION] = np.rint((rows[:, POSITION] - foot) * scale * POSITION_STEPS) / POSITION_STEPS
    rows[:, NORMAL] = np.rint(unit(rows[:, NORMAL] + (0, 1e-9, 0)) * NORMAL_STEPS) / NORMAL_STEPS
    kept = np.repeat(not_collapsed(distinct(rows[:, POSITION])[1].reshape(-1, 3)), 3)
    rows, owners = rows[kept], np.repeat(owners, 3)[kept]
    first, faces = distinct(rows)
    return rows[first] + 0.0, faces.reshape(-1, 3), owners[first]


def to_model(shape: Shape, recipe: Recipe) -> Model:
    (vertices, faces, owners), (foot, scale) = indexed(shape), unit_frame(shape)
    joints, weights = shape_skin(shape, vertices[:, POSITION] / scale + foot, owners)
    part = Part.plain(vertices[:, POSITION], faces, linear_from_srgb(np.rint(vertices[:, COLOR])))
    part = replace(part, normals=vertices[:, NORMAL], joints=joints, weights=weights)
    main_color = rgb(recipe.main_color) if recipe.main_color else None
    return Model((part,), recipe.motion, main_color, recipe.turn_deg, shape_rig(shape, recipe).rescaled(foot, scale))
