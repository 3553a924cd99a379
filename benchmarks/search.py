"""Precision, speed and size of every way to search: `python -m benchmarks.search DATA`.

DATA is laid out as docs/training.md describes. All times are processor time on one thread.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from time import process_time as clock
from typing import Annotated

import cv2
import numpy as np
import typer
from threadpoolctl import threadpool_limits

from arsketch.drawing import Sketch, read_picture
from arsketch.io.console import progress
from arsketch.io.images import list_pictures
from arsketch.lab.quickdraw import read_strokes
from arsketch.recognition.net import Net
from arsketch.retrieval.catalog import UNLABELLED, Catalog, Entry
from arsketch.retrieval.methods import METHODS, Method, Searcher, load_method
from arsketch.retrieval.methods.network import Network
from arsketch.retrieval.thumbnails import pack_thumbnail
from benchmarks.search_million import million
from training import quickdraw

TOP = 10
SLOW = ("shape-context", "sift")
UNSEEN_COLLECTION, UNSEEN_QUERIES = slice(0, 30), slice(30, 35)
Sketches = Iterator[tuple[Sketch, str]]


@dataclass
class Collection:
    catalog: Catalog
    features: dict[str, list[bytes]]
    seconds: dict[str, float]  # to read and describe, for each method

    def with_labels(self, kept: np.ndarray) -> Catalog:
        return replace(self.catalog, targets=np.where(kept, self.catalog.targets, UNLABELLED))


@dataclass
class Answers:
    """For each query that was `asked`: the true targets of what was found, and the seconds that it took."""

    asked: range
    found: list[np.ndarray]
    seconds: list[float]

    def precision(self, right: list[list[int]]) -> np.ndarray:
        """Of each query that found anything."""
        pairs = zip(self.found, self.asked, strict=True)
        return 100 * np.array([np.isin(found, right[query]).mean() for found, query in pairs if len(found)])


def tu_berlin(data: Path, split: str) -> Sketches:
    for path in progress(list_pictures(data / "tu-berlin" / split), f"Reading {split}"):
        yield read_picture(path).sketch, path.parent.name


def unseen(data: Path, which: slice) -> Sketches:
    """Categories that the network never met, even under another name, and on which no constant was chosen."""
    folder = data / "quickdraw"
    met = {*quickdraw.shared_categories(folder), *quickdraw.new_categories(folder, tuning=True)}
    files = [path for path in sorted(set(folder.glob("*.ndjson")) - met) if path.stem not in quickdraw.NEARLY_SHARED]
    for path in progress(files, "Reading Quick, Draw!"):
        for strokes in quickdraw.drawings(path, which):
            if drawing := read_strokes(strokes):
                yield drawing.sketch, path.stem


def describe(sketches: Sketches, methods: list[Method]) -> Collection:
    """Each sketch is read once, and every method is charged for that, and for its thumbnail."""
    features, seconds, labels, began = defaultdict(list), defaultdict(float), [], clock()
    for sketch, label in sketches:
        labels.append(label)
        pack_thumbnail(sketch)
        for method in methods:
            start = clock()
            features[method.name].append(method.describe(sketch))
            seconds[method.name] += clock() - start
    reading = clock() - began - sum(seconds.values())
    print(f"{len(labels):,} sketches of {len(set(labels))} categories, read in {reading:.0f} s")
    catalog = Catalog.of([Entry("", bytes(16), label) for label in labels])
    return Collection(catalog, features, {name: own + reading for name, own in seconds.items()})


def ask(searcher: Searcher, catalog: Catalog, queries: list[tuple[Sketch, str]], every: int = 1) -> Answers:
    answers = Answers(range(0, len(queries), every), [], [])
    for query in progress(answers.asked, "Searching"):
        start = clock()
        rows, _ = searcher.nearest(queries[query][0], TOP)
        answers.seconds.append(clock() - start)
        answers.found.append(catalog.targets[rows])
    return answers


def truths(catalog: Catalog, queries: list[tuple[Sketch, str]]) -> list[list[int]]:
    return [[catalog.labels.index(label)] for _, label in queries]


def table(collection: Collection, queries: list[tuple[Sketch, str]], methods: list[Method], every: int) -> None:
    catalog, rows, right = collection.catalog, [], truths(collection.catalog, queries)
    loosely = None
    for method in methods:
        start = clock()
        arrays = method.learn(collection.features[method.name], catalog, None)
        minutes = (collection.seconds[method.name] + clock() - start) / 60
        own = sum(array.nbytes for name, array in arrays.items() if name.endswith(("signatures", "sets")))
        searcher = method.open(arrays.__getitem__, catalog)
        answers = ask(searcher, catalog, queries, every if method.name in SLOW else 1)
        rows.append((method.name, answers, own / len(catalog), minutes))
        if method.name == "sketchseeker":
            threes = [searcher.categories(sketch).tolist() for sketch, _ in queries]
            loosely = [three + truth for three, truth in zip(threes, right, strict=True)]
            ranks = [(truth[0] == three[0], truth[0] in three) for three, truth in zip(threes, right, strict=True)]
            print("SketchSeeker's SVM: top-1 {:.1%}, top-3 {:.1%}".format(*np.mean(ranks, axis=0)))
        if method.name == "hausdorff":
            start = clock()
            timed = [searcher.distances(sketch) for sketch, _ in queries[:: len(queries) // 20]]
            print(f"Hausdorff, with no pair ruled out: {1000 * (clock() - start) / len(timed):.0f} ms a query")

    print("| Method | Queries | Precision at 10 | Top-three | Results | With none | ms | 99th | Bytes | Minutes |")
    for name, answers, size, minutes in rows:
        counts, strict = np.array([len(found) for found in answers.found]), answers.precision(right)
        loose = f"{answers.precision(loosely).mean():.1f}" if loosely else ""
        usual, slow = 1000 * np.percentile(answers.seconds, [50, 99])
        print(
            f"| {name} | {len(counts):,} | {strict.mean():.1f} ± {strict.std() / np.sqrt(len(strict)):.1f} | {loose} "
            f"| {counts.mean():.1f} | {np.mean(counts == 0):.1%} | {usual:.1f} | {slow:.1f} | {size:,.0f} "
            f"| {minutes:.1f} |"
        )


def by_share_labelled(collection: Collection, queries: list[tuple[Sketch, str]], method: Method) -> None:
    catalog, right = collection.catalog, truths(collection.catalog, queries)
    lots = np.random.default_rng(0).random(len(catalog))
    for share in (0, 0.1, 0.5, 1) if method.name == "net" else (0,):
        partly = collection.with_labels(lots < share)
        searcher = method.open(method.learn(collection.features[method.name], partly, None).__getitem__, partly)
        precision = ask(searcher, catalog, queries).precision(right).mean()
        print(f"{method.name}, {share:.0%} labelled: precision at 10 of {precision:.1f} over {len(queries):,} queries")


def main(
    data: Path,
    methods: str = ",".join(METHODS),
    parts: str = "table,labels,million,unseen",
    every: Annotated[int, typer.Option(help="The slow baselines answer every nth query.")] = 12,
) -> None:
    net, wanted = Network(Net(threads=1)), set(parts.split(","))
    if wanted & {"table", "labels", "million"}:
        others = [load_method(name) for name in methods.split(",") if name != "net" and "table" in wanted]
        collection, queries = describe(tu_berlin(data, "train"), [net, *others]), list(tu_berlin(data, "validation"))
        if "table" in wanted:
            table(collection, queries, [net, *others], every)
        if "labels" in wanted:
            by_share_labelled(collection, queries, net)
        if "million" in wanted:
            asked = {"TU Berlin": queries[::6], "unseen": unseen(data, UNSEEN_QUERIES)}
            described = {name: [net.describe(sketch) for sketch, _ in pairs] for name, pairs in asked.items()}
            million(net, collection.features["net"], collection.catalog, described)
    if "unseen" in wanted:
        compared = [net, *(load_method(name) for name in methods.split(",") if name in ("sketchseeker", "hausdorff"))]
        collection, queries = describe(unseen(data, UNSEEN_COLLECTION), compared), list(unseen(data, UNSEEN_QUERIES))
        for method in compared:
            by_share_labelled(collection, queries, method)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    with threadpool_limits(1):
        typer.run(main)
