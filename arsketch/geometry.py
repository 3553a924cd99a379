"""Cameras and poses. Frames of reference are in docs/architecture.md; lengths are millimetres."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

import cv2
import numpy as np

from arsketch.errors import ArsketchError
from arsketch.io.arguments import Rule, checked, numbers

TYPICAL_DIAGONAL_FIELD_DEG = 72.0

Vector = Annotated[np.ndarray, numbers("three numbers", lambda array: array.size == 3)]
Points = Annotated[np.ndarray, numbers("(n, 3) numbers", lambda array: array.size and array.shape[-1:] == (3,))]
Size = Annotated[tuple[int, int], numbers("(width, height)", lambda array: array.shape == (2,) and min(array) >= 0)]
Matrix = Annotated[np.ndarray, Rule("a (3, 3) array", lambda value: getattr(value, "shape", None) == (3, 3))]
Distortion = Annotated[
    np.ndarray, numbers("0, 4, 5, 8, 12 or 14 numbers", lambda array: array.size in (0, 4, 5, 8, 12, 14))
]
UNSTATED_SIZE = (0, 0)
"""The size of a camera whose file states none."""

_IDENTITY = np.eye(4)
_ASPECT_TOLERANCE = 0.01  # 848 × 480 passes for 16:9
_MAX_OFF_CENTER = (0.125, 0.25)  # fractions of the width and the height


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """(..., d) vectors scaled to length 1, in the same float type. A zero vector stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)


@checked
@dataclass(frozen=True, eq=False)
class Pose:
    """OpenCV's `rvec` and `tvec`, each (3,) float, which take sheet points to camera points."""

    rvec: Vector
    tvec: Vector

    def __post_init__(self) -> None:
        object.__setattr__(self, "rvec", np.array(self.rvec, dtype=float).reshape(3))
        object.__setattr__(self, "tvec", np.array(self.tvec, dtype=float).reshape(3))

    @property
    def rotation(self) -> np.ndarray:
        """(3, 3) float"""
        return self._rotation.copy()

    @cached_property
    def _rotation(self) -> np.ndarray:
        return cv2.Rodrigues(self.rvec)[0]

    @property
    def camera_from_sheet(self) -> np.ndarray:
        """(4, 4) float"""
        transform = _IDENTITY.copy()
        transform[:3, :3] = self._rotation
        transform[:3, 3] = self.tvec
        return transform


@checked
@dataclass(frozen=True, eq=False)
class Camera:
    """OpenCV's camera model: a (3, 3) matrix, the picture's (width, height), and distortion terms."""

    matrix: Matrix
    size: Size
    distortion: Distortion = field(default_factory=lambda: np.zeros(5))

    @classmethod
    @checked
    def pinhole(cls, size: Size, focal_px: float) -> "Camera":
        width, height = size
        matrix = np.array([[focal_px, 0, (width - 1) / 2], [0, focal_px, (height - 1) / 2], [0, 0, 1]])
        return cls(matrix, size)

    @classmethod
    @checked
    def typical(cls, size: Size) -> "Camera":
        """An ordinary webcam at this picture size."""
        return cls.pinhole(size, np.hypot(*size) / 2 / np.tan(np.radians(TYPICAL_DIAGONAL_FIELD_DEG) / 2))

    @checked
    def project(self, sheet_points: Points, pose: Pose) -> np.ndarray:
        """(n, 3) float sheet points to (n, 2) float pixels."""
        points = np.ascontiguousarray(sheet_points, dtype=float)
        return cv2.projectPoints(points, pose.rvec, pose.tvec, self.matrix, self.distortion)[0].reshape(-1, 2)


@checked
@dataclass(frozen=True, eq=False)
class Sighting:
    """The sheet as found in one frame.

    With `mirrored`, the frame is a mirror image, and `pose` and `camera` describe it flipped left to right.
    `page_mm` is None for the marker sheet. For plain paper it is the page's size along x and y, at a nominal scale.
    `page_id` differs for each plain page that a tracker finds, and is otherwise 0.
    Its frame moves when a hand lets go of an edge that was guessed wrongly. `corrections` has a (3, 3) float homography
    for each such move so far, from the old frame to the new, in half sides of the page.
    """

    pose: Pose
    camera: Camera
    mirrored: bool = False
    page_mm: tuple[float, float] | None = None
    page_id: int = 0
    corrections: tuple[np.ndarray, ...] = ()


def fit_camera(camera: Camera, size: tuple[int, int]) -> Camera:
    """The camera for pictures of this (width, height), or an error where that would be a guess."""
    if tuple(camera.size) == tuple(size):
        return camera
    pictures = f"{size[0]} × {size[1]}"
    if camera.size == UNSTATED_SIZE:
        if (np.abs(camera.matrix[:2, 2] / size - 0.5) > _MAX_OFF_CENTER).any():
            raise ArsketchError(
                f"The camera file states no picture size, and its centre does not suit {pictures} pictures. "
                "Add image_width and image_height to it, or leave out --camera."
            )
        return Camera(camera.matrix, size, camera.distortion)
    scale_x, scale_y = np.divide(size, camera.size)
    if abs(scale_x / scale_y - 1) > _ASPECT_TOLERANCE:
        raise ArsketchError(
            f"The camera file is for {camera.size[0]} × {camera.size[1]} pictures, and these are {pictures}. "
            f"Cameras crop differently for each aspect ratio: calibrate at {pictures}, or leave out --camera."
        )
    return scale_camera(camera, size)


def scale_camera(camera: Camera, size: tuple[int, int]) -> Camera:
    """The camera after its pictures are scaled about their middle to fill `size`."""
    scale = np.divide(size, camera.size).max()
    shift = (np.subtract(size, 1) - scale * np.subtract(camera.size, 1)) / 2
    resize = np.array([[scale, 0, shift[0]], [0, scale, shift[1]], [0, 0, 1]])
    return Camera(resize @ camera.matrix, size, camera.distortion)
