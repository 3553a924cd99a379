"""What every source of frames has in common."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

DEFAULT_FPS = 30.0


@dataclass(frozen=True, eq=False)
class Frame:
    """An (h, w, 3) uint8 BGR picture, its time in seconds, and the number of the webcam that took it."""

    picture: np.ndarray
    time: float
    webcam: int | None = None

    @property
    def size(self) -> tuple[int, int]:
        return self.picture.shape[1], self.picture.shape[0]


class Source(Protocol):
    name: str  # safe to show: it holds no password
    fps: float  # on average; each frame has its own time
    live: bool  # a live source drops the frames that are not read in time; any other waits

    def read(self) -> Frame | None:
        """The next frame, or None while a live source has none. Raises EOFError at the end."""

    def close(self) -> None: ...


def plausible_fps(fps: float) -> float:
    return fps if 0 < fps <= 1000 else DEFAULT_FPS
