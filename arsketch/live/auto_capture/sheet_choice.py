"""Moves the tracker from a blank sheet to a drawn one that lies beside it."""

import numpy as np

from arsketch.geometry import Sighting
from arsketch.live.auto_capture.change_detection import take_snapshot
from arsketch.tracking import Tracker

SEARCH_INTERVAL_S = 1.0


class SheetChooser:
    """A drawn sheet is never left for another, unless that one lay blank beside it and has been drawn on since."""

    def __init__(self) -> None:
        self._searched_at = -np.inf
        self._left_a_blank = False

    def update(self, tracker: Tracker, frame: np.ndarray, time: float, is_blank: bool) -> bool:
        """Call it while nothing happens on the tracker's sheet. Returns whether the tracker has moved to another."""
        if not (is_blank or self._left_a_blank) or time - self._searched_at < SEARCH_INTERVAL_S:
            return False
        self._searched_at = time

        def is_drawn_on(sighting: Sighting) -> bool:
            other = take_snapshot(frame, sighting)
            return not (other.blank or other.hand or other.cropped)

        if not tracker.switch_sheet(frame, time, is_drawn_on):
            return False
        self._left_a_blank = is_blank
        return True
