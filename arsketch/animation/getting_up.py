"""How an inflated drawing appears: it lies flat on its ink, puffs up, and rises about its feet."""

import cv2
import numpy as np

from arsketch.animation.easing import ease_out_back, smoothstep
from arsketch.animation.placement import Placement
from arsketch.animation.rotations import rotation_about

PUFF_S, GET_UP_S = 0.4, 1.0  # since it appeared
FLAT = 0.03  # of its full depth


def getting_up(
    standing: np.ndarray, rotation: np.ndarray, placement: Placement, points: np.ndarray, age_s: float
) -> tuple[np.ndarray, np.ndarray]:
    """`PosedModel`'s transform and rotation on the way to these. `points` are the model's."""
    risen, puffed = smoothstep(0.6 * PUFF_S, GET_UP_S, age_s), FLAT + (1 - FLAT) * ease_out_back(age_s / PUFF_S)
    lying = rotation_about("z", -90 * placement.quarter_turns)
    turned = lying @ cv2.Rodrigues(risen * cv2.Rodrigues(lying.T @ rotation)[0])[0]
    drawn_mm = max(placement.size_mm)
    scales = (drawn_mm + risen * (np.diag(rotation.T @ standing[:3, :3]) - drawn_mm)) * (1, 1, puffed)
    feet = np.array([*placement.feet_mm, 0])
    transform = np.eye(4)
    transform[:3] = np.column_stack([turned * scales, feet + risen * (standing[:3, 3] - feet)])
    transform[2, 3] = max(transform[2, 3], -(transform[2, :3].astype(np.float32) @ points).min())
    return transform, turned
