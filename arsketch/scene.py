"""The things that stand on one sheet, and which of them is selected."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TYPE_CHECKING

import numpy as np

from arsketch.animation import Animator, Diorama, Placement, PosedModel
from arsketch.animation.placement import MAX_PLAIN_SIDE_MM, MAX_SIDE_MM
from arsketch.geometry import Sighting
from arsketch.labels.sky import IN_THE_SKY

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
    `warning` says why the category's own model would not load. `flipped` is as in `Placement`. A `corrected`
    result is the user's choice.
    """

    drawing: "Drawing"
    recognition: "Recognition | None"
    category: str | None
    model: "Model"
    inflation: Inflation | None = None
    warning: str | None = None
    flipped: bool | None = None
    corrected: bool = False

    @property
    def label(self) -> str:
        """The category whose model was looked for, or else `OWN_DRAWING`."""
        return self.category if self.category and self.inflation in (None, Inflation.NO_MODEL) else OWN_DRAWING

    @property
    def guesses(self) -> "list[Guess]":
        return self.recognition.guesses if self.recognition else []

    def turned(self, quarter_turns: int) -> "Result":
        """On a plain page whose frame has made 1, 2 or 3 quarter turns."""
        from arsketch.drawing.reframing import turned

        seen = self.recognition
        seen = seen and replace(seen, quarter_turns=(seen.quarter_turns - quarter_turns) % 4)
        return replace(self, drawing=turned(self.drawing, quarter_turns), recognition=seen)

    def placement(self, born: float) -> Placement:
        turns = self.recognition.quarter_turns if self.recognition else 0
        width, height = self.drawing.size_mm
        names = [self.category] if self.category else [guess.label for guess in self.guesses[:3]]
        return Placement(
            self.drawing.center_mm,
            (height, width) if turns % 2 else (width, height),
            born,
            quarter_turns=turns,
            flipped=self.flipped,
            can_float=not IN_THE_SKY.isdisjoint(names),
            max_side_mm=MAX_PLAIN_SIDE_MM if self.drawing.on_plain_page else MAX_SIDE_MM,
        )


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
    def center_mm(self) -> tuple[float, float]:
        """Where it was drawn."""
        return self.placement.center_mm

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
    """Its objects are replaced and never changed, so `copy.copy` of a scene is a snapshot.

    With `stay`, creatures keep to their places.
    """

    def __init__(self, stay: bool = False) -> None:
        self.objects: tuple[SceneObject, ...] = ()
        self._diorama = Diorama(stay)
        self._selected_id: int | None = None
        self._last_id = 0

    @property
    def selected(self) -> SceneObject | None:
        """The object that keys act on. There is one whenever the scene is not empty."""
        return self.find(self._selected_id) or next(iter(self.objects), None)

    def find(self, object_id: int | None) -> SceneObject | None:
        return next((one for one in self.objects if one.id == object_id), None)

    def select(self, object_id: int) -> None:
        self._selected_id = object_id

    def select_next(self) -> None:
        """From left to right on the sheet, and round again."""
        if selected := self.selected:
            in_order = sorted(self.objects, key=lambda one: one.center_mm)
            self.select(in_order[(in_order.index(selected) + 1) % len(in_order)].id)

    def select_at(self, pixel: tuple[float, float], sighting: Sighting) -> None:
        """Select the model at a pixel of the frame, or else the object whose model or drawing is nearest."""

        def distance(one: SceneObject) -> tuple[bool, float]:
            x, y = sighting.camera.project(np.array([(*one.center_mm, 0)]), sighting.pose)[0]
            to_drawing = math.dist(pixel, (sighting.camera.size[0] - 1 - x if sighting.mirrored else x, y))
            if one.animator.posed is None:
                return True, to_drawing
            low, high = one.animator.posed.box(sighting).reshape(2, 2)
            missed = bool(((pixel < low) | (pixel > high)).any())
            return missed, min(math.dist(pixel, (low + high) / 2), to_drawing if missed else math.inf)

        if self.objects:
            self.select(min(self.objects, key=distance).id)

    def update(self, results: Sequence[Result], time: float) -> list[SceneObject]:
        """Make the results the scene's objects, and return those whose model appears at `time`.

        An object that has one of these very results carries on undisturbed. The others are replaced or removed.
        """
        kept = {one.id for one in self.objects if one.result in results}
        new = [result for result in results if all(one.result is not result for one in self.objects)]
        # The best matches choose their ids first.
        new.sort(key=lambda result: -max((overlap(result.drawing, one.drawing) for one in self.objects), default=0))
        appeared = []
        for result in new:
            appeared.append(self.add(result, time, kept))
            kept.add(appeared[-1].id)
        self.keep(kept)
        return appeared

    def add(self, result: Result, time: float, kept: Collection[int] = ()) -> SceneObject:
        """Show a result. It takes the place and id of the object that it overlaps most, unless that is to be `kept`."""
        overlaps = {one: overlap(result.drawing, one.drawing) for one in self.objects if one.id not in kept}
        match = max(overlaps, key=overlaps.__getitem__, default=None)
        if match and overlaps[match] >= MIN_OVERLAP:
            is_same_thing = result.category == match.result.category
            return self._show(
                match, result, time, adjusted=result.corrected or (is_same_thing and len(self.objects) > 1)
            )
        self._last_id += 1
        self.objects += (_new_object(self._last_id, result, result.placement(time)),)
        return self.objects[-1]

    def keep(self, object_ids: Collection[int]) -> None:
        """Remove all the other objects."""
        self.objects = tuple(one for one in self.objects if one.id in object_ids)

    def correct(self, object_id: int, result: Result, time: float) -> list[SceneObject]:
        """Show another model for an object, at the same turn and zoom. Returns the object, unless it has gone."""
        earlier = self.find(object_id)
        return [self._show(earlier, result, time, adjusted=True)] if earlier else []

    def revise(self, earlier: SceneObject, result: Result) -> SceneObject:
        """Give an object the same result in a changed sheet frame. Its model carries on."""
        was, animator = earlier.placement, earlier.animator
        placement = replace(result.placement(was.born), turn_deg=was.turn_deg, zoom=was.zoom)
        (animator.ease_to if animator.posed else animator.jump_to)(placement)
        self._replace(changed := replace(earlier, result=result, placement=placement))
        return changed

    def reframe(self, sighting: Sighting) -> None:
        """Keep the objects on their ink when the estimate of a plain page's proportions or outline changes."""
        from arsketch.drawing.reframing import reframed

        for one in self.objects:
            if (drawing := reframed(one.drawing, sighting)) is not one.drawing:
                placement = self.revise(one, replace(one.result, drawing=drawing)).placement
                if drawing.corrections != one.drawing.corrections:  # the frame has jumped, so easing would show
                    one.animator.jump_to(placement)

    def adjust_selected(self, turn_steps: int = 0, zoom_steps: int = 0) -> None:
        if selected := self.selected:
            turn_deg = selected.placement.turn_deg + turn_steps * TURN_STEP_DEG
            zoom = min(max(selected.placement.zoom * ZOOM_STEP**zoom_steps, 1 / MAX_ZOOM), MAX_ZOOM)
            placement = replace(selected.placement, turn_deg=turn_deg, zoom=zoom)
            selected.animator.ease_to(placement)
            self._replace(replace(selected, placement=placement))

    def pose(self, time: float, sighting: Sighting) -> list[PosedModel]:
        """Advance every object to `time`, for `Renderer.render`. They are in the order of `objects`."""
        return self._diorama.pose({one.id: one.animator for one in self.objects}, time, sighting)

    def _show(self, earlier: SceneObject, result: Result, time: float, adjusted: bool) -> SceneObject:
        """If `adjusted`, the new model keeps the earlier one's turn and zoom."""
        placement = result.placement(time)
        if adjusted:
            placement = replace(placement, turn_deg=earlier.placement.turn_deg, zoom=earlier.placement.zoom)
        self._replace(changed := _new_object(earlier.id, result, placement))
        return changed

    def _replace(self, changed: SceneObject) -> None:
        self.objects = tuple(changed if one.id == changed.id else one for one in self.objects)


def _new_object(object_id: int, result: Result, placement: Placement) -> SceneObject:
    return SceneObject(object_id, result, placement, Animator(result.model, placement))


def overlap(first: "Drawing", second: "Drawing") -> float:
    """Intersection over union of their bounding boxes."""
    centers, sizes = np.array([first.center_mm, second.center_mm]), np.array([first.size_mm, second.size_mm])
    shared_sides = (centers + sizes / 2).min(axis=0) - (centers - sizes / 2).max(axis=0)
    intersection = np.maximum(shared_sides, 0).prod()
    return float(intersection / (sizes.prod(axis=1).sum() - intersection))
