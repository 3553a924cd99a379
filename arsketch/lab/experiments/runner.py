"""Carries out an experiment's runs, computing each shared stage once and skipping finished runs."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from joblib import delayed

from arsketch.io.console import console, progress
from arsketch.lab.cache import Cache, code_digest, digest
from arsketch.lab.datasets import Dataset, dataset_fingerprint, load_dataset
from arsketch.lab.experiments.plans import Fold, Run
from arsketch.lab.experiments.stages import TIMED, Arrays, dictionary_stage, trial_stage
from arsketch.lab.trials import Trial
from arsketch.lab.workers import Workers
from arsketch.labels import TU_BERLIN_LABELS
from arsketch.recognition.bovw.pipeline import check_trainable

MAX_SHARED_BYTES = 1_000_000_000  # a job takes on more poolings only while their vectors stay under this
UNLIMITED = 2**62


class Runner:
    """Finished runs are kept apart from the cache, so that an experiment resumes however small the cache is."""

    def __init__(
        self, source: Path, folder: Path, cache_bytes: int, photos: bool = False, per_category: int | None = None
    ) -> None:
        self._cache = Cache(folder.absolute() / "cache", cache_bytes)
        self._finished = Cache(folder / "results" / "runs", UNLIMITED)
        self._cache.trim()
        reading_code = code_digest("drawing/**/*.py"), code_digest("lab/*.py")
        key = digest(dataset_fingerprint(source), *reading_code, photos, per_category)
        if not (arrays := self._cache.get(key)):
            self._cache.put(key, arrays := load_dataset(source, photos, per_category).to_arrays())
        self.dataset = Dataset.from_arrays(arrays)
        self.data = digest(arrays["lines"], self.dataset.labels)
        self._targets = np.unique(self.dataset.labels, return_inverse=True)[1]
        self._fold_key = cache(self._digest_fold)

    def run(self, runs: Sequence[Run], workers: Workers) -> list[Trial]:
        for run in runs:
            categories = len(np.unique(self._targets[run.fold.train]))
            check_trainable(run.steps, len(run.fold.train) + len(run.fold.test), categories, self.dataset.photos)
        distinct = {self._key(run, "classifier"): run for run in runs}
        outcomes = {key: outcome for key in distinct if (outcome := self._finished.get(key))}
        if outcomes:
            console.print(f"{len(outcomes)} of {len(distinct)} runs are done already.")
        if waiting := {key: run for key, run in distinct.items() if key not in outcomes}:
            with workers.started():
                outcomes |= self._test(waiting, self._learn_dictionaries(list(waiting.values()), workers), workers)
        is_tu_berlin = set(self.dataset.labels) == set(TU_BERLIN_LABELS)
        return [_trial(run, outcomes[self._key(run, "classifier")], is_tu_berlin) for run in runs]

    def _learn_dictionaries(self, runs: Sequence[Run], workers: Workers) -> dict[str, Arrays]:
        distinct = {self._key(run, "dictionary"): run for run in runs}
        found = {key: arrays for key in distinct if (arrays := self._cache.get(key))}
        if missing := {key: run for key, run in distinct.items() if key not in found}:
            calls = (
                delayed(dictionary_stage)(key, run.steps, self.dataset.lines.take(run.fold.train), run.fold.seed)
                for key, run in missing.items()
            )
            samples = max(run.steps.dictionary.samples for run in missing.values())
            done = workers.run(calls, len(missing), samples * 128 * 4 * 3)
            for key, found[key] in progress(done, "Learning dictionaries", len(missing)):
                self._cache.put(key, found[key])
        return found

    def _test(self, runs: dict[str, Run], dictionaries: dict[str, Arrays], workers: Workers) -> dict[str, Arrays]:
        jobs: dict[str, dict[str, Run]] = defaultdict(dict)
        for key, run in runs.items():
            is_large = _vector_bytes(run) > MAX_SHARED_BYTES // 2
            jobs[self._key(run, "pooling" if is_large else "encoding")][key] = run

        def call(group: dict[str, Run]) -> object:
            run = next(iter(group.values()))
            fold = run.fold
            return delayed(trial_stage)(
                {key: each.steps for key, each in group.items()},
                self._fold_key(fold),
                dictionaries[self._key(run, "dictionary")],
                self.dataset.lines.take(np.r_[fold.train, fold.test]),
                (self._targets[fold.train], self._targets[fold.test]),
                fold.seed,
                self._cache,
            )

        outcomes: dict[str, Arrays] = {}
        done = workers.run(map(call, jobs.values()), len(jobs), max(map(_job_bytes, jobs.values())))
        for finished in progress(done, "Training and testing", len(jobs)):
            for key, outcomes[key] in finished.items():
                self._finished.put(key, outcomes[key])
        return outcomes

    def _key(self, run: Run, last_step: str) -> str:
        return digest(self._fold_key(run.fold), run.steps.to_json(last_step))

    def _digest_fold(self, fold: Fold) -> str:
        return digest(self.data, code_digest("recognition/bovw/**/*.py"), fold.train, fold.test, fold.seed)


def _vector_bytes(run: Run) -> int:
    return 4 * run.steps.length * (len(run.fold.train) + len(run.fold.test))


def _job_bytes(group: dict[str, Run]) -> int:
    vectors = sum({run.steps.pooling: _vector_bytes(run) for run in group.values()}.values())
    return vectors + max(
        run.steps.classifier.working_bytes(len(run.fold.train), run.steps.length) for run in group.values()
    )


def _trial(run: Run, outcome: Arrays, is_tu_berlin: bool) -> Trial:
    seconds = {step: float(spent) for step, spent in zip(TIMED, outcome["seconds"], strict=True) if spent}
    return Trial(
        run.experiment,
        run.group,
        run.variant,
        run.fold.number,
        run.fold.size,
        run.fold.test,
        outcome["guesses"],
        outcome["ranks"],
        seconds,
        run.thesis if is_tu_berlin else None,
        run.value,
    )
