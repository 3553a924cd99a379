"""Hands-free: watches the sheet, and says when a drawing is finished and when it has gone."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial

import numpy as np

from arsketch.drawing.rectify import carried_over
from arsketch.geometry import Sighting
from arsketch.live.auto_capture.change_detection import InkSnapshot, snapshot_window, take_snapshot
from arsketch.live.auto_capture.sheet_choice import SheetChooser
from arsketch.live.pages.frame_history import shift_mm
from arsketch.tracking import Tracker

SNAPSHOT_INTERVAL_S = 0.19
SETTLE_S = 0.95
OBSTACLE_TIMEOUT_S = 8.0  # what lies quite still for this long may be no hand at all
AWAY_S = 1.5
MAX_SPEED_MM_S = 120  # a faster sheet is too blurred
MAX_GAP_S = 0.7  # between snapshots: after a longer one, anything may have happened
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
        self._chooser = SheetChooser()
        self.cue = Cue.DRAW
        self.settled = 0.0  # from 0 to 1, while the cue is HOLD
        self._last: tuple[Sighting, float] | None = None
        self._snapshot_at = self._unchanged_since = -np.inf
        self._reference: InkSnapshot | None = None  # the snapshot since which nothing has changed
        self._obstacle: Cue | None = None
        self._reported: InkSnapshot | None = None
        self._ink_gone = False
        self._gripped = True  # the fingers on its edge have been there since the sheet came: they hold it up
        self._unreadable = False  # what was reported is no drawing: an eraser, say
        self._retries, self._retry_at = 0, np.inf

    def watch(
        self, frame: np.ndarray, sighting: Sighting | None, time: float, tracker: Tracker | None = None
    ) -> TriggerEvent | None:
        """frame: (h, w, 3) uint8 BGR. The `tracker` is moved from a blank sheet to a drawn one beside it."""
        last = self._last
        if sighting is None or (last and sighting is last[0]):  # the tracker repeats itself over a missed frame
            if last and time - last[1] > AWAY_S:
                self._last = None
                self._chooser = SheetChooser()
                return self._reset()
            return None
        self._last = sighting, time
        if last and (last[0].page_mm, len(last[0].corrections)) != (sighting.page_mm, len(sighting.corrections)):
            window = snapshot_window(sighting.page_mm)
            self._change_snapshots(lambda values: carried_over(values, sighting, len(last[0].corrections), window))
        if last is None or time - self._snapshot_at < SNAPSHOT_INTERVAL_S:
            return None
        if shift_mm(last[0], sighting) > MAX_SPEED_MM_S * (time - last[1]):
            return None
        snapshot = take_snapshot(frame, sighting)
        event = self._update(snapshot, time)
        is_idle = event is None and self.cue in (Cue.DRAW, Cue.NOTHING) and not snapshot.hand
        if tracker and is_idle and self._chooser.update(tracker, frame, time, snapshot.blank or self._unreadable):
            self._reference = None
            return self._reset()
        return event

    def doubt(self) -> None:
        """The drawing that was reported could not be read: the camera may still have been focusing."""
        self._unreadable = True
        if self._retries:
            self._retries, self._retry_at = self._retries - 1, self._snapshot_at + RETRY_S

    def turn_page(self, quarter_turns: int) -> None:
        """As `Tracker.turn_page`."""
        self._change_snapshots(partial(np.rot90, k=quarter_turns))

    def _change_snapshots(self, change: Callable[[np.ndarray], np.ndarray]) -> None:
        self._reference, self._reported = (one and one.changed(change) for one in (self._reference, self._reported))

    def _update(self, snapshot: InkSnapshot, time: float) -> TriggerEvent | None:
        if time - self._snapshot_at > MAX_GAP_S:
            self._reference, self._gripped = None, True
        if self._reference is None or not snapshot.matches(self._reference):
            self._reference, self._unchanged_since = snapshot, time
        self._snapshot_at = time
        reported, ink_was_gone = self._reported, self._ink_gone
        rubbed_out = reported is not None and snapshot.rubs_out_part_of(reported)
        self._ink_gone = reported is not None and not rubbed_out and snapshot.lacks(reported)
        if ink_was_gone and self._ink_gone:
            return self._reset()

        is_new = rubbed_out or snapshot.adds_to(reported)
        self._gripped &= bool(snapshot.hidden.any()) and not (snapshot.hand or snapshot.blank)
        in_the_way = snapshot.hand or (snapshot.touched and not self._gripped)
        obstacle = Cue.LIFT_HAND if in_the_way else Cue.SHOW_ALL if snapshot.cropped else None
        if obstacle != self._obstacle:
            self._obstacle, self._unchanged_since = obstacle, time
        self.settled = min((time - self._unchanged_since) / (OBSTACLE_TIMEOUT_S if obstacle else SETTLE_S), 1)
        self.cue = Cue.DRAW if snapshot.blank else (obstacle or Cue.HOLD) if is_new else Cue.NOTHING
        if snapshot.blank or self.settled < 1 or not (is_new or time >= self._retry_at):
            return None
        self._reported, self._retry_at, self._unreadable = snapshot, np.inf, False
        self._retries = RETRIES if is_new else self._retries
        return TriggerEvent.FINISHED

    def _reset(self) -> TriggerEvent:
        self.cue, self._reported, self._ink_gone, self._retry_at = Cue.DRAW, None, False, np.inf
        self._gripped, self._unreadable = True, False
        return TriggerEvent.GONE
