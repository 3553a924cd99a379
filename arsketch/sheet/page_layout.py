"""The areas of a page that the later stages keep to, for the marker sheet and for plain paper alike."""

from dataclasses import dataclass

import numpy as np

from arsketch.sheet.layout import DRAWING_MM, MARKERS, PAPERS_MM

Size = tuple[float, float]

_EDGE_MM = 4  # of plain paper, where the desk may show because the page is curled or blurred
_SIZE_STEP_MM = 2  # so that a head-on picture can be halved
_ROAMING_MARGIN_MM = 20
_LANDMARK_MM = 30
_CORNER_SIGNS = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)])


@dataclass(frozen=True)
class PageLayout:
    """Each size is the width and height of a rectangle round the origin of the sheet frame.

    `paper_mm` is surely paper, `read_mm` is searched for ink, and `drawing_mm` is meant for drawing. A creature's
    middle stays within `roaming_mm`.
    """

    paper_mm: Size
    read_mm: Size
    drawing_mm: Size
    roaming_mm: Size
    is_printed: bool

    @property
    def markers(self) -> list[np.ndarray]:
        """The (4, 2) float corners of each."""
        return list(MARKERS.values()) if self.is_printed else []

    @property
    def landmarks(self) -> list[np.ndarray]:
        """Squares like `markers` that are likely to show sharp edges: on plain paper, its corners and its middle."""
        centers = np.vstack([_CORNER_SIGNS * self.paper_mm / 2, _CORNER_SIGNS * _LANDMARK_MM])
        return self.markers or list(centers[:, None] + _CORNER_SIGNS * _LANDMARK_MM / 2)

    @property
    def drawing_corners(self) -> np.ndarray:
        """(4, 3) float sheet points."""
        return np.pad(_CORNER_SIGNS * self.drawing_mm / 2, ((0, 0), (0, 1)))


MARKER_SHEET = PageLayout(
    paper_mm=(min(size[0] for size in PAPERS_MM.values()), min(size[1] for size in PAPERS_MM.values())),
    read_mm=(256, 192),  # the drawing area and the band of markers round it
    drawing_mm=DRAWING_MM,
    roaming_mm=(184, 152),  # off the markers, among which a dark figure is lost to the eye
    is_printed=True,
)


def page_layout(page_mm: Size | None) -> PageLayout:
    """For a sighting's `page_mm`. All of a plain page is for drawing."""
    if page_mm is None:
        return MARKER_SHEET
    width, height = page_mm

    def inside(margin_mm: float) -> Size:
        x, y = (max((side - 2 * margin_mm) // _SIZE_STEP_MM, 1) * _SIZE_STEP_MM for side in (width, height))
        return x, y

    return PageLayout((width, height), inside(_EDGE_MM), inside(_EDGE_MM), inside(_ROAMING_MARGIN_MM), is_printed=False)
