"""Starts OpenGL, once."""

import os
import sys
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from arsketch.rendering.canvas import Canvas


@cache
def shared_canvas() -> "Canvas":
    if sys.platform == "linux":
        os.environ.setdefault("PYOPENGL_PLATFORM", "egl")
    from arsketch.rendering.canvas import Canvas

    return Canvas()
