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
    moves: str | None
    forward: str
    react: str | None
    restless: bool
    make: Callable[[], Shape]


def recipe(
    label: str, motion: str = "still", main: str | None = None, turn: float = 0,
    moves: str | None = None, forward: str = "z", react: str | None = None, restless: bool = False,
) -> Callable[[Callable[[], Shape]], Recipe]:  # fmt: skip
    """`main` is the colour that a coloured-in drawing replaces; `turn` shows the model at its best.

    `moves` is its locomotion, if its limbs do not tell. `react` is one of `REACTIONS`, if the usual one does not fit.
    A `restless` model plays `move` even when it is idle.
    """
    if label not in LABELS or motion not in MOTIONS:
        raise ValueError(f"{label!r} must be in labels.txt, and {motion!r} one of {', '.join(MOTIONS)}.")
    return lambda make: Recipe(label, motion, main, turn, moves, forward, react, restless, make)
