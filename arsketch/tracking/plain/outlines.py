"""Proposes outlines for a page: quadrilaterals of straight edges, which fingers may interrupt."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

import cv2
import numpy as np

from arsketch.geometry import Camera, unit_rows
from arsketch.tracking.plain.quadrilaterals import (
    MIN_SIDE_PX,
    UNIT_SQUARE,
    Quadrilateral,
    around_paper,
    from_edges,
    paper_share,
)

SEARCH_SIDE_PX = 320

_MAX_OUTLINES = 4
_MAX_ASPECT = 2.3
_BARE_MARGIN = 0.92
_PAPER_ASPECT = 1.36  # between A4's and Letter's
_MAX_SKEW = 0.3  # the cosine of a corner's angle on the paper
_MIN_FACING = 0.3  # the cosine of the tilt


@dataclass(frozen=True)
class Outline:
    corners: np.ndarray  # (4, 2) float pixels, clockwise from the top left
    is_edge: np.ndarray  # (4,) bool: false for a side where the picture ends, and the paper may go on

    def turned(self, quarter_turns: int) -> "Outline":
        return Outline(np.roll(self.corners, quarter_turns, axis=0), np.roll(self.is_edge, quarter_turns))

    @property
    def pixels_from_square(self) -> np.ndarray:
        """(3, 3) float"""
        return cv2.getPerspectiveTransform(UNIT_SQUARE, self.corners.astype(np.float32))

    @property
    def area_px(self) -> float:
        return cv2.contourArea(self.corners.astype(np.float32))

    def overlaps(self, other: "Outline") -> bool:
        first, second = self.corners.astype(np.float32), other.corners.astype(np.float32)
        return cv2.intersectConvexConvex(first, second)[0] > min(self.area_px, other.area_px) / 2

    def axes(self, camera: Camera) -> np.ndarray:
        """(2, 3) float: half of the top side and half of the left, in the camera's frame, at an unknown scale."""
        return np.linalg.solve(camera.matrix, self.pixels_from_square).T[:2]

    def aspect(self, camera: Camera) -> float:
        """The longer side over the shorter."""
        lengths = np.linalg.norm(self.axes(camera), axis=1)
        return float(lengths.max() / lengths.min())


def shrink(frame: np.ndarray, side_px: int = SEARCH_SIDE_PX) -> tuple[np.ndarray, int]:
    """The frame halved until it is about this long, and the factor. Halving is far quicker than any other ratio."""
    factor = 1
    while max(frame.shape) > 1.5 * side_px and min(frame.shape[:2]) > 1:
        frame, factor = cv2.resize(frame, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), 2 * factor
    return frame, factor


def find_outlines(frame: np.ndarray, camera: Camera) -> Iterator[Outline]:
    """In an (h, w, 3) uint8 BGR frame, the likeliest first. One side of each may be out of the picture."""
    small, factor = shrink(frame)
    if min(small.shape[:2]) <= MIN_SIDE_PX:
        return
    without_ink = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((5, 5)))
    matrix = camera.matrix / [[factor], [factor], [1]]

    def as_pages(found: list[Quadrilateral]) -> Iterator[Outline]:
        pages = (_as_page(corners * factor + (factor - 1) / 2, is_edge, camera) for corners, is_edge in found)
        return filter(None, pages)

    by_edges = as_pages(from_edges(without_ink, matrix))
    best = list(islice(by_edges, 1))
    is_closed = bool(best) and best[0].is_edge.all()
    is_bare = is_closed and paper_share((best[0].corners / factor)[None], without_ink)[0] >= _BARE_MARGIN
    if not (is_bare and _is_paper_shaped(best[0], camera, 0.2)):  # the edges of hands also have bare paper inside
        for whole in as_pages(around_paper(without_ink, matrix)):
            # In clutter the hull may take in other paper, so it must not add much to an outline that looks right.
            growth = whole.area_px / best[0].area_px if best else 1
            is_settled = best and _is_paper_shaped(best[0], camera, 0.075) and growth > 1.1
            is_same_page = not is_bare or (whole.overlaps(best[0]) and 1.1 < growth < 2)
            is_better = _is_paper_shaped(whole, camera, 0.14) and is_same_page and not is_settled
            best.insert(0 if is_better else len(best), whole)
    outlines: list[Outline] = []
    for outline in chain(best, by_edges):
        if all(np.abs(outline.corners - other.corners).max() > 3 * factor for other in outlines):
            outlines.append(outline)
            yield outline
        if len(outlines) == _MAX_OUTLINES:
            break


def _is_paper_shaped(outline: Outline, camera: Camera, tolerance: float) -> bool:
    right, up = unit_rows(outline.axes(camera))
    errors = right @ up, np.log(outline.aspect(camera) / _PAPER_ASPECT)
    return bool(outline.is_edge.all() and np.abs(errors).max() < tolerance)


def _as_page(corners: np.ndarray, is_edge: np.ndarray, camera: Camera) -> Outline | None:
    """The outline with its top side uppermost, if a rectangle could look like this."""
    if cv2.contourArea(corners.astype(np.float32), oriented=True) < 0:
        corners, is_edge = corners[::-1], np.roll(is_edge[::-1], -1)
    outline = Outline(corners, is_edge)
    if not is_edge.all():
        outline = _squared_off(outline.turned(2 - int(is_edge.argmin())), camera)
    if not np.isfinite(outline.corners).all() or not cv2.isContourConvex(outline.corners.astype(np.float32)):
        return None
    right, up = unit_rows(outline.axes(camera))
    towards = unit_rows(np.linalg.solve(camera.matrix, outline.pixels_from_square[:, 2]))
    is_rectangle = abs(right @ up) < _MAX_SKEW and outline.aspect(camera) < _MAX_ASPECT
    if not is_rectangle or abs(np.linalg.det([right, up, towards])) < _MIN_FACING:
        return None
    sides = np.roll(outline.corners, -1, axis=0) - outline.corners
    return outline.turned(-int(unit_rows(sides - np.roll(sides, 2, axis=0))[:, 0].argmax()))


def _squared_off(outline: Outline, camera: Camera) -> Outline:
    """Replace the bottom side, which is the picture's border, by one that is parallel to the top on the paper."""
    rays = np.linalg.solve(camera.matrix, np.column_stack([outline.corners, np.ones(4)]).T).T
    top, right, _, left = np.cross(rays, np.roll(rays, -1, axis=0))
    across = np.cross(top, np.cross(left, right))  # the vanishing point of the top side
    options = []
    for ray in rays[2:]:
        ends = np.cross(np.cross(ray, across), [right, left]) @ camera.matrix.T
        options.append(np.vstack([outline.corners[:2], ends[:, :2] / (ends[:, 2:] + 1e-30)]))
    return Outline(max(options, key=lambda corners: cv2.contourArea(corners.astype(np.float32))), outline.is_edge)
