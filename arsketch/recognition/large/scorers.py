"""The default recogniser's scorers: over the built-in and taught categories, or over any words."""

from collections.abc import Sequence

import numpy as np
from scipy.special import logsumexp

from arsketch.drawing import Sketch
from arsketch.errors import ArsketchError
from arsketch.geometry import unit_rows
from arsketch.io.files import ASSETS
from arsketch.labels import LABELS, label_key
from arsketch.recognition.large.encoder import shipped_encoder
from arsketch.recognition.large.head import FILE, Head
from arsketch.recognition.large.vocabulary import embed_names, stored_embedding
from arsketch.recognition.net import EMBEDDING_SIZE, Net
from arsketch.recognition.recognizer import NONE
from arsketch.recognition.taught import Category

MAX_WORDS = 2000
# A user who teaches a few things is about to draw them, so they share this much prior among them.
TAUGHT_LOG_PRIOR = 5.6
MAX_TAUGHT_LOG_PRIOR = 3.3
NAME_DISCOUNT = 0.6  # for each drawing: they say better than a name what is meant
NONE_FLOOR = 11.0  # a drawing with less evidence than this for every category is probably none of them
SAME_THING = 0.55  # from this cosine on, a taught category is one of the things that were none of the categories


class Large:
    """Its labels are the built-in ones, those that `learn` adds, and last `NONE`."""

    def __init__(self, net: Net, head: Head | None = None) -> None:
        self._net, self._head, self._encoder = net, head or Head.load(ASSETS / FILE), shipped_encoder()
        self.fingerprint = f"{net.fingerprint} {self._head.fingerprint}"
        self.learn([])

    def learn(self, categories: Sequence[Category]) -> None:
        """Use these taught categories, whose embeddings must come from `embed`."""
        head = self._head
        names = list(dict.fromkeys([*LABELS, *(category.label for category in categories)]))
        self.labels = (*names, NONE)
        added = len(names) - len(LABELS)
        boost = min(TAUGHT_LOG_PRIOR - np.log(max(added, 1)), MAX_TAUGHT_LOG_PRIOR)
        self.log_prior = np.concatenate([head.log_prior, np.full(added, boost), [0]])

        named = [one for one in categories if one.text is not None and one.label not in LABELS]
        self._named = [names.index(one.label) for one in named]
        self._texts = np.array([one.text for one in named], np.float32).reshape(-1, len(head.text_mean))
        self._expected = unit_rows(head.expected_prototypes(self._texts))
        self._name_discounts = NAME_DISCOUNT * np.array([one.count for one in named])

        drawn = [one for one in categories if one.count]
        self._drawn = [names.index(one.label) for one in drawn]
        means = np.array([one.embeddings.mean(axis=0) for one in drawn], np.float32)
        means = means.reshape(-1, EMBEDDING_SIZE + head.projection.shape[1])
        self._net_means, self._means = map(unit_rows, np.split(means, [EMBEDDING_SIZE], axis=1))

        taught = np.concatenate([self._means, self._expected])
        cosines = np.maximum.reduceat(taught @ head.prototypes.T, head.starts, axis=1)
        self._overlaps = cosines[: len(drawn), : len(LABELS)].max(axis=1)
        self._still_none = cosines[:, len(LABELS) :].max(axis=0, initial=0) < SAME_THING

    def knows_word(self, name: str) -> bool:
        return stored_embedding(name) is not None

    def embed(self, sketch: Sketch) -> np.ndarray:
        """A float32 unit vector: `net`'s embedding, then the point in the discriminant space."""
        point = self._head.project(self._encoder.encode(sketch.picture))
        return unit_rows(np.concatenate([self._net.look(sketch)[1], point]))

    def score(self, sketch: Sketch) -> np.ndarray:
        return self.score_features(self._encoder.encode(sketch.picture), *self._net.look(sketch))

    def score_features(self, features: np.ndarray, net_scores: np.ndarray, net_embedding: np.ndarray) -> np.ndarray:
        head = self._head
        point = head.project(features)
        cosines, expected, drawn = head.prototypes @ point, self._expected @ point, self._means @ point
        evidence = head.evidence(cosines, head.text_scores(features, head.texts), net_scores)

        scores = np.full(len(self.labels), -np.inf)
        scores[: len(LABELS)] = evidence[: len(LABELS)]
        scores[-1] = logsumexp([*(evidence[len(LABELS) :][self._still_none] + head.weights.none_offset), NONE_FLOOR])
        named = head.name_evidence(expected, head.text_scores(features, self._texts))
        scores[self._named] = named - self._name_discounts
        taught = head.taught_evidence(drawn, self._net_means @ net_embedding, self._overlaps)
        scores[self._drawn] = np.logaddexp(scores[self._drawn], taught)  # a category may match in several ways
        return scores


class AnyWords:
    """Chooses among any names, knowing nothing but the names."""

    def __init__(self, words: Sequence[str]) -> None:
        self.labels = tuple({label_key(word): word for word in words}.values())
        if not 2 <= len(self.labels) <= MAX_WORDS:
            raise ArsketchError(f"--words needs 2 to {MAX_WORDS} different words, as in --words whale,unicorn.")
        self._texts = embed_names(self.labels)
        self._head, self._encoder = Head.load(ASSETS / FILE), shipped_encoder()
        self._expected = unit_rows(self._head.expected_prototypes(self._texts))

    def score(self, sketch: Sketch) -> np.ndarray:
        head, features = self._head, self._encoder.encode(sketch.picture)
        return head.name_evidence(self._expected @ head.project(features), head.text_scores(features, self._texts))
