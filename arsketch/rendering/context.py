"""Starts OpenGL, once, and says what to do if it cannot."""

import os
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from threading import Thread
from typing import TYPE_CHECKING

from arsketch.errors import ArsketchError

if TYPE_CHECKING:
    from arsketch.rendering.gl import Canvas

# Without EGL, pyrender draws in a hidden window.
USE_EGL = sys.platform == "linux" and os.environ.get("ARSKETCH_OPENGL") != "window"
EGL_REMEDY = (
    "Install Mesa, which needs no graphics card. On Debian or Ubuntu: "
    "sudo apt install libgl1 libegl1 libegl-mesa0 libgl1-mesa-dri"
)
WINDOW_REMEDY = "Run arsketch on the desktop, with a graphics driver that offers OpenGL 3.3 or later."


def import_ahead() -> Thread:
    """Begin the slow part of starting, which is importing, and return the thread that does it."""
    # Outside Linux pyglet's windows, which pyrender imports, want the main thread.
    names = ["arsketch.rendering.gl"] if USE_EGL else ["trimesh", "networkx", "imageio", "OpenGL.GL"]

    def import_all() -> None:
        with suppress(Exception):  # the same import fails again in `shared_canvas`, which explains it
            for name in names:
                import_module(name)

    _choose_platform()
    thread = Thread(target=import_all, name="OpenGL imports")
    thread.start()
    return thread


def _choose_platform() -> None:
    """PyOpenGL settles on a platform when it is first imported, so this must come before."""
    if USE_EGL:
        os.environ["PYOPENGL_PLATFORM"] = "egl"
    else:
        os.environ.pop("PYOPENGL_PLATFORM", None)


@cache
def shared_canvas() -> "Canvas":
    _choose_platform()
    try:
        from arsketch.rendering.gl import Canvas

        return Canvas()
    except Exception as error:  # each missing library fails in its own way, deep inside another package
        cause = " ".join(str(error).split())[:120] or type(error).__name__
        raise ArsketchError(
            f"OpenGL cannot start, so models cannot be drawn ({cause}). {EGL_REMEDY if USE_EGL else WINDOW_REMEDY}"
        ) from error


def opengl_driver() -> str:
    """The driver's name. Raises ArsketchError if there is none."""
    return shared_canvas().description
