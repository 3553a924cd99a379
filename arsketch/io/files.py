"""Where files live, and how they are opened and written."""

import errno
import itertools
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_data_path

from arsketch.errors import ArsketchError

ASSETS = Path(__file__).parents[1] / "assets"
REINSTALL = "Install arsketch again: `arsketch doctor` says how."


def user_data() -> Path:
    return Path(os.environ.get("ARSKETCH_DATA") or user_data_path("arsketch", appauthor=False))


def damaged_install(path: Path) -> ArsketchError:
    return ArsketchError(f"{path} is missing or damaged. {REINSTALL}")


def open_input(path: Path) -> BinaryIO:
    """Open to read. A pipe that nothing writes to reads as empty, where `open` would wait for ever."""
    if not path.is_fifo():
        return path.open("rb")
    descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return os.fdopen(descriptor, "rb")


def same_file(one: Path, other: Path) -> bool:
    """Whether writing one would replace the other. Neither need exist."""
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def is_foreign(path: Path, mark: bytes) -> bool:
    """Whether a file is there that arsketch did not write. Its own files have `mark` in their first 100 kB."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for an over-long name)
        return False
    with path.open("rb") as file:
        start = file.read(100_000)
    return bool(start) and mark not in start


def check_writable(path: Path) -> None:
    """Refuse, before the work and without changing anything, a path that clearly cannot be written."""
    nearest = _nearest_existing(path)
    if nearest != path and not nearest.is_dir():
        raise ArsketchError(f"Cannot write {path}: {nearest} is not a folder. Choose another place.")
    if not os.access(nearest, os.W_OK):
        raise ArsketchError(f"Cannot write {path}: {nearest} is read-only. Choose another place.")


def free_bytes(path: Path) -> int:
    """On the disk where `path` is, or would be made; 0 if that cannot be told."""
    try:
        return shutil.disk_usage(_nearest_existing(path)).free
    except OSError:
        return 0


def _nearest_existing(path: Path) -> Path:
    return next(filter(os.path.exists, (path, *path.absolute().parents)), path)


@contextmanager
def atomic_path(path: Path, suffix: str | None = None) -> Iterator[Path]:
    """Yield a temporary path, with the same suffix by default, that replaces `path` only if the block succeeds."""
    partial = path.with_name(f".partial-{secrets.token_hex(4)}{suffix or path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.touch()
        try:
            yield partial
            with partial.open("r+b") as file:  # or a power cut could leave an empty file in the old one's place
                os.fsync(file)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise write_failure(path, error) from error


@contextmanager
def locked(lock_file: Path) -> Iterator[None]:
    """Wait until no other process or thread holds this lock. The system releases it if its holder dies."""
    from filelock import FileLock

    lock = FileLock(lock_file)
    try:
        lock_file.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except OSError as error:
        raise write_failure(lock_file.parent, error) from error
    try:
        yield
    finally:
        lock.release()


def read_failure(path: Path, error: OSError) -> ArsketchError:
    return ArsketchError(f"Cannot open {path}: {error.strerror}. Check its permissions and its drive.")


def write_failure(path: Path, error: OSError) -> ArsketchError:
    if error.errno == errno.ENOSPC:
        return ArsketchError(f"Cannot write {path}: the disk is full. Choose another place, or free some space.")
    return ArsketchError(f"Cannot write {path}: {error.strerror or error}. Choose another place, or free some space.")


def unused_path(path: Path) -> Path:
    """`path`, or the first of `name-2.suffix`, `name-3.suffix` and so on that nothing has taken."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(free for free in itertools.chain([path], numbered) if not os.path.lexists(free))


@contextmanager
def claimed_path(wanted: Path) -> Iterator[Path]:
    """Yield an unused path that no other process can take. An empty file reserves it, and is removed if left empty."""
    try:
        wanted.parent.mkdir(parents=True, exist_ok=True)
        while True:
            with suppress(FileExistsError):
                (path := unused_path(wanted)).touch(exist_ok=False)
                break
    except OSError as error:
        raise write_failure(wanted, error) from error
    try:
        yield path
    finally:
        with suppress(OSError):
            if path.stat().st_size == 0:
                path.unlink()


def labelled_path(folder: Path, label: str, suffix: str) -> Path:
    """`arsketch-<label>` in the folder, whatever characters the label has."""
    name = re.sub(r"\W+", "-", label).strip("-")[:40]
    return folder.absolute() / f"arsketch-{name}{suffix}"
