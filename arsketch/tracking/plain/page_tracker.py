"""Follows one plain page from the frame in which it was found, and knows it again when it returns."""

from collections.abc import Iterator
from copy import deepcopy

import cv2
import numpy as np

from arsketch.geometry import Pose, Sighting
from arsketch.tracking.matching import FrameContext
from arsketch.tracking.plain.alignment import PageFit, align_page, fit_once
from arsketch.tracking.plain.appearance import Appearance, appearance_of
from arsketch.tracking.plain.locking import Lock, better_lock
from arsketch.tracking.plain.outlines import Outline
from arsketch.tracking.plain.page import SITE_COUNT
from arsketch.tracking.plain.recovery import Recovery, shifted_state
from arsketch.tracking.plain.shape import likeliest_shape
from arsketch.tracking.plain.template import Template
from arsketch.tracking.prior import Prior, StatePrior
from arsketch.tracking.smoothing import PoseSmoother
from arsketch.tracking.state import FOCAL, POSE, SLOW_PARAMS, focal_ratio, state_camera, state_pose

_LOCAL_SEARCH_S = 0.25
_SEARCH_INTERVAL_S = 0.1
_REVIEW_INTERVAL_S = 0.5
_OUTLINE_INTERVALS_S = (0.15, 1.0)  # at first, and later
_FOCAL_RATIOS = (0.45, 3.0)  # to a typical webcam's
_FIRST_REVIEW_S = 0.12  # when the page's speed is known
_MIN_CORRECTION_MM = 0.15
_MAX_MISMATCHES = 3
_CALM_MM = 2.2  # of prediction error
_WIDE_ZOOM = 3.0
_SHARP_MM = 1.6
_ALL_SITES = np.ones(SITE_COUNT, bool)


