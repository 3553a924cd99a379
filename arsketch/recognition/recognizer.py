"""From a drawing to ranked guesses and an honest status."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal, Protocol

import numpy as np
from scipy.special import softmax

from arsketch.drawing import Drawing, Sketch
from arsketch.errors import ArsketchError
from arsketch.io.arguments import Count, checked
from arsketch.labels import label_key, short_label

SURE = 0.65  # from this probability on, a guess is `ok`
# A turned drawing wins only if upright makes no sense and the turned one clearly does.
DOUBTFUL_UPRIGHT, CLEAR_WHEN_TURNED = 0.4, 0.9


class Scorer(Protocol):
    @property
    def labels(self) -> tuple[str, ...]: ...

    def score(self, sketch: Sketch) -> np.ndarray:
        """(labels,) float, whose softmax is their probabilities."""


@dataclass(frozen=True)
class Guess:
    label: str
    probability: float


@dataclass(frozen=True)
class Recognition:
    """`guesses` are best first. `quarter_turns` anticlockwise bring the drawing upright."""

    status: Literal["ok", "unsure", "blank"]
    guesses: list[Guess]
    quarter_turns: int = 0


class Recognizer:
    def __init__(
        self,
        scorer: Scorer,
        only: Iterable[str] = (),
        exclude: Iterable[str] = (),
        likeliest_turn: Callable[[Sketch], int] = lambda sketch: 0,
    ) -> None:
        self._scorer, self._likeliest_turn = scorer, likeliest_turn
        wanted = self._find(only) or set(range(len(scorer.labels)))
        self._allowed = np.array(sorted(wanted - self._find(exclude)), int)
        if len(self._allowed) == 0:
            raise ArsketchError("--only and --exclude leave no category. Exclude fewer.")
        self.labels = tuple(scorer.labels[index] for index in self._allowed)
        self.photos: bool = getattr(scorer, "photos", False)  # trained on ordinary photographs, taken whole
        self.can_learn = hasattr(scorer, "embed")
        self.always_names = not self.can_learn  # the thesis's app shows its top guess however unsure it is

    def knows_word(self, name: str) -> bool:
        """Whether `name` can be taught with no drawings."""
        return False

    @checked
    def embed(self, drawing: Drawing) -> np.ndarray:
        """A (d,) float32 unit vector. Drawings of the same thing have a high dot product."""
        if not hasattr(self._scorer, "embed"):
            raise ArsketchError("This recogniser has no embedding. Use the default one, or net.")
        return self._scorer.embed(drawing.sketch)

    @checked
    def recognize(self, drawing: Drawing | None, top: Count = 5, quick: bool = False) -> Recognition:
        """`quick` trades accuracy for speed, for a preview."""
        if drawing is None:
            return Recognition("blank", [])
        scores, turns = self._scorer.score(drawing.sketch), 0
        doubtful = not quick and self._belief(scores) < DOUBTFUL_UPRIGHT
        if doubtful and (likeliest := self._likeliest_turn(drawing.sketch)):
            turned = self._scorer.score(drawing.sketch.turned(likeliest))
            if self._belief(turned) > CLEAR_WHEN_TURNED:
                scores, turns = turned, likeliest
        probabilities = softmax(scores[self._allowed].astype(float))
        ranked = np.argsort(-probabilities, kind="stable")[:top]
        guesses = [Guess(self.labels[index], float(probabilities[index])) for index in ranked]
        # The best of a few categories is still a poor guess for something that is none of them.
        fits = softmax(scores)[self._allowed].sum() > 0.02
        return Recognition("ok" if fits and probabilities.max() >= SURE else "unsure", guesses, turns)

    def _belief(self, scores: np.ndarray) -> float:
        return float(softmax(scores)[self._allowed].max())

    def _find(self, names: Iterable[str]) -> set[int]:
        labels = self._scorer.labels
        index_of = {label_key(short_label(label)): index for index, label in enumerate(labels)}
        index_of |= {label_key(label): index for index, label in enumerate(labels)}
        found = set()
        for name in [names] if isinstance(names, str) else names:
            if label_key(name) not in index_of:
                near = [labels[index_of[key]] for key in get_close_matches(label_key(name), index_of, 1)]
                remedy = f"Did you mean {near[0]!r}?" if near else "`arsketch models list` names the built-in ones."
                raise ArsketchError(f"There is no category {name!r}. {remedy}")
            found.add(index_of[label_key(name)])
        return found
