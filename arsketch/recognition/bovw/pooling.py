"""Step 6: one vector for the whole sketch (section 3.2.5)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from arsketch.geometry import unit_rows
from arsketch.recognition.bovw.step import PipelineStep, compiled, setting


@dataclass(frozen=True)
class Pooling(PipelineStep):
    """Over 1, 4, 16… regions. With `root`, the result is square-rooted, so that no repeated stroke dominates."""

    role = "pooling"
    levels: int = setting(3, 1, 5)
    root: bool = setting(True)

    @property
    def regions(self) -> int:
        return (4**self.levels - 1) // 3

    def transform(self, codes: sparse.csr_array, centers: np.ndarray) -> np.ndarray:
        """From (n, k) codes at (n, 2) centres from 0 to 1: a unit (regions * k,) float32."""
        across = 2 ** np.arange(self.levels)[:, None]
        column, row = (centers.T[:, None] * across).astype(int)
        pooled = self._pool(codes, (across**2 - 1) // 3 + row * across + column).ravel()
        return unit_rows(np.copysign(np.sqrt(np.abs(pooled)), pooled) if self.root else pooled)

    def _pool(self, codes: sparse.csr_array, regions: np.ndarray, greatest: bool = False) -> np.ndarray:
        pooled = np.zeros((self.regions, codes.shape[1]), np.float32)
        _gather(codes.data, codes.indices, codes.indptr, np.ascontiguousarray(regions), greatest, pooled)
        return pooled


class Sum(Pooling, name="sum"):
    pass


class Average(Pooling, name="average"):
    def _pool(self, codes: sparse.csr_array, regions: np.ndarray, greatest: bool = False) -> np.ndarray:
        counts = np.bincount(regions.ravel(), minlength=self.regions).astype(np.float32)
        return super()._pool(codes, regions) / np.maximum(counts, 1)[:, None]


class Max(Pooling, name="max"):
    def _pool(self, codes: sparse.csr_array, regions: np.ndarray, greatest: bool = True) -> np.ndarray:
        return super()._pool(codes, regions, greatest)


@compiled
def _gather(
    data: np.ndarray, indices: np.ndarray, starts: np.ndarray, regions: np.ndarray, greatest: bool, pooled: np.ndarray
) -> None:
    for level in regions:
        for row, region in enumerate(level):
            for entry in range(starts[row], starts[row + 1]):
                held = pooled[region, indices[entry]]
                pooled[region, indices[entry]] = max(held, data[entry]) if greatest else held + data[entry]
