"""From camera to screen, beside the usual loop and an earlier release: `python -m benchmarks.speed DATA RELEASE`.

DATA is as for `benchmarks.recognition`, and RELEASE is a folder with the earlier release's source. It needs a display;
without one, put `xvfb-run -a -s "-screen 0 1920x1080x24"` before it.

- The frames are 720p Motion JPEG of the "textured" scene, and the usual loop is peer.py, shown with `cv2.imshow`.
  Ours has no camera file, and also animates, looks for hands, and draws shadows and text.
- Each release runs in processes of its own, by turns: see speed_probe.py.
- The first picture is timed from starting Python until `run` logs the frame that its window has shown. Without
  bytecode, every module is compiled first, the standard library's too.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from arsketch.io.images import list_pictures
from benchmarks.frame_loop import time_loops, write_video
from benchmarks.scenes import Scene, make_scene
from benchmarks.tracking import Row, faster, print_table

THIS_RELEASE = Path(__file__).parents[1]
FIRST_SEED = 200  # those below were used for tuning
ROUNDS = 3
LAUNCH_TIMEOUT_S = 60


def frame_rows(scenes: list[Scene], count: int) -> Iterator[Row]:
    peer, ours = time_loops(scenes, count, None, windowed=True)
    yield faster("Tracking, median", np.median(peer.track), np.median(ours.track), 8)
    yield faster("Whole frame, median", np.median(peer.total), np.median(ours.total), 10)
    yield faster("From a compressed frame to the window", np.median(peer.to_screen), np.median(ours.to_screen), 5)


def by_turns(release: Path, work: str, rounds: Sequence[Sequence[Path]]) -> np.ndarray:
    """The earlier release's milliseconds and ours, each a mean over the rounds' paths."""

    def probe(source: Path, paths: Sequence[Path]) -> float:
        command = [sys.executable, Path(__file__).with_name("speed_probe.py"), work, *paths]
        environment = os.environ | {"PYTHONPATH": str(source)}
        return float(subprocess.run(command, env=environment, capture_output=True, check=True).stdout)

    return np.mean([[probe(source, paths) for source in (release, THIS_RELEASE)] for paths in rounds], axis=0)


def first_picture_s(video: Path, bytecode: Path) -> float:
    log = video.with_suffix(".jsonl")
    log.unlink(missing_ok=True)
    command = [sys.executable, "-m", "arsketch", "run", "--no-settings", "--source", video, "--log", log]
    environment = os.environ | {"PYTHONPYCACHEPREFIX": str(bytecode), "PYTHONDONTWRITEBYTECODE": ""}
    began = time.perf_counter()
    with subprocess.Popen(command, cwd=THIS_RELEASE, env=environment) as app:
        while not log.exists():
            if app.poll() is not None or time.perf_counter() - began > LAUNCH_TIMEOUT_S:
                app.kill()
                raise RuntimeError("The app showed no picture.")
            time.sleep(0.005)
        seconds = time.perf_counter() - began
        app.kill()
    return seconds


def launch_rows(video: Path) -> Iterator[Row]:
    cold, *warm = (first_picture_s(video, video.with_name("bytecode")) for _ in range(1 + ROUNDS))
    for name, seconds in (("First picture, median", np.median(warm)), ("… without bytecode", cold)):
        yield name, "", f"{seconds:.2f} s", "", "1.5 s", "yes" if seconds <= 1.5 else "no"


def spread(paths: list[Path], count: int) -> list[Path]:
    return [paths[place] for place in np.linspace(0, len(paths) - 1, min(count, len(paths)), dtype=int)]


def copied(paths: list[Path], folder: Path) -> Path:
    for path in paths:
        (folder / path.parent.name).mkdir(parents=True, exist_ok=True)
        shutil.copy(path, folder / path.parent.name)
    return folder


def main(
    data: Path,
    release: Path,
    videos: Annotated[int, typer.Option(min=1)] = 3,
    frames: Annotated[int, typer.Option(min=20, help="In each video.")] = 60,
    photos: Annotated[int, typer.Option(min=ROUNDS, help="Of children's drawings on paper, to read.")] = 60,
    sketches: Annotated[int, typer.Option(min=2, help="From TU Berlin, to index.")] = 400,
) -> None:
    scenes = [make_scene("textured", seed) for seed in range(FIRST_SEED, FIRST_SEED + videos)]
    print_table(("", "Usual loop", "arsketch", "Ratio", "Target", "Met"), list(frame_rows(scenes, frames)))
    with tempfile.TemporaryDirectory() as folder:
        write_video(video := Path(folder, "video.avi"), scenes[0], frames)
        on_paper = spread(list_pictures(data / "children-paper"), photos)
        clean = spread(list_pictures(data / "tu-berlin" / "train"), sketches)
        collections = [copied(clean[:2], Path(folder, "few")), copied(clean, Path(folder, "many"))]
        reading = by_turns(release, "read", [on_paper[first::ROUNDS] for first in range(ROUNDS)])
        rows = [
            faster("Tracking alone, median", *by_turns(release, "track", [[video]] * ROUNDS)),
            faster("`read_picture`, mean processor time", *reading, 2),
            faster(f"`index`, for each of {len(clean)} sketches", *by_turns(release, "index", [collections]), 2),
            *launch_rows(video),
        ]
    print_table(("", release.name, "arsketch", "Ratio", "Target", "Met"), rows)


if __name__ == "__main__":
    typer.run(main)
