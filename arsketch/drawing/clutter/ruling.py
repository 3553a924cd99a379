"""Erases the printed lines of lined and squared paper, and a notebook's red margin line."""

import cv2
import numpy as np

from arsketch.drawing.imageops import bars, bounding_box, darkness, dilate, disc

MIN_LINES, MIN_DIGITAL_LINES = 5, 8  # a mouse draws straighter than a hand
FAINTEST_RULING, DARKEST_RULING = 7, 150  # grey levels below white
MAX_VOTERS = 6000  # the Hough transform's time grows with the pixels that vote
MAX_CANDIDATES = 1000
MAX_MISSES = 80  # candidates in a row that are no lines: the weaker ones after them are all scribble or grain
PARALLEL_DEG = 4  # perspective makes the lines converge

_ACROSS = np.arange(-6.0, 7)  # pixels to either side of a candidate
_COUNT_AND_MOMENT = np.array([np.ones_like(_ACROSS), _ACROSS])


def without_ruling(page: np.ndarray, hidden: np.ndarray, photographed: bool = True) -> np.ndarray:
    """The evenly lit page less its ruling: many straight lines that each cross nearly the whole paper, or a red one."""
    dark = cv2.GaussianBlur(darkness(page), (0, 0), 0.8)
    marked = (cv2.morphologyEx(dark, cv2.MORPH_TOPHAT, disc(4)) > FAINTEST_RULING) & ~hidden
    lines = _ruled_lines(marked, hidden, dark) if _fills_page(marked, hidden) else []
    if len(lines) < (MIN_LINES if photographed else MIN_DIGITAL_LINES):
        lines = _margin_lines(page, marked, hidden) if photographed else []
    if not lines:
        return page
    peak = cv2.dilate(dark, disc(2))
    half_width = max(3, round(np.sqrt(dark.size) / 220)) + 1
    layers = np.zeros((2, *dark.shape), np.uint8)
    for points in lines:
        faint, usual = np.percentile(peak[points[:, 1], points[:, 0]], [30, 60])
        strength = max(1, int(min(usual, 1.3 * faint)))  # a stroke may lie along half of the line
        layer = layers[np.abs(_direction(points)).argmax()]
        cv2.line(layer, points[0].tolist(), points[-1].tolist(), strength, 2 * half_width + 1)
    ruled = cv2.add(*layers)  # where two rulings cross, their darkness adds up
    return erase_print(page, dark, cv2.convertScaleAbs(ruled, alpha=1.4, beta=8) * (ruled > 0), 3 * half_width + 3)


