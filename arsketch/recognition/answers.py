"""The JSON that `recognize --json` prints and `POST /api/recognize` returns."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from arsketch.drawing.batch import Reading, json_place
from arsketch.errors import ArsketchError
from arsketch.recognition.objects import Found
from arsketch.recognition.recognizer import Recognition


def answer_for(reading: Reading, found: Sequence[Found]) -> dict[str, Any]:
    """`found` is what `find_objects` yields for its drawing."""
    main = found[0][1] if found else Recognition("blank", [])
    objects = [{"box": _in_file(thing.box, reading), **asdict(recognition)} for thing, recognition in found]
    return _without_things(reading) | {"sheet": reading.on_sheet, **asdict(main), "objects": objects}


def error_for(reading: Reading, error: ArsketchError) -> dict[str, Any]:
    return _without_things(reading) | {"error": str(error)}


def _in_file(box: Sequence[int] | None, reading: Reading) -> list[int] | None:
    """The box in the file's own pixels, although a large picture is read smaller."""
    return [round(edge * reading.reduction) for edge in box] if box else None


def _without_things(reading: Reading) -> dict[str, Any]:
    place = json_place(reading.path, reading.page, reading.sheet_number)
    return place | {"status": "error", "sheet": False, "guesses": [], "objects": []}
