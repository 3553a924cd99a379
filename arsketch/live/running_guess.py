"""The running guess, made quietly now and then while the worker has nothing better to do."""

from arsketch.live.engine import Engine
from arsketch.live.frame_history import View
from arsketch.live.jobs import Job, Jobs

TAKES_S = 0.25  # in a file, a guess appears this long after its frame
REST = 2.0  # the worker rests this many times as long as the last guess took
REST_RANGE_S = (0.4, 3.0)


class RunningGuess:
    def __init__(self, engine: Engine, jobs: Jobs) -> None:
        self._engine, self._jobs = engine, jobs
        self.label: str | None = None
        self._job: Job | None = None
        self._asked: float | None = None
        self._next = 0.0

    def follow(self, views: list[View], time: float) -> None:
        if self._job:
            return
        if self._asked is not None:
            shortest, longest = REST_RANGE_S
            self._next = time + min(max(REST * (time - self._asked), shortest), longest)
            self._asked = None
        if time >= self._next:
            self._asked = time
            # A failure here is not worth a message: space will meet it too, and say so.
            self._job = self._jobs.add(
                lambda: self._guess(views), self._take, lambda _: self._take(None), time + TAKES_S
            )

    def forget(self) -> None:
        self._jobs.drop(self._job)
        self._job = self._asked = self.label = None

    def _guess(self, views: list[View]) -> str | None:
        guesses = self._engine.recognize(self._engine.read(views)).guesses
        return guesses[0].label if guesses else None

    def _take(self, label: str | None) -> None:
        self._job, self.label = None, label
