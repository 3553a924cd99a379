"""From a shape's bindings to a rig, and to its vertices' joints and weights."""

from dataclasses import replace

import numpy as np

from arsketch.models.rigging.gaits import rig_limbs
from arsketch.models.rigging.limbs import Limb, first_joints
from arsketch.models.rigging.rig import Rig
from arsketch.models.rigging.skinning import strongest_influences
from models3d.kit.mesh import POSITION
from models3d.kit.recipe import Recipe
from models3d.kit.regions import direction
from models3d.kit.shape import Shape

MIN_WEIGHT = 0.02  # dropping smaller ones saves the shader a joint
LOCOMOTION_OF = {
    "leg": "walk",
    "foot": "walk",
    "snake": "walk",
    "haunch": "hop",
    "wheel": "drive",
    "wing": "fly",
    "spine": "swim",
}
# For a thing that does not travel, by its idle motion.
REACTION_OF = {
    "still": "wobble",
    "breathe": "pulse",
    "hover": "spin",
    "rock": "rock",
    "sway": "rock",
    "bounce": "jump",
    "spin": "jump",
}


def shape_limbs(shape: Shape) -> dict[tuple, Limb]:
    """By key, parents first. A limb's parent is the next one that was put on its surface and holds its root."""
    found: dict[tuple, Limb] = {}
    for part in shape.parts:
        for place in reversed(range(len(part.bindings))):
            binding = part.bindings[place]
            if binding.key not in found:
                root = binding.limb.points[:1]
                holder = next((outer for outer in part.bindings[place + 1 :] if outer.share(root)[0] > 0.5), None)
                found[binding.key] = replace(binding.limb, parent=list(found).index(holder.key) if holder else -1)
    return found


def shape_rig(shape: Shape, recipe: Recipe) -> Rig:
    limbs = list(shape_limbs(shape).values())
    kinds = {limb.kind for limb in limbs}
    locomotion = recipe.moves or next((way for kind, way in LOCOMOTION_OF.items() if kind in kinds), "none")
    react = recipe.react or (REACTION_OF[recipe.motion] if locomotion == "none" else None)
    rig = rig_limbs(limbs, shape.corners[..., POSITION].reshape(-1, 3), locomotion, direction(recipe.forward), react)
    return replace(rig, clips={**rig.clips, "idle": rig.clips["move"]}) if recipe.restless else rig


def shape_skin(shape: Shape, positions: np.ndarray, owners: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The joints and weights of (n, 3) positions, each of which is on the part that its (n,) owner numbers."""
    limbs = shape_limbs(shape)
    *firsts, count = first_joints(list(limbs.values()))
    first_of = dict(zip(limbs, firsts, strict=True))
    weights = np.zeros((len(positions), count))
    weights[:, 0] = 1
    for index, part in enumerate(shape.parts):
        rows = np.flatnonzero(owners == index)
        for binding in part.bindings if len(rows) else ():
            taken, first = weights[rows, 0] * binding.share(positions[rows]), first_of[binding.key]
            weights[rows, first : first + len(binding.limb.pivots)] += taken[:, None] * binding.limb.weights(
                positions[rows]
            )
            weights[rows, 0] -= taken
    return strongest_influences(np.where(weights < MIN_WEIGHT, 0, weights))
