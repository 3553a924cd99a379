"""The steps joined: trains on sketches, and scores one."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from joblib import parallel_config
from threadpoolctl import ThreadpoolController

from arsketch.drawing import Sketch
from arsketch.errors import ArsketchError
from arsketch.io.archives import MAX_BYTES
from arsketch.io.console import progress
from arsketch.recognition.bovw.classifiers import Classifier, Learned
from arsketch.recognition.bovw.steps import Steps
from arsketch.recognition.bovw.vectors import Show, Vectorizer, learn_words
from arsketch.recognition.temperature import fit_sharpness

# The matrices are small: BLAS's threads gain nothing, and on a busy machine they wait for each other.
one_thread = ThreadpoolController().wrap(limits=1)
MAX_CATEGORIES = 5000
ROOM = 4_500_000_000  # bytes for the vectors and for learning from them, which keeps the whole program under 6 GB


@dataclass(frozen=True, eq=False)
class Pipeline:
    """Trained steps. `sharpness` scales the classifier's scores so that their softmax is a probability."""

    steps: Steps
    labels: tuple[str, ...]
    words: np.ndarray
    learned: Learned
    sharpness: float
    photos: bool = False

    @classmethod
    @one_thread
    def train(
        cls,
        steps: Steps,
        lines: Sequence[np.ndarray],
        labels: Sequence[str],
        *,
        photos: bool = False,
        seed: int = 0,
        jobs: int = -1,
        show: Show = progress,
    ) -> "Pipeline":
        """From each sketch's (256, 256) uint8 `lines` and its label."""
        names, targets = np.unique(labels, return_inverse=True)
        check_trainable(steps, len(lines), len(names), photos)
        # With the sketches that calibration leaves out at the end, the rest are a view and not a second copy.
        left_out = _every_fifth(targets)
        order = np.argsort(left_out, kind="stable")
        with parallel_config("threading", n_jobs=jobs):
            words = learn_words(steps, lines, seed, show)
            [vectors], targets = Vectorizer([steps], words).many(lines, show, order), targets[order]
            fits = (
                partial(_sharpness, steps.classifier, vectors, targets, int((~left_out).sum()), seed),
                partial(steps.classifier.learn, vectors, targets, seed),
            )
            sharpness, learned = [fit() for fit in show(fits, "Training the classifier", len(fits))]
        return cls(steps, tuple(map(str, names.tolist())), words, learned, sharpness, photos)

    @one_thread
    def score(self, sketch: Sketch) -> np.ndarray:
        """(labels,) float, whose softmax is their probabilities."""
        return self.score_vectors(self.vectorizer.one(sketch.lines)[0][None])[0]

    def score_vectors(self, vectors: np.ndarray) -> np.ndarray:
        return self.sharpness * self.steps.classifier.score(self.learned, vectors)

    @cached_property
    def vectorizer(self) -> Vectorizer:
        return Vectorizer([self.steps], self.words)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "vectorizer"}


def check_trainable(steps: Steps, sketches: int, categories: int, photos: bool) -> None:
    if categories < 2:
        raise ArsketchError("Training needs drawings of at least two categories, each in its own folder.")
    if categories > MAX_CATEGORIES:
        raise ArsketchError(f"There are {categories:,} categories, and the limit is {MAX_CATEGORIES:,}. Use fewer.")
    if photos:
        steps.check_for_photos()
    if not _fits(steps, sketches):
        most = bisect_left(range(sketches), True, key=lambda count: not _fits(steps, count)) - 1
        raise ArsketchError(
            f"With {steps.length:,} numbers a sketch and the {steps.classifier.name} classifier, the limit is {most:,} "
            f"sketches, not {sketches:,}. Take fewer with --per-category, or lower words or levels."
        )


def _fits(steps: Steps, sketches: int) -> bool:
    memory = 4 * sketches * steps.length + steps.classifier.working_bytes(sketches, steps.length)
    return memory <= ROOM and steps.classifier.file_bytes(sketches, steps.length) <= 0.95 * MAX_BYTES


def _every_fifth(targets: np.ndarray) -> np.ndarray:
    chosen = np.zeros(len(targets), bool)
    for category in range(targets.max() + 1):
        chosen[np.flatnonzero(targets == category)[4::5]] = True
    return chosen


def _sharpness(classifier: Classifier, vectors: np.ndarray, targets: np.ndarray, kept: int, seed: int) -> float:
    """From a classifier that has seen only the first `kept` sketches."""
    if len(np.unique(targets[kept:])) < 2:
        return classifier.usual_sharpness
    scores = classifier.score(classifier.learn(vectors[:kept], targets[:kept], seed), vectors[kept:])
    return float(fit_sharpness([scores], targets[kept:])[0])
