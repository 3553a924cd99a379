"""A pipeline as a scikit-learn classifier."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from joblib import parallel_config
from PIL import Image
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from arsketch.drawing import Drawing, Sketch, read_photo, read_picture
from arsketch.drawing.sketch import SIDE
from arsketch.errors import ArsketchError
from arsketch.io.arguments import checked
from arsketch.lab.datasets import Lines
from arsketch.recognition.bovw import Pipeline, configure, save_pipeline
from arsketch.recognition.bovw.config import choose_steps
from arsketch.recognition.bovw.pipeline import one_thread
from arsketch.recognition.bovw.vectors import no_progress

BATCH_SKETCHES = 1000
NON_STEP_PARAMETERS = ("preset", "photos", "random_state", "n_jobs")


@dataclass(eq=False, repr=False)
class BagOfWords(ClassifierMixin, BaseEstimator):
    """A preset or a TOML file, with any step or setting changed; None leaves one as it is.

    `X` holds picture files, grey or RGB uint8 pictures, drawings, or a data set's `lines`.
    """

    preset: str = "full"
    format: str | None = None
    sampling: str | None = None
    descriptor: str | None = None
    dictionary: str | None = None
    encoding: str | None = None
    pooling: str | None = None
    classifier: str | None = None
    sigma: float | None = None
    step: int | None = None
    cap: int | None = None
    patch: int | None = None
    cell: int | None = None
    words: int | None = None
    samples: int | None = None
    iterations: int | None = None
    sparsity: float | None = None
    positive: bool | None = None
    nonzeros: int | None = None
    neighbors: int | None = None
    softness: float | None = None
    ridge: float | None = None
    levels: int | None = None
    root: bool | None = None
    C: float | None = None
    gamma: float | None = None
    trees: int | None = None
    features: int | None = None
    photos: bool = False
    random_state: int = 0
    n_jobs: int | None = None

    @checked
    def fit(self, X: Sequence[Any], y: Sequence[Any]) -> "BagOfWords":
        labels = column_or_1d(y, warn=True)
        check_consistent_length(X, labels)
        check_classification_targets(labels)
        given = {name: value for name, value in self.get_params().items() if value is not None}
        changes = {name.lower(): value for name, value in given.items() if name not in NON_STEP_PARAMETERS}
        steps = configure(choose_steps(str(self.preset)), changes)
        self.classes_ = np.unique(labels)
        self.pipeline_ = Pipeline.train(
            steps,
            self._lines(X),
            labels.tolist(),
            photos=self.photos,
            seed=self.random_state,
            jobs=self.n_jobs or 1,
            progress=no_progress,
        )
        return self

    def predict(self, X: Sequence[Any]) -> np.ndarray:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    @one_thread
    @checked
    def predict_proba(self, X: Sequence[Any]) -> np.ndarray:
        """(n, classes) float, in the order of `classes_`."""
        check_is_fitted(self)
        lines, scores = self._lines(X), [np.empty((0, len(self.classes_)))]
        with parallel_config("threading", n_jobs=self.n_jobs or 1):
            for start in range(0, len(lines), BATCH_SKETCHES):
                [vectors] = self.pipeline_.vectorizer.many(lines[start : start + BATCH_SKETCHES])
                scores.append(self.pipeline_.score_vectors(vectors))
        return softmax(np.concatenate(scores), axis=1)

    @checked
    def save(self, path: Path | str) -> None:
        """Write a file that `--recognizer` takes."""
        check_is_fitted(self)
        save_pipeline(self.pipeline_, Path(path))

    def _lines(self, X: Sequence[Any]) -> Lines:
        return X if isinstance(X, Lines) else Lines(Lines.pack(_lines_of(each, self.photos)) for each in X)


def _lines_of(given: Any, photos: bool) -> np.ndarray:
    if isinstance(given, str | Path):
        given = read_picture(given, photos)
    elif not isinstance(given, Drawing | Sketch | None):
        picture = np.asarray(given)
        if picture.dtype != np.uint8 or picture.ndim < 2 or picture.shape[2:] not in ((), (3,)):
            raise ArsketchError(
                f"A sketch cannot be {picture.dtype} of shape {picture.shape}. Give files, or uint8 pictures."
            )
        if picture.shape == (SIDE, SIDE) and (photos or picture.mean() < 128):
            return picture  # already a data set's lines
        rgb = np.asarray(Image.fromarray(picture).convert("RGB"))
        given = read_photo(rgb, photos)[0]
    if given is None:
        return np.zeros((SIDE, SIDE), np.uint8)
    return (given.sketch if isinstance(given, Drawing) else given).lines
