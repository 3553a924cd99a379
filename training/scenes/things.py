"""The things of a composed picture: sketches as strokes, and the ways in which children colour them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from arsketch.labels import LABELS, canonical_label
from training import doodles, quickdraw
from training.colors import CRAYONS, USUAL_COLORS
from training.doodles import Strokes

COLORS = {name: rgb for name, rgb in CRAYONS.items() if name != "white"}
# The network also learns to name these, which teaches it their shapes. Each has the categories that it is drawn from.
KINDS = {
    "house": ["house"] * 8 + ["barn", "church", "castle"],
    "tree": ["tree"] * 8 + ["palm tree", "christmas tree"],
    "person": ["person"] * 7 + ["person walking", "person walking", "princess", "princess", "angel", "person sitting"],
    "flower": ["flower with stem"],
    "sun": ["sun"],
    "cloud": ["cloud"] * 6 + ["rain cloud"],
    "shape": ["heart", "star", "face"],
}
OTHER = "other"


@dataclass(frozen=True)
class Thing:
    """`strokes` fill the unit square, and `aspect` is the width for each unit of height."""

    label: str
    strokes: Strokes
    aspect: float


@dataclass(frozen=True)
class Style:
    """One child's way with a page. `pen` is the only pen, if there is just one. `filling` is a probability."""

    pen: tuple[int, int, int] | None
    width: int
    filling: float
    outlined: bool


class Sketches:
    """TU Berlin's and Quick, Draw!'s training sketches, and generated doodles."""

    def __init__(self, data: Path) -> None:
        self._files: dict[str, list[Path]] = {}
        for folder in sorted((data / "tu-berlin" / "train").iterdir()):
            self._files[canonical_label(folder.name)] = sorted(folder.iterdir())
        self._quickdraw = {
            label: path
            for path, label in quickdraw.categories(data / "quickdraw").items()
            if path.stem not in quickdraw.SHAPES and (path.stem, label) != ("yoga", "person")
        }
        self._labels = [*self._files, *self._files, *self._quickdraw, *doodles.SCHEMAS]

    def label(self, kind: str, rng: Generator) -> str:
        return pick(KINDS.get(kind, self._labels), rng)

    def thing(self, label: str, rng: Generator) -> Thing:
        sources = [
            *[lambda: _traced(pick(self._files[label], rng))] * (2 * (label in self._files)),
            *[lambda: pick(_drawings(self._quickdraw[label]), rng)] * (label in self._quickdraw),
            *[lambda: doodles.SCHEMAS[label](rng)] * (label in doodles.SCHEMAS),
            *[lambda: _IN_SCENES[label](rng)] * ((label in _IN_SCENES) + (label in ("tree", "house", "sun"))),
        ]
        strokes = pick(sources, rng)()
        if rng.random() < 0.3 and label in doodles.SCHEMAS:  # strokes that should meet miss
            slip = 0.012 * np.ptp(np.concatenate(strokes), axis=0).max()
            strokes = [stroke + rng.normal(0, slip, 2) for stroke in strokes]
        turn = rng.normal(0, 0.06)
        points = np.concatenate(strokes) @ np.array([[pick((1, -1), rng), turn], [-turn, 1]])
        points = (points - points.min(axis=0)) / (extent := np.maximum(np.ptp(points, axis=0), 1e-3))
        points = 0.96 * points + 0.02 * (1 + np.sin(points[:, ::-1] * rng.uniform(3, 9, 2) + rng.uniform(0, 6, 2)))
        ends = np.cumsum([len(stroke) for stroke in strokes]).tolist()
        strokes = [points[start:end] for start, end in zip([0, *ends], ends, strict=False)]
        return Thing(label, strokes, float(np.clip(extent[0] / extent[1] * rng.lognormal(0, 0.15), 0.15, 6)))


def pick(choices, rng: Generator):
    return choices[rng.integers(len(choices))]


def crayon(name: str, rng: Generator) -> tuple[int, int, int]:
    """From pale wax to a screen's pure paint."""
    rgb, vividness = CRAYONS[name], rng.uniform(0.7, 1.9)
    grey, spread = sum(rgb) / 3, 5 if name in ("grey", "black") else 18
    red, green, blue = (min(max(round(rng.normal(grey + (one - grey) * vividness, spread)), 0), 255) for one in rgb)
    return red, green, blue


