"""Tells a photograph of people or places from one of a drawing. A teacher's folder often holds both."""

from functools import cache

import cv2
import numpy as np

from arsketch.drawing import Drawing
from arsketch.drawing.imageops import dilate
from arsketch.io.files import ASSETS
from arsketch.recognition.large.encoder import shipped_encoder
from arsketch.recognition.large.head import FILE, Head

SIDE = 300
MIN_BARE_PAPER = 0.9  # of what surrounds the ink
MAX_INK = 0.35  # of the page
MIN_LIKENESS = 0.04  # photographs have about 0 with the mean text that describes a drawing, and drawings about 0.1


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
            return False
    return bool(shipped_encoder().encode(drawing.sketch.picture)[0] @ _drawing_text() < MIN_LIKENESS)


@cache
def _drawing_text() -> np.ndarray:
    return Head.load(ASSETS / FILE).text_mean
