"""Lines through points of any dimension."""

from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from models3d.kit.mesh import unit

SAMPLES_PER_SPAN = 12


def _douglas_peucker(points: np.ndarray, tolerance: float) -> np.ndarray:
    """Douglas and Peucker's simplification, which shapely has only in two dimensions."""
    offsets, chord = points - points[0], unit(points[-1] - points[0])
    errors = np.linalg.norm(offsets - np.outer(offsets @ chord, chord), axis=1).round(9)
    worst = errors.argmax()
    if errors[worst] <= tolerance:
        return points[[0, -1]]
    return np.concatenate(
        [_douglas_peucker(points[: worst + 1], tolerance)[:-1], _douglas_peucker(points[worst:], tolerance)]
    )


def spline(points: ArrayLike, closed: bool = False, tolerance: float = 0.016) -> np.ndarray:
    """A smooth line through (n, d) points. A point given twice in a row is a sharp corner."""
    knots = np.asarray(points, float)
    padded = np.concatenate([knots[-1:], knots, knots[:2]] if closed else [knots[:1], knots, knots[-1:]])
    chords = np.diff(padded, axis=0)
    lengths = np.linalg.norm(chords, axis=1, keepdims=True)
    paces = np.sqrt(lengths)  # centripetal, so that uneven points make no loops
    speeds = chords / np.maximum(paces, 1e-12)
    weights = np.where(paces[:-1] * paces[1:] > 0, paces[1:] / (paces[:-1] + paces[1:] + 1e-12), paces[:-1] > 0)
    tangents = weights * speeds[:-1] + (1 - weights) * speeds[1:]
    is_end = (paces[:-1] * paces[1:] == 0)[:, 0]
    t = np.linspace(0, 1, SAMPLES_PER_SPAN + 1)[1:, None]
    runs = [[padded[1:2]]]
    for i, (a, b) in enumerate(pairwise(padded[1:-1])):
        pace, speed, leaving, arriving = paces[i + 1], speeds[i + 1], tangents[i], tangents[i + 1]
        if pace == 0:
            runs.append([a[None]])
        else:
            if is_end[i]:  # ends keep curving, so that three points make an arc
                leaving = 2 * speed - arriving
            elif is_end[i + 1]:
                arriving = 2 * speed - leaving
            swing = pace * t * (1 - t) * ((1 - t) * leaving - t * arriving)
            runs[-1].append(a + (b - a) * t * t * (3 - 2 * t) + swing)
    lines = [_douglas_peucker(np.concatenate(run), tolerance)[1:] for run in runs if len(run) > 1]
    return np.concatenate([knots[:1], *lines])


def fillet(points: ArrayLike, radius: float) -> np.ndarray:
    """Straight lines through (n, d) points, with the corners rounded off."""
    knots = np.asarray(points, float)
    t = np.linspace(0, 1, 3 if radius < 0.2 else 5)[:, None]
    line = [knots[:1]]
    for before, corner, after in zip(knots, knots[1:], knots[2:], strict=False):
        reach = min(radius, 0.48 * np.linalg.norm(before - corner), 0.48 * np.linalg.norm(after - corner))
        line.append(corner + reach * ((1 - t) ** 2 * unit(before - corner) + t**2 * unit(after - corner)))
    return np.concatenate([*line, knots[-1:]])


def arc(radius: float, start: float = 0, stop: float = 360, center: ArrayLike = (0, 0)) -> np.ndarray:
    """(n, 2) points on a circle, from `start` to `stop` degrees anticlockwise from +x."""
    angles = np.radians(np.linspace(start, stop, 2 + int(sides_for(radius) * abs(stop - start) / 360)))
    return radius * np.column_stack([np.cos(angles), np.sin(angles)]) + center


def helix(radius: float, height: float, turns: float, end_radius: float | None = None) -> np.ndarray:
    """(n, 3) points that wind up the y axis; with no height and another end radius, a spiral."""
    t = np.linspace(0, 1, int(turns * 12) + 2)
    radii = radius if end_radius is None else radius + (end_radius - radius) * t
    angles = 2 * np.pi * turns * t
    return np.column_stack([radii * np.sin(angles), height * t, radii * np.cos(angles)])


def sides_for(radius: float) -> int:
    """How many sides make a circle look round, in a model about 10 across."""
    return 2 * int(np.clip(2.5 + 8 * np.sqrt(radius), 4, 22))
