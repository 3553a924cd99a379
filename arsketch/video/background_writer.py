"""Writes files beside the frame loop, so that a slow or full disk never holds up the show."""

import queue
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Semaphore

from arsketch.errors import ArsketchError

MAX_WAITING = 12  # pictures


class Problem(str):
    """TriggerEvent of a failure."""


class BackgroundWriter:
    """Does tasks in order on a thread of its own. What a task returns or raises becomes news.

    When too many pictures are waiting, `offer` drops the next, or with `patient` waits for room.
    """

    def __init__(self, patient: bool = False) -> None:
        self._patient = patient
        self._thread = ThreadPoolExecutor(1, "scribe")
        self._room = Semaphore(MAX_WAITING)
        self._news: queue.SimpleQueue[str] = queue.SimpleQueue()

    def do(self, task: Callable[[], str | None]) -> None:
        self._thread.submit(self._attempt, task)

    def offer(self, task: Callable[[], str | None]) -> bool:
        """Whether the task, which holds a picture, was taken."""
        taken = self._room.acquire(blocking=self._patient)
        if taken:
            self._thread.submit(self._attempt, task).add_done_callback(lambda _: self._room.release())
        return taken

    def tell(self, news: str) -> None:
        self._news.put(news)

    def news(self) -> list[str]:
        """What has happened since the last call. A failure is a `Problem`."""
        return [self._news.get() for _ in range(self._news.qsize())]

    def close(self) -> None:
        """Finish the tasks that were taken."""
        self._thread.shutdown()

    def _attempt(self, task: Callable[[], str | None]) -> None:
        try:
            if news := task():
                self.tell(news)
        except ArsketchError as error:
            self.tell(Problem(error))
        except Exception as error:
            self.tell(Problem(f"Saving did not work ({type(error).__name__}: {error}). Try again."))
