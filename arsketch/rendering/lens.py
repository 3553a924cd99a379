"""The camera as the shader sees it."""

import cv2
import numpy as np

from arsketch.geometry import Camera

ZERO = np.zeros(3)
Box = tuple[int, int, int, int]  # left, top, right, bottom; the last two are just outside


class Lens:
    """OpenCV's projection, made safe far outside the picture, where its polynomial may fold back in."""

    def __init__(self, camera: Camera) -> None:
        self.size = camera.size
        self._focal, self._center = camera.matrix.diagonal()[:2], camera.matrix[:2, 2]
        self._distortion = np.zeros(12)
        given = np.ravel(camera.distortion)[:12]
        self._distortion[: len(given)] = given
        self._distorts = bool(self._distortion.any())
        self._max_radius = self._trusted_radius() if self._distorts else 1e3

    def pixels(self, on_plane: np.ndarray) -> np.ndarray:
        """(n, 2) float points on the plane z = 1 to (n, 2) float pixels."""
        if self._distorts:
            beyond = np.maximum(np.linalg.norm(on_plane, axis=1, keepdims=True) / self._max_radius, 1)
            rays = np.column_stack([on_plane / beyond, np.ones(len(on_plane))])
            on_plane = cv2.projectPoints(rays, ZERO, ZERO, np.eye(3), self._distortion)[0][:, 0] * beyond
        return on_plane * self._focal + self._center

    def box(self, pixels: np.ndarray) -> Box | None:
        """The part of the picture that holds the (n, 2) pixels, with a small margin, if there is any."""
        (xs, ys), (width, height) = pixels.T.tolist(), self.size  # for so few, quicker than NumPy
        left, top = int(max(0, min(xs) - 2)), int(max(0, min(ys) - 2))
        right, bottom = int(min(width, max(xs) + 4)), int(min(height, max(ys) + 4))
        return (left, top, right, bottom) if left < right and top < bottom else None

    def uniforms(self, box: Box, near: float, far: float) -> dict[str, np.ndarray]:
        """What toy.vert needs to draw only `box`, between two depths."""
        corner, size = np.array(box[:2]), np.subtract(box[2:], box[:2])
        k1, k2, p1, p2, k3, k4, k5, k6, *prism = self._distortion
        return {
            "projection": np.concatenate([self._focal, self._center + 0.5 - corner - size / 2]) * np.tile(2 / size, 2),
            "lens": np.array([[k1, k2, k3, self._max_radius**2], [k4, k5, k6, 0], [p1, p2, near, far], prism]),
        }

    def _trusted_radius(self) -> float:
        """On z = 1: a little past the picture's farthest corner, or where the distortion stops being monotonic."""
        k1, k2, _, _, k3, k4, k5, k6 = self._distortion[:8]
        corner = np.linalg.norm(np.maximum(self._center, self.size - self._center) / self._focal)
        radii = np.arange(0, 5, 0.01)
        bent = radii * np.polyval([k3, k2, k1, 1], radii**2) / np.polyval([k6, k5, k4, 1], radii**2)
        untrusted = (np.diff(bent, append=-np.inf) <= 0) | (bent > 1.1 * corner)
        return max(radii[np.argmax(untrusted)], 0.01)
