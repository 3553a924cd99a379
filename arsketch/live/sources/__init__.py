"""Where frames come from: a video file, a webcam or a stream."""

import re
from pathlib import Path

from arsketch.live.sources.frames import Frame, Source
from arsketch.live.sources.stream import Stream
from arsketch.live.sources.video_file import VideoFile
from arsketch.live.sources.webcam import Webcam

__all__ = ["Frame", "Source", "Stream", "VideoFile", "Webcam", "is_live", "open_source"]

_WEBCAM = re.compile(r"(?:/dev/video)?([0-9]{1,2})")


def open_source(source: str, booth: bool = False) -> Source:
    """A camera's number, a stream's URL or a video's path. In a `booth`, a first picture is waited for for ever."""
    if number := _WEBCAM.fullmatch(source):
        return Webcam(int(number[1]), booth)
    if "://" in source:
        return Stream(source, booth)
    return VideoFile(Path(source))


def is_live(source: str) -> bool:
    return "://" in source or bool(_WEBCAM.fullmatch(source))
