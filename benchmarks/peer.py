"""The usual marker AR loop, as tutorials write it."""

import os
import sys
from collections.abc import Sequence

import cv2
import numpy as np

from arsketch.geometry import Camera, Pose, Sighting
from arsketch.models import Model
from arsketch.sheet import DICTIONARY, MARKERS


class PeerTracker:
    """OpenCV's default detector with sub-pixel corners, and `solvePnP` on every marker found."""

    def __init__(
        self, camera: Camera, markers: dict[int, np.ndarray] = MARKERS, dictionary_name: str = DICTIONARY
    ) -> None:
        self.camera = camera
        self._ids = np.array(list(markers), dtype=np.int32)
        dictionary = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, dictionary_name))
        settings = cv2.aruco.DetectorParameters()
        settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
        self._detector = cv2.aruco.ArucoDetector(dictionary, settings)
        corners = [np.pad(np.float32(square), ((0, 0), (0, 1))) for square in markers.values()]
        self._board = cv2.aruco.Board(corners, dictionary, self._ids)

    def update(self, frame: np.ndarray, time: float) -> Sighting | None:
        corners, ids, _ = self._detector.detectMarkers(frame)
        if ids is None or not np.isin(ids, self._ids).any():
            return None
        points, pixels = self._board.matchImagePoints(corners, ids)
        solved, rvec, tvec = cv2.solvePnP(points, pixels, self.camera.matrix, self.camera.distortion)
        return Sighting(Pose(rvec, tvec), self.camera) if solved else None


class PeerRenderer:
    """pyrender on the whole frame, with its default shading, and a NumPy composite."""

    def __init__(self, camera: Camera, models: Sequence[Model]) -> None:
        if sys.platform == "linux":
            os.environ["PYOPENGL_PLATFORM"] = "egl"
        import pyrender

        self._flags = pyrender.RenderFlags.RGBA
        self._renderer = pyrender.OffscreenRenderer(*camera.size)
        self._scene = pyrender.Scene(bg_color=(0, 0, 0, 0), ambient_light=(0.3, 0.3, 0.3))
        (fx, _, cx), (_, fy, cy), _ = camera.matrix
        self._scene.add(pyrender.IntrinsicsCamera(fx, fy, cx, cy, znear=10, zfar=5000))
        self._scene.add(pyrender.DirectionalLight(intensity=3))
        self._nodes = [self._scene.add(pyrender.Mesh(self._primitives(model))) for model in models]

    @staticmethod
    def _primitives(model: Model) -> list:
        import pyrender

        return [
            pyrender.Primitive(
                part.positions,
                part.normals,
                color_0=part.colors,
                indices=part.faces,
                material=pyrender.MetallicRoughnessMaterial(metallicFactor=0, roughnessFactor=0.8),
            )
            for part in model.parts
        ]

    def draw(self, frame: np.ndarray, cameras_from_models: Sequence[np.ndarray]) -> np.ndarray:
        for node, camera_from_model in zip(self._nodes, cameras_from_models, strict=True):
            self._scene.set_pose(node, np.diag([1, -1, -1, 1]) @ camera_from_model)
        color, _ = self._renderer.render(self._scene, self._flags)
        alpha = color[..., 3:].astype(np.float32) / 255
        return (color[..., 2::-1] + frame * (1 - alpha)).clip(0, 255).astype(np.uint8)

    def close(self) -> None:
        self._renderer.delete()
