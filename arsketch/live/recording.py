"""What a run leaves behind if asked: a video, a log with a line for each frame, and names for them."""

import json
import math
import os
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from arsketch.errors import ArsketchError
from arsketch.files import atomic_path, check_writable, same_file

CODECS = {".mp4": "mp4v", ".avi": "MJPG"}
_JPEG_FORMS = {".mp4": (".mov", "jpeg"), ".avi": (".avi", "MJPG")}  # MP4 holds JPEGs in its QuickTime form
_LONGEST_GAP_FRAMES = 4
_MOST_TICKS = 65535  # a second, in MPEG-4


def check_outputs(outputs: dict[str, Path | None], inputs: dict[str, str | Path | None]) -> None:
    """Refuse outputs that cannot be written, or would replace an input or each other.

    Both are keyed by their option's name.
    """
    taken = {option: Path(path) for option, path in inputs.items() if path}
    for option, path in outputs.items():
        if path is None:
            continue
        for other, other_path in taken.items():
            if same_file(path, other_path):
                raise ArsketchError(f"{option} {path} is the same file as {other}. Choose another name.")
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for an over-long name)
            raise ArsketchError(f"{option} {path} is a folder. Give it the name of a file.")
        check_writable(path)
        taken[option] = path


class Recorder:
    """Writes a video, which takes its name when closed. With no frames it leaves no file.

    With `keep_time`, pictures are repeated or skipped, so that a live source plays back at its true speed.
    """

    def __init__(self, path: Path, fps: float, keep_time: bool = False) -> None:
        if path.suffix.lower() not in CODECS:
            raise ArsketchError(f"Cannot write a video named {path}. End its name with .mp4 or .avi.")
        self._path, self._keep_time = path, keep_time
        # A phone's slow motion has a rate such as 119.877, which is written as 119877 ticks in 1000 seconds.
        self._fps = round(fps, min(int(math.log10(_MOST_TICKS / fps)), 3))
        self._files = ExitStack()
        self._writer: cv2.VideoWriter | None = None
        self._size = (0, 0)
        self._recorded_until = -np.inf

    def write(self, picture: np.ndarray, time: float) -> None:
        """picture: (h, w, 3) uint8 BGR"""
        if self._writer is None:
            self._size = (picture.shape[1], picture.shape[0])
            self._writer = self._open()
        if picture.shape[1::-1] != self._size:
            picture = _letterbox(picture, self._size)
        if self._is_odd:
            picture = cv2.imencode(".jpg", picture)[1].reshape(1, -1)
        for _ in range(self._copies(time) if self._keep_time else 1):
            if self._writer.write(picture) is False:  # OpenCV 4 always returns None
                raise ArsketchError(f"Cannot write any more of {self._path}. Free some space on its disk.")

    def close(self) -> None:
        self._files.close()

    @property
    def _is_odd(self) -> bool:
        """OpenCV's encoders would crop such a picture to even sides, so it is handed a finished JPEG."""
        return any(side % 2 for side in self._size)

    def _copies(self, time: float) -> int:
        behind = (time - self._recorded_until) * self._fps
        if behind > _LONGEST_GAP_FRAMES:  # the start, or an outage that nobody wants to watch
            self._recorded_until, behind = time, 0
        copies = max(0, round(behind) + 1)
        self._recorded_until += copies / self._fps
        return copies

    def _open(self) -> cv2.VideoWriter:
        with ExitStack() as files:
            suffix = self._path.suffix.lower()
            suffix, letters = _JPEG_FORMS[suffix] if self._is_odd else (suffix, CODECS[suffix])
            partial = files.enter_context(atomic_path(self._path, suffix))
            codec = cv2.VideoWriter.fourcc(*letters)
            settings = [cv2.VIDEOWRITER_PROP_RAW_VIDEO, 1] if self._is_odd else []
            name = os.fsencode(partial.absolute())
            writer = cv2.VideoWriter(name, cv2.CAP_FFMPEG, codec, self._fps, self._size, settings)
            files.callback(writer.release)
            if not writer.isOpened():
                raise ArsketchError(
                    f"Cannot write {self._path} at {self._size[0]}×{self._size[1]} and {self._fps:g} frames "
                    "a second. Check that its disk has room, or try the other of .mp4 and .avi."
                )
            self._files = files.pop_all()
        return writer


def _letterbox(picture: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    picture_size = np.array(picture.shape[1::-1])
    scale = (size / picture_size).min()
    left, top = (size - scale * picture_size) / 2
    return cv2.warpAffine(picture, np.array([[scale, 0, left], [0, scale, top]]), size)


class Log:
    """JSON lines, each written whole and at once, so that another program can follow the file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file: Any = None

    def write(self, record: dict[str, Any]) -> None:
        try:
            if self._file is None:  # not sooner: a run that fails to start leaves the last log alone
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._file = self._path.open("w", encoding="utf-8", buffering=1)
            self._file.write(json.dumps(record) + "\n")
        except OSError as error:
            raise ArsketchError(
                f"Cannot write {self._path}: {error.strerror}. Choose another place, or free some space."
            ) from error

    def close(self) -> None:
        if self._file is not None:
            with suppress(OSError):  # only a line that `write` has already reported can be left
                self._file.close()
