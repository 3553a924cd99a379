"""Measures how far a page's edges are from their expected places, along a profile across each of its sites."""

from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.tracking.photometric import LIGHT
from arsketch.tracking.plain.appearance import is_paper_colored
from arsketch.tracking.plain.page import SITE_COUNT, SITES_PER_SIDE, PageProjection

NORMALS = np.array([(0, 1), (1, 0), (0, -1), (-1, 0)], float).repeat(SITES_PER_SIDE, axis=0)
"""(sites, 2) float, pointing off the page."""

_STEP_MM = 0.6
_ACROSS_MM = np.arange(-36, 37) * _STEP_MM
_ALONG_MM = np.array([-3.0, 0, 3])
_SIGMAS_MM = np.array([0.8, 2.2, 5.5])  # of the step filters. Each is tried at offsets of up to three sigmas.
_OFFSETS = np.arange(-6, 7) / 2
_MIN_CONTRAST = 0.07  # in light
_MIN_SHARPNESS = 0.62  # a filter's response, over that of the next wider one, below which it is too narrow
_MAX_TINT = 0.07
_MIN_SIGMA_MM = 0.08
_SIGMA_PER_WIDTH = 0.08
_SIGMA_PER_WIDTH_CLIPPED = 0.5
_CLIPPED_LIGHT = len(_ALONG_MM) * 249**2

_DIRECTIONS = np.stack([NORMALS, NORMALS[:, ::-1]], axis=1)
_SAMPLES = np.array([(across, along, 1) for along in _ALONG_MM for across in _ACROSS_MM], np.float32).T
_SITES = np.arange(SITE_COUNT)


def _step_filters() -> np.ndarray:
    """(samples, sigmas * offsets) float32 derivatives of Gaussians. Each answers 1 to a sharp fall of 1."""
    between = (_ACROSS_MM[1:] + _ACROSS_MM[:-1]) / 2
    bells = np.exp(-((between / _SIGMAS_MM[:, None, None] - _OFFSETS[:, None]) ** 2) / 2).reshape(-1, len(between))
    bells[bells < 1e-6] = 0  # denormal numbers are slow
    return np.diff(bells, axis=1, prepend=0, append=0).T.astype(np.float32, "C")


_FILTERS = _step_filters()
_INSIDE = np.where(_ACROSS_MM < -1, np.exp(_ACROSS_MM / 5), 0).astype(np.float32)
_MEANS = np.array([_INSIDE, _INSIDE[::-1]]) / _INSIDE.sum()


@dataclass(frozen=True)
class EdgeMeasurement:
    offsets: np.ndarray  # (sites,) float mm outwards
    variance: np.ndarray  # (sites,) float
    width_mm: np.ndarray  # (sites,) float: of the filter that found each, which grows with blur and with the offset
    found: np.ndarray  # (sites,) bool
    visible: np.ndarray  # (sites,) bool: in the picture


def measure_edges(
    frame: np.ndarray, projection: PageProjection, is_edge: np.ndarray, paper_bgr: np.ndarray, zoom: float = 1
) -> EdgeMeasurement:
    """`zoom` widens the search, and the filters with it."""
    centers, steps = projection.pixels[:SITE_COUNT], _DIRECTIONS @ projection.axes[:SITE_COUNT]
    steps[:, 0] *= zoom
    x, y = np.concatenate([steps, centers[:, None]], axis=1).transpose(2, 0, 1).astype(np.float32) @ _SAMPLES
    samples = cv2.remap(frame, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    light = cv2.LUT(samples, LIGHT).reshape(SITE_COUNT, len(_ALONG_MM), -1, 3).sum(axis=1)
    inside, outside = (_MEANS @ light).swapaxes(0, 1)
    # Each profile is read along the colour in which paper and desk differ there, in units of the paper's light.
    contrast = inside - outside
    scale = np.sqrt(np.vecdot(contrast, contrast) * np.vecdot(inside, inside)) + 1
    profiles = (light @ (contrast / scale[:, None])[..., None])[..., 0]
    responses = (profiles @ _FILTERS).reshape(SITE_COUNT, len(_SIGMAS_MM), -1)

    peaks = responses.max(axis=2)
    is_in_reach = peaks > np.maximum(responses[..., 0], responses[..., -1])
    strength = np.maximum(peaks, 1e-3)
    sharpness = ((strength * is_in_reach)[:, :-1] / strength[:, 1:]).reshape(4, SITES_PER_SIDE, -1)
    is_sharp = np.sort(sharpness, axis=1)[:, SITES_PER_SIDE // 2] > _MIN_SHARPNESS
    level = np.where(is_sharp[:, 0] & is_sharp[:, 1], 0, 2 - is_sharp[:, 1]).repeat(SITES_PER_SIDE)
    chosen = responses[_SITES, level]
    best = chosen.argmax(axis=1)
    middle = best.clip(1, len(_OFFSETS) - 2)
    before, peak, after = (chosen[_SITES, middle + step] for step in (-1, 0, 1))
    fraction = (after - before) / np.maximum(2 * (2 * peak - before - after), 1e-9)
    width = zoom * _SIGMAS_MM[level]
    offsets = width * (_OFFSETS[middle] + fraction.clip(-1, 1) / 2)

    reach = np.abs(steps[:, 0]) * (2 * _SIGMAS_MM[level])[:, None]
    visible = ((centers > reach) & (centers < frame.shape[1::-1] - reach)).all(axis=1) & is_edge.repeat(SITES_PER_SIDE)
    is_step = (best == middle) & (peak > _MIN_CONTRAST) & (peak > 0.4 * peaks[_SITES, np.minimum(level + 1, 2)])
    # Only a sliver of paper may show beyond a hand, so its colour is taken from right beside the edge.
    beside = np.searchsorted(_ACROSS_MM, (offsets - 2.2 * width) / zoom).clip(1, len(_ACROSS_MM) - 1)
    paper = np.sqrt([inside, light[_SITES, beside - 1] + light[_SITES, beside]])
    is_paper = is_paper_colored(paper, paper_bgr, _MAX_TINT + 0.01 * width).any(axis=0)
    variance = (_MIN_SIGMA_MM**2 + (_SIGMA_PER_WIDTH * width) ** 2) * (1 + (0.15 / np.maximum(peak, 1e-3)) ** 2)
    # Overexposure cuts off the top of the step, which moves its middle outwards by an unknown amount.
    variance += (_SIGMA_PER_WIDTH_CLIPPED * width) ** 2 * (inside.max(axis=1) > _CLIPPED_LIGHT)
    return EdgeMeasurement(offsets, variance, width, visible & is_step & is_paper, visible)
