"""The model that stands on a drawing, what is known of it, and how the keys have turned and resized it."""

import math
from typing import TYPE_CHECKING

from arsketch.live.engine import ChosenModel
from arsketch.live.similar import Others

if TYPE_CHECKING:
    from arsketch.animation import Placement
    from arsketch.drawing import Drawing
    from arsketch.recognition import Recognition

TURN_DEG = 30.0
ZOOM = 1.2
MAX_ZOOM_STEPS = 6
EASE_S = 0.08

_TURNS = {"left": -1, "right": 1}
_ZOOMS = {"up": 1, "+": 1, "=": 1, "down": -1, "-": -1}


class Stand:
    def __init__(self, drawing: "Drawing | None" = None, recognition: "Recognition | None" = None) -> None:
        self.drawing = drawing
        self.recognition = recognition
        self.exhibit: ChosenModel | None = None
        self.choice: int | None = None  # which of the guesses is shown
        self.others: Others | None = None
        self._born = 0.0
        self._turn_steps = self._zoom_steps = 0
        self._turned = self._zoomed = 0.0  # the steps, as far as the model has followed them

    def show(self, exhibit: ChosenModel, time: float, choice: int | None = None) -> None:
        self.exhibit, self._born, self.choice = exhibit, time, choice

    def appeared_at(self, time: float) -> bool:
        return self.exhibit is not None and self._born == time

    def press(self, key: str) -> None:
        self._turn_steps += _TURNS.get(key, 0)
        self._zoom_steps = max(-MAX_ZOOM_STEPS, min(self._zoom_steps + _ZOOMS.get(key, 0), MAX_ZOOM_STEPS))

    def ease(self, elapsed_s: float) -> None:
        share = 1 - math.exp(-max(elapsed_s, 0) / EASE_S)
        self._turned += share * (self._turn_steps - self._turned)
        self._zoomed += share * (self._zoom_steps - self._zoomed)

    @property
    def placement(self) -> "Placement":
        from arsketch.animation import Placement

        assert self.drawing is not None
        return Placement(
            self.drawing.center_mm,
            self.drawing.size_mm,
            self._born,
            turn_deg=TURN_DEG * self._turned,
            zoom=ZOOM**self._zoomed,
        )
