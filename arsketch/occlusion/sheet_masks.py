"""Hands on the low-resolution sheet. Masks are (h, w) bool, with a pixel to the millimetre.

Reading a drawing erases only what is surely a hand. To wait for one to leave, a quick suspicion is enough.
"""

import cv2
import numpy as np

from arsketch.drawing.clutter.gloves import covered_print, find_gloves
from arsketch.drawing.clutter.plain_hands import find_hands
from arsketch.drawing.imageops import dilate_square, open_square, resize_like
from arsketch.drawing.lowres import lowres_window, on_markers, white_balanced
from arsketch.drawing.rectify import PosedFrame

SKIN_TINT, SLEEVE_LIGHT = 0.15, 0.35  # more tinted or darker than this, it is not paper in a shadow
PALE_TINT = 0.09  # overexposed fingers, which count if the rest of the hand is plain to see
CRAYON_TINT = 0.5  # beyond it, skin has to match the arm that it is on
MIN_FINGER_MM = 13

_NEAR_MARKERS = dilate_square(on_markers(lowres_window(None)), 2)
_MARKER_BAND = np.ones_like(_NEAR_MARKERS)
_MARKER_BAND[lowres_window(None).drawing_area(-12)] = False


def colors_and_hands(view: PosedFrame, sheet: np.ndarray, unseen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From the view's BGR sheet: all that is wider than a line and is not paper, and the hands, bare or gloved."""
    small = cv2.dilate(cv2.resize(sheet, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.ones((2, 2), np.uint8))
    blue, green, red = cv2.split(white_balanced(small))
    light = np.maximum(cv2.max(cv2.max(blue, green), red), 0.01)
    tint, sleeve = 1 - cv2.min(cv2.min(blue, green), red) / light, light < SLEEVE_LIGHT
    usable, is_printed = ~unseen[::2, ::2], view[1].page_mm is None
    if is_printed:
        usable &= ~_NEAR_MARKERS[::2, ::2] | (light > 0.5)  # a marker's black is no sleeve
    colors = open_square(usable & ((tint > SKIN_TINT) | sleeve), 3)
    if not is_printed:
        return resize_like(colors, sheet), find_hands(view, sheet, unseen)
    covered = covered_print(sheet, unseen)
    gloves = find_gloves(sheet, covered)

    # A hand must touch the marker band. A crayoned sky or meadow may too, but the print shows through it.
    arms = colors & (_MARKER_BAND | dilate_square(unseen, 4))[::2, ::2]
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
