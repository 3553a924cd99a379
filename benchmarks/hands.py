"""How well hands hide the models: `python -m benchmarks.hands FOLDER`.

FOLDER has cut-out photographs of hands, fingers down, named `<skin colour>-<number>.webp`. Each reaches over a model
and sweeps across it, in front of the simulated camera, with its shadow. A seed picks the lens, light, view, desk,
drawing and arm; in every third video the sheet moves. Halfway, exposure and white balance change. The tracker has no
camera file. Gloves are the same photographs, dyed. With no hand, only a deep shadow of one passes, in each kind of
scene.

"Painted over" is the share of the hand in front of the model where the model shows, and "missing" the share of the
rest of the model that does not. White backdrop that was cut out with a hand counts as hand. Seeds below 400 were used
for tuning, with the same hands.
"""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
import typer

from arsketch.drawing import read_sheet
from arsketch.geometry import Sighting
from arsketch.io.console import progress
from arsketch.models import ModelLibrary
from arsketch.rendering import Renderer
from arsketch.rendering.compositor import Compositor
from arsketch.rendering.layer import start_layer
from arsketch.rendering.lens import Lens
from arsketch.scene import Result, Scene
from arsketch.simulation import Hand, Webcam
from arsketch.simulation.optics import Optics
from arsketch.simulation.scenery import HAND_PX_PER_MM, TO_LINEAR, with_shadow
from arsketch.tracking import Tracker
from arsketch.video.recorder import Recorder
from arsketch.video.video_file import VideoFile
from benchmarks.frame_loop import drawn_page, time_loops
from benchmarks.scenes import KINDS, make_scene
from benchmarks.tracking import print_table

FPS, FRAMES, EMPTY_FRAMES = 10, 18, 3
MODELS = ("cat", "house", "teapot", "airplane")  # as `drawn_page` draws them
GLOVES_BGR = {"blue": (215, 150, 95), "black": (40, 38, 38), "grey": (135, 135, 135), "white": (240, 240, 240)}
SLEEVES_BGR = (None, (60, 50, 170), None, (45, 40, 40), (140, 95, 60))  # or a bare arm
HAND_MM = 180
SPEED_FRAMES = 40


@dataclass(frozen=True)
class PhotographedHand(Hand):
    picture: np.ndarray = field(default_factory=lambda: np.zeros((1, 1, 4), np.uint8))

    def sprite(self) -> np.ndarray:
        return self.picture


def hand_picture(path: Path, sleeve: tuple[int, int, int] | None, glove: tuple[int, int, int] | None) -> np.ndarray:
    """The photograph on an arm, laid out as `Hand.sprite` is, without a shadow."""
    photo = cv2.rotate(cv2.imread(str(path), cv2.IMREAD_UNCHANGED), cv2.ROTATE_90_CLOCKWISE)
    solid = photo[..., 3] > 127
    if glove:
        gray = cv2.cvtColor(photo, cv2.COLOR_BGRA2GRAY)
        photo[..., :3] = (np.sqrt(gray / np.percentile(gray[solid], 75))[..., None] * glove).clip(0, 255)
    photo[..., :3] = cv2.LUT(photo[..., :3], TO_LINEAR) * solid[..., None]
    x, y, width, height = cv2.boundingRect(solid.view(np.uint8))
    picture, tip = np.zeros_like(Hand((0, 0)).sprite()), np.linalg.inv(Hand((0, 0), 0).sheet_from_sprite)[:2, 2]
    scale = HAND_MM * HAND_PX_PER_MM / width
    placed = np.array([[scale, 0, tip[0] - scale * x], [0, scale, len(picture) / 2 - scale * (y + height / 2)]])
    picture = cv2.warpAffine(photo, placed, picture.shape[1::-1])
    wrist = int(tip[0]) + (HAND_MM - 12) * HAND_PX_PER_MM
    arm = cv2.blur(picture[:, wrist - 20 : wrist].mean(axis=1, keepdims=True), (1, 3))
    if sleeve:
        arm[..., :3] = TO_LINEAR[list(sleeve)] * arm[..., 3:] / 255
    picture[:, wrist:-20] = arm
    return picture


