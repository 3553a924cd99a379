"""Carries a drawing over when the frame of a plain page changes: it turns upright, or its outline is refined."""

from dataclasses import replace

import cv2
import numpy as np

from arsketch.drawing.drawing import Drawing
from arsketch.drawing.on_sheet import result_window
from arsketch.drawing.rectify import carried_over, correction_since
from arsketch.geometry import Sighting

_ROTATIONS = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}
_BOX_SIDES = np.array([(-1, 0), (1, 0), (0, -1), (0, 1)]) / 2


def turned(drawing: Drawing, quarter_turns: int) -> Drawing:
    """As `Tracker.turn_page` with 1, 2 or 3. Its `marks` are dropped, since its things have been found by then."""
    center = complex(*drawing.center_mm) * 1j**quarter_turns
    return replace(
        drawing,
        sketch=drawing.sketch.turned(quarter_turns),
        page=cv2.rotate(drawing.page, _ROTATIONS[quarter_turns]),
        ink=cv2.rotate(drawing.ink.view(np.uint8), _ROTATIONS[quarter_turns]).view(bool),
        center_mm=(center.real, center.imag),
        size_mm=(drawing.size_mm[1], drawing.size_mm[0]) if quarter_turns % 2 else drawing.size_mm,
        camera_turns=(drawing.camera_turns - quarter_turns) % 4,
        marks=None,
    )


def reframed(drawing: Drawing, sighting: Sighting) -> Drawing:
    """As it would be read in this later sighting of its page. It is returned itself if the frame is still the same."""
    window, corrections = result_window(sighting.page_mm), len(sighting.corrections)
    if (window.size, corrections) == (drawing.ink.shape[::-1], drawing.corrections):
        return drawing
    halves = np.divide(window.layout.paper_mm, 2)
    sides = (drawing.center_mm + _BOX_SIDES * drawing.size_mm) * window.size / drawing.ink.shape[::-1]
    sides = cv2.perspectiveTransform(sides[None] / halves, correction_since(sighting, drawing.corrections))[0] * halves
    (x, y), (width, height) = sides.mean(axis=0).tolist(), np.ptp(sides, axis=0).tolist()
    return replace(
        drawing,
        page=carried_over(drawing.page, sighting, drawing.corrections, window, blank=255),
        ink=carried_over(drawing.ink, sighting, drawing.corrections, window),
        center_mm=(x, y),
        size_mm=(width, height),
        marks=None,
        corrections=corrections,
    )
