"""A coarse search near the predicted pose after a jump. It works even when no marker is sharp enough to read."""

import cv2
import numpy as np

from arsketch.tracking.fitting import FEW_MARKERS, ROUGH_BLUR, Fit, align, fit_corners
from arsketch.tracking.matching import FrameContext
from arsketch.tracking.state import CENTERS, NO_VELOCITY, POSE, SHIFT, project

_CELL_MM = 3.0
_SEARCH_RADIUS = 24  # cells that the whole sheet may have moved
_MARKER_RADIUS = 4  # cells that one marker may have moved beyond that
_BLOB = 7  # cells a side that are dark in any marker
_SURROUND = 13
_FAST_MM_S = 200
_LENS_BLUR_MM2 = 0.6
_SIGMA_MM = np.array([1.5] * 2 + [30] * 4)  # a blob has a place, but no shape

_TURNS = np.radians([0, -4, 4, -8, 8, -12, 12])
_LAYOUTS = np.rint(
    [
        zoom * CENTERS @ np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]) / _CELL_MM
        for turn in _TURNS
        for zoom in (1, 0.94, 1.06)
    ]
).astype(int)
_HALF = np.abs(_LAYOUTS).max(axis=(0, 1)) + _SEARCH_RADIUS + _MARKER_RADIUS


class Relocalizer:
    """Estimates the exposure time as it goes, in order to predict the motion blur from the speed."""

    def __init__(self) -> None:
        self._shutter_s = 0.015

    def search(self, context: FrameContext, expected: np.ndarray) -> Fit | None:
        rough = _find_ring(context, expected)
        if rough is None:
            return None
        streak = _streak_per_shutter(context, rough)
        fit = align(context, rough, ROUGH_BLUR + self._shutter_s**2 * streak, min_markers=FEW_MARKERS)
        fit = fit or align(context, rough, ROUGH_BLUR, min_markers=FEW_MARKERS)  # the shutter may be much quicker
        if fit and streak[0] + streak[2] > _FAST_MM_S**2 / 12:
            from_motion = max(fit.match.blur[0] + fit.match.blur[2] - _LENS_BLUR_MM2, 0)
            self._shutter_s += 0.3 * (np.sqrt(from_motion / (streak[0] + streak[2])) - self._shutter_s)
        return fit


def _find_ring(context: FrameContext, state: np.ndarray) -> np.ndarray | None:
    """A better state, within a millimetre or two, from the ring of dark blobs near where `state` puts it."""
    projection = project(state, context.camera, context.prior.velocity)
    centers = projection.nodes[:, 4:].mean(axis=1)
    pixels_from_cells, _ = cv2.findHomography(CENTERS / _CELL_MM + _HALF, context.in_frame(centers))
    if pixels_from_cells is None:
        return None
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    flat = cv2.warpPerspective(context.frame, pixels_from_cells, 2 * _HALF + 1, None, flags, cv2.BORDER_REPLICATE)
    blobs = _blobs(cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY))

    windows = np.lib.stride_tricks.sliding_window_view(cv2.dilate(blobs, None), (2 * _SEARCH_RADIUS + 1,) * 2)
    corners = _LAYOUTS + _HALF - _SEARCH_RADIUS
    votes = windows[corners[..., 1], corners[..., 0]].sum(axis=1)
    best, down, across = np.unravel_index(votes.argmax(), votes.shape)
    rough = corners[best] + (across, down)

    windows = np.lib.stride_tricks.sliding_window_view(blobs, (2 * _MARKER_RADIUS + 1,) * 2)
    near = windows[rough[:, 1] - _MARKER_RADIUS, rough[:, 0] - _MARKER_RADIUS]
    peaks = near.max(axis=(1, 2))
    found = peaks > max(0.4 * np.sort(peaks)[-3], 0.02)
    if found.sum() < FEW_MARKERS:
        return None
    weights = np.maximum(near - 0.6 * peaks[:, None, None], 1e-9)
    steps = np.arange(-_MARKER_RADIUS, _MARKER_RADIUS + 1)
    cells = rough + np.c_[weights.sum(axis=1) @ steps, weights.sum(axis=2) @ steps] / weights.sum(axis=(1, 2))[:, None]
    shifts = context.in_frame(cv2.perspectiveTransform(cells[None], pixels_from_cells)[0]) - centers
    return fit_corners(context, state, projection.nodes[:, :4] + shifts[:, None], found, _SIGMA_MM)


def _streak_per_shutter(context: FrameContext, state: np.ndarray) -> np.ndarray:
    """(3,) float: the covariance of the motion blur, in mm², if the shutter were open for a second."""
    velocity = context.prior.velocity
    jacobian = project(state, context.camera, NO_VELOCITY).jacobian[:, SHIFT, POSE]
    x, y = (jacobian @ (velocity.gain * state[POSE] + velocity.offset)).T
    return np.array([x @ x, x @ y, y @ y]) / (12 * len(x))


def _blobs(gray: np.ndarray) -> np.ndarray:
    """(h, w) float32: how much darker than the paper on every side of it each marker-sized patch is."""
    smooth = cv2.GaussianBlur(gray, (3, 3), 0).astype(np.float32) + 8
    paper = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones((_SURROUND,) * 2))
    dark = 1 - smooth / paper
    return np.maximum(cv2.blur(dark, (_BLOB,) * 2) - cv2.blur(dark, (_SURROUND,) * 2), 0)
