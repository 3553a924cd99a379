"""Decides when to look for plain paper, which is too slow for every frame, and how readily to take what is found."""

from functools import partial

import cv2
import numpy as np

from arsketch.geometry import Sighting
from arsketch.live.controls.actions import Command
from arsketch.live.pages.page_check import PageCheck
from arsketch.tracking import Tracker

WAITING_INTERVAL_S, HANDS_FREE_INTERVAL_S = 0.25, 0.5
STILL_CHANGE = 0.03  # of the picture's mean brightness, between two searches
_THUMBNAIL = (32, 18)


class PageSearch:
    """`command` is the last one for which it searched at once, at the time `pressed_at`."""

    def __init__(self, check: PageCheck) -> None:
        self.command: Command | None = None
        self.pressed_at = self._searched_at = -np.inf
        self._check = check
        self._thumbnail: np.ndarray | None = None

    def now(self, tracker: Tracker, frame: np.ndarray, time: float, command: Command) -> Sighting | None:
        """The user says that a drawing is in view."""
        self.command, self.pressed_at, self._thumbnail = command, time, _thumbnail_of(frame)
        return self._search(tracker, frame, time, asked=True)

    def now_and_then(self, tracker: Tracker, frame: np.ndarray, time: float, is_awaited: bool) -> Sighting | None:
        """A page that `is_awaited` needs less evidence, but only once it has stopped moving into the picture."""
        is_urgent = is_awaited or self._check.was_undecided(self._searched_at)
        if abs(time - self._searched_at) < (WAITING_INTERVAL_S if is_urgent else HANDS_FREE_INTERVAL_S):
            return None
        return self._search(tracker, frame, time, asked=is_awaited and self._is_still(frame))

    def _search(self, tracker: Tracker, frame: np.ndarray, time: float, asked: bool) -> Sighting | None:
        self._searched_at = time
        return tracker.find_accepted_page(frame, time, asked, partial(self._check.accepts, time=time, asked=asked))

    def _is_still(self, frame: np.ndarray) -> bool:
        earlier, self._thumbnail = self._thumbnail, _thumbnail_of(frame)
        if earlier is None:
            return False
        return bool(cv2.absdiff(earlier, self._thumbnail).mean() <= STILL_CHANGE * earlier.mean())


def _thumbnail_of(frame: np.ndarray) -> np.ndarray:
    return cv2.resize(frame, _THUMBNAIL, interpolation=cv2.INTER_AREA)
