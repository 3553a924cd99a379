"""Finds quadrilaterals in a small picture, in two ways: from its straight edges, and round its paper-coloured areas.

Each is (4, 2) float corners, with (4,) bool for the sides that are edges and not the picture's border.
"""

from itertools import combinations

import cv2
import numpy as np

from arsketch.geometry import unit_rows
from arsketch.tracking.plain.appearance import is_paper_colored, to_gray

MIN_SIDE_PX = 18
UNIT_SQUARE = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)], np.float32)
"""A page's corners in half sides: top left, top right, bottom right, bottom left. Side k starts at corner k."""

_MAX_LINES = 28
_MAX_SEGMENTS = 110
_MAX_RESCORED = 80
_MAX_PROPOSED = 16
_MIN_SUPPORT = 0.15  # of each side that is in the picture
_MIN_MEAN_SUPPORT = 0.5
_SUPPORT_STEP_PX = 2
_BEYOND = (2, 9)  # the stretch past a corner in which a side should have ended, in those steps
_FULL_STEP = 12  # of the logarithm: a step of about 15 percent
_SKEW_SIGMA = 0.2
_WEAK_EDGE, _STRONG_EDGE = 10, 20  # Sobel's response to steps of about 3 and 6 percent
_LOGARITHM = np.round(90 * np.log1p(np.arange(256) / 16)).astype(np.uint8)  # so that shade does not weaken an edge
_MARGIN = 0.9 * np.linspace(UNIT_SQUARE, np.roll(UNIT_SQUARE, -1, axis=0), 12, endpoint=False).reshape(-1, 1, 2)
_MARGIN_FROM_CORNERS = (1 + _MARGIN * UNIT_SQUARE).prod(axis=2) / 4
_MAX_GAP = 0.65  # to a piece of the page beyond a hand, in sides of a square as large as the main piece
_MAX_HULL_SIDES = 9
_MIN_HULL_SUPPORT = 0.35
_MIN_HULL_SQUARENESS = 0.4
_MIN_VISIBLE_SIDE = 0.3  # of its length

Quadrilateral = tuple[np.ndarray, np.ndarray]


def from_edges(colors: np.ndarray, matrix: np.ndarray) -> list[Quadrilateral]:
    """The best supported first. `colors` is (h, w, 3) uint8 BGR without ink, and `matrix` its camera's."""
    smooth = cv2.GaussianBlur(cv2.LUT(colors, _LOGARITHM), (3, 3), 0)
    dx, dy = cv2.Sobel(smooth, cv2.CV_16S, 1, 0), cv2.Sobel(smooth, cv2.CV_16S, 0, 1)
    lines = _straight_lines(cv2.Canny(dx, dy, _WEAK_EDGE, _STRONG_EDGE, L2gradient=True))
    return _quadrilaterals(lines, smooth, colors, matrix) if len(lines) >= 3 else []


