"""Poses from tilt, roll and distance."""

from collections.abc import Callable

import cv2
import numpy as np

from arsketch.geometry import Pose
from arsketch.io.arguments import checked

Motion = Callable[[float], Pose]
"""Seconds to the sheet's pose."""


@checked
def sheet_pose(
    tilt_deg: float = 0,
    roll_deg: float = 0,
    distance_mm: float = 420,
    *,
    turn_deg: float = 0,
    offset_mm: tuple[float, float] = (0, 0),
) -> Pose:
    """With no angles, the sheet faces the camera, upright.

    It is turned anticlockwise on its desk, the desk is tilted so that its top recedes, and the picture is
    rolled anticlockwise. `offset_mm` then moves the sheet right and down in the picture.
    """

    def about(axis: tuple[int, int, int], degrees: float) -> np.ndarray:
        return cv2.Rodrigues(np.multiply(axis, np.radians(degrees)))[0]

    rotation = about((0, 0, -1), roll_deg) @ about((1, 0, 0), 180 - tilt_deg) @ about((0, 0, 1), turn_deg)
    return Pose(cv2.Rodrigues(rotation)[0], np.array([*offset_mm, distance_mm]))
