"""Tells a hand-drawn picture on paper from print, a screen, a window, and things that lie on a blank page.

Lengths are millimetres of a page that is scaled to the area of A4.
"""

from enum import IntEnum, auto

import cv2
import numpy as np

from arsketch.tracking.plain.appearance import Appearance
from arsketch.tracking.plain.print_detection import is_printed
from arsketch.tracking.plain.quadrilaterals import line_segments

_MIN_INK_MM2 = 60
_MAX_COVERED = 0.33
_MIN_BARE_MARGIN = 0.55
BINDING_MM = 14  # holes and coils lie within this distance of the border
INNER = np.s_[BINDING_MM:-BINDING_MM, BINDING_MM:-BINDING_MM]
_MIN_MARK_MM = (20, 30)  # its shorter and its longer extent
_SOLID_MM = 15
_MIN_MAIN_SHARE = 0.5
_MAX_SOLID_SHARE = 0.92
_RULED_MM = 55  # no hand draws this far without bending by a millimetre
_PEN = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))  # which fits in a pen, and not in its line
_PEN_SIDE_MM = 42
_PEN_REACH_MM = 26
_MIN_TEXTURE = 0.07
_DIRECTIONS = 12
_MIN_DIRECTIONS = 4
_MIN_STROKES_MM = 90
_MIN_SOLID_STROKES_MM = 100
_MIN_OPEN_STROKES_MM = 330
_MIN_LOOP_MM2 = 25
_MIN_FIGURE_LOOP_MM2 = 300
_MAX_BESIDE_COVER = 0.08
_MAX_OFF_CENTER = 0.36


class Content(IntEnum):
    """From the most to the least like a drawing."""

    DRAWING = auto()
    UNCLEAR = auto()  # marks that may be a drawing, if the user says so
    PRINT = auto()
    NOTHING = auto()  # blank, or not paper at all


def content_of(appearance: Appearance) -> Content:
    if np.count_nonzero(appearance.ink[INNER]) < _MIN_INK_MM2 or appearance.covered.mean() > 0.6:
        return Content.NOTHING
    if is_printed(appearance.marks[INNER].astype(np.uint8), appearance.strokes[INNER] * appearance.ink[INNER]):
        return Content.PRINT
    is_clear = appearance.covered.mean() < _MAX_COVERED and _bare_margin(appearance) > _MIN_BARE_MARGIN
    return Content.DRAWING if is_clear and _has_free_strokes(appearance) else Content.UNCLEAR


def _bare_margin(appearance: Appearance) -> float:
    bare = ~(appearance.covered | appearance.marked)
    return float(np.mean([np.rot90(bare, turns)[:4].all(axis=0).mean() for turns in range(4)]))


def _has_free_strokes(appearance: Appearance) -> bool:
    """Whether enough is left once cables and branches, solid things, pens and ruled lines are taken away."""
    joined = cv2.morphologyEx(appearance.marks.view(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3)))
    count, labels, stats, centers = cv2.connectedComponentsWithStats(cv2.dilate(joined, np.ones((3, 3))))
    beside_cover = cv2.dilate(appearance.covered.view(np.uint8), np.ones((11, 11))) > 0
    is_loose = np.bincount(labels[beside_cover], minlength=count) < _MAX_BESIDE_COVER * stats[:, 4]
    is_loose &= ((stats[:, :2] > 1) & (stats[:, :2] + stats[:, 2:4] < np.subtract(labels.shape[::-1], 1))).all(axis=1)
    is_loose &= (np.sort(stats[:, 2:4], axis=1) >= _MIN_MARK_MM).all(axis=1) & (np.arange(count) > 0)
    is_loose &= np.abs(centers / labels.shape[::-1] - 0.5).max(axis=1) < _MAX_OFF_CENTER
    loose = is_loose[labels].view(np.uint8) & joined
    if np.count_nonzero(loose) < _MIN_MAIN_SHARE * np.count_nonzero(joined[INNER]):
        return False
    solid, taken = _solids(loose)
    if np.count_nonzero(taken & loose) > _MAX_SOLID_SHARE * np.count_nonzero(loose):
        return False

    # A chart's line or a string encloses nothing, and nearly every drawing does.
    loops = cv2.connectedComponentsWithStats(1 - cv2.dilate(loose, np.ones((3, 3))), connectivity=4)[2][2:, 4]
    is_figure = np.count_nonzero(loops >= _MIN_FIGURE_LOOP_MM2) >= 2  # such as a house, which may be drawn by ruler
    has_loop = (loops >= _MIN_LOOP_MM2).any()
    broad = cv2.morphologyEx(loose, cv2.MORPH_OPEN, _PEN)
    if (
        4 * np.count_nonzero(solid) > np.count_nonzero(loose)
        and not is_figure
        and not _is_colored_in(appearance, solid)
    ):
        taken |= cv2.dilate(broad, np.ones((7, 7)))
    if not is_figure:
        for start, end in _outline_segments(broad, _PEN_SIDE_MM).astype(int):
            cv2.line(taken, start, end, 1, _PEN_REACH_MM)
    ends = _outline_segments(loose, 5)
    across, down = (ends[:, 1] - ends[:, 0]).T
    lengths = np.hypot(across, down)
    x, y = ends.mean(axis=1).astype(int).clip(0, np.subtract(taken.shape[::-1], 1)).T
    is_free = (taken[y, x] == 0) & ((lengths < _RULED_MM) | is_figure)
    directions = np.round(np.arctan2(down, across) / np.pi * _DIRECTIONS).astype(int) % _DIRECTIONS
    by_direction = np.bincount(directions[is_free], lengths[is_free], _DIRECTIONS) / 2  # a stroke has two sides

    enough_mm = _MIN_STROKES_MM if has_loop else _MIN_SOLID_STROKES_MM if solid.any() else _MIN_OPEN_STROKES_MM
    return bool(by_direction.sum() > enough_mm and np.count_nonzero(by_direction > 6) >= _MIN_DIRECTIONS)


def _is_colored_in(appearance: Appearance, solid: np.ndarray) -> bool:
    """Whether broad marks have strokes within them, as crayon does, and mugs and pens do not."""
    within = cv2.erode(solid, np.ones((9, 9))) > 0
    strokes = appearance.strokes[within]
    depth = (
        strokes * appearance.brightness[within] / (1 - strokes)
    )  # in the paper's light, so that dark noise is slight
    return bool(np.count_nonzero(depth > appearance.threshold + _MIN_TEXTURE) > max(_MIN_INK_MM2, 0.03 * len(depth)))


def _outline_segments(marks: np.ndarray, min_length_mm: int) -> np.ndarray:
    return line_segments(cv2.Canny(cv2.GaussianBlur(marks * 255, (5, 5), 0), 60, 120), min_length_mm, 1.0)


def _solids(marks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(h, w) uint8 masks: of broad marks, and round those that are discs or boxes, like a mug or a paragraph."""
    closed = cv2.morphologyEx(marks, cv2.MORPH_CLOSE, np.ones((5, 5)))
    solid = cv2.morphologyEx(closed, cv2.MORPH_OPEN, np.ones((_SOLID_MM,) * 2))
    regular = np.zeros_like(marks)
    for contour in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        cv2.fillPoly(piece := np.zeros_like(marks), [contour], 1)
        area, (width, height) = np.count_nonzero(piece & closed), cv2.minAreaRect(contour)[1]
        if area > 0.7 * width * height and cv2.contourArea(contour) > 0.88 * cv2.contourArea(cv2.convexHull(contour)):
            regular |= piece
    return solid, cv2.dilate(regular, np.ones((9, 9)))
