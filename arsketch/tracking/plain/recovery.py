"""Proposes states for a page that has jumped, or has been out of view."""

from collections.abc import Iterator
from itertools import islice

import cv2
import numpy as np

from arsketch.tracking.matching import FrameContext
from arsketch.tracking.plain.alignment import state_from_points
from arsketch.tracking.plain.appearance import to_gray
from arsketch.tracking.plain.outlines import find_outlines, shrink
from arsketch.tracking.plain.page import Page, stretch_factors
from arsketch.tracking.plain.quadrilaterals import UNIT_SQUARE
from arsketch.tracking.plain.template import Template
from arsketch.tracking.state import POSE, SLOW_PARAMS, STRETCH

_CELL_MM = 3
_SEARCH_CELLS = 14
_MAX_OUTLINES = 3
_MIN_LIKENESS = 0.35
_THUMBNAIL_PX = 64
_FEATURE_INTERVAL_S = 0.45
_MIN_FEATURE_MATCHES = 8


class Recovery:
    def __init__(self, page: Page, template: Template) -> None:
        self._page, self._template = page, template
        self._matched_at = -np.inf

    def states(self, context: FrameContext, time: float, last: np.ndarray, thorough: bool) -> Iterator[np.ndarray]:
        """The `last` state, then outlines with a similar drawing in them, and then the drawing alone."""
        state = context.prior.mean.copy()
        state[POSE], state[SLOW_PARAMS] = last[POSE], last[SLOW_PARAMS]
        yield state
        self._matched_at = -np.inf if thorough else self._matched_at
        stretch = stretch_factors(state[STRETCH])
        for points, pixels in self._correspondences(context, time):
            if (found := state_from_points(context, points * stretch, pixels)) is not None:
                yield found

    def _correspondences(self, context: FrameContext, time: float) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        yield from self._by_outline(context)
        if abs(time - self._matched_at) > _FEATURE_INTERVAL_S:
            self._matched_at = time
            yield from self._by_features(context.frame)

    def _by_outline(self, context: FrameContext) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        size = (_THUMBNAIL_PX, _THUMBNAIL_PX)
        remembered = _stroke_map(cv2.resize(np.sqrt(self._template.light), size, interpolation=cv2.INTER_AREA))
        raster = ((UNIT_SQUARE * (1, -1) + 1) * 2 * _THUMBNAIL_PX - 0.5).astype(np.float32)
        inner = (UNIT_SQUARE * self._page.raster_size / self._page.size_mm).astype(np.float32)
        square_from_raster = cv2.getPerspectiveTransform(raster, inner)
        for outline in islice(find_outlines(context.frame, context.camera), _MAX_OUTLINES):
            flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            pixels_from_raster = outline.pixels_from_square @ square_from_raster
            flat = cv2.warpPerspective(context.frame, pixels_from_raster, (4 * _THUMBNAIL_PX,) * 2, flags=flags)
            seen = _stroke_map(cv2.resize(to_gray(flat), size, interpolation=cv2.INTER_AREA).astype(np.float32))
            likeness = np.array([np.vdot(np.rot90(seen, -turns), remembered) for turns in range(4)])
            for turns in np.argsort(-likeness)[:2]:
                if likeness[turns] > _MIN_LIKENESS:
                    yield UNIT_SQUARE * self._page.size_mm / 2, outline.turned(int(turns)).corners

    def _by_features(self, frame: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For a page whose edges do not show."""
        small, factor = shrink(frame, 640)
        if min(small.shape[:2]) < 64:
            return
        orb = cv2.ORB.create(500, 1.25, 5, edgeThreshold=19, fastThreshold=8)
        remembered = cv2.convertScaleAbs(np.sqrt(self._template.light), alpha=200)
        known, known_codes = orb.detectAndCompute(cv2.GaussianBlur(remembered, (3, 3), 0), None)
        seen, seen_codes = orb.detectAndCompute(to_gray(small), None)
        if min(len(known), len(seen)) < _MIN_FEATURE_MATCHES:
            return
        matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(known_codes, seen_codes)
        if len(matches) < _MIN_FEATURE_MATCHES:
            return
        points = self._page.from_raster(np.array([known[match.queryIdx].pt for match in matches]))
        pixels = np.array([seen[match.trainIdx].pt for match in matches]) * factor + (factor - 1) / 2
        # The homography only rejects false matches. USAC refuses a mirror image, so y goes down on both sides.
        _, inliers = cv2.findHomography(points * (1, -1), pixels, cv2.USAC_FAST, 2.5 * factor, maxIters=1000)
        if inliers is not None and np.count_nonzero(inliers) >= _MIN_FEATURE_MATCHES:
            agree = inliers.ravel() > 0
            if np.linalg.eigvalsh(np.cov(points[agree].T))[0] > 9:
                yield points[agree], pixels[agree]


def shifted_state(context: FrameContext, page: Page, template: Template, state: np.ndarray) -> np.ndarray:
    """The state after the slide along the paper, of up to 4 cm, that best matches the drawing."""
    projection = page.project(context, state)
    seen, remembered = (
        _stroke_map(cv2.resize(picture, None, fx=1 / _CELL_MM, fy=1 / _CELL_MM, interpolation=cv2.INTER_AREA))
        for picture in (to_gray(page.rectify(context.frame, projection)).astype(np.float32), np.sqrt(template.light))
    )
    scores = cv2.matchTemplate(np.pad(seen, _SEARCH_CELLS), remembered, cv2.TM_CCORR)
    right, down = (np.array(cv2.minMaxLoc(scores)[3]) - _SEARCH_CELLS) * _CELL_MM
    shifted = state.copy()
    shifted[3:6] += cv2.Rodrigues(state[:3])[0] @ (right, -down, 0)
    return shifted


def _stroke_map(gray: np.ndarray) -> np.ndarray:
    """(h, w) float32 of zero mean and unit length: the narrow dark marks, softened."""
    marks = 1 - (gray + 1e-3) / (cv2.morphologyEx(gray, cv2.MORPH_CLOSE, np.ones((5, 5))) + 1e-3)
    marks = cv2.GaussianBlur(np.sqrt(np.maximum(marks, 0)), (5, 5), 0)
    marks -= marks.mean()
    return marks / (np.linalg.norm(marks) + 1e-6)
