"""Hands and pens on the coarse picture of the sheet. Masks are (h, w) bool, with a pixel to the millimetre.

Reading a drawing erases only what is surely a hand or a pen. To wait for one, or not to trigger on one, a quick
suspicion is enough.
"""

import cv2
import numpy as np

from arsketch.drawing.lowres import BAND, PRINTED, SIZE, grown, wide

SKIN_TINT, SLEEVE_LIGHT = 0.15, 0.35  # more tinted or darker than this, it is not paper in a shadow
PALE_TINT = 0.09  # overexposed fingers, which count if the rest of the hand is plain to see
CRAYON_TINT = 0.5  # beyond it, skin has to match the arm that it is on
THINNEST_FINGER_MM = 13
THICKEST_PEN_MM, PEN_TIP_MM = 24, 18


def colors_and_hands(page: np.ndarray, unseen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From the BGR sheet: all that is wider than a line and is not paper, and the hands among it."""
    small = cv2.dilate(cv2.resize(page, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.ones((2, 2), np.uint8))
    samples = page[::6, ::6].reshape(-1, 3)
    brightness = samples.min(axis=1) * ~unseen[::6, ::6].ravel()
    white = samples[np.argsort(brightness)[-len(samples) // 4 :]].mean(axis=0)
    blue, green, red = cv2.split(cv2.transform(small.astype(np.float32), np.diag(1 / np.maximum(white, 1))))
    light = np.maximum(cv2.max(cv2.max(blue, green), red), 0.01)
    tint, sleeve = 1 - cv2.min(cv2.min(blue, green), red) / light, light < SLEEVE_LIGHT
    telling = (~PRINTED[::2, ::2] | (light > 0.5)) & ~unseen[::2, ::2]  # a marker's black is no sleeve
    colors = wide(telling & ((tint > SKIN_TINT) | sleeve), 3)

    # A hand comes in across the markers, which colouring does not.
    arms = colors & (BAND | grown(unseen, 4) if unseen.any() else BAND)[::2, ::2]
    if not arms.any():
        return _enlarged(colors), np.zeros_like(unseen)
    hues = [channel / light for channel in (blue, green, red)]
    like_the_arm = np.logical_and.reduce([np.abs(hue - hue[arms].mean()) < 0.15 for hue in hues])
    like_skin = (red >= green) & (green > 0.95 * blue) & (tint < CRAYON_TINT)
    flesh = wide(telling & ((tint > PALE_TINT) & (like_skin | like_the_arm | arms) | sleeve), 3).view(np.uint8)
    count, pieces = cv2.connectedComponents(flesh)
    thick = 2 * cv2.distanceTransform(flesh, cv2.DIST_L2, 3) > (THINNEST_FINGER_MM + 1) / 2
    reaching, fleshy = (np.bincount(pieces[part & flesh.view(bool)], minlength=count) for part in (arms, thick))
    return _enlarged(colors), _enlarged(((reaching > 10) & (fleshy > 0)).take(pieces))


def pens(areas: np.ndarray) -> np.ndarray:
    """Round those `areas` that are straight bars, or the ends of some that lie across the picture's edge."""
    found = np.zeros(areas.shape, np.uint8)
    for outline in cv2.findContours(areas.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        center, sides, angle = cv2.minAreaRect(outline)
        thickness, length = sorted(sides)
        at_edge = outline.min() < 2 or (outline.max(axis=0) > np.subtract(areas.shape[::-1], 3)).any()
        is_bar = length > 3 * thickness and cv2.contourArea(outline) > 0.6 * length * thickness
        if thickness < THICKEST_PEN_MM and (at_edge or is_bar):
            size = [side + 2 * (PEN_TIP_MM if side == length else 6) for side in sides]
            cv2.fillConvexPoly(found, cv2.boxPoints((center, size, angle)).round().astype(np.int32), 1)
    return found.view(bool)


def _enlarged(mask: np.ndarray) -> np.ndarray:
    return cv2.resize(mask.view(np.uint8), SIZE, interpolation=cv2.INTER_NEAREST).view(bool)
