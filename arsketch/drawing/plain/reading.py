"""Reads a drawing from a picture without the sheet: a photo of any paper, a scan or a digital sketch."""

from dataclasses import replace

import cv2
import numpy as np

from arsketch.drawing.clutter.ruling import without_ruling
from arsketch.drawing.drawing import Drawing, Marks, make_drawing, picture_box
from arsketch.drawing.imageops import bounding_box, darkest_channel, dilate, every, percentile, resize
from arsketch.drawing.ink import find_ink
from arsketch.drawing.lighting import EvenPage, even_light
from arsketch.drawing.plain.digital import flat_background, whiten_flat
from arsketch.drawing.plain.paper_detection import crop_to_paper
from arsketch.drawing.segmentation import segment

WORKING_SIDE = 800  # of a square with as many pixels as the page is worked on with
SMALLEST_SIDE = 8
NOMINAL_PAGE_MM = 180


def read_plain(picture: np.ndarray) -> Drawing | None:
    """The drawing in an (h, w, 3) uint8 RGB picture, or None if it is blank."""
    if min(picture.shape[:2]) < SMALLEST_SIDE:
        return None
    background = flat_background(picture)
    is_bare = background is not None and background.mean() >= 200
    paper, picture_from_paper = (picture, np.eye(3)) if is_bare else crop_to_paper(picture)
    flat = background is not None and paper is picture  # else the flat colour was a desk's
    picture = whiten_flat(picture, background) if background is not None and flat else _dark_on_light(paper)
    scale, even = _even_page(picture, flat)
    found = segment(even)
    page, ink = found.page, found.subject
    if not ink.any():
        return None
    picture_from_page = picture_from_paper @ np.diag([*np.divide(picture.shape[1::-1], ink.shape[::-1]), 1])
    # The segmenter knows a painted sky and meadow, and finds the clouds and flowers that would be erased with them.
    all_marks = (even.page, find_ink(even)) if flat else (page, found.ink)
    marks = Marks(*all_marks, np.sqrt(ink.size), max(ink.shape) / NOMINAL_PAGE_MM, picture_from_page)
    box = picture_box(ink, picture_from_page)
    x, y, width, height = bounding_box(ink)
    if scale < 0.8 and max(width, height) < 0.4 * WORKING_SIDE:  # a small drawing is read again, enlarged
        margin = 0.25 * max(width, height)
        left, top = (max(0, round((start - margin) / scale)) for start in (x, y))
        right, bottom = (round((end + margin) / scale) for end in (x + width, y + height))
        _, close = _even_page(picture[top:bottom, left:right], flat)
        close_page, close_ink = close.page, find_ink(close)
        if close_ink.any():
            chosen = dilate(ink, 4)[
                round(top * scale) : round(bottom * scale), round(left * scale) : round(right * scale)
            ]
            close_ink &= cv2.resize(chosen.view(np.uint8), close_ink.shape[::-1], interpolation=cv2.INTER_NEAREST) > 0
        if close_ink.any():
            page, ink = close_page, close_ink
    return replace(make_drawing(page, ink, max(ink.shape) / NOMINAL_PAGE_MM), box=box, marks=marks)


def _even_page(picture: np.ndarray, flat: bool) -> tuple[float, EvenPage]:
    """The working scale, and at that scale the white page without its ruling."""
    scale = min(1.0, WORKING_SIDE / np.sqrt(picture.shape[0] * picture.shape[1]))
    small = resize(picture, scale) if scale < 1 else picture
    even = EvenPage(small, None, np.zeros(small.shape[:2], bool)) if flat else even_light(small)
    return scale, replace(even, page=without_ruling(even.page, even.hidden, photographed=not flat))


def _dark_on_light(photo: np.ndarray) -> np.ndarray:
    """Chalk on a board is turned into its negative: its narrow marks are lighter than their surroundings."""
    if percentile(darkest_channel(every(max(photo.shape[:2]) // 200 + 1, photo)), 50) > 110:
        return photo
    gray = darkest_channel(resize(photo, min(1.0, 600 / max(photo.shape[:2]))))
    relief = gray.astype(np.int16) - cv2.medianBlur(gray, 21)
    darker, lighter = np.percentile(relief, [0.3, 99.7])
    return 255 - photo if lighter > -2 * darker else photo
