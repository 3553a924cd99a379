"""`python -m benchmarks.soak DATA`: a hands-free booth and a server that share a world. Linux and macOS only.

At the booth, simulated visitors show one thing, a scene, plain paper or a child's drawing, watch the models move, reach
for them, and go; then the world is shown. Its stream is cut now and then. Meanwhile as many scripted pages use the
server. The same visitors come lap after lap. Their last lap's drawings are erased just before, so that they join the
world anew, and its stage is always full.

The first lap warms up, and the last is compared with the second. A frame's processor time is taken relative to a fixed
task's, and its change is the median of each visitor's own. DATA holds `tu-berlin/validation`, `children-paper` and
`children-tablet`.
"""

import itertools
import os
import sys
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import cv2
import numpy as np
import psutil
import typer

from arsketch.frontends.world.stage.director import GUESTS, RESIDENTS
from arsketch.frontends.world.store import WorldFolder
from benchmarks.soak.booth import CUTS, PASSWORD, running_booth
from benchmarks.soak.browser import browse, show_world
from benchmarks.soak.readings import Readings, fill_stage
from benchmarks.soak.scenes import make_visitors
from benchmarks.web import processor_s
from benchmarks.web_clients import running_server
from benchmarks.world_store import write_world

MAX_DRIFT = 0.05
USUAL_MESSAGES = ("Saved", "Waiting for", "Pictures come")


class Turnover:
    """Erases what joined the world a lap ago."""

    def __init__(self, path: Path, lap: int) -> None:
        write_world(path, RESIDENTS + GUESTS)
        self._folder, self._lap = WorldFolder(path), lap
        self._known = {entry.id for entry in self._folder.entries()}
        self.joined: list[set[str]] = []  # during each visit

    def after_visit(self) -> None:
        self.joined.append({entry.id for entry in self._folder.entries()} - self._known)
        self._known |= self.joined[-1]
        for entry_id in self.joined[-self._lap] if len(self.joined) >= self._lap else ():
            self._folder.remove(entry_id)


def report(name: str, visits: list[Readings], lap: int) -> bool:
    """Prints the mean of each lap. True if neither memory nor frame time has grown."""

    def row(title: str, read: Callable[[Readings], float], compare: Callable[[Readings], float] | None = None) -> float:
        values, compared = (np.reshape([*map(one, visits)], (-1, lap)) for one in (read, compare or read))
        change = float(np.nanmedian(compared[-1] / compared[1])) - 1
        print(f"| {title} | {' | '.join(f'{mean:.1f}' for mean in np.nanmean(values, axis=1))} | {change:+.1%} |")
        return change

    laps = len(visits) // lap
    print(f"\n| {name}, lap | {' | '.join(str(one + 1) for one in range(laps))} | Change |\n{'|---' * (laps + 2)}|")
    changes = [row("Resident memory, MB", lambda visit: visit.memory_mb)]
    changes += [
        row(
            f"Processor time a frame, {part}, ms",
            lambda visit, part=part: visit.frame_ms.get(part, np.nan),
            lambda visit, part=part: visit.frame_ms.get(part, np.nan) / visit.reference_ms.get(part, np.nan),
        )
        for part in visits[0].frame_ms
    ]
    row("The fixed task, ms", lambda visit: np.mean([*visit.reference_ms.values()]))
    row("Open files", lambda visit: visit.files)
    row("Threads", lambda visit: visit.threads)
    missed = Counter(visit.kind for visit in visits if not visit.models)
    print(f"\n{sum(visit.models for visit in visits):,} models. Visits with none: {dict(missed) or 0}")
    return max(changes) <= MAX_DRIFT and not missed


def main(
    data: Path,
    laps: Annotated[int, typer.Option(min=3)] = 6,
    visitors: Annotated[int, typer.Option(help="In a lap, at each. The caches take 16 to fill.")] = 120,
    cuts: int = 20,
    window: Annotated[bool, typer.Option(help="Open the booth's window, which also brings the running guess.")] = False,
) -> None:
    cv2.setNumThreads(1)
    queue, count = make_visitors(data, 2 * visitors), laps * visitors
    cut_before = dict(zip(np.linspace(0, count, cuts + 2)[1:-1].astype(int), itertools.cycle(CUTS)))
    at_booth, at_server, began = [], [], time.monotonic()
    with TemporaryDirectory() as folder, Path(folder, "messages").open("a+") as messages:
        world = Path(folder, "world")
        turnover, popen = Turnover(world, visitors), {"stderr": messages, "env": os.environ | {"ARSKETCH_DATA": folder}}
        try:
            with (
                running_server("--world", str(world), **popen) as server,
                running_booth(world, count, window, **popen) as booth,
                server.client() as client,
                ThreadPoolExecutor(1) as pool,
            ):
                serving = psutil.Process(server.process.pid)
                filling = pool.submit(fill_stage, serving, lambda: show_world(client))
                booth.fill_stage()
                filling.result()
                for number in range(count):
                    turn, booth.camera.cut = number % visitors, cut_before.get(number)
                    page = pool.submit(browse, client, serving, queue[visitors + turn], turn)
                    at_booth.append(booth.visit(queue[turn]))
                    at_server.append(page.result())
                    turnover.after_visit()
                    megabytes = f"{at_booth[-1].memory_mb:.0f} and {at_server[-1].memory_mb:.0f} MB"
                    print(f"Visit {number + 1}: {megabytes}", file=sys.stderr)
                busy_s = processor_s(booth.process.pid) + processor_s(server.process.pid)
        finally:
            messages.seek(0)
            said = messages.read()
            print(*(line for line in said.splitlines() if not line.startswith(USUAL_MESSAGES)), sep="\n")
        kept = Counter(path.suffix for path in Path(folder).glob("kept/*"))
    statuses = booth.process.returncode, server.process.returncode
    print(
        f"{2 * count:,} visitors in {(time.monotonic() - began) / 60:.0f} minutes and {busy_s:.0f} s of processor time;"
        f" {booth.frames:,} frames at the booth; {sum(map(len, turnover.joined)):,} drawings joined the world;"
        f" {booth.camera.connections - 1} reconnections after {cuts} cuts; saved {dict(kept)}; exit statuses {statuses}"
    )
    steady = [report("Booth", at_booth, visitors), report("Server", at_server, visitors)]
    passed = all(steady) and not any(statuses) and PASSWORD not in said and "Traceback" not in said
    print("Passed." if passed else "Failed.")
    raise typer.Exit(0 if passed else 1)


if __name__ == "__main__":
    typer.run(main)
