"""Goes through a collection's files, and describes those that the index has not met."""

import hashlib
import os
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from arsketch.drawing import Drawing, read_pictures
from arsketch.errors import ArsketchError
from arsketch.io.console import console, progress
from arsketch.io.images import picture_source
from arsketch.retrieval.catalog import DIGEST_BYTES
from arsketch.retrieval.methods import Method
from arsketch.retrieval.store import Store
from arsketch.retrieval.thumbnails import pack_thumbnail

COMMIT_SECONDS = 1.0  # the most work that a power cut can cost


@dataclass
class Scan:
    """`names`, `digests` and `features` go together, and leave out the blank and the unreadable."""

    names: list[bytes] = field(default_factory=list)
    digests: list[bytes] = field(default_factory=list)
    features: list[bytes] = field(default_factory=list)
    read: int = 0
    blank: list[Path] = field(default_factory=list)
    blank_names: list[bytes] = field(default_factory=list)
    unreadable: list[Path] = field(default_factory=list)


def scan_pictures(folder: Path, pictures: list[Path], method: Method, store: Store) -> Scan:
    scan = Scan()
    found: dict[Path, tuple[bytes, bytes]] = {}  # each one's name and digest

    def skip(path: Path, error: ArsketchError) -> None:
        console.print(f"Skipped: {error}")
        found.pop(path, None)
        scan.unreadable.append(path)

    def is_new(path: Path) -> bool:
        return path in found and store.features(found[path][1], method.maker) is None

    def new_pictures() -> Iterator[Path]:
        committed = time.monotonic()
        for path in progress(pictures, "Indexing"):
            name = os.fsencode("/".join(path.parts[len(folder.parts) :]))
            try:
                found[path] = name, _digest(path, name, store)
            except ArsketchError as error:
                skip(path, error)
            if is_new(path):
                yield path
            if time.monotonic() - committed > COMMIT_SECONDS:
                store.commit()
                committed = time.monotonic()

    try:
        for path, reading in read_pictures(new_pictures()):
            try:
                drawing = reading.result().drawing
            except ArsketchError as error:
                skip(path, error)
                continue
            if is_new(path):  # unless a copy of it was read just before
                store.add_sketch(found[path][1], method.maker, *_describe(drawing, method))
                scan.read += 1
    finally:
        store.commit()

    scan.unreadable.sort()
    for path, (name, digest) in found.items():
        features = store.features(digest, method.maker)
        if features is None:
            raise ArsketchError("Another `arsketch index` changed this index meanwhile. Run one at a time.")
        if features:
            scan.names.append(name)
            scan.digests.append(digest)
            scan.features.append(features)
        else:
            console.print(f"Skipped: {path} is blank.")
            scan.blank.append(path)
            scan.blank_names.append(name)
    return scan


def _digest(path: Path, name: bytes, store: Store) -> bytes:
    """Of the file's bytes, by which a picture is known again after it is renamed, moved or copied."""
    try:
        status = path.stat()
        stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
        if digest := store.digest(name, stamp):
            return digest
        picture_source(path)  # which refuses one that is too large to read
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").digest()[:DIGEST_BYTES]
    except OSError as error:
        raise ArsketchError(f"Cannot open {path}: {error.strerror}. Check the path.") from error
    store.add_file(name, stamp, digest)
    return digest


def _describe(drawing: Drawing | None, method: Method) -> tuple[bytes, bytes | None]:
    return (method.describe(drawing.sketch), pack_thumbnail(drawing.sketch)) if drawing else (b"", None)
