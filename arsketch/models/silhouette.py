"""Which parts of a drawing are solid. Lengths are pixels of a drawing whose longer side is SIDE."""

import cv2
import numpy as np

SIDE = 400
GAP_RADII = (3, 7, 12, 20, 32, 48, 70)  # half the width of the gaps in an outline that are bridged
LINE = 5  # about half the width of a bold line


def enclosed(ink: np.ndarray) -> np.ndarray:
    """(h, w) bool: the (h, w) bool ink, and the paper that it surrounds even if the outline has gaps."""
    clearance = distance_inside(~ink)
    body = ink.copy()
    # A ball that cannot roll out through any gap is indoors, provided that the room is wider than its door.
    for radius in GAP_RADII:
        free = np.pad(clearance > radius, 1, constant_values=True)
        labels = cv2.connectedComponents(free.view(np.uint8))[1][1:-1, 1:-1]
        roomy = np.zeros(labels.max() + 2, bool)
        roomy[labels[clearance > 1.45 * radius]] = True
        roomy[1] = False  # the outside, where the numbering starts
        if roomy.any():
            body |= grown(roomy[labels], radius + 2)
    body = _filled(body)
    body = _filled(body | _sleeves(body))
    return body & ~_ring_holes(ink, body)


def distance_inside(mask: np.ndarray) -> np.ndarray:
    """(h, w) float32: how far each pixel is from the nearest one outside the (h, w) bool mask."""
    return cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_5)


def grown(mask: np.ndarray, radius: float) -> np.ndarray:
    return distance_inside(~mask) <= radius


def _filled(mask: np.ndarray) -> np.ndarray:
    outlines = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return cv2.drawContours(np.zeros(mask.shape, np.uint8), outlines, -1, 1, cv2.FILLED).view(bool)


def _sleeves(body: np.ndarray) -> np.ndarray:
    """Deep pockets that are most of the drawing, such as an arm left open at the elbow. They never narrow."""
    hull = cv2.convexHull(cv2.findNonZero(body.view(np.uint8)))
    inside = cv2.fillConvexPoly(np.zeros(body.shape, np.uint8), hull, 1).view(bool)
    _, pockets, stats, _ = cv2.connectedComponentsWithStats((inside & ~body).view(np.uint8), connectivity=4)
    areas = stats[:, cv2.CC_STAT_AREA]
    mouths = np.bincount(pockets[distance_inside(inside) < 1.2], minlength=len(areas))
    deep = (areas > body.sum()) & (areas > 1.6 * mouths**2)
    deep[0] = False
    return deep[pockets]


def without_small_pieces(mask: np.ndarray, least_area: float) -> np.ndarray:
    _, pieces, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    return mask & (stats[:, cv2.CC_STAT_AREA] >= least_area)[pieces]


def _ring_holes(ink: np.ndarray, body: np.ndarray) -> np.ndarray:
    """Blank paper in the middle of an even band, as in a doughnut. Other blanks are faces, bellies or panes."""
    holes = np.zeros_like(body)
    depth = distance_inside(body)
    _, rooms, stats, _ = cv2.connectedComponentsWithStats((body & ~ink).view(np.uint8), connectivity=4)
    areas = stats[:, cv2.CC_STAT_AREA]
    for room in np.flatnonzero(areas > 0.025 * body.sum())[1:]:
        blank = rooms == room
        if _filled(blank).sum() > 1.01 * areas[room]:
            continue  # something is drawn in it
        away = distance_inside(~blank)
        thinnest, thickest = np.percentile(depth[(away > 0) & (away < 2)], [3, 97])
        neighbours = rooms[(away > 2 * LINE) & (away < 3 * LINE)]
        one_band = np.bincount(neighbours).max() > 0.7 * len(neighbours) or np.mean(neighbours == 0) > 0.6
        central = depth[blank].max() > thickest + LINE
        if one_band and central and thinnest > 4 * LINE and thickest < 2 * thinnest:
            holes |= blank
    return holes
