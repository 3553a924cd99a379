"""Small videos, a loopback stream, and a way to run the real command."""

import itertools
import json
import os
import struct
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from unittest import mock

import cv2
import numpy as np
import pytest

ARSKETCH = [sys.executable, "-m", "arsketch"]


def grey(level, shape=(48, 64)):
    return np.full((*shape, 3), level, np.uint8)


def write_video(path, frames, fps=30):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), fps, frames[0].shape[1::-1])
    for frame in frames:
        writer.write(frame)
    writer.release()
    return path


def write_phone_video(path, frames):
    """A .mov that says that it is to be shown a quarter turn clockwise."""
    data = bytearray(write_video(path, frames).read_bytes())
    struct.pack_into(">9i", data, data.find(b"tkhd") + 44, 0, 1 << 16, 0, -1 << 16, 0, 0, 0, 0, 1 << 30)
    path.write_bytes(data)
    return path


def read_video(path):
    capture, frames = cv2.VideoCapture(str(path)), []
    while (frame := capture.read()[1]) is not None:
        frames.append(frame)
    return frames


def read_log(path):
    """The lines that are whole so far."""
    return [json.loads(line) for line in path.read_text().split("\n")[:-1]] if path.exists() else []


def without_display(**changes):
    return {name: value for name, value in os.environ.items() if name != "DISPLAY"} | changes


def arsketch(*arguments, env=None, cwd=None):
    return subprocess.run(
        [*ARSKETCH, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=300,
        env=env or without_display(),
        cwd=cwd,
    )


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.03)
    return result


@contextmanager
def serving(respond, tls=None):
    """A web server on loopback that calls `respond(request, stopped)`. Yields its host and port."""
    stopped = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            try:
                respond(self, stopped)
            except OSError:
                self.close_connection = True

        def log_message(self, *arguments):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    if tls:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    try:
        yield f"127.0.0.1:{server.server_port}"
    finally:
        stopped.set()
        server.shutdown()
        server.server_close()


def mjpeg(pictures, fps=30):
    """A responder that streams `pictures()`, as a network camera does. Bytes are sent as they are."""

    def respond(request, stopped):
        request.send_response(200)
        request.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        request.end_headers()
        for picture in pictures():
            jpeg = picture if isinstance(picture, bytes) else cv2.imencode(".jpg", picture)[1].tobytes()
            head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
            request.wfile.write(head + jpeg + b"\r\n")
            if stopped.wait(1 / fps):
                return

    return respond


def little_room(after):
    """A disk that is all but full once it has been asked this many times."""
    asked = itertools.count()
    return mock.patch("shutil.disk_usage", lambda _: SimpleNamespace(free=10**9 if next(asked) < after else 10**6))


@contextmanager
def largest_file(size):
    """Writing past this many bytes really fails, as on a full disk."""
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
