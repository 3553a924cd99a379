"""Fits the default recogniser's discriminant space and its prototypes. It takes seconds."""

import hashlib
from collections.abc import Callable
from dataclasses import fields, replace

import numpy as np
import torch
from scipy.linalg import solve_triangular

from arsketch.geometry import unit_rows
from arsketch.labels import LABELS
from arsketch.recognition.large.head import Head, Weights, quantize_rows
from training.categories import popularity
from training.features import Features

BLOCK_WEIGHTS = (1, 3, 2, 2)  # the layers' mean tokens vary less than the embedding does, and matter as much
SHRINKAGE = 1.5  # of the within-cluster covariance, in units of its mean variance
DIMENSIONS = 384
TEXT_RIDGE = 0.03
NAME_WEIGHT = 2  # in a prototype, the category's name counts like this many drawings
REFINING_EPOCHS, REFINING_PENALTY = 4, 0.05
LOG_PRIOR_PER_LEVEL = 0.8  # of popularity
SOURCE_OFFSETS = {"quickdraw": 0.4, "icons": 0.3, "name": 0.5}  # a prototype that is less like real drawings gets more


def fit_prototypes(train: Features, text_of: Callable[[str], np.ndarray]) -> Head:
    """A head whose `weights` are still to be fitted. Samples of one label and source make one prototype."""
    classes = [*LABELS, *sorted(set(train.labels) - set(LABELS))]
    keys, cluster_of = np.unique(np.c_[train.labels, train.sources], axis=0, return_inverse=True)
    targets = np.array([classes.index(label) for label in keys[:, 0]])
    sources = np.array([source.split()[0] for source in keys[:, 1]])
    counts = np.bincount(cluster_of)[:, None]

    flat = train.siglip.reshape(len(cluster_of), -1)
    mean, projection = flat.mean(axis=0), _discriminant_space(flat, cluster_of)
    means = _cluster_means(unit_rows((flat - mean) @ projection), cluster_of)

    texts = np.array([text_of(label) for label in classes], np.float32)
    text_mean, drawn = texts.mean(axis=0), np.isin(sources, ["tu-berlin", "quickdraw"])
    inputs = texts[targets[drawn]] - text_mean
    from_text = np.linalg.solve(inputs.T @ inputs + TEXT_RIDGE * np.eye(len(text_mean)), inputs.T @ means[drawn])
    expected = (texts - text_mean) @ from_text

    # Icons of the categories that also have sketches only show how an icon differs from a sketch.
    icons = sources == "icons"
    spare = icons & np.isin(targets, targets[drawn])
    means[icons] -= np.average(means[spare] - expected[targets[spare]], axis=0, weights=counts[spare, 0])
    name_weights = np.where(icons[:, None], counts, NAME_WEIGHT)  # a few icons, however often redrawn, say little
    prototypes = counts * means + name_weights * expected[targets]

    bare = np.setdiff1d(np.arange(len(classes)), targets)
    prototypes, targets = np.vstack([prototypes[~spare], expected[bare]]), np.r_[targets[~spare], bare]
    offsets = np.array([SOURCE_OFFSETS.get(source, 0) for source in (*sources[~spare], *["name"] * len(bare))])
    order = np.argsort(targets, kind="stable")
    head = Head(
        mean,
        projection,
        unit_rows(prototypes[order]).astype(np.float32),
        offsets[order].astype(np.float32),
        np.searchsorted(targets[order], np.arange(len(classes))),
        texts,
        text_mean,
        from_text.astype(np.float32),
        np.float32([LOG_PRIOR_PER_LEVEL * popularity(label) for label in LABELS]),
        Weights(*[0.0] * len(fields(Weights))),
        "",
    )
    refined = _refine(head, train, np.array([classes.index(label) for label in train.labels]), targets[order])
    fingerprint = hashlib.sha256(quantize_rows(projection)[0].tobytes()).hexdigest()[:16]
    return replace(head, prototypes=refined, fingerprint=fingerprint)


@torch.enable_grad()
def _refine(head: Head, train: Features, targets: np.ndarray, class_of_prototype: np.ndarray) -> np.ndarray:
    """The prototypes, moved a little to part the classes that they and the names confuse."""
    torch.manual_seed(0)
    points, start, truth = map(torch.from_numpy, (head.project(train.siglip), head.prototypes, targets))
    members = torch.nn.functional.one_hot(torch.from_numpy(class_of_prototype)).float()
    # With the log of its count added, a class gains nothing from having more samples.
    counts = torch.bincount(truth, minlength=len(head.starts)).clamp(min=1)
    given = 35 * torch.from_numpy(head.text_scores(train.siglip, head.texts)) + counts.log()
    shifts = torch.zeros_like(start, requires_grad=True)
    optimizer = torch.optim.Adam([shifts], 3e-3)
    for _ in range(REFINING_EPOCHS):
        for batch in torch.randperm(len(truth)).split(500):
            cosines = points[batch] @ torch.nn.functional.normalize(start + shifts).T
            loss = torch.nn.functional.cross_entropy(
                ((10 * cosines).exp() @ members).log() + given[batch], truth[batch]
            )
            optimizer.zero_grad()
            (loss + REFINING_PENALTY * shifts.square().sum(dim=1).mean()).backward()
            optimizer.step()
    return unit_rows((start + shifts).detach().numpy())


def _cluster_means(values: np.ndarray, cluster_of: np.ndarray) -> np.ndarray:
    return np.array([values[cluster_of == cluster].mean(axis=0) for cluster in range(cluster_of.max() + 1)])


def _discriminant_space(flat: np.ndarray, cluster_of: np.ndarray) -> np.ndarray:
    """(f, d) float32, by linear discriminant analysis: whiten within clusters, and keep what best parts their means."""
    scales = np.repeat(np.float32(BLOCK_WEIGHTS), flat.shape[1] // len(BLOCK_WEIGHTS))
    values = (flat - flat.mean(axis=0)) * scales
    means = _cluster_means(values, cluster_of)
    residuals = values - means[cluster_of]
    within = residuals.T @ residuals / (len(values) - len(means))
    within[np.diag_indices_from(within)] += SHRINKAGE * within.diagonal().mean()
    root = np.linalg.cholesky(within)
    trust = np.sqrt(np.minimum(np.bincount(cluster_of), 10), dtype=np.float32)[:, None]
    directions = np.linalg.svd(trust * solve_triangular(root, means.T, lower=True).T, full_matrices=False)[2]
    return scales[:, None] * solve_triangular(root.T, directions[:DIMENSIONS].T)
