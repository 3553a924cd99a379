"""How a visit is paced, and what is noted of a process during it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import cv2
import numpy as np
import psutil

from benchmarks.everything.measure import process_tree
from benchmarks.soak.scenes import desk

PATIENCE_S = 30.0  # a visitor who has no model by then goes away
SETTLING_S = 1.5  # after the last model has appeared, for it to grow and to join the world
TIMED_FRAMES = 20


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

    @contextmanager
    def timing(self, part: str, process: psutil.Process) -> Iterator[None]:
        """Of a block with `TIMED_FRAMES` frames."""
        reference_ms, before = _reference_ms(), sum(process.cpu_times()[:2])
        yield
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


def wait_for_models(count_models: Callable[[], int]) -> int:
    """Calls it, which shows one frame, five times a second until no more models come. Returns their number."""
    models, deadline = 0, time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline:
        time.sleep(0.2)
        if (count := count_models()) != models:
            models, deadline = count, time.monotonic() + (SETTLING_S if count else PATIENCE_S)
    return models
