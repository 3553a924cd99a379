"""The settings file, through the commands that write and use it."""

import inspect
import json
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from typer.testing import CliRunner

from arsketch import ArsketchError
from arsketch.calibration import write_camera
from arsketch.cli import app, main
from arsketch.cli.run import run
from arsketch.geometry import Camera
from arsketch.io.settings_file import OPTIONS, read_settings, settings_path
from arsketch.video import Webcam
from tests.live.support import write_video


@pytest.fixture
def arsketch(tmp_path, monkeypatch):
    """Runs a command in a folder with `in.avi`. What `run` would have played is in the result's `played`."""
    monkeypatch.chdir(tmp_path)
    write_video("in.avi", [np.zeros((48, 64, 3), np.uint8)])
    played = SimpleNamespace()

    def play(source, settings, on_started=lambda: None, **options):
        on_started()
        vars(played).update(source=source.name, **options | vars(settings))

    monkeypatch.setattr("arsketch.frontends.desktop.play", play)
    monkeypatch.setattr("arsketch.ui.window.require_display", lambda: None)
    monkeypatch.setattr("pygame.display.get_desktop_sizes", lambda: [(1920, 1080), (1024, 768)])

    def arsketch(line):
        result = CliRunner().invoke(app, line.split(), catch_exceptions=False)
        result.played = played
        return result

    return arsketch


def test_a_language_is_remembered_by_its_code_and_one_that_is_not_shipped_is_not(arsketch):
    arsketch("run --source in.avi --language pt_BR.UTF-8 --recognizer fast --remember")
    with pytest.raises(ArsketchError, match="no translation"):
        arsketch("run --language nl --remember")
    assert read_settings()["language"] == arsketch("run").played.language == arsketch("demo").played.language == "pt"
    assert arsketch("run --language DE").played.language == "de"


def test_every_option_of_run_can_be_kept_but_those_that_store_drawings():
    never_kept = {"context", "remember", "no_settings", "world", "hold"}
    assert set(inspect.signature(run).parameters) - set(OPTIONS) == never_kept


def test_the_file_is_where_the_system_keeps_settings(monkeypatch):
    monkeypatch.delenv("ARSKETCH_DATA")
    monkeypatch.setattr("arsketch.io.settings_file.user_config_path", lambda name, appauthor: Path("config", name))
    assert settings_path() == Path("config/arsketch/settings.toml")


def test_options_are_remembered_for_any_folder_and_the_command_line_wins(arsketch, tmp_path, monkeypatch):
    arsketch("run --source in.avi --kids")
    assert not settings_path().exists()
    arsketch("run --source in.avi --mirror --kids --only cat,dog --save-dir art --remember")
    monkeypatch.chdir(tmp_path.parent)
    result = arsketch("run")
    played = result.played
    assert (played.source, played.save_dir) == (str(tmp_path / "in.avi"), tmp_path / "art")
    assert played.mirror and played.kids and played.only == ("cat", "dog") and "--mirror" in result.stderr
    arsketch("run --no-mirror --only pear")
    assert not played.mirror and played.kids and played.only == ("pear",)
    arsketch(f"run --no-settings --source {tmp_path / 'in.avi'}")
    assert not (played.mirror or played.kids or played.only)


def test_they_are_shown_changed_and_forgotten_and_comments_stay(arsketch):
    settings_path().write_text("# room 4\nMirror = true\nz_up = true\nkids = true\n")
    arsketch("run --source in.avi --no-mirror --remember")
    lines = arsketch("settings --forget z-up --forget source").stdout.splitlines()
    assert lines == ["--kids", "--no-mirror"]
    assert "# room 4" in settings_path().read_text() and "version = 1" in settings_path().read_text()
    assert arsketch("settings --forget nonsense").exit_code == 2
    settings_path().write_text("broken")
    assert arsketch("settings --reset").stdout == "" and not settings_path().exists()


def test_booth_brings_kids_and_auto_whatever_was_kept(arsketch):
    settings_path().write_text("kids = false\n")
    played = arsketch("run --source in.avi --booth").played
    assert played.booth and played.kids and played.auto
    arsketch("run --source in.avi --booth --no-kids --remember")
    assert arsketch("run").played.auto and not played.kids


def test_a_kept_kids_outlasts_a_booth(arsketch):
    settings_path().write_text("kids = true\nauto = false\n")
    arsketch("run --source in.avi --booth --remember")
    assert arsketch("run").played.auto and arsketch("run --no-booth").played.kids


def test_a_kept_calibration_is_for_the_kept_camera_alone(arsketch, tmp_path):
    write_camera(tmp_path / "lens.yml", Camera.typical((64, 48)))
    shutil.copy("in.avi", "other.avi")
    arsketch("run --source in.avi --camera lens.yml --remember")
    assert arsketch("run").played.camera.size == (64, 48)
    assert arsketch("run --source other.avi --remember").played.camera is None and "camera" not in read_settings()


