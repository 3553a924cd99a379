"""Divides a page's ink into things by its geometry, and says which divisions are doubtful."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, pairwise

import cv2
import numpy as np
from scipy import ndimage
from skimage.measure import label as label_regions

from arsketch.drawing.clutter.ground import find_ground, find_landscape, find_skyline
from arsketch.drawing.drawing import Marks
from arsketch.drawing.imageops import bounding_box, colorfulness, darkness, dilate, resize_like

GREY, GREEN, BLUE = 1, 4, 5  # red and brown are 2, and yellow is 3
HUE_LIMITS = ((20, 6), (36, 6), (83, 16), (135, 16))  # and how far each may move; OpenCV's hue runs to 180
GREY_SATURATION = 35  # chroma, in per cent of the ink's darkness
FAINTEST_CHROMA = 70
WORKING_SIDE = 360  # pixels along the longer side of all the ink
MAX_COMPONENTS = 400  # the smallest of any more are specks
SMALLEST_ON_PAGE, SMALLEST_BESIDE = 0.06, 0.2  # a thing's length, as shares of the page's and of the longest thing's
PEN_LIFT = 0.025  # the gap between strokes of one outline, as a share of the page
# Gaps, as shares of the longer of two pieces.
STACKED_GAP = 0.04  # a head on its body, a crown on its trunk
DETAIL_GAP = 0.35  # rays and rain
APART_GAP, SMALL_APART_GAP = 0.13, 0.4  # from these on, two things of like and of unlike size are surely two
WIDEST_CONTACT = 0.07  # of two things that touch, as a share of their height


@dataclass(frozen=True, eq=False)
class Group:
    """Ink that is apart from the rest. It is one thing, or else its `parts` are, of which it has none or several.

    All are (h, w) bool. Parts leave out the ground, and are `joined` if the pen connected any of them.
    """

    ink: np.ndarray
    parts: list[np.ndarray]
    joined: bool


@dataclass(frozen=True, eq=False)
class _Piece:
    """`points` are (n, 2) int32 x, y. `length` is that of its lines."""

    points: np.ndarray
    length: float
    colors: frozenset[int]

    @cached_property
    def hull(self) -> np.ndarray:
        return cv2.convexHull(self.points)

    @cached_property
    def box(self) -> tuple[int, int, int, int]:
        return cv2.boundingRect(self.hull)

    @cached_property
    def size(self) -> int:
        return max(self.box[2:])

    @cached_property
    def is_shape(self) -> bool:
        """Whether it is more than a stroke."""
        thickness, length = sorted(cv2.minAreaRect(self.hull)[1])
        is_solid = len(self.points) > 0.55 * cv2.contourArea(self.hull) and thickness > 0.35 * length
        return is_solid or (self.length > 2.1 * length and thickness > 0.1 * length)

    def share_inside(self, other: "_Piece") -> float:
        samples = self.points[:: len(self.points) // 24 + 1].tolist()
        return float(np.mean([cv2.pointPolygonTest(other.hull, point, False) >= 0 for point in samples]))

    def __add__(self, other: "_Piece") -> "_Piece":
        return _Piece(
            np.concatenate([self.points, other.points]), self.length + other.length, self.colors | other.colors
        )


_NOTHING = _Piece(np.empty((0, 2), np.int32), 0, frozenset())


def find_groups(marks: Marks) -> list[Group]:
    """At least one group. Stray marks are in none."""
    ink = marks.ink
    x, y, width, height = bounding_box(ink)
    window, scale = np.s_[y : y + height, x : x + width], min(1.0, WORKING_SIDE / max(width, height))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    small = cv2.resize(ink[window].view(np.uint8) * 255, size, interpolation=cv2.INTER_AREA) > 0
    colors, side = _pen_colors(marks.page[window], small), marks.side * scale
    ground = find_landscape(colors == GREEN, side) | find_landscape(colors == BLUE, side)
    ground |= np.logical_or.reduce([find_skyline(colors == color, side) for color in range(GREY, BLUE + 1)])
    ground |= (line := find_ground(small & ~ground, side))
    things = _merge_components(colors * ~ground, side)
    cuts = [[_mask(part, small.shape) for part in _cut_at_contacts(thing, side)] for thing in things]
    if sum(map(len, cuts)) < 2:
        return [Group(ink, [], False)]

    def enlarged(mask: np.ndarray) -> np.ndarray:
        full = np.zeros_like(ink)
        full[window] = ink[window] & resize_like(dilate(mask, 1), ink[window])
        return full

    masks = [_mask(thing, small.shape) for thing in things]
    near_ground = dilate(ground, 3)
    grounded = [bool((mask & near_ground).any()) for mask in masks]
    groups = []
    for members in _near_sets(things, masks, grounded):
        bare = [part for n in members for part in cuts[n]]
        parts = [_standing_on(part, line) if (part & near_ground).any() else part for part in bare]
        # The "ground" under a single thing of nearly its width is that thing's own underside.
        is_shared = len(members) > 1 or bounding_box(ground)[2] < 1.6 * things[members[0]].box[2]
        on_ground = is_shared and any(grounded[n] for n in members)
        whole = enlarged(np.logical_or.reduce(parts + [ground] * on_ground))
        joined = on_ground or any((dilate(one, 1) & other).any() for one, other in combinations(bare, 2))
        groups.append(Group(whole, [enlarged(part) for part in parts] if len(parts) > 1 else [], joined))
    return groups


def _pen_colors(page: np.ndarray, ink: np.ndarray) -> np.ndarray:
    """(h, w) uint8 on the grid of `ink`: 0 for paper, `GREY`, or a higher number for each range of hues."""
    small = cv2.resize(page, ink.shape[::-1], interpolation=cv2.INTER_AREA)
    if np.percentile(colorfulness(small)[ink], 97) < FAINTEST_CHROMA:  # a camera tints pencil and ballpoint unevenly
        return ink * np.uint8(GREY)
    hue = cv2.cvtColor(small, cv2.COLOR_RGB2HSV)[..., 0]
    saturation = 100 * colorfulness(small).astype(int) // np.maximum(darkness(small), 1)
    colored = ink & (saturation > _valley(saturation[ink], GREY_SATURATION, 20))
    limits = [_valley(hue[colored], limit, reach) for limit, reach in HUE_LIMITS]
    colors = np.where(colored, GREY + 1 + np.digitize(hue, limits) % 4, GREY)
    # A majority vote, since the fringe of a line has any hue.
    votes = [cv2.blur((ink & (colors == color)) * darkness(small).astype(np.float32), (3, 3)) for color in range(1, 6)]
    return ((np.argmax(votes, axis=0) + 1) * ink).astype(np.uint8)


def _valley(values: np.ndarray, limit: int, reach: int) -> int:
    """The rarest of the values near `limit`, so that no pen's colour lies on both sides of it."""
    counts = ndimage.gaussian_filter1d(np.bincount(values, minlength=180).astype(float), reach / 4)
    offsets = np.arange(-reach, reach + 1)
    return limit + int(offsets[np.argmin((counts[limit + offsets] + 1) * (1 + np.abs(offsets) / reach))])


