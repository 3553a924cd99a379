"""The one video recorder."""

import os
import shutil
import time as clock
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.io.files import write_failure
from arsketch.video.ffmpeg import load_av
from arsketch.video.letterbox import letterbox
from arsketch.video.video_file import VideoFile

MIN_FREE_MB = 20  # a video ends while its disk still has room for the index
SYNC_INTERVAL_S = 2.0  # what a power cut may cost, beside the unfinished fragment
_MAX_GAP_S = 0.5
# An MP4 grows in fragments of half a second, each of which plays as soon as it is written. Closing the file
# turns it into an ordinary MP4 in place. An AVI plays without its index anyway.
_FRAGMENTS = {"movflags": "+hybrid_fragmented+frag_keyframe", "frag_duration": "500000"}
_ENCODERS = {
    # The quickest preset leaves a laptop's cores to the app, and gives the baseline profile that every phone plays.
    ".mp4": ("libx264", {"preset": "ultrafast", "tune": "zerolatency", "crf": "22"}, _FRAGMENTS),
    ".avi": ("mjpeg", {"qmin": "3", "qmax": "3"}, {}),
}
_BT601, _BT709 = 6, 1  # in FFmpeg's numbering
_MP4_TICKS_PER_S = 90_000


class Recorder:
    """Writes a video under its own name, so that a crash or a power cut loses only the last seconds.

    The file is made or replaced at the first picture. Each picture becomes one frame, at its own time.
    With `constant_rate`, which is for live sources, pictures are repeated or skipped and outages are cut out.
    After a failure, which is raised once, it keeps what plays and ignores further pictures.
    """

    def __init__(self, path: Path, fps: float, constant_rate: bool = False) -> None:
        if path.suffix.lower() not in _ENCODERS:
            raise ArsketchError(f"Cannot write a video named {path}. End its name with .mp4 or .avi.")
        self.path, self._constant_rate = path, constant_rate
        self.closed = False
        self._fps = Fraction(fps).limit_denominator(1001) or Fraction(1, 1000)
        # AVI has no timestamps, only a slot for each frame, which may stay empty.
        finer = self._fps.numerator * max(_MP4_TICKS_PER_S // self._fps.numerator, 1)
        self._time_base = 1 / self._fps if path.suffix.lower() == ".avi" else Fraction(1, finer)
        self._files = ExitStack()
        self._stream: Any = None
        self._count, self._last_pts = 0, -1
        self._origin: float | None = None  # the time of a picture that would be at the video's start
        self._synced_at = -np.inf

    def write(self, picture: np.ndarray, time: float) -> None:
        """picture: (h, w, 3) uint8 BGR. `time` is in seconds."""
        if self.closed or not (times := self._frame_times(time)):
            return
        with self._failures_explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            has_room = shutil.disk_usage(self.path.parent).free >= MIN_FREE_MB * 10**6
            if has_room:
                self._stream = self._stream or self._open(picture)
                self._encode(picture, times)
                self._sync_if_due()
        if not has_room:
            self.close()
            outcome = "ends early" if self._count else "cannot be recorded"
            raise ArsketchError(f"The disk is full, so {self.path} {outcome}. Free some space.")

    def close(self) -> None:
        if self._stream and not self.closed:
            with self._failures_explained():
                self._mux(self._stream.encode())
                self._stream.container.close()
                os.fsync(self._descriptor)
                self._files.close()
        self.closed, self._stream = True, None

    def _frame_times(self, time: float) -> list[float]:
        """When in the video the picture is shown: once, or at a constant rate any number of times."""
        next_slot = self._count / self._fps
        if self._origin is None or (self._constant_rate and time - self._origin - next_slot > _MAX_GAP_S):
            self._origin = time - next_slot
        if not self._constant_rate:
            return [time - self._origin]
        return [float(slot / self._fps) for slot in range(self._count, round((time - self._origin) * self._fps) + 1)]

    def _open(self, picture: np.ndarray) -> Any:
        suffix = self.path.suffix.lower()
        codec, codec_options, file_options = _ENCODERS[suffix]
        self._descriptor = self._files.enter_context(self.path.open("ab")).fileno()  # only to sync the file with
        options = file_options | {"flush_packets": "1"}
        container = load_av().open(f"file:{self.path}", "w", suffix[1:], container_options=options)
        stream = self._files.enter_context(container).add_stream(codec, self._fps, codec_options)
        encoder = stream.codec_context
        encoder.height, encoder.width = picture.shape[:2]
        encoder.time_base = stream.time_base = self._time_base
        # H.264 cannot subsample the colour of a picture with an odd side.
        is_even = encoder.height % 2 == encoder.width % 2 == 0
        encoder.pix_fmt = "yuvj420p" if codec == "mjpeg" else "yuv420p" if is_even else "yuv444p"
        # Unless it is told, a browser guesses the colour space from the size.
        encoder.colorspace, encoder.color_primaries, encoder.color_trc = _BT601, _BT709, _BT709
        encoder.thread_count = 1
        return stream

    def _encode(self, picture: np.ndarray, times: list[float]) -> None:
        av, encoder = load_av(), self._stream.codec_context
        if picture.shape[:2] != (encoder.height, encoder.width):
            picture = letterbox(picture, (encoder.width, encoder.height))
        frame = av.VideoFrame.from_ndarray(picture, "bgr24").reformat(format=encoder.pix_fmt, threads=1)
        frame.time_base, types = self._time_base, av.video.frame.PictureType
        for time in times:
            frame.pts = self._last_pts = max(round(time / self._time_base), self._last_pts + 1)
            # A second keyframe ends the first fragment at once, so that even the shortest recording plays.
            frame.pict_type = types.I if self._count == 1 else types.NONE
            self._mux(self._stream.encode(frame))
            self._count += 1

    def _mux(self, packets: list[Any]) -> None:
        for packet in packets:
            packet.duration = round(1 / self._fps / self._time_base)  # the next frame's time overrules it
            self._stream.container.mux(packet)

    def _sync_if_due(self) -> None:
        if self._count > 1 and clock.monotonic() - self._synced_at >= SYNC_INTERVAL_S:
            os.fsync(self._descriptor)
            self._synced_at = clock.monotonic()

    @contextmanager
    def _failures_explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, load_av().FFmpegError) as error:
            self._abandon()
            if isinstance(error, OSError):
                raise write_failure(self.path, error) from error
            raise ArsketchError(f"Cannot record {self.path} ({error.strerror}). Try a smaller picture.") from error

    def _abandon(self) -> None:
        """Close the file, and delete it if it was written to and none of it plays."""
        was_opened, self.closed, self._stream = self._stream is not None, True, None
        with suppress(OSError, load_av().FFmpegError):
            self._files.close()
        if was_opened:
            try:
                VideoFile(self.path).close()
            except ArsketchError:
                with suppress(OSError):
                    self.path.unlink()
