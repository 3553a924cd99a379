"""The tracker: look where the sheet is expected, then near there, then everywhere."""

import numpy as np

from arsketch.geometry import Camera, Sighting, fit_camera
from arsketch.tracking.acquire import acquire
from arsketch.tracking.fitting import FEW_MARKERS, MANY_MARKERS, ROUGH_BLUR, Fit, align, better
from arsketch.tracking.matching import View
from arsketch.tracking.prior import StatePrior
from arsketch.tracking.relocalize import Relocalizer
from arsketch.tracking.smoothing import PoseSmoother
from arsketch.tracking.state import LASTING, POSE, state_camera, state_pose

_BRIDGED_FRAMES = 2  # a sheet that is missed this briefly keeps its last pose, so the model does not blink
_CHASED_FRAMES = 6
_JOLT_MM = 3.0  # after a surprise this large, the next frame is not where it is expected either
_SWERVE_GAIN = 0.3
_SAME_SHEET_MM = 150


class Tracker:
    """Follows one sheet through a camera's frames. With no `camera`, it learns the lens as it goes.

    After the first frame, `camera` is the one in use, at the frames' size.
    """

    def __init__(self, camera: Camera | None = None) -> None:
        self.camera = camera
        self._given = camera
        self._chaser = Relocalizer()
        self._size: tuple[int, int] | None = None

    def _start(self, size: tuple[int, int]) -> None:
        self.camera = self._base = fit_camera(self._given, size) if self._given else Camera.typical(size)
        self._size = size
        self._belief = StatePrior(lens_is_known=self._given is not None)
        self._steadier = PoseSmoother()
        self._fit: Fit | None = None
        self._sighting: Sighting | None = None
        self._missed = 0
        self._swerve = np.zeros(6)

    def update(self, frame: np.ndarray, time: float) -> Sighting | None:
        """Find the sheet in an (h, w, 3) uint8 BGR frame, taken at `time` seconds. The frame is not kept."""
        if frame.shape[1::-1] != self._size:
            self._start((frame.shape[1], frame.shape[0]))
        fit = self._follow(frame, time, self._fit) if self._fit else None
        if fit is None or fit.count < FEW_MARKERS or (fit.count < MANY_MARKERS and not fit.is_clear):
            fresh = acquire(frame, self._base, self._belief.anywhere())
            if fresh and _supersedes(fresh, fit):
                fit = fresh
                self._belief.forget_path()
                self._steadier = PoseSmoother()
        if fit is None:
            return self._miss()
        self._belief.learn(time, fit.state, fit.step.information)
        self._fit, self._missed = fit, 0
        state = self._steadier.update(fit)
        self.camera = self._base if self._given else state_camera(state, self._base)
        self._sighting = Sighting(state_pose(state), self.camera, fit.mirrored)
        return self._sighting

    def _follow(self, frame: np.ndarray, time: float, last: Fit) -> Fit | None:
        view = View(frame, last.mirrored, self._base, self._belief.following(time))
        jolted = last.step.surprise_mm > _JOLT_MM and not self._missed
        expected = view.prior.mean.copy()
        expected[LASTING] = last.state[LASTING]  # the poses so far go with these
        expected[POSE] += self._swerve
        fit = None if jolted else align(view, expected, last.match.blur, last.offsets)
        if fit is None or fit.count < 0.7 * last.count:
            fit = better(fit, self._chaser.catch(view, expected))
        if fit is None and jolted:
            fit = align(view, expected, ROUGH_BLUR)
        # A sheet that is speeding up or turning keeps missing its straight path by about the same amount.
        if fit and fit.step.surprise_mm < _JOLT_MM:
            self._swerve += _SWERVE_GAIN * (fit.state - expected)[POSE]
        else:
            self._swerve[:] = 0
        return fit

    def _miss(self) -> Sighting | None:
        self._missed += 1
        if self._missed > _BRIDGED_FRAMES:
            self._sighting = None
            self._steadier = PoseSmoother()
        if self._missed > _CHASED_FRAMES:
            self._fit = None
        return self._sighting


def _supersedes(fresh: Fit, followed: Fit | None) -> bool:
    """A better view of the same sheet takes over. A second sheet does not."""
    if followed is None:
        return True
    near = np.linalg.norm(fresh.state[3:6] - followed.state[3:6]) < _SAME_SHEET_MM
    return fresh.count > followed.count + 1 and bool(near or fresh.mirrored != followed.mirrored)
