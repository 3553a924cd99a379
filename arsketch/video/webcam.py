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
from arsketch.video.source import DEFAULT_FPS, Frame

MAX_CAMERAS = 10
# Windows and macOS give up on each picture after 1 s, sooner than many cameras start.
FIRST_PICTURE_TIMEOUT_S = 5.0
NEXT_PICTURE_TIMEOUT_S = 2.0
_BACKENDS = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}
_PERMISSIONS = {
    "win32": "In Settings > Privacy & security > Camera, turn on “Let desktop apps access your camera”.",
    "darwin": "In System Settings > Privacy & Security > Camera, allow your terminal, then quit it and start again.",
}
_UNDECIDED, _AUTHORIZED = 0, 3  # of macOS's AVAuthorizationStatus; 1 is restricted and 2 is denied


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
    """Asks for Motion JPEG at 720p, since uncompressed 720p is slow over USB 2."""
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # its warnings would bury our messages
    backend = _BACKENDS.get(sys.platform, cv2.CAP_ANY)
    mode = {
        cv2.CAP_PROP_FRAME_WIDTH: 1280,
        cv2.CAP_PROP_FRAME_HEIGHT: 720,
        cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*"MJPG"),
    }
    if backend == cv2.CAP_DSHOW:
        # DirectShow restarts the camera for each `set`. Its constructor takes these three, and not the frame rate.
        return cv2.VideoCapture(number, backend, [item for pair in mode.items() for item in pair])
    # The other backends' constructors fail if the camera lacks the mode, where `set` takes the nearest.
    capture = cv2.VideoCapture(number, backend)
    for name, value in (mode | {cv2.CAP_PROP_FPS: DEFAULT_FPS}).items():
        capture.set(name, value)
    return capture


def _camera_permission() -> int:
    if sys.platform != "darwin":
        return _AUTHORIZED
    import AVFoundation

    return AVFoundation.AVCaptureDevice.authorizationStatusForMediaType_(AVFoundation.AVMediaTypeVideo)


def next_picture(capture: cv2.VideoCapture, timeout_s: float) -> np.ndarray | None:
    """(h, w, 3) uint8 BGR, or None if the camera gives nothing for this long."""
    until = time.monotonic() + timeout_s
    while capture.isOpened() and time.monotonic() < until:
        # Not `read`, which under DirectShow returns a busy camera's empty buffer as a picture.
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
    first_attempt_grace_s = 30.0  # some drivers take many seconds to start a camera that then works

    def __init__(self, number: int, booth: bool = False) -> None:
        self._choose(number)
        self._switching = threading.Event()
        if _camera_permission() == _UNDECIDED:
            open_webcam(number).release()  # on the main thread, this makes macOS ask. It does not wait for the answer.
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

    def _frame(self, picture: np.ndarray) -> Frame:
        return Frame(picture, self._clock(), self.number)

    def _pictures(self) -> Generator[np.ndarray, None, None]:
        self._await_permission()
        capture = None
        if self._switching.is_set():
            self._switching.clear()
            capture = self._open_another()
        if (number := self._present_number()) is None:
            raise Outage(why_no_picture(None))
        capture, self._last_number = capture or open_webcam(number), number
        try:
            picture = next_picture(capture, FIRST_PICTURE_TIMEOUT_S)
            if picture is None:
                raise Outage(why_no_picture(number))
            with suppress(Exception):  # a camera that works is used even if the system will not name it
                self._device = self._device or list_webcams().get(number)
            while picture is not None and not self._switching.is_set():
                yield picture
                picture = next_picture(capture, NEXT_PICTURE_TIMEOUT_S)
        finally:
            capture.release()

    def _await_permission(self) -> None:
        if _camera_permission() == _UNDECIDED:
            self._await_user("macOS is asking whether your terminal may use the camera. Choose Allow.")
            while _camera_permission() == _UNDECIDED:
                if self._closing.wait(0.1):
                    raise EOFError
            self._await_user(None)
        if _camera_permission() != _AUTHORIZED:
            raise Outage(f"macOS does not allow it. {_PERMISSIONS['darwin']}", permanent=True)

    def _present_number(self) -> int | None:
        """The camera's number now. Another camera, perhaps one that faces the room, may have taken its old one."""
        if self._device is None:
            return self._last_number
        alike = [number for number, device in list_webcams().items() if device == self._device]
        return self._last_number if self._last_number in alike else next(iter(alike), None)

    def _open_another(self) -> cv2.VideoCapture | None:
        for step in range(1, MAX_CAMERAS):
            number = (self._last_number + step) % MAX_CAMERAS
            capture = open_webcam(number)
            if next_picture(capture, FIRST_PICTURE_TIMEOUT_S) is not None:
                self._choose(number)
                return capture
            capture.release()
        return None
