"""Each way of starting OpenGL, in a process of its own."""

import os
import shutil
import subprocess
import sys

import cv2
import numpy as np
import pytest

from arsketch.models import ModelLibrary
from arsketch.rendering import portrait

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="chooses between Linux's OpenGL platforms")

BESIDE_A_WINDOW = """
import sys
import cv2, numpy as np
from arsketch.models import ModelLibrary
from arsketch.rendering import Renderer, context, portrait

cv2.imshow("app", np.zeros((99, 99, 3), np.uint8))
cv2.waitKey(1)
renderer = Renderer()
renderer._imports.join()
renderer.warm_up()
assert not context.shared_canvas()._context.visible
for size in (200, 96):
    picture = portrait(ModelLibrary().find("teapot"), size)
    cv2.imshow("app", picture)
    cv2.waitKey(1)
cv2.imwrite(sys.argv[1], picture)
"""
AFTER_A_BROKEN_CARD = """
from arsketch.rendering import context
context.start_imports().join()
from OpenGL import EGL
from arsketch.rendering import egl

broken = type("Card", (), {"get_display": lambda self: EGL.EGL_NO_DISPLAY})()
devices = [broken, *egl.query_devices()]
egl.query_devices = lambda: devices
from arsketch.cli import main
main()
"""
# The worker starts the imports before the main thread ends, or after it.
EXIT_WHILE_LOADING = """
import atexit, sys, threading, time
from arsketch.live.jobs import Job, Worker
from arsketch.rendering import context

def load():
    while sys.argv[1] == "after" and threading.main_thread().is_alive():
        time.sleep(0.01)
    context.start_imports()
    time.sleep(0.2)

atexit.register(lambda: print([thread.name for thread in threading.enumerate()]))
context.import_module = lambda name: time.sleep(1)
Worker().submit(job := Job(load, due=0))
if sys.argv[1] == "before":
    job.future.result()
"""
WITHOUT_LIBRARY = """
import ctypes, sys
load = ctypes.CDLL.__init__
def refuse(self, name, *rest, **options):
    if "{library}" in str(name):
        raise OSError(f"{{name}}: cannot open shared object file")
    load(self, name, *rest, **options)
ctypes.CDLL.__init__ = refuse
from arsketch.cli import main
main()
"""


def run(*command, **environment):
    clean = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
    return subprocess.run(command, env=clean | environment, capture_output=True, text=True, timeout=120)


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs Xvfb")
def test_the_hidden_window_draws_the_same_beside_an_opencv_window(tmp_path):
    path = tmp_path / "teapot.png"
    result = run("xvfb-run", "-a", sys.executable, "-c", BESIDE_A_WINDOW, path, ARSKETCH_OPENGL="window")
    assert result.returncode == 0, result.stderr
    difference = cv2.imread(str(path)).astype(int) - portrait(ModelLibrary().find("teapot"), 96)
    assert np.abs(difference).mean() < 0.5


def test_a_later_device_with_only_opengl_3_3_draws_when_the_first_fails(tmp_path):
    command = ["-c", AFTER_A_BROKEN_CARD, "models", "render", "teapot", "-o", tmp_path]
    result = run(sys.executable, *command, MESA_GL_VERSION_OVERRIDE="3.3", MESA_GLSL_VERSION_OVERRIDE="330")
    assert result.returncode == 0, result.stderr
    assert cv2.imread(str(tmp_path / "teapot.png")).std() > 10


@pytest.mark.parametrize(
    ("program", "environment", "remedy"),
    [
        (["-c", WITHOUT_LIBRARY.format(library="EGL")], {}, "apt install"),
        (["-m", "arsketch"], {"__EGL_VENDOR_LIBRARY_FILENAMES": "no-mesa.json"}, "apt install"),
        (["-m", "arsketch"], {"ARSKETCH_OPENGL": "window"}, "desktop"),
        (["-m", "arsketch"], {"MESA_GL_VERSION_OVERRIDE": "3.0"}, "unset any MESA_*"),
    ],
    ids=["no libEGL", "no driver", "no display", "old driver"],
)
def test_missing_opengl_is_one_message(tmp_path, program, environment, remedy):
    result = run(sys.executable, *program, "models", "render", "teapot", "pear", "-o", tmp_path, **environment)
    assert result.returncode == 1
    (message,) = result.stderr.splitlines()
    assert message.startswith("OpenGL cannot start") and remedy in message


@pytest.mark.parametrize("moment", ["before", "after"])
def test_no_import_is_under_way_when_python_exits(moment):
    result = run(sys.executable, "-c", EXIT_WHILE_LOADING, moment)
    assert (result.returncode, result.stdout, result.stderr) == (0, "['MainThread']\n", "")
