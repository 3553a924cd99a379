"""Procedural idle motions, which move a model as a whole."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Idle:
    """A small departure from rest. `lift` is in model lengths, and `stretch` multiplies the height."""

    lift: float = 0.0
    tip_deg: float = 0.0
    turn_deg: float = 0.0
    stretch: float = 1.0


def idle_motion(motion: str, age: float) -> Idle:
    def wave(period: float) -> float:
        return math.sin(math.tau * age / period)

    match motion:
        case "breathe":
            return Idle(stretch=1 + 0.018 * wave(2.8), turn_deg=3 * wave(7.3))
        case "hover":
            return Idle(lift=0.17 + 0.035 * wave(2.6), tip_deg=3 * wave(4.1), turn_deg=5 * wave(6.7))
        case "rock":
            return Idle(tip_deg=5 * wave(2.9), turn_deg=3 * wave(6.1))
        case "sway":
            return Idle(tip_deg=2.2 * wave(3.4), turn_deg=7 * wave(5.3))
        case "bounce":
            hop = abs(wave(2.2))
            return Idle(lift=0.12 * hop, stretch=1.02 - 0.08 * (1 - hop) ** 4)
        case "spin":
            return Idle(turn_deg=30 * age)
    return Idle()
