"""`arsketch recognize`"""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from arsketch.cli.options import Exclude, Json, Only, Pictures, RecognizerName, Words
from arsketch.errors import ArsketchError
from arsketch.io.terminal import one_line

if TYPE_CHECKING:
    from arsketch.drawing.batch import Reading
    from arsketch.retrieval import Match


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
    """Name the drawings in photos, scans, PDFs and digital sketches."""
    from arsketch.drawing import read_pictures
    from arsketch.drawing.preview import save_preview
    from arsketch.io.console import console
    from arsketch.recognition import find_objects, load_recognizer
    from arsketch.recognition.answers import answer_for, error_for

    loaded = load_recognizer(recognizer, only=only or (), exclude=exclude or (), words=words or ())
    failed = False
    for reading in read_pictures(pictures_in(paths), loaded.photos):
        try:
            if reading.error:
                raise reading.error
            found = list(find_objects(loaded, reading.drawing, top=top))
            if show and reading.picture is not None:
                things = [thing for thing, _ in found]
                save_preview(reading.picture, things, show, Path(reading.path).stem + reading.place)
            answer = answer_for(reading, found)
        except ArsketchError as error:
            console.print(str(error))
            failed, answer = True, error_for(reading, error)
        if as_json:
            print(json.dumps(answer), flush=True)
        elif answer["status"] != "error":
            print(f"{one_line(reading.name)}: {_in_words(answer)}")
    if failed:
        raise typer.Exit(1)


def json_place(found: "Reading | Match") -> dict[str, Any]:
    """The JSON keys that say where a drawing is."""
    return {"path": str(found.path), "page": found.page, "sheet_number": found.sheet_number}


def pictures_in(paths: list[str]) -> Iterator[str]:
    from arsketch.io.images import list_pictures

    for path in paths:
        # A folder with no pictures stays as it is, and is reported like any other path that cannot be read.
        found = list_pictures(Path(path)) if os.path.isdir(path) else []  # noqa: PTH112 (Path.is_dir can raise)
        yield from [str(picture) for picture in found] or [path]


def _in_words(answer: dict[str, Any]) -> str:
    guesses = ", ".join(f"{guess['label']} {guess['probability']:.0%}" for guess in answer["guesses"])
    others = [one["guesses"][0]["label"] + "?" * (one["status"] != "ok") for one in answer["objects"][1:]]
    also = f"; also {', '.join(others)}" if others else ""
    return {"ok": guesses, "unsure": f"unsure: {guesses}", "blank": "blank"}[answer["status"]] + also
