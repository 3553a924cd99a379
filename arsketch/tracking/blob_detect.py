"""Find a sheet that is too blurred for ArUco, by its two columns of five dark blobs."""

import itertools

import cv2
import numpy as np

from arsketch.tracking.state import CENTERS

_SIDE_PX = 320
_MAX_BLOB_PX = 27
_MAX_BLOBS = 60
_MAX_COLUMNS = 12
_COLUMN = 5
_MATCH_MM = 8.0
_MIN_MATCHES = 13

_SIDES = CENTERS[np.abs(CENTERS[:, 0]) == CENTERS[:, 0].max()]
_COLUMNS = np.array(sorted(_SIDES.tolist()))  # the left one upwards, then the right one


def find_ring(small: np.ndarray) -> np.ndarray | None:
    """(3, 3) float from the sheet to this (h, w) uint8 picture, but perhaps upside down or mirrored."""
    scale = max(round(max(small.shape) / _SIDE_PX), 1)
    if min(small.shape) < scale * _MAX_BLOB_PX:
        return None
    places, sizes = _blobs(cv2.resize(small, None, fx=1 / scale, fy=1 / scale, interpolation=cv2.INTER_AREA))
    if len(places) < _MIN_MATCHES:
        return None
    places, sizes = places * scale + (scale - 1) / 2, sizes * scale
    for left, right in itertools.combinations(_columns(places, sizes)[:_MAX_COLUMNS], 2):
        along, other, across = left[-1] - left[0], right[-1] - right[0], right[2] - left[2]
        if not 0.5 < abs(np.linalg.det([along, across])) / (along @ along) < 3.5:
            continue
        pixels_from_sheet, _ = cv2.findHomography(_COLUMNS, np.vstack([left, right[:: 1 if along @ other > 0 else -1]]))
        if pixels_from_sheet is not None:
            on_sheet = cv2.perspectiveTransform(places[None], np.linalg.pinv(pixels_from_sheet))[0]
            if (_distances(CENTERS, on_sheet).min(axis=1) < _MATCH_MM).sum() >= _MIN_MATCHES:
                return pixels_from_sheet
    return None


def _blobs(gray: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The (n, 2) float centres and (n,) float sides of compact dark patches on a light ground."""
    smooth = cv2.GaussianBlur(gray, (3, 3), 0)
    paper = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones((_MAX_BLOB_PX,) * 2, np.uint8))
    dark = cv2.compare(smooth, cv2.convertScaleAbs(paper, alpha=0.76), cv2.CMP_LT)
    _, _, stats, centers = cv2.connectedComponentsWithStats(dark)
    width, height, area = stats[:, 2:].T
    compact = (area >= 12) & (area > 0.3 * width * height) & (np.maximum(width, height) < 1.5 * _MAX_BLOB_PX)
    chosen = np.flatnonzero(compact)[np.argsort(-area[compact])[:_MAX_BLOBS]]
    return centers[chosen], np.sqrt(area[chosen])


def _columns(places: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """(n, 5, 2) float: every run of five evenly spaced blobs of about one size."""
    gaps = _distances(places, places) / sizes
    runs = np.argwhere((gaps > 1) & (gaps < 3.5) & (gaps < 1.6 * gaps.T) & (1.6 * gaps > gaps.T))
    for _ in range(_COLUMN - 2):
        step = places[runs[:, -1]] - places[runs[:, -2]]
        misses = _distances(places[runs[:, -1]] + step, places)
        runs = np.column_stack([runs, misses.argmin(axis=1)])[misses.min(axis=1) < 0.3 * np.hypot(*step.T)]
    return places[runs[runs[:, 0] < runs[:, -1]]]


def _distances(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.hypot(first[:, :1] - second[:, 0], first[:, 1:] - second[:, 1])
