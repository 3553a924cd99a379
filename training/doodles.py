"""Generates the schemas that young children draw, for which public sketch sets have few or no examples.

A doodle is a list of (n, 2) strokes, about one unit across, with y down.
"""

import string
from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from arsketch.drawing.imageops import stroke_coverage

Strokes = list[np.ndarray]
SCRIBBLE, WRITING = "(scribble)", "(writing)"


def _line(*numbers: float) -> np.ndarray:
    return np.reshape(numbers, (-1, 2)).astype(float)


def _oval(
    x: float, y: float, width: float, height: float | None = None, start: float = 0, end: float = 360
) -> np.ndarray:
    """By its radii. Angles run clockwise from the right."""
    angles = np.radians(np.linspace(start, end, 40))
    return np.c_[x + width * np.cos(angles), y + (height or width) * np.sin(angles)]


def _box(left: float, top: float, right: float, bottom: float) -> np.ndarray:
    return _line(left, top, right, top, right, bottom, left, bottom, left, top)


def _mirrored(*strokes: np.ndarray) -> Strokes:
    return [*strokes, *(stroke * (-1, 1) for stroke in strokes)]


def _maybe(rng: Generator, chance: float, *strokes: np.ndarray) -> Strokes:
    return list(strokes) if rng.random() < chance else []


def _rays(x: float, y: float, inner: float, outer: float, degrees: np.ndarray, rng: Generator) -> Strokes:
    angles = np.radians(degrees + rng.normal(0, 5, len(degrees)))
    return [(x, y) + np.outer([inner, outer * rng.uniform(0.85, 1.15)], [np.cos(a), np.sin(a)]) for a in angles]


def _scalloped(x: float, y: float, width: float, height: float, rng: Generator) -> np.ndarray:
    lobes, along = rng.integers(5, 13), np.linspace(0, 1, 240)
    phase = np.interp(along, np.linspace(0, 1, lobes + 1), np.arange(lobes + 1) + rng.normal(0, 0.15, lobes + 1))
    wave = np.abs(np.sin(np.pi * phase)) ** rng.choice([1, 1, 2])
    reach = 1 + rng.uniform(0.12, 0.35) * (wave if rng.random() < 0.85 else 1 - wave)
    return (x, y) + reach[:, None] * (width, height) * np.c_[np.cos(2 * np.pi * along), np.sin(2 * np.pi * along)]


def _features(y: float, size: float, rng: Generator) -> Strokes:
    apart, eye, mouth = (
        size * rng.uniform(0.25, 0.45),
        size * rng.choice([0.03, 0.08, 0.15]),
        size * rng.uniform(0.3, 0.6),
    )
    eyes = _oval(apart, y - 0.25 * size, eye, eye * rng.choice([1, 1, 1.6]))
    smile, frown = (
        _oval(0, y + 0.2 * size, mouth, 0.4 * size, 15, 165),
        _oval(0, y + 0.6 * size, mouth, 0.3 * size, 195, 345),
    )
    mouths = [smile, smile, smile, frown, frown, _oval(0, y + 0.45 * size, mouth, 0.14 * size)]
    return [
        *_mirrored(eyes),
        mouths[rng.integers(len(mouths))],
        *_maybe(rng, 0.25, _oval(0, y + 0.08 * size, 0.07 * size)),
    ]


def face(rng: Generator) -> Strokes:
    hair = _rays(0, 0, 1, 1.25, np.linspace(220, 320, 7), rng)
    return [_oval(0, 0, 1, rng.uniform(0.8, 1.15)), *_features(0, 1, rng), *_maybe(rng, 0.12, *hair)]


