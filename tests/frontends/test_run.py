"""`arsketch run` from end to end: the printed PDF, a simulated camera, and every real stage."""

import itertools
import shutil
import signal
import subprocess
import sys
import threading
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from typer.testing import CliRunner

from arsketch.calibration import write_camera
from arsketch.cli import app
from arsketch.errors import ArsketchError
from arsketch.geometry import Camera, Pose
from arsketch.io.settings_file import settings_path
from arsketch.live.app import App
from arsketch.models import ModelLibrary, load_model
from arsketch.simulation import Webcam, sheet_pose
from arsketch.simulation.demo.doodles import AIRPLANE, CAT, HOUSE, MONSTER, TEAPOT
from tests.live.support import (
    ARSKETCH,
    arsketch,
    grey,
    mjpeg,
    read_log,
    read_video,
    serving,
    wait_until,
    without_display,
    write_video,
)
from tests.video.support import encode, frame_times

CAMERA = Camera.typical((1280, 720))
DESK = sheet_pose(45, distance_mm=420)
FPS = 5  # the model has grown within four frames


def film(page, pose=DESK, count=6, seed=0):
    return [Webcam(CAMERA, seed=seed).capture(page, pose)] * count


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the command in this process on these frames, and returns its log, its frames and its messages."""
    monkeypatch.chdir(tmp_path)

    def run(frames, presses, *options):
        write_video("in.avi", frames, FPS)
        arguments = ["run", "--headless", "--source", "in.avi", "--output", "out.avi", "--log", "log.jsonl"]
        arguments += [f"--press={press}" for press in presses.split()]
        result = CliRunner().invoke(app, [*arguments, *options], catch_exceptions=False)
        assert result.exit_code == 0 and not result.stdout
        log = read_log(tmp_path / "log.jsonl")
        labels = [line["label"] for line in log]
        return SimpleNamespace(log=log, labels=labels, shown=read_video("out.avi"), messages=result.stderr)

    return run


def model_pixels(shown, frame):
    """(h, w) bool where the picture has changed, away from the corner and the edge that hold the text."""
    changed = cv2.absdiff(cv2.blur(shown, (5, 5)), cv2.blur(frame, (5, 5))).max(axis=2) > 45
    changed[:, :310] = changed[520:] = changed[:160, :520] = False
    return changed


@pytest.mark.parametrize(
    ("doodle", "label", "medium", "tilt", "roll", "center"),
    [
        (HOUSE, "house", "pencil", 45, 0, (-35, 5)),
        (TEAPOT, "teapot", "ballpoint", 40, 115, (35, -10)),
        (AIRPLANE, "airplane", "marker", 45, 200, (30, 15)),
        (TEAPOT, "teapot", "pencil", 20, 280, (-35, 10)),
        (HOUSE, "house", "ballpoint", 0, 160, (40, 0)),
    ],
)
def test_a_drawing_is_named_and_its_model_stands_on_it(run, drawn_on, doodle, label, medium, tilt, roll, center):
    pose = sheet_pose(tilt, roll, 470)
    frames = film(drawn_on(doodle, medium, 90, center), pose, seed=roll)
    result = run(frames, "1:space")
    assert result.labels == [None, None] + [label] * 4

    last = result.log[-1]
    middle = np.array([[*center, 0]])
    logged = Camera(np.array(last["camera_matrix"]), CAMERA.size).project(middle, Pose(last["rvec"], last["tvec"]))
    foot, head = CAMERA.project(np.array([[*center, 0], [*center, 45]]), pose)
    assert np.linalg.norm(logged - foot) < 2
    model = np.argwhere(model_pixels(result.shown[-1], frames[0]))[:, ::-1]
    assert len(model) > 3000 and not model_pixels(result.shown[0], frames[0]).any()
    assert np.linalg.norm(model - foot, axis=1).min() < 25
    assert np.linalg.norm(model.mean(axis=0) - (foot + head) / 2) < 50


def test_a_file_plays_the_same_every_time_and_the_log_tells_it(run, drawn_on):
    sheet, desk = film(drawn_on(HOUSE), count=1), film(None, count=1)
    frames = desk + sheet * 7 + desk * 5 + sheet * 2
    first, second = (run(frames, "0:space 14:c") for _ in range(2))
    assert np.array_equal(first.shown, second.shown) and np.shape(first.shown) == np.shape(frames)
    assert [line | {"ms": 0} for line in first.log] == [line | {"ms": 0} for line in second.log]
    assert [line["frame"] for line in first.log] == list(range(15))
    assert all(line["ms"]["total"] >= line["ms"]["track"] + line["ms"]["render"] for line in first.log)
    assert first.log[0]["rvec"] is None and np.shape(first.log[0]["camera_matrix"]) == (3, 3)
    assert first.labels[:3] + first.labels[6:] == [None] * 3 + ["house"] * 8 + [None]
    standing = [model_pixels(*pair).any() for pair in zip(first.shown, frames, strict=True)]
    assert standing[7] and standing[12:] == [False, True, False]


def test_memory_is_given_back_once_when_the_models_go(run, drawn_on, monkeypatch):
    releases = []
    monkeypatch.setattr("arsketch.frontends.desktop.loop.release_free_memory", lambda: releases.append(1))
    labels = run(film(drawn_on(HOUSE), count=4), "0:space 2:c", "--recognizer=net").labels
    assert labels == [None, "house", None, None] and len(releases) == 1


def test_the_mirror_view_flips_the_picture_and_the_model_but_not_the_text(run, drawn_on):
    frames = film(drawn_on(HOUSE, "marker", 80, (40, 0)))
    plain, mirrored = (run(frames, "0:space", *options).shown[-1] for options in ((), ("--mirror",)))
    assert cv2.absdiff(plain, mirrored[:, ::-1])[:640, 310:970].mean() < 3
    letters = [picture[30:280, 30:280].min(axis=2) > 170 for picture in (plain, mirrored)]
    assert (letters[0] & letters[1]).sum() > 0.8 * letters[0].sum() > 0


def test_a_colored_drawing_tints_its_model_and_s_saves_it(run, drawn_on, tmp_path):
    result = run(film(drawn_on(TEAPOT, colored=True), count=3), "0:space 1:s 2:s", "--only=teapot", "--save-dir=art")
    for name in ("arsketch-teapot.glb", "arsketch-teapot-2.glb"):
        assert str(tmp_path / "art" / name) in result.messages
    red, green, blue = load_model(tmp_path / "art" / name).main_color
    assert blue > red > green  # the crayon is purple


def test_d_inflates_the_drawing_in_its_own_colors(run, drawn_on):
    frames = film(drawn_on(MONSTER, colored=True))
    result = run(frames, "0:d")
    blue, _, red = np.median(result.shown[-1][model_pixels(result.shown[-1], frames[0])], axis=0)
    assert result.labels[-1] == "drawing" and blue > red


def test_only_and_exclude_narrow_the_guesses_and_digits_choose_among_them(run, drawn_on):
    options = ("--only", "House,pear", "--only", "sun", "--exclude", "sun")
    assert run(film(drawn_on(HOUSE), count=4), "0:space 1:2 2:3", *options).labels == [None, "house", "pear", "pear"]


def test_own_models_are_used_and_a_broken_one_does_not_end_the_run(run, drawn_on, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/house.glb").write_bytes(b"glTF, cut short")
    shutil.copy(ModelLibrary().files()["teapot"], tmp_path / "mine/pear.glb")
    result = run(film(drawn_on(HOUSE), count=4), "0:space 1:2 2:s", "--models=mine", "--only=house,pear")
    assert result.labels == [None, "house", "pear", "pear"] and "house.glb" in result.messages
    assert load_model(tmp_path / "arsketch-pear.glb").triangle_count == ModelLibrary().find("teapot").triangle_count


def test_a_category_taught_in_the_window_is_known_at_once(run, drawn_on):
    pens = (("marker", 100), ("pencil", 110), ("ballpoint", 90), ("crayon", 105))
    frames = [frame for tool in pens for frame in film(drawn_on(MONSTER, *tool), count=3)]
    result = run(frames, "0:t 0:z 0:o 0:g 0:enter 1:space 4:space 7:space 8:enter 10:c 10:space")
    assert result.labels[8:] == [None, "zog", None, "zog"]


def run_here(line):
    return CliRunner().invoke(app, ["run", "--headless", *line.split()], catch_exceptions=False)


def test_a_photo_of_the_sheet_is_recognised_and_any_other_says_why_not(drawn_on, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("arsketch.frontends.desktop.photo_run.HEADLESS_S", 0.2)
    monkeypatch.setattr("arsketch.frontends.desktop.photo_run.SEARCH_S", 0.1)
    for name, page in (("house", drawn_on(HOUSE)), ("blank", drawn_on(None)), ("desk", None)):
        cv2.imwrite(f"{name}.jpg", film(page, count=1)[0])
    assert "house.jpg: house" in run_here("--source house.jpg --log log -o house.mp4").stderr
    assert read_log(tmp_path / "log")[-1]["label"] == "house" and len(read_video("house.mp4")) == 6
    assert "Nothing was recognised" in run_here("--source blank.jpg").stderr
    with pytest.raises(ArsketchError, match=r"desk\.jpg is a photo with no marker sheet.*arsketch recognize"):
        run_here("--source desk.jpg -o desk.mp4")
    assert not (tmp_path / "desk.mp4").exists()


def test_the_output_keeps_the_timestamps_of_a_browser_s_recording(tmp_path):
    times = np.cumsum([0, 0.02, 0.045, 0.03, 0.3, 0.04])
    video = encode(tmp_path / "in.webm", [grey(9)] * 6, "libvpx", fps=1000, times=times)
    assert "cut short" not in run_here(f"--source {video} -o {tmp_path / 'out.mp4'}").stderr
    assert frame_times(tmp_path / "out.mp4") == pytest.approx(times, abs=0.002)


def test_options_are_remembered_only_once_they_work_and_a_remembered_log_grows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("arsketch.video.live_source.OPEN_TIMEOUT_S", 0)
    write_video("in.avi", [grey(9)] * 2)
    write_camera(tmp_path / "wide.yml", CAMERA)
    run_here("--source in.avi --log log --remember")
    working = settings_path().read_bytes()
    with serving(lambda request, _: request.send_error(404)) as host:
        for mistake in (f"--source http://{host}/", "--camera wide.yml", "--save-dir in.avi/art"):
            with pytest.raises(ArsketchError):
                run_here(f"{mistake} --mirror --remember")
            assert settings_path().read_bytes() == working
    run_here("")
    assert [line["frame"] for line in read_log(tmp_path / "log")] == [0, 1, 0, 1]


def test_an_empty_sheet_shows_no_model_and_q_ends_the_file_early(run, drawn_on):
    assert run(film(drawn_on(None)), "0:space 2:q").labels == [None] * 3


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ("--headless --source gone.mp4", 1, "no video file gone.mp4"),
        ("--source in.avi", 1, "no display"),
        ("--headless --source in.avi --output in.avi", 1, "same file as --source"),
        ("--headless --source in.avi --camera in.avi", 1, "as a camera file"),
        ("--headless --source in.avi --recognizer in.avi --output out.mp4", 1, "in.avi"),
        ("--headless --source in.avi --models gone", 1, "no folder gone"),
        ("--headless --source in.avi --press space", 2, "8:space"),
        ("--headless --source in.avi --output out.gif", 2, ".mp4 or .avi"),
    ],
)
def test_a_failure_is_one_message(tmp_path, options, status, words):
    video = write_video(tmp_path / "in.avi", [np.zeros((48, 64, 3), np.uint8)] * 3).read_bytes()
    result = arsketch("run", *options.split(), cwd=tmp_path)
    assert result.returncode == status and words in result.stderr.splitlines()[-1]
    assert status == 2 or len(result.stderr.splitlines()) == 1
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [video]


@pytest.mark.skipif(sys.platform != "linux", reason="hides Linux's OpenGL drivers")
def test_missing_opengl_is_one_message(tmp_path):
    video = write_video(tmp_path / "in.avi", [np.zeros((48, 64, 3), np.uint8)])
    env = without_display(__EGL_VENDOR_LIBRARY_FILENAMES=str(tmp_path / "none.json"))
    result = arsketch("run", "--headless", "--source", video, env=env)
    assert result.returncode == 1 and result.stderr.count("\n") == 1 and "Install Mesa" in result.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_a_stream_s_recording_and_log_whole(tmp_path, drawn_on, stop):
    frame = cv2.resize(film(drawn_on(CAT), count=1)[0], (640, 360), interpolation=cv2.INTER_AREA)
    log, video = tmp_path / "log.jsonl", tmp_path / "out.mp4"
    with serving(mjpeg(lambda: itertools.repeat(frame), fps=15)) as host:
        options = ["--source", f"http://me:hunter2@{host}/video", "--log", log, "--output", video]
        command = [*ARSKETCH, "run", "--headless", *options]
        with subprocess.Popen(command, env=without_display(), stderr=subprocess.PIPE, text=True) as process:
            try:
                wait_until(lambda: len(read_log(log)) > 5)
            finally:
                process.send_signal(stop)
            messages = process.communicate(timeout=60)[1]
    assert process.returncode == 0 and messages.endswith(f"Wrote {video}\n") and "hunter2" not in messages
    assert log.read_text().endswith("}\n") and "hunter2" not in log.read_text()
    assert read_log(log)[-1]["rvec"] and len(read_video(video)) > 3


def test_a_recogniser_that_is_still_loading_does_not_delay_the_end(monkeypatch):
    loaded, clock, waits = threading.Event(), [0], []
    monkeypatch.setattr("arsketch.live.engine.Engine.load", lambda self: sys.exit(loaded.wait()))
    monkeypatch.setattr("arsketch.live.engine.Engine.close", lambda self, timeout_s: waits.append(timeout_s))
    monkeypatch.setattr("arsketch.live.app.perf_counter", lambda: clock[-1])
    live = App()
    live.idle("camera 0", 0)
    clock.append(7)  # as when a camera has been given up
    live.close()
    loaded.set()
    assert waits == [0]
