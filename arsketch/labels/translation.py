"""The labels file, which renames categories, and the window's main phrases, into another language."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import lru_cache
from pathlib import Path

from arsketch.io.text import read_text, refusal
from arsketch.labels import LABELS, label_key

VERSION = 1
MAX_NAME_LENGTH = 100
_KIND = "a labels file"
_REMEDY = "Write one name a line, as in `cat = chat`. `arsketch labels` writes a file to fill in."
_SEPARATORS = "=\t;:,"  # spreadsheets save two columns with a tab, a semicolon or a comma
_MAX_LINE_LENGTH = 4 * MAX_NAME_LENGTH


class Phrase(StrEnum):
    """What a child has to read. Users' labels files are keyed by these words, so they must not change."""

    INVITE = "Draw something!"
    INVITE_NEXT = "Who is next?"
    INVITE_DETAIL = "Show me your sheet and watch it come to life"
    SHOW = "Show the sheet"
    DRAW = "Draw one thing inside the frame"
    DRAW_AND_PRESS = "Draw something, then press"
    DRAW_PICTURE = "Draw a picture inside the frame"
    DRAW_PICTURE_AND_PRESS = "Draw a picture, then press"
    PRESS = "Press"
    LIFT_HAND = "Finished? Take your hand away"
    SHOW_ALL = "Show the whole drawing"
    HOLD = "Hold it still"
    LOOKING = "Looking…"
    BLANK = "The sheet looks blank. Draw inside the frame, with a dark pen if the light is poor."
    RUNNING_GUESS = "Could be…"
    SURE = "I see"
    UNSURE = "Not sure. Maybe…"
    CHOSEN = "You chose"
    OWN_LEAD = "All your own"
    OWN = "Your drawing"
    OTHERS = "How others drew it"
    ALIKE = "Drawings like yours"


_key = lru_cache(maxsize=512)(label_key)  # every frame asks for the same few
# A file that lacks one of these phrases lends it the other's translation, so that the window stays in one language.
_FALLBACKS = {Phrase.DRAW_PICTURE: Phrase.DRAW, Phrase.DRAW_PICTURE_AND_PRESS: Phrase.DRAW_AND_PRESS}
_KNOWN_KEYS = {label_key(name) for name in (*LABELS, *Phrase)}


class Translation:
    """Call it with a label or a phrase for what the window shows in its place."""

    def __init__(self, names: Mapping[str, str] | None = None) -> None:
        self._given = dict(names or {})
        self._names = {_key(name): new for name, new in self._given.items()}
        for phrase, fallback in _FALLBACKS.items():
            if _key(fallback) in self._names:
                self._names.setdefault(_key(phrase), self._names[_key(fallback)])

    def __call__(self, text: str) -> str:
        return self._names.get(_key(text), text) if self._names else text

    @property
    def letters(self) -> set[str]:
        return set("".join(self._names.values()))

    def unknown_names(self, labels: Iterable[str]) -> list[str]:
        """The names in the file that are neither phrases, nor built in, nor among `labels`."""
        known = _KNOWN_KEYS | set(map(_key, labels))
        return [name for name in self._given if _key(name) not in known]


def read_translation(path: Path) -> Translation:
    names: dict[str, tuple[str, str]] = {}
    text = unicodedata.normalize("NFC", read_text(path, _KIND, _REMEDY))  # macOS may store é as e and an accent
    if (version := re.search(r"^\W*arsketch labels, version (\d{1,9})", text)) and int(version[1]) > VERSION:
        raise refusal(path, _KIND, "it is from a newer arsketch", "Upgrade arsketch.")
    lines = {
        number: line
        for number, line in enumerate(text.splitlines(), 1)
        if any(map(str.isalnum, line)) and not line.lstrip(' \t"').startswith("#")
    }
    if not lines:
        raise refusal(path, _KIND, "it has no names in it", _REMEDY)
    [(usual, _)] = Counter(map(_separator, lines.values())).most_common(1)
    pairs = {number: _pair(line, _separator(line, usual), number, path) for number, line in lines.items()}
    if usual != "=" and _english_is_second(list(pairs.values())):
        pairs = {number: (second, first) for number, (first, second) in pairs.items() if second}
    for number, (name, new) in pairs.items():
        if new and names.setdefault(_key(name), (name, new))[1] != new:
            raise refusal(path, _KIND, f"line {number} gives {name!r} a second name", "Keep one of them.")
    return Translation(dict(names.values()))


def _english_is_second(pairs: list[tuple[str, str]]) -> bool:
    first, second = (sum(_key(name) in _KNOWN_KEYS for name in column) for column in zip(*pairs, strict=True))
    return second > 2 * first + 1


def _separator(line: str, usual: str | None = None) -> str | None:
    """The mark between the line's two columns, either of which may hold other marks: `cat,chat: le félin`.

    The best mark follows a known name, or else is the file's `usual` one, or else comes first.
    """
    line = line[:_MAX_LINE_LENGTH]
    unquoted = re.sub(r'"[^"]*"', lambda quoted: " " * len(quoted[0]), line)

    def rank(mark: str) -> tuple[int, bool, int, bool, int]:
        position = unquoted.index(mark)
        known_length = len(key) if (key := _key(line[:position])) in _KNOWN_KEYS else 0
        is_rare = mark == "\t" or (mark == "=" and " = " in unquoted)  # within a name
        return known_length * (mark == usual or is_rare), mark == usual, known_length, is_rare, -position

    return max((mark for mark in _SEPARATORS if mark in unquoted), key=rank, default=None)


def _pair(line: str, separator: str | None, number: int, path: Path) -> tuple[str, str]:
    if separator and len(line) <= _MAX_LINE_LENGTH and "\0" not in line:
        if separator in "=:" and line.partition(separator)[0].count('"') % 2 == 0:  # typed, so not quoted as CSV is
            cells = [cell.strip().strip('"') for cell in line.split(separator, 1)]
        else:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        name, new, *rest = [" ".join(cell.split()) for cell in [*cells, ""]]
        if any(rest):
            remedy = "Keep the English names and one translation, and put quotes round any that hold the separator."
            raise refusal(path, _KIND, f"line {number}, {line[:40]!r}, has more than two columns", remedy)
        if label_key(name) and len(new) <= MAX_NAME_LENGTH:
            return name, new
    cause = f"line {number}, {line[:40]!r}, is not a name and its new name of up to {MAX_NAME_LENGTH} letters"
    raise refusal(path, _KIND, cause, _REMEDY)


def labels_template(labels: Iterable[str]) -> str:
    """A labels file with nothing renamed yet."""
    lines = [
        f"# arsketch labels, version {VERSION}",
        "# Write your own word after each =, as in: cat = chat. What you leave empty stays in English.",
        "",
        "# What the window says",
        *(f"{phrase} = " for phrase in Phrase),
        "",
        "# Categories",
        *(f"{label} = " for label in labels),
    ]
    return "\n".join(lines) + "\n"
