"""The words to show for phrases and categories: a shipped language's, under the user's own from a labels file."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cache
from pathlib import Path

from arsketch.io.files import ASSETS, REINSTALL
from arsketch.io.text import read_text
from arsketch.labels import LABELS
from arsketch.labels.labels_file import FIELD, KNOWN_KEYS, cached_key, read_labels_file
from arsketch.labels.languages import DEFAULT_LANGUAGE, parse_language, system_language
from arsketch.labels.languages import LANGUAGES as LANGUAGES
from arsketch.labels.languages import negotiate_language as negotiate_language
from arsketch.labels.phrases import PHRASE_GROUPS, Phrase

CATEGORIES = "categories"
_GROUP_OF_ENUM = {phrases: group for group, phrases in PHRASE_GROUPS.items()}
# A file that lacks one of these phrases lends it the other's translation, so that the window stays in one language.
_FALLBACKS = {
    Phrase.DRAW_PICTURE: Phrase.DRAW,
    Phrase.DRAW_PICTURE_AND_PRESS: Phrase.DRAW_AND_PRESS,
    Phrase.SHOW_ANY: Phrase.SHOW,
    Phrase.SHOW_ANY_AND_PRESS: Phrase.SHOW,
    Phrase.SHOW_ANY_DETAIL: Phrase.SHOW_DETAIL,
    Phrase.SHOW_ANY_NOW: Phrase.SHOW_NOW,
    Phrase.SHOW_ANY_NOW_DETAIL: Phrase.SHOW_NOW_DETAIL,
    Phrase.BLANK_PAGE: Phrase.BLANK,
}


class Translation:
    """`names` are the user's own words, which overrule those of the shipped `language`."""

    def __init__(self, names: Mapping[str, str] | None = None, language: str = DEFAULT_LANGUAGE) -> None:
        self.language = language
        self._given = dict(names or {})
        self._names = {cached_key(name): new for name, new in self._given.items()}
        for phrase, fallback in _FALLBACKS.items():
            if cached_key(fallback) in self._names:
                self._names.setdefault(cached_key(phrase), self._names[cached_key(fallback)])

    def __call__(self, text: str, /, **fields: object) -> str:
        """A phrase with its fields filled in, or a label's word as it stands in a sentence or a file's name."""
        words = self._translated(text) or str(text)
        # Not str.format, which would fail on a brace in the user's own words.
        return FIELD.sub(lambda field: str(fields.get(field[1], field[0])), words) if fields else words

    def name(self, label: str) -> str:
        """What the screen calls a category: a child's word, with a capital."""
        english = _shipped(DEFAULT_LANGUAGE, CATEGORIES).get(cached_key(label)) if label in LABELS else None
        return capitalized(self._translated(label) or english or label)

    @property
    def letters(self) -> set[str]:
        """Those of the user's own words. The built-in font has all that the shipped languages need."""
        return set("".join(self._names.values()))

    def unknown_names(self, labels: Iterable[str]) -> list[str]:
        """The names in the file that are neither phrases, nor built in, nor among `labels`."""
        known = KNOWN_KEYS | set(map(cached_key, labels))
        return [name for name in self._given if cached_key(name) not in known]

    def _translated(self, text: str) -> str | None:
        key = cached_key(text)
        if key in self._names or self.language == DEFAULT_LANGUAGE:
            return self._names.get(key)
        return _shipped(self.language, _GROUP_OF_ENUM[type(text)] if isinstance(text, StrEnum) else CATEGORIES).get(key)


def load_translation(language: str | None, labels: Path | None = None) -> Translation:
    """With no `language`, it is the system's."""
    code = parse_language(language) if language else system_language()
    return Translation(read_labels_file(labels) if labels else None, code)


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].title() + text[1:]


def shipped_file(language: str, group: str) -> Path:
    return ASSETS / "languages" / language / f"{group}.txt"


@cache
def _shipped(language: str, group: str) -> dict[str, str]:
    """These are labels files in the plainest form, so start-up need not wait for the search for their separator."""
    lines = read_text(shipped_file(language, group), "a translation", REINSTALL).splitlines()
    pairs = (line.partition(" = ") for line in lines if not line.startswith("#"))
    return {cached_key(english): words for english, _, words in pairs}
