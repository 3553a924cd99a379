"""A photo, played as a camera that holds still."""

import math
from pathlib import Path

import cv2
from PIL import Image

from arsketch.io.images import DECODING_ERRORS, SUFFIXES, load_picture
from arsketch.video.source import DEFAULT_FPS, Frame

_MAX_PIXELS = 1920 * 1080  # the frame loop is made for a webcam's sizes


def is_photo(path: Path) -> bool:
    """Whether the file is named as a picture, and is not an animation."""
    if path.suffix.lower() not in SUFFIXES or not path.is_file():
        return False
    try:
        with Image.open(path, formats=("GIF", "PNG")) as image:
            return not getattr(image, "is_animated", False)
    except (*DECODING_ERRORS, Image.DecompressionBombError):  # another format, or a fault that loading explains
        return True


class Photo:
    """Repeats one picture for `seconds`, which by default is for ever."""

    fps, live = DEFAULT_FPS, False

    def __init__(self, path: Path) -> None:
        self.name, self.seconds = str(path), math.inf
        picture = load_picture(path)
        height, width = picture.shape[:2]
        scale = min(math.sqrt(_MAX_PIXELS / (width * height)), 1)
        size = [2 * round(side * scale / 2) or 1 for side in (width, height)]  # phones play only even sizes
        self._picture = cv2.cvtColor(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), cv2.COLOR_RGB2BGR)
        self._count = 0

    def read(self) -> Frame:
        if (time := self._count / self.fps) >= self.seconds:
            raise EOFError
        self._count += 1
        return Frame(self._picture, time)

    def close(self) -> None:
        pass
