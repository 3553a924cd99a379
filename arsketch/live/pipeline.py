"""Read, recognise, and choose a model. These functions are slow, and run on the engine's worker.

Each recognises a drawing at most once. Those that read the sheet return a result for each thing on it.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.live.auto_capture.change_detection import NEW_COLOR_MM2, SLACK_MM
from arsketch.live.engine import Engine
from arsketch.scene import Inflation, Result

if TYPE_CHECKING:
    from arsketch.drawing import Drawing
    from arsketch.drawing.rectify import PosedFrame
    from arsketch.recognition import Recognition

PEOPLE = {"person", "person sitting", "person walking"}  # a child's own figure is better than a stock one
SAME_PLACE_MM = 8.0
NEW_INK_MM2 = 6.0


def recognize_sheet(engine: Engine, frames: Sequence["PosedFrame"]) -> list[Result]:
    drawing = engine.read(frames)
    return [_recognize(engine, drawing)] if drawing else []


def recognize_if_changed(engine: Engine, frames: Sequence["PosedFrame"], known: Result | None) -> list[Result]:
    """No results either if what has changed is no part of the drawing, such as a name in the corner."""
    drawing = engine.read(frames)
    changed = drawing and (known is None or _has_new_ink(drawing, known.drawing))
    return [_recognize(engine, drawing)] if drawing and changed else []


def inflate_sheet(engine: Engine, frames: Sequence["PosedFrame"], known: Result | None) -> list[Result]:
    drawing = engine.read(frames)
    if drawing is None:
        return []
    # The recognition says which way is up. One of the same drawing is reused, since it takes longer than inflating.
    earlier = known.recognition if known and _is_same(drawing, known.drawing) else None
    return [_inflated(engine, drawing, earlier or engine.recognize(drawing), None, Inflation.REQUESTED)]


def with_model(engine: Engine, drawing: "Drawing", recognition: "Recognition | None", category: str) -> Result:
    """The category's model, or the drawing itself if there is none."""
    warning = None
    try:
        if model := engine.find_model(category, drawing):
            return Result(drawing, recognition, category, model)
    except ArsketchError as error:
        warning = str(error)
    except Exception as error:  # the visitor still gets something to look at
        warning = f"The model for {category} would not load ({type(error).__name__}: {error}). Check its file."
    return replace(_inflated(engine, drawing, recognition, category, Inflation.NO_MODEL), warning=warning)


def teach(engine: Engine, category: str, examples: Sequence["Drawing"]) -> list[Result]:
    """Store the category, and show it on its last example, if it has any."""
    engine.teach(category, examples)
    return [with_model(engine, drawing, None, category) for drawing in examples[-1:]]


def quick_guess(engine: Engine, frames: Sequence["PosedFrame"]) -> str | None:
    guesses = engine.recognize(engine.read(frames), quick=True).guesses
    return guesses[0].label if guesses else None


def _recognize(engine: Engine, drawing: "Drawing") -> Result:
    recognition = engine.recognize(drawing)
    best, cautious = recognition.guesses[0].label, not engine.always_names
    if cautious and recognition.status == "unsure":
        return _inflated(engine, drawing, recognition, None, Inflation.UNSURE)
    if engine.settings.prefer_drawing or (cautious and best in PEOPLE):
        return _inflated(engine, drawing, recognition, best, Inflation.PREFERRED)
    return with_model(engine, drawing, recognition, best)


def _inflated(
    engine: Engine, drawing: "Drawing", recognition: "Recognition | None", category: str | None, reason: Inflation
) -> Result:
    quarter_turns = (recognition or engine.recognize(drawing)).quarter_turns
    return Result(drawing, recognition, category, engine.inflate(drawing, quarter_turns), reason)


def _is_same(drawing: "Drawing", known: "Drawing") -> bool:
    boxes = [[one.center_mm, one.size_mm] for one in (drawing, known)]
    return np.allclose(boxes[0], boxes[1], atol=SAME_PLACE_MM) and not _has_new_ink(drawing, known)


def _has_new_ink(drawing: "Drawing", known: "Drawing") -> bool:
    from arsketch.drawing.imageops import dilate, erode

    px_per_mm = drawing.px_per_mm
    strokes = np.count_nonzero(drawing.ink & ~dilate(known.ink, SLACK_MM * px_per_mm))
    # Lines are eroded away first, since their width changes with the focus and the light.
    coloring = np.subtract(*(np.count_nonzero(erode(one.ink, 2 * px_per_mm)) for one in (drawing, known)))
    return bool(strokes >= NEW_INK_MM2 * px_per_mm**2 or coloring >= NEW_COLOR_MM2 * px_per_mm**2)
