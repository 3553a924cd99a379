"""Carries a drawing over when the frame of a plain page changes: it turns upright, or its proportions are refined."""

from dataclasses import replace

import cv2
import numpy as np

from arsketch.drawing.drawing import Drawing
from arsketch.drawing.on_sheet import result_window

_ROTATIONS = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}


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


def stretched(drawing: Drawing, page_mm: tuple[float, float]) -> Drawing:
    """As it would be read on the same page with these proportions. It is returned itself if it was."""
    size = result_window(page_mm).size
    if size == drawing.ink.shape[::-1]:
        return drawing
    x, y = np.divide(size, drawing.ink.shape[::-1]).tolist()
    return replace(
        drawing,
        page=cv2.resize(drawing.page, size),
        ink=cv2.resize(drawing.ink.view(np.uint8), size).view(bool),
        center_mm=(x * drawing.center_mm[0], y * drawing.center_mm[1]),
        size_mm=(x * drawing.size_mm[0], y * drawing.size_mm[1]),
        marks=None,
    )
