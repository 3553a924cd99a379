"""Poses one model on the sheet, frame by frame."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from arsketch.animation.clip_player import ClipPlayer
from arsketch.animation.easing import ease_out_back, exponential_approach
from arsketch.animation.facing import Facing, face_viewer
from arsketch.animation.placement import Placement
from arsketch.animation.procedural import idle_motion
from arsketch.animation.rotations import SHEET_FROM_UPRIGHT, rotation_about
from arsketch.geometry import Pose

if TYPE_CHECKING:
    from arsketch.models import Model

MIN_SIDE_MM, MAX_SIDE_MM = 30.0, 150.0  # of the model's longest side, before zoom
MAX_DIAGONAL = 1.42  # in drawing lengths: a cube as long as its drawing would look far larger
MIN_TURN_DEG = 15.0  # seen square on, a solid looks flat
GROW_S = 0.6
EASE_S = 0.08  # time constant of a change of turn or zoom
MAX_HELD_ROLL_DEG = 35.0  # how far a held-up sheet rolls the model before it rights itself
RIGHTING_S = 0.3
MAX_RIGHTING_DEG_PER_S = 100.0


@dataclass(frozen=True, eq=False)
class PosedModel:
    """A model in one frame.

    `sheet_from_model` is (4, 4) float, and `rotation` its (3, 3) part without scale or squash. `upright` is 1
    for a model standing on a desk, and 0 for one leaning back on a sheet that is held up. `joint_matrices` is
    (j, 4, 4) float32 from a `ClipPlayer`, or None at rest.
    """

    model: "Model"
    sheet_from_model: np.ndarray
    rotation: np.ndarray
    upright: float
    joint_matrices: np.ndarray | None = None


class Animator:
    """A model grows out of the page facing the viewer, whichever way up the sheet lies.

    From then on it turns with the paper, so that spinning the sheet on a desk shows its other sides. On a held-up
    sheet it rights itself before it would hang upside down.
    """

    def __init__(self, model: "Model", placement: Placement) -> None:
        self.model = model
        self._heading: float | None = None
        self._time = placement.born
        self._player = ClipPlayer(model.rig, placement.born)
        self.jump_to(placement)

    def jump_to(self, placement: Placement) -> None:
        self._placement, self._turn_deg, self._zoom = placement, placement.turn_deg, placement.zoom

    def ease_to(self, placement: Placement) -> None:
        """Its turn and zoom are reached over the next few frames."""
        self._placement = placement

    def pose(self, time: float, view: Pose) -> PosedModel:
        """`view` is the sheet's pose in the camera at `time`, in seconds."""
        elapsed_s, self._time = max(time - self._time, 0), time
        facing = face_viewer(self._placement.center_mm, view)
        self._heading = facing.heading if self._heading is None else _righted(self._heading, facing, elapsed_s)
        share = exponential_approach(elapsed_s, EASE_S)
        self._turn_deg += share * (self._placement.turn_deg - self._turn_deg)
        self._zoom += share * (self._placement.zoom - self._zoom)
        return self._posed(max(time - self._placement.born, 0), self._heading, facing)

    def _posed(self, age_s: float, heading: float, facing: Facing) -> PosedModel:
        model, idle = self.model, idle_motion(self.model.motion, age_s)
        turn_deg = model.oblique_turn_deg(MIN_TURN_DEG) + self._turn_deg + idle.turn_deg
        body = rotation_about("z", math.degrees(heading)) @ rotation_about("x", -facing.lean_deg) @ SHEET_FROM_UPRIGHT
        rotation = body @ rotation_about("z", idle.tip_deg) @ rotation_about("y", turn_deg)

        grown = ease_out_back(age_s / GROW_S)
        side_mm = min(max(*self._placement.size_mm, MIN_SIDE_MM), MAX_SIDE_MM) * self._zoom * (0.4 + 0.6 * grown)
        side_mm *= min(1, MAX_DIAGONAL / math.hypot(*model.extent))
        out_of_page = np.array([1, 1, 0.1 + 0.9 * grown])
        squash = np.array([idle.stretch**-0.5, idle.stretch, idle.stretch**-0.5])
        linear = side_mm * out_of_page[:, None] * rotation * squash

        # The middle of the model is over the middle of the drawing, and its lowest point is on the paper.
        shift = np.array([*self._placement.center_mm, 0.0]) + side_mm * body[:, 1] * (idle.lift - model.extent[1] / 2)
        shift[2] = side_mm * idle.lift * grown - (linear[2].astype(np.float32) @ model.points).min()
        sheet_from_model = np.eye(4)
        sheet_from_model[:3] = np.column_stack([linear, shift])
        if self._player.rig is not model.rig:
            self._player = ClipPlayer(model.rig, self._placement.born)
        return PosedModel(model, sheet_from_model, rotation, facing.upright, self._player.joint_matrices(self._time))


def _righted(heading: float, facing: Facing, elapsed_s: float) -> float:
    """The heading, in radians, after turning towards the viewer by as much as is needed and allowed."""
    error = math.remainder(facing.heading - heading, math.tau)
    # From half upright on, any heading is allowed: there, the one that faces the viewer can flip abruptly.
    excess = max(abs(error) - math.radians(MAX_HELD_ROLL_DEG + 360 * facing.upright), 0)
    step = min(excess * exponential_approach(elapsed_s, RIGHTING_S), math.radians(MAX_RIGHTING_DEG_PER_S) * elapsed_s)
    return heading + math.copysign(step, error)
