"""One drawing on the stage: where it is, and how it is posed there."""

import math
import zlib

import numpy as np

from arsketch.animation import PosedModel
from arsketch.animation.clip_player import ClipPlayer
from arsketch.animation.easing import ease_out_back, exponential_approach, smoothstep
from arsketch.animation.procedural import Idle, idle_motion
from arsketch.animation.rotations import rotation_about
from arsketch.frontends.world.stage import geography as geo
from arsketch.frontends.world.stage.camera import Shot
from arsketch.frontends.world.stage.figures import Figure
from arsketch.frontends.world.stage.habitats import Habitat
from arsketch.frontends.world.stage.impostors import Billboard

GROW_S, LEAVE_S, FLOURISH_S = 0.5, 0.35, 1.1
RESIZE_S = 0.3  # time constant of a change of size
TURN_DEG_PER_S = 400.0  # a flat figure passes quickly through being edge on
USUAL_SLANT = 0.16  # the tangent of the angle from which a figure is seen, which is less than that of the ground
DRAUGHT = 0.12  # the share of a boat's height that is under water
LIGHT_FROM_WORLD = rotation_about("x", -14)  # lit as if it leant back, so that white paper is not grey low down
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
        self.in_close_up = False  # then it keeps to its place
        self.phase_s = self.rng.uniform(0, 60)
        self.flourish = flourish
        self._travels = False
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
        strides = self.habitat is Habitat.MEADOW and self.speed != 0
        self._travels = (
            rig is not None and "move" in rig.clips and (strides or self.habitat in (Habitat.WATER, Habitat.AIR))
        )
        rate = self.speed / (self.side * rig.speed) if rig and rig.speed and strides else 1
        self._player.play("move" if self._travels else "idle", time, rate)

    def presence(self, time: float) -> float:
        """The share of its size that it has, as it comes and goes."""
        return ease_out_back(max(time - self.born, 0) / GROW_S) * (1 - smoothstep(0, LEAVE_S, time - self.left))

    def is_moving_limbs(self, time: float) -> bool:
        return self._travels or self.is_reacting(time)

    def shown_yaw_deg(self, time: float) -> float:
        """With the spin of its flourish."""
        return self.yaw_deg + 720 * (1 - (1 - self._flourish_progress(time)) ** 2)

    def pose(self, time: float) -> PosedModel:
        """As the eye sees it, about its feet. One that walks gets the ground's own slant, or its feet would slide."""
        rotation, slant = rotation_about("y", self.shown_yaw_deg(time)), np.eye(3)
        slant[1, 2] = -USUAL_SLANT
        if self.model.locomotion == "walk" and self.habitat is Habitat.MEADOW:
            slant[:2, 2] = np.array([self.x, -geo.EYE_HEIGHT]) / (geo.EYE_Z - self.z)
        view_from_model = np.eye(4)
        view_from_model[:3, :3] = slant @ rotation
        return PosedModel(
            self.model, view_from_model, LIGHT_FROM_WORLD @ rotation, 1, self._player.joint_matrices(time)
        )

    def billboard(self, shot: Shot, time: float) -> Billboard:
        """The part of its motion that needs no new picture of it."""
        idle, progress = self._idle(time + self.phase_s), self._flourish_progress(time)
        lift = (
            idle.lift
            + 1.1 * progress * (1 - progress)
            - DRAUGHT * self.model.extent[1] * (self.habitat is Habitat.SURFACE)
        )
        column, row = shot.pixels(*geo.project(self.x, self.y + self.side * lift, self.z))
        scale = self.side * self.presence(time) * geo.pixels_per_unit(self.z) * shot.zoom
        return Billboard(column, row, scale, self.tip_deg + idle.tip_deg, idle.stretch)

    def _flourish_progress(self, time: float) -> float:
        return min(max((time - self.born) / FLOURISH_S, 0), 1) if self.flourish else 0

    def _idle(self, age_s: float) -> Idle:
        """What walks or hops on the ground is left to its clips, or its feet would slide."""
        if self.model.locomotion == "none" and self.habitat in (Habitat.ROAD, Habitat.MEADOW):
            return Idle(lift=0.012 * abs(math.sin(7 * age_s)), tip_deg=math.sin(4.3 * age_s))
        return idle_motion(_IDLE_MOTIONS.get(self.habitat, "still"), age_s)
