"""Whether a drawing is one that was seen before: the same ink on the same paper, and not just the same subject."""

from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from functools import cached_property
from typing import TypeVar

import numpy as np

from arsketch.frontends.world.store.alignment import EdgeIndex, agreement, align, keypoint_alignment, transformed
from arsketch.frontends.world.store.cutout import Cutout
from arsketch.frontends.world.store.edges import Edges, find_edges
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
NEEDED_IN_PLACE = ((0.018, 0.04, 0.12), (0.62, 0.92, 1.01))
MIN_SHARED = 0.35  # the least in any case
# Of the edges that lie near the other's. Faint lines come and go with the light, but a copy's lines miss narrowly.
MIN_EXACT, NEAR_PX = 0.9, 2.5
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
    ways = (earlier.edges, new.index, homography), (new.edges, earlier.index, np.linalg.inv(homography))
    if any(_agrees_in_place(*way) for way in ways):
        return True
    shares, near = (
        np.array([agreement(source, target, moved, px).mean() for source, target, moved in ways])
        for px in (TOLERANCE_PX, NEAR_PX)
    )
    if shares.min() < MIN_SHARED or (shares / near).max() < MIN_EXACT:
        return False
    intricacies = [earlier.edges.intricacy, new.edges.intricacy]
    both_ways = shares.min() >= np.interp(min(intricacies), *NEEDED_BOTH_WAYS)
    return bool(both_ways or (shares >= np.interp(intricacies, *NEEDED_ONE_WAY)).any())


def _agrees_in_place(source: Edges, target: EdgeIndex, homography: np.ndarray) -> bool:
    """Edges that were coloured over cannot agree, and do not count."""
    points = source.points[source.sample]
    shift = min(np.abs(transformed(homography, points) - points * 1j**turns).mean() for turns in range(4))
    if (needed := np.interp(shift / (points.std() + 1e-6), *NEEDED_IN_PLACE)) > 1:
        return False
    agrees = agreement(source, target, homography, max(TOLERANCE_PX, PLACE_TOLERANCE_MM * target.edges.px_per_mm))
    counts = agrees | ~painted_over(source, target.edges, homography)
    return bool(agrees.sum() >= max(needed * counts.sum(), MIN_SHARED * len(agrees)))
