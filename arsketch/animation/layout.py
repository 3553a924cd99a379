"""Lays out the things of a picture as a diorama: each at its own place and size, clear of the others, and in view."""

import math
from collections.abc import Sequence
from statistics import mode

import cv2
import numpy as np

from arsketch.animation.animator import Animator
from arsketch.animation.footprints import CENTER, paper_halves, penetration
from arsketch.animation.placement import Stance, lone_stance
from arsketch.animation.rotations import SHEET_FROM_UPRIGHT, rotation_about
from arsketch.geometry import Camera, Pose, Sighting

MIN_SIDE_MM = 16.0  # of a model among others
SAME_GROUND_MM = 12.0  # drawings whose lowest points are this close stand on one ground line
SETBACK = 0.4  # of its depth, from a ground line to a model's middle: a house must not hide who stands beside it
MIN_CLEARANCE_MM = 15.0  # a thing that is drawn nearer than this to the ground does not float
ALTITUDE_SHARE, MAX_ALTITUDE_MM = 0.5, 45.0  # of the height at which it is drawn
GAP_MM = 2.0
MAX_DRIFT = 0.2  # of its length: how far a model is moved from its drawing before it shrinks in place of that
PICTURE_MARGIN = 0.04  # of the picture's height, which leaves room for idle motion
MIN_FIT = 0.5  # a model is not shrunk more than this to stay in the picture


def arrange(animators: Sequence[Animator], sighting: Sighting, held_up: bool) -> list[Stance]:
    """Models stand on their ground lines or, on a sheet that is `held_up`, lean back over their drawings."""
    if len(animators) == 1:
        return [_fitted(animators[0], lone_stance(animators[0].model, animators[0].placement), sighting)]
    stances = [Stance(*one.placement.center_mm, _side_mm(one)) for one in animators]
    stances = stances if held_up else _grounded(animators, stances)
    stances = [_fitted(one, stance, sighting) for one, stance in zip(animators, stances, strict=True)]
    # What the user has enlarged or turned pushes the others aside, and shrinks nothing.
    for adjusted in (False, True):
        stances = _separated(animators, stances, paper_halves(sighting), held_up, adjusted)
    return stances


def standing_transforms(animators: Sequence[Animator]) -> list[np.ndarray]:
    """Each model's (4, 4) transform at home, as the artist would see it on a desk, in metres and with y up."""
    to_upright = rotation_about("z", 90 * _quarter_turns(animators))
    far_view = Pose(cv2.Rodrigues(rotation_about("x", 120) @ to_upright)[0], np.array([0, 0, 1e5]))
    standing = [Animator(one.model, one.placement) for one in animators]
    for one in standing:
        one.face(far_view)
    stances = arrange(standing, Sighting(far_view, Camera.typical((1280, 720))), held_up=False)
    world_from_sheet = np.eye(4)
    world_from_sheet[:3, :3] = SHEET_FROM_UPRIGHT.T @ to_upright / 1000
    return [world_from_sheet @ one.at_rest(stance, far_view) for one, stance in zip(standing, stances, strict=True)]


def in_picture(points: np.ndarray, sighting: Sighting, margin: float = PICTURE_MARGIN) -> bool:
    """Whether all the (3, n) sheet points are in view. Lens distortion is left out."""
    seen = sighting.camera.matrix @ (sighting.pose.rotation @ points + sighting.pose.tvec[:, None])
    size = np.array(sighting.camera.size)[:, None]
    return bool((np.abs(seen[:2] - size / 2 * seen[2]) < (size / 2 - margin * size[1]) * seen[2]).all())


def _quarter_turns(animators: Sequence[Animator]) -> int:
    """The anticlockwise quarter turns that bring the whole picture upright."""
    return mode(one.placement.quarter_turns for one in animators)


def _side_mm(animator: Animator) -> float:
    """Seen from the front, the model covers as much as its drawing, and is no longer."""
    (drawn_width, drawn_height), height = animator.placement.size_mm, animator.model.extent[1]
    width = animator.plan_size[0]
    same_area = math.sqrt(drawn_width * drawn_height / max(width * height, 1e-6))
    side_mm = min(same_area, max(drawn_width, drawn_height) / max(width, height))
    return min(max(side_mm, MIN_SIDE_MM), animator.placement.max_side_mm)


