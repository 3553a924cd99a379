"""Options that several commands share."""

from typing import Annotated

import typer


def _split(values: list[str] | None) -> list[str]:
    return [name.strip() for value in values or () for name in value.split(",") if name.strip()]


def _names(help_text: str) -> typer.models.OptionInfo:
    return typer.Option(metavar="A,B…", callback=_split, help=help_text)


RecognizerName = Annotated[
    str | None,
    typer.Option("--recognizer", metavar="R", help="net (the default), large, full, or a file from `train`."),
]
Only = Annotated[list[str] | None, _names("Choose among these categories only.")]
Exclude = Annotated[list[str] | None, _names("Never choose these categories.")]
Words = Annotated[list[str] | None, _names("Any words as the categories; uses the large recogniser.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
