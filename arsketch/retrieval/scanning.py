"""Goes through a collection's files, and describes those that the index has not met."""

import hashlib
import os
import time
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from arsketch.drawing import Drawing, read_picture
from arsketch.errors import ArsketchError
from arsketch.pictures import picture_source
from arsketch.progress import console, progress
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
    scan, found = Scan(), []
    with ThreadPoolExecutor(1) as worker:
        describer = _Describer(method, store, worker)
        try:
            for path in progress(pictures, "Indexing"):
                name = os.fsencode("/".join(path.parts[len(folder.parts) :]))
                try:
                    digest = _digest(path, name, store)
                    if not describer.knows(digest):
                        describer.add(digest, read_picture(path))
                        scan.read += 1
                    found.append((path, name, digest))
                except ArsketchError as error:
                    console.print(f"Skipped: {error}")
                    scan.unreadable.append(path)
                describer.save(waiting=2)
            describer.save(waiting=0)
        finally:
            store.commit()

    for path, name, digest in found:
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


class _Describer:
    """Describes drawings on a second thread, while the first reads the next, and saves them as they come."""

    def __init__(self, method: Method, store: Store, worker: ThreadPoolExecutor) -> None:
        self._method, self._store, self._worker = method, store, worker
        self._waiting: deque[tuple[bytes, Future[tuple[bytes, bytes | None]]]] = deque()
        self._committed = time.monotonic()

    def knows(self, digest: bytes) -> bool:
        return digest in dict(self._waiting) or self._store.features(digest, self._method.maker) is not None

    def add(self, digest: bytes, drawing: Drawing | None) -> None:
        self._waiting.append((digest, self._worker.submit(self._describe, drawing)))

    def save(self, waiting: int) -> None:
        """All but the newest few."""
        while len(self._waiting) > waiting:
            digest, described = self._waiting.popleft()
            self._store.add_sketch(digest, self._method.maker, *described.result())
        if time.monotonic() - self._committed > COMMIT_SECONDS:
            self._store.commit()
            self._committed = time.monotonic()

    def _describe(self, drawing: Drawing | None) -> tuple[bytes, bytes | None]:
        return (self._method.describe(drawing.sketch), pack_thumbnail(drawing.sketch)) if drawing else (b"", None)
