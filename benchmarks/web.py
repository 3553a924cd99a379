"""`python -m benchmarks.web [PART]…`: what `arsketch serve` gives its visitors, on loopback.

The camera is simulated: 720p, with a cat on the sheet that sways a little. Its model is on show, and moves.

- browser: Chromium plays that video as its camera, on the server's own cores and with no GPU. Latency runs from the
  frame's capture time, as the browser reports it, to the animation frame after the one in which it was painted.
- link: the same through a proxy with a round trip of 50 ms and 5 Mbit/s each way, once the page has adapted.
- live: one and then four scripted visitors. Each offers 30 frames a second, keeps two in flight, and drops the rest,
  as the page does. Latency is the request's.
- photos: 30 at once to /api/recognize, then to Photo, and then to Photo while a scripted visitor is live. They are the
  first of --photos DIR in a seeded order, or else simulated ones of the sheet.
- memory: resident memory after 40 visitors and after 500 more, with 30 s for those that left without a word to time
  out. They take turns at Live, Photo and Draw, see their models and thumbnails, and one in five takes the GLB home.
"""

import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from enum import StrEnum
from functools import cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Semaphore
from typing import Annotated, NamedTuple

import cv2
import httpx
import numpy as np
import psutil
import typer

from arsketch.io.images import list_pictures
from arsketch.simulation import Webcam, sheet_pose
from arsketch.simulation.demo.doodles import CAT
from benchmarks.everything import inputs
from benchmarks.everything.measure import process_tree
from benchmarks.throttling import throttled
from benchmarks.web_clients import Server, Visit, as_jpeg, chromium, running_server, state_of, write_camera_video

FPS, PHOTOS, WARM_VISITORS = 30, 30, 40
SETTLING_S = 4.0

_WATCH_FRAMES = """
const [ms, done] = arguments, frames = [];
document.querySelector("#view").addEventListener("liveframe", ({ detail: { takenAt, sent, received, side } }) =>
  requestAnimationFrame(() => frames.push([performance.now() - takenAt, sent, received, side])));
setTimeout(done, ms, frames);
"""


class Part(StrEnum):
    BROWSER = "browser"
    LINK = "link"
    LIVE = "live"
    PHOTOS = "photos"
    MEMORY = "memory"


class Shown(NamedTuple):
    latency_ms: float
    sent: int
    received: int
    side: int


