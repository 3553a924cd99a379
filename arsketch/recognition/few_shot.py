"""Adds the user's taught categories to `net`'s own, with no training."""

from collections.abc import Sequence

import numpy as np

from arsketch.drawing import Sketch
from arsketch.recognition.net import EMBEDDING_SIZE, Net, prototype
from arsketch.recognition.taught import Category


class TaughtNet:
    """A taught category scores by the cosine of a sketch to the mean of its drawings. A name alone means nothing."""

    def __init__(self, net: Net, categories: Sequence[Category]) -> None:
        self._net = net
        drawn = [category for category in categories if category.count]
        self.labels = tuple(dict.fromkeys([*net.labels, *(category.label for category in drawn)]))
        self._places = [self.labels.index(category.label) for category in drawn]
        self._prototypes = np.array([prototype(self._embeddings(category)) for category in drawn])

    def embed(self, sketch: Sketch) -> np.ndarray:
        return self._net.look(sketch)[1]

    def score(self, sketch: Sketch) -> np.ndarray:
        own, embedding = self._net.look(sketch)
        scores = np.full(len(self.labels), -np.inf)
        scores[: len(own)] = own
        if self._places:  # a built-in category may be taught too, and then has two ways to match
            taught = np.polyval(self._net.score_from_likeness, self._prototypes @ embedding)
            scores[self._places] = np.logaddexp(scores[self._places], taught)
        return scores

    def _embeddings(self, category: Category) -> np.ndarray:
        if category.network.startswith(self._net.fingerprint):  # the default's embedding starts with `net`'s
            return category.embeddings[:, :EMBEDDING_SIZE]
        return self._net.embed(category.sketches)
