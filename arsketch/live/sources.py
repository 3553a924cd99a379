"""Where frames come from: a video file, a webcam or a stream."""

import itertools
import os
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np

from arsketch.errors import ArsketchError
from arsketch.progress import console

USUAL_FPS = 30.0
CAMERA_NUMBERS = 10
OPEN_TIMEOUT_S = 7.0
_PATIENCE_S = 0.1  # the longest that `read` keeps the window waiting
_RETRY_S = 0.5
_MOST_DAMAGED_FRAMES = 300  # in a row
_CAMERA_BACKENDS = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}
_WEBCAM = re.compile(r"(?:/dev/video)?([0-9]{1,2})")
_PLAIN_URL = re.compile(r"(\w+://)(?:[^/?#]*@)?((?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d+)?)(?:[/?#][^@]*)?")


@dataclass(frozen=True, eq=False)
class Frame:
    """An (h, w, 3) uint8 BGR picture, its time in seconds, and the number of the webcam that took it."""

    picture: np.ndarray
    time: float
    webcam: int | None = None


class Source(Protocol):
    name: str  # safe to show: it holds no password
    fps: float
    live: bool  # a live source drops the frames that are not read in time; any other waits

    def read(self) -> Frame | None:
        """The next frame, or None while a live source has none. Raises EOFError at the end."""

    def close(self) -> None: ...


def open_source(source: str) -> Source:
    """A camera's number, a stream's URL or a video's path."""
    if number := _WEBCAM.fullmatch(source):
        return Webcam(int(number[1]))
    if "://" in source:
        return Stream(source)
    return VideoFile(Path(source))


def is_live(source: str) -> bool:
    return "://" in source or bool(_WEBCAM.fullmatch(source))


def safe_name(path: Path | str) -> str:
    """How to name a missing file: a URL that lost its "://" may still hold a password."""
    return "by that name" if re.search(r":.*@|\?.*=", str(path)) else str(path)


def _silence_opencv() -> None:
    # Their warnings bury our messages, and quote URLs with the password in them.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


def _frame_rate(capture: cv2.VideoCapture) -> float:
    fps = capture.get(cv2.CAP_PROP_FPS)
    return fps if 0 < fps <= 1000 else USUAL_FPS


class VideoFile:
    """Every frame in turn, timed by the file's frame rate."""

    live = False

    def __init__(self, path: Path) -> None:
        _silence_opencv()
        self.name = str(path)
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for an over-long name)
            raise ArsketchError(
                f"There is no video file {safe_name(path)}. Give --source a video's path, "
                "a camera's number such as 0, or a URL such as rtsp://host/path."
            )
        self._capture = cv2.VideoCapture(os.fsencode(path.absolute()), cv2.CAP_FFMPEG)
        self.fps = _frame_rate(self._capture)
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
        damaged = 0
        while damaged <= _MOST_DAMAGED_FRAMES:
            picture = self._capture.read()[1]
            if picture is None:
                damaged += 1
                continue
            if damaged:
                console.print(f"{self.name} is damaged at frame {self._count}. The next good frame stands in.")
            yield from itertools.repeat(picture, damaged + 1)
            damaged = 0
        # Some formats only estimate their count.
        if 0 < self._count < 0.9 * self.stated_frames:
            console.print(f"{self.name} may be cut short: it gave {self._count} of {self.stated_frames} frames.")


