"""A cut-out's edges, which change little with the light, the focus and the camera."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from arsketch.drawing.imageops import resize
from arsketch.frontends.world.store.cutout import Cutout

SIDE = 200  # pixels, at most
MAX_PX_PER_MM = 5.0  # twice what a webcam sees
SMOOTHING_PX = 1.2
PADDING = 6
WEAK, STRONG = 0.1, 0.35  # as shares of a typical line's gradient
SAMPLES = 300


@dataclass(frozen=True, eq=False)
class Edges:
    """Points are complex: x + iy in mm on the page, with y down. Each unit normal points into the ink.

    `absorbed` is (h, w, 3) float32, the share of the light that the ink takes, and `origin` is its first pixel's place.
    """

    points: np.ndarray
    normals: np.ndarray
    is_strong: np.ndarray
    absorbed: np.ndarray
    px_per_mm: float
    origin: complex

    @cached_property
    def strong(self) -> np.ndarray:
        """The indices of the strong points, which any other view of the drawing should show too."""
        return np.flatnonzero(self.is_strong)

    @cached_property
    def sample(self) -> np.ndarray:
        """At most SAMPLES of `strong`."""
        return np.random.default_rng(0).permutation(self.strong)[:SAMPLES]

    @cached_property
    def intricacy(self) -> float:
        """The length of the edges over their distance from the middle: 14 for a circle, and 20 or more for a sun."""
        return float(len(self.strong) / (self.points[self.strong].std() * self.px_per_mm + 1e-6))

    @cached_property
    def keypoints(self) -> tuple[np.ndarray, np.ndarray]:
        """SIFT's (n, 2) pixels and (n, 128) descriptors."""
        gray = cv2.normalize(np.sqrt(self.absorbed.mean(axis=2) + 0.05), None, 0, 255, cv2.NORM_MINMAX, cv2.CV_8U)
        keypoints, descriptors = cv2.SIFT.create(SAMPLES).detectAndCompute(gray, None)
        return np.array([one.pt for one in keypoints]), descriptors

    @property
    def page_from_pixel(self) -> np.ndarray:
        """(3, 3) float"""
        return np.array(
            [[1 / self.px_per_mm, 0, self.origin.real], [0, 1 / self.px_per_mm, self.origin.imag], [0, 0, 1]]
        )


def find_edges(cutout: Cutout) -> Edges:
    scale = min(SIDE / max(cutout.picture.shape), MAX_PX_PER_MM / cutout.px_per_mm)
    scale = max(scale, SIDE / 4 / max(cutout.picture.shape))
    rgb = resize(cutout.rgb, scale)
    absorbed = cv2.copyMakeBorder(1 - rgb / np.float32(255), *[PADDING] * 4, cv2.BORDER_CONSTANT, value=0)
    # The root keeps pencil in sight beside felt pen.
    smooth = cv2.GaussianBlur(np.sqrt(absorbed + 0.05), (0, 0), SMOOTHING_PX)
    gradients = cv2.Sobel(smooth, -1, 1, 0) + 1j * cv2.Sobel(smooth, -1, 0, 1)
    gradient = np.take_along_axis(gradients, np.abs(gradients).argmax(axis=2)[..., None], axis=2)[..., 0]
    steps = (np.round(2000 * part).astype(np.int16) for part in (gradient.real, gradient.imag))
    y, x = np.nonzero(cv2.Canny(*steps, 1, 1, L2gradient=True))
    if len(x) == 0:  # ink that is as white as the paper
        y, x, gradient = np.array([0]), np.array([0]), np.ones((1, 1), complex)
    strength = np.abs(gradient[y, x])
    # Weighted, or the many faint edges in the grain of a coloured-in area would pass for typical.
    strength /= np.percentile(strength, 50, weights=strength**2, method="inverted_cdf")
    y, x, strength = (one[strength > WEAK] for one in (y, x, strength))
    px_per_mm = cutout.px_per_mm * scale
    origin = complex(*cutout.center_mm).conjugate() - complex(*np.subtract(absorbed.shape[1::-1], 1)) / 2 / px_per_mm
    normals = gradient[y, x] / np.abs(gradient[y, x])
    return Edges(origin + (x + 1j * y) / px_per_mm, normals, strength > STRONG, absorbed, px_per_mm, origin)
