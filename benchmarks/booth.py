"""A simulated queue through `--booth`: `python -m benchmarks.booth DATA`. Each drawing must trigger exactly once."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
import typer
from skimage.morphology import skeletonize

from arsketch import App, Settings
from arsketch.drawing import read_picture
from arsketch.drawing.imageops import bounding_box, darkness
from arsketch.io.images import list_pictures, load_picture
from benchmarks.visitors import Moment, Queue, Strokes


@dataclass
class Tally:
    """A trigger is a model appearing. `faults` name the visits in which something went wrong."""

    triggers: Counter[int] = field(default_factory=Counter)
    shown: dict[int, tuple[float, str]] = field(default_factory=dict)  # when each drawing was finished, and by whom
    waits_s: list[float] = field(default_factory=list)
    early: list[str] = field(default_factory=list)
    on_empty: list[str] = field(default_factory=list)
    left_standing: list[str] = field(default_factory=list)  # a model was still there as an empty sheet's visit ended
    _last: tuple[Moment, str | None] | None = None

    def add(self, moment: Moment, appeared: bool, label: str | None) -> None:
        if self._last and self._last[0].visit != moment.visit and self._last[0].empty and self._last[1]:
            self.left_standing.append(self._last[0].visit)
        self._last = moment, label
        if moment.owed is not None:
            self.shown.setdefault(moment.owed, (moment.time, moment.visit))
        if appeared and moment.owed is None:
            (self.on_empty if moment.empty else self.early).append(moment.visit)
        elif appeared:
            self.triggers[moment.owed] += 1
            if self.triggers[moment.owed] == 1:
                self.waits_s.append(moment.time - self.shown[moment.owed][0])

    @property
    def faults(self) -> dict[str, list[str]]:
        return {
            "missed": [visit for owed, (_, visit) in self.shown.items() if self.triggers[owed] == 0],
            "repeated": [visit for owed, (_, visit) in self.shown.items() if self.triggers[owed] > 1],
            "unfinished": self.early,
            "empty sheet": self.on_empty,
            "model left on an empty sheet": self.left_standing,
        }


def serve(queue: Iterable[Moment]) -> Tally:
    tally = Tally()
    with App(Settings(booth=True), timing="batch", running_guess=False) as app:
        app.finish_loading()
        for moment in queue:
            step = app.step(moment.frame, moment.time)
            tally.add(moment, step.appeared, step.label)
    return tally


def real_pictures(data: Path, count: int, seed: int) -> list[Strokes | np.ndarray]:
    """Nine in twenty each from Quick, Draw! and TU Berlin's validation set, and the rest children's drawings."""
    rng = np.random.default_rng(seed)
    children = count // 10
    quick = (count - children) // 2
    pictures: list[Strokes | np.ndarray] = []
    for path in rng.choice(sorted((data / "quickdraw").glob("*.ndjson")), quick):
        line = rng.choice(path.read_text(encoding="utf-8").splitlines())
        pictures.append([np.array(stroke[:2], float).T for stroke in json.loads(line)["drawing"]])
    for path in rng.choice(sorted((data / "tu-berlin/validation").glob("*/*.png")), count - children - quick):
        pictures.append(_traced(load_picture(path)))
    for path in rng.choice(list_pictures(data / "paper-photos"), children, replace=False):
        drawing = read_picture(path)
        x, y, width, height = bounding_box(drawing.ink)
        pictures.append(drawing.page[y : y + height, x : x + width])
    return pictures


def _traced(sketch: np.ndarray) -> Strokes:
    """Strokes along an RGB sketch's lines. A contour runs along each line twice, and only the first time counts."""
    lines = skeletonize(darkness(sketch) > 90).view(np.uint8)
    points = np.vstack(cv2.findContours(lines, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0])[:, 0]
    points = points[np.sort(np.unique(points, axis=0, return_index=True)[1])].astype(float)
    return np.split(points, np.flatnonzero(np.abs(np.diff(points, axis=0)).max(axis=1) > 2) + 1)


def main(
    data: Annotated[Path, typer.Argument(help="Holds quickdraw, tu-berlin/validation and paper-photos.")],
    visitors: int = 50,
    empty_sheets: int = 15,
    seed: Annotated[int, typer.Option(help="The booth was tuned on seeds below 100.")] = 100,
) -> None:
    tally = serve(Queue(real_pictures(data, visitors, seed), empty_sheets, seed))
    once = sum(count == 1 for count in tally.triggers.values())
    print(f"{visitors} visitors and {empty_sheets} empty sheets, seed {seed}")
    print(f"{once} of {len(tally.shown)} drawings triggered exactly once (strokes added later make a new drawing)")
    print(f"Seconds until the model: median {np.median(tally.waits_s):.1f}, longest {max(tally.waits_s):.1f}")
    for fault, visits in tally.faults.items():
        print(f"{fault}: {len(visits)}", *visits, sep="; ")
    raise typer.Exit(any(tally.faults.values()))


if __name__ == "__main__":
    typer.run(main)
