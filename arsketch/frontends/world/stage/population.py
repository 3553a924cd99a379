"""All who are on the stage, each moved by its habitat."""

import math
from collections.abc import Iterator

from arsketch.frontends.world.stage import geography as geo
from arsketch.frontends.world.stage.actor import LEAVE_S, Actor
from arsketch.frontends.world.stage.camera import FRAME_HEIGHT
from arsketch.frontends.world.stage.habitats import Habitat
from arsketch.frontends.world.stage.motion.circuit import Circuit
from arsketch.frontends.world.stage.motion.flock import Flock
from arsketch.frontends.world.stage.motion.meadow import Meadow

LARGEST = 8.2  # a person's height in a world of few things
MAX_ON_ROAD = 14  # more cars drive about on the meadow
SKY_BOTTOM, WATERLINE = 305.0, geo.project(0.0, geo.SEA_LEVEL, 0.0)[1]
MARGIN = 24  # at the top and the bottom, which the camera's drift may cut off


class Population:
    """`top` is the panorama's row from which a wide view should start: fish lower it, and what flies raises it."""

    def __init__(self) -> None:
        self.actors: dict[str, Actor] = {}  # in the order of their coming
        self.expected = 0  # the number that will soon be here, which keeps the first from being giants for a moment
        self._leaving: list[Actor] = []
        meadow = Meadow()
        self._road = Circuit(lambda x: (0.04, float(geo.road_z(x))), 19, geo.ROAD_WIDTH / 2, 0.85, 0.55)
        self._sky = Flock(lambda: (self.top + MARGIN, SKY_BOTTOM), -33, -27)
        self._water = Flock(lambda: (WATERLINE + 6, self.top + FRAME_HEIGHT - MARGIN), 0.5, 1.5)
        self._motions: dict[Habitat, Meadow | Circuit | Flock] = {
            **dict.fromkeys((Habitat.MEADOW, Habitat.PLOT, Habitat.GARDEN), meadow),
            **dict.fromkeys((Habitat.SKY, Habitat.AIR), self._sky),
            Habitat.WATER: self._water,
            Habitat.ROAD: self._road,
            Habitat.SURFACE: Circuit(lambda x: (geo.SEA_LEVEL, -1.4), 17.5, 1.3, 0.66, 0.2),
        }
        self.top = self._balanced_top()

    def __iter__(self) -> Iterator[Actor]:
        """Those who are just leaving too."""
        return iter([*self.actors.values(), *self._leaving])

    def add(self, actor: Actor, time: float) -> None:
        if actor.habitat is Habitat.ROAD and len(self._road.actors) >= MAX_ON_ROAD:
            actor.habitat = Habitat.MEADOW
        self.actors[actor.id] = actor
        self.top = self._balanced_top()
        self._motions[actor.habitat].add(actor, time, self._largest())

    def remove(self, entry_id: str, time: float) -> None:
        actor = self.actors.pop(entry_id)
        actor.left = time
        self._motions[actor.habitat].remove(actor)
        self._leaving.append(actor)
        self.top = self._balanced_top()

    def update(self, time: float, elapsed_s: float) -> None:
        self._leaving = [actor for actor in self._leaving if time < actor.left + LEAVE_S]
        for motion in dict.fromkeys(self._motions.values()):
            motion.update(time, elapsed_s, self._largest())
        for actor in self.actors.values():
            actor.advance(time, elapsed_s)

    def _largest(self) -> float:
        return LARGEST * min(math.pow(3 / max(len(self.actors), self.expected, 1), 0.22), 1)

    def _balanced_top(self) -> float:
        habitats = [actor.habitat for actor in self.actors.values()]
        swimming, flying = habitats.count(Habitat.WATER), habitats.count(Habitat.SKY) + habitats.count(Habitat.AIR)
        if not swimming:
            return 75 - 70 * flying / (flying + 3)
        share = swimming / (swimming + flying + 1)
        return 95 + (75 if flying else 145) * share
