"""An OpenGL 3.3 context with no window, for Linux. pyrender's own asks for 4.1, and tries only the first device."""

import ctypes
import os

from OpenGL import EGL
from OpenGL.error import Error as OpenGlError
from pyrender.platforms.egl import EGLDevice, query_devices

_CONFIG = (EGL.EGL_SURFACE_TYPE, EGL.EGL_PBUFFER_BIT, EGL.EGL_RENDERABLE_TYPE, EGL.EGL_OPENGL_BIT, EGL.EGL_NONE)
_VERSION = (
    *(EGL.EGL_CONTEXT_MAJOR_VERSION, 3, EGL.EGL_CONTEXT_MINOR_VERSION, 3),
    *(EGL.EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL.EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL.EGL_NONE),
)


class EglContext:
    def __init__(self, device: EGLDevice) -> None:
        """Raises OpenGL's error if the device does not start, or does not offer 3.3."""
        self._display = device.get_display()
        EGL.eglInitialize(self._display, None, None)
        EGL.eglBindAPI(EGL.EGL_OPENGL_API)
        configs = (EGL.EGLConfig * 1)()
        EGL.eglChooseConfig(self._display, _attributes(_CONFIG), configs, 1, ctypes.pointer(EGL.EGLint()))
        self._context = EGL.eglCreateContext(self._display, configs[0], EGL.EGL_NO_CONTEXT, _attributes(_VERSION))
        self.switch_to()

    def switch_to(self) -> None:
        if EGL.eglGetCurrentContext() != self._context:  # asking is quicker than switching
            EGL.eglMakeCurrent(self._display, EGL.EGL_NO_SURFACE, EGL.EGL_NO_SURFACE, self._context)


def open_context() -> EglContext | None:
    """On the first device that offers OpenGL 3.3, if any. Mesa lists its software renderer after the graphics cards."""
    devices = query_devices()
    if not devices:
        raise RuntimeError("EGL has no driver")
    first = int(os.environ.get("EGL_DEVICE_ID", 0))
    for device in devices[first:] + devices[:first]:
        try:
            return EglContext(device)
        except OpenGlError:
            continue
    return None


def _attributes(values: tuple[int, ...]) -> ctypes.Array:
    return (EGL.EGLint * len(values))(*values)
