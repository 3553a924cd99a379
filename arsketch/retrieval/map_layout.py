"""Where each sketch goes on the map: t-SNE, then the nearest free square of a grid, so that none hides another."""

import numpy as np

FILL_SHARE = 0.46  # of the grid; the rest shows the gaps between clusters
ASPECT_RATIO = 1.5


def grid_places(signatures: np.ndarray) -> np.ndarray:
    """(n, 2) int column and row, all different, from (n, d) float points."""
    from scipy.optimize import linear_sum_assignment
    from scipy.spatial.distance import cdist

    count = len(signatures)
    rows = max(1, round(np.sqrt(count / FILL_SHARE / ASPECT_RATIO)))
    columns = int(np.ceil(count / FILL_SHARE / rows))
    points = _tsne(signatures)
    points = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9) * (columns - 1, rows - 1)
    squares = np.argwhere(np.ones((columns, rows)))
    places = squares[linear_sum_assignment(cdist(points, squares, "sqeuclidean"))[1]]
    return places - places.min(axis=0)


def _tsne(signatures: np.ndarray) -> np.ndarray:
    """(n, 2) float, the wider spread first."""
    from sklearn.decomposition import PCA
    from sklearn.manifold import TSNE

    count = len(signatures)
    if count < 3 or not np.ptp(signatures, axis=0).any():
        return np.c_[np.arange(count), np.zeros(count)]
    perplexity = float(np.clip(count / 12, 1.5, 20))
    return PCA(2).fit_transform(TSNE(perplexity=perplexity, max_iter=750, random_state=0).fit_transform(signatures))
