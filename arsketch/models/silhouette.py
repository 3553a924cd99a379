"""Which parts of a drawing are solid. Lengths are pixels of a drawing whose longer side is SIDE."""

import cv2
import numpy as np

SIDE = 400
GAP_RADII = (3, 7, 12, 20, 32, 48, 70)  # half the width of the gaps in an outline that are bridged
LINE_RADIUS = 5  # about half the width of a bold line


def enclosed(ink: np.ndarray) -> np.ndarray:
    """(h, w) bool: the (h, w) bool ink, and the paper that it surrounds even if the outline has gaps."""
    clearance = distance_inside(~ink)
    body = ink.copy()
    # Trapped-ball filling: a region is inside if a ball cannot leave it, and it is clearly wider than its gaps.
    for radius in GAP_RADII:
        free = np.pad(clearance > radius, 1, constant_values=True)
        labels = cv2.connectedComponents(free.view(np.uint8))[1][1:-1, 1:-1]
        trapped = np.zeros(labels.max() + 2, bool)
        trapped[labels[clearance > 1.45 * radius]] = True
        trapped[1] = False  # the outside, where the numbering starts
        if trapped.any():
            body |= dilated(trapped[labels], radius + 2)
    body = _filled(body)
    body = _filled(body | _deep_concavities(body))
    return body & ~_ring_holes(ink, body)


def distance_inside(mask: np.ndarray) -> np.ndarray:
    """(h, w) float32: how far each pixel is from the nearest one outside the (h, w) bool mask."""
    return cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_5)


def dilated(mask: np.ndarray, radius: float) -> np.ndarray:
    return distance_inside(~mask) <= radius


def _filled(mask: np.ndarray) -> np.ndarray:
    outlines = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return cv2.drawContours(np.zeros(mask.shape, np.uint8), outlines, -1, 1, cv2.FILLED).view(bool)


def _deep_concavities(body: np.ndarray) -> np.ndarray:
    """Concavities larger than the drawing itself, such as an arm left open at the elbow, which trap no ball."""
    hull = cv2.convexHull(cv2.findNonZero(body.view(np.uint8)))
    inside = cv2.fillConvexPoly(np.zeros(body.shape, np.uint8), hull, 1).view(bool)
    _, concavities, stats, _ = cv2.connectedComponentsWithStats((inside & ~body).view(np.uint8), connectivity=4)
    areas = stats[:, cv2.CC_STAT_AREA]
    openings = np.bincount(concavities[distance_inside(inside) < 1.2], minlength=len(areas))
    deep = (areas > body.sum()) & (areas > 1.6 * openings**2)
    deep[0] = False
    return deep[concavities]


def without_small_pieces(mask: np.ndarray, min_area: float) -> np.ndarray:
    _, pieces, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    return mask & (stats[:, cv2.CC_STAT_AREA] >= min_area)[pieces]


def _ring_holes(ink: np.ndarray, body: np.ndarray) -> np.ndarray:
    """Blank paper in the middle of an even band, as in a doughnut. Other blanks are faces, bellies or panes."""
    holes = np.zeros_like(body)
    depth = distance_inside(body)
    _, regions, stats, _ = cv2.connectedComponentsWithStats((body & ~ink).view(np.uint8), connectivity=4)
    areas = stats[:, cv2.CC_STAT_AREA]
    for region in np.flatnonzero(areas > 0.025 * body.sum())[1:]:
        blank = regions == region
        if _filled(blank).sum() > 1.01 * areas[region]:
            continue  # something is drawn in it
        away = distance_inside(~blank)
        thinnest, thickest = np.percentile(depth[(away > 0) & (away < 2)], [3, 97])
        neighbors = regions[(away > 2 * LINE_RADIUS) & (away < 3 * LINE_RADIUS)]
        one_band = np.bincount(neighbors).max() > 0.7 * len(neighbors) or np.mean(neighbors == 0) > 0.6
        central = depth[blank].max() > thickest + LINE_RADIUS
        if one_band and central and thinnest > 4 * LINE_RADIUS and thickest < 2 * thinnest:
            holes |= blank
    return holes
