"""Finds hands, sleeves and pens on the coarse map, and keeps the reference up to date round them.

Masks are uint8, 0 or 255.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from arsketch.drawing import Drawing
from arsketch.occlusion.colorless import COLORLESS, GREY, ColorlessDetector
from arsketch.occlusion.difference import (
    BARE,
    BARE_PAPER,
    MIN_TINT,
    THRESHOLD,
    UNIT,
    Difference,
    Exposure,
    Limits,
    as_dark_as,
    similar,
)
from arsketch.occlusion.masks import above, opened, square
from arsketch.occlusion.motion import MotionMeter
from arsketch.occlusion.page_map import PageMap
from arsketch.occlusion.reference import Reference
from arsketch.occlusion.warp import CELL_MM, CELLS, MAP_FROM_SHEET, Warp

CHECK_S = 0.09  # how often to look while something moves, unless the picture changes suddenly
COLORLESS_CHECK_S = 0.28  # how often to look in any case, since a white glove may not darken the paper at all
LEARN_S, IDLE_LEARN_S = 0.5, 1.5  # how often to renew the reference, with and without new marks on the paper
RESTING_S = 30.0  # what lies still across the paper's edge for this long is a thing that was put down
FIRST_REST_S = 6.0  # the same, for what was there from the start
LOOSE_S = 1.5  # and for what does not cross it: colouring, or a hand that comes out of a white sleeve
FINGERTIP_MM2, PEN_MM2, HAND_MM2 = 100, 400, 1800  # the least that shows of each
STEADY_MM = 3.0  # a sheet that moves farther has another part of the desk round it
SHAKEN_MM_S, SETTLE_S = 160, 0.5  # a sheet that moves faster is blurred, and its pose is unsure for a while
SURE = 1.4 * THRESHOLD

_SKIN, _DARK = ((0, 128, 116), (255, 215, 138)), ((0, 0, 0), (BARE_PAPER[0] - UNIT, 255, 255))


class HandDetector:
    """Follows one sheet through a video.

    `hands` is a mask on the coarse map, `hull` is (n, 3) float sheet points round it, or None if it is empty, and
    `color` is the features of most of it. `paper_bgr` is the mean colour of the bare paper.
    """

    def __init__(self, page: PageMap, drawings: Sequence[Drawing]) -> None:
        self.page = page
        self.reference = Reference(page, drawings)
        self.colorless = ColorlessDetector(page)
        self.hands = np.zeros_like(self.page.paper_cells)
        self.hull: np.ndarray | None = None
        self.color: np.ndarray | None = None
        self.exposure: Exposure | None = None
        self.paper_bgr = np.full(3, 255.0)
        self.steady = True  # the desk is where the reference has it
        self._differed = np.zeros_like(self.page.paper_cells)
        # How long each cell has differed.
        self._age_s = np.full(page.paper_cells.shape, RESTING_S - FIRST_REST_S, np.float32)
        self._time = self._checked_at = self._learned_at = self._shaken_at = -np.inf
        self._corners: np.ndarray | None = None
        self._learned_corners: np.ndarray | None = None
        self._motion: MotionMeter | None = None

    def update(self, frame: np.ndarray, warp: Warp, time: float) -> None:
        """frame: (h, w, 3) uint8 BGR, with nothing drawn on it. Most calls return at once."""
        if not self._is_due(frame, warp, time):
            if self.exposure and self.colorless.mask is not None:  # the matte takes its outline as it is
                self.colorless.update(frame, warp, self.exposure, self.hands, time)
            return
        elapsed_s, self._time = min(time - self._time, LEARN_S), time
        lookup = warp.to_map(CELL_MM)
        view = _remap(frame, lookup)
        seen = warp.sees(lookup)
        samples = self.page.paper_samples[seen.take(self.page.paper_samples) > 0]
        if len(samples) < 20:
            self.hull = self._motion = None
            return
        self.exposure = Exposure(view.reshape(-1, 3).take(samples, axis=0))
        features = self.exposure.features(view)
        earlier, self._corners = self._corners, lookup[self.page.corner_cells]
        if (speed_mm_s := self._moved_mm(earlier, warp) / max(elapsed_s, CHECK_S)) > SHAKEN_MM_S:
            self._shaken_at = time
        unmoved = self._moved_mm(self._learned_corners, warp) < STEADY_MM
        self.steady &= unmoved
        if self.steady:
            self.reference.relight_desk(features, seen)

        difference = Difference(features, *self.reference.coarse)
        limits = Limits(tint=max(MIN_TINT * (1.4 if self.exposure.clipped else 1), 2 * self.exposure.tint_noise))
        score = difference.score(limits) & seen
        if self._learned_corners is None:  # colouring may run to the paper's edge too
            score &= cv2.inRange(features, *_SKIN) | cv2.inRange(features, *_DARK)
        differing = _differing(score, features, limits, self.page)
        if self.hull is not None and self.color is not None and self.steady:
            arms = as_dark_as(difference, features, self.color) & similar(features, self.color)
            differing |= opened(arms & seen & self.page.desk_cells, 2)
        shaded = above(difference.lightness, GREY) & cv2.inRange(features, *COLORLESS) & self.page.paper_cells
        due = time - self.colorless.time >= COLORLESS_CHECK_S
        due |= cv2.countNonZero(opened(shaded, 2)) * CELL_MM**2 > PEN_MM2 / 2
        # Motion blur wipes out lines as a glove does, so the search begins only on a sheet that is fairly still.
        if self.colorless.mask is not None or (due and speed_mm_s < SHAKEN_MM_S):
            self.colorless.update(frame, warp, self.exposure, self.hands, time)
        if self.colorless.mask is not None:
            differing, score = (one | self.colorless.mask[CELLS] for one in (differing, score))
        self.hands = self._hands(differing, score, seen, elapsed_s)
        suspected = self._describe_hands(features)
        bare = cv2.inRange(features, *BARE) & self.page.paper_cells & seen & ~self.hands
        if cv2.countNonZero(bare):
            self.paper_bgr = np.array(cv2.mean(view, bare)[:3])
        watched = seen if self.steady else seen & self.page.paper_cells
        self._motion = MotionMeter(view, lookup, watched, bare, float(self.exposure.white.max()))

        marked = cv2.countNonZero(differing & self.page.paper_cells & ~self.hands)
        if time - self._learned_at >= (LEARN_S if marked else IDLE_LEARN_S):
            self._learn(frame, warp, seen, suspected)
            if self._learned_corners is None or self.hull is None:
                self.steady, self._learned_corners = unmoved, self._corners

    def _is_due(self, frame: np.ndarray, warp: Warp, time: float) -> bool:
        """With no hand about, a look waits until something moves."""
        if time - self._checked_at < CHECK_S and not (self._motion and self._motion.is_sudden(frame)):
            return False
        self._checked_at = time
        if self._motion is None or self.hull is not None or self.colorless.mask is not None:
            return True
        return time - self._time >= COLORLESS_CHECK_S or self._motion.has_moved(frame, warp)

    def _moved_mm(self, corners: np.ndarray | None, warp: Warp) -> float:
        """How far the paper has moved across the picture since its corners were at those pixels."""
        return 0 if corners is None else float(np.abs(self._corners - corners).max()) / warp.px_per_mm

    def _describe_hands(self, features: np.ndarray) -> np.ndarray:
        """Returns the hands, with the colouring next to them on which a finger would not show."""
        self.hull, suspected = None, self.hands
        if len(cells := self.page.paper_samples[self.hands.take(self.page.paper_samples) > 0]):
            self.color = np.sort(features.reshape(-1, 3).take(cells, axis=0), axis=0)[len(cells) // 2].astype(float)
            suspected = self.hands | (
                similar(features, self.color) & cv2.dilate(self.hands, square(33)) & self.page.paper_cells
            )
        if outlines := cv2.findContours(suspected, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            hull = cv2.convexHull(np.concatenate(outlines))[:, 0]
            self.hull = np.zeros((len(hull), 3))
            self.hull[:, :2] = (hull * CELL_MM + 1 - MAP_FROM_SHEET[:2, 2]) * (1, -1)
        return suspected

    def _hands(self, differing: np.ndarray, score: np.ndarray, seen: np.ndarray, elapsed_s: float) -> np.ndarray:
        """The patches that differ from the reference, and reach in from outside or are on the move."""
        near, earlier, self._differed = cv2.dilate(differing, None), self._differed, differing & self.page.paper_cells
        self._age_s = cv2.copyTo(self._age_s + elapsed_s, near)
        if self._time - self._shaken_at < SETTLE_S:  # colouring then seems to move too
            np.maximum(self._age_s, LOOSE_S, out=self._age_s)
        if not cv2.countNonZero(differing):
            return differing
        count, labels = cv2.connectedComponents(near, ltype=cv2.CV_16U)
        cells = np.flatnonzero(differing > 0)
        patch, age_s = labels.take(cells), self._age_s.take(cells)

        def area_mm2(counted: np.ndarray) -> np.ndarray:
            return np.bincount(patch[counted > 0], minlength=count) * CELL_MM**2

        sure, paper = score.take(cells) > SURE, self.page.paper_cells.take(cells) > 0
        entrances = self.page.margin_cells | (cv2.dilate(~seen, square(5)) & self.page.paper_cells)
        # On the first look, anything small may be a sticker, or a part of the print.
        least_mm2 = HAND_MM2 if self._learned_corners is None else FINGERTIP_MM2
        reaching = (area_mm2(entrances.take(cells)) > 0) & (area_mm2(sure & paper) >= least_mm2)
        # If much of the desk differs, it is the view that has changed.
        desk_counts = self.steady and np.count_nonzero(~paper) < 0.3 * cv2.countNonZero(seen & self.page.desk_cells)
        # Unlike colouring, a pen uncovers the place where it was.
        trail = cv2.dilate(opened(earlier & ~near, 2), square(11)) | self.hands
        moved = (area_mm2(trail.take(cells)) > 0) & (area_mm2(sure & paper) >= PEN_MM2)
        loose = moved | (area_mm2(sure & (paper | desk_counts)) >= HAND_MM2)
        found = (reaching & (area_mm2(age_s < RESTING_S) > 30)) | (loose & (area_mm2(age_s < LOOSE_S) > 30))
        hands = np.zeros_like(differing)
        hands.put(cells[found[patch]], 255)
        return hands

    def _learn(self, frame: np.ndarray, warp: Warp, seen: np.ndarray, suspected: np.ndarray) -> None:
        assert self.exposure
        covered = cv2.dilate(suspected, square(13))
        if self.hull is not None:
            # An arm is hard to see on a desk of its own colour, so leave the desk alone far round it.
            covered |= cv2.dilate(self.hands, square(81)) & self.page.desk_cells
        features = self.exposure.features(_remap(frame, warp.to_map()))
        if self._learned_corners is None and self.hull is not None:
            self.reference.guess_desk(features[CELLS][(seen & ~covered & self.page.beyond_paper[CELLS]) > 0])
        self.reference.learn(features, seen & ~covered, self.exposure.tint_noise)
        self._learned_at = self._time


def _remap(frame: np.ndarray, lookup: np.ndarray) -> np.ndarray:
    return cv2.remap(frame, lookup, None, cv2.INTER_LINEAR)


def _differing(score: np.ndarray, features: np.ndarray, limits: Limits, page: PageMap) -> np.ndarray:
    differing = opened(above(score, THRESHOLD), 2)  # without new strokes, noise, and the edges that jitter shifts
    if cv2.countNonZero(differing & page.paper_cells):
        # Bare paper is never a hand, whatever the reference has there.
        differing &= above(Difference(features, *page.blank_cells).score(limits), THRESHOLD) | page.desk_cells
    return differing
