"""Erases a crayoned sky, meadow or sea, with its sun, and keeps what is drawn in it.

A backdrop is a blue or green band along any side of the page. Within it, the crayon is unmixed from other ink: a
pigment darkens its own channel by a small share of its chroma, so whatever is darker than that is another pen.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from arsketch.drawing.imageops import (
    bars,
    bounding_box,
    colorfulness,
    connected_components,
    darkness,
    dilate,
    erode,
    keep_components,
    lightest_channel,
    resize_like,
    thumbnail,
)

SEARCH_SIDE = 150
GREEN, BLUE, YELLOW = (33, 86), (86, 122), (14, 50)  # OpenCV's hue runs to 180; yellow over blue is greenish
HUE_SPREAD = 13
FAINTEST_CHROMA = 14
OVERLAP_SHADE = 0.6
SOLID_INK = 80  # grey levels beyond what the crayon explains
SKY_DEPTH = 0.36  # the share of the page in which the sun and clouds are drawn
UPRIGHT_TURNS = {BLUE: 0, GREEN: 2}  # the quarter turns that bring a band to the top, in an upright picture


@dataclass(frozen=True, eq=False)
class _Band:
    """`crayon` and `region` are (h, w) bool: the colour itself, and the part of the page that it colours in.

    `turns` anticlockwise bring it to the top. `depth` is a share of the page. With `stands_alone`, it is a backdrop
    even with no other band opposite.
    """

    hues: tuple[int, int]
    turns: int
    crayon: np.ndarray
    region: np.ndarray
    depth: float
    stands_alone: bool


def without_backdrop(
    page: np.ndarray, hidden: np.ndarray, margin: tuple[float, float] = (0, 0)
) -> tuple[np.ndarray, np.ndarray | None, np.ndarray | None]:
    """The evenly lit page less its backdrop and, if it had one, two (h, w) bool: where clouds belong, and the sun.

    `margin` is the share of the page's width and height, on each side, that is not meant for drawing.
    """
    small = thumbnail(page, SEARCH_SIDE)
    small[resize_like(hidden, small)] = 255
    bands = _choose(_find_bands(small, margin)) if min(small.shape[:2]) > 20 else []
    if not bands:
        return page, None, None
    sky_turns = next((band.turns for band in bands if band.hues == GREEN), None)
    sky_turns = bands[0].turns if sky_turns is None else (sky_turns + 2) % 4
    sky = np.zeros(small.shape[:2], bool)
    top = np.rot90(sky, sky_turns)
    inset = margin[1 - sky_turns % 2]
    top[: round(len(top) * (inset + SKY_DEPTH * (1 - 2 * inset)))] = True
    sun = _find_sun(small, sky, sky_turns, margin[sky_turns % 2])
    # Only the rectangle round the crayon is unmixed.
    x, y, width, height = bounding_box(dilate(np.logical_or.reduce([band.crayon for band in bands]), 3) | sun)
    scale_y, scale_x = np.divide(hidden.shape, sky.shape)
    coarse = np.s_[y : y + height, x : x + width]
    fine = np.s_[round(y * scale_y) : round((y + height) * scale_y), round(x * scale_x) : round((x + width) * scale_x)]
    bands = [replace(band, crayon=band.crayon[coarse], region=band.region[coarse]) for band in bands]
    cleared = page.copy()
    cleared[fine] = _unmix(page[fine], small[coarse], bands, sun[coarse])
    sun = resize_like(sun, page)
    if sun.any():
        sun &= _is_yellow(page) & ~hidden
    return cleared, resize_like(sky, page), sun


def _find_bands(small: np.ndarray, margin: tuple[float, float]) -> list[_Band]:
    hue, chroma = cv2.cvtColor(small, cv2.COLOR_RGB2HSV)[..., 0], colorfulness(small)
    bright = chroma > np.maximum(FAINTEST_CHROMA, (255 - lightest_channel(small)) // 2)  # not a dark pen's tint
    colored = {hues: bright & (hue >= hues[0]) & (hue < hues[1]) for hues in (BLUE, GREEN)}
    others = (darkness(small) > 25) & ~dilate(colored[BLUE] | colored[GREEN], 1)
    found = (
        _band_at_top(hues, turns, mask, others, margin[::-1] if turns % 2 else margin)
        for hues, mask in colored.items()
        if mask.mean() > 0.01
        for turns in range(4)
    )
    return [band for band in found if band]


def _band_at_top(
    hues: tuple[int, int], turns: int, colored: np.ndarray, others: np.ndarray, margin: tuple[float, float]
) -> _Band | None:
    colored, others = (np.ascontiguousarray(np.rot90(mask, turns)) for mask in (colored, others))
    height, width = colored.shape
    page_width, page_height, top = width * (1 - 2 * margin[0]), height * (1 - 2 * margin[1]), height * margin[1]
    if colored[: round(top + 0.2 * page_height)].any(axis=0).sum() < 0.3 * page_width:
        return None
    closed = cv2.morphologyEx(colored.view(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 9), np.uint8)).view(bool)
    labels, stats = connected_components(closed)
    # The subject may cut the band in two.
    crayon = keep_components(labels, (stats[:, 1] < top + 0.2 * page_height) & (stats[:, 2] > 0.1 * page_width))
    columns = np.flatnonzero(crayon.any(axis=0))
    if len(columns) < 0.4 * page_width or np.ptp(columns) < 0.68 * page_width:
        return None
    start, end = crayon.argmax(axis=0)[columns], height - crayon[::-1].argmax(axis=0)[columns]
    # It follows the side into a corner, which a roof, a cloud and a tree's crown do not. A sun may have the other.
    ends = np.median(start[: len(start) // 10 + 1]), np.median(start[-len(start) // 10 :])
    if min(ends) > np.percentile(start, 15) + 0.05 * page_height or crayon.sum() < 0.55 * (end - start).sum():
        return None

    spanned = np.arange(columns[0], columns[-1] + 1)
    depth = np.interp(np.arange(width), spanned, _horizon(np.interp(spanned, columns, end), page_width, page_height))
    region = np.arange(height)[:, None] < depth + 0.04 * page_height
    # A bus or a wall is as wide as its own wheels or roof; a backdrop is wider than what stands in front of it.
    rows, across = np.nonzero(others & ~region)
    in_front = len(rows) > 10 and np.ptp(rows) > 0.1 * page_height
    narrower = in_front and np.ptp(np.percentile(across, [8, 92])) < 0.6 * np.ptp(columns)
    thickness = float(np.median(end - start) / page_height)
    crayon, region = (np.ascontiguousarray(np.rot90(mask, -turns)) for mask in (crayon & colored & region, region))
    span = float(np.ptp(columns) / page_width)
    is_strip = thickness < 0.3
    if turns == UPRIGHT_TURNS[hues]:
        plausible = span > 0.75 and (narrower or (in_front and is_strip))
    else:
        plausible = span > 0.88 and in_front and is_strip and max(ends) < min(ends) + 0.1 * page_height
    return _Band(hues, turns, crayon, region, thickness, bool(plausible or (span > 0.9 and thickness > 0.8)))


def _horizon(end: np.ndarray, page_width: float, page_height: float) -> np.ndarray:
    """(w,) float: the band's inner edge, carried on behind the subject, and without a tree that grows out of it."""

    def filtered(profile: np.ndarray, operation: int, share: float) -> np.ndarray:
        kernel = np.ones((1, round(share * page_width) | 1), np.uint8)
        return cv2.morphologyEx(profile[None], operation, kernel, borderType=cv2.BORDER_REFLECT)[0]

    level = filtered(filtered(end, cv2.MORPH_CLOSE, 0.15), cv2.MORPH_OPEN, 0.45)
    sides = max(np.median(end[: len(end) // 5]), np.median(end[-len(end) // 5 :]))
    return filtered(
        np.where(end < np.maximum(level, sides) + 0.12 * page_height, np.maximum(end, level), level),
        cv2.MORPH_CLOSE,
        0.8,
    )


def _choose(bands: list[_Band]) -> list[_Band]:
    """A sky opposite a meadow is sure. A band that shows from several sides is taken once."""

    def is_paired(band: _Band) -> bool:
        return any(other.hues != band.hues and other.turns == (band.turns + 2) % 4 for other in bands)

    def is_upright(band: _Band) -> bool:
        return band.turns == UPRIGHT_TURNS[band.hues]

    chosen: list[_Band] = []
    for band in sorted(bands, key=lambda band: (not is_paired(band), not is_upright(band), band.depth)):
        repeats = any(
            other.hues == band.hues and (band.hues == GREEN or (other.crayon & band.crayon).any()) for other in chosen
        )
        if not repeats and (is_paired(band) or band.stands_alone):
            chosen.append(band)
    return chosen


def _find_sun(small: np.ndarray, sky: np.ndarray, turns: int, margin: float) -> np.ndarray:
    """(h, w) bool: the discs, rays included, round yellow blobs that lie in the sky and off the middle."""
    _, stats = connected_components(erode(dilate(_is_yellow(small), 2), 3))
    sun = np.zeros(sky.shape, np.uint8)
    for x, y, width, height, area in stats[1:].tolist():
        center = x + width // 2, y + height // 2
        off_middle = abs(center[turns % 2] / sky.shape[1 - turns % 2] - 0.5) / (1 - 2 * margin)
        if sky[center[::-1]] and off_middle > 0.22 and area > 12 and max(width, height) < 0.4 * min(sky.shape):
            cv2.circle(sun, center, max(width, height) + 3, 1, cv2.FILLED)
    return sun.view(bool)


def _is_yellow(page: np.ndarray) -> np.ndarray:
    hue = cv2.cvtColor(page, cv2.COLOR_RGB2HSV)[..., 0]
    return (colorfulness(page) > 30) & (hue >= YELLOW[0]) & (hue < YELLOW[1])


def _unmix(page: np.ndarray, small: np.ndarray, bands: list[_Band], sun: np.ndarray) -> np.ndarray:
    """Within the bands and the sun, only other colours stay, and lines that are darker than the crayon explains."""
    smooth = cv2.GaussianBlur(page, (0, 0), 0.8)
    hue, chroma = cv2.cvtColor(smooth, cv2.COLOR_RGB2HSV)[..., 0], colorfulness(smooth)
    shade = (255 - lightest_channel(smooth)).astype(np.float32)
    small_hue, small_chroma = cv2.cvtColor(small, cv2.COLOR_RGB2HSV)[..., 0], colorfulness(small)
    small_shade = 255 - lightest_channel(small)

    # Each coarse pixel's range of crayon hues, which spans both where two crayons meet.
    lowest, highest = np.full(sun.shape, 255, np.uint8), np.zeros(sun.shape, np.uint8)
    lowest[sun], highest[sun] = YELLOW
    for band in bands:
        middle = int(np.median(small_hue[band.crayon]))
        lowest[band.region] = np.minimum(lowest[band.region], middle - HUE_SPREAD)
        highest[band.region] = np.maximum(highest[band.region], middle + HUE_SPREAD)
    crayon = (small_chroma > FAINTEST_CHROMA) & (small_hue >= lowest) & (small_hue <= highest)
    share = np.zeros(sun.shape, np.float32)
    for band in bands:
        mine = band.crayon & crayon
        ratio = np.median(small_shade[mine] / small_chroma[mine]) if mine.any() else 0
        share = np.maximum(share, ratio * band.region, dtype=np.float32)
    region = resize_like(highest > 0, page)
    foreign = (chroma > 30) & ((hue < resize_like(lowest, page)) | (hue > resize_like(highest, page)))
    foreign = dilate(erode(foreign, 1), 2)

    # Where two crayons overlap, they are darker than either explains.
    crayons = [band.crayon for band in bands] + [sun & (small_hue < YELLOW[1]) & (small_chroma > 30)]
    share[sum(dilate(one, 2).view(np.uint8) for one in crayons) > 1] += OVERLAP_SHADE
    residual = shade - resize_like(share, page) * chroma
    near_crayon = resize_like(dilate(crayon, 2), page)
    lines = _darker_lines(residual, chroma, [(band.crayon, band.region | sun) for band in bands])
    gray = cv2.cvtColor(255 - cv2.convertScaleAbs(np.maximum(residual, 0) * lines, alpha=1.3), cv2.COLOR_GRAY2RGB)
    return cv2.copyTo(gray, (region & near_crayon & ~foreign).view(np.uint8), page.copy())


def _darker_lines(residual: np.ndarray, chroma: np.ndarray, bands: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """(h, w) bool: where `residual` stands out from the grain. Each band is its coarse crayon and region."""
    level = cv2.medianBlur(cv2.convertScaleAbs(np.maximum(residual[::4, ::4], 0)), 9)
    ridge = residual - cv2.resize(level, residual.shape[::-1])
    sampled = [resize_like(crayon, ridge[::4, ::4]) for crayon, _ in bands]
    typical_chroma = np.median(chroma[::4, ::4][np.logical_or.reduce(sampled)])
    cover = cv2.min(cv2.dilate(chroma, np.ones((3, 3), np.uint8)) * np.float32(1.5 / max(typical_chroma, 1)), 1.0)
    # Averaging along a line lifts it out of the grain. The crayon's own direction gets a higher threshold.
    score = np.zeros_like(ridge)
    for bar in bars(7, 4):
        along = cv2.filter2D(ridge, -1, bar / bar.sum(dtype=np.float32))
        grain = np.zeros(bands[0][0].shape, np.float32)
        for samples, (_, region) in zip(sampled, bands, strict=True):
            if (values := np.sort(along[::4, ::4][samples])).size:
                spread = values[int(0.84 * values.size)] - values[values.size // 2]
                grain[region] = np.maximum(grain[region], spread)
        score = cv2.max(score, along / cv2.max(resize_like(grain, ridge) * cover, 2.5))
    solid = residual > SOLID_INK
    lines = ((score > 2.6) & (ridge > 3)) | solid
    # Grain makes specks and short dashes. A pen makes long lines, or dark dots.
    labels, stats = connected_components(lines)
    strong = np.bincount(labels[(score > 4.2) | solid], minlength=len(stats))
    lines = keep_components(labels, strong > np.maximum(2, 0.05 * stats[:, 4]))
    labels, stats = connected_components(dilate(lines, 2))
    dark = np.bincount(labels[solid], minlength=len(stats)) > 8
    return lines & keep_components(labels, dark | (stats[:, 2:4].max(axis=1) > 0.055 * np.sqrt(lines.size)))