def _limb(x: float, y: float, degrees: float, length: float, width: float, end: str, rng: Generator) -> Strokes:
    along = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    tip, across = (x, y) + length * along, width * along[::-1] * (1, -1)
    limb = np.array([(x, y) + across, tip + across, tip - across, (x, y) - across])
    ends = {
        "none": [],
        "fingers": _rays(*tip, 0, rng.uniform(0.05, 0.11), degrees + np.linspace(-55, 55, rng.integers(3, 6)), rng),
        "round": [_oval(*(tip + 0.03 * along), 0.05, 0.035)],
        "foot": [np.array([tip, tip + (0.09 * np.sign(along[0]), 0)])],
    }
    return [limb, *ends[end]]


def person(rng: Generator, body: str = "") -> Strokes:
    """Its head rests on the origin."""
    body = body or rng.choice(["stick", "stick", "stick", "dress", "dress", "box", "oval", "tadpole"])
    head, hip, half = rng.uniform(0.1, 0.22), rng.uniform(0.25, 0.48), rng.uniform(0.08, 0.15)
    if body == "tadpole":
        head, hip = 0.27, -0.02
    trunk, shoulder, stance = {
        "stick": ([_line(0, 0, 0, hip)], 0, 0),
        "dress": ([_line(0.03, 0, 1.7 * half, hip, -1.7 * half, hip, -0.03, 0)], 0.6 * half, 0.06),
        "box": ([_box(-half, 0, half, hip)], half, 0.6 * half),
        "oval": ([_oval(0, hip / 2, half, hip / 2)], 0.9 * half, 0.04),
        "tadpole": ([], head, 0.09),
    }[body]
    strokes = [_oval(0, -head, head * rng.uniform(0.85, 1.3), head), *trunk]
    strokes += _maybe(rng, 0.55 if body == "stick" else 0.97, *_features(-head, head, rng))
    width = 0.025 * (body in ("box", "dress") and rng.random() < 0.6)
    hand, foot = rng.choice(["none", "fingers", "fingers", "round"]), rng.choice(["none", "foot", "round", "fingers"])
    arm, leg = rng.uniform(-40, 55), rng.uniform(35, 70) if body == "stick" else rng.uniform(75, 90)
    reach, arm_y = rng.uniform(0.17, 0.32), -head if body == "tadpole" else hip * rng.uniform(0.15, 0.45)
    for side in (1, -1):
        limbs = _limb(shoulder, arm_y, arm + rng.normal(0, 10), reach, width, hand, rng)
        limbs += _limb(stance, hip, leg + rng.normal(0, 4), 1.1 * reach, width, foot, rng)
        strokes += [stroke * (side, 1) for stroke in limbs]
    long_hair = [_oval(0, 0, head * size, 2.1 * head, 270, 370 + 10 * size) for size in (1.35, 1.55, 1.75)]
    hair = [[], _mirrored(*long_hair), _rays(0, -head, head, 1.4 * head, np.linspace(215, 325, 8), rng)]
    return strokes + hair[rng.choice(3, p=[0.7, 0.15, 0.15] if body == "stick" else [0.25, 0.45, 0.3])]


def _above(figure: Strokes, stroke: np.ndarray) -> Strokes:
    return [*figure, stroke + (0, figure[0][:, 1].min() + 0.02)]


def princess(rng: Generator) -> Strokes:
    crown = _line(-9, 0, -12, -14, -5, -7, 0, -16, 5, -7, 12, -14, 9, 0, -9, 0) * rng.uniform(0.009, 0.013)
    return _above(person(rng, "dress"), crown)


def witch(rng: Generator) -> Strokes:
    return _above(person(rng, "dress"), _line(-12, 0, 0, -36, 12, 0, 28, 0, 28, 3, -28, 3, -28, 0, 12, 0) * 0.01)


def fairy(rng: Generator) -> Strokes:
    size = rng.uniform(0.13, 0.2)
    return person(rng, "dress") + _mirrored(
        _oval(0.08 + size, 0.02, size, 0.11), _oval(0.1 + size, 0.22, 0.8 * size, 0.08)
    )


