"""Evens out light and shadow, so that paper is white and only what was drawn is not.

Shadows, hands and the desk reach the picture's edge; coloured-in areas do not. So the bare paper is
the picture with its narrow marks closed over and its enclosed dark basins filled to their rims.
"""

import cv2
import numpy as np
from skimage.morphology import reconstruction

from arsketch.drawing.imageops import (
    colorfulness,
    darkest_channel,
    darkness,
    disc,
    grow,
    keep_pieces,
    lightest_channel,
    piece_means,
    pieces,
    shrink,
)

COARSE_SIDE = 200  # light varies slowly, so it is estimated on a small copy
WIDEST_LINE_RADIUS = 3  # in coarse pixels; anything wider is an area


def is_flat(picture: np.ndarray) -> bool:
    """Whether the background is one exact colour, as in a digital drawing, so that there is no light to undo."""
    sample = picture[::2, ::2]
    paper = paper_color(sample)
    bare = cv2.inRange(sample, paper - 1, paper + 1) > 0
    rim = np.concatenate([bare[0], bare[-1], bare[:, 0], bare[:, -1]])
    return bool(bare.mean() > 0.3 and rim.mean() > 0.85)


def paper_color(picture: np.ndarray) -> np.ndarray:
    """(3,) float: the commonest colour along the picture's edge."""
    return np.median(np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]]), axis=0)


def whiten_flat(picture: np.ndarray) -> np.ndarray:
    """Ink on white from ink on any flat colour, whether the ink is darker or lighter than it."""
    paper = paper_color(picture)
    if paper.min() >= 254:
        return picture
    gray, paper_gray = picture.mean(axis=2, dtype=np.float32), paper.mean()
    if (
        np.count_nonzero(gray > paper_gray + 20) > np.count_nonzero(gray < paper_gray - 20)
        and paper_gray < 170
    ):
        picture, paper = 255 - picture, 255 - paper
    return np.clip(picture * (255 / np.maximum(paper, 1)).astype(np.float32), 0, 255).astype(np.uint8)


def even_light(photo: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From an (h, w, 3) uint8 photo: the page on white paper, and (h, w) bool where things hide the paper."""
    height, width = photo.shape[:2]
    scale = min(1.0, COARSE_SIDE / np.sqrt(height * width))
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    coarse = cv2.resize(photo, size, interpolation=cv2.INTER_AREA)
    unlined = cv2.morphologyEx(
        coarse, cv2.MORPH_CLOSE, disc(WIDEST_LINE_RADIUS), borderType=cv2.BORDER_REPLICATE
    )
    areas = _colored_areas(coarse, unlined)
    paper = cv2.inpaint(unlined, areas.view(np.uint8), 3, cv2.INPAINT_TELEA) if areas.any() else unlined

    page = _divide(photo, cv2.resize(paper, (width, height), interpolation=cv2.INTER_LINEAR))
    # Closing follows the noise's peaks and the sharpening's halos, which leaves the paper a little grey.
    level = np.percentile(page[::4, ::4].reshape(-1, 3), 70, axis=0)
    page = cv2.transform(page, np.diag(255 / np.maximum(level, 200)))
    hidden = cv2.resize(_not_paper(paper).view(np.uint8) * 255, (width, height)) > 127
    return page, hidden


def _divide(picture: np.ndarray, paper: np.ndarray) -> np.ndarray:
    # The offset keeps the noise in the deepest shadows from growing into ink.
    return 255 - cv2.divide(cv2.subtract(paper, picture), np.maximum(paper, 40), scale=255)


def _colored_areas(coarse: np.ndarray, unlined: np.ndarray) -> np.ndarray:
    """(h, w) bool: enclosed basins that are colour or paint, as opposed to the shadow of something."""
    seed = unlined.copy()
    seed[1:-1, 1:-1] = 255
    across_one_channel = np.ones((3, 3, 1), bool)
    filled = reconstruction(seed, unlined, "erosion", across_one_channel).astype(np.uint8)
    basins = _divide(unlined, filled)
    depth = darkness(basins)
    # A soft shadow that falls on a coloured area must not join it, so weak grey depth does not count.
    inside = (colorfulness(basins) > 18) | (depth > 70)
    labels, stats = pieces(inside)
    rim = inside & ~shrink(inside, 2)
    step = cv2.morphologyEx(darkest_channel(_divide(coarse, filled)), cv2.MORPH_GRADIENT, disc(2))
    lines = grow(darkness(_divide(coarse, unlined)) > 25, 2)

    def mean(where: np.ndarray, values: np.ndarray) -> np.ndarray:
        return piece_means(labels, where, values, len(stats))

    mean_depth = mean(inside, depth)
    sharp = mean(rim, step) > 0.5 * mean_depth
    colored = mean(inside, colorfulness(basins)) > np.maximum(22, 0.25 * mean_depth)
    painted = (mean_depth > 160) | (mean(rim, lines) > 0.6)
    return grow(keep_pieces(labels, sharp & (colored | painted)), 2)


def _not_paper(paper: np.ndarray) -> np.ndarray:
    """(h, w) bool: where the background is too dark, or too differently coloured, to be shaded paper."""
    height, width = paper.shape[:2]
    middle = paper[height // 4 : height - height // 4, width // 4 : width - width // 4].reshape(-1, 3)
    brightness = middle.min(axis=1)
    white = np.median(middle[brightness >= np.percentile(brightness, 60)], axis=0)
    relative = (paper / np.maximum(white, 1)).astype(np.float32)
    light, dark = lightest_channel(relative), darkest_channel(relative)
    return grow((light < 0.22) | (light - dark > 0.24 * light + 0.02), 2)
