"""Adds the drawings in photos, scans and PDFs to a world."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from arsketch.drawing.batch import Reading, read_pictures
from arsketch.frontends.world.store.folder import Entry, WorldFolder
from arsketch.frontends.world.store.submission import prepare
from arsketch.recognition import Recognizer, find_objects


@dataclass(frozen=True, eq=False)
class Addition:
    """What became of one page or sheet. For each thing on it: its new entry, or None if it was there already."""

    reading: Reading
    entries: list[Entry | None]


def add_pictures(
    folder: WorldFolder, paths: Iterable[str], recognizer: Recognizer, is_narrowed: bool
) -> Iterator[Addition]:
    """Yields each once it is on the disk. A recogniser that `is_narrowed` may not know what is unfit for children."""
    for reading in read_pictures(paths):
        things = find_objects(recognizer, reading.drawing)
        yield Addition(reading, [folder.submit(prepare(*thing, folder.kids and is_narrowed)) for thing in things])
