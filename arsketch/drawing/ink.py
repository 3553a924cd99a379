"""Separates ink from the paper's noise, creases and show-through."""

import cv2
import numpy as np

from arsketch.drawing.imageops import (
    colorfulness,
    component_means,
    connected_components,
    darkness,
    dilate,
    erode,
    keep_components,
)
from arsketch.drawing.lighting import SMOOTHING_PX, EvenPage

FAINTEST_INK = 13  # grey levels below white
SHOW_THROUGH = 0.22  # marks fainter than this share of the strongest ink come from the back, or are creases


def find_ink(even: EvenPage) -> np.ndarray:
    """(h, w) bool ink on a photographed page."""
    side = np.sqrt(even.hidden.size)
    smooth = cv2.GaussianBlur(even.page, (0, 0), SMOOTHING_PX)
    dark = darkness(smooth).astype(np.float32)
    noise = even.noise
    dark -= noise  # the darkest of three noisy channels is below white
    dark[even.hidden] = 0

    # Pen lines are sharp. The soft streak of a crease or a pen's shadow is as dark, but no sharp ridge.
    sharpness = dark - cv2.GaussianBlur(dark, (0, 0), max(side, 500) / 200)
    visible = (dark > np.maximum(FAINTEST_INK, 4.5 * noise)) & (sharpness > np.maximum(0.12 * dark, 3 * noise))
    if not visible.any():
        return visible
    strongest = np.percentile(dark[visible], 90)
    sure = visible & (dark > SHOW_THROUGH * strongest)
    possible = dark > np.maximum(2.7 * noise, max(0.55 * FAINTEST_INK, 0.5 * SHOW_THROUGH * strongest))

    # Faint ink counts beside sure ink, in colour, or as shading; a faint grey line alone is from the back or a fold.
    shading = dilate(erode(possible, side / 160), side / 80)
    possible &= dilate(sure, side / 100) | (colorfulness(smooth) > 18) | shading

    labels, stats = connected_components(possible)
    bold = np.bincount(labels[sure & (dark > 0.5 * strongest)], minlength=len(stats)) > 1
    marks = keep_components(labels, bold | (stats[:, 4] > side / 12))
    if even.hidden.any():  # what hugs a hand is its outline and its contact shadow
        hugging = component_means(labels, possible, dilate(even.hidden, side / 30), len(stats)) > 0.7
        marks &= ~keep_components(labels, hugging)
    # A line broken by noise counts as one piece, so that only true specks are too small.
    labels, stats = connected_components(dilate(marks, side / 200))
    seeds = np.bincount(labels[sure & marks], minlength=len(stats))
    if seeds.max() < side / 25:
        return np.zeros_like(marks)
    return marks & keep_components(labels, seeds >= max(3, side / 120))


def find_flat_ink(page: np.ndarray) -> np.ndarray:
    """(h, w) bool ink in a digital drawing or a clean scan, where there is no noise to reject."""
    dark = darkness(page)
    return dark > max(FAINTEST_INK, 0.15 * dark.max())
