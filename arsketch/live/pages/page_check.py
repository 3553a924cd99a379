"""A second opinion on what looks like a plain page with a drawing, from the recogniser's network on the worker."""

from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from arsketch.geometry import unit_rows
from arsketch.live.engine import Engine
from arsketch.live.jobs import JobSlot
from arsketch.tracking.plain.detection import Candidate

# The log odds of a drawing that a page needs. The more else speaks for it, the fewer.
MIN_ODDS_ASKED, MIN_ODDS_LIKELY, MIN_ODDS = -0.5, 0.5, 3.0
RETRY_S = 2.0  # a refused page is judged once more, since the camera may have been focusing
MEMORY_S = 5.0  # since a page was last seen
MIN_CORRELATION = 0.8  # between two looks at the same page
_THUMBNAIL = (24, 24)


@dataclass(eq=False)
class _Seen:
    signature: np.ndarray
    seen_at: float
    log_odds: float | None = None
    tries_left: int = 2
    next_try_at: float = -np.inf


class PageCheck:
    """Remembers its answers, so that a book that lies in view costs nothing more."""

    def __init__(self, engine: Engine, job: JobSlot) -> None:
        self._engine, self._job = engine, job
        self._seen: list[_Seen] = []
        self._undecided_at = -np.inf

    def was_undecided(self, time: float) -> bool:
        """Whether the look at this time met a page that has no answer yet."""
        return self._undecided_at == time

    def accepts(self, candidate: Candidate, time: float, asked: bool) -> bool:
        """False until the answer has come. Unless `asked`, a page is judged only once two looks agree on it."""
        if asked and self.was_undecided(time):  # a less likely page must not be taken meanwhile
            return False
        if asked and (candidate.is_clear or candidate.outline.is_edge.all()):
            return True
        page, is_new = self._recall(candidate, time)
        is_likely = candidate.is_clear and candidate.is_central
        needed = MIN_ODDS_ASKED if asked else MIN_ODDS_LIKELY if is_likely else MIN_ODDS
        if page.log_odds is not None and page.log_odds >= needed:
            return True
        if page.tries_left and time >= page.next_try_at and (asked or not is_new) and not self._job.running:
            page.tries_left, page.next_try_at = page.tries_left - 1, time + RETRY_S
            work = partial(self._engine.drawing_log_odds, candidate.close_up())
            self._job.start(work, partial(setattr, page, "log_odds"), time)
        if page.log_odds is None:
            self._undecided_at = time
        return False

    def _recall(self, candidate: Candidate, time: float) -> tuple[_Seen, bool]:
        """The memory of this page, and whether it is new."""
        self._seen = [page for page in self._seen if abs(time - page.seen_at) < MEMORY_S]
        signature = _signature(candidate.appearance.marks)
        page = max(self._seen, key=lambda page: page.signature @ signature, default=None)
        if page is None or page.signature @ signature < MIN_CORRELATION:
            self._seen.append(page := _Seen(signature, time))
            return page, True
        page.seen_at = time
        return page, False


def _signature(marks: np.ndarray) -> np.ndarray:
    """A float32 unit vector that says roughly where the (h, w) bool marks are."""
    density = cv2.resize(marks.astype(np.float32), _THUMBNAIL, interpolation=cv2.INTER_AREA)
    density = np.sqrt(cv2.GaussianBlur(density, (3, 3), 0)).ravel()
    return unit_rows(density - density.mean())
