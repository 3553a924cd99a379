"""An experiment's outcome in a line for each variant."""

from collections.abc import Iterable
from dataclasses import dataclass

from arsketch.lab.report.results import group_results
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
    return [
        Row(
            result.first.group,
            result.first.variant,
            result.first.train_size,
            result.accuracy,
            min(result.accuracies),
            max(result.accuracies),
            result.thesis,
            sum(result.seconds.values()),
        )
        for result in group_results(trials)
    ]
