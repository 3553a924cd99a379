"""Reads many picture files on several cores, a few ahead of whatever uses them."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np

from arsketch.drawing.drawing import Drawing
from arsketch.drawing.reading import read_photo
from arsketch.errors import ArsketchError
from arsketch.io.images import load_picture

Name = TypeVar("Name", str, Path)
MAX_THREADS = 4  # each holds a picture, and more would wait for the recogniser


@dataclass(frozen=True, eq=False)
class Reading:
    """`picture` is (h, w, 3) uint8 RGB, and `drawing` is None if it is blank."""

    picture: np.ndarray
    drawing: Drawing | None
    on_sheet: bool


def read_pictures(paths: Iterable[Name], photos: bool = False) -> Iterator[tuple[Name, Future[Reading]]]:
    """Each path in order, and its reading, whose `result()` raises an `ArsketchError` if the file is bad."""
    threads = min(cv2.getNumThreads(), MAX_THREADS)
    ahead: deque[tuple[Name, Future[Reading]]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for path in paths:
            try:  # one at a time, since decoding the largest pictures takes most of the memory allowed
                reading = pool.submit(_read, load_picture(Path(path)), photos)
            except ArsketchError as error:
                reading = Future()
                reading.set_exception(error)
            ahead.append((path, reading))
            if len(ahead) > threads:
                yield ahead.popleft()
        yield from ahead


def _read(picture: np.ndarray, photos: bool) -> Reading:
    return Reading(picture, *read_photo(picture, photos))
