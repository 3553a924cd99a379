"""Erases the printed lines of lined and squared paper."""

import cv2
import numpy as np

from arsketch.drawing.imageops import darkness, dilate, disc

MIN_LINES = 8
FAINTEST_RULING, DARKEST_RULING = 7, 150  # grey levels below white


def without_ruling(page: np.ndarray, hidden: np.ndarray) -> np.ndarray:
    """The evenly lit page less its ruling: many straight lines that each cross nearly the whole paper."""
    dark = cv2.GaussianBlur(darkness(page), (0, 0), 0.8)
    marked = (cv2.morphologyEx(dark, cv2.MORPH_TOPHAT, disc(4)) > FAINTEST_RULING) & ~hidden
    lines = _long_lines(marked, hidden)
    lines = [points for points in lines if np.median(dark[points[:, 1], points[:, 0]]) < DARKEST_RULING]
    if len(lines) < MIN_LINES:
        return page
    peak = cv2.dilate(dark, disc(2))
    ruled = np.zeros(dark.shape, np.uint8)  # how dark the ruling alone is
    half_width = max(3, round(np.sqrt(dark.size) / 220))
    for points in lines:
        strength = int(np.percentile(peak[points[:, 1], points[:, 0]], 60))
        cv2.line(ruled, points[0].tolist(), points[-1].tolist(), strength, 2 * half_width + 1)
    ruled = cv2.dilate(ruled, disc(2))
    band = ruled > 0
    # Where two rulings cross they are darker than one, but not as dark as a pen over one.
    stronger = dark > 1.45 * ruled.astype(np.float32) + 10
    drawn = (dark > max(16, 0.5 * np.median(ruled[band]))) & ~band
    crossing = cv2.morphologyEx((drawn | (stronger & band)).view(np.uint8), cv2.MORPH_CLOSE, disc(half_width + 4))
    erased = page.copy()
    erased[band & ~(dilate(stronger & band, 1) | crossing.view(bool))] = 255
    return erased


def _long_lines(marked: np.ndarray, hidden: np.ndarray) -> list[np.ndarray]:
    """Each as (n, 2) int x, y along it."""
    height, width = marked.shape
    # Ruling reaches the paper's margins, which a drawing mostly leaves bare.
    blocks = cv2.resize(marked.view(np.uint8) * 255, (10, 10), interpolation=cv2.INTER_AREA) > 3
    open_blocks = cv2.resize(hidden.view(np.uint8) * 255, (10, 10), interpolation=cv2.INTER_AREA) < 64
    if not open_blocks.any() or blocks[open_blocks].mean() < 0.7:
        return []
    found = cv2.HoughLines(marked.view(np.uint8), 1, np.pi / 720, round(0.45 * min(height, width)))
    near = dilate(marked, 1.5)
    taken = np.zeros(marked.shape, np.uint8)
    along = np.arange(-np.hypot(height, width), np.hypot(height, width), 3)[:, None]
    lines = []
    for distance, angle in [] if found is None else found.reshape(-1, 2)[:1500]:
        normal = np.array([np.cos(angle), np.sin(angle)])
        points = np.round(distance * normal + along * (-normal[1], normal[0])).astype(int)
        points = points[(points >= 0).all(axis=1) & (points < (width, height)).all(axis=1)]
        x, y = points[~hidden[points[:, 1], points[:, 0]]].T
        if len(x) < 20 or taken[y, x].mean() > 0.6:
            continue
        beside = (np.c_[x, y] + 5 * normal).round().astype(int).clip(0, (width - 1, height - 1))
        if near[y, x].mean() > 0.85 and marked[y, x].mean() > 0.3 + marked[beside[:, 1], beside[:, 0]].mean():
            cv2.line(taken, points[0].tolist(), points[-1].tolist(), 1, 7)
            lines.append(np.c_[x, y])
    return lines
