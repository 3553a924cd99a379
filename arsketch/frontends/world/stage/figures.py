"""From a stored drawing to a model that is quick to draw, and easy to make out when it is small."""

from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

import cv2
import numpy as np

from arsketch.frontends.world.stage.habitats import Habitat, habitat_of, size_of

if TYPE_CHECKING:
    from arsketch.drawing import Drawing
    from arsketch.models import Model, ModelLibrary, Part

TRIANGLES = 1500
TEXTURE_SIDE = 256
MAX_THICKNESS = 0.3  # of its length: a face that is as round as a ball hides its own outline
MIN_PROFILE_DEG = 20  # a toy that looks best turned this far is a thing that children draw from the side


@dataclass(frozen=True, eq=False)
class Figure:
    """`facing` is 1 or -1 if it was drawn from the side, heading right or left, and otherwise 0."""

    model: "Model"
    habitat: Habitat
    size: float
    facing: int


def make_figure(drawing: "Drawing", quarter_turns: int, hint: str | None, label: str | None) -> Figure:
    from arsketch.models import inflate

    model = inflate(drawing, quarter_turns, hint)
    model = replace(model, parts=tuple(_simplified(part) for part in model.parts))
    habitat = habitat_of(label, model.locomotion)
    facing = round(model.rig.forward[0]) if model.rig else 0
    if not facing and label and model.locomotion == "none" and habitat in (Habitat.ROAD, Habitat.SURFACE, Habitat.AIR):
        facing = _vehicle_facing(drawing, quarter_turns, label)
    width, height, _ = model.extent
    slenderness = min((width * height / 0.8) ** -0.25, 1.3)  # a thin thing is longer, so that it shows as much
    return Figure(model, habitat, slenderness * size_of(label, model.locomotion), facing)


def _simplified(part: "Part") -> "Part":
    from arsketch.models.decimation import decimate
    from arsketch.models.simplify import compacted

    positions, faces = decimate(part.positions, part.faces, part.colors, part.colors[:, :1], TRIANGLES)
    assert part.texture is not None
    bolder = cv2.erode(part.texture, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
    texture = cv2.resize(bolder, (TEXTURE_SIDE, TEXTURE_SIDE), interpolation=cv2.INTER_AREA)
    return compacted(replace(part, positions=positions, faces=faces, texture=texture))


def _vehicle_facing(drawing: "Drawing", quarter_turns: int, label: str) -> int:
    from arsketch.animation.drawn_direction import faces_other_way

    toy = _library().find(label)
    if toy is None or abs(toy.turn_deg) < MIN_PROFILE_DEG:
        return 0
    return int(np.sign(toy.turn_deg)) * (-1 if faces_other_way(drawing, quarter_turns, toy) else 1)


@cache
def _library() -> "ModelLibrary":
    from arsketch.models import ModelLibrary

    return ModelLibrary()
