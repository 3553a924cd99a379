"""Reads a drawing from a picture without the sheet: a photo of any paper, a scan or a digital sketch."""

from dataclasses import replace

import cv2
import numpy as np

from arsketch.drawing.clutter.ruling import without_ruling
from arsketch.drawing.drawing import Drawing, make_drawing
from arsketch.drawing.imageops import bounding_box, darkest_channel, dilate, resize
from arsketch.drawing.ink import find_ink
from arsketch.drawing.lighting import EvenPage, even_light
from arsketch.drawing.plain.digital import flat_background, whiten_flat
from arsketch.drawing.plain.paper_detection import crop_to_paper
from arsketch.drawing.segmentation import find_subject

WORKING_SIDE = 800  # of a square with as many pixels as the page is worked on with
SMALLEST_SIDE = 8
NOMINAL_PAGE_MM = 180


def read_plain(picture: np.ndarray) -> Drawing | None:
    """The drawing in an (h, w, 3) uint8 RGB picture, or None if it is blank."""
    if min(picture.shape[:2]) < SMALLEST_SIDE:
        return None
    background = flat_background(picture)
    paper = picture if background is not None and background.mean() >= 200 else crop_to_paper(picture)
    flat = background is not None and paper is picture  # else the flat colour was a desk's
    picture = whiten_flat(picture, background) if background is not None and flat else _dark_on_light(paper)
    scale, page, ink = _extract(picture, flat)
    if not ink.any():
        return None
    x, y, width, height = bounding_box(ink)
    if scale < 0.8 and max(width, height) < 0.4 * WORKING_SIDE:  # a small drawing is read again, enlarged
        margin = 0.25 * max(width, height)
        left, top = (max(0, round((start - margin) / scale)) for start in (x, y))
        right, bottom = (round((end + margin) / scale) for end in (x + width, y + height))
        _, close_page, close_ink = _extract(picture[top:bottom, left:right], flat, choose=False)
        if close_ink.any():
            chosen = dilate(ink, 4)[
                round(top * scale) : round(bottom * scale), round(left * scale) : round(right * scale)
            ]
            close_ink &= cv2.resize(chosen.view(np.uint8), close_ink.shape[::-1], interpolation=cv2.INTER_NEAREST) > 0
        if close_ink.any():
            page, ink = close_page, close_ink
    return make_drawing(page, ink, max(ink.shape) / NOMINAL_PAGE_MM)


def _extract(picture: np.ndarray, flat: bool, choose: bool = True) -> tuple[float, np.ndarray, np.ndarray]:
    """The working scale, and at that scale the white page and its ink: with `choose`, only the subject's."""
    scale = min(1.0, WORKING_SIDE / np.sqrt(picture.shape[0] * picture.shape[1]))
    small = resize(picture, scale) if scale < 1 else picture
    even = EvenPage(small, None, np.zeros(small.shape[:2], bool)) if flat else even_light(small)
    even = replace(even, page=without_ruling(even.page, even.hidden, photographed=not flat))
    return (scale, *find_subject(even)) if choose else (scale, even.page, find_ink(even))


def _dark_on_light(photo: np.ndarray) -> np.ndarray:
    """Chalk on a board is turned into its negative: its narrow marks are lighter than their surroundings."""
    gray = darkest_channel(resize(photo, min(1.0, 600 / max(photo.shape[:2]))))
    if np.median(gray) > 110:
        return photo
    relief = gray.astype(np.int16) - cv2.medianBlur(gray, 21)
    darker, lighter = np.percentile(relief, [0.3, 99.7])
    return 255 - photo if lighter > -2 * darker else photo
