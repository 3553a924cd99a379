"""Versioned files of arrays: NumPy's zip format, with a JSON header and nothing pickled."""

import errno
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np

from arsketch.errors import ArsketchError, made_by_newer
from arsketch.io.files import atomic_path, open_input

MAX_BYTES = 1_000_000_000  # unpacked
MAX_HEADER_BYTES = 50_000_000
# The exceptions that a damaged zip, array or JSON causes, when it is read or when its contents are used.
DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RecursionError, SyntaxError, TokenError),
    *(AttributeError, LookupError, OverflowError, TypeError, ValueError),
)
_ENCRYPTED = 0x1
_FILE_AT_FAULT = (None, errno.ENOENT, errno.EISDIR, errno.EINVAL, errno.ESPIPE)
_ZLIB_OUT_OF_MEMORY = "Error -4 "


def is_safe_to_unpack(member: zipfile.ZipInfo) -> bool:
    """Stored or deflated, with no password. Python unpacks the other methods with no limit on memory."""
    return member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) and not member.flag_bits & _ENCRYPTED


def save_archive(path: Path, kind: str, version: int, header: dict[str, Any], **arrays: np.ndarray) -> None:
    text = json.dumps({"kind": kind, "version": version, **header})
    with atomic_path(path) as partial, partial.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, header=np.array(text), **arrays)


@contextmanager
def open_arrays(path: Path) -> Iterator[tuple[list[zipfile.ZipInfo], Any]]:
    """An `.npz` file's directory and its arrays, which are read only when accessed."""
    with open_input(path) as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
        assert arrays.zip
        yield arrays.zip.infolist(), arrays


@contextmanager
def open_archive(path: Path, kind: str, version: int, remedy: str) -> Iterator[tuple[dict[str, Any], Any]]:
    """Yield the header and the arrays. Whatever the block finds missing or misshapen is reported as damage."""
    try:
        with open_arrays(path) as (members, arrays):
            if sum(member.file_size for member in members) > MAX_BYTES:
                raise ArsketchError(f"{path} unpacks to more than {MAX_BYTES // 10**9} GB. {remedy}")
            headers = (member.file_size for member in members if member.filename.startswith("header"))
            if not all(map(is_safe_to_unpack, members)) or sum(headers) > MAX_HEADER_BYTES:
                raise ValueError("not as `save_archive` writes it")
            header = json.loads(str(arrays["header"]))
            if header["kind"] != kind:
                raise ValueError(header["kind"])
            if header["version"] > version:
                raise made_by_newer(path)
            yield header, arrays
    except OSError as error:
        # `remedy` may say to delete the file, so it is given only where the file itself is at fault.
        advice = remedy if error.errno in _FILE_AT_FAULT else "Check its permissions and its drive, and try again."
        raise ArsketchError(f"Cannot open {path}: {error.strerror or error}. {advice}") from error
    except (MemoryError, *DAMAGE) as error:
        if isinstance(error, MemoryError) or str(error).startswith(_ZLIB_OUT_OF_MEMORY):
            raise ArsketchError(f"{path} needs more memory than is free. Close other programs.") from error
        raise ArsketchError(f"{path} is not an arsketch {kind} file, or is damaged. {remedy}") from error
