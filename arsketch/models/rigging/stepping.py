"""Legs, wheels and snakes: what touches the ground and must not slide. Each gives (k, joints, 4, 4) joint matrices."""

from collections.abc import Sequence

import numpy as np

from arsketch.geometry import unit_rows
from arsketch.models.rigging.body_motions import UP, Body, arch, tread
from arsketch.models.rigging.limbs import Limb
from arsketch.models.rigging.transforms import quaternions_about, to_matrices

CONTACT = 0.6  # the share of a cycle for which a foot is on the ground
STRAIGHT_KNEE = 0.12  # in leg lengths: a knee that stands out less than this bends forwards or backwards


def leg_length(leg: Limb) -> float:
    return float(np.linalg.norm(leg.points[-1] - leg.points[0]))


def cycle_length(legs: Sequence[Limb]) -> float:
    """The distance travelled while each leg takes one step. Sprawling legs take shorter ones."""
    strides = [leg.amount * max(0.7 * (leg.points[0, 1] - leg.points[-1, 1]), 0.4 * leg_length(leg)) for leg in legs]
    return float(min(strides) / CONTACT)


def leg_lags(legs: Sequence[Limb], body: Body) -> list[float]:
    """Each leg's delay, in cycles. Neighbours alternate, which makes a walk, a trot or an insect's tripod."""
    feet = np.array([leg.points[-1] for leg in legs])
    across = (feet - feet.mean(axis=0)) @ body.left
    on_left, ahead = across > 0.01 * body.size, feet @ body.forward
    ranks = [int(((ahead > ahead[index]) & (on_left == side)).sum()) for index, side in enumerate(on_left)]
    if len(legs) > 4 and not on_left.any():  # a ripple, as along a caterpillar
        return [-rank / 4 for rank in ranks]
    return [(rank + side) % 2 / 2 for rank, side in zip(ranks, on_left, strict=True)]


def crouch(legs: Sequence[Limb], length: float) -> float:
    """How far the body must sink for straight legs to reach the ends of their stride."""
    reach = CONTACT * length / 2
    return max((reach**2 / (2 * leg_length(leg)) for leg in legs if leg.kind == "leg"), default=0.0)


def stepping(leg: Limb, carrier: np.ndarray, phases: np.ndarray, length: float, body: Body) -> np.ndarray:
    """`carrier` is the (k, 4, 4) matrix of the joint that holds the hip, and `length` the `cycle_length`."""
    lift = leg.lift * arch(phases % 1, CONTACT, 1)
    step = length * (np.outer(tread(phases, CONTACT), body.forward) + np.outer(lift, UP))
    foot = np.tile(np.eye(4), (len(phases), 1, 1))
    foot[:, :3, 3] = step
    if leg.kind == "foot":
        return foot[:, None]
    hip, knee, ankle = leg.points
    hips, ankles = carrier[:, :3, :3] @ hip + carrier[:, :3, 3], ankle + step
    knees = _knees(leg, hips, ankles, body.forward)
    return np.stack([_bone(hip, knee, hips, knees), _bone(knee, ankle, knees, ankles), foot], axis=1)


def rolling(wheel: Limb, phases: np.ndarray, turns: float, body: Body) -> np.ndarray:
    center, axle = wheel.points[0], unit_rows(wheel.points[1] - wheel.points[0])
    rotations = quaternions_about(axle * np.sign(axle @ body.left), 360 * turns * phases)
    return _placed(rotations, center, center)[:, None]


def wheel_turns(wheels: Sequence[Limb]) -> tuple[float, np.ndarray]:
    """The shortest distance in which all the wheels make nearly whole turns, and those turns."""
    rims = 2 * np.pi * np.array([leg_length(wheel) for wheel in wheels])
    distances = rims.max() * np.arange(1, 8)
    exact = distances[:, None] / rims
    best = np.maximum(np.abs(exact.round() / exact - 1).max(axis=1), 0.01).argmin()
    return float(distances[best]), exact[best].round()


def snake_length(snake: Limb, body: Body) -> float:
    return float((snake.points[-1] - snake.points[0]) @ body.forward)


def slithering(snake: Limb, phases: np.ndarray, body: Body) -> np.ndarray:
    """One cycle takes the snake forward by `snake_length`."""
    across = snake.points[:-1] @ body.left
    shifted = np.fft.rfft(across) * np.exp(2j * np.pi * np.outer(phases, np.arange(len(across) // 2 + 1)))
    offsets = np.fft.irfft(shifted, len(across)) - across
    points = snake.points + np.column_stack([offsets, offsets[:, 0]])[..., None] * body.left
    rest = snake.points
    return np.stack([_bone(rest[i], rest[i + 1], points[:, i], points[:, i + 1]) for i in range(len(across))], axis=1)


def _knees(leg: Limb, hips: np.ndarray, ankles: np.ndarray, forward: np.ndarray) -> np.ndarray:
    """(k, 3) places that keep both bones about as long as at rest."""
    hip, knee, ankle = leg.points
    length = leg_length(leg)
    thigh, shin, down = np.linalg.norm(knee - hip), np.linalg.norm(ankle - knee), (ankle - hip) / length
    outwards = knee - hip - (knee - hip) @ down * down
    straight = np.linalg.norm(outwards) < STRAIGHT_KNEE * length
    bend = (-forward if outwards @ forward < -0.01 * length else forward) if straight else unit_rows(outwards)

    def triangle(span: np.ndarray | float) -> tuple[np.ndarray, np.ndarray]:
        along = (thigh**2 - shin**2 + span**2) / (2 * span)
        # Without the last term a knee would snap as the leg straightens.
        return np.asarray(along), np.sqrt(np.maximum(thigh**2 - along**2, 0) + (0.15 * length) ** 2)

    along, out = triangle(np.linalg.norm(ankles - hips, axis=1, keepdims=True))
    swung = _bone(hip, ankle, hips, ankles)[:, :3, :3]
    return hips + np.einsum("krc,kc->kr", swung, along * down + outwards + (out - triangle(length)[1]) * bend)


def _bone(start: np.ndarray, end: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """(k, 4, 4) rigid moves that put `start` at `starts`, and point the bone at `ends` by the least turn."""
    before, after = unit_rows(end - start), unit_rows(ends - starts)
    return _placed(np.column_stack([np.cross(before, after), 1 + after @ before]), start, starts)


def _placed(rotations: np.ndarray, pivot: np.ndarray, places: np.ndarray) -> np.ndarray:
    matrices = to_matrices(np.hstack([np.zeros((len(rotations), 3)), rotations, np.ones((len(rotations), 3))]))
    matrices[:, :3, 3] = places - matrices[:, :3, :3] @ pivot
    return matrices
