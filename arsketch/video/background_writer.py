"""Writes files on a thread of its own, so that a slow or full disk never holds up the frame loop."""

import queue
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Semaphore

from arsketch.errors import ArsketchError

MAX_QUEUED_PICTURES = 12

Task = Callable[[], None]


class BackgroundWriter:
    """Runs tasks in order. What a task raises becomes a message for the user.

    When too many pictures are queued, `offer` drops the next one, or with `blocking` waits for room.
    """

    def __init__(self, blocking: bool = False) -> None:
        self._blocking = blocking
        self._executor = ThreadPoolExecutor(1, "writer")
        self._free_slots = Semaphore(MAX_QUEUED_PICTURES)
        self._failures: queue.SimpleQueue[str] = queue.SimpleQueue()

    def submit(self, task: Task) -> None:
        self._executor.submit(self._run, task)

    def offer(self, task: Task) -> bool:
        """Whether the task, which holds a picture, was queued."""
        queued = self._free_slots.acquire(blocking=self._blocking)
        if queued:
            self._executor.submit(self._run, task).add_done_callback(lambda _: self._free_slots.release())
        return queued

    def report(self, error: str) -> None:
        self._failures.put(error)

    def failures(self) -> list[str]:
        """Those that are new since the last call."""
        return [self._failures.get() for _ in range(self._failures.qsize())]

    def close(self) -> None:
        """Finish the tasks that are queued."""
        self._executor.shutdown()

    def _run(self, task: Task) -> None:
        try:
            task()
        except ArsketchError as error:
            self.report(str(error))
        except Exception as error:
            self.report(f"Saving did not work ({type(error).__name__}: {error}). Try again.")
