"""The camera as the shader sees it."""

import math
from collections.abc import Sequence

import numpy as np

from arsketch.geometry import Camera

Box = tuple[int, int, int, int]  # left, top, right, bottom; the last two are just outside
Point = tuple[float, float]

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
        self._max_radius = self._trusted_radius() if any(self._distortion) else 1e3

    def pixel(self, x: float, y: float) -> Point:
        """Of a point on the plane z = 1, as toy.vert has it. For a few points, this is quicker than OpenCV."""
        k1, k2, p1, p2, k3, k4, k5, k6, s1, s2, s3, s4 = self._distortion
        shrink = min(self._max_radius / max(math.hypot(x, y), 1e-6), 1)
        u, v = x * shrink, y * shrink
        r2 = u * u + v * v
        radial = (1 + r2 * (k1 + r2 * (k2 + r2 * k3))) / (1 + r2 * (k4 + r2 * (k5 + r2 * k6)))
        x = x * radial + 2 * p1 * u * v + p2 * (r2 + 2 * u * u) + r2 * (s1 + r2 * s2)
        y = y * radial + 2 * p2 * u * v + p1 * (r2 + 2 * v * v) + r2 * (s3 + r2 * s4)
        return x * self._focal[0] + self._center[0], y * self._focal[1] + self._center[1]

    def box_of_rectangle(self, low: Point, high: Point) -> Box | None:
        """As `box`, for a rectangle on z = 1. Distortion bends each side most where it passes nearest the axis."""
        xs, ys = ((start, min(max(start, 0), end), end) for start, end in zip(low, high, strict=True))
        return self.box([self.pixel(x, y) for x in xs for y in ys])

    def box(self, pixels: Sequence[Point]) -> Box | None:
        """The part of the picture that holds the pixels, with a small margin, if there is any."""
        (xs, ys), (width, height) = zip(*pixels, strict=True), self.size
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
