"""Hands on the low-resolution sheet. Masks are (h, w) bool, with a pixel to the millimetre.

Reading a drawing erases only what is surely a hand. To wait for one to leave, a quick suspicion is enough.
"""

from functools import lru_cache

import cv2
import numpy as np

from arsketch.drawing.clutter.gloves import covered_print, find_gloves
from arsketch.drawing.imageops import dilate_square, open_square, resize_like
from arsketch.drawing.lowres import on_markers, white_balanced
from arsketch.drawing.rectify import Window

SKIN_TINT, SLEEVE_LIGHT = 0.15, 0.35  # more tinted or darker than this, it is not paper in a shadow
PALE_TINT = 0.09  # overexposed fingers, which count if the rest of the hand is plain to see
CRAYON_TINT = 0.5  # beyond it, skin has to match the arm that it is on
MIN_FINGER_MM = 13
MARKER_BAND_INSET_MM, PLAIN_RIM_MM = -12, 6  # from the drawing area to where an arm is looked for


@lru_cache(maxsize=4)
def _rim_and_markers(window: Window) -> tuple[np.ndarray, np.ndarray]:
    rim = np.ones(window.size[::-1], bool)
    rim[window.drawing_area(MARKER_BAND_INSET_MM if window.layout.is_printed else PLAIN_RIM_MM)] = False
    return rim, dilate_square(on_markers(window), 2)


def colors_and_hands(sheet: np.ndarray, unseen: np.ndarray, window: Window) -> tuple[np.ndarray, np.ndarray]:
    """From the BGR sheet: all that is wider than a line and is not paper, and the hands, bare or gloved."""
    rim, near_markers = _rim_and_markers(window)
    small = cv2.dilate(cv2.resize(sheet, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.ones((2, 2), np.uint8))
    blue, green, red = cv2.split(white_balanced(small))
    light = np.maximum(cv2.max(cv2.max(blue, green), red), 0.01)
    tint, sleeve = 1 - cv2.min(cv2.min(blue, green), red) / light, light < SLEEVE_LIGHT
    usable = (~near_markers[::2, ::2] | (light > 0.5)) & ~unseen[::2, ::2]  # a marker's black is no sleeve
    colors = open_square(usable & ((tint > SKIN_TINT) | sleeve), 3)
    covered = covered_print(sheet, unseen) if window.layout.is_printed else np.zeros_like(unseen)
    gloves = find_gloves(sheet, covered)

    # A hand must touch the rim. A crayoned sky or meadow may too, but the print shows through it.
    arms = colors & (rim | dilate_square(unseen, 4))[::2, ::2]
    arms &= (red >= light) | sleeve | dilate_square(covered, 20)[::2, ::2]
    if not arms.any():
        return resize_like(colors, sheet), gloves
    hues = [channel / light for channel in (blue, green, red)]
    like_the_arm = np.logical_and.reduce([np.abs(hue - hue[arms].mean()) < 0.15 for hue in hues])
    like_skin = (red >= green) & (green > 0.95 * blue) & (tint < CRAYON_TINT)
    skin = open_square(usable & ((tint > PALE_TINT) & (like_skin | like_the_arm | arms) | sleeve), 3)
    count, labels = cv2.connectedComponents(skin.view(np.uint8))
    thick = 2 * cv2.distanceTransform(skin.view(np.uint8), cv2.DIST_L2, 3) > (MIN_FINGER_MM + 1) / 2
    in_band, in_thick = (np.bincount(labels[part & skin], minlength=count) for part in (arms, thick))
    return resize_like(colors, sheet), resize_like(((in_band > 10) & (in_thick > 0)).take(labels), sheet) | gloves
