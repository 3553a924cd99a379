"""Everyone who is here now. A visitor's random id is all that gives access to their pictures."""

import asyncio
import secrets
import time

from starlette.exceptions import HTTPException

from arsketch.frontends.memory import release_free_memory
from arsketch.frontends.web.limits import LIVE_TIMEOUT_S, MAX_STILL_VISITORS, STILL_TIMEOUT_S, too_busy
from arsketch.frontends.web.visitor import Visitor

WATCHING_S = 3.0  # a page that is on show asks for frames more often than this
RELEASE_S = 1.0  # memory is given back at most this often


class Visitors:
    """Use it from the server's event loop."""

    def __init__(self, max_live: int) -> None:
        self._max_live = max_live
        self._visitors: dict[str, Visitor] = {}
        self._release: asyncio.TimerHandle | None = None

    @property
    def watching(self) -> int:
        return sum(_idle_s(one) < WATCHING_S for one in self._visitors.values())

    def make_room(self, live: bool) -> None:
        """If all places are taken, a page that is no longer on show loses its own. It will ask for a new one."""
        alike = {key: _idle_s(one) for key, one in self._visitors.items() if one.is_live == live}
        if len(alike) >= (self._max_live if live else MAX_STILL_VISITORS):
            idlest = max(alike, key=alike.__getitem__)
            if alike[idlest] < WATCHING_S:
                raise too_busy(f"There are {len(alike)} {'live ' * live}visitors already.", 503)
            self.remove(idlest)

    def add(self, visitor: Visitor) -> str:
        self.make_room(visitor.is_live)
        self._visitors[key := secrets.token_urlsafe(16)] = visitor
        self._remove_when_idle(key)
        return key

    def find(self, key: str) -> Visitor:
        if key not in self._visitors:
            raise HTTPException(404, "There is no such visitor. Begin again.")
        return self._visitors[key]

    def remove(self, key: str) -> None:
        if visitor := self._visitors.pop(key, None):
            visitor.leave()
            if self._release is None:
                self._release = asyncio.get_running_loop().call_later(RELEASE_S, self._release_memory)

    def _release_memory(self) -> None:
        self._release = None
        release_free_memory()

    def _remove_when_idle(self, key: str) -> None:
        if visitor := self._visitors.get(key):
            left_s = (LIVE_TIMEOUT_S if visitor.is_live else STILL_TIMEOUT_S) - _idle_s(visitor)
            if left_s > 0:
                asyncio.get_running_loop().call_later(left_s, self._remove_when_idle, key)
            else:
                self.remove(key)


def _idle_s(visitor: Visitor) -> float:
    return time.monotonic() - visitor.seen_at
