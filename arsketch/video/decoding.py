"""Turns FFmpeg's frames into pictures and times as a player would. Files and streams share it."""

from typing import Any

import cv2
import numpy as np

from arsketch.video.ffmpeg import load_av
from arsketch.video.source import plausible_fps

_MAX_PIXEL_ASPECT = 4  # a ratio beyond this is a fault in the header
_MAX_JITTER_S = 1.0  # a longer step back in time is a clock that was reset
_MAX_SPLICED_GAP_S, _MAX_GAP_S = 10.0, 3600.0  # a longer step forward is too
_QUARTER_TURNS = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}


def main_video(container: Any) -> Any:
    """The first video stream that can be decoded and is not a cover picture, or None."""
    cover = load_av().stream.Disposition.attached_pic
    return next((one for one in container.streams.video if one.codec_context and not one.disposition & cover), None)


def stated_fps(video: Any) -> float:
    return plausible_fps(float(video.average_rate or 0))


def may_be_spliced(video: Any) -> bool:
    """Whether files of this format, such as MPEG-TS, can be joined end to end, which makes their timestamps jump."""
    return bool(video.container.format.flags & load_av().format.Flags.ts_discont.value)


class PictureConverter:
    """Makes the frames of one video stream upright, with square pixels."""

    def __init__(self, video: Any) -> None:
        self._decoder = video.codec_context
        self._reformatter = load_av().video.reformatter.VideoReformatter()
        # The container's ratio outranks the codec's. Where they agree, the codec's is followed, since it can change.
        stated = float(video.sample_aspect_ratio or 0)
        self._container_aspect = stated if stated != float(self._decoder.sample_aspect_ratio or 0) else 0

    def convert(self, frame: Any) -> np.ndarray:
        """(h, w, 3) uint8 BGR"""
        picture = self._reformatter.reformat(frame, format="bgr24", threads=1).to_ndarray()
        aspect = self._container_aspect or float(self._decoder.sample_aspect_ratio or 1)
        if abs(aspect - 1) > 0.002 and 1 / _MAX_PIXEL_ASPECT <= aspect <= _MAX_PIXEL_ASPECT:
            # One side is stretched and neither is shrunk, so no detail is lost. H.264 wants even sides.
            sides = frame.width * max(aspect, 1), frame.height / min(aspect, 1)
            picture = cv2.resize(picture, [2 * round(side / 2) or 1 for side in sides], interpolation=cv2.INTER_CUBIC)
        if turns := round(frame.rotation / 90) % 4:
            return cv2.rotate(picture, _QUARTER_TURNS[turns])
        return np.ascontiguousarray(picture)


class Timeline:
    """Gives each frame of a video a time in seconds, which starts at 0 and always rises.

    It follows the timestamps. `fps` bridges frames that have none, and breaks where recordings were joined.
    """

    def __init__(self, video: Any, fps: float) -> None:
        self._max_gap = _MAX_SPLICED_GAP_S if may_be_spliced(video) else _MAX_GAP_S
        # AVI stores no display times, and FFmpeg's guesses at them are out of order.
        self._uses_dts = video.container.format.name == "avi"
        self._time_base, self._interval = float(video.time_base), 1 / fps
        self._origin: float | None = None
        self.time = -self._interval

    def advance(self, frame: Any = None) -> float:
        """The time of the next frame, which is None if it could not be decoded."""
        ticks = frame and (frame.dts if self._uses_dts else frame.pts)
        if ticks is None:
            self.time += self._interval
            return self.time
        stamp = ticks * self._time_base
        if self._origin is None or not -_MAX_JITTER_S < stamp - self._origin - self.time < self._max_gap:
            self._origin = stamp - (self.time + self._interval)
        self.time = stamp - self._origin if stamp - self._origin > self.time else self.time + self._interval / 4
        return self.time
