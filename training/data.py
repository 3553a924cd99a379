"""The training sketches, put through the app's own reading once and kept on disk."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from arsketch.drawing import Drawing, Sketch, read_plain
from arsketch.io.console import progress
from arsketch.io.files import atomic_path
from arsketch.io.images import load_picture
from arsketch.lab.examples import list_examples
from arsketch.lab.quickdraw import read_strokes
from arsketch.labels import TU_BERLIN_LABELS
from training import quickdraw


@dataclass(frozen=True)
class Split:
    """`views` is (n, 2, 256, 256) uint8: each sketch's lines and its grey picture. `targets` index TU_BERLIN_LABELS."""

    views: np.ndarray
    targets: np.ndarray

    def __len__(self) -> int:
        return len(self.targets)

    def sketch(self, index: int) -> Sketch:
        lines, gray = np.array(self.views[index])
        return Sketch(lines, np.repeat(gray[..., None], 3, axis=2))


def load_split(data: Path, work: Path, name: str) -> Split:
    """`train` or `validation` of TU Berlin, or `quickdraw-train` or `quickdraw-tuning`."""
    views_file, targets_file = work / f"{name}-views.npy", work / f"{name}-targets.npy"
    if not targets_file.exists():
        found = [
            (np.array([drawing.sketch.lines, drawing.sketch.picture[..., 1]]), label)
            for drawing, label in _read(data, name)
            if drawing
        ]
        save_array(np.array([views for views, _ in found]), views_file)
        save_array(np.array([TU_BERLIN_LABELS.index(label) for _, label in found]), targets_file)
    return Split(np.load(views_file, mmap_mode="r"), np.load(targets_file))


def save_array(array: np.ndarray, path: Path) -> None:
    with atomic_path(path) as partial:
        np.save(partial, array)


def _read(data: Path, name: str) -> Iterable[tuple[Drawing | None, str]]:
    if name == "quickdraw-train":
        return read_quickdraw(data, quickdraw.TRAINING)
    if name == "quickdraw-tuning":
        return read_quickdraw(data, quickdraw.TUNING)
    examples = progress(list_examples(data / "tu-berlin" / name).examples, f"Reading {name}")
    return ((read_plain(load_picture(example.file.path)), example.label) for example in examples)


def read_quickdraw(data: Path, which: slice) -> Iterator[tuple[Drawing | None, str]]:
    for path, label in progress(quickdraw.shared_categories(data / "quickdraw").items(), "Reading Quick, Draw!"):
        for strokes in quickdraw.drawings(path, which):
            yield read_strokes(strokes), label
