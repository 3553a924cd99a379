"""An index, opened for searching."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from arsketch.drawing import Drawing
from arsketch.drawing.batch import describe_place
from arsketch.errors import ArsketchError
from arsketch.io.arguments import Count, checked
from arsketch.retrieval.building import collection_folder, renew
from arsketch.retrieval.catalog import Catalog
from arsketch.retrieval.methods import Method, Searcher, load_method
from arsketch.retrieval.retention import relative_name
from arsketch.retrieval.store import Store, StoreUnavailable, open_store
from arsketch.retrieval.thumbnails import unpack_thumbnail


@dataclass(frozen=True)
class Match:
    """`distance` is 0 for the very same drawing. Its scale is the method's own."""

    path: Path
    label: str | None
    distance: float
    digest: bytes = field(default=b"", repr=False)
    page: int = 1
    sheet_number: int = 1

    @property
    def place(self) -> str:
        """Such as " (page 2)", to follow the path; empty for a file's first drawing."""
        return describe_place(*(number if number > 1 else None for number in (self.page, self.sheet_number)))


@dataclass(frozen=True, eq=False)
class Index:
    """`folder` is the one last indexed. It holds no file open, and any thread may use it."""

    path: Path
    folder: Path
    method: str
    catalog: Catalog = field(repr=False)
    searcher: Searcher = field(repr=False)

    def __len__(self) -> int:
        return len(self.catalog)

    @checked
    def search(self, drawing: Drawing | None, top: Count = 10) -> list[Match]:
        """At most `top` sketches, the nearest first; none for a blank picture."""
        if drawing is None or top < 1:
            return []
        rows, distances = self.searcher.nearest(drawing.sketch, min(top, len(self)))
        return [self.match(row, distance) for row, distance in zip(rows.tolist(), distances.tolist(), strict=True)]

    def match(self, row: int, distance: float = 0.0) -> Match:
        path = Path(os.path.normpath(self.folder / self.catalog.name(row)))
        label, digest = self.catalog.label(self.searcher.targets[row]), self.catalog.digests[row].tobytes()
        return Match(path, label, distance, digest, *self.catalog.details[row, :2].tolist())

    def check_output(self, path: Path) -> None:
        """Refuse to write over a picture of the collection."""
        if path.exists():
            name = os.fsencode(relative_name(path.resolve(), self.folder))
            if b"\0" + name + b"\0" in b"\0" + self.catalog.names.tobytes():
                raise ArsketchError(f"{path} is one of the collection's pictures. Choose another name.")

    @checked
    def thumbnail(self, match: Match) -> np.ndarray:
        """(224, 224, 3) uint8 RGB: the drawing on white, as it was when indexed."""
        with open_store(self.path) as store:
            return unpack_thumbnail(store.thumbnail(match.digest))


@checked
def open_index(path: Path | str) -> Index:
    """Open a file that `arsketch index` or `update_index` wrote. One from another network is renewed first."""
    path = Path(path)
    with open_store(path) as store:
        header = store.header()
        if header is None:
            raise ArsketchError(f"{path} is not finished. Run the same `arsketch index` again; it goes on from there.")
        method = load_method(header["method"])
        if header["maker"] == method.method_id:
            return _load(path, store, method)
    try:
        return _renew_and_load(path, method, in_a_copy=False)
    except StoreUnavailable:
        return _renew_and_load(path, method, in_a_copy=True)


def _renew_and_load(path: Path, method: Method, in_a_copy: bool) -> Index:
    with open_store(path, writing=True, in_a_copy=in_a_copy) as store:
        renew(store, method)
        return _load(path, store, method)


def _load(path: Path, store: Store, method: Method) -> Index:
    folder, catalog = collection_folder(path, store.header() or {}), store.catalog()
    return Index(path.absolute(), folder, method.name, catalog, method.open(store.array, catalog))
