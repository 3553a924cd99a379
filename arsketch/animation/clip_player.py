"""Plays a model's clips, and cross-fades between them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from arsketch.animation.easing import smoothstep

if TYPE_CHECKING:  # the models package imports SciPy, which the first picture must not wait for
    from arsketch.models.rigging.rig import Clip, Rig

FADE_S = 0.25
REACT_FADE_S = 0.12


@dataclass
class _Loop:
    """A looping clip, or the rest pose. At `time` it was `played_s` into the clip."""

    clip: "Clip | None"
    started: float
    time: float
    played_s: float = 0.0
    rate: float = 1.0

    def position_s(self, time: float) -> float:
        return self.played_s + self.rate * (time - self.time)


class ClipPlayer:
    """Starts in `idle`. Times are in seconds, on any one clock. A clip that the rig lacks is the rest pose."""

    def __init__(self, rig: "Rig | None", time: float) -> None:
        self.rig = rig
        self._clips = rig.clips if rig else {}
        self._loops = [_Loop(self._clips.get("idle"), -np.inf, time)]  # the last one is fading in over the others
        self._reacted = -np.inf

    def play(self, name: str, time: float, rate: float = 1.0) -> None:
        """Loop "idle" or "move". Call it on every frame if you like: a change of `rate` causes no jump.

        Feet do not slide when `rate` is the speed of travel divided by `rig.speed`.
        """
        clip, current = self._clips.get(name), self._loops[-1]
        if clip is current.clip:
            current.played_s, current.time, current.rate = current.position_s(time), time, rate
        else:
            self._loops.append(_Loop(clip, time, time, rate=rate))

    def react(self, time: float) -> None:
        """Play `react` once over the loop, unless it is playing already."""
        if not self.is_reacting(time):
            self._reacted = time

    def is_reacting(self, time: float) -> bool:
        return "react" in self._clips and 0 <= time - self._reacted < self._clips["react"].duration_s

    def joint_matrices(self, time: float) -> np.ndarray | None:
        """(j, 4, 4) float32 for `PosedModel`, or None at rest."""
        while len(self._loops) > 1 and time >= self._loops[1].started + FADE_S:
            del self._loops[0]
        first, *later = self._loops
        reacting = self.is_reacting(time)
        if self.rig is None or not (first.clip or later or reacting):
            return None
        skeleton = self.rig.skeleton

        def loop_pose(loop: _Loop) -> np.ndarray:
            return loop.clip.pose(loop.position_s(time)) if loop.clip else skeleton.rest_pose

        pose = loop_pose(first)
        for loop in later:
            pose = skeleton.mixed(pose, loop_pose(loop), smoothstep(0, FADE_S, time - loop.started))
        if reacting:
            clip, played_s = self._clips["react"], time - self._reacted
            share = smoothstep(0, REACT_FADE_S, min(played_s, clip.duration_s - played_s))
            pose = skeleton.mixed(pose, clip.pose(played_s), share)
        return skeleton.joint_matrices(pose)
