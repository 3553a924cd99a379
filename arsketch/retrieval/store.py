"""The index file: an SQLite database, whose transactions keep it whole whenever its writer is stopped.

`files`, `contents` and `sketches` gather what has been read so far. `header` and `arrays` are what a search uses, and
change in one transaction at the end of an update, so until then the index answers as it did before.
"""

import io
import json
import os
import sqlite3
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from arsketch.errors import ArsketchError, made_by_newer
from arsketch.io.archives import DAMAGE
from arsketch.retrieval.catalog import Catalog, Entry

APPLICATION_ID = int.from_bytes(b"arsk")
# Each list of statements brings the version before it up to its own, starting from an empty file.
MIGRATIONS = [
    [
        f"PRAGMA application_id = {APPLICATION_ID}",
        "CREATE TABLE files (name BLOB PRIMARY KEY, stamp TEXT, digest BLOB) WITHOUT ROWID",
        "CREATE TABLE sketches (digest BLOB, maker TEXT, features BLOB, thumbnail BLOB, PRIMARY KEY (digest, maker))",
        "CREATE TABLE header (json TEXT)",
        "CREATE TABLE arrays (name TEXT PRIMARY KEY, checksum INTEGER, npy BLOB)",
    ],
    [
        "CREATE TABLE contents (digest BLOB PRIMARY KEY, places TEXT) WITHOUT ROWID",
        "ALTER TABLE sketches ADD COLUMN from_thumbnail INTEGER DEFAULT 0",
        "DELETE FROM sketches WHERE thumbnail IS NULL",  # version 1 noted blank pictures so
    ],
]
VERSION = len(MIGRATIONS)
BUSY_TIMEOUT_S = 30  # for another process's transaction
COMMIT_INTERVAL_S = 1.0  # the most work that a power cut can cost
_ENVIRONMENT_ERRORS = ("BUSY", "CANTOPEN", "FULL", "IOERR", "PERM", "READONLY")

Place = tuple[int, int]  # page and sheet number


class StoreUnavailable(ArsketchError):
    """The file may be healthy, but is locked or read-only, or its disk is failing or full."""


