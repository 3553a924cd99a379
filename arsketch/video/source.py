"""What every source has in common."""

import os
from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np

USUAL_FPS = 30.0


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
    fps: float
    live: bool  # a live source drops the frames that are not read in time; any other waits

    def read(self) -> Frame | None:
        """The next frame, or None while a live source has none. Raises EOFError at the end."""

    def close(self) -> None: ...


def believable_fps(stated: float) -> float:
    return stated if 0 < stated <= 1000 else USUAL_FPS


def silence_opencv() -> None:
    """Its warnings, and those of the FFmpeg inside it, would bury our messages."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
