"""Paper with no markers: loose sheets, pages of a sketchbook and sticky notes."""

import cv2
import numpy as np

from arsketch.io.arguments import checked

_RULING_BGR, _MARGIN_BGR, _WIRE_BGR = (230, 200, 175), (130, 125, 230), (60, 60, 65)
_RULING_MM, _COIL_MM = 8.0, 8.5


@checked
def plain_page(
    size_mm: tuple[float, float] = (297, 210),
    px_per_mm: float = 4,
    rgb: tuple[int, int, int] = (255, 255, 255),
    *,
    lined: bool = False,
    spiral: bool = False,
) -> np.ndarray:
    """(h, w, 3) uint8 BGR, which may be drawn on. A `spiral` binding runs down its left side."""
    width, height = (round(side * px_per_mm) for side in size_mm)
    page = np.full((height, width, 3), 255, np.uint8)
    thin = max(round(0.3 * px_per_mm), 1)
    if lined:
        for y in np.arange(2.5 * _RULING_MM * px_per_mm, height, _RULING_MM * px_per_mm).astype(int):
            page[y : y + thin] = _RULING_BGR
        page[:, round(25 * px_per_mm) :][:, :thin] = _MARGIN_BGR
    if spiral:
        hole = round(7 * px_per_mm)
        for y in np.arange(_COIL_MM * px_per_mm, height - hole, _COIL_MM * px_per_mm).astype(int).tolist():
            cv2.circle(page, (hole, y), round(2 * px_per_mm), _WIRE_BGR, -1, cv2.LINE_AA)
            cv2.line(page, (hole, y), (0, y - hole // 3), _WIRE_BGR, 3 * thin, cv2.LINE_AA)
    return cv2.multiply(page, (*rgb[::-1], 0), scale=1 / 255)


def with_drawing(
    page: np.ndarray, drawing: np.ndarray, share: float = 0.7, place: tuple[float, float] = (0, 0)
) -> np.ndarray:
    """A copy of the BGR page with a BGR drawing on white laid on it, at `share` of the size that would fit.

    `place` runs from -1 to 1, across and down the room that is left.
    """
    room = np.array(page.shape[1::-1])
    size = np.round(np.multiply(drawing.shape[1::-1], share * min(room / drawing.shape[1::-1]))).astype(int)
    left, top = ((room - size) * np.add(place, 1) / 2).astype(int)
    drawn = page.copy()
    part = drawn[top : top + size[1], left : left + size[0]]
    part[:] = cv2.multiply(part, cv2.resize(drawing, size, interpolation=cv2.INTER_AREA), scale=1 / 255)
    return drawn