def heart(rng: Generator) -> Strokes:
    def half() -> np.ndarray:
        lobe = _oval(0.25, 0, rng.normal(0.25, 0.02), rng.uniform(0.18, 0.4), 180, rng.uniform(370, 410))
        return np.vstack([[0, notch], lobe[4:], [0, tip]])

    notch, tip = rng.uniform(-0.05, 0.15), rng.uniform(0.45, 0.85)
    outline = np.vstack([half(), half()[::-1] * (-1, 1)])
    return [outline, *_maybe(rng, 0.12, outline * 0.45 + (0, 0.15))]


def star(rng: Generator) -> Strokes:
    angles = np.radians(np.arange(10) * 36 - 90 + rng.normal(0, 4, 10))
    radii = np.tile([1, rng.uniform(0.25, 0.5)], 5) * rng.normal(1, 0.1, 10)
    corners = radii[:, None] * np.c_[np.cos(angles), np.sin(angles)]
    return [corners[[0, 4, 8, 2, 6, 0]] if rng.random() < 0.55 else corners[[*range(10), 0]]]


def sun(rng: Generator) -> Strokes:
    rays = _rays(0, 0, rng.uniform(0.9, 1.2), rng.uniform(1.6, 2.4), np.arange(0, 360, 360 / rng.integers(7, 18)), rng)
    return [_oval(0, 0, 1), *rays, *_maybe(rng, 0.25, *_features(0, 1, rng))]


def cloud(rng: Generator) -> Strokes:
    return [_scalloped(0, 0, 1, rng.uniform(0.35, 0.65), rng)]


def rain_cloud(rng: Generator) -> Strokes:
    drop = (
        _line(0, 0, 0, 0.2) if rng.random() < 0.5 else np.vstack([[0, 0], _oval(0, 0.18, 0.07, 0.07, -20, 200), [0, 0]])
    )
    places = [
        (x, y) for y in (0.85, 1.2, 1.55)[: rng.integers(1, 4)] for x in np.linspace(-0.8, 0.8, rng.integers(3, 6))
    ]
    return cloud(rng) + [drop + place + rng.normal(0, 0.06, 2) for place in places]


def house(rng: Generator) -> Strokes:
    tall, roof, eaves = rng.uniform(0.6, 1.5), rng.uniform(0.3, 0.8), 0.5 + rng.choice([0, 0, 0.12])
    ridge, door, pane = rng.choice([0, 0, 0, 0.3]), rng.choice([0, 0, 0.25]), rng.uniform(0.07, 0.14)
    strokes = [_box(-0.5, 0, 0.5, tall), _line(-eaves, 0, -ridge, -roof, ridge, -roof, eaves, 0, -eaves, 0)]
    doors = [_box(door - 0.13, 0.58 * tall, door + 0.13, tall), _oval(door, tall, 0.15, 0.42 * tall, 180, 360)]
    strokes += _maybe(rng, 0.92, doors[rng.integers(2)], _oval(door + 0.06, 0.82 * tall, 0.012))
    y = 0.27 * tall
    bars = _maybe(rng, 0.65, _line(0.27 - pane, y, 0.27 + pane, y), _line(0.27, y - pane, 0.27, y + pane))
    strokes += _maybe(rng, 0.85, *_mirrored(_box(0.27 - pane, y - pane, 0.27 + pane, y + pane), *bars))
    smoke = _maybe(rng, 0.5, *(_oval(0.32 + 0.07 * n, -roof - 0.12 * n - 0.05, 0.05) for n in range(3)))
    strokes += _maybe(
        rng, 0.35, _line(0.22, -0.56 * roof, 0.22, -0.9 * roof, 0.36, -0.9 * roof, 0.36, -0.28 * roof), *smoke
    )
    strokes += _maybe(rng, 0.2, _oval(0, -0.4 * roof, 0.09))
    return strokes + _maybe(rng, 0.2, _line(-0.9, tall, 0.9, tall))


