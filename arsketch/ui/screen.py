"""What the window can show, as plain values."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

KeyHints = tuple[tuple[str, str], ...]  # (keys with a space between them, what they do)


class Message(NamedTuple):
    text: str
    is_error: bool = False


@dataclass(frozen=True)
class Prompt:
    """What to do next. `key` is drawn as a key after the title, and `typed` as a text field under it."""

    title: str
    detail: str = ""
    key: str = ""
    typed: str | None = None
    progress: tuple[int, int, int] | None = None  # done, needed, maximum


@dataclass(frozen=True)
class ResultCard:
    """The model's name under a heading, and the guesses with their probabilities. `choice` is the one that is shown."""

    heading: str
    name: str
    guesses: tuple[tuple[str, float], ...] = ()
    choice: int | None = None
    unsure: bool = False
    footnote: str = ""
    percentages: bool = True  # without them, only a bar shows how likely a guess is


@dataclass(frozen=True)
class NameTag:
    """A name to show beside an object's model."""

    object_id: int
    name: str
    selected: bool = False


@dataclass(frozen=True, eq=False)
class SimilarSketches:
    """`pictures` are (h, w, 3) uint8 RGB. With `same_label`, all of them are filed under the model's label."""

    pictures: list[np.ndarray]
    same_label: bool


@dataclass(frozen=True)
class Screen:
    prompt: Prompt | None = None
    result: ResultCard | None = None
    running_guess: tuple[str, str] | None = None  # its heading, and the name
    notice: Message | None = None
    hints: KeyHints = ()
    help: KeyHints = ()
    invitation: Prompt | None = None
    similar: tuple[str, SimilarSketches] | None = None  # under their heading
    clip_seconds: int | None = None
    names: tuple[NameTag, ...] = ()
