"""A soak test of a booth, faster than real time: `python -m benchmarks.soak DATA`.

The real `arsketch run` watches a loopback MJPEG stream of simulated visitors, one for each of the 250 models, lap
after lap, and the stream is cut now and then. Each frame is sent when the last one has been logged, so every lap is
the same work, and its CPU time can be compared on a busy machine. DATA holds `tu-berlin/train`. Linux and macOS only.
"""

import itertools
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np
import psutil
import typer

from benchmarks.soak_scenes import SIZE, Visitor, desk, load_visitors
from tests.live.support import mjpeg, serving

VISIT = 100  # frames
ARRIVES, PRESSES, SETTLED = 8, 35, 75  # the frames of a visit; from the last, the model stands fully grown
CUT_AT = 4
CUTS = ("drop", "half a picture", "busy for 2 s", "stall")
PHOTO_EVERY, CLIP_EVERY = 10, 50  # visits
WARM_UP = 0.2  # of the first lap
GROWING_S = 0.5
MAX_DRIFT = 0.05


@dataclass
class Visit:
    right: bool = False
    memory_mb: float = 0
    frame_cpu_ms: float = 0  # of the whole process, with the model standing
    visit_cpu_ms: float = 0
    frame_wall_ms: float = 0
    reference_task_ms: float = 0
    handles: int = 0
    threads: int = 0


