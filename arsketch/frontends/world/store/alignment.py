"""Lays one drawing's edges on another's, by iterative closest points, and measures how well they agree."""

import cv2
import numpy as np
from scipy.spatial import KDTree

from arsketch.frontends.world.store.edges import Edges

# For each round: how far a point looks for its partner, in pixels, and how many of the homography's terms may change.
ROUNDS = ((18, 6), (14, 6), (11, 8), (9, 8), (7, 8), (5, 8), (4, 8), (3, 8), (2.5, 8), (2, 8), (2, 8))
MIN_FOUND = 0.35
MIN_KEYPOINTS = 6
STIFFNESS = 0.002  # keeps what the edges leave open, such as a line's length, from drifting


def transformed(homography: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Complex points through a (3, 3) homography."""
    x, y, w = homography @ np.array([points.real, points.imag, np.ones(len(points))])
    return (x + 1j * y) / np.maximum(w, 1e-3)


class EdgeIndex:
    """Finds the nearest edge point that faces about the same way."""

    def __init__(self, edges: Edges) -> None:
        self.edges = edges
        self._trees: dict[float, KDTree] = {}

    def nearest(self, points: np.ndarray, normals: np.ndarray, reach_px: float) -> tuple[np.ndarray, np.ndarray]:
        """Which points have a partner within reach, and those partners' indices."""
        weight = (3.0 if reach_px < 5 else 9.0) / self.edges.px_per_mm  # what a radian between normals counts for
        if weight not in self._trees:
            self._trees[weight] = KDTree(_rows(self.edges.points, weight * self.edges.normals), balanced_tree=False)
        reach = reach_px / self.edges.px_per_mm
        distances, indices = self._trees[weight].query(_rows(points, weight * normals), distance_upper_bound=reach)
        found = np.isfinite(distances)
        return found, indices[found]


def align(source: Edges, target: EdgeIndex, start: np.ndarray) -> np.ndarray | None:
    """The (3, 3) homography from the source's page to the target's, refined from `start`; None if none fits."""
    homography = start
    for reach_px, terms in ROUNDS:
        points, normals = _moved(source, homography)
        found, partners = target.nearest(points, normals, reach_px)
        if found.mean() < MIN_FOUND:
            return None
        center = points[found].mean()
        spread = points[found].std() + 1e-6
        at, goals = (points[found] - center) / spread, (target.edges.points[partners] - center) / spread
        x, y, across = at.real, at.imag, target.edges.normals[partners]
        u, v, outwards = across.real, across.imag, (at * across.conj()).real
        # Each row says how the homography's terms move a point along its partner's normal.
        rows = np.c_[u * x, u * y, u, v * x, v * y, v, -outwards * x, -outwards * y][:, :terms]
        gaps = ((goals - at) * across.conj()).real
        weighted = rows.T / (1 + (2 * gaps * spread * target.edges.px_per_mm / reach_px) ** 2)
        change = np.linalg.solve(weighted @ rows + STIFFNESS * len(rows) * np.eye(terms), weighted @ gaps)
        page_from_unit = np.array([[spread, 0, center.real], [0, spread, center.imag], [0, 0, 1]])
        step = np.eye(3) + np.pad(change, (0, 9 - terms)).reshape(3, 3)
        homography = page_from_unit @ step @ np.linalg.inv(page_from_unit) @ homography
    return homography


def keypoint_alignment(source: Edges, target: Edges) -> np.ndarray | None:
    """A rough homography from SIFT, which works on a part of a drawing too, but not on a plain outline."""
    (points, descriptors), (goals, goal_descriptors) = source.keypoints, target.keypoints
    if min(len(points), len(goals)) < MIN_KEYPOINTS:
        return None
    pairs = cv2.BFMatcher().knnMatch(descriptors, goal_descriptors, k=2)
    clear = np.array([(one.queryIdx, one.trainIdx) for one, other in pairs if one.distance < 0.85 * other.distance])
    if len(clear) < MIN_KEYPOINTS:
        return None
    affine, inliers = cv2.estimateAffine2D(points[clear[:, 0]], goals[clear[:, 1]], ransacReprojThreshold=6)
    if affine is None or inliers.sum() < MIN_KEYPOINTS or not np.linalg.det(affine[:, :2]) > 0.05:
        return None
    return target.page_from_pixel @ np.vstack([affine, (0, 0, 1)]) @ np.linalg.inv(source.page_from_pixel)


def agreement(source: Edges, target: EdgeIndex, homography: np.ndarray, tolerance_px: float) -> np.ndarray:
    """(n,) bool: which of the source's sample points lie on an edge of the target."""
    return target.nearest(*_moved(source, homography), tolerance_px)[0]


def _moved(edges: Edges, homography: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    points, normals = edges.points[edges.sample], edges.normals[edges.sample]
    moved = transformed(homography, points)
    tangents = transformed(homography, points + 0.1j * normals) - moved
    return moved, -1j * tangents / (np.abs(tangents) + 1e-12)


def _rows(points: np.ndarray, normals: np.ndarray) -> np.ndarray:
    return np.c_[points.real, points.imag, normals.real, normals.imag]
