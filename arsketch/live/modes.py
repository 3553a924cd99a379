"""A session is in exactly one of these modes, which decides what its actions mean."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from arsketch.drawing import Drawing

MIN_EXAMPLES, MAX_EXAMPLES = 3, 5
MAX_NAME_LENGTH = 30


@dataclass(frozen=True)
class Viewing:
    """The usual mode: drawings are recognised, and their models shown."""


@dataclass(frozen=True)
class Help:
    """The list of keys is shown."""

    opened_at: float


@dataclass(frozen=True)
class Naming:
    """The name of a new category is being typed."""

    name: str = ""

    def typed(self, text: str) -> "Naming":
        name = self.name
        for character in filter(str.isprintable, text):
            if character != " " or name[-1:].strip():
                name += character
        return Naming(name[:MAX_NAME_LENGTH])


@dataclass(frozen=True)
class Teaching:
    """Example drawings of a new category are being collected. A word that the recogniser knows needs none."""

    name: str
    word_is_known: bool
    examples: tuple["Drawing", ...] = ()
    page_id: int = 0  # of the page that the last example was read from

    @property
    def needed(self) -> int:
        return 0 if self.word_is_known else MIN_EXAMPLES

    @property
    def can_finish(self) -> bool:
        return len(self.examples) >= self.needed


@dataclass(frozen=True)
class Quitting:
    """The user has asked to leave."""


Mode = Viewing | Help | Naming | Teaching | Quitting
