"""Slow work, done off the frame loop and handed back to it."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

T = TypeVar("T")

PATIENCE_S = 5.0

# live: nothing waits, and an answer is taken when it is ready.
# paced: the loop waits for each answer when it is due, so a file gives the same pictures on any machine.
# batch: the same pictures as paced, but work is finished between frames and never beside one.
Timing = Literal["live", "paced", "batch"]


@dataclass(eq=False)
class Job:
    work: Callable[[], Any]
    then: Callable[[Any], None]
    failed: Callable[[BaseException], None]
    due: float
    vital: bool
    future: Future = field(default_factory=Future)

    def let_go(self) -> None:
        """Its callbacks may refer back to it, and such a ring would keep its frames until a rare full collection."""
        self.then = self.failed = lambda _: None


class Jobs:
    """One worker thread that does jobs in order. Only `work` runs on it; answers arrive in `deliver`."""

    def __init__(self, timing: Timing) -> None:
        self.timing = timing
        self.stopping = threading.Event()
        self._unsent: list[Job] = []
        self._open: list[Job] = []
        self._queue: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._do_jobs, daemon=True)
        self._thread.start()

    def add(
        self,
        work: Callable[[], T],
        then: Callable[[T], None],
        failed: Callable[[BaseException], None],
        due: float,
        vital: bool = False,
    ) -> Job:
        """Unless timing is live, the answer is delivered on the first frame after the time `due`.

        Vital work, such as storing a lesson, is done even if the job is dropped, and its failure is still told.
        """
        job = Job(work, then, failed, due, vital)
        self._unsent.append(job)
        self._open.append(job)
        return job

    def drop(self, job: Job | None) -> None:
        """Its answer is no longer wanted."""
        if job and job.vital:
            job.then = lambda _: None
        elif job in self._open:
            job.future.cancel()
            self._open.remove(job)
            job.let_go()

    def send(self) -> None:
        """Start the jobs that were added. Called between frames, so that they do not slow their own frame."""
        for job in self._unsent:
            self._queue.put(job)
        self._unsent.clear()

    def settle(self, time: float) -> None:
        """After the frame at `time`: start new jobs, and wait for those that the timing says to."""
        self.send()
        for job in self._open:
            if self.timing == "batch" or (self.timing == "paced" and job.due <= time):
                self.wait_for(job)

    def wait_for(self, job: Job) -> None:
        while not job.future.done() and not self.stopping.is_set():
            wait([job.future], timeout=0.1)

    def deliver(self, last_time: float) -> None:
        """Before a frame: hand over the answers that are in. `last_time` is the previous frame's."""
        for job in list(self._open):
            if job in self._open and job.future.done() and (self.timing == "live" or job.due <= last_time):
                self._open.remove(job)
                if error := job.future.exception():
                    job.failed(error)
                else:
                    job.then(job.future.result())
                job.let_go()

    def close(self, patience_s: float = PATIENCE_S) -> None:
        """Give the jobs that were asked for, such as saving a file, a few seconds to finish."""
        self.send()
        self._queue.put(None)
        self._thread.join(patience_s)

    def _do_jobs(self) -> None:
        while job := self._queue.get():
            if job.future.set_running_or_notify_cancel():
                try:
                    job.future.set_result(job.work())
                except BaseException as error:
                    job.future.set_exception(error)
