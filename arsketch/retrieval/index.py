"""An index, opened for searching."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from arsketch.drawing import Drawing
from arsketch.errors import ArsketchError
from arsketch.retrieval.catalog import Catalog
from arsketch.retrieval.methods import Finder, load_method
from arsketch.retrieval.store import open_store
from arsketch.retrieval.thumbnails import unpack_thumbnail


@dataclass(frozen=True)
class Match:
    """`distance` is 0 for the very same drawing. Its scale is the method's own."""

    path: Path
    label: str | None
    distance: float
    digest: bytes = field(default=b"", repr=False)


@dataclass(frozen=True, eq=False)
class Index:
    """It holds no file open, and any thread may use it."""

    path: Path
    folder: Path
    method: str
    catalog: Catalog = field(repr=False)
    finder: Finder = field(repr=False)

    def __len__(self) -> int:
        return len(self.catalog)

    def search(self, drawing: Drawing | None, top: int = 10) -> list[Match]:
        """At most `top` sketches, the nearest first; none for a blank picture."""
        if drawing is None or top < 1:
            return []
        rows, distances = self.finder.nearest(drawing.sketch, min(top, len(self)))
        return [self.match(row, distance) for row, distance in zip(rows.tolist(), distances.tolist(), strict=True)]

    def match(self, row: int, distance: float = 0.0) -> Match:
        path, label = self.folder / self.catalog.name(row), self.catalog.label(self.finder.targets[row])
        return Match(path, label, distance, self.catalog.digests[row].tobytes())

    def check_output(self, path: Path) -> None:
        """Refuse to write over a picture of the collection."""
        if path.exists() and path.resolve().is_relative_to(self.folder):
            name = os.fsencode(path.resolve().relative_to(self.folder).as_posix())
            if b"\0" + name + b"\0" in b"\0" + self.catalog.names.tobytes():
                raise ArsketchError(f"{path} is one of the collection's pictures. Choose another name.")

    def thumbnail(self, match: Match) -> np.ndarray:
        """(224, 224, 3) uint8 RGB: the drawing on white, as it was when indexed."""
        with open_store(self.path) as store:
            return unpack_thumbnail(store.thumbnail(match.digest))


def open_index(path: Path | str) -> Index:
    """Open a file that `arsketch index` or `update_index` wrote."""
    path = Path(path)
    with open_store(path) as store:
        header = store.header()
        if header is None:
            raise ArsketchError(f"{path} is not finished. Run the same `arsketch index` again; it goes on from there.")
        folder, method = _folder(path, header), load_method(header["method"])
        if header["maker"] != method.maker:
            raise ArsketchError(
                f"{path} was made with other weights than this arsketch has, and would give wrong answers. "
                f'Renew it with `arsketch index "{folder}" -o "{path}"`.'
            )
        catalog = Catalog.from_arrays(store.array, header["labels"])
        return Index(path.absolute(), folder, header["method"], catalog, method.open(store.array, catalog))


def _folder(path: Path, header: dict[str, Any]) -> Path:
    """Where the collection was, unless it has moved along with the index."""
    was, beside = Path(header["folder"]), path.parent / header["folder_from_index"]
    return beside.resolve() if not was.is_dir() and beside.is_dir() else was
