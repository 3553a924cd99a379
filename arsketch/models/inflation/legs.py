"""Parts two legs that were drawn side by side, with only a line between them."""

import cv2
import numpy as np

from arsketch.drawing.imageops import connected_components, darkest_channel
from arsketch.models.inflation.masks import blurred

MIN_LENGTH = 30
THINNEST_LEG = 9
GAP = 5  # that is cut between them
MIN_CONTRAST = 25


def with_parted_legs(solid: np.ndarray, page: np.ndarray) -> np.ndarray | None:
    """The (h, w) bool shape, slit from below along an upright line of the (h, w, 3) page. None if there is none."""

    def changed(mask: np.ndarray, operation: int, height: int, width: int) -> np.ndarray:
        return cv2.morphologyEx(mask, operation, np.ones((height, width), np.uint8))

    lines = changed(darkest_channel(page), cv2.MORPH_BLACKHAT, 1, 11) > MIN_CONTRAST
    upright = changed(changed(lines.view(np.uint8), cv2.MORPH_DILATE, 1, 3), cv2.MORPH_OPEN, MIN_LENGTH // 2, 1)
    inner = changed(solid.view(np.uint8), cv2.MORPH_ERODE, 1, 2 * THINNEST_LEG + GAP)
    pieces, stats = connected_components((upright & inner) > 0)
    _, head, _, tallness = cv2.boundingRect(solid.view(np.uint8))
    for piece in 1 + np.argsort(-stats[1:, cv2.CC_STAT_HEIGHT]):
        top, length = stats[piece, [cv2.CC_STAT_TOP, cv2.CC_STAT_HEIGHT]]
        if length < MIN_LENGTH or top < head + 0.4 * tallness or top + length < head + 0.85 * tallness:
            continue
        rows = np.arange(top, top + length)
        on_line = pieces[rows] == piece
        columns = on_line @ np.arange(solid.shape[1]) / on_line.sum(axis=1)
        row, column = solid[rows[length // 2]], round(columns[length // 2])
        left, right = row[column::-1].argmin(), row[column:].argmin()
        # A pleat in a skirt is an upright line too, but it does not halve something slim.
        if left + right < 1.5 * length and min(left, right) > 0.5 * max(left, right):
            seam = np.vstack([np.column_stack([columns, rows]), (columns[-1], len(solid))]).round().astype(np.int32)
            slit = cv2.polylines(np.zeros(solid.shape, np.uint8), [seam], False, 1, GAP)
            return blurred(solid & (slit == 0), 1) > 0.5
    return None
