"""`arsketch recognize`"""

import json
import os
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from arsketch.cli.options import Exclude, Json, Only, Pictures, RecognizerName, Words
from arsketch.errors import ArsketchError
from arsketch.io.terminal import one_line


def recognize(
    paths: Pictures,
    recognizer: RecognizerName = None,
    top: Annotated[int, typer.Option(min=1, metavar="K", help="How many guesses to give.")] = 5,
    only: Only = None,
    exclude: Exclude = None,
    words: Words = None,
    show: Annotated[Path | None, typer.Option(metavar="DIR", help="Save what was seen in each picture.")] = None,
    as_json: Json = False,
) -> None:
    """Name the drawings in photos, scans and digital sketches."""
    from arsketch.drawing import read_pictures
    from arsketch.drawing.preview import save_preview
    from arsketch.io.console import console
    from arsketch.recognition import load_recognizer

    loaded = load_recognizer(recognizer, only=only or (), exclude=exclude or (), words=words or ())
    failed = False
    for path, reading in read_pictures(pictures_in(paths), loaded.photos):
        answer: dict[str, Any] = {"path": path, "status": "error", "sheet": False, "guesses": []}
        try:
            seen = reading.result()
            if show:
                save_preview(seen.picture, seen.drawing, show, Path(path).stem)
            answer |= {"sheet": seen.on_sheet, **asdict(loaded.recognize(seen.drawing, top))}
        except ArsketchError as error:
            console.print(str(error))
            failed, answer["error"] = True, str(error)
        if as_json:
            print(json.dumps(answer), flush=True)
        elif answer["status"] != "error":
            typer.echo(_in_words(answer))
    if failed:
        raise typer.Exit(1)


def pictures_in(paths: list[str]) -> Iterator[str]:
    from arsketch.io.images import list_pictures

    for path in paths:
        # A folder with no pictures stays as it is, and is reported like any other path that cannot be read.
        found = list_pictures(Path(path)) if os.path.isdir(path) else []  # noqa: PTH112 (Path.is_dir can raise)
        yield from [str(picture) for picture in found] or [path]


def _in_words(answer: dict[str, Any]) -> str:
    guesses = ", ".join(f"{guess['label']} {guess['probability']:.0%}" for guess in answer["guesses"])
    verdict = {"ok": guesses, "unsure": f"unsure: {guesses}", "blank": "blank"}[answer["status"]]
    return f"{one_line(answer['path'])}: {verdict}"
