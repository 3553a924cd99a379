"""Proposes outlines for a page: quadrilaterals of straight edges, which fingers may interrupt."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.geometry import Camera, unit_rows
from arsketch.tracking.plain.appearance import is_paper_colored

SEARCH_SIDE_PX = 320

_MAX_LINES = 28
_MAX_SEGMENTS = 110
_MAX_RESCORED = 80
_MAX_OUTLINES = 4
_MIN_SIDE_PX = 18
_MIN_SUPPORT = 0.15  # of each side that is in the picture
_MIN_MEAN_SUPPORT = 0.5
_SUPPORT_STEP_PX = 2
_FULL_STEP = 12  # of the logarithm: a step of about 15 percent
_MAX_ASPECT = 2.3
_MAX_SKEW = 0.3  # the cosine of a corner's angle on the paper, which an unknown lens distorts
_MIN_FACING = 0.3  # the cosine of the tilt
_WEAK_EDGE, _STRONG_EDGE = 10, 20  # Sobel's response to steps of about 3 and 6 percent
_LOGARITHM = np.round(90 * np.log1p(np.arange(256) / 16)).astype(np.uint8)  # so that shade does not weaken an edge
UNIT_SQUARE = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)], np.float32)
"""A page's corners in half sides: top left, top right, bottom right, bottom left. Side k starts at corner k."""
_MARGIN = 0.9 * np.linspace(UNIT_SQUARE, np.roll(UNIT_SQUARE, -1, axis=0), 12, endpoint=False).reshape(-1, 1, 2)
_MARGIN_FROM_CORNERS = (1 + _MARGIN * UNIT_SQUARE).prod(axis=2) / 4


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


def shrink(frame: np.ndarray, side_px: int = SEARCH_SIDE_PX) -> tuple[np.ndarray, int]:
    """The frame halved until it is about this long, and the factor. Halving is far quicker than any other ratio."""
    factor = 1
    while max(frame.shape) > 1.5 * side_px and min(frame.shape[:2]) > 1:
        frame, factor = cv2.resize(frame, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), 2 * factor
    return frame, factor


def find_outlines(frame: np.ndarray, camera: Camera) -> Iterator[Outline]:
    """In an (h, w, 3) uint8 BGR frame, the best supported first. One side of each may be out of the picture."""
    small, factor = shrink(frame)
    if min(small.shape[:2]) <= _MIN_SIDE_PX:
        return
    without_ink = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((5, 5)))
    smooth = cv2.GaussianBlur(cv2.LUT(without_ink, _LOGARITHM), (3, 3), 0)
    dx, dy = cv2.Sobel(smooth, cv2.CV_16S, 1, 0), cv2.Sobel(smooth, cv2.CV_16S, 0, 1)
    lines = _straight_lines(cv2.Canny(dx, dy, _WEAK_EDGE, _STRONG_EDGE, L2gradient=True))
    if len(lines) < 3:
        return
    outlines: list[Outline] = []
    for corners, is_edge in _quadrilaterals(lines, smooth, without_ink):
        outline = _as_page(corners * factor + (factor - 1) / 2, is_edge, camera)
        if outline and all(np.abs(outline.corners - other.corners).max() > 3 * factor for other in outlines):
            outlines.append(outline)
            yield outline
        if len(outlines) == _MAX_OUTLINES:
            break


def _straight_lines(edges: np.ndarray) -> np.ndarray:
    """(n, 3) float lines with unit normals, each through the segments that lie on it. The longest come first."""
    ends = line_segments(edges, 6, 1.2)
    lengths = np.hypot(*(ends[:, 1] - ends[:, 0]).T)
    order = np.argsort(-lengths)[:_MAX_SEGMENTS]
    ends, lengths = ends[order], lengths[order]
    middles, along = (ends[:, 0] + ends[:, 1]) / 2, (ends[:, 1] - ends[:, 0]) / lengths[:, None]
    along *= np.where(along[:, :1] + along[:, 1:] < 0, -1, 1)
    dx, dy = (coordinates - coordinates[:, None] for coordinates in middles.T)
    # A short segment's direction is uncertain, so the tolerance grows with the distance from it.
    on_line = np.abs(dx * along[:, 1:] - dy * along[:, :1]) < 1 + (np.abs(dx) + np.abs(dy)) / lengths[:, None]
    on_line &= np.abs(along @ along.T) > 0.995 - 0.2 / lengths
    free, groups = np.ones(len(ends), bool), []
    for index in range(len(ends)):
        if free[index]:
            groups.append(on_line[index] & free)
            free &= ~on_line[index]
    weights = np.reshape(groups, (len(groups), len(ends))) * lengths
    weights = weights[np.argsort(-weights.sum(axis=1))[:_MAX_LINES]].repeat(2, axis=1)
    weights /= weights.sum(axis=1, keepdims=True)
    x, y = ends.reshape(-1, 2).T.astype(float)
    mean_x, mean_y, xx, xy, yy = np.array([x, y, x * x, x * y, y * y]) @ weights.T
    angles = np.arctan2(2 * (xy - mean_x * mean_y), xx - mean_x**2 - yy + mean_y**2) / 2
    return np.column_stack([-np.sin(angles), np.cos(angles), np.sin(angles) * mean_x - np.cos(angles) * mean_y])


def line_segments(edges: np.ndarray, min_length_px: int, tolerance_px: float) -> np.ndarray:
    """(n, 2, 2) float32 ends of the straight pieces of an (h, w) uint8 edge map."""
    found = cv2.ximgproc.createFastLineDetector(min_length_px, tolerance_px, 50, 50, 0).detect(edges)
    return np.zeros((0, 2, 2), np.float32) if found is None else found.reshape(-1, 2, 2)


