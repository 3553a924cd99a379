"""How often a recogniser is right."""

import secrets
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from arsketch.drawing import Drawing
from arsketch.drawing.sketch import SIDE
from arsketch.errors import ArsketchError
from arsketch.io.console import console
from arsketch.io.terminal import some_of
from arsketch.lab.datasets import Dataset, Lines
from arsketch.lab.examples import list_examples
from arsketch.lab.reading import read_examples
from arsketch.lab.trials import UNRANKED, Trial
from arsketch.labels import label_key
from arsketch.recognition import Recognition, Recognizer, load_recognizer

CALIBRATION_BINS = 10


@dataclass(frozen=True)
class Accuracy:
    """Shares of all `count` drawings, but for `right_when_ok`, a share of those called `ok`.

    `calibration_error` is the mean gap between the top guess's probability and how often such guesses are right.
    `category_mean` is the mean of each category's top-1 accuracy, in which a small category counts like a large one.
    """

    count: int
    top1: float
    top5: float
    ok: float
    right_when_ok: float
    calibration_error: float
    category_mean: float

    def __str__(self) -> str:
        return (
            f"{self.count} drawings: top-1 {self.top1:.1%}, top-5 {self.top5:.1%}; ok on {self.ok:.1%}, and right on "
            f"{self.right_when_ok:.1%} of those; calibration error {self.calibration_error:.1%}; "
            f"mean over categories {self.category_mean:.1%}"
        )


def accuracy(answers: Iterable[tuple[Recognition, str]]) -> Accuracy:
    """From each answer and the true label. A blank answer counts as wrong."""
    rows = []
    categories: dict[str, int] = {}
    for answer, label in answers:
        key = _key(label)
        hits = [_key(guess.label) == key for guess in answer.guesses[:5]]
        confidence = answer.guesses[0].probability if answer.guesses else 0
        category = categories.setdefault(key, len(categories))
        rows.append((any(hits[:1]), any(hits), answer.status == "ok", confidence, category))
    right, in_five, ok, confidences, groups = np.array(rows, float).reshape(-1, 5).T
    gaps = np.bincount(
        np.minimum(confidences * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int), confidences - right
    )
    shares = np.array([right.sum(), in_five.sum(), ok.sum(), np.abs(gaps).sum()]) / max(len(rows), 1)
    top1, top5, ok_share, error = shares.tolist()
    each = np.bincount(groups.astype(int), right) / np.bincount(groups.astype(int))
    right_when_ok = float(right @ ok / max(ok.sum(), 1))
    return Accuracy(len(rows), top1, top5, ok_share, right_when_ok, error, float(each.sum() / max(len(each), 1)))


@lru_cache(maxsize=4096)
def _key(label: str) -> str:
    return label_key(label) or label  # a name may be all symbols


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The `dataset` includes the blank pictures, which the `trial` counts as wrong."""

    accuracy: Accuracy
    dataset: Dataset
    trial: Trial


@dataclass(frozen=True, eq=False)
class _Answer:
    """`order` is (labels,) int: the recogniser's labels, best first."""

    recognition: Recognition
    order: np.ndarray
    lines: bytes
    seconds: float


def evaluate(path: Path, name: str | None = None, per_category: int | None = None, photos: bool = False) -> Evaluation:
    """Measure the recogniser `name` on a data set. `photos` only checks that it was trained on photographs."""
    call = secrets.token_hex()
    recognizer = _recognizer(name, call)
    if photos and not recognizer.photos:
        raise ArsketchError("This recogniser is for drawings. Leave out --photos, or train one with --photos.")
    listing = list_examples(path, per_category, recognizer.photos)
    _warn_of_unknown_labels({example.label for example in listing.examples}, recognizer)
    # `large` uses every core by itself, and is too large to load once for each.
    read = list(
        read_examples(
            listing, partial(_answer, name, call), "Evaluating", recognizer.photos, name not in (None, "large")
        )
    )
    blank = _Answer(Recognition("blank", []), np.empty(0, int), Lines.pack(np.zeros((SIDE, SIDE), np.uint8)), 0)
    answers, labels = [answer or blank for _, answer, _ in read], [example.label for example, _, _ in read]
    dataset = Dataset(
        Lines(answer.lines for answer in answers),
        labels,
        [example.name for example, _, _ in read],
        listing.unreadable,
        listing.strays,
        photos=recognizer.photos,
    )
    seconds = {"reading": sum(spent for _, _, spent in read), "recognising": sum(answer.seconds for answer in answers)}
    trial = _trial(_public_name(name), recognizer.labels, labels, answers, seconds)
    return Evaluation(accuracy(zip((answer.recognition for answer in answers), labels, strict=True)), dataset, trial)


def _public_name(name: str | None) -> str:
    """Reports are shared, so they never name a file."""
    if name is None:
        return "the default recogniser"
    return "a custom recogniser" if Path(name).exists() else str(name)


@lru_cache(maxsize=1)
def _recognizer(name: str | None, call: str) -> Recognizer:
    """Loaded once in each process for each `call`: workers outlive an evaluation, and the file may change."""
    return load_recognizer(name)


def _answer(name: str | None, call: str, drawing: Drawing) -> _Answer:
    recognizer = _recognizer(name, call)
    start = time.process_time()
    everything = recognizer.recognize(drawing, len(recognizer.labels))
    seconds = time.process_time() - start
    places = {label: place for place, label in enumerate(recognizer.labels)}
    order = np.array([places[guess.label] for guess in everything.guesses], np.min_scalar_type(len(places)))
    return _Answer(
        replace(everything, guesses=everything.guesses[:5]), order, Lines.pack(drawing.sketch.lines), seconds
    )


def _warn_of_unknown_labels(labels: set[str], recognizer: Recognizer) -> None:
    known = set(map(_key, recognizer.labels))
    if lacking := sorted(label for label in labels if _key(label) not in known):
        console.print(f"Categories that the recogniser lacks, and whose drawings count as wrong: {some_of(lacking)}.")


def _trial(
    name: str, known: tuple[str, ...], labels: list[str], answers: list[_Answer], seconds: dict[str, float]
) -> Trial:
    categories = sorted(set(labels))
    keys = set(map(_key, categories))
    others = [label for label in known if _key(label) not in keys]
    index_of = {_key(label): index for index, label in enumerate([*categories, *others])}
    indices = np.array([index_of[_key(label)] for label in known])
    guesses, ranks = [], []
    for answer, label in zip(answers, labels, strict=True):
        ranked = indices[answer.order]
        guesses.append(ranked[0] if len(ranked) else len(categories) + len(others))
        ranks.append(np.flatnonzero(ranked == index_of[_key(label)]).min(initial=UNRANKED))
    results = np.arange(len(labels)), np.array(guesses), np.array(ranks)
    return Trial("evaluate", "recogniser", name, 0, 0, *results, seconds, other_labels=(*others, "(blank)"))
