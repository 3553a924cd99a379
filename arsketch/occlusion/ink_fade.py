"""Takes a drawing's ink off the paper in the picture, by painting over it with the paper round it."""

import cv2
import numpy as np

from arsketch.drawing import Drawing
from arsketch.occlusion.difference import THRESHOLD, UNIT, Difference, Exposure, Limits
from arsketch.occlusion.expected import SLACK_MM, expect
from arsketch.occlusion.masks import above, blend, disc, square
from arsketch.occlusion.warp import MAP_SIZE, Warp, corners, window

FADE_S = 0.35
NEW_STROKES_S = 0.25  # how often to look for them
NEW_STROKE, MIN_STROKE_MM2 = Limits(lightness=0.15 * UNIT, tint=0.15 * UNIT), 8
_SHRINK = 8  # the paper's light is smooth, so it is estimated this much smaller


class InkFade:
    """For one drawing, which stood up at the time `born`. `corners` is (4, 3) float, round it on the sheet."""

    def __init__(self, drawing: Drawing, born: float) -> None:
        self.corners = corners(drawing.center_mm, np.divide(drawing.size_mm, 2) + SLACK_MM + 4)
        self._born, self._checked_at = born, -np.inf
        self._expected = expected = expect(drawing)
        self._new = np.zeros_like(expected.ink)
        self._cover = np.zeros(MAP_SIZE[::-1], np.uint8)
        self._cover[window(expected.box)] = expected.ink

    def spare_new_strokes(self, frame: np.ndarray, warp: Warp, exposure: Exposure, time: float) -> None:
        """Keep what was drawn over the drawing later. frame: (h, w, 3) uint8 BGR, with nothing drawn on it."""
        if time - self._checked_at < NEW_STROKES_S:
            return
        self._checked_at, expected = time, self._expected
        view = cv2.remap(frame, warp.to_map(box=expected.box), None, cv2.INTER_LINEAR)
        difference = Difference(cv2.GaussianBlur(exposure.features(view), (3, 3), 0), expected.low, expected.high)
        # Only what is thin counts, and only when it is seen twice, so that hands and shadows do not.
        new = above(cv2.morphologyEx(difference.score(NEW_STROKE), cv2.MORPH_TOPHAT, square(7)), THRESHOLD)
        spared, self._new = new & cv2.dilate(self._new, None), new
        if cv2.countNonZero(spared) < MIN_STROKE_MM2:
            spared[:] = 0
        self._cover[window(expected.box)] = cv2.GaussianBlur(expected.ink & ~cv2.dilate(spared, disc(3)), (3, 3), 0)

    def apply(self, picture: np.ndarray, warp: Warp, hands: np.ndarray | None, time: float) -> None:
        """Fade the ink in the (h, w, 3) uint8 picture, in place, but not under the (h, w) uint8 hands."""
        pixels = warp.pixels(self.corners)
        if not (box := warp.box(pixels.min(axis=0).tolist(), pixels.max(axis=0).tolist(), _SHRINK)):
            return
        part = picture[window(box)]
        size, share = part.shape[1::-1], max(time - self._born, 0) / FADE_S
        cover = cv2.remap(self._cover, warp.to_frame(box, 2), None, cv2.INTER_LINEAR)
        alpha = cv2.resize(cover if share >= 1 else cv2.convertScaleAbs(cover, alpha=share), size)
        if hands is not None:
            alpha = cv2.subtract(alpha, hands[window(box)])
            cover = cv2.max(cover, cv2.dilate(cv2.resize(hands[window(box)], cover.shape[::-1]), square(5)))
        if (paper := _paper(part, cover)) is not None:
            blend(part, cv2.resize(paper, size), alpha)


def _paper(part: np.ndarray, hidden: np.ndarray) -> np.ndarray | None:
    """The picture, small, as bare paper: what is `hidden` (uint8, at half size) is filled in from around it."""
    size = part.shape[1] // _SHRINK, part.shape[0] // _SHRINK
    small = cv2.resize(part, size)
    green = cv2.extractChannel(small, 1)
    marked = above(cv2.morphologyEx(green, cv2.MORPH_BLACKHAT, square(5)), 0.08 * cv2.mean(green)[0])
    bare = ~(above(cv2.resize(hidden, size), 0) | marked)
    if not cv2.countNonZero(bare):
        return None
    # Normalised convolution: the nearest bare paper counts most, and the mean where there is none near.
    weighted = cv2.copyTo(cv2.cvtColor(small, cv2.COLOR_BGR2BGRA), bare).astype(np.float32)
    total = cv2.blur(weighted, (3, 3)) + 0.2 * cv2.blur(weighted, (9, 9)) + 0.01 * cv2.blur(weighted, (27, 27))
    total = cv2.add(total, tuple(0.0005 * mean for mean in cv2.mean(weighted)))
    weight = cv2.cvtColor(cv2.extractChannel(total, 3), cv2.COLOR_GRAY2BGR)
    return cv2.divide(cv2.cvtColor(total, cv2.COLOR_BGRA2BGR), weight, scale=255, dtype=cv2.CV_8U)
