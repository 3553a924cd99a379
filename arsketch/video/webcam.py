"""Frames from a webcam, and which webcams there are."""

import os
import sys
import threading
import time
from collections.abc import Generator
from contextlib import suppress

import cv2
import numpy as np

from arsketch.video.live_source import LiveSource, Outage
from arsketch.video.source import USUAL_FPS, Frame, silence_opencv

CAMERA_NUMBERS = 10
FIRST_PICTURE_S = 5.0  # Windows and macOS give up on each picture after 1 s, sooner than many cameras start
NEXT_PICTURE_S = 2.0
_BACKENDS = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}
_PERMISSIONS = {
    "win32": "In Settings > Privacy & security > Camera, turn on “Let desktop apps access your camera”.",
    "darwin": "In System Settings > Privacy & Security > Camera, allow your terminal, then quit it and start again.",
}


def list_webcams() -> dict[int, tuple[str, str]]:
    """By number, each webcam's name and its USB vendor and product. No camera is started."""
    from cv2_enumerate_cameras import enumerate_cameras

    found = enumerate_cameras(_BACKENDS.get(sys.platform, cv2.CAP_ANY))
    return dict(sorted((device.index, (device.name, f"{device.vid}:{device.pid}")) for device in found))


def why_no_picture(number: int | None) -> str:
    """The likely cause and its remedy, for the camera with this number now; None if it is gone."""
    if number not in list_webcams():
        return "Plug it in, or try another cable or socket."
    if sys.platform == "linux" and not os.access(f"/dev/video{number}", os.R_OK | os.W_OK):
        return "You may not use it. Run `sudo usermod -aG video $USER`, then log out and in."
    return f"Close any other app that uses it. {_PERMISSIONS.get(sys.platform, '')}".strip()


def open_webcam(number: int) -> cv2.VideoCapture:
    silence_opencv()
    capture = cv2.VideoCapture(number, _BACKENDS.get(sys.platform, cv2.CAP_ANY))
    # Uncompressed 720p crawls over USB 2. The format goes last: DirectShow forgets it when the size is set.
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
    capture.set(cv2.CAP_PROP_FPS, USUAL_FPS)
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    return capture


def next_picture(capture: cv2.VideoCapture, patience_s: float) -> np.ndarray | None:
    """(h, w, 3) uint8 BGR, or None if the camera gives nothing for this long."""
    until = time.monotonic() + patience_s
    while capture.isOpened() and time.monotonic() < until:
        # Not `read`, which under DirectShow passes off an unfilled picture from a busy camera as a real one.
        with suppress(cv2.error):  # a damaged JPEG
            taken, picture = capture.retrieve() if capture.grab() else (False, None)
            if taken and picture is not None:
                return picture if picture.ndim == 3 else cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)
        time.sleep(0.02)
    return None


class Webcam(LiveSource):
    """`number` is the one that the camera was chosen by. Unplugging this or another camera may change the system's."""

    HINT = "`arsketch doctor` lists the cameras, and `arsketch demo` needs none."
    advice = "Plug it in, close other apps that use it, and allow camera access in the system's privacy settings."

    def __init__(self, number: int, booth: bool = False) -> None:
        self._choose(number)
        self._switching = threading.Event()
        # macOS asks the user for permission only when the main thread opens a camera.
        self._opened = open_webcam(number) if sys.platform == "darwin" else None
        super().__init__(booth)

    def switch(self) -> None:
        """Go on to the next camera that gives a picture, or stay with this one if there is no other."""
        self._switching.set()

    def _choose(self, number: int) -> None:
        self.number, self.name = number, f"camera {number}"
        self._last_number = number
        self._device: tuple[str, str] | None = None

    def _failure(self) -> str:
        return f"{super()._failure()} {self.HINT}"

    def _stamp(self, picture: np.ndarray) -> Frame:
        return Frame(picture, self._clock(), self.number)

    def _pictures(self) -> Generator[np.ndarray, None, None]:
        capture, self._opened = self._opened, None
        if self._switching.is_set():
            self._switching.clear()
            capture = self._open_another()
        if (number := self._present_number()) is None:
            raise Outage(why_no_picture(None))
        capture, self._last_number = capture or open_webcam(number), number
        try:
            picture = next_picture(capture, FIRST_PICTURE_S)
            if picture is None:
                raise Outage(why_no_picture(number))
            with suppress(Exception):  # a camera that works is used even if the system will not name it
                self._device = self._device or list_webcams().get(number)
            while picture is not None and not self._switching.is_set():
                yield picture
                picture = next_picture(capture, NEXT_PICTURE_S)
        finally:
            capture.release()

    def _present_number(self) -> int | None:
        """Another camera that has taken this one's number, perhaps one that faces the room, must not stand in."""
        if self._device is None:
            return self._last_number
        alike = [number for number, device in list_webcams().items() if device == self._device]
        return self._last_number if self._last_number in alike else next(iter(alike), None)

    def _open_another(self) -> cv2.VideoCapture | None:
        for step in range(1, CAMERA_NUMBERS):
            number = (self._last_number + step) % CAMERA_NUMBERS
            capture = open_webcam(number)
            if next_picture(capture, FIRST_PICTURE_S) is not None:
                self._choose(number)
                return capture
            capture.release()
        return None
