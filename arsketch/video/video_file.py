"""Frames from a video file."""

import itertools
import os
import time
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from arsketch.errors import ArsketchError
from arsketch.io.console import console
from arsketch.io.redact import safe_name
from arsketch.video.source import Frame, believable_fps, silence_opencv

_MAX_DAMAGED_FRAMES = 300  # in a row
MAX_SIDE = 8192
# In a download that was given its full size and never finished, FFmpeg would search gigabytes of zeros for a frame.
OPENING_MS, READING_MS, _MAX_SLOW_READS = 6000, 2000, 2


class VideoFile:
    """Every frame in turn, timed by the file's frame rate."""

    live = False

    def __init__(self, path: Path) -> None:
        silence_opencv()
        self.name = str(path)
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for an over-long name)
            raise ArsketchError(
                f"There is no video file {safe_name(path)}. Give --source a video's path, "
                "a camera's number such as 0, or a URL such as rtsp://host/path."
            )
        patience = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, OPENING_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, READING_MS]
        self._capture = cv2.VideoCapture(os.fsencode(path.absolute()), cv2.CAP_FFMPEG, patience)
        if self._capture.get(cv2.CAP_PROP_FRAME_WIDTH) * self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MAX_SIDE**2:
            self.close()
            raise ArsketchError(f"{path} has frames of over {MAX_SIDE} × {MAX_SIDE} pixels. Save a smaller copy.")
        self.fps = believable_fps(self._capture.get(cv2.CAP_PROP_FPS))
        self._count = 0
        self.stated_frames = max(int(self._capture.get(cv2.CAP_PROP_FRAME_COUNT)), 0)  # 0 if unknown
        self._pictures = self._decode()
        self._first = next(self._pictures, None)
        # FFmpeg plays a text file as a video of its text.
        if self._first is None or self._capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"ansi"):
            self.close()
            raise ArsketchError(
                f"{path} is not a video that can be read: it may be empty, cut short or of another kind. "
                "Check that it plays, or convert it to .mp4."
            )

    def read(self) -> Frame:
        picture = next(self._pictures, None) if self._count else self._first
        if picture is None:
            raise EOFError
        self._count += 1
        return Frame(picture, (self._count - 1) / self.fps)

    def close(self) -> None:
        self._capture.release()

    def _decode(self) -> Iterator[np.ndarray]:
        """OpenCV answers a damaged frame as it does the end, so only reading on tells them apart."""
        damaged = slow = 0
        while damaged <= _MAX_DAMAGED_FRAMES and slow < _MAX_SLOW_READS:
            start = time.monotonic()
            picture = self._capture.read()[1]
            if picture is None:
                damaged, slow = damaged + 1, slow + (1000 * (time.monotonic() - start) >= READING_MS)
                continue
            if damaged:
                console.print(f"{self.name} is damaged at frame {self._count}. The next good frame stands in.")
            yield from itertools.repeat(picture, damaged + 1)
            damaged = slow = 0
        # Some formats only estimate their count.
        if 0 < self._count < 0.9 * self.stated_frames:
            console.print(f"{self.name} may be cut short: it gave {self._count} of {self.stated_frames} frames.")
