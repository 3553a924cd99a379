"""Motions of a whole body, each as (k, 10) poses of a joint at the body's centre, at (k,) phases from 0 to 1."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from arsketch.models.rigging.limbs import ramp
from arsketch.models.rigging.transforms import quaternion_product, quaternions_about, to_matrices

UP = np.array([0.0, 1, 0])
REACTIONS = ("jump", "wobble", "rock", "shake", "pulse", "spin", "flip", "roll", "rear", "recoil")
HOP_CONTACT = 0.45  # the share of a hop that is spent on the ground


@dataclass(frozen=True, eq=False)
class Body:
    """`points` is (n, 3), with the model's convex hull. `forward` is a level (3,) unit vector."""

    points: np.ndarray
    forward: np.ndarray

    @cached_property
    def bounds(self) -> np.ndarray:
        return np.array([self.points.min(axis=0), self.points.max(axis=0)])

    @property
    def center(self) -> np.ndarray:
        return self.bounds.mean(axis=0)

    @property
    def size(self) -> float:
        return float(np.ptp(self.bounds, axis=0).max())

    @property
    def left(self) -> np.ndarray:
        return np.cross(UP, self.forward)

    def poses(
        self,
        phases: np.ndarray,
        lift: ArrayLike = 0,
        ahead: ArrayLike = 0,
        pitch: ArrayLike = 0,
        yaw: ArrayLike = 0,
        roll: ArrayLike = 0,
        stretch: ArrayLike = 1,
        grow: ArrayLike = 1,
        grounded: bool = False,
    ) -> np.ndarray:
        """Lengths are in body sizes and angles in degrees; a positive `pitch` dips the nose.

        A `grounded` body turns and stretches about its base, and keeps above the ground.
        """
        lift, ahead, pitch, yaw, roll, stretch, grow, _ = np.broadcast_arrays(
            lift, ahead, pitch, yaw, roll, stretch, grow, phases
        )
        tilt = quaternion_product(quaternions_about(self.left, pitch), quaternions_about(self.forward, roll))
        poses = np.hstack(
            [
                self.size * (np.outer(lift, UP) + np.outer(ahead, self.forward)),
                quaternion_product(quaternions_about(UP, yaw), tilt),
                grow[:, None] * stretch[:, None] ** np.array([-0.5, 1, -0.5]),
            ]
        )
        if grounded:
            linear, base = to_matrices(poses)[:, :3, :3], (self.bounds[0] - self.center) * UP
            poses[:, :3] += (base - linear @ base) * (1, 0, 1)
            poses[:, 1] += base[1] - (linear[:, 1] @ (self.points - self.center).T).min(axis=1)
        return poses


def wave(phases: np.ndarray, cycles: float = 1, lag: ArrayLike = 0) -> np.ndarray:
    return np.sin(2 * np.pi * (cycles * phases - lag))


def arch(phases: np.ndarray, start: float, end: float) -> np.ndarray:
    """A parabola that is 0 outside `start` to `end`, and 1 half way."""
    share = np.clip((phases - start) / (end - start), 0, 1)
    return 4 * share * (1 - share)


def tread(phases: np.ndarray, contact: float) -> np.ndarray:
    """Where a foot is, ahead of its place at rest, as a share of the distance travelled in one cycle.

    It lands at phase 0 and keeps still on the ground for `contact` of the cycle.
    """
    phases = phases % 1
    return contact / 2 - phases + ramp(2 * (phases - contact) / (1 - contact) - 1)


def hopping(body: Body, phases: np.ndarray, length: float) -> np.ndarray:
    """One hop of `length` body sizes."""
    air = arch(phases, HOP_CONTACT, 1)
    return body.poses(
        phases,
        lift=0.16 * air,
        ahead=length * tread(phases, HOP_CONTACT),
        pitch=-9 * air * wave(np.maximum(phases - HOP_CONTACT, 0), 1 / (1 - HOP_CONTACT)),
        stretch=1 - 0.12 * arch(phases, 0, HOP_CONTACT) + 0.05 * air,
        grounded=True,
    )


def reaction(name: str, body: Body, phases: np.ndarray, grounded: bool) -> np.ndarray:
    """One of REACTIONS. Each starts and ends at rest."""
    fading = ramp(16 * phases - 1) * (1 - phases) ** 1.3
    air, full_turn = arch(phases, 0.18, 0.72), 360 * ramp((phases - 0.45) / 0.33)
    bounce = 1 - 0.16 * arch(phases, 0, 0.2) + 0.08 * air - 0.12 * arch(phases, 0.7, 0.88)
    motions: dict[str, dict[str, np.ndarray]] = {
        "jump": {"lift": 0.26 * air, "stretch": bounce},
        "wobble": {"stretch": 1 - 0.17 * fading * wave(phases, 3.5), "roll": 2 * fading * wave(phases, 2.5)},
        "rock": {"roll": 19 * fading * wave(phases, 2.5)},
        "shake": {"roll": 9 * arch(phases, 0, 1) * wave(phases, 6), "lift": 0.04 * arch(phases, 0, 1)},
        "pulse": {"grow": 1 + 0.2 * arch(phases, 0.05, 0.35) ** 2 + 0.14 * arch(phases, 0.4, 0.75) ** 2},
        "spin": {"yaw": full_turn, "lift": 0.1 * air, "stretch": bounce**0.5},
        "flip": {"pitch": -full_turn, "lift": 0.25 * arch(phases, 0.05, 0.85)},
        "roll": {"roll": full_turn, "lift": 0.15 * arch(phases, 0.05, 0.85)},
        "rear": {"pitch": -20 * arch(phases, 0.05, 0.6) - 4 * arch(phases, 0.6, 0.82)},
        "recoil": {"ahead": -0.25 * fading, "pitch": -14 * arch(phases, 0.02, 0.4)},
    }
    return body.poses(phases, grounded=grounded and name not in ("flip", "roll"), **motions[name])
