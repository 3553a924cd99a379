"""The work that is sent to another process or machine: it takes plain values and returns arrays."""

from collections.abc import Sequence

import numpy as np
from joblib import parallel_config

from arsketch.lab.cache import Cache, digest
from arsketch.lab.datasets import Lines
from arsketch.lab.trials import UNRANKED
from arsketch.recognition.bovw import Steps
from arsketch.recognition.bovw.pipeline import one_thread
from arsketch.recognition.bovw.vectors import Stopwatch, Vectorizer, learn_words

Arrays = dict[str, np.ndarray]
TIMED = ("format", "descriptor", "dictionary", "encoding", "pooling", "classifier")


@one_thread
def dictionary_stage(key: str, steps: Steps, lines: Lines, seed: int) -> tuple[str, Arrays]:
    watch = Stopwatch()
    with parallel_config("sequential"), watch("dictionary"):
        words = learn_words(steps, lines, seed)
    return key, {"words": words, "seconds": _seconds(watch)}


@one_thread
def trial_stage(
    pipelines: dict[str, Steps],
    fold_key: str,
    dictionary: Arrays,
    lines: Lines,
    targets: tuple[np.ndarray, np.ndarray],
    seed: int,
    cache: Cache,
) -> dict[str, Arrays]:
    """The outcome of each of the pipelines, which are the same up to and including their encoding.

    `lines` holds the training sketches and then the tested ones, and `targets` the categories of both.
    """
    keys = {name: digest(fold_key, steps.to_json("pooling")) for name, steps in pipelines.items()}
    with parallel_config("sequential"):
        tables = _vectors({keys[name]: steps for name, steps in pipelines.items()}, dictionary, lines, cache)
        return {name: _test(steps, tables[keys[name]], *targets, seed) for name, steps in pipelines.items()}


def _vectors(pipelines: dict[str, Steps], dictionary: Arrays, lines: Lines, cache: Cache) -> dict[str, Arrays]:
    tables = {key: table for key in pipelines if (table := cache.get(key))}
    missing: Sequence[str] = [key for key in pipelines if key not in tables]
    if missing:
        vectorizer = Vectorizer([pipelines[key] for key in missing], dictionary["words"])
        for key, vectors in zip(missing, vectorizer.many(lines), strict=True):
            seconds = dictionary["seconds"] + _seconds(vectorizer.watch)
            seconds[TIMED.index("pooling")] /= len(missing)
            tables[key] = {"vectors": vectors, "seconds": seconds}
            cache.put(key, tables[key])
    return tables


def _test(steps: Steps, table: Arrays, trained: np.ndarray, tested: np.ndarray, seed: int) -> Arrays:
    known, targets = np.unique(trained, return_inverse=True)
    watch = Stopwatch()
    with watch("classifier"):
        learned = steps.classifier.learn(table["vectors"][: len(trained)], targets, seed)
        scores = steps.classifier.score(learned, table["vectors"][len(trained) :])
    ranked = known[np.argsort(-scores, axis=1, kind="stable")]
    hits = ranked == tested[:, None]
    ranks = np.where(hits.any(axis=1), hits.argmax(axis=1), UNRANKED)
    return {"guesses": ranked[:, 0].copy(), "ranks": ranks, "seconds": table["seconds"] + _seconds(watch)}


def _seconds(watch: Stopwatch) -> np.ndarray:
    return np.array([watch.seconds[step] for step in TIMED])
