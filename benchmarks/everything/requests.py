"""The server at work: `python -m benchmarks.everything.requests`, which is used as `calls.py` is.

One server answers a row's untimed turn and both its sizes, so its start is left out.
"""

import itertools
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import cv2
import httpx

from arsketch.frontends import web
from arsketch.labels import LABELS
from benchmarks.everything.calls import FPS, Work, first_second, time_work
from benchmarks.web_clients import ON_LOOPBACK, Visit, as_jpeg, running_server

STILL_FRAMES = 10

_running = ExitStack()
_unseen_labels = iter(LABELS)  # a thumbnail is drawn only once


@cache
def _client(*options: str) -> httpx.Client:
    server = _running.enter_context(running_server("--lan", *options, program=("-c", ON_LOOPBACK)))
    return _running.enter_context(server.client())


def _contents(folder: list[str]) -> Iterator[bytes]:
    return (path.read_bytes() for path in sorted(Path(folder[0]).rglob("*.*")))


def pages(count: int) -> Work:
    client = _client()
    static = f"/static/{client.params['token']}"
    files = [f"{static}/{path.name}" for path in Path(web.__file__).with_name("static").iterdir()]
    paths = ["/", "/join", "/api/ping", f"{static}/fonts/Manrope-ExtraBold.ttf", *files]
    return lambda: [client.get(path).raise_for_status() for path in paths * count]


def recognize(count: int, pictures: list[str]) -> Work:
    client = _client()
    return lambda: [client.post("/api/recognize", content=one).raise_for_status() for one in _contents(pictures)]


def guess(count: int, examples: list[str]) -> Work:
    client, jpegs = _client(), [as_jpeg(cv2.imread(path), 95) for path in examples]
    return lambda: [client.post("/api/guess", content=jpeg).raise_for_status() for jpeg in jpegs]


def still(count: int, pictures: list[str]) -> Work:
    """With each picture's first frames."""
    client = _client()

    def work() -> None:
        for picture in _contents(pictures):
            visit = Visit(client, picture)
            assert [visit.frame() for _ in range(STILL_FRAMES)][-1]["card"]
            visit.leave()

    return work


def live(count: int, video: list[str]) -> Work:
    client, jpegs = _client(), [as_jpeg(frame) for frame in first_second(video)]

    def work() -> None:
        visit = Visit(client)
        visit.act("capture")
        while not visit.frame(jpegs[0])["card"]:  # or the small size would be over before its model came
            time.sleep(0.1)
        for number in range(count):
            visit.frame(jpegs[number % FPS])
        visit.leave()

    return work


def download(count: int, scenes: list[str]) -> Work:
    visit = Visit(_client(), next(_contents(scenes)))
    visit.frame()
    return lambda: [visit.client.get(f"{visit.path}/{part}").raise_for_status() for part in ("drawing", "model")]


def thumbnails(count: int) -> Work:
    client, labels = _client(), list(itertools.islice(_unseen_labels, count))
    return lambda: [client.get("/api/thumbnail", params={"label": label}).raise_for_status() for label in labels]


def world(count: int, folder: list[str]) -> Work:
    """A second of it, after the one in which its drawings begin to arrive."""
    client = _client("--world", folder[0])
    for _ in range(FPS):
        client.get("/api/world").raise_for_status()
    return lambda: [client.get("/api/world").raise_for_status() for _ in range(FPS)]


if __name__ == "__main__":
    with _running:
        time_work(globals()[sys.argv[1]], sys.argv[2])
