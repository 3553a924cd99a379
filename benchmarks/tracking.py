"""Steadiness and speed, side by side with the usual loop: `python -m benchmarks.tracking`.

Seeds below 200 were used to tune the tracker. The default seeds are kept for reporting.

The peer is the usual loop (see peer.py), and both sides get the same frames and model. A seed picks the lens, light,
view and motion. The error is the mean distance in pixels between the drawn and the true corners of a 100 × 100 × 80 mm
box on the sheet; a frame with no pose counts as wrong. Both sides have the true camera unless a row says otherwise.
In the whole-frame rows arsketch has none, and also draws the shadow and text, which the peer does not.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Annotated

import numpy as np
import typer

from arsketch.geometry import Camera
from arsketch.io.console import progress
from arsketch.simulation import Webcam
from arsketch.tracking import Tracker
from benchmarks.peer import PeerTracker
from benchmarks.scenes import BOX, FPS, KINDS, Scene, make_scene

SIZES = {"720p": (1280, 720), "480p": (640, 480), "1080p": (1920, 1080)}
MAIN_KINDS = ("desk", "head-on", "moving", "hand", "shaking")
SETTLING_FRAMES = 10
LOST_PX = 1e4  # the error of a frame with no pose

Row = Sequence[str]


@dataclass(frozen=True)
class Run:
    """One tracker on one video."""

    offsets: np.ndarray  # (frames, 8, 2) float pixels from each true corner of the box to the drawn one
    ms: np.ndarray  # (frames,) float


class Results:
    def __init__(self) -> None:
        self.runs: dict[tuple[str, str], list[Run]] = defaultdict(list)

    def errors(self, who: str, *kinds: str) -> np.ndarray:
        """(frames,) float: the mean over the box's corners."""
        return np.concatenate([np.linalg.norm(run.offsets, axis=2).mean(axis=1) for run in self._of(who, kinds)])

    def jitter(self, who: str, kind: str) -> float:
        """The root mean square step of a corner from frame to frame, averaged over the videos."""
        jitters = []
        for run in self._of(who, [kind]):
            found = run.offsets[SETTLING_FRAMES:][run.offsets[SETTLING_FRAMES:, 0, 0] != LOST_PX]
            jitters.append(np.sqrt(np.square(np.diff(found, axis=0)).sum(axis=2).mean()))
        return float(np.mean(jitters))

    def ms(self, who: str, *kinds: str) -> float:
        return float(np.median([run.ms for run in self._of(who, kinds)]))

    def _of(self, who: str, kinds: Sequence[str]) -> list[Run]:
        return [run for kind in kinds for run in self.runs[who, kind]]


def track(tracker: Tracker | PeerTracker, frames: list[np.ndarray], scene: Scene) -> Run:
    offsets, ms = [], []
    for number, frame in enumerate(frames):
        frame = frame.copy()  # as a decoder would hand it over
        began = perf_counter()
        seen = tracker.update(frame, number / FPS)
        ms.append(1000 * (perf_counter() - began))
        offsets.append(seen.camera.project(BOX, seen.pose) - scene.box(number) if seen else np.full((8, 2), LOST_PX))
    return Run(np.array(offsets), np.array(ms))


def measure(seeds: range, count: int) -> Results:
    results = Results()
    for kind, seed in progress([(kind, seed) for kind in KINDS for seed in seeds], "Tracking"):
        scene = make_scene(kind, seed)
        frames = list(scene.frames(count))
        trackers = {"peer": PeerTracker(scene.camera), "ours": Tracker(scene.camera), "ours, no file": Tracker()}
        if kind == "moving":
            trackers["peer, no file"] = PeerTracker(Camera.typical(scene.camera.size))
        for who, tracker in trackers.items():
            results.runs[who, kind].append(track(tracker, frames, scene))
        empty = [Webcam(scene.camera, scene.conditions, seed).capture(None, scene.motion)] * 3
        results.runs["peer", "absent"].append(track(PeerTracker(scene.camera), empty, scene))
        results.runs["ours", "absent"].append(track(Tracker(), empty, scene))
    return results


def faster(name: str, peer: float, ours: float, target: float | None = None) -> Row:
    goal = (f"{target:g} times", _met(peer / ours >= target)) if target else ("", "")
    return name, f"{peer:.1f} ms", f"{ours:.2f} ms", f"{peer / ours:.1f} times as fast", *goal


def smaller(name: str, peer: float, ours: float, target: float | None = None) -> Row:
    goal = (f"{target:g}", _met(ours <= target * peer)) if target else ("", "")
    return name, _px(peer), _px(ours), f"{ours / peer:.3f} of the peer's", *goal


