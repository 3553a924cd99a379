"""Where frames come from: a video file, a photo, a webcam or a stream. And how they are recorded."""

import re
from pathlib import Path

from arsketch.video.photo import Photo, is_photo
from arsketch.video.source import Frame, Source
from arsketch.video.stream import Stream
from arsketch.video.video_file import VideoFile
from arsketch.video.webcam import Webcam

__all__ = ["Frame", "Photo", "Source", "Stream", "VideoFile", "Webcam", "is_live", "open_source", "webcam_number"]

_WEBCAM = re.compile(r"(?:/dev/video)?([0-9]{1,2})")


def open_source(source: str, booth: bool = False) -> Source:
    """A camera's number, a stream's URL or a file's path. In a `booth`, a first picture is waited for for ever."""
    if (number := webcam_number(source)) is not None:
        return Webcam(number, booth)
    if "://" in source:
        return Stream(source, booth)
    if not is_photo(path := Path(source)):
        video = VideoFile(path)
        if not video.is_photo:  # one under another name
            return video
        video.close()
    return Photo(path)


def is_live(source: str) -> bool:
    return "://" in source or webcam_number(source) is not None


def webcam_number(source: str) -> int | None:
    number = _WEBCAM.fullmatch(source)
    return int(number[1]) if number else None
