"""Whole frames through the real app and through the peer. `benchmarks.tracking` and `benchmarks.speed` print them."""

import json
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter

import cv2
import numpy as np

from arsketch.animation import Animator, Diorama, Placement
from arsketch.geometry import Camera
from arsketch.live.app import App
from arsketch.live.settings import Settings
from arsketch.models import Model
from arsketch.simulation import printed_page
from arsketch.simulation.demo import doodles
from arsketch.simulation.demo.drawing_animation import DrawingAnimation
from arsketch.ui.window import Window
from arsketch.video import VideoFile
from benchmarks.peer import PeerRenderer, PeerTracker
from benchmarks.scenes import FPS, Scene, make_scene

DOODLES = (doodles.CAT, doodles.HOUSE, doodles.TEAPOT, doodles.AIRPLANE)
DRAWING_MM = 100
PRESS_FRAME = 2
WARM_FRAMES = 3  # the peer compiles its shaders on these, so neither side counts them

Times = tuple[float, float, float]  # one frame of `Timings`

# Runs the command line, and then prints the most memory that it ever held, in bytes.
_MEASURED_RUN = """
import atexit, re, resource, sys
from arsketch.cli import main
def peak():
    if sys.platform == "linux":  # there, ru_maxrss also counts the parent before the fork
        return 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
atexit.register(lambda: print(peak()))
main()
"""


@dataclass(frozen=True)
class Timings:
    """(frames,) float milliseconds, for the frames with the model on screen.

    `to_screen` is `total` with the decoding before it and, if there is a window, the display after it.
    """

    total: np.ndarray
    track: np.ndarray
    to_screen: np.ndarray


def drawn_page(seed: int, whole_picture: bool = False) -> np.ndarray:
    things = doodles.PICTURE if whole_picture else [(DOODLES[seed % len(DOODLES)], DRAWING_MM, (0, 0))]
    animation = DrawingAnimation(printed_page(), 4, doodles.layers_of(things))
    animation.draw_until(1)
    return animation.page


def write_video(path: Path, scene: Scene, count: int, whole_picture: bool = False) -> None:
    """As Motion JPEG, which is what webcams send."""
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FPS, scene.camera.size)
    for frame in scene.frames(count, drawn_page(scene.seed, whole_picture)):
        writer.write(frame)
    writer.release()


def time_loops(
    scenes: list[Scene], count: int, recognizer: str | None, whole_picture: bool = False, windowed: bool = False
) -> tuple[Timings, Timings]:
    """The peer's and ours, taking turns on the same video with the same models: one, or the whole picture's six.

    The app has no camera file. Neither side waits for a frame's time to come.
    """
    peer, ours = [], []
    # pyrender allows one renderer in a process.
    with ProcessPoolExecutor(1, get_context("spawn")) as peer_process, tempfile.TemporaryDirectory() as folder:
        for scene in scenes:
            write_video(video := Path(folder, "video.avi"), scene, count, whole_picture)
            timings, things = _our_loop(video, count, recognizer, windowed)
            if len(things) != (wanted := len(doodles.PICTURE) if whole_picture else 1):
                raise RuntimeError(f"{len(things)} models appeared in scene {scene.seed}, not {wanted}.")
            ours += timings[WARM_FRAMES:]
            frames = range(count - len(timings), count)
            job = peer_process.submit(_peer_loop, video, frames, scene.camera, things, windowed)
            peer += job.result()[WARM_FRAMES:]
    return Timings(*np.transpose(peer)), Timings(*np.transpose(ours))


def _our_loop(
    video: Path, count: int, recognizer: str | None, windowed: bool
) -> tuple[list[Times], list[tuple[Model, Placement]]]:
    """The times of the frames that have models, and the last one's models."""
    timings = []
    with ExitStack() as stack:
        app = stack.enter_context(App(Settings(recognizer), timing="batch"))
        source = stack.enter_context(closing(VideoFile(video)))
        window = stack.enter_context(closing(Window())) if windowed else None
        app.finish_loading()
        for number in range(count):
            began = perf_counter()
            frame = source.read()
            step = app.step(frame.picture, frame.time, ["space"] * (number == PRESS_FRAME))
            if window:
                window.show(step.picture)
                window.inputs()
            if step.objects:
                timings.append((step.ms["total"], step.ms["track"], 1000 * (perf_counter() - began)))
    return timings, [(one.model, one.placement) for one in step.objects]


def _peer_loop(
    video: Path, frames: range, camera: Camera, things: list[tuple[Model, Placement]], windowed: bool
) -> list[Times]:
    tracker, diorama, timings = PeerTracker(camera), Diorama(), []
    animators = {number: Animator(*thing) for number, thing in enumerate(things, 1)}
    capture = cv2.VideoCapture(str(video))
    capture.set(cv2.CAP_PROP_POS_FRAMES, frames.start)
    with closing(PeerRenderer(camera, [model for model, _ in things])) as renderer:
        for number in frames:
            began = perf_counter()
            frame = capture.read()[1]
            decoded = perf_counter()
            sighting = tracker.update(frame, number / FPS)
            tracked = perf_counter()
            if not sighting:
                continue
            # The models take the same sizes and poses as ours, off the clock.
            posed = diorama.pose(animators, number / FPS, sighting)
            resumed = perf_counter()
            picture = renderer.draw(frame, [sighting.pose.camera_from_sheet @ one.sheet_from_model for one in posed])
            drawn = perf_counter()
            if windowed:
                cv2.imshow("peer", picture)
                cv2.waitKey(1)
            track, total = tracked - decoded, tracked - decoded + drawn - resumed
            timings.append((1000 * total, 1000 * track, 1000 * (tracked - began + perf_counter() - resumed)))
    if windowed:
        cv2.destroyAllWindows()
    return timings


def peak_memory_mb(seed: int, count: int, recognizer: str | None) -> float:
    """Of `arsketch run` on a 720p video, through a recognition and with the model on screen. Not on Windows."""
    with tempfile.TemporaryDirectory() as folder:
        video, log = Path(folder, "video.avi"), Path(folder, "log.jsonl")
        write_video(video, make_scene("moving", seed), count)
        options = ["--source", video, "--headless", "--press", f"{PRESS_FRAME}:space", "--log", log]
        options += ["--recognizer", recognizer] if recognizer else []
        done = subprocess.run(
            [sys.executable, "-c", _MEASURED_RUN, "run", *options], stdout=subprocess.PIPE, check=True
        )
        if not json.loads(log.read_text().splitlines()[-1])["label"]:
            raise RuntimeError("No model appeared while memory was measured.")
    return int(done.stdout) / 1e6
