"""What a look at the sheet finds. These run on the worker."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from arsketch.live.auto_capture.change_detection import NEW_COLOR_MM2, SLACK_MM
from arsketch.live.engine import ChosenModel, Engine
from arsketch.live.frame_history import View

if TYPE_CHECKING:
    from arsketch.drawing import Drawing
    from arsketch.recognition import Recognition

SAME_PLACE_MM = 8.0
NEW_INK_MM2 = 6.0


@dataclass(frozen=True, eq=False)
class Finding:
    drawing: "Drawing"
    exhibit: ChosenModel
    recognition: "Recognition | None" = None


def named(engine: Engine, views: list[View]) -> Finding | None:
    """The drawing with its name and model, or None for a blank sheet."""
    drawing = engine.read(views)
    return None if drawing is None else _name(engine, drawing)


def named_if_new(engine: Engine, views: list[View], known: "Drawing | None") -> Finding | None:
    """None also if all that has changed is no part of the drawing, such as a name in the corner."""
    drawing = engine.read(views)
    return _name(engine, drawing) if drawing and (known is None or _has_new_ink(drawing, known)) else None


def _name(engine: Engine, drawing: "Drawing") -> Finding:
    recognition = engine.recognize(drawing)
    return Finding(drawing, engine.exhibit(recognition.guesses[0].label, drawing), recognition)


def inflated(engine: Engine, views: list[View]) -> Finding | None:
    drawing = engine.read(views)
    return None if drawing is None else Finding(drawing, engine.inflate(drawing))


def same_place(one: "Drawing", other: "Drawing | None") -> bool:
    return other is not None and np.allclose(
        [one.center_mm, one.size_mm], [other.center_mm, other.size_mm], atol=SAME_PLACE_MM
    )


def _has_new_ink(drawing: "Drawing", known: "Drawing") -> bool:
    from arsketch.drawing.imageops import dilate

    mm = drawing.px_per_mm
    strokes = np.count_nonzero(drawing.ink & ~dilate(known.ink, SLACK_MM * mm))
    coloring = np.count_nonzero(drawing.ink) - np.count_nonzero(known.ink)
    return bool(strokes >= NEW_INK_MM2 * mm**2 or coloring >= NEW_COLOR_MM2 * mm**2)
