"""Makes an input, and lists its files in NAME.json: `python -m benchmarks.everything.inputs FOLDER SCALE NAME`."""

import json
import sys
from pathlib import Path

import cv2
import numpy as np

from arsketch.drawing.imageops import stroke_coverage
from arsketch.geometry import Camera
from arsketch.labels import LABELS
from arsketch.simulation import Webcam, printed_page, sheet_pose
from arsketch.simulation.demo import doodles
from arsketch.simulation.demo.drawing_animation import DrawingAnimation
from benchmarks.calibration_scenes import random_poses
from benchmarks.everything.rows import COUNTS

DOODLES = {
    "cat": doodles.CAT,
    "house": doodles.HOUSE,
    "teapot": doodles.TEAPOT,
    "airplane": doodles.AIRPLANE,
    "angel": doodles.MONSTER,
}
CAMERA = Camera.typical((1280, 720))
SCAN_SIDE = 512


def drawings(folder: Path, scale: int) -> list[Path]:
    """A data set of line drawings, each bent in its own way."""
    rng = np.random.default_rng(0)
    for label, doodle in DOODLES.items():
        (folder / label).mkdir()
        strokes = doodle.layers(0.6 * SCAN_SIDE, (0, 0))[0][1]
        for number in range(COUNTS["drawings"] * scale // len(DOODLES)):
            skew, phase = np.diag([1, -1]) + rng.normal(0, 0.08, (2, 2)), rng.uniform(0, 7, 2)
            bent = [line @ skew + 7 * np.sin(line[:, ::-1] / 40 + phase) + SCAN_SIDE / 2 for line in strokes]
            ink = stroke_coverage(bent, (SCAN_SIDE, SCAN_SIDE), 3)
            cv2.imwrite(str(folder / label / f"{number}.png"), np.uint8(255 - 255 * ink))
    return [folder]


def examples(folder: Path, scale: int) -> list[Path]:
    drawings(folder, scale)
    return sorted(folder.rglob("*.png"))[: 3 * scale]


def photos(folder: Path, scale: int, count: int = COUNTS["photos"]) -> list[Path]:
    """Of drawings on the sheet."""
    pages, webcam, rng = [doodle_page(doodle) for doodle in DOODLES.values()], Webcam(CAMERA), np.random.default_rng(0)
    for number in range(count * scale):
        pose = sheet_pose(rng.uniform(10, 40), rng.uniform(-20, 20))
        cv2.imwrite(str(folder / f"{number}.jpg"), webcam.capture(pages[number % len(pages)], pose))
    return [folder]


def photo(folder: Path, scale: int) -> list[Path]:
    photos(folder, 1, 1)
    return [folder / "0.jpg"]


def views(folder: Path, scale: int) -> list[Path]:
    """Of the sheet all over the picture, for a calibration."""
    webcam = Webcam(CAMERA)
    for number, pose in enumerate(random_poses(CAMERA, COUNTS["views"] * scale, np.random.default_rng(0))):
        cv2.imwrite(str(folder / f"{number}.jpg"), webcam.capture(printed_page(), pose))
    return [folder]


def video(folder: Path, scale: int) -> list[Path]:
    """A drawing that sways a little, once a second."""
    page, webcam, count = doodle_page(doodles.CAT), Webcam(CAMERA), COUNTS["video"]
    turns = 0.5 * np.sin(2 * np.pi * np.arange(count) / count)
    second = [webcam.capture(page, sheet_pose(35, turn_deg=turn)) for turn in turns]
    writer = cv2.VideoWriter(str(folder / "video.avi"), cv2.VideoWriter.fourcc(*"MJPG"), count, CAMERA.size)
    for frame in second * scale:
        writer.write(frame)
    writer.release()
    return [folder / "video.avi"]


def index(folder: Path, scale: int) -> list[Path]:
    from arsketch.retrieval import update_index

    update_index(make(folder.parent, scale, "drawings")[0], folder / "drawings.index")
    return [folder / "drawings.index"]


def models(folder: Path, scale: int) -> list[str]:
    return list(LABELS[:: len(LABELS) // (COUNTS["models"] * scale)])


def mesh(folder: Path, scale: int) -> list[Path]:
    import trimesh

    side = round((COUNTS["mesh"] * scale / 2) ** 0.5)
    trimesh.creation.torus(2, 1, side, side).export(folder / "ring.stl")
    return [folder / "ring.stl"]


def compiled(folder: Path, scale: int) -> list[Path]:
    """Fills Numba's cache."""
    from arsketch.lab.estimator import BagOfWords

    pictures = sorted(Path(make(folder.parent, scale, "drawings")[0]).rglob("[01].png"))
    for pipeline in ("fast", "full", "baseline"):
        BagOfWords(pipeline, words=20, samples=1000).fit(pictures, [path.parent.name for path in pictures])
    return []


def doodle_page(doodle: doodles.Doodle) -> np.ndarray:
    animation = DrawingAnimation(printed_page(), 4, doodle.layers(100, (0, 0)))
    animation.draw_until(1)
    return animation.page


def make(folder: Path, scale: int, name: str) -> list[str]:
    record = folder / f"{name}.json"
    if not record.exists():
        (folder / name).mkdir(parents=True)
        record.write_text(json.dumps([str(argument) for argument in globals()[name](folder / name, scale)]))
    return json.loads(record.read_text())


if __name__ == "__main__":
    make(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
