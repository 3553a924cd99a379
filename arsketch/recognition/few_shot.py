"""Adds the user's taught categories to a network's own, with no training."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from arsketch.drawing import Sketch
from arsketch.recognition.net import Net, prototype
from arsketch.recognition.taught import Category


class Embedder(Protocol):
    @property
    def labels(self) -> tuple[str, ...]: ...

    def look(self, sketch: Sketch) -> tuple[np.ndarray, np.ndarray]:
        """Scores on the scale of `net`'s, and `net`'s embedding."""


class Extended:
    """A taught category scores by the likeness of a sketch to the mean of its drawings."""

    def __init__(self, base: Embedder, net: Net, categories: Sequence[Category]) -> None:
        self._base, self._net = base, net
        self.labels = tuple(dict.fromkeys([*base.labels, *(category.label for category in categories)]))
        self._places = [self.labels.index(category.label) for category in categories]
        self._prototypes = [
            prototype(category.embeddings if category.network == net.fingerprint else net.embed(category.sketches))
            for category in categories
        ]

    def embed(self, sketch: Sketch) -> np.ndarray:
        return self._net.look(sketch)[1]

    def score(self, sketch: Sketch) -> np.ndarray:
        own, embedding = self._base.look(sketch)
        scores = np.full(len(self.labels), -np.inf)
        scores[: len(own)] = own
        if self._places:  # a built-in category may be taught too, and then has two ways to match
            taught = np.polyval(self._net.score_from_likeness, np.array(self._prototypes) @ embedding)
            scores[self._places] = np.logaddexp(scores[self._places], taught)
        return scores
