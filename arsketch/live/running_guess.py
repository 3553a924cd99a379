"""The running guess: a quick recognition, repeated now and then while nothing else is asked of the worker."""

from functools import partial

from arsketch.live.engine import Engine
from arsketch.live.jobs import JobQueue, JobSlot
from arsketch.live.pages.frame_history import FrameHistory
from arsketch.live.pipeline import quick_guess

DELAY_S = 0.25  # in a file, a guess appears this long after its frame
PAUSE_FACTOR = 2.0  # the pause after a guess is this many times as long as the guess took
MIN_PAUSE_S, MAX_PAUSE_S = 0.4, 3.0


class RunningGuess:
    def __init__(self, engine: Engine, jobs: JobQueue) -> None:
        self.label: str | None = None
        self._engine = engine
        # A failure needs no message: a capture would fail too, and report it.
        self._slot = JobSlot(jobs, on_error=lambda _: self._set_label(None))
        self._started_at: float | None = None
        self._next_at = 0.0

    def update(self, history: FrameHistory, time: float) -> None:
        if self._slot.running:
            return
        if self._started_at is not None:
            self._next_at = time + min(max(PAUSE_FACTOR * (time - self._started_at), MIN_PAUSE_S), MAX_PAUSE_S)
            self._started_at = None
        if time >= self._next_at:
            self._started_at = time
            self._slot.start(partial(quick_guess, self._engine, history.frames), self._set_label, time + DELAY_S)

    def reset(self) -> None:
        self._slot.cancel()
        self._started_at = self.label = None

    def _set_label(self, label: str | None) -> None:
        self.label = label
