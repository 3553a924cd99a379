"""`arsketch serve` as a process on loopback, and two clients for it: a scripted one, and Chromium."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import httpx
import numpy as np

# Loopback stands in for the network, so that nothing listens on a real one.
ON_LOOPBACK = (
    "from arsketch.frontends.web.transport import network; from arsketch.cli import main;"
    "network.EVERY_INTERFACE, network.lan_addresses = '127.0.0.1', lambda: ['127.0.0.1']; main()"
)


@dataclass(frozen=True)
class Server:
    url: str
    process: subprocess.Popen

    def client(self, **options: Any) -> httpx.Client:
        url = httpx.URL(self.url)
        return httpx.Client(
            base_url=url.join("/"), params=url.params, timeout=120, verify=False, trust_env=False, **options
        )


@contextmanager
def running_server(
    *options: str, port: int = 0, program: Sequence[str] = ("-m", "arsketch"), **popen: Any
) -> Iterator[Server]:
    command = [sys.executable, *program, "serve", "--json", "--no-settings", "--port", str(port), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **popen) as process:
        try:
            yield Server(json.loads(process.stdout.readline())["url"], process)
        finally:
            process.terminate()


def state_of(response: httpx.Response) -> dict[str, Any]:
    return json.loads(response.raise_for_status().headers.get("Arsketch-State", "null"))


def as_jpeg(frame: np.ndarray, quality: int = 70) -> bytes:
    """The default quality is the page's own."""
    return cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


class Visit:
    """What the page does, one request at a time: with a `picture` for Photo and Draw, and without one for Live."""

    def __init__(self, client: httpx.Client, picture: bytes | None = None) -> None:
        begun = client.post("/api/live" if picture is None else "/api/still", content=picture)
        self.client, self.path, self.backdrop = client, f"/api/visitors/{state_of(begun)['id']}", begun.content
        self.time, self.patch = 0.0, b""

    def frame(self, content: bytes = b"", step_s: float = 1 / 30) -> dict[str, Any]:
        self.time += step_s
        response = self.client.post(f"{self.path}/frame", params={"time": self.time}, content=content)
        self.patch = response.content
        return state_of(response)

    def act(self, action: str, **fields: Any) -> None:
        self.client.post(f"{self.path}/action", json={"action": action, **fields}).raise_for_status()

    def leave(self) -> None:
        self.client.delete(self.path).raise_for_status()


def write_camera_video(path: Path, frames: Sequence[np.ndarray], fps: int = 30) -> Path:
    """(h, w, 3) uint8 BGR frames as a .y4m file, which Chromium plays in a loop as its camera."""
    height, width = frames[0].shape[:2]
    with path.open("wb") as file:
        file.write(f"YUV4MPEG2 W{width} H{height} F{fps}:1 Ip A1:1 C420jpeg\n".encode())
        for frame in frames:
            file.write(b"FRAME\n" + cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_I420).tobytes())
    return path


def chromium(camera_video: Path | None, *arguments: str) -> Any:
    """A Selenium driver that can reach only loopback. With no video, it has no camera."""
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    camera = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={camera_video}"]
    for argument in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--disable-gpu", offline, *arguments):
        options.add_argument(argument)
    for argument in camera if camera_video else ["--use-fake-device-for-media-stream=device-count=0"]:
        options.add_argument(argument)
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
