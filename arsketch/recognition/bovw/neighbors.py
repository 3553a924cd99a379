"""The words nearest to each descriptor."""

from collections.abc import Callable

import cv2
import numpy as np

from arsketch.recognition.bovw.step import compiled

KD_TREES, KD_CHECKS = 2, 16


def nearest_words(descriptors: np.ndarray, words: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """(n, count) int32 indices, nearest first, and their float32 squared distances."""
    indices, partial = _nearest(descriptors @ words.T, np.einsum("ij,ij->i", words, words) / 2, count)
    return indices, 2 * partial + np.einsum("ij,ij->i", descriptors, descriptors)[:, None]


def kd_forest(words: np.ndarray, seed: int = 0) -> Callable[[np.ndarray], np.ndarray]:
    """A search by FLANN's randomised k-d trees, from (n, d) descriptors to the (n,) index of a near word."""
    cv2.setRNGSeed(seed + 1)
    index = cv2.flann_Index(np.ascontiguousarray(words), {"algorithm": 1, "trees": KD_TREES})

    def search(descriptors: np.ndarray) -> np.ndarray:
        if len(descriptors) == 0:
            return np.empty(0, np.int32)
        return index.knnSearch(np.ascontiguousarray(descriptors), 1, params={"checks": KD_CHECKS})[0].ravel()

    return search


@compiled
def _nearest(products: np.ndarray, halves: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    indices = np.zeros((len(products), count), np.int32)
    costs = np.full((len(products), count), 1e30, np.float32)
    for row in range(len(products)):
        # The previous patch overlaps this one, so its nearest words give a tight upper bound on the cost.
        bound = np.float32(-1e30)
        for place in range(count):
            word = indices[row - 1, place] if row else place
            bound = max(bound, halves[word] - products[row, word])
        for word in range(len(halves)):
            cost = halves[word] - products[row, word]
            if cost <= bound and cost < costs[row, count - 1]:
                place = count - 1
                while place > 0 and costs[row, place - 1] > cost:
                    costs[row, place], indices[row, place] = costs[row, place - 1], indices[row, place - 1]
                    place -= 1
                costs[row, place], indices[row, place] = cost, word
    return indices, costs
