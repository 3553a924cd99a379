"""Step 1: the picture that descriptors are taken from (section 3.2.1)."""

from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.recognition.bovw.step import PipelineStep, setting


@dataclass(frozen=True)
class Format(PipelineStep):
    role = "format"
    sigma: float = setting(2.0, 0, 32)

    def transform(self, lines: np.ndarray) -> np.ndarray:
        """(256, 256) uint8 lines to (256, 256) float32 from 0 to 1, smoothed."""
        picture = self.ink(lines).astype(np.float32)
        return cv2.GaussianBlur(picture, (0, 0), self.sigma) if self.sigma else picture

    def ink(self, lines: np.ndarray) -> np.ndarray:
        raise NotImplementedError


class Grayscale(Format, name="grayscale"):
    def ink(self, lines: np.ndarray) -> np.ndarray:
        return lines / np.float32(255)


class BinaryThick(Format, name="binary-thick"):
    def ink(self, lines: np.ndarray) -> np.ndarray:
        return lines > 0


class BinaryThin(Format, name="binary-thin"):
    def ink(self, lines: np.ndarray) -> np.ndarray:
        from skimage.morphology import skeletonize

        return skeletonize(lines > 0)
