"""SketchSeeker, from section 5 of Jaideep Ray's thesis "SketchSeeker: Finding Similar Sketches" (2016).

Shape contexts and SIFT keypoints are counted in two vocabularies, an autoencoder compresses each count, and two k-d
trees give 25 neighbours each. `rank` filters and unites them. Where the thesis is silent, or this differs:

- The SVM learns from every labelled sketch, not 15 a category. With three labels or fewer there is no category filter.
- A sketch with no label takes the majority of its five nearest labelled ones in each tree.
- Points are spread evenly, not at random. SIFT is OpenCV's, on blurred lines. Descriptors and counts are square-rooted.
- The autoencoder is fine-tuned with Adam, for a bounded number of batches. A small collection gets fewer words.
- An update keeps the vocabularies and autoencoders until half the sketches are new to them, and the SVM until the
  labels change. Training that is interrupted starts again.
"""

import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.spatial import KDTree

from arsketch.drawing import Sketch
from arsketch.drawing.sketch import Lines
from arsketch.io.console import progress
from arsketch.recognition.bovw import PRESETS, Pipeline, configure, load_pipeline, save_pipeline
from arsketch.retrieval.catalog import UNLABELLED, Catalog
from arsketch.retrieval.methods import Arrays, PreviousBuild
from arsketch.retrieval.methods.signatures import SignatureModel

FEATURE_VERSION = 1  # raise it when the descriptors change, so that old indexes are renewed
NEIGHBORS = 25
SVM_STEPS = configure(PRESETS["fast"], {"levels": 2})  # dense SIFT and spatial histograms, as the thesis has
CATEGORIES_KEPT = 3
VOTERS = 5  # of each kind, on a missing label
MIN_TRAINED_SHARE = 0.5  # if fewer of the sketches were in the training set, everything is trained again


class SketchSeeker:
    max_sketches = 200_000

    def __init__(self, name: str, kinds: tuple[str, ...] = ("shape", "SIFT"), code_size: int = 10) -> None:
        self.name, self.method_id, self._kinds, self._code_size = name, f"{name} {FEATURE_VERSION}", kinds, code_size

    def describe(self, sketch: Sketch) -> bytes:
        return Lines.pack(sketch.lines)

    def learn(
        self, features: Sequence[bytes], catalog: Catalog, previous: PreviousBuild | None
    ) -> dict[str, np.ndarray]:
        lines = Lines(features)
        if previous:
            former = catalog.rows_in(previous.catalog)
            trained_on = (former >= 0) & previous.array("learned from")[former]
            if trained_on.mean() >= MIN_TRAINED_SHARE:
                return self._extend(lines, catalog, previous, former) | {"learned from": trained_on}
        arrays = {"learned from": np.ones(len(lines), bool), "classifier": train_classifier(lines, catalog)}
        for kind in self._kinds:
            model, signatures = SignatureModel.train(kind, lines, self._code_size)
            arrays |= model.to_arrays() | {f"{kind} signatures": signatures}
        return arrays

    def _extend(
        self, lines: Lines, catalog: Catalog, previous: PreviousBuild, former: np.ndarray
    ) -> dict[str, np.ndarray]:
        """Encodes the new sketches with the previous models. The SVM is kept while the labels stay the same."""
        kept = former >= 0
        same_labels = catalog.labels == previous.catalog.labels and np.array_equal(
            catalog.targets[kept], previous.catalog.targets[former[kept]]
        )
        arrays = {"classifier": previous.array("classifier") if same_labels else train_classifier(lines, catalog)}
        for kind in self._kinds:
            model, signatures = (
                SignatureModel.from_arrays(kind, previous.array),
                previous.array(f"{kind} signatures")[former],
            )
            for row in progress(np.flatnonzero(~kept).tolist(), f"Encoding with {kind} words"):
                signatures[row] = model.signature(lines[row])
            arrays |= model.to_arrays() | {f"{kind} signatures": signatures}
        return arrays

    def open(self, array: Arrays, catalog: Catalog) -> "SketchSeekerSearcher":
        models = [SignatureModel.from_arrays(kind, array) for kind in self._kinds]
        trees = [KDTree(array(f"{kind} signatures").reshape(len(catalog), self._code_size)) for kind in self._kinds]
        return SketchSeekerSearcher(models, trees, _load_classifier(array("classifier")), catalog)


