"""All who are on the stage, each moved by its habitat."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator

from arsketch.frontends.world.stage import geography as geo
from arsketch.frontends.world.stage.actor import LEAVE_S, Actor
from arsketch.frontends.world.stage.camera import FRAME_HEIGHT
from arsketch.frontends.world.stage.habitats import Habitat, habitat_of
from arsketch.frontends.world.stage.motion.circuit import Circuit
from arsketch.frontends.world.stage.motion.flock import Flock
from arsketch.frontends.world.stage.motion.meadow import Meadow

LARGEST = 8.2  # a person's height in a world of few things
MAX_ON_ROAD = 14  # more cars drive about on the meadow
SKY_BOTTOM, WATERLINE = 300.0, geo.project(0.0, geo.SEA_LEVEL, 0.0)[1]
MARGIN = 28  # at the top and the bottom, which the camera's drift may cut off
MIN_IN_MEADOW, MEADOW_TO_BEACH = 8, 3.5  # the beach is used once the meadow has so many, and in this ratio

Motion = Meadow | Circuit | Flock


class Population:
    """`top` is the panorama's row from which a wide view should start: fish lower it, and what flies raises it."""

    def __init__(self) -> None:
        self.actors: dict[str, Actor] = {}  # in the order of their coming
        self._expected: Counter[Habitat] = Counter()
        self._leaving: list[Actor] = []
        self._homes: dict[Actor, Motion] = {}
        self._meadow = Meadow(lambda x: (geo.road_z(x) - geo.ROAD_WIDTH / 2 - 1.1, geo.MEADOW_BACK), 19)
        self._beach = Meadow(lambda x: (geo.shore_z(x) - 0.55, geo.shore_z(x) - 2), 7)
        self._road = Circuit(lambda x: (0.04, float(geo.road_z(x))), 17.5, geo.ROAD_WIDTH / 2, 0.76, 0.6)
        self._sky = Flock(lambda: (self.top + MARGIN, SKY_BOTTOM), -33, -9, self._meadow.actors)
        self._water = Flock(lambda: (WATERLINE + 12, self.top + FRAME_HEIGHT - MARGIN), 0.5, 1.5)
        self._motions: dict[Habitat, Motion] = {
            **dict.fromkeys((Habitat.MEADOW, Habitat.PLOT, Habitat.GARDEN), self._meadow),
            **dict.fromkeys((Habitat.SKY, Habitat.AIR), self._sky),
            Habitat.WATER: self._water,
            Habitat.ROAD: self._road,
            Habitat.SURFACE: Circuit(lambda x: (geo.SEA_LEVEL, -1.4), 17.5, 1.3, 0.66, 0.2),
        }
        self.top = self._balanced_top()

    def __iter__(self) -> Iterator[Actor]:
        """Those who are just leaving too."""
        return iter([*self.actors.values(), *self._leaving])

    def expect(self, labels: Iterable[str | None]) -> None:
        """Those who will soon be here, which keeps the first few from being giants, or taking the place of others."""
        self._expected = Counter(habitat_of(label, "walk") for label in labels)
        self.top = self._balanced_top()

    def add(self, actor: Actor, time: float) -> None:
        if actor.habitat is Habitat.ROAD and len(self._road.actors) >= MAX_ON_ROAD:
            actor.habitat = Habitat.MEADOW
        self.actors[actor.id] = actor
        self.top = self._balanced_top()
        self._homes[actor] = self._beach if self._suits_beach(actor) else self._motions[actor.habitat]
        self._homes[actor].add(actor, time, self._largest())

    def remove(self, entry_id: str, time: float) -> None:
        actor = self.actors.pop(entry_id)
        actor.left = time
        self._homes.pop(actor).remove(actor)
        self._leaving.append(actor)
        self.top = self._balanced_top()

    def update(self, time: float, elapsed_s: float) -> None:
        self._leaving = [actor for actor in self._leaving if time < actor.left + LEAVE_S]
        for motion in dict.fromkeys(self._homes.values()):
            motion.update(time, elapsed_s, self._largest())
        for actor in self.actors.values():
            actor.advance(time, elapsed_s)

    def _suits_beach(self, actor: Actor) -> bool:
        in_meadow = len(self._meadow.actors)
        has_room = in_meadow >= max(MIN_IN_MEADOW, MEADOW_TO_BEACH * (len(self._beach.actors) + 1))
        hides_cars = self._counts()[Habitat.ROAD] > 0
        return has_room and not hides_cars and actor.habitat is actor.figure.habitat is Habitat.MEADOW

    def _counts(self) -> Counter[Habitat]:
        return Counter(actor.habitat for actor in self.actors.values()) | self._expected

    def _largest(self) -> float:
        return LARGEST * min(math.pow(3 / max(len(self.actors), self._expected.total(), 1), 0.22), 1)

    def _balanced_top(self) -> float:
        counts = self._counts()
        swimming, flying = counts[Habitat.WATER], counts[Habitat.SKY] + counts[Habitat.AIR]
        if not swimming:
            return 105 - 100 * flying / (flying + 4)
        return (
            115 + (55 if flying else 125) * swimming / (swimming + flying + 1) - 70 * flying / (flying + swimming + 2)
        )
