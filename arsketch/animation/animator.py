"""Poses one model on the sheet, frame by frame."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import cv2
import numpy as np

from arsketch.animation.clip_player import ClipPlayer
from arsketch.animation.easing import ease_out_back, exponential_approach, smoothstep
from arsketch.animation.facing import Facing, face_viewer
from arsketch.animation.getting_up import GET_UP_S, getting_up
from arsketch.animation.placement import Placement, Stance, lone_stance
from arsketch.animation.procedural import Idle, idle_motion
from arsketch.animation.rotations import SHEET_FROM_UPRIGHT, rotation_about
from arsketch.animation.trips import BANK, TURNING_STRIDE, YAW, Trip, X, Y
from arsketch.geometry import Pose, Sighting

if TYPE_CHECKING:
    from arsketch.models import Model

MIN_TURN_DEG = 15.0  # seen square on, a solid looks flat
GROW_S, RISE_S = 0.6, 1.2  # out of the page, and up to its altitude
EASE_S = 0.08  # time constant of a change of turn or zoom
MOVE_S = 0.2  # the same for a change of stance
MAX_HELD_ROLL_DEG = 35.0  # how far a held-up sheet rolls the model before it rights itself
RIGHTING_S = 0.3
MAX_RIGHTING_DEG_PER_S = 100.0
MIN_SPEED, USUAL_SPEED, MAX_SPEED = 0.25, 0.7, 1.2  # in model lengths a second
HOP_S, HOP_HEIGHT = 0.45, 0.2  # how a model with no clip for it reacts

_HOME = np.zeros(4)
_IDENTITY = np.eye(4)


@dataclass(frozen=True, eq=False)
class PosedModel:
    """A model in one frame.

    `sheet_from_model` is (4, 4) float, and `rotation` its (3, 3) part without scale or squash; both may mirror.
    `upright` is 1 for a model standing on a desk, and 0 for one leaning back on a sheet that is held up.
    `joint_matrices` is (j, 4, 4) float32 from a `ClipPlayer`, or None at rest.
    """

    model: "Model"
    sheet_from_model: np.ndarray
    rotation: np.ndarray
    upright: float
    joint_matrices: np.ndarray | None = None

    @property
    def mirrored(self) -> bool:
        return cv2.determinant(self.rotation) < 0

    def box(self, sighting: Sighting) -> np.ndarray:
        """Left, top, right and bottom in the frame's pixels, roughly."""
        points = self.sheet_from_model[:3, :3] @ self.model.surface[0][:, ::31] + self.sheet_from_model[:3, 3:]
        pixels = sighting.camera.project(points.T, sighting.pose)
        if sighting.mirrored:
            pixels[:, 0] = sighting.camera.size[0] - 1 - pixels[:, 0]
        return np.concatenate([pixels.min(axis=0), pixels.max(axis=0)])


