"""Decides what becomes of the sketches that an index holds and a scan did not find.

The index may be their only copy, so they stay, unless the user has plainly deleted or replaced their files.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path, PurePosixPath

from arsketch.retrieval.catalog import Entry
from arsketch.retrieval.scanning import Scan


@dataclass
class Retention:
    """`elsewhere` are from other folders and `missing` from this one; both stay. `removed` are erased."""

    elsewhere: list[Entry] = field(default_factory=list)
    missing: list[Entry] = field(default_factory=list)
    removed: list[Entry] = field(default_factory=list)


def relative_name(path: Path | str, folder: Path) -> str:
    try:
        return os.path.relpath(path, folder).replace(os.sep, "/")
    except ValueError:  # on another of Windows' drives or shares
        return Path(path).as_posix()


def is_outside(name: str) -> bool:
    return name.startswith("../") or os.path.isabs(name)  # noqa: PTH117 (a Path for each of millions is slow)


def decide_retention(
    before: list[Entry], scan: Scan, folder: Path, prune: bool, is_duplicate: Callable[[Entry], bool]
) -> Retention:
    """`before` is named from `folder`. `is_duplicate` says whether the scan has the same drawing in a new file."""
    found = {entry.digest for entry in scan.entries}
    unreadable = set(scan.unreadable_names)
    retention, gone = Retention(), []
    for entry in before:
        if entry.digest in found:  # unchanged, renamed, moved or copied
            continue
        if is_outside(entry.name):
            is_pruned = prune and _is_absent(folder / entry.name)
            (retention.removed if is_pruned else retention.elsewhere).append(entry)
        elif entry.name in unreadable or scan.digests.get(entry.name) == entry.file_digest:
            retention.missing.append(entry)  # the file is there, but this drawing could not be read from it
        elif entry.is_missing and not prune:
            retention.missing.append(entry)
        elif not is_duplicate(entry):
            gone.append(entry)

    # Losing most of a folder means that it was emptied for the next class, or is another card at the same path.
    is_most = len(gone) > max(1, sum(not (is_outside(entry.name) or entry.is_missing) for entry in before) / 2)
    was_deleted = _deletion_test(before, scan, folder)
    for entry in gone:
        is_replaced = entry.name in scan.digests
        if prune:
            is_removed = is_replaced or _is_absent(folder / entry.name)
        else:
            is_removed = not is_most and (is_replaced or was_deleted(PurePosixPath(entry.name)))
        (retention.removed if is_removed else retention.missing).append(entry)
    retention.missing = [entry._replace(is_missing=True) for entry in retention.missing]
    return retention


def _deletion_test(before: list[Entry], scan: Scan, folder: Path) -> Callable[[PurePosixPath], bool]:
    """A file was deleted if it is absent from a folder that still shows other pictures that the index had.

    A broken link, an empty mount point and a folder that cannot be opened show none.
    """

    @cache
    def reachable() -> set[PurePosixPath]:
        parents = {
            entry.name.rpartition("/")[0] for entry in before if entry.name in scan.digests and not entry.is_missing
        }
        return {place for parent in map(PurePosixPath, parents) for place in (parent, *parent.parents)}

    def was_deleted(name: PurePosixPath) -> bool:
        nearest = next((place for place in (name, *name.parents) if not _is_absent(folder / place)), None)
        return nearest in reachable()

    return was_deleted


def _is_absent(path: Path) -> bool:
    try:
        path.lstat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False
