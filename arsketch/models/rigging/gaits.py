"""Makes the clips `idle`, `move` and `react` for any body, from its limbs and its way of travelling."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from arsketch.geometry import unit_rows
from arsketch.models.rigging import stepping
from arsketch.models.rigging.body_motions import HOP_CONTACT, UP, Body, arch, hopping, reaction, wave
from arsketch.models.rigging.limbs import Limb, first_joints, limb_skeleton, ramp
from arsketch.models.rigging.rig import Clip, Rig
from arsketch.models.rigging.transforms import IDENTITY, ROTATION, quaternion_product, quaternions_about

IDLE_S, REACT_S = 4.0, 1.4
KEYS_PER_CYCLE = 8
FRONT = np.array([0.0, 0, 1])
# For bodies whose legs or wheels do not decide them: the seconds of one cycle of `move`, and body sizes a second.
PACES = {
    "walk": (1.0, 0.2),
    "hop": (0.7, 0.5),
    "drive": (1.0, 0.6),
    "swim": (0.9, 0.45),
    "sail": (2.0, 0.3),
    "fly": (1.0, 0.7),
}
REACTION_OF = {"drive": "rear", "swim": "spin", "sail": "rock", "fly": "spin"}


@dataclass(frozen=True)
class Swing:
    """For each clip, a limb's swing in degrees, shared among its joints, and its cycles in that clip."""

    idle: tuple[float, int]
    move: tuple[float, int]
    react: tuple[float, int]
    towards: str  # left, up, out, forward or back
    lag: float = 0.3  # from root to tip, in cycles
    one_sided: bool = False


SWINGS = {
    "head": Swing((3, 2), (3, 2), (-9, 2), "forward"),
    "arm": Swing((5, 2), (28, 1), (0, 0), "forward", 0.15),
    "tail": Swing((20, 4), (22, 1), (42, 5), "left"),
    "spine": Swing((32, 3), (58, 1), (65, 4), "left", 0.45),
    "wing": Swing((30, 7), (40, 2), (45, 5), "up", 0.2),
    "folded wing": Swing((5, 1), (9, 2), (55, 4), "out", one_sided=True),
    "fin": Swing((13, 3), (22, 1), (28, 4), "up"),
    "tentacle": Swing((26, 2), (42, 1), (55, 3), "out", 0.6),
    "feeler": Swing((7, 3), (10, 1), (20, 4), "forward"),
    "haunch": Swing((0, 0), (38, 1), (30, 1), "back"),
    "hinge": Swing((8, 2), (14, 1), (30, 2), "up", one_sided=True),
    "pendulum": Swing((14, 2), (26, 1), (34, 2), "forward"),
}


def rig_limbs(
    limbs: Sequence[Limb],
    points: ArrayLike,
    locomotion: str = "none",
    forward: ArrayLike = (0, 0, 1),
    react: str | None = None,
) -> Rig:
    """The skeleton and clips of a model with these (n, 3) `points`, in any unit. Its (2, 3) bounds will do.

    Joints are numbered as `first_joints` says. `react` is one of `REACTIONS`. With neither limbs nor locomotion,
    it is the only clip.
    """
    points = np.asarray(points, float)
    body = Body(np.array([*product(*points.T)]) if len(points) == 2 else points, unit_rows(np.asarray(forward, float)))
    gait = _Gait(limbs, body, locomotion)
    clips = {"idle": gait.idle(), "move": gait.move()} if limbs or locomotion != "none" else {}
    clips["react"] = gait.react(react or REACTION_OF.get(locomotion, "jump"))
    return Rig(gait.skeleton, clips, locomotion, tuple(body.forward.tolist()), gait.length / gait.cycle_s)


