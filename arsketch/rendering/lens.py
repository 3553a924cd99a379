"""The camera as the shader sees it."""

import math

import cv2
import numpy as np

from arsketch.geometry import Camera

Box = tuple[int, int, int, int]  # left, top, right, bottom; the last two are just outside

_ZERO, _IDENTITY = np.zeros(3), np.eye(3)
_RADII = np.arange(0, 5, 0.01)
_EVEN_POWERS = _RADII ** np.array([[0], [2], [4], [6]])


class Lens:
    """OpenCV's projection, made safe far outside the picture, where its polynomial may fold back in."""

    def __init__(self, camera: Camera, size: tuple[int, int] | None = None) -> None:
        """`size` is the picture's, if it is not the camera's own."""
        self.size = size or camera.size
        (fx, _, cx), (_, fy, cy), _ = camera.matrix.tolist()
        self._focal, self._center = (fx, fy), (cx, cy)
        self._distortion = (*np.ravel(camera.distortion).tolist(), *[0.0] * 12)[:12]
        self._distorts = any(self._distortion)
        self._max_radius = self._trusted_radius() if self._distorts else 1e3

    def pixels(self, on_plane: np.ndarray) -> np.ndarray:
        """(n, 2) float points on the plane z = 1 to (n, 2) float pixels."""
        if self._distorts:
            # A point past the trusted radius is given a depth that brings it back onto it.
            beyond = np.maximum(np.hypot(on_plane[:, :1], on_plane[:, 1:]) / self._max_radius, 1)
            rays = np.concatenate([on_plane, beyond], axis=1)
            on_plane = cv2.projectPoints(rays, _ZERO, _ZERO, _IDENTITY, self._distortion)[0][:, 0] * beyond
        return on_plane * self._focal + self._center

    def box(self, pixels: np.ndarray) -> Box | None:
        """The part of the picture that holds the (n, 2) pixels, with a small margin, if there is any."""
        (xs, ys), (width, height) = pixels.T.tolist(), self.size  # for so few, quicker than NumPy
        left, top = int(max(0, min(xs) - 2)), int(max(0, min(ys) - 2))
        right, bottom = int(min(width, max(xs) + 4)), int(min(height, max(ys) + 4))
        return (left, top, right, bottom) if left < right and top < bottom else None

    def uniforms(self, box: Box, near: float, far: float) -> dict[str, np.ndarray]:
        """What toy.vert needs to draw only `box`, between two depths."""
        (left, top, right, bottom), (fx, fy), (cx, cy) = box, self._focal, self._center
        width, height = right - left, bottom - top
        offset = (2 * (cx - left) + 1) / width - 1, (2 * (cy - top) + 1) / height - 1
        k1, k2, p1, p2, k3, k4, k5, k6, *prism = self._distortion
        return {
            "projection": np.array([2 * fx / width, 2 * fy / height, *offset]),
            "lens": np.array([[k1, k2, k3, self._max_radius**2], [k4, k5, k6, 0], [p1, p2, near, far], prism]),
        }

    def _trusted_radius(self) -> float:
        """On z = 1: a little past the picture's farthest corner, or where the distortion stops being monotonic."""
        k1, k2, _, _, k3, k4, k5, k6 = self._distortion[:8]
        (width, height), (fx, fy), (cx, cy) = self.size, self._focal, self._center
        corner = math.hypot(max(cx, width - cx) / fx, max(cy, height - cy) / fy)
        numerator, denominator = np.array([(1, k1, k2, k3), (1, k4, k5, k6)]) @ _EVEN_POWERS
        bent = _RADII * numerator / denominator
        untrusted = (bent[1:] <= bent[:-1]) | (bent[:-1] > 1.1 * corner)
        untrusted[-1] = True
        return max(_RADII.item(untrusted.argmax()), 0.01)