def around_paper(colors: np.ndarray, matrix: np.ndarray) -> list[Quadrilateral]:
    """At most one, round the largest bright area and the pieces near it, if its convex hull has four straight sides.

    It finds a page that hands cut into pieces, when the hands' own edges are longer than what shows of the page's.
    """
    border = _paper_border(colors)
    if len(border) < 4 * MIN_SIDE_PX:
        return []
    hull = cv2.approxPolyDP(cv2.convexHull(border), 0.8, closed=True)[:, 0].astype(float)
    hull = np.column_stack([hull, np.ones(len(hull))])
    lines = np.cross(hull, np.roll(hull, -1, axis=0))
    lines /= np.linalg.norm(lines[:, :2], axis=1, keepdims=True) + 1e-9
    border = border[((border > 0) & (border < np.subtract(colors.shape[1::-1], 1))).all(axis=1)]
    on_line = np.abs(lines[:, :2] @ border.T + lines[:, 2:]) < 1.2
    support = np.count_nonzero(on_line, axis=1)
    fitted = _fit_lines(border, on_line + 1e-9)
    lines = np.where(support[:, None] > 8, fitted * np.sign(np.vecdot(fitted[:, :2], lines[:, :2]))[:, None], lines)
    sides = np.array(list(combinations(np.sort(np.argsort(-support)[:_MAX_HULL_SIDES]), 4)), int).reshape(-1, 4).T
    corners = np.cross(lines[sides[[3, 0, 1, 2]]], lines[sides])
    turns = corners[..., 2]
    is_valid = (turns > 0.6).all(axis=0) | (turns < -0.6).all(axis=0)
    if not is_valid.any():
        return []
    sides, corners = sides[:, is_valid], corners[:, is_valid, :2] / turns[:, is_valid, None]
    shares = np.minimum(support[sides] / (np.abs(corners[[1, 2, 3, 0]] - corners).max(axis=2) + 1), 1)
    order = (shares.argmin(axis=0) + np.arange(1, 5)[:, None]) % 4  # the side of which least shows comes last
    sides, shares = (np.take_along_axis(values, order, axis=0) for values in (sides, shares))
    found, is_hidden = lines[sides], shares[3] < _MIN_VISIBLE_SIDE
    found[3, is_hidden] = _hidden_sides(found[:3, is_hidden], hull, matrix)
    squareness = _squareness(found, matrix)
    shares[3, is_hidden] = _MIN_VISIBLE_SIDE / 2
    best = (np.sqrt(shares).prod(axis=0) * squareness).argmax()
    is_page = shares[:, best].mean() > _MIN_HULL_SUPPORT and squareness[best] > _MIN_HULL_SQUARENESS
    if not is_page or support[sides[:3, best]].min() <= 3:
        return []
    corners = np.cross(found[[3, 0, 1, 2], best], found[:, best])
    return [(corners[:, :2] / (corners[:, 2:] + 1e-30), np.ones(4, bool))]


