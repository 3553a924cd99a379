"""From a stored drawing to a model that is quick to draw, and easy to make out when it is small."""

import math
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

import cv2
import numpy as np

from arsketch.frontends.world.stage.habitats import Habitat, habitat_of, placed_as, size_of

if TYPE_CHECKING:
    from arsketch.drawing import Drawing
    from arsketch.models import Model, ModelLibrary, Part

TRIANGLES = 1600
TEXTURE_SIDE = 256
THICKNESS = 0.24  # of its length: one that is as round as a ball hides its own lines when it turns
THIN_LINE = 0.014  # of the drawing's length: a thinner line is made bolder, or it would fade in a crowd
MAX_OUTLINE_INK = 0.5  # of its convex hull: with more, it is coloured in
MIN_SATURATION, MIN_ONE_HUE = 60, 0.9  # of a coloured pen, to 255; and how well the ink's hues agree, to 1
MAX_BLACK = 0.15  # of the ink: with more, the colour is only that of a part
WASH = 0.2  # its saturation, to 1


@dataclass(frozen=True, eq=False)
class Figure:
    """`facing` is 1 or -1 if it was drawn from the side, heading right or left, and otherwise 0.

    `size` is its length beside a person's, and `shadow` the radius of its shadow in its own lengths.
    """

    model: "Model"
    habitat: Habitat
    size: float
    facing: int
    shadow: float


def make_figure(drawing: "Drawing", quarter_turns: int, hint: str | None, label: str | None) -> Figure:
    from arsketch.models import inflate

    model = inflate(drawing, quarter_turns, hint)
    flattening = (1, 1, min(max(THICKNESS / model.extent[2], 0.55), 1))
    bolder, tint = _line_width(drawing) < THIN_LINE, _paper_tint(drawing)
    parts = [replace(part, positions=part.positions * np.array(flattening, np.float32)) for part in model.parts]
    model = replace(model, parts=tuple(_simplified(part, bolder, tint) for part in parts))
    label = placed_as(label, hint, model.locomotion)
    habitat = habitat_of(label, model.locomotion)
    facing = round(model.rig.forward[0]) if model.rig else 0
    if not facing and label and model.locomotion == "none" and habitat in (Habitat.ROAD, Habitat.SURFACE, Habitat.AIR):
        facing = _vehicle_facing(drawing, quarter_turns, label)
    width, height, _ = model.extent
    slenderness = min((width * height / 0.8) ** -0.25, 1.3)  # a thin thing is longer, so that it shows as much
    shadow = 0.1 + 0.5 * min(math.sqrt(model.surface[1] / 2), width)
    return Figure(model, habitat, slenderness * size_of(label, model.locomotion), facing, shadow)


def _line_width(drawing: "Drawing") -> float:
    """As a share of its length."""
    ink = np.ascontiguousarray(drawing.ink).view(np.uint8)
    outline = cv2.countNonZero(cv2.morphologyEx(ink, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)))
    return 2 * cv2.countNonZero(ink) / max(outline, 1) / max(cv2.boundingRect(ink)[2:])


def _paper_tint(drawing: "Drawing") -> np.ndarray:
    """(3,) factors for red, green and blue. An outline in one coloured pen is washed with that colour, palely."""
    hues, saturations, values = cv2.cvtColor(drawing.page[drawing.ink][None], cv2.COLOR_RGB2HSV_FULL)[0].T
    mean_hue = np.average(np.exp(2j * np.pi * hues / 256), weights=saturations + 1.0)
    hull = cv2.convexHull(cv2.findNonZero(np.ascontiguousarray(drawing.ink).view(np.uint8)))
    is_outline = len(hues) < MAX_OUTLINE_INK * cv2.contourArea(hull)
    is_black = (values < 120) & (saturations / 255 * values < 35)
    if is_black.mean() > MAX_BLACK or not (
        is_outline and np.median(saturations) > MIN_SATURATION and abs(mean_hue) > MIN_ONE_HUE
    ):
        return np.ones(3)
    pale = np.array([[[np.angle(mean_hue, deg=True) % 360, WASH, 1]]], np.float32)
    return cv2.cvtColor(pale, cv2.COLOR_HSV2RGB)[0, 0]


def _simplified(part: "Part", bolder: bool, tint: np.ndarray) -> "Part":
    from arsketch.models.decimation import decimate
    from arsketch.models.simplify import compacted

    positions, faces = decimate(part.positions, part.faces, part.colors, part.colors[:, :1], TRIANGLES)
    assert part.texture is not None
    texture = cv2.erode(part.texture, np.ones((3, 3), np.uint8)) if bolder else part.texture
    texture = cv2.resize(texture, (TEXTURE_SIDE, TEXTURE_SIDE), interpolation=cv2.INTER_AREA)
    texture[..., :3] = texture[..., :3] * tint
    return compacted(replace(part, positions=positions, faces=faces, texture=texture))


def _vehicle_facing(drawing: "Drawing", quarter_turns: int, label: str) -> int:
    from arsketch.animation.drawn_direction import MIN_PROFILE_TURN_DEG, faces_other_way

    toy = _library().find(label)
    if toy is None or abs(toy.turn_deg) < MIN_PROFILE_TURN_DEG:
        return 0
    return int(np.sign(toy.turn_deg)) * (-1 if faces_other_way(drawing, quarter_turns, toy) else 1)


@cache
def _library() -> "ModelLibrary":
    from arsketch.models import ModelLibrary

    return ModelLibrary()
