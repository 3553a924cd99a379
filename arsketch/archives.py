"""Versioned files of arrays: NumPy's zip format, with a JSON header and nothing pickled."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.files import atomic_path

MAX_BYTES = 1_000_000_000  # unpacked


def save_archive(path: Path, kind: str, version: int, header: dict[str, Any], **arrays: np.ndarray) -> None:
    text = json.dumps({"kind": kind, "version": version, **header})
    with atomic_path(path) as partial, partial.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, header=np.array(text), **arrays)


@contextmanager
def open_archive(path: Path, kind: str, version: int, remedy: str) -> Iterator[tuple[dict[str, Any], Any]]:
    """Yield the header and the arrays. Whatever the block finds missing or misshapen is reported as damage."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
                raise ArsketchError(f"{path} unpacks to more than {MAX_BYTES // 10**9} GB. {remedy}")
        with np.load(path, allow_pickle=False) as arrays:
            header = json.loads(str(arrays["header"]))
            if header["kind"] != kind:
                raise ValueError(header["kind"])
            if header["version"] > version:
                raise ArsketchError(f"{path} was made by a newer arsketch. Upgrade arsketch to use it.")
            yield header, arrays
    except OSError as error:
        raise ArsketchError(f"Cannot open {path}: {error.strerror or error}. {remedy}") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, MemoryError, TypeError, ValueError) as error:
        raise ArsketchError(f"{path} is not an arsketch {kind} file, or is damaged. {remedy}") from error