class _LiveSource:
    """Reads on a thread of its own, keeps only the newest frame, and reconnects if the pictures stop."""

    live = True
    fps = USUAL_FPS
    name: str

    def __init__(self, connect: Callable[[], cv2.VideoCapture], failure: str) -> None:
        self._failure = failure
        self._began = time.monotonic()
        self._news = threading.Condition()
        self._newest: Frame | None = None
        self._worked = self._ended = False
        self._closing, self._reconnect = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._capture_frames, args=(connect,), daemon=True)
        self._thread.start()

    def read(self) -> Frame | None:
        with self._news:
            self._news.wait_for(lambda: self._newest or self._ended, _PATIENCE_S)
            frame, self._newest = self._newest, None
            if not self._worked and (self._ended or self._clock() > OPEN_TIMEOUT_S):
                raise ArsketchError(self._failure)
            if frame is None and self._ended:
                raise EOFError
        return frame

    def close(self) -> None:
        self._closing.set()
        self._thread.join(1.0)

    def _clock(self) -> float:
        return time.monotonic() - self._began

    def _stamp(self, picture: np.ndarray) -> Frame:
        return Frame(picture, self._clock())

    def _capture_frames(self, connect: Callable[[], cv2.VideoCapture]) -> None:
        try:
            while not self._closing.is_set():
                capture = connect()
                # A URL may name a film, which arrives faster than it plays, and ends.
                is_film = capture.get(cv2.CAP_PROP_FRAME_COUNT) > 1
                self._hand_on(capture, 1 / _frame_rate(capture) if is_film else 0.0)
                capture.release()
                if is_film or not self._worked:
                    break
                self._reconnect.wait(_RETRY_S)
        finally:
            with self._news:
                self._ended = True
                self._news.notify()

    def _hand_on(self, capture: cv2.VideoCapture, interval_s: float) -> None:
        due = self._clock()
        while not self._closing.wait(due - self._clock()) and not self._reconnect.is_set():
            picture = capture.read()[1]
            if picture is None:
                return
            with self._news:
                self._newest, self._worked = self._stamp(picture), True
                self._news.notify()
            due += interval_s


class Stream(_LiveSource):
    def __init__(self, url: str) -> None:
        _silence_opencv()
        # Cameras take passwords in the path and the query too, so only the host is ever shown.
        plain = _PLAIN_URL.fullmatch(url)
        self.name = f"the stream {plain[1]}{plain[2]}" if plain else "the stream"
        timeout_ms = round(OPEN_TIMEOUT_S * 1000)
        settings = [
            *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, timeout_ms),
            *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, timeout_ms),
            *(cv2.CAP_PROP_N_THREADS, 1),  # each further decoding thread holds a frame back
        ]
        super().__init__(
            lambda: cv2.VideoCapture(os.fsencode(url), cv2.CAP_FFMPEG, settings),
            f"No picture comes from {self.name}. Check its address, user name and password, "
            "and that the camera is on and on this network.",
        )


def _open_webcam(number: int) -> cv2.VideoCapture:
    capture = cv2.VideoCapture(number, _CAMERA_BACKENDS.get(sys.platform, cv2.CAP_ANY))
    # Uncompressed 720p crawls over USB 2. The format goes last: DirectShow forgets it when the size is set.
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
    capture.set(cv2.CAP_PROP_FPS, USUAL_FPS)
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    return capture


class Webcam(_LiveSource):
    def __init__(self, number: int) -> None:
        self.number, self.name = number, f"camera {number}"
        _silence_opencv()
        # macOS asks the user for permission only when the main thread opens a camera.
        self._opened = _open_webcam(number) if sys.platform == "darwin" else None
        super().__init__(
            self._connect,
            f"No picture comes from camera {number}. Plug it in, close other apps that use it, and allow "
            "camera access in the system's privacy settings; or choose another, such as --source "
            f"{0 if number else 1}. `arsketch demo` needs no camera.",
        )

    def switch(self) -> None:
        """Go on to the next camera that gives a picture, or stay with this one if there is no other."""
        self._reconnect.set()

    def _stamp(self, picture: np.ndarray) -> Frame:
        return Frame(picture, self._clock(), self.number)

    def _connect(self) -> cv2.VideoCapture:
        opened, self._opened = self._opened, None
        if self._reconnect.is_set():
            self._reconnect.clear()
            for step in range(1, CAMERA_NUMBERS):
                number = (self.number + step) % CAMERA_NUMBERS
                capture = _open_webcam(number)
                if capture.grab():
                    self.number, self.name = number, f"camera {number}"
                    return capture
                capture.release()
        return opened or _open_webcam(self.number)
