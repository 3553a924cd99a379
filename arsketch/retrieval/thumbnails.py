"""The small picture of each sketch that an index keeps, so that results show at once and without the files."""

import io
from contextlib import suppress

import numpy as np
from PIL import Image

from arsketch.drawing import Sketch

MARGIN, SIDE = 16, 224


def thumbnail_of(sketch: Sketch) -> np.ndarray:
    """(224, 224, 3) uint8 RGB, on white."""
    return sketch.picture[MARGIN : MARGIN + SIDE, MARGIN : MARGIN + SIDE]


def pack_thumbnail(sketch: Sketch) -> bytes:
    Image.fromarray(thumbnail_of(sketch)).save(file := io.BytesIO(), "WEBP", quality=70, method=2)
    return file.getvalue()


def unpack_thumbnail(packed: bytes | None) -> np.ndarray:
    """Plain white for a picture that is gone or damaged."""
    with suppress(OSError, Image.DecompressionBombError), Image.open(io.BytesIO(packed or b""), "r", ["WEBP"]) as image:
        if image.size == (SIDE, SIDE):
            return np.array(image.convert("RGB"))
    return np.full((SIDE, SIDE, 3), 255, np.uint8)
