"""A model's skeleton and its clips, in the model's own frame and units."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from arsketch.models.rigging.transforms import (
    IDENTITY,
    ROTATION,
    SCALE,
    TRANSLATION,
    from_matrices,
    to_matrices,
    with_continuous_signs,
)

CLIP_NAMES = ("idle", "move", "react")  # the first two loop
LOCOMOTIONS = ("none", "walk", "hop", "drive", "swim", "sail", "fly")
MAX_JOINTS = 256  # a joint's number is one byte


@dataclass(frozen=True, eq=False)
class Skeleton:
    """`parents`: (j,) int, each before its children, and -1 for a root. `pivots`: (j, 3) float, at rest.

    A pose is (j, 10), as in `transforms`: how each joint departs from rest, about its pivot and along the model's
    axes, before its parent carries it.
    """

    names: tuple[str, ...]
    parents: np.ndarray
    pivots: np.ndarray

    @property
    def rest_pose(self) -> np.ndarray:
        return np.tile(IDENTITY, (len(self.names), 1))

    @staticmethod
    def mixed(first: np.ndarray, second: np.ndarray, share: float) -> np.ndarray:
        """The pose `share` of the way from `first` to `second`, turning the short way round."""
        second = second.copy()
        second[np.einsum("jk,jk->j", first[:, ROTATION], second[:, ROTATION]) < 0, ROTATION] *= -1
        return first + share * (second - first)

    def joint_matrices(self, poses: np.ndarray) -> np.ndarray:
        """(..., j, 10) poses to (..., j, 4, 4) matrices, which take a vertex from rest to where its joint puts it."""
        matrices = to_matrices(poses)
        matrices[..., :3, 3] += self.pivots - (matrices[..., :3, :3] @ self.pivots[:, :, None])[..., 0]
        for joints, ancestors in self._jumps:
            matrices[..., joints, :, :] = matrices[..., ancestors, :, :] @ matrices[..., joints, :, :]
        return matrices

    def poses(self, relative: np.ndarray, joints: slice = slice(None)) -> np.ndarray:
        """The (..., j, 10) poses of some joints, from their (..., j, 4, 4) joint matrices divided by their parents'."""
        poses, pivots = from_matrices(relative), self.pivots[joints]
        poses[..., TRANSLATION] += (relative[..., :3, :3] @ pivots[:, :, None])[..., 0] - pivots
        return poses

    @cached_property
    def _jumps(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """Joints with their parents, their grandparents, their fourth ancestors...: few steps for a deep skeleton."""
        jumps, ancestors = [], np.asarray(self.parents)
        while len(joints := np.flatnonzero(ancestors >= 0)):
            jumps.append((joints, ancestors[joints]))
            ancestors = np.where(ancestors >= 0, ancestors[ancestors], -1)
        return jumps


@dataclass(frozen=True, eq=False)
class Clip:
    """`keys` is (k, j, 10): two or more poses, evenly spaced from 0 to `duration_s`. A loop ends as it starts."""

    duration_s: float
    keys: np.ndarray

    def __post_init__(self) -> None:
        object.__setattr__(self, "keys", with_continuous_signs(self.keys.astype(np.float32)))

    def pose(self, time_s: float) -> np.ndarray:
        """(j, 10). Past its end the clip starts again."""
        place = time_s / self.duration_s % 1 * (len(self.keys) - 1)
        index = min(int(place), len(self.keys) - 2)
        return self.keys[index] + float(place - index) * (self.keys[index + 1] - self.keys[index])


@dataclass(frozen=True, eq=False)
class Rig:
    """`clips` has any of CLIP_NAMES, and `locomotion` is one of LOCOMOTIONS.

    `move` stays on the spot. Carried along the unit vector `forward` at `speed`, in model lengths a second, its
    feet or wheels do not slide.
    """

    skeleton: Skeleton
    clips: Mapping[str, Clip] = field(default_factory=dict)
    locomotion: str = "none"
    forward: tuple[float, float, float] = (0.0, 0.0, 1.0)
    speed: float = 0.0

    def turned(self, rotation: np.ndarray) -> "Rig":
        """The rig for vertices that were given a (3, 3) rotation by quarter turns."""
        columns = np.eye(10)
        columns[:3, :3] = columns[3:6, 3:6] = rotation.T
        columns[SCALE, SCALE] = np.abs(rotation.T)
        return replace(
            self,
            skeleton=replace(self.skeleton, pivots=self.skeleton.pivots @ rotation.T),
            clips={name: replace(clip, keys=clip.keys @ columns) for name, clip in self.clips.items()},
        )

    def rescaled(self, origin: np.ndarray, scale: float) -> "Rig":
        """The rig for vertices that became `(position - origin) * scale`."""
        factors = np.ones(10, np.float32)
        factors[TRANSLATION] = scale
        return replace(
            self,
            skeleton=replace(self.skeleton, pivots=((self.skeleton.pivots - origin) * scale).astype(np.float32)),
            clips={name: replace(clip, keys=clip.keys * factors) for name, clip in self.clips.items()},
            speed=float(self.speed * scale),
        )
