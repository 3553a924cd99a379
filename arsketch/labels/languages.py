"""The languages that are shipped, and which of them a user, a system or a browser asks for."""

import os
import re
import sys
from collections.abc import Iterable

from arsketch.errors import ArsketchError

LANGUAGES = {"en": "English", "de": "German", "es": "Spanish", "fr": "French", "pt": "Portuguese", "it": "Italian"}
DEFAULT_LANGUAGE = "en"


def parse_language(tag: str) -> str:
    """The shipped language of a tag or a locale's name, such as `DE`, `de-AT` or `pt_BR.UTF-8`."""
    if (code := _primary_subtag(tag)) not in LANGUAGES:
        shipped = ", ".join(f"{code} ({name})" for code, name in LANGUAGES.items())
        raise ArsketchError(
            f"There is no translation for the language {tag[:40]!r}. Choose one of {shipped}, "
            "or write your own with `arsketch labels`."
        )
    return code


def system_language() -> str:
    """The first of the user's languages that is shipped, or else English."""
    # SDL asks macOS and Windows for the display languages. On Linux it would ignore LC_ALL and LC_MESSAGES.
    if sys.platform == "linux" or os.environ.get("LANGUAGE"):
        values = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))  # gettext's order
        return _first_shipped(next(filter(None, values), "").split(":"))
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    return _first_shipped(locale["language"] for locale in pygame.system.get_pref_locales())


def negotiate_language(accept_language: str) -> str:
    """The shipped language that a browser's Accept-Language header ranks highest, or else English."""
    ranges = re.findall(r"([a-z][\w-]*)\s*(?:;\s*q=(\d(?:\.\d*)?))?", accept_language[:1000], re.IGNORECASE)
    ranked = sorted(((tag, float(quality or 1)) for tag, quality in ranges), key=lambda pair: -pair[1])
    return _first_shipped(tag for tag, quality in ranked if quality > 0)


def _first_shipped(tags: Iterable[str]) -> str:
    return next((code for code in map(_primary_subtag, tags) if code in LANGUAGES), DEFAULT_LANGUAGE)


def _primary_subtag(tag: str) -> str:
    return re.split(r"[-_.@]", tag.strip().lower())[0]