def test_the_webcam_that_tab_went_to_is_remembered(arsketch, monkeypatch):
    webcam = Webcam.__new__(Webcam)
    webcam.number, webcam.close = 0, lambda: None
    monkeypatch.setattr("arsketch.video.open_source", lambda source, booth: webcam)
    monkeypatch.setattr("arsketch.frontends.desktop.play", lambda source, *_, **__: setattr(source, "number", 2) or 9)
    arsketch("run --remember")
    assert read_settings() == {"source": "2"}


def test_calibrate_uses_the_kept_camera(arsketch):
    settings_path().write_text("source = 'gone.mp4'\n")
    with pytest.raises(ArsketchError, match=r"gone\.mp4"):
        arsketch("calibrate")


def test_a_mistake_is_not_remembered(arsketch):
    with pytest.raises(ArsketchError, match="Did you mean 'cat'"):
        arsketch("run --source in.avi --only catt --remember")
    assert not settings_path().exists()


def test_a_recording_is_never_remembered(arsketch):
    result = arsketch("run --source in.avi --output class.mp4 --press 0:V --press 1:h --press 2:p --remember")
    assert result.played.output == Path("class.mp4") and "Recording is not remembered" in result.stderr
    assert set(read_settings()) == {"source", "press"} and read_settings()["press"] == ["1:h"]


def test_a_file_that_holds_a_recording_opens_and_records_nothing(arsketch):
    settings_path().write_text("version = 1\nkids = true\noutput = 'class.mp4'\npress = ['0:v']\n")
    result = arsketch("run --source in.avi")
    assert result.played.kids and result.played.output is None and result.played.presses == {}
    assert "records nothing" in result.stderr and "records nothing" in arsketch("settings").stderr
    assert arsketch("run --source in.avi -o now.mp4 --remember").played.output == Path("now.mp4")
    assert "output" not in read_settings()


def test_a_missing_display_is_refused_unless_it_was_remembered(arsketch, monkeypatch):
    assert arsketch("run --source in.avi --display 1 --remember").played.display == 1
    with pytest.raises(ArsketchError, match=r"no display 2. Connected now: 0 \(1920 × 1080\), 1 "):
        arsketch("run --display 2 --remember")
    assert arsketch("run").played.display == 1
    monkeypatch.setattr("pygame.display.get_desktop_sizes", lambda: [(1920, 1080)])
    assert arsketch("run").played.display is None


def test_a_stream_s_password_is_never_shown(arsketch):
    settings_path().write_text("source = 'rtsp://me:hunter2@127.0.0.1/a?key=hunter2'\n")
    assert arsketch("settings").stdout == "--source rtsp://127.0.0.1\n"


def test_options_need_no_command(arsketch, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["arsketch", "--source", "in.avi", "--headless", "--kids", "--remember"])
    with pytest.raises(SystemExit):
        main()
    assert read_settings()["kids"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_however_an_editor_saved_it(encoding):
    text = (Path(__file__).parents[1] / "stored/settings-1.toml").read_text(encoding="utf-8")
    settings_path().write_text(text, encoding=encoding, newline="\r\n")
    labels = str(settings_path().parent / "élèves.txt")
    assert read_settings() == {"source": "1", "booth": True, "kids": False, "only": ["cat", "dog"], "labels": labels}


def test_an_empty_value_sets_nothing():
    settings_path().write_text("version = '1'\nlabels = ''\nsave-dir = ''\n")
    assert read_settings() == {}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("miror = true", "Did you mean mirror"),
        ("mirror = 'yes'", "true or false"),
        ("display = 'left'", "whole number"),
        ("camera = 1", "source = 1"),
        ("only = [1, 2]", "text in quotes"),
        ("z-up = true\nz_up = false", "twice"),
        ('labels = "C:\\Users\\me"', "line 1"),
        ("only = ['cat', 'do", "not readable TOML"),
        ("version = 2", "Upgrade"),
        ("only = " + "[" * 9999, "not readable TOML"),
        ("a." * 9999 + "a = 1", "far larger"),
        ("#" * 2_000_000, "larger than 1 MB"),
        (json.dumps({"mirror": True}), "not readable TOML"),
        ("labels = 'é'", "UTF-8"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_its_cause_and_can_be_ignored(arsketch, content, words):
    settings_path().write_text(content, encoding="cp1252")
    with pytest.raises(ArsketchError, match=words):
        arsketch("run --source in.avi")
    assert arsketch("run --source in.avi --no-settings").exit_code == arsketch("run --help").exit_code == 0
