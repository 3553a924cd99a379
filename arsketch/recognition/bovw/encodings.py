"""Step 5: each descriptor as a sparse code over the words (section 3.2.4)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import softmax

from arsketch.geometry import unit_rows
from arsketch.recognition.bovw.neighbors import kd_forest, nearest_words
from arsketch.recognition.bovw.solvers import local_weights, positive_lasso
from arsketch.recognition.bovw.step import PipelineStep, import_spams, setting

Encoder = Callable[[np.ndarray], sparse.csr_array]
MIN_POSTERIOR = 1e-4


class Encoding(PipelineStep):
    role = "encoding"

    def encoder(self, words: np.ndarray) -> Encoder:
        """For float32 `words`, a function from (n, d) float32 descriptors to their (n, length) codes."""
        raise NotImplementedError

    def transform(self, descriptors: np.ndarray, words: np.ndarray) -> sparse.csr_array:
        return self.encoder(words)(descriptors)


class Hard(Encoding, name="hard"):
    def encoder(self, words: np.ndarray) -> Encoder:
        return lambda descriptors: _codes(nearest_words(descriptors, words, 1)[0], 1, len(words))


class ApproximateHard(Encoding, name="approximate-hard"):
    def encoder(self, words: np.ndarray) -> Encoder:
        search = kd_forest(words)
        return lambda descriptors: _codes(search(descriptors)[:, None], 1, len(words))


@dataclass(frozen=True)
class Soft(Encoding, name="soft"):
    """Gaussian weights of the nearest words that add up to one: van Gemert et al.'s codeword uncertainty."""

    neighbors: int = setting(5, 1, 64)
    softness: float = setting(0.25, 0.001, 100)

    def encoder(self, words: np.ndarray) -> Encoder:
        def encode(descriptors: np.ndarray) -> sparse.csr_array:
            indices, distances = nearest_words(descriptors, words, self.neighbors)
            weights = np.exp((distances[:, :1] - distances) / (2 * self.softness**2))
            return _codes(indices, weights / np.einsum("ij->i", weights)[:, None], len(words))

        return encode


@dataclass(frozen=True)
class Lasso(Encoding, name="lasso"):
    sparsity: float = setting(0.2, 0.01, 0.99)
    positive: bool = setting(True)

    def encoder(self, words: np.ndarray) -> Encoder:
        # A signed code is a positive one over the words and their negatives.
        atoms = unit_rows(words if self.positive else np.r_[words, -words])
        gram = atoms @ atoms.T

        def encode(descriptors: np.ndarray) -> sparse.csr_array:
            data, indices, starts = positive_lasso(descriptors @ atoms.T, gram, self.sparsity)
            signed = np.where(indices < len(words), data, -data)
            return sparse.csr_array((signed, indices % len(words), starts), (len(descriptors), len(words)))

        return encode


@dataclass(frozen=True)
class Omp(Encoding, name="omp"):
    """Orthogonal matching pursuit by SPAMS."""

    nonzeros: int = setting(5, 1, 60)

    def encoder(self, words: np.ndarray) -> Encoder:
        spams, atoms = import_spams(), np.asfortranarray(unit_rows(words).T)

        def encode(descriptors: np.ndarray) -> sparse.csr_array:
            if len(descriptors) == 0:
                return sparse.csr_array((0, len(words)), dtype=np.float32)
            codes = spams.omp(np.asfortranarray(descriptors.T), atoms, L=self.nonzeros, eps=1e-6, numThreads=1)
            return sparse.csr_array(codes.T)

        return encode


@dataclass(frozen=True)
class Llc(Encoding, name="llc"):
    """Wang et al.'s approximated locality-constrained linear coding. `ridge` is the thesis's λ for it."""

    neighbors: int = setting(5, 1, 64)
    ridge: float = setting(0.1, 0.000001, 100)

    def encoder(self, words: np.ndarray) -> Encoder:
        gram = words @ words.T
        between = gram.diagonal()[:, None] + gram.diagonal() - 2 * gram

        def encode(descriptors: np.ndarray) -> sparse.csr_array:
            indices, distances = nearest_words(descriptors, words, self.neighbors)
            return _codes(indices, local_weights(indices, distances, between, self.ridge), len(words))

        return encode


class Vlad(Encoding, name="vlad"):
    """A descriptor's difference from its nearest word, in that word's place: summed, these are the VLAD."""

    def encoder(self, words: np.ndarray) -> Encoder:
        def encode(descriptors: np.ndarray) -> sparse.csr_array:
            nearest = nearest_words(descriptors, words, 1)[0].ravel()
            return _blocks(descriptors - words[nearest], nearest, np.ones(len(nearest), int), len(words))

        return encode


class Fisher(Encoding, name="fisher"):
    """Equations 18 and 19 for one descriptor. Pooling's square root and unit length make the improved vector."""

    def encoder(self, words: np.ndarray) -> Encoder:
        priors, (means, deviations) = words[:, 0], np.split(words[:, 1:], 2, axis=1)
        precisions = deviations**-2
        slopes = np.c_[means * precisions, -precisions / 2]
        offsets = np.log(priors) - (np.log(deviations) + means**2 * precisions / 2).sum(axis=1)

        def encode(descriptors: np.ndarray) -> sparse.csr_array:
            posteriors = softmax(np.c_[descriptors, descriptors**2] @ slopes.T + offsets, axis=1)
            rows, near = np.nonzero(posteriors > MIN_POSTERIOR)
            standard = (descriptors[rows] - means[near]) / deviations[near]
            blocks = np.c_[standard, (standard**2 - 1) * 0.5**0.5]
            blocks *= (posteriors[rows, near] / np.sqrt(priors[near]))[:, None]
            return _blocks(blocks, near, np.bincount(rows, minlength=len(descriptors)), len(words))

        return encode


def _codes(indices: np.ndarray, weights: np.ndarray | float, length: int) -> sparse.csr_array:
    """From the (n, l) words that each descriptor uses, and their weights."""
    count, each = indices.shape
    data = np.full(indices.shape, weights, np.float32).ravel()
    return sparse.csr_array((data, indices.ravel(), np.arange(count + 1, dtype=np.int32) * each), (count, length))


def _blocks(blocks: np.ndarray, word_indices: np.ndarray, per_row: np.ndarray, word_count: int) -> sparse.csr_array:
    """From (m, width) `blocks`, each in the columns of its word, and how many each descriptor has."""
    width = blocks.shape[1]
    indices = (word_indices * width).astype(np.int32)[:, None] + np.arange(width, dtype=np.int32)
    starts = (np.r_[0, np.cumsum(per_row)] * width).astype(np.int32)
    return sparse.csr_array((blocks.ravel(), indices.ravel(), starts), (len(per_row), word_count * width))