def _grounded(animators: Sequence[Animator], stances: Sequence[Stance]) -> list[Stance]:
    """Each model moved to the foot of its drawing, or lifted over it."""
    angle = math.pi / 2 * _quarter_turns(animators)
    up = np.array([math.sin(angle), math.cos(angle)]).round()
    centers = np.array([one.placement.center_mm for one in animators])
    sizes = np.array([np.roll(one.placement.size_mm, one.placement.quarter_turns) for one in animators])
    bottoms = centers @ up - sizes @ np.abs(up) / 2
    clearances = bottoms - bottoms.min()
    floats = np.array([one.placement.can_float for one in animators]) & (clearances > MIN_CLEARANCE_MM)

    grounds, waiting = bottoms.copy(), ~floats
    while waiting.any():
        row = waiting & (bottoms <= bottoms[waiting].min() + SAME_GROUND_MM)
        grounds[row], waiting = bottoms[row].mean(), waiting & ~row
    depths = np.array([one.plan_size[1] * stance.side_mm for one, stance in zip(animators, stances, strict=True)])
    feet = centers + np.outer(grounds + SETBACK * depths - centers @ up, up)
    altitudes = np.minimum(ALTITUDE_SHARE * clearances, MAX_ALTITUDE_MM)
    return [
        stance._replace(altitude_mm=altitude) if floating else Stance(x, y, stance.side_mm, anchor=0)
        for stance, floating, (x, y), altitude in zip(stances, floats, feet.tolist(), altitudes.tolist(), strict=True)
    ]


def _fitted(animator: Animator, stance: Stance, sighting: Sighting) -> Stance:
    """Lowered, and then shrunk, until all of the model is in the picture."""
    if not in_picture(np.array([[stance.x_mm], [stance.y_mm], [0]]), sighting):
        return stance  # the sheet is on its way in or out
    lower = [stance._replace(altitude_mm=share * stance.altitude_mm) for share in (1, 0.8, 0.6, 0.4)]
    smaller = [lower[-1]._replace(side_mm=share * stance.side_mm) for share in np.arange(0.96, MIN_FIT, -0.04).tolist()]
    for candidate in dict.fromkeys(lower + smaller):
        transform = animator.at_rest(candidate, sighting.pose, adjusted=False)
        if in_picture(transform[:3, :3] @ animator.model.points + transform[:3, 3:], sighting):
            break
    return candidate


def _separated(
    animators: Sequence[Animator], stances: Sequence[Stance], paper: np.ndarray, held_up: bool, adjusted: bool
) -> list[Stance]:
    """Models that overlap are pushed apart, the smaller one farther. If that is not enough, they shrink."""
    stances, wanted = list(stances), np.array(stances)[:, :2]
    for attempt in range(60):
        footprints = np.array(
            [one.footprint(at, held_up, adjusted) for one, at in zip(animators, stances, strict=True)]
        )
        depths, directions = penetration(footprints, footprints)
        np.fill_diagonal(depths, -np.inf)
        crowded = (depths > -GAP_MM / 2).any(axis=1)
        if not crowded.any():
            break
        sides = np.array([stance.side_mm for stance in stances])
        # Two models in the very same place would otherwise be pushed the same way.
        directions = np.where(np.tri(len(sides), dtype=bool)[..., None], -directions.swapaxes(0, 1), directions)
        pushes = np.maximum(depths + GAP_MM, 0) * sides / (sides[:, None] + sides)
        drifts = footprints[:, CENTER] + (pushes[..., None] * directions).sum(axis=1) - wanted
        if not adjusted:
            reach = MAX_DRIFT * sides + attempt / 2
            drifts *= np.minimum(reach / (np.linalg.norm(drifts, axis=1) + 1e-9), 1)[:, None]
            sides = np.where(crowded & (attempt >= 3), 0.96 * sides, sides)
        places = np.clip(wanted + drifts, -paper, paper).tolist()
        stances = [
            Stance(x, y, side, old.anchor, old.altitude_mm)
            for (x, y), side, old in zip(places, sides.tolist(), stances, strict=True)
        ]
    return stances
