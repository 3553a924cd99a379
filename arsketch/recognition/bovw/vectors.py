"""From sketches to the dictionary, and to the vectors that classifiers take."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from arsketch.errors import ArsketchError
from arsketch.recognition.bovw.descriptors import Hog, Local
from arsketch.recognition.bovw.steps import Steps

SKETCHES_PER_JOB = 50
SAMPLED_SKETCHES = 2000  # the dictionary's descriptors come from this many, or from all if there are fewer

Progress = Callable[[Iterable[Any], str, int], Iterable[Any]]


def no_progress(items: Iterable[Any], description: str, total: int) -> Iterable[Any]:
    return items


@contextmanager
def task(progress: Progress, description: str) -> Iterator[None]:
    """Show a bar during work that cannot report how far it is."""
    for _ in progress(range(1), description, 1):
        yield


class Stopwatch:
    """Processor seconds, by step."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = defaultdict(float)

    @contextmanager
    def __call__(self, step: str) -> Iterator[None]:
        start = time.thread_time()
        yield
        self.seconds[step] += time.thread_time() - start


def describe(steps: Steps, lines: np.ndarray, watch: Stopwatch | None = None) -> tuple[np.ndarray, np.ndarray]:
    """One sketch's (n, d) float32 local descriptors, and their (n, 2) centres x, y from 0 to 1."""
    assert isinstance(steps.descriptor, Local)
    watch = watch or Stopwatch()
    with watch("format"):
        picture = steps.format.transform(lines)
    with watch("descriptor"):
        centers = steps.sampling.centers(lines, steps.descriptor.patch)
        descriptors, centers = steps.descriptor.transform(picture, centers)
        kept = steps.sampling.kept(len(centers))
        return descriptors[kept], centers[kept] / len(lines)


def learn_words(steps: Steps, lines: Sequence[np.ndarray], seed: int, progress: Progress = no_progress) -> np.ndarray:
    if not isinstance(steps.descriptor, Local):
        return np.empty(steps.word_shape, np.float32)
    rng = np.random.default_rng(seed)
    order = rng.permutation(len(lines))
    mean_count = max(1.0, float(np.mean([len(describe(steps, lines[index])[0]) for index in order[:20]])))
    chosen = order[: max(SAMPLED_SKETCHES, int(steps.dictionary.samples / mean_count))]
    # The same share of every sketch's descriptors, which equals a uniform sample of all descriptors.
    share = 1.1 * steps.dictionary.samples / (mean_count * len(chosen))

    def draw(index: int) -> np.ndarray:
        descriptors = describe(steps, lines[index])[0]
        return descriptors[np.random.default_rng([seed, index]).random(len(descriptors)) < share]

    found = Parallel(require="sharedmem", return_as="generator")(map(delayed(draw), chosen))
    sample = np.concatenate(list(progress(found, "Sampling descriptors", len(chosen))))
    if len(sample) < steps.dictionary.words:
        raise ArsketchError(
            f"These drawings give {len(sample)} descriptors, too few to learn {steps.dictionary.words} words from. "
            "Add drawings, or lower words."
        )
    sample = sample[rng.permutation(len(sample))[: steps.dictionary.samples]]
    with task(progress, "Learning the dictionary"):
        return steps.dictionary.learn(sample, seed)


class Vectorizer:
    """Steps 1 to 6. Pipelines that differ only in their pooling share one encoding pass."""

    def __init__(self, pipelines: Sequence[Steps], words: np.ndarray) -> None:
        self._pipelines, self._steps, self.watch = pipelines, pipelines[0], Stopwatch()
        self._encode = self._steps.encoding.encoder(words) if words.size else None

    def one(self, lines: np.ndarray) -> list[np.ndarray]:
        """A unit float32 vector for each pipeline."""
        if isinstance(self._steps.descriptor, Hog):
            with self.watch("descriptor"):
                return [self._steps.descriptor.transform(self._steps.format.transform(lines))] * len(self._pipelines)
        assert self._encode
        descriptors, centers = describe(self._steps, lines, self.watch)
        with self.watch("encoding"):
            codes = self._encode(descriptors)
        with self.watch("pooling"):
            return [steps.pooling.transform(codes, centers) for steps in self._pipelines]

    def many(
        self, lines: Sequence[np.ndarray], progress: Progress = no_progress, order: np.ndarray | None = None
    ) -> list[np.ndarray]:
        """An (n, length) float32 table for each pipeline, with a row for each index in `order`, or for each sketch."""
        rows = np.arange(len(lines)) if order is None else order
        tables = [np.empty((len(rows), steps.length), np.float32) for steps in self._pipelines]

        def fill(start: int) -> None:
            for index in range(start, min(start + SKETCHES_PER_JOB, len(rows))):
                for table, vector in zip(tables, self.one(lines[rows[index]]), strict=True):
                    table[index] = vector

        starts = range(0, len(rows), SKETCHES_PER_JOB)
        done = Parallel(require="sharedmem", return_as="generator")(map(delayed(fill), starts))
        for _ in progress(done, "Encoding", len(starts)):
            pass
        return tables
