"""Which pipelines an experiment trains, on which sketches."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.lab.experiments.study import STUDY, Variant
from arsketch.recognition.bovw import PRESETS, Steps, configure
from arsketch.recognition.bovw.presets import SETTINGS

# Section 5.2, with 60 training sketches of each category.
THESIS_PRESETS = {"full": 0.63, "fast": 0.53, "full-llc": 0.62, "full-soft": 0.59, "baseline": 0.41}
SIZES = 4


@dataclass(frozen=True, eq=False)
class Fold:
    """`train` and `test` are (n,) indices into the data set, and `size` is the training sketches a category."""

    number: int
    seed: int
    train: np.ndarray
    test: np.ndarray
    size: float


@dataclass(frozen=True, eq=False)
class Run:
    """One pipeline on one fold."""

    experiment: str
    group: str
    variant: str
    steps: Steps
    fold: Fold
    thesis: float | None = None
    value: float | None = None

    @property
    def section(self) -> str:
        """The runs of one section are kept, and replaced, together."""
        return self.variant if self.experiment == "sizes" else self.group


@dataclass(frozen=True)
class Protocol:
    """Cross-validation in `folds` parts, each run `repeats` times with new seeds."""

    folds: int
    repeats: int = 1
    seed: int = 0

    def split(self, labels: Sequence[str], sketches: int) -> list[Fold]:
        """Folds over at most `sketches` of each category. With one seed, a smaller choice lies within a larger."""
        targets = np.unique(labels, return_inverse=True)[1]
        shuffled = np.random.default_rng(self.seed).permutation(len(targets))
        shuffled = shuffled[np.argsort(targets[shuffled], kind="stable")]
        place = np.arange(len(targets)) - np.searchsorted(targets[shuffled], targets[shuffled])
        if min(place.max() + 1, sketches) < self.folds:
            raise ArsketchError(
                f"{self.folds} folds need at least {self.folds} sketches of a category, not "
                f"{min(place.max() + 1, sketches)}. Use more sketches, or lower --folds."
            )
        chosen = shuffled[place < sketches]
        part, categories = np.arange(len(chosen)) % self.folds, targets.max() + 1
        return [
            Fold(
                number,
                self.seed * 1000 + number,
                chosen[part != number % self.folds],
                chosen[part == number % self.folds],
                round(len(chosen) * (1 - 1 / self.folds) / categories, 1),
            )
            for number in range(self.folds * self.repeats)
        ]

    def __str__(self) -> str:
        repeats = f", {self.repeats} times over" * (self.repeats > 1)
        return f"{self.folds}-fold cross-validation{repeats}, seed {self.seed}"


def study_variants(groups: Sequence[str], changes: Mapping[str, Any]) -> dict[str, list[Variant]]:
    """Section 4's steps, or those named. A change, such as fewer trees, skips the steps that vary that setting."""
    if unknown := [group for group in groups if group not in STUDY]:
        raise ArsketchError(f"The study has no step {unknown[0]!r}. Choose from: {', '.join(STUDY)}.")
    if unknown := [name for name in changes if name not in SETTINGS]:
        raise ArsketchError(f"The study cannot change {unknown[0]!r}. Choose from: {', '.join(SETTINGS)}.")

    def changed(variant: Variant) -> Variant:
        free = variant.steps.settings() - variant.varied
        steps = configure(variant.steps, {name: changes[name] for name in free & set(changes)})
        return variant if steps == variant.steps else replace(variant, steps=steps, thesis=None)

    return {group: list(map(changed, STUDY[group])) for group in groups or STUDY}


def study(folds: Sequence[Fold], variants: Mapping[str, Sequence[Variant]]) -> Iterator[Run]:
    for group in variants:
        for variant in variants[group]:
            yield from (Run("study", group, variant.name, variant.steps, fold, variant.thesis) for fold in folds)


def sweep(folds: Sequence[Fold], name: str, variants: Mapping[Any, Steps]) -> Iterator[Run]:
    for value, steps in variants.items():
        number = None if isinstance(value, str | bool) else float(value)
        yield from (Run("sweep", name, str(value), steps, fold, value=number) for fold in folds)


def sizes(
    labels: Sequence[str], protocol: Protocol, pipelines: Mapping[str, Steps], counts: Sequence[int]
) -> Iterator[Run]:
    """Section 5.1: by default a quarter, a half, three quarters and all of each category."""
    most = int(np.unique(labels, return_counts=True)[1].max())
    quarters = [max(protocol.folds, most * part // SIZES) for part in range(1, SIZES + 1)]
    for count in sorted({min(count, most) for count in counts} or set(quarters), reverse=True):
        folds = protocol.split(labels, count)
        for name, steps in pipelines.items():
            thesis = THESIS_PRESETS[name] if count == most and steps == PRESETS.get(name) else None
            yield from (Run("sizes", "size", name, steps, fold, thesis) for fold in folds)
