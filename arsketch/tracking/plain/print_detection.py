"""Signs of what no hand drew: type, ruled boxes, markers, and the frame of a screen or a window.

Pictures are head-on, with a pixel to the millimetre of a page that is scaled to the area of A4.
"""

import cv2
import numpy as np

from arsketch.sheet.layout import MARKER_MM

_MIN_PIECE_MM2 = 6
_MIN_IN_ROW = 6
_MIN_BASELINES = 3
_MIN_BASELINE_MM = 24
_MIN_STRIPED_MM2 = 2000
_MAX_COHERENCE = 0.5
_MAX_WORD_SHARE = 0.25
_MAX_LARGEST_SHARE = 0.45
_MIN_BOX_MM2 = 1200
_MARKER_BRIGHTNESS = 0.7
_FRAME_STEP = 0.06


def is_printed(marks: np.ndarray, darkness: np.ndarray) -> bool:
    """From the (h, w) uint8 mask of the marks, and their (h, w) float32 darkness."""
    both_ways = (marks, cv2.transpose(marks))
    areas = cv2.connectedComponentsWithStats(marks)[2][1:, 4]
    is_scattered = areas.max(initial=0) < _MAX_LARGEST_SHARE * areas.sum()  # a drawing mostly hangs together
    return (
        _is_striped(darkness)
        or any(_has_words(one) or (is_scattered and _has_baselines(one)) for one in both_ways)
        or _has_rows(marks)
        or _has_box(marks)
    )


def count_framed_sides(picture: np.ndarray, margin: int) -> int:
    """The sides that have a second edge beside them, inside or outside, as a bezel or a frame has.

    The (h, w, 3) uint8 BGR picture shows the page and this many pixels beyond each side.
    """
    framed = 0
    for turns in range(4):
        strip = np.rot90(picture, turns)[: 2 * margin, margin:-margin:6]
        profile = cv2.medianBlur(np.sort(strip, axis=1)[:, strip.shape[1] // 2, None].copy(), 5)[:, 0] + 30.0
        steps = np.abs(np.log(profile[4:] / profile[:-4])).max(axis=1)
        own = margin - 4 + int(steps[margin - 4 : margin + 1].argmax())
        for beside in (steps[own::-1], steps[own:]):
            # The page's own edge may be blurred, so a second one counts only once the first has died away.
            rise = beside - np.minimum.accumulate(beside)
            if rise.max() > _FRAME_STEP:
                framed += 1
                break
    return framed


def count_markers(brightness: np.ndarray) -> int:
    """The dark squares near the border, which a marker sheet shows even when it is too blurred to be read."""
    dark = cv2.morphologyEx((brightness < _MARKER_BRIGHTNESS).view(np.uint8), cv2.MORPH_CLOSE, np.ones((9, 9)))
    dark = cv2.morphologyEx(dark, cv2.MORPH_OPEN, np.ones((9, 9)))
    count = 0
    for contour in cv2.findContours(dark, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        center, sides, _ = cv2.minAreaRect(contour)
        is_square = max(sides) < 1.35 * min(sides) and cv2.contourArea(contour) > 0.8 * sides[0] * sides[1]
        is_outer = np.abs(np.divide(center, dark.shape[::-1]) - 0.5).max() > 0.3
        count += bool(is_square and is_outer and 0.6 * MARKER_MM < max(sides) < 1.8 * MARKER_MM)
    return count


def _is_striped(darkness: np.ndarray) -> bool:
    """Whether many long marks run the same way, as lines of small type do."""
    soft = cv2.GaussianBlur(darkness, (5, 5), 0)
    dx, dy = (cv2.Sobel(soft, -1, *order).ravel() for order in ((1, 0), (0, 1)))
    xx, xy, yy = dx @ dx, dx @ dy, dy @ dy
    return bool(
        np.hypot(xx - yy, 2 * xy) > _MAX_COHERENCE * (xx + yy) and np.count_nonzero(darkness) > _MIN_STRIPED_MM2
    )


def _has_words(marks: np.ndarray) -> bool:
    """Whether much of the ink is in dense, level bars."""
    joined = cv2.morphologyEx(marks, cv2.MORPH_CLOSE, np.ones((1, 9)))
    width, height, area = cv2.connectedComponentsWithStats(joined)[2][1:, 2:].T
    is_word = (width > 2.5 * height) & (width > 20) & (height > 3) & (area > 0.45 * width * height)
    return bool(area[is_word].sum() > _MAX_WORD_SHARE * area.sum() and np.count_nonzero(is_word) >= 2)


def _has_baselines(marks: np.ndarray) -> bool:
    """Whether there are rows on which many separate marks end, far more than on the rows near them."""
    baselines = 0
    for ends in (marks[1:] > marks[:-1], marks[1:] < marks[:-1]):
        ends = ends[1:] | ends[:-1]
        length, runs = ends.sum(axis=1), (ends[:, 1:] > ends[:, :-1]).sum(axis=1)
        usual = cv2.medianBlur(length.clip(0, 255).astype(np.uint8)[:, None], 15)[:, 0]
        found = (length > _MIN_BASELINE_MM + 2.0 * usual) & (runs >= 4)
        baselines += int(np.count_nonzero(found[1:] > found[:-1]))
    return baselines >= _MIN_BASELINES


def _has_rows(marks: np.ndarray) -> bool:
    """Whether separate marks line up exactly, as letters, icons, keys and the bars of a chart do."""
    stats = cv2.connectedComponentsWithStats(marks)[2][1:]
    stats = stats[(stats[:, 4] >= _MIN_PIECE_MM2) & (stats[:, 2:4].min(axis=1) > 2)]
    stats = stats[np.argsort(-stats[:, 4])[:200]]
    for starts, sizes in ((stats[:, 0], stats[:, 2]), (stats[:, 1], stats[:, 3])):
        for ends in (starts, starts + sizes):
            in_line = np.abs(ends - ends[:, None]) <= 1 + np.minimum(sizes, sizes[:, None]) // 16
            count, area = in_line.sum(axis=1), in_line @ stats[:, 4]
            is_row = (count >= _MIN_IN_ROW) | ((count >= 3) & (area > 900) & (len(stats) >= 8))
            if stats[is_row, 4].sum() > 0.35 * stats[:, 4].sum():
                return True
    return False


def _has_box(marks: np.ndarray) -> bool:
    """Whether a large mark is a solid rectangle, as a photo or a paragraph is."""
    closed = cv2.morphologyEx(marks, cv2.MORPH_CLOSE, np.ones((3, 3)))
    for contour in cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(contour)
        if width * height > _MIN_BOX_MM2 and closed[y : y + height, x : x + width].mean() > 0.87:
            return True
    return False
