"""An open sketchbook has one outline round two pages. This picks the one that is drawn on."""

import cv2
import numpy as np

from arsketch.tracking.plain.appearance import Appearance
from arsketch.tracking.plain.outlines import Outline
from arsketch.tracking.plain.quadrilaterals import UNIT_SQUARE

_STRIPS = 6
_GUTTER_MM = 16  # to either side of the middle
_MIN_DEPTH = 0.04
_MIN_INK_SHARE = 0.8


def drawn_half(outline: Outline, appearance: Appearance) -> Outline | None:
    """None unless a fold or a binding runs right across the middle, and nearly all the ink is on one side of it."""
    is_wide = appearance.brightness.shape[1] > appearance.brightness.shape[0]
    brightness, ink = (
        (appearance.brightness, appearance.ink) if is_wide else (appearance.brightness.T, appearance.ink.T)
    )
    length = brightness.shape[1]
    strips = cv2.resize(brightness, (length, _STRIPS), interpolation=cv2.INTER_AREA)
    valleys = cv2.morphologyEx(strips, cv2.MORPH_BLACKHAT, np.ones((1, 2 * _GUTTER_MM + 1)))
    depth = np.sort(cv2.dilate(valleys, np.ones((1, 3))), axis=0)[1]  # a hand may hide one strip
    first, last = length // 2 - _GUTTER_MM, length // 2 + _GUTTER_MM
    gutter, elsewhere = depth[first:last], np.delete(depth, np.s_[first:last])
    if gutter.max() < max(_MIN_DEPTH, 2 * np.percentile(elsewhere, 95)):  # ruling is as deep everywhere
        return None
    before, after = np.count_nonzero(ink[:, :first]), np.count_nonzero(ink[:, last:])
    if max(before, after) <= _MIN_INK_SHARE * (before + after):
        return None
    side = 1 if after > before else -1
    column = first + np.flatnonzero(gutter > gutter.max() / 3)[-1 if side > 0 else 0] + 2 * side
    axis, sign = (0, side) if is_wide else (1, -side)  # rows go down, and y is up
    corners = UNIT_SQUARE.copy()
    is_inner = corners[:, axis] == -sign
    corners[is_inner, axis] = (2 * (column + 0.5) / length - 1) * sign * side
    pixels = cv2.perspectiveTransform(corners[None], outline.pixels_from_square)[0].astype(float)
    return Outline(pixels, ~(is_inner & np.roll(is_inner, -1)))