class PageTracker:
    """`turns` counts the quarter turns from the page's first up to the one in its sightings."""

    def __init__(self, context: FrameContext, time: float, prior: StatePrior, lock: Lock) -> None:
        self.turns = 0
        self._corrections: list[np.ndarray] = []
        self._base, self._first_prior = context.camera, prior
        self._seen_at = self._searched_at = self._outlined_at = self._locked_at = time
        self._reviewed_at = time + _FIRST_REVIEW_S - _REVIEW_INTERVAL_S
        self._adopt(context, lock)

    def _adopt(self, context: FrameContext, lock: Lock) -> None:
        self._prior = deepcopy(self._first_prior)
        if lock.page.is_edge.sum() < 3:  # the page's shape is then a guess, whose errors would be blamed on the lens
            self._prior.hold_lens(lock.state)
        self._page, self._state, self._shape = lock.page, lock.state, lock.shape
        self._is_edge, self._locked_sites = lock.outline.is_edge, lock.sites
        self._template = Template(lock.page, self._appearance_at(context, lock.state))
        self._recovery = Recovery(lock.page, self._template)
        self._smoother = PoseSmoother()
        self._is_following = self._is_calm = False
        self._mismatches = self._sides = 0
        self._evidence = 0.0

    def update(self, frame: np.ndarray, time: float, search_now: bool = False) -> Sighting | None:
        """A page that is lost is searched for at intervals, unless that is to be done now."""
        fit = self._follow(frame, time) if self._is_following else None
        if fit is None:
            self._is_calm = False
            self._is_following &= abs(time - self._seen_at) < _LOCAL_SEARCH_S
            if search_now or abs(time - self._searched_at) >= _SEARCH_INTERVAL_S:
                fit = self._search(frame, time, search_now)
        if fit and self._correct_outline(frame, time, fit):
            fit = self._search(frame, time, thorough=False)
        if fit is None:
            return None
        free, information = self._shape.removed_from(fit.state, fit.step.information)
        self._prior.update(time, np.concatenate([fit.state[POSE], free[POSE.stop :]]), information)
        if not _FOCAL_RATIOS[0] < focal_ratio(fit.state[FOCAL]) < _FOCAL_RATIOS[1]:  # as paper that is bent can cause
            self._prior.hold_lens(self._state)
        self._state, self._seen_at, self._is_following = fit.state, time, True
        self._is_calm, self._evidence, self._sides = fit.step.innovation_mm < _CALM_MM, fit.evidence, fit.sides
        sighting = self._sighting(self._smoother.update(fit.state, fit.step.information, fit.places, _ALL_SITES))
        if fit.sides == 4 or (fit.sides == self._page.is_edge.sum() == 3 and fit.has_drawing):
            held = self._shape.proportions
            self._shape = likeliest_shape(self._page.size_mm, free, information, held)
            if self._shape.proportions != held:
                self._smoother = PoseSmoother()
        return sighting

    def _context(self, frame: np.ndarray, prior: Prior) -> FrameContext:
        return FrameContext(frame, False, self._base, self._shape.assumed_in(prior))

    def _align(self, context: FrameContext, state: np.ndarray, rough: bool) -> PageFit | None:
        return align_page(context, self._page, self._template, self._template.paper_bgr, state, rough)

    def _appearance_at(self, context: FrameContext, state: np.ndarray) -> Appearance:
        return appearance_of(self._page.rectify(context.frame, self._page.project(context, state)))

    def _follow(self, frame: np.ndarray, time: float) -> PageFit | None:
        context = self._context(frame, self._prior.following(time))
        expected = context.prior.mean.copy()
        expected[SLOW_PARAMS] = self._state[SLOW_PARAMS]  # the earlier poses were fitted with these
        best = None
        for state, rough in self._guesses(context, expected):
            fit = self._align(context, state, rough)
            if fit and (best is None or fit.evidence > best.evidence):
                best = fit
            if best and best.sides >= self._sides and best.evidence > min(0.7 * self._evidence, 1.2):
                break
        return best if best and self._review(context, time, best) else None

    def _guesses(self, context: FrameContext, expected: np.ndarray) -> Iterator[tuple[np.ndarray, bool]]:
        """States to align from, the cheapest first, and whether each is rough."""
        if self._is_calm:
            yield expected, False
        wide = fit_once(context, self._page, None, self._template.paper_bgr, expected, _WIDE_ZOOM)
        if wide and wide.has_edges:
            yield wide.state, True
            if wider := fit_once(context, self._page, None, self._template.paper_bgr, wide.state, _WIDE_ZOOM):
                yield wider.state, True
        if not self._is_calm:
            yield expected, True
        yield shifted_state(context, self._page, self._template, expected), True

    def _review(self, context: FrameContext, time: float, fit: PageFit) -> bool:
        """Whether this is still the same page, since another may have the same edges. It also renews the template."""
        is_sharp = fit.step.innovation_mm < _CALM_MM and (fit.edge_width_mm < _SHARP_MM or fit.patch_share > 0.5)
        is_due = abs(time - self._reviewed_at) > _REVIEW_INTERVAL_S
        if not is_sharp or not (is_due or self._mismatches or (fit.evidence < self._evidence and not fit.has_drawing)):
            return True
        appearance = self._appearance_at(context, self._anchored_state(context, fit) if is_due else fit.state)
        is_same = self._template.is_shown_by(appearance)
        self._mismatches = self._mismatches + 1 if is_same is False and fit.patch_share < 0.5 else 0
        if self._mismatches >= _MAX_MISMATCHES:
            self._is_following = False
            return False
        if is_same and is_due and fit.is_fine:
            self._template.renew(appearance, fit.is_anchored)
            self._template.paper_bgr = appearance.paper_bgr
        self._reviewed_at = time if is_due else self._reviewed_at
        return True

    def _anchored_state(self, context: FrameContext, fit: PageFit) -> np.ndarray:
        """The state by the edges alone, if the template has pulled the fit away from it by more than their noise.

        The first template is bent by whatever motion and lens the first fit did not know of.
        """
        edges = fit_once(context, self._page, None, self._template.paper_bgr, fit.state) if fit.is_anchored else None
        return edges.state if edges and edges.moved_mm > _MIN_CORRECTION_MM else fit.state

    def _correct_outline(self, frame: np.ndarray, time: float, fit: PageFit) -> bool:
        """Lock again if more of the page's edges show than at first, when a hand's may have passed for one."""
        self._page.has_shown_edges |= fit.is_anchored
        interval = min(_OUTLINE_INTERVALS_S[0] + abs(time - self._locked_at) / 4, _OUTLINE_INTERVALS_S[1])
        # An arm along a whole side looks just like an edge, until it leaves and the other three remain.
        has_lost_side = fit.sides == 3 and fit.sites.mean() > 0.65
        if (self._page.has_shown_edges and not has_lost_side) or abs(time - self._outlined_at) < interval:
            return False
        self._outlined_at = time
        known = Outline(self._page.corners(fit.state, self._base), self._is_edge)
        context = FrameContext(frame, False, self._base, self._first_prior.anywhere())
        locked_sites = SITE_COUNT if self._page.has_shown_edges else self._locked_sites
        lock = better_lock(context, known, int(fit.sites.sum()), locked_sites, self._template.paper_bgr)
        if lock:
            # The frames are matched half way out, among the drawing, since the lens bends straight lines a little.
            before, after = (
                Outline(page.corners(state, self._base, 0.5), self._is_edge).pixels_from_square @ np.diag([2, 2, 1])
                for page, state in ((self._page, fit.state), (lock.page, lock.state))
            )
            self._corrections.append(np.linalg.solve(after, before))
            self._adopt(context, lock)
            self._seen_at = time
        return lock is not None

    def _search(self, frame: np.ndarray, time: float, thorough: bool) -> PageFit | None:
        """Anywhere in the frame. Only the drawing can show that it is the same page."""
        context = self._context(frame, self._prior.anywhere())
        self._searched_at = time
        for state in self._recovery.states(context, time, self._state, thorough):
            fit = self._align(context, state, rough=True)
            if fit and (time == self._seen_at or (fit.has_drawing and self._is_same(context, fit))):
                self._prior.forget_path()
                self._smoother, self._mismatches = PoseSmoother(), 0
                return fit
        return None

    def _is_same(self, context: FrameContext, fit: PageFit) -> bool:
        return bool(self._template.is_shown_by(self._appearance_at(context, fit.state)))

    def _sighting(self, state: np.ndarray) -> Sighting:
        pose, (width, height) = state_pose(state), self._shape.proportions.size_mm
        rvec, corrections = pose.rvec, tuple(self._corrections)
        if self.turns % 4:
            turn = cv2.Rodrigues(np.array([0, 0, -np.pi / 2 * self.turns]))[0]
            rvec, corrections = (
                cv2.Rodrigues(pose.rotation @ turn)[0],
                tuple(turn.T @ one @ turn for one in corrections),
            )
        size = (height, width) if self.turns % 2 else (width, height)
        pose, camera = Pose(rvec, pose.tvec * self._shape.proportions.scale), state_camera(state, self._base)
        return Sighting(pose, camera, page_mm=size, corrections=corrections)
