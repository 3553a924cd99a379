"""The one piece of slow work that the user is waiting for."""

from collections.abc import Callable
from typing import TypeVar

from arsketch.live.jobs import Job, Jobs
from arsketch.live.notices import Notices

T = TypeVar("T")


class JobSlot:
    def __init__(self, jobs: Jobs, notices: Notices) -> None:
        self._jobs, self._notices = jobs, notices
        self.words: str | None = None  # what the window says meanwhile
        self._job: Job | None = None

    @property
    def running(self) -> bool:
        return self._job is not None

    def start(
        self, words: str | None, work: Callable[[], T], then: Callable[[T], None], due: float, vital: bool = False
    ) -> None:
        """Replace the errand before. A failure is reported, and ends only this errand."""

        def ending(action: Callable) -> Callable:
            def end(answer: object) -> None:
                if self._job is job:
                    self._job = self.words = None
                action(answer)

            return end

        self.cancel()
        job = self._jobs.add(work, ending(then), ending(self._notices.report), due, vital)
        self._job, self.words = job, words

    def cancel(self) -> None:
        self._jobs.drop(self._job)
        self._job = self.words = None
