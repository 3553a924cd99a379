"""Where a model is on the sheet, and how it moves there."""

import math
from dataclasses import dataclass

import numpy as np

from arsketch.geometry import Pose
from arsketch.models.model import Model

SHORTEST_MM, LONGEST_MM = 30.0, 150.0  # of the model's longest side, before zoom
LONGEST_DIAGONAL = 1.42  # in drawing lengths: a cube as long as its drawing would look far larger
MIN_TURN_DEG = 15.0
GROW_SECONDS = 0.6
FULL_LEAN_DEG = 72.0
HELD_SLACK_DEG = 35.0  # how far a held-up sheet rolls the model before it rights itself
RIGHTING_SECONDS = 0.3
RIGHTING_DEG_PER_SECOND = 100.0
SHEET_FROM_UPRIGHT = np.array([[1.0, 0, 0], [0, 0, -1], [0, 1, 0]])  # y up to z up, facing down the page


@dataclass(frozen=True)
class Placement:
    """A model's spot: the drawing's centre (x, y) and size (w, h) on the sheet, and the time it appeared."""

    center_mm: tuple[float, float]
    size_mm: tuple[float, float]
    born: float
    turn_deg: float = 0.0
    zoom: float = 1.0


@dataclass(frozen=True, eq=False)
class Stance:
    """A model in one frame.

    `sheet_from_model` is (4, 4) float, and `rotation` its (3, 3) part without scale or squash. `upright` is 1
    for a model standing on a desk, and 0 for one leaning back on a sheet that is held up.
    """

    sheet_from_model: np.ndarray
    rotation: np.ndarray
    upright: float


class Puppeteer:
    """Poses a model frame by frame.

    A model is born facing the viewer. From then on it turns with the paper, so that spinning the sheet on a
    desk shows its other sides. On a held-up sheet it rights itself before it would hang upside down.
    """

    def __init__(self) -> None:
        self._born: float | None = None
        self._heading = 0.0
        self._time = 0.0

    def stance(self, model: Model, placement: Placement, pose: Pose, time: float) -> Stance:
        upright, lean_deg, facing_viewer = _view(placement.center_mm, pose)
        if placement.born != self._born:
            self._born, self._heading = placement.born, facing_viewer
        off = math.remainder(facing_viewer - self._heading, math.tau)
        # Wholly free by half upright, where the way to face can flip on a sheet that tips away downwards.
        excess = max(abs(off) - math.radians(HELD_SLACK_DEG + 360 * upright), 0)
        elapsed = max(time - self._time, 0)
        eased = excess * (1 - math.exp(-elapsed / RIGHTING_SECONDS))
        self._heading += math.copysign(min(eased, math.radians(RIGHTING_DEG_PER_SECOND) * elapsed), off)
        self._time = time

        age = max(time - placement.born, 0)
        idle = idle_motion(model.motion, age)
        turn_deg = model.oblique_turn_deg(MIN_TURN_DEG) + placement.turn_deg + idle.turn_deg
        leaning = turned("z", math.degrees(self._heading)) @ turned("x", -lean_deg)
        body = leaning @ SHEET_FROM_UPRIGHT
        rotation = body @ turned("z", idle.tip_deg) @ turned("y", turn_deg)

        grown = _spring(age / GROW_SECONDS)
        side_mm = min(max(*placement.size_mm, SHORTEST_MM), LONGEST_MM) * placement.zoom * (0.4 + 0.6 * grown)
        side_mm *= min(1, LONGEST_DIAGONAL / math.hypot(*model.extent))
        out_of_page = np.array([1, 1, 0.1 + 0.9 * grown])
        squash = np.array([idle.stretch**-0.5, idle.stretch, idle.stretch**-0.5])
        linear = side_mm * out_of_page[:, None] * rotation * squash

        # The middle of the model is over the middle of the drawing, and its lowest point is on the paper.
        shift = np.array([*placement.center_mm, 0.0]) + side_mm * body[:, 1] * (idle.lift - model.extent[1] / 2)
        shift[2] = side_mm * idle.lift * grown - (linear[2].astype(np.float32) @ model.points).min()
        sheet_from_model = np.eye(4)
        sheet_from_model[:3] = np.column_stack([linear, shift])
        return Stance(sheet_from_model, rotation, upright)


@dataclass(frozen=True)
class Idle:
    """A small departure from rest. `lift` is in model lengths, and `stretch` multiplies the height."""

    lift: float = 0.0
    tip_deg: float = 0.0
    turn_deg: float = 0.0
    stretch: float = 1.0


def idle_motion(motion: str, age: float) -> Idle:
    def wave(period: float) -> float:
        return math.sin(math.tau * age / period)

    match motion:
        case "breathe":
            return Idle(stretch=1 + 0.018 * wave(2.8), turn_deg=3 * wave(7.3))
        case "hover":
            return Idle(lift=0.17 + 0.035 * wave(2.6), tip_deg=3 * wave(4.1), turn_deg=5 * wave(6.7))
        case "rock":
            return Idle(tip_deg=5 * wave(2.9), turn_deg=3 * wave(6.1))
        case "sway":
            return Idle(tip_deg=2.2 * wave(3.4), turn_deg=7 * wave(5.3))
        case "bounce":
            hop = abs(wave(2.2))
            return Idle(lift=0.12 * hop, stretch=1.02 - 0.08 * (1 - hop) ** 4)
        case "spin":
            return Idle(turn_deg=30 * age)
    return Idle()


def turned(axis: str, degrees: float) -> np.ndarray:
    """The (3, 3) rotation about "x", "y" or "z"."""
    first, second = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
    rotation = np.eye(3)
    rotation[first, first] = rotation[second, second] = math.cos(math.radians(degrees))
    rotation[second, first] = math.sin(math.radians(degrees))
    rotation[first, second] = -rotation[second, first]
    return rotation


def _view(center_mm: tuple[float, float], pose: Pose) -> tuple[float, float, float]:
    """How upright a model there is, and the lean (degrees) and heading (radians) that face the viewer."""
    rotation = pose.rotation
    to_eye = -rotation.T @ pose.tvec - (*center_mm, 0)
    to_eye /= math.hypot(*to_eye)
    screen_up = to_eye * (rotation[1] @ to_eye) - rotation[1]
    screen_up /= math.hypot(*screen_up)
    # A sheet on a desk faces up the screen. One that faces any other way is more likely held up and a little
    # askew, so it must be tilted further before the model stands out of it.
    tilt_up_deg = math.degrees(math.atan2(screen_up[2], to_eye[2]))
    tilt_deg = math.degrees(math.atan2(math.hypot(*to_eye[:2]), to_eye[2]))
    upright = 1 - (1 - _smoothstep(3, 48, tilt_up_deg)) * (1 - _smoothstep(22, 52, tilt_deg))
    back = (1 - upright) * screen_up[:2] - upright * to_eye[:2]
    nodding_deg = 25 * _smoothstep(0, 35, -tilt_up_deg)  # a sheet that faces down would show the top again
    return upright, (1 - upright) * (FULL_LEAN_DEG + nodding_deg), math.atan2(-back[0], back[1])


def _smoothstep(start: float, end: float, value: float) -> float:
    share = min(max((value - start) / (end - start), 0), 1)
    return share * share * (3 - 2 * share)


def _spring(progress: float) -> float:
    """From 0 to 1, overshooting a little on the way."""
    left = min(progress, 1) - 1
    return 1 + 2.4 * left**3 + 1.4 * left**2
