"""Whether a drawing is one that was seen before: the same ink on the same paper, and not just the same subject."""

from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from functools import cached_property
from typing import TypeVar

import numpy as np

from arsketch.frontends.world.store.alignment import EdgeIndex, agreement, align, keypoint_alignment, transformed
from arsketch.frontends.world.store.cutout import Cutout
from arsketch.frontends.world.store.edges import find_edges
from arsketch.frontends.world.store.ink_change import ink_change, painted_over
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
TOLERANCE_PX, PLACE_TOLERANCE_MM = 1.2, 0.45
# The share of the edges that must agree. Any two circles are much alike, so it falls as a drawing gets more intricate.
# A drawing that lies where the other did, to a few hundredths of its spread, needs less.
NEEDED_BOTH_WAYS = ((15, 20), (0.89, 0.72))
NEEDED_ONE_WAY = ((13, 16, 20), (1.01, 0.92, 0.88))
NEEDED_IN_PLACE = ((0.025, 0.06, 0.12), (0.62, 0.85, 1.01))
MIN_SHARED = 0.35  # of the larger drawing's edges, unless the smaller is in place
# Shares of the ink.
MIN_ADDED = 0.015
MAX_CONFLICT = 0.08  # two children who got the same outline to finish each have ink or colour that the other lacks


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
) -> Iterator[tuple[Key, Probe, Iterator[np.ndarray]]]:
    """Each with rough homographies from its page to the new drawing's."""

    def starts(row: int, earlier: Probe) -> Iterator[np.ndarray]:
        if row in by_place:
            yield _turn(places[row].argmax() / 4)
        if row in by_shape:
            turned = _turn(shapes[row].argmax() / SECTORS)
            yield np.linalg.inv(whitening(new.edges)) @ turned @ whitening(earlier.edges)
        if (by_keypoints := keypoint_alignment(earlier.edges, new.edges)) is not None:
            yield by_keypoints

    if not signatures:
        return
    keys, table = list(signatures), np.frombuffer(b"".join(signatures.values()), np.uint8).reshape(-1, SIGNATURE_BYTES)
    shapes, places = shape_likeness(new.signature, table), place_likeness(new.edges, table)
    by_shape, by_place = np.argsort(-shapes.max(axis=1))[:BY_SHAPE], np.argsort(-places.max(axis=1))[:BY_PLACE]
    for row in dict.fromkeys([*by_shape, *by_place]):
        if earlier := load(keys[row]):
            yield keys[row], earlier, starts(row, earlier)


def _turn(share: float) -> np.ndarray:
    cos, sin = np.cos(2 * np.pi * share), np.sin(2 * np.pi * share)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def _compare(new: Probe, earlier: Probe, start: np.ndarray) -> Relation | None:
    homography = align(earlier.edges, new.index, start)
    if homography is None or not _edges_agree(new, earlier, homography):
        return None
    change = ink_change(earlier.edges, new.edges, homography)
    if max(min(change.added, change.lost), change.recolored) > MAX_CONFLICT:
        return None
    if change.added > MIN_ADDED + 2 * change.lost:
        return Relation.MORE
    return Relation.LESS if change.lost > MIN_ADDED + 2 * change.added else Relation.SAME


def _edges_agree(new: Probe, earlier: Probe, homography: np.ndarray) -> bool:
    """Whether the edges of the one lie on those of the other, more closely than another child's would."""
    ways = (earlier, new, homography), (new, earlier, np.linalg.inv(homography))
    shares = [agreement(one.edges, other.index, moved, TOLERANCE_PX).mean() for one, other, moved in ways]
    if min(shares) >= np.interp(min(new.edges.intricacy, earlier.edges.intricacy), *NEEDED_BOTH_WAYS):
        return True
    for (one, other, moved), share in zip(ways, shares, strict=True):
        if min(shares) >= MIN_SHARED and share >= np.interp(one.edges.intricacy, *NEEDED_ONE_WAY):
            return True
        points = one.edges.points[one.edges.sample]
        shift = min(np.abs(transformed(moved, points) - points * 1j**turns).mean() for turns in range(4))
        if (needed := np.interp(shift / (points.std() + 1e-6), *NEEDED_IN_PLACE)) <= 1:
            tolerance_px = max(TOLERANCE_PX, PLACE_TOLERANCE_MM * other.edges.px_per_mm)
            agrees = agreement(one.edges, other.index, moved, tolerance_px)
            counts = agrees | ~painted_over(one.edges, other.edges, moved)
            if agrees.sum() >= max(needed * counts.sum(), MIN_SHARED * len(agrees)):
                return True
    return False
