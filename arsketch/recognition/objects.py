"""The things that are drawn on a page, each with its recognition."""

from collections.abc import Iterable, Iterator

import numpy as np

from arsketch.drawing import Drawing
from arsketch.drawing.imageops import dilate, erode
from arsketch.io.arguments import checked
from arsketch.recognition.recognizer import Recognition, Recognizer

Found = tuple[Drawing, Recognition]

SLACK_MM = 3.0  # a curled page shifts its marks by this much as it turns
CHANGED_LINES_MM2 = 6.0
CHANGED_COLORING_MM2 = 200.0


@checked
def find_objects(recognizer: Recognizer, drawing: Drawing | None, known: Iterable[Found] = ()) -> Iterator[Found]:
    """Yield each thing on the drawing's page as soon as it is recognised, the main one first.

    All the drawings share the page and its frame. `known` holds pairs from an earlier reading of the page: a thing
    whose ink has not changed is yielded as that very pair, and is not recognised again. A recogniser that
    `always_names` gets the drawing as one thing.
    """
    if drawing is not None:
        unchanged = next((pair for pair in known if has_same_ink(drawing, pair[0])), None)
        yield unchanged or (drawing, recognizer.recognize(drawing))


def has_same_ink(drawing: Drawing, earlier: Drawing) -> bool:
    """Whether nothing was added, rubbed out or coloured in between two readings."""
    if drawing.ink.shape != earlier.ink.shape:
        return False
    slack, px_per_mm2 = SLACK_MM * drawing.px_per_mm, drawing.px_per_mm**2
    added = np.count_nonzero(drawing.ink & ~dilate(earlier.ink, slack))
    # More must go than come, since a speck of noise is often missing from the next reading.
    removed = np.count_nonzero(earlier.ink & ~dilate(drawing.ink, slack))
    # Lines are eroded away first, since their width changes with the focus and the light.
    now, before = (np.count_nonzero(erode(one.ink, 2 * one.px_per_mm)) for one in (drawing, earlier))
    coloring = now - before
    return bool(
        max(added, removed / 4) < CHANGED_LINES_MM2 * px_per_mm2 and coloring < CHANGED_COLORING_MM2 * px_per_mm2
    )
