"""Vertices' joints and weights, and the points that are posed outside the vertex shader."""

from itertools import combinations

import numpy as np

INFLUENCES = 4  # joints for each vertex
MIN_HULL_WEIGHT = 0.1  # a joint with less cannot pull a vertex far outside its neighbours


def strongest_influences(weights: np.ndarray, joints: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
    """A `Part`'s joints and weights, from (n, k) weights of the (n, k) `joints`, or else of joints 0 to k - 1."""
    joints = np.broadcast_to(np.arange(weights.shape[1]), weights.shape) if joints is None else joints
    padding = ((0, 0), (0, max(INFLUENCES - weights.shape[1], 0)))
    weights, joints = np.pad(weights.astype(np.float32), padding), np.pad(joints, padding)
    if weights.shape[1] > INFLUENCES or (weights[:, 1:] > weights[:, :-1]).any():
        order = np.argsort(-weights, axis=1, kind="stable")[:, :INFLUENCES]
        weights, joints = np.take_along_axis(weights, order, 1), np.take_along_axis(joints, order, 1)
    weights[:, 0] = np.maximum(weights[:, 0], 1e-9)
    return np.where(weights > 0, joints, joints[:, :1]), weights / weights.sum(axis=1, keepdims=True)


def byte_influences(joints: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """As glTF wants them: uint8 weights that sum to 255, no joint twice, and joint 0 where the weight is 0."""
    weights = weights.copy()
    for first, second in combinations(range(INFLUENCES), 2):
        repeated = weights[:, second] * (joints[:, first] == joints[:, second])
        weights[:, first] += repeated
        weights[:, second] -= repeated
    joints, weights = strongest_influences(weights, joints)
    levels = np.rint(weights * 255)
    levels[:, 0] += 255 - levels.sum(axis=1)
    return (joints * (levels > 0)).astype(np.uint8), levels.astype(np.uint8)


def skinned(positions: np.ndarray, joints: np.ndarray, weights: np.ndarray, matrices: np.ndarray) -> np.ndarray:
    """(n, 3) positions as the vertex shader poses them with (j, 4, 4) joint matrices."""
    blended = np.zeros((len(positions), 3, 4))
    for joint, weight in zip(joints.T, weights.T, strict=True):
        blended += matrices[joint, :3] * weight[:, None, None]
    return np.einsum("nrc,nc->nr", blended[..., :3], positions) + blended[..., 3]


class JointPoints:
    """(3, n) points that each follow one of the (n,) joints, which is many times quicker to pose than a skin."""

    def __init__(self, points: np.ndarray, joints: np.ndarray, joint_count: int) -> None:
        self._points = np.vstack([points, np.ones(len(joints))])[:, np.argsort(joints, kind="stable")].astype(
            np.float32, order="C"
        )
        self._counts = np.bincount(joints, minlength=joint_count)

    def posed(self, matrices: np.ndarray) -> np.ndarray:
        """(3, n) float32, in no particular order."""
        each = np.repeat(matrices[:, :3].transpose(1, 2, 0), self._counts, axis=2)
        return np.einsum("rcn,cn->rn", each, self._points)


def hull_points(points: np.ndarray, joints: np.ndarray, weights: np.ndarray, joint_count: int) -> JointPoints:
    """Points whose convex hull holds the (3, n) skinned points in any pose."""
    vertex, slot = np.nonzero(weights > MIN_HULL_WEIGHT)
    return JointPoints(points[:, vertex], joints[vertex, slot], joint_count)
