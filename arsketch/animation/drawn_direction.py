"""Whether a thing was drawn facing left or right, from its likeness to its model and to the model's mirror image."""

from typing import TYPE_CHECKING

import cv2
import numpy as np

from arsketch.animation.animator import MIN_TURN_DEG
from arsketch.animation.rotations import rotation_about
from arsketch.drawing.imageops import filled

if TYPE_CHECKING:
    from arsketch.drawing import Drawing
    from arsketch.models import Model

SIDE = 48  # both shapes are stretched to fill a square of this many pixels
PROFILE_DEG = 80.0
MIN_PROFILE_TURN_DEG = 20.0  # a model that looks best turned this far is a thing that people draw from the side
MIN_ASYMMETRY = 0.03
MIN_FRONTAL_CORRELATION = 0.2  # a thing seen from the front need not face either way


def faces_other_way(drawing: "Drawing", quarter_turns: int, model: "Model") -> bool | None:
    """None if either shape is too symmetrical to tell."""
    drawn = _asymmetry(_drawn_silhouette(np.rot90(drawing.ink, quarter_turns)))
    modelled = _asymmetry(_model_silhouette(model))
    if min(drawn.std(), modelled.std()) < MIN_ASYMMETRY:
        return None
    correlation = (drawn * modelled).mean() / (drawn.std() * modelled.std())
    return bool(correlation < 0) if _is_drawn_in_profile(model) or abs(correlation) >= MIN_FRONTAL_CORRELATION else None


def _drawn_silhouette(ink: np.ndarray) -> np.ndarray:
    """(SIDE, SIDE) float32: the (h, w) bool ink and all that it encloses."""
    marks = np.ascontiguousarray(ink).view(np.uint8)
    x, y, width, height = cv2.boundingRect(marks)
    small = cv2.resize(marks[y : y + height, x : x + width] * 255, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    return _filled(small > 10)


def _is_drawn_in_profile(model: "Model") -> bool:
    width, _, depth = model.extent
    return abs(model.turn_deg) >= MIN_PROFILE_TURN_DEG or depth > 1.1 * width


def _model_silhouette(model: "Model") -> np.ndarray:
    profile_deg = np.copysign(PROFILE_DEG, model.oblique_turn_deg(MIN_TURN_DEG))
    turn_deg = profile_deg if _is_drawn_in_profile(model) else model.turn_deg
    points = rotation_about("y", turn_deg)[:2] @ np.hstack([model.surface[0], model.points])
    low, size = points.min(axis=1, keepdims=True), np.ptp(points, axis=1, keepdims=True) + 1e-6
    x, y = np.rint((points - low) / size * (SIDE - 1)).astype(int)
    covered = np.zeros((SIDE, SIDE), bool)
    covered[SIDE - 1 - y, x] = True
    return _filled(covered)


def _filled(marks: np.ndarray) -> np.ndarray:
    closed = cv2.morphologyEx(np.pad(marks, 3).view(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    return filled(closed.view(bool))[3:-3, 3:-3].astype(np.float32)


def _asymmetry(silhouette: np.ndarray) -> np.ndarray:
    """What the blurred shape has that its mirror image has not."""
    blurred = cv2.GaussianBlur(silhouette, (0, 0), SIDE / 32)
    return blurred - blurred[:, ::-1]
