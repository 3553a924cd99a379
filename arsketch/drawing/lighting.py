"""Evens out light and shadow, so that paper is white and only what was drawn is not.

Shadows, hands and the desk reach the picture's edge; coloured-in areas do not. So the bare paper is
the picture with its narrow marks closed over and its enclosed dark basins filled to their rims.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.drawing.imageops import (
    colorfulness,
    component_means,
    connected_components,
    darkest_channel,
    darkness,
    dilate,
    disc,
    erode,
    keep_components,
    lightest_channel,
    reconstruct_by_erosion,
)
from arsketch.drawing.pens import find_pens

COARSE_SIDE = 200  # light varies slowly, so it is estimated on a small copy
SMOOTHING_PX = 1.0
FINGER_RADIUS = 6
WIDEST_LINE_RADIUS = 3  # in coarse pixels; anything wider is an area


@dataclass(frozen=True, eq=False)
class EvenPage:
    """`page` is (h, w, 3) uint8 on white paper, and `noise` (h, w) float32 the spread of its smoothed grey levels.

    `hidden` is (h, w) bool, where a hand, a pen or the desk shows in place of paper.
    """

    page: np.ndarray
    noise: np.ndarray
    hidden: np.ndarray


def even_light(photo: np.ndarray) -> EvenPage:
    """From an (h, w, 3) uint8 RGB photo."""
    height, width = photo.shape[:2]
    scale = min(1.0, COARSE_SIDE / np.sqrt(height * width))
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    coarse = cv2.resize(photo, size, interpolation=cv2.INTER_AREA)
    unlined = _close(_without_glow(coarse))
    areas = _colored_areas(coarse, unlined)
    paper = cv2.inpaint(unlined, areas.view(np.uint8), 3, cv2.INPAINT_TELEA) if areas.any() else unlined

    page = _divide(photo, cv2.resize(paper, (width, height), interpolation=cv2.INTER_LINEAR))
    # Closing follows the noise's peaks and the sharpening's halos, which leaves the paper a little grey.
    level = np.percentile(page[::4, ::4].reshape(-1, 3), 70, axis=0)
    page = cv2.transform(page, np.diag(255 / np.maximum(level, 200)))
    hands = _not_paper(paper)
    hidden = cv2.resize((hands | find_pens(coarse, hands)).view(np.uint8) * 255, (width, height)) > 127
    # Evening out the light amplifies the noise in the shadows.
    gain = 255 / np.maximum(darkest_channel(paper), 40).astype(np.float32)
    return EvenPage(page, cv2.resize(_noise(photo) * gain, (width, height)), hidden)


def _noise(photo: np.ndarray) -> float:
    """The standard deviation of bare paper after smoothing, from the quieter blocks that are not overexposed."""
    smooth = cv2.GaussianBlur(darkest_channel(photo).astype(np.float32), (0, 0), SMOOTHING_PX)
    blocks = (max(1, smooth.shape[1] // 32), max(1, smooth.shape[0] // 32))
    power = cv2.resize(np.square(smooth - cv2.blur(smooth, (13, 13))), blocks, interpolation=cv2.INTER_AREA)
    exposed = cv2.resize(smooth, blocks, interpolation=cv2.INTER_AREA) < 240
    quiet = np.percentile(power[exposed] if exposed.mean() > 0.25 else power, 25)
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


def _colored_areas(coarse: np.ndarray, unlined: np.ndarray) -> np.ndarray:
    """(h, w) bool: enclosed basins that are colour or paint, as opposed to the shadow of something."""
    seed = cv2.morphologyEx(unlined, cv2.MORPH_CLOSE, disc(FINGER_RADIUS))  # a narrower way out is drawn
    seed[1:-1, 1:-1] = 255
    seed[dilate(_is_crayon(coarse, unlined), 3)] = 255  # colouring may run off the edge too
    filled = reconstruct_by_erosion(seed, unlined)
    basins = _divide(unlined, filled)
    depth = darkness(basins)
    # A soft shadow that falls on a coloured area must not join it, so weak grey depth does not count.
    inside = (colorfulness(basins) > 12) | (depth > 45)
    labels, stats = connected_components(inside)
    rim = inside & ~erode(inside, 2)
    step = cv2.morphologyEx(darkest_channel(_divide(coarse, filled)), cv2.MORPH_GRADIENT, disc(2))
    lines = dilate(darkness(_divide(coarse, unlined)) > 25, 2)

    def mean(where: np.ndarray, values: np.ndarray) -> np.ndarray:
        return component_means(labels, where, values, len(stats))

    mean_depth = mean(inside, depth)
    sharp = mean(rim, step) > 0.5 * mean_depth
    tint = np.minimum(colorfulness(basins), 255 * colorfulness(_white_balanced(unlined)))
    colored = mean(inside, tint) > np.maximum(22, 0.25 * mean_depth)
    painted = (mean_depth > 160) | (mean(inside, lines) > 0.5) | (mean(rim, lines) > 0.6)
    return dilate(keep_components(labels, sharp & (colored | painted)), 3)


def _white_balanced(paper: np.ndarray) -> np.ndarray:
    """(h, w, 3) float32, 1 on the best-lit paper."""
    brightness = darkest_channel(paper)
    white = np.median(paper[brightness >= np.percentile(brightness, 75)], axis=0)
    return (paper / np.maximum(white, 1)).astype(np.float32)


def _is_crayon(coarse: np.ndarray, unlined: np.ndarray) -> np.ndarray:
    """(h, w) bool: colours that skin and wood do not have, or a grain that they do not have."""
    hue, saturation, value = cv2.split(cv2.cvtColor(_white_balanced(unlined), cv2.COLOR_RGB2HSV))
    grainy = cv2.medianBlur(darkness(_divide(coarse, unlined)), 9) > 32
    least = np.select([grainy, (hue > 12) & (hue < 45), (hue <= 12) | (hue > 345)], [0.15, 0.7, 0.42], 0.2)
    return (value > 0.35) & (saturation > least)


def _not_paper(paper: np.ndarray) -> np.ndarray:
    """(h, w) bool: where the background is too dark, or too differently coloured, to be shaded paper."""
    relative = _white_balanced(paper)
    light, dark = lightest_channel(relative), darkest_channel(relative)
    tint = (light - dark - 0.02) / np.maximum(light, 0.01)
    labels, stats = connected_components((light < 0.22) | (tint > 0.16))
    return dilate(
        keep_components(labels, np.bincount(labels[(light < 0.22) | (tint > 0.24)], minlength=len(stats)) > 0), 3
    )
