"""Recent frames that show the sheet, to read the drawing from, and whether the sheet is held still."""

from collections import deque
from typing import TYPE_CHECKING

import numpy as np

from arsketch.geometry import Sighting
from arsketch.sheet.page_layout import page_layout

if TYPE_CHECKING:
    from arsketch.drawing.rectify import PosedFrame

MAX_FRAMES = 6
MAX_AGE_S = 0.25
STILL_S = 0.4
STILL_SHARE = 0.02  # of the drawing area's size in the picture, which allows for a child's unsteady hands
STILL_TIMEOUT_S = 3.0  # after this long in view, a sheet counts as still however it moves
DROPOUT_S = 0.5  # a sheet that is lost for less than this has not left


def shift_mm(earlier: Sighting, later: Sighting) -> float:
    """How far the drawing area's corners have moved across the picture, at the sheet's own scale."""
    before, after = _corners(earlier), _corners(later)
    px_per_mm = np.linalg.norm(after[0] - after[2]) / np.hypot(*page_layout(later.page_mm).drawing_mm)
    return float(np.linalg.norm(after - before, axis=1).max() / px_per_mm)


def _corners(sighting: Sighting) -> np.ndarray:
    return sighting.camera.project(page_layout(sighting.page_mm).drawing_corners, sighting.pose)


class FrameHistory:
    """`latest` is the last sighting, however long ago."""

    def __init__(self) -> None:
        self.latest: Sighting | None = None
        self._frames: deque[tuple[float, PosedFrame]] = deque(maxlen=MAX_FRAMES)
        self._sightings: deque[tuple[float, Sighting]] = deque()
        self._now = 0.0
        self._arrived = self._last_seen = -np.inf

    def add(self, frame: np.ndarray, sighting: Sighting | None, time: float) -> None:
        """frame: (h, w, 3) uint8 BGR, which is kept and must not be drawn on."""
        if sighting is not None:
            if not self.present or not self._sightings:
                self._arrived = time
                self._sightings.clear()
            self.latest, self._last_seen = sighting, time
            self._frames.append((time, (frame, sighting)))
            self._sightings.append((time, sighting))
        self._now = time
        while self._frames and self._frames[0][0] < time - MAX_AGE_S:
            self._frames.popleft()
        while len(self._sightings) > 1 and self._sightings[1][0] <= time - STILL_S:
            self._sightings.popleft()

    def forget_frames(self) -> None:
        """The next sighting is of another page, or in another frame of reference."""
        self._frames.clear()
        self.restart_stillness()

    def restart_stillness(self) -> None:
        """Only what the sheet does from now on counts towards `held_still`."""
        self._sightings.clear()

    @property
    def frames(self) -> list["PosedFrame"]:
        """Newest last."""
        return [posed for _, posed in self._frames]

    @property
    def in_view(self) -> bool:
        """The sheet is in the newest frame."""
        return self._last_seen == self._now

    @property
    def present(self) -> bool:
        """The sheet is in view, or was a moment ago."""
        return self._now - self._last_seen < DROPOUT_S

    @property
    def held_still(self) -> bool:
        if not self.in_view or self._now - self._arrived < STILL_S:
            return False
        corners = np.array([_corners(seen) for _, seen in self._sightings])
        moved = np.linalg.norm(corners - corners[-1], axis=2).max()
        size = np.linalg.norm(np.ptp(corners[-1], axis=0))
        return bool(moved < STILL_SHARE * size or self._now - self._arrived > STILL_TIMEOUT_S)
