"""Picks the subject from the ink: not the name in the corner, the paper's edge, or the scenery."""

import cv2
import numpy as np

from arsketch.drawing.imageops import (
    bounding_box,
    component_box,
    component_means,
    connected_components,
    dilate,
    keep_components,
)

GROUPING_SIDE = 256
GRASS_HUES, SKY_HUES = (33, 85), (88, 125)  # OpenCV's hue runs to 180


def find_subject(page: np.ndarray, ink: np.ndarray, photographed: bool) -> np.ndarray:
    """(h, w) bool: the part of `ink` that is the thing drawn."""
    if photographed:
        ink = _without_edges(ink)
    for hues, at_top in ((GRASS_HUES, False), (SKY_HUES, True)):
        ink = _without_band(page, ink, hues, at_top)
    return _main_group(ink) if ink.any() else ink


def _without_edges(ink: np.ndarray) -> np.ndarray:
    """Drop what keeps to the picture's rim: the printed frame, the paper's edge, bits of desk."""
    height, width = ink.shape
    side = min(height, width)
    rows, columns = np.ogrid[:height, :width]
    inset = np.minimum(np.minimum(rows, height - 1 - rows), np.minimum(columns, width - 1 - columns))
    bars = [np.ones(shape, np.uint8) for shape in ((1, side // 8 | 1), (side // 8 | 1, 1))]
    rim = (ink & (inset < 0.015 * side)).view(np.uint8)
    for bar in bars:  # these may touch the subject
        ink = ink & ~dilate(cv2.morphologyEx(rim, cv2.MORPH_OPEN, bar).view(bool), 2)

    labels, stats = connected_components(ink)
    x, y, w, h, area = stats.T
    keep = component_means(labels, ink, inset > 0.045 * side, len(stats)) > 0.25
    outer = component_means(labels, ink, inset > 0.14 * side, len(stats)) < 0.1
    touches = (x <= 1) | (y <= 1) | (x + w >= width - 1) | (y + h >= height - 1)
    long = np.maximum(w, h) > 0.12 * side
    for piece in np.flatnonzero(keep & long & (touches | outer) & (area < area[1:].max(initial=0))):
        _, (length, thickness), _ = component_box(labels, stats, piece)
        straight = length > 12 * thickness and (touches[piece] or length > 0.8 * side)
        keep[piece] = not (straight or (outer[piece] and min(w[piece], h[piece]) > 0.4 * side))
    # A solid piece that runs along the edge, beside a drawing, is the desk, a sleeve or the sky.
    along_edge = np.bincount(labels[inset == round(0.025 * side)], minlength=len(stats)) > 0.12 * side
    if (keep & ~along_edge & long)[1:].any():
        keep &= ~(along_edge & (component_means(labels, ink, inset > 0.25 * side, len(stats)) < 0.1))
    return keep_components(labels, keep)


def _without_band(page: np.ndarray, ink: np.ndarray, hues: tuple[int, int], at_top: bool) -> np.ndarray:
    """Drop a band of one colour along the bottom or top, grass or sky, which may touch the subject."""
    height, width = ink.shape
    rows = slice(0, height // 3) if at_top else slice(height - height // 3, height)
    if ink[rows].size == 0:
        return ink
    hsv = cv2.cvtColor(page[rows], cv2.COLOR_RGB2HSV)
    tinted = ink[rows] & (cv2.inRange(hsv, (hues[0], 40, 60), (hues[1], 255, 255)) > 0)
    goes_on_inward = tinted[-1 if at_top else 0].mean() > 0.5 * tinted.mean(axis=1).max()  # a tree, say
    if tinted.any(axis=0).mean() < 0.6 or goes_on_inward:
        return ink
    rest = ink.copy()
    pale, black = (hsv[..., 1] < 70) & (hsv[..., 2] > 180), hsv[..., 2] < 110
    rest[rows] &= ~((dilate(tinted, width / 250) & ~black) | (dilate(tinted, width / 60) & pale))
    if not rest.any():
        return ink
    hsv = cv2.cvtColor(page[rest][None], cv2.COLOR_RGB2HSV)
    same_pen = (cv2.inRange(hsv, (hues[0], 25, 0), (hues[1], 255, 255)) > 0).mean() > 0.6
    return ink if same_pen or np.count_nonzero(rest) < 0.15 * np.count_nonzero(ink) else rest


def _main_group(ink: np.ndarray) -> np.ndarray:
    """The largest central group of marks, and every group near enough to belong to it."""
    height, width = ink.shape
    step = max(1, round(max(bounding_box(ink)[2:]) / GROUPING_SIDE))
    grown = dilate(ink, 3 * step)
    if cv2.connectedComponents(grown.view(np.uint8))[0] == 2:  # one group, as most often: no need to measure it
        return ink
    labels, stats = connected_components(grown)
    low, size = stats[1:, :2].astype(float), stats[1:, 2:4].astype(float)
    high = low + size
    extent = size.max(axis=1)
    position = np.abs((low + high) / (width, height) - 1)  # 0 in the middle of the page, 1 at its edge
    weight = np.sqrt(size.prod(axis=1)) * np.sqrt(stats[1:, 4]) * (1 - 0.7 * position.max(axis=1) ** 2)
    in_corner = (position.min(axis=1) > 0.5) & (position.max(axis=1) > 0.62)

    chosen = np.arange(len(weight)) == weight.argmax()
    while True:
        box_low, box_high = low[chosen].min(axis=0), high[chosen].max(axis=0)
        reach = (box_high - box_low).max()
        gap = np.hypot(*np.maximum(0, np.maximum(low - box_high, box_low - high)).T)
        # An equal part, such as the second of two socks, may stand further off than a small mark.
        is_speck = extent < 6 * step + 0.035 * reach
        allowed = reach * np.select([extent > 0.6 * reach, is_speck, in_corner], [0.6, 0.02, 0.0], 0.16)
        joining = ~chosen & (gap <= allowed)
        if not joining.any():
            return ink & keep_components(labels, np.concatenate([[False], chosen]))
        chosen |= joining
