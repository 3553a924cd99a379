"""Gathers trials into each variant's result over its folds."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from arsketch.lab.trials import UNRANKED, Trial

T = TypeVar("T")
Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True, eq=False)
class Result:
    """The folds of one variant, at one size and one swept value."""

    trials: list[Trial]

    @property
    def first(self) -> Trial:
        return self.trials[0]

    @property
    def name(self) -> str:
        """Unique among the results."""
        trial = self.first
        if trial.experiment == "sizes":
            return f"{trial.variant}, trained on {trial.train_size:g} a category"
        if trial.experiment == "sweep":
            return f"{trial.group} = {trial.variant}"
        return f"{trial.group}: {trial.variant}" if trial.experiment == "study" else trial.variant

    @property
    def accuracies(self) -> list[float]:
        return [trial.accuracy for trial in self.trials]

    @property
    def accuracy(self) -> float:
        return self.top(1)

    def top(self, k: int) -> float:
        return float(np.mean([trial.top(k) for trial in self.trials]))

    @property
    def thesis(self) -> float | None:
        return next((trial.thesis for trial in self.trials if trial.thesis is not None), None)

    @property
    def seconds(self) -> dict[str, float]:
        """Each step's mean over the folds."""
        steps = dict.fromkeys(step for trial in self.trials for step in trial.seconds)
        return {step: float(np.mean([trial.seconds.get(step, 0) for trial in self.trials])) for step in steps}


def max_useful_k(result: Result) -> int:
    """The k past which top-k accuracy rises no more."""
    return 1 + max(int(trial.ranks[trial.ranks < UNRANKED].max(initial=0)) for trial in result.trials)


def grouped(items: Iterable[T], key: Callable[[T], Key]) -> dict[Key, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def group_results(trials: Iterable[Trial]) -> list[Result]:
    """In the order in which the variants first appear, and within a variant from the smallest size."""
    results: list[Result] = []
    for alike in grouped(trials, lambda trial: (trial.experiment, trial.group, trial.variant, trial.value)).values():
        sizes = grouped(alike, lambda trial: trial.train_size if trial.experiment == "sizes" else 0)
        results += (Result(sizes[size]) for size in sorted(sizes))
    return results
