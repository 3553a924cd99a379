"""What is known before a frame is looked at: the lens and the curl so far, and how the sheet was moving."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from arsketch.tracking.model import CURL, LASTING, LENS, NO_VELOCITY, POSE, READOUT, STATE_SIZE, SWEEP, Velocity

_UNKNOWN_LENS = np.array([0.25, 0.015, 0.015, 0.08, 0.05])
_KNOWN_LENS = np.full(5, 1e-7)
_READOUT_S, _READOUT_SPREAD_S = 0.01, 0.015
_CURL_SPREAD_MM = 2.0
_LENS_MEMORY_S = 600.0  # focusing changes the focal length a little, and early mistakes must fade
_CURL_MEMORY_S = 4.0
_NEW_VIEW_MM = 12.0
_LONGEST_GAP_S = 0.25

POSE_UNIT = np.array([0.01, 0.01, 0.01, 1, 1, 1])
"""Radians and millimetres that each move a marker by about a millimetre."""


@dataclass(frozen=True)
class Prior:
    mean: np.ndarray  # (state,) float
    information: np.ndarray  # (state, state) float, the inverse of the covariance
    velocity: Velocity


class Belief:
    def __init__(self, lens_is_known: bool) -> None:
        self._first_mean = np.zeros(STATE_SIZE)
        self._first_mean[READOUT] = _READOUT_S
        spread, memory = np.ones(STATE_SIZE), np.full(STATE_SIZE, _LENS_MEMORY_S)
        spread[LENS] = _KNOWN_LENS if lens_is_known else _UNKNOWN_LENS
        spread[READOUT] = _READOUT_SPREAD_S
        spread[CURL], memory[CURL] = _CURL_SPREAD_MM, _CURL_MEMORY_S
        self._first_variance, self._memory_s = spread[LASTING] ** 2, memory[LASTING]
        self._mean = self._first_mean[LASTING].copy()
        self._covariance = np.diag(self._first_variance)
        self._information = np.diag(1 / self._first_variance)
        self._time: float | None = None
        self._last_view = np.full(6, np.inf)
        self._views = 0
        self._path: deque[tuple[float, np.ndarray]] = deque(maxlen=3)

    @property
    def is_following(self) -> bool:
        return bool(self._path)

    def advance(self, time: float) -> None:
        """Move on to a new frame, growing less sure of the past."""
        elapsed = abs(time - self._time) if self._time is not None else 0
        self._time = time
        kept = np.exp(-elapsed / self._memory_s)
        first = self._first_mean[LASTING]
        self._mean = first + kept * (self._mean - first)
        self._covariance = self._covariance * np.outer(kept, kept) + np.diag((1 - kept**2) * self._first_variance)
        self._information = np.linalg.inv(self._covariance)
        if self._path and not 0 < time - self._path[-1][0] <= _LONGEST_GAP_S:
            # The last place is still the best guess, but no speed can be had from it.
            self._path = deque([(time - _LONGEST_GAP_S, self._path[-1][1])], maxlen=3)

    def forget_path(self) -> None:
        self._path.clear()

    def expected_pose(self, time: float) -> np.ndarray:
        """(6,) float"""
        last_time, last = self._path[-1]
        if len(self._path) == 1:
            return last
        before_time, before = self._path[-2]
        return last + (last - before) * min((time - last_time) / (last_time - before_time), 1.5)

    def prior(self, time: float, pose: np.ndarray, *, following: bool) -> Prior:
        """For a frame whose pose seems to be about this (6,) float."""
        mean = np.zeros(STATE_SIZE)
        mean[POSE], mean[LASTING] = pose, self._mean
        spread = np.ones(STATE_SIZE)
        spread[POSE], spread[SWEEP] = 100 * POSE_UNIT, 0.5 * POSE_UNIT
        velocity = NO_VELOCITY
        if following:
            mean[POSE] = self.expected_pose(time)
            surprise = np.abs(pose - mean[POSE]) / POSE_UNIT
            surprise = 0.5 * (surprise + surprise.mean())
            spread[POSE] = (2 + 2 * surprise) * POSE_UNIT
            velocity = self._velocity(time)
            frames_per_readout = (abs(self._mean[READOUT - LASTING.start]) + 0.005) / (time - self._path[-1][0])
            spread[SWEEP] = (0.03 + 0.5 * surprise * frames_per_readout) * POSE_UNIT
        information = np.diag(spread**-2)
        information[LASTING, LASTING] = self._information
        return Prior(mean, information, velocity)

    def learn(self, time: float, state: np.ndarray, information: np.ndarray) -> None:
        """Take in a frame's fit. A view like the last repeats its errors, so it counts for little."""
        self._path.append((time, state[POSE]))
        novelty = np.abs((state[POSE] - self._last_view) / POSE_UNIT).max() / _NEW_VIEW_MM
        weight = min(max(novelty, 0.02), 1.0) * 0.5
        self._last_view = state[POSE]
        after = np.linalg.inv(np.linalg.inv(information)[LASTING, LASTING])
        self._covariance = np.linalg.inv((1 - weight) * self._information + weight * after)
        self._mean = self._mean + self._covariance @ (weight * after @ (state[LASTING] - self._mean))

    def _velocity(self, time: float) -> Velocity:
        """The slope, now, of the parabola through the last two poses and the one being fitted."""
        last_time, last = self._path[-1]
        near = time - last_time
        if len(self._path) == 1:
            return Velocity(1 / near, -last / near)
        before_time, before = self._path[-2]
        far = time - before_time
        offset = (before * near / far - last * far / near) / (far - near)
        return Velocity(1 / near + 1 / far, offset)
