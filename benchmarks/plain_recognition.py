"""Recognition on plain paper beside the marker sheet: `python -m benchmarks.plain_recognition DATA`.

Each drawing is put on both, at the same size and place. The simulated 720p webcam takes one frame of each, in the same
pose and light, which is tracked with no camera file and read as the app does on space. A page that is not found counts
as wrong. The plain pages are white, lined, tinted and bound in turn. Every other pair lies nearly upright in the
picture, and the rest lie any way round. DATA is as for `benchmarks.recognition`.
"""

import os
import tempfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from arsketch.drawing import Drawing, read_picture, read_sheet
from arsketch.drawing.imageops import bounding_box
from arsketch.geometry import Camera
from arsketch.io.console import progress
from arsketch.io.images import load_picture
from arsketch.lab.examples import list_examples
from arsketch.recognition import load_recognizer
from arsketch.sheet import DRAWING_MM
from arsketch.simulation import Conditions, Webcam, printed_page, sheet_pose
from arsketch.simulation.photos import PX_PER_MM, redrawn
from arsketch.simulation.plain_pages import plain_page, with_drawing
from arsketch.tracking import Tracker
from benchmarks.recognition import FIRST_UNSEEN, MEDIA
from benchmarks.synonyms import right_labels

CAMERA = Camera.typical((1280, 720))
PLAIN_PAGES = (plain_page(), plain_page(lined=True), plain_page(rgb=(255, 240, 170)), plain_page(spiral=True))
Pair = tuple[list[np.ndarray], list[str]]  # the marker sheet and the plain page, and the right answers


def _blank_pair(index: int) -> tuple[np.ndarray, np.ndarray]:
    return printed_page("a4", PX_PER_MM), PLAIN_PAGES[index // 2 % len(PLAIN_PAGES)]


def _spread(items: list, count: int) -> list:
    return [items[index] for index in np.unique(np.linspace(0, len(items) - 1, count).astype(int))]


def adults(data: Path, count: int, seed: int, sketch: int = FIRST_UNSEEN) -> Iterator[Pair]:
    """One TU Berlin validation sketch of each category, redrawn with a pencil or a pen."""
    examples = sorted(list_examples(data / "tu-berlin" / "validation").examples, key=lambda one: one.label)
    chosen = [list(group)[sketch] for _, group in groupby(examples, lambda one: one.label)]
    for index, example in enumerate(progress(_spread(chosen, count), "TU Berlin")):
        picture, medium = load_picture(example.file.path), MEDIA[index % len(MEDIA)]
        share = np.random.default_rng([seed, index]).uniform(0.6, 0.95)
        pages = [
            redrawn(picture, page, DRAWING_MM, medium, np.random.default_rng([seed, index]), share)
            for page in _blank_pair(index)
        ]
        yield pages, [example.label]


def children(data: Path, count: int) -> Iterator[Pair]:
    """Children's drawings, cut out of their photos in their own colours."""
    for index, path in enumerate(progress(_spread(sorted(data.glob("children-paper/[a-z]*/*")), count), "Children")):
        if drawing := read_picture(path):
            x, y, width, height = bounding_box(drawing.ink)
            cut_out = drawing.page[y : y + height, x : x + width, ::-1].copy()
            yield [with_drawing(page, cut_out, 0.55) for page in _blank_pair(index)], right_labels(path.parent.name)


def film(page: np.ndarray, index: int, seed: int) -> np.ndarray:
    rng = np.random.default_rng([seed, index, 1])
    turn_deg = rng.uniform(0, 360) if index % 2 else rng.uniform(-20, 20)
    offset_mm = (rng.uniform(-15, 15), rng.uniform(-15, 15))
    pose = sheet_pose(rng.uniform(0, 45), 0, rng.uniform(400, 500), turn_deg=turn_deg, offset_mm=offset_mm)
    return Webcam(CAMERA, Conditions.random(rng), seed=int(rng.integers(2**31))).capture(page, pose)


def read(frame: np.ndarray) -> Drawing | None:
    tracker = Tracker()
    sighting = tracker.update(frame, 0) or tracker.find_page(frame, 0)
    return read_sheet([(frame, sighting)]) if sighting else None


def measure(title: str, pairs: Iterator[Pair], name: str | None, seed: int) -> None:
    recognizer, rows = load_recognizer(name), []
    for index, (pages, labels) in enumerate(pairs):
        answers = (recognizer.recognize(read(film(page, index, seed)), top=1).guesses for page in pages)
        rows.append([any(guess.label in labels for guess in guesses) for guesses in answers])
    for part, right in (("all", rows), ("upright", rows[::2]), ("any way round", rows[1::2])):
        sheet, plain = np.array(right, float).T
        loss, error = np.mean(sheet - plain), np.std(sheet - plain) / np.sqrt(len(right))
        print(
            f"{title}, {part}, {len(right)} pairs: marker sheet {sheet.mean():.1%}, plain paper {plain.mean():.1%}, "
            f"loss {100 * loss:.1f} ± {100 * error:.1f} points",
            flush=True,
        )


def main(
    data: Path,
    sketches: Annotated[int, typer.Option(min=2, max=250, help="TU Berlin sketches.")] = 120,
    drawings: Annotated[int, typer.Option(min=2, help="Children's drawings.")] = 60,
    recognizer: str | None = None,
    seed: int = 2027,
) -> None:
    measure("TU Berlin", adults(data, sketches, seed), recognizer, seed)
    measure("Children", children(data, drawings), recognizer, seed)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ARSKETCH_DATA"] = folder  # keeps the user's own taught categories out, and untouched
        typer.run(main)
