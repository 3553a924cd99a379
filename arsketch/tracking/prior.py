"""The prior on each frame's state: a constant-velocity motion model, and an information filter on lens and curl."""

from collections import deque
from copy import deepcopy
from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.tracking.state import CURL, LENS, NO_VELOCITY, POSE, READOUT, SLOW_PARAMS, STATE_SIZE, STRETCH, Velocity

_UNKNOWN_LENS_SIGMA = np.array([0.3, 0.012, 0.012, 0.07, 0.04])
_KNOWN_LENS_SIGMA = np.full(5, 1e-7)
_READOUT_S, _READOUT_SIGMA_S = 0.01, 0.015
_CURL_SIGMA_MM = 2.0
_PLAIN_CURL_SIGMA_MM = 3.0
_STRETCH_SIGMA = 0.2
_LENS_MEMORY_VIEWS = 400.0  # focusing changes the focal length a little, and early mistakes must fade
_CURL_MEMORY_S = 4.0
_FORGET_EVERY_S = 0.2
# Rotation during the readout looks much like a tilt. Predicting it from the tilt's own speed makes the tilt oscillate.
_SHEAR_TURN_SIGMA_MM = 0.5
_NEW_VIEW_MM = 12.0
_MAX_GAP_S = 0.25
_MAX_WEIGHT = 0.25  # of one frame, in views

# The radians and millimetres that each move a marker by about a millimetre.
_POSE_UNIT = np.array([0.01, 0.01, 0.01, 1, 1, 2])
_POSE_UNITS = np.resize(_POSE_UNIT, STATE_SIZE)  # for the pose and for the rolling shutter


@dataclass(frozen=True)
class Prior:
    mean: np.ndarray  # (state,) float
    slow_information: np.ndarray  # the information (the inverse of the covariance) on the `SLOW_PARAMS` part
    velocity: Velocity = NO_VELOCITY
    readout_frames: float | None = None  # None if the sheet was not being followed
    shear_sigma_mm: float = 0.5  # in that case, the standard deviation of the `ROLLING_SHUTTER`

    def information(self, innovation_mm: float) -> np.ndarray:
        """(state, state) float. The larger the prediction error, the weaker the prior on the pose."""
        if self.readout_frames is None:
            pose_mm, shear_sigma_mm = 1e4, self.shear_sigma_mm
        else:
            pose_mm = 2 + 3 * innovation_mm
            shear_sigma_mm = 0.05 + 0.6 * innovation_mm * self.readout_frames
        turn_mm = shear_sigma_mm + _SHEAR_TURN_SIGMA_MM
        information = np.diag((_POSE_UNITS * ([pose_mm] * 6 + [turn_mm] * 3 + [shear_sigma_mm] * 3 + [1] * 10)) ** -2)
        information[SLOW_PARAMS, SLOW_PARAMS] = self.slow_information
        return information