def erase_print(page: np.ndarray, dark: np.ndarray, strength: np.ndarray, bridge_px: int) -> np.ndarray:
    """The page, white where it is no darker than the print, but for the strokes that cross it.

    `dark` and `strength` are (h, w) uint8: the page's smoothed darkness, and the print's at most, or 0 beside it.
    """
    band = strength > 0
    # Bridges are built at half size, which is quicker and forgives a stroke that bends.
    beside = cv2.dilate(((dark > 20) & ~band).view(np.uint8), np.ones((2, 2), np.uint8))[::2, ::2].copy()
    crossing = np.zeros_like(beside)
    for kernel in bars(bridge_px // 2, 8):  # a disc would not fit between the ends of a thin stroke
        crossing |= cv2.morphologyEx(beside, cv2.MORPH_CLOSE, kernel, borderValue=0)
    keep = ~band | dilate(band & (dark > strength), 1) | (cv2.resize(crossing, dark.shape[::-1]) > 0)
    return cv2.copyTo(page, keep.view(np.uint8), np.full_like(page, 255))


def _fills_page(marked: np.ndarray, hidden: np.ndarray) -> bool:
    """Ruling reaches the paper's margins, which a drawing mostly leaves bare."""
    blocks = cv2.resize(marked.view(np.uint8) * 255, (10, 10), interpolation=cv2.INTER_AREA) > 3
    open_blocks = cv2.resize(hidden.view(np.uint8) * 255, (10, 10), interpolation=cv2.INTER_AREA) < 64
    return bool(open_blocks.any() and blocks[open_blocks].mean() >= 0.6)


def _ruled_lines(marked: np.ndarray, hidden: np.ndarray, dark: np.ndarray) -> list[np.ndarray]:
    """Those that cross the paper, and their parallels that a shadow or a border cuts short."""
    found = _straight_lines(marked, hidden)
    found = [(points, share) for points, share in found if np.median(dark[points[:, 1], points[:, 0]]) < DARKEST_RULING]
    whole = [points for points, share in found if share > 0.85]
    lines = list(whole)
    for points in (points for points, share in found if share <= 0.85):
        direction = _direction(points)
        parallels = [line for line in whole if abs(_direction(line) @ direction) > np.cos(np.radians(PARALLEL_DEG))]
        offsets = np.sort(
            [(line.mean(axis=0) - points.mean(axis=0)) @ (direction[::-1] * (1, -1)) for line in parallels]
        )
        if len(offsets) > 3 and np.abs(offsets).min() > 0.7 * np.percentile(np.diff(offsets), 30):  # it fills a gap
            lines.append(points)
    return lines


def _margin_lines(page: np.ndarray, marked: np.ndarray, hidden: np.ndarray) -> list[np.ndarray]:
    red, green, blue = cv2.split(cv2.blur(page, (3, 3)))
    reddish = marked & (cv2.subtract(red, green) > 6) & (cv2.subtract(blue, green) < cv2.subtract(red, green))
    if max(bounding_box(reddish)[2:]) < 0.6 * min(marked.shape):
        return []
    reddish &= cv2.morphologyEx(darkness(page), cv2.MORPH_OPEN, disc(3)) < 30  # thinner than a felt pen
    return [points for points, share in _straight_lines(reddish, hidden) if share > 0.88]


def _direction(points: np.ndarray) -> np.ndarray:
    return (points[-1] - points[0]) / np.linalg.norm(points[-1] - points[0])


def _points_on(distance: np.ndarray, normal: np.ndarray, along: np.ndarray) -> np.ndarray:
    return distance * normal + along[:, None] * normal[..., ::-1] * (-1, 1)


def _straight_lines(marked: np.ndarray, hidden: np.ndarray) -> list[tuple[np.ndarray, float]]:
    """Each as (n, 2) int x, y from one edge of the paper to the other, with the share of that which is marked."""
    height, width = marked.shape
    inked = np.flatnonzero(marked)
    if len(inked) < 0.3 * min(height, width):
        return []
    voters = np.zeros(marked.shape, np.uint8)
    voters.put(np.random.default_rng(0).permutation(inked)[:MAX_VOTERS], 1)
    votes = 0.8 * min(height, width) * min(1, MAX_VOTERS / len(inked))
    found = cv2.HoughLines(voters, 2.5, np.pi / 360, max(8, round(votes)))
    if found is None:
        return []
    distances, angles = found.reshape(-1, 2)[:MAX_CANDIDATES].T
    normals = np.c_[np.cos(angles), np.sin(angles)]
    along = np.arange(-np.hypot(height, width), np.hypot(height, width), 4)
    # A few samples of each candidate show whether it is worth a closer look.
    x, y = _points_on(distances[:, None, None], normals[:, None], along[::10]).astype(int).transpose(2, 0, 1)
    samples = y.clip(0, height - 1) * width + x.clip(0, width - 1)
    visible = (x >= 0) & (x < width) & (y >= 0) & (y < height) & ~hidden.take(samples)
    promising = (dilate(marked, 3).take(samples) & visible).sum(axis=1) > 0.5 * visible.sum(axis=1)
    taken, lines, misses = np.zeros(marked.shape, np.uint8), [], 0
    states = marked.view(np.uint8) + 2 * (~hidden).view(np.uint8)
    for index in np.flatnonzero(promising):
        on_paper = samples[index, visible[index]]
        if np.count_nonzero(taken.take(on_paper)) > 0.6 * len(on_paper):
            continue
        if line := _fitted_line(states, distances[index], normals[index], along):
            cv2.line(taken, line[0][0].tolist(), line[0][-1].tolist(), 1, 9)
            lines.append(line)
            misses = 0
        elif (misses := misses + 1) == MAX_MISSES:
            break
    return lines


def _fitted_line(
    states: np.ndarray, distance: np.ndarray, normal: np.ndarray, along: np.ndarray
) -> tuple[np.ndarray, float] | None:
    """The votes place a line only roughly: this fits it to the marks in a strip round it, if they make a line.

    `states` is (h, w) uint8, with 1 for a mark plus 2 for paper that is not hidden.
    """
    height, width = states.shape
    (x, y), step, start, side = normal.tolist(), along.item(1) - along.item(0), along.item(0), distance + _ACROSS[0]
    page_from_strip = np.array([[-y * step, x, side * x - start * y], [x * step, y, side * y + start * x]])
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    strip = cv2.warpAffine(states, page_from_strip, (len(along), len(_ACROSS)), flags=flags)
    on_paper = np.flatnonzero(strip[len(_ACROSS) // 2] > 1)
    if len(on_paper) < max(20, min(height, width) / 12):
        return None
    counts, moments = _COUNT_AND_MOMENT @ (strip.take(on_paper, axis=1) & 1)
    offsets, place = moments / np.maximum(counts, 1), along[on_paper]
    close = thin = (counts > 0) & (counts < 9)
    for _ in range(2):  # the second fit leaves out the first one's outliers
        if (count := np.count_nonzero(close)) < 0.5 * len(place):
            return None
        centered = place - place @ close / count
        weights = centered * close
        fitted = offsets @ close / count + centered * (weights @ offsets / (weights @ weights))
        close = thin & (np.abs(offsets - fitted) < 2)
    points = _points_on(distance + fitted[:, None], normal, place).round().astype(int).clip(0, (width - 1, height - 1))
    return points, float(((counts >= 9) | (counts > 0) & (np.abs(offsets - fitted) < 3.5)).mean())
