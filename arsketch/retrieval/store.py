"""The index file: an SQLite database, whose transactions keep it whole whenever its writer is stopped.

`files` and `sketches` gather what has been read so far. `header` and `arrays` are what a search uses, and change
in one transaction at the end of an update, so until then the index answers as it did before.
"""

import io
import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.io.archives import DAMAGE

VERSION = 1
APPLICATION_ID = int.from_bytes(b"arsk")
SCHEMA = f"""
BEGIN;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
CREATE TABLE files (name BLOB PRIMARY KEY, stamp TEXT, digest BLOB) WITHOUT ROWID;
CREATE TABLE sketches (digest BLOB, maker TEXT, features BLOB, thumbnail BLOB, PRIMARY KEY (digest, maker));
CREATE TABLE header (json TEXT);
CREATE TABLE arrays (name TEXT PRIMARY KEY, checksum INTEGER, npy BLOB);
COMMIT;
"""
WAIT_SECONDS = 30  # for another process's transaction
_OUTSIDE_TROUBLE = ("BUSY", "CANTOPEN", "FULL", "IOERR", "PERM", "READONLY")


class Store:
    """A sketch is kept under the `digest` of its file's bytes, and the `maker` that names its method and weights."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def header(self) -> dict[str, Any] | None:
        """None until the first update has finished."""
        row = self._database.execute("SELECT json FROM header").fetchone()
        return dict(json.loads(row[0])) if row else None

    def array(self, name: str) -> np.ndarray:
        checksum, npy = self._database.execute("SELECT checksum, npy FROM arrays WHERE name = ?", [name]).fetchone()
        if zlib.crc32(npy) != checksum:
            raise ValueError(name)
        return np.lib.format.read_array(io.BytesIO(npy), allow_pickle=False)

    def thumbnail(self, digest: bytes) -> bytes | None:
        row = self._database.execute("SELECT thumbnail FROM sketches WHERE digest = ?", [digest]).fetchone()
        return row[0] if row else None

    def digest(self, name: bytes, stamp: str) -> bytes | None:
        """Of a file that has not changed since it was last seen."""
        row = self._database.execute("SELECT digest FROM files WHERE name = ? AND stamp = ?", [name, stamp]).fetchone()
        return row[0] if row else None

    def features(self, digest: bytes, maker: str) -> bytes | None:
        """Empty for a blank picture, and None for one that this maker has not described."""
        query = "SELECT features FROM sketches WHERE digest = ? AND maker = ?"
        row = self._database.execute(query, [digest, maker]).fetchone()
        return row[0] if row else None

    def latest_maker(self) -> str | None:
        row = self._database.execute("SELECT maker FROM sketches ORDER BY rowid DESC LIMIT 1").fetchone()
        return row[0] if row else None

    def add_file(self, name: bytes, stamp: str, digest: bytes) -> None:
        self._database.execute("REPLACE INTO files VALUES (?, ?, ?)", [name, stamp, digest])

    def add_sketch(self, digest: bytes, maker: str, features: bytes, thumbnail: bytes | None) -> None:
        self._database.execute("REPLACE INTO sketches VALUES (?, ?, ?, ?)", [digest, maker, features, thumbnail])

    def commit(self) -> None:
        self._database.commit()

    def finish(self, header: dict[str, Any], arrays: Mapping[str, np.ndarray] | None, names: Iterable[bytes]) -> None:
        """Switch searches to the new arrays, if there are any, and erase all that the named files do not need."""
        run = self._database.execute
        run("DELETE FROM header")
        run("INSERT INTO header VALUES (?)", [json.dumps(header)])
        if arrays is not None:
            run("DELETE FROM arrays")
            for name, array in arrays.items():
                np.save(npy := io.BytesIO(), array, allow_pickle=False)
                run("INSERT INTO arrays VALUES (?, ?, ?)", [name, zlib.crc32(npy.getbuffer()), npy.getbuffer()])
        gone = {name for (name,) in run("SELECT name FROM files")}.difference(names)
        self._database.executemany("DELETE FROM files WHERE name = ?", ([name] for name in gone))
        run("DELETE FROM sketches WHERE maker != ? OR digest NOT IN (SELECT digest FROM files)", [header["maker"]])
        self.commit()


@contextmanager
def open_store(path: Path, writing: bool = False) -> Iterator[Store]:
    """Whatever the block finds missing or misshapen is reported as damage. A reader sees one state throughout."""
    if path.is_dir():
        raise ArsketchError(f"{path} is a folder, and an index is a file, as in `arsketch index DIR -o my.index`.")
    if not writing and not path.exists():
        raise ArsketchError(f"There is no index {path}. Make one with `arsketch index DIR -o {path}`.")
    damaged = ArsketchError(
        f"{path} is not an arsketch index, or is damaged. Make one under a new name with `arsketch index DIR -o NAME`."
    )
    if path.exists() and not path.is_file():
        raise damaged
    # A reader asks for write access too, if it can have it, to roll back what a killed writer left half done.
    address = f"{path.absolute().as_uri()}?mode={'rwc' if writing else 'rw'}"
    try:
        with closing(sqlite3.connect(address, WAIT_SECONDS, uri=True)) as database:
            database.execute("PRAGMA secure_delete = ON")  # a picture that was taken out leaves no trace
            if writing and database.execute("PRAGMA page_count").fetchone()[0] == 0:
                database.executescript("PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL;" + SCHEMA)
            if not writing:
                database.execute("BEGIN")
            if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise damaged
            if database.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                raise ArsketchError(f"{path} was made by a newer arsketch. Upgrade arsketch to use it.")
            if database.execute("SELECT 1 FROM sqlite_master WHERE type IN ('view', 'trigger')").fetchone():
                raise damaged  # either could run for ever
            yield Store(database)
    except sqlite3.Error as error:
        if not any(word in getattr(error, "sqlite_errorname", "") for word in _OUTSIDE_TROUBLE):
            raise damaged from error
        raise ArsketchError(
            f"Cannot use {path}: {error}. Check its permissions, the disk, and that nothing else is updating it."
        ) from error
    except MemoryError as error:
        raise ArsketchError(f"{path} needs more memory than is free, or is damaged. Index a smaller part.") from error
    except DAMAGE as error:
        raise damaged from error
