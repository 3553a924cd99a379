"""A random forest for many categories.

scikit-learn keeps a number for every category in every node, and sums over all of them at each possible split. Here a
node is three numbers, and the entropy is updated one sketch at a time. benchmarks/classifiers.py measures the gain.
"""

import numpy as np
from joblib import Parallel, delayed

from arsketch.recognition.bovw.step import compiled, inlined

LEVELS = 256  # a feature is split at one of this many even steps between its extremes
LEAF = -1
BATCH_ROWS = 256


def grow_forest(
    vectors: np.ndarray, targets: np.ndarray, trees: int, max_features: int, seed: int
) -> dict[str, np.ndarray]:
    """Every node's `feature` (-1 in a leaf), `threshold` and `child` (the left one, or a leaf's category); `roots`."""
    low = vectors.min(axis=0)
    width = np.maximum(vectors.max(axis=0) - low, 1e-9) / np.float32(LEVELS - 1)
    levels = np.empty(vectors.shape[::-1], np.uint8)
    for start in range(0, len(vectors), BATCH_ROWS):
        rows = slice(start, start + BATCH_ROWS)
        levels[:, rows] = np.round((vectors[rows] - low) / width).T
    seeds = np.random.default_rng(seed).integers(2**31, size=trees)
    grown = Parallel(require="sharedmem")(delayed(_grow)(levels, targets, max_features, each) for each in seeds)
    sizes = [len(nodes) for nodes in grown]
    roots = (np.cumsum(sizes) - sizes).astype(np.int32)
    feature, doubled_level, child = np.concatenate(grown).T
    return {
        "feature": feature,
        "threshold": low[feature] + doubled_level.astype(np.float32) / 2 * width[feature],
        "child": np.where(feature == LEAF, child, child + np.repeat(roots, sizes)),
        "roots": roots,
    }


def count_votes(forest: dict[str, np.ndarray], vectors: np.ndarray, categories: int) -> np.ndarray:
    """(n, categories) int: how many trees choose each."""
    feature, threshold, child = forest["feature"], forest["threshold"], forest["child"]
    votes = np.zeros((len(vectors), categories), int)
    for vector, counts in zip(vectors, votes, strict=True):
        nodes = forest["roots"]
        while len(nodes):
            in_leaf = feature[nodes] == LEAF
            np.add.at(counts, child[nodes[in_leaf]], 1)
            parents = nodes[~in_leaf]
            nodes = child[parents] + (vector[feature[parents]] > threshold[parents])
    return votes


@compiled
def _grow(levels: np.ndarray, targets: np.ndarray, max_features: int, seed: int) -> np.ndarray:
    """One tree on a bootstrap sample: (nodes, 3) int32 feature, twice the level that it is split at, and child."""
    np.random.seed(seed)
    count = len(targets)
    sample_weights = np.bincount(np.random.randint(0, count, count), minlength=count)
    rows = np.flatnonzero(sample_weights)
    x_log_x = np.arange(count + 1) * np.log(np.maximum(np.arange(count + 1), 1))
    nodes, spans = np.empty((2 * len(rows), 3), np.int32), np.empty((2 * len(rows), 2), np.int64)
    spans[0, 0], spans[0, 1], node_count = 0, len(rows), 1
    total, left = np.zeros(targets.max() + 1, np.int64), np.zeros(targets.max() + 1, np.int64)
    features, ranked, counts = np.arange(len(levels)), np.empty_like(rows), np.empty(LEVELS + 1, np.int64)
    node = 0
    while node < node_count:
        members = rows[spans[node, 0] : spans[node, 1]]
        weight, majority = 0, targets[members[0]]
        for row in members:
            total[targets[row]] += sample_weights[row]
            weight += sample_weights[row]
            if total[targets[row]] > total[majority]:
                majority = targets[row]
        best_gain, best_feature, best_level, usable = -1e30, LEAF, 0, 0
        for draw in range(len(features) if total[majority] < weight else 0):
            pick = draw + int(np.random.random() * (len(features) - draw))
            features[draw], features[pick] = features[pick], features[draw]
            values = levels[features[draw]]
            _sort_by(values, members, ranked, counts)
            if values[ranked[0]] == values[ranked[len(members) - 1]]:
                continue
            purity, moved = 0.0, 0
            for place in range(len(members) - 1):
                row = ranked[place]
                was, rest = left[targets[row]], total[targets[row]] - left[targets[row]]
                purity += (
                    x_log_x[was + sample_weights[row]]
                    - x_log_x[was]
                    + x_log_x[rest - sample_weights[row]]
                    - x_log_x[rest]
                )
                left[targets[row]] += sample_weights[row]
                moved += sample_weights[row]
                gain = purity - x_log_x[moved] - x_log_x[weight - moved]
                if gain > best_gain and values[row] < values[ranked[place + 1]]:
                    best_gain, best_feature = gain, features[draw]
                    best_level = values[row] + values[ranked[place + 1]]  # Numba adds in 64 bits
            for row in members:
                left[targets[row]] = 0
            usable += 1
            if usable == max_features:
                break
        for row in members:
            total[targets[row]] = 0

        nodes[node, 0], nodes[node, 1], nodes[node, 2] = best_feature, best_level, majority
        if best_feature != LEAF:
            lower = 0
            for place in range(len(members)):
                if 2 * levels[best_feature, members[place]] < best_level:
                    members[lower], members[place] = members[place], members[lower]
                    lower += 1
            nodes[node, 2] = node_count
            spans[node_count, 0], spans[node_count + 1, 1] = spans[node, 0], spans[node, 1]
            spans[node_count, 1] = spans[node_count + 1, 0] = spans[node, 0] + lower
            node_count += 2
        node += 1
    return nodes[:node_count].copy()


@inlined
def _sort_by(values: np.ndarray, members: np.ndarray, ranked: np.ndarray, counts: np.ndarray) -> None:
    """Fill `ranked` with the members in order of their uint8 values: by insertion if few, or else by counting."""
    if len(members) < 24:
        for count, row in enumerate(members):
            place = count
            while place > 0 and values[ranked[place - 1]] > values[row]:
                ranked[place] = ranked[place - 1]
                place -= 1
            ranked[place] = row
        return
    counts[:] = 0
    for row in members:
        counts[values[row] + 1] += 1
    for level in range(LEVELS):
        counts[level + 1] += counts[level]
    for row in members:
        ranked[counts[values[row]]] = row
        counts[values[row]] += 1