def tree(rng: Generator) -> Strokes:
    width, height, half, tall = (
        rng.uniform(0.3, 0.55),
        rng.uniform(0.22, 0.45),
        rng.uniform(0.05, 0.14),
        rng.uniform(0.4, 0.9),
    )
    crowns = [_scalloped(0, -height, width, 0.9 * height, rng)] * 3 + [_oval(0, -height, width, height)]
    crowns.append(_line(-width, 0, 0, -2 * height, width, 0, -width, 0))
    flare = half * rng.uniform(1, 1.8)
    apples = [_oval(*(rng.uniform(-0.55, 0.55, 2) * (width, height) - (0, height)), 0.035) for _ in range(6)]
    trunk = _line(half, 0, half, 0.7 * tall, flare, tall, -flare, tall, -half, 0.7 * tall, -half, 0)
    return [crowns[rng.integers(5)], trunk, *_maybe(rng, 0.25, *apples)]


def christmas_tree(rng: Generator) -> Strokes:
    tiers = rng.integers(3, 5)
    edge = [(x * 0.45 * tier / tiers, tier / tiers) for tier in range(1, tiers + 1) for x in (1, 0.5)]
    baubles = [_oval(rng.uniform(-0.25, 0.25) * y, y, 0.03) for y in np.linspace(0.3, 0.92, rng.integers(4, 9))]
    top = [stroke * 0.11 - (0, 0.08) for stroke in star(rng)]
    return [
        *_mirrored(np.vstack([[0, 0], edge, [0, 1]])),
        _box(-0.06, 1, 0.06, 1.15),
        *baubles,
        *_maybe(rng, 0.8, *top),
    ]


def flower(rng: Generator) -> Strokes:
    count, reach, tall = rng.integers(4, 9), rng.uniform(0.2, 0.35), rng.uniform(0.5, 1)
    petal = _oval((0.08 + reach) / 2, 0, (reach - 0.08) / 2, rng.uniform(1.2, 2) * reach / count) @ (1, 1j)
    petals = [petal * np.exp(2j * np.pi * (n + rng.normal(0, 0.08)) / count) for n in range(count)]
    leaves = _mirrored(_oval(0.11, 0, 0.11, 0.04) @ [[1, -0.5], [0, 1]] + (0, 0.75 * tall))[: rng.integers(3)]
    stem = _maybe(rng, 0.85, _line(0, 0.8 * reach, 0, tall), *leaves)
    return [_oval(0, 0, 0.08), *(np.c_[petal.real, petal.imag] for petal in petals), *stem]


def balloon(rng: Generator) -> Strokes:
    along = np.linspace(0, rng.uniform(0.5, 1.1), 30)
    tail = np.c_[rng.uniform(0, 0.06) * np.sin(rng.uniform(5, 14) * along), along]
    knot = _maybe(rng, 0.7, _line(0, 0, 0.05, 0.06, -0.05, 0.06, 0, 0))
    return [_oval(0, -0.35, rng.uniform(0.24, 0.32), 0.35), tail, *knot]


def ghost(rng: Generator) -> Strokes:
    along, tall = np.linspace(0.35, -0.35, 60), rng.uniform(0.4, 0.8)
    hem = np.c_[along, tall + 0.1 * np.abs(np.sin(rng.integers(3, 6) * np.pi * (along + 0.35) / 0.7))]
    arms = _maybe(rng, 0.4, *_mirrored(_oval(0.35, 0.2, 0.17, 0.06, -90, 90)))
    return [np.vstack([_oval(0, 0, 0.35, 0.4, 180, 360), hem, [-0.35, 0]]), *_features(0, 0.35, rng), *arms]


