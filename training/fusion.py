"""Fits how much each kind of evidence counts in the default recogniser, on sketches that it was not trained on."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, logsumexp

from arsketch.geometry import unit_rows
from arsketch.labels import LABELS
from arsketch.recognition.large.head import Head
from training.features import Features

# Chosen, not fitted: the tuning sketches are like the training ones, and would undervalue the names.
TEXT_WEIGHTS = {"text": 35.0, "beyond_text": 40.0}
EXAMPLES = 5  # from which a category is taught


def fit_weights(head: Head, tuning: Features, teaching: Features, text_of: Callable[[str], np.ndarray]) -> Head:
    head = replace(head, weights=replace(head.weights, **TEXT_WEIGHTS))
    head = _fit_built_in(head, tuning)
    return _fit_taught(head, tuning[np.isin(tuning.labels, LABELS)], teaching, text_of)


def _fit_built_in(head: Head, tuning: Features) -> Head:
    cosines, texts = head.project(tuning.siglip) @ head.prototypes.T, head.text_scores(tuning.siglip, head.texts)
    targets = np.array([LABELS.index(label) if label in LABELS else len(LABELS) for label in tuning.labels])

    def scores(head: Head) -> np.ndarray:
        evidence = head.evidence(cosines, texts, tuning.net_scores)
        none = logsumexp(evidence[:, len(LABELS) :], axis=1) + head.weights.none_offset
        return np.c_[evidence[:, : len(LABELS)], none]

    start = {"prototype": 7, "net": 0.6, "beyond_scale": 2, "beyond_offset": 0, "none_offset": 0}
    return _minimize(head, start, scores, targets, np.ones(len(targets)))


def _fit_taught(head: Head, tuning: Features, teaching: Features, text_of: Callable[[str], np.ndarray]) -> Head:
    """Every thing in `teaching` is taught at once, first from drawings and then from its name."""
    taught = sorted(set(teaching.labels))
    examples = np.array([np.flatnonzero(teaching.labels == label)[:EXAMPLES] for label in taught])
    queries = Features.join([tuning, teaching[np.setdiff1d(np.arange(len(teaching.labels)), examples)]])
    targets = np.array([[*LABELS, *taught].index(label) for label in queries.labels])
    is_taught = targets >= len(LABELS)
    shares = np.where(is_taught, len(taught) / is_taught.sum(), len(LABELS) / (~is_taught).sum())  # equal by category

    points = head.project(queries.siglip)
    cosines = points @ head.prototypes.T
    built_in = head.evidence(cosines, head.text_scores(queries.siglip, head.texts), queries.net_scores)[
        :, : len(LABELS)
    ]

    means = unit_rows(head.project(teaching.siglip)[examples].mean(axis=1))
    net_cosines = queries.net_embeddings @ unit_rows(teaching.net_embeddings[examples].mean(axis=1)).T
    overlaps = (means @ head.prototypes[: head.starts[len(LABELS)]].T).max(axis=1)
    drawn = points @ means.T, net_cosines, overlaps
    start = {"taught_prototype": 10, "taught_net": 10, "taught_overlap": 0, "taught_offset": 0}
    head = _minimize(head, start, lambda head: np.c_[built_in, head.taught_evidence(*drawn)], targets, shares)

    texts = np.array([text_of(label) for label in taught])
    named = points @ unit_rows(head.expected_prototypes(texts)).T, head.text_scores(queries.siglip, texts)
    start = {"name_only_offset": 0}
    return _minimize(head, start, lambda head: np.c_[built_in, head.name_evidence(*named)], targets, shares)


def _minimize(
    head: Head, start: dict[str, float], scores: Callable[[Head], np.ndarray], targets: np.ndarray, shares: np.ndarray
) -> Head:
    """The head with the weights named in `start` set so that `scores` best predicts `targets`."""

    def with_values(values: np.ndarray) -> Head:
        return replace(head, weights=replace(head.weights, **dict(zip(start, values.tolist(), strict=True))))

    def loss(values: np.ndarray) -> float:
        logs = log_softmax(scores(with_values(values)).astype(float), axis=1)
        return -np.average(logs[np.arange(len(targets)), targets], weights=shares)

    # The scores are float32, so the gradient needs a coarse step.
    return with_values(minimize(loss, list(start.values()), method="L-BFGS-B", options={"eps": 1e-3, "ftol": 1e-5}).x)
