"""Network cameras, played by servers on loopback."""

import base64
import itertools
import shutil
import ssl
import subprocess
import threading
from contextlib import closing
from fractions import Fraction

import cv2
import numpy as np
import pytest

from arsketch.errors import ArsketchError
from arsketch.video import live_source, open_source, stream
from arsketch.video.ffmpeg import load_av
from tests.live.support import (
    arsketch,
    grey,
    mjpeg,
    serving,
    wait_until,
    without_display,
    write_phone_video,
    write_video,
)
from tests.video.rtsp import rtsp_camera
from tests.video.support import disc, encode


@pytest.fixture(autouse=True)
def quick_retries_and_no_timeouts(monkeypatch):
    monkeypatch.setattr(live_source, "OPEN_TIMEOUT_S", 600)
    monkeypatch.setattr(stream, "STALL_TIMEOUT_S", 600)
    monkeypatch.setattr(live_source, "RETRY_S", 0.02)
    monkeypatch.setattr(live_source, "SLOW_RETRY_S", 0.02)


def document(content):
    def respond(request, stopped):
        request.send_response(200)
        request.send_header("Content-Length", len(content))
        request.end_headers()
        request.wfile.write(content)

    return respond


def wait_for_picture(source, wanted):
    return wait_until(lambda: (frame := source.read()) and wanted(frame.picture) and frame).picture


def test_a_slow_reader_gets_the_newest_frame_of_a_stream_that_wants_a_password():
    levels = itertools.chain([10] * 30, range(12, 200, 4), itertools.repeat(200))

    def respond(request, stopped):
        if request.headers["Authorization"] == "Basic " + base64.b64encode(b"me:hunter2").decode():
            return mjpeg(lambda: map(grey, levels), fps=200)(request, stopped)
        request.send_response(401)
        request.send_header("WWW-Authenticate", 'Basic realm="camera"')
        request.end_headers()

    with serving(respond) as host, closing(open_source(f"http://me:hunter2@{host}/video")) as source:
        wait_until(lambda: source._newest and source._newest.picture.mean() > 198)  # while nothing is read
        assert source.read().picture.mean() > 198
        assert source.name == f"the stream http://{host}"


@pytest.mark.parametrize("stalls", [False, True])
def test_a_stream_that_drops_or_stalls_is_opened_again(monkeypatch, stalls):
    monkeypatch.setattr(stream, "STALL_TIMEOUT_S", 0.3)
    visits = itertools.count(1)

    def respond(request, stopped):
        mjpeg(lambda: [grey(min(50 * next(visits), 250))] * 30, fps=1000)(request, stopped)
        stopped.wait(600 * stalls)

    with serving(respond) as host, closing(open_source(f"http://{host}/video")) as source:
        wait_for_picture(source, lambda picture: picture.mean() > 140)


def test_a_damaged_picture_or_a_new_size_needs_no_new_connection():
    visits = []

    def pictures():
        visits.append(1)
        return itertools.chain([grey(9)] * 5, [b"not a JPEG"], itertools.repeat(grey(200, (90, 161))))

    with serving(mjpeg(pictures)) as host, closing(open_source(f"http://{host}/video")) as source:
        picture = wait_for_picture(source, lambda picture: picture.mean() > 190)
    assert picture.shape == (90, 161, 3) and picture.flags.c_contiguous and picture.flags.writeable
    assert len(visits) == 1


def test_an_h264_stream_is_live_and_keeps_its_colors():
    av, orange = load_av(), np.full((48, 64, 3), (20, 120, 230), np.uint8)
    visits = []

    def respond(request, stopped):
        visits.append(1)
        request.send_response(200)
        request.end_headers()
        with av.open(request.wfile, "w", "mpegts") as output:
            video = output.add_stream("libx264", 30, {"tune": "zerolatency"})
            video.codec_context.width, video.codec_context.height = 64, 48
            for _ in range(30):
                output.mux(video.encode(av.VideoFrame.from_ndarray(orange, "bgr24")))

    with serving(respond) as host, closing(open_source(f"http://{host}/video")) as source:
        assert cv2.absdiff(wait_for_picture(source, lambda _: len(visits) > 2), orange).max() < 6


def test_an_rtsp_camera_is_logged_in_to_and_opened_again_when_it_drops():
    with rtsp_camera(grey(99), "me:hunter2") as (host, plays):
        with closing(open_source(f"rtsp://me:hunter2@{host}/live")) as source:
            assert wait_for_picture(source, lambda _: len(plays) > 2).mean() == pytest.approx(99, abs=3)
        with (
            closing(open_source(f"rtsp://me:wrong@{host}/live")) as source,
            pytest.raises(ArsketchError, match="refuses"),
        ):
            wait_until(source.read)


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_an_encrypted_stream_is_opened_only_with_a_certificate_that_is_trusted(tmp_path, monkeypatch):
    command = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out certificate -subj /CN=127.0.0.1 -addext"
    subprocess.run([*command.split(), "subjectAltName=IP:127.0.0.1"], cwd=tmp_path, capture_output=True, check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "certificate", tmp_path / "key")
    with serving(mjpeg(lambda: itertools.repeat(grey(9))), tls) as host:
        with closing(open_source(f"https://{host}/video", booth=True)) as source:
            assert "SSL_CERT_FILE" in wait_until(lambda: source.trouble) and source.read() is None
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "certificate"))
        with closing(open_source(f"https://{host}/video")) as source:
            assert wait_until(source.read).size == (64, 48)


