"""Adds the drawings in photos, scans and PDFs to a world."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from arsketch.drawing.batch import Reading, read_pictures
from arsketch.errors import ArsketchError
from arsketch.frontends.world.store.folder import Entry, WorldFolder
from arsketch.frontends.world.store.photographs import is_photograph
from arsketch.frontends.world.store.submission import Submission, prepare
from arsketch.io.threads import map_ahead
from arsketch.recognition import Recognizer, find_objects


def add_pictures(
    folder: WorldFolder, paths: Iterable[str], recognizer: Recognizer
) -> Iterator[tuple[Reading, list[Entry | None]]]:
    """Each page or sheet once it is on the disk, with each thing's new entry, or None if it was there already."""
    for reading, submissions in map_ahead(partial(_prepared, recognizer), read_pictures(paths)):
        entries: list[Entry | None] = []
        for submission in submissions:
            entries.append(folder.submit(submission, beside=[one.id for one in entries if one]))
        yield reading, entries


def _prepared(recognizer: Recognizer, reading: Reading) -> tuple[Reading, list[Submission]]:
    picture, drawing = reading.picture, reading.drawing
    if picture is not None and drawing and not reading.on_sheet and is_photograph(picture, drawing):
        cause = f"{reading.name} seems to be a photograph and no drawing, so it is not kept."
        return replace(reading, error=ArsketchError(f"{cause} If it shows a drawing, crop it to the paper.")), []
    return reading, [prepare(*thing) for thing in find_objects(recognizer, drawing)]
