"""The things that stand on one sheet, and which of them is selected."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TYPE_CHECKING

import numpy as np

from arsketch.animation import Animator, Placement, PosedModel
from arsketch.geometry import Pose, Sighting

if TYPE_CHECKING:
    from arsketch.drawing import Drawing
    from arsketch.models import Model
    from arsketch.recognition import Guess, Recognition

OWN_DRAWING = "drawing"  # the label of a drawing that is shown as itself
MIN_OVERLAP = 0.3  # intersection over union, from which a new drawing is the same object as an earlier one
TURN_STEP_DEG = 30.0
ZOOM_STEP = 1.2
MAX_ZOOM = ZOOM_STEP**6


class Inflation(Enum):
    """Why the drawing itself is shown in 3D, and not a model from the library."""

    REQUESTED = auto()  # the user asked, for this drawing
    UNSURE = auto()  # any model might be the wrong one
    PREFERRED = auto()  # it is a person, or the settings prefer drawings
    NO_MODEL = auto()  # its category has none


@dataclass(frozen=True, eq=False)
class Result:
    """One drawn thing, what it was taken for, and the model to show.

    `category` is None if it was given no name, and `recognition` is None for a drawing that was just taught.
    `warning` says why the category's own model would not load.
    """

    drawing: "Drawing"
    recognition: "Recognition | None"
    category: str | None
    model: "Model"
    inflation: Inflation | None = None
    warning: str | None = None

    @property
    def label(self) -> str:
        """The category whose model was looked for, or else `OWN_DRAWING`."""
        return self.category if self.category and self.inflation in (None, Inflation.NO_MODEL) else OWN_DRAWING

    @property
    def guesses(self) -> "list[Guess]":
        return self.recognition.guesses if self.recognition else []

    @property
    def upright_size_mm(self) -> tuple[float, float]:
        """The drawing's width and height as its artist sees them."""
        width, height = self.drawing.size_mm
        return (height, width) if self.recognition and self.recognition.quarter_turns % 2 else (width, height)


@dataclass(frozen=True, eq=False)
class SceneObject:
    """One drawn thing on the sheet. Its `id` lasts for as long as a drawing is found in its place."""

    id: int
    result: Result
    placement: Placement
    animator: Animator = field(repr=False)

    @property
    def label(self) -> str:
        return self.result.label

    @property
    def drawing(self) -> "Drawing":
        return self.result.drawing

    @property
    def recognition(self) -> "Recognition | None":
        return self.result.recognition

    @property
    def model(self) -> "Model":
        return self.result.model


class Scene:
    """Its objects are replaced and never changed, so `copy.copy` of a scene is a snapshot."""

    def __init__(self) -> None:
        self.objects: tuple[SceneObject, ...] = ()
        self._selected_id: int | None = None
        self._last_id = 0

    @property
    def selected(self) -> SceneObject | None:
        """The object that keys act on. There is one whenever the scene is not empty."""
        return next((one for one in self.objects if one.id == self._selected_id), next(iter(self.objects), None))

    def select_nearest(self, pixel: tuple[float, float], sighting: Sighting) -> None:
        """Select the object whose drawing is nearest to a pixel of the frame."""
        if self.objects:
            x, y = pixel
            target = (sighting.camera.size[0] - 1 - x if sighting.mirrored else x, y)
            centers = sighting.camera.project(
                np.array([(*one.drawing.center_mm, 0) for one in self.objects]), sighting.pose
            )
            self._selected_id = self.objects[np.linalg.norm(centers - target, axis=1).argmin()].id

    def update(self, results: Sequence[Result], time: float) -> list[SceneObject]:
        """Make the results the scene's objects, and return those whose model appears at `time`.

        A result takes the id of the object that it overlaps most. If it is the very result that the object already
        has, the object carries on undisturbed. Objects that no result matches are removed.
        """
        earlier, matches = self.objects, _match(results, self.objects)
        self.objects = tuple(self._object_for(result, matches.get(result), time) for result in results)
        return [one for one in self.objects if one not in earlier]

    def correct(self, object_id: int, result: Result, time: float) -> list[SceneObject]:
        """Show another model for an object, at the same turn and zoom. Returns the object, unless it has gone."""
        corrected = [
            _new_object(one.id, result, replace(one.placement, born=time))
            for one in self.objects
            if one.id == object_id
        ]
        for one in corrected:
            self._replace(one)
        return corrected

    def adjust_selected(self, turn_steps: int = 0, zoom_steps: int = 0) -> None:
        if selected := self.selected:
            turn_deg = selected.placement.turn_deg + turn_steps * TURN_STEP_DEG
            zoom = min(max(selected.placement.zoom * ZOOM_STEP**zoom_steps, 1 / MAX_ZOOM), MAX_ZOOM)
            placement = replace(selected.placement, turn_deg=turn_deg, zoom=zoom)
            selected.animator.ease_to(placement)
            self._replace(replace(selected, placement=placement))

    def pose(self, time: float, view: Pose) -> list[PosedModel]:
        """Advance every object's animator to `time`, for `Renderer.render`. `view` is the sheet's pose."""
        return [one.animator.pose(time, view) for one in self.objects]

    def _object_for(self, result: Result, match: SceneObject | None, time: float) -> SceneObject:
        if match and match.result is result:
            return match
        if match is None:
            self._last_id += 1
        placement = Placement(result.drawing.center_mm, result.upright_size_mm, born=time)
        return _new_object(match.id if match else self._last_id, result, placement)

    def _replace(self, changed: SceneObject) -> None:
        self.objects = tuple(changed if one.id == changed.id else one for one in self.objects)


def _new_object(object_id: int, result: Result, placement: Placement) -> SceneObject:
    return SceneObject(object_id, result, placement, Animator(result.model, placement))


def _match(results: Sequence[Result], objects: Sequence[SceneObject]) -> dict[Result, SceneObject]:
    """Greedy one-to-one assignment, the largest overlap first."""
    pairs = [(_overlap(result.drawing, one.drawing), result, one) for result in results for one in objects]
    matches: dict[Result, SceneObject] = {}
    for overlap, result, one in sorted(pairs, key=lambda pair: -pair[0]):
        if overlap >= MIN_OVERLAP and result not in matches and one not in matches.values():
            matches[result] = one
    return matches


def _overlap(first: "Drawing", second: "Drawing") -> float:
    """Intersection over union of their bounding boxes."""
    centers, sizes = np.array([first.center_mm, second.center_mm]), np.array([first.size_mm, second.size_mm])
    shared_sides = (centers + sizes / 2).min(axis=0) - (centers - sizes / 2).max(axis=0)
    intersection = np.maximum(shared_sides, 0).prod()
    return float(intersection / (sizes.prod(axis=1).sum() - intersection))
