"""Paints a frame from back to front: the landscape, the shadows, and then each thing."""

from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np

from arsketch.animation import PosedModel
from arsketch.animation.rotations import rotation_about
from arsketch.frontends.world.stage import geography as geo
from arsketch.frontends.world.stage.actor import Actor
from arsketch.frontends.world.stage.camera import Shot
from arsketch.frontends.world.stage.effects import draw_confetti, draw_sea, draw_shadows
from arsketch.frontends.world.stage.habitats import Habitat
from arsketch.frontends.world.stage.scenery import Backdrop, scenery_model
from arsketch.frontends.world.stage.sprites import start_sprites
from arsketch.rendering.layer import Layer

ON_THE_GROUND = (Habitat.MEADOW, Habitat.PLOT, Habitat.GARDEN, Habitat.ROAD)
CLOUDS = [(250, 135, 1.0, 3.0), (760, 105, 0.7, 2.0), (1090, 165, 0.55, 4.0)]  # column, row, size, pixels a second
SAILS_DEG_PER_S = 28
CLICK_SLACK = 0.008  # of the picture's height, since a stick figure is hard to hit


class Painter:
    def __init__(self) -> None:
        self._backdrop = Backdrop()
        self._painted: list[tuple[Actor, Layer]] = []  # in the last frame, from back to front
        self._slack = 0

    def paint(
        self, actors: Iterable[Actor], shot: Shot, time: float, subject: Actor | None, focus: float
    ) -> np.ndarray:
        """(h, w, 3) uint8 BGR. As `focus` goes from 0 to 1, whatever hides the `subject` of a close-up fades."""
        self._backdrop.prepare(shot.size)
        actors = sorted((actor for actor in actors if time >= actor.born), key=lambda actor: actor.z)
        scenery = _moving_scenery(time)
        finish = start_sprites([*scenery, *(actor.pose(time) for actor in actors)], shot)

        picture = self._backdrop.picture(shot)
        draw_sea(picture, shot, time)
        grounded = [actor for actor in actors if actor.habitat in ON_THE_GROUND]
        draw_shadows(picture, shot, [(one.x, one.z, _shadow_radius(one) * one.presence(time)) for one in grounded])

        layers = finish()
        for layer in filter(None, layers[: len(scenery)]):
            layer.composite(picture)
        self._painted = [pair for pair in zip(actors, layers[len(scenery) :], strict=True) if pair[1]]  # type: ignore[misc]
        self._slack = round(CLICK_SLACK * shot.size[1])
        behind = None
        for actor, layer in self._painted:
            if actor is subject:
                behind = layer
                if actor.flourish:
                    draw_confetti(picture, shot, actor.framing(), time - actor.born)
            elif behind and (hidden := _overlap(behind, layer)):
                opacity = 1 - 0.85 * focus * min(8 * hidden, 1)
                layer = replace(layer, pixels=cv2.convertScaleAbs(layer.pixels, alpha=opacity))
            layer.composite(picture)
        return picture

    def actor_at(self, x: float, y: float) -> Actor | None:
        """The nearest thing that the last frame showed at this pixel, or else just beside it."""
        for slack in (0, self._slack):
            for actor, layer in reversed(self._painted):
                column, row = int(x) - layer.box[0], int(y) - layer.box[1]
                rows, columns = (slice(max(at - slack, 0), max(at + slack + 1, 0)) for at in (row, column))
                if (layer.pixels[rows, columns, 3] > 127).any():
                    return actor
        return None


def _shadow_radius(actor: Actor) -> float:
    return actor.side * (0.14 + 0.42 * actor.model.extent[0])


def _overlap(layer: Layer, other: Layer) -> float:
    """The share of the layer's box that the other's covers."""
    (left, top, right, bottom), box = layer.box, other.box
    width, height = min(right, box[2]) - max(left, box[0]), min(bottom, box[3]) - max(top, box[1])
    return max(width, 0) * max(height, 0) / ((right - left) * (bottom - top))


def _moving_scenery(time: float) -> list[PosedModel]:
    def posed(name: str, place: tuple[float, float, float], rotation: np.ndarray, size: float = 1) -> PosedModel:
        world_from_model = np.eye(4)
        world_from_model[:3] = np.column_stack([size * rotation, place])
        return PosedModel(scenery_model(name), world_from_model, rotation, 1)

    clouds = [
        posed("cloud", geo.unproject((column + speed * time + 100) % 1480 - 100, row, -45), np.eye(3), size)
        for column, row, size, speed in CLOUDS
    ]
    return [*clouds, posed("sails", geo.WINDMILL_HUB, rotation_about("z", -SAILS_DEG_PER_S * time))]
