"""Direct (photometric) alignment of each marker with its template, to a small fraction of a pixel.

A few hundred pixels are sampled round each marker's expected place. One linear regression fits them as the template
with a small affine displacement. Further terms absorb changes of lighting, blur and exposure, so that those are not
mistaken for a displacement.
"""

import math
from dataclasses import dataclass
from functools import cache, lru_cache

import cv2
import numpy as np

from arsketch.sheet.layout import MARKER_CELLS, MARKER_MM, MARKERS, marker_cells
from arsketch.tracking.state import CENTERS, HALF_MARKER_MM, NODES

_STEP_MM = 0.5
_RASTER = 96  # steps a side: the marker, with room for its blur
_WINDOW_MM = 15.5  # from the middle: short of the frame line
_PAPER_EDGE_MM = 106  # above and below the centre, between A4's and Letter's
_MIN_BLUR_MM = 0.4
_MAX_BLUR_MM = 9.0
_BLUR_RATIO = 1.5
_BLUR_DIRECTIONS = 8
_MIN_CONTRAST = np.float64(1e4)  # keeps a blank patch from matching anything

# Columns of the regression.
_DISPLACEMENT = slice(0, 6)
_REBLUR = slice(6, 9)
_GAIN = 9

_AXIS_MM = (np.arange(_RASTER) - (_RASTER - 1) / 2) * _STEP_MM
# A slanted lattice, so that samples fall at every distance from an edge, however sharp the picture.
_ROWS, _COLUMNS = np.nonzero(
    ((np.arange(_RASTER)[:, None] * 3 + np.arange(_RASTER)) % 8 == 0)
    & (np.maximum(*np.abs(np.meshgrid(_AXIS_MM, _AXIS_MM))) < _WINDOW_MM)
)
_U, _V = (_AXIS_MM[[_COLUMNS, _ROWS]] / HALF_MARKER_MM).astype(np.float32)


def _quadratics(u: np.ndarray, v: np.ndarray) -> np.ndarray:
    return np.c_[np.ones_like(u), u, v, u * u, u * v, v * v]


_SAMPLES_FROM_NODES = (_quadratics(_U, _V) @ np.linalg.pinv(_quadratics(*NODES.T))).T.astype(np.float32, "C")
# Blur is linear in light, and pixel values are roughly its square root (gamma 2).
LIGHT = np.arange(256, dtype=np.float32) ** 2
_MEAN = np.full(len(_U), 1 / len(_U), np.float32)


@dataclass(frozen=True)
class Measurement:
    displacement: np.ndarray  # (markers, 6) float mm, as in `Projection.displacement`
    variance: np.ndarray  # (markers, 6) float, if what is unexplained were independent noise
    misfit: np.ndarray  # (markers,) float: 0 is a perfect match, and 1 is no match at all
    blur: np.ndarray  # (markers, 3) float mm²: the blur's covariance as xx, xy and yy


