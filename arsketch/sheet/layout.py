"""Version 1 of the layout, in the sheet frame. Printed sheets outlive releases: never move a marker."""

from typing import Any

import cv2
import numpy as np

from arsketch.errors import ArsketchError

LAYOUT_VERSION = 1
DICTIONARY = "DICT_4X4_50"
PAPERS_MM = {"a4": (297.0, 210.0), "letter": (279.4, 215.9)}
DRAWING_MM = (192.0, 132.0)
MARKER_MM = 24.0
MARKER_CELLS = 6  # a side, with the black border

# Clockwise from the top left. However it is turned or mirrored, each pattern differs from every other, and
# from itself, in at least four cells. Ids 0 to 11, which other people's prints use most, are avoided.
_CENTERS_MM = {
    12: (-115, 85),
    13: (-72.5, 85),
    15: (72.5, 85),
    18: (115, 85),
    19: (115, 42.5),
    20: (115, 0),
    22: (115, -42.5),
    26: (115, -85),
    27: (72.5, -85),
    28: (-72.5, -85),
    29: (-115, -85),
    30: (-115, -42.5),
    33: (-115, 0),
    36: (-115, 42.5),
}
_ARUCO_ORDER = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)])

MARKERS: dict[int, np.ndarray] = {
    marker: np.add(center, _ARUCO_ORDER * MARKER_MM / 2) for marker, center in _CENTERS_MM.items()
}
"""Marker id to (4, 2) float corners: top left, top right, bottom right, bottom left."""


def marker_cells(marker: int) -> np.ndarray:
    """(6, 6) bool, true where the marker is white, top row first."""
    dictionary = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, DICTIONARY))
    return dictionary.generateImageMarker(marker, MARKER_CELLS) > 0


def paper_mm(paper: str) -> tuple[float, float]:
    if paper not in PAPERS_MM:
        raise ArsketchError(f"There is no sheet for paper {paper!r}. Choose {' or '.join(PAPERS_MM)}.")
    return PAPERS_MM[paper]


def describe(paper: str) -> dict[str, Any]:
    """The layout as `arsketch sheet --json` prints it."""
    return {
        "version": LAYOUT_VERSION,
        "paper_mm": list(paper_mm(paper)),
        "dictionary": DICTIONARY,
        "drawing_mm": list(DRAWING_MM),
        "markers": [{"id": marker, "corners_mm": corners.tolist()} for marker, corners in MARKERS.items()],
    }
