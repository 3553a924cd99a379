"""Adds the drawings in photos, scans and PDFs to a world."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from arsketch.drawing.batch import Reading, read_pictures
from arsketch.errors import ArsketchError
from arsketch.frontends.world.store.folder import Entry, WorldFolder
from arsketch.frontends.world.store.photographs import is_photograph
from arsketch.frontends.world.store.submission import prepare
from arsketch.recognition import Recognizer, find_objects


def add_pictures(
    folder: WorldFolder, paths: Iterable[str], recognizer: Recognizer
) -> Iterator[tuple[Reading, list[Entry | None]]]:
    """Each page or sheet once it is on the disk, with each thing's new entry, or None if it was there already."""
    for reading in read_pictures(paths):
        picture, drawing = reading.picture, reading.drawing
        if picture is not None and drawing and not reading.on_sheet and is_photograph(picture, drawing):
            cause = f"{reading.name} seems to be a photograph and no drawing, so it is not kept."
            yield replace(reading, error=ArsketchError(f"{cause} If it shows a drawing, crop it to the paper.")), []
            continue
        entries: list[Entry | None] = []
        for thing in find_objects(recognizer, drawing):
            entries.append(folder.submit(prepare(*thing), beside=[one.id for one in entries if one]))
        yield reading, entries
