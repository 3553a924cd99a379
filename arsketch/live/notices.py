"""The one passing message in the window's corner."""

from arsketch.errors import ArsketchError
from arsketch.io.console import console

NOTICE_S = 4.0


class Notices:
    def __init__(self) -> None:
        self.current: tuple[str, bool] | None = None  # its text, and whether it is a problem
        self._left_s = 0.0

    def tell(self, text: str, is_problem: bool = False, seconds: float | None = None) -> None:
        self.current, self._left_s = (text, is_problem), seconds or NOTICE_S * (2 if is_problem else 1)

    def announce(self, text: str, is_problem: bool = False) -> None:
        """On standard error too, where it stays."""
        console.print(text)
        self.tell(text, is_problem)

    def report(self, error: BaseException) -> None:
        """Say what went wrong, and go on."""
        known = isinstance(error, ArsketchError)
        self.announce(str(error) if known else f"That did not work ({type(error).__name__}: {error}). Try again.", True)

    def age(self, elapsed_s: float) -> None:
        self._left_s -= elapsed_s
        if self._left_s < 0:
            self.clear()

    def clear(self) -> None:
        self.current = None
