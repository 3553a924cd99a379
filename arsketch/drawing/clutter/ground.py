"""Finds the ground lines, grass and horizons that join the things of a picture."""

import cv2
import numpy as np
from scipy import ndimage

from arsketch.drawing.imageops import connected_components, dilate, keep_components

SHORTEST = 0.6  # as a share of both the page and all the ink
THICKEST = 0.2  # grass, as a share of the height of all the ink


def find_landscape(color: np.ndarray, page_side: float) -> np.ndarray:
    """(h, w) bool: the low bands of one colour that cross the picture, such as a meadow or a sea."""
    closed = cv2.morphologyEx(color.view(np.uint8), cv2.MORPH_CLOSE, np.ones((1, round(0.05 * page_side) | 1)))
    labels, stats = connected_components(closed.view(bool))
    _, _, width, height, _ = stats.T
    return color & keep_components(labels, (width > 0.8 * max(color.shape[1], page_side)) & (height < 0.33 * width))


def find_skyline(color: np.ndarray, page_side: float) -> np.ndarray:
    """(h, w) bool: the lines of one colour that cross the upper part of the picture, such as a row of mountains."""
    labels, stats = connected_components(dilate(color, 2))
    _, top, width, height, _ = stats.T
    found = (width > 0.75 * max(color.shape[1], page_side)) & (top + height < 0.6 * len(color))
    for label in np.flatnonzero(found[1:]) + 1:
        mark = labels == label
        depth = len(mark) - mark[::-1].argmax(axis=0) - mark.argmax(axis=0)
        found[label] = np.percentile(depth[mark.any(axis=0)], 90) < 0.13 * width[label]
    return color & keep_components(labels, found)


def find_ground(ink: np.ndarray, page_side: float) -> np.ndarray:
    """(h, w) bool: the undersides of wide marks, where they run on as a low strip beside what stands on them."""
    height, width = ink.shape
    labels, stats = connected_components(dilate(ink, 1))
    ground, rows = np.zeros_like(ink), np.arange(height)[:, None]
    for label in np.flatnonzero(stats[1:, 2] > SHORTEST * max(width, page_side)) + 1:
        left, _, span, _, _ = stats[label]
        mark = labels[:, left : left + span] == label
        solid = ndimage.binary_fill_holes(mark)
        bottom = height - 1 - solid[::-1].argmax(axis=0)
        top = np.where(~solid & (rows < bottom), rows, -1).max(axis=0) + 1
        # The underside of a roof or a crown is thin too, but it is far above the ground beside it.
        level = ndimage.grey_closing(bottom, span // 3 | 1, mode="nearest")
        bare = np.flatnonzero((bottom - top < THICKEST * height) & (level - bottom < 0.15 * height))
        is_unbroken = np.mean(np.abs(np.diff(bottom)) > 0.15 * height) < 0.012
        is_open = np.count_nonzero(mark.argmax(axis=0)[bare] == top[bare]) > 0.08 * span  # unlike the bottom of a face
        is_low = np.median(bottom) > 0.45 * height
        if is_unbroken and is_open and is_low and len(bare) > 0.2 * span and np.ptp(bare) > 0.6 * span:
            thickness = ndimage.median_filter((bottom - top)[bare], span // 8 | 1, mode="reflect")
            is_level = (bottom - top)[bare] <= thickness + 2
            surface = np.interp(np.arange(span), bare[is_level], top[bare][is_level])
            ground[:, left : left + span] |= mark & (rows >= surface - 1)
    return ground & ink
