"""What is painted straight onto the picture: shadows, the sea's waves, minnows and bubbles, and confetti.

Pictures are (h, w, 3) uint8 BGR, and are changed in place.
"""

import itertools
import math
from collections.abc import Iterable

import cv2
import numpy as np

from arsketch.frontends.world.stage import geography as geo
from arsketch.frontends.world.stage.camera import Shot

SHIFT = 4  # the bits of a pixel's fraction in OpenCV's drawing calls, which keep slow motion smooth
SHADOW_COLOR = (190, 184, 150)  # what is left of white
HALO_COLOR, HALO_RADIUS = (135, 170, 180), 1.0  # the light that it adds, and its radius in its subject's sizes
CONFETTI_S, CONFETTI_COUNT = 2.2, 70
CONFETTI_COLORS = [(53, 211, 253), (94, 119, 244), (255, 255, 255), (143, 67, 216), (32, 134, 246), (230, 140, 150)]
FOAM, GLINT, SURFACE, BUBBLE = (255, 254, 246), (252, 238, 186), (236, 188, 64), (255, 240, 196)
MINNOW = (206, 146, 36)

_WAVE_X = np.linspace(-22, 22, 110)
_FARTHEST_SHORE = geo.project(_WAVE_X, 0, geo.shore_z(_WAVE_X))[1].min()  # its row in the panorama
_SEEDS = np.random.default_rng(1).uniform(0, 1, (4, CONFETTI_COUNT))
_STAR = np.exp(2j * np.pi * np.arange(10) / 10) * np.tile([1, 0.48], 5)
_FISH = np.array([1, 0.7 + 0.3j, 0.2 + 0.4j, -0.3 + 0.27j, -0.65 + 0.06j, -1.1 + 0.38j, -0.98])
_FISH = np.concatenate([_FISH, _FISH[-2:0:-1].conj()])
_BLOB = np.clip(1.25 - 1.25 * np.hypot(*np.meshgrid(*[np.linspace(-1, 1, 48)] * 2)) ** 2, 0, 1) ** 1.5
_HALO = (_BLOB[..., None] ** 1.5 * HALO_COLOR).astype(np.uint8)
_SHADOW = (255 + _BLOB[..., None] * (np.array(SHADOW_COLOR) - 255)).astype(np.uint8)


def draw_shadows(picture: np.ndarray, shot: Shot, shadows: Iterable[tuple[float, float, float]]) -> None:
    """Each is an x and a z on the ground, and a radius."""
    for x, z, radius in shadows:
        middle = shot.pixels(*geo.project(x + 0.15 * radius, 0, z - 0.22 * radius))
        across = radius * geo.pixels_per_unit(z) * shot.zoom
        if stamp := _stamp(picture, _SHADOW, middle, across, 0.27 * across):
            cv2.multiply(*stamp, stamp[0], 1 / 255)


def draw_sea(picture: np.ndarray, shot: Shot, time: float) -> None:
    def line(x: np.ndarray, y: np.ndarray | float, z: np.ndarray) -> np.ndarray:
        return _fixed(*shot.pixels(*geo.project(x, y, z)))

    def stroke(lines: list[np.ndarray], color: tuple[int, ...], width: float) -> None:
        cv2.polylines(picture, lines, False, color, max(round(width * shot.zoom), 1), cv2.LINE_AA, SHIFT)

    if shot.top + shot.size[1] / shot.zoom < _FARTHEST_SHORE:
        return
    x = _WAVE_X
    swash = 0.1 * math.sin(0.9 * time) + 0.07 * np.sin(1.3 * x + 0.7 * time)
    stroke([line(x, geo.SEA_LEVEL, geo.shore_z(x) + swash)], FOAM, 2.6)

    along, out, phase, _ = _SEEDS[:, :16, None]
    length = 0.55 * np.maximum(np.sin(0.8 * time + 20 * phase), 0) * np.linspace(-1, 1, 5)
    glints = line((along * 44 + 0.25 * time) % 44 - 22 + length, geo.SEA_LEVEL, -0.7 - 1.6 * out + 0.3 * length**2)
    stroke(list(glints[length[:, -1] > 0.05]), GLINT, 1.4)

    swell = 0.075 * np.sin(1.5 * x - 1.3 * time) + 0.04 * np.sin(0.6 * x + 0.9 * time)
    crest = line(x, geo.SEA_LEVEL - 0.1 + swell, 0 * x)
    cv2.fillPoly(picture, [np.vstack([crest, line(x[[-1, 0]], geo.SEA_LEVEL + 0.08, 0 * x[:2])])], SURFACE, shift=SHIFT)
    stroke([crest], FOAM, 2)

    for number, (spread, depth, size, _) in enumerate(_SEEDS[:, 20:32].T.tolist()):
        heading = 1 if number % 3 else -1
        column = (heading * 17 * time + 150 * spread + (330 if heading > 0 else 960) + 60) % 1400 - 60
        row = (716 if heading > 0 else 770) + 36 * depth + 3 * math.sin(1.1 * time + 9 * spread)
        fish = (8 + 4 * size) * (heading * _FISH.real + 1j * _FISH.imag) + complex(column, row)
        cv2.fillPoly(picture, [_fixed(*shot.pixels(fish.real, fish.imag))], MINNOW, cv2.LINE_AA, SHIFT)

    for source, size, start, _ in _SEEDS[:, :18].T.tolist():
        risen = (start + time * (0.06 + 0.04 * size)) % 1
        column = 90 + 275 * int(5 * source) + 7 * math.sin(1.7 * time + 40 * start) + 30 * size
        center = np.multiply(shot.pixels(column, 935 - 232 * risen), 1 << SHIFT).astype(int).tolist()
        radius = (2 + 3.5 * size) * min(8 * risen, 12 * (1 - risen), 1) * shot.zoom
        cv2.circle(picture, center, int(radius * (1 << SHIFT)), BUBBLE, 1, cv2.LINE_AA, SHIFT)


