"""The sketches that the default recogniser learns from, in rounds that each cover every category."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np

from arsketch.drawing import Sketch, read_picture, read_plain
from arsketch.drawing.imageops import darkness
from arsketch.drawing.sketch import normalize
from arsketch.io.images import load_picture
from arsketch.lab.examples import list_examples
from arsketch.lab.quickdraw import read_strokes
from arsketch.labels import LABELS, TU_BERLIN_LABELS
from training import doodles, quickdraw
from training.augment import childlike
from training.categories import popularity
from training.icons import icons

TU_BERLIN_PER_ROUND = 3
QUICKDRAW_PER_ROUND = (1, 2, 3, 5)  # by popularity
LATER_QUICKDRAW_PER_ROUND = (0, 4, 8, 10)
FULL_ROUNDS = 4  # later ones have only TU Berlin, and Quick, Draw!'s popular categories
DOODLES_PER_ROUND = {"person": 30, "heart": 12, "house": 12, "tree": 10, doodles.SCRIBBLE: 12, doodles.WRITING: 12}
QUICKDRAW_TUNING_ROUNDS = 2
FIRST_QUICKDRAW = quickdraw.TRAINING.stop  # `net` has seen the earlier ones, and is too sure of them


@dataclass(frozen=True, eq=False)
class Sample:
    """A label in brackets is none of the categories. Samples of one label and `source` form one cluster."""

    sketch: Sketch
    label: str
    source: str


def training_round(data: Path, number: int) -> Iterator[Sample]:
    rng = np.random.default_rng(number)

    def redrawn(lines: np.ndarray, label: str, source: str, colored_share: float) -> Iterator[Sample]:
        target = LABELS.index(label) if label in LABELS else -1
        picture = childlike(lines, target, rng, colored=rng.random() < colored_share)
        if (ink := darkness(picture) > 20).any():
            yield Sample(normalize(picture, ink)[0], label, source)

    for label, paths in _tu_berlin(data).items():
        for path in paths[number * TU_BERLIN_PER_ROUND :][:TU_BERLIN_PER_ROUND]:
            sketch = read_picture(path).sketch
            if rng.random() < 0.12 * popularity(label):
                yield from redrawn(sketch.lines, label, "tu-berlin", 0.8)
            else:
                yield Sample(sketch, label, "tu-berlin")

    for path, label in _known_files(data).items():
        start, end = (FIRST_QUICKDRAW + _quickdraw_count(label, rounds) for rounds in (number, number + 1))
        for strokes in quickdraw.drawings(path, slice(start, min(end, quickdraw.TUNING.start))):
            yield from redrawn(doodles.rasterize(strokes), label, f"quickdraw {path.stem}", 0.4)

    if number >= FULL_ROUNDS:
        return

    for label in (*doodles.SCHEMAS, doodles.WRITING):
        for _ in range(DOODLES_PER_ROUND.get(label, 4)):
            yield from redrawn(doodles.doodle(label, rng), label, "doodles", 0.7)

    sketched = {*TU_BERLIN_LABELS, *quickdraw.categories(data / "quickdraw").values()}
    for label, files in icons(data / "icons").items():
        # Icons of the sketched categories show how an icon differs from a sketch.
        for _ in range(3 if label not in sketched else int(rng.random() < 0.3)):
            if drawing := read_plain(load_picture(Path("icon.svg"), files[rng.integers(len(files))])):
                yield from redrawn(drawing.sketch.lines, label, "icons", 0.5)


def _quickdraw_count(label: str, rounds: int) -> int:
    """How many of a file's drawings the first `rounds` use."""
    full = max(QUICKDRAW_PER_ROUND[popularity(label)], 3 * (label in LABELS[len(TU_BERLIN_LABELS) :]))
    return full * min(rounds, FULL_ROUNDS) + LATER_QUICKDRAW_PER_ROUND[popularity(label)] * max(rounds - FULL_ROUNDS, 0)


def tuning_round(data: Path, number: int) -> Iterator[Sample]:
    """Unseen sketches as they were drawn: one of each TU Berlin category, and one of each Quick, Draw! file."""
    for label, paths in _tu_berlin(data, "validation").items():
        yield Sample(read_picture(paths[number]).sketch, label, "tu-berlin")
    for path, label in _known_files(data).items() if number < QUICKDRAW_TUNING_ROUNDS else ():
        for strokes in quickdraw.drawings(path, quickdraw.TUNING)[number : number + 1]:
            if drawing := read_strokes(strokes):
                yield Sample(drawing.sketch, label, f"quickdraw {path.stem}")


def _known_files(data: Path) -> dict[Path, str]:
    """Quick, Draw!'s files with their labels, less those that are kept for teaching."""
    folder = data / "quickdraw"
    kept = {*quickdraw.taught_for(folder, "tuning"), *quickdraw.taught_for(folder, "reporting")}
    return {path: label for path, label in quickdraw.categories(folder).items() if path not in kept}


@cache
def _tu_berlin(data: Path, split: str = "train") -> dict[str, list[Path]]:
    examples = sorted(list_examples(data / "tu-berlin" / split).examples, key=lambda example: example.label)
    return {label: [one.file.path for one in group] for label, group in groupby(examples, lambda one: one.label)}


def teaching_samples(data: Path) -> Iterator[Sample]:
    """Unseen drawings of things that are none of the categories, for tuning how taught categories are scored."""
    tuning = quickdraw.taught_for(data / "quickdraw", "tuning")
    for path, label in quickdraw.categories(data / "quickdraw").items():
        if label not in LABELS and path not in quickdraw.taught_for(data / "quickdraw", "reporting"):
            for strokes in quickdraw.drawings(path, slice(20 if path in tuning else 5)):
                yield Sample(read_strokes(strokes).sketch, label, f"quickdraw {path.stem}")