def _hidden_sides(sides: np.ndarray, hull: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """(n, 3) float lines that close (3, n, 3) sides in a row to the smallest rectangles round (m, 3) float pixels.

    Where a hand hides a side, the hull only joins the last paper that shows at each end, which would tilt the page.
    """
    first, opposite, last = sides @ matrix
    along = np.cross(first, last)
    across = np.cross(opposite, along) @ matrix.T  # the vanishing point of the hidden side
    horizon = np.cross(along @ matrix.T, across)
    return np.cross(across, hull[np.abs(sides[1] @ hull.T / (horizon @ hull.T + 1e-30)).argmax(axis=1)])


def _paper_border(colors: np.ndarray) -> np.ndarray:
    """(n, 2) int32 pixels along the largest area of the brightest colour, and along the smaller ones near it."""
    gray = to_gray(colors)
    samples, brightness = colors[::5, ::5].reshape(-1, 3), gray[::5, ::5].ravel()
    paper_bgr = samples[np.argsort(brightness)[-len(samples) // 8 :]].mean(axis=0, dtype=np.float32)
    is_paper = is_paper_colored(colors.astype(np.float32), paper_bgr, 0.045) & (gray > 0.55 * paper_bgr.mean())
    pieces = cv2.findContours(is_paper.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    pieces = sorted(pieces, key=cv2.contourArea, reverse=True)[:12]
    if not pieces:
        return np.zeros((0, 2), np.int32)
    main, area = cv2.convexHull(pieces[0]), cv2.contourArea(pieces[0])
    near = [
        piece
        for piece in pieces[1:]
        if 3 < cv2.contourArea(piece) < area / 2
        and cv2.pointPolygonTest(main, piece[:, 0].mean(axis=0), True) > -_MAX_GAP * np.sqrt(area)
    ]
    return np.concatenate([pieces[0], *near])[:, 0]


def _squareness(sides: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """(n,) float, which is 1 where (4, n, 3) float lines could be a rectangle's sides, and falls towards 0."""
    planes = sides @ matrix  # through the lens and each side
    skew = np.vecdot(*unit_rows(np.cross(planes[:2], planes[2:])))
    return np.exp(-((skew / _SKEW_SIGMA) ** 2))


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
    return _fit_lines(ends.reshape(-1, 2), weights)


def _fit_lines(points: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """(n, 3) float lines through (m, 2) points, by total least squares with each of (n, m) float sets of weights."""
    weights = weights / weights.sum(axis=1, keepdims=True)
    x, y = points.T.astype(float)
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


def _quadrilaterals(
    lines: np.ndarray, picture: np.ndarray, colors: np.ndarray, matrix: np.ndarray
) -> list[Quadrilateral]:
    """Those that (n, 3) float lines form, ranked by supported less unsupported length."""
    height, width = picture.shape[:2]
    reach, real = int(np.hypot(width, height) / _SUPPORT_STEP_PX) + 1, len(lines)
    lines = np.vstack([lines, [(1, 0, 0), (1, 0, 1 - width), (0, 1, 0), (0, 1, 1 - height)]])
    crossings = np.cross(lines[:, None], lines)
    sines = np.abs(crossings[..., 2])
    crossings = crossings[..., :2] / np.where(sines < 1e-6, 1e-6, crossings[..., 2])[..., None]
    meet = (sines > 0.5) & (np.abs(crossings - (width / 2, height / 2)) < (0.75 * width, 0.9 * height)).all(axis=2)
    along = np.vecdot(crossings, (lines[:, 1::-1] * (1, -1))[:, None]) / _SUPPORT_STEP_PX
    along = along.clip(-reach, reach - 1).astype(int) + reach
    running = _support(lines, picture, reach)
    counts = np.take_along_axis(running, along[None], axis=2)
    # Entry [i, j, k] describes the side that lies on line i, from line j to line k.
    supported, strong, visible = np.abs(counts[..., None] - counts[:, :, None])
    is_side = (supported > _MIN_SUPPORT * visible) & (visible > MIN_SIDE_PX)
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
    # An edge that runs on past a corner belongs to a larger page, which a hand or a shadow crosses there.
    ends = np.sort([along[sides, before], along[sides, after]], axis=0)
    near, far = (
        running[1, sides, (ends + np.array([-1, 1])[:, None, None] * k).clip(0, 2 * reach - 1)] for k in _BEYOND
    )
    score = strength - 0.4 * (length - support) - 3 * np.abs(far - near).sum(axis=(0, 1))
    chosen = np.flatnonzero((support > _MIN_MEAN_SUPPORT * length) & ((sides >= real).sum(axis=0) <= 1) & (score > 0))
    chosen = chosen[np.argsort(-score[chosen])[:_MAX_RESCORED]]
    if not len(chosen):
        return []
    corners, is_edge = crossings[sides[:, chosen].T, before[:, chosen].T], real > sides[:, chosen].T
    is_closed, paper = is_edge.all(axis=1), paper_share(corners, colors)
    likeness = np.where(is_closed, _squareness(lines[sides[:, chosen]], matrix) * paper**1.5, 0.9 * paper**4)
    order = np.argsort(-score[chosen] * likeness)
    return [(corners[index], is_edge[index]) for index in order[:_MAX_PROPOSED]]


def paper_share(corners: np.ndarray, colors: np.ndarray) -> np.ndarray:
    """(n,) float: how much of the margin inside each of (n, 4, 2) float outlines has one colour."""
    points = (_MARGIN_FROM_CORNERS @ corners).astype(np.float32)
    samples = cv2.remap(colors, points, None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE).astype(np.float32)
    brightness = samples @ np.ones(3, np.float32)
    paper = samples[np.arange(len(samples)), np.argsort(brightness, axis=1)[:, 2 * brightness.shape[1] // 3], None]
    is_paper = is_paper_colored(samples, paper, 0.05) & (brightness > 0.6 * paper.sum(axis=2))
    return is_paper.mean(axis=1)
