"""From a `Drawing` to its `Model`."""

from typing import TYPE_CHECKING

import cv2
import numpy as np

from arsketch.drawing.imageops import connected_components, darkness
from arsketch.io.arguments import checked
from arsketch.models.inflation.body_plans import find_figure
from arsketch.models.inflation.legs import with_parted_legs
from arsketch.models.inflation.masks import SIDE, dilated
from arsketch.models.inflation.mesh import inflated_part
from arsketch.models.inflation.silhouette import enclosed, joined, thickened
from arsketch.models.inflation.skin import rigged
from arsketch.models.inflation.texture import colored_in, make_texture
from arsketch.models.model import Model

if TYPE_CHECKING:
    from arsketch.drawing import Drawing

PADDING = 16
THINNEST_LINE = 3.4  # a thinner line would not show on a toy that is a third of the screen high


@checked
def inflate(drawing: "Drawing", quarter_turns: int = 0, category: str | None = None) -> Model:
    """`quarter_turns` anticlockwise turns bring the drawing upright. `category` helps to choose how it moves."""
    page, ink = colored_in(*cropped(np.rot90(drawing.page, quarter_turns), np.rot90(drawing.ink, quarter_turns)))
    body = enclosed(ink)
    whole = joined(body)
    solid = thickened(whole)
    figure = find_figure(solid, ink, category)
    if (figure.plan, figure.locomotion) == ("person", "hop") and (parted := with_parted_legs(solid, page)) is not None:
        walker = find_figure(parted, ink, category)
        if (walker.plan, walker.locomotion) == ("person", "walk"):
            solid, figure = parted, walker
    return rigged(inflated_part(solid, make_texture(page, ink, body & whole)), figure)


def cropped(page: np.ndarray, ink: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The (h, w, 3) page and (h, w) ink, cut to the subject, scaled to SIDE and padded."""
    marks = ink.astype(np.uint8) * 255
    x, y, width, height = cv2.boundingRect(marks)
    scale = SIDE / max(width, height)
    size = (max(round(width * scale), 1), max(round(height * scale), 1))

    def fitted(picture: np.ndarray, blank: tuple[int, ...]) -> np.ndarray:
        rule = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
        scaled = cv2.resize(picture[y : y + height, x : x + width], size, interpolation=rule)
        return cv2.copyMakeBorder(scaled, *[PADDING] * 4, cv2.BORDER_CONSTANT, value=blank)

    page, ink = fitted(page, (255, 255, 255)), fitted(marks, (0,)) > 100 * min(scale, 1)
    ink = _without_fringe(page, ink)
    line_width = 2 * np.count_nonzero(ink) / np.count_nonzero(dilated(ink, 1) & ~ink)
    if line_width < THINNEST_LINE:
        page = cv2.erode(page, np.ones((2, 2), np.uint8))
    return page, ink


def _without_fringe(page: np.ndarray, ink: np.ndarray) -> np.ndarray:
    """Blur and compression put a pale fringe round a strong line, which would make it ragged.

    Marks that are faint all over are left out too: they are the paper's grain and shadows.
    """
    dark = darkness(page) * ink
    ink = ink & (dark >= cv2.dilate(dark, np.ones((15, 15), np.uint8)) // 4)
    pieces, stats = connected_components(ink)
    clear = ink & (dark >= np.maximum(cv2.dilate(dark, np.ones((41, 41), np.uint8)) // 4, dark.max() // 6))
    kept = np.bincount(pieces[clear], minlength=len(stats)) > 0.15 * stats[:, cv2.CC_STAT_AREA]
    return ink & kept.take(pieces) if kept.any() else ink
