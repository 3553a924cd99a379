"""Inflates a world's drawings without holding up its frames.

That takes a process. A thread would keep the GIL after each of a frame's hundreds of calls to OpenGL and OpenCV.
"""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import cache
from pathlib import Path

import cv2
from threadpoolctl import threadpool_limits

from arsketch.frontends.world.stage.figures import Figure, make_figure
from arsketch.frontends.world.store import Entry, WorldFolder


class FigureLoader:
    """Without `background` it works at once, so that a film is the same on every machine."""

    def __init__(self, folder: WorldFolder, background: bool) -> None:
        self._folder = folder
        self._pool = _start_pool() if background else None

    def load(self, entry: Entry) -> Future[Figure]:
        """The future fails if the drawing has gone, or cannot be inflated."""
        if self._pool is None:
            future: Future[Figure] = Future()
            try:
                future.set_result(_load(self._folder, entry))
            except Exception as error:
                future.set_exception(error)
            return future
        try:
            return self._pool.submit(_load_in_worker, self._folder.path, entry)
        except BrokenExecutor:  # the system has ended the worker
            self._pool = _start_pool()
            return self._pool.submit(_load_in_worker, self._folder.path, entry)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _load(folder: WorldFolder, entry: Entry) -> Figure:
    return make_figure(*folder.load(entry.id), entry.label)


def _load_in_worker(path: Path, entry: Entry) -> Figure:
    return _load(_open(path), entry)


@cache
def _open(path: Path) -> WorldFolder:
    return WorldFolder(path, create=False)


def _start_pool() -> ProcessPoolExecutor:
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare_worker)
    pool.submit(int)  # starts the process, which imports its libraries while the landscape is drawn
    return pool


def _prepare_worker() -> None:
    """It leaves Ctrl-C to its parent, and ends with it even if that is killed."""
    import arsketch.models  # noqa: F401

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
    if sys.platform != "win32":
        os.nice(5)  # on two cores, the frames come first
    cv2.setNumThreads(1)
    threadpool_limits(1)
