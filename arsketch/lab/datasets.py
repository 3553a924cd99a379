"""Labelled sketches from a folder per category."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from arsketch.drawing import Drawing, read_picture, read_plain
from arsketch.errors import ArsketchError
from arsketch.labels import canonical_label
from arsketch.pictures import list_pictures
from arsketch.progress import console, progress
from arsketch.simulation.media import stroke_coverage


@dataclass(frozen=True)
class Example:
    path: Path
    label: str


def list_examples(folder: Path) -> list[Example]:
    """Every picture under `folder`'s subfolders, labelled with the subfolder's name."""
    if not folder.is_dir():
        raise ArsketchError(f"{folder} is not a folder. Give one that holds a folder of pictures per category.")
    examples = [
        Example(path, canonical_label(path.relative_to(folder).parts[0]))
        for path in list_pictures(folder)
        if path.parent != folder
    ]
    if not examples:
        raise ArsketchError(f"{folder} has no subfolder with pictures. Make a folder of pictures per category.")
    return examples


def read_examples(
    examples: list[Example], description: str, unreadable: list[Example]
) -> Iterator[tuple[Drawing | None, str]]:
    """Each drawing, None if blank, with its label. Unreadable pictures are named, and added to `unreadable`."""
    for example in progress(examples, description):
        try:
            drawing = read_picture(example.path)
        except ArsketchError as error:
            console.print(f"Skipped: {error}")
            unreadable.append(example)
            continue
        if drawing is None:
            console.print(f"{example.path} is blank.")
        yield drawing, example.label
    if len(unreadable) == len(examples):
        raise ArsketchError("None of the pictures can be read. Save them as JPEG or PNG.")


def read_strokes(strokes: list[np.ndarray]) -> Drawing | None:
    """The drawing made by pen strokes, each (n, 2) x, y in any unit."""
    points = np.concatenate(strokes)
    low, extent = points.min(axis=0), max(np.ptp(points, axis=0).max(), 1e-9)
    coverage = stroke_coverage([(stroke - low) * 404 / extent + 22 for stroke in strokes], (448, 448), 2.2)
    return read_plain(np.repeat((255 - 255 * coverage).astype(np.uint8)[..., None], 3, axis=2))
