"""The app survives what goes wrong in a long run, and its memory does not grow."""

import gc
import itertools
import signal
import subprocess
import threading
import weakref
from contextlib import closing

import cv2
import numpy as np
import pytest

from arsketch.errors import ArsketchError
from arsketch.frontends import desktop, signals
from arsketch.frontends.frame_log import FrameLog
from arsketch.geometry import Camera
from arsketch.live.app import App
from arsketch.live.settings import Settings
from arsketch.models.formats.gltf_file import GltfFile
from arsketch.simulation import Webcam, sheet_pose
from arsketch.simulation.demo.doodles import HOUSE
from arsketch.video import Frame
from tests.live.support import ARSKETCH, grey, mjpeg, read_log, read_video, serving, wait_until, without_display

CAMERA = Camera.typical((640, 480))


@pytest.fixture(scope="module")
def house(drawn_on):
    return Webcam(CAMERA).capture(drawn_on(HOUSE), sheet_pose(35, distance_mm=340))


class Pictures:
    name, fps, live = "some pictures", 10.0, False

    def __init__(self, pictures):
        self._frames = (Frame(picture, count / self.fps) for count, picture in enumerate(pictures))

    def read(self):
        if frame := next(self._frames, None):
            return frame
        raise EOFError


def test_a_visitor_s_frames_and_files_are_freed_without_the_garbage_collector(house):
    frames = []
    gc.collect()
    gc.disable()
    try:
        with closing(App(timing="batch")) as app:
            app.finish_loading()
            for count, key in enumerate(["space", None, "2", "d", "space", "space", "c"] * 3):
                frames.append(weakref.ref(frame := house.copy()))
                app.step(frame, count, key)
        assert not any(frame() is not None for frame in frames[:14])
        assert not any(type(thing) is GltfFile for thing in gc.get_objects())
    finally:
        gc.enable()


@pytest.mark.parametrize("auto", [False, True])
def test_any_change_of_size_is_followed_and_a_calibration_is_used_only_where_it_fits(house, tmp_path, capsys, auto):
    wide, double = house[40:440].copy(), cv2.resize(house, (1280, 960))
    pictures = [house, double, wide, wide, grey(9, (1, 1)), grey(9, (60, 321)), grey(9, (401, 17)), house, house]
    log, video = tmp_path / "log", tmp_path / "out.mp4"
    presses = {2: ["space", "v"], 4: ["p", "h"], 5: ["h"]}
    settings = Settings(save_dir=tmp_path, auto=auto)
    desktop.play(Pictures(pictures), settings, camera=CAMERA, presses=presses, output=video, log=FrameLog(log))
    lines, messages = read_log(log), capsys.readouterr().err
    focals = [line["camera_matrix"][0][0] / CAMERA.matrix[0, 0] for line in lines]
    assert focals[:2] + focals[-2:] == pytest.approx([1, 2, 1, 1]) and lines[3]["rvec"]
    assert lines[3]["label"] == lines[-1]["label"] == "house" and "now 640 × 400" in messages
    assert np.shape(read_video(video)) == (9, 480, 640, 3) and messages.count("Saved") == 2


def test_a_calibration_that_does_not_fit_the_first_picture_is_refused():
    with pytest.raises(ArsketchError, match="aspect ratio"):
        desktop.play(Pictures([grey(9, (90, 160))]), Settings(), camera=CAMERA)


def test_a_repeated_signal_does_not_cut_the_ending_short_unless_it_is_stuck(monkeypatch):
    stopping = threading.Event()
    with signals.stop_on_signals(stopping):
        signal.raise_signal(signal.SIGINT)
        signal.raise_signal(signal.SIGTERM)
        assert stopping.is_set()
        monkeypatch.setattr(signals, "GRACE_S", -1)
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="needs SIGHUP")
def test_a_booth_waits_for_its_camera_and_a_closed_terminal_in_a_stall_leaves_all_whole(tmp_path, house):
    ready = threading.Event()

    def respond(request, stopped):
        if not ready.is_set():
            return request.send_error(503)
        mjpeg(lambda: itertools.takewhile(lambda _: len(read_log(log)) < 9, itertools.repeat(house)))(request, stopped)
        stopped.wait()

    log, video, messages = tmp_path / "log", tmp_path / "out.mp4", tmp_path / "messages"
    with serving(respond) as host, messages.open("w") as errors:
        options = ["--source", f"http://me:hunter2@{host}/video", "--log", log, "--output", video]
        command = [*ARSKETCH, "run", "--headless", "--booth", *options]
        with subprocess.Popen(command, env=without_display(), stderr=errors) as process:
            try:
                wait_until(lambda: "may be busy" in messages.read_text())
                ready.set()
                wait_until(lambda: messages.read_text().count("Waiting for") > 1)
            finally:
                process.send_signal(signal.SIGHUP)
                process.send_signal(signal.SIGTERM)
    assert process.returncode == 0 and "Pictures come" in messages.read_text()
    assert "hunter2" not in messages.read_text() and log.read_text().endswith("}\n") and len(read_video(video)) > 3