@dataclass(frozen=True)
class Templates:
    """The templates of all the markers, under one blur."""

    blur: np.ndarray  # (3,) float mm²
    basis: np.ndarray  # (markers, terms, samples) float32, each row of zero mean
    inverse: np.ndarray  # (markers, terms, terms) float, of the normal equations
    unit_variance: np.ndarray  # (markers, 6) float, the displacement's variance for each unit of squared residual

    def measure(self, frame: np.ndarray, nodes: np.ndarray) -> Measurement:
        """Compare the frame with markers whose `NODES` are expected at these (markers, 8, 2) float pixels."""
        x, y = nodes.transpose(2, 0, 1).astype(np.float32, "C") @ _SAMPLES_FROM_NODES
        samples = cv2.remap(frame, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        light = cv2.LUT(cv2.cvtColor(samples, cv2.COLOR_BGR2GRAY), LIGHT)
        light -= (light @ _MEAN)[:, None]
        terms, noise, misfit = regress(self.basis, self.inverse, light, _GAIN)
        return Measurement(
            terms[:, _DISPLACEMENT],
            self.unit_variance * noise[:, None],
            misfit,
            # A shift also reads as blur, to second order.
            self.blur + terms[:, _REBLUR] - terms[:, [0, 0, 1]] * terms[:, [0, 1, 1]],
        )


def regress(
    basis: np.ndarray, inverse: np.ndarray, light: np.ndarray, gain_term: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Fit (n, samples) float32 patches of zero mean. Row `gain_term` of each one's basis is its template.

    Returns the (n, terms) float terms and (n,) float squared residual, both at the template's contrast, and the misfit.
    """
    moments = (basis @ light[..., None]).astype(float)
    terms, moments = (inverse @ moments)[..., 0], moments[..., 0]
    total = np.vecdot(light, light) + _MIN_CONTRAST
    unexplained = np.abs(total - np.vecdot(terms, moments))
    # In a true match, the template itself explains much of the variance, not the correction terms.
    alike = np.maximum(terms[:, gain_term], 0) * moments[:, gain_term] > 0.4 * total
    gain = np.where(alike, terms[:, gain_term], np.inf)
    return terms / gain[:, None], unexplained / (gain * gain), np.where(alike, np.sqrt(unexplained / total), 1)


def templates_for(blur: np.ndarray) -> Templates:
    """The nearest of a fixed set of blurs to this (3,) float covariance."""
    xx, xy, yy = blur.tolist()
    mean, spread = (xx + yy) / 2, math.hypot((xx - yy) / 2, xy)
    narrow, wide = _blur_level(mean - spread), _blur_level(mean + spread)
    if wide <= 2 or wide == narrow:
        return _templates((narrow + wide + 1) // 2, (narrow + wide + 1) // 2, 0)
    direction = round(math.atan2(2 * xy, xx - yy) / math.tau * _BLUR_DIRECTIONS) % _BLUR_DIRECTIONS
    return _templates(max(narrow, wide - 3), wide, direction)


def _blur_level(variance: float) -> int:
    sigma = math.sqrt(min(max(variance, _MIN_BLUR_MM**2), _MAX_BLUR_MM**2))
    return round(math.log(sigma / _MIN_BLUR_MM, _BLUR_RATIO))


@cache
def _spectra() -> np.ndarray:
    """The Fourier transform of each marker's ink, with y rising down the rows."""
    cell = round(MARKER_MM / MARKER_CELLS / _STEP_MM)
    ink = [np.kron(~marker_cells(marker)[::-1], np.ones((cell, cell))) for marker in MARKERS]
    margin = (_RASTER - cell * MARKER_CELLS) // 2
    return np.fft.rfft2(np.pad(np.array(ink, np.float32), ((0, 0), (margin, margin), (margin, margin))))


@lru_cache(maxsize=64)
def _templates(narrow: int, wide: int, direction: int) -> Templates:
    """A round blur from the lens, and a straight streak from motion."""
    round_mm, long_mm = _MIN_BLUR_MM * _BLUR_RATIO ** np.array([narrow, wide])
    streak = long_mm**2 - round_mm**2
    cos, sin = np.cos(direction * np.pi / _BLUR_DIRECTIONS), np.sin(direction * np.pi / _BLUR_DIRECTIONS)
    blur = np.array([round_mm**2 + streak * cos * cos, streak * cos * sin, round_mm**2 + streak * sin * sin])
    fx, fy = np.fft.rfftfreq(_RASTER, _STEP_MM), np.fft.fftfreq(_RASTER, _STEP_MM)[:, None]
    response = np.exp(-2 * (np.pi * round_mm) ** 2 * (fx**2 + fy**2))
    response *= np.sinc(np.sqrt(12 * streak) * (fx * cos + fy * sin))
    ink = np.fft.irfft2(_spectra() * response.astype(np.float32)).reshape(len(MARKERS), -1)

    def near(right: int, up: int) -> np.ndarray:
        return ink.take((_ROWS + up) * _RASTER + _COLUMNS + right, axis=1)

    here, left, right, down, up = near(0, 0), near(-1, 0), near(1, 0), near(0, -1), near(0, 1)
    # Fourth order: a plain difference flattens a sharp edge, and then every shift is overestimated.
    dx = (8 * (right - left) - near(2, 0) + near(-2, 0)) / (12 * _STEP_MM)
    dy = (8 * (up - down) - near(0, 2) + near(0, -2)) / (12 * _STEP_MM)
    dxx, dyy = (right + left - 2 * here) / _STEP_MM**2, (up + down - 2 * here) / _STEP_MM**2
    dxy = (near(1, 1) + near(-1, -1) - near(1, -1) - near(-1, 1)) / (4 * _STEP_MM**2)
    paper = 1 - here
    past_edge = np.abs(CENTERS[:, 1:] + _V * HALF_MARKER_MM) - _PAPER_EDGE_MM
    desk = 1 + np.tanh(past_edge / np.sqrt(blur[2]))
    displaced = [dx, dy, dx * _U, dy * _U, dx * _V, dy * _V]
    relit = [paper, paper * _U, paper * _V, paper * here, desk]
    basis = np.stack([*displaced, -dxx / 2, -dxy, -dyy / 2, *relit], axis=1, dtype=np.float32)
    basis -= basis.mean(axis=2, keepdims=True)
    normal = (basis @ basis.swapaxes(1, 2)).astype(float)
    inverse = np.linalg.inv(normal + 1e-4 * np.eye(basis.shape[1]))
    return Templates(blur, basis, inverse, inverse.diagonal(axis1=1, axis2=2)[:, _DISPLACEMENT] / len(_U))
