"""A trained pipeline, and its training."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from joblib import parallel_config
from threadpoolctl import ThreadpoolController

from arsketch.drawing import Sketch
from arsketch.errors import ArsketchError
from arsketch.io.archives import MAX_BYTES
from arsketch.io.console import progress as progress_bar
from arsketch.recognition.bovw.classifiers import Classifier, Learned
from arsketch.recognition.bovw.steps import Steps
from arsketch.recognition.bovw.vectors import Progress, Vectorizer, learn_words, task
from arsketch.recognition.temperature import fit_sharpness

# The matrices are small: BLAS's threads gain nothing, and on a busy machine they wait for each other.
one_thread = ThreadpoolController().wrap(limits=1)
MAX_CATEGORIES = 5000
MAX_TRAINING_BYTES = 4_500_000_000  # for the vectors and the classifier, to keep the whole program under 6 GB


@dataclass(frozen=True, eq=False)
class Pipeline:
    """Trained steps. `inverse_temperature` scales the classifier's scores so that their softmax is a probability."""

    steps: Steps
    labels: tuple[str, ...]
    words: np.ndarray
    learned: Learned
    inverse_temperature: float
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
        progress: Progress = progress_bar,
    ) -> "Pipeline":
        """From each sketch's (256, 256) uint8 `lines` and its label."""
        names, targets = np.unique(labels, return_inverse=True)
        check_trainable(steps, len(lines), len(names), photos)
        # The sketches held out for calibration go last, so that the others are a slice and need no copy.
        held_out = _held_out(targets)
        order = np.argsort(held_out, kind="stable")
        with parallel_config("threading", n_jobs=jobs):
            words = learn_words(steps, lines, seed, progress)
            [vectors], targets = Vectorizer([steps], words).many(lines, progress, order), targets[order]
            with task(progress, "Calibrating"):
                scale = _inverse_temperature(steps.classifier, vectors, targets, int((~held_out).sum()), seed)
            with task(progress, "Training the classifier"):
                learned = steps.classifier.learn(vectors, targets, seed)
        return cls(steps, tuple(map(str, names.tolist())), words, learned, scale, photos)

    @one_thread
    def score(self, sketch: Sketch) -> np.ndarray:
        """(labels,) float, whose softmax is their probabilities."""
        return self.score_vectors(self.vectorizer.one(sketch.lines)[0][None])[0]

    def score_vectors(self, vectors: np.ndarray) -> np.ndarray:
        return self.inverse_temperature * self.steps.classifier.score(self.learned, vectors)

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
    return memory <= MAX_TRAINING_BYTES and steps.classifier.file_bytes(sketches, steps.length) <= 0.95 * MAX_BYTES


def _held_out(targets: np.ndarray) -> np.ndarray:
    """(n,) bool: every fifth sketch of each category."""
    chosen = np.zeros(len(targets), bool)
    for category in range(targets.max() + 1):
        chosen[np.flatnonzero(targets == category)[4::5]] = True
    return chosen


def _inverse_temperature(
    classifier: Classifier, vectors: np.ndarray, targets: np.ndarray, kept: int, seed: int
) -> float:
    """Temperature scaling: trains on the first `kept` sketches, and fits the scale on the rest."""
    if len(np.unique(targets[kept:])) < 2:
        return classifier.default_inverse_temperature
    scores = classifier.score(classifier.learn(vectors[:kept], targets[:kept], seed), vectors[kept:])
    return float(fit_sharpness([scores], targets[kept:])[0])
