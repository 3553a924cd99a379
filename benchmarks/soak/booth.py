"""The real `arsketch run --booth`, and the network camera that it watches."""

import itertools
import json
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil

from benchmarks.soak.readings import Readings, fill_stage, wait_for_models
from benchmarks.soak.scenes import Visitor, desk
from tests.live.support import mjpeg, serving

CUTS = ("drop", "half a picture", "busy for 2 s", "stall")
PASSWORD = "hunter2"
NOBODY_S = 2.0  # long enough for the booth to forget the sheet, and to show the world
SILENCE_S = 120.0
# Every so many frames somebody presses these keys, each so many frames later: a photo, a model, inflation and a clip.
PRESSES = {701: [(0, "p")], 1103: [(0, "s")], 307: [(0, "d")], 3001: [(0, "v"), (20, "v")]}
MAX_FRAMES_A_VISIT = 120


class Camera:
    """Sends its `picture` when it is asked to, or after a while unasked."""

    def __init__(self) -> None:
        self.picture, self.asked = desk(), threading.Event()
        self.cut: str | None = None
        self.connections, self._busy_until = 0, 0.0

    def respond(self, request: Any, stopped: threading.Event) -> None:
        if time.monotonic() < self._busy_until:
            return request.send_error(503)
        self.connections += 1
        mjpeg(lambda: self._pictures(request, stopped), fps=1e6)(request, stopped)

    def _pictures(self, request: Any, stopped: threading.Event) -> Iterator[bytes]:
        while not self.cut:
            yield self.picture
            self.asked.wait(0.4)
            self.asked.clear()
        cut, self.cut = self.cut, None
        if cut == "half a picture":
            request.wfile.write(b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: 99999\r\n\r\n" + desk()[:999])
        elif cut == "busy for 2 s":
            self._busy_until = time.monotonic() + 2
        elif cut == "stall":
            stopped.wait(20)


class Booth:
    """Each frame is sent once the last has been logged, so that a busy machine drops none."""

    def __init__(self, process: psutil.Popen, camera: Camera) -> None:
        self.process, self.camera, self.frames = process, camera, 0
        self._log: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._follow_log, daemon=True).start()

    def visit(self, visitor: Visitor) -> Readings:
        readings, swaying = Readings(visitor.kind), itertools.cycle(visitor.swaying)
        readings.models = wait_for_models(lambda: len(self._show(next(swaying))["objects"]))
        for part, frames in (("models", swaying), ("hand", itertools.cycle(visitor.reaching))):
            readings.time_frames(part, self.process, self._show, frames)
        for _ in range(10):
            self._show(desk())
            time.sleep(NOBODY_S / 10)
        readings.time_frames("world", self.process, self._show, itertools.repeat(desk()))
        readings.note_resources(self.process)
        return readings

    def fill_stage(self) -> None:
        fill_stage(self.process, lambda: self._show(desk()))

    def _show(self, picture: bytes) -> dict[str, Any]:
        """Returns the log's newest line."""
        self.camera.picture = picture
        self.camera.asked.set()
        line = self._log.get(timeout=SILENCE_S)
        while not self._log.empty():
            line = self._log.get()
        if not line:
            raise EOFError("The booth has stopped.")
        record = json.loads(line)
        self.frames = record["frame"] + 1
        return record

    def _follow_log(self) -> None:
        for line in itertools.chain(self.process.stdout, [b""]):
            self._log.put(line)


@contextmanager
def running_booth(world: Path, visits: int, window: bool, **popen: Any) -> Iterator[Booth]:
    """What visitors save goes beside the world, in `kept`."""
    camera = Camera()
    presses = [
        f"--press={frame + later}:{key}"
        for every, keys in PRESSES.items()
        for frame in range(every, visits * MAX_FRAMES_A_VISIT, every)
        for later, key in keys
    ]
    with serving(camera.respond) as host:
        options = ["--source", f"http://me:{PASSWORD}@{host}/video", "--log", "/dev/stdout", "--world", str(world)]
        options += ["--save-dir", str(world.with_name("kept")), *["--headless"] * (not window), *presses]
        process = psutil.Popen(
            [sys.executable, "-m", "arsketch", "run", "--booth", *options], stdout=subprocess.PIPE, **popen
        )
        try:
            yield Booth(process, camera)
        finally:
            if process.poll() is None:
                process.terminate()
            process.wait()
