"""Step 6: a score for each category."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from arsketch.progress import progress
from arsketch.recognition.calibration import fit_sharpness

USUAL_SHARPNESS = 8.0  # about what TU Berlin gives; for sets too small to leave anything out


@dataclass(frozen=True)
class LinearSvms:
    """One linear SVM per category against all the others."""

    c: float = 1.0

    def learn(self, vectors: sparse.csr_array, targets: np.ndarray) -> np.ndarray:
        """(categories, d + 1) float32 weights, the last a bias, scaled so that softmax gives probabilities."""
        return self._fit(vectors, targets, "Training the SVMs") * self._sharpness(vectors, targets)

    def _fit(self, vectors: sparse.csr_array, targets: np.ndarray, description: str) -> np.ndarray:
        from joblib import Parallel, delayed
        from sklearn import config_context
        from sklearn.svm import LinearSVC

        def one_against_all(category: int) -> np.ndarray:
            with config_context(assume_finite=True):
                svm = LinearSVC(C=self.c, dual=True, tol=0.05, random_state=0).fit(vectors, targets == category)
            return np.append(svm.coef_, svm.intercept_)

        categories = np.unique(targets)
        # Two threads only: liblinear copies the whole set for each.
        fits = Parallel(2, prefer="threads", return_as="generator")(map(delayed(one_against_all), categories))
        return np.array(list(progress(fits, description, len(categories))), np.float32)

    def _sharpness(self, vectors: sparse.csr_array, targets: np.ndarray) -> float:
        """From a second set of SVMs, with every fifth sketch of a category left out."""
        categories = np.flatnonzero(np.bincount(targets) >= 5)
        members = [np.flatnonzero(targets == category) for category in categories]
        if len(members) < 2:
            return USUAL_SHARPNESS
        left_out = np.concatenate([indices[::5] for indices in members])
        kept = np.setdiff1d(np.concatenate(members), left_out)
        weights = self._fit(vectors[kept], targets[kept], "Calibrating")
        scores = vectors[left_out] @ weights[:, :-1].T + weights[:, -1]
        return float(fit_sharpness([scores], np.searchsorted(categories, targets[left_out]))[0])
