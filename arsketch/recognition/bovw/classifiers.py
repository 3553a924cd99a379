"""Step 7: a score for each category (section 3.2.6)."""

from dataclasses import dataclass

import numpy as np
from joblib import Parallel, delayed

from arsketch.recognition.bovw.forest import LEAF, count_votes, grow_forest
from arsketch.recognition.bovw.step import PipelineStep, setting
from arsketch.recognition.bovw.svm import fit_linear_svms

Learned = dict[str, np.ndarray]
BATCH_ROWS = 1024


class Classifier(PipelineStep):
    role = "classifier"
    default_inverse_temperature = 8.0  # about what TU Berlin gives; for sets too small to hold any sketches out

    def working_bytes(self, sketches: int, length: int) -> int:
        """The memory that learning takes, besides the vectors."""
        return 2000 * sketches

    def file_bytes(self, sketches: int, length: int) -> int:
        """The bytes of the saved classifier that grow with the number of sketches."""
        return 0

    def learn(self, vectors: np.ndarray, targets: np.ndarray, seed: int = 0) -> Learned:
        """From (n, d) float32 vectors, and their (n,) categories, numbered from 0 with no gap."""
        raise NotImplementedError

    def score(self, learned: Learned, vectors: np.ndarray) -> np.ndarray:
        """(n, categories) float; higher is likelier."""
        raise NotImplementedError

    def check(self, learned: Learned, length: int, categories: int) -> None:
        """Raise ValueError if arrays from a file could fail on some vector of this length."""


@dataclass(frozen=True)
class LinearSvms(Classifier, name="linear-svm"):
    c: float = setting(1.0, 0.0001, 10_000)

    def learn(self, vectors: np.ndarray, targets: np.ndarray, seed: int = 0) -> Learned:
        return {"weights": fit_linear_svms(vectors, targets, self.c, seed)}

    def score(self, learned: Learned, vectors: np.ndarray) -> np.ndarray:
        return vectors @ learned["weights"][:, :-1].T + learned["weights"][:, -1]


@dataclass(frozen=True)
class RbfSvms(Classifier, name="rbf-svm"):
    """One LIBSVM machine per category against the rest, all sharing one precomputed kernel matrix."""

    default_inverse_temperature = 5.0
    c: float = setting(10.0, 0.0001, 10_000)
    gamma: float = setting(1.0, 0.0001, 10_000)

    def working_bytes(self, sketches: int, length: int) -> int:
        return 8 * sketches**2 + 16 * BATCH_ROWS * sketches

    def file_bytes(self, sketches: int, length: int) -> int:
        return (2 * length + 1000) * sketches

    def learn(self, vectors: np.ndarray, targets: np.ndarray, seed: int = 0) -> Learned:
        from sklearn import config_context
        from sklearn.svm import SVC

        kernel = np.empty((len(vectors), len(vectors)))
        for start in range(0, len(vectors), BATCH_ROWS):
            kernel[start : start + BATCH_ROWS] = self._kernel(vectors[start : start + BATCH_ROWS], vectors)
        duals = np.zeros((targets.max() + 1, len(vectors) + 1), np.float32)

        def fit(category: int) -> None:
            with config_context(assume_finite=True):
                svm = SVC(C=self.c, kernel="precomputed", gamma=1.0, tol=0.01).fit(kernel, targets == category)
            duals[category, svm.support_], duals[category, -1] = svm.dual_coef_[0], svm.intercept_[0]

        Parallel(require="sharedmem")(map(delayed(fit), range(len(duals))))
        return {"support": vectors, "duals": duals}

    def score(self, learned: Learned, vectors: np.ndarray) -> np.ndarray:
        return self._kernel(vectors, learned["support"]) @ learned["duals"][:, :-1].T + learned["duals"][:, -1]

    def _kernel(self, vectors: np.ndarray, others: np.ndarray) -> np.ndarray:
        return np.exp(2 * self.gamma * np.minimum(vectors @ others.T - 1, 0))  # all are of unit length


@dataclass(frozen=True)
class Forest(Classifier, name="forest"):
    """Trees grown until pure, each split the best by information gain among `features` drawn at random."""

    default_inverse_temperature = 2.0
    trees: int = setting(500, 1, 1000)
    features: int = setting(10, 1, 100_000)

    def working_bytes(self, sketches: int, length: int) -> int:
        return sketches * length + 4 * self.file_bytes(sketches, length)

    def file_bytes(self, sketches: int, length: int) -> int:
        return 16 * self.trees * sketches  # if no two sketches share a leaf

    def learn(self, vectors: np.ndarray, targets: np.ndarray, seed: int = 0) -> Learned:
        forest = grow_forest(vectors, targets, self.trees, self.features, seed)
        return forest | {"sketches": np.bincount(targets)}

    def score(self, learned: Learned, vectors: np.ndarray) -> np.ndarray:
        return np.log(count_votes(learned, vectors, len(learned["sketches"])) + 0.5)

    def check(self, learned: Learned, length: int, categories: int) -> None:
        if learned["roots"].shape != (self.trees,) or learned["sketches"].shape != (categories,):
            raise ValueError("the trees do not fit the settings")
        feature, child = learned["feature"], learned["child"]
        own = np.arange(len(child))
        in_range = np.where(
            feature == LEAF,
            (child >= 0) & (child < categories),
            (child > own) & (child < len(child) - 1) & (feature >= 0) & (feature < length),
        )
        if not in_range.all() or learned["threshold"].shape != child.shape:
            raise ValueError("a node leads nowhere")
