"""Lookups between a frame and the map: the sheet's plane seen head-on, with a pixel to the millimetre.

The map is larger than the paper, since a standing model also covers some of the desk behind it.
"""

import math
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from arsketch.geometry import Sighting

Box = tuple[int, int, int, int]  # left, top, right, bottom; the last two are just outside

MAP_SIZE = (432, 384)
MAP_FROM_SHEET = np.array([[1, 0, (MAP_SIZE[0] - 1) / 2], [0, -1, (MAP_SIZE[1] - 1) / 2], [0, 0, 1]])
CELL_MM = 3  # of the coarse map, which has the middle pixel of each cell
CELLS = np.s_[1::CELL_MM, 1::CELL_MM]

_GRID_STEP = 16  # undoing the lens's distortion is slow, so it is done on a grid and interpolated


def rectangle(half_width_mm: float, half_height_mm: float) -> np.ndarray:
    """A uint8 mask on the map: 255 in a rectangle round the sheet's centre."""
    x, y = (np.abs(np.arange(side) - (side - 1) / 2) for side in MAP_SIZE)
    return np.uint8(255) * np.outer(y < half_height_mm, x < half_width_mm)


def corners(center_mm: Sequence[float], half_size_mm: Sequence[float] | np.ndarray) -> np.ndarray:
    """(4, 3) float sheet points of a rectangle on the paper."""
    return np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) * (*half_size_mm, 0) + (*center_mm, 0)


def bounds(mask: np.ndarray) -> Box:
    """Round a uint8 mask, and at least a pixel."""
    left, top, width, height = cv2.boundingRect(mask)
    return left, top, left + max(width, 1), top + max(height, 1)


def window(box: Box) -> tuple[slice, slice]:
    return np.s_[box[1] : box[3], box[0] : box[2]]


class Warp:
    """For one sighting in a frame of (width, height)."""

    def __init__(self, sighting: Sighting, size: tuple[int, int]) -> None:
        self.size, self._sighting = size, sighting
        self.camera_from_sheet = sighting.pose.camera_from_sheet
        self.px_per_mm = float(sighting.camera.matrix[0, 0] / math.hypot(*sighting.pose.tvec))

    def pixels(self, points: np.ndarray) -> np.ndarray:
        """(n, 3) float sheet points to (n, 2) float pixels of the frame."""
        return self._flip(self._sighting.camera.project(points, self._sighting.pose))

    def to_map(self, cell_mm: int = 1, box: Box = (0, 0, *MAP_SIZE)) -> np.ndarray:
        """The (h, w, 2) float32 lookup with which `cv2.remap` turns the frame into the map's `box`, in cells."""
        camera, size = self._sighting.camera, ((box[2] - box[0]) // cell_mm, (box[3] - box[1]) // cell_mm)
        left, top = box[0] + cell_mm // 2, box[1] + cell_mm // 2
        cell_from_map = np.array([[1, 0, -left], [0, 1, -top], [0, 0, cell_mm]], float)
        lookup, _ = cv2.initUndistortRectifyMap(
            camera.matrix, camera.distortion, self._map_from_ray, cell_from_map, size, cv2.CV_32FC2
        )
        return self._flip(lookup)

    def sees(self, lookup: np.ndarray) -> np.ndarray:
        """A uint8 mask of where a lookup from `to_map` is inside the frame."""
        return cv2.inRange(lookup, (0, 0), (self.size[0] - 1, self.size[1] - 1))

    def to_frame(self, box: Box, step: int) -> np.ndarray:
        """The (h, w, 2) float32 lookup that turns the map into the frame's `box`, shrunk by `step`."""
        camera, size = self._sighting.camera, ((box[2] - box[0]) // step, (box[3] - box[1]) // step)
        # The middles of the grid's cells, with a spare cell all round.
        x, y = (
            np.arange(-0.5, side / _GRID_STEP + 1.5) * (_GRID_STEP * step) + (start - 0.5)
            for side, start in zip(size, box, strict=False)
        )
        grid = np.empty((len(y), len(x), 2), np.float32)
        grid[..., 0], grid[..., 1] = x, y[:, None]
        points = cv2.undistortPoints(
            self._flip(grid).reshape(-1, 1, 2), camera.matrix, camera.distortion, R=self._map_from_ray
        )
        lookup = cv2.resize(points.reshape(grid.shape), None, fx=_GRID_STEP, fy=_GRID_STEP)
        return lookup[_GRID_STEP : _GRID_STEP + size[1], _GRID_STEP : _GRID_STEP + size[0]]

    def box(self, low: Sequence[float], high: Sequence[float], multiple: int) -> Box | None:
        """What the frame has of the rectangle between two pixels, if anything, with sides that are whole multiples."""
        spans = []
        for start, end, whole in zip(low, high, self.size, strict=True):
            start, end = max(start, 0), min(end, whole)
            if not start < end or whole < multiple:
                return None
            length = min(math.ceil((end - start) / multiple), whole // multiple) * multiple
            first = min(int(start), whole - length)
            spans.append((first, first + length))
        (left, right), (top, bottom) = spans
        return left, top, right, bottom

    @cached_property
    def _map_from_ray(self) -> np.ndarray:
        return MAP_FROM_SHEET @ cv2.invert(self.camera_from_sheet[:3, [0, 1, 3]])[1]

    def _flip(self, pixels: np.ndarray) -> np.ndarray:
        """In place, between the frame and the picture that the pose describes."""
        if self._sighting.mirrored:
            pixels[..., 0] = self.size[0] - 1 - pixels[..., 0]
        return pixels
