"""Read, recognise, and choose a model. These functions are slow, and run on the engine's worker.

Each recognises a drawing at most once. Those that read the sheet yield a result for each thing on it, as soon as it
is ready. They are given the `known` results, which are those in the scene.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from arsketch.errors import ArsketchError
from arsketch.live.engine import Engine
from arsketch.scene import MIN_OVERLAP, Inflation, Result, overlap

if TYPE_CHECKING:
    from arsketch.drawing import Drawing
    from arsketch.drawing.rectify import PosedFrame
    from arsketch.recognition import Recognition

PEOPLE = {"person", "person sitting", "person walking"}  # a child's own figure is better than a stock one


def recognize_sheet(
    engine: Engine, frames: Sequence["PosedFrame"], known: Sequence[Result], hands_free: bool = False
) -> Iterator[Result]:
    """A thing that has not changed is yielded as its known result. One that was drawn over keeps its correction."""
    for drawing, recognition in _find(engine, frames, known, hands_free):
        if unchanged := next((one for one in known if one.drawing is drawing), None):
            yield unchanged
            continue
        corrected = (one for one in known if one.corrected and overlap(drawing, one.drawing) >= MIN_OVERLAP)
        if earlier := next((one for one in corrected if engine.is_drawn_over(drawing, one.drawing)), None):
            yield correction(engine, drawing, recognition, earlier.category)
        else:
            yield best_result(engine, drawing, recognition)


def inflate_sheet(engine: Engine, frames: Sequence["PosedFrame"], known: Sequence[Result]) -> Iterator[Result]:
    for drawing, recognition in _find(engine, frames, known):
        yield correction(engine, drawing, recognition, None)


def correction(engine: Engine, drawing: "Drawing", recognition: "Recognition | None", category: str | None) -> Result:
    """What the user chose to see: the category's model or, with None, the drawing itself."""
    if category is None:
        return replace(_inflated(engine, drawing, recognition, None, Inflation.REQUESTED), corrected=True)
    return replace(_with_model(engine, drawing, recognition, category), corrected=True)


def teach(engine: Engine, category: str, examples: Sequence["Drawing"]) -> list[Result]:
    """Store the category, and show it on its last example, if it has any."""
    engine.teach(category, examples)
    return [_with_model(engine, drawing, None, category) for drawing in examples[-1:]]


def quick_guess(engine: Engine, frames: Sequence["PosedFrame"]) -> str | None:
    return engine.quick_guess(engine.read(frames, bool(engine.settings.auto)))


def _find(
    engine: Engine, frames: Sequence["PosedFrame"], known: Sequence[Result], hands_free: bool = False
) -> Iterator[tuple["Drawing", "Recognition"]]:
    if drawing := engine.read(frames, hands_free):
        yield from engine.find_objects(drawing, [(one.drawing, one.recognition) for one in known if one.recognition])


def best_result(engine: Engine, drawing: "Drawing", recognition: "Recognition") -> Result:
    best, cautious = recognition.guesses[0].label, not engine.always_names
    if cautious and recognition.status == "unsure":
        return _inflated(engine, drawing, recognition, None, Inflation.UNSURE)
    if engine.settings.prefer_drawing or (cautious and best in PEOPLE):
        return _inflated(engine, drawing, recognition, best, Inflation.PREFERRED)
    return _with_model(engine, drawing, recognition, best)


def _with_model(engine: Engine, drawing: "Drawing", recognition: "Recognition | None", category: str) -> Result:
    """The category's model, or the drawing itself if there is none."""
    warning = None
    try:
        if model := engine.find_model(category, drawing):
            flipped = engine.faces_other_way(drawing, recognition.quarter_turns if recognition else 0, model)
            return Result(drawing, recognition, category, model, flipped=flipped)
    except ArsketchError as error:
        warning = str(error)
    except Exception as error:  # the visitor still gets something to look at
        warning = f"The model for {category} would not load ({type(error).__name__}: {error}). Check its file."
    return replace(_inflated(engine, drawing, recognition, category, Inflation.NO_MODEL), warning=warning)


def _inflated(
    engine: Engine, drawing: "Drawing", recognition: "Recognition | None", category: str | None, reason: Inflation
) -> Result:
    from arsketch.models.inflation import category_hint

    seen = recognition or engine.recognize(drawing)
    hint = category or (category_hint(seen.guesses, seen.status == "ok") if seen.guesses else None)
    return Result(drawing, recognition, category, engine.inflate(drawing, seen.quarter_turns, hint), reason)
