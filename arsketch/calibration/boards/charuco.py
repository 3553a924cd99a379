"""Finds any ChArUco board. The markers show its layout, so a wrong description of it is corrected."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from arsketch.calibration.boards.corners import (
    DistortedHomography,
    downscaled,
    refine_crossings,
    spread_out,
    upscaled_pixels,
)
from arsketch.calibration.views import BoardObservation

DICTIONARIES = tuple(name for name in dir(cv2.aruco) if name.startswith("DICT_"))
# Each holds the smaller dictionaries of its kind.
_FAMILIES = (*(f"DICT_{bits}X{bits}_1000" for bits in (4, 5, 6, 7)), "DICT_ARUCO_ORIGINAL", "DICT_APRILTAG_36h11")
_SEARCH_SIDE_PX = 1500
_MIN_MARKERS = 6
_MIN_CORNERS = 8
_AGREEMENT = 0.3  # of a square
_CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


@dataclass(frozen=True)
class Layout:
    """Squares across and down. Before OpenCV 4.6, a board with an even number of rows began with a white one."""

    columns: int
    rows: int
    white_first: bool = False

    @cached_property
    def centers(self) -> np.ndarray:
        """(markers, 2) float, in squares from the top left, by id."""
        rows, columns = np.nonzero(np.indices((self.rows, self.columns)).sum(axis=0) % 2 != self.white_first)
        return np.c_[columns, rows] + 0.5


class Charuco:
    """With `exactly`, no other layout or dictionary is tried. `marker` is its side over a square's."""

    def __init__(
        self, squares: tuple[int, int], dictionary: str | None = None, marker: float = 0.7, exactly: bool = False
    ) -> None:
        self._marker = marker
        others = [] if exactly else [family for family in _FAMILIES if family != dictionary]
        self._dictionaries = [dictionary, *others] if dictionary else others
        columns, rows = squares
        miscounts = [(rows, columns), (columns + 1, rows + 1), (rows + 1, columns + 1)]
        self._layouts = [
            Layout(*size, white_first)
            for size in dict.fromkeys([squares] if exactly else [squares, *miscounts])
            for white_first in ((False, True) if size[1] % 2 == 0 else (False,))
        ]

    def __call__(self, gray: np.ndarray) -> BoardObservation | None:
        for dictionary in self._dictionaries:
            for picture, mirrored in _both_ways(gray):
                if found := self._find(picture, dictionary):
                    self._dictionaries = [dictionary]
                    layout, points, pixels = found
                    return BoardObservation(
                        points, pixels, charuco_name((layout.columns, layout.rows), dictionary), "", mirrored
                    )
        return None

    def _find(self, gray: np.ndarray, dictionary: str) -> tuple[Layout, np.ndarray, np.ndarray] | None:
        times = -(-max(gray.shape) // _SEARCH_SIDE_PX)
        quads, ids, _ = _detector(dictionary).detectMarkers(downscaled(gray, times))
        if len(quads) < _MIN_MARKERS:
            return None
        quads, ids = upscaled_pixels(np.concatenate(quads), times), ids.ravel()
        trials = []
        for layout in self._layouts:
            trials.append((layout, self._agreeing(layout, quads, ids)))
            if trials[-1][1].all():
                break
        layout, agree = max(trials, key=lambda trial: trial[1].sum())
        # Two rows of a board also fit many a wrong layout.
        if agree.sum() < max(_MIN_MARKERS, 0.6 * len(ids)):
            return None
        points, pixels = _crossings(gray, layout.centers[ids[agree]], quads[agree])
        return (layout, points, pixels) if len(points) >= _MIN_CORNERS and spread_out(points) else None

    def _agreeing(self, layout: Layout, quads: np.ndarray, ids: np.ndarray) -> np.ndarray:
        """(n,) bool: the markers that lie as the layout says."""
        agree = ids < len(layout.centers)
        if agree.sum() >= _MIN_MARKERS:
            corners = (layout.centers[ids[agree], None] + self._marker * _CORNERS).reshape(-1, 2)
            _, inliers = cv2.findHomography(quads[agree].reshape(-1, 2), corners, cv2.RANSAC, _AGREEMENT, maxIters=100)
            agree[agree] = False if inliers is None else inliers.reshape(-1, 4).all(axis=1)
        return agree


def charuco_name(squares: tuple[int, int], dictionary: str | None) -> str:
    return f"ChArUco board of {squares[0]}x{squares[1]} squares" + (f" in {dictionary}" if dictionary else "")


def _both_ways(gray: np.ndarray) -> Iterator[tuple[np.ndarray, bool]]:
    yield gray, False
    yield cv2.flip(gray, 1), True


@cache
def _detector(dictionary: str) -> cv2.aruco.ArucoDetector:
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin = settings.adaptiveThreshWinSizeMax = 13
    settings.polygonalApproxAccuracyRate = 0.06
    settings.perspectiveRemoveIgnoredMarginPerCell = 0.25
    settings.errorCorrectionRate = 1.0  # a wrong guess is caught later, against the layout
    settings.minMarkerDistanceRate = 0.02  # the default takes a marker and its white square for one
    return cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, dictionary)), settings)


def _crossings(gray: np.ndarray, centers: np.ndarray, quads: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Points and pixels of the corners that lie between two of these markers, so that none is under a finger."""
    middles = quads.mean(axis=1)
    to_pixels = DistortedHomography(centers, middles, (gray.shape[1], gray.shape[0]))
    one, other = np.nonzero(np.triu((np.abs(centers[:, None] - centers) == 1).all(axis=2)))
    if not len(one):
        return centers[:0], centers[:0]
    points = (centers[one] + centers[other]) / 2
    misses = middles - to_pixels(centers)
    rough = to_pixels(points) + (misses[one] + misses[other]) / 2
    to_marker_px = np.median(np.abs(quads[one] - rough[:, None]).max(axis=2).min(axis=1))
    pixels, found = refine_crossings(gray, rough, max(0.8 * to_marker_px, 3))
    return points[found], pixels[found]
