"""Composed pictures as the segmenter sees them, each with some of its pixels and the truth about them."""

from pathlib import Path

import cv2
import numpy as np

from arsketch.io.console import progress
from arsketch.io.files import atomic_path
from arsketch.recognition.segmenter import SIDE, segmenter_input
from training.scenes.compose import SCENERY, Picture
from training.scenes.things import Sketches

POINTS = 384
SAMPLE = np.dtype(
    [
        ("picture", np.uint8, (SIDE, SIDE, 4)),
        ("points", np.float32, (POINTS, 5)),
        ("owners", np.uint8, POINTS),
        ("kinds", np.uint8, POINTS),  # 0 for scenery
        ("boxes", np.float32, (POINTS, 4)),  # of each point's owner, in the points' coordinates
    ]
)


def load_samples(sketches: Sketches, work: Path, seed: int, count: int) -> np.ndarray:
    """(count,) `SAMPLE`, kept on disk."""
    path = work / f"scenes-{seed}.npy"
    if not path.exists():
        rng = np.random.default_rng(seed)
        samples = np.array([_sample(Picture(sketches, rng), rng) for _ in progress(range(count), "Composing")], SAMPLE)
        with atomic_path(path) as partial:
            np.save(partial, samples)
    return np.load(path)


def _sample(picture: Picture, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    pixels = cv2.findNonZero(picture.owners).reshape(-1, 2)
    pixels = pixels[rng.integers(len(pixels), size=8 * POINTS)]
    owners = picture.owners[pixels[:, 1], pixels[:, 0]]
    view, points = segmenter_input(picture.page, picture.owners > 0, pixels)
    boxes = np.zeros((len(picture.kinds) + SCENERY + 1, 4))
    for owner in np.unique(owners):
        places = points[owners == owner, :2]
        boxes[owner] = *places.min(axis=0), *places.max(axis=0)
    weights = np.bincount(owners)[owners] ** -0.6  # a stick figure counts nearly as much as a painted house
    chosen = rng.choice(len(owners), POINTS, p=weights / weights.sum())
    kinds = np.array([-1, -1, *picture.kinds]) + 1
    return view, points[chosen], owners[chosen], kinds[owners[chosen]], boxes[owners[chosen]]
