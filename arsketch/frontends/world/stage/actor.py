"""One drawing on the stage: where it is, and how it is posed there."""

import math
import zlib

import numpy as np

from arsketch.animation import PosedModel
from arsketch.animation.clip_player import ClipPlayer
from arsketch.animation.easing import ease_out_back, exponential_approach, smoothstep
from arsketch.animation.procedural import Idle, idle_motion
from arsketch.frontends.world.stage import geography as geo
from arsketch.frontends.world.stage.figures import Figure
from arsketch.frontends.world.stage.habitats import Habitat

GROW_S, LEAVE_S, FLOURISH_S = 0.5, 0.35, 1.1
RESIZE_S = 0.3  # time constant of a change of size
TURN_DEG_PER_S = 400.0  # a flat figure passes quickly through being edge on
LEAN_DEG = 14.0  # towards the eye, for all that has no feet to keep on the ground
SPEED = 0.3  # in lengths a second, for a figure whose clips do not say
_IDLE_MOTIONS = {
    Habitat.PLOT: "breathe",
    Habitat.GARDEN: "sway",
    Habitat.SURFACE: "rock",
    Habitat.SKY: "rock",
    Habitat.AIR: "sway",
    Habitat.WATER: "sway",
}


class Actor:
    """Its habitat's motion sets `x`, `y` and `z`, which are of its feet, and the `wanted_side` of its longest side."""

    def __init__(self, entry_id: str, label: str | None, figure: Figure, time: float, flourish: bool) -> None:
        self.id, self.label, self.figure, self.model = entry_id, label, figure, figure.model
        self.habitat, self.born, self.left = figure.habitat, time, math.inf
        self.rng = np.random.default_rng(zlib.crc32(entry_id.encode()))
        self.x = self.y = self.z = self.side = self.wanted_side = 0.0
        self.yaw_deg = self.wanted_yaw_deg = self.tip_deg = 0.0
        self.speed = 0.0  # along its own forward direction, in the world's units a second
        self.held = False  # it keeps to its place, for a close-up
        self.phase_s = self.rng.uniform(0, 60)
        self.flourish = flourish
        self._player = ClipPlayer(self.model.rig, time - self.phase_s)

    @property
    def usual_speed(self) -> float:
        return self.side * ((self.model.rig.speed if self.model.rig else 0) or SPEED)

    @property
    def turning(self) -> bool:
        return abs(math.remainder(self.wanted_yaw_deg - self.yaw_deg, 360)) > 1

    def head_towards(self, direction: float) -> None:
        """Turn to the right if `direction` is positive, or else to the left. One that faces the viewer only leans."""
        facing, sign = self.figure.facing, math.copysign(1, direction)
        self.wanted_yaw_deg = (0 if facing == sign else 180) - 10 * sign if facing else 16 * sign

    def react(self, time: float) -> None:
        self._player.react(time)

    def is_reacting(self, time: float) -> bool:
        return self._player.is_reacting(time)

    def framing(self) -> tuple[float, float, float]:
        """Its middle's column and row in the panorama, and its size there."""
        width, height, _ = self.model.extent
        column, row = geo.project(self.x, self.y + self.side * height / 2, self.z)
        return column, row, self.side * max(height, 0.7 * width) * geo.pixels_per_unit(self.z)

    def advance(self, time: float, elapsed_s: float) -> None:
        self.side += (exponential_approach(elapsed_s, RESIZE_S) if self.side else 1) * (self.wanted_side - self.side)
        error = math.remainder(self.wanted_yaw_deg - self.yaw_deg, 360)
        turn = min(abs(error) * exponential_approach(elapsed_s, 0.1), TURN_DEG_PER_S * elapsed_s)
        self.yaw_deg += math.copysign(turn, error)
        rig = self.model.rig
        if rig and (rig.locomotion in ("fly", "swim") or self.habitat is Habitat.WATER):
            self._player.play("move", time)
        elif rig and rig.speed and self.speed and self.habitat is Habitat.MEADOW:
            self._player.play("move", time, self.speed / (self.side * rig.speed))
        else:
            self._player.play("idle", time)

    def presence(self, time: float) -> float:
        """The share of its size that it has, as it comes and goes."""
        return ease_out_back(max(time - self.born, 0) / GROW_S) * (1 - smoothstep(0, LEAVE_S, time - self.left))

    def pose(self, time: float) -> PosedModel:
        idle = self._idle(time + self.phase_s)
        lift, yaw_deg = idle.lift, self.yaw_deg + idle.turn_deg
        if self.flourish and 0 < (progress := (time - self.born) / FLOURISH_S) < 1:
            lift += 1.2 * progress * (1 - progress)
            yaw_deg += 720 * (1 - (1 - progress) ** 2)
        lean_deg = 0 if self.model.locomotion == "walk" and self.habitat is Habitat.MEADOW else LEAN_DEG
        rotation = _rotation(-lean_deg, self.tip_deg + idle.tip_deg, yaw_deg)
        side = self.side * max(self.presence(time), 0.01)
        wide = side / math.sqrt(idle.stretch)
        world_from_model = np.eye(4)
        world_from_model[:3, :3] = rotation * (wide, side * idle.stretch, wide)
        world_from_model[:3, 3] = self.x, self.y + self.side * lift, self.z
        return PosedModel(self.model, world_from_model, rotation, 1, self._player.joint_matrices(time))

    def _idle(self, age_s: float) -> Idle:
        """What walks or hops on the ground is left to its clips, or its feet would slide."""
        if self.model.locomotion == "none" and self.habitat in (Habitat.ROAD, Habitat.MEADOW):
            return Idle(lift=0.012 * abs(math.sin(7 * age_s)), tip_deg=math.sin(4.3 * age_s))
        return idle_motion(_IDLE_MOTIONS.get(self.habitat, "still"), age_s)


def _rotation(x_deg: float, z_deg: float, y_deg: float) -> np.ndarray:
    """About y, then z, then x. One array is several times quicker to make than the product of three."""
    (cx, sx), (cz, sz), (cy, sy) = ((math.cos(a), math.sin(a)) for a in map(math.radians, (x_deg, z_deg, y_deg)))
    return np.array(
        [
            [cz * cy, -sz, cz * sy],
            [cx * sz * cy + sx * sy, cx * cz, cx * sz * sy - sx * cy],
            [sx * sz * cy - cx * sy, sx * cz, sx * sz * sy + cx * cy],
        ]
    )