VARIANTS = {
    "sketchseeker": SketchSeeker("sketchseeker"),
    "sketchseeker-16": SketchSeeker("sketchseeker-16", code_size=16),
    "sketchseeker-no-sift": SketchSeeker("sketchseeker-no-sift", kinds=("shape",)),
}


class SketchSeekerSearcher:
    def __init__(
        self, models: list[SignatureModel], trees: list[KDTree], svm: Pipeline | None, catalog: Catalog
    ) -> None:
        self._models, self._trees, self._svm = models, trees, svm
        self.targets = majority_labels([tree.data for tree in trees], catalog.targets)
        target_of = {label: target for target, label in enumerate(catalog.labels)}
        self._svm_targets = np.array([target_of[label] for label in svm.labels] if svm else [], int)

    def nearest(self, sketch: Sketch, top: int) -> tuple[np.ndarray, np.ndarray]:
        ranks = np.arange(1, min(NEIGHBORS, len(self.targets)) + 1)
        found = [
            tree.query(model.signature(sketch.lines), ranks)
            for model, tree in zip(self._models, self._trees, strict=True)
        ]
        rows, distances = rank(found, self.targets, self.categories(sketch))
        return rows[:top], distances[:top]

    def categories(self, sketch: Sketch) -> np.ndarray | None:
        """The SVM's top three, as targets; None if the collection has no more than three to choose from."""
        return self._svm_targets[np.argsort(-self._svm.score(sketch))[:CATEGORIES_KEPT]] if self._svm else None

    def signatures(self, rows: np.ndarray) -> np.ndarray:
        return np.hstack([tree.data[rows] / max(tree.data.std(), 1e-9) for tree in self._trees], dtype=np.float32)


def rank(
    found: Sequence[tuple[np.ndarray, np.ndarray]], targets: np.ndarray, categories: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray]:
    """Section 5.3, from each tree's distances and rows: the categories' filter, the median filter, and the union.

    The thesis gives the union no order. Here a distance is a share of that of its tree's farthest neighbour.
    """
    nearest: dict[int, float] = {}
    for distances, rows in found:
        shares = distances / max(distances.max(), 1e-3)
        if categories is not None:
            fitting = np.isin(targets[rows], categories)
            shares, rows = shares[fitting], rows[fitting]
        close = shares <= (np.median(shares) if len(shares) else 0)
        for row, share in zip(rows[close].tolist(), shares[close].tolist(), strict=True):
            nearest[row] = min(share, nearest.get(row, share))
    order = sorted(nearest, key=nearest.__getitem__)
    return np.array(order, int), np.array([nearest[row] for row in order])


def majority_labels(signatures: Sequence[np.ndarray], targets: np.ndarray) -> np.ndarray:
    """`targets`, with each missing one filled by a vote of the nearest labelled sketches. The nearest breaks a tie."""
    known, missing = targets != UNLABELLED, targets == UNLABELLED
    if not (known.any() and missing.any()):
        return targets
    # More voters than a category has members would always elect the largest.
    ranks = np.arange(1, min(VOTERS, int(np.median(np.unique(targets[known], return_counts=True)[1]))) + 1)
    voters = np.stack([KDTree(kind[known]).query(kind[missing], ranks)[1] for kind in signatures], axis=2)
    filled = targets.copy()
    filled[missing] = [Counter(votes.ravel().tolist()).most_common(1)[0][0] for votes in targets[known][voters]]
    return filled


def train_classifier(lines: Lines, catalog: Catalog) -> np.ndarray:
    """The bytes of a recogniser's file, as uint8; none if the ranker would keep every category anyway."""
    rows = np.flatnonzero(catalog.targets != UNLABELLED)
    if len(np.unique(catalog.targets[rows])) <= CATEGORIES_KEPT:
        return np.empty(0, np.uint8)
    pipeline = Pipeline.train(SVM_STEPS, lines.take(rows), [catalog.labels[each] for each in catalog.targets[rows]])
    with tempfile.TemporaryDirectory() as folder:
        save_pipeline(pipeline, path := Path(folder) / "classifier.npz")
        return np.fromfile(path, np.uint8)


def _load_classifier(stored: np.ndarray) -> Pipeline | None:
    if len(stored) == 0:
        return None
    with tempfile.TemporaryDirectory() as folder:
        stored.tofile(path := Path(folder) / "classifier.npz")
        return load_pipeline(path)