def test_a_film_at_a_url_is_upright_and_ends(tmp_path):
    picture = grey(0)
    picture[:, :32] = 255
    for film, upright in (
        (write_video(tmp_path / "film.avi", [picture] * 6), picture),
        (write_phone_video(tmp_path / "film.mov", [picture] * 6), cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)),
    ):
        with serving(document(film.read_bytes())) as host, closing(open_source(f"http://{host}/film")) as source:
            assert cv2.absdiff(wait_until(source.read).picture, upright).mean() < 4
            with pytest.raises(EOFError):
                wait_until(lambda: source.read() and False)


@pytest.mark.parametrize(
    ("status", "booth", "words"), [(503, False, "busy"), (404, True, "path"), (401, True, "password")]
)
def test_a_camera_that_is_not_ready_is_waited_for_and_a_booth_waits_for_ever(monkeypatch, status, booth, words):
    monkeypatch.setattr(live_source, "OPEN_TIMEOUT_S", 0.3 if booth else 600)
    ready = []

    def respond(request, stopped):
        return mjpeg(lambda: itertools.repeat(grey(9)))(request, stopped) if ready else request.send_error(status)

    with serving(respond) as host, closing(open_source(f"http://{host}/video", booth)) as source:
        assert [source.read() for _ in range(5)] == [None] * 5
        wait_until(lambda: words in (source.trouble or ""))
        ready.append(True)
        assert wait_until(source.read) and source.trouble is None


@pytest.mark.parametrize("length", [1, 5000])
def test_a_web_page_is_told_from_a_stream(length):
    page = b"<html><body>%s</body></html>" % (b"<p>My camera</p>\n" * length)
    with serving(document(page)) as host, closing(open_source(f"http://{host}/")) as source:
        assert "not a video" in wait_until(lambda: source.trouble)


@pytest.mark.parametrize("content_type", ["multipart/x-mixed-replace;boundary=123456", "application/octet-stream"])
@pytest.mark.parametrize(
    "part",
    [
        b"Content-Type: image/jpeg\r\nContent-Length: %(length)d\r\n\r\n%(jpeg)s\r\n--123456\r\n",
        b"%(jpeg)s\r\n--123456\r\nContent-Type: image/jpeg\r\n\r\n",
        b"%(jpeg)s",
    ],
    ids=["headers first", "picture first", "no boundaries"],
)
def test_mjpeg_with_no_leading_boundary_plays(content_type, part):
    def respond(request, stopped):
        request.send_response(200)
        request.send_header("Content-Type", content_type)
        request.end_headers()
        for level in itertools.cycle(range(0, 250, 5)):
            jpeg = cv2.imencode(".jpg", grey(level))[1].tobytes()
            request.wfile.write(part % {b"jpeg": jpeg, b"length": len(jpeg)})
            if stopped.wait(0.005):
                return

    with serving(respond) as host, closing(open_source(f"http://{host}/stream")) as source:
        assert wait_for_picture(source, lambda picture: picture.mean() > 150).shape == (48, 64, 3)


def test_a_stream_s_pixels_are_made_square(tmp_path):
    video = encode(tmp_path / "in.ts", [cv2.resize(disc(), (96, 72))] * 30, aspect=Fraction(4, 3))
    with serving(document(video.read_bytes())) as host, closing(open_source(f"http://{host}/video")) as source:
        assert cv2.absdiff(wait_until(source.read).picture, disc()).mean() < 4


def test_a_recording_at_a_url_is_paced_by_its_timestamps(tmp_path):
    video = encode(tmp_path / "in.webm", [grey(9), grey(99), grey(199)], "libvpx", fps=1000, times=[0, 0.2, 0.5])
    with serving(document(video.read_bytes())) as host, closing(open_source(f"http://{host}/video")) as source:
        assert wait_until(lambda: (frame := source.read()) and frame.picture.mean() > 190 and frame).time >= 0.49


@pytest.mark.parametrize("call", ["run --headless --source={}", "run {}", "{}", "run --camera {}"])
def test_no_message_quotes_the_password_even_after_a_wrong_call(call):
    env = without_display(OPENCV_FFMPEG_LOGLEVEL="56", OPENCV_FFMPEG_DEBUG="1", OPENCV_LOG_LEVEL="VERBOSE")
    with serving(lambda request, _: request.send_error(401)) as host:
        result = arsketch(*call.format(f"http://me:hunter2@{host}/v?pwd=hunter2").split(), env=env)
    assert result.returncode and host in result.stderr and "hunter2" not in result.stdout + result.stderr


@pytest.mark.parametrize("url", ["me:hunter2@{}/v", "{}/v?pwd=hunter2", "{}/hunter2/v", "{}/v?pwd=x@hunter2"])
def test_a_refused_stream_is_reported_without_its_password(url, capfd):
    with (
        serving(lambda request, _: request.send_error(403)) as host,
        closing(open_source("http://" + url.format(host))) as source,
        pytest.raises(ArsketchError, match="refuses the user name or password") as refusal,
    ):
        wait_until(source.read)
    assert "hunter2" not in str(refusal.value) + "".join(capfd.readouterr())


def test_a_stream_that_never_answers_is_given_up_while_it_still_hangs(monkeypatch):
    asked = threading.Event()
    with (
        serving(lambda _, stopped: (asked.set(), stopped.wait())) as host,
        closing(open_source(f"http://{host}/video")) as source,
    ):
        assert asked.wait(90) and source.read() is None
        monkeypatch.setattr(live_source, "OPEN_TIMEOUT_S", 0)
        with pytest.raises(ArsketchError, match="No picture"):
            source.read()