def _merge_components(colors: np.ndarray, page_side: float) -> list[_Piece]:
    """Single-linkage clustering of the components of each colour. It never links two things that stand side by side."""
    labels = label_regions(colors)
    areas, boxes = np.bincount(labels.ravel()), ndimage.find_objects(labels)
    pieces = {}
    for label in (np.argsort(-areas[1:])[:MAX_COMPONENTS] + 1).tolist():
        rows, columns = box = boxes[label - 1]
        mask = labels[box] == label
        outlines, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
        points = cv2.findNonZero(mask.view(np.uint8)).reshape(-1, 2) + np.array([columns.start, rows.start], np.int32)
        length = sum(cv2.arcLength(outline, True) for outline in outlines) / 2
        pieces[label] = _Piece(points, length, frozenset([int(colors[box][mask][0])]))
    if len(pieces) < 2:
        return list(pieces.values())
    links = _neighbors(labels * np.isin(labels, list(pieces)))
    owner, details = {label: label for label in pieces}, dict.fromkeys(pieces, _NOTHING)

    def merge(belong_together: Callable[[_Piece, _Piece, float], bool], grow: bool = True) -> None:
        for gap, *pair in links:
            small, large = sorted((owner[label] for label in pair), key=lambda label: pieces[label].size)
            if small != large and belong_together(pieces[small], pieces[large], gap):
                (pieces if grow else details)[large] += pieces.pop(small) + details.pop(small)
                owner.update({label: large for label, root in owner.items() if root == small})

    def is_thing(piece: _Piece) -> bool:
        return piece.size >= smallest and piece.is_shape

    def is_one_outline(small: _Piece, large: _Piece, gap: float) -> bool:
        is_near = gap < PEN_LIFT * page_side and small.colors <= large.colors
        return is_near and not (is_thing(small) and is_thing(large))

    def is_part(small: _Piece, large: _Piece, gap: float) -> bool:
        is_inside, is_stacked = small.share_inside(large) > 0.7, _are_stacked(small, large)
        if is_thing(small) and is_thing(large):
            is_on_top = is_stacked and gap < STACKED_GAP * large.size
            return is_on_top or (is_inside and _is_flanked(small, large))
        is_limb = small.size < 0.6 * large.size or is_stacked or small.colors <= large.colors
        is_landscape = not is_thing(large) and large.box[2] > 0.4 * page_side
        return is_inside or (gap < PEN_LIFT * page_side and is_limb and not is_landscape)

    def is_detail(small: _Piece, large: _Piece, gap: float) -> bool:
        # Round a thing that fills the picture there are other things' marks, too.
        reach = float(np.interp(large.size / page_side, (0.4, 0.55), (DETAIL_GAP, STACKED_GAP)))
        reach = reach if small.colors <= large.colors else STACKED_GAP
        return is_thing(large) and not is_thing(small) and gap < reach * large.size and small.size < 0.65 * large.size

    for rule in (is_one_outline, is_part, is_part, is_detail, is_detail):  # a merge may allow one that was refused
        longest = max((piece.size for piece in pieces.values() if piece.is_shape), default=0)
        smallest = max(SMALLEST_ON_PAGE * page_side, SMALLEST_BESIDE * min(longest, page_side))
        merge(rule, grow=rule is not is_detail)
    long = min(0.6 * longest, 0.2 * page_side)
    return [
        piece + details[label]
        for label, piece in pieces.items()
        if is_thing(piece)
        or (piece.size > max(long, smallest) and piece.length > 1.25 * piece.size)  # such as a toothbrush
    ]


