"""Redraws a training sketch as another hand, pen and box of crayons would have."""

import cv2
import numpy as np

from arsketch.drawing.imageops import bounding_box, connected_components, darkness, dilate, disc, stroke_coverage
from arsketch.drawing.sketch import CONTENT_SIDE, SIDE, normalize
from arsketch.labels import LABELS
from arsketch.simulation.pens import blotches, lay_ink
from training.colors import CRAYONS, USUAL_COLORS

GRID = np.stack(np.meshgrid(*[np.arange(SIDE, dtype=np.float32) - SIDE / 2] * 2), axis=2)
RAINBOW = LABELS.index("rainbow")


def augment(views: np.ndarray, target: int, rng: np.random.Generator) -> np.ndarray:
    """(256, 256, 3) uint8 RGB from a sketch's (2, 256, 256) lines and grey picture."""
    kind = rng.random()
    ink = _deform(views[0] if kind < 0.4 else 255 - views[1], rng)
    if rng.random() < 0.2:
        ink = _leave_out_a_part(ink, rng)
    if kind < 0.6:  # a clean sketch, or the traced lines of a photo
        ink = _add_stray_marks(ink, rng) if rng.random() < 0.15 else ink
        picture = cv2.cvtColor(255 - ink, cv2.COLOR_GRAY2RGB)
        if rng.random() < 0.88:
            return picture
        return _retraced(_in_another_pen(np.full_like(picture, 255), ink, None, rng))

    picture = np.full((SIDE, SIDE, 3), 255, np.uint8)
    colors = _choose_colors(target, rng)
    if kind > 0.74:
        picture = _color_in(picture, ink, colors, target == RAINBOW, rng)
    picture = _in_another_pen(picture, ink, colors[0] if rng.random() < 0.35 else None, rng)
    if rng.random() < 0.2:
        picture = _add_scenery(picture, rng)
    if kind > 0.95:
        return _retraced(picture)
    return cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.2, 0.9))


def childlike(lines: np.ndarray, target: int, rng: np.random.Generator, colored: bool) -> np.ndarray:
    """(256, 256, 3) uint8 RGB from (256, 256) lines: out of proportion, in a tablet's black or a child's colours."""
    ink = _deform(lines, rng, strength=rng.uniform(1, 2))
    picture = np.full((SIDE, SIDE, 3), 255, np.uint8)
    if not colored:
        return _paint(picture, _widened(ink, rng.choice([0, 1, 1, 2])), "marker", (0, 0, 0), rng)
    colors, style = _choose_colors(target, rng), rng.random()
    if style < 0.3:
        picture = _color_in(picture, ink, colors, target == RAINBOW, rng)
    elif style < 0.5:  # filled in with the pen that drew it, so that the outline is lost
        _, top, _, height = bounding_box(ink > 50)
        picture, split = _color_in(picture, ink, colors, target == RAINBOW, rng), top + int(0.55 * height)
        upper, lower = (_felt_pen(picture, ink, color, rng) for color in colors)
        return np.vstack([upper[:split], lower[split:]]) if target in USUAL_COLORS else upper
    if style < 0.3 or style > 0.85:
        return _in_another_pen(picture, ink, colors[0] if rng.random() < 0.35 else None, rng)
    return _felt_pen(picture, ink, colors[0] if rng.random() < 0.4 else _crayon(rng.choice(list(CRAYONS)), rng), rng)


def _felt_pen(picture: np.ndarray, ink: np.ndarray, rgb: tuple, rng: np.random.Generator) -> np.ndarray:
    return _paint(picture, _widened(ink, rng.integers(1, 6)), "marker", rgb if min(rgb) < 240 else (30, 30, 90), rng)


def _widened(ink: np.ndarray, radius: int) -> np.ndarray:
    """(h, w) float32 coverage."""
    return np.minimum(1.2 * (cv2.dilate(ink, disc(radius)) if radius else ink).astype(np.float32) / 255, 1)


def _retraced(picture: np.ndarray) -> np.ndarray:
    ink = darkness(picture) > 20
    return cv2.cvtColor(255 - normalize(picture, ink)[0].lines, cv2.COLOR_GRAY2RGB) if ink.any() else picture


