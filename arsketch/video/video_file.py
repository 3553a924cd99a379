"""Frames from a video file."""

import itertools
import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.io.console import console
from arsketch.io.redact import safe_name
from arsketch.video.decoding import PictureConverter, Timeline, main_video, may_be_spliced, stated_fps
from arsketch.video.ffmpeg import load_av, open_container
from arsketch.video.source import Frame, plausible_fps

MAX_SIDE = 8192
# In a download that was given its full size and never finished, FFmpeg would search gigabytes of zeros for a frame.
OPEN_TIMEOUT_S, READ_TIMEOUT_S = 6.0, 2.0
_MAX_DAMAGED_FRAMES = 300  # in a row
_RATE_SAMPLE_PACKETS, _RATE_SAMPLE_BYTES = 120, 50 * 10**6


class VideoFile:
    """Every frame in turn, timed by the file's timestamps."""

    live = False
    _frames: Iterator[Frame]

    def __init__(self, path: Path) -> None:
        self.name, self._av = str(path), load_av()
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for an over-long name)
            raise ArsketchError(
                f"There is no video file {safe_name(path)}. Give --source a video's or a photo's path, "
                "a camera's number such as 0, or a URL such as rtsp://host/path."
            )
        with ExitStack() as stack, suppress(self._av.FFmpegError):
            timeouts = OPEN_TIMEOUT_S, READ_TIMEOUT_S
            container = stack.enter_context(open_container(f"file:{path.absolute()}", timeout=timeouts))
            # FFmpeg plays a text file as a video of its text.
            if (video := main_video(container)) and container.format.name != "tty":
                self._prepare(video, stack)
                if first := next(self._frames, None):
                    self._frames = itertools.chain([first], self._frames)
                    self._resources = stack.pop_all()
                    return
        raise ArsketchError(
            f"{path} is not a video that can be read: it may be empty, cut short or of another kind. "
            "Check that it plays, or convert it to .mp4."
        )

    def read(self) -> Frame:
        if frame := next(self._frames, None):
            return frame
        raise EOFError

    def close(self) -> None:
        self._resources.close()

    def _prepare(self, video: Any, stack: ExitStack) -> None:
        decoder = video.codec_context
        if decoder.width * decoder.height > MAX_SIDE**2:
            raise ArsketchError(f"{self.name} has frames of over {MAX_SIDE} × {MAX_SIDE} pixels. Save a smaller copy.")
        decoder.thread_type = "AUTO"
        packets = stack.enter_context(closing(self._demux(video)))  # type: ignore[type-var]
        sample = list(_first_packets(packets))
        self.fps = _frame_rate(video, sample)
        self._stated_seconds = _stated_seconds(video)
        self.stated_frames = round(self._stated_seconds * self.fps)  # 0 if unknown
        self.is_photo = video.container.format.name.endswith("_pipe") and sum(one.size > 0 for one in sample) == 1
        self._frames = self._decode(video, itertools.chain(sample, packets))

    def _demux(self, video: Any) -> Iterator[Any]:
        """Reads on past damage in the container. The last packet is an empty one, which drains the decoder."""
        for _ in range(_MAX_DAMAGED_FRAMES):
            try:
                yield from video.container.demux(video)
                return
            except self._av.InvalidDataError:
                continue
            except self._av.FFmpegError:
                break
        yield self._av.Packet()

    def _decode(self, video: Any, packets: Iterator[Any]) -> Iterator[Frame]:
        converter, timeline = PictureConverter(video), Timeline(video, self.fps)
        count = damaged = 0
        last_frame_s = 0.0
        for packet in packets:
            try:
                frames = video.codec_context.decode(packet)
            except self._av.FFmpegError:
                if (damaged := damaged + 1) > _MAX_DAMAGED_FRAMES:
                    break
                continue
            for frame in frames:
                picture = converter.convert(frame)
                if damaged:
                    console.print(f"{self.name} is damaged at frame {count}. The next good frame stands in.")
                for _ in range(damaged):
                    yield Frame(picture, timeline.advance())
                yield Frame(picture, timeline.advance(frame))
                count, damaged = count + damaged + 1, 0
                last_frame_s = max((frame.duration or 0) * float(video.time_base), 1 / self.fps)
        played_s, stated_s = timeline.time + last_frame_s, self._stated_seconds
        # Some formats only estimate their length, and those that can be joined end to end state none.
        if count and played_s < 0.9 * stated_s and not may_be_spliced(video):
            console.print(f"{self.name} may be cut short: it gave {played_s:.2f} of {stated_s:.2f} seconds.")


def _first_packets(packets: Iterator[Any]) -> Iterator[Any]:
    size = 0
    for packet in itertools.islice(packets, _RATE_SAMPLE_PACKETS):
        yield packet
        if (size := size + packet.size) > _RATE_SAMPLE_BYTES:
            return


def _frame_rate(video: Any, packets: list[Any]) -> float:
    """The stated rate if the first timestamps bear it out, or else theirs. Browsers state 1000, or nothing."""
    stated = stated_fps(video)
    steps = np.diff([packet.dts for packet in packets if packet.dts is not None]) * float(video.time_base)
    steps = steps[(steps >= 0) & (steps <= 1)]  # without pauses, and breaks where recordings were joined
    if not steps.any():
        return stated
    measured = float(1 / steps.mean())
    return stated if abs(measured / stated - 1) < 0.05 else plausible_fps(measured)


def _stated_seconds(video: Any) -> float:
    """0 if the file does not say."""
    container = video.container
    # For an AVI that is cut short, FFmpeg shortens the duration to match, but leaves the count.
    ticks = video.frames if container.format.name == "avi" else video.duration
    return ticks * float(video.time_base) if ticks else (container.duration or 0) / load_av().time_base
