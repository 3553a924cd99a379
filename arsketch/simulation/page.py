"""The printed sheet as a picture."""

from functools import lru_cache
from io import BytesIO

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from arsketch.io.arguments import checked
from arsketch.labels.translation import load_translation
from arsketch.sheet.artwork import Fill, Text, artwork, font_bytes
from arsketch.sheet.layout import paper_mm

_FINE_PX_PER_MM = 12


@checked
def printed_page(paper: str = "a4", px_per_mm: float = 4, language: str = "en") -> np.ndarray:
    """(h, w, 3) uint8 BGR: a copy of the whole sheet, which may be drawn on. Its centre is the sheet frame's origin."""
    return _render(paper, px_per_mm, language).copy()


def page_from_sheet(shape: tuple[int, ...], px_per_mm: float) -> np.ndarray:
    """(3, 3) float, taking sheet points to the pixels of a page of this shape."""
    return np.array([[px_per_mm, 0, (shape[1] - 1) / 2], [0, -px_per_mm, (shape[0] - 1) / 2], [0, 0, 1]])


@lru_cache(maxsize=4)
def _render(paper: str, px_per_mm: float, language: str) -> np.ndarray:
    width, height = (round(side * px_per_mm) for side in paper_mm(paper))
    factor = int(np.ceil(_FINE_PX_PER_MM / px_per_mm))
    scale = px_per_mm * factor
    picture = Image.new("RGB", (width * factor, height * factor), "white")
    pen = ImageDraw.Draw(picture)
    middle = np.array(picture.size) / 2
    for shape in artwork(load_translation(language)):
        if isinstance(shape, Text):
            font = ImageFont.truetype(BytesIO(font_bytes(shape.font)), shape.size_mm * scale)
            at = middle + np.array([shape.x, -shape.y]) * scale
            pen.text(tuple(at), shape.words, shape.color, font, anchor="ms")
        else:
            _fill(picture, shape, middle, scale)
    return cv2.cvtColor(np.asarray(picture.reduce(factor)), cv2.COLOR_RGB2BGR)


def _fill(picture: Image.Image, shape: Fill, middle: np.ndarray, scale: float) -> None:
    """Upright squares get their exact coverage, since marker edges are the ground truth of every test."""
    for polygon in shape.polygons:
        points = middle + polygon * (scale, -scale)
        low, high = points.min(axis=0), points.max(axis=0)
        if not (np.isclose(points, low) | np.isclose(points, high)).all():
            ImageDraw.Draw(picture).polygon([tuple(point) for point in points], shape.color)
            continue
        first, last = np.floor(low).astype(int), np.ceil(high).astype(int)
        across, down = (np.diff(np.arange(first[axis], last[axis] + 1).clip(low[axis], high[axis])) for axis in (0, 1))
        # Added, not blended, so that two cells that share a pixel leave no seam.
        box = (*first.tolist(), *last.tolist())
        ink = np.outer(down, across)[..., None] * np.where(np.array(shape.color) > 0, 255, -255)
        patch = (np.asarray(picture.crop(box)) + ink).clip(0, 255).round().astype(np.uint8)
        picture.paste(Image.fromarray(patch), box)
