"""Where a model stands on the sheet."""

from dataclasses import dataclass

from arsketch.io.arguments import checked


@checked
@dataclass(frozen=True)
class Placement:
    """The drawing's centre (x, y) and upright size (w, h), the time its model appeared, and the user's adjustments."""

    center_mm: tuple[float, float]
    size_mm: tuple[float, float]
    born: float
    turn_deg: float = 0.0
    zoom: float = 1.0
