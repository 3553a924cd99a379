"""Tells a hand-drawn picture on paper from print, a screen, a window, and things that lie on a blank page.

Lengths are millimetres of a page that is scaled to the area of A4.
"""

from enum import IntEnum, auto

import cv2
import numpy as np

from arsketch.tracking.plain.appearance import Appearance, tint
from arsketch.tracking.plain.outlines import line_segments

_MIN_INK_MM2 = 60
_MAX_COVERED = 0.4
_MIN_BARE_MARGIN = 0.55
_BINDING_MM = 14  # holes and coils lie within this distance of the border
_MIN_PIECE_MM2 = 6
_MIN_IN_ROW = 6
_MIN_STRIPED_MM2 = 2500
_MIN_MARK_MM = (12, 30)  # its shorter and its longer extent
_MAX_COHERENCE = 0.5
_SOLID_MM = 15
_MIN_MAIN_SHARE = 0.5
_MAX_SOLID_SHARE = 0.88
_RULED_MM = 55  # no hand draws this far without bending by a millimetre
_DIRECTIONS = 12
_MIN_DIRECTIONS = 4
_MIN_STROKES_MM = 90
_MIN_SOLID_STROKES_MM = 115
_MIN_OPEN_STROKES_MM = 330
_MIN_LOOP_MM2 = 25
_MIN_LOOPS_AT_BORDER = 3
_MAX_FRAME_TINT = 0.13


class Content(IntEnum):
    """From the most to the least like a drawing."""

    DRAWING = auto()
    UNCLEAR = auto()  # marks that may be a drawing, if the user says so
    PRINT = auto()
    NOTHING = auto()  # blank, or not paper at all


def content_of(look: Appearance) -> Content:
    marks = look.ink | (look.filled & ~look.covered)
    inner = np.s_[_BINDING_MM:-_BINDING_MM, _BINDING_MM:-_BINDING_MM]
    if np.count_nonzero(look.ink[inner]) < _MIN_INK_MM2 or look.covered.mean() > 0.6:
        return Content.NOTHING
    if _has_rows(marks[inner]) or _is_striped(look.strokes[inner] * look.ink[inner]):
        return Content.PRINT
    is_clear = look.covered.mean() < _MAX_COVERED and _bare_margin(look) > _MIN_BARE_MARGIN
    return Content.DRAWING if is_clear and _has_free_strokes(look, marks) else Content.UNCLEAR


