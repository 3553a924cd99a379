"""The soak's visitors: real drawings, as a simulated webcam sees them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from arsketch.geometry import Camera
from arsketch.io.images import list_pictures, load_picture
from arsketch.sheet import DRAWING_MM
from arsketch.simulation import Hand, Webcam, printed_page, sheet_pose
from arsketch.simulation.photos import drawn_page, redrawn
from arsketch.simulation.plain_pages import plain_page
from benchmarks.web_clients import as_jpeg

SIZE = (640, 480)
KINDS = ("one thing", "scene", "plain paper", "child's")
SWAY_PX = [(0, 0), (1, 0), (2, 1), (2, 2), (1, 2), (0, 1)]
HAND_AWAY_MM = (130, 90, 55, 25, 0)
SCENE_THINGS = 3


@dataclass(frozen=True)
class Visitor:
    """The frames are JPEGs. The `photo` and the `tablet_drawing` are children's files, for a browser to send."""

    kind: str
    swaying: list[bytes]
    reaching: list[bytes]  # a hand goes to the middle of the page, and back
    photo: bytes
    tablet_drawing: bytes


@cache
def desk() -> bytes:
    return as_jpeg(Webcam(Camera.typical(SIZE)).capture(None, sheet_pose()), 85)


def make_visitors(data: Path, count: int) -> list[Visitor]:
    """No category of TU Berlin's comes twice before all have come."""
    rng = np.random.default_rng(0)
    categories = rng.permutation(sorted((data / "tu-berlin/validation").iterdir()))
    sketches = iter(np.resize(categories, SCENE_THINGS * count))
    photos, tablet = (rng.permutation(list_pictures(data / name)) for name in ("children-paper", "children-tablet"))

    def sketch() -> np.ndarray:
        return load_picture(rng.choice(list_pictures(next(sketches))))

    visitors = []
    for number in range(count):
        kind = KINDS[number % len(KINDS)]
        if kind == "scene":
            page = _scene([sketch() for _ in range(SCENE_THINGS)], rng)
        elif kind == "plain paper":
            page = redrawn(sketch(), plain_page(), DRAWING_MM, "marker", rng)
        else:
            page = drawn_page(sketch() if kind == "one thing" else load_picture(tablet[-number]), "marker", rng)
        files = photos[number % len(photos)].read_bytes(), as_jpeg(load_picture(tablet[number])[..., ::-1], 95)
        visitors.append(Visitor(kind, *_filmed(page, rng), *files))
    return visitors


def _scene(sketches: list[np.ndarray], rng: np.random.Generator) -> np.ndarray:
    page, cell_mm = printed_page(), (DRAWING_MM[0] / len(sketches), DRAWING_MM[1])
    margin = round(page.shape[1] * (1 - DRAWING_MM[0] / 297) / 2)
    for sketch, cell in zip(sketches, np.array_split(page[:, margin:-margin], len(sketches), axis=1), strict=True):
        cell[:] = redrawn(sketch, cell.copy(), cell_mm, "marker", rng)
    return page


def _filmed(page: np.ndarray, rng: np.random.Generator) -> tuple[list[bytes], list[bytes]]:
    webcam = Webcam(Camera.typical(SIZE))
    pose = sheet_pose(rng.uniform(20, 40), 0, rng.uniform(370, 400), turn_deg=rng.uniform(-8, 8))
    still = webcam.capture(page, pose)
    hands = [Hand((0.5 * away, -0.87 * away), -60) for away in HAND_AWAY_MM]
    reaching = [as_jpeg(webcam.capture(page, pose, hands=[hand]), 85) for hand in hands]
    return [as_jpeg(np.roll(still, shift, (1, 0)), 85) for shift in SWAY_PX], reaching + reaching[::-1]
