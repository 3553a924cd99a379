"""An experiment's results as one self-contained HTML page, and as CSV. They are shared, so they name no file."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from arsketch.errors import ArsketchError
from arsketch.io.files import atomic_path, check_writable, is_foreign
from arsketch.lab.datasets import Dataset
from arsketch.lab.report.categories import rank_categories, thumbnail
from arsketch.lab.report.results import Result, group_results, grouped
from arsketch.lab.report.tables import HEADINGS, TABLES, write_tables
from arsketch.lab.trials import Trial

CATEGORIES_SHOWN = 6  # at each end


def check_report_folder(folder: Path) -> None:
    """Refuse, before the work, a folder that cannot be written or in which a report would replace the user's files."""
    check_writable(folder / "report.html")
    for name, mark in zip(("report.html", *TABLES), (b'class="brand">arsketch', *HEADINGS), strict=True):
        if is_foreign(folder / name, mark):
            raise ArsketchError(f"{folder / name} is not from an arsketch report. Move it, or choose another folder.")


def write_report(folder: Path, title: str, method: str, dataset: Dataset, trials: Sequence[Trial]) -> Path:
    """Write report.html, which is returned, and the CSV files. `method` is plain text; blank lines part paragraphs."""
    from arsketch.lab.report import charts

    results = group_results(trials)
    if not results:
        raise ArsketchError("No trial has finished, so there is nothing to report. Run the experiment first.")
    best = max(results, key=lambda result: result.accuracy)
    categories = rank_categories(dataset, best)
    shown = min(CATEGORIES_SHOWN, len(categories) // 2)
    sizes = [result for result in results if result.first.experiment == "sizes"]
    largest = [line[-1] for line in grouped(sizes, lambda result: result.first.variant).values()]
    timed = [result for result in results if result.seconds and (result not in sizes or result in largest)]
    sweeps = _groups(results, "sweep")
    numeric = {name for name, group in sweeps.items() if all(result.first.value is not None for result in group)}
    template = _environment().get_template("page.html")
    with charts.styled():
        page = template.render(
            charts=charts,
            title=title,
            method=method,
            dataset=dataset,
            results=results,
            best=best,
            study=_groups(results, "study"),
            sweeps={name: charts.sweep_curves(group) for name, group in sweeps.items() if name in numeric},
            choices={name: group for name, group in sweeps.items() if name not in numeric},
            sizes=charts.size_curves(sizes) if sizes else None,
            top_k=charts.top_k_curves(largest if best in largest else [best]),
            categories=categories,
            strongest=categories[: min(CATEGORIES_SHOWN, len(categories) - shown)],
            weakest=[category for category in categories[::-1][:shown] if category.wrong],
            thumbnail=partial(thumbnail, dataset),
            times=grouped(timed, _time_heading),
            steps=list(dict.fromkeys(step for result in timed for step in result.seconds)),
            tables=TABLES,
        )
    write_tables(folder, trials, best, categories)
    with atomic_path(folder / "report.html") as unfinished:
        unfinished.write_text(page, encoding="utf-8", errors="replace")
    return folder / "report.html"


def _groups(results: list[Result], experiment: str) -> dict[str, list[Result]]:
    return grouped((one for one in results if one.first.experiment == experiment), lambda one: one.first.group)


def _time_heading(result: Result) -> str:
    trial = result.first
    headings = {"sweep": f"sweep of {trial.group}", "sizes": "at the largest training size"}
    return headings.get(trial.experiment, trial.group)


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {
        "percent": _percent,
        "number": lambda value: f"{value:,g}" if isinstance(value, float) else f"{value:,}",
    }
    return environment


def _percent(share: float, digits: int = 1) -> str:
    return f"{share:.{digits}%}"
