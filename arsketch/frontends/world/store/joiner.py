"""Adds the drawings of a live session to a world."""

import queue
import weakref
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from arsketch.errors import ArsketchError
from arsketch.frontends.world.store.folder import Entry, WorldFolder
from arsketch.frontends.world.store.matching import Probe
from arsketch.frontends.world.store.photographs import is_solid_photograph
from arsketch.frontends.world.store.submission import prepare_result
from arsketch.live.events import Event, ModelAppeared
from arsketch.live.jobs import Job, Worker
from arsketch.scene import Result, Scene

REMEMBER_S = 300.0  # a drawing that the teacher removed stays out until its sheet has been away this long
MAX_REMEMBERED = 24
CLOSE_TIMEOUT_S = 30.0


@dataclass(eq=False)
class _Offer:
    """A drawing that was offered to the world. It has a `probe` once it is known to be there."""

    last_seen: float
    probe: Probe | None = None


class WorldJoiner:
    """Call `update` after each frame, and `close` at the end. All slow work is done on a thread of its own.

    Several sessions may share one, from any threads, if their times are on one clock. With `blocking`, `update` waits
    for that work, so that a file gives the same pictures on any machine.
    """

    def __init__(self, folder: WorldFolder, blocking: bool = False) -> None:
        self._folder, self._blocking = folder, blocking
        self._worker = Worker()
        self._offers: weakref.WeakKeyDictionary[Result, _Offer] = weakref.WeakKeyDictionary()
        self._recent: deque[_Offer] = deque(maxlen=MAX_REMEMBERED)  # used on the worker only
        self._outcomes: queue.SimpleQueue[Entry | ArsketchError] = queue.SimpleQueue()

    def update(self, events: Iterable[Event], scene: Scene, time: float) -> list[Entry | ArsketchError]:
        """Returns what has been stored since the last call, and the errors for what could not be."""
        for one in scene.objects:
            if offer := self._offers.get(one.result):
                offer.last_seen = time
        for event in events:
            if isinstance(event, ModelAppeared):
                offer = self._offers[event.object.result] = _Offer(time)
                self._worker.submit(job := Job(partial(self._join, event.object.result, offer), due=time))
                if self._blocking:
                    job.future.result()
        return self._take_outcomes()

    def close(self) -> list[Entry | ArsketchError]:
        """Wait for the drawings that are still to be stored. Returns as `update` does."""
        self._worker.close(CLOSE_TIMEOUT_S)
        return self._take_outcomes()

    def _join(self, result: Result, offer: _Offer) -> None:
        recent = [one.probe for one in self._recent if one.probe and offer.last_seen - one.last_seen < REMEMBER_S]
        try:
            if result.drawing.on_plain_page and is_solid_photograph(result.drawing):
                return
            submission = prepare_result(result)
            if entry := self._folder.submit(submission, recent=recent):
                self._outcomes.put(entry)
        except Exception as error:  # nobody waits for this job, so nothing else would report it
            self._outcomes.put(ArsketchError(f"The drawing did not join the world. {error}"))
        else:
            offer.probe = submission.probe
            self._recent.append(offer)

    def _take_outcomes(self) -> list[Entry | ArsketchError]:
        outcomes = []
        try:
            while True:
                outcomes.append(self._outcomes.get_nowait())
        except queue.Empty:
            return outcomes
