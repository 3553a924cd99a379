"""The lab's linear SVMs and forest against scikit-learn's: `python -m benchmarks.classifiers DIR`.

Each learns from the same `full` vectors of three quarters of the sketches, on one thread, and is tested on the rest.
"""

import time
from pathlib import Path

import numpy as np
import typer
from sklearn.ensemble import RandomForestClassifier
from sklearn.svm import LinearSVC

from arsketch.io.files import ASSETS
from arsketch.lab.datasets import load_dataset
from arsketch.lab.experiments.plans import Protocol
from arsketch.recognition.bovw import load_pipeline
from arsketch.recognition.bovw.classifiers import Forest, LinearSvms
from arsketch.recognition.bovw.pipeline import one_thread


@one_thread
def main(data: Path, sketches: int = 8, trees: int = 50) -> None:
    dataset = load_dataset(data, per_category=sketches)
    targets = np.unique(dataset.labels, return_inverse=True)[1]
    [vectors] = load_pipeline(ASSETS / "full.npz").vectorizer.many(dataset.lines)
    fold = Protocol(4).split(dataset.labels, sketches)[0]
    train, test = vectors[fold.train], vectors[fold.test]
    print(f"{len(train)} sketches to train on and {len(test)} to test, of {targets.max() + 1} categories")

    def report(name: str, seconds: float, guesses: np.ndarray, size: int) -> None:
        print(f"{name:34}{seconds:6.1f} s{size / 1e6:8.1f} MB{np.mean(guesses == targets[fold.test]):8.1%}", flush=True)

    # 0.1 is LIBLINEAR's own tolerance for this solver; scikit-learn's default is stricter, and slower.
    pairs = (
        (LinearSvms(), LinearSVC(dual=True, tol=0.1, random_state=0)),
        (Forest(trees), RandomForestClassifier(trees, criterion="entropy", max_features=10, random_state=0)),
    )
    for ours, theirs in pairs:
        ours.learn(train[:8], np.arange(8) % 2)  # compiles it
        start = time.process_time()
        learned = ours.learn(train, targets[fold.train])
        seconds = time.process_time() - start
        report(ours.name, seconds, ours.score(learned, test).argmax(axis=1), sum(a.nbytes for a in learned.values()))

        start = time.process_time()
        theirs.fit(train, targets[fold.train])
        seconds = time.process_time() - start
        arrays = [tree.tree_.value for tree in theirs] if isinstance(ours, Forest) else [theirs.coef_]
        report(type(theirs).__name__, seconds, theirs.predict(test), sum(array.nbytes for array in arrays))


if __name__ == "__main__":
    typer.run(main)
