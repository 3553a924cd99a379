"""What a session does when its page is missing, or is replaced by another."""

from typing import TYPE_CHECKING

import numpy as np

from arsketch.geometry import Sighting
from arsketch.labels.phrases import Phrase
from arsketch.live.auto_capture.trigger import AutoTrigger
from arsketch.live.controls.actions import Action, Command
from arsketch.live.modes import Help, Naming, Viewing
from arsketch.live.pages.page_check import PageCheck
from arsketch.live.pages.page_search import PageSearch
from arsketch.scene import SceneObject

if TYPE_CHECKING:
    from arsketch.live.session import Session

HOLDING_UP_S = 10.0  # from pressing space to having the sheet in view
_CAPTURES = (Command.CAPTURE, Command.INFLATE)


class PageChanges:
    """Each session has its own."""

    def __init__(self, check: PageCheck) -> None:
        self._search = PageSearch(check)
        self._set_aside: dict[int, tuple[SceneObject, ...]] = {}  # by page id: a plain page's, while it is displaced

    def find_plain_page(self, session: "Session", frame: np.ndarray, actions: list[Action]) -> Sighting | None:
        """It is looked for only when a drawing is wanted, and no page has been seen for a moment."""
        if session.history.present or isinstance(session.mode, Naming):
            return None
        pressed = next((command for command in _CAPTURES if command in actions), None)
        if pressed and session.kiosk is None:  # in a booth, nobody would undo a wrong choice
            return self._search.now(session.tracker, frame, session.time, pressed)
        if pressed or session.pending_capture or session.trigger:
            return self._search.now_and_then(session.tracker, frame, session.time, bool(session.pending_capture))
        return None

    def keep_to_page(self, session: "Session", sighting: Sighting) -> None:
        """Models stand only on the page that they were drawn on. All marker sheets look alike, and count as one."""
        earlier, scene = session.history.latest, session.scene
        if earlier and earlier.page_id != sighting.page_id:
            returning = self._set_aside.get(sighting.page_id, ())
            self._set_aside = {earlier.page_id: scene.objects} if earlier.page_id else {}
            if not sighting.page_id and self._may_be_mistaken(session):
                session.pending_capture = self._search.command
            scene.objects = returning
            _drop_work_on_page(session)
        if sighting.page_id and sighting.page_mm:
            scene.reframe(sighting)

    def _may_be_mistaken(self, session: "Session") -> bool:
        """Whether the last key may have been pressed ahead of holding up the sheet, and the room taken for a page."""
        recognized = any(one.recognition and one.recognition.status == "ok" for one in session.scene.objects)
        return session.time - self._search.pressed_at < HOLDING_UP_S and not recognized


def _drop_work_on_page(session: "Session") -> None:
    session.history.forget_frames()
    session.correction.cancel()
    if isinstance(session.mode, Viewing | Help) and session.task.status != Phrase.LEARNING:
        session.task.cancel()
    if session.running_guess:
        session.running_guess.reset()
    session.trigger = session.trigger and AutoTrigger()
