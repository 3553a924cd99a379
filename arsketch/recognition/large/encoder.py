"""The image side of SigLIP 2, as 8-bit ONNX."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from arsketch.geometry import unit_rows
from arsketch.io.files import ASSETS
from arsketch.recognition.runtime import open_session

SIDE = 224
FILES = ("siglip-1.onnx", "siglip-2.onnx")  # the second continues the first; git hosts refuse larger files


def encoder_input(pictures: Sequence[np.ndarray]) -> np.ndarray:
    """(n, 3, 224, 224) float32 from square uint8 RGB pictures."""
    small = np.array([cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA) for picture in pictures])
    return np.ascontiguousarray(small.transpose(0, 3, 1, 2), np.float32) / 127.5 - 1


class ImageEncoder:
    def __init__(self, folder: Path = ASSETS) -> None:
        self._parts = [open_session(folder / name) for name in FILES]

    def encode(self, picture: np.ndarray) -> np.ndarray:
        """(4, 768) float32 unit rows: the embedding that matches texts, then the mean token of three late layers."""
        values = encoder_input([picture])
        for part in self._parts:
            (values,) = part.run(None, {"input": values})
        return unit_rows(values[0])


shipped_encoder = cache(ImageEncoder)  # one copy serves every recogniser in the process
