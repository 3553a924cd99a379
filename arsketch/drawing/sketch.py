"""The normalised form in which every recogniser sees a drawing."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import overload

import cv2
import numpy as np

from arsketch.drawing.imageops import bounding_box, darkness, percentile, resize
from arsketch.drawing.lines import trace_lines

SIDE = 256
CONTENT_SIDE = 202  # the longer side of the bounding box, as in Scheer's thesis
TRACING_ZOOM = 2
INK_DARKNESS = 0.8  # what the typical line is brought to, however faint the pen was


@dataclass(frozen=True, eq=False)
class Sketch:
    """`lines` is (256, 256) uint8, 255 on lines of one width; `picture` is (256, 256, 3) uint8 RGB on white."""

    lines: np.ndarray
    picture: np.ndarray

    def turned(self, quarter_turns: int) -> "Sketch":
        """Turned anticlockwise."""
        return Sketch(*(np.ascontiguousarray(np.rot90(view, quarter_turns)) for view in (self.lines, self.picture)))


class Lines(Sequence[np.ndarray]):
    """(256, 256) uint8 pictures, kept compressed: a sketch takes about a twentieth of its size."""

    def __init__(self, packed: Iterable[bytes] = ()) -> None:
        self.packed = list(packed)

    @staticmethod
    def pack(lines: np.ndarray) -> bytes:
        return zlib.compress(lines.tobytes(), 3)

    def __len__(self) -> int:
        return len(self.packed)

    @overload
    def __getitem__(self, index: int) -> np.ndarray: ...
    @overload
    def __getitem__(self, index: slice) -> "Lines": ...
    def __getitem__(self, index: int | slice) -> "np.ndarray | Lines":
        if isinstance(index, slice):
            return Lines(self.packed[index])
        return np.frombuffer(zlib.decompress(self.packed[index], bufsize=SIDE**2), np.uint8).reshape(SIDE, SIDE).copy()

    def take(self, indices: Iterable[int]) -> "Lines":
        return Lines(self.packed[index] for index in indices)


def normalize(page: np.ndarray, ink: np.ndarray) -> tuple[Sketch, np.ndarray]:
    """The sketch of a white page's `ink`, and the (n, 3) uint8 colours of its coloured-in areas, if it has any."""
    x, y, width, height = bounding_box(ink)
    crop = page[y : y + height, x : x + width]
    scale = CONTENT_SIDE / max(width, height)
    large = _deepen(_centered(resize(crop, scale * TRACING_ZOOM), SIDE * TRACING_ZOOM))
    lines, areas = trace_lines(large)
    smooth = cv2.GaussianBlur(lines.astype(np.float32), (0, 0), 0.8)
    thin = np.minimum(resize(smooth, 1 / TRACING_ZOOM) * 560, 255).astype(np.uint8)
    picture = _deepen(resize(large, 1 / TRACING_ZOOM))
    colored_in = np.count_nonzero(areas) > 0.05 * width * height * (scale * TRACING_ZOOM) ** 2
    colors = large.reshape(-1, 3).compress(areas.ravel(), axis=0) if colored_in else np.empty((0, 3), np.uint8)
    return Sketch(thin, picture), colors


def _centered(picture: np.ndarray, side: int) -> np.ndarray:
    canvas = np.full((side, side, 3), 255, np.uint8)
    top, left = (side - picture.shape[0]) // 2, (side - picture.shape[1]) // 2
    canvas[top : top + picture.shape[0], left : left + picture.shape[1]] = picture
    return canvas


def _deepen(picture: np.ndarray) -> np.ndarray:
    """Darken faint ink. A power law keeps its hue, as more of the same pigment would."""
    dark = darkness(picture)
    marks = dark[dark > int(0.15 * dark.max())]
    strength = percentile(marks, 85) / 255 if marks.size else 1.0
    if strength >= INK_DARKNESS:
        return picture
    power = np.log(1 - INK_DARKNESS) / np.log(1 - strength)
    return cv2.LUT(picture, np.round(255 * np.linspace(0, 1, 256) ** power).astype(np.uint8))
