"""What is remembered of a page's drawing, and how it is renewed as strokes are added."""

import cv2
import numpy as np

from arsketch.tracking.plain.appearance import Appearance
from arsketch.tracking.plain.page import Page
from arsketch.tracking.plain.patches import COARSE_MM, Patches

_NEAR = np.ones((3, 3))
_AROUND_CHANGE = np.ones((7, 7))
_MIN_VISIBLE_INK = 0.25
_MIN_CHANGE_MM2 = 12
_MAX_MISSING = 0.4


class Template:
    def __init__(self, page: Page, appearance: Appearance) -> None:
        self._page = page
        self.light, self._strokes = appearance.brightness**2, appearance.strokes.copy()
        # A picture that is coloured right to the edges looks covered all over, and must still be followed.
        self._unknown = appearance.covered & (appearance.covered.mean() < 0.5)
        self.ink = appearance.marked & ~self._unknown
        self.paper_bgr = appearance.paper_bgr
        self._cut_patches()

    def is_shown_by(self, appearance: Appearance) -> bool | None:
        """Whether the remembered strokes are there, whatever has been added. None if too few of them are in view."""
        visible = self.ink & ~appearance.covered
        if np.count_nonzero(visible) <= _MIN_VISIBLE_INK * np.count_nonzero(self.ink):
            return None
        weights = self._strokes[visible]
        is_there = cv2.dilate(appearance.strokes, _NEAR)[visible] > np.maximum(
            0.25 * weights, 0.5 * appearance.threshold
        )
        return bool(weights @ ~(is_there | appearance.filled[visible]) < _MAX_MISSING * weights.sum())

    def renew(self, appearance: Appearance, is_anchored: bool) -> None:
        """Take in a new view of the same page.

        If its edges have anchored the pose, all of it is taken, which also undoes any distortion of the first view.
        If not, only what has changed is: copying the rest again and again would let it drift.
        """
        taken = ~appearance.covered
        if not is_anchored:
            added = appearance.ink & (appearance.strokes > 2.5 * cv2.dilate(self._strokes * ~self._unknown, _NEAR))
            if np.count_nonzero(added) < _MIN_CHANGE_MM2:
                return
            taken &= cv2.dilate(added.view(np.uint8), _AROUND_CHANGE) > 0
        for old, fresh in (
            (self.light, appearance.brightness**2),
            (self._strokes, appearance.strokes),
            (self.ink, appearance.ink),
        ):
            np.copyto(old, fresh, where=taken)
        self._unknown &= ~taken
        self._cut_patches()

    def _cut_patches(self) -> None:
        self.fine, self.coarse = (
            Patches(self._page, self.light, self.ink, self._unknown, step_mm) for step_mm in (1, COARSE_MM)
        )
