"""Fit the state to the markers of one frame."""

import math
from dataclasses import dataclass

import numpy as np

from arsketch.tracking.matching import FrameContext, Match, match_markers
from arsketch.tracking.prior import Prior, solve
from arsketch.tracking.state import CENTERS, POSE, SHIFT, SHIFT_ONLY, Projection, limit_step, project

FEW_MARKERS = 3
MANY_MARKERS = 9
ROUGH_BLUR = np.array([0.7, 0, 0.7])  # wide enough to find a marker from a millimetre or two away

_NO_OFFSETS = np.zeros((len(CENTERS), 6))
_CLEAR_MISFIT = 0.25
_CLEAR_BLUR_MM = 2.0
_MAX_BLUR_MM = 8.0  # a streak as long as a marker
_MAX_CORNER_ROUNDS = 12
_MAX_ROUNDS = 3
_LINEAR_MM = 1.5  # a step this small needs no new projection
_MAX_MISFIT = 0.42
_MISFIT_PER_BLUR_MM = 0.03  # all markers share one blur, so a long streak fits each less well
_NOISE_INFLATION = 8.0  # compression and sharpening correlate neighbouring pixels
_MIN_SIGMA_MM = np.array([0.015] * 2 + [0.04] * 4)
_OUTLIER_ERROR = 3.0  # times the median squared error


@dataclass(frozen=True)
class GaussNewtonStep:
    change: np.ndarray  # (state,) float
    information: np.ndarray  # (state, state) float, after it
    residual: np.ndarray  # (n, k) float, like the displacements
    innovation_mm: float  # root mean square distance of the markers from their predicted places
    cost: float  # the weighted squared errors, the prior's included
    is_shortened: bool  # whether `change` stops short of the best state


@dataclass(frozen=True)
class Fit:
    state: np.ndarray  # (state,) float
    mirrored: bool
    seen: np.ndarray  # (markers,) bool
    count: int  # of those seen
    offsets: np.ndarray  # (markers, 6) float displacements by which markers miss their modelled places
    projection: Projection  # this and the rest are from the last round
    match: Match
    step: GaussNewtonStep
    detection_error_mm: float = 0.0  # from the markers that ArUco read, if it ran

    @property
    def is_clear(self) -> bool:
        """Whether the best markers match so well, and so sharply, that they cannot be anything else."""
        best = sorted(self.match.measurement.misfit[self.seen].tolist())[:FEW_MARKERS]
        return best[-1] < _CLEAR_MISFIT and self.match.width_mm < _CLEAR_BLUR_MM

    @property
    def places(self) -> np.ndarray:
        """(markers, 2) float pixels: a corner of each marker, where the fitted state puts it."""
        shifts = (self.projection.jacobian[:, SHIFT] @ self.step.change)[:, None] @ self.projection.axes
        return self.projection.nodes[:, 0] + shifts[:, 0]


def better(first: Fit | None, second: Fit | None) -> Fit | None:
    """The one that sees more markers, or else the one that fits them more closely."""
    return max(filter(None, (first, second)), key=lambda fit: (fit.count, -fit.step.cost), default=None)


def fit_corners(
    context: FrameContext, state: np.ndarray, corners: np.ndarray, found: np.ndarray, sigma: np.ndarray
) -> np.ndarray:
    """The state that puts the `found` markers at their (markers, 4, 2) corners, within (6,) `sigma` mm."""
    variance = np.tile(sigma**2, (int(found.sum()), 1))
    for _ in range(_MAX_CORNER_ROUNDS):
        projection = project(state, context.camera, context.prior.velocity)
        displacement = projection.displacement(corners - projection.nodes[:, :4])[found]
        change = gauss_newton_step(context.prior, state, projection.jacobian[found], displacement, variance).change
        state = state + change
        if np.abs(projection.jacobian[found] @ change).max() < sigma[0] and np.abs(change[:3]).max() < 0.03:
            break
    return state


