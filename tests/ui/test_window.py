"""The real window on a virtual display, with real key presses."""

import ctypes
import itertools
import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import ImageGrab

from arsketch.geometry import Camera
from arsketch.simulation import Webcam, sheet_pose
from arsketch.simulation.demo.doodles import HOUSE
from arsketch.ui import inputs
from tests.live.support import ARSKETCH, arsketch, mjpeg, read_log, read_video, serving, wait_until, write_video

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")

BLACK, RED, GREY = [0, 0, 0], [255, 0, 0], [200, 200, 200]
# What Windows and macOS do: pyrender draws in a hidden pyglet window.
WITH_HIDDEN_WINDOW = [
    sys.executable,
    "-c",
    "import arsketch.rendering.context as context, arsketch.cli as cli; context.USE_EGL = False; cli.main()",
]


# Shows a picture with a red top left quarter, and prints each input. Ends when the window is closed, or at Esc.
INPUT_PRINTER = """
import json, sys
import numpy as np
from arsketch.ui.inputs import Key
from arsketch.ui.window import Window, require_display
require_display()
window, picture = Window(**json.loads(sys.argv[1])), np.full((360, 640, 3), 200, np.uint8)
picture[:180, :320] = (0, 0, 255)
window.show(picture)
inputs = ["ready"]
while not window.closed and Key("esc") not in inputs:
    for one in inputs:
        print(repr(one), flush=True)
    inputs = window.inputs(0.05)
window.close()
"""


@pytest.fixture(scope="module")
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture(scope="module")
def frame(drawn_on):
    return Webcam(Camera.typical((640, 480))).capture(drawn_on(HOUSE), sheet_pose(35, distance_mm=340))


def on(display, *command):
    env = os.environ | {"DISPLAY": display}
    return subprocess.run(list(map(str, command)), env=env, capture_output=True, text=True, timeout=90).stdout


def focused_window(display, title="arsketch"):
    window = on(display, "xdotool", "search", "--sync", "--onlyvisible", "--name", f"^{title}$").split()[0]
    on(display, "xdotool", "windowfocus", "--sync", window)
    return int(window)


def screenshot(display):
    return np.asarray(ImageGrab.grab(xdisplay=display))


@contextmanager
def bare_window(display, /, **options):
    command, env = [sys.executable, "-c", INPUT_PRINTER, json.dumps(options)], os.environ | {"DISPLAY": display}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, encoding="utf-8") as process:

        def inputs_of(*actions):
            """What these xdotool actions cause. Tab marks their end."""
            on(display, "xdotool", *actions)
            on(display, "xdotool", "key", "Tab")
            lines = itertools.takewhile(lambda line: line != "Key(name='tab')", map(str.strip, process.stdout))
            return [eval(line, vars(inputs)) for line in lines]

        try:
            assert process.stdout.readline()
            yield SimpleNamespace(id=focused_window(display), inputs_of=inputs_of, process=process)
        finally:
            process.kill()


def names_and_text(given):
    names = " ".join(one.name for one in given if isinstance(one, inputs.Key))
    return names, "".join(one.text for one in given if isinstance(one, inputs.Text))


def test_no_key_is_dropped_however_fast_it_is_typed(display):
    with bare_window(display) as window:
        assert names_and_text(window.inputs_of("type", "--delay", 0, "unicornhorse" * 5))[1] == "unicornhorse" * 5
        assert names_and_text(window.inputs_of("type", "--delay", 0, "Quit 12+")) == ("q u i t space 1 2 +", "Quit 12+")
        assert window.inputs_of("key", "ctrl+s") == []


@pytest.mark.skipif(not shutil.which("setxkbmap"), reason="needs setxkbmap")
@pytest.mark.parametrize(
    ("layout", "names", "text"), [("ru", "q t d 2", "йев2"), ("gr", "q t d 2", ";τδ2"), ("fr", "a t d 2", "atdé")]
)
def test_keys_work_and_text_is_typed_on_any_layout(display, layout, names, text):
    on(display, "xdotool", "key", "Shift_L")  # the server loads a layout for xdotool's keyboard at its first key
    on(display, "setxkbmap", layout)
    try:
        with bare_window(display) as window:
            assert names_and_text(window.inputs_of("key", 24, 28, 40, 11)) == (names, text)  # places on the keyboard
    finally:
        on(display, "setxkbmap", "us")