def hatching(shape: tuple[int, ...], width: int, rng: Generator) -> np.ndarray:
    """(h, w) bool: where colouring covers the paper."""
    if rng.random() < 0.5:
        return np.ones(shape[:2], bool)
    grain = rng.random((shape[0] // pick((width + 1, 14), rng) + 2, shape[1] // pick((width + 1, 14), rng) + 2))
    slant = np.array([[1, shear := rng.uniform(-1, 1), -shear * shape[0] / 2], [0, 1, 0]])
    grain = cv2.resize(grain.astype(np.float32), shape[1::-1])
    return cv2.warpAffine(grain, slant, shape[1::-1], borderMode=cv2.BORDER_REFLECT) > rng.uniform(0.15, 0.5)


def paint(thing: Thing, size: np.ndarray, style: Style, rng: Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """(h, w, 3) uint8 RGB, and two (h, w) bool: its ink, and all that it encloses. `size` is w, h."""
    width = int(np.clip(style.width + pick((0, 0, 0, 0, 1, -1), rng), 1, 1 + size.max() // 12))
    shape = int(size[1]) + 2 * width + 6, int(size[0]) + 2 * width + 6
    strokes = [(stroke * size + width + 3).astype(np.int32) for stroke in thing.strokes]
    lines = cv2.polylines(np.zeros(shape, np.uint8), strokes, False, 1, width)
    count, regions = cv2.connectedComponents(1 - cv2.dilate(lines, None), connectivity=4)
    regions = cv2.dilate(regions.astype(np.uint16), None)
    inside = regions != regions[0, 0]

    usual = USUAL_COLORS.get(LABELS.index(thing.label)) if thing.label in LABELS else None
    names = pick(usual, rng) if usual and rng.random() < (0.3 if thing.label == "house" else 0.85) else ["white"]
    upper, lower = (pick(list(COLORS), rng) if name == "white" else name for name in (names[0], names[-1]))
    upper, lower = (style.pen or crayon(name, rng) for name in (upper, upper if len(names) == 1 else lower))
    is_motley = not style.pen and rng.random() < (0.1 if thing.label in ("tree", "sun", "cloud") else 0.45)
    palette = np.array([upper, lower, *(crayon(pick(list(COLORS), rng), rng) for _ in range(3))], np.uint8)

    def color_of(heights: np.ndarray) -> np.ndarray:
        return palette[rng.integers(5, size=len(heights)) if is_motley else (heights > 0.6).astype(int)]

    picture, ink = np.full((*shape, 3), 255, np.uint8), lines > 0
    if is_filled := rng.random() < style.filling:
        rows = np.repeat(np.linspace(0, 1, shape[0]), shape[1])
        heights = np.bincount(regions.ravel(), rows, count) / np.maximum(np.bincount(regions.ravel(), None, count), 1)
        filled = inside & (rng.random(count) < pick((0.5, 1, 1), rng))[regions] & hatching(shape, width, rng)
        cv2.copyTo(color_of(heights).take(regions, axis=0), filled.view(np.uint8), picture)
        ink |= filled
    if style.outlined and not style.pen and rng.random() < (0.8 if is_filled else 0.4):
        picture[lines > 0] = crayon("black", rng)
    else:
        colors = color_of(np.array([(stroke[0, 1] + stroke[len(stroke) // 2, 1]) / 2 for stroke in thing.strokes]))
        for stroke, color in zip(strokes, colors.tolist(), strict=True):
            cv2.polylines(picture, [stroke], False, color, width)
    return picture, ink, inside | ink


@cache
def _traced(path: Path) -> Strokes:
    ink = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE) < 200
    outlines, _ = cv2.findContours(ink.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_TC89_L1)
    return [np.concatenate([outline, outline[:1]])[:, 0] for outline in outlines]


@cache
def _drawings(path: Path) -> list[Strokes]:
    return quickdraw.drawings(path, slice(quickdraw.TUNING.start if path.stem in KINDS else quickdraw.TRAINING.stop))


def _scribbled_oval(width: float, height: float, rng: Generator) -> np.ndarray:
    count = rng.integers(15, 70)
    angles = rng.uniform(0, 7, count) if rng.random() < 0.5 else np.arange(count) * rng.uniform(0.6, 1.2)
    return np.c_[np.cos(angles), np.sin(angles)] * rng.uniform(0.3, 1, (count, 1)) ** 0.5 * (width, height)


def _tree(rng: Generator) -> Strokes:
    """With a scribbled crown, or with branches and loose leaves."""
    width, height, half, tall = rng.uniform((0.25, 0.25, 0.01, 0.6), (0.55, 0.5, 0.1, 1.2))
    trunk = [np.array([(x, 0.8 * height), (x, tall), (1.3 * x, tall + 0.1)]) for x in np.linspace(-half, half, 2)]
    trunk += [np.array([(x, 0.8 * height), (x, tall + 0.1)]) for x in rng.uniform(-half, half, pick((0, 8), rng))]
    tips = _scribbled_oval(width, height, rng)
    branches = [np.array([(0, height), (tip[0] / 3, (tip[1] + height) / 2), tip]) for tip in tips[: rng.integers(3, 9)]]
    leaves = [tip + rng.normal(0, 0.05, (3, 2)) for tip in tips]
    return trunk + pick(([tips], [tips], [tips, *branches], leaves + branches, leaves + branches, branches), rng)


def _house(rng: Generator) -> Strokes:
    """Often with a side wall."""
    front, length, wall, roof = rng.uniform((0.5, 0.4, 0.5, 0.3), (0.8, 1.2, 1.0, 0.6))
    side = np.array([(front / 2, -roof), (front / 2 + length, -roof), (front + length, 0), (front, 0)])
    gable = np.array([(0, 0), (front / 2, -roof), (front, 0), (0, 0), (0, wall), (front, wall), (front, 0)])
    walls = np.array([(front + length, 0), (front + length, wall), (front, wall)])
    square = np.array([(-1, 1), (-1, -1), (1, -1), (1, 1), (-1, 1)])
    windows = [square * 0.1 + (front + length * at, 0.4 * wall) for at in pick(((0.5,), (0.28, 0.72)), rng)]
    door = square * (0.12, 0.3 * wall) + (front / 2, 0.7 * wall)
    return pick(([gable, side, walls, door, *windows], doodles.house(rng)), rng)


def _sun(rng: Generator) -> Strokes:
    """Whole, or cut off by the page's top or corner."""
    span, reach = pick((360, 360, 180, 90), rng), rng.uniform(1.5, 2.8)
    rim, rays = (np.radians(np.linspace(0, span, count)) for count in (24, rng.integers(4, 9) + span // 60))
    disc = np.c_[np.cos(rim), np.sin(rim)]
    disc = np.vstack([(0, 0), disc, (0, 0)]) if span < 360 and rng.random() < 0.6 else disc
    return [
        disc,
        *(np.outer([rng.uniform(1, 1.3), reach * rng.uniform(0.8, 1.1)], [np.cos(a), np.sin(a)]) for a in rays),
    ]


def _cloud(rng: Generator) -> Strokes:
    return pick(([_scribbled_oval(1, rng.uniform(0.25, 0.6), rng)], doodles.cloud(rng)), rng)


def _stick_figure(rng: Generator) -> Strokes:
    """Its limbs often do not reach its body."""
    head, hip, arm, leg, gap = rng.uniform((0.09, 0.3, 0.15, 0.2, 0), (0.2, 0.55, 0.3, 0.4, 0.25))
    rim = np.linspace(0, 2 * np.pi, 16)
    trunk = pick(([(0, 0), (0, hip)], [(0, 0), (0, hip)], [(0, 0.05), (-0.18, hip), (0.18, hip), (0, 0.05)]), rng)
    limbs = [
        start + np.outer([gap, 1], length * rng.normal((side * spread, drop), 0.15))
        for start, length, spread, drop in (((0, 0.12), arm, 0.9, rng.uniform(-0.4, 0.7)), ((0, hip), leg, 0.45, 0.9))
        for side in (-1, 1)
    ]
    return [head * np.c_[np.cos(rim), np.sin(rim) - 1 - gap], np.array(trunk), *limbs]


def _bird(rng: Generator) -> Strokes:
    return [np.array([(-1, 0.2), (-0.5, 0), (0, 0.7), (0.5, 0), (1, 0.2)]) + rng.normal(0, 0.1, (5, 2))]


_IN_SCENES = {
    "tree": _tree,
    "house": _house,
    "sun": _sun,
    "cloud": _cloud,
    "flying bird": _bird,
    "person": _stick_figure,
}
