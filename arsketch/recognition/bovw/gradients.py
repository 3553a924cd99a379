"""Histograms of gradients in 4 x 4 cells, for SIFT and SHOG.

Overlapping patches share their cells, and all the cells come from two passes of matrix products.
"""

import numpy as np

from arsketch.recognition.bovw.step import compiled

CELLS = 4
BATCH_CELLS = 16
CLIP = np.float32(0.2)


def gradient_histograms(
    weight: np.ndarray, angle: np.ndarray, bins: int, centers: np.ndarray, patch: int, window: np.ndarray
) -> np.ndarray:
    """(n, 16 * bins) float32, from each pixel's `weight` and `angle` in radians, at (n, 2) int centres x, y."""
    side, cell = len(weight), patch / CELLS
    used = np.bincount(centers.ravel(), minlength=side) > 0
    middles = np.flatnonzero(used)[:, None] - 0.5 + (np.arange(CELLS) - (CELLS - 1) / 2) * cell
    shared, which = np.unique(middles, return_inverse=True)
    cells_of = np.zeros((side, CELLS), np.intp)
    cells_of[used] = which.reshape(-1, CELLS)
    rows = _pooled(_planes(weight, angle, bins).reshape(side, -1), shared, cell)
    cells = _pooled(rows.reshape(len(shared) * bins, side).T, shared, cell).reshape(len(shared), len(shared), bins)
    return _gather(cells, cells_of[centers[:, 0]], cells_of[centers[:, 1]], window)


def _pooled(table: np.ndarray, middles: np.ndarray, cell: float) -> np.ndarray:
    """The table's rows summed under a triangular window at each of the sorted `middles` (bilinear pooling)."""
    triangles = np.maximum(0, 1 - np.abs(np.arange(len(table)) - middles[:, None]) / cell).astype(np.float32)
    pooled = np.empty((len(middles), table.shape[1]), np.float32)
    for start in range(0, len(middles), BATCH_CELLS):
        some = slice(start, start + BATCH_CELLS)
        reach = slice(max(0, int(middles[start] - cell)), max(0, int(middles[some][-1] + cell) + 1))
        np.matmul(triangles[some, reach], table[reach], out=pooled[some])
    return pooled


@compiled
def _planes(weight: np.ndarray, angle: np.ndarray, bins: int) -> np.ndarray:
    """(h, bins, w) float32: each pixel's weight, shared between its two nearest bins, of which there are 2ⁿ."""
    height, width = weight.shape
    planes = np.zeros((height, bins, width), np.float32)
    for y in range(height):
        for x in range(width):
            if weight[y, x] > 0:
                turn = angle[y, x] * np.float32(bins / (2 * np.pi))
                lower = int(turn)
                upper_share = weight[y, x] * (turn - np.float32(lower))
                planes[y, lower & (bins - 1), x] = weight[y, x] - upper_share
                planes[y, (lower + 1) & (bins - 1), x] = upper_share
    return planes


@compiled
def _gather(cells: np.ndarray, columns: np.ndarray, rows: np.ndarray, window: np.ndarray) -> np.ndarray:
    bins = cells.shape[2]
    histograms = np.empty((len(rows), CELLS, CELLS, bins), np.float32)
    for point in range(len(rows)):
        for down in range(CELLS):
            for across in range(CELLS):
                row, column, share = rows[point, down], columns[point, across], window[down, across]
                for index in range(bins):
                    histograms[point, down, across, index] = cells[column, row, index] * share
    return histograms.reshape(len(rows), CELLS * CELLS * bins)


@compiled
def normalize_as_sift(histograms: np.ndarray, root: bool) -> np.ndarray:
    """In place: Lowe's clipping, then unit length, by way of the square root if `root`."""
    for row in histograms:
        energy = total = np.float32(0)
        for index in range(len(row)):
            energy += row[index] * row[index]
        highest = CLIP * np.sqrt(energy)
        for index in range(len(row)):
            row[index] = min(row[index], highest)
            total += row[index] if root else row[index] * row[index]
        scale = np.float32(1) / np.sqrt(total)
        for index in range(len(row)):
            row[index] = (np.sqrt(row[index]) if root else row[index]) * scale
    return histograms
