"""An experiment's outcome in a line for each variant."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from arsketch.lab.trials import Trial


@dataclass(frozen=True)
class Row:
    """`accuracy` is the mean over the folds, and `seconds` the processor time of one."""

    group: str
    variant: str
    train_size: float
    accuracy: float
    lowest: float
    highest: float
    thesis: float | None
    seconds: float

    def __str__(self) -> str:
        thesis = f"  thesis {self.thesis:.1%}" if self.thesis else ""
        return (
            f"{self.group:<13}{self.variant:<19} {self.accuracy:6.1%} ({self.lowest:.1%} to {self.highest:.1%})"
            f"  trained on {self.train_size:g} each  {self.seconds:4.0f} s{thesis}"
        )


def summarize(trials: Iterable[Trial]) -> list[Row]:
    folds = defaultdict(list)
    for trial in trials:
        folds[trial.group, trial.variant, trial.train_size].append(trial)
    rows = []
    for key, alike in folds.items():
        scores = [trial.accuracy for trial in alike]
        seconds = float(np.mean([sum(trial.seconds.values()) for trial in alike]))
        rows.append(Row(*key, float(np.mean(scores)), min(scores), max(scores), alike[0].thesis, seconds))
    return rows
