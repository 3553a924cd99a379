"""Hold the pose still while the sheet is, and let go the moment it moves."""

import math

import numpy as np

from arsketch.tracking.fitting import Fit
from arsketch.tracking.prior import solve
from arsketch.tracking.state import FOCAL, SHIFT, STATE_SIZE

_MAX_FRAMES = 90
_HOLD_PX = 0.22  # the markers never lag by more than this
_MAX_ZOOM = 0.02  # of the focal length, in one frame
_VAGUE_ZOOM = 0.03
_ONLY_FOCAL = np.eye(STATE_SIZE)[FOCAL]


class PoseSmoother:
    """A running mean of the state, which shortens as the markers stray from their own running mean."""

    def __init__(self) -> None:
        self._frames = 0.0
        self._state: np.ndarray | float = 0.0
        self._places: np.ndarray | float = 0.0
        self._growth: float | None = None

    def update(self, fit: Fit) -> np.ndarray:
        """The (state,) float to show."""
        projection = fit.projection
        shifts = (projection.jacobian[:, SHIFT] @ fit.step.change)[:, None] @ projection.axes
        places = projection.nodes[:, 0] + shifts[:, 0]
        strayed = places - self._places
        release = min(_root_mean_square(strayed[fit.seen]) / _HOLD_PX, 1.0) ** 8
        self._frames = min(self._frames * (1 - release) + 1, _MAX_FRAMES)
        self._places = self._places + strayed / self._frames
        self._state = state = self._state + (self._eased(fit) - self._state) / self._frames
        return state

    def _eased(self, fit: Fit) -> np.ndarray:
        """The best state whose focal length is near the last one, so that news of the lens comes as a glide."""
        growth = fit.state[FOCAL]
        last = growth if self._growth is None else self._growth
        covariance = solve(fit.step.information, _ONLY_FOCAL)
        doubt, scale = math.sqrt(max(covariance[FOCAL], 1e-30)), max(1 + 2 * last, 0.1)
        # A sheet at rest, facing the camera, has no news: following the guesses would make the model creep.
        is_idle_guess = self._frames > 1.5 and doubt > _VAGUE_ZOOM * scale and abs(growth - last) < 3 * doubt
        most = 0 if is_idle_guess else _MAX_ZOOM * scale
        self._growth = min(max(growth, last - most), last + most)
        return fit.state + covariance * ((self._growth - growth) / doubt**2)


def _root_mean_square(vectors: np.ndarray) -> float:
    return math.sqrt(np.vdot(vectors, vectors) / len(vectors))
