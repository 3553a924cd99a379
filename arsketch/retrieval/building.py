"""Brings an index up to date with a folder."""

import os
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from arsketch.errors import ArsketchError
from arsketch.io.files import check_writable
from arsketch.io.images import list_pictures
from arsketch.labels import canonical_label
from arsketch.labels.category_folders import find_layout
from arsketch.retrieval.catalog import Catalog
from arsketch.retrieval.methods import DEFAULT_METHOD, Earlier, Method, load_method
from arsketch.retrieval.scanning import Scan, scan_pictures
from arsketch.retrieval.store import Store, open_store


@dataclass(frozen=True)
class Update:
    """The index now holds `sketches`. `read` pictures were new to it, and `removed` sketches have left it."""

    sketches: int
    labelled: int
    read: int
    removed: int
    blank: list[Path]
    unreadable: list[Path]


def update_index(folder: Path | str, path: Path | str, method: str | None = None) -> Update:
    """Make the index at `path`, or update it. A picture's label is the name of the subfolder that it is under.

    `method` is `net` for a new index, and stays as it was for an existing one.
    """
    folder, path = Path(folder), Path(path)
    if not folder.is_dir():
        raise ArsketchError(f"{folder} is not a folder. Give the folder that holds the pictures.")
    pictures = list_pictures(folder)
    if not pictures:
        raise ArsketchError(f"{folder} has no pictures. Give a folder with JPEG or PNG files in it or under it.")
    chosen = load_method(method) if method else None
    check_writable(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    is_new = not path.exists()

    with open_store(path, writing=True) as store:
        chosen = chosen or load_method(_method_so_far(store))
        if len(pictures) > chosen.most_sketches:
            raise ArsketchError(
                f"{folder} has {len(pictures):,} pictures, and the method {chosen.name} takes at most "
                f"{chosen.most_sketches:,}. Index a part of it."
            )
        scan = scan_pictures(folder, pictures, chosen, store)
        update = _finish(store, scan, chosen, _whereabouts(folder, path)) if scan.features else None
    if update is None:
        if is_new:
            path.unlink()
        raise ArsketchError(f"No picture in {folder} has a drawing that can be read. Save them as JPEG or PNG.")
    return update


def _finish(store: Store, scan: Scan, method: Method, whereabouts: dict[str, str]) -> Update:
    header, catalog, earlier, removed = store.header(), _catalog(scan), None, 0
    if header:
        before = Catalog.from_arrays(store.array, header["labels"])
        earlier = Earlier(store.array, before) if header["maker"] == method.maker else None
        removed = 0 if catalog.same_as(before) else int((before.rows_in(catalog) < 0).sum())
    arrays = None
    if not (earlier and catalog.same_as(earlier.catalog)):
        arrays = catalog.to_arrays() | method.learn(scan.features, catalog, earlier)
    header = {"method": method.name, "maker": method.maker, "labels": catalog.labels} | whereabouts
    store.finish(header, arrays, scan.names + scan.blank_names)
    return Update(len(catalog), int((catalog.targets >= 0).sum()), scan.read, removed, scan.blank, scan.unreadable)


def _method_so_far(store: Store) -> str:
    header = store.header()
    return header["method"] if header else (store.latest_maker() or DEFAULT_METHOD).split()[0]


def _catalog(scan: Scan) -> Catalog:
    paths = [PurePosixPath(os.fsdecode(name)) for name in scan.names]
    folder_of = find_layout(paths).categories
    label_of = {name: canonical_label(name) for name in set(folder_of.values())}
    return Catalog.of(scan.names, scan.digests, [label_of.get(folder_of.get(path, "")) for path in paths])


def _whereabouts(folder: Path, path: Path) -> dict[str, str]:
    folder, home = folder.resolve(), path.resolve().parent
    relative = Path(os.path.relpath(folder, home)) if folder.anchor == home.anchor else folder
    return {"folder": str(folder), "folder_from_index": relative.as_posix()}
