"""An adaptive pose filter: it averages while the sheet is at rest, and stops averaging as soon as it moves."""

import math

import numpy as np

from arsketch.tracking.prior import solve
from arsketch.tracking.state import FOCAL, STATE_SIZE

_MAX_FRAMES = 90
_MAX_LAG_PX = 0.22  # the tracked points never lag by more than this
_MAX_ZOOM_STEP = 0.02  # of the focal length, in one frame
_UNOBSERVED_ZOOM_SIGMA = 0.03
_ONLY_FOCAL = np.eye(STATE_SIZE)[FOCAL]


class PoseSmoother:
    """A running mean of the state, which shortens as the tracked points stray from their own running mean."""

    def __init__(self) -> None:
        self._frames = 0.0
        self._state: np.ndarray | float = 0.0
        self._places: np.ndarray | float = 0.0
        self._growth: float | None = None

    def update(self, fitted: np.ndarray, information: np.ndarray, places: np.ndarray, seen: np.ndarray) -> np.ndarray:
        """The (state,) float to show. `places` are (n, 2) float pixels of the same n points in every frame."""
        deviation = places - self._places
        release = min(_root_mean_square(deviation[seen]) / _MAX_LAG_PX, 1.0) ** 8
        self._frames = min(self._frames * (1 - release) + 1, _MAX_FRAMES)
        self._places = self._places + deviation / self._frames
        self._state = state = self._state + (self._rate_limited(fitted, information) - self._state) / self._frames
        return state

    def _rate_limited(self, fitted: np.ndarray, information: np.ndarray) -> np.ndarray:
        """The best state whose focal length differs from the last by at most the rate limit."""
        growth = fitted[FOCAL]
        last = growth if self._growth is None else self._growth
        covariance = solve(information, _ONLY_FOCAL)
        sigma, scale = math.sqrt(max(covariance[FOCAL], 1e-30)), max(1 + 2 * last, 0.1)
        # A resting sheet that faces the camera does not constrain the focal length. Following the noise would make
        # the model drift.
        is_unobserved = self._frames > 1.5 and sigma > _UNOBSERVED_ZOOM_SIGMA * scale and abs(growth - last) < 3 * sigma
        max_step = 0 if is_unobserved else _MAX_ZOOM_STEP * scale
        self._growth = min(max(growth, last - max_step), last + max_step)
        return fitted + covariance * ((self._growth - growth) / sigma**2)


def _root_mean_square(vectors: np.ndarray) -> float:
    return math.sqrt(np.vdot(vectors, vectors) / len(vectors))
