"""Stages that experiments share, kept on disk within a limit."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.io.archives import DAMAGE, open_arrays
from arsketch.io.files import atomic_path

PACKAGE = Path(__file__).parents[1]
SUFFIX = ".stage"


@dataclass(frozen=True)
class Cache:
    """A least-recently-used cache. A stage that is missing, damaged or too large is computed again."""

    folder: Path
    limit_bytes: int

    def get(self, key: str) -> dict[str, np.ndarray] | None:
        path = self.folder / f"{key}{SUFFIX}"
        with suppress(OSError, MemoryError, *DAMAGE), open_arrays(path) as (members, arrays):
            if not any(member.compress_type for member in members) and str(arrays["key"]) == key:
                found = {name: arrays[name] for name in arrays.files if name != "key"}
                path.touch()
                return found
        return None

    def put(self, key: str, arrays: Mapping[str, np.ndarray]) -> None:
        size = sum(array.nbytes + 300 for array in arrays.values())
        if size <= self.limit_bytes:
            self.trim(size)
            path = self.folder / f"{key}{SUFFIX}"
            with suppress(ArsketchError), atomic_path(path) as partial, partial.open("wb") as file:
                np.savez(file, allow_pickle=False, key=key, **arrays)
            self.trim()  # another worker may have written meanwhile

    def trim(self, room: int = 0) -> None:
        stages = []
        for path in self.folder.glob(f"*{SUFFIX}"):
            with suppress(OSError):
                stages.append((path.stat().st_mtime_ns, path.stat().st_size, path))
        for _, size, path in sorted(stages, reverse=True):
            room += size
            if room > self.limit_bytes:
                with suppress(OSError):
                    path.unlink()


def digest(*parts: object) -> str:
    """A cache key from arrays and JSON values."""
    hashed = hashlib.blake2b(digest_size=16)
    for part in parts:
        content = part.tobytes() if isinstance(part, np.ndarray) else json.dumps(part).encode()
        hashed.update(len(content).to_bytes(8) + content)
    return hashed.hexdigest()


@cache
def code_digest(pattern: str) -> str:
    """Of the package's files that match, so that neither an upgrade nor a researcher's edit is served old results."""
    return digest([path.read_text("utf-8") for path in sorted(PACKAGE.glob(pattern))])