@cache
def camera_frames() -> list[np.ndarray]:
    page, webcam = inputs.doodle_page(CAT), Webcam(inputs.CAMERA)
    turns = 0.5 * np.sin(np.linspace(0, 2 * np.pi, FPS // 2, endpoint=False))
    return [webcam.capture(page, sheet_pose(35, turn_deg=turn)) for turn in turns]


@cache
def camera_jpegs() -> list[bytes]:
    return [as_jpeg(frame) for frame in camera_frames()]


def summary(frames: list[Shown], seconds: float) -> str:
    latency, sent, received, side = np.array(frames).T
    return (
        f"{len(frames) / seconds:.1f} frames a second at {np.median(side):.0f} px; "
        f"latency {np.median(latency):.0f} ms, 95% under {np.percentile(latency, 95):.0f} ms; "
        f"{8e-6 * sent.sum() / seconds:.1f} Mbit/s up, {8e-6 * received.sum() / seconds:.1f} down"
    )


def in_browser(server: Server, url: str, scratch: Path, seconds: float) -> str:
    with chromium(
        write_camera_video(scratch / "camera.y4m", camera_frames()), "--use-fake-ui-for-media-stream"
    ) as page:
        page.set_window_size(1280, 800)
        page.set_script_timeout(seconds + 30)
        page.get(f"{url}#live")
        while not page.execute_script("return document.querySelector('#name').textContent"):
            time.sleep(0.25)
        time.sleep(SETTLING_S)
        pids = server.process.pid, page.service.process.pid
        before = np.array([*map(processor_s, pids)])
        frames = [Shown(*one) for one in page.execute_async_script(_WATCH_FRAMES, 1000 * seconds)]
        server_ms, browser_ms = 1000 * ([*map(processor_s, pids)] - before) / len(frames)
    return f"{summary(frames, seconds)}; processor time a frame {server_ms:.0f} ms, and {browser_ms:.0f} in Chromium"


def with_model(client: httpx.Client) -> Visit:
    visit = Visit(client)
    visit.act("capture")
    for number in count():
        if visit.frame(camera_jpegs()[number % len(camera_jpegs())])["card"]:
            return visit
        time.sleep(1 / FPS)


def stream(visit: Visit, stop: Event) -> list[Shown]:
    shown, room, began = [], Semaphore(2), time.perf_counter()

    def exchange(content: bytes, taken_at: float) -> None:
        response = visit.client.post(f"{visit.path}/frame", params={"time": visit.time + taken_at}, content=content)
        room.release()
        if state_of(response):
            assert response.content, "the model is not on show"
            latency_ms = 1000 * (time.perf_counter() - began - taken_at)
            shown.append(Shown(latency_ms, len(content), len(response.content), max(inputs.CAMERA.size)))

    with ThreadPoolExecutor(2) as pool:
        exchanges = []
        for number in count(1):
            if stop.wait(began + number / FPS - time.perf_counter()):
                break
            if room.acquire(blocking=False):
                exchanges.append(pool.submit(exchange, camera_jpegs()[number % len(camera_jpegs())], number / FPS))
    for one in exchanges:
        one.result()
    return shown


def while_live(server: Server, visitors: int, work: Callable[[], object]) -> list[str]:
    """How each live visitor fares for as long as `work` runs."""
    with server.client() as client, ThreadPoolExecutor(visitors) as pool:
        visits, stop = list(pool.map(with_model, [client] * visitors)), Event()
        began, before = time.perf_counter(), processor_s(server.process.pid)
        streams = [pool.submit(stream, visit, stop) for visit in visits]
        try:
            work()
        finally:
            stop.set()
        seconds = time.perf_counter() - began
        frames = [one.result() for one in streams]
        frame_ms = 1000 * (processor_s(server.process.pid) - before) / sum(map(len, frames))
        for visit in visits:
            visit.leave()
    return [f"{summary(one, seconds)}; processor time a frame {frame_ms:.0f} ms" for one in frames]


def at_once(server: Server, path: str, photos: list[bytes]) -> None:
    def send(photo: bytes) -> float:
        response = client.post(path, content=photo)
        assert response.status_code in (200, 422), response.text
        return time.perf_counter() - began

    with server.client() as client, ThreadPoolExecutor(len(photos)) as pool:
        began, before = time.perf_counter(), processor_s(server.process.pid)
        waits = list(pool.map(send, photos))
    print(
        f"{len(photos)} photos to {path}: first after {min(waits):.1f} s, last after {max(waits):.1f} s;"
        f" {processor_s(server.process.pid) - before:.1f} s of processor time"
    )


def processor_s(pid: int) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in process_tree(psutil.Process(pid)))


def come_and_go(client: httpx.Client, number: int, photos: list[bytes], drawings: list[bytes]) -> None:
    pictures = (None, photos, drawings)[number % 3]
    visit = Visit(client, pictures[number // 3 % len(pictures)]) if pictures else with_model(client)
    card = [visit.frame(b"" if pictures else camera_jpegs()[0], 0.3) for _ in range(3)][-1]["card"]
    for guess in card["guesses"]:
        client.get("/api/thumbnail", params={"label": guess["label"]}).raise_for_status()
    if number % 5 == 0:
        client.get(f"{visit.path}/model").raise_for_status()
    if pictures or number % 30:
        visit.leave()


def memory(server: Server, photos: list[bytes], drawings: list[bytes], visitors: int) -> str:
    megabytes = []
    with server.client() as client, ThreadPoolExecutor(2) as pool:
        for numbers in (range(WARM_VISITORS), range(WARM_VISITORS, WARM_VISITORS + visitors)):
            list(pool.map(lambda number: come_and_go(client, number, photos, drawings), numbers))
            time.sleep(30)
            megabytes.append(psutil.Process(server.process.pid).memory_info().rss / 1e6)
    warm, last = megabytes
    return f"{warm:.0f} MB when warm, and {last:.0f} MB after {visitors} more visitors ({last / warm - 1:+.1%})"


def sample(folder: Path) -> list[bytes]:
    paths = list_pictures(folder)
    random.Random(0).shuffle(paths)
    return [paths[number % len(paths)].read_bytes() for number in range(PHOTOS)]


def main(
    parts: Annotated[list[Part] | None, typer.Argument(help="All of them, if none is given.")] = None,
    photos: Annotated[Path | None, typer.Option(metavar="DIR", help="Real photos of drawings.")] = None,
    seconds: Annotated[float, typer.Option(help="How long each live figure is measured for.")] = 10,
    visitors: Annotated[int, typer.Option(help="For the memory.")] = 500,
    recognizer: str = "large",
) -> None:
    cv2.setNumThreads(1)
    with TemporaryDirectory() as name, running_server("--recognizer", recognizer) as server:
        scratch = Path(name)

        def made(kind: str) -> Path:
            return Path(inputs.make(scratch, 1, kind)[0])

        for part in parts or Part:
            if part is Part.BROWSER:
                print(f"Chromium: {in_browser(server, server.url, scratch, seconds)}")
            elif part is Part.LINK:
                with throttled(httpx.URL(server.url).port, 0.05, 5e6) as port:
                    line = in_browser(server, f"http://127.0.0.1:{port}/", scratch, seconds)
                print(f"Chromium, 50 ms and 5 Mbit/s: {line}")
            elif part is Part.LIVE:
                for many in (1, 4):
                    for line in while_live(server, many, lambda: time.sleep(seconds)):
                        print(f"One of {many} live: {line}")
            elif part is Part.PHOTOS:
                chosen = sample(photos or made("photos"))
                at_once(server, "/api/recognize", chosen)
                at_once(server, "/api/still", chosen)
                [line] = while_live(server, 1, lambda chosen=chosen: at_once(server, "/api/still", chosen))
                print(f"The visitor who was live meanwhile: {line}")
            else:
                print(f"Memory: {memory(server, sample(photos or made('photos')), sample(made('drawings')), visitors)}")


if __name__ == "__main__":
    typer.run(main)
