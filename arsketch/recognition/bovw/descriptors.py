"""Step 3: the descriptor of the patch at each sampled point (section 3.2.2)."""

from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.drawing.sketch import SIDE
from arsketch.errors import ArsketchError
from arsketch.geometry import unit_rows
from arsketch.recognition.bovw.gradients import CELLS, gradient_histograms, normalize_as_sift
from arsketch.recognition.bovw.self_similarity import self_similarities
from arsketch.recognition.bovw.shape_context import shape_contexts
from arsketch.recognition.bovw.step import PipelineStep, setting

MIN_PATCH_NORM = 0.05  # a patch whose histogram is shorter than this holds no line
_OFF_CENTER = np.arange(CELLS, dtype=np.float32) - (CELLS - 1) / 2
SIFT_WINDOW = np.exp(-(_OFF_CENTER[:, None] ** 2 + _OFF_CENTER**2) / np.float32(2 * (CELLS / 2) ** 2))


class Descriptor(PipelineStep):
    role = "descriptor"

    @property
    def length(self) -> int:
        raise NotImplementedError


@dataclass(frozen=True)
class Local(Descriptor):
    patch: int = setting(64, 4, 256)

    def transform(self, picture: np.ndarray, centers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """From a square float32 picture and (n, 2) int centres: the unit float32 descriptors of the patches that are
        not empty, and those patches' centres."""
        histograms = self._histograms(picture, centers)
        inked = np.einsum("ij,ij->i", histograms, histograms) > MIN_PATCH_NORM**2
        return self._normalize(histograms[inked]), centers[inked]

    def _histograms(self, picture: np.ndarray, centers: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def _normalize(self, histograms: np.ndarray) -> np.ndarray:
        return unit_rows(histograms)


class Sift(Local, name="sift"):
    """Upright SIFT, with the Gaussian window taken as constant over a cell, as in VLFeat's dense SIFT."""

    length = 128

    def _histograms(self, picture: np.ndarray, centers: np.ndarray) -> np.ndarray:
        magnitude, angle = _gradients(picture)
        return gradient_histograms(magnitude, angle, 8, centers, self.patch, SIFT_WINDOW)

    def _normalize(self, histograms: np.ndarray) -> np.ndarray:
        return normalize_as_sift(histograms, False)


class RootSift(Sift, name="rootsift"):
    def _normalize(self, histograms: np.ndarray) -> np.ndarray:
        return normalize_as_sift(histograms, True)


class Shog(Local, name="shog"):
    """Eitz et al.'s histograms of four line directions, in which every edge pixel counts pipelines."""

    length = 64

    def _histograms(self, picture: np.ndarray, centers: np.ndarray) -> np.ndarray:
        magnitude, angle = _gradients(picture)
        edges = (magnitude > 0.1 * magnitude.max()).astype(np.float32)
        return gradient_histograms(edges, angle * 2, 4, centers, self.patch, np.ones_like(SIFT_WINDOW))


class ShapeContext(Local, name="shape-context"):
    length = 60

    def _histograms(self, picture: np.ndarray, centers: np.ndarray) -> np.ndarray:
        points = np.argwhere(picture > picture.max() / 2)[:, ::-1]
        return shape_contexts(points, centers, self.patch / 32, self.patch / 2)


class SelfSimilarity(Local, name="self-similarity"):
    length = 80

    def _histograms(self, picture: np.ndarray, centers: np.ndarray) -> np.ndarray:
        return self_similarities(picture, centers, self.patch // 2)


@dataclass(frozen=True)
class Hog(Descriptor, name="hog"):
    """One descriptor of the whole picture, by OpenCV. It goes straight to the classifier."""

    cell: int = setting(32, 8, 128)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.cell.bit_count() != 1:
            raise ArsketchError("HOG's cells must tile the picture: set cell to 8, 16, 32, 64 or 128.")

    @property
    def length(self) -> int:
        return (SIDE // self.cell - 1) ** 2 * 4 * 9

    def transform(self, picture: np.ndarray) -> np.ndarray:
        cell = (self.cell, self.cell)
        hog = cv2.HOGDescriptor(picture.shape[::-1], (2 * self.cell, 2 * self.cell), cell, cell, 9)
        return unit_rows(hog.compute(np.round(picture * 255).astype(np.uint8)).ravel())


def _gradients(picture: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    dx, dy = (cv2.Sobel(picture, cv2.CV_32F, *axis, ksize=1, scale=0.5) for axis in ((1, 0), (0, 1)))
    return cv2.cartToPolar(dx, dy)
