"""The small picture of each sketch that an index keeps, so that it needs no files to show results or be renewed."""

import io
from contextlib import suppress

import numpy as np
from PIL import Image

from arsketch.drawing import Sketch
from arsketch.drawing.sketch import CONTENT_SIDE, normalize

MARGIN, SIDE = 16, 224
_PAPER_LEVEL = 243  # anything lighter is the compression's noise


def thumbnail_of(sketch: Sketch) -> np.ndarray:
    """(224, 224, 3) uint8 RGB, on white."""
    return sketch.picture[MARGIN : MARGIN + SIDE, MARGIN : MARGIN + SIDE]


def pack_thumbnail(sketch: Sketch) -> bytes:
    Image.fromarray(thumbnail_of(sketch)).save(file := io.BytesIO(), "WEBP", quality=70, method=2)
    return file.getvalue()


def sketch_from_thumbnail(packed: bytes) -> Sketch:
    """Nearly the sketch that was packed, for when its file is gone."""
    picture = np.pad(unpack_thumbnail(packed), ((MARGIN, MARGIN), (MARGIN, MARGIN), (0, 0)), constant_values=255)
    picture[picture.min(axis=2) > _PAPER_LEVEL] = 255
    content = np.zeros(picture.shape[:2], bool)
    start = (len(picture) - CONTENT_SIDE) // 2
    content[start : start + CONTENT_SIDE, start : start + CONTENT_SIDE] = True
    return Sketch(normalize(picture, content)[0].lines, picture)


def unpack_thumbnail(packed: bytes | None) -> np.ndarray:
    """Plain white for a picture that is gone or damaged."""
    with suppress(OSError, Image.DecompressionBombError), Image.open(io.BytesIO(packed or b""), "r", ["WEBP"]) as image:
        if image.size == (SIDE, SIDE):
            return np.array(image.convert("RGB"))
    return np.full((SIDE, SIDE, 3), 255, np.uint8)
