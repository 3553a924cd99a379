"""`arsketch evaluate`"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from arsketch.cli.options import Data, Json, PerCategory, RecognizerName


def evaluate(
    data: Data,
    recognizer: RecognizerName = None,
    per_category: PerCategory = None,
    photos: Annotated[
        bool, typer.Option("--photos", help="Ordinary photographs; implied by a recogniser trained on them.")
    ] = False,
    report: Annotated[Path | None, typer.Option(metavar="DIR", help="Write report.html and CSV files here.")] = None,
    as_json: Json = False,
) -> None:
    """Measure a recogniser on labelled drawings."""
    from arsketch.io.console import console
    from arsketch.lab import evaluation

    if report:
        from arsketch.lab.report import check_report_folder, write_report

        check_report_folder(report)
    result = evaluation.evaluate(data, recognizer, per_category, photos)
    typer.echo(json.dumps(asdict(result.accuracy)) if as_json else result.accuracy)
    if report:
        title = f"Evaluation of {result.trial.variant}"
        sample = f" A fixed random sample of at most {per_category} a category was used." if per_category else ""
        method = (
            f"{result.accuracy}.{sample} A blank picture, or a category that the recogniser lacks, counts as wrong."
        )
        console.print(f"Wrote {write_report(report, title, method, result.dataset, [result.trial])}")
    raise typer.Exit(1 if result.dataset.unreadable else 0)
