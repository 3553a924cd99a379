"""A category that is being taught: its name as it is typed, then its drawings."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from arsketch.labels import canonical_label, label_key

if TYPE_CHECKING:
    from arsketch.drawing import Drawing

FEWEST_DRAWINGS, MOST_DRAWINGS = 3, 5
LONGEST_NAME = 30


@dataclass(eq=False)
class Lesson:
    name: str = ""
    named: bool = False
    drawings: list["Drawing"] = field(default_factory=list)

    def type_key(self, key: str) -> None:
        if key == "enter" and label_key(self.name):
            self.name, self.named = canonical_label(self.name), True
        elif key == "backspace":
            self.name = self.name[:-1]
        elif key == "space" and self.name[-1:].strip():
            self.type_key(" ")
        elif len(key) == 1 and len(self.name) < LONGEST_NAME:
            self.name += key
