"""In the sky and under water, things cruise to and fro or hang in place, and keep out of each other's way.

They are steered in the panorama's pixels. Each has a depth of its own, so one that must pass another goes in front.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from arsketch.animation.easing import exponential_approach
from arsketch.frontends.world.stage import geography as geo
from arsketch.frontends.world.stage.actor import Actor
from arsketch.frontends.world.stage.habitats import Habitat

COLUMNS = (45, 1235)
FILL, CRUISER_ROOM = 0.44, 1.2  # of its area, by the squares of the things' lengths; and how much more a cruiser needs
PIXELS_PER_SIDE = 24  # in the meadow, which gives the `largest` size
SPEED, PUSH = 0.42, 2.2  # in lengths a second
SWOOP = 45  # pixels by which what flies may go below the sky, in front of the hills
BUOYANCY = 0.04  # in lengths a second, which keeps a lone sun above the mountains
STEER_S = 0.55
PLACES = 60


@dataclass
class _Course:
    """Its middle and its velocity, as column + row × i. `direction` is 0 for what hangs in place."""

    place: complex
    direction: int
    velocity: complex = 0


class Flock:
    """`rows()` gives its top and bottom in the panorama. What hangs is at depth `far`, and what cruises at `near`.

    What hangs keeps from behind the `obstacles`, which is a list that may change.
    """

    def __init__(
        self, rows: Callable[[], tuple[float, float]], far: float, near: float, obstacles: Sequence[Actor] = ()
    ) -> None:
        self.actors: list[Actor] = []
        self._rows, self._far, self._near, self._obstacles = rows, far, near, obstacles
        self._courses: dict[Actor, _Course] = {}

    def add(self, actor: Actor, time: float, largest: float) -> None:
        rng, (top, bottom) = actor.rng, self._rows()
        hangs = actor.habitat is Habitat.SKY
        actor.z = (self._far if hangs else self._near) + rng.uniform(-0.5, 0.5)
        half = self._lengths([*self.actors, actor], largest)[-1] / 2
        places = rng.uniform(COLUMNS[0] + 2 * half, COLUMNS[1] - 2 * half, PLACES)
        places = places + 1j * (top + half + rng.uniform(0, max(bottom - top - 2 * half, 0), PLACES))
        others = np.array([*(course.place for course in self._courses.values()), *self._obstacle_shapes()[0]])
        room = np.abs(places[:, None] - others).min(axis=1, initial=5 * half)
        place = complex(places[room.argmax()])
        self.actors.append(actor)
        self._courses[actor] = _Course(place, 0 if hangs else int(rng.choice([-1, 1])))
        self.update(time, 0, largest)
        actor.yaw_deg = actor.wanted_yaw_deg

    def remove(self, actor: Actor) -> None:
        self.actors.remove(actor)
        del self._courses[actor]

    def update(self, time: float, elapsed_s: float, largest: float) -> None:
        if not self.actors:
            return
        lengths, (top, bottom) = self._lengths(self.actors, largest), self._rows()
        halves = lengths[:, None] * [actor.model.extent[:2] for actor in self.actors] / 2
        steering = exponential_approach(elapsed_s, STEER_S)
        each = zip(self.actors, lengths.tolist(), halves.tolist(), self._pushes(halves).tolist(), strict=True)
        for actor, length, (half_width, half_height), push in each:
            course, age_s = self._courses[actor], time + actor.phase_s
            outside = complex(
                _excess(course.place.real, COLUMNS[0] + half_width, COLUMNS[1] - half_width),
                _excess(
                    course.place.imag, top + half_height, bottom - half_height + SWOOP * (actor.habitat is Habitat.AIR)
                ),
            )
            if course.direction * outside.real > 0:
                course.direction *= -1
            if course.direction:
                pace = SPEED * (0.8 + actor.phase_s % 1 * 0.4)
                wanted = complex(
                    pace * course.direction + 0.12 * math.tanh(2 * push.real), 0.13 * math.sin(0.6 * age_s) + push.imag
                )
                actor.head_towards(course.velocity.real or course.direction)
            else:
                wanted = complex(0.07 * math.sin(0.17 * age_s), 0.045 * math.sin(0.8 * age_s) - BUOYANCY) + push
            wanted = wanted * length * (0.15 if actor.in_close_up else 1) - 3 * outside
            course.velocity += steering * (wanted - course.velocity)
            course.place += course.velocity * elapsed_s - 1j * outside.imag * exponential_approach(elapsed_s, 0.12)
            actor.wanted_side = length / geo.pixels_per_unit(actor.z)
            actor.x, actor.y, _ = geo.unproject(course.place.real, course.place.imag, actor.z)
            actor.y -= (actor.side or actor.wanted_side) * actor.model.extent[1] / 2
            climb = -course.velocity.imag * course.velocity.real / (length * SPEED) ** 2
            actor.tip_deg = 16 * math.tanh(climb) * abs(course.direction)

    def _lengths(self, actors: list[Actor], largest: float) -> np.ndarray:
        """(n,) float, in the panorama's pixels."""
        (top, bottom), sizes = self._rows(), np.array([actor.figure.size for actor in actors])
        needs = [1 if actor.habitat is Habitat.SKY else CRUISER_ROOM for actor in actors]
        unit = math.sqrt(FILL * (COLUMNS[1] - COLUMNS[0]) * (bottom - top) / (sizes**2 @ needs))
        tallest = 0.8 * (bottom - top) / np.array([actor.model.extent[1] for actor in actors])
        return np.minimum(sizes * min(unit, PIXELS_PER_SIDE * largest), tallest)

    def _pushes(self, halves: np.ndarray) -> np.ndarray:
        """(n,) complex, in lengths a second, for things of (n, 2) half widths and heights."""
        places = np.array([course.place for course in self._courses.values()])
        cruises = np.array([course.direction != 0 for course in self._courses.values()])
        obstacles, obstacle_halves = self._obstacle_shapes()
        offsets = places[:, None] - np.concatenate([places, obstacles])
        reach = halves[:, None] + np.vstack([halves, obstacle_halves])
        reach[..., 0] *= 1 + 0.5 * cruises[:, None]  # what cruises looks ahead
        apart = offsets.real / reach[..., 0] + 1j * offsets.imag / reach[..., 1]
        distances = np.abs(apart)
        strengths = np.maximum(1.2 - distances, 0) + 0.03 * np.maximum(2.2 - distances, 0)
        # A cloud does not make way for a bird.
        strengths[:, : len(places)] *= np.where(cruises[:, None], 0.6, ~cruises)
        strengths[:, len(places) :] *= np.where(cruises[:, None], 0.3, 0.6)
        return PUSH * (apart / (distances + 1e-6) * strengths).sum(axis=1)

    def _obstacle_shapes(self) -> tuple[np.ndarray, np.ndarray]:
        """The (n,) complex middles and the (n, 2) half sizes of those that reach up this far."""
        middles, halves = [], []
        for actor in self._obstacles:
            column, row, _ = actor.framing()
            width, height = (actor.side * geo.pixels_per_unit(actor.z) * side / 2 for side in actor.model.extent[:2])
            if row - height < self._rows()[1]:
                middles.append(complex(column, row))
                halves.append((width, height))
        return np.array(middles, complex), np.reshape(halves, (-1, 2))


def _excess(value: float, low: float, high: float) -> float:
    return value - min(max(value, low), high)
