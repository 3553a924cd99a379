"""Tells from a few pixels whether anything has moved over the sheet, which is far quicker than a look for hands."""

import cv2
import numpy as np

from arsketch.occlusion.masks import above, square
from arsketch.occlusion.warp import CELL_MM, Warp

SUDDEN = 0.04  # of the bare paper's mean colour
CHANGED = 0.08  # of the paper's white, for one sample
MIN_CHANGED_SAMPLES = 2  # about a fingertip

_STRIDE = 3
_SAMPLES = np.s_[1:-1:_STRIDE, 1:-1:_STRIDE]  # of the coarse map


class MotionMeter:
    """Compares (h, w, 3) uint8 BGR frames with one `view` of the coarse map, which was made with `lookup`.

    `watched` and `bare` are masks on that map, and `white` is the paper's pixel value.
    """

    def __init__(
        self, view: np.ndarray, lookup: np.ndarray, watched: np.ndarray, bare: np.ndarray, white: float
    ) -> None:
        self._least_change = CHANGED * white
        # Next to a line, the least error of tracking would look like motion.
        edges = cv2.morphologyEx(cv2.cvtColor(view, cv2.COLOR_BGR2GRAY), cv2.MORPH_GRADIENT, square(3))
        self._watched = np.flatnonzero((cv2.erode(watched, None) & ~above(edges, 2 * self._least_change))[_SAMPLES])
        self._bare = np.flatnonzero(cv2.erode(bare, square(5))[_SAMPLES])[::3]
        self._watched_colors = _row(view[_SAMPLES], self._watched)
        self._paper_color = cv2.mean(_row(view[_SAMPLES], self._bare))
        self._paper_pixels = _row(lookup[_SAMPLES], self._bare)

    def is_sudden(self, frame: np.ndarray) -> bool:
        """Whether the bare paper's mean colour has changed. It reads where the paper last was, which is quickest."""
        if not len(self._bare):
            return False
        color = cv2.mean(cv2.remap(frame, self._paper_pixels, None, cv2.INTER_LINEAR))
        return any(abs(now - then) > SUDDEN * then for now, then in zip(color, self._paper_color, strict=True))

    def has_moved(self, frame: np.ndarray, warp: Warp) -> bool:
        """Whether anything has changed on the map, wherever the sheet now is."""
        if not len(self._watched):
            return True
        lookup = warp.to_map(_STRIDE * CELL_MM)
        self._paper_pixels = _row(lookup, self._bare)
        colors = cv2.remap(frame, _row(lookup, self._watched), None, cv2.INTER_LINEAR)
        alike = cv2.inRange(cv2.absdiff(colors, self._watched_colors), (0, 0, 0), (self._least_change,) * 3)
        return alike.size - cv2.countNonZero(alike) >= MIN_CHANGED_SAMPLES


def _row(plane: np.ndarray, indices: np.ndarray) -> np.ndarray:
    """(1, n, channels): the pixels at these flat indices."""
    return plane.reshape(1, -1, plane.shape[2]).take(indices, axis=1)
