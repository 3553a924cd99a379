"""The descriptors of SketchSeeker and its baselines (sections 3 and 5.1.3 of Ray's thesis)."""

import cv2
import numpy as np
from scipy.spatial.distance import pdist

from arsketch.recognition.bovw.shape_context import shape_contexts

POINTS = 100
INNER, OUTER = 1 / 8, 2  # Belongie's rings, in mean distances between the points
SIFT_SIZE = 128


def sample_points(lines: np.ndarray) -> np.ndarray:
    """(100, 2) float32 x, y on (256, 256) uint8 lines. Farthest-point sampling spreads them evenly."""
    y, x = (axis.astype(np.float32) for axis in np.nonzero(lines >= lines.max() * 0.75))
    chosen, gaps = [0], np.full(len(x), np.inf, np.float32)
    while len(chosen) < POINTS:
        np.minimum(gaps, (x - x[chosen[-1]]) ** 2 + (y - y[chosen[-1]]) ** 2, out=gaps)
        chosen.append(int(gaps.argmax()))
    return np.c_[x[chosen], y[chosen]]


def shape_descriptors(lines: np.ndarray) -> np.ndarray:
    """(100, 60) uint8 shape contexts."""
    points = sample_points(lines)
    spread = max(float(pdist(points).mean()), 1)
    return shape_contexts(points, points, INNER * spread, OUTER * spread).astype(np.uint8)


def sift_descriptors(lines: np.ndarray) -> np.ndarray:
    """(n, 128) uint8 at Lowe's keypoints. A sketch with none has one of zeros."""
    # Bare lines are thinner than the detector's finest scale, and give it a third as many keypoints.
    soft = cv2.normalize(cv2.GaussianBlur(lines, (0, 0), 2), None, 0, 255, cv2.NORM_MINMAX)
    halved = cv2.resize(255 - soft, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)  # OpenCV doubles it again
    found = cv2.SIFT_create().detectAndCompute(halved, None)[1]
    return np.zeros((1, SIFT_SIZE), np.uint8) if found is None or len(found) == 0 else found.astype(np.uint8)


def root_normalize(histograms: np.ndarray) -> np.ndarray:
    """(n, d) float32 unit rows. Their Euclidean distance is the Hellinger distance, close to chi-squared."""
    counts = histograms.astype(np.float32)
    return np.sqrt(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1), out=counts)
