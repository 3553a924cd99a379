"""What is known before a frame is looked at: the lens and the curl so far, and how the sheet was moving."""

from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.tracking.state import CURL, LASTING, LENS, NO_VELOCITY, POSE, READOUT, STATE_SIZE, Velocity

_UNKNOWN_LENS = np.array([0.3, 0.012, 0.012, 0.07, 0.04])
_KNOWN_LENS = np.full(5, 1e-7)
_READOUT_S, _READOUT_SPREAD_S = 0.01, 0.015
_CURL_SPREAD_MM = 2.0
_LENS_MEMORY_VIEWS = 400.0  # focusing changes the focal length a little, and early mistakes must fade
_CURL_MEMORY_S = 4.0
_FORGET_EVERY_S = 0.2
# A turn during the readout looks much like a tilt. Trusting the tilt's own speed for it makes the tilt swing.
_SWEEP_TURN_MM = 0.5
_NEW_VIEW_MM = 12.0
_LONGEST_GAP_S = 0.25
_MAX_WEIGHT = 0.25  # of one frame, in views

# The radians and millimetres that each move a marker by about a millimetre.
_POSE_UNIT = np.array([0.01, 0.01, 0.01, 1, 1, 2])
_POSE_UNITS = np.resize(_POSE_UNIT, STATE_SIZE)  # for the pose and for the sweep


@dataclass(frozen=True)
class Prior:
    mean: np.ndarray  # (state,) float
    lasting: np.ndarray  # the information (the inverse of the covariance) on the `LASTING` part
    velocity: Velocity = NO_VELOCITY
    readout_frames: float | None = None  # None if the sheet was not being followed
    sweep_mm: float = 0.5  # in that case, the doubt about the `SWEEP`

    def information(self, surprise_mm: float) -> np.ndarray:
        """(state, state) float. The further the sheet is from its expected place, the less its past counts."""
        if self.readout_frames is None:
            pose_mm, sweep_mm = 1e4, self.sweep_mm
        else:
            pose_mm = 2 + 3 * surprise_mm
            sweep_mm = 0.05 + 0.6 * surprise_mm * self.readout_frames
        turn_mm = sweep_mm + _SWEEP_TURN_MM
        information = np.diag((_POSE_UNITS * ([pose_mm] * 6 + [turn_mm] * 3 + [sweep_mm] * 3 + [1] * 9)) ** -2)
        information[LASTING, LASTING] = self.lasting
        return information


class StatePrior:
    def __init__(self, lens_is_known: bool, leeway: float = 1) -> None:
        """`leeway` widens the doubt about an unknown lens."""
        self._first = np.zeros(STATE_SIZE)
        self._first[READOUT] = _READOUT_S
        spread = np.ones(STATE_SIZE)
        spread[LENS] = _KNOWN_LENS if lens_is_known else _UNKNOWN_LENS * leeway ** np.array([1, 1, 1, 0.5, 0.8])
        spread[READOUT] = _READOUT_SPREAD_S
        spread[CURL] = _CURL_SPREAD_MM
        self._spread = spread[LASTING]
        self._mean = self._first.copy()
        self._information = np.diag(self._spread**-2)
        self._forgotten_at, self._views_since = 0.0, 0.0
        self._path: deque[tuple[float, np.ndarray]] = deque(maxlen=2)

    def anywhere(self) -> Prior:
        """For a sheet that may be anywhere."""
        return Prior(self._mean, self._information)

    def following(self, time: float) -> Prior:
        """For a sheet that carries on as it was going."""
        last_time, last = self._path[-1]
        near = time - last_time
        mean = self._mean.copy()
        mean[POSE] = last
        if not 1e-4 < near <= _LONGEST_GAP_S:
            return Prior(mean, self._information)
        velocity = Velocity(1 / near, last / -near)
        before_time, before = self._path[0]
        far = time - before_time
        if near + 1e-4 < far <= 2 * _LONGEST_GAP_S:
            mean[POSE] += (last - before) * min(near / (far - near), 1.5)
            # The slope, now, of the parabola through those two poses and the one being fitted.
            offset = before * (near / far / (far - near)) - last * (far / near / (far - near))
            velocity = Velocity(1 / near + 1 / far, offset)
        return Prior(mean, self._information, velocity, (abs(mean[READOUT]) + 0.005) / near)

    def forget_path(self) -> None:
        self._path.clear()

    def learn(self, time: float, state: np.ndarray, information: np.ndarray) -> None:
        """Take in a frame's fit. A view like the last repeats its errors, so it counts for little."""
        moved_mm = max(np.abs((state[POSE] - self._path[-1][1]) / _POSE_UNIT).tolist()) if self._path else 1
        weight = min(moved_mm / _NEW_VIEW_MM, _MAX_WEIGHT)
        self._path.append((time, state[POSE]))
        passing = slice(LASTING.start)
        explained = information[LASTING, passing] @ solve(information[passing, passing], information[passing, LASTING])
        after = weight * (information[LASTING, LASTING] - explained)
        self._information = (1 - weight) * self._information + after
        self._mean = self._mean.copy()
        self._mean[LASTING] += solve(self._information, after @ (state - self._mean)[LASTING])
        self._views_since += weight
        if abs(time - self._forgotten_at) > _FORGET_EVERY_S:
            self._forget(abs(time - self._forgotten_at), self._views_since)
            self._forgotten_at, self._views_since = time, 0.0

    def _forget(self, seconds: float, views: float) -> None:
        """Paper bends as time passes, but what is known of the camera gives way only to newer views."""
        kept = np.full(STATE_SIZE, np.exp(-views / _LENS_MEMORY_VIEWS))
        kept[CURL] = np.exp(-seconds / _CURL_MEMORY_S)
        self._mean = self._first + kept * (self._mean - self._first)
        kept = kept[LASTING]
        covariance = np.linalg.inv(self._information) * np.outer(kept, kept)
        self._information = np.linalg.inv(covariance + np.diag((1 - kept**2) * self._spread**2))


def solve(information: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """For a positive definite matrix; zeros for any other. At this size OpenCV is far quicker than NumPy."""
    columns = vectors.reshape(len(vectors), -1)
    return cv2.solve(information, columns, flags=cv2.DECOMP_CHOLESKY)[1].reshape(vectors.shape)
