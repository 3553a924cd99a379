"""One page that shows models: its session, and the work of answering its frames."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from arsketch.frontends.web import jpeg
from arsketch.frontends.web.limits import MAX_FRAMES_IN_FLIGHT, MAX_WAITING_ACTIONS, too_busy
from arsketch.frontends.web.messages import describe
from arsketch.frontends.web.scheduling import MainThread
from arsketch.live.controls.actions import Action
from arsketch.live.scene_drawing import SceneCompositor, draw_scene
from arsketch.live.session import Session, Update

MAX_STEP_S = 5.0  # a longer gap between two frames counts as this long, whatever the device's clock says


@dataclass(frozen=True)
class Answer:
    """`patch` is a JPEG, or empty, for the page to lay over its frame at the corner that `state` gives."""

    state: dict[str, Any]
    patch: bytes


class Visitor:
    """Either the page sends each frame, or there is one `backdrop` for all of them: (h, w, 3) uint8 BGR.

    Hold `turn` round each `step`. `on_update` is told of every frame.
    """

    def __init__(
        self,
        session: Session,
        compositor: SceneCompositor,
        main_thread: MainThread,
        backdrop: np.ndarray | None = None,
        on_update: Callable[[Update], None] | None = None,
    ) -> None:
        self.session, self.backdrop = session, backdrop
        self.turn = asyncio.Lock()
        self.size = (1, 1)  # of the last frame
        self.seen_at = time.monotonic()
        self.newest = -np.inf  # when the newest frame that has arrived was taken, by the device's clock
        self._compositor, self._main_thread, self._on_update = compositor, main_thread, on_update
        self._actions: deque[Action] = deque()
        self._taken_at: float | None = None
        self._in_flight = 0
        self._has_left = False

    @property
    def is_live(self) -> bool:
        return self.backdrop is None

    def act(self, action: Action) -> None:
        """It takes effect with the next frame."""
        if len(self._actions) >= MAX_WAITING_ACTIONS:
            raise too_busy("Too many actions are waiting for a frame.")
        self._actions.append(action)

    @contextmanager
    def frame_in_flight(self) -> Iterator[None]:
        if self._in_flight >= MAX_FRAMES_IN_FLIGHT:
            raise too_busy("Too many frames are on their way.")
        self._in_flight += 1
        self.seen_at = time.monotonic()
        try:
            yield
        finally:
            self._in_flight -= 1
            if self._has_left:
                self.leave()

    def leave(self) -> None:
        """Once no frame is in flight, cancel the session's jobs, whose callbacks would keep its pictures in memory."""
        self._has_left = True
        if not self._in_flight:
            self.session.clear()

    def step(self, frame: np.ndarray, taken_at: float) -> Answer:
        """Slow, so not for the event loop. frame: (h, w, 3) uint8 BGR, which is left as it is."""
        session = self.session
        now = session.time + (0 if self._taken_at is None else min(taken_at - self._taken_at, MAX_STEP_S))
        self.size, self._taken_at = (frame.shape[1], frame.shape[0]), taken_at
        update = session.update(frame, now, [self._actions.popleft() for _ in range(len(self._actions))])
        corner, patch = (0, 0), b""
        if (sighting := update.sighting) and update.scene.objects:
            picture = frame.copy()
            self._actions += self._main_thread.call(
                lambda: draw_scene(self._compositor, picture, session, update.scene, sighting)
            )
            corner, patch = jpeg.encode_change(frame, picture)
        if self._on_update:
            self._on_update(update)
        session.end_frame()
        return Answer(describe(update, session.translation) | {"corner": corner}, patch)
