"""Cars and boats go to the right in a near lane, and come back in a far one."""

import math
from collections.abc import Callable

from arsketch.frontends.world.stage.actor import Actor

TURN_LENGTH = 1.6  # of the way, over which it changes lanes
FILL = 0.85  # the share of the distance to a neighbour that a length may take


class Circuit:
    """`middle(x)` gives the y and z between the lanes, which are `apart`. They run from x = -`reach` to `reach`.

    `scale` is the size of its things beside those in the meadow, and `speed` is in their lengths a second.
    """

    def __init__(
        self, middle: Callable[[float], tuple[float, float]], reach: float, apart: float, scale: float, speed: float
    ) -> None:
        self.actors: list[Actor] = []  # each follows the next
        self._middle, self._reach, self._apart, self._scale, self._speed = middle, reach, apart, scale, speed
        self._length = 4 * reach
        self._travelled: dict[Actor, float] = {}

    def add(self, actor: Actor, time: float, largest: float) -> None:
        """It takes the middle of the widest gap, but a second one starts off it, or the two would mirror each other."""
        gaps = self._gaps()
        index = gaps.index(max(gaps)) if gaps else -1
        share = 0.38 if len(gaps) == 1 else 0.5
        self._travelled[actor] = (
            self._travelled[self.actors[index]] + share * gaps[index] if gaps else 0.6 * self._reach
        )
        self.actors.insert(index + 1, actor)
        self.update(time, 0, largest)
        actor.yaw_deg = actor.wanted_yaw_deg

    def remove(self, actor: Actor) -> None:
        self.actors.remove(actor)
        del self._travelled[actor]

    def update(self, time: float, elapsed_s: float, largest: float) -> None:
        gaps = self._gaps()
        for index, actor in enumerate(self.actors):
            even_gap, ahead = self._length / len(gaps), gaps[index]
            longest = FILL * min(0.85 * even_gap, ahead, gaps[index - 1]) / actor.model.extent[0]
            actor.wanted_side = min(self._scale * largest * actor.figure.size, longest, 0.8 * even_gap)
            # Each slows as it nears the one ahead, which spreads them out, and stops short of it.
            pace = min(max(ahead / even_gap - 0.6, 0) / 0.4, 1.3) * (0.15 if actor.in_close_up else 1)
            actor.speed = pace * self._speed * actor.side
            self._travelled[actor] += actor.speed * elapsed_s
            self._place(actor, self._travelled[actor] % self._length)

    def _gaps(self) -> list[float]:
        """From each to the next."""
        places = [self._travelled[actor] for actor in self.actors]
        pairs = zip(places, places[1:] + places[:1], strict=True)
        return [(ahead - own) % self._length or self._length for own, ahead in pairs]

    def _place(self, actor: Actor, travelled: float) -> None:
        direction = 1 if travelled < 2 * self._reach else -1
        x = direction * (travelled % (2 * self._reach) - self._reach)
        into_turn = max(abs(x) - self._reach + TURN_LENGTH, 0) / TURN_LENGTH
        actor.x = x - math.copysign(TURN_LENGTH * into_turn**2 / 2, x)
        actor.y, z = self._middle(actor.x)
        actor.z = z + direction * self._apart / 2 * (1 - into_turn**2)
        actor.head_towards(direction)
