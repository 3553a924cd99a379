"""What surrounds the page: a desk and hands."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from arsketch.io.arguments import checked

HAND_PX_PER_MM = 2
_HAND_BOX_MM = (-10, -70, 420, 90)  # left, top, right, bottom; the middle fingertip is at the origin
_WOODS_BGR = ((118, 160, 200), (84, 122, 168), (66, 92, 132), (150, 182, 208))

TO_LINEAR = np.round(255 * (np.arange(256) / 255) ** 2).astype(np.uint8)
"""Look-up table from picture values to light, in which blur and shade really happen."""


@checked
@dataclass(frozen=True)
class Hand:
    """A flat hand, about 90 mm across, with its middle fingertip at `tip_mm` in the sheet frame."""

    tip_mm: tuple[float, float]
    arm_deg: float = -90  # direction from the fingertip to the elbow: 0 is right, 90 is up the page
    skin_rgb: tuple[int, int, int] = (226, 172, 142)

    def sprite(self) -> np.ndarray:
        """(h, w, 4) uint8 BGRA, premultiplied, in linear light."""
        return _hand_sprite(self.skin_rgb)

    @property
    def sheet_from_sprite(self) -> np.ndarray:
        """(3, 3) float"""
        cos, sin = np.cos(np.radians(self.arm_deg)), np.sin(np.radians(self.arm_deg))
        placed = np.array([[cos, -sin, self.tip_mm[0]], [sin, cos, self.tip_mm[1]], [0, 0, 1]])
        step = 1 / HAND_PX_PER_MM
        return placed @ np.array([[step, 0, _HAND_BOX_MM[0]], [0, step, _HAND_BOX_MM[1]], [0, 0, 1]])


def smooth_noise(rng: np.random.Generator, cells: tuple[int, int], size: tuple[int, int]) -> np.ndarray:
    """(height, width) float32 of unit variance, with about `cells` features across and down."""
    coarse = rng.standard_normal(cells[::-1], dtype=np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


@lru_cache(maxsize=8)
def desk(size: tuple[int, int], style: int) -> np.ndarray:
    """(h, w, 4) uint8 BGRA wooden planks, in linear light."""
    rng = np.random.default_rng(style)
    rows = np.linspace(0, 1, size[1], dtype=np.float32)[:, None]
    plank, across = np.divmod(rows * 3.4 + 0.3, 1)
    rings = np.sin(rows * 260 + 4 * smooth_noise(rng, (4, 9), size) + 2.1 * plank)
    grain = 0.022 * rings + 0.025 * smooth_noise(rng, (14, 330), size) + 0.03 * smooth_noise(rng, (3, 24), size)
    shade = (1 + grain + 0.035 * np.sin(2.4 * plank)) * (1 - 0.3 * np.exp(-(((across - 0.01) * 150) ** 2)))
    wood = (shade[..., None] * np.array(_WOODS_BGR[style % len(_WOODS_BGR)], np.float32)).clip(0, 255).astype(np.uint8)
    return cv2.cvtColor(cv2.LUT(wood, TO_LINEAR), cv2.COLOR_BGR2BGRA)


@lru_cache(maxsize=8)
def _hand_sprite(skin_rgb: tuple[int, int, int]) -> np.ndarray:
    left, top, right, bottom = _HAND_BOX_MM
    y, x = np.mgrid[top : bottom : 1 / HAND_PX_PER_MM, left : right : 1 / HAND_PX_PER_MM].astype(np.float32)
    # From, to, and the radius at each end: four fingers, the thumb, the palm and the arm.
    limbs = [
        ((17, 24), (100, 24), 8, 11),
        ((8, 2), (100, 5), 8.3, 11),
        ((15, -19), (100, -13), 8, 10.5),
        ((38, -40), (108, -28), 7, 10),
        ((88, 66), (150, 22), 9, 17),
        ((116, -1), (150, 0), 38, 36),
        ((150, 0), (195, 0), 35, 27),
        ((195, 0), (378, 0), 27, 39),
    ]
    height = np.zeros_like(x)
    for (x0, y0), (x1, y1), first, last in limbs:
        along = (((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2)).clip(0, 1)
        radius = first + along * (last - first)
        inside = 1 - ((x - x0 - along * (x1 - x0)) ** 2 + (y - y0 - along * (y1 - y0)) ** 2) / radius**2
        height += inside.clip(0) ** 2
    alpha = cv2.GaussianBlur((height > 0).astype(np.float32), (0, 0), 0.8)
    shade = 0.42 + 0.58 * np.tanh(1.6 * cv2.GaussianBlur(height, (0, 0), 3) ** 0.35)
    skin = TO_LINEAR[list(skin_rgb[::-1])] * (shade * alpha)[..., None]
    return with_shadow(np.dstack([skin, 255 * alpha]))


def with_shadow(sprite: np.ndarray) -> np.ndarray:
    """A premultiplied (h, w, 4) picture of a hand, as uint8, with the soft shadow that it casts on the page."""
    alpha = sprite[..., 3] / np.float32(255)
    shadow = 0.4 * cv2.GaussianBlur(np.roll(alpha, (8, 3), axis=(0, 1)), (0, 0), 6)
    return np.dstack([sprite[..., :3], 255 * (alpha + shadow * (1 - alpha))]).round().astype(np.uint8)
