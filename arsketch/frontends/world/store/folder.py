"""A world's drawings, which any number of threads and processes may read and change at once."""

import secrets
import threading
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from arsketch.errors import ArsketchError
from arsketch.frontends.world.store.cutout import Cutout
from arsketch.frontends.world.store.directory import Review, WorldDirectory
from arsketch.frontends.world.store.drawing_file import Record, encode, read_cutout, read_record
from arsketch.frontends.world.store.matching import Probe, Relation, find_matches
from arsketch.frontends.world.store.submission import Submission, prepare_result
from arsketch.io.folders import report_skipped

if TYPE_CHECKING:
    from arsketch.drawing import Drawing
    from arsketch.scene import Result

MAX_CACHED_PROBES = 24  # each takes about a megabyte


@dataclass(frozen=True, slots=True)
class Entry:
    """One drawing. `label` is None if it has no name, and `added` is in seconds since 1970.

    A drawing that is added to or corrected gets a new entry, with a new id.
    """

    id: str
    label: str | None
    added: float
    held: bool


@dataclass(frozen=True, eq=False)
class Removed:
    """A drawing that is no longer on disk, kept in memory for undo."""

    id: str
    review: Review
    content: bytes


class WorldFolder:
    """With `hold`, every newcomer waits for approval, and with `kids` whatever is unfit, whichever process adds it.

    Without `create`, the world must exist. A change is on the disk when its method returns.
    """

    def __init__(self, path: Path | str, *, hold: bool = False, kids: bool = False, create: bool = True) -> None:
        self.path, self.hold, self.kids = Path(path), hold, kids
        self._directory = WorldDirectory(self.path, create)
        self._there_at_first = set(self._directory.list()) if hold else set()
        self._listed: dict[str, Review] | None = None  # when `entries` was last called
        self._unread: set[str] = set()  # of those: damaged, or still being copied or synced
        self._records: dict[str, Record] = {}
        self._reported: set[str] = set()  # as unreadable
        self._undecodable: set[str] = set()
        self._scanning = threading.Lock()
        # A class's newcomers are compared with much the same drawings, and an id's drawing never changes.
        self._load_probe = lru_cache(MAX_CACHED_PROBES)(lambda entry_id: Probe(self.cutout(entry_id)))

    def check_writable(self) -> None:
        """Refuse a world that nothing can join, before a child has drawn for it."""
        with self._directory.writing():
            pass

    def entries(self) -> list[Entry]:
        """Oldest first. Only files that are new since the last call are opened. A damaged one is left out."""
        listed = self._directory.list()
        current = self._current(listed)
        if due := [one for one, record in current.items() if self._is_due_for_review(one, record, listed[one])]:
            with suppress(ArsketchError):  # in a read-only world, they are held for this run only
                self._set_review(due, Review.HELD, only_from=Review.NONE)
        self._listed, self._unread = listed, listed.keys() - self._records.keys()
        held = {*due, *(one for one, review in listed.items() if review is Review.HELD)}
        entries = [Entry(one, record.label, record.added, one in held) for one, record in current.items()]
        return sorted(entries, key=lambda entry: (entry.added, entry.id))

    def changed(self) -> bool:
        """Whether `entries` may give another answer than last time. It opens only files that could not be read."""
        listed = self._directory.list()
        return listed != self._listed or bool(self._unread and self._unread & self._read_records(listed).keys())

    def cutout(self, entry_id: str) -> Cutout:
        """Raises ArsketchError if it has gone or is damaged."""
        for review in Review:
            if (path := self._directory.file(entry_id, review)).exists():
                try:
                    return read_cutout(path, self._records.get(entry_id) or read_record(path))
                except ArsketchError as error:
                    if not isinstance(error.__cause__, FileNotFoundError):  # else it has just been renamed
                        self._undecodable.add(entry_id)
                        self._listed = None
                        raise
        raise self._no_such_drawing(entry_id)

    def load(self, entry_id: str) -> tuple["Drawing", int, str | None]:
        """The arguments of `inflate`: the drawing, its quarter turns and its hint. Raises as `cutout` does."""
        drawing = self.cutout(entry_id).drawing()
        if record := self._records.get(entry_id) or self._current(self._directory.list()).get(entry_id):
            return drawing, 0, record.hint
        raise self._no_such_drawing(entry_id)

    def add(self, result: "Result", held: bool = False) -> Entry | None:
        """None if it is there already. It replaces an earlier state of the same drawing."""
        return self.submit(prepare_result(result), held)

    def submit(
        self, submission: Submission, held: bool = False, recent: Sequence[Probe] = (), beside: Collection[str] = ()
    ) -> Entry | None:
        """As `add`. The `recent` readings were in the world a moment ago: one that was removed stays out.

        The entries `beside` it on its page are other things, however like it they are.
        """
        with self._writing() as (listed, current):
            signatures = {one: record.signature for one, record in current.items() if one not in beside}
            matches = find_matches(submission.probe, signatures, self._probe)
            new = self._successor(submission, matches, current)
            if new is None or _was_removed(submission.probe, matches.values(), recent):
                return None
            held |= self.hold or (self.kids and new.unfit) or any(listed[one] is Review.HELD for one in matches)
            # An approved state stays on stage while a later one is held, so the next must replace both.
            replaced = {*matches, *(older for one in matches for older in current[one].replaces if older in current)}
            cutout = new.probe.cutout
            record = Record(
                *(new.label, new.hint, new.corrected, new.unfit, time.time(), tuple(sorted(replaced))),
                *(cutout.px_per_mm, cutout.center_mm, new.probe.signature),
            )
            while (entry_id := secrets.token_hex(4)) in listed:
                pass
            self._directory.write(entry_id, Review.HELD if held else Review.NONE, encode(record, cutout.picture))
            if replaced:
                self._erase_superseded()
        return Entry(entry_id, record.label, record.added, held)

    def approve(self, entry_id: str) -> None:
        """Does nothing if it has gone."""
        self._set_review([entry_id], Review.APPROVED)

    def remove(self, entry_id: str) -> Removed | None:
        """Erase it from the disk. Returns what `restore` needs, or None if it had gone."""
        with self._writing() as (listed, _):
            if (review := listed.get(entry_id)) is None:
                return None
            removed = Removed(entry_id, review, self._directory.file(entry_id, review).read_bytes())
            self._directory.erase(entry_id)
        return removed

    def restore(self, removed: Removed | None) -> None:
        with self._writing() as (listed, _):
            if removed and removed.id not in listed:
                self._directory.write(removed.id, removed.review, removed.content)

    def _successor(
        self, new: Submission, matches: dict[str, Relation], current: dict[str, Record]
    ) -> Submission | None:
        """What is to take the place of the matching entries, or None if they are to stay."""
        if not matches:
            return new
        latest = max(matches, key=lambda one: current[one].added)
        earlier = current[latest]
        if all(relation is Relation.MORE for relation in matches.values()):
            if earlier.corrected and not new.corrected and len(matches) == 1:
                return replace(new, label=earlier.label, hint=earlier.hint, corrected=True)
            return new
        if new.corrected and new.label != earlier.label:
            fuller = self._probe(latest) if matches[latest] is Relation.LESS else None
            return replace(new, probe=fuller or new.probe)
        return None

    def _probe(self, entry_id: str) -> Probe | None:
        with suppress(ArsketchError):
            return self._load_probe(entry_id)
        return None

    def _is_due_for_review(self, entry_id: str, record: Record, review: Review) -> bool:
        is_held_newcomer = self.hold and entry_id not in self._there_at_first
        return review is Review.NONE and (is_held_newcomer or (self.kids and record.unfit))

    def _set_review(self, entry_ids: list[str], review: Review, only_from: Review | None = None) -> None:
        with self._writing() as (listed, _):
            for one in entry_ids:
                if one in listed and only_from in (None, listed[one]):
                    self._directory.file(one, listed[one]).replace(self._directory.file(one, review))
            self._erase_superseded()

    @contextmanager
    def _writing(self) -> Iterator[tuple[dict[str, Review], dict[str, Record]]]:
        with self._directory.writing():
            yield self._erase_superseded()  # which finishes the work of a writer that was killed

    def _erase_superseded(self) -> tuple[dict[str, Review], dict[str, Record]]:
        """Returns the files that are left, and their records."""
        listed = self._directory.list()
        records = self._read_records(listed)
        for entry_id in _superseded(records, listed):
            self._directory.erase(entry_id)
            del listed[entry_id], records[entry_id]
        return listed, records

    def _current(self, listed: dict[str, Review]) -> dict[str, Record]:
        records = self._read_records(listed)
        for entry_id in _superseded(records, listed):
            del records[entry_id]
        return records

    def _read_records(self, listed: dict[str, Review]) -> dict[str, Record]:
        with self._scanning:
            records = {}
            for entry_id, review in listed.items():
                try:
                    if entry_id not in self._undecodable:
                        known = self._records.get(entry_id)
                        records[entry_id] = known or read_record(self._directory.file(entry_id, review))
                except ArsketchError as error:
                    if entry_id not in self._reported and not isinstance(error.__cause__, FileNotFoundError):
                        self._reported.add(entry_id)
                        report_skipped(str(error))
            self._records = records
            return dict(records)

    def _no_such_drawing(self, entry_id: str) -> ArsketchError:
        return ArsketchError(f"There is no drawing {entry_id} in {self.path}. It may have been removed.")


def _superseded(records: dict[str, Record], listed: dict[str, Review]) -> set[str]:
    """The earlier states of drawings, but for those that stay on stage while a later state is held."""
    return {
        earlier
        for later, record in records.items()
        for earlier in record.replaces
        if earlier in records and (listed[later] is not Review.HELD or listed[earlier] is Review.HELD)
    }


def _was_removed(probe: Probe, to_entries: Collection[Relation], recent: Sequence[Probe]) -> bool:
    """Whether it was in the world lately, and now is not, or only in an earlier state."""
    if any(relation is not Relation.MORE for relation in to_entries):
        return False
    to_recent = find_matches(probe, dict(enumerate(one.signature for one in recent)), recent.__getitem__).values()
    return any(relation is not Relation.MORE or not to_entries for relation in to_recent)
