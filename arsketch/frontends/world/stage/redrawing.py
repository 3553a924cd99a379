"""Keeps each actor's impostor up to date, within a budget for each frame."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from arsketch.frontends.world.stage.actor import Actor
from arsketch.frontends.world.stage.impostors import Billboard, Impostor, start_impostors

SUPERSAMPLING = 1.5
MAX_SAMPLES, MAX_SUBJECT_SAMPLES = 110_000, 260_000  # for one figure: a larger one is supersampled less
BUDGET, MIN_BUDGET, MAX_BUDGET = 460_000, 220_000, 1_200_000  # samples
FRAME_S = 0.02  # which leaves a third of the time at 30 frames a second to the window
OVERHEAD = 20_000  # the samples that take as long as a figure's triangles
IDLE_PERIOD = 3  # frames, for a figure that only breathes and looks about
MAX_RESCALING = 1.2


@dataclass(frozen=True)
class _Drawn:
    impostor: Impostor
    frame: int
    yaw_deg: float
    at_rest: bool


class Redrawer:
    """The budget is in samples and not in seconds, so that a film is the same on every machine."""

    def __init__(self) -> None:
        self.budget: float = BUDGET
        self._drawn: dict[Actor, _Drawn] = {}
        self._frame = 0

    def adapt(self, took_s: float) -> None:
        """From each live frame's time: limbs are redrawn more often on a quick machine, and less on a slow one."""
        self.budget = min(max(self.budget * (1.01 if took_s < FRAME_S else 0.97), MIN_BUDGET), MAX_BUDGET)

    def start(
        self, billboards: Mapping[Actor, Billboard], size: tuple[int, int], time: float, subject: Actor | None
    ) -> Callable[[], dict[Actor, Impostor]]:
        """Begin drawing the most overdue, and return the call that gives an impostor for each actor in view."""
        self._frame += 1
        self._drawn = {actor: drawn for actor, drawn in self._drawn.items() if actor in billboards}
        scales = {
            actor: _scale(actor, at.scale / max(actor.presence(time), 0.01), actor is subject)
            for actor, at in billboards.items()
            if -at.scale < at.column < size[0] + at.scale and -at.scale / 3 < at.row < size[1] + 1.5 * at.scale
        }
        urgencies = {actor: self._urgency(actor, scale, time, actor is subject) for actor, scale in scales.items()}
        due, spent = [], 0.0
        for actor in sorted(urgencies, key=urgencies.__getitem__, reverse=True):
            if urgencies[actor] < 1 or (spent > self.budget and urgencies[actor] < math.inf):
                break
            due.append(actor)
            spent += OVERHEAD + _area(actor) * scales[actor] ** 2
        poses = [actor.pose(time) for actor in due]
        finish_drawing = start_impostors(poses, [scales[actor] for actor in due])

        def finish() -> dict[Actor, Impostor]:
            for actor, posed, impostor in zip(due, poses, finish_drawing(), strict=True):
                self._drawn[actor] = _Drawn(
                    impostor, self._frame, actor.shown_yaw_deg(time), posed.joint_matrices is None
                )
            return {actor: self._drawn[actor].impostor for actor in scales}

        return finish

    def _urgency(self, actor: Actor, scale: float, time: float, is_subject: bool) -> float:
        """From 1 up it is due."""
        if (drawn := self._drawn.get(actor)) is None:
            return math.inf
        age, turned_deg = self._frame - drawn.frame, abs(actor.shown_yaw_deg(time) - drawn.yaw_deg)
        rescaled = not 1 / MAX_RESCALING < scale / drawn.impostor.scale < MAX_RESCALING
        is_busy = actor.is_moving_limbs(time)
        if drawn.at_rest and not (is_busy or rescaled or turned_deg > 0.3):
            return 0
        if is_subject:
            return math.inf
        return age * (1 if is_busy else 1 / IDLE_PERIOD) + turned_deg / 3


def _scale(actor: Actor, pixels: float, is_subject: bool) -> float:
    """Samples to its length, if that is so many pixels in the picture."""
    return min(SUPERSAMPLING * pixels, math.sqrt((MAX_SUBJECT_SAMPLES if is_subject else MAX_SAMPLES) / _area(actor)))


def _area(actor: Actor) -> float:
    width, height, _ = actor.model.extent
    return max(width * height, 0.3)
