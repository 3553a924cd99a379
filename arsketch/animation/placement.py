"""Where a thing was drawn, and where its model stands."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from arsketch.io.arguments import checked

if TYPE_CHECKING:
    from arsketch.models import Model

MIN_SIDE_MM, MAX_SIDE_MM = 30.0, 150.0  # of a lone model's longest side, before zoom
MAX_PLAIN_SIDE_MM = 225.0  # in the same proportion to the room for drawing
MAX_DIAGONAL = 1.42  # in drawing lengths: a cube as long as its drawing would look far larger


@checked
@dataclass(frozen=True)
class Placement:
    """The drawing's centre (x, y) and upright size (w, h), the time its model appeared, and the user's adjustments.

    `quarter_turns` anticlockwise bring the drawing upright. `flipped` says whether it faces the other way from the
    model, and is None if it faces neither way. A thing that `can_float` does so if it is drawn above the others.
    """

    center_mm: tuple[float, float]
    size_mm: tuple[float, float]
    born: float
    turn_deg: float = 0.0
    zoom: float = 1.0
    quarter_turns: int = 0
    flipped: bool | None = None
    can_float: bool = False
    max_side_mm: float = MAX_SIDE_MM

    @property
    def feet_mm(self) -> tuple[float, float]:
        """The middle of the drawing's lower edge."""
        (x, y), angle, half = self.center_mm, math.pi / 2 * self.quarter_turns, self.size_mm[1] / 2
        return x - half * math.sin(angle), y - half * math.cos(angle)


class Stance(NamedTuple):
    """A model's home on the sheet, and the length of its longest side before zoom.

    `anchor` is the share of its height that stays over (x, y) as it leans: 0 for its feet, and 0.5 for its middle.
    """

    x_mm: float
    y_mm: float
    side_mm: float
    anchor: float = 0.5
    altitude_mm: float = 0.0


def lone_stance(model: "Model", placement: Placement) -> Stance:
    """As long as the drawing, and over its middle. The drawing itself stands where its feet were drawn."""
    side_mm = min(max(*placement.size_mm, MIN_SIDE_MM), placement.max_side_mm)
    side_mm *= min(1, MAX_DIAGONAL / math.hypot(*model.extent))
    return Stance(*placement.feet_mm, side_mm, anchor=0) if model.is_drawing else Stance(*placement.center_mm, side_mm)
