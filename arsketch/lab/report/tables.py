"""The report's figures as CSV. Accuracies run from 0 to 1."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

from arsketch.io.files import atomic_path
from arsketch.lab.report.categories import Category
from arsketch.lab.report.results import Result, max_useful_k
from arsketch.lab.trials import Trial

TABLES = ("trials.csv", "top-k.csv", "categories.csv", "confusions.csv")
HEADINGS = (b"experiment,group,variant,", b"k,accuracy", b"category,tested,right,", b"category,guess,count")


def write_tables(folder: Path, trials: Sequence[Trial], best: Result, categories: Sequence[Category]) -> None:
    trials_file, top_k_file, categories_file, confusions_file = (folder / name for name in TABLES)
    fields = ("experiment", "group", "variant", "value", "fold", "train_size", "thesis", "accuracy")
    steps = dict.fromkeys(step for trial in trials for step in trial.seconds)
    _write(
        trials_file,
        [*fields, "top5", "tested", *(f"seconds_{step}" for step in steps)],
        (
            [
                *(getattr(trial, name) for name in fields),
                trial.top(5),
                len(trial.tested),
                *map(trial.seconds.get, steps),
            ]
            for trial in trials
        ),
    )
    _write(top_k_file, ["k", "accuracy"], ([k, best.top(k)] for k in range(1, max_useful_k(best) + 1)))
    _write(
        categories_file,
        ["category", "tested", "right", "accuracy"],
        ([category.label, category.tested, len(category.right), category.accuracy] for category in categories),
    )
    _write(
        confusions_file,
        ["category", "guess", "count"],
        ([category.label, *confusion] for category in categories for confusion in category.confusions),
    )


def _write(path: Path, header: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    # Excel reads UTF-8 only after a byte order mark.
    with atomic_path(path) as partial, partial.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        csv.writer(file).writerows(map(_cell, row) for row in (header, *rows))


def _cell(value: object) -> object:
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"  # or a spreadsheet would run it as a formula
    return f"{value:.6g}" if isinstance(value, float) else value
