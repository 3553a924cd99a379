"""Users' text, such as a file's name, as the terminal is to show it: no control character in it may act."""

from collections.abc import Sequence
from typing import Any, TextIO

# C0, DEL, C1, and the marks that reverse the direction of the text after them.
_CONTROLS = (*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A))
_ESCAPES = {code: chr(code).encode("unicode_escape").decode() for code in _CONTROLS}
_ESCAPES_BUT_LAYOUT = {code: escape for code, escape in _ESCAPES.items() if chr(code) not in "\t\n"}


def escape_controls(text: str) -> str:
    r"""With each control character but tab and newline spelled out, as in `\x1b`."""
    return text.translate(_ESCAPES_BUT_LAYOUT)


def one_line(name: object) -> str:
    """With tabs and newlines spelled out too, for a name in a list of results."""
    return str(name).translate(_ESCAPES)


def some_of(names: Sequence[str], most: int = 10) -> str:
    """How many names there are, and the first few."""
    return f"{len(names):,} ({', '.join(map(one_line, names[:most]))}{', …' if len(names) > most else ''})"


def first_few(names: Sequence[str], most: int) -> str:
    """As in "a, b and 3 more"."""
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


class EscapingStream:
    """A text stream that passes all that is written through `escape_controls`."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        self.stream.write(escape_controls(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        if name == "buffer":  # Typer would write straight to it, on Windows and in ASCII locales
            raise AttributeError(name)
        return getattr(self.stream, name)


def unescaped(stream: Any) -> Any:
    """The stream behind an `EscapingStream`, for arsketch's own colours and progress bars."""
    return stream.stream if isinstance(stream, EscapingStream) else stream
