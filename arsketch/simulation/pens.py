"""Pens and crayons on simulated paper."""

import cv2
import numpy as np

from arsketch.simulation.scenery import smooth_noise

WIDTH_MM = {"pencil": 0.6, "ballpoint": 0.45, "marker": 1.6, "crayon": 2.0}
USUAL_RGB = {
    "pencil": (105, 105, 110),
    "ballpoint": (30, 45, 140),
    "marker": (25, 25, 30),
    "crayon": (205, 50, 45),
}
# How much the paper's texture breaks up the line, and how much the hand's pressure varies it.
GRAIN = {"pencil": 0.25, "ballpoint": 0.08, "marker": 0.02, "crayon": 0.35}
PRESSURE = {"pencil": 0.15, "ballpoint": 0.08, "marker": 0.02, "crayon": 0.12}


def blotches(shape: tuple[int, ...], size_px: float, rng: np.random.Generator) -> np.ndarray:
    """(h, w) float32 noise of about unit variance, with features `size_px` across."""
    height, width = shape[:2]
    return smooth_noise(rng, (int(width / size_px) + 2, int(height / size_px) + 2), (width, height))


def lay_ink(
    page: np.ndarray,
    coverage: np.ndarray,
    medium: str,
    rgb: tuple[int, int, int] | None = None,
    rng: np.random.Generator | None = None,
) -> np.ndarray:
    """A copy of the (h, w, 3) uint8 BGR page with ink wherever the (h, w) `coverage` says."""
    rng = rng or np.random.default_rng(0)
    shape = coverage.shape
    unevenness = GRAIN[medium] * blotches(shape, 2, rng) + PRESSURE[medium] * blotches(shape, 60, rng)
    amount = coverage * np.clip(1 - GRAIN[medium] / 2 + unevenness, 0, 1)
    absorbed = [amount * np.float32(1 - channel / 255) for channel in reversed(rgb or USUAL_RGB[medium])]
    return cv2.multiply(page, 1 - cv2.merge(absorbed), dtype=cv2.CV_8U)
