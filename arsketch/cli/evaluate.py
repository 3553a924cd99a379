"""`arsketch evaluate`"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from arsketch.cli.options import Json, RecognizerName


def evaluate(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Holds a folder of pictures per category.")],
    recognizer: RecognizerName = None,
    as_json: Json = False,
) -> None:
    """Measure a recogniser on labelled drawings."""
    from arsketch.lab.datasets import Example, list_examples, read_examples
    from arsketch.lab.evaluation import accuracy
    from arsketch.recognition import load_recognizer

    examples = list_examples(folder)
    loaded = load_recognizer(recognizer)
    unreadable: list[Example] = []
    drawings = read_examples(examples, "Evaluating", unreadable)
    result = accuracy((loaded.recognize(drawing), label) for drawing, label in drawings)
    typer.echo(json.dumps(asdict(result)) if as_json else result)
    raise typer.Exit(1 if unreadable else 0)
