"""Turns a window's keys, text and clicks into actions."""

from collections import deque
from collections.abc import Iterable

from arsketch.live.controls.actions import Action, Command, SelectAt, TypeText
from arsketch.live.controls.keymap import KEYMAP
from arsketch.live.controls.kiosk import EXIT_KEYS
from arsketch.ui.inputs import Click, Input, Key, Text


class InputMapper:
    """A letter key gives both its text and its command. The session's mode decides which of the two counts."""

    def __init__(self, booth: bool, mirror: bool) -> None:
        self._booth, self._mirror = booth, mirror
        self._recent_keys: deque[str] = deque(maxlen=len(EXIT_KEYS))

    def actions(self, inputs: Iterable[Input], picture_width: int) -> list[Action]:
        actions: list[Action] = []
        for given in _text_before_its_key(inputs):
            match given:
                case Key(name):
                    actions += self._key_actions(name)
                case Text(text):
                    actions.append(TypeText(text))
                case Click(x, y):
                    actions.append(SelectAt(picture_width - 1 - x if self._mirror else x, y))
        return actions

    def _key_actions(self, name: str) -> list[Action]:
        self._recent_keys.append(name)
        if self._booth and tuple(self._recent_keys) == EXIT_KEYS:
            return [Command.LEAVE_BOOTH]
        return [KEYMAP[name].action] if name in KEYMAP else []


def _text_before_its_key(inputs: Iterable[Input]) -> list[Key | Text | Click]:
    """In this order, the T that starts teaching is not also typed into the name."""
    ordered: list[Key | Text | Click] = []
    previous = None
    for given in inputs:
        if isinstance(given, str):
            character = " " if given == "space" else given
            ordered += [Text(character), Key(given)] if len(character) == 1 else [Key(given)]
        elif isinstance(given, Text) and isinstance(previous, Key):
            ordered.insert(-1, given)
        else:
            ordered.append(given)
        previous = given
    return ordered
