"""The soak's visitors: for each category, a simulated webcam's picture of a sketch that is recognised as it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from arsketch.drawing import read_photo
from arsketch.geometry import Camera
from arsketch.io.console import progress
from arsketch.io.images import load_picture
from arsketch.lab.examples import list_examples
from arsketch.labels import TU_BERLIN_LABELS, label_key
from arsketch.recognition import load_recognizer
from arsketch.simulation import Webcam, sheet_pose
from arsketch.simulation.photos import drawn_page

SIZE = (640, 480)
CLEAR_LEAD = 0.3  # of the right guess's probability over the next, so that the app agrees whichever frames it reads
SWAY_PX = [(0, 0), (1, 0), (2, 1), (2, 2), (1, 2), (0, 1)]


@dataclass(frozen=True)
class Visitor:
    label: str
    frames: list[bytes]  # JPEGs of a slightly swaying sheet, shown in a loop


def _jpeg(picture: np.ndarray) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()


@cache
def desk() -> bytes:
    return _jpeg(Webcam(Camera.typical(SIZE)).capture(None, sheet_pose()))


def load_visitors(data: Path, cache: Path, count: int) -> list[Visitor]:
    paths = {label: cache / f"{label_key(label)}.jpg" for label in TU_BERLIN_LABELS[:count]}
    if missing := [label for label, path in paths.items() if not path.exists()]:
        cache.mkdir(parents=True, exist_ok=True)
        examples, recognizer = list_examples(data / "tu-berlin/train").examples, load_recognizer()
        for label in progress(missing, "Drawing"):
            sketches = [example.file.path for example in examples if example.label == label]
            paths[label].write_bytes(_clearly_recognized(label, sketches, recognizer))
    return [Visitor(label, _swaying(path)) for label, path in paths.items()]


def _swaying(path: Path) -> list[bytes]:
    picture = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR)
    return [_jpeg(np.roll(picture, shift, (1, 0))) for shift in SWAY_PX]


def _clearly_recognized(label: str, sketches: list[Path], recognizer) -> bytes:
    rng = np.random.default_rng(TU_BERLIN_LABELS.index(label))
    for path in sketches:
        pose = sheet_pose(rng.uniform(20, 40), 0, rng.uniform(340, 380), turn_deg=rng.uniform(-12, 12))
        jpeg = _jpeg(Webcam(Camera.typical(SIZE)).capture(drawn_page(load_picture(path), "marker", rng), pose))
        seen = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR_RGB)
        guesses = recognizer.recognize(read_photo(seen)[0], top=2).guesses
        if guesses and guesses[0].label == label and guesses[0].probability > guesses[1].probability + CLEAR_LEAD:
            return jpeg
    raise SystemExit(f"No sketch of {label} is clearly recognised.")
