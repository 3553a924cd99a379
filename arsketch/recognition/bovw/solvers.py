"""The small least-squares problems behind LASSO and LLC codes, one for each descriptor."""

import numpy as np

from arsketch.recognition.bovw.step import compiled, inlined

MAX_WORDS_IN_A_CODE = 128
TOLERANCE = 1e-4
INDEX_BITS = (1 << 13) - 1  # enough for 4,096 words and their negatives


@compiled
def positive_lasso(products: np.ndarray, gram: np.ndarray, sparsity: float) -> tuple:
    """The codes as CSR data, indices and row starts, from (n, k) descriptor-word and (k, k) word-word products.

    Lawson and Hanson's active sets. Each code starts from the one before, whose patch it overlaps, and so takes a few
    steps where LARS walks the whole path.
    """
    most = MAX_WORDS_IN_A_CODE
    data, indices = np.empty(len(products) * most, np.float32), np.empty(len(products) * most, np.int32)
    starts = np.zeros(len(products) + 1, np.int32)
    active, code, best, system = np.empty(most, np.int32), np.empty(most), np.empty(most), np.empty((most, most))
    pull = np.empty(len(gram), np.float32)
    pull_bits = pull.view(np.int32)
    size = 0
    for row in range(len(products)):
        for _ in range(20 * most):
            for one in range(size):
                best[one] = products[row, active[one]] - sparsity
                for other in range(one + 1):
                    system[one, other] = gram[active[one], active[other]]
            _solve(system, best, size)

            reach, leaving = 1.0, -1
            for one in range(size):
                if best[one] < 0 and code[one] < reach * (code[one] - best[one]):
                    reach, leaving = code[one] / (code[one] - best[one]), one
            for one in range(size):
                code[one] = max(0.0, code[one] + reach * (best[one] - code[one]))
            if leaving >= 0:
                size -= 1
                active[leaving], code[leaving] = active[size], code[size]
                continue

            for word in range(len(pull)):
                pull[word] = products[row, word] - np.float32(sparsity + TOLERANCE)
            for one in range(size):
                amount, used = np.float32(code[one]), active[one]
                for word in range(len(pull)):
                    pull[word] -= amount * gram[used, word]
            # Positive floats sort as their bits do. With the index in the low bits, argmax is one vectorised max.
            strongest = np.int32(-1)
            for word in range(len(pull)):
                strongest = max(strongest, np.int32(pull_bits[word] & ~INDEX_BITS | word))
            if strongest < 0 or size == most:
                break
            active[size], code[size] = strongest & INDEX_BITS, 0
            size += 1
        for one in range(size):
            data[starts[row] + one], indices[starts[row] + one] = code[one], active[one]
        starts[row + 1] = starts[row] + size
    return data[: starts[-1]], indices[: starts[-1]], starts


@compiled
def local_weights(indices: np.ndarray, distances: np.ndarray, between: np.ndarray, ridge: float) -> np.ndarray:
    """(n, l) float32 LLC weights of the words at `indices`, from squared distances to them and `between` words."""
    count = indices.shape[1]
    weights, system, solution = np.empty(indices.shape, np.float32), np.empty((count, count)), np.empty(count)
    for row in range(len(indices)):
        trace = 1e-6
        for one in range(count):
            trace += abs(distances[row, one])
        for one in range(count):
            for other in range(one + 1):
                apart = between[indices[row, one], indices[row, other]]
                system[one, other] = (distances[row, one] + distances[row, other] - apart) / (2 * trace)
            system[one, one] += ridge
            solution[one] = 1
        _solve(system, solution, count)
        total = solution.sum()
        for one in range(count):
            weights[row, one] = solution[one] / total
    return weights


@inlined
def _solve(system: np.ndarray, vector: np.ndarray, size: int) -> None:
    """In place, by elimination on the lower triangle of a positive matrix. LAPACK's call costs more than this."""
    for pivot in range(size):
        inverse = 1 / max(system[pivot, pivot], 1e-7)  # equal words leave a zero here
        system[pivot, pivot] = inverse
        for one in range(pivot + 1, size):
            factor = system[one, pivot] * inverse
            vector[one] -= factor * vector[pivot]
            for other in range(pivot + 1, one + 1):
                system[one, other] -= factor * system[other, pivot]
    for pivot in range(size - 1, -1, -1):
        rest = vector[pivot]
        for one in range(pivot + 1, size):
            rest -= system[one, pivot] * vector[one]
        vector[pivot] = rest * system[pivot, pivot]
