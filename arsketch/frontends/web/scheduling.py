"""Whose work runs first: live frames, then pictures to read, then the world and still pictures, and last guesses."""

import asyncio
import os
import queue
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from arsketch.frontends.web.limits import MAX_WAITING_BYTES, MAX_WAITING_PICTURES, too_busy

T = TypeVar("T")
Run = Callable[[Callable[[], Any]], Awaitable[Any]]

READING_THREADS = min(max((os.cpu_count() or 2) // 2, 2), 4)
STILL_THREADS = 2  # one encodes while the other's frame is rendered
LIVE_THREADS = 4
LIVE_S = 1.0  # somebody is live if a frame came this recently
# After a piece of work that others are waiting behind, its thread rests for this many times as long as that took.
READING_REST, WORLD_REST, STILL_REST, GUESS_REST = 1.0, 1.0, 4.0, 3.0
_POLL_S = 0.1


class MainThread:
    """Runs other threads' calls on the main one, where OpenGL must be used."""

    def __init__(self) -> None:
        # Not a SimpleQueue, whose `get` waits for ever if a signal is handled just as its timeout ends.
        self._calls: queue.Queue[tuple[Callable[[], Any], Future]] = queue.Queue()

    def call(self, work: Callable[[], T]) -> T:
        """From another thread, which waits for the result."""
        future: Future[T] = Future()
        self._calls.put((work, future))
        return future.result()

    def run(self, until: Callable[[], bool]) -> None:
        while not until():
            with suppress(queue.Empty):
                _fulfil(*self._calls.get(timeout=_POLL_S))


def _fulfil(work: Callable[[], T], future: Future[T]) -> None:
    try:
        future.set_result(work())
    except Exception as error:
        future.set_exception(error)


class _Pool:
    """Threads that take work in order of arrival, and may rest after each piece to leave the cores to others."""

    def __init__(self, name: str, threads: int, rest_factor: Callable[[], float] = lambda: 0) -> None:
        self.executor, self.free = ThreadPoolExecutor(threads, name), asyncio.Semaphore(threads)
        self._rest_factor = rest_factor

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[Run]:
        """Wait for a free thread, and yield the function that runs work on it."""
        await self.free.acquire()
        loop, began = asyncio.get_running_loop(), time.monotonic()
        try:
            yield partial(loop.run_in_executor, self.executor)
        finally:
            loop.call_later(self._rest_factor() * (time.monotonic() - began), self.free.release)

    async def run(self, work: Callable[[], T]) -> T:
        async with self.turn() as run:
            return await run(work)


class Scheduler:
    """Use it from the server's event loop. The `work` runs on other threads, where it mostly releases the GIL."""

    def __init__(self) -> None:
        self._live_at = -LIVE_S
        self.being_read = 0  # pictures that have arrived and are not yet answered
        self._waiting_pictures = self._waiting_bytes = 0
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._live = _Pool("live", LIVE_THREADS)
        self._reading = _Pool("reading", READING_THREADS, lambda: READING_REST * self._has_live)
        self._still = _Pool("still", STILL_THREADS, lambda: STILL_REST * self._is_busy)
        self._world = _Pool("world", 1, lambda: WORLD_REST * self._is_busy)
        self._guessing = _Pool("guessing", 1, lambda: GUESS_REST * self._has_live)
        self._small = _Pool("small", 1)

    async def live_frame(self, work: Callable[[], T]) -> T:
        self._live_at = time.monotonic()
        return await self._live.run(work)

    async def still_frame(self, work: Callable[[], T]) -> T:
        return await self._still.run(work)

    async def world_frame(self, work: Callable[[], T]) -> T:
        return await self._world.run(work)

    @contextmanager
    def room_for_picture(self, size_bytes: int) -> Iterator[None]:
        """Hold it from before a picture is received until it has been answered."""
        if self._waiting_pictures >= MAX_WAITING_PICTURES or self._waiting_bytes + size_bytes > MAX_WAITING_BYTES:
            raise too_busy("Too many pictures are waiting.")
        self._waiting_pictures += 1
        self._waiting_bytes += size_bytes
        try:
            yield
        finally:
            self._waiting_pictures -= 1
            self._waiting_bytes -= size_bytes

    @asynccontextmanager
    async def reading_turn(self, address: str) -> AsyncIterator[Run]:
        """Devices take turns, so one that sends a whole folder does not keep the others waiting."""
        self.being_read += 1
        try:
            async with self._turns.setdefault(address, asyncio.Semaphore(READING_THREADS)), self._reading.turn() as run:
                yield run
        finally:
            self.being_read -= 1

    async def guess(self, work: Callable[[], T]) -> T:
        """Guesses are not queued, since the drawing changes meanwhile."""
        if self.being_read or self._guessing.free.locked():
            raise too_busy("There is no time for a guess.")
        return await self._guessing.run(work)

    async def small_job(self, work: Callable[[], T]) -> T:
        """For a thumbnail or a download."""
        return await self._small.run(work)

    def close(self) -> None:
        """Wait for the work that is running, which may need the main thread."""
        for pool in (self._live, self._reading, self._still, self._world, self._guessing, self._small):
            pool.executor.shutdown(cancel_futures=True)

    @property
    def _is_busy(self) -> bool:
        return self._has_live or self.being_read > 1

    @property
    def _has_live(self) -> bool:
        return time.monotonic() - self._live_at < LIVE_S
