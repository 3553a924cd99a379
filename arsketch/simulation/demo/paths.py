"""Pen strokes from a short text, written much as SVG paths are."""

import re

import numpy as np

STEP = 0.5  # between the points of a stroke
_CURVE = np.linspace(0, 1, 24)[1:, None]


def parse_strokes(path: str) -> list[np.ndarray]:
    """Strokes, each (n, 2) float, from absolute `M`, `L`, `Q`, `C` and `Z`, and `O x y rx ry` for an ellipse."""
    strokes: list[np.ndarray] = []
    for command, numbers in re.findall(r"([MLQCZO])([^MLQCZO]*)", path):
        points = np.array(numbers.split(), dtype=float).reshape(-1, 2)
        if command == "M":
            strokes.append(points)
        elif command == "O":
            angles = np.linspace(-2, -2 - 2.05 * np.pi, 48)
            strokes.append(points[0] + points[1] * np.stack([np.cos(angles), np.sin(angles)], axis=1))
        elif command == "Z":
            strokes[-1] = np.vstack([strokes[-1], strokes[-1][:1]])
        else:
            for controls in points.reshape(-1, {"L": 1, "Q": 2, "C": 3}[command], 2):
                strokes[-1] = np.vstack([strokes[-1], _bezier([strokes[-1][-1], *controls])])
    return [evenly_spaced(stroke) for stroke in strokes]


def _bezier(controls: list[np.ndarray]) -> np.ndarray:
    if len(controls) == 1:
        return controls[0]
    return (1 - _CURVE) * _bezier(controls[:-1]) + _CURVE * _bezier(controls[1:])


def evenly_spaced(stroke: np.ndarray) -> np.ndarray:
    along = np.append(0, np.linalg.norm(np.diff(stroke, axis=0), axis=1).cumsum())
    wanted = np.linspace(0, along[-1], 2 + int(along[-1] / STEP))
    return np.stack([np.interp(wanted, along, column) for column in stroke.T], axis=1)


def with_tremor(stroke: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The stroke as a hand would draw it."""
    along = np.arange(len(stroke))[:, None] * STEP
    return stroke + sum(0.012 * wave * np.sin(along * 6.28 / wave + rng.uniform(0, 7, 2)) for wave in (13, 37))


def hatching(outline: np.ndarray, spacing: float) -> list[np.ndarray]:
    """Slanting strokes, to and fro, that colour in a closed (n, 2) outline."""
    slant = np.array([[0.8, -0.6], [0.6, 0.8]])
    turned = evenly_spaced(np.vstack([outline, outline[:1]])) @ slant.T
    following = np.roll(turned, -1, axis=0)
    strokes = []
    for row, level in enumerate(np.arange(turned[:, 1].min() + spacing, turned[:, 1].max(), spacing)):
        crossings = np.sort(turned[(turned[:, 1] < level) != (following[:, 1] < level), 0])
        for left, right in crossings.reshape(-1, 2) + np.array([0.8, -0.8]):
            line = np.array([(left, level - spacing / 3), (right, level + spacing / 3)]) @ slant
            strokes.append(evenly_spaced(line[:: 1 if row % 2 else -1]))
    return strokes
