"""`arsketch recognize`"""

import json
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
    """Name the drawings in photos, scans, PDFs and digital sketches."""
    from arsketch.drawing import read_pictures
    from arsketch.drawing.preview import save_preview
    from arsketch.io.console import console
    from arsketch.io.images import pictures_in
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


def _in_words(answer: dict[str, Any]) -> str:
    guesses = ", ".join(f"{guess['label']} {guess['probability']:.0%}" for guess in answer["guesses"])
    others = [one["guesses"][0]["label"] + "?" * (one["status"] != "ok") for one in answer["objects"][1:]]
    also = f"; also {', '.join(others)}" if others else ""
    return {"ok": guesses, "unsure": f"unsure: {guesses}", "blank": "blank"}[answer["status"]] + also
