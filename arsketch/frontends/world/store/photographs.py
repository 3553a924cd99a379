"""Tells a photograph of people or places from one of a drawing. A teacher's folder often holds both."""

from functools import cache

import cv2
import numpy as np

from arsketch.drawing import Drawing
from arsketch.drawing.imageops import bounding_box, dilate
from arsketch.io.files import ASSETS

SIDE = 300
MIN_BARE_PAPER = 0.9  # of what surrounds the ink
MAX_INK = 0.35  # of the page
MIN_SOLID = 0.08  # the radius of a disc that fits in the ink, as a share of the ink's longer side
MIN_SHADING = 60  # the grey levels that a solid photograph spans: one pen's colouring has fewer
# Photographs have about 0 with the mean text that describes a drawing, and drawings about 0.1.
MIN_LIKENESS, MIN_LIKENESS_ON_PAPER = 0.04, 0.03


def is_photograph(picture: np.ndarray, drawing: Drawing) -> bool:
    """`drawing` was read from the (h, w, 3) uint8 RGB picture. Only a doubtful one is shown to the slow network."""
    if (marks := drawing.marks) is None:
        return False
    scale = SIDE / max(marks.ink.shape)
    ink = cv2.resize(marks.ink.astype(np.float32), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) > 0.1
    picture_from_small = marks.picture_from_page @ np.diag([1 / scale, 1 / scale, 1])
    page = cv2.warpPerspective(picture, picture_from_small, ink.shape[::-1], flags=cv2.WARP_INVERSE_MAP)
    around = np.log(page[dilate(ink, 6) & ~dilate(ink, 2)] + 10.0)
    if len(around) and ink.mean() <= MAX_INK:
        is_paper = np.abs(around - np.median(around, axis=0)).max(axis=1) < 0.2
        if is_paper.mean() >= MIN_BARE_PAPER:
            return is_solid_photograph(drawing)
    return _likeness(drawing) < MIN_LIKENESS


def is_solid_photograph(drawing: Drawing) -> bool:
    """A plain wall passes for paper, and a person before it for a drawing. Thin lines need no closer look."""
    *_, width, height = bounding_box(drawing.ink)
    depth = cv2.distanceTransform(np.pad(drawing.ink, 1).view(np.uint8), cv2.DIST_L2, 3)[1:-1, 1:-1]
    if depth.max() < MIN_SOLID * max(width, height):
        return False
    greys = cv2.cvtColor(drawing.page, cv2.COLOR_RGB2GRAY)[depth >= min(depth.max(), 3)]
    return bool(np.ptp(np.percentile(greys, [10, 90])) >= MIN_SHADING) and _likeness(drawing) < MIN_LIKENESS_ON_PAPER


def _likeness(drawing: Drawing) -> float:
    from arsketch.recognition.large.encoder import shipped_encoder  # late, so that a world opens without it

    return float(shipped_encoder().encode(drawing.sketch.picture)[0] @ _drawing_text())


@cache
def _drawing_text() -> np.ndarray:
    from arsketch.recognition.large.head import FILE, Head

    return Head.load(ASSETS / FILE).text_mean
