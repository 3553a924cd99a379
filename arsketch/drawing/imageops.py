"""Small picture operations that the drawing steps share."""

from collections.abc import Iterable
from functools import cache, lru_cache

import cv2
import numpy as np

_LARGEST_STEPPED_RADIUS = 16  # beyond this, a distance transform is the quicker way to dilate
_BLOCK = 4

# Once glibc has freed a block this large, it keeps freed memory for reuse (see M_MMAP_THRESHOLD in mallopt(3)).
# Until then each temporary picture is paged in afresh, which takes a sixth of the time to read a drawing.
np.empty(24_000_000, np.uint8)


def disc(radius: float) -> np.ndarray:
    side = 2 * max(1, round(radius)) + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


@cache
def bars(length: int, count: int) -> list[np.ndarray]:
    """Structuring elements: a centred line in each of `count` directions."""
    half = length // 2
    angles = np.arange(count) * np.pi / count
    ends = np.round(half + half * np.c_[np.cos(angles), np.sin(angles)]).astype(int).tolist()
    halves = [cv2.line(np.zeros((2 * half + 1,) * 2, np.uint8), (half, half), end, 1) for end in ends]
    return [bar | bar[::-1, ::-1] for bar in halves]


def dilate(mask: np.ndarray, radius: float) -> np.ndarray:
    """(h, w) bool, widened by `radius` pixels."""
    if radius <= 4:
        return cv2.dilate(mask.view(np.uint8), disc(radius)).view(bool)
    x, y, width, height = bounding_box(mask)
    reach = int(1.1 * radius) + 2
    box = np.s_[max(y - reach, 0) : y + height + reach, max(x - reach, 0) : x + width + reach]
    dilated = np.zeros(mask.shape, bool)
    if radius > _LARGEST_STEPPED_RADIUS:
        dilated[box] = cv2.distanceTransform((~mask[box]).view(np.uint8), cv2.DIST_L2, 3) <= radius
        return dilated
    # A disc is a union of rectangles, each wider and lower than the last.
    wide = mask[box].view(np.uint8)
    union = np.zeros_like(wide)
    for wider, lower in _disc_steps(radius):
        wide = cv2.dilate(wide, wider)
        union = cv2.dilate(cv2.bitwise_or(union, wide), lower)
    dilated[box] = union.view(bool)
    return dilated


