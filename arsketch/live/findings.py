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
PEN_MM = (5, 24)  # thick


@dataclass(frozen=True, eq=False)
class Finding:
    drawing: "Drawing"
    exhibit: Exhibit
    recognition: "Recognition | None" = None


def named(studio: Studio, views: list[View]) -> Finding | None:
    """The drawing with its name and model, or None for a blank sheet."""
    drawing = studio.read(views)
    return None if drawing is None else _name(studio, drawing)


def named_if_new(studio: Studio, views: list[View], known: "Drawing | None") -> Finding | None:
    """None also if all that has changed is a pen put down, or a name written in the corner."""
    drawing = studio.read(views)
    return _name(studio, drawing) if drawing and _has_new_ink(drawing, known) else None


def _name(studio: Studio, drawing: "Drawing") -> Finding:
    recognition = studio.recognize(drawing)
    return Finding(drawing, studio.exhibit(recognition.guesses[0].label, drawing), recognition)


def inflated(studio: Studio, views: list[View]) -> Finding | None:
    drawing = studio.read(views)
    return None if drawing is None else Finding(drawing, studio.inflate(drawing))


def same_place(one: "Drawing", other: "Drawing | None") -> bool:
    return other is not None and np.allclose(
        [one.center_mm, one.size_mm], [other.center_mm, other.size_mm], atol=SAME_PLACE_MM
    )


def _has_new_ink(drawing: "Drawing", known: "Drawing | None") -> bool:
    ink = drawing.ink
    if known:
        ink = ink & (cv2.distanceTransform((~known.ink).view(np.uint8), cv2.DIST_L2, 3) > SLACK_MM * known.px_per_mm)
    area_mm2 = np.count_nonzero(ink) / drawing.px_per_mm**2
    if area_mm2 < NEW_INK_MM2:
        return False
    thickness, length = np.sort(cv2.minAreaRect(cv2.findNonZero(ink.view(np.uint8)))[1]) / drawing.px_per_mm
    is_a_pen = PEN_MM[0] < thickness < PEN_MM[1] and length > 4 * thickness and area_mm2 > 0.5 * length * thickness
    return not is_a_pen
