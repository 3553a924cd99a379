"""Tells a grey glove, sleeve or pen from a shadow of the same colour: ink shows through only the shadow.

Planes and masks are uint8, on the coarse map. `plain` is the paper away from all that has a tint of its own.
"""

import cv2
import numpy as np

from arsketch.occlusion.difference import DEEPEST_SHADOW, UNIT
from arsketch.occlusion.masks import above
from arsketch.occlusion.reference import Reference

SHARP_STEP = 0.07 * UNIT  # from one cell to the next; the room's shadows are softer
CLEAR_INK = 0.14 * UNIT
FAINTEST_GREY = 0.05 * UNIT
MIN_CELLS = 10


def has_sharp_shade(darker: np.ndarray, plain: np.ndarray) -> bool:
    """A quick test of whether `grey_limit` is worth its time."""
    inner = cv2.erode(darker, None)  # without new strokes
    return cv2.countNonZero(above(cv2.subtract(cv2.dilate(inner, None), inner), SHARP_STEP) & plain) >= 3 * MIN_CELLS


def grey_limit(features: np.ndarray, contrast: np.ndarray, reference: Reference, plain: np.ndarray) -> float | None:
    """The change of lightness from which ink is covered, or None if no ink is. `contrast` is from `ink_contrast`."""
    inked = (above(reference.contrast, CLEAR_INK) & plain) > 0
    left = cv2.dilate(contrast, None)[inked] / reference.contrast[inked]
    gone, kept = left < 0.35, left > 0.7
    if min(gone.sum(), kept.sum()) < MIN_CELLS:  # if none is kept, the picture is blurred
        return None
    darker = cv2.subtract(cv2.dilate(reference.coarse[1], None), cv2.dilate(features, None))[..., 0][inked]
    limit = max(0.6 * float(np.median(darker[gone])), FAINTEST_GREY)
    dark = darker > limit
    covered, shaded = np.count_nonzero(gone & dark), np.count_nonzero(kept & dark)
    # Blur and glare take ink away too, but they do so beside the dark patch as much as in it.
    if covered < max(shaded / 2, MIN_CELLS) or dark.all() or gone[dark].mean() < 4 * gone[~dark].mean():
        return None
    return min(limit, DEEPEST_SHADOW)
