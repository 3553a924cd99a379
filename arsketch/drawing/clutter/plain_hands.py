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
MAX_GRAINY_SHARE = 0.22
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
    crossing = not_paper & _hidden_edge(view, float(np.median(lightest_channel(sheet[::8, ::8]))))
    if (sleeve := crossing & ~limbs).any():
        hues = colors / np.maximum(lightest_channel(colors), 30)[..., None]
        limbs |= lightest_channel(np.abs(hues - np.median(hues[sleeve], axis=0))) < SLEEVE_TOLERANCE
    # A ring or a crease must not part a finger from its hand.
    limbs = ~open_square(~(limbs & not_paper), MIN_FINGER_MM)

    labels, stats = connected_components(limbs)
    inner = ~dilate_square(~open_square(limbs, MIN_FINGER_MM), 2)
    broad, crosses, enters = (np.bincount(labels[one], minlength=len(stats)) > 0 for one in (inner, crossing, entering))
    is_smooth = component_means(labels, inner, _grain(darkest_channel(sheet)), len(stats)) < MAX_GRAINY_SHARE
    return keep_components(labels, broad & (crosses | (enters & is_smooth)))


def _hidden_edge(view: PosedFrame, paper_level: float) -> np.ndarray:
    """(h, w) bool: the border of the low-resolution page, where the paper's edge beside it makes no step."""
    width, height = lowres_window(view[1].page_mm).size
    picture, seen = rectify(*view, Window((width + 2 * EDGE_STRIP_MM, height + 2 * EDGE_STRIP_MM), 1), quick=True)
    picture, hidden = cv2.blur(picture, (3, 3)), np.zeros((height, width), bool)
    for turns in range(4):
        strip, in_view = (
            np.rot90(one, turns)[: EDGE_STRIP_MM + 2, EDGE_STRIP_MM:-EDGE_STRIP_MM] for one in (picture, seen)
        )
        step = np.abs(strip[3:].astype(np.int16) - strip[:-3]).max(axis=(0, 2))
        level = (step < EDGE_STEP * paper_level) & in_view.all(axis=0)
        np.rot90(hidden, turns)[:2] |= np.convolve(level, np.ones(MIN_CROSSING_MM), "same") == MIN_CROSSING_MM
    return hidden


def _grain(gray: np.ndarray) -> np.ndarray:
    """(h, w) bool: narrow dark streaks that stand clear of the noise."""
    streaks = cv2.morphologyEx(gray, cv2.MORPH_BLACKHAT, np.ones((5, 5), np.uint8))
    return streaks > max(GRAIN * np.median(gray[::8, ::8]), 2.5 * np.median(streaks[::8, ::8]))
