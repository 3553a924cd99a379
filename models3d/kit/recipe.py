"""How a function becomes the recipe of a category."""

from collections.abc import Callable
from dataclasses import dataclass

from arsketch.labels import LABELS
from arsketch.models.model import MOTIONS
from models3d.kit.shape import Shape


@dataclass(frozen=True)
class Recipe:
    label: str
    motion: str
    main_color: str | None
    turn_deg: float
    make: Callable[[], Shape]


def recipe(
    label: str, motion: str = "still", main: str | None = None, turn: float = 0
) -> Callable[[Callable[[], Shape]], Recipe]:
    """`main` is the colour that a coloured-in drawing replaces; `turn` shows the model at its best."""
    if label not in LABELS or motion not in MOTIONS:
        raise ValueError(f"{label!r} must be in labels.txt, and {motion!r} one of {', '.join(MOTIONS)}.")
    return lambda make: Recipe(label, motion, main, turn, make)
