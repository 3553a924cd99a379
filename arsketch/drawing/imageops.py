"""Small picture operations that the drawing steps share."""

import cv2
import numpy as np


def disc(radius: float) -> np.ndarray:
    side = 2 * max(1, round(radius)) + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


def grow(mask: np.ndarray, radius: float) -> np.ndarray:
    """(h, w) bool, widened by `radius` pixels."""
    if radius <= 4:
        return cv2.dilate(mask.view(np.uint8), disc(radius)).view(bool)
    return cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_L2, 3) <= radius


def shrink(mask: np.ndarray, radius: float) -> np.ndarray:
    return ~grow(~mask, radius)


def pieces(mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Connected pieces: (h, w) int labels, 0 outside the mask, and (n + 1, 5) int x, y, width, height, area."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    return labels, stats


def piece_means(labels: np.ndarray, where: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    """(count,) float: each piece's mean of `values` over its pixels in `where`."""
    found = labels[where]
    return np.bincount(found, values[where], count) / np.maximum(np.bincount(found, minlength=count), 1)


def piece_box(labels: np.ndarray, stats: np.ndarray, piece: np.integer) -> tuple[tuple, tuple[float, float], float]:
    """The smallest box round a piece, at any angle: its centre, its length and thickness, and its angle in degrees."""
    x, y, width, height, _ = stats[piece]
    inside = labels[y : y + height, x : x + width] == piece
    (across, down), (one, other), angle = cv2.minAreaRect(cv2.findNonZero(inside.view(np.uint8)))
    return (x + across, y + down), (max(one, other) + 1, min(one, other) + 1), angle if one >= other else angle + 90


def keep_pieces(labels: np.ndarray, keep: np.ndarray) -> np.ndarray:
    return np.concatenate([[False], keep[1:]]).take(labels)


def bounding_box(mask: np.ndarray) -> tuple[int, int, int, int]:
    """x, y, width, height"""
    return cv2.boundingRect(mask.view(np.uint8))


def resize(picture: np.ndarray, scale: float) -> np.ndarray:
    size = (max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale)))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)


def darkest_channel(picture: np.ndarray) -> np.ndarray:
    red, green, blue = cv2.split(picture)
    return cv2.min(cv2.min(red, green), blue)


def lightest_channel(picture: np.ndarray) -> np.ndarray:
    red, green, blue = cv2.split(picture)
    return cv2.max(cv2.max(red, green), blue)


def darkness(page: np.ndarray) -> np.ndarray:
    """(h, w) uint8: how far ink of any colour, yellow too, is from white."""
    return 255 - darkest_channel(page)


def colorfulness(page: np.ndarray) -> np.ndarray:
    """(h, w) uint8: 0 for greys."""
    return lightest_channel(page) - darkest_channel(page)
