"""Which parts of a drawing are solid. All masks are (h, w) bool."""

import cv2
import numpy as np

from arsketch.drawing.imageops import connected_components, filled
from arsketch.models.inflation.masks import (
    blurred,
    closed,
    convex_hull,
    dilated,
    distance_inside,
    nearest_in,
    opened,
    without_small_pieces,
)

GAP_RADII = (4, 7, 12, 20, 32)  # half the width of the gaps in an outline that are bridged
LINE_RADIUS = 5  # about half the width of a bold line
MARGIN = 4.5  # how far the solid reaches past the ink, where there is room
MAX_JOIN = 30  # the widest gap across which a loose piece is attached
MANY_PIECES = 5  # fewer stray marks are dirt; this many are rain or stars


def enclosed(ink: np.ndarray) -> np.ndarray:
    """The ink, and the paper that it surrounds even if the outline has gaps."""
    hull = convex_hull(ink)
    body = filled(closed(ink, 2.3))
    details = _inner_details(body, hull)
    body &= ~details
    hull_area = int(np.count_nonzero(hull))
    clearance, thick = distance_inside(~body), opened(body, 2 * LINE_RADIUS)
    # The candidates are the places that trap a ball, for ever larger balls, and lastly all concavities.
    for radius in (*GAP_RADII, 0):
        candidates = hull & (_ball_traps(clearance, radius) if radius else ~body)
        inside = _outlined(candidates, body, thick, details, hull_area)
        if inside.any():
            body = filled(body | inside)
            clearance, thick = distance_inside(~body), opened(body, 2 * LINE_RADIUS)
    body |= details
    return body & ~_ring_holes(ink, body) if np.count_nonzero(body) > 0.8 * hull_area else body


def joined(body: np.ndarray) -> np.ndarray:
    """The body with loose hair, limbs and rays attached to it, and without stray marks."""
    pieces, stats = connected_components(body)
    if len(stats) == 2:
        return body
    areas, lengths = stats[:, cv2.CC_STAT_AREA], stats[:, 2:4].max(axis=1)
    attached = np.arange(len(stats)) == 1 + areas[1:].argmax()
    joins = np.zeros(body.shape, np.uint8)
    for _ in range(3):  # a foot on a leg on a body
        distance, nearest = nearest_in(attached.take(pieces))
        loose = np.flatnonzero(body & (distance > 0))
        loose = loose[distance.take(loose).argsort()]
        labels, first = np.unique(pieces.take(loose), return_index=True)
        near = distance.take(loose[first]) < np.minimum(
            0.5 * lengths[labels], np.minimum(8 + 0.25 * lengths[labels], MAX_JOIN)
        )
        for start in loose[first[near]]:
            ends = [divmod(int(end), body.shape[1])[::-1] for end in (start, nearest.take(start))]
            cv2.line(joins, ends[0], ends[1], 1, 2)
        attached[labels[near]] = True
        if not near.any() or attached[1:].all():
            break
    stray = ~attached & (areas < 0.03 * areas[attached].sum())
    stray[0] = True
    if np.count_nonzero(stray & (areas > 30)) > MANY_PIECES or areas[stray][1:].sum() > 0.1 * areas[attached].sum():
        return body | joins.view(bool)
    return ~stray.take(pieces) | joins.view(bool)


def thickened(body: np.ndarray) -> np.ndarray:
    """The body with a smooth margin, which narrows so as not to close the gaps between fingers or legs."""
    clearance = distance_inside(~body)
    smooth = cv2.GaussianBlur(clearance, (0, 0), 1)
    slope = cv2.magnitude(*(cv2.Sobel(smooth, cv2.CV_32F, dx, 1 - dx, scale=1 / 8) for dx in (0, 1)))
    midway = without_small_pieces((slope < 0.55) & (clearance > 2.2), 8)
    room = distance_inside(~midway) - 1
    solid = blurred(body | (clearance <= np.minimum(MARGIN, 1.5 * room)), 1.3) > 0.5
    return ~without_small_pieces(~solid, 120)


def _inner_details(body: np.ndarray, hull: np.ndarray) -> np.ndarray:
    """Small separate marks well inside the drawing, such as eyes and windows."""
    pieces, stats = connected_components(body)
    outer = np.bincount(pieces[body & (distance_inside(hull) < 18)], minlength=len(stats)) > 0
    small = (stats[:, cv2.CC_STAT_AREA] > 12) & (stats[:, 2:4].max(axis=1) < 100)
    return body & (small & ~outer).take(pieces)


def _ball_traps(clearance: np.ndarray, radius: float) -> np.ndarray:
    """The places that a ball cannot leave, and that are clearly wider than their gaps."""
    free = np.pad(clearance > radius, 1, constant_values=True)
    count, labels = cv2.connectedComponents(free.view(np.uint8))
    if count <= 2:
        return np.zeros(clearance.shape, bool)
    labels = labels[1:-1, 1:-1]
    trapped = np.zeros(count, bool)
    trapped[labels[clearance > 1.3 * radius]] = True
    trapped[1] = False  # the outside, where the numbering starts
    return dilated(trapped.take(labels), radius + 2) & (clearance > 0)


def _outlined(
    candidates: np.ndarray, body: np.ndarray, thick: np.ndarray, details: np.ndarray, hull_area: int
) -> np.ndarray:
    """The candidate regions that lie in an unclosed outline, as opposed to between an arm and the body."""
    inside = np.zeros_like(body)
    if not candidates.any():
        return inside
    regions, stats = connected_components(filled(body | candidates) & ~body, connectivity=4)
    for label in np.flatnonzero(stats[:, cv2.CC_STAT_AREA] > 100)[1:]:
        left, top, width, height, area = stats[label]
        box = np.s_[top - 4 : top + height + 4, left - 4 : left + width + 4]
        region = regions[box] == label
        border = dilated(filled(region), 1) & ~filled(region)
        open_share = 1 - body[box][border].mean()
        line_share = 1 - dilated(thick[box], 3)[border].mean()
        if np.count_nonzero(details[box] & region) > 80:
            allowed = 0.08 + 0.28 * line_share**2
        elif area > 0.2 * hull_area:
            allowed = 0.08 + 0.16 * line_share * (area > 0.35 * hull_area)
        else:
            allowed = 0.09 * line_share**2
        if open_share < 0.015 + allowed and open_share * np.count_nonzero(border) < 1.15 * np.sqrt(area):
            inside[box] |= region
    return inside


def _ring_holes(ink: np.ndarray, body: np.ndarray) -> np.ndarray:
    """Blank paper in the middle of an even band, as in a doughnut. Other blanks are faces, bellies or panes."""
    holes = np.zeros_like(body)
    depth = distance_inside(body)
    regions, stats = connected_components(body & ~ink, connectivity=4)
    areas = stats[:, cv2.CC_STAT_AREA]
    for region in np.flatnonzero(areas > 0.025 * body.sum())[1:]:
        blank = regions == region
        if filled(blank).sum() > 1.01 * areas[region]:
            continue  # something is drawn in it
        away = distance_inside(~blank)
        thinnest, thickest = np.percentile(depth[(away > 0) & (away < 2)], [3, 97])
        neighbors = regions[(away > 2 * LINE_RADIUS) & (away < 3 * LINE_RADIUS)]
        one_band = np.bincount(neighbors).max() > 0.7 * len(neighbors) or np.mean(neighbors == 0) > 0.6
        central = depth[blank].max() > thickest + LINE_RADIUS
        if one_band and central and thinnest > 4 * LINE_RADIUS and thickest < 2 * thinnest:
            holes |= blank
    return holes
