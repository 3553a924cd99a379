"""How a sketch is shown to the network, in training and in the app."""

import cv2
import numpy as np

from arsketch.drawing import Sketch
from arsketch.drawing.imageops import colorfulness

MARGIN = 16  # of the sketch's empty border, left off
# Squaring darkens the thin lines that shrinking has paled; the range is the one the backbone was pretrained on.
LEVELS = 4.4 * np.linspace(0, 1, 256, dtype=np.float32) ** 2 - 2.2


def network_input(pictures: list[np.ndarray], side: int) -> np.ndarray:
    """(n, 3, side, side) float32 from (256, 256, 3) uint8 RGB pictures."""
    inner = slice(MARGIN, -MARGIN)
    small = [cv2.resize(picture[inner, inner], (side, side), interpolation=cv2.INTER_AREA) for picture in pictures]
    return LEVELS.take(np.array(small).transpose(0, 3, 1, 2))


def lines_view(sketch: Sketch) -> np.ndarray:
    return cv2.cvtColor(255 - sketch.lines, cv2.COLOR_GRAY2RGB)


def all_views(sketch: Sketch) -> list[np.ndarray]:
    """Its lines, and its picture in a mirror: the pair gains from both differences for the price of one.

    Lines lose much of a coloured drawing, so its picture counts twice.
    """
    return [lines_view(sketch), cv2.flip(sketch.picture, 1), *[sketch.picture] * is_colored(sketch)]


def is_colored(sketch: Sketch) -> bool:
    return bool(np.count_nonzero(colorfulness(sketch.picture) > 45) > 0.03 * sketch.lines.size)
