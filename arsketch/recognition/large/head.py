"""Scores SigLIP's features against the categories' prototypes and names. docs/training.md explains the method."""

from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np

from arsketch.geometry import unit_rows
from arsketch.io.archives import open_archive, save_archive
from arsketch.io.files import REINSTALL
from arsketch.labels import TU_BERLIN_LABELS

FILE, KIND, VERSION = "large.npz", "large head", 2
_NET_COUNT = len(TU_BERLIN_LABELS)


@dataclass(frozen=True)
class Weights:
    """How much each kind of evidence counts. `net` knows only TU Berlin's categories; `beyond_*` is for the rest."""

    prototype: float
    text: float
    net: float
    beyond_scale: float
    beyond_text: float
    beyond_offset: float
    none_offset: float
    name_only_offset: float  # for a category with no drawings behind it
    taught_prototype: float
    taught_net: float
    taught_overlap: float  # lowers a taught category that resembles a built-in one
    taught_offset: float


@dataclass(frozen=True, eq=False)
class Head:
    """Classes are the built-in labels, then things that are none of them. Each has one or more prototypes.

    Arrays are float32: f is the length of the features, d that of the discriminant space, and k counts prototypes.
    """

    mean: np.ndarray  # (f,)
    projection: np.ndarray  # (f, d)
    prototypes: np.ndarray  # (k, d) unit rows, in the order of their classes
    offsets: np.ndarray  # (k,)
    starts: np.ndarray  # (classes,) int: each class's first prototype
    texts: np.ndarray  # (classes, 768) unit embeddings of their names
    text_mean: np.ndarray  # (768,)
    prototype_from_text: np.ndarray  # (768, d)
    log_prior: np.ndarray  # (labels,): how often children draw each
    weights: Weights
    fingerprint: str  # of everything that `project` depends on

    def project(self, features: np.ndarray) -> np.ndarray:
        """(..., 4, 768) to (..., d) unit rows, in which the pen, the colours and the hand count for little."""
        return unit_rows((features.reshape(*features.shape[:-2], -1) - self.mean) @ self.projection)

    def expected_prototypes(self, texts: np.ndarray) -> np.ndarray:
        """(n, d): where drawings of things with these (n, 768) names would lie. Not of unit length."""
        return (texts - self.text_mean) @ self.prototype_from_text

    def text_scores(self, features: np.ndarray, texts: np.ndarray) -> np.ndarray:
        return features[..., 0, :] @ (texts - self.text_mean).T

    def evidence(self, cosines: np.ndarray, text_scores: np.ndarray, net_scores: np.ndarray) -> np.ndarray:
        """(..., classes) from cosines to the prototypes, and the scores of the names and of `net`."""
        weights = self.weights
        scores = np.log(np.add.reduceat(np.exp(weights.prototype * cosines + self.offsets), self.starts, axis=-1))
        known = scores[..., :_NET_COUNT] + weights.text * text_scores[..., :_NET_COUNT]
        known += weights.net * (net_scores - net_scores.mean(axis=-1, keepdims=True))
        return np.concatenate([known, self._beyond(scores[..., _NET_COUNT:], text_scores[..., _NET_COUNT:])], axis=-1)

    def name_evidence(self, cosines: np.ndarray, text_scores: np.ndarray) -> np.ndarray:
        """For categories that are known by name alone, from cosines to their expected prototypes."""
        return self._beyond(self.weights.prototype * cosines + self.weights.name_only_offset, text_scores)

    def taught_evidence(self, cosines: np.ndarray, net_cosines: np.ndarray, overlaps: np.ndarray) -> np.ndarray:
        """For categories that are known from a few drawings, from cosines to their means in both embeddings."""
        weights = self.weights
        likeness = weights.taught_prototype * cosines + weights.taught_net * net_cosines
        return likeness - weights.taught_overlap * overlaps + weights.taught_offset

    def _beyond(self, scores: np.ndarray, text_scores: np.ndarray) -> np.ndarray:
        weights = self.weights
        return weights.beyond_scale * scores + weights.beyond_text * text_scores + weights.beyond_offset

    def save(self, path: Path) -> None:
        arrays = {one.name: getattr(self, one.name) for one in fields(self) if one.type is np.ndarray}
        for name in ("projection", "prototypes", "texts", "prototype_from_text"):
            arrays[name], arrays[f"{name}_steps"] = quantize_rows(arrays[name])
        save_archive(path, KIND, VERSION, {"weights": asdict(self.weights), "fingerprint": self.fingerprint}, **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        with open_archive(path, KIND, VERSION, REINSTALL) as (header, stored):
            names = [one.name for one in fields(cls) if one.type is np.ndarray]
            arrays = {name: stored[name] * stored.get(f"{name}_steps", 1) for name in names}
            return cls(**arrays, weights=Weights(**header["weights"]), fingerprint=header["fingerprint"])


def quantize_rows(values: np.ndarray, limit: int = 127) -> tuple[np.ndarray, np.ndarray]:
    """(n, d) int8 and (n, 1) float32 steps, whose product is nearly `values`."""
    steps = (np.abs(values).max(axis=1, keepdims=True) / limit).astype(np.float32)
    return np.round(values / steps).astype(np.int8), steps
