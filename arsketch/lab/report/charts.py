"""The charts' data and scales. Places are percentages: a chart fits any width, and its text does not shrink."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from arsketch.lab.report.results import Result, grouped
from arsketch.lab.trials import NEVER

MAX_TICKS = 7


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: list[float]
    log: bool = False

    def at(self, value: float) -> float:
        """0 at the low end and 100 at the high one."""
        low, high, place = map(math.log if self.log else float, (self.low, self.high, value))
        return round(100 * (place - low) / (high - low), 2) if high > low else 50


def accuracy_axis(values: Iterable[float | None], steps: int = 5) -> Axis:
    """Round percentages that enclose the values."""
    known = [100 * value for value in values if value is not None]
    for step in (1, 2, 5, 10, 20, 25):
        low, high = max(0, math.ceil(min(known) / step) - 1), min(100 // step, math.floor(max(known) / step) + 1)
        if high - low <= steps:
            break
    return Axis(low * step / 100, high * step / 100, [tick * step / 100 for tick in range(low, high + 1)])


def value_axis(values: Iterable[float], log: bool | None = None) -> Axis:
    """With ticks at the values themselves; logarithmic if they are spaced more evenly so."""
    found = sorted(set(values))
    if log is None:
        log = len(found) > 2 and found[0] > 0 and _unevenness(np.log(found)) < _unevenness(np.array(found))
    axis = Axis(found[0], found[-1], [found[0]], log)
    for value in found[1:]:
        room = axis.at(value) - axis.at(axis.ticks[-1]), 100 - axis.at(value)
        if value == found[-1] or min(room) >= 80 / MAX_TICKS:
            axis.ticks.append(value)
    return axis


def _unevenness(values: np.ndarray) -> float:
    return float(np.diff(values).max() / np.ptp(values))


@dataclass(frozen=True)
class Point:
    """The mean over the folds, their least and greatest, and the thesis's figure."""

    x: float
    y: float
    low: float
    high: float
    thesis: float | None = None


@dataclass(frozen=True)
class Curves:
    """`marked` holds the x of the points that get a dot, and a column in the table."""

    lines: dict[str, list[Point]]
    x: Axis
    y: Axis
    marked: list[float]


def box_plot(results: Sequence[Result]) -> tuple[Axis, list[tuple[Result, list[float]]]]:
    """The axis, and each result with its least value, its quartiles and its greatest."""
    axis = accuracy_axis((value for result in results for value in (*result.accuracies, result.thesis)), steps=4)
    return axis, [(result, np.percentile(result.accuracies, [0, 25, 50, 75, 100]).tolist()) for result in results]


def sweep_curves(results: Sequence[Result]) -> Curves:
    return _curves({"accuracy": [_point(result.first.value or 0, result) for result in results]})


def size_curves(results: Sequence[Result]) -> Curves:
    lines = grouped(results, lambda result: result.first.variant)
    points = {name: [_point(result.first.train_size, result) for result in line] for name, line in lines.items()}
    return _curves(points, log=False)


def most_guesses(result: Result) -> int:
    """The k past which nothing more is gained."""
    return 1 + max(int(trial.ranks[trial.ranks < NEVER].max(initial=0)) for trial in result.trials)


def top_k_curves(results: Sequence[Result]) -> Curves:
    most = max(2, *map(most_guesses, results))
    round_ks = [k for power in range(6) for k in (10**power, 2 * 10**power, 5 * 10**power) if k <= most]
    ks = sorted({*np.geomspace(1, most, 60).round().astype(int).tolist(), *round_ks})
    lines = {r.first.variant if len(results) > 1 else r.name: [_point(k, r, k) for k in ks] for r in results}
    y = accuracy_axis([1, *(point.low for line in lines.values() for point in line)], steps=6)
    return Curves(lines, Axis(1, most, round_ks, log=True), y, round_ks)


def _point(x: float, result: Result, k: int | None = None) -> Point:
    folds = [trial.top(k or 1) for trial in result.trials]
    return Point(x, float(np.mean(folds)), min(folds), max(folds), None if k else result.thesis)


def _curves(lines: dict[str, list[Point]], log: bool | None = None) -> Curves:
    points = [point for line in lines.values() for point in line]
    y = accuracy_axis((value for point in points for value in (point.low, point.high, point.thesis)), steps=7)
    ordered = {name: sorted(line, key=lambda point: point.x) for name, line in lines.items()}
    xs = sorted({point.x for point in points})
    return Curves(ordered, value_axis(xs, log), y, xs)
