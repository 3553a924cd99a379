"""Plans a creature's trip from its home and back: a stroll with stops, or a loop."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np

STEP_S = 0.1
X, Y, YAW, BANK = range(4)  # the columns of a path: millimetres and radians from the pose at home
TURN_RAD_PER_S = math.radians(100)
TURNING_STRIDE = 0.3  # in lengths: how far the feet go for each radian of a turn on the spot
ACCELERATION = 2.5  # times the full speed, each second
MAX_LEG_S = 40.0
MAX_OUTWARD_S = 6.0  # after this long away, the next leg leads home
ATTEMPTS = 5  # at each leg
MAX_LOOP_RADIUS_MM = 55.0
BANK_RAD = math.radians(18)


@dataclass(frozen=True, eq=False)
class Trip:
    """`path` is (n, 4) float, with a row every STEP_S. It ends at home."""

    path: np.ndarray

    @property
    def duration_s(self) -> float:
        return (len(self.path) - 1) * STEP_S

    def at(self, elapsed_s: float) -> tuple[np.ndarray, np.ndarray] | None:
        """The (4,) place on the path and its change in a second, or None after the end."""
        index, share = divmod(elapsed_s / STEP_S, 1)
        if index >= len(self.path) - 1:
            return None
        start, end = self.path[int(index) : int(index) + 2]
        return start + share * (end - start), (end - start) / STEP_S

    def rest(self, elapsed_s: float) -> np.ndarray:
        """The rows that are still to come."""
        return self.path[min(int(elapsed_s / STEP_S), len(self.path) - 1) :]


@dataclass(frozen=True)
class Planner:
    """`bearing` is the way that the creature faces at home, in radians. `is_free` says whether it may take a path."""

    locomotion: str
    length_mm: float
    speed_mm_s: float
    bearing: float
    is_free: Callable[[np.ndarray], bool]
    random: Random

    def outing(self) -> Trip | None:
        """None if no free way was found this time."""
        if self.locomotion in ("fly", "sail"):
            return self._loop()
        loops = self.locomotion == "drive" or (self.locomotion == "swim" and self.random.random() < 0.4)
        return (self._loop() if loops else None) or self._stroll()

    def way_home(self, start: np.ndarray) -> Trip:
        """From a (4,) place. It goes round what is in the way if it can."""
        start = start * (1, 1, 1, 0)
        path = self._free_way_home(start, detours=20)
        return Trip(np.vstack([start, self._home_leg(start) if path is None else path]))

    def _loop(self) -> Trip | None:
        """Circles that touch at home, in the direction that it faces there."""
        for largest in np.linspace(1.5, 0.4, ATTEMPTS):
            radius = min(largest * self.length_mm, MAX_LOOP_RADIUS_MM) * self.random.uniform(0.6, 1)
            side = self.random.choice((-1, 1))
            sides = self.random.choice(((side,), (side, side), (side, -side)))
            cruise = self.speed_mm_s * STEP_S / (math.tau * radius)  # laps in a step
            steps = np.arange(round(len(sides) / cruise) + 8)
            pace = np.minimum(np.minimum(steps, steps[::-1]) / 8, 1)
            laps = np.cumsum(pace) * len(sides) / pace.sum()
            turning = np.take(sides, np.minimum(laps.astype(int), len(sides) - 1))
            yaw = np.interp(laps, range(len(sides) + 1), np.cumsum([0, *sides]) * math.tau)
            x = turning * radius * (np.sin(self.bearing + yaw) - math.sin(self.bearing))
            y = turning * radius * (math.cos(self.bearing) - np.cos(self.bearing + yaw))
            roll = turning * np.minimum(np.abs(np.sin(np.pi * laps)) * 3, 1)
            path = np.column_stack([x, y, yaw, roll * BANK_RAD * (self.locomotion == "fly")])
            if self.is_free(path):
                return Trip(path)
        return None

    def _stroll(self) -> Trip | None:
        legs = [np.zeros((1, 4))]
        for _ in range(self.random.randint(1, 3)):
            if sum(map(len, legs)) * STEP_S < MAX_OUTWARD_S and (leg := self._free_leg(legs[-1][-1])) is not None:
                legs += [leg, self._stop(leg[-1])]
        home = self._free_way_home(legs[-1][-1], detours=2) if len(legs) > 1 else None
        return None if home is None else Trip(np.vstack([*legs, home]))

    def _free_leg(self, start: np.ndarray) -> np.ndarray | None:
        """To somewhere near, more often ahead than behind."""
        for _ in range(ATTEMPTS):
            bearing = self.bearing + start[YAW] + self.random.gauss(0, 1.4)
            distance = self.random.uniform(0.35, 1) * min(max(1.5 * self.length_mm, 70), 110)
            leg = self._leg(start, start[X] + distance * math.cos(bearing), start[Y] + distance * math.sin(bearing))
            if self.is_free(leg):
                return leg
        return None

    def _free_way_home(self, start: np.ndarray, detours: int) -> np.ndarray | None:
        if self.is_free(direct := self._home_leg(start)):
            return direct
        for _ in range(detours):
            detour = self._free_leg(start)
            if detour is not None and self.is_free(last := self._home_leg(detour[-1])):
                return np.vstack([detour, last])
        return None

    def _home_leg(self, start: np.ndarray) -> np.ndarray:
        leg = self._leg(start, 0, 0)
        return np.vstack([leg, _pivot(leg[-1], -math.remainder(leg[-1, YAW], math.tau))])

    def _leg(self, start: np.ndarray, to_x: float, to_y: float) -> np.ndarray:
        """It always moves the way that it faces, so that its feet do not slide, and slows down for a sharp turn."""
        x, y, yaw = start[:3].tolist()
        rows: list[tuple[float, ...]] = []
        speed, braking = 0.0, ACCELERATION * self.speed_mm_s
        while (distance := math.hypot(to_x - x, to_y - y)) > 0.5 and len(rows) < MAX_LEG_S / STEP_S:
            error = math.remainder(math.atan2(to_y - y, to_x - x) - self.bearing - yaw, math.tau)
            yaw += min(max(0.5 * error, -TURN_RAD_PER_S * STEP_S), TURN_RAD_PER_S * STEP_S)
            wanted = min(self.speed_mm_s, math.sqrt(braking * distance)) * max(math.cos(0.7 * error), 0) ** 2
            speed = min(wanted, speed + braking * STEP_S, distance * min(1 / STEP_S, 0.7 / (abs(error) + 1e-9)))
            x, y = x + speed * STEP_S * math.cos(self.bearing + yaw), y + speed * STEP_S * math.sin(self.bearing + yaw)
            rows.append((x, y, yaw, 0.0))
        return np.array([*rows, (to_x, to_y, yaw, 0.0)])

    def _stop(self, place: np.ndarray) -> np.ndarray:
        """A pause. One on legs also looks round, if there is room: towards the viewer, as it does at home."""

        def pause(at: np.ndarray) -> np.ndarray:
            return np.tile(at, (round(self.random.uniform(0.5, 1.2) / STEP_S), 1))

        to_viewer = -math.remainder(place[YAW], math.tau)
        glance = _pivot(place, math.copysign(min(max(abs(to_viewer), 0.4), 1.3), to_viewer))
        if self.locomotion in ("walk", "hop") and self.is_free(glance):
            return np.vstack([pause(place), glance, pause(glance[-1])])
        return pause(place)


def _pivot(place: np.ndarray, angle: float) -> np.ndarray:
    """A turn on the spot, which starts and ends gently."""
    shares = np.linspace(0, 1, 4 + round(1.2 * abs(angle) / (TURN_RAD_PER_S * STEP_S)))[1:]
    return place + np.outer(angle * shares * shares * (3 - 2 * shares), np.eye(4)[YAW])
