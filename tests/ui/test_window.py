"""The real window on a virtual display, with real key presses."""

import ctypes
import itertools
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest

from arsketch.geometry import Camera
from arsketch.simulation import Webcam, sheet_pose
from arsketch.simulation.demo.doodles import HOUSE
from tests.live.support import ARSKETCH, arsketch, mjpeg, read_log, read_video, serving, wait_until, write_video

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")

# What Windows and macOS do: pyrender draws in a hidden pyglet window.
WITH_HIDDEN_WINDOW = [
    sys.executable,
    "-c",
    "import arsketch.rendering.context as context, arsketch.cli as cli; context.USE_EGL = False; cli.main()",
]


@pytest.fixture(scope="module")
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture(scope="module")
def frame(drawn_on):
    return Webcam(Camera.typical((640, 480))).capture(drawn_on(HOUSE), sheet_pose(35, distance_mm=340))


@contextmanager
def running(command, display, frame, folder):
    """The app on a live stream. Yields its window's id and a way to press keys, and checks that it ends well."""
    env = os.environ | {"DISPLAY": display}

    def xdotool(*arguments):
        return subprocess.run(["xdotool", *arguments], env=env, capture_output=True, text=True, timeout=60).stdout

    with serving(mjpeg(lambda: itertools.repeat(frame), fps=12)) as host:
        options = ["--source", f"http://{host}/video", "--log", "log.jsonl", "--output", "out.mp4"]
        process = subprocess.Popen([*command, "run", *options], cwd=folder, env=env, stderr=subprocess.PIPE, text=True)
        try:
            wait_until(lambda: read_log(folder / "log.jsonl") or process.poll() is not None)
            window = xdotool("search", "--sync", "--onlyvisible", "--name", "^arsketch$").split()[0]
            yield int(window), lambda key: xdotool("windowfocus", "--sync", window, "key", key)
            messages = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert process.returncode == 0 and messages == f"Wrote {folder / 'out.mp4'}\n"


@pytest.mark.parametrize(("command", "quit_key"), [(ARSKETCH, "q"), (WITH_HIDDEN_WINDOW, "Escape")])
def test_the_space_key_brings_the_drawing_to_life(display, frame, tmp_path, command, quit_key):
    def labels():
        return [line["label"] for line in read_log(tmp_path / "log.jsonl")]

    with running(command, display, frame, tmp_path) as (_, press):
        press("space")
        wait_until(lambda: labels().count("house") > 10)
        press(quit_key)
    shown = read_video(tmp_path / "out.mp4")
    changed = abs(shown[-1].astype(int) - shown[0]).max(axis=2)[100:340, 220:420] > 45
    assert changed.mean() > 0.15


def ask_to_close(display, window):
    """Send what a window manager sends for the close button."""
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(x11.XOpenDisplay(display.encode()))
    protocols, delete = (x11.XInternAtom(connection, name, 0) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
    # An XClientMessageEvent: type, serial, send_event, display, window, message_type, format, data.
    event = (ctypes.c_long * 24)(33, 0, 1, 0, window, protocols, 32, delete)
    x11.XSendEvent(connection, ctypes.c_ulong(window), 0, ctypes.c_long(0), event)
    x11.XCloseDisplay(connection)


def test_the_close_button_leaves_the_recording_whole(display, frame, tmp_path):
    with running(ARSKETCH, display, frame, tmp_path) as (window, _):
        wait_until(lambda: len(read_log(tmp_path / "log.jsonl")) > 3)
        ask_to_close(display, window)
    assert len(read_video(tmp_path / "out.mp4")) > 3


def test_the_window_opens_when_pyav_was_wanted_first(display):
    program = "from arsketch.video.ffmpeg import *; load_av(); import cv2; cv2.namedWindow('a'); cv2.waitKey(1)"
    assert (
        subprocess.run([sys.executable, "-c", program], env=os.environ | {"DISPLAY": display}, timeout=30).returncode
        == 0
    )


def test_a_display_that_does_not_work_is_one_message_and_no_crash(display, frame, tmp_path):
    env = os.environ | {"DISPLAY": display, "QT_QPA_PLATFORM": "not-installed"}
    result = arsketch("run", "--source", write_video(tmp_path / "in.avi", [frame]), env=env)
    assert result.returncode == 1 and result.stderr.count("\n") == 1 and "--headless" in result.stderr
