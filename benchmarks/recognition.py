"""Accuracy and speed of the recognisers: `python -m benchmarks.recognition DATA`.

DATA is laid out as docs/training.md describes, and also holds `children-paper` and `children-tablet`.
"""

import csv
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from arsketch.drawing import Drawing, read_photo, read_picture
from arsketch.io.console import progress
from arsketch.io.images import load_picture
from arsketch.lab.evaluation import accuracy
from arsketch.lab.examples import Example, list_examples
from arsketch.lab.quickdraw import read_strokes
from arsketch.labels import LABELS, TU_BERLIN_LABELS
from arsketch.recognition import Recognizer, load_recognizer, teach
from arsketch.simulation import printed_page
from arsketch.simulation.photos import drawn_page, snapshot
from benchmarks.synonyms import right_labels
from training import quickdraw
from training.data import read_quickdraw

MEDIA = ("pencil", "ballpoint", "marker")
EMPTY_SHEETS = 200
FIRST_UNSEEN = 3  # of each category's validation sketches: the default was tuned on the earlier ones
# The four names among which adults chose for each tablet drawing.
TABLET_GROUPS = (
    ("bird", "dog", "fish", "rabbit"),
    ("bear", "camel", "sheep", "tiger"),
    ("bottle", "cup", "hat", "lamp"),
)
Drawings = Iterator[tuple[Drawing | None, str]]


def clean(examples: list[Example]) -> Drawings:
    for example in progress(examples, "Clean"):
        yield read_picture(example.file.path), example.label


def on_paper(examples: list[Example], seed: int, turned: bool = False) -> Drawings:
    """One frame of the simulated 720p webcam each, read as `recognize` reads a photo: with no camera file."""
    for index, example in enumerate(progress(examples, "On paper")):
        rng = np.random.default_rng([seed, index])
        picture = np.rot90(load_picture(example.file.path), turned * (1 + index % 3)).copy()
        page = drawn_page(picture, MEDIA[index % len(MEDIA)], rng, share=rng.uniform(0.6, 0.95))
        yield read_photo(snapshot(page, rng)[0][..., ::-1].copy())[0], example.label


def measure(title: str, drawings: Drawings, recognizers: dict[str, Recognizer], synonyms: bool = False) -> None:
    answers: dict[str, list] = {name: [] for name in recognizers}
    for drawing, label in drawings:
        for name, recognizer in recognizers.items():
            answer, right = recognizer.recognize(drawing), right_labels(label) if synonyms else [label]
            answers[name].append((answer, next((one.label for one in answer.guesses if one.label in right), label)))
    for name in recognizers:
        print(f"{title}, {name}: {accuracy(answers[name])}", flush=True)


def children(paths: list[Path]) -> Drawings:
    for path in progress(paths, "Children's drawings"):
        yield read_picture(path), path.parent.name


def one_of_four(folder: Path, paths: list[Path], name: str) -> None:
    right = []
    for group in TABLET_GROUPS:
        recognizer = load_recognizer(name, only=[right_labels(thing)[0] for thing in group])
        for drawing, thing in children([path for path in paths if path.parent.name in group]):
            right.append([one.label for one in recognizer.recognize(drawing, 1).guesses] == right_labels(thing)[:1])
    with (folder / "adults.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if folder / row["file"] in paths]
    adults = sum(int(row["right"]) for row in rows) / sum(int(row["guesses"]) for row in rows)
    print(f"One of four, {len(right)} drawings: {name} {np.mean(right):.1%}, adults {adults:.1%}", flush=True)


def teaching(folder: Path, examples: list[Example], name: str) -> None:
    """Ten things that training never saw, and then every Quick, Draw! thing that is no category."""

    def teach_all(files: list[Path]) -> Recognizer:
        for path in progress(files, "Teaching"):
            teach(path.stem, [read_strokes(strokes) for strokes in quickdraw.drawings(path, slice(5))])
        return load_recognizer(name)

    before, ten = load_recognizer(name), quickdraw.taught_for(folder, "reporting")
    new = ((read_strokes(strokes), path.stem) for path in ten for strokes in quickdraw.drawings(path, slice(5, 20)))
    measure("Ten taught things", new, {name: teach_all(ten)})
    known = quickdraw.categories(folder)
    others = [path for path in sorted(folder.glob("*.ndjson")) if known.get(path) not in LABELS][:100]
    measure(
        "TU Berlin", clean(examples), {"before teaching": before, f"after teaching {len(others)}": teach_all(others)}
    )


def milliseconds(work: Callable[[Drawing], object], drawings: list[Drawing]) -> str:
    times = []
    for drawing in drawings:
        start = time.perf_counter()
        work(drawing)
        times.append(1000 * (time.perf_counter() - start))
    return "median {:.0f} ms, 95th percentile {:.0f} ms".format(*np.percentile(times, [50, 95]))


def main(
    data: Path,
    recognizers: str = "large,net,full",
    parts: str = "children,tablet,four,clean,paper,turned,blank,quickdraw,speed,teach",
    sketches: Annotated[int, typer.Option(min=1, max=9, help="Of each TU Berlin category.")] = 3,
    every: Annotated[int, typer.Option(help="Use every nth tablet or Quick, Draw! drawing.")] = 1,
    seed: int = 2027,
) -> None:
    validation = sorted(list_examples(data / "tu-berlin" / "validation").examples, key=lambda one: one.label)
    by_label = (list(group) for _, group in groupby(validation, lambda one: one.label))
    sample = [one for group in by_label for one in group[FIRST_UNSEEN:][:sketches]]
    tablet, wanted = sorted((data / "children-tablet").glob("*/*"))[::every], parts.split(",")
    loaded = {name: load_recognizer(name) for name in recognizers.split(",")}
    first = next(iter(loaded))
    if "children" in wanted:
        measure("Children, paper", children(sorted((data / "children-paper").glob("[a-z]*/*"))), loaded, synonyms=True)
    if "tablet" in wanted:
        measure("Children, tablet", children(tablet), loaded, synonyms=True)
    if "four" in wanted:
        one_of_four(data / "children-tablet", tablet, first)
    if "clean" in wanted:
        measure(
            "Clean", clean(sample), loaded | {f"{first}, only the 250": load_recognizer(first, only=TU_BERLIN_LABELS)}
        )
    if "paper" in wanted:
        measure("On paper", on_paper(sample, seed), loaded)
    if "turned" in wanted:
        measure("On paper, turned", on_paper(sample, seed, turned=True), loaded)
    if "blank" in wanted:
        frames = (snapshot(printed_page(), np.random.default_rng([seed, index]))[0] for index in range(EMPTY_SHEETS))
        blank = sum(read_photo(frame[..., ::-1].copy())[0] is None for frame in frames)
        print(f"Empty sheets called blank: {blank} of {EMPTY_SHEETS}")
    if "quickdraw" in wanted:
        held_out = slice(quickdraw.HELD_OUT.start, quickdraw.HELD_OUT.stop, every)
        measure("Quick, Draw!", read_quickdraw(data, held_out), loaded)
    if "speed" in wanted:
        drawings = [drawing for drawing, _ in clean(sample[:: len(sample) // 50])]
        for name, recognizer in loaded.items():
            print(f"One drawing, {name}: {milliseconds(recognizer.recognize, drawings)}")
    if "teach" in wanted:
        teaching(data / "quickdraw", sample, first)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ARSKETCH_DATA"] = folder  # keeps the user's own taught categories out, and untouched
        typer.run(main)