@lru_cache(maxsize=64)
def _disc_steps(radius: float) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each of those rectangles, two bars: by how much it is wider than the last, and taller than the next."""
    quarter = np.ones((2 * _LARGEST_STEPPED_RADIUS,) * 2, np.uint8)
    quarter[0, 0] = 0
    heights = (cv2.distanceTransform(quarter, cv2.DIST_L2, 3) <= radius).sum(axis=0) - 1
    corners = np.flatnonzero(heights[:-1] > heights[1:])
    steps = zip(np.diff(corners, prepend=0), -np.diff(heights[corners], append=0), strict=True)
    return [(np.ones((1, 2 * wider + 1), np.uint8), np.ones((2 * lower + 1, 1), np.uint8)) for wider, lower in steps]


def erode(mask: np.ndarray, radius: float) -> np.ndarray:
    return ~dilate(~mask, radius)


def dilate_square(mask: np.ndarray, radius: int) -> np.ndarray:
    """Quicker than `dilate`, where the shape of the corners does not matter."""
    return cv2.dilate(mask.view(np.uint8), np.ones((2 * radius + 1,) * 2, np.uint8)).view(bool)


def open_square(mask: np.ndarray, side: int) -> np.ndarray:
    """The parts of an (h, w) bool mask that hold a square of this side."""
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, np.ones((side, side), np.uint8)).view(bool)


def black_hat(gray: np.ndarray, side: int) -> np.ndarray:
    """(h, w) float32: the share of the light that is taken by what is narrower than `side`."""
    around = cv2.morphologyEx(gray, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8)).astype(np.float32)
    return (around - gray) / np.maximum(around, 20)


def reconstruct_by_erosion(seed: np.ndarray, floor: np.ndarray) -> np.ndarray:
    """Reconstruction by erosion, of each uint8 channel: `seed` is eroded until it rests on `floor`.

    On a small picture, this takes a fraction of the time in which scikit-image sorts the pixels. The result may be a
    few grey levels too high.
    """
    if min(floor.shape[:2]) > 16 * _BLOCK:
        # Erosion spreads a pixel a step, so it starts from the answer for blocks, which is never too low.
        block = np.ones((_BLOCK, _BLOCK), np.uint8)
        highest = cv2.dilate(floor, block, anchor=(0, 0))[::_BLOCK, ::_BLOCK].copy()
        lowest = cv2.erode(seed, block, anchor=(0, 0))[::_BLOCK, ::_BLOCK]
        rough = reconstruct_by_erosion(cv2.max(lowest, highest), highest)
        rough = cv2.resize(rough, None, fx=_BLOCK, fy=_BLOCK, interpolation=cv2.INTER_NEAREST)
        seed = cv2.min(seed, rough[: floor.shape[0], : floor.shape[1]])
    while True:
        before = seed
        for _ in range(8):
            seed = cv2.max(cv2.erode(seed, None), floor)
        if cv2.norm(before, seed, cv2.NORM_INF) <= 2:
            return seed


def connected_components(mask: np.ndarray, connectivity: int = 8) -> tuple[np.ndarray, np.ndarray]:
    """Connected components: (h, w) int labels, 0 outside the mask, and (n + 1, 5) int x, y, width, height, area."""
    count, labels = cv2.connectedComponents(mask.view(np.uint8), connectivity=connectivity)
    # OpenCV gathers its statistics pixel by pixel. Gathering them from the runs along each row is quicker.
    height, width = mask.shape
    padded = cv2.copyMakeBorder(mask.view(np.uint8), 0, 0, 1, 1, cv2.BORDER_CONSTANT).ravel()
    changes = np.flatnonzero(padded[1:] != padded[:-1])
    rows, starts = np.divmod(changes[::2], width + 2)
    lengths, owners = changes[1::2] - changes[::2], labels[rows, starts].astype(np.intp)
    left, top, right, bottom = np.repeat([[width], [height], [0], [0]], count, axis=1)
    np.minimum.at(left, owners, starts)
    np.minimum.at(top, owners, rows)
    np.maximum.at(right, owners, starts + lengths)
    np.maximum.at(bottom, owners, rows + 1)
    stats = np.array([left, top, right - left, bottom - top, np.bincount(owners, lengths, count)], np.int32).T
    stats[0] = 0, 0, width, height, mask.size - lengths.sum()
    return labels, stats


def component_means(labels: np.ndarray, where: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    """(count,) float: each component's mean of `values` over its pixels in `where`."""
    inside = np.flatnonzero(where)
    found = labels.take(inside).astype(np.intp)
    return np.bincount(found, values.take(inside), count) / np.maximum(np.bincount(found, minlength=count), 1)


def component_box(labels: np.ndarray, stats: np.ndarray, label: np.integer) -> tuple[tuple, tuple[float, float], float]:
    """The smallest rotated box round a component: its centre, its length and thickness, and its angle in degrees."""
    x, y, width, height, _ = stats[label]
    inside = labels[y : y + height, x : x + width] == label
    (across, down), (one, other), angle = cv2.minAreaRect(outline_points(inside))
    return (x + across, y + down), (max(one, other) + 1, min(one, other) + 1), angle if one >= other else angle + 90


def filled(mask: np.ndarray) -> np.ndarray:
    """The (h, w) bool mask without its holes."""
    outlines = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return cv2.drawContours(np.zeros(mask.shape, np.uint8), outlines, -1, 1, cv2.FILLED).view(bool)


def outline_points(mask: np.ndarray) -> np.ndarray:
    """(n, 1, 2) int x, y: a few pixels of an (h, w) bool mask, not empty, that have the same convex hull as all."""
    return np.concatenate(cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])


def keep_components(labels: np.ndarray, keep: np.ndarray) -> np.ndarray:
    """(h, w) bool: the components for which `keep` is true. Its first entry, the background's, is ignored."""
    if keep[1:].all():
        return labels > 0
    kept = np.zeros(labels.shape, bool)
    if not keep[1:].any():
        return kept
    inside = np.flatnonzero(labels > 0)  # mostly few pixels
    kept.ravel()[inside] = keep.take(labels.take(inside))
    return kept


def on_border(shape: tuple[int, ...]) -> np.ndarray:
    """(h, w) bool: the outermost pixels."""
    border = np.ones(shape[:2], bool)
    border[1:-1, 1:-1] = False
    return border


