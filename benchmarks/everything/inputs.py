"""Makes an input, and lists its files in NAME.json: `python -m benchmarks.everything.inputs FOLDER SCALE NAME`."""

import itertools
import json
import sys
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from arsketch.drawing.imageops import stroke_coverage
from arsketch.geometry import Camera
from arsketch.labels import LABELS
from arsketch.simulation import Webcam, printed_page, sheet_pose
from arsketch.simulation.demo import doodles
from arsketch.simulation.demo.drawing_animation import DrawingAnimation
from arsketch.simulation.plain_pages import plain_page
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

Paper = Callable[[], np.ndarray]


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


def photos(folder: Path, scale: int, count: int = COUNTS["photos"], paper: Paper = printed_page) -> list[Path]:
    pages = [doodle_page(doodle, paper) for doodle in DOODLES.values()]
    webcam, rng = Webcam(CAMERA), np.random.default_rng(0)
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


def plain_photos(folder: Path, scale: int) -> list[Path]:
    return photos(folder, scale, COUNTS["plain_photos"], plain_page)


def large_photo(folder: Path, scale: int) -> list[Path]:
    """Of plain paper, with 1.2 megapixels at the small scale."""
    size = tuple(round(side * scale**0.5) for side in (1265, 949))
    page = doodle_page(doodles.CAT, plain_page)
    cv2.imwrite(str(folder / "0.jpg"), Webcam(Camera.typical(size)).capture(page, sheet_pose(10)))
    return [folder]


def scene(folder: Path, scale: int) -> list[Path]:
    """One photo of a sheet with so many things."""
    cv2.imwrite(str(folder / "0.jpg"), Webcam(CAMERA).capture(_scene_page(scale), sheet_pose(15)))
    return [folder]


def _scene_page(count: int) -> np.ndarray:
    cells = itertools.islice(itertools.product((-48, 0, 48), (-66, -22, 22, 66)), count)
    things = zip(itertools.cycle(DOODLES.values()), cells)
    return _drawn(printed_page(), [layer for doodle, (y, x) in things for layer in doodle.layers(34, (x, y))])


def document(folder: Path, scale: int) -> list[Path]:
    """A PDF of scans."""
    from PIL import Image

    first, *rest = map(Image.open, examples(folder, scale))
    first.save(folder / "scans.pdf", save_all=True, append_images=rest)
    return [folder / "scans.pdf"]


def world(folder: Path, scale: int) -> list[Path]:
    from benchmarks.world_store import write_world

    write_world(folder, COUNTS["world"] * scale)
    return [folder]


def plain_video(folder: Path, scale: int) -> list[Path]:
    return video(folder, scale, doodle_page(doodles.CAT, plain_page))


def scene_video(folder: Path, scale: int) -> list[Path]:
    """As long at each scale, with more things."""
    return video(folder, 2, _scene_page(scale))


def video(folder: Path, scale: int, page: np.ndarray | None = None) -> list[Path]:
    """A drawing that sways a little, once a second."""
    page, webcam, count = doodle_page(doodles.CAT) if page is None else page, Webcam(CAMERA), COUNTS["video"]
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


def few_models(folder: Path, scale: int) -> list[str]:
    return models(folder, scale)[:: COUNTS["models"]][:scale]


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


def doodle_page(doodle: doodles.Doodle, paper: Paper = printed_page) -> np.ndarray:
    return _drawn(paper(), doodle.layers(100, (0, 0)))


def _drawn(page: np.ndarray, layers: list) -> np.ndarray:
    animation = DrawingAnimation(page, 4, layers)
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