class StatePrior:
    def __init__(self, lens_is_known: bool, sigma_scale: float = 1) -> None:
        """`sigma_scale` widens the prior on an unknown lens."""
        self._initial = np.zeros(STATE_SIZE)
        self._initial[READOUT] = _READOUT_S
        sigma = np.ones(STATE_SIZE)
        sigma[LENS] = (
            _KNOWN_LENS_SIGMA if lens_is_known else _UNKNOWN_LENS_SIGMA * sigma_scale ** np.array([1, 1, 1, 0.5, 0.8])
        )
        sigma[READOUT] = _READOUT_SIGMA_S
        sigma[CURL] = _CURL_SIGMA_MM
        sigma[STRETCH] = _STRETCH_SIGMA
        self._sigma = sigma[SLOW_PARAMS]
        self._mean = self._initial.copy()
        self._information = np.diag(self._sigma**-2)
        self._forgotten_at, self._views_since = 0.0, 0.0
        self._path: deque[tuple[float, np.ndarray]] = deque(maxlen=2)

    def anywhere(self) -> Prior:
        """The prior when the pose is unknown."""
        return Prior(self._mean, self._information)

    def following(self, time: float) -> Prior:
        """The prior when the sheet is being followed: it keeps its velocity."""
        last_time, last = self._path[-1]
        near = time - last_time
        mean = self._mean.copy()
        mean[POSE] = last
        if not 1e-4 < near <= _MAX_GAP_S:
            return Prior(mean, self._information)
        velocity = Velocity(1 / near, last / -near)
        before_time, before = self._path[0]
        far = time - before_time
        if near + 1e-4 < far <= 2 * _MAX_GAP_S:
            mean[POSE] += (last - before) * min(near / (far - near), 1.5)
            # The slope, now, of the parabola through those two poses and the one being fitted.
            offset = before * (near / far / (far - near)) - last * (far / near / (far - near))
            velocity = Velocity(1 / near + 1 / far, offset)
        return Prior(mean, self._information, velocity, (abs(mean[READOUT]) + 0.005) / near)

    def for_plain_page(self) -> "StatePrior":
        """A copy with the lens learned so far, which knows nothing of the paper's curl."""
        prior, curl = deepcopy(self), slice(CURL.start - SLOW_PARAMS.start, CURL.stop - SLOW_PARAMS.start)
        covariance = np.linalg.inv(self._information)
        covariance[curl] = covariance[:, curl] = prior._mean[CURL] = 0
        covariance[curl, curl] = _PLAIN_CURL_SIGMA_MM**2 * np.eye(3)
        prior._sigma[curl], prior._information = _PLAIN_CURL_SIGMA_MM, np.linalg.inv(covariance)
        return prior

    def hold_lens(self, state: np.ndarray) -> None:
        """Take the lens of this (state,) float as known."""
        self._initial[LENS] = self._mean[LENS] = state[LENS]
        self._sigma[: LENS.stop - LENS.start] = _KNOWN_LENS_SIGMA
        self._information = np.diag(self._sigma**-2)

    def forget_path(self) -> None:
        self._path.clear()

    def update(self, time: float, state: np.ndarray, information: np.ndarray) -> None:
        """Add a frame's fit. A view like the last one has the same errors, so it gets little weight."""
        moved_mm = max(np.abs((state[POSE] - self._path[-1][1]) / _POSE_UNIT).tolist()) if self._path else 1
        weight = min(moved_mm / _NEW_VIEW_MM, _MAX_WEIGHT)
        self._path.append((time, state[POSE]))
        fast = slice(SLOW_PARAMS.start)
        # The Schur complement marginalises out the pose and the rolling shutter.
        explained = information[SLOW_PARAMS, fast] @ solve(information[fast, fast], information[fast, SLOW_PARAMS])
        after = weight * (information[SLOW_PARAMS, SLOW_PARAMS] - explained)
        self._information = (1 - weight) * self._information + after
        self._mean = self._mean.copy()
        self._mean[SLOW_PARAMS] += solve(self._information, after @ (state - self._mean)[SLOW_PARAMS])
        self._views_since += weight
        if abs(time - self._forgotten_at) > _FORGET_EVERY_S:
            self._forget(abs(time - self._forgotten_at), self._views_since)
            self._forgotten_at, self._views_since = time, 0.0

    def _forget(self, seconds: float, views: float) -> None:
        """Decay towards the initial prior: the curl with time, and the lens only with new views."""
        kept = np.full(STATE_SIZE, np.exp(-views / _LENS_MEMORY_VIEWS))
        kept[CURL] = np.exp(-seconds / _CURL_MEMORY_S)
        self._mean = self._initial + kept * (self._mean - self._initial)
        kept = kept[SLOW_PARAMS]
        covariance = np.linalg.inv(self._information) * np.outer(kept, kept)
        self._information = np.linalg.inv(covariance + np.diag((1 - kept**2) * self._sigma**2))


def solve(information: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """Solve a positive definite system; any other gives zeros. At this size OpenCV is far quicker than NumPy."""
    columns = vectors.reshape(len(vectors), -1)
    return cv2.solve(information, columns, flags=cv2.DECOMP_CHOLESKY)[1].reshape(vectors.shape)