def rocket(rng: Generator) -> Strokes:
    half, fin = rng.uniform(0.12, 0.22), rng.uniform(0.12, 0.22)
    flames = _line(*np.c_[np.linspace(-half, half, 7), 0.75 + np.resize([0, rng.uniform(0.15, 0.3)], 7)].ravel())
    strokes = [_box(-half, 0, half, 0.75), _line(-half, 0, 0, -rng.uniform(0.2, 0.4), half, 0)]
    strokes += _mirrored(_line(half, 0.45, half + fin, rng.uniform(0.75, 0.9), half, 0.75))
    strokes += [_oval(0, 0.18 + 0.22 * n, 0.07) for n in range(rng.integers(3))] + _maybe(rng, 0.8, flames)
    return (
        [stroke @ cv2.getRotationMatrix2D((0, 0), 35, 1)[:, :2] for stroke in strokes]
        if rng.random() < 0.25
        else strokes
    )


def robot(rng: Generator) -> Strokes:
    head, half, hip = rng.uniform(0.13, 0.2), rng.uniform(0.17, 0.28), rng.uniform(0.35, 0.5)
    aerial = [_line(0, -2 * head, 0, -2 * head - 0.1), _oval(0, -2 * head - 0.13, 0.03)]
    limbs = _limb(half, 0.08, rng.uniform(-30, 50), 0.25, 0.035, rng.choice(["none", "fingers", "round"]), rng)
    limbs += [_box(0.04, hip, 0.13, hip + 0.27), _box(0.04, -1.5 * head, 0.1, -1.1 * head)]
    panel = [_box(-0.11, 0.1, 0.11, 0.28), *(_oval(x, 0.19, 0.02) for x in (-0.06, 0, 0.06))]
    trunk = [
        _box(-head, -2 * head, head, -0.02),
        _box(-half, 0, half, hip),
        _box(-0.08, -0.7 * head, 0.08, -0.4 * head),
    ]
    return trunk + _mirrored(*limbs) + _maybe(rng, 0.8, *aerial) + _maybe(rng, 0.8, *panel)


def monster(rng: Generator) -> Strokes:
    body = _scalloped(0, 0, 0.33, 0.4, rng) if rng.random() < 0.4 else _oval(0, 0, 0.4, 0.45)
    count = rng.choice([1, 1, 2, 3, 3])
    eyes = [_oval(0.2 * (n - (count - 1) / 2), -0.17, size) for n in range(count) for size in (0.08, 0.02)]
    teeth = np.c_[np.linspace(-0.22, 0.22, 9), np.resize([0.08, 0.2], 9)]
    limbs = _limb(0.4, 0, rng.uniform(-50, 30), 0.2, 0.02, "fingers", rng) + _limb(
        0.15, 0.42, 85, 0.2, 0.03, "fingers", rng
    )
    horns = _maybe(rng, 0.7, _line(0.12, -0.43, 0.3, -0.68, 0.28, -0.33))
    return [body, *eyes, teeth, _box(-0.22, 0.08, 0.22, 0.22), *_mirrored(*limbs, *horns)]


def volcano(rng: Generator) -> Strokes:
    crater, tall = rng.uniform(0.08, 0.17), rng.uniform(0.5, 0.9)
    lava = np.c_[np.linspace(-1.7, 1.7, 30) * crater, 0.15 + 0.12 * np.abs(np.sin(np.linspace(0, 10, 30)))]
    bursts = [_rays(0, 0, 0.06, 0.35, np.linspace(215, 325, 7), rng), [_scalloped(0, -0.25, 0.22, 0.13, rng)]]
    return [_line(-crater, 0, crater, 0, 0.55, tall, -0.55, tall, -crater, 0), lava, *bursts[rng.integers(2)]]


def caterpillar(rng: Generator) -> Strokes:
    rings = [(-0.36 * n, rng.uniform(0, 0.1) * np.sin(1.3 * n) + 0.1) for n in range(1, rng.integers(5, 9))]
    legs = [_line(x, y + 0.19, x, y + 0.33) for x, y in rings]
    head = [_oval(0, 0, 0.22), *_features(0, 0.22, rng), *_mirrored(_line(0.07, -0.2, 0.15, -0.45))]
    return head + [_oval(x, y, 0.19) for x, y in rings] + _maybe(rng, 0.8, *legs)


