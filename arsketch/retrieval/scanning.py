"""Goes through a folder's pictures, and describes those that the index has not read."""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from arsketch.drawing import Sketch, read_pictures
from arsketch.drawing.batch import Reading
from arsketch.errors import ArsketchError
from arsketch.io.console import progress
from arsketch.io.folders import report_skipped
from arsketch.io.images import picture_source
from arsketch.io.terminal import some_of
from arsketch.io.threads import map_ahead
from arsketch.retrieval.catalog import DIGEST_BYTES, Entry, sketch_digest
from arsketch.retrieval.methods import Method
from arsketch.retrieval.store import Place, Store
from arsketch.retrieval.thumbnails import pack_thumbnail

_Described = tuple[Reading, tuple[bytes, bytes] | None]  # with its features and thumbnail, if the index lacks them


@dataclass
class Scan:
    """`entries` have no labels yet. `digests` has each file that could be opened, by name.

    `read` counts the sketches that were described. `unreadable` includes files with only some pages damaged.
    """

    entries: list[Entry] = field(default_factory=list)
    digests: dict[str, bytes] = field(default_factory=dict)
    read: int = 0
    blank: list[Path] = field(default_factory=list)
    unreadable: list[Path] = field(default_factory=list)
    unreadable_names: list[str] = field(default_factory=list)


def _name(folder: Path, path: Path) -> str:
    return "/".join(path.parts[len(folder.parts) :])


def scan_pictures(folder: Path, pictures: list[Path], method: Method, store: Store) -> Scan:
    scan, places = Scan(), dict[Path, list[Place]]()

    def new_pictures() -> Iterator[Path]:
        for path in progress(pictures, "Indexing"):
            name = _name(folder, path)
            try:
                digest = scan.digests[name] = _digest(path, os.fsencode(name), store)
            except ArsketchError as error:
                report_skipped(str(error))
                scan.unreadable.append(path)
                continue
            known = store.contents(digest)
            if known is not None and all(store.is_read(sketch_digest(digest, *at), method.method_id) for at in known):
                places[path] = known
            else:
                yield path
            store.commit_if_due()

    def new_sketch(reading: Reading) -> Sketch | None:
        digest = sketch_digest(scan.digests[_name(folder, Path(reading.path))], reading.page, reading.sheet_number)
        return reading.drawing.sketch if reading.drawing and not store.is_read(digest, method.method_id) else None

    def describe(pair: tuple[Reading, Sketch | None]) -> _Described:
        reading, sketch = pair
        return reading, (method.describe(sketch), pack_thumbnail(sketch)) if sketch else None

    try:
        described = map_ahead(describe, ((reading, new_sketch(reading)) for reading in read_pictures(new_pictures())))
        for path, of_file in groupby(described, lambda pair: Path(pair[0].path)):
            places[path] = _add_file(path, scan.digests[_name(folder, path)], of_file, scan, method, store)
    finally:
        store.commit()

    scan.unreadable.sort()
    scan.unreadable_names = [_name(folder, path) for path in scan.unreadable]
    unreadable = set(scan.unreadable)
    for path in filter(places.__contains__, pictures):
        name = _name(folder, path)
        scan.entries += [Entry(name, sketch_digest(scan.digests[name], *at), None, *at) for at in places[path]]
        if not places[path] and path not in unreadable:
            report_skipped(f"{path} is blank.")
            scan.blank.append(path)
    return scan


def _add_file(
    path: Path, file_digest: bytes, described: Iterator[_Described], scan: Scan, method: Method, store: Store
) -> list[Place]:
    """Store its sketches, and return where in the file they are."""
    places, blank, is_whole = [], [], True
    for reading, features_and_thumbnail in described:
        if reading.error:
            report_skipped(str(reading.error))
            is_whole = False
        elif reading.drawing is None:
            blank.append(reading.place.strip(" ()"))
        else:
            places.append((reading.page, reading.sheet_number))
            digest = sketch_digest(file_digest, *places[-1])
            if features_and_thumbnail and not store.is_read(digest, method.method_id):  # a copy may just have been
                store.add_sketch(digest, method.method_id, *features_and_thumbnail)
                scan.read += 1
                store.commit_if_due()
    if places and blank:
        report_skipped(f"blank in {path}: {some_of(blank)}.")
    if is_whole:
        store.add_contents(file_digest, places)
    else:
        scan.unreadable.append(path)
    return places


def _digest(path: Path, name: bytes, store: Store) -> bytes:
    """Of the file's bytes, by which a picture is known again after it is renamed, moved or copied."""
    try:
        status = path.stat()
        stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
        if digest := store.digest(name, stamp):
            return digest
        picture_source(path)  # refuses a file that is too large to read
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").digest()[:DIGEST_BYTES]
    except OSError as error:
        raise ArsketchError(f"Cannot open {path}: {error.strerror}. Check the path.") from error
    store.add_file(name, stamp, digest)
    return digest
