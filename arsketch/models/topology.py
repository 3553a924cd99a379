"""Which vertices and edges of a mesh are the same."""

import numpy as np


def distinct(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One index of each distinct row of (n, k) numbers, compared as float32, and each row's number among those."""
    # Sorting a 64-bit hash of each row is many times faster than sorting the rows.
    digest = np.zeros(len(rows), np.uint64)
    for column in (rows.astype(np.float32) + 0).view(np.uint32).T:  # adding 0 makes -0 into 0
        digest = (digest ^ (digest >> 29) ^ column) * np.uint64(0x9E3779B97F4A7C15)
    _, first, number = np.unique(digest, return_index=True, return_inverse=True)
    order = np.argsort(first)  # the file's order keeps neighbours near each other, which draws faster
    return first[order], np.argsort(order)[number]


def components(links: np.ndarray, count: int) -> np.ndarray:
    """(count,) int, the same for any two nodes that a chain of the (m, 2) links joins."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    return connected_components(coo_array((np.ones(len(links), bool), links.T), (count, count)), False)[1]


def shared_edges(faces: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The pairs of triangle sides that lie on one edge, as two (k, 2) arrays of corners: indices into `faces.ravel()`.

    The two sides of a pair list the edge's ends in the same order. Three sides on an edge make two pairs.
    """
    corner = np.arange(faces.size).reshape(-1, 3)
    following, ahead = np.roll(corner, -1, axis=1), np.roll(faces, -1, axis=1)
    rising = faces < ahead
    sides = np.column_stack([np.where(rising, corner, following).ravel(), np.where(rising, following, corner).ravel()])
    edge = (np.minimum(faces, ahead) * (faces.max() + 1) + np.maximum(faces, ahead)).ravel()
    order = np.argsort(edge)
    shared = np.diff(edge[order]) == 0
    return sides[order[:-1][shared]], sides[order[1:][shared]]


def not_degenerate(faces: np.ndarray) -> np.ndarray:
    """(m,) bool: whether a face's three vertices differ."""
    a, b, c = faces.T
    return (a != b) & (b != c) & (c != a)
