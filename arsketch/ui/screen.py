"""What the window can show, as plain values."""

from dataclasses import dataclass

from arsketch.live.similar import Others

Keys = tuple[tuple[str, str], ...]  # (keys with a space between them, what they do)


@dataclass(frozen=True)
class Prompt:
    """What to do next. `key` is drawn as a key after the title, and `typed` as a field under it."""

    title: str
    detail: str = ""
    key: str = ""
    typed: str | None = None
    progress: tuple[int, int, int] | None = None  # done, needed, most


@dataclass(frozen=True)
class Verdict:
    """The model's name under a few leading words, and the guesses with their probabilities."""

    lead: str
    name: str
    guesses: tuple[tuple[str, float], ...] = ()
    choice: int | None = None
    unsure: bool = False
    footnote: str = ""


@dataclass(frozen=True)
class Screen:
    prompt: Prompt | None = None
    verdict: Verdict | None = None
    hunch: tuple[str, str] | None = None  # its leading words, and the name
    notice: tuple[str, bool] | None = None  # its text, and whether it is a problem
    keys: Keys = ()
    help: Keys = ()
    invitation: Prompt | None = None
    others: tuple[str, Others] | None = None  # under their heading
    clip_seconds: int | None = None
