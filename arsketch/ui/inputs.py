"""What a user does at a window, as plain values. A frontend passes them to `App.step` in the order they happened."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Key:
    """A key went down. `name` is the same on every keyboard layout, such as "q" or "space". It types nothing."""

    name: str


@dataclass(frozen=True)
class Text:
    """Characters were typed, in any script. They follow the `Key` that typed them, if there was one."""

    text: str


@dataclass(frozen=True)
class Click:
    """A click or tap, in the pixels of the picture that was shown."""

    x: float
    y: float


# A plain string is a key's name that also types its own character, for `--press` and for OpenCV's window.
Input = str | Key | Text | Click
