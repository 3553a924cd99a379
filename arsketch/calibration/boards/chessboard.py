"""Finds any chessboard, whole or in part, whatever its count of squares.

Crossings are found in a small copy of the picture, joined into a grid from the middle outwards, and then
measured in the whole picture. OpenCV's finders are slower, and need the count or the whole board.
"""

from bisect import bisect
from collections import Counter, deque

import cv2
import numpy as np

from arsketch.calibration.boards.corners import downscaled, refine_crossings, spread_out, upscaled_pixels
from arsketch.calibration.views import BoardObservation

_SEARCH_SIDES_PX = (400, 800, 1600)
_MIN_CORNERS = 20  # unless the board has fewer: smaller grids turn up in any room
_PIXELS_PER_CANDIDATE = 200  # only the strongest saddle points are candidates
_MIN_SADDLE = 30
_NEARBY = np.ones((5, 5), np.uint8)
_SEEDS = 6
_ENOUGH_SQUARE_PX = 14  # in a copy with squares this large, a finer one would show no more of the board
_WINDOW = 0.3  # of a square, for refining a corner; the outer squares are often cut to half
_REACH = 0.3  # of a square, from where a corner is expected

_ANGLES = np.arange(16) * np.pi / 8
_RING = (3.2 * np.c_[np.cos(_ANGLES), np.sin(_ANGLES)]).astype(np.float32)
_SECOND_HARMONIC = (np.c_[np.cos(2 * _ANGLES), np.sin(2 * _ANGLES)] / 8).astype(np.float32)

Grid = dict[complex, int]  # column + row * 1j, to the crossing's number


class Chessboard:
    """`corners` counts the inner corners. It only says when to stop looking: any other board is found too."""

    def __init__(self, corners: tuple[int, int] | None = None) -> None:
        self._whole = corners[0] * corners[1] if corners else None
        self._min_corners = min(self._whole or _MIN_CORNERS, _MIN_CORNERS)

    def __call__(self, gray: np.ndarray) -> BoardObservation | None:
        best = None
        for times in dict.fromkeys(max(round(max(gray.shape) / side), 1) for side in _SEARCH_SIDES_PX):
            if min(gray.shape) < 16 * times:
                continue
            cells, rough = _largest_grid(*_crossings(downscaled(gray, times)), self._whole)
            if len(cells) < self._min_corners or (best and len(cells) <= len(best.points)):
                continue
            gaps = np.abs(rough[:, None] - rough)
            square_px = gaps[gaps > 0].min()
            best = self._measured(gray, cells, upscaled_pixels(_pairs(rough), times), square_px * times) or best
            if best and (len(cells) == self._whole or square_px > _ENOUGH_SQUARE_PX):
                break
        return best

    def _measured(
        self, gray: np.ndarray, cells: np.ndarray, rough: np.ndarray, square_px: float
    ) -> BoardObservation | None:
        pixels, found = refine_crossings(gray, rough, _WINDOW * square_px)
        points = _pairs(cells)
        points -= points.min(axis=0)
        columns, rows = (points.max(axis=0) + 1).astype(int).tolist()
        if found.mean() < 0.8 or not spread_out(points[found]):
            return None
        # Along the longer side first, so that the board's warp means the same in each view.
        points, pixels = (points[found] if columns >= rows else points[found, ::-1]), pixels[found]
        order = np.lexsort(points.T)
        return BoardObservation(points[order], pixels[order], chessboard_name((columns, rows)))


def chessboard_name(corners: tuple[int, int]) -> str:
    return f"chessboard of {max(corners)}x{min(corners)} inner corners"


def _pairs(numbers: np.ndarray) -> np.ndarray:
    return np.column_stack([numbers.real, numbers.imag])


