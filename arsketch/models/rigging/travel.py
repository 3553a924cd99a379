"""Finds how fast, and which way, the clips in a user's file take their model."""

from dataclasses import replace

import numpy as np

from arsketch.models.rigging.rig import Clip, Rig
from arsketch.models.rigging.skinning import skinned
from arsketch.models.rigging.transforms import TRANSLATION

SAMPLES = 200
MIN_SPEED = 0.03  # model lengths a second; feet that move less tell nothing
USUAL_SPEED = 0.4


def with_travel_measured(rig: Rig, points: np.ndarray, joints: np.ndarray, weights: np.ndarray) -> Rig:
    """The rig with loops that stay on the spot, and with `forward` and `speed` read from its feet.

    `points` are the (n, 3) vertices of a model that is one unit long and stands on y = 0.
    """

    def posed(clip: Clip, keys: np.ndarray, vertices: np.ndarray) -> np.ndarray:
        chosen = vertices[:: len(vertices) // SAMPLES + 1]
        poses = rig.skeleton.joint_matrices(clip.keys[keys])
        return np.array([skinned(points[chosen], joints[chosen], weights[chosen], pose) for pose in poses])

    clips, velocity = dict(rig.clips), np.zeros(3)
    for name in [name for name in ("idle", "move") if name in clips]:
        first, last = posed(clip := clips[name], np.array([0, -1]), np.arange(len(points)))
        drift, keys = np.median(last - first, axis=0) * (1, 0, 1), clip.keys.copy()
        keys[:, rig.skeleton.parents < 0, TRANSLATION] -= np.linspace(0, drift, len(keys))[:, None]
        clips[name], velocity = replace(clip, keys=keys), drift / clip.duration_s
    if rig.locomotion == "none":
        return replace(rig, clips=clips)
    if rig.locomotion == "walk" and np.linalg.norm(velocity) < MIN_SPEED:
        clip = clips["move"]
        keys = np.arange(0, len(clip.keys), len(clip.keys) // 100 + 1)
        feet = posed(clip, keys, np.flatnonzero(points[:, 1] <= 0.1 * points[:, 1].max()))
        heights = np.maximum(feet[1:, :, 1], feet[:-1, :, 1])
        steps = np.diff(feet, axis=0)[heights <= np.quantile(heights, 0.35, axis=0)]
        velocity = -np.median(steps, axis=0) * (1, 0, 1) * (len(clip.keys) - 1) / (keys[1] * clip.duration_s)
    speed = float(np.linalg.norm(velocity))
    if not speed >= MIN_SPEED:
        return replace(rig, clips=clips, speed=USUAL_SPEED)
    forward = velocity / speed
    forward = forward.round() + 0.0 if np.abs(forward).max() > 0.93 else forward
    return replace(rig, clips=clips, forward=tuple(forward.tolist()), speed=speed)