@dataclass
class Camera:
    """Sends the picture that is due when it is asked for one, or after a while unasked."""

    visitors: list[Visitor]
    cuts: dict[int, str]  # by frame
    logged: int = 0
    asked: threading.Event = field(default_factory=threading.Event)
    connections: int = 0
    busy_until: float = 0

    def respond(self, request, stopped: threading.Event) -> None:
        if time.monotonic() < self.busy_until:
            return request.send_error(503)
        self.connections += 1
        mjpeg(lambda: self._pictures(request, stopped), fps=1e6)(request, stopped)

    def _pictures(self, request, stopped: threading.Event):
        while not (due := [frame for frame in self.cuts if frame <= self.logged]):
            visit, frame = divmod(self.logged, VISIT)
            frames = self.visitors[visit % len(self.visitors)].frames
            yield frames[frame % len(frames)] if frame >= ARRIVES else desk()
            self.asked.wait(0.25)
            self.asked.clear()
        cut = self.cuts.pop(due[0])
        if cut == "half a picture":
            request.wfile.write(b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: 99999\r\n\r\n" + desk()[:999])
        elif cut == "busy for 2 s":
            self.busy_until = time.monotonic() + 2
        elif cut == "stall":
            stopped.wait(20)


def presses(visits: int) -> list[str]:
    keys = []
    for visit in range(visits):
        start = visit * VISIT
        keys += [(start, "c"), (start + PRESSES, "space")]
        keys += [(start + 60, "p")] * (visit % PHOTO_EVERY == 0)
        keys += [(start + 45, "v"), (start + 65, "v")] * (visit % CLIP_EVERY == 0)
    return [f"--press={frame}:{key}" for frame, key in keys]


def reference_task_ms() -> float:
    """The CPU time of a fixed task, which tells how fast a shared machine is just now."""
    began = time.thread_time()
    for _ in range(2):
        cv2.GaussianBlur(cv2.imdecode(np.frombuffer(desk(), np.uint8), cv2.IMREAD_COLOR), (7, 7), 0)
        sum(number * number for number in range(10_000))
    return 1000 * (time.thread_time() - began)


def watch(app: psutil.Popen, camera: Camera, count: int) -> list[Visit]:
    """Follows the log, and paces the camera."""

    def cpu_ms() -> float:
        return 1000 * sum(app.cpu_times()[:2])

    visits: list[Visit] = []
    for line in itertools.islice(app.stdout, count * VISIT):
        record = json.loads(line)
        number, frame = divmod(record["frame"], VISIT)
        if frame == 0:
            visit, began, totals, shown_at = Visit(), cpu_ms(), [], None
        if frame > PRESSES and shown_at is None:
            if record["label"]:
                shown_at = time.monotonic()
            else:  # a live app does not wait for its answer, so the camera slows down until it has come
                time.sleep(0.04 * (frame - PRESSES))
        if frame == SETTLED - 1:
            time.sleep(max((shown_at or 0) + GROWING_S - time.monotonic(), 0))
            settled = cpu_ms()
        if frame >= SETTLED:
            totals.append(record["ms"]["total"])
        if frame == VISIT - 1:
            visit.right = (
                bool(record["rvec"]) and record["label"] == camera.visitors[number % len(camera.visitors)].label
            )
            visit.frame_cpu_ms, visit.visit_cpu_ms = (cpu_ms() - settled) / len(totals), cpu_ms() - began
            visit.memory_mb, visit.frame_wall_ms = app.memory_info().rss / 1e6, float(np.median(totals))
            visit.handles, visit.threads, visit.reference_task_ms = (
                app.num_fds(),
                app.num_threads(),
                reference_task_ms(),
            )
            visits.append(visit)
            if len(visits) % 25 == 0:
                print(f"{len(visits)} visits, {visit.memory_mb:.1f} MB, {cpu_ms() / 1000:.0f} s", file=sys.stderr)
        camera.logged = record["frame"] + 1
        camera.asked.set()
    return visits


def report(visits: list[Visit], models: int) -> bool:
    """Prints each lap, without the visitors who warm the first one up. True if nothing has grown."""
    laps = [visits[start + round(WARM_UP * models) : start + models] for start in range(0, len(visits), models)]

    def mean(name: str) -> np.ndarray:
        return np.array([np.mean([getattr(visit, name) for visit in lap]) for lap in laps])

    rows = {
        "Resident memory, MB": mean("memory_mb"),
        "CPU a frame with a model, ms": mean("frame_cpu_ms"),
        "The same, relative to the reference task": mean("frame_cpu_ms")
        / mean("reference_task_ms")
        * mean("reference_task_ms")[0],
        "CPU a visit, ms": mean("visit_cpu_ms"),
        "Reference task, ms": mean("reference_task_ms"),
        "The log's total, ms": mean("frame_wall_ms"),
        "Open files": mean("handles"),
        "Threads": mean("threads"),
    }
    print(f"| Lap | {' | '.join(str(lap + 1) for lap in range(len(laps)))} | Change |\n{'|---' * (len(laps) + 2)}|")
    drift = {name: values[-1] / values[0] - 1 for name, values in rows.items()}
    for name, values in rows.items():
        print(f"| {name} | {' | '.join(f'{value:.2f}' for value in values)} | {drift[name]:+.1%} |")
    return max(drift["Resident memory, MB"], drift["The same, relative to the reference task"]) <= MAX_DRIFT


def main(
    data: Path,
    laps: int = 4,
    models: int = 250,
    cuts: int = 20,
    window: bool = typer.Option(False, help="Open the window, which also brings the running guess."),
    cache: Path = typer.Option(Path("runs/soak"), help="Where the visitors' pictures are kept."),  # noqa: B008
) -> None:
    cv2.setNumThreads(1)
    visitors, count = load_visitors(data, cache, models), laps * models
    cut_visits = np.linspace(0, count, cuts + 2)[1:-1].astype(int)
    camera = Camera(visitors, {visit * VISIT + CUT_AT: cut for visit, cut in zip(cut_visits, itertools.cycle(CUTS))})
    with tempfile.TemporaryDirectory() as folder, serving(camera.respond) as host:
        options = ["--source", f"http://me:hunter2@{host}/video", "--log", "/dev/stdout", "--save-dir", "kept"]
        command = [sys.executable, "-m", "arsketch", "run", *options, *["--headless"] * (not window), *presses(count)]
        with Path(folder, "messages").open("w+") as messages:
            environment = os.environ | {"ARSKETCH_DATA": folder}
            app = psutil.Popen(command, stdout=subprocess.PIPE, stderr=messages, cwd=folder, env=environment)
            try:
                visits = watch(app, camera, count)
            finally:
                if app.poll() is None:
                    app.terminate()
                app.communicate()
            messages.seek(0)
            said = messages.read()
        kept = Counter(path.suffix for path in Path(folder).glob("kept/*"))
    unusual = [line for line in said.splitlines() if not line.startswith(("Saved", "Waiting for", "Pictures come"))]
    right = [number % models for number, visit in enumerate(visits) if visit.right]
    print(
        f"{camera.logged:,} frames of {SIZE[0]} × {SIZE[1]}; {len(right):,} of {count:,} visits showed their model, "
        f"{len(set(right))} different ones; {camera.connections - 1} reconnections after {cuts} cuts; "
        f"{kept['.jpg']} photos and {kept['.mp4']} clips; exit status {app.returncode}.",
        *unusual,
        sep="\n",
    )
    whole = len(visits) == count and app.returncode == 0 and "hunter2" not in said
    passed = whole and report(visits, models) and len(set(right)) == models
    print("Passed." if passed else "Failed.")
    raise typer.Exit(0 if passed else 1)


if __name__ == "__main__":
    typer.run(main)
