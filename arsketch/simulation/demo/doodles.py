"""The demo's drawings, in a box 100 across with y down. The app sees only the frames, not their names."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from arsketch.simulation.demo.paths import hatching, parse_strokes, with_tremor
from arsketch.simulation.pens import WIDTH_MM

Rgb = tuple[int, int, int]


@dataclass(frozen=True)
class Pen:
    medium: str
    rgb: Rgb
    width_mm: float


def pen(medium: str, rgb: Rgb, width_scale: float = 1.0) -> Pen:
    return Pen(medium, rgb, WIDTH_MM[medium] * width_scale)


@dataclass(frozen=True)
class Doodle:
    """`colors` are closed paths, each coloured in with a crayon after the lines are drawn."""

    lines: str
    pen: Pen
    colors: tuple[tuple[str, Rgb], ...] = ()

    def layers(self, size_mm: float, center_mm: tuple[float, float]) -> list[tuple[Pen, list[np.ndarray]]]:
        """What each pen draws in turn, as (n, 2) float strokes in the sheet frame."""
        rng = np.random.default_rng(len(self.lines))
        lines = parse_strokes(self.lines)
        layers = [(self.pen, lines)]
        for outline, rgb in self.colors:
            areas = parse_strokes(outline)
            layers.append((pen("crayon", rgb, 1.7), [line for area in areas for line in hatching(area, 2.2)]))
        points = np.vstack(lines)
        middle, scale = (points.min(axis=0) + points.max(axis=0)) / 2, size_mm / np.ptp(points, axis=0).max()
        return [
            (tool, [(with_tremor(stroke, rng) - middle) * (scale, -scale) + center_mm for stroke in strokes])
            for tool, strokes in layers
        ]


CAT = Doodle(
    """M 27 20 L 25 2 L 38 11 Q 45 9 52 11 L 65 2 L 63 20 C 70 38 56 46 45 46 C 34 46 20 38 27 20
    M 34 44 C 22 58 20 82 30 95 Q 45 98 62 95 C 74 82 68 58 56 44
    M 39 68 L 39 94  M 52 68 L 52 94  M 45.5 76 L 45.5 95
    M 66 88 C 92 92 80 66 90 54 C 94 48 87 44 83 50 C 74 62 82 82 68 81
    O 37 24 1.6 2.4  O 53 24 1.6 2.4  M 42.5 30 L 47.5 30 L 45 33 Z
    M 39 37 Q 43 40 45 33 Q 47 40 51 37
    M 34 31 L 12 27  M 34 34 L 12 37  M 56 31 L 78 27  M 56 34 L 78 37""",
    pen("marker", (28, 28, 34), 0.8),
)

_POT = "M 64 28 C 84 38 82 66 64 76 L 34 76 C 16 66 14 38 34 28 Z"
_SPOUT = "M 78 52 C 88 50 85 34 92 28 L 100 29 C 92 38 99 62 75 65"
_LID = "M 64 28 C 61 15 37 15 34 28"
TEAPOT = Doodle(
    f"""{_POT} {_SPOUT} {_LID} O 49 14 3.6 3.6
    M 24 37 C -4 22 -8 68 24 66  M 21 43 C 4 34 2 61 21 60
    M 64 76 L 66 81 L 32 81 L 34 76""",
    pen("marker", (50, 28, 80), 0.8),
    ((f"{_POT} {_SPOUT} {_LID}", (178, 110, 225)),),
)

HOUSE = Doodle(
    """M 14 44 L 14 92 L 86 92 L 86 44  M 4 44 L 50 6 L 96 44 Z
    M 68 21 L 68 8 L 78 8 L 78 29  M 42 92 L 42 62 L 58 62 L 58 92  O 54.5 78 0.8 0.8
    M 20 54 L 36 54 L 36 70 L 20 70 Z  M 28 54 L 28 70  M 20 62 L 36 62
    M 64 54 L 80 54 L 80 70 L 64 70 Z  M 72 54 L 72 70  M 64 62 L 80 62  O 50 29 6 6""",
    pen("pencil", (70, 70, 76), 1.3),
)

AIRPLANE = Doodle(
    """M 46 41 L 84 41 C 96 42 104 52 96 56 Q 92 58 62 58  M 44 58 L 24 57 Q 10 54 7 46 L 2 24 L 10 24 L 22 41
    L 46 41  M 45 52 L 30 82 L 40 82 L 67 52  M 47 41 L 36 17 L 45 17 L 65 41  M 12 48 L 3 58 L 10 58 L 22 49
    M 87 42 L 86 48 L 97 48  O 77 47 1.7 1.7  O 68 47 1.7 1.7  O 59 47 1.7 1.7  O 50 47 1.7 1.7
    O 41 47 1.7 1.7  O 32 47 1.7 1.7""",
    pen("ballpoint", (25, 45, 160), 1.5),
)

_BODY = """M 24 46 C 20 12 80 12 76 46 C 82 46 86 40 90 34 C 98 30 102 38 96 46 Q 90 57 78 60 Q 78 72 70 80 L 72 90
    C 84 92 80 99 70 99 L 58 99 L 56 86 L 44 86 L 42 99 L 30 99 C 20 99 16 92 28 90 L 30 80 Q 22 72 22 60
    Q 10 57 4 46 C -2 38 2 30 10 34 C 14 40 18 46 24 46"""
_HORNS = "M 31 27 Q 22 18 26 4 Q 31 16 42 21  M 69 27 Q 78 18 74 4 Q 69 16 58 21"
# The body is coloured round the eye: its outline runs in to the eye, round it, and out again.
_ROUND_THE_EYE = "L 38 43 C 38 59 62 59 62 43 C 62 27 38 27 38 43 Z"
MONSTER = Doodle(
    f"""{_BODY} {_HORNS} O 50 43 11.5 11.5  O 51 44 3.6 3.6  O 51 44 2.4 2.4  O 51 44 1.2 1.2
    M 34 62 Q 50 80 66 62  M 42 69 L 44 64 L 47 71  M 53 71 L 56 64 L 58 69""",
    pen("marker", (20, 40, 80), 0.9),
    ((f"{_BODY} {_ROUND_THE_EYE}", (60, 175, 245)), (_HORNS, (255, 170, 40))),
)

_CROWN = """M 38 62 C 20 72 2 56 14 42 C 2 28 16 10 30 16 C 34 0 62 0 68 15 C 84 10 98 28 86 42 C 98 56 80 72 62 62
    Q 50 68 38 62"""
_TRUNK = "M 41 64 Q 44 88 35 104 L 65 104 Q 56 88 59 64"
TREE = Doodle(f"{_CROWN} {_TRUNK}", pen("marker", (30, 60, 34), 0.7), ((_CROWN, (80, 185, 70)),))

_DISC = "O 50 50 24 24"
SUN = Doodle(
    f"""{_DISC} M 50 19 L 50 0  M 72 28 L 85 15  M 81 50 L 100 50  M 72 72 L 85 85  M 50 81 L 50 100
    M 28 72 L 15 85  M 19 50 L 0 50  M 28 28 L 15 15""",
    pen("marker", (225, 110, 20), 0.7),
    ((_DISC, (255, 205, 40)),),
)

CLOUD = Doodle(
    """M 18 46 C -4 46 -4 20 17 21 C 16 2 40 -2 47 12 C 56 -4 82 2 80 20 C 104 18 106 46 82 46
    C 78 58 58 58 52 48 C 44 59 22 58 18 46""",
    pen("marker", (50, 110, 200), 0.7),
)

Drawn = tuple[Doodle, float, tuple[float, float]]  # with its size and its centre, in millimetres

PICTURE: tuple[Drawn, ...] = (
    (replace(HOUSE, pen=pen("marker", (120, 40, 30), 0.6)), 62, (-57, -28)),
    (TREE, 64, (62, -27)),
    (SUN, 36, (-70, 41)),
    (CLOUD, 42, (-12, 44)),
    (AIRPLANE, 52, (55, 40)),
    (replace(CAT, pen=pen("marker", (28, 28, 34), 0.5)), 44, (4, -36)),
)


def layers_of(things: Iterable[Drawn]) -> list[tuple[Pen, list[np.ndarray]]]:
    return [layer for doodle, size_mm, center_mm in things for layer in doodle.layers(size_mm, center_mm)]
