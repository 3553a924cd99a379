"""Compares the ink of two readings of one page."""

import numpy as np

from arsketch.drawing.drawing import Drawing
from arsketch.drawing.imageops import dilate, erode

SLACK_MM = 3  # a curled page shifts its marks by this much as it turns
CHANGED_LINES_MM2 = 6.0
CHANGED_COLORING_MM2 = 200.0
MIN_KEPT_INK = 0.85


def has_same_ink(drawing: Drawing, earlier: Drawing) -> bool:
    """Whether nothing was added, rubbed out or coloured in between two readings."""
    if drawing.ink.shape != earlier.ink.shape:
        return False
    slack, px_per_mm2 = SLACK_MM * drawing.px_per_mm, drawing.px_per_mm**2
    added = np.count_nonzero(drawing.ink & ~dilate(earlier.ink, slack))
    # More must go than come, since a speck of noise is often missing from the next reading.
    removed = np.count_nonzero(earlier.ink & ~dilate(drawing.ink, slack))
    # Lines are eroded away first, since their width changes with the focus and the light.
    now, before = (np.count_nonzero(erode(one.ink, 2 * one.px_per_mm)) for one in (drawing, earlier))
    coloring = now - before
    return bool(
        max(added, removed / 4) < CHANGED_LINES_MM2 * px_per_mm2 and coloring < CHANGED_COLORING_MM2 * px_per_mm2
    )


def is_drawn_over(drawing: Drawing, earlier: Drawing) -> bool:
    """Whether it is the earlier drawing with some more lines or colour, and not another in its place."""
    kept = (earlier.ink & dilate(drawing.ink, SLACK_MM / 2 * drawing.px_per_mm)).sum()
    return bool(kept >= MIN_KEPT_INK * earlier.ink.sum())
