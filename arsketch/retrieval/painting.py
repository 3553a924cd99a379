"""Label colours and drawing helpers, shared by the results image and the map."""

import colorsys

import cv2
import numpy as np

from arsketch.ui.paint import Panel
from arsketch.ui.palette import Color


def hls_color(hue: float, lightness: float, saturation: float = 0.85) -> Color:
    red, green, blue = (round(255 * part) for part in colorsys.hls_to_rgb(hue % 1, lightness, saturation))
    return red, green, blue, 255


def nth_hue(number: int) -> float:
    """By the golden angle, which keeps any few in a row far apart."""
    return 0.44 + 0.382 * number


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def draw_panel(picture: np.ndarray, panel: Panel, left: int, top: int) -> None:
    """On (h, w, 3) uint8 BGR, in place."""
    panel.finished().composite(picture, left, top)


def draw_sketch(picture: np.ndarray, sketch: np.ndarray, left: int, top: int, side: int) -> None:
    """Multiply an RGB sketch on white into (h, w, 3) uint8 BGR, in place, so that the background shows through."""
    shrink = len(sketch) / side
    sized = cv2.resize(sketch, (side, side), interpolation=cv2.INTER_AREA if shrink > 1 else cv2.INTER_CUBIC)
    # Shrinking makes thin lines pale, and a gamma restores them. Coloured-in sketches get less, or they turn dark.
    gamma = np.clip(shrink, 1, 3 if np.mean(sized.min(axis=2) < 128) < 0.08 else 1.2)
    gamma_table = np.round(255 * np.linspace(0, 1, 256) ** gamma).astype(np.uint8)
    under = picture[top : top + side, left : left + side]
    under[:] = cv2.multiply(under, cv2.LUT(cv2.cvtColor(sized, cv2.COLOR_RGB2BGR), gamma_table), scale=1 / 255)
