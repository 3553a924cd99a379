"""Lists the files in and under a folder, without hidden ones and those that operating systems leave."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from arsketch.errors import ArsketchError

_SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini", "lost+found", "system volume information"}


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name.casefold() in _SYSTEM_FILES


def report_skipped(reason: str) -> None:
    from arsketch.io.console import console

    console.print(f"Skipped: {reason}")


def files_under(folder: Path, skipped: Callable[[str], None] | None = None) -> Iterator[tuple[str, ...]]:
    """The parts of each relative path, in no order. Links are followed, but not to a folder above themselves.

    A folder that cannot be opened is an error, unless there is a `skipped` to report it to.
    """

    def walk(here: Path, parts: tuple[str, ...], above: tuple[Path, ...]) -> Iterator[tuple[str, ...]]:
        real = here.resolve()
        if any(place.is_relative_to(real) for place in above):
            return
        try:
            entries = [entry for entry in os.scandir(here) if not is_hidden(entry.name)]
        except OSError as error:
            reason = f"Cannot open {here}: {error.strerror}. Check its permissions."
            if skipped is None:
                raise ArsketchError(reason) from error
            skipped(reason)
            return
        for entry in entries:
            if entry.is_symlink() and not os.path.exists(entry):  # noqa: PTH110 (the others raise for a loop of links)
                report_skipped(f"{entry.path} is a link to something that is not there. Is its drive plugged in?")
            elif entry.is_dir():
                yield from walk(here / entry.name, (*parts, entry.name), (*above, real))
            elif entry.is_file():
                yield (*parts, entry.name)
            else:
                report_skipped(f"{entry.path} is not an ordinary file.")

    return walk(folder, (), ())
