"""Simulated videos with exact truth. A seed chooses the lens, the light, the view and the motion."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from arsketch.geometry import Camera, Pose
from arsketch.simulation import PRESETS, Conditions, Hand, Motion, Webcam, printed_page, sheet_pose
from arsketch.simulation.scenery import smooth_noise

FPS = 30
BOX = np.array([(x, y, z) for x in (-50, 50) for y in (-50, 50) for z in (0, 80)], dtype=float)
KINDS = ("desk", "head-on", "moving", "hand", "shaking", "cheap", "dim", "glare", "curl", "second sheet", "textured")
"""In "textured", a moving sheet is seen over a patterned desk, with much blur and a deep shadow."""


@dataclass(frozen=True)
class Scene:
    camera: Camera
    conditions: Conditions
    motion: Motion
    seed: int
    hands: Callable[[float], list[Hand]]
    others: list[tuple[np.ndarray, Pose]]

    def frames(self, count: int, page: np.ndarray | None = None) -> Iterator[np.ndarray]:
        webcam = Webcam(self.camera, self.conditions, self.seed)
        page = printed_page() if page is None else page
        for time in np.arange(count) / FPS:
            yield webcam.capture(page, self.motion, time, hands=self.hands(time), others=self.others)

    def box(self, frame: int) -> np.ndarray:
        """(8, 2) float: where the corners of a box that stands on the sheet truly appear."""
        return self.camera.project(BOX, self.motion(frame / FPS))


def make_scene(kind: str, seed: int, size: tuple[int, int] = (1280, 720)) -> Scene:
    rng = np.random.default_rng([seed, KINDS.index(kind)])
    focal = rng.uniform(1.05, 1.7)  # in picture heights: 62° to 88° across the diagonal at 16:9
    matrix = Camera.pinhole(size, focal * size[1]).matrix
    matrix[:2, 2] += rng.normal(0, 0.008 * size[0], 2)
    camera = Camera(matrix, size, np.array([rng.uniform(-0.1, 0.06), rng.uniform(-0.02, 0.04), 0, 0, 0]))

    conditions = replace(Conditions.random(rng), curl_mm=0, glare=0)
    if kind in ("cheap", "dim", "glare"):
        conditions = PRESETS[kind]
    elif kind == "curl":
        conditions = replace(conditions, curl_mm=rng.choice([-1, 1]) * rng.uniform(4, 8))
    elif kind == "textured":
        # The noise stays an ordinary webcam's. More would slow the usual detector severalfold, and so flatter ours.
        blur_px, shutter_s, shadow = rng.uniform((1, 0.015, 0.45), (1.6, 0.03, 0.7))
        conditions = Conditions(blur_px=blur_px, shutter_s=shutter_s, shadow=shadow)

    # Tilt, roll, distance, turn, and offset across and down; then how far each swings, and how fast.
    distance = focal * rng.uniform(330, 430)
    middle = np.array([rng.uniform(10, 40), rng.normal(0, 10), distance, rng.uniform(0, 360), 0, 0])
    middle[4:] = rng.normal(0, 15, 2)
    waves = [((14, 10, 45, 15, 50, 22), (0.15, 0.45)), ((0.15, 0.15, 0.4, 0.1, 0.3, 0.3), (3, 8))]
    if kind in ("desk", "head-on"):
        middle[0] = rng.uniform(35, 55) if kind == "desk" else rng.uniform(0, 3)
        waves = []
    elif kind == "hand":
        middle[3] = rng.normal(0, 10)
        waves = [((3, 3, 10, 3, 10, 8), (0.15, 0.45))] if seed % 2 else []
    elif kind == "shaking":
        waves.append(((4, 3, 10, 2, 28, 16), (2.5, 4.5)))
    swings = [(np.array(reach), rng.uniform(*hertz, 6), rng.uniform(0, 2 * np.pi, 6)) for reach, hertz in waves]

    def motion(time: float) -> Pose:
        # Shaking builds up from nothing, as it does in a hand.
        parts = [reach * np.sin(2 * np.pi * hertz * time + phase) for reach, hertz, phase in swings]
        swing = sum(parts[:2]) + sum(parts[2:]) * np.clip(time / 0.3, 0, 1)
        tilt, roll, away, turn, across, down = middle + swing
        return sheet_pose(tilt, roll, away, turn_deg=turn, offset_mm=(across, down))

    side, phase = rng.choice([-1, 1]), rng.uniform(0, 6)

    def hands(time: float) -> list[Hand]:
        """One lies along a short side and one along a long side, and both slide about."""
        if kind != "hand":
            return []
        slide = np.sin(2.5 * time + phase)
        return [
            Hand((side * (105 + 22 * slide), 60 + 45 * np.cos(2 * time)), -90 + 8 * slide),
            Hand((side * (20 + 40 * slide), -92 + 18 * np.sin(3 * time)), 90 + side * 100),
        ]

    others = []
    if kind == "second sheet":  # further off, and partly under the first
        others = [(printed_page(), sheet_pose(20, 0, 1.4 * distance, turn_deg=70, offset_mm=(side * 290, 0)))]
    elif kind == "textured":  # a page so near the lens that it fills the picture stands in for the desk
        others = [(_desk_pattern(rng), sheet_pose(0, 0, 140 * focal))]
    return Scene(camera, conditions, motion, seed, hands, others)


def _desk_pattern(rng: np.random.Generator) -> np.ndarray:
    """(h, w, 3) uint8 BGR: a strong, blotchy grain."""
    size = (1188, 840)
    grain = 0.1 * smooth_noise(rng, (12, 9), size) + 0.06 * smooth_noise(rng, (20, 90), size)
    return cv2.convertScaleAbs((1 + grain[..., None]) * np.sort(rng.uniform(80, 190, 3)))