def _deform(ink: np.ndarray, rng: np.random.Generator, strength: float = 1) -> np.ndarray:
    """Mirror, turn, stretch, shear and bend, then bring it back to about the normal size and place."""
    angle = np.radians(rng.normal(0, 7))
    stretch, shear = np.exp(rng.normal(0, 0.09 * strength)), rng.normal(0, 0.07)
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    linear = turn @ np.array([[stretch * rng.choice([-1, 1]), shear], [0, 1 / stretch]])
    points = cv2.findNonZero((ink > 40).view(np.uint8))
    if points is None:
        return np.array(ink)
    moved = (points.reshape(-1, 2) - SIDE / 2) @ linear.T
    low, high = moved.min(axis=0), moved.max(axis=0)
    scale = CONTENT_SIDE * rng.uniform(0.88, 1.05) / max((high - low).max(), 1)
    back = np.linalg.inv(linear)
    offset = back @ ((low + high) / 2 + rng.normal(0, 3, 2)) + SIDE / 2
    lookup = cv2.transform(GRID, np.c_[back / scale, offset])
    for cells, spread in ((4, 6.0), (9, 1.6)):
        bend = rng.standard_normal((cells, cells, 2), dtype=np.float32) * np.float32(strength * spread * rng.random())
        lookup += cv2.resize(bend, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
    return cv2.remap(np.asarray(ink), lookup, None, cv2.INTER_LINEAR)


def _leave_out_a_part(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    return ink * (blotches(ink.shape, rng.uniform(8, 50), rng) < rng.uniform(1.0, 1.7))


def _add_stray_marks(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    marks = [rng.uniform(25, 230, 2) + rng.normal(0, rng.uniform(1, 7), (4, 2)).cumsum(axis=0) for _ in range(3)]
    return np.maximum(ink, np.uint8(230 * stroke_coverage(marks[: rng.integers(1, 4)], ink.shape, 1.2)))


def _crayon(name: str, rng: np.random.Generator) -> tuple[int, int, int]:
    color = np.array(CRAYONS[name]) + (0 if name == "white" else rng.normal(0, 16, 3))
    return tuple(color.clip(0, 255))


def _choose_colors(target: int, rng: np.random.Generator) -> list[tuple[int, int, int]]:
    """For the top and the bottom of the drawing."""
    if target in USUAL_COLORS and rng.random() < 0.75:
        names = USUAL_COLORS[target][rng.integers(len(USUAL_COLORS[target]))]
    else:
        names = rng.choice(list(CRAYONS), rng.integers(1, 3))
    colors = [_crayon(name, rng) for name in names]
    return [colors[0], colors[-1]]


def _paint(picture: np.ndarray, coverage: np.ndarray, medium: str, rgb: tuple, rng: np.random.Generator) -> np.ndarray:
    return lay_ink(picture, coverage, medium, rgb[::-1], rng)  # the simulator's pages are BGR


def _in_another_pen(picture: np.ndarray, ink: np.ndarray, rgb: tuple | None, rng: np.random.Generator) -> np.ndarray:
    coverage = _widened(ink, rng.choice([0, 1, 2, 3], p=[0.35, 0.4, 0.18, 0.07]))
    if rng.random() < 0.15:  # lines gone over twice
        coverage = np.maximum(coverage, 0.7 * np.roll(coverage, rng.integers(-3, 4, 2), (0, 1)))
    if rgb is None or min(rgb) > 240:
        rgb = _crayon(rng.choice(list(CRAYONS)[:-2]), rng) if rng.random() < 0.25 else (rng.uniform(0, 70),) * 3
    return _paint(picture, coverage, rng.choice(["pencil", "marker", "crayon"]), rgb, rng)


def _color_in(
    picture: np.ndarray, ink: np.ndarray, colors: list[tuple], many: bool, rng: np.random.Generator
) -> np.ndarray:
    gap = rng.integers(2, 8)
    lines = ink > 50
    if not lines.any():
        return picture
    labels, stats = connected_components(~dilate(lines, gap))
    _, top, _, height = bounding_box(lines)
    lower = stats[:, 1] + stats[:, 3] / 2 > top + 0.55 * height
    choice = np.where(rng.random(len(stats)) < (0.9 if many else 0.22), rng.integers(2, 5, len(stats)), lower)
    choice[stats[:, 4] == stats[1:, 4].max(initial=0)] %= 2
    choice[[0, labels[0, 0], labels[-1, -1]]] = -1
    palette = colors + [_crayon(name, rng) for name in rng.choice(list(CRAYONS), 3)]
    medium = rng.choice(["crayon", "marker", "pencil"])
    for index in set(choice) - {-1}:
        area = dilate((choice == index)[labels], gap + rng.integers(0, 3))
        picture = _paint(picture, area * _hatching(rng), medium, palette[index], rng)
    return picture


def _hatching(rng: np.random.Generator) -> np.ndarray:
    """(256, 256) float32: the streaks that colouring to and fro leaves."""
    streaks = cv2.resize(
        rng.standard_normal((rng.integers(70, 220), 9), dtype=np.float32),
        (364, 364),
        interpolation=cv2.INTER_CUBIC,
    )
    turn = cv2.getRotationMatrix2D((182, 182), rng.uniform(0, 180), 1) - [[0, 0, 54], [0, 0, 54]]
    return np.clip(rng.uniform(0.45, 1.1) + rng.uniform(0, 0.45) * cv2.warpAffine(streaks, turn, (SIDE, SIDE)), 0, 1)


def _add_scenery(picture: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Shrink the subject, and give it some of grass, a sun and a cloud."""
    scale = rng.uniform(0.68, 0.9)
    place = np.array([[scale, 0, (1 - scale) * 128 + rng.normal(0, 8)], [0, scale, (1 - scale) * 200]])
    picture = cv2.warpAffine(picture, place, (SIDE, SIDE), borderValue=(255, 255, 255))
    around = np.linspace(0, 2 * np.pi, 60)
    circle = np.c_[np.cos(around), np.sin(around)]
    sun_x = rng.choice([48, 208])
    blades = np.linspace(25, 230, rng.integers(20, 70))
    radius = rng.uniform(8, 15)
    scenery = {
        "green": [np.c_[blades, 226 - rng.uniform(0, 20) * (np.arange(len(blades)) % 2) * rng.random(len(blades))]],
        "yellow": [(sun_x, 48) + radius * share * circle for share in (1, 0.7, 0.4)]
        + [(sun_x, 48) + radius * np.outer([1, 1.8], ray) for ray in circle[::7]],
        "sky": [(256 - sun_x, 42) + circle * (24, 11) * (1 + 0.2 * np.abs(np.sin(4 * around)))[:, None]],
    }
    for name, strokes in scenery.items():
        if rng.random() < 0.6:
            color = _crayon(name if rng.random() < 0.8 else "black", rng)
            picture = _paint(picture, stroke_coverage(strokes, (SIDE, SIDE), rng.uniform(1.3, 3)), "crayon", color, rng)
    return picture
