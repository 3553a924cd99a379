"""The tracker. It looks for the sheet at its predicted pose, then near that, and then in the whole frame."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

import numpy as np

from arsketch.geometry import Camera, Sighting, fit_camera
from arsketch.io.arguments import BgrImage, checked
from arsketch.tracking.acquire import acquire
from arsketch.tracking.detect import Search
from arsketch.tracking.fitting import FEW_MARKERS, MANY_MARKERS, ROUGH_BLUR, Fit, align, better
from arsketch.tracking.matching import FrameContext
from arsketch.tracking.photos import paint_out_markers
from arsketch.tracking.plain.detection import Candidate, find_pages
from arsketch.tracking.plain.locking import lock_onto
from arsketch.tracking.plain.page_tracker import PageTracker
from arsketch.tracking.plain.print_detection import count_markers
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
_MARKER_SEARCH_INTERVAL_S = 0.2  # while a plain page is followed
_MARKERS_OF_A_SHEET = 2  # one alone may be a misread key or logo
_PAGE_IDS = count(1)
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
        self._page: PageTracker | None = None
        self._page_id = 0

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
        self._page = None
        self._page_sighting: Sighting | None = None
        self._page_missed = 0
        self._searched_at = -np.inf
        self._markers_read = 0

    @checked
    def update(self, frame: BgrImage, time: float) -> Sighting | None:
        """Find the sheet in an (h, w, 3) uint8 BGR frame, taken at `time` seconds. The frame is not kept.

        If the marker sheet is not in view, the page that `find_page` last found is looked for.
        """
        if frame.shape[1::-1] != self._size:
            self._start((frame.shape[1], frame.shape[0]))
        if not self._page_sighting or abs(time - self._searched_at) > _MARKER_SEARCH_INTERVAL_S:
            self._searched_at = time
            if sighting := self._update_sheet(frame, time):
                self._page_sighting = None
                return sighting
        return self._update_page(frame, time)

    @checked
    def find_page(self, frame: BgrImage, time: float, asked: bool = True) -> Sighting | None:
        """Look for a plain page with a drawing in the frame of the last `update`, and follow it from now on.

        Its up is whichever of its axes is nearest the picture's. Unless the user has `asked`, only what is clearly a
        drawing on paper is taken. Nothing is taken while markers are in view.
        """
        return self.find_accepted_page(frame, time, asked, lambda candidate: asked or candidate.is_clear)

    def find_accepted_page(
        self, frame: np.ndarray, time: float, asked: bool, accepts: Callable[[Candidate], bool]
    ) -> Sighting | None:
        """As `find_page`, but the caller decides which of the pages with marks on them have a drawing."""
        if frame.shape[1::-1] != self._size:
            self.update(frame, time)
        if self._sighting or self._markers_read >= _MARKERS_OF_A_SHEET or self._page_sighting:
            return self._page_sighting
        if self._page and (sighting := self._page.update(frame, time, search_now=True)):
            return self._show_page(sighting)
        for candidate in find_pages(frame, self.camera or self._base, asked):
            if self._markers_read + count_markers(candidate.appearance.brightness) >= _MARKERS_OF_A_SHEET:
                break
            if not accepts(candidate):
                continue
            prior = self._prior.for_plain_page()
            context = FrameContext(frame, False, self._base, prior.anywhere())
            lock = lock_onto(context, candidate.outline, candidate.appearance.paper_bgr)
            if lock is None or not (asked or lock.has_all_sides):
                continue
            page = PageTracker(context, time, prior, lock)
            if sighting := page.update(frame, time, search_now=True):
                self._page, self._page_id = page, next(_PAGE_IDS)
                return self._show_page(sighting)
        return None

    @checked
    def turn_page(self, quarter_turns: int) -> None:
        """Turn the plain page's frame from the next `update` on.

        A picture of the page in the new frame is `np.rot90(picture, quarter_turns)` of one in the old.
        """
        if self._page:
            self._page.turns += quarter_turns
            self._page_sighting = None

    def forget_page(self) -> None:
        """Stop following the plain page, so that `find_page` may take another."""
        self._page = self._page_sighting = None

    def _update_page(self, frame: np.ndarray, time: float) -> Sighting | None:
        if self._page and (sighting := self._page.update(frame, time)):
            return self._show_page(sighting)
        self._page_missed += 1
        if self._page_missed > _HOLD_FRAMES:
            self._page_sighting = None
        return self._page_sighting

    def _show_page(self, sighting: Sighting) -> Sighting:
        self.camera = self._base if self._given else sighting.camera
        self._page_sighting, self._page_missed = replace(sighting, camera=self.camera, page_id=self._page_id), 0
        return self._page_sighting

    def _update_sheet(self, frame: np.ndarray, time: float) -> Sighting | None:
        fit = self._follow(frame, time, self._fit) if self._fit else None
        rejected = fit is not None and not is_plausible(fit)
        fit = None if rejected else fit
        if fit is None or fit.count < FEW_MARKERS or (fit.count < MANY_MARKERS and not fit.is_clear):
            search = Search(frame)
            fresh = acquire(search, self._base, self._prior.anywhere())
            self._markers_read = search.most_read
            # Markers that are plain to read, and that no pose fits at all, count as a rejection too.
            if not is_plausible(fresh) if fresh else self._markers_read >= MANY_MARKERS:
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