def _neighbors(labels: np.ndarray) -> list[tuple[float, int, int]]:
    """The gap and the labels of each two components whose Voronoi cells meet, nearest first."""
    distance, nearest = ndimage.distance_transform_edt(labels == 0, return_indices=True)
    cells, found = labels[tuple(nearest)], []
    for one, other in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
        meet = cells[one] != cells[other]
        pairs = np.sort([cells[one][meet], cells[other][meet]], axis=0)
        found.append(np.c_[distance[one][meet] + distance[other][meet], pairs.T])
    links = np.concatenate(found)
    links = links[np.argsort(links[:, 0], kind="stable")]
    _, first = np.unique(links[:, 1] * labels.size + links[:, 2], return_index=True)
    return [(gap, int(one), int(other)) for gap, one, other in links[np.sort(first)].tolist()]


def _are_stacked(one: _Piece, other: _Piece) -> bool:
    (left, _, width, _), (other_left, _, other_width, _) = one.box, other.box
    shared = min(left + width, other_left + other_width) - max(left, other_left)
    off_center = abs(left + width / 2 - other_left - other_width / 2)
    return shared > 0.7 * min(width, other_width) and off_center < 0.33 * max(width, other_width)


def _is_flanked(inner: _Piece, outer: _Piece) -> bool:
    """Whether `outer` has ink on both sides of its middle, as a house has beside a window."""
    left, top, width, height = inner.box
    x, y = outer.points.T
    beside = x[(y >= top) & (y < top + height)]
    return bool(len(beside) and beside.min() < left + width / 2 < beside.max())


