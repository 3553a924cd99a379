"""The app's window, and whether there is a display to open it on."""

import math
import os
import subprocess
import sys
from contextlib import suppress

import cv2
import numpy as np

from arsketch.errors import ArsketchError
from arsketch.ui.keys import key_name
from arsketch.video.letterbox import letterbox

TITLE = "arsketch"
_FIRST_SIZE = (1280, 720)
_MAX_PIXELS = 2560 * 1440  # beyond this, the window system enlarges the rest of the way

# Qt aborts the process when it cannot reach the display, so another process has to try first.
_TRY_A_WINDOW = """
import os, resource, cv2
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
cv2.namedWindow("checking the display")
os._exit(0)
"""


def display_problem() -> str | None:
    """Why no window can open, with the remedy; None if one can."""
    if "GUI:NONE" in cv2.getBuildInformation().replace(" ", ""):
        return (
            "This OpenCV has no windows. Uninstall opencv-python-headless and "
            "opencv-contrib-python-headless, then reinstall opencv-contrib-python"
        )
    if sys.platform != "linux":
        return None
    display = os.environ.get("DISPLAY")
    if not display:
        return "There is no display (DISPLAY is not set). Start from a desktop, which on Wayland needs XWayland"
    with suppress(subprocess.TimeoutExpired):
        trial = subprocess.run([sys.executable, "-Pc", _TRY_A_WINDOW], capture_output=True, timeout=8)
        if trial.returncode == 0:
            return None
    return (
        f"No window opens on the display {display}. Check DISPLAY, and that Qt's libraries are "
        "installed (on Debian and Ubuntu: sudo apt install libsm6 libice6 libxext6)"
    )


def require_display() -> None:
    if problem := display_problem():
        raise ArsketchError(f"{problem}, or run without a window: --headless --output video.mp4")


class Window:
    """A resizable window, or in a `booth` the whole screen. It opens with its first picture.

    Check `display_problem` first.
    """

    def __init__(self, title: str = TITLE, booth: bool = False) -> None:
        self._title, self._booth = title, booth
        self._size: tuple[int, int] | None = None
        self._was_visible = False

    def show(self, picture: np.ndarray) -> None:
        """picture: (h, w, 3) uint8 BGR"""
        height, width = picture.shape[:2]
        if self._size is None:
            cv2.namedWindow(self._title, cv2.WINDOW_NORMAL | cv2.WINDOW_FREERATIO | cv2.WINDOW_GUI_NORMAL)
        reshapes = self._size is None or (self._size != (width, height) and not self._booth)
        cv2.imshow(self._title, picture if reshapes else self._fitted(picture))
        if reshapes:
            scale = min(_FIRST_SIZE[0] / width, _FIRST_SIZE[1] / height)
            cv2.resizeWindow(self._title, round(width * scale), round(height * scale))
            if self._booth:
                cv2.setWindowProperty(self._title, cv2.WND_PROP_FULLSCREEN, cv2.WINDOW_FULLSCREEN)
        self._size = (width, height)

    def _fitted(self, picture: np.ndarray) -> np.ndarray:
        """OpenCV's window would enlarge in coarse steps, and on Windows would stretch the picture out of shape."""
        if sys.platform == "darwin":  # it gives the picture's size for the window's, and scales well by itself
            return picture
        width, height = cv2.getWindowImageRect(self._title)[2:]
        if min(width, height) < 16 or (width, height) == picture.shape[1::-1]:  # minimised, or it fits
            return picture
        shrink = math.ceil(math.sqrt(width * height / _MAX_PIXELS))
        return letterbox(picture, (width // shrink, height // shrink))

    def keys(self, wait_s: float = 0.0) -> list[str]:
        """Paint the window, and return the keys pressed since last time, waiting this long for one."""
        key = key_name(cv2.waitKeyEx(max(1, round(wait_s * 1000))))
        return [key] if key else []

    @property
    def closed(self) -> bool:
        """True once the user has used the close button."""
        # On macOS the window has no close button, and a minimised one counts as invisible.
        if self._size is None or sys.platform == "darwin":
            return False
        try:
            visible = cv2.getWindowProperty(self._title, cv2.WND_PROP_VISIBLE) >= 1
        except cv2.error:  # Qt is gone with its last window
            return True
        self._was_visible |= visible
        return self._was_visible and not visible

    def close(self) -> None:
        if self._size is not None:
            cv2.destroyAllWindows()
            self._size = None
