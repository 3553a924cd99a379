"""Erases what is printed on the sheet: the markers, the frame line, the logo and the words."""

from functools import cache
from io import BytesIO

import cv2
import numpy as np

from arsketch.drawing.clutter.ruling import erase_print
from arsketch.drawing.imageops import colorfulness, darkness, dilate
from arsketch.drawing.rectify import Window
from arsketch.sheet import DRAWING_MM, MARKERS
from arsketch.sheet.artwork import FRAME_GAP_MM, WHITE, Text, artwork, font_bytes

SOLID, LOGO, WORDS, FRAME_LINE = 1, 2, 3, 4  # the kinds of print
MAX_CURL_SHIFT_MM = 4  # a page that is not flat shows its print this far from where the pose puts it
TOLERANCE_MM = 1.3
WORDS_HALF_WIDTH_MM = 60  # small print changes with the language, and may fill the gap between the markers
LOGO_SIZE_MM = 8
DARKEST_FRAME = 55  # grey levels below white
LONGEST_BRIDGE_MM = 14


def locate_print(photo: np.ndarray, window: Window) -> np.ndarray:
    """(h, w) uint8: the kind of print at each pixel of the rectified (h, w, 3) uint8 photo, or 0."""
    kinds, markers = _templates(window)
    reach = round(MAX_CURL_SHIFT_MM * window.px_per_mm)
    pad = 2 * reach
    gray, expected = (cv2.copyMakeBorder(one, *[pad] * 4, cv2.BORDER_REPLICATE) for one in (photo[..., 1], markers))
    centers, shifts = [np.zeros(2)], [np.zeros(2)]
    for corners in MARKERS.values():
        (left, top), (right, bottom) = (window.pixels(corners[::2]) + pad + [[-3], [3]]).astype(int)
        around = gray[top - reach : bottom + reach, left - reach : right + reach]
        scores = cv2.matchTemplate(around, expected[top:bottom, left:right], cv2.TM_CCOEFF_NORMED)
        _, score, _, place = cv2.minMaxLoc(scores)
        if score > 0.6:
            centers.append(corners.mean(axis=0))
            shifts.append(np.subtract(place, reach))
    points = window.cell_centers(16)[1:-1, 1:-1, None, :2]
    weights = 1 / (np.square(points - centers).sum(axis=3) + 100) ** 2
    weights[..., 0] *= 1e-6  # no shift, if no marker is in view
    field = cv2.resize((weights @ shifts / weights.sum(axis=2, keepdims=True)).astype(np.float32), window.size)
    return cv2.remap(kinds, _identity(window) - field, None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)


def without_print(page: np.ndarray, kinds: np.ndarray, window: Window) -> np.ndarray:
    """The evenly lit page less the print that `locate_print` found. Strokes that cross the print stay whole."""
    dark = cv2.blur(darkness(page), (3, 3))
    on_frame, chroma = kinds == FRAME_LINE, colorfulness(page)
    peaks = cv2.dilate(dark, np.ones((7, 7), np.uint8))
    frame, words = peaks[on_frame][::7], peaks[kinds == WORDS][::7]
    frame_darkness = float(np.percentile(np.append(frame[frame < DARKEST_FRAME], 15), 60))
    words_darkness = np.percentile(np.append(words[words > 30], 100), 50)
    limits = np.minimum([0, 255, 255, 1.25 * words_darkness + 10, 1.4 * frame_darkness + 6], 255)
    strength = cv2.LUT(kinds, np.resize(limits.astype(np.uint8), 256))
    strength[((kinds == WORDS) | (kinds == LOGO)) & (chroma > 60)] = 0  # crayon, since the words are nearly grey
    page = erase_print(page, dark, strength, LONGEST_BRIDGE_MM * window.px_per_mm)
    cv2.add(page, (frame_darkness,) * 3, page, (on_frame & (chroma > 30)).view(np.uint8))  # it shows through crayon
    page[kinds == SOLID] = 255
    return page


@cache
def _templates(window: Window) -> tuple[np.ndarray, np.ndarray]:
    """Two (h, w) uint8 pictures of a flat sheet: the kinds of print, with their tolerance, and the solid shapes."""
    from PIL import Image, ImageDraw, ImageFont

    shapes, logo, words = (Image.new("L", window.size, 255) for _ in range(3))
    for shape in artwork():
        if not isinstance(shape, Text):
            for polygon in shape.polygons:
                if (np.abs(polygon) > np.divide(DRAWING_MM, 2) + FRAME_GAP_MM + 1).any():  # all but the frame
                    ImageDraw.Draw(shapes).polygon(
                        window.pixels(polygon).ravel().tolist(), 255 * (shape.color == WHITE)
                    )
        elif shape.size_mm > LOGO_SIZE_MM:
            font = ImageFont.truetype(BytesIO(font_bytes()), shape.size_mm * window.px_per_mm)
            ImageDraw.Draw(logo).text(tuple(window.pixels(np.array([shape.x, shape.y]))), shape.words, 0, font, "ms")
        else:
            top, bottom = shape.y + 0.75 * shape.size_mm, shape.y - 0.2 * shape.size_mm
            box = window.pixels(np.array([(-WORDS_HALF_WIDTH_MM, top), (WORDS_HALF_WIDTH_MM, bottom)]))
            ImageDraw.Draw(words).rectangle(box.ravel().tolist(), 0)
    solid = (np.asarray(shapes) == 0).view(np.uint8)
    cv2.fillPoly(solid, [window.pixels(corners).round().astype(np.int32) for corners in MARKERS.values()], 1)
    outside = np.ones(solid.shape, np.uint8)
    outside[window.drawing_area()] = 0
    outside_mm = cv2.distanceTransform(outside, cv2.DIST_L2, 5) / window.px_per_mm
    tolerance = TOLERANCE_MM * window.px_per_mm
    masks = (
        dilate(solid.view(bool), 1.5 * tolerance),
        dilate(np.asarray(logo) < 128, tolerance),
        dilate(np.asarray(words) == 0, tolerance),
        np.abs(outside_mm - FRAME_GAP_MM) < TOLERANCE_MM + 0.5,
    )
    return np.select(masks, (SOLID, LOGO, WORDS, FRAME_LINE)).astype(np.uint8), np.asarray(shapes)


@cache
def _identity(window: Window) -> np.ndarray:
    return np.dstack(np.meshgrid(*(np.arange(side, dtype=np.float32) for side in window.size)))