class Animator:
    """A model grows out of the page facing the viewer, whichever way up the sheet lies.

    From then on it turns with the paper, so that spinning the sheet on a desk shows its other sides. On a held-up
    sheet it rights itself before it would hang upside down. It stands over its drawing until a `Diorama` gives it
    another stance or a trip.
    """

    def __init__(self, model: "Model", placement: Placement) -> None:
        self.model = model
        self.posed: PosedModel | None = None  # the last pose
        self.offset = _HOME  # its place on its trip, as a row of the path
        self._heading, self._has_heading, self._mirrored = 0.0, False, False
        self._time = placement.born
        self._player = ClipPlayer(model.rig, placement.born)
        self._trip: Trip | None = None
        self._trip_s = 0.0
        self._hopped = -math.inf
        self.jump_to(placement)

    def jump_to(self, placement: Placement) -> None:
        self.placement, self._turn_deg, self._zoom = placement, placement.turn_deg, placement.zoom
        self.stance = self._eased_stance = lone_stance(self.model, placement)

    def ease_to(self, placement: Placement) -> None:
        """Its turn and zoom are reached over the next few frames."""
        self.placement = placement

    def move_to(self, stance: Stance) -> None:
        """At once if it has not been posed yet, and otherwise over the next few frames."""
        self.stance = stance
        if self.posed is None:
            self._eased_stance = stance

    def set_off(self, trip: Trip) -> None:
        self._trip, self._trip_s = trip, 0.0

    def react(self, time: float) -> None:
        """It stops on its way for as long as that takes."""
        if self._has_clip("react"):
            self._player.react(time)
        elif time > self._hopped + HOP_S:
            self._hopped = time

    def face(self, view: Pose) -> None:
        """Settle which way it faces on the paper, unless that is settled already."""
        if not self._has_heading:
            self._heading, self._has_heading = face_viewer(self.placement.center_mm, view).heading, True
            # Seen from across the table, the artist's left is on the right.
            seen_from_top = math.cos(self._heading + self.placement.quarter_turns * math.pi / 2) < -0.3
            self._mirrored = self.placement.flipped is not None and self.placement.flipped != seen_from_top

    def pose(self, time: float, view: Pose) -> PosedModel:
        """`view` is the sheet's pose in the camera at `time`, in seconds."""
        elapsed_s, self._time = max(time - self._time, 0), time
        self.face(view)
        facing = face_viewer(self.placement.center_mm, view)
        self._heading = _righted(self._heading, facing, elapsed_s)
        self._ease(elapsed_s)
        self._travel(elapsed_s)

        age_s, stance = max(time - self.placement.born, 0), self._eased_stance
        hop = 4 * HOP_HEIGHT * max((since := min((time - self._hopped) / HOP_S, 1)) * (1 - since), 0)
        stance = stance._replace(
            side_mm=(side_mm := stance.side_mm * self._zoom),
            altitude_mm=stance.altitude_mm * smoothstep(0, RISE_S, age_s) + hop * side_mm,
        )
        grown = 1 if self.model.is_drawing else ease_out_back(age_s / GROW_S)
        transform, rotation = self._transform(stance, facing, self._turn_deg, self._idle(age_s), self.offset, grown)
        if self.model.is_drawing and age_s < GET_UP_S:
            transform, rotation = getting_up(transform, rotation, self.placement, self.model.points, age_s)
        self.posed = PosedModel(self.model, transform, rotation, facing.upright, self._player.joint_matrices(time))
        return self.posed

    # What a diorama needs to know

    @property
    def travelling(self) -> bool:
        return self._trip is not None

    @property
    def path_ahead(self) -> np.ndarray:
        """(n, 4) float, which ends at home."""
        return self._trip.rest(self._trip_s) if self._trip else _HOME[None]

    @property
    def length_mm(self) -> float:
        return self.stance.side_mm * self.placement.zoom

    @property
    def speed_mm_s(self) -> float:
        speed = self.model.rig.speed if self.model.rig else 0
        return self.length_mm * min(max(speed or USUAL_SPEED, MIN_SPEED), MAX_SPEED)

    @property
    def bearing(self) -> float:
        """The way that it would go from home, in radians anticlockwise from the sheet's x axis."""
        x, _, z = self.model.rig.forward if self.model.rig else (0, 0, 1)
        turn = math.radians(self._rest_turn_deg + self.placement.turn_deg)
        return self._heading - math.pi / 2 + turn + math.atan2(-x if self._mirrored else x, z)

    @property
    def plan_size(self) -> tuple[float, float]:
        """Its width and depth as the viewer sees it, in model lengths."""
        turn_deg = self.model.oblique_turn_deg(MIN_TURN_DEG)
        return _width_at(self.model, turn_deg), _width_at(self.model, turn_deg + 90)

    def footprint(self, stance: Stance, held_up: bool, adjusted: bool = True) -> tuple[float, ...]:
        """As in `footprints`. On a sheet that is held up, it covers the paper with its height."""
        turn_deg = self._rest_turn_deg + adjusted * self.placement.turn_deg
        side = stance.side_mm * (self.placement.zoom if adjusted else 1)
        width, height, depth = (side * length for length in self.model.extent)
        if held_up:
            width = side * _width_at(self.model, -turn_deg if self._mirrored else turn_deg)
            to_middle = (0.5 - stance.anchor) * height
            x, y = stance.x_mm - to_middle * math.sin(self._heading), stance.y_mm + to_middle * math.cos(self._heading)
            return x, y, width / 2, height / 2, self._heading, 0, 1
        bottom = stance.altitude_mm + side * self._idle(0).lift
        return *stance[:2], width / 2, depth / 2, self._heading + math.radians(turn_deg), bottom, bottom + height

    def at_rest(self, stance: Stance, view: Pose, adjusted: bool = True) -> np.ndarray:
        """`sheet_from_model` in this stance, with or without the user's turn and zoom."""
        turn_deg, zoom = (self.placement.turn_deg, self.placement.zoom) if adjusted else (0, 1)
        stance, facing = stance._replace(side_mm=zoom * stance.side_mm), face_viewer(self.placement.center_mm, view)
        return self._transform(stance, facing, turn_deg, Idle(lift=self._idle(0).lift), _HOME, 1)[0]

    def to_top_mm(self, view: Pose) -> np.ndarray:
        """(3,) float, from its anchor to its top."""
        up = self._body(face_viewer(self.placement.center_mm, view))[:, 1] * self.length_mm * self.model.extent[1]
        return up * (1 - self.stance.anchor, 1 - self.stance.anchor, 1)

    # One frame

    @property
    def _rest_turn_deg(self) -> float:
        return self.model.oblique_turn_deg(MIN_TURN_DEG) * (-1 if self._mirrored else 1)

    def _has_clip(self, name: str) -> bool:
        return self.model.rig is not None and name in self.model.rig.clips

    def _idle(self, age_s: float) -> Idle:
        """What stands on its own feet or wheels is left to its clips, or they would slide."""
        model = self.model
        on_the_ground = model.locomotion in ("walk", "hop", "drive") and model.motion != "hover"
        return Idle() if on_the_ground and self._has_clip("idle") else idle_motion(model.motion, age_s)

    def _ease(self, elapsed_s: float) -> None:
        share = exponential_approach(elapsed_s, EASE_S)
        self._turn_deg += share * (self.placement.turn_deg - self._turn_deg)
        self._zoom += share * (self.placement.zoom - self._zoom)
        share, pairs = exponential_approach(elapsed_s, MOVE_S), zip(self._eased_stance, self.stance, strict=True)
        self._eased_stance = Stance(*(now + share * (wanted - now) for now, wanted in pairs))

    def _travel(self, elapsed_s: float) -> None:
        """Go on along the trip, and play `move` as fast as the ground passes."""
        rig, time = self.model.rig, self._time
        if self._player.rig is not rig:
            self._player = ClipPlayer(rig, self.placement.born)
        flies = self.model.locomotion == "fly"
        halted = self._player.is_reacting(time) and not flies
        self._trip_s += 0 if halted else elapsed_s
        progress = self._trip.at(self._trip_s) if self._trip else None
        if progress is None:
            self._trip = None
        self.offset, change = progress or (_HOME, _HOME)
        pace = max(math.hypot(change[X], change[Y]) / self.length_mm, abs(change[YAW]) * TURNING_STRIDE)
        if rig and pace > 0 and not halted and self._has_clip("move"):
            self._player.play("move", time, 1 if flies or not rig.speed else pace / rig.speed)
        else:
            self._player.play("idle", time)

    def _body(self, facing: Facing) -> np.ndarray:
        heading_deg = math.degrees(self._heading)
        return rotation_about("z", heading_deg) @ rotation_about("x", -facing.lean_deg) @ SHEET_FROM_UPRIGHT

    def _transform(
        self, stance: Stance, facing: Facing, turn_deg: float, idle: Idle, offset: np.ndarray, grown: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """`sheet_from_model` and `rotation`, as `PosedModel` has them."""
        model, body = self.model, self._body(facing)
        turn_deg += self._rest_turn_deg + idle.turn_deg + math.degrees(offset[YAW])
        rotation = body @ rotation_about("z", idle.tip_deg) @ rotation_about("y", turn_deg)
        if offset[BANK]:
            rotation = rotation @ rotation_about("z", -math.degrees(offset[BANK]))
        if self._mirrored:
            rotation = rotation * (-1, 1, 1)

        side_mm = stance.side_mm * (0.4 + 0.6 * grown)
        squash = idle.stretch**-0.5
        sheet_from_model = _IDENTITY.copy()
        sheet_from_model[:3, :3] = rotation * (side_mm * squash, side_mm * idle.stretch, side_mm * squash)
        sheet_from_model[2] *= 0.1 + 0.9 * grown  # it grows out of the page

        # The anchor is over its place, and the lowest point is on the paper or at its altitude.
        up_mm = side_mm * (idle.lift - stance.anchor * model.extent[1])
        lowest = (sheet_from_model[2, :3].astype(np.float32) @ model.points).min()
        sheet_from_model[:3, 3] = (
            stance.x_mm + offset[X] + up_mm * body[0, 1],
            stance.y_mm + offset[Y] + up_mm * body[1, 1],
            stance.altitude_mm + side_mm * idle.lift * grown - lowest,
        )
        return sheet_from_model, rotation


def _width_at(model: "Model", turn_deg: float) -> float:
    return float(np.ptp(rotation_about("y", turn_deg)[0].astype(np.float32) @ model.points))


def _righted(heading: float, facing: Facing, elapsed_s: float) -> float:
    """The heading, in radians, after turning towards the viewer by as much as is needed and allowed."""
    error = math.remainder(facing.heading - heading, math.tau)
    # From half upright on, any heading is allowed: there, the one that faces the viewer can flip abruptly.
    excess = max(abs(error) - math.radians(MAX_HELD_ROLL_DEG + 360 * facing.upright), 0)
    step = min(excess * exponential_approach(elapsed_s, RIGHTING_S), math.radians(MAX_RIGHTING_DEG_PER_S) * elapsed_s)
    return heading + math.copysign(step, error)
