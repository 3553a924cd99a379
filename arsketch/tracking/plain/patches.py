"""Aligns square patches of the drawing with a template that is learned from the page itself."""

from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.tracking.photometric import LIGHT, regress
from arsketch.tracking.plain.appearance import to_gray
from arsketch.tracking.plain.page import PATCH_PX, Page

COARSE_MM = 3
_MAX_PATCHES = 48
_BLUR_PX = 1.1
_PAPER = 1000  # the light of bare paper, in the units that `regress` expects
_MIN_INK_MM2 = 8
_MAX_MISFIT = 0.45
_MISFIT_RATIO = 1.3  # to the usual one, which noise raises for faint strokes
_MAX_NOISY_MISFIT = 0.68
_MAX_SHIFT_PX = 2.0
_NOISE_INFLATION = 12.0  # the blur correlates neighbouring pixels
_MIN_SIGMA_PX = 0.05
_GAIN = 2  # the template's row in the basis, after the two of the shift
_V, _U = (np.indices((PATCH_PX, PATCH_PX)).reshape(2, -1) / (PATCH_PX - 1) - 0.5).astype(np.float32)


@dataclass(frozen=True)
class PatchMeasurement:
    shifts: np.ndarray  # (patches, 2) float mm along each one's `Patches.directions`
    variance: np.ndarray  # (patches, 2) float
    found: np.ndarray  # (patches,) bool


class Patches:
    """The parts of a template that show the most ink, at `step_mm` to the pixel.

    A patch with one straight stroke is located only across that stroke, so each has its own principal `directions`.
    """

    def __init__(self, page: Page, template: np.ndarray, ink: np.ndarray, covered: np.ndarray, step_mm: int) -> None:
        """The template is the raster's (h, w) float32 light, with bare paper at 1. The masks are (h, w) bool."""
        self.step_mm = step_mm
        side = PATCH_PX * step_mm
        amount, hidden = (_window_sums(mask, step_mm) for mask in (ink, covered))
        rows, columns = np.nonzero((amount >= _MIN_INK_MM2 * step_mm) & (hidden < 0.1 * side**2))
        chosen = np.linspace(0, len(rows) - 1, min(len(rows), _MAX_PATCHES)).astype(int)
        origins = np.column_stack([columns, rows])[chosen] * PATCH_PX
        self.points = page.from_raster(origins + (side - 1) / 2)
        if not len(origins):
            return
        first = np.maximum(origins.min(axis=0) - 3 * step_mm, 0)
        last = np.minimum(origins.max(axis=0) + side + 3 * step_mm, page.raster_size)
        self.window = np.s_[first[1] : last[1], first[0] : last[0]]
        light = self._blurred(template[self.window] * _PAPER)
        x, y = ((origins - first) // step_mm).T
        down, across = np.indices((PATCH_PX, PATCH_PX)).reshape(2, -1)
        self._indices = (y[:, None] + down) * light.shape[1] + x[:, None] + across

        def filtered(across: list[float], down: list[float]) -> np.ndarray:
            return cv2.sepFilter2D(light, -1, np.array(across), np.array(down)).take(self._indices)

        slope, bend, same = [1 / 12, -2 / 3, 0, 2 / 3, -1 / 12], [1.0, -2, 1], [1.0]
        here = light.take(self._indices)
        shift = np.stack([-filtered(slope, same), filtered(same, slope)], axis=1)  # y is up, and rows go down
        reblur = [filtered(bend, same), filtered(slope, slope), filtered(same, bend)]
        self.directions = np.linalg.eigh(shift @ shift.swapaxes(1, 2))[1].swapaxes(1, 2)
        shift = self.directions @ shift
        basis = np.stack([shift[:, 0], shift[:, 1], here, *reblur, here * _U, here * _V], axis=1)
        self._basis = basis - basis.mean(axis=2, keepdims=True)
        normal = (self._basis @ self._basis.swapaxes(1, 2)).astype(float)
        self._inverse = np.linalg.inv(normal + 100 * np.eye(normal.shape[1]))
        self._unit_variance = self._inverse.diagonal(axis1=1, axis2=2)[:, :2] * _NOISE_INFLATION / PATCH_PX**2

    def measure(self, window: np.ndarray) -> PatchMeasurement:
        """window: (h, w, 3) uint8 BGR, the part of the rectified page that `self.window` names."""
        light = self._blurred(cv2.LUT(to_gray(window), LIGHT)).take(self._indices)
        light *= _PAPER / (light.max(axis=1, keepdims=True) + 1)
        terms, noise, misfit = regress(self._basis, self._inverse, light - light.mean(axis=1, keepdims=True), _GAIN)
        shifts = terms[:, :2]
        variance = self._unit_variance * noise[:, None] + _MIN_SIGMA_PX**2 + (0.15 * shifts) ** 2
        limit = min(max(_MISFIT_RATIO * np.sort(misfit)[len(misfit) // 3], _MAX_MISFIT), _MAX_NOISY_MISFIT)
        found = (misfit < limit) & (np.abs(shifts[:, 1]) < _MAX_SHIFT_PX)
        return PatchMeasurement(shifts * self.step_mm, variance * self.step_mm**2, found)

    def _blurred(self, light: np.ndarray) -> np.ndarray:
        if self.step_mm > 1:
            light = cv2.resize(light, None, fx=1 / self.step_mm, fy=1 / self.step_mm, interpolation=cv2.INTER_AREA)
        return cv2.GaussianBlur(light, (7, 7), _BLUR_PX)


def _window_sums(mask: np.ndarray, cells: int) -> np.ndarray:
    """The true pixels in each square of this many cells a side, where a cell is the smallest patch."""
    sums, k = cv2.integral(mask.view(np.uint8))[::PATCH_PX, ::PATCH_PX], cells
    return sums[k:, k:] - sums[:-k, k:] - sums[k:, :-k] + sums[:-k, :-k]
