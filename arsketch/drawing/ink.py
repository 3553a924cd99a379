"""Separates ink from the paper's noise, creases and show-through."""

import cv2
import numpy as np

from arsketch.drawing.imageops import darkness, grow, keep_pieces, pieces

FAINTEST_INK = 16  # grey levels below white
SHOW_THROUGH = 0.28  # marks fainter than this share of the strongest ink come from the back, or are creases


def find_ink(page: np.ndarray, hidden: np.ndarray) -> np.ndarray:
    """(h, w) bool ink on a photographed page that `even_light` has whitened."""
    side = np.sqrt(hidden.size)
    raw = darkness(page)
    dark = cv2.GaussianBlur(raw.astype(np.float32), (0, 0), 0.9)
    sample = dark[::3, ::3][~hidden[::3, ::3]]
    if sample.size < 16:
        return np.zeros_like(hidden)
    low, level, upper = np.percentile(sample, [15, 40, 60])
    noise = max(upper - low, 1.0)
    dark -= level
    dark[hidden] = 0

    # Pen lines are sharp. The soft streak of a crease or a pen's shadow is as dark, but no sharp ridge.
    sharpness = dark - cv2.GaussianBlur(dark, (0, 0), side / 200)
    visible = (dark > max(FAINTEST_INK, 4 * noise)) & (sharpness > np.maximum(0.12 * dark, 3 * noise))
    if np.count_nonzero(visible) < side / 20:
        return np.zeros_like(hidden)
    strongest = np.percentile(dark[visible], 90)
    sure = visible & (dark > SHOW_THROUGH * strongest)
    possible = dark > max(0.55 * FAINTEST_INK, 2.5 * noise, 0.5 * SHOW_THROUGH * strongest)

    # A line broken by noise counts as one piece, so that only true specks are too small.
    labels, stats = pieces(grow(possible, side / 300))
    seeds = np.bincount(labels[sure], minlength=len(stats))
    return possible & keep_pieces(labels, seeds >= max(3, side / 120))


def find_flat_ink(page: np.ndarray) -> np.ndarray:
    """(h, w) bool ink in a digital drawing or a clean scan, where there is no noise to reject."""
    dark = darkness(page)
    return dark > max(FAINTEST_INK, 0.15 * dark.max())
