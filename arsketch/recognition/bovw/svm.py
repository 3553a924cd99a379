"""One linear SVM per category against the rest: LIBLINEAR's problem and method, for dense float32 vectors.

LIBLINEAR copies the data, at four times its size, and reads all of it for each category. Here one matrix product finds
the few sketches near each margin, and dual coordinate descent (Hsieh et al.) visits only those.
benchmarks/classifiers.py measures the gain.
"""

import numpy as np
from joblib import Parallel, delayed

from arsketch.recognition.bovw.step import compiled

TOLERANCE = 0.02
CATEGORIES_PER_JOB = 16  # their weights stay in the processor's cache
ROUNDS, EPOCHS = 30, 200


def fit_linear_svms(vectors: np.ndarray, targets: np.ndarray, c: float, seed: int) -> np.ndarray:
    """(categories, d + 1) float32, the last a bias, that minimise ½|w|² + c Σ max(0, 1 - y w·x)²."""
    categories = targets.max() + 1
    jobs = (
        delayed(_fit)(vectors, targets, np.arange(first, min(first + CATEGORIES_PER_JOB, categories)), c, seed)
        for first in range(0, categories, CATEGORIES_PER_JOB)
    )
    return np.concatenate(Parallel(require="sharedmem")(jobs))


def _fit(vectors: np.ndarray, targets: np.ndarray, categories: np.ndarray, c: float, seed: int) -> np.ndarray:
    signs = np.where(targets[:, None] == categories, np.float32(1), np.float32(-1))
    alphas, weights = np.zeros_like(signs), np.zeros((len(categories), vectors.shape[1] + 1), np.float32)
    # A tenth of the other categories' sketches is enough to find out roughly where the margins lie.
    active = (signs > 0) | (np.random.default_rng(seed).random(len(signs)) < 0.1)[:, None]
    for round_ in range(ROUNDS):
        _descend(vectors, signs, active, alphas, weights, c, max(TOLERANCE, 0.5 / 4**round_), seed + round_)
        gradients = signs * (vectors @ weights[:, :-1].T + weights[:, -1]) - 1 + alphas / (2 * c)
        if np.where(alphas > 0, np.abs(gradients), -gradients).max() < 2 * TOLERANCE:
            break
        active = (alphas > 0) | (gradients < 0)
    return weights


@compiled
def _descend(
    vectors: np.ndarray,
    signs: np.ndarray,
    active: np.ndarray,
    alphas: np.ndarray,
    weights: np.ndarray,
    c: float,
    tolerance: float,
    seed: int,
) -> None:
    np.random.seed(seed)
    length, ridge = vectors.shape[1], 1 / (2 * c)
    order, violation = np.arange(len(vectors)), np.full(len(weights), 1e9)
    for _ in range(EPOCHS):
        unconverged = violation > tolerance
        if not unconverged.any():
            break
        violation[:] = 0
        np.random.shuffle(order)
        for row in order:
            for category in range(len(weights)):
                if not (unconverged[category] and active[row, category]):
                    continue
                score, squared_norm = weights[category, length], np.float32(1)
                for index in range(length):
                    score += weights[category, index] * vectors[row, index]
                    squared_norm += vectors[row, index] * vectors[row, index]
                alpha = alphas[row, category]
                gradient = signs[row, category] * score - 1 + ridge * alpha
                if alpha == 0 and gradient >= 0:
                    active[row, category] = gradient < tolerance
                    continue
                violation[category] = max(violation[category], abs(gradient))
                alphas[row, category] = max(0.0, alpha - gradient / (squared_norm + ridge))
                change = (alphas[row, category] - alpha) * signs[row, category]
                for index in range(length):
                    weights[category, index] += change * vectors[row, index]
                weights[category, length] += change
