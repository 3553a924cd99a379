"""Searches a whole frame for the sheet's markers."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from arsketch.sheet.layout import MARKERS, marker_cells
from arsketch.tracking.blob_detect import find_ring

LAYOUT = np.array(list(MARKERS.values()))
"""(markers, 4, 2) float corners"""

_QUICK_SIDE_PX = 640
_SMALL_MARKER_PX = 22  # below this, a marker that is seen may not be read
_MIN_OUTLINES = 3
_AGREEMENT_MM = 5.0


@dataclass(frozen=True)
class Detection:
    """Markers that agree on one sheet. If it is `mirrored`, they are given as in the flipped frame."""

    found: np.ndarray  # (markers,) bool
    corners: np.ndarray  # (markers, 4, 2) float pixels
    mirrored: bool


class Search:
    """Candidates in one (h, w, 3) uint8 BGR frame. They are generated lazily, the cheapest first."""

    def __init__(self, frame: np.ndarray) -> None:
        self.frame = frame
        self._gray = gray = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
        self._width = gray.shape[1]
        self._scale = scale = min(max(round(max(gray.shape) / _QUICK_SIDE_PX), 1), *gray.shape)
        self._small = cv2.resize(gray, None, fx=1 / scale, fy=1 / scale, interpolation=cv2.INTER_AREA)
        self._quads, self._ids, unread = _aruco(thorough=False).detectMarkers(self._small)
        self._squares = np.array([*self._quads, *unread], np.float32).reshape(-1, 4, 2)

    @property
    def most_read(self) -> int:
        """How many markers of one sheet the quick search could read."""
        sheets = _sheets(self._quads, self._ids, self._scale, 0, self._width)
        return max((int(sheet.found.sum()) for sheet in sheets), default=0)

    def by_code(self, thorough: bool) -> Iterator[Detection]:
        """Sheets whose markers ArUco can read, the cheapest search first."""
        scale = self._scale
        yield from _sheets(self._quads, self._ids, scale, (scale - 1) / 2, self._width)
        if thorough:
            # Where the quick search had every pixel, it has at least seen the outlines of any sheet's markers.
            if scale > 1 or len(self._quads) or len(_marker_like(self._squares, np.inf, 3.5)) >= _MIN_OUTLINES:
                quads, ids, _ = _aruco(thorough=True).detectMarkers(self._gray)
                yield from _sheets(quads, ids, 1, 0, self._width)
            return
        squares = _marker_like(self._squares, _SMALL_MARKER_PX, 2.2)
        if scale > 1 and len(squares) >= 3:
            x, y, width, height = np.multiply(cv2.boundingRect(squares.reshape(-1, 2)), scale)
            spare = 2 * _SMALL_MARKER_PX * scale
            left, top = max(x - spare, 0), max(y - spare, 0)
            closer = self._gray[top : y + height + spare, left : x + width + spare]
            quads, ids, _ = _aruco(thorough=False).detectMarkers(closer)
            yield from _sheets(quads, ids, 1, np.array([left, top]), self._width)

    def by_ring(self) -> Iterator[Detection]:
        """The four ways in which a ring of blobs could be the sheet: either way up, and mirrored or not."""
        small_from_sheet = find_ring(self._small) if len(self._squares) > 1 else None
        if small_from_sheet is None:
            return
        for flips in ((1, 1), (-1, -1), (1, -1), (-1, 1)):
            corners = cv2.perspectiveTransform(LAYOUT * flips, small_from_sheet) * self._scale + (self._scale - 1) / 2
            mirrored = cv2.contourArea(np.float32(corners[0]), oriented=True) < 0
            yield Detection(
                np.ones(len(LAYOUT), bool), _flipped(corners, self._width) if mirrored else corners, mirrored
            )


@cache
def _aruco(thorough: bool) -> cv2.aruco.ArucoDetector:
    # The sheet's markers and then their mirror images, so that one pass finds either.
    patterns = [marker_cells(marker)[1:-1, 1:-1].astype(np.uint8) for marker in MARKERS]
    patterns += [bits[:, ::-1].copy() for bits in patterns]
    codes = np.concatenate([cv2.aruco.Dictionary.getByteListFromBits(bits) for bits in patterns])
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin, settings.adaptiveThreshWinSizeMax = (7, 47) if thorough else (13, 13)
    settings.adaptiveThreshWinSizeStep = 20
    settings.minMarkerPerimeterRate = 0.012 if thorough else 0.03
    settings.polygonalApproxAccuracyRate = 0.06
    settings.perspectiveRemoveIgnoredMarginPerCell = 0.25
    settings.errorCorrectionRate = 1.0  # a wrong guess is caught later, against the whole layout
    return cv2.aruco.ArucoDetector(cv2.aruco.Dictionary(codes, 4, 1), settings)


def _marker_like(quads: np.ndarray, max_side_px: float, max_aspect: float) -> np.ndarray:
    """Those of the (n, 4, 2) float quads, within these limits, that are as far from a similar quad as markers are."""
    sides = np.linalg.norm(quads - np.roll(quads, 1, axis=1), axis=2)
    small = (sides.mean(axis=1) < max_side_px) & (sides.max(axis=1) < max_aspect * sides.min(axis=1))
    quads, size = quads[small], sides[small].mean(axis=1)
    centers = quads.mean(axis=1)
    gaps = np.linalg.norm(centers[:, None] - centers, axis=2) / size
    return quads[((gaps > 1.2) & (gaps < 2.8) & (gaps < 1.3 * gaps.T) & (1.3 * gaps > gaps.T)).any(axis=1)]


def _flipped(pixels: np.ndarray, width: int) -> np.ndarray:
    return pixels * (-1, 1) + (width - 1, 0)


def _sheets(
    quads: tuple[np.ndarray, ...], ids: np.ndarray | None, scale: int, offset: float | np.ndarray, width: int
) -> Iterator[Detection]:
    if ids is None or not len(quads):
        return
    mirrors, markers = np.divmod(ids.ravel(), len(MARKERS))
    all_corners = np.concatenate(quads) * scale + offset
    for mirrored in (False, True) if mirrors.mean() <= 0.5 else (True, False):
        chosen, corners = markers[mirrors == mirrored], all_corners[mirrors == mirrored]
        if mirrored:
            corners = _flipped(corners[:, [1, 0, 3, 2]], width)
        if len(chosen):
            yield _largest_sheet(chosen, corners, mirrored)


def _largest_sheet(markers: np.ndarray, corners: np.ndarray, mirrored: bool) -> Detection:
    """Leave out stray markers. Of two sheets, take the one whose markers cover more of the picture."""
    everything = np.arange(len(markers))
    first = _agreeing(everything, markers, corners)
    second = _agreeing(np.delete(everything, first), markers, corners)
    areas = np.array([cv2.contourArea(quad) for quad in corners.astype(np.float32, "C")])
    chosen = second if len(second) > 1 and areas[second].sum() > areas[first].sum() else first
    found, placed = np.zeros(len(MARKERS), bool), np.zeros(LAYOUT.shape)
    found[markers[chosen]] = True
    placed[markers[chosen]] = corners[chosen]
    return Detection(found, placed, mirrored)


def _agreeing(among: np.ndarray, markers: np.ndarray, corners: np.ndarray) -> np.ndarray:
    """The largest group of these (n,) int detections that lie on one sheet."""
    if len(among) < 2:
        return among
    pixels, layout = corners[among].reshape(-1, 2), LAYOUT[markers[among]].reshape(-1, 2)
    _, inliers = cv2.findHomography(pixels, layout, cv2.RANSAC, _AGREEMENT_MM, maxIters=300)
    agreeing = among[:0] if inliers is None else among[inliers.reshape(-1, 4).all(axis=1)]
    return agreeing if len(agreeing) else among[:1]
