"""Which sketches an index holds, in the order of its rows. Arrays, because there may be millions."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

DIGEST_BYTES = 16
UNLABELLED = -1


@dataclass(frozen=True, eq=False)
class Catalog:
    """`names` is uint8: paths within the collection, each ended by a zero, at `ends`. `digests` is (n, 16) uint8.

    `targets` is (n,) int32: an index into `labels`, or UNLABELLED.
    """

    names: np.ndarray
    ends: np.ndarray
    digests: np.ndarray
    labels: tuple[str, ...]
    targets: np.ndarray

    @classmethod
    def of(cls, names: Sequence[bytes], digests: Sequence[bytes], labels: Sequence[str | None]) -> "Catalog":
        distinct = tuple(sorted({label for label in labels if label is not None}))
        target_of = {None: UNLABELLED} | {label: target for target, label in enumerate(distinct)}
        arrays: dict[str, np.ndarray] = {
            "names": np.frombuffer(b"\0".join([*names, b""]), np.uint8),
            "digests": np.frombuffer(b"".join(digests), np.uint8).reshape(-1, DIGEST_BYTES),
            "targets": np.array([target_of[label] for label in labels], np.int32),
        }
        return cls.from_arrays(arrays.__getitem__, distinct)

    @classmethod
    def from_arrays(cls, array: Callable[[str], np.ndarray], labels: Sequence[str]) -> "Catalog":
        names, digests, targets = array("names"), array("digests"), array("targets")
        ends = np.flatnonzero(names == 0)
        if not len(ends) == len(digests) == len(targets) or targets.max() >= len(labels):
            raise ValueError("the catalog's arrays do not fit each other")
        return cls(names, ends, digests, tuple(labels), targets)

    def to_arrays(self) -> dict[str, np.ndarray]:
        return {"names": self.names, "digests": self.digests, "targets": self.targets}

    def __len__(self) -> int:
        return len(self.targets)

    def name(self, row: int) -> str:
        return os.fsdecode(self.names[self.ends[row - 1] + 1 if row else 0 : self.ends[row]].tobytes())

    def label(self, target: int) -> str | None:
        return None if target == UNLABELLED else self.labels[target]

    def same_as(self, other: "Catalog") -> bool:
        return self.labels == other.labels and all(
            map(np.array_equal, self.to_arrays().values(), other.to_arrays().values())
        )

    def rows_in(self, other: "Catalog") -> np.ndarray:
        """(n,) int: where `other` has each of these sketches, under any name, or -1."""
        row_of = {digest.tobytes(): row for row, digest in enumerate(other.digests)}
        return np.array([row_of.get(digest.tobytes(), -1) for digest in self.digests])
