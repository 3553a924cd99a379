"""Keeps a stream's password out of sight. Cameras take one before the host, in the path and in the query."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TextIO

_PLAIN_URL = re.compile(r"(\w+://)(?:[^/?#]*@)?((?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d+)?)(?:[/?#][^@]*)?")


def url_host(url: str) -> str | None:
    """The scheme, host and port; None if they cannot be told from a password."""
    plain = _PLAIN_URL.fullmatch(url)
    return plain[1] + plain[2] if plain else None


def safe_name(path: Path | str) -> str:
    """How to name a missing file: a URL that lost its "://" may still hold a password."""
    return "by that name" if re.search(r":.*@|\?.*=", str(path)) else str(path)


class WithoutPasswords:
    """A text stream that shortens the URLs among a command's arguments, which a wrong call's message would quote."""

    def __init__(self, stream: TextIO, arguments: Iterable[str]) -> None:
        self._stream = stream
        urls = [found[0] for argument in arguments if (found := re.search(r"\w+://.+", argument))]
        self._shown = {
            spelling: url_host(url) or "(the address)"
            for url in sorted(urls, key=len, reverse=True)
            for spelling in (url, repr(url)[1:-1], str(Path(url)))
        }

    def write(self, text: str) -> int:
        for secret, shown in self._shown.items():
            text = text.replace(secret, shown)
        return self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
