"""The tracker. It looks for the sheet at its predicted pose, then near that, and then in the whole frame."""

from collections.abc import Callable

import numpy as np

from arsketch.geometry import Camera, Sighting, fit_camera
from arsketch.io.arguments import BgrImage, checked
from arsketch.tracking.acquire import acquire
from arsketch.tracking.detect import Search
from arsketch.tracking.fitting import FEW_MARKERS, MANY_MARKERS, ROUGH_BLUR, Fit, align, better
from arsketch.tracking.matching import FrameContext
from arsketch.tracking.photos import paint_out_markers
from arsketch.tracking.prior import StatePrior
from arsketch.tracking.relocalize import Relocalizer
from arsketch.tracking.smoothing import PoseSmoother
from arsketch.tracking.state import POSE, SLOW_PARAMS, state_camera, state_pose
from arsketch.tracking.validation import is_plausible

_HOLD_FRAMES = 2  # a sheet that is missed this briefly keeps its last pose, so the model does not blink
_LOCAL_SEARCH_FRAMES = 6
_JUMP_MM = 3.0  # after a prediction error this large, the next prediction is not trusted either
_BIAS_GAIN = 0.3
_SAME_SHEET_MM = 150
_MAX_OTHER_SHEETS = 3
_MAX_REJECTION_SCORE = 10
_WRONG_SHAPE = "The sheet looks stretched or bent. Flatten and tilt it, or check the video's aspect ratio."
_WRONG_CAMERA_FILE = "The sheet does not fit the camera's calibration. Flatten the sheet, or calibrate again."


class Tracker:
    """Follows one sheet through a camera's frames. With no `camera`, it learns the lens as it goes.

    After the first frame, `camera` is the one in use, at the frames' size. `problem` says why there is no sighting
    of a sheet that is in view, and is otherwise None.
    """

    @checked
    def __init__(self, camera: Camera | None = None) -> None:
        self.camera = camera
        self.problem: str | None = None
        self._given = camera
        self._relocalizer = Relocalizer()
        self._size: tuple[int, int] | None = None

    def _start(self, size: tuple[int, int]) -> None:
        self.camera = self._base = fit_camera(self._given, size) if self._given else Camera.typical(size)
        self._size = size
        self._prior = StatePrior(lens_is_known=self._given is not None)
        self._smoother = PoseSmoother()
        self._fit: Fit | None = None
        self._sighting: Sighting | None = None
        self._missed = 0
        self._rejection_score = 0
        self._prediction_bias = np.zeros(6)

    @checked
    def update(self, frame: BgrImage, time: float) -> Sighting | None:
        """Find the sheet in an (h, w, 3) uint8 BGR frame, taken at `time` seconds. The frame is not kept."""
        if frame.shape[1::-1] != self._size:
            self._start((frame.shape[1], frame.shape[0]))
        fit = self._follow(frame, time, self._fit) if self._fit else None
        rejected = fit is not None and not is_plausible(fit)
        fit = None if rejected else fit
        if fit is None or fit.count < FEW_MARKERS or (fit.count < MANY_MARKERS and not fit.is_clear):
            search = Search(frame)
            fresh = acquire(search, self._base, self._prior.anywhere())
            # Markers that are plain to read, and that no pose fits at all, count as a rejection too.
            if not is_plausible(fresh) if fresh else search.most_read >= MANY_MARKERS:
                rejected = rejected or fit is None
            elif fresh and _supersedes(fresh, fit):
                fit = fresh
                self._prior.forget_path()
                self._smoother = PoseSmoother()
        self._score_rejection(rejected)
        if self._rejection_score == _MAX_REJECTION_SCORE:
            self.problem = _WRONG_CAMERA_FILE if self._given else _WRONG_SHAPE
            # The lens learned so far may be the cause, as after a zoom.
            self._prior = StatePrior(lens_is_known=self._given is not None)
            fit = self._fit = self._sighting = None
        if fit is None:
            return self._miss()
        self._prior.update(time, fit.state, fit.step.information)
        self._fit, self._missed = fit, 0
        if self._rejection_score and not self._sighting:  # a lucky fit among rejected ones must not flash a model
            return None
        state = self._smoother.update(fit.state, fit.step.information, fit.places, fit.seen)
        self.camera = self._base if self._given else state_camera(state, self._base)
        self._sighting = Sighting(state_pose(state), self.camera, fit.mirrored)
        return self._sighting

    def switch_sheet(self, frame: np.ndarray, time: float, is_wanted: Callable[[Sighting], bool]) -> bool:
        """Follow another sheet from the next frame on, if one that `is_wanted` is in the frame of the last `update`."""
        rest, sighting = frame.copy(), self._sighting
        if sighting is None:
            return False
        for _ in range(_MAX_OTHER_SHEETS):
            paint_out_markers(rest, sighting)
            fit = acquire(Search(rest), self._base, self._prior.anywhere())
            if fit is None or fit.count < FEW_MARKERS or not is_plausible(fit):
                break
            sighting = Sighting(state_pose(fit.state), state_camera(fit.state, self._base), fit.mirrored)
            if is_wanted(sighting):
                self._prior.forget_path()
                self._prior.update(time, fit.state, fit.step.information)
                self._fit, self._sighting, self._smoother = fit, sighting, PoseSmoother()
                return True
        return False

    def _score_rejection(self, rejected: bool) -> None:
        """The score rises faster than it falls, so that it also fills up when only every other fit is rejected."""
        self._rejection_score = min(max(self._rejection_score + (2 if rejected else -1), 0), _MAX_REJECTION_SCORE)
        if not self._rejection_score:
            self.problem = None

    def _follow(self, frame: np.ndarray, time: float, last: Fit) -> Fit | None:
        context = FrameContext(frame, last.mirrored, self._base, self._prior.following(time))
        jumped = last.step.innovation_mm > _JUMP_MM and not self._missed
        expected = context.prior.mean.copy()
        expected[SLOW_PARAMS] = last.state[SLOW_PARAMS]  # the earlier poses were fitted with these
        expected[POSE] += self._prediction_bias
        fit = None if jumped else align(context, expected, last.match.blur, last.offsets)
        if fit is None or fit.count < 0.7 * last.count:
            fit = better(fit, self._relocalizer.search(context, expected))
        if fit is None and jumped:
            fit = align(context, expected, ROUGH_BLUR)
        # Under acceleration, a constant-velocity prediction is off by about the same amount in each frame.
        if fit and fit.step.innovation_mm < _JUMP_MM:
            self._prediction_bias += _BIAS_GAIN * (fit.state - expected)[POSE]
        else:
            self._prediction_bias[:] = 0
        return fit

    def _miss(self) -> Sighting | None:
        self._missed += 1
        if self._missed > _HOLD_FRAMES:
            self._sighting = None
            self._smoother = PoseSmoother()
        if self._missed > _LOCAL_SEARCH_FRAMES:
            self._fit = None
        return self._sighting


def _supersedes(fresh: Fit, followed: Fit | None) -> bool:
    """A better view of the same sheet takes over. A second sheet does not."""
    if followed is None:
        return True
    near = np.linalg.norm(fresh.state[3:6] - followed.state[3:6]) < _SAME_SHEET_MM
    return fresh.count > followed.count + 1 and bool(near or fresh.mirrored != followed.mirrored)
