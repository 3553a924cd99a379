"""The one video recorder."""

import shutil
from contextlib import ExitStack
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.io.files import atomic_path
from arsketch.video.ffmpeg import load_av
from arsketch.video.letterbox import letterbox

MIN_ROOM_MB = 20  # a video ends while its disk still has room for the index, without which nothing plays it
_LONGEST_GAP_S = 0.5
_ENCODERS = {
    # The quickest preset leaves a laptop's cores to the show, and gives the baseline profile that every phone plays.
    ".mp4": ("libx264", {"preset": "ultrafast", "crf": "22"}, {"movflags": "+faststart"}),
    ".avi": ("mjpeg", {"qmin": "3", "qmax": "3"}, {}),
}
_BT601, _BT709 = 6, 1  # in FFmpeg's numbering


class Recorder:
    """Writes a video, which takes its name when closed. With no frames it leaves no file.

    With `keep_time`, pictures are repeated or skipped, so that a live source plays back at its true speed.
    After a failure, which is raised once, it is closed and ignores further pictures.
    """

    def __init__(self, path: Path, fps: float, keep_time: bool = False) -> None:
        if path.suffix.lower() not in _ENCODERS:
            raise ArsketchError(f"Cannot write a video named {path}. End its name with .mp4 or .avi.")
        self.path, self._keep_time = path, keep_time
        self._fps = Fraction(fps).limit_denominator(1001)
        self._files = ExitStack()
        self._stream: Any = None
        self._closed = False
        self._count = 0
        self._recorded_until = -np.inf

    def write(self, picture: np.ndarray, time: float) -> None:
        """picture: (h, w, 3) uint8 BGR"""
        if self._closed or not (copies := self._copies(time) if self._keep_time else 1):
            return
        self._closed = True
        with self._files as files:  # a failure passes through `atomic_path`, which explains it and tidies up
            self._stream = self._stream or self._open(files, picture)
            has_room = shutil.disk_usage(self.path.parent).free >= MIN_ROOM_MB * 10**6
            if has_room:
                self._encode(picture, copies)
            elif self._count == 0:
                raise ArsketchError(f"Cannot record {self.path}: the disk is full. Free some space.")
            self._files, self._closed = files.pop_all(), False
        if not has_room:
            self.close()
            raise ArsketchError(f"The disk is full, so {self.path} ends early. Free some space.")

    def close(self) -> None:
        was_recording, self._closed = self._count > 0 and not self._closed, True
        with self._files:
            if was_recording:
                self._stream.container.mux(self._stream.encode())
        self._stream = None

    def _copies(self, time: float) -> int:
        behind = time - self._recorded_until
        if behind > _LONGEST_GAP_S:  # the start, or an outage that nobody wants to watch
            self._recorded_until, behind = time, 0
        copies = max(0, round(behind * self._fps) + 1)
        self._recorded_until += copies / float(self._fps)
        return copies

    def _open(self, files: ExitStack, picture: np.ndarray) -> Any:
        av = load_av()
        suffix = self.path.suffix.lower()
        codec, codec_options, file_options = _ENCODERS[suffix]
        partial = files.enter_context(atomic_path(self.path))
        files.push(self._explain)
        container = files.enter_context(av.open(f"file:{partial}", "w", suffix[1:], container_options=file_options))
        stream: Any = container.add_stream(codec, self._fps, codec_options)
        stream.height, stream.width = picture.shape[:2]
        # H.264 cannot halve the colour of a picture with an odd side.
        halved = stream.height % 2 == stream.width % 2 == 0
        stream.pix_fmt = "yuvj420p" if codec == "mjpeg" else "yuv420p" if halved else "yuv444p"
        encoder = stream.codec_context
        # Unless it is told, a browser guesses from the size which colours are meant.
        encoder.colorspace, encoder.color_primaries, encoder.color_trc = _BT601, _BT709, _BT709
        encoder.thread_count = 1
        return stream

    def _explain(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, load_av().FFmpegError) and not isinstance(error, OSError):
            raise ArsketchError(f"Cannot record {self.path} ({error.strerror}). Try a smaller picture.") from error

    def _encode(self, picture: np.ndarray, copies: int) -> None:
        stream = self._stream
        if picture.shape[:2] != (stream.height, stream.width):
            picture = letterbox(picture, (stream.width, stream.height))
        frame = load_av().VideoFrame.from_ndarray(picture, "bgr24").reformat(format=stream.pix_fmt, threads=1)
        for _ in range(copies):
            frame.pts = self._count
            stream.container.mux(stream.encode(frame))
            self._count += 1
