"""What a look at the sheet finds. These run on the worker."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import cv2
import numpy as np

from arsketch.live.glance import SLACK_MM
from arsketch.live.studio import Exhibit, Studio
from arsketch.live.views import View

if TYPE_CHECKING:
    from arsketch.drawing import Drawing
    from arsketch.recognition import Recognition

SAME_PLACE_MM = 8.0
NEW_INK_MM2 = 6.0


@dataclass(frozen=True, eq=False)
class Finding:
    drawing: "Drawing"
    exhibit: Exhibit | None = None  # None: it is the drawing that was already known
    recognition: "Recognition | None" = None


def named(studio: Studio, views: list[View], known: "Drawing | None" = None) -> Finding | None:
    """The drawing with its name and model, or None for a blank sheet."""
    drawing = studio.read(views)
    if drawing is None:
        return None
    if known and not _has_new_ink(drawing, known):  # a pen was put down, or a name written in the corner
        return Finding(drawing)
    recognition = studio.recognize(drawing)
    return Finding(drawing, studio.exhibit(recognition.guesses[0].label, drawing), recognition)


def inflated(studio: Studio, views: list[View]) -> Finding | None:
    drawing = studio.read(views)
    return None if drawing is None else Finding(drawing, studio.inflate(drawing))


def same_place(one: "Drawing", other: "Drawing | None") -> bool:
    return other is not None and np.allclose(
        [one.center_mm, one.size_mm], [other.center_mm, other.size_mm], atol=SAME_PLACE_MM
    )


def _has_new_ink(drawing: "Drawing", known: "Drawing") -> bool:
    away_mm = cv2.distanceTransform((~known.ink).view(np.uint8), cv2.DIST_L2, 3) / known.px_per_mm
    if np.count_nonzero(away_mm[drawing.ink] > SLACK_MM) > NEW_INK_MM2 * drawing.px_per_mm**2:
        return True
    return (drawing.color is None) != (known.color is None)
