"""Starts OpenGL, once, and says what to do if it cannot."""

import os
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from threading import Thread, main_thread
from typing import TYPE_CHECKING

from arsketch.errors import ArsketchError

if TYPE_CHECKING:
    from arsketch.rendering.gl import Canvas, GlContext

# Without EGL, the context belongs to a hidden window.
USE_EGL = sys.platform == "linux" and os.environ.get("ARSKETCH_OPENGL") != "window"
INSTALL_MESA = (
    "Install Mesa, which needs no graphics card. On Debian or Ubuntu: "
    "sudo apt install libgl1 libegl1 libegl-mesa0 libgl1-mesa-dri"
)
USE_SOFTWARE_RENDERER = (
    "Mesa's software renderer does: unset any MESA_* and GALLIUM_* environment variables, and update the system's "
    "Mesa drivers (libegl-mesa0 and libgl1-mesa-dri on Debian or Ubuntu, mesa-dri-drivers on Fedora)."
)
USE_DESKTOP = "Run arsketch on the desktop, with a graphics driver that offers OpenGL 3.3 or later."


def start_imports() -> Thread:
    """Begin the slow part of starting, which is importing, and return the thread that does it."""
    # Outside Linux pyglet's windows, which pyrender imports, must be imported on the main thread.
    names = ["arsketch.rendering.gl"] if USE_EGL else ["trimesh", "networkx", "imageio", "OpenGL.GL"]

    def import_all() -> None:
        if not main_thread().is_alive():  # Python is exiting, and no longer waits for threads
            return
        with suppress(Exception):  # the same import fails again in `shared_canvas`, which explains it
            for name in names:
                import_module(name)

    _choose_platform()
    # A daemon's threads are daemons by default, and Python aborts if it ends one that is loading a native library.
    thread = Thread(target=import_all, name="OpenGL imports", daemon=False)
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

        return Canvas(_egl_context() if USE_EGL else _hidden_window())
    except ArsketchError:
        raise
    except Exception as error:  # each missing library fails in its own way, deep inside another package
        cause = " ".join(str(error).split())[:120] or type(error).__name__
        raise _failure(cause, INSTALL_MESA if USE_EGL else USE_DESKTOP) from error


def opengl_driver() -> str:
    """The driver's name. Raises ArsketchError if there is none."""
    return shared_canvas().driver


def _egl_context() -> "GlContext":
    from arsketch.rendering.egl import open_context

    if context := open_context():
        return context
    raise _failure("EGL is installed, but none of its drivers offers OpenGL 3.3", USE_SOFTWARE_RENDERER)


def _hidden_window() -> "GlContext":
    import pyglet

    # macOS gives a core profile only to a forward-compatible context.
    config = pyglet.gl.Config(double_buffer=True, major_version=3, minor_version=3, forward_compatible=True)  # type: ignore[abstract]
    return pyglet.window.Window(1, 1, visible=False, config=config)


def _failure(cause: str, remedy: str) -> ArsketchError:
    return ArsketchError(f"OpenGL cannot start, so models cannot be drawn ({cause}). {remedy}")
