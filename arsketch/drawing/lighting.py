"""Evens out light and shadow, so that paper is white and only what was drawn is not.

The photo is divided by an estimate of the bare paper: the same photo with its lines closed over, and its coloured-in
areas filled in from their surroundings.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.drawing.clutter.pens import find_pens
from arsketch.drawing.colored_areas import find_colored_areas
from arsketch.drawing.imageops import (
    colorfulness,
    connected_components,
    darkest_channel,
    dilate,
    disc,
    divide,
    erode,
    every,
    fill_in,
    keep_components,
    lightest_channel,
    percentile,
)

COARSE_SIDE = 200  # light varies slowly, so it is estimated on a small copy
SMOOTHING_PX = 1.0
WIDEST_LINE_RADIUS = 3  # in coarse pixels; anything wider is an area


@dataclass(frozen=True, eq=False)
class EvenPage:
    """`page` is (h, w, 3) uint8 on white paper, and `noise` (h, w) float32 the spread of its smoothed grey levels.

    `hidden` is (h, w) bool, where a hand, a pen or the desk shows in place of paper. A digital drawing or a
    clean scan has no `noise`. `near_print` is (h, w) bool, round the sheet's own print once that is erased.
    """

    page: np.ndarray
    noise: np.ndarray | None
    hidden: np.ndarray
    near_print: np.ndarray | None = None


def even_light(photo: np.ndarray, unseen: np.ndarray | None = None, printed: np.ndarray | None = None) -> EvenPage:
    """From an (h, w, 3) uint8 RGB photo, and two (h, w) bool masks: outside the frame, and under a marker."""
    height, width = photo.shape[:2]
    scale = min(1.0, COARSE_SIDE / np.sqrt(height * width))
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    coarse = cv2.resize(photo, size, interpolation=cv2.INTER_AREA)
    covered = np.zeros(size[::-1], bool) if printed is None else cv2.resize(printed.view(np.uint8) * 255, size) > 0
    if covered.any():  # a marker is painted out, but not the finger that lies across it
        tint = colorfulness((coarse / _paper_white(coarse)).astype(np.float32))
        coarse = fill_in(coarse, covered & ~dilate(erode(tint > 0.1, 1), 2))
    unlined = _close(_without_glow(coarse))
    white = _paper_white(unlined)
    paper = fill_in(unlined, dilate(find_colored_areas(coarse, unlined, white), 3))

    page = divide(photo, cv2.resize(paper, (width, height), interpolation=cv2.INTER_LINEAR))
    # Closing follows the noise's peaks and the sharpening's halos, which leaves the paper a little grey.
    level = [percentile(channel, 70) for channel in cv2.split(every(4, page))]
    page = cv2.transform(page, np.diag(255 / np.maximum(level, 200)))
    hands = _not_paper((paper / white).astype(np.float32))
    hidden = cv2.resize((hands | find_pens(coarse, hands | covered)).view(np.uint8) * 255, (width, height)) > 127
    unseen = np.zeros_like(hidden) if unseen is None else dilate(unseen, 2)
    colored = cv2.blur(colorfulness(divide(coarse, paper)), (3, 3)) > 20
    bare = ~(cv2.resize(colored.view(np.uint8), (width, height)).view(bool) | unseen)
    if printed is not None:
        bare &= ~printed
    # Evening out the light amplifies the noise in the shadows.
    gain = 255 / np.maximum(darkest_channel(paper), 40).astype(np.float32)
    return EvenPage(page, cv2.resize(_noise(photo, bare) * gain, (width, height)), hidden | unseen)


def _noise(photo: np.ndarray, bare: np.ndarray) -> float:
    """The standard deviation of paper after smoothing, from the quieter `bare` blocks that are not overexposed."""
    smooth = cv2.GaussianBlur(darkest_channel(photo).astype(np.float32), (0, 0), SMOOTHING_PX)
    squares = np.square(smooth - cv2.blur(smooth, (13, 13)))

    def block_means(values: np.ndarray, block: int) -> np.ndarray:
        rows, columns = (side // block for side in values.shape)
        bands = values[: rows * block, : columns * block].reshape(rows, block, columns * block)
        return bands.mean(axis=1, dtype=np.float32).reshape(rows, columns, block).mean(axis=2)

    # A page that is mostly coloured in has only small bare patches.
    for block in (min(32, *bare.shape), min(12, *bare.shape)):
        usable = block_means(bare, block) > 0.98
        if np.count_nonzero(usable) > 0.4 * usable.size:
            break
    usable |= not usable.any()
    power, exposed = block_means(squares, block)[usable], block_means(smooth, block)[usable] < 240
    quiet = np.percentile(power[exposed] if exposed.mean() > 0.25 else power, 25) if power.size else 0
    return float(np.clip(1.1 * np.sqrt(quiet), 0.5, 8))


def _close(coarse: np.ndarray) -> np.ndarray:
    return cv2.morphologyEx(coarse, cv2.MORPH_CLOSE, disc(WIDEST_LINE_RADIUS), borderType=cv2.BORDER_REPLICATE)


def _without_glow(coarse: np.ndarray) -> np.ndarray:
    """A fluorescent pen outshines the paper in one channel, which closing would spread between its lines."""
    around = cv2.resize(cv2.medianBlur(every(2, _close(coarse)), 11), coarse.shape[1::-1])  # medians are slow
    is_ink = lightest_channel(cv2.subtract(around, coarse)) > 8
    return cv2.copyTo(cv2.min(coarse, around), is_ink.view(np.uint8), coarse.copy())


def _paper_white(unlined: np.ndarray) -> np.ndarray:
    """(3,) float: the colour of the best-lit paper."""
    samples = every(3, unlined)
    brightness = darkest_channel(samples)
    return np.maximum([percentile(channel, 50) for channel in samples[brightness >= percentile(brightness, 80)].T], 1)


def _not_paper(relative: np.ndarray) -> np.ndarray:
    """(h, w) bool: where the background is too dark, or too differently coloured, to be shaded paper."""
    light, dark = lightest_channel(relative), darkest_channel(relative)
    tint = (light - dark - 0.02) / np.maximum(light, 0.01)
    labels, stats = connected_components((light < 0.22) | (tint > 0.16))
    sure = np.bincount(labels[(light < 0.22) | (tint > 0.24)], minlength=len(stats)) > 0
    return dilate(keep_components(labels, sure), 3)