def is_framed(picture: np.ndarray, margin: int, paper_bgr: np.ndarray) -> bool:
    """Whether a band runs all round, or a grey one round three sides, as a screen's bezel and a window's frame do.

    The (h, w, 3) uint8 BGR picture shows the page and this many pixels beyond each side.
    """
    framed = gray = 0
    for turns in range(4):
        beyond = np.rot90(picture, turns)[margin - 1 :: -1, margin:-margin:6]
        profile = np.sort(beyond, axis=1)[:, beyond.shape[1] // 2].astype(np.float32)
        band = profile[3:6].mean(axis=0)
        differs = np.abs(profile[6:] - band).max(axis=1) > 4 + 0.08 * band.mean()
        if np.count_nonzero(differs) >= 3:
            framed += 1
            gray += bool(band.mean() < 50 or tint(band, np.array([paper_bgr, (1, 1, 1)])).min() < _MAX_FRAME_TINT)
    return framed == 4 or gray >= 3


def _bare_margin(look: Appearance) -> float:
    bare = ~(look.covered | look.marked)
    return float(np.mean([np.rot90(bare, turns)[:4].all(axis=0).mean() for turns in range(4)]))


def _has_rows(marks: np.ndarray) -> bool:
    """Whether separate marks line up exactly, as letters, icons, keys and the bars of a chart do."""
    stats = cv2.connectedComponentsWithStats(marks.view(np.uint8))[2][1:]
    stats = stats[(stats[:, 4] >= _MIN_PIECE_MM2) & (stats[:, 2:4].min(axis=1) > 2)]
    stats = stats[np.argsort(-stats[:, 4])[:200]]
    for starts, sizes in ((stats[:, 0], stats[:, 2]), (stats[:, 1], stats[:, 3])):
        for ends in (starts, starts + sizes):
            in_line = np.abs(ends - ends[:, None]) <= 1 + np.minimum(sizes, sizes[:, None]) // 16
            count, area = in_line.sum(axis=1), in_line @ stats[:, 4]
            is_row = (count >= _MIN_IN_ROW) | ((count >= 3) & (area > 900) & (len(stats) >= 8))
            if stats[is_row, 4].sum() > 0.35 * stats[:, 4].sum():
                return True
    return False


def _is_striped(strokes: np.ndarray) -> bool:
    """Whether many long marks run the same way, as lines of small type do."""
    soft = cv2.GaussianBlur(strokes, (5, 5), 0)
    dx, dy = (cv2.Sobel(soft, -1, *order).ravel() for order in ((1, 0), (0, 1)))
    xx, xy, yy = dx @ dx, dx @ dy, dy @ dy
    coherence = np.hypot(xx - yy, 2 * xy) / (xx + yy + 1e-9)
    return bool(coherence > _MAX_COHERENCE and np.count_nonzero(strokes) > _MIN_STRIPED_MM2)


def _has_free_strokes(look: Appearance, marks: np.ndarray) -> bool:
    """Whether enough is left once cables and branches, solid things, pens and ruled lines are taken away."""
    joined = cv2.morphologyEx(marks.view(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3)))
    count, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(joined, np.ones((3, 3))))
    left, top, width, height, _ = stats.T
    borders = np.sum([left < 2, top < 2, left + width > labels.shape[1] - 2, top + height > labels.shape[0] - 2], 0)
    # A chart's line, a cable or a branch encloses nothing, and nearly every drawing does.
    loops = _count_loops(labels, count)
    is_loose = (borders == 0) | ((borders <= 2) & (loops >= _MIN_LOOPS_AT_BORDER))
    is_loose &= (np.sort(stats[:, 2:4], axis=1) >= _MIN_MARK_MM).all(axis=1) & (np.arange(count) > 0)
    loose = is_loose[labels].view(np.uint8) & joined
    inner = np.s_[_BINDING_MM:-_BINDING_MM, _BINDING_MM:-_BINDING_MM]
    if np.count_nonzero(loose) < _MIN_MAIN_SHARE * np.count_nonzero(joined[inner]):
        return False
    solid, taken = _solids(loose)
    if np.count_nonzero(taken & loose) > _MAX_SOLID_SHARE * np.count_nonzero(loose):
        return False

    ends = line_segments(cv2.Canny(cv2.GaussianBlur(loose * 255, (5, 5), 0), 60, 120), 5, 1.0)
    across, down = (ends[:, 1] - ends[:, 0]).T
    lengths = np.hypot(across, down)
    x, y = ends.mean(axis=1).astype(int).clip(0, np.subtract(taken.shape[::-1], 1)).T
    is_free = (taken[y, x] == 0) & (lengths < _RULED_MM)
    directions = np.round(np.arctan2(down, across) / np.pi * _DIRECTIONS).astype(int) % _DIRECTIONS
    by_direction = np.bincount(directions[is_free], lengths[is_free], _DIRECTIONS) / 2  # a stroke has two sides

    has_loop = loops[is_loose].any()
    enough_mm = _MIN_STROKES_MM if has_loop else _MIN_SOLID_STROKES_MM if solid.any() else _MIN_OPEN_STROKES_MM
    return bool(by_direction.sum() > enough_mm and np.count_nonzero(by_direction > 6) >= _MIN_DIRECTIONS)


def _count_loops(labels: np.ndarray, count: int) -> np.ndarray:
    """(count,) int: how many areas of bare paper each labelled mark encloses."""
    contours, hierarchy = cv2.findContours((labels > 0).view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    holes = [contour for index, contour in enumerate(contours) if hierarchy[0, index, 3] >= 0]
    owners = [labels[hole[0, 0, 1], hole[0, 0, 0]] for hole in holes if cv2.contourArea(hole) >= _MIN_LOOP_MM2]
    return np.bincount(np.array(owners, int), minlength=count)


def _solids(marks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(h, w) uint8 masks: of broad marks, and round those that are discs or boxes, like a mug or a paragraph."""
    closed = cv2.morphologyEx(marks, cv2.MORPH_CLOSE, np.ones((5, 5)))
    solid = cv2.morphologyEx(closed, cv2.MORPH_OPEN, np.ones((_SOLID_MM,) * 2))
    regular = np.zeros_like(marks)
    for contour in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        cv2.fillPoly(piece := np.zeros_like(marks), [contour], 1)
        area, (width, height) = np.count_nonzero(piece & closed), cv2.minAreaRect(contour)[1]
        if area > 0.7 * width * height:
            regular |= piece
    return solid, cv2.dilate(regular, np.ones((7, 7)))
