"""The sheet seen head-on at a pixel a millimetre, which is enough to find hands, objects and changes."""

from functools import lru_cache

import cv2
import numpy as np

from arsketch.drawing.imageops import colorfulness, lightest_channel
from arsketch.drawing.rectify import Window, rectify, whole_page
from arsketch.geometry import Sighting


def lowres_window(page_mm: tuple[float, float] | None) -> Window:
    return whole_page(page_mm, 1)


@lru_cache(maxsize=4)
def on_markers(window: Window) -> np.ndarray:
    """(h, w) bool, which must not be changed."""
    squares = [window.pixels(corners).round().astype(np.int32) for corners in window.layout.markers]
    return cv2.fillPoly(np.zeros(window.size[::-1], np.uint8), squares, 1).view(bool)


def rectify_lowres(frame: np.ndarray, sighting: Sighting) -> tuple[np.ndarray, np.ndarray]:
    """The (h, w, 3) uint8 BGR sheet, and (h, w) bool where it lies outside the frame."""
    # Twice as fine at first, or the samples would skip over thin lines.
    fine, seen = rectify(frame, sighting, whole_page(sighting.page_mm, 2), quick=True)
    return cv2.resize(fine, lowres_window(sighting.page_mm).size, interpolation=cv2.INTER_AREA), ~seen[::2, ::2]


def white_balanced(sheet: np.ndarray) -> np.ndarray:
    """(h, w, 3) float32, 1 on the best-lit paper, from the (h, w, 3) uint8 sheet."""
    samples = sheet[:: len(sheet) // 32, :: len(sheet) // 32].reshape(-1, 3)
    white = samples[np.argsort(samples.min(axis=1))[-len(samples) // 4 :]].mean(axis=0)
    return cv2.transform(sheet.astype(np.float32), np.diag(1 / np.maximum(white, 1)))


def saturation(sheet: np.ndarray) -> np.ndarray:
    """(h, w) float32, 0 for paper in any light, and up to 1."""
    balanced = white_balanced(sheet)
    return colorfulness(balanced) / np.maximum(lightest_channel(balanced), 0.1)
