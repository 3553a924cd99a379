"""Cluttered desks with no drawing on them."""

import cv2
import numpy as np

from arsketch.geometry import Camera, Pose
from arsketch.simulation.desk_objects import PAGE_LIKE, PX_PER_MM, SMALL_THINGS, lay_over
from arsketch.simulation.page import page_from_sheet
from arsketch.simulation.poses import sheet_pose
from arsketch.simulation.scenery import smooth_noise

_SURFACES_BGR = ((118, 160, 200), (66, 92, 132), (150, 182, 208), (235, 238, 240), (150, 150, 150), (45, 45, 50))


def cluttered_desk(camera: Camera, rng: np.random.Generator, in_front: bool = True) -> tuple[np.ndarray, str]:
    """An (h, w, 3) uint8 BGR background for a `Webcam`, and the kind of the page-like thing that was laid last.

    That one lies whole in the middle of the view, if `in_front`. Two to seven other things are scattered round it.
    """
    small = (camera.size[0] // 4, camera.size[1] // 4)
    grain = 1 + rng.uniform(0, 0.05) * (smooth_noise(rng, (6, 90), small) + smooth_noise(rng, (4, 4), small))
    surface = grain[..., None] * np.array(_SURFACES_BGR[rng.integers(len(_SURFACES_BGR))], np.float32)
    picture = cv2.resize(cv2.convertScaleAbs(surface), camera.size)
    distance = camera.matrix[1, 1] / camera.size[1] * rng.uniform(300, 520)
    desk = sheet_pose(rng.uniform(0, 45), rng.normal(0, 5), distance)
    kinds = (*PAGE_LIKE, *SMALL_THINGS)
    for _ in range(rng.integers(2, 8)):
        angle = rng.uniform(0, 2 * np.pi)
        place = rng.uniform(0.6, 1.2) * np.array([340 * np.cos(angle), 230 * np.sin(angle)])
        _lay(picture, kinds[rng.integers(len(kinds))](rng), camera, desk, place, rng.uniform(0, 360))
    kind = PAGE_LIKE[rng.integers(len(PAGE_LIKE))]
    if in_front:
        _lay(picture, kind(rng), camera, desk, rng.normal(0, 25, 2), rng.normal(0, 15))
    return picture, kind.__name__


def _lay(picture: np.ndarray, thing: np.ndarray, camera: Camera, desk: Pose, place: np.ndarray, turn: float) -> None:
    moved = np.vstack([cv2.getRotationMatrix2D((0, 0), turn, 1), (0, 0, 1)])
    moved[:2, 2] = place
    picture_from_desk = camera.matrix @ desk.camera_from_sheet[:3, [0, 1, 3]]
    lay_over(picture, thing, picture_from_desk @ moved @ np.linalg.inv(page_from_sheet(thing.shape, PX_PER_MM)))
