"""Step 1: the picture that descriptors are taken from."""

from dataclasses import dataclass

import cv2
import numpy as np


@dataclass(frozen=True)
class Grayscale:
    sigma: float = 2.0

    def transform(self, lines: np.ndarray) -> np.ndarray:
        """(256, 256) uint8 lines to (256, 256) float32, smoothed."""
        return cv2.GaussianBlur(lines.astype(np.float32) / 255, (0, 0), self.sigma)
