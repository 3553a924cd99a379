"""Belongie and Malik's shape context: a log-polar histogram of the points around a centre."""

import numpy as np

from arsketch.recognition.bovw.step import compiled

RINGS, ANGLES = 5, 12


def shape_contexts(points: np.ndarray, centers: np.ndarray, inner: float, outer: float) -> np.ndarray:
    """(m, 60) float32 counts of the (n, 2) `points` round each of the (m, 2) `centers`, ring by ring.

    The rings end at radii from `inner` to `outer`, evenly spaced in their logarithm. A point at the centre is left out.
    """
    edges = (np.geomspace(inner, outer, RINGS) ** 2).astype(np.float32)
    by_height = points[np.argsort(points[:, 1], kind="stable")].astype(np.float32, order="C")
    spans = np.searchsorted(by_height[:, 1], centers[:, 1:] + np.array([-outer, outer]))
    return _count(by_height, centers.astype(np.float32, order="C"), spans, edges)


@compiled
def _count(points: np.ndarray, centers: np.ndarray, spans: np.ndarray, edges: np.ndarray) -> np.ndarray:
    counts = np.zeros((len(centers), RINGS * ANGLES), np.float32)
    for center in range(len(centers)):
        for point in range(spans[center, 0], spans[center, 1]):
            dx, dy = points[point, 0] - centers[center, 0], points[point, 1] - centers[center, 1]
            squared = dx * dx + dy * dy
            if 0 < squared < edges[-1]:
                ring = angle = 0
                for edge in range(RINGS - 1):
                    ring += squared >= edges[edge]
                # Turning into the first quadrant and comparing slopes is several times as fast as arctan2.
                if dy < 0 or (dy == 0 and dx < 0):
                    dx, dy, angle = -dx, -dy, 6
                if dx <= 0:
                    dx, dy, angle = dy, -dx, angle + 3
                angle += int(3 * dy * dy >= dx * dx) + int(dy * dy >= 3 * dx * dx)
                counts[center, ring * ANGLES + angle] += 1
    return counts