class Store:
    """A sketch is kept under its `sketch_digest`, and the `method_id` (stored as "maker") that described it."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database, self._committed_at = database, time.monotonic()

    def header(self) -> dict[str, Any] | None:
        """None until the first update has finished."""
        row = self._database.execute("SELECT json FROM header").fetchone()
        return dict(json.loads(row[0])) if row else None

    def array(self, name: str) -> np.ndarray:
        row = self._database.execute("SELECT checksum, npy FROM arrays WHERE name = ?", [name]).fetchone()
        if row is None:
            raise KeyError(name)
        checksum, npy = row
        if zlib.crc32(npy) != checksum:
            raise ValueError(name)
        return np.lib.format.read_array(io.BytesIO(npy), allow_pickle=False)

    def catalog(self) -> Catalog:
        return Catalog.from_arrays(self.array, (self.header() or {})["labels"])

    def thumbnail(self, digest: bytes) -> bytes | None:
        row = self._database.execute("SELECT thumbnail FROM sketches WHERE digest = ?", [digest]).fetchone()
        return row[0] if row else None

    def digest(self, name: bytes, stamp: str) -> bytes | None:
        """Of a file that has not changed since it was last seen."""
        row = self._database.execute("SELECT digest FROM files WHERE name = ? AND stamp = ?", [name, stamp]).fetchone()
        return row[0] if row else None

    def features(self, digest: bytes, method_id: str) -> bytes | None:
        """None for a sketch that this method has not described."""
        query = "SELECT features FROM sketches WHERE digest = ? AND maker = ?"
        row = self._database.execute(query, [digest, method_id]).fetchone()
        return row[0] if row else None

    def is_read(self, digest: bytes, method_id: str) -> bool:
        """Whether this method has described the sketch from its file, which is more exact than from its thumbnail."""
        query = "SELECT 1 FROM sketches WHERE digest = ? AND maker = ? AND NOT from_thumbnail"
        return self._database.execute(query, [digest, method_id]).fetchone() is not None

    def contents(self, file_digest: bytes) -> list[Place] | None:
        """Where a file has drawings; None if it has not been read to its end."""
        row = self._database.execute("SELECT places FROM contents WHERE digest = ?", [file_digest]).fetchone()
        return [(page, sheet_number) for page, sheet_number in json.loads(row[0])] if row else None

    def latest_method_id(self) -> str | None:
        row = self._database.execute("SELECT maker FROM sketches ORDER BY rowid DESC LIMIT 1").fetchone()
        return row[0] if row else None

    def add_file(self, name: bytes, stamp: str, digest: bytes) -> None:
        self._database.execute("REPLACE INTO files VALUES (?, ?, ?)", [name, stamp, digest])

    def add_contents(self, file_digest: bytes, places: list[Place]) -> None:
        self._database.execute("REPLACE INTO contents VALUES (?, ?)", [file_digest, json.dumps(places)])

    def add_sketch(
        self, digest: bytes, method_id: str, features: bytes, thumbnail: bytes, from_thumbnail: bool = False
    ) -> None:
        row = [digest, method_id, features, thumbnail, from_thumbnail]
        self._database.execute("REPLACE INTO sketches VALUES (?, ?, ?, ?, ?)", row)

    def commit(self) -> None:
        self._database.commit()
        self._committed_at = time.monotonic()

    def commit_if_due(self) -> None:
        if time.monotonic() - self._committed_at > COMMIT_INTERVAL_S:
            self.commit()

    def begin_exclusive_write(self) -> None:
        """Until the next commit, other processes can read but not write."""
        self.commit()
        self._database.execute("BEGIN IMMEDIATE")

    def finish(
        self,
        header: dict[str, Any],
        arrays: Mapping[str, np.ndarray] | None,
        entries: Sequence[Entry],
        scanned: Mapping[str, bytes] | None = None,
    ) -> None:
        """Switch searches to the new arrays, if there are any, and erase all that the entries do not need.

        `scanned` has the digests of the folder's files by name, if the folder has just been scanned.
        """
        run = self._database.execute
        run("DELETE FROM header")
        run("INSERT INTO header VALUES (?)", [json.dumps(header)])
        if arrays is not None:
            run("DELETE FROM arrays")
            for name, array in arrays.items():
                np.save(npy := io.BytesIO(), array, allow_pickle=False)
                run("INSERT INTO arrays VALUES (?, ?, ?)", [name, zlib.crc32(npy.getbuffer()), npy.getbuffer()])
        run("DELETE FROM sketches WHERE maker != ?", [header["maker"]])
        if scanned is not None:
            self._keep_only("sketches", "digest", {entry.digest for entry in entries})
            self._keep_only("contents", "digest", {*scanned.values(), *(entry.file_digest for entry in entries)})
            self._keep_only("files", "name", set(map(os.fsencode, scanned)))
        self.commit()

    def _keep_only(self, table: str, column: str, wanted: set[bytes]) -> None:
        unwanted = [row for row in self._database.execute(f"SELECT {column} FROM {table}") if row[0] not in wanted]
        self._database.executemany(f"DELETE FROM {table} WHERE {column} = ?", unwanted)


@contextmanager
def open_store(path: Path, writing: bool = False, in_a_copy: bool = False) -> Iterator[Store]:
    """Whatever the block finds missing or misshapen is reported as damage. A reader sees one state throughout.

    A writer first migrates the file to this version. With `in_a_copy`, it writes to a temporary copy.
    """
    if path.is_dir():
        raise ArsketchError(f"{path} is a folder, and an index is a file, as in `arsketch index DIR -o my.index`.")
    if not writing and not path.exists():
        raise ArsketchError(f"There is no index {path}. Make one with `arsketch index DIR -o {path}`.")
    damaged = ArsketchError(
        f"{path} is not an arsketch index, or is damaged. Make one under a new name with `arsketch index DIR -o NAME`."
    )
    if path.exists() and not path.is_file():
        raise damaged
    try:
        with closing(_connect(path, in_a_copy)) as database:
            database.execute("PRAGMA secure_delete = ON")  # a picture that was taken out leaves no trace
            is_empty = writing and database.execute("PRAGMA page_count").fetchone()[0] == 0
            if is_empty:
                database.executescript("PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL;")
            database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            if not is_empty and database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise damaged
            [version] = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise made_by_newer(path)
            if database.execute("SELECT 1 FROM sqlite_master WHERE type IN ('view', 'trigger')").fetchone():
                raise damaged  # either could run for ever
            if writing:
                for statements in MIGRATIONS[version:]:
                    for statement in [*statements, f"PRAGMA user_version = {VERSION}"]:
                        database.execute(statement)
                database.commit()
            yield Store(database)
    except sqlite3.Error as error:
        if not any(word in getattr(error, "sqlite_errorname", "") for word in _ENVIRONMENT_ERRORS):
            raise damaged from error
        raise StoreUnavailable(
            f"Cannot use {path}: {error}. Check its permissions, the disk, and that nothing else is updating it."
        ) from error
    except MemoryError as error:
        raise ArsketchError(f"{path} needs more memory than is free. Close other programs.") from error
    except DAMAGE as error:
        raise damaged from error


def _connect(path: Path, in_a_copy: bool) -> sqlite3.Connection:
    # By path, because SQLite refuses a URI that names a host, as that of a Windows network share does.
    # A reader gets write access too, if it can have it, to roll back what a killed writer left half done.
    database = sqlite3.connect(path.absolute(), timeout=BUSY_TIMEOUT_S)
    if not in_a_copy:
        return database
    with closing(database):
        database.execute("BEGIN")
        database.execute("SELECT 1 FROM sqlite_master")  # fails on a locked file, where `backup` would wait for ever
        database.backup(copy := sqlite3.connect(""))  # a temporary file, which SQLite deletes
    return copy
