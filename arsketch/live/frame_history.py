"""The last moments of the sheet: clean frames to read the drawing from, and whether it is held still."""

from collections import deque

import numpy as np

from arsketch.geometry import Sighting
from arsketch.sheet import DRAWING_MM

View = tuple[np.ndarray, Sighting]

KEPT_FRAMES = 6
KEPT_S = 0.25
STILL_S = 0.4
STILL_SHARE = 0.02  # of the drawing area's size in the picture: a child's hands are no tripod
PATIENCE_S = 3.0  # after this long in view, a restless sheet is as still as it will get
BLINK_S = 0.5  # lost for less than this, the sheet has not left

_CORNERS = np.array([(-1, 1, 0), (1, 1, 0), (1, -1, 0), (-1, -1, 0)]) * (*DRAWING_MM, 0) / 2


def shift_mm(earlier: Sighting, later: Sighting) -> float:
    """How far the drawing area's corners have moved across the picture, at the sheet's own scale."""
    before, after = (seen.camera.project(_CORNERS, seen.pose) for seen in (earlier, later))
    px_per_mm = np.linalg.norm(after[0] - after[2]) / np.hypot(*DRAWING_MM)
    return float(np.linalg.norm(after - before, axis=1).max() / px_per_mm)


class RecentViews:
    def __init__(self) -> None:
        self._views: deque[tuple[float, View]] = deque(maxlen=KEPT_FRAMES)
        self._trail: deque[tuple[float, Sighting]] = deque()
        self._now = 0.0
        self._arrived = self._last_seen = -np.inf

    def add(self, frame: np.ndarray, sighting: Sighting | None, time: float) -> None:
        """frame: (h, w, 3) uint8 BGR, which is kept and must not be drawn on."""
        if sighting is not None:
            if not self.present or not self._trail:
                self._arrived = time
                self._trail.clear()
            self._last_seen = time
            self._views.append((time, (frame, sighting)))
            self._trail.append((time, sighting))
        self._now = time
        while self._views and self._views[0][0] < time - KEPT_S:
            self._views.popleft()
        while len(self._trail) > 1 and self._trail[1][0] <= time - STILL_S:
            self._trail.popleft()

    def watch_afresh(self) -> None:
        """Only what the sheet does from now on counts towards `held_still`."""
        self._trail.clear()

    @property
    def views(self) -> list[View]:
        """Newest last."""
        return [view for _, view in self._views]

    @property
    def in_view(self) -> bool:
        """The sheet is in the newest frame."""
        return self._last_seen == self._now

    @property
    def present(self) -> bool:
        """The sheet is in view, or was a blink ago."""
        return self._now - self._last_seen < BLINK_S

    @property
    def held_still(self) -> bool:
        if not self.in_view or self._now - self._arrived < STILL_S:
            return False
        corners = np.array([seen.camera.project(_CORNERS, seen.pose) for _, seen in self._trail])
        moved = np.linalg.norm(corners - corners[-1], axis=2).max()
        size = np.linalg.norm(np.ptp(corners[-1], axis=0))
        return bool(moved < STILL_SHARE * size or self._now - self._arrived > PATIENCE_S)
