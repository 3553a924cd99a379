"""The world that visitors' drawings join, and its picture for the pages that show it."""

import asyncio
import time
from collections.abc import Iterable

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.frontends.web import jpeg
from arsketch.frontends.web.scheduling import MainThread, Scheduler
from arsketch.frontends.world.store import Entry, WorldFolder, WorldJoiner
from arsketch.frontends.world.view import WorldView
from arsketch.io.console import console
from arsketch.labels.translation import Translation
from arsketch.live.session import Update

SIZE = (1280, 720)
FRAME_S = 1 / 30
QUALITY = 70


class SharedWorld:
    """All pages see the same pictures, so each is drawn once. None is drawn while no page asks."""

    def __init__(self, folder: WorldFolder) -> None:
        self._folder, self._joiner = folder, WorldJoiner(folder)
        self._view: WorldView | None = None
        self._next: asyncio.Task[bytes] | None = None
        self._began_at = 0.0

    def join(self, update: Update) -> None:
        """Call it for every frame of every visitor, from any thread."""
        _report(self._joiner.update(update.events, update.scene, time.monotonic()))

    async def picture(self, scheduler: Scheduler, main_thread: MainThread) -> bytes:
        """The next one, as a JPEG."""
        if self._next is None or self._next.done():
            self._next = asyncio.create_task(self._encode_next(scheduler, main_thread))
        return await asyncio.shield(self._next)

    def caption(self, translation: Translation) -> str | None:
        said = self._view.caption(translation) if self._view else None
        return " ".join(said).strip() if said else None

    def close(self) -> None:
        _report(self._joiner.close())
        if self._view:
            self._view.close()

    async def _encode_next(self, scheduler: Scheduler, main_thread: MainThread) -> bytes:
        await asyncio.sleep(self._began_at + FRAME_S - time.monotonic())
        self._began_at = time.monotonic()
        return await scheduler.world_frame(lambda: jpeg.encode(main_thread.call(self._draw), QUALITY))

    def _draw(self) -> np.ndarray:
        self._view = self._view or WorldView(self._folder, captions=False)
        return self._view.frame(time.monotonic(), SIZE)


def _report(outcomes: Iterable[Entry | ArsketchError]) -> None:
    for outcome in outcomes:
        if isinstance(outcome, ArsketchError):
            console.print(str(outcome))
