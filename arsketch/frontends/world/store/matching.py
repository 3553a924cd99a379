"""Whether a drawing is one that was seen before: the same ink on the same paper, and not just the same subject."""

from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from functools import cached_property
from typing import TypeVar

import numpy as np

from arsketch.frontends.world.store.alignment import EdgeIndex, agreement, align
from arsketch.frontends.world.store.cutout import Cutout
from arsketch.frontends.world.store.edges import find_edges
from arsketch.frontends.world.store.signature import (
    SECTORS,
    SIGNATURE_BYTES,
    make_signature,
    place_likeness,
    shape_likeness,
    whitening,
)

Key = TypeVar("Key")

BY_SHAPE, BY_PLACE = 4, 3  # candidates that are looked at closely
MIN_AGREEMENT = 0.9


class Relation(Enum):
    """What a new reading shows of an earlier drawing."""

    SAME = auto()
    MORE = auto()  # it was added to or coloured in
    LESS = auto()  # a part is hidden, or too faint in this light


class Probe:
    """A cut-out with what is needed to compare it."""

    def __init__(self, cutout: Cutout) -> None:
        self.cutout = cutout
        self.edges = find_edges(cutout)
        self.index = EdgeIndex(self.edges)

    @cached_property
    def signature(self) -> bytes:
        return make_signature(self.edges)


def find_matches(
    new: Probe, signatures: Mapping[Key, bytes], load: Callable[[Key], Probe | None]
) -> dict[Key, Relation]:
    """The earlier drawings that the new one is a reading of. Only a few are loaded, however many there are."""
    matches = {}
    for key, earlier, starts in _candidates(new, signatures, load):
        if relation := next(filter(None, (_compare(new, earlier, start) for start in starts)), None):
            matches[key] = relation
    return matches


def _candidates(
    new: Probe, signatures: Mapping[Key, bytes], load: Callable[[Key], Probe | None]
) -> Iterator[tuple[Key, Probe, list[np.ndarray]]]:
    """Each with rough homographies from its page to the new drawing's."""
    if not signatures:
        return
    keys, table = list(signatures), np.frombuffer(b"".join(signatures.values()), np.uint8).reshape(-1, SIGNATURE_BYTES)
    shapes, places = shape_likeness(new.signature, table), place_likeness(new.edges, table)
    by_shape, by_place = np.argsort(-shapes.max(axis=1))[:BY_SHAPE], np.argsort(-places.max(axis=1))[:BY_PLACE]
    for row in dict.fromkeys([*by_shape, *by_place]):
        if earlier := load(keys[row]):
            turned = _turn(shapes[row].argmax() / SECTORS)
            by_moments = np.linalg.inv(whitening(new.edges)) @ turned @ whitening(earlier.edges)
            yield keys[row], earlier, [_turn(places[row].argmax() / 4), by_moments]


def _turn(share: float) -> np.ndarray:
    cos, sin = np.cos(2 * np.pi * share), np.sin(2 * np.pi * share)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def _compare(new: Probe, earlier: Probe, start: np.ndarray) -> Relation | None:
    if (homography := align(earlier.edges, new.index, start)) is None:
        return None
    kept = agreement(earlier.edges, new.index, homography).mean() >= MIN_AGREEMENT
    known = agreement(new.edges, earlier.index, np.linalg.inv(homography)).mean() >= MIN_AGREEMENT
    return Relation.SAME if kept and known else Relation.MORE if kept else Relation.LESS if known else None
