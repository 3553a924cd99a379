"""Brings an index up to date with a folder, or with a network that has changed."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

from arsketch.errors import ArsketchError
from arsketch.io.arguments import checked
from arsketch.io.console import progress
from arsketch.io.files import check_writable
from arsketch.io.images import list_pictures
from arsketch.labels import canonical_label
from arsketch.labels.category_folders import find_layout
from arsketch.retrieval.catalog import Catalog, Entry
from arsketch.retrieval.methods import DEFAULT_METHOD, Method, PreviousBuild, load_method
from arsketch.retrieval.retention import decide_retention, relative_name
from arsketch.retrieval.scanning import Scan, scan_pictures
from arsketch.retrieval.store import Store, open_store
from arsketch.retrieval.thumbnails import sketch_from_thumbnail


@dataclass(frozen=True)
class Update:
    """The index now holds `sketches`. `read` were new to it, and `removed` have left it.

    Of those that it holds, `elsewhere` are from other folders, and `missing` could not be found in this one.
    """

    sketches: int
    labelled: int
    read: int
    removed: int
    blank: list[Path]
    unreadable: list[Path]
    elsewhere: int
    missing: int


@checked
def update_index(folder: Path | str, path: Path | str, method: str | None = None, prune: bool = False) -> Update:
    """Make the index at `path`, or add this folder's changes to it. Subfolders' names label their pictures.

    `method` is `net` for a new index, and stays as it was for an existing one.
    With `prune`, every sketch whose file is gone is erased, whatever the reason and whichever its folder.
    """
    folder, path = Path(folder), Path(path)
    if not folder.is_dir():
        raise ArsketchError(f"{folder} is not a folder. Give the folder that holds the pictures.")
    pictures = list_pictures(folder, ignore=[path])
    if not pictures:
        raise ArsketchError(f"{folder} has no pictures. Give a folder with JPEG, PNG or PDF files in it or under it.")
    chosen = load_method(method) if method else None
    check_writable(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    is_new = not path.exists()

    with open_store(path, writing=True) as store:
        chosen = chosen or load_method(_current_method(store))
        _check_count(len(pictures), chosen, f"{folder} has")
        scan = scan_pictures(folder, pictures, chosen, store)
        update = _merge(store, path, folder, scan, chosen, prune) if scan.entries else None
    if update is None:
        if is_new:
            path.unlink()
        raise ArsketchError(f"No picture in {folder} has a drawing that can be read. Save them as JPEG or PNG.")
    return update


def renew(store: Store, method: Method) -> None:
    """Describe every sketch again from its thumbnail, for a method whose weights have changed. It can be resumed."""
    for entry in progress(store.catalog().entries(), "Renewing the index"):
        _features(store, entry, method)
        store.commit_if_due()
    store.begin_exclusive_write()
    header = store.header() or {}
    _publish(store, store.catalog().entries(), method, header, scan=None)


def collection_folder(path: Path, header: dict[str, Any]) -> Path:
    """Where the folder last indexed was, unless it has moved along with the index."""
    was, beside = Path(header["folder"]), path.parent / header["folder_from_index"]
    return beside.resolve() if not os.path.isdir(was) and os.path.isdir(beside) else was  # noqa: PTH112 (can raise)


def _merge(store: Store, path: Path, folder: Path, scan: Scan, method: Method, prune: bool) -> Update:
    store.begin_exclusive_write()  # so that what another process adds meanwhile is not overwritten
    header, real_folder = store.header(), folder.resolve()
    before = store.catalog().entries() if header else []
    if header and (former := collection_folder(path, header)) != real_folder:
        before = [entry._replace(name=relative_name(former / entry.name, real_folder)) for entry in before]

    @cache
    def new_features() -> set[bytes]:
        new = {entry.digest for entry in scan.entries} - {entry.digest for entry in before}
        return {features for digest in new if (features := store.features(digest, method.method_id))}

    def is_duplicate(entry: Entry) -> bool:
        """As when a PDF is saved again with one more page."""
        return store.features(entry.digest, method.method_id) in new_features()

    retention = decide_retention(before, scan, real_folder, prune, is_duplicate)
    entries = _labelled(scan.entries, before if retention.elsewhere else []) + retention.missing + retention.elsewhere
    _check_count(len(entries), method, f"{path} would hold")
    location = {"folder": str(real_folder), "folder_from_index": relative_name(real_folder, path.resolve().parent)}
    _publish(store, entries, method, location, scan)
    labelled = sum(entry.label is not None for entry in entries)
    kept = len(retention.elsewhere), len(retention.missing)
    return Update(len(entries), labelled, scan.read, len(retention.removed), scan.blank, scan.unreadable, *kept)


def _publish(store: Store, entries: list[Entry], method: Method, location: dict[str, Any], scan: Scan | None) -> None:
    """Make these entries what searches see."""
    header, catalog, previous, arrays = store.header(), Catalog.of(entries), None, None
    if header and header["maker"] == method.method_id:
        previous = PreviousBuild(store.array, store.catalog())
    if not (previous and catalog.same_as(previous.catalog)) or (scan and scan.read):
        features = [_features(store, entry, method) for entry in entries]
        arrays = catalog.to_arrays() | method.learn(features, catalog, previous)
    header = location | {"method": method.name, "maker": method.method_id, "labels": catalog.labels}
    store.finish(header, arrays, entries, scan.digests if scan else None)


def _features(store: Store, entry: Entry, method: Method) -> bytes:
    """From the thumbnail, if this method has not seen the picture itself."""
    if features := store.features(entry.digest, method.method_id):
        return features
    thumbnail = store.thumbnail(entry.digest)
    if thumbnail is None:
        raise ArsketchError("Another `arsketch index` changed this index meanwhile. Run this one again.")
    features = method.describe(sketch_from_thumbnail(thumbnail))
    store.add_sketch(entry.digest, method.method_id, features, thumbnail, from_thumbnail=True)
    return features


def _check_count(count: int, method: Method, subject: str) -> None:
    if count > method.max_sketches:
        raise ArsketchError(
            f"{subject} {count:,} pictures, and the method {method.name} takes at most {method.max_sketches:,}. "
            "Index a part of them."
        )


def _current_method(store: Store) -> str:
    header = store.header()
    return header["method"] if header else (store.latest_method_id() or DEFAULT_METHOD).split()[0]


def _labelled(entries: list[Entry], before: list[Entry]) -> list[Entry]:
    """By their category folders. One that has none keeps its label from `before`: this may be its category's folder."""
    paths = [PurePosixPath(entry.name) for entry in entries]
    folder_of = find_layout(paths).categories
    label_of = {name: canonical_label(name) for name in set(folder_of.values())}
    former = {(entry.name, entry.digest): entry.label for entry in before}
    return [
        entry._replace(label=label_of.get(folder_of.get(path, "")) or former.get((entry.name, entry.digest)))
        for entry, path in zip(entries, paths, strict=True)
    ]
