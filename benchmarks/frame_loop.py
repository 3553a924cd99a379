"""Whole frames through the real app and through the peer. `benchmarks.tracking` prints the results."""

import json
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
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
from benchmarks.peer import PeerRenderer, PeerTracker
from benchmarks.scenes import FPS, make_scene

DOODLES = (doodles.CAT, doodles.HOUSE, doodles.TEAPOT, doodles.AIRPLANE)
DRAWING_MM = 100
PRESS_FRAME = 2
WARM_FRAMES = 3  # the peer compiles its shaders on these, so neither side counts them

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
    """(frames,) float milliseconds, for the frames with the model on screen."""

    total: np.ndarray
    track: np.ndarray


def drawn_page(seed: int, whole_picture: bool = False) -> np.ndarray:
    things = doodles.PICTURE if whole_picture else [(DOODLES[seed % len(DOODLES)], DRAWING_MM, (0, 0))]
    animation = DrawingAnimation(printed_page(), 4, doodles.layers_of(things))
    animation.draw_until(1)
    return animation.page


def time_loops(
    size: tuple[int, int], seeds: range, count: int, recognizer: str | None, whole_picture: bool = False
) -> tuple[Timings, Timings]:
    """The peer's and ours, taking turns on the same frames with the same models: one, or the whole picture's six.

    The app has no camera file.
    """
    peer, ours = [], []
    # pyrender allows one renderer in a process.
    with ProcessPoolExecutor(1, get_context("spawn")) as peer_process:
        for seed in seeds:
            scene = make_scene("moving", seed, size)
            frames = list(scene.frames(count, drawn_page(seed, whole_picture)))
            with closing(App(Settings(recognizer), timing="batch")) as app:
                app.finish_loading()
                played = (app.step(frame, n / FPS, ["space"] * (n == PRESS_FRAME)) for n, frame in enumerate(frames))
                # The pictures are let go, as in the app: keeping them would time the system's paging.
                steps = [(step.objects, step.ms) for step in played]
            if len(shown := steps[-1][0]) != (wanted := len(doodles.PICTURE) if whole_picture else 1):
                raise RuntimeError(f"{len(shown)} models appeared in scene {seed}, not {wanted}.")
            first = next(n for n, (objects, _) in enumerate(steps) if objects)
            ours += [(ms["total"], ms["track"]) for _, ms in steps[first + WARM_FRAMES :]]
            things = [(one.model, one.placement) for one in shown]
            peer += peer_process.submit(_peer_loop, frames, first, scene.camera, things).result()[WARM_FRAMES:]
    return Timings(*np.transpose(peer)), Timings(*np.transpose(ours))


def _peer_loop(
    frames: list[np.ndarray], first: int, camera: Camera, things: list[tuple[Model, Placement]]
) -> list[tuple[float, float]]:
    tracker, diorama, timings = PeerTracker(camera), Diorama(), []
    animators = {number: Animator(*thing) for number, thing in enumerate(things, 1)}
    with closing(PeerRenderer(camera, [model for model, _ in things])) as renderer:
        for number, frame in enumerate(frames[first:], first):
            began = perf_counter()
            sighting = tracker.update(frame, number / FPS)
            track = perf_counter() - began
            if sighting:
                # The models take the same sizes and poses as ours, off the clock.
                posed = diorama.pose(animators, number / FPS, sighting)
                began = perf_counter()
                renderer.draw(frame, [sighting.pose.camera_from_sheet @ one.sheet_from_model for one in posed])
                timings.append((1000 * (track + perf_counter() - began), 1000 * track))
    return timings


def peak_memory_mb(seed: int, count: int, recognizer: str | None) -> float:
    """Of `arsketch run` on a 720p video, through a recognition and with the model on screen. Not on Windows."""
    scene = make_scene("moving", seed)
    with tempfile.TemporaryDirectory() as folder:
        video, log = Path(folder, "video.avi"), Path(folder, "log.jsonl")
        writer = cv2.VideoWriter(str(video), cv2.VideoWriter.fourcc(*"MJPG"), FPS, scene.camera.size)
        for frame in scene.frames(count, drawn_page(seed)):
            writer.write(frame)
        writer.release()
        options = ["--source", video, "--headless", "--press", f"{PRESS_FRAME}:space", "--log", log]
        options += ["--recognizer", recognizer] if recognizer else []
        done = subprocess.run(
            [sys.executable, "-c", _MEASURED_RUN, "run", *options], stdout=subprocess.PIPE, check=True
        )
        if not json.loads(log.read_text().splitlines()[-1])["label"]:
            raise RuntimeError("No model appeared while memory was measured.")
    return int(done.stdout) / 1e6
