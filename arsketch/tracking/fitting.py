"""Fit the state to the markers of one frame."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from arsketch.geometry import Camera
from arsketch.tracking.belief import Prior
from arsketch.tracking.model import POSE, SHIFT, Projection, project
from arsketch.tracking.patterns import Reading, patterns_for

_WORST_MISFIT = 0.42
_MOST_ROUNDS = 8
_SETTLED = 0.3  # a step this small, as a share of the blur, leaves no error worth another round
_NOISE_INFLATION = 4.0  # compression and sharpening tie neighbouring pixels together
_FLOOR_MM = np.array([0.015, 0.04, 0.04] * 2)
_OUTLIER_SIGMAS = 3.0
_ROUND = np.array([1.0, 0, 1])


@dataclass(frozen=True)
class View:
    """One frame, and how to explain it."""

    frame: np.ndarray
    mirrored: bool
    camera: Camera
    prior: Callable[[np.ndarray], Prior]  # from a rough (6,) float pose

    def in_frame(self, pixels: np.ndarray) -> np.ndarray:
        """(…, 2) float pixels of the camera to those of the frame as captured."""
        return pixels * (-1, 1) + (self.camera.size[0] - 1, 0) if self.mirrored else pixels


@dataclass(frozen=True)
class Fit:
    state: np.ndarray  # (state,) float
    information: np.ndarray  # (state, state) float
    seen: np.ndarray  # (markers,) bool
    misfit: float  # of a typical marker that was seen
    blur: np.ndarray  # (3,) float mm²
    offsets: np.ndarray  # (markers, 2) float mm by which markers miss their modelled places
    projection: Projection
    mirrored: bool

    @property
    def count(self) -> int:
        return int(np.count_nonzero(self.seen))


def fit_corners(view: View, state: np.ndarray, corners: np.ndarray, found: np.ndarray, sigma: np.ndarray) -> np.ndarray:
    """The state that puts the `found` markers' (markers, 4, 2) corners there, within (6,) `sigma` mm."""
    variance = np.tile(sigma**2, (len(found), 1))
    for _ in range(3):
        prior = view.prior(state[POSE])
        projection = project(state, view.camera, prior.velocity)
        displacement = projection.displacement(corners - projection.nodes[:, :4])
        step = _solve(projection.jacobian[found], displacement[found], variance[found], state, prior)[0]
        state = state + step
    return state


def align(view: View, state: np.ndarray, blur: np.ndarray, offsets: np.ndarray, doubt_mm: float) -> Fit | None:
    """Lock on to the markers, from a state that is wrong by about `doubt_mm`. None if they are not there."""
    blur = blur + (0.5 * doubt_mm) ** 2 * _ROUND
    for _ in range(_MOST_ROUNDS):
        prior = view.prior(state[POSE])
        projection = project(state, view.camera, prior.velocity)
        # Real paper bends in ways that the model cannot: look for each marker where it last was.
        nodes = projection.nodes + (projection.pixels_from_mm @ offsets[..., None]).swapaxes(1, 2)
        patterns = patterns_for(blur)
        reading = patterns.read(view.frame, view.in_frame(nodes))
        inside = ((nodes > 0) & (nodes < view.camera.size)).all(axis=(1, 2))
        seen = inside & (reading.misfit < _WORST_MISFIT)
        if not seen.any():
            return None
        misfit = _median(reading.misfit[seen])
        displacement = reading.displacement[seen]
        moved = _median(np.abs(displacement[:, SHIFT]).sum(axis=1))
        displacement[:, SHIFT] += offsets[seen]
        variance = _variance(reading, seen, misfit, moved)
        step, information, residual, trust = _solve(projection.jacobian[seen], displacement, variance, state, prior)
        state = state + step
        offsets = np.zeros_like(offsets)
        offsets[seen] = residual[:, SHIFT].clip(-3, 3) * (reading.misfit[seen] < 1.5 * misfit)[:, None]
        blur = _median(reading.blur[seen])
        width = np.sqrt(patterns.blur[0] + patterns.blur[2])
        largest = np.abs(projection.jacobian[:, SHIFT] @ step).max()
        if max(moved, 0.5 * largest) < _SETTLED * width and patterns_for(blur).blur[::2].sum() > 0.4 * width**2:
            return Fit(state, information, seen, float(misfit), blur, offsets, projection, view.mirrored)
    return None


def _median(values: np.ndarray) -> np.ndarray:
    """Along the first axis, in a tenth of NumPy's time for so few values."""
    return np.sort(values, axis=0)[(len(values) - 1) // 2]


def _variance(reading: Reading, seen: np.ndarray, usual_misfit: np.ndarray, moved: np.ndarray) -> np.ndarray:
    """A marker that fits worse than the rest is partly covered, which pulls it further than noise would."""
    covered = np.maximum(reading.misfit[seen] - 1.3 * usual_misfit, 0)[:, None]
    return (_NOISE_INFLATION * reading.variance[seen] + _FLOOR_MM**2) * (1 + (30 * covered) ** 2) + (0.1 * moved) ** 2


def _solve(
    jacobian: np.ndarray, displacement: np.ndarray, variance: np.ndarray, state: np.ndarray, prior: Prior
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """One Gauss-Newton step, reweighted against outliers.

    Returns the step, the information after it, the (n, 6) residuals and the (n,) trust in each marker.
    """
    rows = jacobian.reshape(-1, len(state))
    pull = prior.information @ (prior.mean - state)
    precision = weights = 1 / variance
    for _ in range(3):
        weighted = rows.T * weights.ravel()
        information = weighted @ rows + prior.information
        step = np.linalg.solve(information, weighted @ displacement.ravel() + pull)
        residual = displacement - jacobian @ step
        errors = np.vecdot(residual * residual, precision) / 6
        usual = max(float(_median(errors)), 1.0)
        trust = 1 / (1 + (errors / (usual * _OUTLIER_SIGMAS)) ** 2)
        if usual < 1.5 and trust.min() > 0.7:
            break
        weights = precision * (trust / usual)[:, None]
    return step, information, residual, trust