def tracking_rows(results: Results) -> Iterator[Row]:
    both = ("peer", "ours")
    yield faster("Tracking alone, median", *(results.ms(who, *MAIN_KINDS) for who in both), 6)
    yield faster("… while moving", *(results.ms(who, "moving") for who in both))
    yield faster("… with no sheet in view", *(results.ms(who, "absent") for who in both))
    for kind, name in (("desk", "on a desk"), ("head-on", "head-on")):
        peer = results.jitter("peer", kind)
        yield smaller(f"Jitter at rest, {name}", peer, results.jitter("ours", kind), 0.1)
        yield smaller("… with no camera file for ours", peer, results.jitter("ours, no file", kind), 0.1)
    yield smaller("Error while moving, median", *(np.median(results.errors(who, "moving")) for who in both), 0.5)
    hand = (np.percentile(results.errors(who, "hand"), 90) for who in both)
    yield smaller("Error with hands over the markers, 90th percentile", *hand, 1)
    peer, ours = (np.mean(results.errors(who, *MAIN_KINDS) <= 5) for who in both)
    yield "Frames within 5 px, shaking included", f"{peer:.1%}", f"{ours:.1%}", "", "99%", _met(ours >= 0.99)
    peer, ours = (np.median(results.errors(f"{who}, no file", "moving")) for who in both)
    yield "Error while moving, no camera file, median", _px(peer), _px(ours), "", "1 px", _met(ours <= 1)


def loop_rows(seeds: range, count: int, recognizer: str | None) -> Iterator[Row]:
    from benchmarks.frame_loop import peak_memory_mb, time_loops

    for name, size in progress(SIZES.items(), "Whole frames"):
        scenes = [make_scene("moving", seed, size) for seed in seeds]
        peer, ours = time_loops(scenes, count if name == "720p" else count * 2 // 3, recognizer)
        target = 8 if name == "720p" else None
        yield faster(f"Whole frame, {name}, median", np.median(peer.total), np.median(ours.total), target)
        yield faster("… 99th percentile", np.percentile(peer.total, 99), np.percentile(ours.total, 99))
        yield faster("… its tracking, median", np.median(peer.track), np.median(ours.track))
    peer, ours = time_loops([make_scene("moving", seed) for seed in seeds], count, recognizer, whole_picture=True)
    yield faster("Whole frame, 720p, six models, median", np.median(peer.total), np.median(ours.total), 5)
    if sys.platform != "win32":
        memory = peak_memory_mb(seeds[0], count, recognizer)
        yield "Peak memory of `arsketch run`", "", f"{memory:.0f} MB", "", "900 MB", _met(memory < 900)


def scene_rows(results: Results) -> Iterator[Row]:
    for kind in KINDS:
        errors = [results.errors(who, kind) for who in ("peer", "ours", "ours, no file")]
        cells = [f"{_px(np.median(error))}, {np.mean(error <= 5):.1%}" for error in errors]
        yield kind, *cells, f"{results.ms('peer', kind):.1f} ms", f"{results.ms('ours', kind):.2f} ms"


def print_table(header: Row, rows: Sequence[Row]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(row), "|")
    print()


def _px(error: float) -> str:
    return "lost" if error > LOST_PX / 2 else f"{error:.4f} px" if error < 0.01 else f"{error:.2f} px"


def _met(is_met: bool) -> str:
    return "yes" if is_met else "no"


def main(
    videos: Annotated[int, typer.Option(min=1, help="Of each kind of scene.")] = 4,
    frames: Annotated[int, typer.Option(min=45, help="In each video.")] = 75,
    first_seed: int = 200,
    loop: Annotated[bool, typer.Option(help="Time whole frames, and measure memory.")] = True,
    scenes: Annotated[bool, typer.Option(help="Measure tracking alone.")] = True,
    recognizer: Annotated[str | None, typer.Option(help="Instead of the default.")] = None,
) -> None:
    seeds = range(first_seed, first_seed + videos)
    rows = list(loop_rows(seeds, frames, recognizer)) if loop else []
    results = measure(seeds, frames) if scenes else None
    rows += tracking_rows(results) if results else []
    print_table(("", "Peer", "arsketch", "Ratio", "Target", "Met"), rows)
    if results:
        accuracy = ("Peer: median error, within 5 px", "arsketch", "arsketch, no camera file")
        print_table(("Scene", *accuracy, "Peer's time", "arsketch's time"), list(scene_rows(results)))


if __name__ == "__main__":
    typer.run(main)
