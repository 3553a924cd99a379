"""Hold the pose still while the sheet is, and let go the moment it moves."""

from collections import deque

import numpy as np

from arsketch.tracking.fitting import Fit
from arsketch.tracking.model import POSE, SHIFT

_MOST_FRAMES = 90
_HOLD_PX = 0.2
_STILL_S = 0.3
_STILL_MM = 6.0  # as still as two hands can hold it


class Steadier:
    """A running mean of the state, which shortens as the newest fit strays from it."""

    def __init__(self) -> None:
        self._state: np.ndarray | None = None
        self._frames = 0.0
        self._recent: deque[tuple[float, np.ndarray]] = deque(maxlen=240)
        self.still = False

    def update(self, fit: Fit, time: float) -> np.ndarray:
        self._note_stillness(fit, time)
        if self._state is None:
            self._state = fit.state
        change = fit.state - self._state
        shifts = fit.projection.pixels_from_mm @ (fit.projection.jacobian[:, SHIFT] @ change)[..., None]
        strayed = np.sqrt(np.square(shifts[fit.seen]).sum() / fit.count)
        release = min((strayed / _HOLD_PX) ** 6, 1.0)
        self._frames = min(self._frames * (1 - release) + 1, _MOST_FRAMES)
        self._state = self._state + change / self._frames
        return self._state

    def _note_stillness(self, fit: Fit, time: float) -> None:
        if self._recent and time < self._recent[-1][0]:
            self._recent.clear()
        centers = fit.projection.nodes[:, 0]
        self._recent.append((time, centers))
        while len(self._recent) > 1 and time - self._recent[1][0] >= _STILL_S:
            self._recent.popleft()
        px_per_mm = np.abs(fit.projection.pixels_from_mm[0]).sum() / 2
        wander = np.abs(np.array([past for _, past in self._recent]) - centers).max() / px_per_mm
        self.still = bool(time - self._recent[0][0] >= _STILL_S and wander < _STILL_MM)
