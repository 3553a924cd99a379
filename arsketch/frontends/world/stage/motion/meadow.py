"""On the land, houses and trees keep to a plot, and creatures stroll between them.

A creature reserves a straight path that is clear of all the others and their paths, so none ever meet.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from arsketch.animation.easing import smoothstep
from arsketch.frontends.world.stage import geography as geo
from arsketch.frontends.world.stage.actor import Actor
from arsketch.frontends.world.stage.habitats import Habitat

SIDE_MARGIN = 0.86  # the share of the panorama's width that is clear of the scenery's trees
SKYLINE = 255  # the panorama's row above which a head or a roof would hide what hangs in the sky
PLACES, PATHS = 160, 24  # that are tried for each choice
MAX_YAW_DEG, MAX_PROFILE_YAW_DEG = 50, 36  # from square on, for a figure drawn from the front and from the side
REST_S = (0.8, 3.5)
START_S = 0.3  # to get up to speed
# From the front at 0 to the back at 1: where each kind likes to be, and how much that counts.
_DEPTHS = {Habitat.PLOT: (0.92, 1.5), Habitat.GARDEN: (0.12, 0.8)}
_ROAMER_DEPTH = (0.3, 0.45)


@dataclass
class _Stroll:
    """`sign` is -1 if it steps backwards, as a figure that faces the viewer does to go farther away."""

    goal: tuple[float, float]
    rest_until: float
    sign: float = 1.0
    walked_s: float = 0.0


class Meadow:
    """`edges(x)` gives the z of its front and its back. A person's size is `room` over the root of the count."""

    def __init__(self, edges: Callable[[np.ndarray], tuple[np.ndarray, np.ndarray | float]], room: float) -> None:
        self._edges, self._room = edges, room
        self.actors: list[Actor] = []
        self._strolls: dict[Actor, _Stroll] = {}

    def add(self, actor: Actor, time: float, largest: float) -> None:
        actor.side = self._person_size(largest, len(self.actors) + 1) * actor.figure.size
        across, depth = actor.rng.uniform(-1, 1, PLACES), actor.rng.uniform(0, 1, PLACES)
        x = across * _reach(float(self._edges(np.array(0.0))[1]), _radius(actor))
        front, back = self._edges(x)
        z = front + depth * (back - front)
        places = np.column_stack([x, z])
        liked, weight = _DEPTHS.get(actor.habitat, _ROAMER_DEPTH)
        costs = (
            weight * np.abs(depth - liked)
            + (0.25 + 2 / (1 + len(self.actors)) ** 2) * across**2
            + self._hiding(actor, places)
        )
        costs += 2 * np.maximum(-self._gaps(actor, places), 0) + 9 * (np.abs(x) > _reach(z, _radius(actor)))
        actor.x, actor.z = places[costs.argmin()].tolist()
        actor.yaw_deg = actor.wanted_yaw_deg = 0 if actor.habitat is Habitat.MEADOW else -0.8 * actor.x
        self.actors.append(actor)
        self._strolls[actor] = _Stroll((actor.x, actor.z), time + actor.rng.uniform(*REST_S))

    def remove(self, actor: Actor) -> None:
        self.actors.remove(actor)
        del self._strolls[actor]

    def update(self, time: float, elapsed_s: float, largest: float) -> None:
        self._resize(largest)
        may_plan = True  # only one does in a frame, since it is slow
        for actor, stroll in self._strolls.items():
            actor.speed = 0
            if actor.habitat is not Habitat.MEADOW:
                continue
            if actor.in_close_up:
                stroll.goal, stroll.rest_until = (actor.x, actor.z), time + 1
                actor.wanted_yaw_deg = 180 * round(actor.yaw_deg / 180)
            elif stroll.goal != (actor.x, actor.z):
                if not (actor.turning or actor.is_reacting(time)):
                    self._walk(actor, stroll, time, elapsed_s)
            elif time > stroll.rest_until and may_plan:
                may_plan = False
                self._plan(actor, stroll, time)

    def _person_size(self, largest: float, count: int) -> float:
        return min(largest, self._room / math.sqrt(count))

    def _resize(self, largest: float) -> None:
        """All are as large as their number allows, but none so large that it touches a neighbour."""
        if not self.actors:
            return
        sides = self._person_size(largest, len(self.actors)) * np.array([one.figure.size for one in self.actors])
        radii = sides * [one.model.extent[0] / 2 for one in self.actors]
        places = np.array([complex(one.x, one.z) for one in self.actors])
        room = np.abs(places - places[:, None]) / (radii + radii[:, None]) + np.eye(len(sides))
        for actor, side in zip(self.actors, (sides * room.min(axis=1).clip(0.2, 1)).tolist(), strict=True):
            actor.wanted_side = side

    def _walk(self, actor: Actor, stroll: _Stroll, time: float, elapsed_s: float) -> None:
        dx, dz = stroll.goal[0] - actor.x, stroll.goal[1] - actor.z
        left, stroll.walked_s = math.hypot(dx, dz), stroll.walked_s + elapsed_s
        speed = actor.usual_speed * (0.3 + 0.7 * smoothstep(0, START_S, stroll.walked_s))
        if speed * elapsed_s < left:
            actor.x, actor.z = actor.x + dx * speed * elapsed_s / left, actor.z + dz * speed * elapsed_s / left
            actor.speed = stroll.sign * speed
            return
        actor.x, actor.z = stroll.goal
        actor.wanted_yaw_deg = 180 * round(actor.yaw_deg / 180) + 0.3 * math.remainder(actor.yaw_deg, 180)
        stroll.rest_until = time + actor.rng.uniform(*REST_S)
        if actor.rng.random() < 0.2:
            actor.react(time)

    def _plan(self, actor: Actor, stroll: _Stroll, time: float) -> None:
        rng, facing, here = actor.rng, actor.figure.facing, np.array([actor.x, actor.z])
        yaws, signs = rng.uniform(-1, 1, PATHS), rng.choice([-1, 1], PATHS)
        to_eye = -math.degrees(math.atan2(actor.x, geo.EYE_Z - actor.z))
        if facing:
            yaws, signs = to_eye + MAX_PROFILE_YAW_DEG * yaws + 90 * (1 - signs), np.ones(PATHS)
            bearings = yaws + 90 * facing
        elif actor.model.locomotion == "walk":
            bearings = yaws = to_eye + MAX_YAW_DEG * np.sign(yaws) * np.abs(yaws) ** 0.3
        else:  # it is in the air while it moves, so it can go sideways
            bearings, signs = 180 * yaws, np.ones(PATHS)
            yaws = 25 * np.sin(np.radians(bearings))
        lengths = rng.uniform(0.25, 2.2, PATHS) * actor.side
        steps = (signs * lengths)[:, None] * np.column_stack(
            [np.sin(np.radians(bearings)), np.cos(np.radians(bearings))]
        )
        paths = here + np.linspace(0, 1, 8)[:, None, None] * steps
        gaps = self._gaps(actor, paths.reshape(-1, 2)).reshape(paths.shape[:2])
        x, z = paths[-1].T
        front, back = self._edges(x)
        inside = (back < z) & (z < front) & (np.abs(x) < np.maximum(_reach(z, _radius(actor)), abs(actor.x)))
        # One that has too little room may still step away.
        clear = inside & (gaps[1:].min(axis=0) >= np.minimum(gaps[0], 0))
        if not clear.any():
            stroll.rest_until = time + 0.5
            return
        costs = self._hiding(actor, paths[-1]) + self._hiding(actor, paths[4]) / 2 - 0.25 * lengths / actor.side
        best = np.where(clear, costs + 0.2 * (x / 20) ** 2 + 0.5 * (front - z) / 16, np.inf).argmin()
        stroll.goal, stroll.sign, stroll.walked_s = (float(x[best]), float(z[best])), float(signs[best]), 0.0
        actor.wanted_yaw_deg = float(yaws[best])

    def _gaps(self, actor: Actor, places: np.ndarray) -> np.ndarray:
        """(n,) float: the room between the actor at each of the (n, 2) places and the nearest of the others' paths."""
        others = [one for one in self.actors if one is not actor]
        starts = np.array([complex(one.x, one.z) for one in others])
        steps = np.array([complex(*self._strolls[one].goal) for one in others]) - starts
        offsets = (places @ (1, 1j))[:, None] - starts
        along = ((offsets * steps.conj()).real / (np.abs(steps) ** 2 + 1e-9)).clip(0, 1)
        gaps = np.abs(offsets - along * steps) - [_radius(one) for one in others] - _radius(actor)
        return gaps.min(axis=1, initial=np.inf)

    def _hiding(self, actor: Actor, places: np.ndarray) -> np.ndarray:
        """(n,) float: how much the actor, at each of the (n, 2) places, would hide the others or the sky."""
        others = [one for one in self.actors if one is not actor]
        own_middles, own_sizes = _on_screen(places, [actor])
        in_the_sky = np.maximum(SKYLINE - own_middles[:, 1] + own_sizes[:, 1] / 2, 0) / 45
        if not others:
            return in_the_sky
        middles, sizes = _on_screen(np.array([self._strolls[one].goal for one in others]), others)
        apart = (((own_middles[:, None] - middles) / (own_sizes[:, None] + sizes) * 2) ** 2).sum(axis=2)
        return in_the_sky + (2.5 * np.exp(-1.6 * apart) + 0.25 / (1 + apart / 4)).sum(axis=1)


def _on_screen(places: np.ndarray, actors: list[Actor]) -> tuple[np.ndarray, np.ndarray]:
    """The (n, 2) middles and sizes in the panorama, for one actor at each place or for the same at all."""
    sizes = np.array([np.multiply(one.side, one.model.extent[:2]) for one in actors])
    sizes = sizes * geo.pixels_per_unit(places[:, 1:])
    return np.column_stack(geo.project(places[:, 0], 0, places[:, 1])) - sizes * (0, 0.5), sizes


def _radius(actor: Actor) -> float:
    return 1.06 * actor.side * actor.model.extent[0] / 2


def _reach(z: geo.Values, radius: float) -> geo.Values:
    return SIDE_MARGIN * geo.half_width(z) - 0.9 * radius