def ladybug(rng: Generator) -> Strokes:
    spots = [_oval(x, y, size) for x, y in ((0.17, -0.2), (0.27, 0.05), (0.15, 0.27)) for size in (0.06, 0.04, 0.02)]
    legs = _maybe(rng, 0.8, *_rays(0, 0, 0.42, 0.58, np.array([-30, 0, 35]), rng))
    head = _oval(0, -0.42, 0.2, 0.2, 175, 365)
    return [
        _oval(0, 0, 0.42, 0.46),
        head,
        _line(0, -0.46, 0, 0.46),
        *_mirrored(*spots, *legs, _line(0.08, -0.6, 0.17, -0.78)),
    ]


def scribble(rng: Generator) -> Strokes:
    def one() -> np.ndarray:
        count = rng.integers(8, 50)
        drift = rng.normal(0, 0.12, (count, 2)).cumsum(axis=0)
        swing = np.outer(np.resize([1, -1], count) * rng.uniform(0.5, 1, count), rng.normal(0, 0.5, 2))
        loops = _oval(0, 0, 0.5, 0.4, 0, 4000)[np.arange(count) % 40]
        corners = drift + [swing, loops, rng.normal(0, 0.4, (count, 2))][rng.integers(3)]
        return cv2.resize(corners, (2, 12 * count), interpolation=cv2.INTER_CUBIC) if rng.random() < 0.7 else corners

    return [one() for _ in range(rng.integers(1, 4))]


SCHEMAS: dict[str, Callable[[Generator], Strokes]] = {
    "flower with stem": flower,
    SCRIBBLE: scribble,
    **{
        schema.__name__.replace("_", " "): schema
        for schema in (
            *(person, face, heart, star, sun, cloud, rain_cloud, house, tree, christmas_tree, balloon, ghost),
            *(rocket, robot, monster, volcano, caterpillar, ladybug, princess, witch, fairy),
        )
    },
}


def doodle(label: str, rng: Generator) -> np.ndarray:
    """(256, 256) uint8 lines, 255 on 0."""
    if label == WRITING:
        return _writing(rng)
    strokes = SCHEMAS[label](rng)
    slip = rng.uniform(0, 0.012) * np.ptp(np.concatenate(strokes), axis=0).max()  # strokes that should meet miss
    return rasterize([stroke + rng.normal(0, slip, 2) for stroke in strokes])


def rasterize(strokes: Strokes) -> np.ndarray:
    """(256, 256) uint8 lines, 255 on 0, at a sketch's usual size."""
    points = np.concatenate(strokes)
    middle, scale = (points.min(axis=0) + points.max(axis=0)) / 2, 200 / max(np.ptp(points, axis=0).max(), 1e-9)
    return np.uint8(255 * stroke_coverage([(stroke - middle) * scale + 128 for stroke in strokes], (256, 256), 1.6))


def _writing(rng: Generator) -> np.ndarray:
    from skimage.morphology import skeletonize

    letters = list(rng.choice([string.ascii_uppercase, string.ascii_lowercase, string.ascii_letters, "0123456789+="]))
    rows, columns = rng.choice([1, 1, 2, 3]), rng.integers(3, 9)
    font, page = rng.choice([cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_SCRIPT_SIMPLEX]), np.zeros((256, 256), np.uint8)
    pitch = 200 / max(columns, 1.6 * rows)
    for row in range(rows):
        for column in range(columns - rng.integers(2) * row):
            place = np.array([28 + pitch * column, 128 + 1.6 * pitch * (row - rows / 2 + 0.7)]) + rng.normal(
                0, pitch / 14, 2
            )
            cv2.putText(
                page, rng.choice(letters), place.astype(int).tolist(), font, pitch / rng.uniform(19, 25), 255, 2
            )
    return cv2.GaussianBlur(cv2.dilate(skeletonize(page > 127).astype(np.uint8) * 255, np.ones((2, 2))), (0, 0), 0.6)
