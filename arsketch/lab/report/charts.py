"""The report's charts, drawn with Matplotlib. Importing it is slow, so only `write_report` imports this module."""

import io
import re
import textwrap
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import cast

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator, PercentFormatter

from arsketch.lab.report.results import Result, grouped, max_useful_k

COLORS = ("#2b62d9", "#e58a1f", "#12957d", "#d4486b", "#8460cf", "#52b3e0", "#8a9b2d", "#8791a5")
INK, SOFT, RULE, GREY, THESIS = "#1d2433", "#5d6678", "#e7e5df", "#8791a5", "#a8500b"
THESIS_MARKER: dict = {"linestyle": "", "marker": "D", "markersize": 5, "markerfacecolor": "white", "zorder": 4}
MAX_TICKS = 8
STYLE = {
    "svg.fonttype": "none",  # text stays text, in the page's font
    "svg.hashsalt": "arsketch",  # the same results give the same page
    "text.parse_math": False,
    "font.size": 9.5,
    "text.color": INK,
    "axes.labelcolor": SOFT,
    "axes.axisbelow": True,
    "grid.color": RULE,
    "xtick.color": SOFT,
    "ytick.color": SOFT,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    **{f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")},
}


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
    """`marked` holds the x of the points that get a dot, and a row in the table."""

    lines: dict[str, list[Point]]
    marked: list[float]
    log: bool = False


def sweep_curves(results: Sequence[Result]) -> Curves:
    """On a log scale if that spaces the values more evenly."""
    points = sorted((_point(result.first.value or 0, result) for result in results), key=lambda point: point.x)
    xs = np.unique([point.x for point in points])
    log = len(xs) > 2 and xs[0] > 0 and _largest_gap(np.log(xs)) < _largest_gap(xs)
    return Curves({"accuracy": points}, xs.tolist(), bool(log))


def size_curves(results: Sequence[Result]) -> Curves:
    lines = grouped(results, lambda result: result.first.variant)
    points = {name: [_point(result.first.train_size, result) for result in line] for name, line in lines.items()}
    return Curves(points, sorted({result.first.train_size for result in results}))


def top_k_curves(results: Sequence[Result]) -> Curves:
    last = max(2, *map(max_useful_k, results))
    round_ks = [k for power in range(6) for k in (10**power, 2 * 10**power, 5 * 10**power) if k <= last]
    ks = sorted({*np.geomspace(1, last, 60).round().astype(int).tolist(), *round_ks})
    lines = {r.first.variant if len(results) > 1 else r.name: [_point(k, r, k) for k in ks] for r in results}
    return Curves(lines, round_ks, log=True)


def _point(x: float, result: Result, k: int | None = None) -> Point:
    folds = [trial.top(k or 1) for trial in result.trials]
    return Point(x, float(np.mean(folds)), min(folds), max(folds), None if k else result.thesis)


def _largest_gap(values: np.ndarray) -> float:
    return float(np.diff(values).max() / np.ptp(values))


def line_chart(curves: Curves, x_label: str) -> Axes:
    axes = Figure((4.5, 2.7), layout="constrained").subplots()
    for number, points in enumerate(curves.lines.values()):
        x, y, low, high, thesis = np.array([(p.x, p.y, p.low, p.high, p.thesis) for p in points], float).T
        color = COLORS[number % len(COLORS)]
        axes.fill_between(x, low, high, color=color, alpha=0.14, linewidth=0)
        axes.plot(x, y, "o-", color=color, markevery=np.isin(x, curves.marked), markeredgecolor="white", clip_on=False)
        axes.plot(x, thesis, color=color, **THESIS_MARKER)
    axes.set(xscale="log" if curves.log else "linear", xlabel=x_label + ", on a log scale" * curves.log)
    axes.set_xticks(curves.marked[:: -(-len(curves.marked) // MAX_TICKS)])
    axes.xaxis.set(major_formatter=FuncFormatter(lambda value, _: f"{value:,g}"), minor_locator=NullLocator())
    _accuracy_axis(axes, "y")
    return axes


def box_plot(results: Sequence[Result]) -> Axes:
    axes = _rows([result.first.variant for result in results], [f"{result.accuracy:.1%}" for result in results])
    best = max(result.accuracy for result in results)
    for row, result in enumerate(results):
        color = COLORS[0] if result.accuracy == best else GREY
        line = {"color": color, "clip_on": False}
        axes.boxplot(
            [result.accuracies],
            positions=[row],
            orientation="horizontal",
            whis=(0, 100),
            widths=0.5,
            showfliers=False,
            manage_ticks=False,
            patch_artist=True,
            boxprops={"edgecolor": color, "facecolor": (color, 0.3)},
            whiskerprops=line,
            capprops=line,
            medianprops=line | {"linewidth": 2},
        )
        if result.thesis is not None:
            axes.plot(result.thesis, row, color=THESIS, **THESIS_MARKER)
            beside: dict = {
                "xycoords": ("axes fraction", "data"),
                "textcoords": "offset points",
                "va": "center_baseline",
            }
            axes.annotate(f"{result.thesis:.1%}", (1, row), (48, 0), color=THESIS, **beside)
    _accuracy_axis(axes, "x")
    return axes


def time_bars(results: Sequence[Result], steps: Sequence[str]) -> Axes:
    seconds = np.array([[result.seconds.get(step, 0) for step in steps] for result in results])
    axes = _rows([result.first.variant for result in results], list(map(_duration, seconds.sum(axis=1))))
    for number, (widths, ends) in enumerate(zip(seconds.T, seconds.cumsum(axis=1).T, strict=True)):
        axes.barh(range(len(results)), widths, 0.55, left=ends - widths, color=COLORS[number % len(COLORS)])
    axes.set(xticks=[], xmargin=0)
    return axes


def _rows(names: Sequence[str], values: Sequence[str]) -> Axes:
    """A chart with a row for each name, from the top, and each row's value at its right."""
    names = [textwrap.fill(name, 22, max_lines=2, placeholder="…") for name in names]
    axes = Figure((4.9, 0.35 + 0.36 * len(names)), layout="constrained").subplots()
    axes.set_yticks(range(len(names)), names, color=INK)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.secondary_yaxis("right").set_yticks(range(len(names)), values, color=INK)
    axes.child_axes[0].spines[:].set_visible(False)
    return axes


def _accuracy_axis(axes: Axes, name: str) -> None:
    """In whole percent, around the data but never far beyond 0 and 100."""
    axis = getattr(axes, f"{name}axis")
    low, high = axis.get_data_interval()
    margin = max(0.06 * (high - low), 0.011)
    axes.set(**{f"{name}lim": (max(low - margin, -0.1 * margin), min(high + margin, 1 + 0.1 * margin))})
    bins = min(5, int((min(high + margin, 1) - max(low - margin, 0)) * 100))
    axis.set(
        major_locator=MaxNLocator(bins, steps=[1, 2, 5, 10], min_n_ticks=1), major_formatter=PercentFormatter(1, 0)
    )
    axis.grid(True)


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.{2 if seconds < 1 else 1 if seconds < 10 else 0}f} s"
    return f"{seconds / 60:.1f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"


def styled() -> AbstractContextManager:
    """Charts must be made and saved inside this. It overrides the user's own Matplotlib settings."""
    return matplotlib.style.context(["default", STYLE])


def to_svg(axes: Axes) -> str:
    """An element to put straight into the page, which needs no prologue, namespaces, styles or group ids."""
    file = io.StringIO()
    cast(Figure, axes.figure).savefig(
        file, format="svg", transparent=True, metadata=dict.fromkeys(("Creator", "Date", "Format", "Type"))
    )
    svg = file.getvalue()
    return re.sub(r' xmlns(:\w+)?="[^"]*"|(?<=<g) id="[^"]*"|<style.*?</style>', "", svg[svg.index("<svg") :])
