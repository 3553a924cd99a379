"""Which sketches an index holds, in the order of its rows. It is kept in arrays, because there may be millions."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

DIGEST_BYTES = 16
UNLABELLED = -1


class Entry(NamedTuple):
    """One sketch. `name` is its file's path from the index's folder: outside that, with `..` or absolute.

    It `is_missing` once an update has kept it without finding it. From then on only pruning erases it.
    """

    name: str
    digest: bytes
    label: str | None = None
    page: int = 1
    sheet_number: int = 1
    is_missing: bool = False

    @property
    def file_digest(self) -> bytes:
        return sketch_digest(self.digest, self.page, self.sheet_number)


def sketch_digest(file_digest: bytes, page: int, sheet_number: int) -> bytes:
    """The key of one sketch in a file. The first has the file's own digest, and the function is its own inverse."""
    return (int.from_bytes(file_digest) ^ (page - 1) << 16 ^ (sheet_number - 1)).to_bytes(DIGEST_BYTES)


@dataclass(frozen=True, eq=False)
class Catalog:
    """`names` is uint8: the entries' names, each ended by a zero, at `ends`. `digests` is (n, 16) uint8.

    `targets` is (n,) int32: an index into `labels`, or UNLABELLED. `details` is (n, 3) uint16: the entries'
    `page`, `sheet_number` and `is_missing`.
    """

    names: np.ndarray
    ends: np.ndarray
    digests: np.ndarray
    labels: tuple[str, ...]
    targets: np.ndarray
    details: np.ndarray

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> "Catalog":
        distinct = tuple(sorted({entry.label for entry in entries if entry.label is not None}))
        target_of = {None: UNLABELLED} | {label: target for target, label in enumerate(distinct)}
        arrays: dict[str, np.ndarray] = {
            "names": np.frombuffer(b"".join(os.fsencode(entry.name) + b"\0" for entry in entries), np.uint8),
            "digests": np.frombuffer(b"".join(entry.digest for entry in entries), np.uint8),
            "targets": np.array([target_of[entry.label] for entry in entries], np.int32),
            "details": np.array([(entry.page, entry.sheet_number, entry.is_missing) for entry in entries], np.uint16),
        }
        return cls.from_arrays(arrays.__getitem__, distinct)

    @classmethod
    def from_arrays(cls, array: Callable[[str], np.ndarray], labels: Sequence[str]) -> "Catalog":
        names, digests, targets = array("names"), array("digests").reshape(-1, DIGEST_BYTES), array("targets")
        try:
            details = array("details").reshape(len(targets), 3)
        except KeyError:  # version 1 read one sketch from each file
            details = np.tile(np.array([1, 1, False], np.uint16), (len(targets), 1))
        ends = np.flatnonzero(names == 0)
        if not len(ends) == len(digests) == len(targets) or targets.max() >= len(labels):
            raise ValueError("the catalog's arrays do not fit each other")
        return cls(names, ends, digests, tuple(labels), targets, details)

    def to_arrays(self) -> dict[str, np.ndarray]:
        return {"names": self.names, "digests": self.digests, "targets": self.targets, "details": self.details}

    def __len__(self) -> int:
        return len(self.targets)

    def name(self, row: int) -> str:
        return os.fsdecode(self.names[self.ends[row - 1] + 1 if row else 0 : self.ends[row]].tobytes())

    def label(self, target: int) -> str | None:
        return None if target == UNLABELLED else self.labels[target]

    def entries(self) -> list[Entry]:
        names = os.fsdecode(self.names.tobytes()).split("\0")[:-1]
        rows = zip(names, self.digests, self.targets.tolist(), self.details.tolist(), strict=True)
        return [Entry(name, digest.tobytes(), self.label(target), *rest) for name, digest, target, rest in rows]

    def same_as(self, other: "Catalog") -> bool:
        return self.labels == other.labels and all(
            map(np.array_equal, self.to_arrays().values(), other.to_arrays().values())
        )

    def rows_in(self, other: "Catalog") -> np.ndarray:
        """(n,) int: where `other` has each of these sketches, under any name, or -1."""
        row_of = {digest.tobytes(): row for row, digest in enumerate(other.digests)}
        return np.array([row_of.get(digest.tobytes(), -1) for digest in self.digests])
