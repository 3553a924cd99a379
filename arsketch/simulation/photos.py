"""A clean sketch as it would look drawn on the sheet and shown to a cheap webcam."""

import cv2
import numpy as np
from skimage.morphology import skeletonize

from arsketch.drawing.imageops import bounding_box, darkness, resize
from arsketch.geometry import Camera, Pose
from arsketch.sheet import DRAWING_MM
from arsketch.simulation.conditions import Conditions
from arsketch.simulation.page import printed_page
from arsketch.simulation.pens import WIDTH_MM, lay_ink
from arsketch.simulation.poses import sheet_pose
from arsketch.simulation.webcam import Webcam

PX_PER_MM = 4


def drawn_page(
    sketch: np.ndarray,
    medium: str,
    rng: np.random.Generator,
    share: float = 0.8,
    rgb: tuple[int, int, int] | None = None,
) -> np.ndarray:
    """The sheet with the lines of an RGB `sketch` redrawn anywhere on it, at `share` of the size that would fit."""
    return redrawn(sketch, printed_page("a4", PX_PER_MM), DRAWING_MM, medium, rng, share, rgb)


def redrawn(
    sketch: np.ndarray,
    page: np.ndarray,
    area_mm: tuple[float, float],
    medium: str,
    rng: np.random.Generator,
    share: float = 0.8,
    rgb: tuple[int, int, int] | None = None,
) -> np.ndarray:
    """The same on any BGR page at `PX_PER_MM`, within an area in its middle."""
    dark = darkness(sketch)
    x, y, width, height = bounding_box(dark > 40)
    room = np.multiply(area_mm, PX_PER_MM)
    enlarged = resize(dark[y : y + height, x : x + width], share * min(room / (width, height)))
    size = np.array(enlarged.shape[::-1])
    left, top = ((page.shape[1::-1] - size + rng.uniform(-0.8, 0.8, 2) * (room - size)) / 2).astype(int)
    path = np.zeros(page.shape[:2], bool)
    path[top : top + size[1], left : left + size[0]] = skeletonize(enlarged > 90)
    distance = cv2.distanceTransform((~path).view(np.uint8), cv2.DIST_L2, 5)
    return lay_ink(page, np.clip(WIDTH_MM[medium] * PX_PER_MM / 2 + 0.5 - distance, 0, 1), medium, rgb, rng)


def snapshot(
    page: np.ndarray, rng: np.random.Generator, size: tuple[int, int] = (1280, 720)
) -> tuple[np.ndarray, Camera, Pose]:
    """One BGR frame in random light, at up to 45° and any roll, with the true camera and pose."""
    camera = Camera.typical(size)
    pose = sheet_pose(
        rng.uniform(0, 45), rng.uniform(0, 360), rng.uniform(360, 460), offset_mm=tuple(rng.uniform(-15, 15, 2))
    )
    webcam = Webcam(camera, Conditions.random(rng), seed=int(rng.integers(2**31)))
    return webcam.capture(page, pose), camera, pose
