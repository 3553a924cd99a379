"""Drops the marks that run along the paper's edges: the edge itself, the desk, a spiral binding, a border."""

import math

import cv2
import numpy as np

from arsketch.drawing.imageops import (
    bounding_box,
    component_box,
    connected_components,
    dilate,
    keep_components,
)

SLICES, DEPTH_STEPS = 24, 160  # a slice is wider than the gap between two coils
SHORTEST, THICKEST = 0.6, 0.15  # of a binding, as shares of the picture


def without_edges(ink: np.ndarray) -> np.ndarray:
    """(h, w) bool ink, less what keeps to the picture's rim."""
    height, width = ink.shape
    side = min(height, width)
    x, y, w, h = bounding_box(ink)
    if min(x, y, width - x - w, height - y - h) > 0.14 * side:
        return ink
    rows, columns = (np.minimum(np.arange(size), np.arange(size)[::-1]).astype(np.int16) for size in ink.shape)
    inset = np.minimum.outer(rows, columns)
    rim = (ink & (inset < math.ceil(0.015 * side))).view(np.uint8)
    if rim.any():  # a thin line along the rim may touch the subject; a thick one is the subject's own felt pen
        bars = [
            cv2.morphologyEx(rim, cv2.MORPH_OPEN, np.ones(bar, np.uint8))
            for bar in ((1, side // 8 | 1), (side // 8 | 1, 1))
        ]
        ink = ink & ~dilate((bars[0] | bars[1]).view(bool), 2)

    labels, stats = connected_components(ink)
    x, y, w, h, area = stats.T

    def share_beyond(depth: float) -> np.ndarray:
        """Of each piece. Most ink is far from the rim, so it is quicker to count the rest."""
        near_rim = np.bincount(labels[ink & (inset <= int(depth * side))], minlength=len(stats))
        return np.append(0, 1 - near_rim[1:] / area[1:])

    keep, outer = share_beyond(0.045) > 0.25, share_beyond(0.14) < 0.1
    touches = (x <= 1) | (y <= 1) | (x + w >= width - 1) | (y + h >= height - 1)
    long = np.maximum(w, h) > 0.12 * side
    for piece in np.flatnonzero(keep & long & (touches | outer) & (area < area[1:].max(initial=0))):
        _, (length, thickness), _ = component_box(labels, stats, piece)
        straight = length > 12 * thickness and (touches[piece] or length > 0.8 * side)
        keep[piece] = not (straight or (outer[piece] and min(w[piece], h[piece]) > 0.4 * side))
    # A solid piece that runs along the edge, beside a drawing, is the desk, a sleeve or the sky.
    along_edge = np.bincount(labels[inset == round(0.025 * side)], minlength=len(stats)) > 0.12 * side
    if along_edge[1:].any() and (keep & ~along_edge & long)[1:].any():
        keep &= ~(along_edge & (share_beyond(0.25) < 0.1))
    return keep_components(labels, keep)


def find_binding(ink: np.ndarray, photographed: bool) -> np.ndarray:
    """(h, w) bool: all that lies on or beyond a long row of coils or holes, or a line, along one side of the picture.

    Such a strip stands apart from the drawing for most of its length, and is longer than it. A clean scan looks
    like a digital sketch, so there it must be many pieces that run from edge to edge.
    """
    found = np.zeros(ink.shape, np.uint8)
    y, x = np.nonzero(ink[::2, ::2])
    height, width = ink.shape
    for flip in (False, True):
        for along, inward, length, depth, swap in (
            (2 * x, 2 * y, width, height, False),
            (2 * y, 2 * x, height, width, True),
        ):
            edge = _strip_edge(along / length, (depth - 1 - inward if flip else inward) / depth)
            if edge is not None:
                corners = np.array([(0, 0), (0, edge[0]), (1, edge[1]), (1, 0)])
                corners[:, 1] = 1 - corners[:, 1] if flip else corners[:, 1]
                corners = (corners * (length, depth))[:, :: -1 if swap else 1]
                cv2.fillPoly(found, [corners.round().astype(np.int32)], 1)
    binding = found.view(bool)
    if binding.any() and not photographed:
        _, stats = connected_components(ink & binding)
        spans = np.divide(bounding_box(ink & binding)[2:], (width, height))
        binding &= bool(len(stats) > 10 and spans.max() > 0.9)
    return binding


def _strip_edge(along: np.ndarray, inward: np.ndarray) -> tuple[float, float] | None:
    """The strip's inner edge at the two ends of a side, from the ink's places. All are shares of the picture."""
    cells = np.zeros((SLICES, DEPTH_STEPS), np.uint8)
    cells[(along * SLICES).astype(int), (inward * DEPTH_STEPS).astype(int)] = 1
    # In each slice across the side, the outermost run of ink.
    cells = cv2.morphologyEx(cells, cv2.MORPH_CLOSE, np.ones((1, 5), np.uint8)).view(bool)
    start = cells.argmax(axis=1)
    end = (~cells & (np.arange(DEPTH_STEPS) > start[:, None])).argmax(axis=1)
    thin = cells.any(axis=1) & (start < 0.3 * DEPTH_STEPS) & (end > start) & (end - start < THICKEST * DEPTH_STEPS)
    if thin.sum() < SHORTEST * SLICES:
        return None
    place, end = (np.flatnonzero(thin) + 0.5) / SLICES, end[thin] / DEPTH_STEPS
    first, second = np.triu_indices(len(end), 1)
    slope = np.median((end[second] - end[first]) / (place[second] - place[first]))  # Theil and Sen's robust line
    offset = np.median(end - slope * place)
    on_line = np.abs(end - slope * place - offset) < 0.012
    offset += 0.018
    rest = along[inward > offset + slope * along]
    if on_line.sum() < SHORTEST * SLICES or abs(slope) > 0.3 or len(rest) < 30:
        return None
    # A wall or a roof has the rest of the drawing at both its ends.
    low, high = np.percentile(rest, [2, 98])
    beyond = (place[on_line] < low - 0.02) | (place[on_line] > high + 0.02)
    clear = np.diff(np.searchsorted(np.sort(inward - offset - slope * along), [0, 0.02]))[0] == 0
    if not clear and thin.sum() < 0.75 * SLICES:  # it touches the drawing, and may be a table's top
        return None
    return (offset, offset + slope) if beyond.sum() >= (0.1 if clear else 0.25) * SLICES else None
