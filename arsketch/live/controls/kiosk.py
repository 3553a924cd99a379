"""Which actions an unattended booth lets through, and the one way to leave it."""

import math

from arsketch.live.controls.actions import Action, Command, SelectAt, Touch
from arsketch.live.controls.keymap import BINDING_OF_ACTION, InBooth

EXIT_KEYS = ("q", "u", "i", "t", "enter")
MIN_INTERVAL_S = 1.0  # between actions that start work, so that a key held down cannot flood the worker or the disk


class KioskFilter:
    def __init__(self, can_save: bool) -> None:
        self._can_save = can_save
        self._last_work_at = -math.inf

    def offers(self, action: Action) -> bool:
        """Whether this booth ever lets it through."""
        rule = _rule(action)
        return self._can_save if rule is InBooth.WITH_SAVE_DIR else rule is not InBooth.NEVER

    def admits(self, action: Action, time: float, sheet_in_view: bool) -> bool:
        """Whether to carry it out now. If so, it counts towards the rate limit."""
        rule = _rule(action)
        if rule is InBooth.ALWAYS:
            return True
        possible = self.offers(action) and (sheet_in_view or rule is not InBooth.WITH_SHEET)
        if not possible or time - self._last_work_at < MIN_INTERVAL_S:
            return False
        self._last_work_at = time
        return True


def _rule(action: Action) -> InBooth:
    if action is Command.LEAVE_BOOTH or isinstance(action, SelectAt | Touch):
        return InBooth.ALWAYS
    return BINDING_OF_ACTION[action].in_booth if action in BINDING_OF_ACTION else InBooth.NEVER