def _crossings(gray: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(n,) complex pixels where four squares meet, and (n,) complex phases, which are opposed in neighbours."""
    smooth = cv2.GaussianBlur(gray, (5, 5), 1.1)
    xx, yy, xy = (cv2.Sobel(smooth, cv2.CV_16S, *order) for order in ((2, 0), (0, 2), (1, 1)))
    saddle = cv2.subtract(cv2.multiply(xy, xy, xy), cv2.multiply(xx, yy, xx), xy)  # these saturate, and do not wrap
    peaks = np.flatnonzero((saddle >= cv2.dilate(saddle, _NEARBY, yy)) & (saddle > _MIN_SADDLE))
    if not len(peaks):
        return np.zeros(0, complex), np.zeros(0, complex)
    peaks = peaks[np.argsort(-saddle.flat[peaks], kind="stable")[: gray.size // _PIXELS_PER_CANDIDATE + 1]]
    places = np.column_stack(np.divmod(peaks, gray.shape[1])[::-1]).astype(np.float32)
    # To the top of the peak, by a parabola each way.
    strides = np.outer((-1, 0, 1), (1, gray.shape[1]))[:, None]
    before, here, after = saddle.take(peaks[:, None] + strides, mode="clip").astype(np.float32)
    places += ((after - before) / (4 * here - 2 * (before + after) + 1)).clip(-0.5, 0.5)
    # A ring round a crossing is dark and light twice each, and is symmetric under half a turn.
    rings = cv2.remap(smooth, places[:, None] + _RING, None, cv2.INTER_LINEAR).astype(np.float32)
    phases = (rings @ _SECOND_HARMONIC).view(np.complex64)[:, 0]
    asymmetry = np.abs(rings[:, :8] - rings[:, 8:]).mean(axis=1)
    good = np.abs(phases) > 2 * asymmetry + 3
    return (places[:, 0] + 1j * places[:, 1])[good].astype(complex), phases[good]


def _largest_grid(places: np.ndarray, phases: np.ndarray, enough: int | None) -> tuple[np.ndarray, np.ndarray]:
    """(n,) complex cells, and their (n,) complex pixels."""
    best: Grid = {}
    untried = np.ones(len(places), bool)
    for _ in range(_SEEDS):
        if untried.sum() <= max(len(best), 8) or len(best) == enough:
            break
        left = np.flatnonzero(untried)[:60]  # the strongest
        seed = left[np.abs(places[left, None] - places[left]).sum(axis=1).argmin()]
        grid = _grown(places, phases, int(seed))
        untried[[seed, *grid.values()]] = False
        best = max(best, grid, key=len)
    return np.array(list(best), complex), places[list(best.values())]


def _grown(places: np.ndarray, phases: np.ndarray, seed: int) -> Grid:
    opposed = np.flatnonzero((phases * phases[seed].conjugate()).real < 0)
    steps = places[opposed] - places[seed]
    nearest = np.argsort(np.abs(steps))[:8]
    across = nearest[np.abs(np.sin(np.angle(steps[nearest] * steps[nearest[:1]].conj()))) > 0.5]
    if not len(across):
        return {}
    grid: Grid = {0: seed, 1: int(opposed[nearest[0]]), 1j: int(opposed[across[0]])}
    place, phase = places.tolist(), phases.tolist()
    by_x, xs = np.argsort(places.real).tolist(), np.sort(places.real).tolist()
    at, taken = {cell: place[number] for cell, number in grid.items()}, set(grid.values())
    queue = deque((cell, way) for cell in grid for way in (1, 1j, -1, -1j))
    while queue:
        start, way = queue.popleft()
        if (cell := start + way) in grid or not (expected := _expected(at, start, way)):
            continue
        # The nearest, among those about as far across: far quicker than an array operation for each corner.
        guess, reach = expected[0], _REACH * expected[1]
        near = by_x[bisect(xs, guess.real - reach) : bisect(xs, guess.real + reach)]
        miss, number = min([(abs(place[number] - guess), number) for number in near], default=(reach, seed))
        is_opposed = (phase[number] * phase[grid[start]].conjugate()).real < 0
        if is_opposed and number not in taken and miss < reach:
            grid[cell], at[cell] = number, place[number]
            taken.add(number)
            queue += (cell, way), (cell, way * 1j), (cell, way * -1j)
    # A dark mount round a thin margin makes a few false crossings, one line too far out.
    columns, rows = Counter(cell.real for cell in grid), Counter(cell.imag for cell in grid)
    return {cell: number for cell, number in grid.items() if columns[cell.real] > 2 and rows[cell.imag] > 2}


def _expected(at: dict[complex, complex], start: complex, way: complex) -> tuple[complex, float] | None:
    """Where the next corner should be, and the size of a square there."""
    for beside in (start + way * 1j, start - way * 1j):
        if beside in at and beside + way in at:
            step = at[beside + way] - at[beside]
            return at[start] + step, min(abs(step), abs(at[beside] - at[start]))
    if start - way in at:
        step = at[start] - at[start - way]
        return at[start] + step, abs(step)
    return None
