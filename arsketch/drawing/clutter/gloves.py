"""Finds a white or grey glove or sleeve on the low-resolution marker sheet.

It has the colour of shaded paper. But it hides the frame line or a marker, which a shadow does not, and its folds
and outline are softer than a pen's lines.
"""

import cv2
import numpy as np

from arsketch.drawing.imageops import (
    black_hat,
    colorfulness,
    connected_components,
    darkest_channel,
    dilate,
    dilate_square,
    keep_components,
    open_square,
)
from arsketch.drawing.lowres import lowres_window, on_markers, saturation
from arsketch.sheet import DRAWING_MM
from arsketch.sheet.artwork import FRAME_GAP_MM

FAINTEST_FRAME = 0.015  # the share of the light that the frame line takes; a fainter one is no evidence
MIN_GAP_MM = 5
MIN_COVERED_PX = 25  # of print that a glove hides
MIN_SHADING = 0.035
MIN_GLOVE_MM2 = 100
CLIPPED = 245

_WINDOW = lowres_window(None)
_ON_MARKERS = on_markers(_WINDOW)


def _frame_strip() -> np.ndarray:
    """(11, n, 2) float32 pixels: across the frame line, at each millimetre of its four sides."""
    half, across, sides = np.divide(DRAWING_MM, 2), FRAME_GAP_MM + np.arange(-5, 6), []
    for axis, sign in ((1, 1), (0, 1), (1, -1), (0, -1)):
        along = np.arange(-half[1 - axis], half[1 - axis])
        sides.append(np.dstack(np.meshgrid(along, sign * (half[axis] + across))[:: 1 if axis else -1]))
    return _WINDOW.pixels(np.hstack(sides)).astype(np.float32)


_FRAME_STRIP = _frame_strip()
_MARKER_CORES = ~dilate_square(~_ON_MARKERS, 4)
_DRAWING_AREA = np.zeros_like(_ON_MARKERS)
_DRAWING_AREA[_WINDOW.drawing_area(2)] = True
_NEAR_PRINT = dilate_square(_ON_MARKERS, 4)


def covered_print(sheet: np.ndarray, unseen: np.ndarray) -> np.ndarray:
    """(h, w) bool: where the frame line or a marker should show on the (h, w, 3) uint8 sheet, and does not."""
    gray = darkest_channel(sheet)
    brightest = cv2.dilate(gray, np.ones((13, 13), np.uint8))
    contrast = 1 - cv2.erode(gray, np.ones((13, 13), np.uint8))[_MARKER_CORES] / np.maximum(brightest[_MARKER_CORES], 1)
    covered = np.zeros(gray.shape, bool)
    covered[_MARKER_CORES] = contrast < 0.35 * np.median(contrast)

    colors = cv2.blur(cv2.remap(sheet, _FRAME_STRIP, None, cv2.INTER_LINEAR).astype(np.float32), (7, 1))
    strip = darkest_channel(colors)
    ridge = ((strip[:-4] + strip[4:]) / 2 - strip[2:-2]).max(axis=0) / np.maximum(strip.max(axis=0), 20)
    tint = (colorfulness(colors) / np.maximum(strip, 20)).max(axis=0)
    usual = min(np.median(ridge), 0.06)  # crayon beside the line makes it look stronger
    if usual > FAINTEST_FRAME:
        absent = (ridge < 0.3 * usual) & (tint < np.percentile(tint, 10) + 0.15)
        gaps = cv2.morphologyEx(absent.view(np.uint8), cv2.MORPH_OPEN, np.ones((MIN_GAP_MM, 1)))
        x, y = _FRAME_STRIP[5, gaps.ravel() > 0].astype(int).T
        covered[y, x] = True
    return covered & (gray < CLIPPED) & ~dilate_square(unseen, 7)


def find_gloves(sheet: np.ndarray, covered: np.ndarray) -> np.ndarray:
    """(h, w) bool: the convex hull of the soft grey shading that is connected to each patch of `covered` print."""
    gloves = np.zeros(covered.shape, np.uint8)
    if np.count_nonzero(covered) < MIN_COVERED_PX:
        return gloves.view(bool)
    gray = cv2.blur(darkest_channel(sheet), (3, 3))
    colorless = saturation(cv2.blur(sheet, (3, 3))) < 0.12
    covered = covered & colorless
    if not covered.any():
        return gloves.view(bool)
    shading, narrow = black_hat(gray, 31), black_hat(darkest_channel(sheet), 5)
    shading -= np.median(shading[::8, ::8])  # the noise
    pen_lines = dilate_square((narrow > MIN_SHADING) & (narrow > 0.85 * shading), 1)
    level, paper = np.median(gray[covered]), np.median(cv2.dilate(gray, np.ones((141, 141), np.uint8))[covered])
    # The palm of a grey glove is too wide to count as shading.
    palm = (gray < min(2.2 * level, 0.75 * paper)) & (gray > 0.6 * level) & (level < 0.8 * paper)
    parts = (((shading > MIN_SHADING) & ~pen_lines) | palm) & colorless & ~_NEAR_PRINT
    parts &= _DRAWING_AREA | dilate_square(covered, 25)  # the print would lead all round the sheet
    labels, stats = connected_components(dilate_square(open_square(parts, 2), 3) | dilate(covered, 10))
    broad = open_square(parts, 3) & dilate_square(covered, 50) & _DRAWING_AREA
    hiding, size = (np.bincount(labels[mask], minlength=len(stats)) for mask in (covered, broad))
    is_glove = (hiding > MIN_COVERED_PX) & (size > MIN_GLOVE_MM2)
    if not is_glove.any():
        return gloves.view(bool)
    reaching = keep_components(labels, hiding > MIN_GAP_MM)  # its thumb may come in on its own
    # The outline of a white glove's fingers is as thin as a pencil line. So is a drawing that the glove touches.
    faint = colorless & (shading > 0.7 * MIN_SHADING) & (shading < 0.25) & _DRAWING_AREA
    labels, stats = connected_components(dilate_square(open_square(faint, 2), 2) | reaching)
    reaching = dilate_square(keep_components(labels, np.bincount(labels[reaching], minlength=len(stats)) > 0), 3)
    for outline in cv2.findContours(reaching.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        cv2.fillConvexPoly(gloves, cv2.convexHull(outline), 1)
    return gloves.view(bool) | (dilate_square(covered, 45) & ~_DRAWING_AREA)
