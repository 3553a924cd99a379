"""Slow work, done on a worker thread, with its answers handed back to the frame loop."""

import atexit
import queue
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal

# live: nothing waits, and an answer is taken when it is ready.
# paced: the loop waits for each answer when it is due, so a file gives the same pictures on any machine.
# batch: the same pictures as paced, but work is finished between frames and never during one.
Timing = Literal["live", "paced", "batch"]

OnError = Callable[[BaseException], None]


def _ignore(_: object) -> None:
    pass


@dataclass(eq=False)
class Job:
    """`work` runs on the worker, and the callbacks in the frame loop.

    Unless timing is live, the answer is delivered on the first frame after the time `due`. An `essential` job, such
    as storing a taught category, is done even if it is cancelled, and its failure is still reported.

    With `on_item`, the work returns an iterator. Each item is delivered as it comes or, unless timing is live, all
    at once. Then `on_done` gets their number.
    """

    work: Callable[[], Any]
    due: float
    on_done: Callable[[Any], None] = _ignore
    on_error: OnError = _ignore
    essential: bool = False
    on_item: Callable[[Any], None] | None = None
    future: Future = field(default_factory=Future)
    items: deque = field(default_factory=deque)  # that are yet to be delivered
    abandoned: bool = False

    def run(self) -> None:
        if self.future.set_running_or_notify_cancel():
            try:
                self.future.set_result(self._collect(self.work()) if self.on_item else self.work())
            except BaseException as error:
                self.future.set_exception(error)
        del self.work  # it may hold camera frames, and the job may be referred to for much longer

    def _collect(self, items: Iterable[Any]) -> int:
        count = 0
        for item in items:
            self.items.append(item)
            count += 1
            if self.abandoned:
                break
        return count


EXIT_TIMEOUT_S = 20.0


class Worker:
    """A thread that runs jobs in order, from the first that it is given.

    It is a daemon, which ThreadPoolExecutor's threads are not, so a stuck job cannot keep the process alive. Exit
    still waits a while for it: Python aborts if it ends a thread that is inside ONNX Runtime.
    """

    def __init__(self) -> None:
        self._queue: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run_jobs, name="worker", daemon=True)
        self._starting = threading.Lock()

    def submit(self, job: Job) -> None:
        self._queue.put(job)
        with self._starting:
            if self._thread.ident is None:
                atexit.register(self.close, EXIT_TIMEOUT_S)
                self._thread.start()

    def close(self, timeout_s: float | None) -> None:
        """Wait this long for the jobs that were submitted."""
        self._queue.put(None)
        if self._thread.is_alive():
            self._thread.join(timeout_s)

    def _run_jobs(self) -> None:
        while job := self._queue.get():
            job.run()
        atexit.unregister(self.close)


@contextmanager
def short_gil_switch_interval() -> Iterator[None]:
    """By default a busy worker keeps the GIL for 5 ms, and would stall the frame loop after each array call."""
    default = sys.getswitchinterval()
    sys.setswitchinterval(0.0002)
    try:
        yield
    finally:
        sys.setswitchinterval(default)


class JobQueue:
    """One session's jobs on a worker that others may share. Set `stopping`, from any thread, to end its waits."""

    def __init__(self, worker: Worker, timing: Timing) -> None:
        self.timing = timing
        self.stopping = threading.Event()
        self._worker = worker
        self._unsubmitted: list[Job] = []
        self._undelivered: list[Job] = []

    def __contains__(self, job: Job | None) -> bool:
        """Whether its answer is still to come."""
        return job in self._undelivered

    def add(self, job: Job) -> Job:
        """The job starts after this frame, so that it does not slow the frame that asked for it."""
        self._unsubmitted.append(job)
        self._undelivered.append(job)
        return job

    def cancel(self, job: Job) -> None:
        if job.essential:
            job.on_done = _ignore
        elif job in self:
            job.future.cancel()
            job.abandoned = True
            self._undelivered.remove(job)

    def submit(self) -> None:
        for job in self._unsubmitted:
            self._worker.submit(job)
        self._unsubmitted.clear()

    def end_frame(self, time: float) -> None:
        """After the frame at `time`: start new jobs, and wait for those that the timing says to."""
        self.submit()
        for job in self._undelivered:
            if self.timing == "batch" or (self.timing == "paced" and job.due <= time):
                self.wait_for(job)

    def wait_for(self, job: Job) -> None:
        while not job.future.done() and not self.stopping.is_set():
            wait([job.future], timeout=0.1)

    def deliver(self, last_time: float) -> None:
        """Before a frame: call back for the jobs that have ended. `last_time` is the previous frame's."""
        for job in list(self._undelivered):
            if self.timing != "live" and job.due > last_time:
                continue
            ended = job.future.done()  # asked first, or the last items could be missed
            while job.on_item and job.items and job in self:
                job.on_item(job.items.popleft())
            if ended and job in self:
                self._undelivered.remove(job)
                if error := job.future.exception():
                    job.on_error(error)
                else:
                    job.on_done(job.future.result())


class JobSlot:
    """Holds at most one job: starting another cancels the one before."""

    def __init__(self, jobs: JobQueue, on_error: OnError) -> None:
        self._jobs, self._on_error = jobs, on_error
        self._job: Job | None = None
        self._status: str | None = None

    @property
    def running(self) -> bool:
        return self._job in self._jobs

    @property
    def status(self) -> str | None:
        """What the window says while the job runs."""
        return self._status if self.running else None

    def start(
        self,
        work: Callable[[], Any],
        on_done: Callable[[Any], None],
        due: float,
        status: str | None = None,
        essential: bool = False,
        on_item: Callable[[Any], None] | None = None,
    ) -> None:
        self.cancel()
        self._job, self._status = self._jobs.add(Job(work, due, on_done, self._on_error, essential, on_item)), status

    def cancel(self) -> None:
        if self._job:
            self._jobs.cancel(self._job)
        self._job = None
