"""`arsketch doctor`, on an installation that is broken in one way after another."""

import base64
import hashlib
import itertools
import json
import shutil
import sys

import pytest

from arsketch.doctor import cameras, checks, isolation, run_checks, shipped
from arsketch.io.files import ASSETS
from arsketch.io.settings_file import change_settings
from arsketch.video import live_source
from tests.live.support import arsketch, grey, mjpeg, serving
from tests.video.test_webcams import Device, plugged  # noqa: F401

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="breaks Linux's libraries")


@linux_only
def test_with_no_display_that_alone_fails_and_a_password_is_not_shown():
    with serving(mjpeg(lambda: itertools.repeat(grey(99)))) as host:
        result = arsketch("doctor", "--json", "--source", f"http://me:hunter2@{host}/video")
    findings = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.returncode == 1 and not result.stderr and "hunter2" not in result.stdout
    assert {finding["check"] for finding in findings} == set(isolation.CHECKS)
    (failure,) = (finding for finding in findings if finding["status"] == "failed")
    assert failure["check"] == "display" and "--headless" in failure["text"]
    assert any(f"{host} gives 64 × 48 pictures" in finding["text"] for finding in findings)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("import os; os.abort()", "crashed"),
        ("import time; time.sleep(60)", "did not end within 1.5 s"),
        ("raise RuntimeError('no luck')", "RuntimeError: no luck"),
        ("raise ImportError('libGL.so.1: cannot open shared object file')", "apt install libgl1"),
    ],
)
def test_a_library_that_aborts_hangs_or_is_missing_is_a_finding(tmp_path, monkeypatch, code, words):
    (tmp_path / "numpy.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(isolation, "CHECK_TIMEOUT_S", 1.5 if "sleep" in code else 60)
    (_, failure), (_, note) = run_checks()
    assert failure.status == "failed" and words in failure.text and "again" in note.text


@linux_only
def test_missing_opengl_has_its_remedy(monkeypatch):
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "no-mesa.json")
    (finding,) = isolation._run_isolated("opengl", None)
    assert finding.status == "failed" and "libegl-mesa0" in finding.text


def test_each_camera_is_listed_and_only_the_one_in_use_can_fail(plugged, monkeypatch):  # noqa: F811
    monkeypatch.setattr(cameras, "WATCH_S", 0.2)
    monkeypatch.setattr(cameras, "_MIN_FPS", 0)
    monkeypatch.setattr(live_source, "OPEN_TIMEOUT_S", 1.0)
    plugged[1] = Device(15, busy=True)
    dark, busy, good = cameras.check_cameras(None)
    assert dark.status == busy.status == "note" and "shutter" in dark.text and "other app" in busy.text
    assert good.status == "ok" and good.text.startswith("Cam 20, camera 2, gives 64 × 48 pictures")
    assert [finding.status for finding in cameras.check_cameras("1")] == ["note", "failed", "ok"]
    del plugged[0], plugged[1]
    assert list(cameras.check_cameras(None))[-1] == ("failed", "There is no camera 0. Choose one with --source 2")


def test_the_remembered_settings_are_the_ones_that_are_tried(tmp_path):
    change_settings({"source": "gone.mp4", "labels": tmp_path / "gone.txt", "save_dir": tmp_path / "new"})
    assert "no video file gone.mp4" in list(checks.cameras(None))[-1].text
    assert str(tmp_path / "new") in list(checks.saving(None))[-1].text
    _, (status, text) = checks.settings(None)
    assert status == "failed" and text.endswith("settings --forget labels")


@pytest.fixture
def assets(tmp_path, monkeypatch):
    code = shutil.ignore_patterns("*.py", "__pycache__", ".*")
    copy = shutil.copytree(ASSETS.parent, tmp_path / "arsketch", ignore=code) / "assets"
    monkeypatch.setattr(shipped, "ASSETS", copy)
    monkeypatch.setattr(shipped, "_MAX_NAMES", 99)
    monkeypatch.setattr("arsketch.models.library.BUILT_IN", copy / "models")
    yield copy
    shutil.rmtree(copy)


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


def test_in_a_clone_one_wrong_bit_a_short_file_and_a_missing_one_are_each_found(assets):
    for name in ("net.onnx", "full.npz", "fonts/Manrope-Medium.ttf"):
        flip_a_bit(assets / name)
    (assets / "models/cat.glb").write_bytes((assets / "models/cat.glb").read_bytes()[:-9])
    (assets / "models/dog.glb").unlink()
    (assets / "large.npz").unlink()
    for path in (assets / "world/landscape.glb", assets.parent / "frontends/web/static/main.js"):
        path.write_bytes(path.read_bytes().rstrip()[:-9].rstrip())
    german = assets / "languages/de/window.txt"
    german.write_bytes(b"".join(german.read_bytes().splitlines(keepends=True)[:-3]))
    (assets.parents[1] / ".git").mkdir()
    status, text = shipped.check_shipped()
    assert status == "failed" and text.count("arsketch/assets/") == 8 and text.count("static/") == 1
    assert text.endswith("git restore arsketch/assets arsketch/frontends/web/static")


def test_in_a_clone_every_file_that_is_not_code_is_missed(assets):
    files = {path for path in assets.parent.rglob("*") if path.is_file() and path.parent.name != "models"}
    for path in files - {assets / "labels.txt"}:
        path.unlink()
    for path in (assets / "models").iterdir():
        path.write_bytes(b"")
        files.add(path)
    assert dict(shipped._by_contents()) == {path: path == assets / "labels.txt" for path in files}


def test_an_installed_copy_is_held_to_its_installer_s_checksums(assets):
    about = assets.parents[1] / "arsketch-1.0.dist-info"
    about.mkdir()
    (about / "METADATA").write_text("Name: arsketch\nVersion: 1.0\n")
    with (about / "RECORD").open("w") as record:
        for name in ("cat", "dog", "pig"):
            digest = base64.urlsafe_b64encode(hashlib.sha256((assets / f"models/{name}.glb").read_bytes()).digest())
            print(f"arsketch/assets/models/{name}.glb,sha256={digest.decode().rstrip('=')},1", file=record)
    assert shipped.check_shipped() == ("ok", "All 3 shipped files are whole")
    flip_a_bit(assets / "models/cat.glb")
    (assets / "models/pig.glb").unlink()
    status, text = shipped.check_shipped()
    assert status == "failed" and "cat.glb" in text and "pig.glb" in text and "--force-reinstall" in text
