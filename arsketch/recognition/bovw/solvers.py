"""The small least-squares problems behind LASSO and LLC codes, one for each descriptor."""

import numpy as np

from arsketch.recognition.bovw.step import compiled, inlined

MAX_NONZEROS = 128
TOLERANCE = 1e-4
INDEX_BITS = (1 << 13) - 1  # enough for 4,096 words and their negatives


@compiled
def positive_lasso(products: np.ndarray, gram: np.ndarray, sparsity: float) -> tuple:
    """The codes as CSR data, indices and row starts, from (n, k) descriptor-word and (k, k) word-word products.

    Lawson and Hanson's active sets. Each code starts from the previous one, as their patches overlap, and so takes
    a few steps where LARS walks the whole path.
    """
    capacity = MAX_NONZEROS
    data, indices = np.empty(len(products) * capacity, np.float32), np.empty(len(products) * capacity, np.int32)
    starts = np.zeros(len(products) + 1, np.int32)
    active, code, solution = np.empty(capacity, np.int32), np.empty(capacity), np.empty(capacity)
    system = np.empty((capacity, capacity))
    gradient = np.empty(len(gram), np.float32)
    gradient_bits = gradient.view(np.int32)
    size = 0
    for row in range(len(products)):
        for _ in range(20 * capacity):
            for i in range(size):
                solution[i] = products[row, active[i]] - sparsity
                for j in range(i + 1):
                    system[i, j] = gram[active[i], active[j]]
            _solve(system, solution, size)

            step, leaving = 1.0, -1
            for i in range(size):
                if solution[i] < 0 and code[i] < step * (code[i] - solution[i]):
                    step, leaving = code[i] / (code[i] - solution[i]), i
            for i in range(size):
                code[i] = max(0.0, code[i] + step * (solution[i] - code[i]))
            if leaving >= 0:
                size -= 1
                active[leaving], code[leaving] = active[size], code[size]
                continue

            for word in range(len(gradient)):
                gradient[word] = products[row, word] - np.float32(sparsity + TOLERANCE)
            for i in range(size):
                amount, used = np.float32(code[i]), active[i]
                for word in range(len(gradient)):
                    gradient[word] -= amount * gram[used, word]
            # Positive floats sort as their bits do. With the index in the low bits, argmax is one vectorised max.
            strongest = np.int32(-1)
            for word in range(len(gradient)):
                strongest = max(strongest, np.int32(gradient_bits[word] & ~INDEX_BITS | word))
            if strongest < 0 or size == capacity:
                break
            active[size], code[size] = strongest & INDEX_BITS, 0
            size += 1
        for i in range(size):
            data[starts[row] + i], indices[starts[row] + i] = code[i], active[i]
        starts[row + 1] = starts[row] + size
    return data[: starts[-1]], indices[: starts[-1]], starts


@compiled
def local_weights(indices: np.ndarray, distances: np.ndarray, between: np.ndarray, ridge: float) -> np.ndarray:
    """(n, l) float32 LLC weights of the words at `indices`, from squared distances to them and `between` words."""
    count = indices.shape[1]
    weights, system, solution = np.empty(indices.shape, np.float32), np.empty((count, count)), np.empty(count)
    for row in range(len(indices)):
        trace = 1e-6
        for i in range(count):
            trace += abs(distances[row, i])
        for i in range(count):
            for j in range(i + 1):
                apart = between[indices[row, i], indices[row, j]]
                system[i, j] = (distances[row, i] + distances[row, j] - apart) / (2 * trace)
            system[i, i] += ridge
            solution[i] = 1
        _solve(system, solution, count)
        total = solution.sum()
        for i in range(count):
            weights[row, i] = solution[i] / total
    return weights


@inlined
def _solve(system: np.ndarray, vector: np.ndarray, size: int) -> None:
    """In place, by elimination on the lower triangle of a positive matrix. LAPACK's call costs more than this."""
    for pivot in range(size):
        inverse = 1 / max(system[pivot, pivot], 1e-7)  # equal words leave a zero here
        system[pivot, pivot] = inverse
        for i in range(pivot + 1, size):
            factor = system[i, pivot] * inverse
            vector[i] -= factor * vector[pivot]
            for j in range(pivot + 1, i + 1):
                system[i, j] -= factor * system[j, pivot]
    for pivot in range(size - 1, -1, -1):
        rest = vector[pivot]
        for i in range(pivot + 1, size):
            rest -= system[i, pivot] * vector[i]
        vector[pivot] = rest * system[pivot, pivot]
