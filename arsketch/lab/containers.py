"""The files of a folder or a zip. A zip is read in place: nothing is ever unpacked to disk."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any

from arsketch.errors import ArsketchError
from arsketch.io.archives import is_safe_to_unpack
from arsketch.io.folders import files_under, is_hidden

MAX_FILES = 2_000_000
MAX_MEMBER_BYTES = 250_000_000  # of one picture in a zip
MAX_EXPANSION, ALWAYS_ALLOWED_BYTES = 200, 1_000_000_000
_UTF8_NAME = 0x800


@dataclass(frozen=True)
class File:
    """For a zip's member, `path` is written as if the zip were a folder."""

    path: Path
    member: tuple[zipfile.ZipFile, zipfile.ZipInfo] | None = None

    @contextmanager
    def open(self) -> Iterator["io.BufferedReader[Any]"]:
        try:
            stream: IO[bytes] = self.member[0].open(self.member[1]) if self.member else self.path.open("rb")
            with io.BufferedReader(stream) as buffered:  # type: ignore[type-var]
                yield buffered
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError) as error:
            raise ArsketchError(f"{self.path} is damaged ({error}). Download or make the zip again.") from error
        except OSError as error:
            raise ArsketchError(f"Cannot open {self.path}: {error.strerror or error}. Check the path.") from error

    def unpacked(self) -> bytes | None:
        """A member's content; None for a file on disk."""
        if self.member is None:
            return None
        if self.member[1].file_size > MAX_MEMBER_BYTES:
            raise ArsketchError(f"{self.path} is larger than {MAX_MEMBER_BYTES // 10**6} MB. Save a smaller copy.")
        with self.open() as stream:
            return stream.read(self.member[1].file_size)


def list_files(path: Path) -> dict[PurePosixPath, File]:
    """By relative name, in order, without hidden ones and those that operating systems leave."""
    if path.is_dir():
        found: Iterator[tuple[tuple[str, ...], File]] = (
            (parts, File(path.joinpath(*parts))) for parts in files_under(path)
        )
    elif path.is_file():
        found = iter([((path.name,), File(path))]) if path.suffix.lower() == ".ndjson" else _in_zip(path)
    else:
        raise ArsketchError(f"There is no folder or file {path}. Give one that holds a folder per category.")
    files = {}
    for parts, file in found:
        files[parts] = file
        if len(files) > MAX_FILES:
            raise _too_many_files(path)
    return {PurePosixPath(*parts): files[parts] for parts in sorted(files)}


def _too_many_files(path: Path) -> ArsketchError:
    return ArsketchError(f"{path} holds more than {MAX_FILES:,} files. Give a part of it.")


def _in_zip(path: Path) -> Iterator[tuple[tuple[str, ...], File]]:
    if _stated_members(path) > 2 * MAX_FILES:  # macOS adds a hidden file for each
        raise _too_many_files(path)
    try:
        archive = zipfile.ZipFile(path)  # closes itself with the last of its files
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
        if path.suffix.lower() == ".zip":
            raise ArsketchError(f"{path} is not a zip, or is cut short. Download or make it again.") from error
        raise ArsketchError(f"{path} is not a data set. Give a folder, a zip or a Quick, Draw! .ndjson.") from error
    members = [member for member in archive.infolist() if not member.filename.endswith(("/", "\\"))]
    if sum(member.file_size for member in members) > max(ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * path.stat().st_size):
        raise ArsketchError(f"{path} unpacks to over {MAX_EXPANSION} times its size. If you trust it, unpack it first.")
    for member in members:
        if not is_safe_to_unpack(member):
            raise ArsketchError(f"{path} has a password or an unusual compression. Unpack it, and give the folder.")
        parts = tuple(part for part in _name(member).replace("\\", "/").split("/") if part not in ("", "."))
        if parts and not any(map(is_hidden, parts)):
            yield parts, File(path.joinpath(*parts), (archive, member))


def _stated_members(path: Path) -> int:
    """From a zip64's end record, or 0. Python would list every member in memory before it told their number."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 98))
        end = file.read()
    return int.from_bytes(end[32:40], "little") if end.startswith(b"PK\6\6") else 0


def _name(member: zipfile.ZipInfo) -> str:
    if not member.flag_bits & _UTF8_NAME:  # macOS and Linux write UTF-8 without saying so
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode("utf-8")
    return member.filename
