"""Clips that move a model as a whole, for one that lacks its own."""

from dataclasses import replace

import numpy as np

from arsketch.models.model import Model, Part
from arsketch.models.rigging.gaits import rig_limbs
from arsketch.models.rigging.rig import CLIP_NAMES, Clip, Rig, Skeleton
from arsketch.models.rigging.skinning import strongest_influences
from arsketch.models.rigging.transforms import IDENTITY


def with_all_clips(model: Model) -> Model:
    """For those that it lacks, a new root joint breathes, hops and jumps. Its locomotion stays as it is."""
    if model.rig and len(model.rig.clips) == len(CLIP_NAMES):
        return model
    whole = rig_limbs([], model.points.T, "hop")
    own = model.rig or Rig(Skeleton(("mesh",), np.array([-1]), whole.skeleton.pivots))
    skeleton = Skeleton(
        ("root", *own.skeleton.names),
        np.concatenate([[-1], own.skeleton.parents + 1]),
        np.vstack([whole.skeleton.pivots, own.skeleton.pivots]),
    )

    def clip(name: str) -> Clip:
        source, joints = (own.clips[name], slice(1, None)) if name in own.clips else (whole.clips[name], slice(1))
        keys = np.tile(IDENTITY, (len(source.keys), len(skeleton.names), 1))
        keys[:, joints] = source.keys
        return Clip(source.duration_s, keys)

    def bound(part: Part) -> Part:
        joints, weights = part.joints, part.weights
        if joints is None:
            joints, weights = strongest_influences(np.ones((len(part.positions), 1)))
        return replace(part, joints=joints + 1, weights=weights)

    rig = replace(own, skeleton=skeleton, clips={name: clip(name) for name in CLIP_NAMES})
    return replace(model, parts=tuple(map(bound, model.parts)), rig=rig)
