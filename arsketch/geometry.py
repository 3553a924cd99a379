"""Cameras and poses. Frames of reference are in docs/architecture.md; lengths are millimetres."""

from dataclasses import dataclass, field

import cv2
import numpy as np

TYPICAL_DIAGONAL_FIELD_DEG = 72.0


@dataclass(frozen=True, eq=False)
class Pose:
    """OpenCV's `rvec` and `tvec`, each (3,) float, which take sheet points to camera points."""

    rvec: np.ndarray
    tvec: np.ndarray

    def __post_init__(self) -> None:
        object.__setattr__(self, "rvec", np.array(self.rvec, dtype=float).reshape(3))
        object.__setattr__(self, "tvec", np.array(self.tvec, dtype=float).reshape(3))

    @property
    def rotation(self) -> np.ndarray:
        """(3, 3) float"""
        return cv2.Rodrigues(self.rvec)[0]

    @property
    def camera_from_sheet(self) -> np.ndarray:
        """(4, 4) float"""
        transform = np.eye(4)
        transform[:3, :3] = self.rotation
        transform[:3, 3] = self.tvec
        return transform


@dataclass(frozen=True, eq=False)
class Camera:
    """OpenCV's camera model: a (3, 3) matrix, the picture's (width, height), and distortion terms."""

    matrix: np.ndarray
    size: tuple[int, int]
    distortion: np.ndarray = field(default_factory=lambda: np.zeros(5))

    @classmethod
    def pinhole(cls, size: tuple[int, int], focal_px: float) -> "Camera":
        width, height = size
        matrix = np.array([[focal_px, 0, (width - 1) / 2], [0, focal_px, (height - 1) / 2], [0, 0, 1]])
        return cls(matrix, size)

    @classmethod
    def typical(cls, size: tuple[int, int]) -> "Camera":
        """An ordinary webcam at this picture size."""
        return cls.pinhole(size, np.hypot(*size) / 2 / np.tan(np.radians(TYPICAL_DIAGONAL_FIELD_DEG) / 2))

    def project(self, sheet_points: np.ndarray, pose: Pose) -> np.ndarray:
        """(n, 3) float sheet points to (n, 2) float pixels."""
        points = np.ascontiguousarray(sheet_points, dtype=float)
        return cv2.projectPoints(points, pose.rvec, pose.tvec, self.matrix, self.distortion)[0].reshape(-1, 2)


@dataclass(frozen=True, eq=False)
class Sighting:
    """The sheet as found in one frame.

    With `mirrored`, the frame is a mirror image, and `pose` and `camera` describe it flipped left to right.
    """

    pose: Pose
    camera: Camera
    mirrored: bool = False
