"""The world that visitors' drawings join, and its picture for the pages that show it."""

import time
from collections.abc import Iterable

from arsketch.errors import ArsketchError
from arsketch.frontends.world.store import Entry, WorldFolder, WorldJoiner
from arsketch.io.console import console
from arsketch.live.session import Update


class SharedWorld:
    """All pages see the same pictures, so each is drawn once. None is drawn while no page asks."""

    def __init__(self, folder: WorldFolder) -> None:
        self._folder, self._joiner = folder, WorldJoiner(folder)

    def join(self, update: Update) -> None:
        """Call it for every frame of every visitor, from any thread."""
        _report(self._joiner.update(update.events, update.scene, time.monotonic()))

    def close(self) -> None:
        _report(self._joiner.close())


def _report(outcomes: Iterable[Entry | ArsketchError]) -> None:
    for outcome in outcomes:
        if isinstance(outcome, ArsketchError):
            console.print(str(outcome))
