"""Makes a photo of any paper, or a drawing on a screen, into a frame with a pose that models can stand on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from arsketch.animation import PosedModel
from arsketch.drawing import Drawing, read_sheet
from arsketch.drawing.drawing import make_drawing
from arsketch.drawing.imageops import bounding_box, resize
from arsketch.drawing.plain import NOMINAL_PAGE_MM, read_plain
from arsketch.frontends.web.uploads import find_things
from arsketch.frontends.world.store.photographs import is_photograph
from arsketch.geometry import Camera, Pose, Sighting, scale_camera
from arsketch.live import pipeline
from arsketch.live.engine import Engine
from arsketch.occlusion.ink_fade import InkFade
from arsketch.occlusion.warp import Warp
from arsketch.rendering import Renderer
from arsketch.rendering.compositor import ink_fades
from arsketch.scene import Result, SceneObject
from arsketch.tracking import Tracker, find_sheet

DISTANCE_MM = 500.0  # of the camera that is supposed to look straight at a picture with no markers


@dataclass(frozen=True, eq=False)
class Still:
    """`frame` is (h, w, 3) uint8 BGR, and `results` are the things that are drawn in it.

    It is `private` if it must stay out of a world, since it shows people or places and no drawing.
    """

    frame: np.ndarray
    sighting: Sighting
    results: list[Result]
    private: bool


def read_still(engine: Engine, picture: np.ndarray, side: int, upright: bool, for_world: bool) -> Still:
    """From an (h, w, 3) uint8 RGB picture, which may be known to be `upright`. The frame's longer side is `side`."""
    photo = cv2.cvtColor(picture, cv2.COLOR_RGB2BGR)
    frame = resize(photo, scale := side / max(photo.shape[:2]))
    sighting = find_sheet(photo)
    subject = read_sheet([(photo, sighting)]) if sighting else read_plain(picture)
    found = find_things(engine, subject)
    private = bool(for_world and subject and not sighting and is_photograph(picture, subject))
    if sighting:
        sighting = replace(sighting, camera=scale_camera(sighting.camera, _size(frame)))
    else:
        # A phone that is held over a desk cannot tell which way is up, so a photo that is clearly sideways is turned.
        turns = found[0][1].quarter_turns if found and found[0][1].status == "ok" and not upright else 0
        frame_from_picture = _turning(_size(frame), turns) @ np.diag([scale, scale, 1])
        frame = np.ascontiguousarray(np.rot90(frame, turns))
        sighting = _head_on(_size(frame))
        found = [
            (
                _in_frame(thing, frame_from_picture @ _picture_from_page(thing, subject), _size(frame), turns),
                replace(seen, quarter_turns=0) if turns or upright else seen,
            )
            for thing, seen in found
            if subject
        ]
    return Still(frame, sighting, [pipeline.best_result(engine, *pair) for pair in found], private)


def _size(frame: np.ndarray) -> tuple[int, int]:
    return frame.shape[1], frame.shape[0]


def _px_per_mm(size: tuple[int, int]) -> float:
    return max(size) / NOMINAL_PAGE_MM


def _head_on(size: tuple[int, int]) -> Sighting:
    """The whole frame as a page that is seen straight on."""
    pose, px_per_mm = Pose(np.array([np.pi, 0, 0]), np.array([0, 0, DISTANCE_MM])), _px_per_mm(size)
    camera = Camera.pinhole(size, px_per_mm * DISTANCE_MM)
    return Sighting(pose, camera, page_mm=(size[0] / px_per_mm, size[1] / px_per_mm))


def _turning(size: tuple[int, int], turns: int) -> np.ndarray:
    """(3, 3) float: where `np.rot90` takes the pixels of a picture of this (width, height)."""
    transform = np.eye(3)
    for turn in range(turns):
        transform = np.array([[0, 1, 0], [-1, 0, size[turn % 2] - 1], [0, 0, 1]]) @ transform
    return transform


def _in_frame(thing: Drawing, frame_from_page: np.ndarray, size: tuple[int, int], turns: int) -> Drawing:
    """The thing on a page that is the whole frame, so that its model stands exactly on its ink."""
    page = cv2.warpPerspective(thing.page, frame_from_page, size, borderValue=(255, 255, 255))
    ink = cv2.warpPerspective(thing.ink * np.uint8(255), frame_from_page, size) > 127
    # Every pixel of ink is also moved on its own, since sampling alone would break thin lines in a smaller frame.
    points = cv2.findNonZero(thing.ink.view(np.uint8)).reshape(-1, 1, 2).astype(np.float32)
    x, y = cv2.perspectiveTransform(points, frame_from_page)[:, 0].round().clip(0, np.subtract(size, 1)).astype(int).T
    ink[y, x] = True
    return replace(make_drawing(page, ink, _px_per_mm(size)), sketch=thing.sketch.turned(turns), color=thing.color)


def _picture_from_page(thing: Drawing, subject: Drawing) -> np.ndarray:
    """(3, 3) float. A small drawing is read again from an enlarged cut-out, whose place only its box tells."""
    assert subject.marks and thing.box
    if (thing.ink.shape, thing.px_per_mm) == (subject.marks.ink.shape, subject.marks.px_per_mm):
        return subject.marks.picture_from_page
    (x, y, width, height), (left, top, right, bottom) = bounding_box(thing.ink), thing.box
    across, down = (right - left) / width, (bottom - top) / height
    return np.array([[across, 0, left - across * x], [0, down, top - down * y], [0, 0, 1]])


class StillTracker(Tracker):
    """For a picture that never moves."""

    def __init__(self, sighting: Sighting) -> None:
        super().__init__(sighting.camera)
        self._still_sighting = sighting

    def update(self, frame: np.ndarray, time: float) -> Sighting:
        return self._still_sighting


class StillCompositor:
    """Draws as `Compositor` does, but no hand can enter a still picture."""

    def __init__(self, renderer: Renderer) -> None:
        self.renderer = renderer
        self._fades: dict[Drawing, InkFade] = {}

    def draw(
        self,
        picture: np.ndarray,
        objects: Sequence[SceneObject],
        posed_models: Sequence[PosedModel],
        sighting: Sighting,
        time: float,
    ) -> list[int]:
        self._fades = ink_fades(objects, self._fades)
        for fade in self._fades.values():
            fade.apply(picture, Warp(sighting, (picture.shape[1], picture.shape[0])), None, time)
        self.renderer.render(picture, posed_models, sighting)
        return []
