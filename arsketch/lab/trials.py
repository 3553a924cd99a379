"""The outcome of one test of one variant."""

from dataclasses import dataclass, field

import numpy as np

UNRANKED = np.iinfo(np.int32).max  # the rank of a category that was not among the guesses at all


@dataclass(frozen=True, eq=False)
class Trial:
    """`experiment` is `study`, `sweep`, `sizes` or `evaluate`, and `group` the step or the swept parameter.

    `train_size` counts sketches a category. `tested`, `guesses` and `ranks` are (n,) int: indices into the data set,
    indices into its sorted categories followed by `other_labels`, and the true category's place, where 0 is right.
    `seconds` is each step's CPU time, `thesis` the thesis's accuracy from 0 to 1, and `value` the swept parameter's.
    """

    experiment: str
    group: str
    variant: str
    fold: int
    train_size: float
    tested: np.ndarray
    guesses: np.ndarray
    ranks: np.ndarray
    seconds: dict[str, float] = field(default_factory=dict)
    thesis: float | None = None
    value: float | None = None
    other_labels: tuple[str, ...] = ()

    @property
    def accuracy(self) -> float:
        return self.top(1)

    def top(self, k: int) -> float:
        """The share of the sketches whose category is among the first `k` guesses."""
        return float(np.count_nonzero(self.ranks < k) / max(len(self.ranks), 1))
