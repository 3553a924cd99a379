"""Turns SDL's keyboard events into key names that are the same on every layout, and into typed text."""

import unicodedata

import pygame

from arsketch.ui.inputs import Input, Key, Text

REPEAT_DELAY_S, REPEAT_INTERVAL_S = 0.4, 0.08

_NAMED = {
    pygame.K_SPACE: "space",
    pygame.K_ESCAPE: "esc",
    pygame.K_TAB: "tab",
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
}
_REPEATING = {"backspace", "left", "right", "up", "down", "+", "=", "-"}
# A scancode is a place on the keyboard, named after what a US keyboard has there.
_US_LETTERS = {pygame.KSCAN_A + number: chr(ord("a") + number) for number in range(26)}
_GUESS_DIGITS = {pygame.KSCAN_1 + number: str(1 + number) for number in range(5)}
_COMMAND_MODIFIERS = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI


def name_of_key(keycode: int, scancode: int, typed: str) -> str | None:
    """A Latin letter goes by what the key types, and a letter of another script by the Latin one printed beside it.

    The first five keys of the top row are digits even where, as on AZERTY, digits need Shift.
    """
    if name := _NAMED.get(keycode) or _GUESS_DIGITS.get(scancode):
        return name
    # While an input method is composing, nothing is typed yet.
    character = (typed or (chr(keycode) if 32 < keycode < 0x10000 else "")).lower()[:1]
    if not character:
        return None
    is_other_script = unicodedata.category(character)[0] in "LM" and "LATIN" not in unicodedata.name(character, "")
    is_greek_or_hebrew_q = scancode == pygame.KSCAN_Q and character in ";:/"  # both put punctuation there
    return _US_LETTERS.get(scancode) if is_other_script or is_greek_or_hebrew_q else character


class Keyboard:
    def __init__(self) -> None:
        self._held: tuple[int, Key] | None = None  # a key that repeats, by its scancode
        self._repeat_at: float | None = None

    def read(self, event: pygame.Event, following: pygame.Event | None) -> list[Input]:
        """SDL sends what a key has typed as the event that follows it."""
        if event.type == pygame.TEXTINPUT:
            return [Text(event.text)]
        if event.type == pygame.KEYUP and self._held and self._held[0] == event.scancode:
            self._held = None
        if event.type != pygame.KEYDOWN or event.mod & _COMMAND_MODIFIERS:
            return []
        typed = following.text if following is not None and following.type == pygame.TEXTINPUT else ""
        if (name := name_of_key(event.key, event.scancode, typed)) is None:
            return []
        self._held, self._repeat_at = (event.scancode, Key(name)) if name in _REPEATING else None, None
        return [Key(name)]

    def repeats(self, time: float) -> list[Input]:
        """Call it after all events are read. pygame's own repeat would mistake a slow frame for a key held down."""
        if self._repeat_at is None:
            self._repeat_at = time + REPEAT_DELAY_S
        if self._held is None or time < self._repeat_at:
            return []
        self._repeat_at = time + REPEAT_INTERVAL_S
        return [self._held[1]]
