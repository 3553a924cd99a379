"""Step 2: local descriptors on a grid."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

ORIENTATIONS, CELLS = 8, 4
EMPTY = 0.05  # a patch with less gradient than this holds no line


@dataclass(frozen=True)
class DenseRootSift:
    """Upright SIFT at every `step` pixels, with the Gaussian window taken as constant over a cell, as VLFeat does.

    Patches then share their cells, and all the cells come from two matrix products per orientation.
    """

    patch: int = 64
    step: int = 4

    def __post_init__(self) -> None:
        if not (0 < self.step <= self.patch <= 256 and self.patch % (CELLS * self.step) == 0):
            raise ValueError(f"the patch must be at most 256, and a multiple of {CELLS} steps")

    def transform(self, picture: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """From a square float32 picture: (n, 128) float32 descriptors, and their (n, 2) centres x, y from 0 to 1."""
        side, stride = len(picture), self.patch // CELLS // self.step
        pooling = _cell_weights(side, self.patch // CELLS, self.step)
        cells = (pooling @ _orientation_planes(picture) @ pooling.T).transpose(1, 2, 0)
        span = (CELLS - 1) * stride + 1
        patches = sliding_window_view(cells, (span, span), axis=(0, 1))[..., ::stride, ::stride]
        window = np.exp(-((np.arange(CELLS, dtype=np.float32) - (CELLS - 1) / 2) ** 2) / (2 * (CELLS / 2) ** 2))
        sift = (patches.transpose(0, 1, 3, 4, 2) * np.outer(window, window)[..., None]).reshape(*patches.shape[:2], -1)

        length = np.linalg.norm(sift, axis=2)
        rows, columns = np.nonzero(length > EMPTY)
        clipped = np.minimum(sift[rows, columns] / length[rows, columns, None], 0.2)
        centers = (np.c_[columns, rows] * self.step + self.patch / 2) / side
        return np.sqrt(clipped / clipped.sum(axis=1, keepdims=True)), centers


def _orientation_planes(picture: np.ndarray) -> np.ndarray:
    """(8, h, w) float32: each pixel's gradient, shared between its two nearest orientations."""
    dx, dy = (cv2.Sobel(picture, cv2.CV_32F, *axis, ksize=1, scale=0.5).ravel() for axis in ((1, 0), (0, 1)))
    pixels = np.flatnonzero((dx != 0) | (dy != 0))
    magnitude = np.hypot(dx[pixels], dy[pixels])
    turn = np.arctan2(dy[pixels], dx[pixels]) * np.float32(ORIENTATIONS / (2 * np.pi))
    lower = np.floor(turn)
    planes = np.zeros((ORIENTATIONS, picture.size), np.float32)
    planes[lower.astype(int) % ORIENTATIONS, pixels] = magnitude * (1 - (turn - lower))
    planes[(lower.astype(int) + 1) % ORIENTATIONS, pixels] = magnitude * (turn - lower)
    return planes.reshape(ORIENTATIONS, *picture.shape)


@cache
def _cell_weights(side: int, cell: int, step: int) -> np.ndarray:
    """(cells, side) float32: the triangle with which each cell along one axis gathers its pixels."""
    centers = np.arange(0, side - cell + 1, step) + (cell - 1) / 2
    return np.maximum(0, 1 - np.abs(np.arange(side) - centers[:, None]) / cell).astype(np.float32)
