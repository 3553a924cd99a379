"""Easing curves. Each goes from 0 to 1."""

import math


def smoothstep(start: float, end: float, value: float) -> float:
    share = min(max((value - start) / (end - start), 0), 1)
    return share * share * (3 - 2 * share)


def ease_out_back(progress: float) -> float:
    """Overshoots a little before it settles, at a `progress` of 1."""
    left = min(progress, 1) - 1
    return 1 + 2.4 * left**3 + 1.4 * left**2


def exponential_approach(elapsed_s: float, time_constant_s: float) -> float:
    """The share of the remaining way to cover in one frame, so that the motion is the same at any frame rate."""
    return 1 - math.exp(-elapsed_s / time_constant_s)
