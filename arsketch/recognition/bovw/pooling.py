"""Step 5: one vector for the whole sketch."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse


@dataclass(frozen=True)
class SumPyramid:
    """Sums of the codes over 1, 4, 16… regions, square-rooted so that no repeated stroke dominates."""

    levels: int = 3

    def __post_init__(self) -> None:
        if not 1 <= self.levels <= 5:
            raise ValueError("a pyramid has 1 to 5 levels")

    def transform(self, codes: sparse.csr_array, centers: np.ndarray) -> np.ndarray:
        """From (n, k) codes at (n, 2) centres from 0 to 1: a unit (regions * k,) float32."""
        members = []
        for across in 2 ** np.arange(self.levels):
            column, row = (centers * across).astype(int).T
            members.append(row * across + column == np.arange(across**2)[:, None])
        pooled = np.sqrt(np.concatenate(members).astype(np.float32) @ codes).ravel()
        return pooled / max(np.linalg.norm(pooled), 1e-12)