def film(
    kind: str, seed: int, picture: np.ndarray, shadow_only: bool = False
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Frames, each with its (h, w) bool truth: where the hand is."""
    scene, rng = make_scene(kind, seed), np.random.default_rng(seed)
    webcam, optics, page = Webcam(scene.camera, scene.conditions, seed), Optics(scene.camera), drawn_page(seed)
    shadowed = with_shadow(picture)
    if shadow_only:  # of a hand that is out of view, and takes two thirds of the light
        picture, shadowed = (
            np.zeros_like(picture),
            cv2.GaussianBlur(picture * np.uint8([0, 0, 0, 1]), (0, 0), 5) // 3 * 2,
        )
    # The arm comes from the camera's side of the desk, or from the left or the right.
    toward = scene.motion(0).rotation[1]
    arm_deg = np.degrees(np.arctan2(toward[1], toward[0])) + rng.uniform(-100, 100)
    along = np.array([np.cos(np.radians(arm_deg)), np.sin(np.radians(arm_deg))])
    change = rng.uniform(0.7, 1.15) * (1 + rng.uniform(-0.08, 0.08) * np.array([-1, 0, 1]))
    for number in range(FRAMES):
        time, share = number / FPS, (number - EMPTY_FRAMES) / (FRAMES - EMPTY_FRAMES)
        tip = along * np.interp(share, [0, 0.4, 1], [110, -70, -30]) + along[::-1] * (-45, 45) * np.sin(7 * share)
        hands = [PhotographedHand(tuple(tip), arm_deg, picture=shadowed)] * (share >= 0)
        frame = webcam.capture(page, scene.motion, time, hands=hands)
        truth = np.zeros((*frame.shape[:2], 4), np.uint8)
        for hand in hands:
            trace = optics.trace(scene.motion, time, 0, scene.conditions.readout_s, np.zeros(2))
            optics.paint(truth, picture, np.linalg.inv(hand.sheet_from_sprite), trace)
        yield cv2.transform(frame, np.diag(change)) if share > 0.5 else frame, truth[..., 3] > 127


def compressed(frames: list[np.ndarray]) -> list[np.ndarray]:
    """Through H.264, as the app records it."""
    with tempfile.TemporaryDirectory() as folder:
        with closing(Recorder(Path(folder, "video.mp4"), FPS)) as recorder:
            for number, frame in enumerate(frames):
                recorder.write(frame, number / FPS)
        with closing(VideoFile(recorder.path)) as video:
            return [video.read().picture for _ in frames]


def play(frames: list[np.ndarray], seed: int) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray] | None]:
    """For each frame with a pose: the picture, and (h, w) bool where the model is and where it is hidden."""
    tracker, scene = Tracker(None), Scene()
    compositor, model = Compositor(Renderer()), ModelLibrary().find(MODELS[seed % len(MODELS)])
    assert model
    for number, frame in enumerate(frames):
        if (sighting := tracker.update(frame, time := number / FPS)) is None:
            yield None
            continue
        if not scene.objects and (drawing := read_sheet([(frame, sighting)])):
            scene.update([Result(drawing, None, "model", model)], -1)
        posed, picture = scene.pose(time, sighting), frame.copy()
        compositor.draw(picture, scene.objects, posed, sighting, time)
        hidden = np.zeros(frame.shape[:2], bool) if compositor.occluder is None else compositor.occluder > 127
        yield picture, _silhouette(posed, sighting, frame.shape[:2]), hidden


def _silhouette(posed: list, sighting: Sighting, shape: tuple[int, ...]) -> np.ndarray:
    covered = np.zeros(shape, bool)
    lens = Lens(replace(sighting.camera, size=(shape[1], shape[0])))
    if finish := start_layer(posed, sighting.pose.camera_from_sheet, lens, 1, np.inf):
        layer = finish()
        left, top, right, bottom = layer.box
        covered[top:bottom, left:right] = layer.pixels[..., 3] > 127
    return covered


def count_pixels(hand: np.ndarray, model: np.ndarray, hidden: np.ndarray) -> np.ndarray:
    """Painted over, in front of the model, missing, and uncovered."""
    hand, hidden = hand[model], hidden[model]
    return np.array([np.count_nonzero(part) for part in (hand & ~hidden, hand, ~hand & hidden, ~hand)])


def print_speed(paths: list[Path], first_seed: int) -> None:
    """The 720p frame loop beside the usual one, on compressed video, with no hand and with one over the model."""
    scenes = [make_scene("moving", seed) for seed in range(first_seed, first_seed + len(paths))]

    def sweeping(path: Path) -> Callable[[float], list[Hand]]:
        picture = with_shadow(hand_picture(path, None, None))
        return lambda time: [PhotographedHand((40 * np.sin(4 * time), 30), picture=picture)] if time > 0.2 else []

    touched = [replace(scene, hands=sweeping(path)) for scene, path in zip(scenes, paths, strict=True)]
    rows = []
    for name, videos in (("No hand", scenes), ("Hand", touched)):
        usual, ours = (np.median(timings.total) for timings in time_loops(videos, SPEED_FRAMES, None))
        rows.append((name, f"{usual:.1f} ms", f"{ours:.1f} ms", f"{usual / ours:.1f}"))
    print_table(("Median time", "Usual loop", "arsketch", "Ratio"), rows)


def main(
    folder: Path,
    videos: Annotated[int, typer.Option(min=1, help="Of each hand.")] = 2,
    first_seed: int = 400,
    speed: Annotated[bool, typer.Option(help="Time the frame loop instead, with --videos hands.")] = False,
) -> None:
    paths = sorted(folder.glob("*.webp"))
    if speed:
        return print_speed(paths[::4][:videos], first_seed)
    cases = [(path.stem.rsplit("-", 1)[0] + " skin", path, None) for path in paths] * videos
    cases += [(f"{name} glove", path, color) for name, color in GLOVES_BGR.items() for path in paths[1::5]]
    cases += [(f"no hand, {kind}", paths[0], None) for kind in KINDS if kind != "hand"]
    counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros((2, 4), int))
    for seed, (name, path, glove) in enumerate(progress(cases, "Videos"), first_seed):
        picture = hand_picture(path, SLEEVES_BGR[seed % len(SLEEVES_BGR)], glove)
        shadow_only = name.startswith("no hand")
        kind = name.split(", ")[1] if shadow_only else "desk" if seed % 3 else "moving"
        frames, truths = map(list, zip(*film(kind, seed, picture, shadow_only), strict=True))
        for total, video in zip(counts[name], (frames, compressed(frames)), strict=True):
            for truth, shown in zip(truths, play(video, seed), strict=True):
                total += count_pixels(truth, *shown[1:]) if shown else 0
    rows = [
        (name, *(f"{share:.2%}" for share in (total[:, ::2] / np.maximum(total[:, 1::2], 1)).ravel()))
        for name, total in counts.items()
    ]
    print_table(("", "Hand painted over", "Model missing", "H.264: painted over", "H.264: missing"), rows)


if __name__ == "__main__":
    typer.run(main)
