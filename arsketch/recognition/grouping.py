"""Divides a page's ink into things by clustering the segmenter's answers, and says which divisions are doubtful."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from scipy.cluster.hierarchy import ClusterNode, fcluster, linkage, to_tree
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist, squareform
from skimage.measure import label as label_regions

from arsketch.drawing.drawing import Marks
from arsketch.drawing.imageops import bounding_box, colorfulness, connected_components, darkness, resize_like
from arsketch.recognition.segmenter import KINDS, shipped_segmenter

WORKING_SIDE = 320  # pixels along the longer side of all the ink, as in training
CELL, MAX_SAMPLES = 7, 1200  # each region of one colour is sampled once in each cell of a grid
COLOR_STEP = 12  # the difference of colour that counts as much as one pixel's distance
# Mean probabilities that a pixel of one cluster and a pixel of another are of one thing.
TOGETHER, DOUBTFUL, FRAGMENT = 0.5, 0.14, 0.08
TOUCHING = 0.12  # is added for two clusters that touch
SURELY_THING = 0.95
MAJOR_SHARE = 0.3  # a region is shared only among those who have this much of it, or this much of themselves in it
SMALLEST_ON_PAGE, SMALLEST_BESIDE = 0.05, 0.13  # a thing's length, as shares of the page's and of the longest thing's
SCENERY = 0


@dataclass(frozen=True, eq=False)
class Candidate:
    """What may be one thing. `ink` is (h, w) bool, and the rest are the segmenter's probabilities.

    They are that it is no scenery, and that it is each of its `KINDS`. If it may as well be two things, they
    are its `parts`, and `cohesion` is the probability that they belong together.
    """

    ink: np.ndarray
    is_thing: float
    kinds: dict[str, float]
    parts: tuple["Candidate", ...] = ()
    cohesion: float = 1.0

    @cached_property
    def size(self) -> tuple[int, int]:
        return bounding_box(self.ink)[2:]

    @property
    def length(self) -> int:
        return max(self.size)


def find_candidates(marks: Marks) -> list[Candidate]:
    """The largest first. Scenery and stray marks are in none."""
    x, y, width, height = bounding_box(marks.ink)
    window, scale = np.s_[y : y + height, x : x + width], WORKING_SIDE / max(width, height, WORKING_SIDE)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    page = cv2.resize(marks.page[window], size, interpolation=cv2.INTER_AREA)
    ink = cv2.resize(marks.ink[window].view(np.uint8) * 255, size, interpolation=cv2.INTER_AREA) > 0
    if not ink.any():
        return []
    pixels = cv2.findNonZero(ink.view(np.uint8)).reshape(-1, 2)
    mark_of, region_of = connected_components(ink)[0][ink], label_regions(_pen_colors(page, ink))[ink]
    samples = _sample(pixels, region_of)
    places = pixels[samples]
    is_thing, same, kinds = shipped_segmenter().describe(page, ink, places)

    owners, drawn = np.full(len(samples), SCENERY), is_thing > 0.5
    owners[drawn] = fcluster(_linkage(same[np.ix_(drawn, drawn)]), 1 - TOGETHER, "distance") if drawn.sum() > 1 else 0
    for regions in (region_of, mark_of):
        owners = _keep_regions_whole(owners, places, regions[samples], is_thing)
    owners = _without_ground(owners, places, region_of[samples])
    owners = _without_fragments(owners, places, same, marks.side * scale)
    owners = _copies_apart(owners, places, mark_of[samples], kinds)
    if not owners.any():
        return []
    owner_map = np.zeros(ink.shape, np.uint16)
    owner_map[ink] = _spread(owners, samples, np.c_[pixels, page[ink] / COLOR_STEP], mark_of)
    owner_map = resize_like(np.where(ink, owner_map, cv2.dilate(owner_map, None)), marks.ink[window])
    links = _mean_links(same, owners)[1:, 1:]

    def candidate(node: ClusterNode, parts: list[Candidate]) -> Candidate:
        members, full = np.add(node.pre_order(), 1), np.zeros_like(marks.ink)
        full[window] = marks.ink[window] & np.isin(np.arange(owners.max() + 1), members)[owner_map]
        mine = np.isin(owners, members)
        about = full, float(is_thing[mine].mean()), dict(zip(KINDS, kinds[mine].mean(axis=0).tolist(), strict=True))
        if node.is_leaf():
            return Candidate(*about)
        cohesion = links[np.ix_(node.left.pre_order(), node.right.pre_order())].mean()
        return Candidate(*about, tuple(_largest_first(parts)), float(cohesion))

    joins = np.minimum(links + TOUCHING * _touching(owners, places), 1)
    root = to_tree(_linkage(joins)) if len(links) > 1 else ClusterNode(0)
    return _largest_first([_bottom_up(node, candidate) for node in _doubtful_subtrees(root)])


def _bottom_up(node: ClusterNode, make: Callable[[ClusterNode, list[Candidate]], Candidate]) -> Candidate:
    """A closure that called itself would be a reference cycle, and keep the page in memory."""
    return make(node, [] if node.is_leaf() else [_bottom_up(node.left, make), _bottom_up(node.right, make)])


def _pen_colors(page: np.ndarray, ink: np.ndarray) -> np.ndarray:
    """(h, w) uint8: 0 for paper, 1 for greys, and a higher number for each range of hues."""
    hue, dark = cv2.cvtColor(page, cv2.COLOR_RGB2HSV)[..., 0], darkness(page)
    colors = np.where(
        colorfulness(page) > np.maximum(0.4 * dark, 25), 2 + np.digitize(hue, (20, 36, 80, 105, 140)) % 5, 1
    )
    # A majority vote, since the fringe of a line has any hue.
    votes = [cv2.blur((ink & (colors == color)) * dark.astype(np.float32), (3, 3)) for color in range(1, 7)]
    return ((np.argmax(votes, axis=0) + 1) * ink).astype(np.uint8)


def _sample(pixels: np.ndarray, region_of: np.ndarray) -> np.ndarray:
    """Indices of pixels that cover all the ink evenly, whether it is a line or an area."""
    keys = np.ravel_multi_index((region_of, *(pixels // CELL).T), (region_of.max() + 1, WORKING_SIDE, WORKING_SIDE))
    rng = np.random.default_rng(0)
    order = rng.permutation(len(keys))
    return rng.permutation(order[np.unique(keys[order], return_index=True)[1]])[:MAX_SAMPLES]


def _keep_regions_whole(
    owners: np.ndarray, places: np.ndarray, regions: np.ndarray, is_thing: np.ndarray
) -> np.ndarray:
    """The network's outlines are vague, so each owner gives back the little that it has of another's region."""
    totals, kept = np.bincount(owners), owners.copy()
    for region in np.flatnonzero(np.bincount(regions) > 1):
        members = np.flatnonzero(regions == region)
        counts = np.bincount(owners[members])[owners[members]]
        stays = counts >= np.minimum(MAJOR_SHARE * np.minimum(len(members), totals[owners[members]]), counts.max())
        if not stays.all():
            kept[members] = owners[members[stays]][cdist(places[members], places[members[stays]]).argmin(axis=1)]
    return np.where((kept == SCENERY) & (is_thing > SURELY_THING), owners, kept)  # legs that stand on the ground line


def _without_ground(owners: np.ndarray, places: np.ndarray, regions: np.ndarray) -> np.ndarray:
    """Each thing gives back the ground line that runs on to the left and right of it."""
    (x, y), owners = places.T, owners.copy()
    may_be_ground = np.isin(regions, regions[owners == SCENERY])
    for thing in np.setdiff1d(owners, SCENERY):
        mine = owners == thing
        is_low = y > y[mine].max() - 0.15 * np.ptp(y[mine])
        above = x[mine & ~is_low]
        owners[mine & is_low & may_be_ground & ((x < above.min()) | (x > above.max()))] = SCENERY
    return owners


def _without_fragments(owners: np.ndarray, places: np.ndarray, same: np.ndarray, page_side: float) -> np.ndarray:
    """Each cluster that is too small joins its likeliest thing, or the scenery. The rest are counted from 1."""
    things, owners = np.setdiff1d(owners, SCENERY), owners.copy()
    lengths = np.array([np.ptp(places[owners == thing], axis=0).max() + CELL / 2 for thing in things])
    is_small = lengths < max(SMALLEST_ON_PAGE * page_side, SMALLEST_BESIDE * lengths.max(initial=0))
    large, links = things[~is_small], _mean_links(same, owners)
    for fragment in things[is_small]:
        best = large[links[fragment, large].argmax()] if len(large) else SCENERY
        owners[owners == fragment] = best if links[fragment, best] > FRAGMENT else SCENERY
    return np.searchsorted(np.union1d(owners, SCENERY), owners)


def _copies_apart(owners: np.ndarray, places: np.ndarray, mark_of: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    """Close stars, clouds or people get like embeddings, so each large, separate mark among them is a cluster."""
    owners = owners.copy()
    for thing in range(1, owners.max() + 1):
        members = np.flatnonzero(owners == thing)
        if KINDS[kinds[members].mean(axis=0).argmax()] == "other":
            continue
        marks = [members[mark_of[members] == mark] for mark in np.unique(mark_of[members])]
        length, boxes = np.ptp(places[members], axis=0).max(), np.empty((0, 2, 2))
        seeds: list[np.ndarray] = []
        for mark in sorted(marks, key=lambda mark: -np.ptp(places[mark], axis=0).prod()):
            low, high = places[mark].min(axis=0), places[mark].max(axis=0)
            shared = (np.minimum(boxes[:, 1], high) - np.maximum(boxes[:, 0], low)).clip(0).prod(axis=1)
            is_large = (high - low).min() > 0.18 * length and len(mark) > 0.12 * len(members)
            if is_large and (shared < 0.4 * (high - low).prod()).all():
                seeds, boxes = [*seeds, mark], np.concatenate([boxes, [(low, high)]])
        first = owners.max()
        for mark in marks if len(seeds) > 1 else ():
            nearest = np.argmin([cdist(places[mark], places[seed]).min(axis=1).mean() for seed in seeds])
            owners[mark] = first + nearest if nearest else thing
    return owners


def _spread(owners: np.ndarray, samples: np.ndarray, features: np.ndarray, mark_of: np.ndarray) -> np.ndarray:
    """Each pixel's owner: that of its mark if it has just one, or else that of the likest sample."""
    held = np.zeros((mark_of.max() + 1, owners.max() + 1), bool)
    held[mark_of[samples], owners] = True
    spread, is_open = held.argmax(axis=1)[mark_of], (held.sum(axis=1) != 1)[mark_of]
    spread[is_open] = owners[KDTree(features[samples]).query(features[is_open])[1]]
    return spread


def _linkage(same: np.ndarray) -> np.ndarray:
    return linkage(squareform(1 - same, checks=False), "average")


def _mean_links(same: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """(owners, owners): the mean of `same` between each two."""
    members = owners == np.arange(owners.max() + 1)[:, None]
    weights = members / np.maximum(members.sum(axis=1, keepdims=True), 1)
    return weights @ same @ weights.T


def _touching(owners: np.ndarray, places: np.ndarray) -> np.ndarray:
    """(things, things) bool"""
    touching = np.zeros((owners.max() + 1,) * 2, bool)
    one, other = owners[KDTree(places).query_pairs(CELL, output_type="ndarray")].T
    touching[one, other] = touching[other, one] = True
    return touching[1:, 1:]


def _doubtful_subtrees(node: ClusterNode) -> Iterator[ClusterNode]:
    if node.dist <= 1 - DOUBTFUL:
        yield node
    else:
        yield from _doubtful_subtrees(node.left)
        yield from _doubtful_subtrees(node.right)


def _largest_first(candidates: list[Candidate]) -> list[Candidate]:
    return sorted((one for one in candidates if one.length), key=lambda one: -np.prod(one.size))
