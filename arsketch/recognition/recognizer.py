"""From a drawing to ranked guesses and an honest status."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TYPE_CHECKING, Literal, Protocol

import numpy as np
from scipy.special import log_softmax, logsumexp, softmax

from arsketch.drawing import Drawing, Sketch
from arsketch.errors import ArsketchError
from arsketch.io.arguments import Count, checked
from arsketch.labels import LABELS, label_key, short_label

if TYPE_CHECKING:
    from arsketch.recognition.orientation import Orientation

NONE = ""  # the label of a scorer's entry for "none of the categories"
SURE = 0.65  # from this probability on, a guess is `ok`
MIN_FIT = 0.02  # the share of the probability that the allowed categories must have between them
# The second likeliest way up, and the sheet's own, are tried too, unless the first is far likelier or clear.
# Plain paper has no up of its own, so there each way may be tried.
DECISIVE_LOG_ODDS, CLEAR = 4.0, 0.8
EVIDENCE_WEIGHT = 1.5  # of the recogniser's own score, in the choice between ways up
PRIOR_IN_PICTURE = 0.7  # the hints say some of what the prior does


class Scorer(Protocol):
    """It may also have `log_prior`, `embed`, `knows_word` and `photos`, which `Recognizer` passes on."""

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
        orientation: "Orientation | None" = None,
    ) -> None:
        self._scorer, self._orientation = scorer, orientation
        chosen, none = self._find(only), {index for index, label in enumerate(scorer.labels) if label == NONE}
        allowed = (chosen or set(range(len(scorer.labels)))) - self._find(exclude) - none
        self._allowed = np.array(sorted(allowed), int)
        # Whoever names the categories knows what will be drawn: then each is as likely, and nothing else is expected.
        self._candidates = np.array([*self._allowed, *(() if chosen else none)], int)
        self._log_prior = 0 if chosen else getattr(scorer, "log_prior", 0)
        self._is_users = ~np.isin(scorer.labels, [*LABELS, NONE])
        if len(self._allowed) == 0:
            raise ArsketchError("--only and --exclude leave no category. Exclude fewer.")
        self.labels = tuple(scorer.labels[index] for index in self._allowed)
        self.photos: bool = getattr(scorer, "photos", False)  # trained on ordinary photographs, taken whole
        self.can_learn = hasattr(scorer, "embed")
        self.always_names = orientation is None  # the thesis's app shows its top guess however unsure it is

    def knows_word(self, name: str) -> bool:
        """Whether `name` can be taught with no drawings."""
        return hasattr(self._scorer, "knows_word") and self._scorer.knows_word(name)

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
        return self._answer(*self._score_upright(drawing, quick), top)

    def ways_up(self, drawing: Drawing) -> np.ndarray:
        """(4,) log-probabilities that 0 to 3 anticlockwise quarter turns bring the drawing upright."""
        return self._orientation.log_probabilities(drawing) if self._orientation else np.array([0, *[-np.inf] * 3])

    def recognize_in_picture(self, drawing: Drawing, turns: int, hints: Mapping[str, float], top: int) -> Recognition:
        """One pass, for a thing whose picture says which way is up. `hints` are added to their labels' log-odds."""
        hinted = np.array([hints.get(label, 0.0) for label in self._scorer.labels])
        hinted[self._is_users] = hinted.max()  # what looks like a house may as well be the user's own kind of house
        return self._answer(self._score(drawing, turns, PRIOR_IN_PICTURE) + hinted, turns, top)

    def _answer(self, scores: np.ndarray, turns: int, top: int) -> Recognition:
        probabilities = self._probabilities(scores)
        ranked = np.argsort(-probabilities, kind="stable")[:top]
        guesses = [Guess(self.labels[index], float(probabilities[index])) for index in ranked]
        # The best of a few categories is still a poor guess for something that is none of them.
        fits = softmax(scores)[self._allowed].sum() > MIN_FIT
        return Recognition("ok" if fits and probabilities.max() >= SURE else "unsure", guesses, turns)

    def _score(self, drawing: Drawing, turns: int, prior_weight: float = 1.0) -> np.ndarray:
        return self._scorer.score(drawing.sketch.turned(turns)).astype(float) + prior_weight * self._log_prior

    def _score_upright(self, drawing: Drawing, quick: bool) -> tuple[np.ndarray, int]:
        """The scores of the drawing the right way up, and the quarter turns that bring it so."""
        if self._orientation is None:
            return self._score(drawing, 0), 0
        upright = self._orientation.log_probabilities(drawing)
        first, *others = np.argsort(-upright).tolist()
        tried = {first: self._score(drawing, first)}
        for turns in () if quick else others if drawing.on_plain_page else (others[0], 0):
            is_clear = any(self._probabilities(scores).max() > CLEAR for scores in tried.values())
            if not (is_clear or turns in tried or upright[first] - upright[turns] > DECISIVE_LOG_ODDS):
                tried[turns] = self._score(drawing, turns)
        # Where the ways up disagree on what it is, the mixture is the less sure.
        tables = np.array(list(tried.values()))
        shares = log_softmax(upright[list(tried)] + EVIDENCE_WEIGHT * logsumexp(tables[:, self._allowed], axis=1))
        return logsumexp(log_softmax(tables, axis=1) + shares[:, None], axis=0), list(tried)[shares.argmax()]

    def _probabilities(self, scores: np.ndarray) -> np.ndarray:
        """Of the allowed categories. What is missing from their sum is the chance that it is none of them."""
        return softmax(scores[self._candidates])[: len(self._allowed)]

    def _find(self, names: Iterable[str]) -> set[int]:
        labels = self._scorer.labels
        index_of = {label_key(short_label(label)): index for index, label in enumerate(labels)}
        index_of |= {label_key(label): index for index, label in enumerate(labels)}
        index_of.pop(NONE, None)
        found = set()
        for name in [names] if isinstance(names, str) else names:
            if label_key(name) not in index_of:
                near = [labels[index_of[key]] for key in get_close_matches(label_key(name), index_of, 1)]
                remedy = f"Did you mean {near[0]!r}?" if near else "`arsketch models list` names the built-in ones."
                raise ArsketchError(f"There is no category {name!r}. {remedy}")
            found.add(index_of[label_key(name)])
        return found
