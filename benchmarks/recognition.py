"""Accuracy and speed of the recognisers: `python -m benchmarks.recognition DATA`.

DATA holds `tu-berlin/validation` and `quickdraw`, laid out as docs/training.md describes.
"""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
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
from arsketch.recognition import Recognizer, load_recognizer, teach
from arsketch.simulation import printed_page
from arsketch.simulation.photos import drawn_page, snapshot
from training import quickdraw
from training.data import read_quickdraw

MEDIA = ("pencil", "ballpoint", "marker")
EMPTY_SHEETS = 200
Drawings = Iterator[tuple[Drawing | None, str]]


def clean(examples: list[Example]) -> Drawings:
    for example in progress(examples, "Clean"):
        yield read_picture(example.file.path), example.label


def on_paper(examples: list[Example], seed: int) -> Drawings:
    """One frame of the simulated 720p webcam each, read as `recognize` reads a photo: with no camera file."""
    for index, example in enumerate(progress(examples, "On paper")):
        rng = np.random.default_rng([seed, index])
        page = drawn_page(load_picture(example.file.path), MEDIA[index % len(MEDIA)], rng, share=rng.uniform(0.6, 0.95))
        yield read_photo(snapshot(page, rng)[0][..., ::-1].copy())[0], example.label


def measure(title: str, drawings: Drawings, recognizers: dict[str, Recognizer]) -> dict[str, list]:
    answers: dict[str, list] = {name: [] for name in recognizers}
    for drawing, label in drawings:
        for name, recognizer in recognizers.items():
            answers[name].append((recognizer.recognize(drawing), label))
    for name in recognizers:
        print(f"{title}, {name}: {accuracy(answers[name])}", flush=True)
    return answers


def teaching(data: Path, examples: list[Example], name: str) -> None:
    files = quickdraw.new_categories(data / "quickdraw", tuning=False)
    before = load_recognizer(name)
    for path in files:
        teach(path.stem, [read_strokes(strokes) for strokes in quickdraw.drawings(path, slice(5))])
    after = load_recognizer(name)
    new = ((read_strokes(strokes), path.stem) for path in files for strokes in quickdraw.drawings(path, slice(5, 30)))
    measure("Taught categories", new, {name: after})
    measure("The 250", clean(examples), {"before teaching": before, "after teaching": after})


def turned(examples: list[Example]) -> Drawings:
    for index, example in enumerate(progress(examples, "Turned")):
        yield read_photo(np.rot90(load_picture(example.file.path), 1 + index % 3).copy())[0], example.label


def milliseconds(work: Callable[[Drawing], object], drawings: list[Drawing]) -> str:
    times = []
    for drawing in drawings:
        start = time.perf_counter()
        work(drawing)
        times.append(1000 * (time.perf_counter() - start))
    return "median {:.0f} ms, 95th percentile {:.0f} ms".format(*np.percentile(times, [50, 95]))


def main(
    data: Path,
    recognizers: str = "net,full,large",
    parts: str = "all,clean,paper,blank,quickdraw,turned,teach,speed",
    every: Annotated[int, typer.Option(help="Use every nth sketch, in all parts but `all`.")] = 3,
    seed: int = 2027,
) -> None:
    everything = list_examples(data / "tu-berlin" / "validation").examples
    sample, wanted = everything[::every], parts.split(",")
    loaded = {name: load_recognizer(name) for name in recognizers.split(",")}
    if "all" in wanted:
        measure("Clean, all", clean(everything), loaded)
    if "clean" in wanted:
        measure("Clean", clean(sample), loaded)
    if "paper" in wanted:
        measure("On paper", on_paper(sample, seed), loaded)
    if "blank" in wanted:
        frames = (snapshot(printed_page(), np.random.default_rng([seed, index]))[0] for index in range(EMPTY_SHEETS))
        blank = sum(read_photo(frame[..., ::-1].copy())[0] is None for frame in frames)
        print(f"Empty sheets called blank: {blank} of {EMPTY_SHEETS}")
    if "quickdraw" in wanted:
        held_out = slice(quickdraw.HELD_OUT.start, quickdraw.HELD_OUT.stop, every)
        measure("Quick, Draw!", read_quickdraw(data, held_out), loaded)
    if "turned" in wanted:
        measure("Turned", turned(sample), loaded)
    if "speed" in wanted:
        drawings = [drawing for drawing, _ in clean(everything[::30])]
        for name, recognizer in loaded.items():
            print(f"One drawing, {name}: {milliseconds(recognizer.recognize, drawings)}")
    if "teach" in wanted:
        teaching(data, sample, next(iter(loaded)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ARSKETCH_DATA"] = folder  # keeps the user's own taught categories out, and untouched
        typer.run(main)
