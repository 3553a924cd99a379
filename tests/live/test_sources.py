import base64
import itertools
import re
import struct
import time
from contextlib import closing, suppress

import cv2
import numpy as np
import pytest

from arsketch.errors import ArsketchError
from arsketch.live import sources
from arsketch.live.sources import open_source
from tests.live.support import mjpeg, serving, wait_until, write_video


def grey(level):
    return np.full((48, 64, 3), level, np.uint8)


def test_a_file_gives_every_frame_timed_by_its_rate(tmp_path):
    video = write_video(tmp_path / "plain.avi", [grey(40 * n) for n in range(5)], fps=10)
    with closing(open_source(str(video.rename(tmp_path / "vidéo 100%d: б.avi")))) as source:
        frames = [source.read() for _ in range(5)]
        with pytest.raises(EOFError):
            source.read()
    assert [frame.time for frame in frames] == pytest.approx([0, 0.1, 0.2, 0.3, 0.4])
    assert [frame.picture.mean() for frame in frames] == pytest.approx([0, 40, 80, 120, 160], abs=4)


@pytest.mark.parametrize(
    ("name", "content"),
    [("empty.mp4", b""), ("noise.avi", b"RIFF" * 99), ("notes.txt", b"some words\n" * 999)],
)
def test_what_is_not_a_video_is_refused(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ArsketchError, match=f"{name} is not a video"):
        open_source(str(tmp_path / name))


def levels(path):
    with closing(open_source(str(path))) as source, suppress(EOFError):
        while True:
            yield source.read().picture.mean()


@pytest.mark.parametrize(
    ("damaged", "expected"), [([0], [40, 40, 80, 120, 160]), ([2, 3], [0, 40, 160, 160, 160]), ([3, 4], [0, 40, 80])]
)
def test_damage_in_a_file_is_told_and_does_not_hide_what_follows(tmp_path, capsys, damaged, expected):
    video = write_video(tmp_path / "in.avi", [grey(40 * n) for n in range(5)])
    data = bytearray(video.read_bytes())
    jpegs = [found.span() for found in re.finditer(b"\xff\xd8.*?\xff\xd9", data, re.DOTALL)]
    for start, end in (jpegs[number] for number in damaged):
        data[start:end] = bytes(end - start)
    video.write_bytes(data)
    assert list(levels(video)) == pytest.approx(expected, abs=4)
    assert ("3 of 5 frames" if 4 in damaged else f"damaged at frame {damaged[0]}") in capsys.readouterr().err


def test_a_phone_s_rotated_video_is_upright(tmp_path):
    picture = grey(0)
    picture[:, :32] = 255
    video = write_video(tmp_path / "phone.mov", [picture] * 2)
    data = bytearray(video.read_bytes())
    struct.pack_into(">9i", data, data.find(b"tkhd") + 44, 0, 1 << 16, 0, -1 << 16, 0, 0, 0, 0, 1 << 30)
    video.write_bytes(data)
    with closing(open_source(str(video))) as source:
        assert cv2.absdiff(source.read().picture, cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)).mean() < 4


def test_a_missing_file_is_named_unless_it_looks_like_a_login():
    with pytest.raises(ArsketchError, match=r"no video file gone\.mp4"):
        open_source("gone.mp4")
    with pytest.raises(ArsketchError) as refusal:
        open_source("rtsp:/admin:hunter2@camera/live")
    assert "hunter2" not in str(refusal.value)


def test_a_slow_reader_gets_the_newest_frame_of_a_stream_that_wants_a_password():
    sent = []

    def pictures():
        for level in range(0, 256, 2):
            sent.append(level)
            yield grey(level)

    def respond(request, stopped):
        if request.headers["Authorization"] == "Basic " + base64.b64encode(b"me:hunter2").decode():
            return mjpeg(pictures)(request, stopped)
        request.send_response(401)
        request.send_header("WWW-Authenticate", 'Basic realm="camera"')
        request.end_headers()

    with serving(respond) as host, closing(open_source(f"http://me:hunter2@{host}/video")) as source:
        first = wait_until(source.read)
        wait_until(lambda: sent[-1] > first.picture.mean() + 60)
        assert wait_until(source.read).picture.mean() > first.picture.mean() + 30
        assert source.name == f"the stream http://{host}"


def test_a_stream_that_drops_is_opened_again():
    visits = itertools.count(1)
    with (
        serving(mjpeg(lambda: [grey(100 * next(visits))] * 8)) as host,
        closing(open_source(f"http://{host}/video")) as source,
    ):
        assert wait_until(source.read).picture.mean() == pytest.approx(100, abs=4)
        wait_until(lambda: (frame := source.read()) and frame.picture.mean() > 190, 20)


def test_a_film_at_a_url_ends(tmp_path):
    film = write_video(tmp_path / "film.avi", [grey(9)] * 6).read_bytes()

    def respond(request, stopped):
        request.send_response(200)
        request.send_header("Content-Length", len(film))
        request.end_headers()
        request.wfile.write(film)

    with serving(respond) as host, closing(open_source(f"http://{host}/film.avi")) as source:
        wait_until(source.read)
        with pytest.raises(EOFError):
            wait_until(lambda: source.read() and False, 20)


@pytest.mark.parametrize("url", ["me:hunter2@{}/v", "{}/v?pwd=hunter2", "{}/hunter2/v", "{}/v?pwd=x@hunter2"])
def test_a_refused_stream_is_reported_without_its_password(url, capfd):
    with (
        serving(lambda request, _: request.send_error(403)) as host,
        closing(open_source("http://" + url.format(host))) as source,
        pytest.raises(ArsketchError, match="No picture comes from the stream") as refusal,
    ):
        wait_until(source.read)
    assert "hunter2" not in str(refusal.value) + "".join(capfd.readouterr())


def test_a_stream_that_never_answers_fails_in_time(monkeypatch):
    monkeypatch.setattr(sources, "OPEN_TIMEOUT_S", 0.3)
    began = time.monotonic()
    with (
        serving(lambda _, stopped: stopped.wait()) as host,
        closing(open_source(f"http://{host}/video")) as source,
        pytest.raises(ArsketchError, match="No picture"),
    ):
        wait_until(source.read)
    assert time.monotonic() - began < 5


@pytest.fixture
def asked(monkeypatch):
    """Stands in for a machine with cameras 0 and 2, and collects the settings that they are asked for."""
    settings = {}

    class Capture:
        def __init__(self, number, backend):
            self.number = number

        def set(self, name, value):
            settings[name] = value

        def get(self, name):
            return -1

        def grab(self):
            return self.number in (0, 2)

        def read(self):
            time.sleep(0.005)
            return (True, grey(self.number)) if self.grab() else (False, None)

        def release(self):
            pass

    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    return settings


def test_webcams_are_asked_for_mjpg_at_720p_and_taken_in_turn(asked):
    with closing(open_source("0")) as source:
        assert wait_until(source.read).webcam == 0
        for number in (2, 0):
            source.switch()
            frame = wait_until(lambda number=number: (seen := source.read()) and seen.webcam == number and seen)
            assert frame.picture.max() == number
    assert asked[cv2.CAP_PROP_FOURCC] == cv2.VideoWriter.fourcc(*"MJPG")
    assert (asked[cv2.CAP_PROP_FRAME_WIDTH], asked[cv2.CAP_PROP_FRAME_HEIGHT]) == (1280, 720)


def test_a_missing_webcam_is_named(asked):
    with closing(open_source("1")) as source, pytest.raises(ArsketchError, match=r"camera 1\. Plug it in"):
        wait_until(source.read)