def fill_in(picture: np.ndarray, holes: np.ndarray) -> np.ndarray:
    """Push-pull interpolation: the (h, w, 3) uint8 picture with its `holes` filled smoothly from their surroundings.

    For large holes it is many times as fast as `cv2.inpaint`.
    """
    if holes.all() or not holes.any():
        return picture
    known = cv2.copyTo(cv2.merge([picture, np.ones(holes.shape, np.uint8)]), (~holes).view(np.uint8))
    levels = [known.astype(np.float32)]
    while max(levels[-1].shape[:2]) > 1:
        levels.append(cv2.pyrDown(levels[-1]))
    filled = levels.pop()
    filled /= filled[..., 3:]
    for level in reversed(levels):
        # The coarser level shows through only where this one has hardly any known pixels.
        filled = level + 0.02 * cv2.pyrUp(filled, dstsize=level.shape[1::-1])
        filled /= filled[..., 3:]
    return cv2.copyTo(cv2.convertScaleAbs(filled[..., :3]), holes.view(np.uint8), picture.copy())


def bounding_box(mask: np.ndarray) -> tuple[int, int, int, int]:
    """x, y, width, height"""
    return cv2.boundingRect(mask.view(np.uint8))


def resize(picture: np.ndarray, scale: float) -> np.ndarray:
    size = (max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale)))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)


def thumbnail(picture: np.ndarray, side: float) -> np.ndarray:
    """With at most as many pixels as a square of this side. Several times as fast as `resize`, and a little softer."""
    scale = min(1.0, side / np.sqrt(picture.shape[0] * picture.shape[1]))
    size = (max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale)))
    return cv2.resize(cv2.blur(picture, (round(1 / scale) | 1,) * 2), size)


def every(step: int, picture: np.ndarray) -> np.ndarray:
    """A copy of `picture[::step, ::step]`, made channel by channel: NumPy is slow to copy pixels of three bytes."""
    return cv2.merge([picture[::step, ::step, channel] for channel in range(picture.shape[2])])


def resize_like(values: np.ndarray, like: np.ndarray) -> np.ndarray:
    """To the nearest pixel, so for masks and labels too."""
    source = values.view(np.uint8) if values.dtype == bool else values
    return cv2.resize(source, like.shape[1::-1], interpolation=cv2.INTER_NEAREST).view(values.dtype)


def divide(picture: np.ndarray, paper: np.ndarray) -> np.ndarray:
    """The uint8 picture as it would be on evenly lit, white paper."""
    # The floor keeps the noise in the deepest shadows from growing into ink.
    floored = cv2.max(paper, np.full_like(paper, 40))
    return cv2.bitwise_not(cv2.divide(cv2.subtract(paper, picture), floored, scale=255))


def percentile(levels: np.ndarray, rank: float) -> float:
    """As `np.percentile` of uint8 values, from their histogram, which is several times as fast."""
    at_most = cv2.calcHist([levels.ravel()], [0], None, [256], [0, 256]).cumsum(dtype=float)
    below, share = divmod((levels.size - 1) * rank / 100, 1)
    low, high = at_most.searchsorted([below, below + 1], "right").tolist()
    return low + share * (high - low)


def darkest_channel(picture: np.ndarray) -> np.ndarray:
    red, green, blue = cv2.split(picture)
    return cv2.min(cv2.min(red, green), blue)


def lightest_channel(picture: np.ndarray) -> np.ndarray:
    red, green, blue = cv2.split(picture)
    return cv2.max(cv2.max(red, green), blue)


def darkness(page: np.ndarray) -> np.ndarray:
    """(h, w) uint8: how far ink of any colour, yellow too, is from white."""
    return 255 - darkest_channel(page)


def colorfulness(page: np.ndarray) -> np.ndarray:
    """(h, w) uint8: 0 for greys."""
    red, green, blue = cv2.split(page)
    return cv2.max(cv2.max(red, green), blue) - cv2.min(cv2.min(red, green), blue)


def stroke_coverage(strokes: Iterable[np.ndarray], shape: tuple[int, ...], width_px: float) -> np.ndarray:
    """(h, w) float32, 0 to 1, from strokes that are each (n, 2) x, y in pixels."""
    canvas = np.zeros((2 * shape[0], 2 * shape[1]), np.uint8)
    # A stroke ends by repeating its last point, so that a single point still makes a dot.
    lines = [np.round((2 * np.vstack([s, s[-1:]]) + 0.5) * 16).astype(np.int32) for s in strokes if len(s)]
    cv2.polylines(canvas, lines, False, 255, max(1, round(2 * width_px - 1)), cv2.LINE_AA, shift=4)
    return cv2.resize(canvas, (shape[1], shape[0]), interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def skeletonize(mask: np.ndarray) -> np.ndarray:
    """The centre lines of an (h, w) bool mask."""
    # Imported late, as it loads SciPy. The lazy attribute `skimage.morphology` would be half loaded on a second thread.
    from skimage.morphology import skeletonize

    return skeletonize(mask)
