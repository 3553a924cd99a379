"""How a visit is paced, and what is noted of a process during it."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np
import psutil

from benchmarks.everything.measure import process_tree
from benchmarks.soak.scenes import desk

PATIENCE_S = 30.0  # a visitor who has no model by then goes away
SETTLING_S = 1.5  # after the last model has appeared, for it to grow and to join the world
TIMED_FRAMES, TIMED_FPS = 20, 15
IDLE_S = 3.0

Frames = Iterator[bytes]


@dataclass
class Readings:
    """`frame_ms` is the processor time of a frame in each part of the visit, and `reference_ms` of a fixed task."""

    kind: str
    models: int = 0
    frame_ms: dict[str, float] = field(default_factory=dict)
    reference_ms: dict[str, float] = field(default_factory=dict)
    memory_mb: float = 0
    files: int = 0
    threads: int = 0

    def time_frames(self, part: str, process: psutil.Process, show: Callable[[bytes], object], frames: Frames) -> None:
        """At a pace that a busy machine can keep, since some of the work is done by the clock and not by the frame."""
        reference_ms, before, began = _reference_ms(), sum(process.cpu_times()[:2]), time.monotonic()
        for number in range(TIMED_FRAMES):
            time.sleep(max(began + number / TIMED_FPS - time.monotonic(), 0))
            show(next(frames))
        self.frame_ms[part] = 1000 * (sum(process.cpu_times()[:2]) - before) / TIMED_FRAMES
        self.reference_ms[part] = (reference_ms + _reference_ms()) / 2

    def note_resources(self, process: psutil.Process) -> None:
        """With its workers'."""
        for member in process_tree(process):
            self.memory_mb += member.memory_info().rss / 1e6
            self.files += member.num_fds()
            self.threads += member.num_threads()


def _reference_ms() -> float:
    """Tells how fast a shared machine is just now."""
    began = time.thread_time()
    for _ in range(2):
        cv2.GaussianBlur(cv2.imdecode(np.frombuffer(desk(), np.uint8), cv2.IMREAD_COLOR), (7, 7), 0)
        sum(number * number for number in range(10_000))
    return 1000 * (time.thread_time() - began)


def fill_stage(process: psutil.Process, show_world: Callable[[], object]) -> None:
    """Shows the world until the process's workers have had nothing to inflate for a while, or for a minute's work."""
    spent_s, busy_at = 0.0, time.monotonic()
    while time.monotonic() < busy_at + IDLE_S and spent_s < 60:
        show_world()
        time.sleep(0.2)
        if (now_s := sum(worker.cpu_times().user for worker in process.children())) > spent_s:
            spent_s, busy_at = now_s, time.monotonic()


def wait_for_models(count_models: Callable[[], int]) -> int:
    """Calls it, which shows one frame, five times a second until no more models come. Returns their number."""
    models, deadline = 0, time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline:
        time.sleep(0.2)
        if (count := count_models()) != models:
            models, deadline = count, time.monotonic() + (SETTLING_S if count else PATIENCE_S)
    return models