class _Gait:
    """One cycle of `move` lasts `cycle_s`, and takes the body forward by `length`."""

    def __init__(self, limbs: Sequence[Limb], body: Body, locomotion: str) -> None:
        self.limbs, self.body, self.locomotion = limbs, body, locomotion
        self.skeleton = limb_skeleton(limbs, body.center)
        self.firsts = dict(zip(limbs, first_joints(limbs), strict=False))
        self.legs = self._of_kind("leg", "foot") if locomotion == "walk" else []
        self.lags = dict(zip(self.legs, stepping.leg_lags(self.legs, body), strict=True)) if self.legs else {}
        self.turns: dict[Limb, float] = {}
        self.idle_s = max([IDLE_S, *(1 / rotor.rate for rotor in self._of_kind("rotor"))])
        self.cycle_s, pace = PACES.get(locomotion, (self.idle_s / 2, 0))
        speed = pace * body.size
        self.length = speed * self.cycle_s
        # A spare wheel faces backwards, and does not roll.
        wheels = [wheel for wheel in self._of_kind("wheel") if abs(_direction(wheel) @ body.left) > 0.7]
        if self.legs:
            self.length = stepping.cycle_length(self.legs)
            self.cycle_s = 0.35 + 1.4 * self.length / body.size
        elif wheels and speed:
            self.length, turns = stepping.wheel_turns(wheels)
            self.turns, self.cycle_s = dict(zip(wheels, turns, strict=True)), self.length / speed
        elif (snakes := self._of_kind("snake")) and speed:
            self.length = stepping.snake_length(snakes[0], body)
            self.cycle_s = self.length / (1.5 * speed)

    def idle(self) -> Clip:
        phases, body = self._phases("idle", self.idle_s, 32), self.body
        if self.locomotion in ("fly", "swim", "sail"):
            poses = body.poses(phases, lift=0.015 * wave(phases, 2), pitch=2 * wave(phases), roll=2 * wave(phases, 2))
        else:
            breath = 1 + 0.01 * wave(phases, 2)
            poses = body.poses(phases, stretch=1 if self.locomotion == "none" else breath, grounded=True)
        return Clip(self.idle_s, self._keys("idle", phases, self.idle_s, poses))

    def move(self) -> Clip:
        least = max([30, *(KEYS_PER_CYCLE * int(turns) for turns in self.turns.values())])
        phases = self._phases("move", self.cycle_s, 2 * least if self._of_kind("snake") else least)
        return Clip(self.cycle_s, self._keys("move", phases, self.cycle_s, self._travelling(phases)))

    def react(self, name: str) -> Clip:
        phases = self._phases("react", REACT_S, 42)
        poses = reaction(name, self.body, phases, grounded=self.locomotion not in ("fly", "swim", "sail"))
        return Clip(REACT_S, self._keys("react", phases, REACT_S, poses))

    def _of_kind(self, *kinds: str) -> list[Limb]:
        return [limb for limb in self.limbs if limb.kind in kinds]

    def _cycles(self, limb: Limb, clip: str, duration_s: float) -> int:
        """Always whole, so that the clip loops."""
        if limb.kind == "rotor":
            return max(round(limb.rate * duration_s * (1 if clip == "idle" else 1.5)), 1)
        return max(round(limb.rate * getattr(SWINGS[limb.kind], clip)[1]), 1) if limb.kind in SWINGS else 0

    def _phases(self, clip: str, duration_s: float, least: int) -> np.ndarray:
        counts = [KEYS_PER_CYCLE * self._cycles(limb, clip, duration_s) for limb in self.limbs]
        return np.linspace(0, 1, max([least, *counts]) + 1)

    def _travelling(self, phases: np.ndarray) -> np.ndarray:
        body, once, twice = self.body, wave(phases), wave(phases, 2)
        match self.locomotion:
            case "walk" if self.legs:
                sink = stepping.crouch(self.legs, self.length) * (0.7 + 0.3 * wave(phases, 2, -0.15)) / body.size
                # On two legs the body leans over the foot that is down, and the more so the shorter they are.
                waddle_deg = np.interp(self.length / body.size, [0.15, 0.35], [6, 2]) if len(self.legs) == 2 else 1
                return body.poses(phases, lift=-sink, roll=waddle_deg * wave(phases, 1, 0.05))
            case "walk" if not self._of_kind("snake"):
                return body.poses(phases, yaw=3 * once, stretch=1 + 0.025 * twice, grounded=True)
            case "hop":
                return hopping(body, phases, self.length / body.size)
            case "drive":
                return body.poses(phases, lift=0.003 * wave(phases, min(round(3 * self.cycle_s), len(phases) // 6)))
            case "swim":
                sideways = any(limb.towards is None for limb in self._of_kind("spine"))
                return body.poses(phases, yaw=5 * once * sideways, pitch=4 * once * (not sideways))
            case "sail":
                return body.poses(phases, lift=0.01 * twice, pitch=3 * wave(phases, 2, 0.25), roll=3 * once)
            case "fly":
                return body.poses(phases, lift=-0.012 * (twice if self._of_kind("wing") else once), pitch=4, roll=once)
        return body.poses(phases)

    def _keys(self, clip: str, phases: np.ndarray, duration_s: float, body_poses: np.ndarray) -> np.ndarray:
        keys = np.tile(IDENTITY.astype(float), (len(phases), len(self.skeleton.names), 1))
        keys[:, 0] = body_poses
        for limb, first in self.firsts.items():
            joints, cycles = slice(first, first + len(limb.pivots)), self._cycles(limb, clip, duration_s)
            if limb.kind in SWINGS:
                keys[:, joints, ROTATION] = self._swinging(limb, clip, phases, cycles)
            elif limb.kind == "rotor":
                keys[:, first, ROTATION] = quaternions_about(_direction(limb), 360 * cycles * phases)
            elif (placed := self._placed(limb, clip, phases, keys)) is not None:
                carriers = self.skeleton.joint_matrices(keys)[:, self.skeleton.parents[first], None]
                parents = np.concatenate([carriers, placed[:, :-1]], axis=1)
                keys[:, joints] = self.skeleton.poses(np.linalg.inv(parents) @ placed, joints)
        return keys

    def _placed(self, limb: Limb, clip: str, phases: np.ndarray, keys: np.ndarray) -> np.ndarray | None:
        """The joint matrices of a limb that the ground or gravity places, or None if its parent does."""
        if clip != "move" and limb.kind != "hanging":
            return None
        carrier = self.skeleton.joint_matrices(keys)[:, self.skeleton.parents[self.firsts[limb]]]
        if limb.kind == "hanging":
            level = self.skeleton.joint_matrices(keys)[:, 0]
            level[:, :, 3] += (carrier - level) @ np.append(limb.points[0], 1)
            return level[:, None]
        if limb in self.lags:
            return stepping.stepping(limb, carrier, phases - self.lags[limb], self.length, self.body)
        if limb in self.turns:
            return stepping.rolling(limb, phases, self.turns[limb], self.body)
        return stepping.slithering(limb, phases, self.body) if limb.kind == "snake" else None

    def _swinging(self, limb: Limb, clip: str, phases: np.ndarray, cycles: int) -> np.ndarray:
        """(k, joints, 4) rotations."""
        swing, body, count = SWINGS[limb.kind], self.body, len(limb.pivots)
        offset = limb.points[-1] - body.center
        towards = {"left": body.left, "up": UP, "forward": body.forward, "back": -body.forward}
        towards["out"] = unit_rows(offset * (1, 0, 1)) + UP / 2 if limb.kind == "tentacle" else offset * (1, 0, 0)
        axis = np.cross(_direction(limb), towards[swing.towards] if limb.towards is None else limb.towards)
        axis = unit_rows(axis) if np.linalg.norm(axis) > 1e-6 * body.size else body.left
        lag = swing.lag * np.arange(count) / count
        if limb.kind == "tentacle" or (limb.kind == "feeler" and clip == "idle"):
            lag = lag + 0.38 * self.limbs.index(limb)
        elif limb.kind == "arm":  # against the leg on its side
            lag = lag + (0.75 if offset @ (body.left + body.forward / 100) > 0 else 0.25)
        motion = wave(phases[:, None], cycles, lag)
        if swing.one_sided:
            motion = (1 + wave(phases[:, None], cycles, lag + 0.25)) / 2
        elif limb.kind == "haunch":
            motion = arch(phases, *((HOP_CONTACT, 0.95) if clip == "move" else (0.18, 0.7)))[:, None] + 0 * lag
        envelope = limb.amount * (
            ramp((0.42 - np.abs(phases - 0.5)) / 0.08) if clip == "react" else np.ones_like(phases)
        )
        rotations = quaternions_about(axis, getattr(swing, clip)[0] / count**0.8 * envelope[:, None] * motion)
        if limb.kind == "head" and clip == "idle":  # it looks to each side, and holds the look
            look_deg = 20 / count * np.tanh(2.5 * wave(phases)) * envelope
            return quaternion_product(quaternions_about(UP, look_deg)[:, None], rotations)
        if limb.kind == "arm" and clip != "move":
            waving = _waving(limb, offset, phases, envelope, clip == "react")
            return quaternion_product(quaternions_about(FRONT, waving), rotations)
        return rotations


def _direction(limb: Limb) -> np.ndarray:
    return unit_rows(limb.points[-1] - limb.points[0])


def _waving(arm: Limb, offset: np.ndarray, phases: np.ndarray, envelope: np.ndarray, excited: bool) -> np.ndarray:
    """(k, joints) degrees about z. A raised arm waves now and then; excited, a lowered one rises to join it."""
    rise = _direction(arm)[1]
    degrees = np.zeros((len(phases), len(arm.pivots)))
    if excited:
        degrees[:, 0] = np.interp(rise, [-0.8, 0.3], [65, 0])
        degrees += np.linspace(20, 8, len(arm.pivots))[::-1] * wave(phases, 4)[:, None]
    elif rise > 0.1:
        degrees[:, -1] = 20 * arch(phases, 0.1, 0.7) * wave(phases, 5)
    return np.sign(offset[0]) * envelope[:, None] * degrees
