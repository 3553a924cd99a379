"""Find the sheet with no idea where it is, by ArUco."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.sheet.layout import MARKERS, marker_cells

_QUICK_SIDE_PX = 640
_SMALL_MARKER_PX = 22  # below this, a marker that is seen may not be read
_LAYOUT = np.array(list(MARKERS.values()), dtype=np.float32)
_AGREEMENT_MM = 5.0


@dataclass(frozen=True)
class Detection:
    """Markers that agree on one sheet. If it is `mirrored`, they are given as in the flipped frame."""

    found: np.ndarray  # (markers,) bool
    corners: np.ndarray  # (markers, 4, 2) float pixels
    mirrored: bool


class Detector:
    def __init__(self) -> None:
        # The sheet's markers and then their mirror images, so that one pass finds either.
        bits = [marker_cells(marker)[1:-1, 1:-1].astype(np.uint8) for marker in MARKERS]
        codes = [cv2.aruco.Dictionary.getByteListFromBits(b) for b in bits + [b[:, ::-1].copy() for b in bits]]
        self._dictionary = cv2.aruco.Dictionary(np.concatenate(codes), 4, 1)
        self._quick = self._aruco(13, 13, least_perimeter=0.03)
        self._thorough = self._aruco(7, 47, least_perimeter=0.012)

    def search(self, frame: np.ndarray, thorough: bool = False) -> Iterator[Detection]:
        """Candidates, the cheapest first. Take only as many as you need."""
        gray = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
        scale = min(max(round(max(gray.shape) / _QUICK_SIDE_PX), 1), *gray.shape)
        small = cv2.resize(gray, None, fx=1 / scale, fy=1 / scale, interpolation=cv2.INTER_AREA)
        quads, ids, unread = self._quick.detectMarkers(small)
        yield from _sheets(quads, ids, scale, (scale - 1) / 2, gray.shape[1])
        if thorough:
            yield from _sheets(*self._thorough.detectMarkers(gray)[:2], 1, 0, gray.shape[1])
            return
        # A far sheet shows as a cluster of small squares, which are worth a closer look.
        squares = [quad for quad in (*quads, *unread) if cv2.arcLength(quad, True) < 4 * _SMALL_MARKER_PX]
        if scale > 1 and len(squares) >= 3:
            x, y, width, height = np.multiply(cv2.boundingRect(np.concatenate(squares, axis=1)), scale)
            spare = _SMALL_MARKER_PX * scale
            left, top = max(x - spare, 0), max(y - spare, 0)
            closer = gray[top : y + height + spare, left : x + width + spare]
            yield from _sheets(*self._quick.detectMarkers(closer)[:2], 1, np.array([left, top]), gray.shape[1])

    def _aruco(self, least_window: int, most_window: int, least_perimeter: float) -> cv2.aruco.ArucoDetector:
        settings = cv2.aruco.DetectorParameters()
        settings.adaptiveThreshWinSizeMin = least_window
        settings.adaptiveThreshWinSizeMax = most_window
        settings.adaptiveThreshWinSizeStep = 20
        settings.minMarkerPerimeterRate = least_perimeter
        settings.polygonalApproxAccuracyRate = 0.06
        settings.perspectiveRemoveIgnoredMarginPerCell = 0.25
        settings.errorCorrectionRate = 1.0  # a wrong guess is caught later, against the whole layout
        return cv2.aruco.ArucoDetector(self._dictionary, settings)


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
            corners = corners[:, [1, 0, 3, 2]] * (-1, 1) + (width - 1, 0)
        if len(chosen):
            yield _largest_sheet(chosen, corners, mirrored)


def _largest_sheet(markers: np.ndarray, corners: np.ndarray, mirrored: bool) -> Detection:
    """Leave out stray markers, and those of a second sheet."""
    layout = _LAYOUT[markers].reshape(-1, 2)
    _, inliers = cv2.findHomography(corners.reshape(-1, 2), layout, cv2.RANSAC, _AGREEMENT_MM, maxIters=300)
    agree = np.zeros(len(markers), bool) if inliers is None else inliers.reshape(-1, 4).all(axis=1)
    if not agree.any():
        agree[0] = True
    found, placed = np.zeros(len(MARKERS), bool), np.zeros(_LAYOUT.shape)
    found[markers[agree]] = True
    placed[markers[agree]] = corners[agree]
    return Detection(found, placed, mirrored)
