"""A category that is being taught: its name as it is typed, then its drawings."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from arsketch.labels import canonical_label, label_key

if TYPE_CHECKING:
    from arsketch.drawing import Drawing

MIN_DRAWINGS, MAX_DRAWINGS = 3, 5
LONGEST_NAME = 30


@dataclass(eq=False)
class Lesson:
    name: str = ""
    named: bool = False
    drawings: list["Drawing"] = field(default_factory=list)

    def press(self, key: str) -> Literal["cancel", "quit", "add", "finish"] | None:
        """What the key asks of the app, if it is not for the lesson alone."""
        if key == "esc":
            return "cancel"
        if not self.named:
            self._type(key)
        elif key == "backspace":
            del self.drawings[-1:]
        elif key == "enter":
            return "finish" if len(self.drawings) >= MIN_DRAWINGS else None
        elif key in ("q", "space"):
            return "quit" if key == "q" else "add"
        return None

    def _type(self, key: str) -> None:
        if key == "enter" and label_key(self.name):
            self.name, self.named = canonical_label(self.name), True
        elif key == "backspace":
            self.name = self.name[:-1]
        elif key == "space" and self.name[-1:].strip():
            self._type(" ")
        elif len(key) == 1 and len(self.name) < LONGEST_NAME:
            self.name += key
