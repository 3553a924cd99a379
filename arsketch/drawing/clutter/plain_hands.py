"""Finds hands on a low-resolution plain page, which has no margin or print to tell a hand from colouring.

Colouring ends at the paper's edge, and a hand or a sleeve hides that edge. Where the edge is out of view or a finger
barely crosses it, skin is still smoother than crayon. Skin is judged by its own colour, since against tinted paper it
may have any hue.
"""

import cv2
import numpy as np

from arsketch.drawing.imageops import (
    component_means,
    connected_components,
    darkest_channel,
    dilate_square,
    keep_components,
    lightest_channel,
    on_border,
    open_square,
)
from arsketch.drawing.lowres import lowres_window, saturation, white_balanced
from arsketch.drawing.rectify import PosedFrame, Window, rectify

MIN_TINT, DARK = 0.1, 0.35  # more tinted or darker than this, it is not paper in a shadow
MIN_FINGER_MM = 9
EDGE_STRIP_MM = 10  # reaches from the low-resolution page to well beyond the paper's edge
EDGE_STEP, GRAIN = 0.09, 0.04  # shares of the paper's light
MIN_CROSSING_MM = 7
SMOOTH_SHARE, CRAYON_SHARE = 0.22, 0.44  # of grain; between them lie wrinkled hands and densely coloured areas
SLEEVE_TOLERANCE = 0.1  # in each channel, with lightness divided out


def find_hands(view: PosedFrame, sheet: np.ndarray, unseen: np.ndarray) -> np.ndarray:
    """(h, w) bool. `sheet` and `unseen` are from `rectify_lowres` of the view."""
    smooth = cv2.blur(sheet, (3, 3))
    is_dark = lightest_channel(white_balanced(smooth)) < DARK
    not_paper = open_square(((saturation(smooth) > MIN_TINT) | is_dark) & ~unseen, 5)
    entering = not_paper & dilate_square(on_border(unseen.shape) | unseen, 4)
    if not entering.any():
        return entering
    colors = smooth.astype(np.float32)
    blue, green, red = cv2.split(colors)
    limbs = (green < 0.95 * red) & (green > 0.45 * red) & (blue < 1.1 * green) & (blue > 0.4 * green)
    steps = _edge_steps(view) / max(np.median(lightest_channel(sheet[::8, ::8])), 1)
    crossing = not_paper & (steps < EDGE_STEP)
    entering &= (steps < 2 * EDGE_STEP) | np.isnan(steps) | dilate_square(unseen, 4)
    if (sleeve := crossing & ~limbs).any():
        hues = colors / np.maximum(lightest_channel(colors), 30)[..., None]
        limbs |= lightest_channel(np.abs(hues - np.median(hues[sleeve], axis=0))) < SLEEVE_TOLERANCE
    # A ring or a crease must not part a finger from its hand.
    limbs = ~open_square(~(limbs & not_paper), MIN_FINGER_MM)

    labels, stats = connected_components(limbs)
    inner = ~dilate_square(~open_square(limbs, MIN_FINGER_MM), 2)
    broad, crosses, enters = (np.bincount(labels[one], minlength=len(stats)) > 0 for one in (inner, crossing, entering))
    grain = component_means(labels, inner, _grain(darkest_channel(sheet)), len(stats))
    return keep_components(labels, broad & ((crosses & (grain < CRAYON_SHARE)) | (enters & (grain < SMOOTH_SHARE))))


def _edge_steps(view: PosedFrame) -> np.ndarray:
    """(h, w) float: on the low-resolution page's border, the largest step in grey levels at the paper's edge nearby.

    It is NaN where that edge is out of view, and infinite inside the border.
    """
    width, height = lowres_window(view[1].page_mm).size
    picture, seen = rectify(*view, Window((width + 2 * EDGE_STRIP_MM, height + 2 * EDGE_STRIP_MM), 1), quick=True)
    picture, steps = cv2.blur(picture, (3, 3)), np.full((height, width), np.inf)
    for turns in range(4):
        strip, in_view = (
            np.rot90(one, turns)[: EDGE_STRIP_MM + 2, EDGE_STRIP_MM:-EDGE_STRIP_MM] for one in (picture, seen)
        )
        step = np.abs(strip[3:].astype(np.int16) - strip[:-3]).max(axis=(0, 2))
        nearby = cv2.dilate(step[None], np.ones((1, MIN_CROSSING_MM), np.uint8))
        np.rot90(steps, turns)[:2] = np.where(in_view.all(axis=0), nearby, np.nan)
    return steps


def _grain(gray: np.ndarray) -> np.ndarray:
    """(h, w) bool: narrow dark streaks that stand clear of the noise."""
    streaks = cv2.morphologyEx(gray, cv2.MORPH_BLACKHAT, np.ones((5, 5), np.uint8))
    return streaks > max(GRAIN * np.median(gray[::8, ::8]), 2.5 * np.median(streaks[::8, ::8]))
