"""What is printed on an inflated drawing. Pictures are (h, w, 3) uint8 RGB, and masks (h, w) bool."""

import cv2
import numpy as np

from arsketch.drawing.imageops import (
    colorfulness,
    component_means,
    connected_components,
    darkest_channel,
    lightest_channel,
)
from arsketch.models.inflation.masks import closed, dilated, nearest_in, opened, without_small_pieces
from arsketch.models.inflation.silhouette import LINE_RADIUS

PAPER_COLOR = (255, 250, 238)  # bare paper, a little warmer than the page that the toy stands on
BOLD_INK = 85  # the grey level to which the darkest lines of a pale drawing are brought
CRAYON_GAP = 7  # half the width of the widest gap between crayon strokes that is coloured in


def make_texture(page: np.ndarray, ink: np.ndarray, body: np.ndarray) -> np.ndarray:
    """(h, w, 4) uint8: the drawing, with its colours carried on round the sides and over stick limbs."""
    page = _bolder(page, ink)
    core = ~dilated(~body, 1.6 * LINE_RADIUS) | without_small_pieces(body & ~dilated(ink, 1), 40)
    sticks = without_small_pieces(ink & body & ~dilated(core, 2.2 * LINE_RADIUS), 12)
    # The colouring is what is left without grey lines, evened out. Sticks take their line's darkest colour,
    # lifted from black so that their roundness shows.
    unlined = cv2.morphologyEx(page, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    unlined = cv2.copyTo(page, (colorfulness(page) > 40).view(np.uint8), unlined)
    coloring = cv2.resize(cv2.medianBlur(unlined[::2, ::2], 2 * LINE_RADIUS + 1), page.shape[1::-1])
    line = cv2.convertScaleAbs(cv2.erode(page, np.ones((5, 5), np.uint8)), alpha=0.85, beta=32)
    colors = cv2.copyTo(coloring, core.view(np.uint8), line)
    _, nearest = nearest_in(core | sticks if core.any() else ink)
    around = cv2.GaussianBlur(colors.reshape(-1, 3).take(nearest, axis=0), (0, 0), 2)
    printed = cv2.copyTo(page, core.view(np.uint8), cv2.min(page, around))
    return cv2.cvtColor(cv2.multiply(printed, (*PAPER_COLOR, 0), scale=1 / 255), cv2.COLOR_RGB2RGBA)


def _bolder(page: np.ndarray, ink: np.ndarray) -> np.ndarray:
    """The page as if pressed harder: pencil and crayon are pale on camera."""
    darkest = np.clip(np.percentile(darkest_channel(page)[ink], 15), 1, 250)
    gamma = np.clip(np.log(BOLD_INK / 255) / np.log(darkest / 255), 1.3, 3)
    return cv2.LUT(page, (255 * np.linspace(0, 1, 256) ** gamma).astype(np.uint8))


def colored_in(page: np.ndarray, ink: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The page with the paper between crayon strokes tinted in their colour, and the ink with its hatching filled."""
    crayon = ink & (colorfulness(page) > 22) & (lightest_channel(page) > 110)
    if not crayon.any():
        return page, ink
    # Lines of a coloured pen are no colouring, since they span nothing wide. Nor is the gap between two solid legs.
    hatched = opened(closed(crayon, CRAYON_GAP), 4 * CRAYON_GAP)
    areas, stats = connected_components(hatched)
    hatched &= (component_means(areas, hatched, crayon, len(stats)) < 0.88).take(areas)
    area = hatched | opened(closed(crayon, 3), 12)

    strokes = cv2.cvtColor(cv2.erode(page, np.ones((3, 3), np.uint8)), cv2.COLOR_RGB2RGBA)
    weighted = cv2.bitwise_and(strokes, strokes, mask=crayon.view(np.uint8))
    small = cv2.resize(weighted.astype(np.float32), None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    small = cv2.GaussianBlur(small, (0, 0), 1.5)
    tint = cv2.convertScaleAbs(small[..., :3] / np.maximum(small[..., 3:], 1e-6), alpha=0.7 * 255, beta=0.3 * 255)
    tinted = cv2.min(page, cv2.resize(tint, page.shape[1::-1]))
    return cv2.copyTo(tinted, area.view(np.uint8), page.copy()), ink | hatched
