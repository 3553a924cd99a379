"""`arsketch evaluate`"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from arsketch.cli.options import Json, RecognizerName

Data = Annotated[
    Path, typer.Argument(metavar="DIR", help="A folder of pictures per category, a zip of one, or Quick, Draw! ndjson.")
]
PerCategory = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Use a fixed random sample of N from each category.")
]


def evaluate(
    data: Data,
    recognizer: RecognizerName = None,
    per_category: PerCategory = None,
    photos: Annotated[
        bool, typer.Option("--photos", help="Ordinary photographs; implied by a recogniser trained on them.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Measure a recogniser on labelled drawings."""
    from arsketch.lab import evaluation

    result = evaluation.evaluate(data, recognizer, per_category, photos)
    typer.echo(json.dumps(asdict(result.accuracy)) if as_json else result.accuracy)
    raise typer.Exit(1 if result.dataset.unreadable else 0)