def test_a_resized_window_shows_the_whole_picture_and_clicks_are_in_its_pixels(display):
    with bare_window(display) as window:
        window.inputs_of("windowmove", window.id, 0, 0, "windowsize", "--sync", window.id, 320, 380)
        wait_until(lambda: screenshot(display)[[90, 110, 200, 290], 150].tolist() == [BLACK, RED, GREY, BLACK])
        clicks = window.inputs_of("mousemove", 80, 145, "click", 1, "click", 4, "mousemove", 80, 20, "click", 1)
        assert clicks == [inputs.Click(pytest.approx(160), pytest.approx(90)), inputs.Key("up")]


@pytest.mark.parametrize("booth", [False, True])
def test_a_chosen_display_is_filled_and_only_a_booth_cannot_be_closed(display, booth):
    with bare_window(display, display=0, booth=booth) as window:
        wait_until(lambda: screenshot(display)[[20, 60, 840], [0, 0, 1399]].tolist() == [BLACK, RED, GREY])
        ask_to_close(display, window.id)
        if booth:
            assert window.inputs_of("key", "F11", "alt+F4", "h") == [inputs.Key("h"), inputs.Text("h")]
            assert screenshot(display)[840, 1399].tolist() == GREY
        else:
            assert window.process.wait(90) == 0


@contextmanager
def running(command, display, frame, folder):
    """The app on a live stream. Yields its window's id and a way to press keys, and checks that it ends well."""
    env = os.environ | {"DISPLAY": display}
    with serving(mjpeg(lambda: itertools.repeat(frame), fps=12)) as host:
        options = ["--source", f"http://{host}/video", "--log", "log.jsonl", "--output", "out.mp4"]
        process = subprocess.Popen([*command, "run", *options], cwd=folder, env=env, stderr=subprocess.PIPE, text=True)
        try:
            wait_until(lambda: read_log(folder / "log.jsonl") or process.poll() is not None)
            yield focused_window(display), lambda *keys: on(display, "xdotool", "key", *keys)
            messages = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert process.returncode == 0 and messages.endswith(f"Wrote {folder / 'out.mp4'}\n"), messages


def has_recording_sign(rgb):
    return (np.abs(rgb[: len(rgb) // 4] - np.array([214, 40, 40])).max(axis=2) < 20).sum() > 500


@pytest.mark.parametrize(("command", "quit_key"), [(ARSKETCH, "q"), (WITH_HIDDEN_WINDOW, "Escape")])
def test_the_space_key_brings_the_drawing_to_life(display, frame, tmp_path, command, quit_key):
    def labels():
        return [line["label"] for line in read_log(tmp_path / "log.jsonl")]

    with running(command, display, frame, tmp_path) as (_, press):
        press("space")
        wait_until(lambda: labels().count("house") > 10)
        assert has_recording_sign(screenshot(display))
        press(quit_key)
    shown = read_video(tmp_path / "out.mp4")
    assert not has_recording_sign(shown[0][..., ::-1])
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


def test_calibration_shows_its_guide_and_q_cancels_it(display, frame):
    with serving(mjpeg(lambda: itertools.repeat(frame), fps=5)) as host:
        command, env = [*ARSKETCH, "calibrate", f"http://{host}/video"], os.environ | {"DISPLAY": display}
        with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as process:
            try:
                focused_window(display, "arsketch calibration")
                wait_until(lambda: screenshot(display)[300:500, 500:900].mean() > 100 or process.poll())
                on(display, "xdotool", "key", "q")
                assert "was cancelled" in process.communicate(timeout=90)[1]
            finally:
                process.kill()


def test_opencv_s_own_window_opens_when_pyav_was_wanted_first(display):
    program = "from arsketch.video.ffmpeg import *; load_av(); import cv2; cv2.namedWindow('a'); cv2.waitKey(1)"
    assert (
        subprocess.run([sys.executable, "-c", program], env=os.environ | {"DISPLAY": display}, timeout=30).returncode
        == 0
    )


def test_a_display_that_does_not_work_is_one_message_and_no_crash(frame, tmp_path):
    env = os.environ | {"DISPLAY": "not a display"}
    result = arsketch("run", "--source", write_video(tmp_path / "in.avi", [frame]), env=env)
    assert result.returncode == 1 and result.stderr.count("\n") == 1 and "--headless" in result.stderr
