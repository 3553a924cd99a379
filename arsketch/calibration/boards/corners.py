"""Image and geometry helpers that the board detectors share."""

import cv2
import numpy as np

from arsketch.calibration.views import Size

_SUBPIX_CRITERIA = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 20, 0.005)


def downscaled(gray: np.ndarray, times: int) -> np.ndarray:
    """An (h, w) uint8 picture, a whole number of times smaller."""
    return gray if times == 1 else cv2.resize(gray, None, fx=1 / times, fy=1 / times, interpolation=cv2.INTER_AREA)


def upscaled_pixels(pixels: np.ndarray, times: int) -> np.ndarray:
    """Pixels of a `downscaled` picture as those of the whole one."""
    return (pixels + 0.5) * times - 0.5


def refine_crossings(gray: np.ndarray, rough: np.ndarray, window_px: float) -> tuple[np.ndarray, np.ndarray]:
    """Where four squares meet, from (n, 2) `rough` pixels with no other edge within `window_px`.

    Returns (n, 2) float pixels, and (n,) bool for those that were found.
    """
    half = int(np.clip(window_px, 2, max(gray.shape) / 110 + 2))
    found = np.logical_and(*((rough >= half + 1) & (rough < np.subtract(gray.shape[::-1], half + 2))).T)
    pixels = rough.astype(float)
    if found.any():
        # Noise and sharpening disturb the gradients. Smoothing first halves the error in a dim room.
        first = np.maximum(rough[found].min(axis=0).astype(int) - 2 * half - 4, 0)
        last = rough[found].max(axis=0).astype(int) + 2 * half + 5
        smooth = cv2.GaussianBlur(gray[first[1] : last[1], first[0] : last[0]], (5, 5) if half > 3 else (3, 3), 0)
        start = (rough[found] - first).astype(np.float32)
        refined = cv2.cornerSubPix(smooth, start.copy(), (half, half), (-1, -1), _SUBPIX_CRITERIA).reshape(-1, 2)
        pixels[found] = refined + first
        found[found] = (refined != start).any(axis=1)  # OpenCV hands back the rough place where it finds no corner
    return pixels, found


class DistortedHomography:
    """Takes board points to pixels in one view: a homography, then one term of radial distortion."""

    def __init__(self, points: np.ndarray, pixels: np.ndarray, size: Size) -> None:
        """Fit to (n, 2) float pairs, at least six and not all in one line."""
        self._middle, self._reach = (np.array(size) - 1) / 2, np.hypot(*size) / 2
        self._origin, self._unit = points.mean(axis=0), points.std(axis=0).max()
        board, seen = self._normalized(points), (pixels - self._middle) / self._reach
        # Fitzgibbon's division model: `seen * (third row) = (first rows) * (1 + radial * r²)`, solved iteratively.
        radii = np.vecdot(seen, seen)[:, None]
        self._radial, rows = 0.0, np.zeros((2, 3))
        equations = np.zeros((len(seen), 2, 9))
        for _ in range(5):
            equations[:, 0, :3] = equations[:, 1, 3:6] = board * (1 + self._radial * radii)
            equations[..., 6:8] = -seen[..., None] * board[:, None, :2]
            equations[..., 8] = board @ rows.T * radii
            solved = np.linalg.lstsq(equations.reshape(-1, 9), seen.ravel(), rcond=1e-6)[0]
            rows, self._radial = solved[:6].reshape(2, 3), float(np.clip(self._radial + solved[8], -0.9, 0.3))
        self._homography = np.append(solved[:8], 1).reshape(3, 3)

    def __call__(self, points: np.ndarray) -> np.ndarray:
        """(…, 2) float to (…, 2) float"""
        mapped = self._normalized(points.reshape(-1, 2)) @ self._homography.T
        straight = mapped[:, :2] / np.maximum(mapped[:, 2:], 1e-3)
        root = np.sqrt(np.maximum(1 - 4 * self._radial * np.vecdot(straight, straight), 0))
        return (self._middle + self._reach * straight * (2 / (1 + root))[:, None]).reshape(points.shape)

    def _normalized(self, points: np.ndarray) -> np.ndarray:
        return np.c_[(points - self._origin) / self._unit, np.ones(len(points))]


def spread_out(points: np.ndarray) -> bool:
    """Whether (n, 2) board points span enough of both directions to give a pose."""
    centered = points - points.mean(axis=0)
    (xx, xy), (_, yy) = (centered.T @ centered).tolist()
    return xx * yy - xy * xy > 0.028 * (xx + yy) ** 2  # a sixth as narrow as it is wide