def _cut_at_contacts(piece: _Piece, page_side: float) -> list[_Piece]:
    """A wide piece, cut from top to bottom wherever little ink joins two tall shapes."""
    left, top, width, height = piece.box
    if width < max(0.35 * page_side, 1.05 * height) or height < 0.2 * page_side:
        return [piece]
    x, y = (piece.points - (left, top)).T
    ink = np.zeros((height, width), bool)
    ink[y, x] = True
    # Seam carving: the cheapest path down, which pays for ink, for enclosed paper and for each step aside.
    cost = ink + 0.5 * ndimage.binary_fill_holes(ink)
    margin = round(0.18 * height)
    cost[:, :margin] = cost[:, -margin:] = height
    down, up = _path_costs(cost), _path_costs(cost[::-1])[::-1]
    middle = height // 2
    through = down[middle] + up[middle]
    minima: list[int] = np.flatnonzero(through == ndimage.minimum_filter1d(through, 9)).tolist()
    for start in sorted(minima, key=lambda column: through[column])[:40]:
        if through[start] > 1.5 * WIDEST_CONTACT * height:
            break
        seam = np.r_[_trace(down[: middle + 1][::-1], start)[::-1], _trace(up[middle:], start)[1:]]
        sides = [piece.points[side] for side in (x < seam[y], x >= seam[y])]
        crossings = ndimage.label(ink[np.arange(height), seam])[1]
        if crossings <= 1 and min(map(len, sides)) > 0.08 * len(x):
            halves = [replace(piece, points=points, length=piece.length * len(points) / len(x)) for points in sides]
            if all(half.is_shape and half.box[3] > 0.35 * height for half in halves):
                return [part for half in halves for part in _cut_at_contacts(half, page_side)]
    return [piece]


def _path_costs(cost: np.ndarray) -> np.ndarray:
    """(h, w) float: the cost of the cheapest path from the first row to each pixel."""
    total = cost.copy()
    for above, row in pairwise(total):
        row += np.minimum(above, ndimage.minimum_filter1d(above, 3) + 0.04)
    return total


def _trace(total: np.ndarray, column: int) -> list[int]:
    """The columns of the cheapest path from the first row's `column`, through costs that fall row by row."""
    path = [column]
    for row in total[1:]:
        steps = [step for step in (path[-1], path[-1] - 1, path[-1] + 1) if 0 <= step < len(row)]
        path.append(min(steps, key=row.__getitem__))
    return path


def _near_sets(things: list[_Piece], masks: list[np.ndarray], grounded: list[bool]) -> list[list[int]]:
    """The indices of the things, in sets that are near enough to be one drawing."""
    distances = [cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_L2, 3) for mask in masks]
    owner = np.arange(len(things))
    for one, other in combinations(range(len(things)), 2):
        shorter, longer = sorted((things[one].size, things[other].size))
        apart = np.interp(shorter / longer, (0.3, 0.55), (SMALL_APART_GAP, APART_GAP)) * longer
        if (grounded[one] and grounded[other]) or distances[one][masks[other]].min() < apart:
            owner[owner == owner[other]] = owner[one]
    return [np.flatnonzero(owner == root).tolist() for root in np.unique(owner)]


def _standing_on(thing: np.ndarray, line: np.ndarray) -> np.ndarray:
    """(h, w) bool: the thing with the ground line between its feet, which may be a house's floor, but none beside."""
    _, top, _, height = bounding_box(thing)
    foot = top + round(0.85 * height)
    left, _, width, _ = bounding_box(thing[: foot + 1])
    trimmed = np.zeros_like(thing)
    trimmed[:, left : left + width] = thing[:, left : left + width]
    x, y, width, height = bounding_box((dilate(trimmed, 2) & line)[foot:])
    floor = np.s_[foot + y : foot + y + height + 2, x : x + width]
    trimmed[floor] |= line[floor]
    return trimmed


def _mask(piece: _Piece, shape: tuple[int, ...]) -> np.ndarray:
    mask = np.zeros(shape, bool)
    mask[piece.points[:, 1], piece.points[:, 0]] = True
    return mask
