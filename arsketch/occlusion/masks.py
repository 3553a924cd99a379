"""Small operations on uint8 masks, which are 0 or 255."""

from functools import cache

import cv2
import numpy as np


def above(plane: np.ndarray, level: float) -> np.ndarray:
    return cv2.threshold(plane, level, 255, cv2.THRESH_BINARY)[1]


def closed(mask: np.ndarray, side: float) -> np.ndarray:
    return cv2.morphologyEx(mask, cv2.MORPH_CLOSE, square(int(side) | 1))


@cache
def square(side: int) -> np.ndarray:
    return np.ones((side, side), np.uint8)


@cache
def disc(diameter: int) -> np.ndarray:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (diameter, diameter))


def blend(picture: np.ndarray, over: np.ndarray, alpha: np.ndarray) -> None:
    """Lay one (h, w, 3) uint8 picture over another, in place. `alpha` is (h, w) uint8, a mask with a soft edge."""
    weight = cv2.cvtColor(alpha, cv2.COLOR_GRAY2BGR)
    kept = cv2.multiply(picture, ~weight, scale=1 / 255)
    picture[:] = cv2.add(kept, cv2.multiply(over, weight, scale=1 / 255))


def opened(mask: np.ndarray, side: int) -> np.ndarray:
    """Without what is thinner than `side`. The anchors keep an even side from shifting the mask."""
    eroded = cv2.erode(mask, square(side), anchor=((side - 1) // 2,) * 2)
    return cv2.dilate(eroded, square(side), anchor=(side // 2,) * 2)
