"""Paints a frame from back to front: the landscape, the shadows, and then each thing."""

from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np

from arsketch.animation.easing import smoothstep
from arsketch.frontends.world.stage import geography as geo
from arsketch.frontends.world.stage.actor import Actor
from arsketch.frontends.world.stage.camera import Shot
from arsketch.frontends.world.stage.effects import draw_confetti, draw_halo, draw_sea, draw_shadows, draw_wake
from arsketch.frontends.world.stage.habitats import Habitat
from arsketch.frontends.world.stage.redrawing import Redrawer
from arsketch.frontends.world.stage.scenery import Scenery
from arsketch.rendering import Renderer
from arsketch.rendering.layer import Layer

ON_THE_GROUND = (Habitat.MEADOW, Habitat.PLOT, Habitat.GARDEN, Habitat.ROAD)
CLICK_SLACK = 0.008  # of the picture's height, since a stick figure is hard to hit


class Painter:
    def __init__(self) -> None:
        self._scenery, self.redrawer = Scenery(), Redrawer()
        self._renderer = Renderer()
        self._painted: list[tuple[Actor, Layer]] = []  # in the last frame, from back to front
        self._slack = 0

    def paint(
        self, actors: Iterable[Actor], shot: Shot, time: float, subject: Actor | None, focus: float
    ) -> np.ndarray:
        """(h, w, 3) uint8 BGR. As `focus` goes from 0 to 1, whatever hides the `subject` of a close-up fades."""
        self._renderer.warm_up()  # or the first newcomer would wait for the shaders
        self._scenery.prepare(shot.size)
        actors = sorted((actor for actor in actors if actor.presence(time) > 0.01), key=lambda actor: actor.z)
        billboards = {actor: actor.billboard(shot, time) for actor in actors}
        finish = self.redrawer.start(billboards, shot.size, time, subject)

        picture = self._scenery.picture(shot, time, sum(actor.habitat is Habitat.SKY for actor in actors))
        draw_sea(picture, shot, time)
        grounded = [actor for actor in actors if actor.habitat in ON_THE_GROUND]
        draw_shadows(
            picture, shot, [(one.x, one.z, one.side * one.figure.shadow * one.presence(time)) for one in grounded]
        )

        self._painted, self._slack = [], round(CLICK_SLACK * shot.size[1])
        behind = None
        for actor, impostor in finish().items():
            floats = actor.habitat is Habitat.SURFACE
            waterline = shot.pixels(*geo.project(actor.x, actor.y, actor.z))
            size = (shot.size[0], min(int(waterline[1]) + 1, shot.size[1])) if floats else shot.size
            if (layer := impostor.layer(billboards[actor], size)) is None:
                continue
            self._painted.append((actor, layer))
            if actor is subject:
                behind = layer
                draw_halo(picture, shot, actor.framing(), focus)
                if actor.flourish:
                    draw_confetti(picture, shot, actor.framing(), time - actor.born)
            elif behind and (hidden := _covered_share(behind, layer)):
                opacity = 1 - 0.85 * focus * smoothstep(0.12, 0.3, hidden)
                layer = replace(layer, pixels=cv2.convertScaleAbs(layer.pixels, alpha=opacity))
            layer.composite(picture)
            if floats:
                draw_wake(picture, waterline, billboards[actor].scale * actor.model.extent[0], time + actor.phase_s)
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


def _covered_share(layer: Layer, other: Layer) -> float:
    """The share of the layer's box that the other's covers."""
    (left, top, right, bottom), box = layer.box, other.box
    width, height = min(right, box[2]) - max(left, box[0]), min(bottom, box[3]) - max(top, box[1])
    return max(width, 0) * max(height, 0) / ((right - left) * (bottom - top))
