"""Messages and progress bars, all on standard error."""

from collections.abc import Iterable
from typing import IO, Any, TypeVar

from rich.console import Console
from rich.markup import escape
from rich.progress import track
from rich.text import Text

from arsketch.io.terminal import escape_controls, one_line, unescaped

T = TypeVar("T")


class _EscapingConsole(Console):
    """Escapes the text that it is given, and writes its own control codes past the command's `EscapingStream`."""

    @property  # type: ignore[misc]
    def file(self) -> IO[str]:
        return unescaped(super().file)

    def render_str(self, text: str, **options: Any) -> Text:
        return super().render_str(escape_controls(text), **options)


# Markup is off because messages quote users' file names.
console = _EscapingConsole(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def progress(items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    return track(items, escape(one_line(description)), total=total, console=console)
