"""The keyboard of an unattended booth: which keys get through, and the one way out."""

import math

WAY_OUT = ("q", "u", "i", "t", "enter")
WAY_OUT_IN_WORDS = "To leave the booth, type quit and press Enter."
HELP_S = 8.0

_HARMLESS = {"left", "right", "up", "down", "+", "=", "-", "h", "?"}
_NEED_A_SHEET = {"space", "d", *"12345"}
_SAVING = {"s", "p", "v"}
_REST_S = 1.0  # between keys that start work, so that a key held down cannot starve the model or the disk


class KeyFilter:
    def __init__(self, saves: bool) -> None:
        self.saves = saves
        self.let_out = False
        self._typed: tuple[str, ...] = ()
        self._last_work = -math.inf

    def admits(self, key: str, time: float, sheet_in_view: bool) -> bool:
        self._typed = (*self._typed, key)[-len(WAY_OUT) :]
        self.let_out |= self._typed == WAY_OUT
        if key in _HARMLESS:
            return True
        wanted = (key in _NEED_A_SHEET and sheet_in_view) or (key in _SAVING and self.saves)
        if not wanted or time - self._last_work < _REST_S:
            return False
        self._last_work = time
        return True
