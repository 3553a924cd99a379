"""The one message that the window shows for a few seconds."""

from enum import StrEnum

from arsketch.errors import ArsketchError
from arsketch.io.console import console
from arsketch.labels.phrases import Phrase
from arsketch.labels.translation import Translation
from arsketch.ui.screen import Message

NOTICE_S, ERROR_S = 4.0, 8.0


class Notices:
    """A phrase is translated. Any other error is technical English that may name a file, so `kids` do not see it."""

    def __init__(self, translation: Translation | None = None, kids: bool = False) -> None:
        self._translation, self._kids = translation or Translation(), kids
        self.current: Message | None = None
        self._remaining_s = 0.0

    def show(self, text: str, is_error: bool = False, seconds: float | None = None) -> None:
        if isinstance(text, StrEnum):
            text = self._translation(text)
        elif is_error:
            text = self._error_text(text)
        self.current = Message(text, is_error)
        self._remaining_s = seconds or (ERROR_S if is_error else NOTICE_S)

    def show_and_print(self, text: str, is_error: bool = False) -> None:
        """On standard error too, where it stays."""
        console.print(text)
        self.show(text, is_error)

    def report(self, error: BaseException) -> None:
        unexpected = f"That did not work ({type(error).__name__}: {error}). Try again."
        self.show_and_print(str(error) if isinstance(error, ArsketchError) else unexpected, is_error=True)

    def advance(self, elapsed_s: float) -> None:
        self._remaining_s -= elapsed_s
        if self._remaining_s < 0:
            self.clear()

    def clear(self) -> None:
        self.current = None

    def _error_text(self, cause: str) -> str:
        failed = self._translation(Phrase.FAILED)
        if self._kids:
            return f"{failed} {self._translation(Phrase.ASK_FOR_HELP)}"
        return cause if failed == Phrase.FAILED else f"{failed} {cause}"
