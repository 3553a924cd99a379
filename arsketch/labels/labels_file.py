"""The labels file, which holds the user's own words for categories and phrases."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path

from arsketch.io.text import read_text, refusal
from arsketch.labels import LABELS, label_key
from arsketch.labels.phrases import PHRASE_GROUPS

VERSION = 1
MAX_NAME_LENGTH, MAX_PHRASE_LENGTH = 100, 300
FIELD = re.compile(r"\{(\w+)\}")
_KIND = "a labels file"
_REMEDY = "Write one name a line, as in `cat = chat`. `arsketch labels` writes a file to fill in."
_SEPARATORS = "=\t;:,"  # spreadsheets save two columns with a tab, a semicolon or a comma
_MAX_LINE_LENGTH = 3 * MAX_PHRASE_LENGTH

cached_key = lru_cache(maxsize=2048)(label_key)  # every frame asks for the same few
_PHRASE_OF_KEY = {cached_key(phrase): phrase for phrases in PHRASE_GROUPS.values() for phrase in phrases}
KNOWN_KEYS = {*map(cached_key, LABELS), *_PHRASE_OF_KEY}


def read_labels_file(path: Path) -> dict[str, str]:
    """Each English name or phrase, as the file spells it, and the words for it."""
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
        if new and names.setdefault(cached_key(name), (name, new))[1] != new:
            raise refusal(path, _KIND, f"line {number} gives {name!r} a second name", "Keep one of them.")
        fields = FIELD.findall(_PHRASE_OF_KEY.get(cached_key(name), ""))
        if new and fields and set(FIELD.findall(new)) - set(fields):
            remedy = f"Leave {{{fields[0]}}} in English: the app fills it in."
            raise refusal(path, _KIND, f"line {number} has another word in braces than its phrase has", remedy)
    return dict(names.values())


def _english_is_second(pairs: list[tuple[str, str]]) -> bool:
    first, second = (sum(cached_key(name) in KNOWN_KEYS for name in column) for column in zip(*pairs, strict=True))
    return second > 2 * first + 1


def _separator(line: str, usual: str | None = None) -> str | None:
    """The mark between the line's two columns, either of which may hold other marks: `cat,chat: le félin`.

    The best mark follows a known name, or else is the file's `usual` one, or else comes first.
    """
    line = line[:_MAX_LINE_LENGTH]
    unquoted = re.sub(r'"[^"]*"', lambda quoted: " " * len(quoted[0]), line)

    def rank(mark: str) -> tuple[int, bool, int, bool, int]:
        position = unquoted.index(mark)
        known_length = len(key) if (key := cached_key(line[:position])) in KNOWN_KEYS else 0
        is_rare = mark == "\t" or (mark == "=" and " = " in unquoted)  # within a name
        return known_length * (mark == usual or is_rare), mark == usual, known_length, is_rare, -position

    return max((mark for mark in _SEPARATORS if mark in unquoted), key=rank, default=None)


def _pair(line: str, separator: str | None, number: int, path: Path) -> tuple[str, str]:
    limit = MAX_NAME_LENGTH
    if separator and len(line) <= _MAX_LINE_LENGTH and "\0" not in line:
        if separator in "=:" and line.partition(separator)[0].count('"') % 2 == 0:  # typed, so not quoted as CSV is
            cells = [cell.strip().strip('"') for cell in line.split(separator, 1)]
        else:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        name, new, *rest = [" ".join(cell.split()) for cell in [*cells, ""]]
        if any(rest):
            remedy = "Keep the English names and one translation, and put quotes round any that hold the separator."
            raise refusal(path, _KIND, f"line {number}, {line[:40]!r}, has more than two columns", remedy)
        if not _PHRASE_OF_KEY.keys().isdisjoint(map(cached_key, (name, new))):  # the English may be in either column
            limit = MAX_PHRASE_LENGTH
        if label_key(name) and len(new) <= limit:
            return name, new
    cause = f"line {number}, {line[:40]!r}, is not a name and its new name of up to {limit} letters"
    raise refusal(path, _KIND, cause, _REMEDY)


def labels_template(words_for: Callable[[str], str]) -> str:
    """A labels file with every phrase and category. `words_for` fills each line in, or leaves it empty."""
    lines = [
        f"# arsketch labels, version {VERSION}",
        "# Write your own word after each =, as in: cat = chat. What you leave empty stays in the app's language.",
        "# Leave words in {braces} as they are: the app fills them in.",
    ]
    written = set()
    groups: dict[str, Iterable[str]] = {**PHRASE_GROUPS, "categories": LABELS}
    for group, names in groups.items():
        lines += ["", f"# The {group}"]
        for name in names:
            if cached_key(name) not in written:  # two groups may have the same phrase
                written.add(cached_key(name))
                lines.append(f"{name} = {words_for(name)}")
    return "\n".join(lines) + "\n"
