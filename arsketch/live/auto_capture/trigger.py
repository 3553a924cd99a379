"""Hands-free: watches the sheet, and says when a drawing is finished and when it has gone."""

from enum import Enum, auto

import numpy as np

from arsketch.geometry import Sighting
from arsketch.live.auto_capture.change_detection import InkSnapshot, take_snapshot
from arsketch.live.frame_history import shift_mm

GLANCE_S = 0.19  # five glances a second
SETTLE_S = 0.95
PATIENCE_S = 8.0  # what lies quite still for this long may be no hand at all
AWAY_S = 1.5
FASTEST_MM_S = 120  # a faster sheet is a smear
LONGEST_GAP_S = 0.7  # between glances: after a longer one, anything may have happened
RETRY_S, RETRIES = 2.0, 2


class Cue(Enum):
    """What the visitor should be asked for."""

    DRAW = auto()
    LIFT_HAND = auto()
    SHOW_ALL = auto()
    HOLD = auto()
    NOTHING = auto()


class TriggerEvent(Enum):
    FINISHED = auto()
    GONE = auto()


class AutoTrigger:
    def __init__(self) -> None:
        self.cue = Cue.DRAW
        self.settled = 0.0  # from 0 to 1, while the cue is HOLD
        self._last: tuple[Sighting, float] | None = None
        self._glanced = self._calm_since = -np.inf
        self._calm: InkSnapshot | None = None  # the glance since which nothing has changed
        self._obstacle: Cue | None = None
        self._announced: InkSnapshot | None = None
        self._lacking = False
        self._gripped = True  # the fingers on its edge have been there since the sheet came: they hold it up
        self._retries, self._retry_at = 0, np.inf

    def watch(self, frame: np.ndarray, sighting: Sighting | None, time: float) -> TriggerEvent | None:
        """frame: (h, w, 3) uint8 BGR"""
        last = self._last
        if sighting is None or (last and sighting is last[0]):  # the tracker repeats itself over a missed frame
            if last and time - last[1] > AWAY_S:
                self._last = None
                return self._forget()
            return None
        self._last = sighting, time
        if last is None or time - self._glanced < GLANCE_S:
            return None
        if shift_mm(last[0], sighting) > FASTEST_MM_S * (time - last[1]):
            return None
        return self._consider(take_snapshot(frame, sighting), time)

    def doubt(self) -> None:
        """The drawing that was announced could not be read: the camera may still have been focusing."""
        if self._retries:
            self._retries, self._retry_at = self._retries - 1, self._glanced + RETRY_S

    def _consider(self, glance: InkSnapshot, time: float) -> TriggerEvent | None:
        if time - self._glanced > LONGEST_GAP_S:
            self._calm, self._gripped = None, True
        if self._calm is None or not glance.matches(self._calm):
            self._calm, self._calm_since = glance, time
        self._glanced = time
        was_lacking, self._lacking = self._lacking, self._announced is not None and glance.lacks(self._announced)
        if was_lacking and self._lacking:
            return self._forget()

        is_new = glance.adds_to(self._announced)
        self._gripped &= bool(glance.hidden.any()) and not (glance.hand or glance.blank)
        in_the_way = glance.hand or (glance.touched and not self._gripped)
        obstacle = Cue.LIFT_HAND if in_the_way else Cue.SHOW_ALL if glance.cropped else None
        if obstacle != self._obstacle:
            self._obstacle, self._calm_since = obstacle, time
        self.settled = min((time - self._calm_since) / (PATIENCE_S if obstacle else SETTLE_S), 1)
        self.cue = Cue.DRAW if glance.blank else (obstacle or Cue.HOLD) if is_new else Cue.NOTHING
        if glance.blank or self.settled < 1 or not (is_new or time >= self._retry_at):
            return None
        self._announced, self._retry_at = glance, np.inf
        self._retries = RETRIES if is_new else self._retries
        return TriggerEvent.FINISHED

    def _forget(self) -> TriggerEvent:
        self.cue, self._announced, self._lacking, self._retry_at = Cue.DRAW, None, False, np.inf
        self._gripped = True
        return TriggerEvent.GONE
