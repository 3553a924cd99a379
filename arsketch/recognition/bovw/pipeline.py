"""The steps joined: trains on sketches, and scores one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from threadpoolctl import ThreadpoolController

from arsketch.drawing import Sketch
from arsketch.errors import ArsketchError
from arsketch.progress import console, progress
from arsketch.recognition.bovw.classifiers import LinearSvms
from arsketch.recognition.bovw.descriptors import DenseRootSift
from arsketch.recognition.bovw.dictionaries import Odl
from arsketch.recognition.bovw.encodings import Lasso
from arsketch.recognition.bovw.formats import Grayscale
from arsketch.recognition.bovw.pooling import SumPyramid

SKETCHES_A_JOB = 100
# The matrices are small: BLAS's threads gain nothing, and on a busy machine they wait for each other.
one_thread = ThreadpoolController().wrap(limits=1)


@dataclass(frozen=True)
class Steps:
    """One variant of each step. A variant is a frozen dataclass of settings with that step's one method."""

    format: Grayscale
    descriptor: DenseRootSift
    dictionary: Odl
    encoding: Lasso
    pooling: SumPyramid
    classifier: LinearSvms

    def describe(self, lines: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return self.descriptor.transform(self.format.transform(lines))

    def represent(self, lines: np.ndarray, words: np.ndarray) -> np.ndarray:
        descriptors, centers = self.describe(lines)
        codes = self.encoding.transform(descriptors, words) if len(centers) else sparse.csr_array((0, len(words)))
        return self.pooling.transform(codes, centers)


PRESETS = {"full": Steps(Grayscale(), DenseRootSift(), Odl(), Lasso(), SumPyramid(), LinearSvms())}


@dataclass(frozen=True, eq=False)
class Pipeline:
    """Trained steps: (k, d) float32 `words`, and (labels, features + 1) float32 `weights`."""

    steps: Steps
    labels: tuple[str, ...]
    words: np.ndarray
    weights: np.ndarray

    @classmethod
    def train(cls, steps: Steps, lines: Sequence[np.ndarray], labels: Sequence[str]) -> "Pipeline":
        """From each sketch's `lines` and its label."""
        names, targets = np.unique(labels, return_inverse=True)
        if len(names) < 2:
            raise ArsketchError("Training needs drawings of at least two categories, each in its own folder.")
        words = _learn_words(steps, lines)
        weights = steps.classifier.learn(_represent_all(steps, lines, words), targets)
        return cls(steps, tuple(names.tolist()), words, weights)

    @one_thread
    def score(self, sketch: Sketch) -> np.ndarray:
        """(labels,) float, whose softmax is their probabilities."""
        return self.weights @ np.append(self.steps.represent(sketch.lines, self.words), np.float32(1))


@one_thread
def _learn_words(steps: Steps, lines: Sequence[np.ndarray]) -> np.ndarray:
    rng = np.random.default_rng(0)
    # The same share of every sketch's descriptors, so that a busy sketch gives more, as in one draw from them all.
    usual_count = np.mean([len(steps.describe(lines[index])[0]) for index in rng.integers(len(lines), size=20)])
    share = steps.dictionary.samples / max(1, usual_count * len(lines))
    found = (steps.describe(sketch)[0] for sketch in progress(lines, "Sampling descriptors"))
    sample = np.concatenate([descriptors[rng.random(len(descriptors)) < share] for descriptors in found])
    if len(sample) < steps.dictionary.words:
        raise ArsketchError("These drawings are too few to learn a dictionary from. Add more of each category.")
    sample = sample[rng.permutation(len(sample))]
    with console.status("Learning the dictionary"):
        return steps.dictionary.learn(sample)


def _represent_all(steps: Steps, lines: Sequence[np.ndarray], words: np.ndarray) -> sparse.csr_array:
    from joblib import Parallel, delayed

    starts = range(0, len(lines), SKETCHES_A_JOB)
    jobs = (delayed(_represent)(steps, lines[start : start + SKETCHES_A_JOB], words) for start in starts)
    done = Parallel(-1 if len(starts) > 1 else 1, return_as="generator", max_nbytes=None)(jobs)
    return sparse.vstack(list(progress(done, "Encoding", len(starts))), format="csr").astype(float, copy=False)


@one_thread
def _represent(steps: Steps, lines: Sequence[np.ndarray], words: np.ndarray) -> sparse.csr_array:
    return sparse.csr_array(np.array([steps.represent(sketch, words) for sketch in lines]))
