"""Nearest-neighbour search in byte vectors: exact for small collections, and by faiss's inverted file beyond."""

from typing import Protocol, cast

import numpy as np

from arsketch.io.console import console, progress
from arsketch.retrieval.methods import Arrays

MAX_FOR_EXACT = 30_000
MAX_SCANNED = 60_000  # about how many vectors an approximate search looks at
SAMPLES_PER_CELL = 40
BATCH = 20_000
MIDDLE = 128  # subtracted first, so that float32 holds every sum exactly


class Neighbors(Protocol):
    def nearest(self, query: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """At most `count` rows, and their squared distances from a (d,) uint8 query, rising."""

    def vectors(self, rows: np.ndarray) -> np.ndarray:
        """(rows, d) float32"""


def build_neighbors(vectors: np.ndarray) -> dict[str, np.ndarray]:
    """The arrays to store for (n, d) uint8 vectors. Each cell is one array, so loading needs no second copy."""
    if len(vectors) <= MAX_FOR_EXACT:
        return {"centers": np.empty((0, vectors.shape[1]), np.float32), "signatures": vectors}
    import faiss

    count = int(np.sqrt(len(vectors)))
    sample = np.random.default_rng(0).choice(len(vectors), min(len(vectors), count * SAMPLES_PER_CELL), replace=False)
    means = faiss.Kmeans(vectors.shape[1], count, niter=10, seed=0, min_points_per_centroid=1)
    with console.status("Learning the cells"):
        means.train(vectors[sample].astype(np.float32))
    starts = progress(range(0, len(vectors), BATCH), "Sorting into cells")
    cells = np.concatenate([means.assign(vectors[start : start + BATCH].astype(np.float32))[1] for start in starts])
    rows, sizes = np.argsort(cells, kind="stable").astype(np.int32), np.bincount(cells, minlength=count)
    members = np.split(rows, np.cumsum(sizes)[:-1])
    stored = {f"cell {cell}": vectors[inside] for cell, inside in enumerate(members)}
    return {"centers": np.asarray(means.centroids), "rows": rows, "sizes": sizes} | stored


def open_neighbors(array: Arrays, count: int, size: int) -> Neighbors:
    centers = array("centers").reshape(-1, size)
    return (
        InvertedFile(array, centers, count)
        if len(centers)
        else ExactNeighbors(array("signatures").reshape(count, size))
    )


def smallest(values: np.ndarray, count: int) -> np.ndarray:
    """The indices of the `count` smallest values, in rising order."""
    few = np.argpartition(values, min(count, len(values)) - 1)[:count]
    return few[np.lexsort((few, values[few]))]


class ExactNeighbors:
    def __init__(self, vectors: np.ndarray) -> None:
        self._centered = np.subtract(vectors, MIDDLE, dtype=np.float32)
        self._squares = np.einsum("ij,ij->i", self._centered, self._centered)

    def nearest(self, query: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        centered = np.subtract(query, MIDDLE, dtype=np.float32)
        squares = self._squares - 2 * (self._centered @ centered) + centered @ centered
        rows = smallest(squares, count)
        return rows, squares[rows]

    def vectors(self, rows: np.ndarray) -> np.ndarray:
        return self._centered[rows] + MIDDLE


class InvertedFile:
    """An inverted file, put together from plain arrays: faiss never parses a file that someone else may have made."""

    def __init__(self, array: Arrays, centers: np.ndarray, count: int) -> None:
        import faiss

        rows, sizes, size = array("rows").astype(np.int64), array("sizes").reshape(len(centers)), centers.shape[1]
        if not np.array_equal(np.sort(rows), np.arange(count)):
            raise ValueError("the cells do not hold each row once")
        self._centers = faiss.IndexFlatL2(size)
        self._centers.add(centers)
        as_bytes = faiss.ScalarQuantizer.QT_8bit_direct
        self._index = faiss.IndexIVFScalarQuantizer(self._centers, size, len(centers), as_bytes, faiss.METRIC_L2, False)
        lists = cast("faiss.InvertedLists", self._index.invlists)
        for cell, inside in enumerate(np.split(rows, np.cumsum(sizes)[:-1])):
            vectors = np.ascontiguousarray(array(f"cell {cell}").reshape(len(inside), size), np.uint8)
            if len(inside):
                lists.add_entries(cell, len(inside), faiss.swig_ptr(inside), faiss.swig_ptr(vectors))
        self._index.ntotal, self._index.is_trained = count, True
        self._index.make_direct_map()

    def nearest(self, query: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        import faiss

        share = min(1, max(MAX_SCANNED, 2 * count) / self._index.ntotal)
        parameters = faiss.SearchParametersIVF()
        parameters.nprobe = int(np.ceil(share * self._index.nlist))
        squares, rows = self._index.search(query[None].astype(np.float32), count, params=parameters)
        return rows[rows >= 0], squares[rows >= 0]

    def vectors(self, rows: np.ndarray) -> np.ndarray:
        return self._index.reconstruct_batch(rows)
