"""Starts the server, uses it and stops it: `python -m benchmarks.everything.served serve USE INPUT`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import cv2
import httpx

from benchmarks.web_clients import Visit, as_jpeg, running_server

STILL_FRAMES = 10


def page(client: httpx.Client) -> None:
    client.get("/").raise_for_status()


def recognize(client: httpx.Client, folder: Path) -> None:
    for photo in folder.iterdir():
        client.post("/api/recognize", content=photo.read_bytes()).raise_for_status()


def guess(client: httpx.Client, folder: Path) -> None:
    for drawing in folder.rglob("*.png"):
        client.post("/api/guess", content=as_jpeg(cv2.imread(str(drawing)), 95)).raise_for_status()


def still(client: httpx.Client, folder: Path) -> None:
    """With each photo's first frames, its thumbnails and its GLB file."""
    for photo in folder.iterdir():
        visit = Visit(client, photo.read_bytes())
        card = [visit.frame() for _ in range(STILL_FRAMES)][-1]["card"]
        for one in card["guesses"]:
            client.get("/api/thumbnail", params={"label": one["label"]}).raise_for_status()
        for part in ("drawing", "model"):
            client.get(f"{visit.path}/{part}").raise_for_status()
        visit.leave()


def live(client: httpx.Client, video: Path) -> None:
    visit = Visit(client)
    visit.act("capture")
    for frame in _frames(video):
        visit.frame(frame)


def _frames(video: Path) -> Iterator[bytes]:
    capture = cv2.VideoCapture(str(video))
    while (frame := capture.read()[1]) is not None:
        yield as_jpeg(frame)


if __name__ == "__main__":
    _, _, use, *inputs = sys.argv
    with running_server() as server, server.client() as one_client:
        globals()[use](one_client, *map(Path, inputs))
