"""Operations on (h, w) bool masks. Lengths in this package are pixels of a drawing whose longer side is SIDE."""

import cv2
import numpy as np

from arsketch.drawing.imageops import connected_components

SIDE = 400


def distance_inside(mask: np.ndarray) -> np.ndarray:
    """(h, w) float32: how far each pixel is from the nearest one outside the mask."""
    return cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_5)


def dilated(mask: np.ndarray, radius: float) -> np.ndarray:
    if radius > 6:  # a distance transform takes the same time for any radius
        return distance_inside(~mask) <= radius
    offsets = np.arange(-int(radius), int(radius) + 1)
    return cv2.dilate(mask.view(np.uint8), (np.hypot(offsets, offsets[:, None]) <= radius).view(np.uint8)).view(bool)


def closed(mask: np.ndarray, radius: float) -> np.ndarray:
    return ~dilated(~dilated(mask, radius), radius)


def opened(mask: np.ndarray, radius: float) -> np.ndarray:
    return ~closed(~mask, radius)


def blurred(mask: np.ndarray, sigma: float) -> np.ndarray:
    """(h, w) float32 from 0 to 1."""
    return cv2.GaussianBlur(mask.astype(np.float32), (0, 0), sigma)


def convex_hull(mask: np.ndarray) -> np.ndarray:
    outlines = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return cv2.fillConvexPoly(np.zeros(mask.shape, np.uint8), cv2.convexHull(np.vstack(outlines)), 1).view(bool)


def without_small_pieces(mask: np.ndarray, min_area: float) -> np.ndarray:
    pieces, stats = connected_components(mask)
    return mask & (stats[:, cv2.CC_STAT_AREA] >= min_area).take(pieces)


def nearest_in(mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each pixel, the distance to the mask's nearest pixel, and that pixel's index in the flattened picture."""
    distance, rank = cv2.distanceTransformWithLabels(
        (~mask).view(np.uint8), cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )
    return distance, np.flatnonzero(mask).take(rank - 1)
