"""How quickly a world is drawn: `python -m benchmarks.world [--world DIR]`.

The world holds copies of the demo's seven doodles, or of the drawings in DIR. Of the doodles, two in five are cats and
monsters, whose limbs move. Frames are 720p, from the `WorldView` that the window uses, paced at 30 a second. Their
times leave out the window, which takes about 1 ms.

- Steady: thirty things, once all are on stage. The view fits its work on limbs to the machine, so as to take 20 ms.
- Film: the same for a film's first seconds, in which that work is fixed. It leaves out the encoding.
- Newcomers: three more are copied into the folder, and the frames are timed until the last has had its close-up.
"""

import argparse
import itertools
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from arsketch.drawing import read_plain
from arsketch.frontends.world.loop import FPS, SIZE
from arsketch.frontends.world.store import WorldFolder
from arsketch.frontends.world.store.directory import DRAWINGS
from arsketch.frontends.world.view import WorldView
from arsketch.scene import Result
from arsketch.simulation.demo import doodles
from arsketch.simulation.demo.drawing_animation import DrawingAnimation

DOODLES = ("cat", "monster", "house", "airplane", "cat", "monster", "tree", "sun", "teapot", "cloud")
THINGS, NEWCOMERS, STEADY_S = 30, 3, 8


def doodle_files(path: Path) -> list[Path]:
    folder, ids = WorldFolder(path), {}
    for name in dict.fromkeys(DOODLES):
        layers = doodles.layers_of([(getattr(doodles, name.upper()), 110, (0, 0))])
        animation = DrawingAnimation(np.full((640, 640, 3), 255, np.uint8), 4, layers)
        animation.draw_until(1)
        ids[name] = folder.add(Result(read_plain(animation.page[..., ::-1].copy()), None, name, None)).id
    return [path / DRAWINGS / f"{ids[name]}.png" for name in DOODLES]


def fill(path: Path, files: Sequence[Path], numbers: range) -> WorldFolder:
    folder = WorldFolder(path)
    (path / DRAWINGS).mkdir(exist_ok=True)
    for number, file in zip(numbers, itertools.cycle(files)):
        shutil.copy(file, path / DRAWINGS / f"{number:08x}.png")
    return folder


def timed_frame(view: WorldView, at: float) -> tuple[float, float]:
    """Its milliseconds: on the clock, and of all this process's threads together."""
    start, cpu = time.perf_counter(), time.process_time()
    view.frame(at, SIZE)
    return 1000 * (time.perf_counter() - start), 1000 * (time.process_time() - cpu)


def frame_times(view: WorldView, until: Callable[[], bool]) -> Iterator[tuple[float, float]]:
    while not until():
        yield timed_frame(view, start := time.perf_counter())
        time.sleep(max(start + 1 / FPS - time.perf_counter(), 0))


def report(name: str, times: Iterator[tuple[float, float]]) -> None:
    wall, cpu = np.array(list(times)).T
    median, slow = np.percentile(wall, (50, 99))
    print(f"{name}: median {median:.1f} ms, 99% within {slow:.1f}, longest {wall.max():.1f}", end="; ")
    print(f"CPU median {np.median(cpu):.1f} ms, longest {cpu.max():.1f}; {len(wall)} frames")


def measure_frames(path: Path, files: Sequence[Path]) -> None:
    with closing(WorldView(fill(path, files, range(THINGS)), controls=True)) as view:
        director = view.director
        list(frame_times(view, lambda: len(director.population.actors) == THINGS))
        end = time.perf_counter() + STEADY_S
        report(f"{THINGS} things", frame_times(view, lambda: time.perf_counter() > end))
        fill(path, files, range(THINGS, everyone := THINGS + NEWCOMERS))
        report(
            f"{NEWCOMERS} newcomers",
            frame_times(view, lambda: len(director.population.actors) == everyone and not director.close_up),
        )


def measure_film(folder: WorldFolder) -> None:
    with closing(WorldView(folder, film=True)) as view:
        clock = (count / FPS for count in itertools.count())
        while len(view.director.population.actors) < THINGS:
            view.frame(next(clock), SIZE)
        report("Film", (timed_frame(view, next(clock)) for _ in range(4 * FPS)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--world", type=Path, metavar="DIR")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        files = sorted((options.world / DRAWINGS).glob("*.png")) if options.world else doodle_files(scratch / "doodles")
        measure_film(fill(scratch / "film", files, range(THINGS)))
        measure_frames(scratch / "class", files)


if __name__ == "__main__":
    main()