def align(
    context: FrameContext, state: np.ndarray, blur: np.ndarray, offsets: np.ndarray = _NO_OFFSETS, min_markers: int = 1
) -> Fit | None:
    """Fit the markers, starting from a state that is right to a few millimetres. None if they are not there.

    Real paper bends in ways that the model cannot, so each marker is first looked for at its own offset.
    """
    for _ in range(_MAX_ROUNDS):
        projection = project(state, context.camera, context.prior.velocity)
        match = match_markers(context, projection, blur, offsets)
        if match is None:
            return None
        measurement, blur = match.measurement, match.blur
        seen = match.candidates & (measurement.misfit < _MAX_MISFIT + _MISFIT_PER_BLUR_MM * match.width_mm)
        count = int(np.count_nonzero(seen))
        if not count:
            return None
        displacement = (match.offsets + measurement.displacement)[seen]
        step = gauss_newton_step(context.prior, state, projection.jacobian[seen], displacement, _variance(match)[seen])
        state = state + step.change
        offsets = np.zeros(offsets.shape)
        offsets[seen] = step.residual * SHIFT_ONLY
        offsets[measurement.misfit > 1.5 * match.misfit] = 0
        largest = np.abs(projection.jacobian[:, SHIFT] @ step.change).max()
        if match.converged and largest < _LINEAR_MM * (1 + match.width_mm):
            fit = Fit(state, context.mirrored, seen, count, offsets, projection, match, step)
            return fit if _has_enough_markers(fit, min_markers) else None
    return None


def _has_enough_markers(fit: Fit, min_markers: int) -> bool:
    """Blurred markers look like any dark patch, so more blur requires more markers."""
    blur_mm = fit.match.width_mm
    if fit.count > max(FEW_MARKERS, blur_mm) and blur_mm < _MAX_BLUR_MM:
        return True
    return fit.count >= min_markers and fit.is_clear


def _variance(match: Match) -> np.ndarray:
    """A marker that fits worse than the rest is probably partly covered, so it gets a larger variance."""
    covered = np.maximum(20 * (match.measurement.misfit - 1.3 * match.misfit), 0)
    noise = _NOISE_INFLATION * match.measurement.variance + (_MIN_SIGMA_MM**2 + (0.07 * match.moved_mm) ** 2)
    return noise * (1 + covered * covered)[:, None]


def gauss_newton_step(
    prior: Prior, state: np.ndarray, jacobian: np.ndarray, displacement: np.ndarray, variance: np.ndarray
) -> GaussNewtonStep:
    """One step on n features' (n, k) float displacements, which begin with the shift. Outliers are reweighted."""
    rows, terms = jacobian.reshape(-1, len(state)), displacement.shape[1]
    to_mean = prior.mean - state
    unexpected = (displacement.ravel() - rows[:, POSE] @ to_mean[POSE]).reshape(-1, terms)[:, SHIFT]
    innovation_mm = math.sqrt(np.vdot(unexpected, unexpected) / len(unexpected))
    innovation_mm *= prior.readout_frames is not None  # zero if there was no prediction
    known = prior.information(innovation_mm)
    pull = known @ to_mean
    precision = weights = 1 / variance
    for _ in range(3):
        weighted = rows.T * weights.ravel()
        information = weighted @ rows + known
        change = solve(information, weighted @ displacement.ravel() + pull)
        residual = displacement - (rows @ change).reshape(-1, terms)
        errors = np.vecdot(residual * residual, precision) / terms
        ranked = sorted(errors.tolist())
        usual = max(ranked[(len(ranked) - 1) // 2], 1.0)
        if usual < 1.5 and ranked[-1] < _OUTLIER_ERROR:
            break
        weights = precision / (usual + errors**2 / (usual * _OUTLIER_ERROR**2))[:, None]
    cost = np.vdot(residual * residual, weights) * usual + (change - to_mean) @ known @ (change - to_mean)
    limited = limit_step(state, change)
    return GaussNewtonStep(limited, information, residual, innovation_mm, cost, limited[0] != change[0])