def _support(lines: np.ndarray, picture: np.ndarray, reach: int) -> np.ndarray:
    """(3, lines, 2 * reach) float32 running lengths along each line: on an edge, on a strong one, in the picture."""
    steps = np.arange(-reach, reach, dtype=np.float32) * _SUPPORT_STEP_PX
    across, down, offset = lines.T.astype(np.float32)[..., None]
    x, y = down * steps - across * offset, -across * steps - down * offset
    far_left, left, right, far_right = (
        cv2.remap(picture, x + away * across, y + away * down, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
        for away in (-5, -2, 2, 5)
    )
    step, left_slope, right_slope = (
        np.maximum.reduce(cv2.split(cv2.absdiff(*pair)))
        for pair in ((left, right), (left, far_left), (right, far_right))
    )
    inside = (x >= 1) & (y >= 1) & (x <= picture.shape[1] - 2) & (y <= picture.shape[0] - 2)
    # Paper is even on at least one side of its edge, which a texture or a shadow's soft border is not.
    on_edge = inside & (step > 2) & (step // 2 > np.minimum(left_slope, right_slope))
    strength = on_edge * np.minimum(step / np.float32(_FULL_STEP), 1)
    return np.cumsum([on_edge, strength, inside], axis=2) * _SUPPORT_STEP_PX


def _quadrilaterals(lines: np.ndarray, picture: np.ndarray, colors: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """(4, 2) float corners and (4,) bool for the sides that are edges, by supported less unsupported length."""
    height, width = picture.shape[:2]
    reach, real = int(np.hypot(width, height) / _SUPPORT_STEP_PX) + 1, len(lines)
    lines = np.vstack([lines, [(1, 0, 0), (1, 0, 1 - width), (0, 1, 0), (0, 1, 1 - height)]])
    crossings = np.cross(lines[:, None], lines)
    sines = np.abs(crossings[..., 2])
    crossings = crossings[..., :2] / np.where(sines < 1e-6, 1e-6, crossings[..., 2])[..., None]
    meet = (sines > 0.5) & (np.abs(crossings - (width / 2, height / 2)) < (0.75 * width, 0.9 * height)).all(axis=2)
    along = np.vecdot(crossings, (lines[:, 1::-1] * (1, -1))[:, None]) / _SUPPORT_STEP_PX
    along = along.clip(-reach, reach - 1).astype(int) + reach
    counts = np.take_along_axis(_support(lines, picture, reach), along[None], axis=2)
    # Entry [i, j, k] describes the side that lies on line i, from line j to line k.
    supported, strong, visible = np.abs(counts[..., None] - counts[:, :, None])
    is_side = (supported > _MIN_SUPPORT * visible) & (visible > _MIN_SIDE_PX)
    is_side[real:] = True
    is_side &= meet[..., None] & meet[:, None] & (sines < 0.75)
    a, b, d = np.nonzero(is_side)
    is_first = (a < b) & (b < d)
    a, b, d = a[is_first], b[is_first], d[is_first]
    which, c = np.nonzero(is_side[:, b, d].T & is_side[b, a] & is_side[d, a] & (np.arange(len(lines)) > a[:, None]))
    sides = np.array([a[which], b[which], c, d[which]])
    before, after = sides[[3, 0, 1, 2]], sides[[1, 2, 3, 0]]
    entries = np.ravel_multi_index((sides, before, after), is_side.shape)
    support, strength, length = (table.take(entries).sum(axis=0) for table in (supported, strong, visible))
    score = strength - 0.6 * (length - support)
    chosen = np.flatnonzero((support > _MIN_MEAN_SUPPORT * length) & ((sides >= real).sum(axis=0) <= 1) & (score > 0))
    chosen = chosen[np.argsort(-score[chosen])[:_MAX_RESCORED]]
    if not len(chosen):
        return []
    corners, is_edge = crossings[sides[:, chosen].T, before[:, chosen].T], real > sides[:, chosen].T
    order = np.argsort(-score[chosen] * _paper_share(corners, colors) ** 3)
    return [(corners[index], is_edge[index]) for index in order[: 4 * _MAX_OUTLINES]]


def _paper_share(corners: np.ndarray, colors: np.ndarray) -> np.ndarray:
    """(n,) float: how much of the margin inside each of (n, 4, 2) float outlines has one colour."""
    points = (_MARGIN_FROM_CORNERS @ corners).astype(np.float32)
    samples = cv2.remap(colors, points, None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE).astype(np.float32)
    brightness = samples @ np.ones(3, np.float32)
    paper = samples[np.arange(len(samples)), np.argsort(brightness, axis=1)[:, 2 * brightness.shape[1] // 3], None]
    is_paper = is_paper_colored(samples, paper, 0.05) & (brightness > 0.6 * paper.sum(axis=2))
    return is_paper.mean(axis=1)


def _as_page(corners: np.ndarray, is_edge: np.ndarray, camera: Camera) -> Outline | None:
    """The outline with its top side uppermost, if a rectangle could look like this."""
    if cv2.contourArea(corners.astype(np.float32), oriented=True) < 0:
        corners, is_edge = corners[::-1], np.roll(is_edge[::-1], -1)
    outline = Outline(corners, is_edge)
    if not is_edge.all():
        outline = _squared_off(outline.turned(2 - int(is_edge.argmin())), camera)
    if not np.isfinite(outline.corners).all() or not cv2.isContourConvex(outline.corners.astype(np.float32)):
        return None
    axes = outline.axes(camera)
    lengths, (right, up) = np.linalg.norm(axes, axis=1), unit_rows(axes)
    towards = unit_rows(np.linalg.solve(camera.matrix, outline.pixels_from_square[:, 2]))
    is_rectangle = abs(right @ up) < _MAX_SKEW and lengths.max() < _MAX_ASPECT * lengths.min()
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
