"""A silhouette's medial axis as a tree of discs. Points are the picture's column and minus its row, so y is up."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from arsketch.drawing.imageops import connected_components, filled, skeletonize
from arsketch.models.inflation.masks import distance_inside

STEP = 2  # the axis is found on every second pixel


@dataclass(frozen=True, eq=False)
class MedialAxis:
    """(n, 2) centres and (n,) radii of the discs that fill the shape, and the (n, n) distances between neighbours."""

    points: np.ndarray
    radii: np.ndarray
    graph: sparse.coo_matrix
    inside: np.ndarray  # (m, 2) points spread evenly over the shape

    @classmethod
    def of(cls, solid: np.ndarray) -> "MedialAxis":
        """Of the largest piece of an (h, w) bool shape. Holes count as solid, so an arm on a hip is no limb."""
        pieces, stats = connected_components(filled(solid)[::STEP, ::STEP].copy())
        shape = pieces == 1 + stats[1:, cv2.CC_STAT_AREA].argmax()
        rows, columns = np.nonzero(skeletonize(shape))
        points = STEP * np.column_stack([columns, -rows]).astype(float)
        tree = KDTree(points)
        graph = tree.sparse_distance_matrix(tree, 1.5 * STEP, output_type="coo_matrix")
        inside = STEP * np.argwhere(shape)[::7, ::-1] * (1, -1)
        return cls(points, STEP * distance_inside(shape)[rows, columns], graph, inside)

    @cached_property
    def shares(self) -> np.ndarray:
        """Each disc's share of the shape's area."""
        return np.bincount(self.discs_at(self.inside), minlength=len(self.radii)) / len(self.inside)

    def discs_at(self, points: np.ndarray) -> np.ndarray:
        """The disc that each of (m, 2) points is deepest in. Unlike the nearest centre, it is never across a gap."""
        # The least power, distance² - radius², is the least distance once each centre is lifted out of the plane.
        lifted = np.column_stack([self.points, np.sqrt(self.radii.max() ** 2 - self.radii**2)])
        return KDTree(lifted).query(np.pad(points, ((0, 0), (0, 1))))[1]

    def rooted_at(self, root: int) -> "Tree":
        return Tree(*dijkstra(self.graph, indices=root, return_predecessors=True))


@dataclass(frozen=True, eq=False)
class Tree:
    """Each disc's distance from the root along the axis, and its parent, which is negative for the root."""

    distances: np.ndarray
    parents: np.ndarray

    @cached_property
    def leaves(self) -> np.ndarray:
        return np.setdiff1d(np.arange(len(self.parents)), self.parents)

    def path(self, disc: int) -> np.ndarray:
        """The discs from this one to the root."""
        path = [disc]
        while (disc := self._parent_list[disc]) >= 0:
            path.append(disc)
        return np.array(path)

    def attachments(self, path: np.ndarray) -> np.ndarray:
        """For each disc, the place in `path` at which it branches off, or -1 if it does not hang from the path."""
        place = np.full(len(self.parents) + 1, -1)
        place[path] = np.arange(len(path))
        above = np.append(np.where(self.parents < 0, -1, self.parents), -1)
        above[path] = path
        for _ in range(len(above).bit_length()):  # each round doubles how far up `above` points
            above = above[above]
        return place[above[:-1]]

    @cached_property
    def _parent_list(self) -> list[int]:
        return self.parents.tolist()
