"""The thesis's baselines, which keep every point or descriptor and compare the query with each sketch (section 3)."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.ndimage import distance_transform_edt

from arsketch.drawing import Sketch
from arsketch.drawing.sketch import SIDE
from arsketch.errors import ArsketchError
from arsketch.retrieval.catalog import Catalog
from arsketch.retrieval.methods import Arrays, PreviousBuild
from arsketch.retrieval.methods.descriptors import (
    POINTS,
    root_normalize,
    sample_points,
    shape_descriptors,
    sift_descriptors,
)
from arsketch.retrieval.methods.neighbors import smallest

FEATURE_VERSION = 1  # raise it when the descriptors change, so that old indexes are renewed
BLOCK = 32  # sketches compared at once, which the processor's cache can hold


class Pairwise:
    """A sketch is a set of rows of `width` bytes, from `extract`."""

    max_sketches = 30_000

    def __init__(self, name: str, extract: Callable[[np.ndarray], np.ndarray], width: int) -> None:
        self.name, self.method_id, self._extract, self._width = name, f"{name} {FEATURE_VERSION}", extract, width

    def describe(self, sketch: Sketch) -> bytes:
        return self._extract(sketch.lines).astype(np.uint8).tobytes()

    def learn(
        self, features: Sequence[bytes], catalog: Catalog, previous: PreviousBuild | None
    ) -> dict[str, np.ndarray]:
        bounds = np.cumsum([0, *map(len, features)]) // self._width
        return {"sets": np.frombuffer(b"".join(features), np.uint8), "bounds": bounds}

    def open(self, array: Arrays, catalog: Catalog) -> "PairwiseSearcher":
        sets, bounds = array("sets").reshape(-1, self._width), array("bounds").reshape(len(catalog) + 1)
        if self._extract is sample_points:
            return Hausdorff(sets.reshape(len(catalog), POINTS, 2), catalog.targets)
        return BestMatches(self._extract, sets, bounds, catalog.targets)


BASELINES = {
    "hausdorff": Pairwise("hausdorff", sample_points, 2),
    "shape-context": Pairwise("shape-context", shape_descriptors, 60),
    "sift": Pairwise("sift", sift_descriptors, 128),
}


class PairwiseSearcher:
    targets: np.ndarray

    def distances(self, sketch: Sketch) -> np.ndarray:
        """(n,) float, to every sketch."""
        raise NotImplementedError

    def nearest(self, sketch: Sketch, top: int) -> tuple[np.ndarray, np.ndarray]:
        distances = self.distances(sketch)
        rows = smallest(distances, top)
        return rows, distances[rows]

    def signatures(self, rows: np.ndarray) -> np.ndarray:
        raise ArsketchError("A baseline has no signatures to draw a map from. Index with net or sketchseeker.")


class Hausdorff(PairwiseSearcher):
    """In pixels, between (n, 100, 2) uint8 points."""

    def __init__(self, points: np.ndarray, targets: np.ndarray) -> None:
        self._points, self.targets = points, targets
        self._pixels = np.ascontiguousarray((points[..., 1].astype(np.uint16) * SIDE + points[..., 0]).T)

    def distances(self, sketch: Sketch) -> np.ndarray:
        query = sample_points(sketch.lines)
        blocks = np.split(np.arange(len(self._points)), range(BLOCK, len(self._points), BLOCK))
        return np.maximum(self._to_query(query), np.concatenate([self._from_query(query, rows) for rows in blocks]))

    def nearest(self, sketch: Sketch, top: int) -> tuple[np.ndarray, np.ndarray]:
        """The same as from `distances`, but the cheap direction is a lower bound, and rules most sketches out."""
        query = sample_points(sketch.lines)
        bounds = self._to_query(query)
        order, found = np.argsort(bounds), np.full(len(bounds), np.inf)
        for start in range(0, len(order), BLOCK):
            rows = order[start : start + BLOCK]
            if np.count_nonzero(found < bounds[rows[0]]) >= top:
                break
            found[rows] = np.maximum(bounds[rows], self._from_query(query, rows))
        rows = smallest(found, top)
        return rows, found[rows]

    def _to_query(self, query: np.ndarray) -> np.ndarray:
        empty = np.ones((SIDE, SIDE), bool)
        empty[query[:, 1].astype(int), query[:, 0].astype(int)] = False
        return distance_transform_edt(empty).astype(np.float32).take(self._pixels).max(axis=0)

    def _from_query(self, query: np.ndarray, rows: np.ndarray) -> np.ndarray:
        points = self._points[rows].astype(np.float32)
        lifted = np.concatenate([points, np.square(points).sum(axis=2, keepdims=True)], axis=2)
        squares = (lifted @ np.c_[-2 * query, np.ones(POINTS, np.float32)].T).min(axis=1) + np.square(query).sum(axis=1)
        return np.sqrt(squares.max(axis=1))


class BestMatches(PairwiseSearcher):
    """Belongie's shape context distance, without its warping: the mean cost of each descriptor's best match, both ways.

    The cost is the squared Hellinger distance, which unlike chi-squared comes from one matrix product.
    """

    def __init__(
        self, extract: Callable[[np.ndarray], np.ndarray], sets: np.ndarray, bounds: np.ndarray, targets: np.ndarray
    ) -> None:
        self._extract, self.targets = extract, targets
        spans = (bounds[start : start + BLOCK + 1] for start in range(0, len(targets), BLOCK))
        self._blocks = [(root_normalize(sets[span[0] : span[-1]]), span - span[0]) for span in spans]

    def distances(self, sketch: Sketch) -> np.ndarray:
        query, costs = root_normalize(self._extract(sketch.lines)), []
        for descriptors, bounds in self._blocks:
            similarity = query @ descriptors.T
            forward = np.maximum.reduceat(similarity, bounds[:-1], axis=1).mean(axis=0)
            backward = np.add.reduceat(similarity.max(axis=0), bounds[:-1]) / np.diff(bounds)
            costs.append(1 - (forward + backward) / 2)
        return np.maximum(np.concatenate(costs), 0)
