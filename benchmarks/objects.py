"""How well the things on a page are found: `python -m benchmarks.objects DATA`.

DATA holds `tu-berlin/validation`, `children-paper`, `children-tablet` and `scenes`.
"""

import json
import time
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from arsketch.drawing import Drawing, read_photo, read_picture
from arsketch.drawing.imageops import bounding_box, darkness, resize
from arsketch.io.console import progress
from arsketch.io.images import load_picture
from arsketch.lab.examples import Example, list_examples
from arsketch.recognition import Recognizer, find_objects, load_recognizer
from arsketch.recognition.grouping import find_candidates
from arsketch.sheet import DRAWING_MM
from arsketch.simulation.photos import PX_PER_MM, drawn_page, snapshot
from benchmarks.synonyms import right_labels

MEDIA = ("pencil", "ballpoint", "marker")
GAP_MM = 10  # between the cells that hold a sketch each
MIN_OVERLAP = 0.5


def overlap(one: np.ndarray, other: np.ndarray) -> float:
    """Intersection over union of two boxes, each x0, y0, x1, y1."""
    shared = np.maximum(np.minimum(one[2:], other[2:]) - np.maximum(one[:2], other[:2]), 0).prod()
    return float(shared / ((one[2:] - one[:2]).prod() + (other[2:] - other[:2]).prod() - shared))


def simulated_sheet(examples: list[Example], rng: np.random.Generator) -> Drawing | None:
    """Up to six sketches, each in a cell of a grid, through the simulated camera."""
    grid = np.array({1: (1, 1), 2: (2, 1), 4: (2, 2)}.get(len(examples), (3, 2)))
    room, gap = np.multiply(DRAWING_MM, PX_PER_MM), GAP_MM * PX_PER_MM
    cell = (room + gap) / grid - gap
    layout = np.zeros(room[::-1].astype(int), np.uint8)
    for example, place in zip(examples, rng.permutation(grid.prod()), strict=False):
        dark = darkness(load_picture(example.file.path))
        x, y, width, height = bounding_box(dark > 40)
        dark = resize(dark[y : y + height, x : x + width], rng.uniform(0.7, 0.98) * min(cell / (width, height)))
        corner = (cell + gap) * (place % grid[0], place // grid[0]) + rng.random(2) * (cell - dark.shape[::-1])
        left, top = corner.astype(int)
        layout[top : top + dark.shape[0], left : left + dark.shape[1]] = dark
    share = 0.97 * max(bounding_box(layout > 40)[2:] / room)
    page = drawn_page(np.dstack([255 - layout] * 3), rng.choice(MEDIA), rng, share)
    return read_photo(snapshot(page, rng)[0][..., ::-1].copy())[0]


def sheets(recognizer: Recognizer, examples: list[Example], count: int, seed: int) -> None:
    counted, named = [], []
    for index in progress(range(count), "Sheets"):
        rng = np.random.default_rng([seed, index])
        drawn = [examples[n] for n in rng.choice(len(examples), 1 + index % 5, replace=False)]
        labels = [answer.guesses[0].label for _, answer in find_objects(recognizer, simulated_sheet(drawn, rng))]
        counted.append(len(labels) == len(drawn))
        named += [example.label in labels for example in drawn]
    print(f"One to five sketches: count right on {sum(counted)} of {count}, {sum(named)} of {len(named)} named")


def singles(title: str, recognizer: Recognizer, paths: list[Path]) -> None:
    doubtful = split = 0
    for path in progress(paths, title):
        drawing = read_picture(path)
        candidates = find_candidates(drawing.marks) if drawing and drawing.marks else []
        if len(candidates) > 1 or any(one.parts for one in candidates):
            doubtful += 1
            split += len(list(find_objects(recognizer, drawing))) > 1
    print(f"{title}: {split} of {len(paths)} single drawings split; the recogniser judged {doubtful}")


def scenes(recognizer: Recognizer, paths: list[Path]) -> None:
    total, answers = 0, []
    for path in progress(paths, "Scenes"):
        found = list(find_objects(recognizer, read_picture(path)))
        for thing in json.loads(path.with_suffix(".json").read_text(encoding="utf-8")):
            box = np.array(thing["box"])
            if max(box[2:] - box[:2]) >= max(load_picture(path).shape) / 6:
                total += 1
                matches = [answer for drawing, answer in found if overlap(box, np.array(drawing.box)) >= MIN_OVERLAP]
                right = right_labels(thing["label"])
                answers += [(answer.guesses[0].label in right, answer.status == "ok") for answer in matches[:1]]
    named, sure = np.array(answers, bool).reshape(-1, 2).T
    print(f"Scenes: {len(named)} of {total} things found, {named.sum()} also named; ", end="")
    print(f"{named[sure].sum()} of {sure.sum()} ok answers right")


def speed(recognizer: Recognizer, examples: list[Example], seed: int) -> None:
    times = []
    for index in range(3):
        rng = np.random.default_rng([seed, index])
        drawing = simulated_sheet([examples[n] for n in rng.choice(len(examples), 6)], rng)
        start = np.array([time.perf_counter(), time.process_time()])
        ready = [(time.perf_counter(), time.process_time()) - start for _ in find_objects(recognizer, drawing)]
        times.append([*ready[0], *ready[-1]])
    report = "Six things, once read: the first in {:.2f} s ({:.2f} processor), all in {:.2f} s ({:.2f} processor)"
    print(report.format(*np.median(times, axis=0)))


def main(
    data: Path,
    recognizer: str | None = None,
    parts: str = "sheets,singles,scenes,speed",
    count: Annotated[int, typer.Option(min=1, help="Of sheets, and of single drawings from each set.")] = 100,
    seed: int = 2027,
) -> None:
    loaded, wanted = load_recognizer(recognizer), parts.split(",")
    examples = list(list_examples(data / "tu-berlin" / "validation").examples)
    if "sheets" in wanted:
        sheets(loaded, examples, count, seed)
    if "singles" in wanted:
        for folder in ("children-paper", "children-tablet", "tu-berlin/validation"):
            paths = sorted((data / folder).glob("[a-z]*/*"))
            singles(folder, loaded, [paths[n] for n in np.random.default_rng(seed).permutation(len(paths))[:count]])
    if "scenes" in wanted:
        scenes(loaded, sorted((data / "scenes").glob("*.jpg")))
    if "speed" in wanted:
        speed(loaded, examples, seed)


if __name__ == "__main__":
    typer.run(main)
