"""How a sketch is shown to the network, in training and in the app."""

import cv2
import numpy as np

from arsketch.drawing import Sketch

MARGIN = 16  # of the sketch's empty border, left off
# Squaring darkens the thin lines that shrinking has paled; the range is the one the backbone was pretrained on.
LEVELS = 4.4 * np.linspace(0, 1, 256, dtype=np.float32) ** 2 - 2.2


def network_input(pictures: list[np.ndarray], side: int) -> np.ndarray:
    """(n, 3, side, side) float32 from (256, 256, 3) uint8 RGB pictures."""
    inner = slice(MARGIN, -MARGIN)
    small = [cv2.resize(picture[inner, inner], (side, side), interpolation=cv2.INTER_AREA) for picture in pictures]
    return LEVELS[np.array(small)].transpose(0, 3, 1, 2)


def two_views(sketch: Sketch) -> list[np.ndarray]:
    """Its lines, and its picture in a mirror: the pair gains from both differences for the price of one."""
    return [cv2.cvtColor(255 - sketch.lines, cv2.COLOR_GRAY2RGB), cv2.flip(sketch.picture, 1)]
