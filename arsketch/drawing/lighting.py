"""Evens out light and shadow, so that paper is white and only what was drawn is not.

Shadows, hands and the desk reach the picture's edge; coloured-in areas do not. So the bare paper is
the picture with its narrow marks closed over and its enclosed dark basins filled to their rims.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.drawing.clutter.pens import find_pens
from arsketch.drawing.imageops import (
    colorfulness,
    component_means,
    connected_components,
    darkest_channel,
    darkness,
    dilate,
    disc,
    erode,
    fill_in,
    keep_components,
    lightest_channel,
    on_border,
    reconstruct_by_erosion,
)

COARSE_SIDE = 200  # light varies slowly, so it is estimated on a small copy
SMOOTHING_PX = 1.0
FINGER_RADIUS = 6
WIDEST_LINE_RADIUS = 3  # in coarse pixels; anything wider is an area
PALEST_TINT = 0.055  # the saturation of the palest colouring
SHADOW_TINT = 0.3  # a shadow is lit by other light than the paper round it: its saturation for each unit of depth
STREAK_DARKNESS = 16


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
    relative, grain = (unlined / white).astype(np.float32), darkness(_divide(coarse, unlined))
    streaks = (grain > STREAK_DARKNESS) & (lightest_channel(cv2.subtract(unlined, coarse)) > 7)
    areas = _dark_basins(coarse, unlined, relative, grain) | _tinted_areas(relative, streaks)
    paper = fill_in(unlined, dilate(areas, 3))

    page = _divide(photo, cv2.resize(paper, (width, height), interpolation=cv2.INTER_LINEAR))
    # Closing follows the noise's peaks and the sharpening's halos, which leaves the paper a little grey.
    level = np.percentile(page[::4, ::4].reshape(-1, 3), 70, axis=0)
    page = cv2.transform(page, np.diag(255 / np.maximum(level, 200)))
    hands = _not_paper((paper / white).astype(np.float32))
    hidden = cv2.resize((hands | find_pens(coarse, hands | covered)).view(np.uint8) * 255, (width, height)) > 127
    unseen = np.zeros_like(hidden) if unseen is None else dilate(unseen, 2)
    colored = cv2.blur(colorfulness(_divide(coarse, paper)), (3, 3)) > 20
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
        return cv2.blur(values, (block, block))[block // 4 :: block, block // 4 :: block]

    for block in (32, 12):  # a page that is mostly coloured in has only small bare patches
        usable = block_means(bare.view(np.uint8) * 255, block) > 250
        if usable.mean() > 0.4:
            break
    usable |= not usable.any()
    power, exposed = block_means(squares, block)[usable], block_means(smooth, block)[usable] < 240
    quiet = np.percentile(power[exposed] if exposed.mean() > 0.25 else power, 25) if power.size else 0
    return float(np.clip(1.1 * np.sqrt(quiet), 0.5, 8))


def _close(coarse: np.ndarray) -> np.ndarray:
    return cv2.morphologyEx(coarse, cv2.MORPH_CLOSE, disc(WIDEST_LINE_RADIUS), borderType=cv2.BORDER_REPLICATE)


def _without_glow(coarse: np.ndarray) -> np.ndarray:
    """A fluorescent pen outshines the paper in one channel, which closing would spread between its lines."""
    around = cv2.medianBlur(_close(coarse), 21)
    is_ink = lightest_channel(cv2.subtract(around, coarse)) > 8
    return np.where(is_ink[..., None], cv2.min(coarse, around), coarse)


def _divide(picture: np.ndarray, paper: np.ndarray) -> np.ndarray:
    # The offset keeps the noise in the deepest shadows from growing into ink.
    return 255 - cv2.divide(cv2.subtract(paper, picture), np.maximum(paper, 40), scale=255)


def _dark_basins(coarse: np.ndarray, unlined: np.ndarray, relative: np.ndarray, grain: np.ndarray) -> np.ndarray:
    """(h, w) bool: enclosed basins that are colour or paint, as opposed to the shadow of something."""
    seed = cv2.morphologyEx(unlined, cv2.MORPH_CLOSE, disc(FINGER_RADIUS))  # a narrower way out is drawn
    seed[1:-1, 1:-1] = 255
    seed[dilate(_is_crayon(relative, grain), 3)] = 255  # colouring may run off the edge too
    filled = reconstruct_by_erosion(seed, unlined)
    basins = _divide(unlined, filled)
    depth = darkness(basins)
    # A soft shadow that falls on a coloured area must not join it, so weak grey depth does not count.
    inside = (colorfulness(basins) > 12) | (depth > 45)
    labels, stats = connected_components(inside)
    rim = inside & ~erode(inside, 2)
    step = cv2.morphologyEx(darkest_channel(_divide(coarse, filled)), cv2.MORPH_GRADIENT, disc(2))
    lines = dilate(grain > 25, 2)

    def mean(where: np.ndarray, values: np.ndarray) -> np.ndarray:
        return component_means(labels, where, values, len(stats))

    mean_depth = mean(inside, depth)
    sharp = mean(rim, step) > 0.5 * mean_depth
    tint = np.minimum(colorfulness(basins), 255 * colorfulness(relative))
    colored = mean(inside, tint) > np.maximum(22, 0.25 * mean_depth)
    painted = (mean_depth > 160) | (mean(inside, lines) > 0.5) | (mean(rim, lines) > 0.6)
    return keep_components(labels, sharp & (colored | painted))


def _tinted_areas(relative: np.ndarray, streaks: np.ndarray) -> np.ndarray:
    """(h, w) bool: colouring that is too pale for a basin, lies in a shadow or runs off the picture.

    Unlike a coloured light, it has a sharp rim. Unlike a desk, it has little of that rim on the picture's edge.
    Unlike a hand, it is streaky or has another hue.
    """
    hue, saturation, value = cv2.split(cv2.cvtColor(relative, cv2.COLOR_RGB2HSV))
    tinted = saturation > PALEST_TINT + SHADOW_TINT * np.maximum(1 - value, 0)
    areas = np.zeros_like(tinted)
    if not tinted.any():
        return areas
    chroma = relative / np.maximum(value, 0.05)[..., None]
    step = lightest_channel(cv2.morphologyEx(chroma, cv2.MORPH_GRADIENT, disc(3)))
    border, warm = on_border(tinted.shape), (hue < 55) | (hue > 352)
    for mask, may_be_skin in ((tinted & warm, True), (tinted & ~warm, False)):
        labels, stats = connected_components(mask)
        count = len(stats)
        rim = mask & ~erode(mask, 1)
        sharp = component_means(labels, rim, step > PALEST_TINT, count) > 0.5
        off_picture = component_means(labels, rim | (mask & border), border, count)
        streaky = component_means(labels, erode(mask, 4), streaks, count) > 0.3
        strong = component_means(labels, mask, saturation, count) > 2 * PALEST_TINT  # phones warm paper beside blue
        no_hand = streaky | ((off_picture == 0) & strong) | (not may_be_skin)
        areas |= keep_components(labels, sharp & no_hand & (off_picture < 0.3) & (stats[:, 4] > 20))
    return areas


def _paper_white(unlined: np.ndarray) -> np.ndarray:
    """(3,) float: the colour of the best-lit paper."""
    samples = unlined[::3, ::3].reshape(-1, 3)
    brightness = samples.min(axis=1)
    return np.maximum(np.median(samples[brightness >= np.percentile(brightness, 80)], axis=0), 1)


def _is_crayon(relative: np.ndarray, grain: np.ndarray) -> np.ndarray:
    """(h, w) bool: colours that skin and wood do not have, or a grain that they do not have."""
    hue, saturation, value = cv2.split(cv2.cvtColor(relative, cv2.COLOR_RGB2HSV))
    grainy = cv2.blur((grain > 32).view(np.uint8) * 255, (9, 9)) > 127
    least = np.select([grainy, (hue > 12) & (hue < 45), (hue <= 12) | (hue > 345)], [0.15, 0.7, 0.42], 0.2)
    return (value > 0.35) & (saturation > least)


def _not_paper(relative: np.ndarray) -> np.ndarray:
    """(h, w) bool: where the background is too dark, or too differently coloured, to be shaded paper."""
    light, dark = lightest_channel(relative), darkest_channel(relative)
    tint = (light - dark - 0.02) / np.maximum(light, 0.01)
    labels, stats = connected_components((light < 0.22) | (tint > 0.16))
    return dilate(
        keep_components(labels, np.bincount(labels[(light < 0.22) | (tint > 0.24)], minlength=len(stats)) > 0), 3
    )