def draw_wake(picture: np.ndarray, middle: tuple[float, float], width: float, time: float) -> None:
    """Foam along the waterline of a boat of this width, in the picture's pixels."""
    along = np.linspace(-0.44, 0.44, 16)
    foam = _fixed(middle[0] + width * along, middle[1] + 0.012 * width * np.sin(22 * along + 4 * time))
    cv2.polylines(picture, [foam], False, FOAM, max(round(0.028 * width), 1), cv2.LINE_AA, SHIFT)


def draw_halo(picture: np.ndarray, shot: Shot, framing: tuple[float, float, float], strength: float) -> None:
    """A glow behind a subject's column, row and size in the panorama, which tells it from its neighbours."""
    glow = cv2.convertScaleAbs(_HALO, alpha=strength)
    radius = HALO_RADIUS * framing[2] * shot.zoom
    if stamp := _stamp(picture, glow, shot.pixels(*framing[:2]), radius, radius):
        under, light = stamp
        cv2.add(under, cv2.multiply(cv2.bitwise_not(under), light, scale=1 / 255), under)


def draw_confetti(picture: np.ndarray, shot: Shot, framing: tuple[float, float, float], age_s: float) -> None:
    """Stars that burst from a subject's column, row and size in the panorama."""
    if not 0 < age_s < CONFETTI_S:
        return
    (column, row), size = shot.pixels(*framing[:2]), framing[2] * shot.zoom
    angles, reaches, sizes, spins = _SEEDS
    flown = (0.45 + 0.95 * reaches) * (1 - math.exp(-3.5 * age_s)) * np.exp(2j * np.pi * angles)
    places = complex(column, row) + size * (flown + 0.13j * age_s**2)
    radii = size * (0.022 + 0.04 * sizes) * np.clip((CONFETTI_S * (0.65 + 0.35 * spins) - age_s) / 0.5, 0, 1)
    stars = places[:, None] + (radii * np.exp(8j * (spins - 0.5) * age_s))[:, None] * _STAR
    for star, radius, color in zip(_fixed(stars.real, stars.imag), radii, itertools.cycle(CONFETTI_COLORS)):
        if radius > 0:
            cv2.fillPoly(picture, [star], color, cv2.LINE_AA, SHIFT)


def _stamp(
    picture: np.ndarray, square: np.ndarray, middle: tuple[float, float], across: float, down: float
) -> tuple[np.ndarray, np.ndarray] | None:
    """The part of the picture within these distances of `middle`, if there is any, and the square stretched over it."""
    (column, row), side = middle, len(square) - 1
    left, top = max(int(column - across), 0), max(int(row - down), 0)
    under = picture[top : max(int(row + down) + 1, 0), left : max(int(column + across) + 1, 0)]
    if not under.size:
        return None
    matrix = np.array([[2 * across / side, 0, column - across - left], [0, 2 * down / side, row - down - top]])
    return under, cv2.warpAffine(square, matrix, under.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def _fixed(columns: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return (np.stack([columns, rows], axis=-1) * (1 << SHIFT)).astype(np.int32)
