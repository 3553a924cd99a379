"""Reads every drawing in picture files: each page of a file, and each sheet on a page."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from arsketch.drawing.drawing import Drawing
from arsketch.drawing.reading import read_photo_sheets
from arsketch.errors import ArsketchError
from arsketch.io.images import Page, load_pages
from arsketch.io.threads import map_ahead


@dataclass(frozen=True, eq=False)
class Reading:
    """One sheet on one page of a file, or the whole page if it shows no sheet. Both numbers count from 1.

    `picture` is the page, (h, w, 3) uint8 RGB. `drawing` is None if it is blank, or if there is an `error`.
    `place` is what tells it from the file's other readings, such as " (page 2, sheet 1)", or else empty.
    `reduction` is the page's.
    """

    path: str | Path
    page: int
    sheet_number: int
    place: str
    picture: np.ndarray | None = None
    drawing: Drawing | None = None
    on_sheet: bool = False
    error: ArsketchError | None = None
    reduction: float = 1.0

    @property
    def name(self) -> str:
        return f"{self.path}{self.place}"


def read_file(path: str | Path, photos: bool = False, content: bytes | None = None) -> Iterator[Reading]:
    """At least one reading, on the calling thread. With `content`, `path` is only its name."""
    for page in load_pages(Path(path), content):
        yield from read_page(path, page, photos)


def read_pictures(paths: Iterable[str | Path], photos: bool = False) -> Iterator[Reading]:
    """`read_file` for each path in order, on several cores and a few pages ahead of the caller."""
    # Decoded one at a time, since the largest pictures take most of the memory allowed.
    pages = ((path, page) for path in paths for page in load_pages(Path(path)))
    for readings in map_ahead(lambda named: read_page(*named, photos), pages):
        yield from readings


def describe_place(page: int | None, sheet_number: int | None) -> str:
    """Such as " (page 2, sheet 1)", to follow a file's name. What is None is left out."""
    parts = [f"{word} {number}" for word, number in (("page", page), ("sheet", sheet_number)) if number]
    return f" ({', '.join(parts)})" if parts else ""


def json_place(path: str | Path, page: int, sheet_number: int) -> dict[str, Any]:
    """The keys by which every JSON answer says where a drawing is."""
    return {"path": str(path), "page": page, "sheet_number": sheet_number}


def read_page(path: str | Path, page: Page, photos: bool) -> list[Reading]:
    shown_page = page.number if page.count > 1 else None
    if isinstance(page.picture, ArsketchError):
        return [Reading(path, page.number, 1, describe_place(shown_page, None), error=page.picture)]
    drawings, on_sheet = read_photo_sheets(page.picture, photos)
    readings = []
    for number, drawing in enumerate(drawings, 1):
        place = describe_place(shown_page, number if len(drawings) > 1 else None)
        readings.append(
            Reading(path, page.number, number, place, page.picture, drawing, on_sheet, None, page.reduction)
        )
    return readings
