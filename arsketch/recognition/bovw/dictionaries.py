"""Step 4: the visual words (section 3.2.3)."""

import warnings
from dataclasses import dataclass

import numpy as np
from joblib import Parallel, delayed
from scipy import sparse
from threadpoolctl import threadpool_limits

from arsketch.geometry import unit_rows
from arsketch.recognition.bovw.encodings import Omp
from arsketch.recognition.bovw.neighbors import kd_forest
from arsketch.recognition.bovw.step import PipelineStep, import_spams, setting

JOBS = 16  # parallel jobs in each iteration of approximate k-means


@dataclass(frozen=True)
class Dictionary(PipelineStep):
    role = "dictionary"
    words: int = setting(500, 2, 4096)
    samples: int = setting(100_000, 2, 2_000_000)

    def learn(self, descriptors: np.ndarray, seed: int = 0) -> np.ndarray:
        """From (n, d) float32 descriptors in random order: (words, d) float32."""
        with warnings.catch_warnings(action="ignore"):  # stopping early and repeated descriptors are both expected
            return np.ascontiguousarray(self._learn(descriptors, seed), np.float32)

    def _learn(self, descriptors: np.ndarray, seed: int) -> np.ndarray:
        raise NotImplementedError

    def width(self, descriptor_length: int) -> int:
        """The length of one of `learn`'s rows."""
        return descriptor_length


class Random(Dictionary, name="random"):
    def _learn(self, descriptors: np.ndarray, seed: int) -> np.ndarray:
        return descriptors[: self.words].copy()


@dataclass(frozen=True)
class KMeans(Dictionary, name="kmeans"):
    iterations: int = setting(20, 1, 1000)

    def _learn(self, descriptors: np.ndarray, seed: int) -> np.ndarray:
        from sklearn import cluster

        start = self._start(descriptors, seed)
        with threadpool_limits(1):  # several threads add up in a different order each time
            return cluster.k_means(descriptors, self.words, init=start, n_init=1, max_iter=self.iterations)[0]

    def _start(self, descriptors: np.ndarray, seed: int) -> np.ndarray:
        return descriptors[: self.words]


class KMeansPlusPlus(KMeans, name="kmeans++"):
    def _start(self, descriptors: np.ndarray, seed: int) -> np.ndarray:
        from sklearn.cluster import kmeans_plusplus

        # Seeding reads all its candidates once for each word, so it gets a subsample.
        return kmeans_plusplus(descriptors[: 20 * self.words], self.words, random_state=seed)[0]


@dataclass(frozen=True)
class ApproximateKMeans(Dictionary, name="approximate-kmeans"):
    """Philbin et al.'s: each round assigns the descriptors with a new forest of k-d trees."""

    iterations: int = setting(10, 1, 1000)

    def _learn(self, descriptors: np.ndarray, seed: int) -> np.ndarray:
        words, columns = descriptors[: self.words].copy(), np.arange(len(descriptors))
        for iteration in range(self.iterations):
            search = delayed(kd_forest(words, seed + iteration))
            assignments = np.concatenate(Parallel(require="sharedmem")(map(search, np.array_split(descriptors, JOBS))))
            members = sparse.csr_array(
                (np.ones(len(assignments), np.float32), (assignments, columns)), (self.words, len(assignments))
            )
            counts = members.sum(axis=1)[:, None]
            np.divide(members @ descriptors, counts, out=words, where=counts > 0)
        return words


@dataclass(frozen=True)
class KSvd(Dictionary, name="ksvd"):
    """Rubinstein et al.'s approximate K-SVD, with one power iteration for each word."""

    iterations: int = setting(10, 1, 1000)
    nonzeros: int = setting(5, 1, 60)

    def _learn(self, descriptors: np.ndarray, seed: int) -> np.ndarray:
        words = unit_rows(descriptors[: self.words])
        for _ in range(self.iterations):
            codes = Omp(self.nonzeros).transform(descriptors, words).tocsc()
            residual = descriptors - codes @ words
            for word in np.flatnonzero(np.diff(codes.indptr)):
                span = slice(codes.indptr[word], codes.indptr[word + 1])
                rows, coefficients = codes.indices[span], codes.data[span]
                without = residual[rows] + np.outer(coefficients, words[word])
                words[word] = unit_rows(coefficients @ without)
                residual[rows] = without - np.outer(without @ words[word], words[word])
        return words


@dataclass(frozen=True)
class Odl(Dictionary, name="odl"):
    """Mairal et al.'s online dictionary learning, by SPAMS."""

    samples: int = setting(1_000_000, 2, 2_000_000)
    iterations: int = setting(1000, 1, 100_000)
    sparsity: float = setting(0.2, 0.01, 0.99)
    positive: bool = setting(True)

    def _learn(self, descriptors: np.ndarray, seed: int) -> np.ndarray:
        words = import_spams().trainDL(
            np.asfortranarray(descriptors.T),
            D=np.asfortranarray(descriptors[: self.words].T),
            lambda1=self.sparsity,
            iter=self.iterations,
            batchsize=512,
            posAlpha=self.positive,
            posD=self.positive,
            verbose=False,
            numThreads=1,
        )
        return unit_rows(words.T)


@dataclass(frozen=True)
class Gmm(Dictionary, name="gmm"):
    """Gaussians with diagonal covariance. A row is one's prior, then its mean, then its standard deviations."""

    words: int = setting(64, 2, 512)
    iterations: int = setting(20, 1, 1000)

    def _learn(self, descriptors: np.ndarray, seed: int) -> np.ndarray:
        from sklearn.mixture import GaussianMixture

        # Most cells of a sketch's patch are exactly zero, so the variances need a floor.
        floor = max(float(descriptors.var(axis=0).mean()) / 10, 1e-6)
        mixture = GaussianMixture(
            self.words, covariance_type="diag", reg_covar=floor, max_iter=self.iterations, random_state=seed
        )
        with threadpool_limits(1):
            mixture.fit(descriptors)
        return np.c_[mixture.weights_, mixture.means_, np.sqrt(mixture.covariances_)]

    def width(self, descriptor_length: int) -> int:
        return 1 + 2 * descriptor_length
