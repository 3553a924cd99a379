"""Webcams, played by a stand-in for OpenCV's capture that fails as the real ones do."""

import sys
import threading
import time
from contextlib import closing
from dataclasses import dataclass, field
from types import SimpleNamespace

import cv2
import pytest

from arsketch.errors import ArsketchError
from arsketch.video import live_source, open_source, webcam
from tests.live.support import grey, wait_until


@dataclass
class Device:
    """Each of its pictures has the one grey `level`."""

    level: int
    busy: bool = False
    misses: int = 0  # after each opening
    damaged: int = 0
    openings: int = 0
    restarts: int = 0
    starting: threading.Event | None = None  # opening waits for it
    settings: dict = field(default_factory=dict)


@pytest.fixture
def plugged(monkeypatch):
    """The devices by their number, to be changed at will."""
    devices = {0: Device(10), 2: Device(20)}

    class Clock:
        """The reading thread's time passes only as it waits, so that a busy machine cannot cause a timeout."""

        now = 0.0

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.now += seconds
            time.sleep(0.001)

    clock = Clock()

    class Capture:
        def __init__(self, number, backend, parameters=()):
            self.device = devices.get(number) or Device(0)
            self.device.settings.update(zip(parameters[::2], parameters[1::2], strict=True))
            if self.device.starting:
                self.device.starting.wait()
            self.device.openings += 1
            self.misses = self.device.misses

        def set(self, name, value):
            self.device.settings[name] = value
            self.device.restarts += 1

        def isOpened(self):
            return self.device.level > 0

        def grab(self):  # as under DirectShow, it says only that the device is there
            clock.sleep(0.005)
            return self.device in list(devices.values())

        def retrieve(self):
            self.misses -= 1
            if self.device.damaged:
                self.device.damaged -= 1
                raise cv2.error
            return (False, grey(0)) if self.device.busy or self.misses >= 0 else (True, grey(self.device.level))

        def release(self):
            pass

    def listed(backend):
        return [SimpleNamespace(index=n, name=f"Cam {d.level}", vid=1, pid=2) for n, d in list(devices.items())]

    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", listed)
    monkeypatch.setattr(webcam.os, "access", lambda *_: True)
    monkeypatch.setattr(webcam, "time", clock)
    monkeypatch.setattr(webcam, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(live_source, "OPEN_TIMEOUT_S", 600)
    monkeypatch.setattr(live_source, "RETRY_S", 0.02)
    return devices


def level(source):
    return wait_until(source.read).picture.max()


def test_webcams_are_asked_for_mjpg_at_720p_and_those_that_work_are_taken_in_turn(plugged):
    plugged[1] = Device(15, busy=True)
    with closing(open_source("0")) as source:
        assert wait_until(source.read).webcam == 0
        for number in (2, 0):
            source.switch()
            frame = wait_until(lambda number=number: (seen := source.read()) and seen.webcam == number and seen)
            assert frame.picture.max() == plugged[number].level
    asked = plugged[0].settings
    assert asked[cv2.CAP_PROP_FOURCC] == cv2.VideoWriter.fourcc(*"MJPG")
    assert (asked[cv2.CAP_PROP_FRAME_WIDTH], asked[cv2.CAP_PROP_FRAME_HEIGHT]) == (1280, 720)


@pytest.mark.parametrize(("number", "remedy"), [(1, "Plug it in"), (2, "Close any other app")])
def test_a_missing_or_busy_webcam_is_named_with_its_remedy(plugged, monkeypatch, number, remedy):
    monkeypatch.setattr(live_source, "OPEN_TIMEOUT_S", 0)
    plugged[2].busy = True
    with closing(open_source(str(number))) as source, pytest.raises(ArsketchError, match=f"camera {number}. {remedy}"):
        wait_until(source.read)


def test_a_slow_start_and_damaged_pictures_are_sat_out(plugged):
    plugged[0].misses = 3
    with closing(open_source("0")) as source:
        assert level(source) == 10
        plugged[0].damaged = 2
        wait_until(lambda: plugged[0].damaged == 0)
        assert [level(source), level(source)] == [10, 10] and plugged[0].openings == 1


def test_a_booth_waits_for_a_camera_to_be_plugged_in_and_to_be_free(plugged, monkeypatch):
    monkeypatch.setattr(live_source, "OPEN_TIMEOUT_S", 0)
    with closing(open_source("1", booth=True)) as source:
        wait_until(lambda: source.read() or "Plug it in" in (source.trouble or ""))
        plugged[1] = Device(15, busy=True)
        wait_until(lambda: source.read() or "other app" in source.trouble)
        plugged[1].busy = False
        assert level(source) == 15


def test_an_unplugged_camera_is_found_under_a_new_number_and_no_other_stands_in(plugged):
    with closing(open_source("0")) as source:
        assert level(source) == 10
        desk, plugged[0] = plugged[0], plugged.pop(2)
        wait_until(lambda: "Plug it in" in (source.trouble or ""))
        plugged[1] = desk
        wait_until(lambda: source.trouble is None)
        frame = wait_until(source.read)
    assert (frame.picture.max(), frame.webcam, plugged[0].openings) == (10, 0, 0)


def test_on_windows_the_camera_is_started_once(plugged):
    webcam.sys.platform = "win32"
    with closing(open_source("0")) as source:
        assert level(source) == 10
    assert (plugged[0].openings, plugged[0].restarts) == (1, 0)
    assert list(plugged[0].settings.values()) == [1280, 720, cv2.VideoWriter.fourcc(*"MJPG")]


def test_a_driver_that_starts_slowly_is_waited_for_but_not_for_ever(plugged, monkeypatch):
    monkeypatch.setattr(live_source, "OPEN_TIMEOUT_S", 0)
    monkeypatch.setattr(webcam.Webcam, "first_attempt_grace_s", 600)
    plugged[0].starting = threading.Event()
    with closing(open_source("0")) as source:
        assert source.read() is None
        source.first_attempt_grace_s = 0
        with pytest.raises(ArsketchError, match="No picture"):
            source.read()
        del source.first_attempt_grace_s
        plugged[0].starting.set()
        assert level(source) == 10


@pytest.mark.parametrize("allowed", [True, False])
def test_on_macos_the_answer_about_permission_is_waited_for(plugged, monkeypatch, allowed):
    status = [0]
    device = SimpleNamespace(authorizationStatusForMediaType_=lambda kind: status[-1])
    monkeypatch.setitem(sys.modules, "AVFoundation", SimpleNamespace(AVCaptureDevice=device, AVMediaTypeVideo="vide"))
    monkeypatch.setattr(live_source, "OPEN_TIMEOUT_S", 0)
    webcam.sys.platform = "darwin"
    with closing(open_source("0")) as source:
        assert plugged[0].openings == 1  # which makes macOS ask
        wait_until(lambda: source.awaits_user)
        assert source.read() is None and "Choose Allow" in source.trouble
        status.append(3 if allowed else 2)
        if allowed:
            assert level(source) == 10
        else:
            with pytest.raises(ArsketchError, match="Privacy & Security"):
                wait_until(source.read)
