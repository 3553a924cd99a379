"""Translucent panels with text on them: painted once, then composited over each frame in two array operations."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from arsketch.errors import ArsketchError
from arsketch.io.files import ASSETS, damaged_install
from arsketch.ui.palette import Color

Box = tuple[float, float, float, float]  # left, top, width, height

_FONTS = {False: ASSETS / "fonts/Manrope-Medium.ttf", True: ASSETS / "fonts/Manrope-ExtraBold.ttf"}
_MAX_FONT_BYTES = 200_000_000
_CAP_HEIGHT = 0.72  # of the font's size
_SPACE_BY_PUNCTUATION = re.compile(r" (?=[!?:;»])|(?<=«) ")  # as French has it: no line may break there
_SUPERSAMPLING = 3  # text is set this much larger, then reduced: at its own size, hinting spaces it unevenly


def check_font(font: Path) -> None:
    try:
        if font.stat().st_size > _MAX_FONT_BYTES:
            raise OSError(f"it is larger than {_MAX_FONT_BYTES // 10**6} MB")
        if not font.is_file():
            raise OSError("it is not a file")
        _font(20, font).getmask("Aa")
    except OSError as error:
        raise ArsketchError(
            f"Cannot use {font} as a font: {error.strerror or error}. Give --font a .ttf or .otf file."
        ) from error


@lru_cache(maxsize=4096)
def can_draw(letter: str, font: Path | None = None) -> bool:
    """Whether the font, by default our own, has a shape for it."""
    shape, missing = (_font(8, font or _FONTS[False]).getmask(one) for one in (letter, "\U0010ffff"))
    return letter.isspace() or bytes(shape) != bytes(missing)


@lru_cache(maxsize=32)
def _font(pixels: float, file: Path) -> ImageFont.FreeTypeFont:
    try:
        return ImageFont.FreeTypeFont(file, pixels * _SUPERSAMPLING)
    except OSError as error:
        if file in _FONTS.values():
            raise damaged_install(file) from error
        raise


@lru_cache(maxsize=1024)
def _text_width(text: str, pixels: float, file: Path) -> float:
    return _font(pixels, file).getlength(text) / _SUPERSAMPLING


@lru_cache(maxsize=512)
def _text_mask(text: str, pixels: float, file: Path) -> tuple[Image.Image, int, int]:
    """The letters' coverage, and where its corner lies from the start of the baseline."""
    font = _font(pixels, file)
    left, top, right, bottom = (int(edge // _SUPERSAMPLING) for edge in font.getbbox(text, anchor="ls"))
    mask = Image.new("L", ((right + 1 - left) * _SUPERSAMPLING, (bottom + 1 - top) * _SUPERSAMPLING))
    ImageDraw.Draw(mask).text((-left * _SUPERSAMPLING, -top * _SUPERSAMPLING), text, 255, font, anchor="ls")
    return mask.reduce(_SUPERSAMPLING), left, top


@lru_cache(maxsize=128)
def _rounded_mask(width: int, height: int, radius: float) -> Image.Image:
    radius = min(radius, width / 2, height / 2)
    corner = int(np.ceil(radius))
    inward = np.maximum(radius - 0.5 - np.arange(corner), 0)
    arc = (np.clip(radius + 0.5 - np.hypot(inward, inward[:, None]), 0, 1) * 255).astype(np.uint8)
    mask = np.full((height, width), 255, np.uint8)
    for view in (mask, mask[::-1], mask[:, ::-1], mask[::-1, ::-1]):
        view[:corner, :corner] = np.minimum(view[:corner, :corner], arc)
    return Image.fromarray(mask)


@dataclass(frozen=True)
class TextMetrics:
    """Measures text in layout units, of which each is `scale` pixels. `font` sets the text that ours cannot."""

    scale: float
    font: Path | None = None

    def font_for(self, text: str, bold: bool) -> Path:
        return self.font if self.font and not all(map(can_draw, text)) else _FONTS[bold]

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return _text_width(text, size * self.scale, self.font_for(text, bold)) / self.scale

    def shortened(self, text: str, room: float, size: float, bold: bool = False) -> str:
        if self.width(text, size, bold) <= room:
            return text
        return text[: self._fitting(text, room - size, size, bold)].rstrip() + "…"

    def wrapped(self, text: str, room: float, size: float, max_lines: int, bold: bool = False) -> list[str]:
        lines: list[str] = []
        text = _SPACE_BY_PUNCTUATION.sub("\xa0", " ".join(text.split())[:1000])
        while len(lines) < max_lines - 1 and self.width(text, size, bold) > room:
            fitting = self._fitting(text, room, size, bold)
            cut = max(text.rfind(mark, 0, fitting + (mark == " ")) for mark in " /\\") + 1 or fitting
            lines.append(text[:cut].rstrip())
            text = text[cut:].lstrip()
        return [*lines, self.shortened(text, room, size, bold)]

    def fitted(self, text: str, room: float, sizes: tuple[float, ...]) -> tuple[list[str], float]:
        """Bold lines and their size: one line at the first size that fits, or else two at the last."""
        size = next((size for size in sizes if self.width(text, size, True) <= room), sizes[-1])
        return self.balanced(text, room, size, 2, True), size

    def balanced(self, text: str, room: float, size: float, max_lines: int, bold: bool = False) -> list[str]:
        """Wrapped into lines of about equal length, where that loses no word."""
        lines = self.wrapped(text, room, size, max_lines, bold)
        evener = self.wrapped(text, min(room, 1.2 * self.width(text, size, bold) / len(lines)), size, len(lines), bold)
        return evener if " ".join(evener).split() == text.split() else lines

    def _fitting(self, text: str, room: float, size: float, bold: bool) -> int:
        """How many of its letters fit."""
        count = int(len(text) * room / self.width(text, size, bold))
        while count > 1 and self.width(text[:count], size, bold) > room:
            count -= 1
        return max(count, 1)


class Panel:
    """A rounded panel to paint on, in layout units."""

    def __init__(self, metrics: TextMetrics, width: float, height: float, radius: float, color: Color) -> None:
        self._metrics, self._scale = metrics, metrics.scale
        size = (max(1, round(width * self._scale)), max(1, round(height * self._scale)))
        # The picture has premultiplied alpha, so painting over it is a plain blend.
        red, green, blue, alpha = color
        glass = (red * alpha // 255, green * alpha // 255, blue * alpha // 255, alpha)
        mask = _rounded_mask(*size, radius * self._scale)
        self._picture = Image.composite(Image.new("RGBA", size, glass), Image.new("RGBA", size), mask)

    def box(self, box: Box, radius: float, color: Color) -> None:
        left, top, width, height = (round(value * self._scale) for value in box)
        self._paint(_rounded_mask(max(width, 1), max(height, 1), radius * self._scale), left, top, color)

    def text(
        self, text: str, x: float, y: float, size: float, color: Color, bold: bool = False, align: float = 0
    ) -> None:
        """`y` is the middle of a capital letter. `align` is 0 for left, 0.5 for centred and 1 for right."""
        x -= align * self._metrics.width(text, size, bold)
        mask, left, top = _text_mask(text, size * self._scale, self._metrics.font_for(text, bold))
        baseline = y + size * _CAP_HEIGHT / 2
        self._paint(mask, round(x * self._scale) + left, round(baseline * self._scale) + top, color)

    def picture(self, picture: np.ndarray, box: Box, radius: float) -> None:
        """picture: (h, w, 3) uint8 RGB, which is stretched to fill the box."""
        left, top, width, height = (round(value * self._scale) for value in box)
        size = max(width, 1), max(height, 1)
        fitted = Image.fromarray(picture).resize(size, Image.Resampling.BICUBIC).convert("RGBA")
        self._picture.paste(fitted, (left, top), _rounded_mask(*size, radius * self._scale))

    def finished(self) -> "Sprite":
        return Sprite(np.asarray(self._picture))

    def _paint(self, mask: Image.Image, left: int, top: int, color: Color) -> None:
        if color[3] < 255:
            mask = Image.fromarray(cv2.convertScaleAbs(np.asarray(mask), alpha=color[3] / 255))
        self._picture.paste((*color[:3], 255), (left, top), mask)


class Sprite:
    def __init__(self, premultiplied: np.ndarray) -> None:
        """premultiplied: (h, w, 4) uint8 RGBA"""
        self.height, self.width = premultiplied.shape[:2]
        self._color = cv2.cvtColor(premultiplied, cv2.COLOR_RGBA2BGR)
        self._transparency = cv2.cvtColor(255 - premultiplied[..., 3], cv2.COLOR_GRAY2BGR)

    def composite(self, picture: np.ndarray, left: int, top: int) -> None:
        """picture: (h, w, 3) uint8 BGR, changed in place. What falls outside it is left out."""
        x, y = max(left, 0), max(top, 0)
        under = picture[y : max(top + self.height, 0), x : max(left + self.width, 0)]
        if under.size:
            part = np.s_[y - top : y - top + under.shape[0], x - left : x - left + under.shape[1]]
            cv2.multiply(under, self._transparency[part], under, 1 / 255)
            cv2.add(under, self._color[part], under)
