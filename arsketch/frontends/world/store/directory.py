"""The files of a world: their names, and writes that survive a crash."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path

from arsketch.errors import ArsketchError, made_by_newer
from arsketch.frontends.world.store.drawing_file import VERSION
from arsketch.io.archives import DAMAGE
from arsketch.io.files import atomic_path, locked, open_input, read_failure, write_failure
from arsketch.io.folders import is_hidden

MARKER = "arsketch-world.json"
DRAWINGS = "drawings"
_FILE_NAME = re.compile(r"([0-9a-f]{8})(|\.held|\.approved)\.png")


class Review(StrEnum):
    """What the teacher has decided. It is part of the file's name, so that a rename changes it."""

    NONE = ""
    HELD = ".held"
    APPROVED = ".approved"


class WorldDirectory:
    """Only a new or empty folder is made into a world, and only with `create`. Change it inside `writing`."""

    def __init__(self, path: Path, create: bool) -> None:
        self._path, self._drawings = path, path / DRAWINGS
        names = _visible_names(path)
        if MARKER in names:
            _refuse_newer(path)
        elif names and not self.list():  # a world that has lost its marker is still a world
            raise _not_a_world(path)
        elif not names and not create:
            raise ArsketchError(f"There is no world in {path}. Check the name, or start one with `arsketch world`.")
        elif not names:
            self._write_marker()

    def list(self) -> dict[str, Review]:
        """By the drawings' ids. A folder that has been deleted is empty."""
        try:
            names = sorted(os.listdir(self._drawings))  # noqa: PTH208 (a Path for each of thousands is slow)
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise read_failure(self._drawings, error) from error
        reviews = {review.value: review for review in Review}
        return {match[1]: reviews[match[2]] for match in map(_FILE_NAME.fullmatch, names) if match}

    def file(self, entry_id: str, review: Review) -> Path:
        return self._drawings / f"{entry_id}{review}.png"

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Keeps every other thread and process out. What was done in the block is on the disk when it ends."""
        if not (self._path / MARKER).exists():
            self._write_marker()
        with locked(self._drawings / ".lock"):
            try:
                for partial in self._drawings.glob(".partial-*.png"):  # its writer held this lock, so it has died
                    partial.unlink()
                yield
            except OSError as error:
                raise write_failure(self._path, error) from error
            for folder in (self._drawings, self._path):
                _flush_names(folder)

    def write(self, entry_id: str, review: Review, content: bytes) -> None:
        with atomic_path(self.file(entry_id, review)) as partial:
            partial.write_bytes(content)
        _flush_names(self._drawings)  # before an earlier state of the drawing is erased

    def erase(self, entry_id: str) -> None:
        # A folder that was synced, or merged with its own backup, may have copies such as `ID (1).png`.
        for path in self._drawings.glob(f"{entry_id}*.png"):
            path.unlink(missing_ok=True)

    def _write_marker(self) -> None:
        with atomic_path(self._path / MARKER) as partial:
            partial.write_text(json.dumps({"kind": "arsketch world", "version": VERSION}) + "\n", encoding="utf-8")
        for folder in (self._path, self._path.absolute().parent):
            _flush_names(folder)


def _visible_names(path: Path) -> list[str]:
    try:
        return [one.name for one in path.iterdir() if not is_hidden(one.name)]
    except FileNotFoundError:
        return []
    except NotADirectoryError:
        raise ArsketchError(f"{path} is not a folder. A world needs a folder of its own.") from None
    except OSError as error:
        raise read_failure(path, error) from error


def _not_a_world(path: Path) -> ArsketchError:
    """Unzipping often puts a world one folder deeper than it was."""
    if marker := min(path.glob(f"*/{MARKER}"), default=None):
        return ArsketchError(f"{path} is not a world, but {marker.parent} is. Give that, or a new or empty folder.")
    return ArsketchError(f"{path} is not a world, and holds other things. Give a new or empty folder.")


def _refuse_newer(path: Path) -> None:
    """A damaged marker does no harm, since each drawing states its version too."""
    with suppress(OSError, *DAMAGE), open_input(path / MARKER) as file:
        if json.loads(file.read(100_000))["version"] > VERSION:
            raise made_by_newer(f"The world in {path}")


def _flush_names(folder: Path) -> None:
    """Or a power cut could undo a rename. Windows and some network drives cannot do this."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
