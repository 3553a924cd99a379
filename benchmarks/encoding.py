"""`full`'s encoding against OpenCV's `SIFT.compute` and `spams.lasso`: `python -m benchmarks.encoding DIR`.

Each way learns its own dictionary and SVMs from the same sketches of DIR, and both are timed on one thread.
"""

import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import spams
import typer
from scipy import sparse

from arsketch.io.console import progress
from arsketch.lab.datasets import load_dataset
from arsketch.lab.experiments.plans import Protocol
from arsketch.recognition.bovw import PRESETS
from arsketch.recognition.bovw.pipeline import one_thread
from arsketch.recognition.bovw.vectors import describe

FULL = PRESETS["full"]
GRID = FULL.sampling.centers(np.zeros((256, 256)), FULL.descriptor.patch)
# OpenCV's cell is one and a half times a keypoint's size.
KEYPOINTS = [cv2.KeyPoint(float(x), float(y), FULL.descriptor.patch / 6, 0) for x, y in GRID]
SIFT = cv2.SIFT_create()
SAMPLES_A_SKETCH = 200


def plain_describe(lines: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    sift = SIFT.compute(lines, KEYPOINTS)[1]  # it smooths the picture itself, with σ = 1.6
    full = sift.sum(axis=1) > 0
    return np.sqrt(sift[full] / sift[full].sum(axis=1, keepdims=True)), GRID[full] / 256


def plain_encoder(words: np.ndarray) -> Callable[[np.ndarray], sparse.csr_array]:
    atoms = np.asfortranarray(words.T)
    return lambda descriptors: sparse.csr_array(
        spams.lasso(np.asfortranarray(descriptors.T), D=atoms, lambda1=0.2, pos=True, numThreads=1).T
    )


WAYS = {
    "plain": (plain_describe, plain_encoder),
    "arsketch": (lambda lines: describe(FULL, lines), FULL.encoding.encoder),
}


@one_thread
def main(data: Path, categories: int = 250, sketches: int = 12, timed: int = 100) -> None:
    cv2.setNumThreads(1)
    dataset = load_dataset(data, per_category=sketches)
    targets = np.unique(dataset.labels, return_inverse=True)[1]
    rng = np.random.default_rng(0)
    chosen = np.flatnonzero(np.isin(targets, rng.permutation(targets.max() + 1)[:categories]))
    lines, targets = dataset.lines.take(chosen), np.unique(targets[chosen], return_inverse=True)[1]

    encoders = {}
    for name, (describer, encoder) in WAYS.items():
        described = [describer(sketch) for sketch in progress(lines, f"Describing, {name}")]
        sample = np.concatenate([rng.permutation(found)[:SAMPLES_A_SKETCH] for found, _ in described])
        encoders[name] = encode = encoder(FULL.dictionary.learn(rng.permutation(sample)))
        vectors = np.array([FULL.pooling.transform(encode(found), centers) for found, centers in described])
        right = []
        for fold in Protocol(4).split(targets, sketches):
            learned = FULL.classifier.learn(vectors[fold.train], targets[fold.train])
            right += list(FULL.classifier.score(learned, vectors[fold.test]).argmax(axis=1) == targets[fold.test])
        print(f"{name}: {np.mean(right):.1%} of {len(right)} right", flush=True)

    times: dict[str, list[float]] = {name: [] for name in WAYS}
    for index in rng.permutation(len(lines))[:timed]:
        sketch = lines[index]
        for name, (describer, _) in WAYS.items():
            start = time.process_time()
            encoders[name](describer(sketch)[0])
            times[name].append(1000 * (time.process_time() - start))
    plain, ours = map(np.median, times.values())
    print(f"Median time a sketch: plain {plain:.1f} ms, arsketch {ours:.1f} ms: {plain / ours:.1f} times as fast")


if __name__ == "__main__":
    typer.run(main)
