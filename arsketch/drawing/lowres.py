"""The sheet seen head-on with a pixel to the millimetre, and the parts of that picture."""

import cv2
import numpy as np

from arsketch.drawing.rectify import Window, rectify
from arsketch.geometry import Sighting
from arsketch.sheet import DRAWING_MM, MARKERS

SIZE = (256, 192)  # the drawing area and the band of markers round it
_GRID_MM = 16


def inset(mm: float) -> tuple[slice, slice]:
    """The rows and columns of the drawing area, less this much all round."""
    x, y = (round((whole - side) / 2 + mm) for whole, side in zip(SIZE, DRAWING_MM, strict=True))
    return slice(y, -y), slice(x, -x)


def _band() -> np.ndarray:
    band = np.ones(SIZE[::-1], bool)
    band[inset(-12)] = False
    return band


def _printed() -> np.ndarray:
    printed = np.zeros(SIZE[::-1], bool)
    for corners in MARKERS.values():
        (left, top), (right, bottom) = (corners[::2] * (1, -1) + np.divide(SIZE, 2) + [[-2], [2]]).astype(int).clip(0)
        printed[top:bottom, left:right] = True
    return printed


BAND, PRINTED = _band(), _printed()  # where nobody draws, and where the markers are


def square_up(frame: np.ndarray, sighting: Sighting) -> tuple[np.ndarray, np.ndarray]:
    """The (h, w, 3) uint8 BGR sheet, and (h, w) bool where it lies outside the frame."""
    # Twice as fine at first, or the samples would skip over thin lines.
    fine, seen = rectify(frame, sighting, Window(SIZE, 2), quick=True)
    return cv2.resize(fine, SIZE, interpolation=cv2.INTER_AREA), ~seen[::2, ::2]


def wide(mask: np.ndarray, side: int) -> np.ndarray:
    """The parts of an (h, w) bool mask that hold a square of this side."""
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, np.ones((side, side), np.uint8)).view(bool)


def grown(mask: np.ndarray, mm: int) -> np.ndarray:
    return cv2.dilate(mask.view(np.uint8), np.ones((2 * mm + 1,) * 2, np.uint8)).view(bool)
