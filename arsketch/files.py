"""Where files live, and how they are written."""

import itertools
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path

from arsketch.errors import ArsketchError

ASSETS = Path(__file__).parent / "assets"


def user_data() -> Path:
    return Path(os.environ.get("ARSKETCH_DATA") or user_data_path("arsketch", appauthor=False))


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Yield a temporary path, with the same suffix, that replaces `path` only if the block succeeds."""
    partial = path.with_name(f".partial-{secrets.token_hex(4)}{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.touch()
        try:
            yield partial
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise ArsketchError(
            f"Cannot write {path}: {error.strerror or error}. Choose another place, or free some space."
        ) from error


def unused_path(path: Path) -> Path:
    """`path`, or the first of `name-2.suffix`, `name-3.suffix` and so on that nothing has taken."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(free for free in itertools.chain([path], numbered) if not os.path.lexists(free))
