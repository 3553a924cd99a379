"""Whether a world lasts, and what a large one costs: `python -m benchmarks.world_store kill|size|unfit`.

`kill`: two processes add the same seeded scribbles to one world, each first unfinished and then finished, and report
each once it is stored. Both are killed at a random moment, again and again. After each kill, every reported drawing
must be there exactly once, in the reported state or a later one, and must open.

`size`: `arsketch world --headless` on worlds of 40 and of 2,000 scribbles, each in a new process: the wall time to
its first frame, and the peak memory after `--frames` frames.

`unfit DATA`: how many drawings --kids holds by the small network alone, as it must when the app's own recogniser
knows no weapons. DATA holds `quickdraw` and `children-paper`.
"""

import multiprocessing
import os
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path

import numpy as np
import typer

from arsketch.drawing import read_picture
from arsketch.drawing.drawing import make_drawing
from arsketch.drawing.imageops import stroke_coverage
from arsketch.frontends.world.store import WorldFolder
from arsketch.frontends.world.store.cutout import cut_out
from arsketch.frontends.world.store.directory import Review, WorldDirectory
from arsketch.frontends.world.store.drawing_file import Record, encode
from arsketch.frontends.world.store.matching import Probe
from arsketch.frontends.world.store.submission import Submission, prepare
from arsketch.labels.kids import suits_kids
from benchmarks.everything.measure import run_module

STROKES, UNFINISHED = 6, 4
LABELS = ("cat", "fish", "house", "tree", "car (sedan)", "flying bird", "person", "sun")
PRELOADED = ["arsketch.frontends.world.store", "skimage.morphology", "filelock", "typer"]  # writers start at once

app = typer.Typer(add_completion=False)


def scribble(seed: int, strokes: int = STROKES) -> Submission:
    """The first so many curves of the seed's drawing. Its label names both."""
    rng, along = np.random.default_rng(seed), np.linspace(0, 1, 30)[:, None]
    controls = rng.uniform(20, 380, (STROKES, 3, 2))[:strokes]
    curves = [(1 - along) ** 2 * a + 2 * along * (1 - along) * b + along**2 * c for a, b, c in controls]
    coverage = stroke_coverage(curves, (400, 400), 4)
    page = np.uint8(255 - coverage[..., None] * rng.uniform(120, 255, 3))
    return Submission(Probe(cut_out(make_drawing(page, coverage > 0.3, 4), 0)), f"{seed} {strokes}", None, False, False)


def write_world(path: Path, count: int) -> None:
    """Quickly, with no search for duplicates. Its pictures repeat after forty."""
    directory, probes = WorldDirectory(path, create=True), [scribble(seed).probe for seed in range(min(count, 40))]
    with directory.writing():
        for number in range(count):
            probe, label = probes[number % len(probes)], LABELS[number % len(LABELS)]
            cutout = probe.cutout
            record = Record(label, label, False, False, 1e9 + number, (), cutout.px_per_mm, (0, 0), probe.signature)
            directory.file(f"{number:08x}", Review.NONE).write_bytes(encode(record, cutout.picture))


def _add_until_killed(path: Path, first_seed: int, reports: Connection) -> None:
    reports.send(None)
    folder = WorldFolder(path)
    for seed in range(first_seed, first_seed + 1000):
        for strokes in (UNFINISHED, STROKES):
            folder.submit(scribble(seed, strokes))
            reports.send((seed, strokes))


def killed_rounds(path: Path, rounds: int, seed: int = 0) -> Iterator[dict[int, int]]:
    """After each kill: the number of strokes that was last reported for each drawing so far."""
    context, rng = multiprocessing.get_context("forkserver"), np.random.default_rng(seed)
    context.set_forkserver_preload(PRELOADED)
    confirmed: dict[int, int] = {}
    for _ in range(rounds):
        pipes, first_seed = [context.Pipe(duplex=False) for _ in range(2)], max(confirmed, default=0)
        writers = [context.Process(target=_add_until_killed, args=(path, first_seed, end)) for _, end in pipes]
        for writer, (reports, _) in zip(writers, pipes, strict=True):
            writer.start()
            reports.recv()
        for _ in range(rng.integers(4)):  # so that there is progress on a slow machine too
            if (reports := pipes[0][0]).poll(60):
                drawing, strokes = reports.recv()
                confirmed[drawing] = max(confirmed.get(drawing, 0), strokes)
        for writer, (reports, _) in zip(writers, pipes, strict=True):
            time.sleep(rng.uniform(0, 0.25))
            assert writer.is_alive(), "a writer failed"
            writer.kill()
            writer.join()
            while reports.poll():
                drawing, strokes = reports.recv()
                confirmed[drawing] = max(confirmed.get(drawing, 0), strokes)
        yield confirmed


def faults(path: Path, confirmed: dict[int, int]) -> list[str]:
    folder, stored, times = WorldFolder(path), {}, Counter()
    for entry in folder.entries():
        folder.cutout(entry.id)
        drawing, stored[drawing] = map(int, entry.label.split())
        times[drawing] += 1
    lost = [f"{drawing} is lost" for drawing, strokes in confirmed.items() if stored.get(drawing, 0) < strokes]
    return lost + [f"{drawing} is there {count} times" for drawing, count in times.items() if count > 1]


@app.command()
def kill(rounds: int = 100) -> None:
    with tempfile.TemporaryDirectory() as folder:
        found: set[str] = set()
        for confirmed in killed_rounds(Path(folder), rounds):
            found.update(faults(Path(folder), confirmed))
        print(f"{2 * rounds} kills, {len(confirmed)} drawings confirmed, {len(found)} faults", *sorted(found), sep="\n")


@app.command()
def size(frames: int = 150) -> None:
    for count in (40, 2000):
        with tempfile.TemporaryDirectory() as name:
            write_world(path := Path(name), count)
            began = time.perf_counter()
            (folder := WorldFolder(path)).entries()
            listed = time.perf_counter()
            folder.submit(replace(scribble(count), label=None))
            adding_s = time.perf_counter() - listed
            print(f"{count:,} drawings: listed in {listed - began:.3f} s, one more in {adding_s:.2f} s")
            for shown in (1, frames):
                command = ["arsketch", "world", name, "--headless", "--frames", str(shown)]
                cost, _ = run_module(command, Path.cwd(), dict(os.environ))
                print(
                    f"  {shown} frames: {cost.wall_s:.2f} s, {cost.processor_s:.2f} s of CPU, {cost.memory_mb:.0f} MB"
                )


@app.command()
def unfit(data: Path, each: int = 8) -> None:
    from arsketch.lab.quickdraw import parse_strokes, read_strokes

    files = [path for path in sorted(data.glob("quickdraw/*.ndjson")) if not suits_kids(path.stem)]
    lines = [line for path in files for line in path.read_text().splitlines()[-each:]]
    kinds = {
        ", ".join(path.stem for path in files): (read_strokes(parse_strokes(line, "quickdraw")) for line in lines),
        "children-paper": map(read_picture, sorted(data.glob("children-paper/[a-z]*/*"))[::3]),
    }
    for kind, drawings in kinds.items():
        held = [prepare(drawing, None).unfit for drawing in drawings if drawing]
        print(f"{kind}: {sum(held)} of {len(held)} held")


if __name__ == "__main__":
    app()
