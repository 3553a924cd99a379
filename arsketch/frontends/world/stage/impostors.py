"""Impostors: pictures of models, which stand in for them until their pose changes.

A software rasteriser takes about a millisecond for each model, which is too long for forty in a frame. Moving, scaling
and tilting a picture takes a tenth of that. Those that are due are drawn side by side in one atlas.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from arsketch.animation import PosedModel
from arsketch.geometry import Camera
from arsketch.rendering.context import shared_canvas
from arsketch.rendering.layer import Layer
from arsketch.rendering.lens import Lens

ATLAS_WIDTH, ATLAS_ROWS = 1024, 64  # its height is a multiple of these rows
PADDING = 3
DISTANCE, DEPTH = 200.0, 4.0  # in the model's units: so far away that there is no perspective
LIGHT = np.array([1.08, 1.08, 1.08])  # bare paper is to look white in the sun


class Billboard(NamedTuple):
    """Where a model's origin is in the picture, the pixels to its unit there, and how it tilts and stretches."""

    column: float
    row: float
    scale: float
    tip_deg: float = 0.0
    stretch: float = 1.0


@dataclass(frozen=True, eq=False)
class Impostor:
    """`pixels` is (h, w, 4) uint8 premultiplied BGRA, with `scale` to the model's unit and its origin at `origin`."""

    pixels: np.ndarray
    origin: tuple[float, float]
    scale: float

    def layer(self, at: Billboard, size: tuple[int, int]) -> Layer | None:
        """Its part of a picture of this width and height, if it has any."""
        zoom, angle = at.scale / self.scale, math.radians(at.tip_deg)
        wide, tall = zoom / math.sqrt(at.stretch), zoom * at.stretch
        cos, sin = math.cos(angle), math.sin(angle)
        a, b, c, d = wide * cos, tall * sin, -wide * sin, tall * cos
        x, y = at.column - a * self.origin[0] - b * self.origin[1], at.row - c * self.origin[0] - d * self.origin[1]
        height, width = self.pixels.shape[:2]
        left, right = max(int(x + min(b * height, 0)), 0), min(int(x + a * width + max(b * height, 0)) + 1, size[0])
        top, bottom = max(int(y + min(c * width, 0)), 0), min(int(y + d * height + max(c * width, 0)) + 1, size[1])
        if left >= right or top >= bottom:
            return None
        matrix = np.array([[a, b, x - left], [c, d, y - top]])
        return Layer((left, top, right, bottom), cv2.warpAffine(self.pixels, matrix, (right - left, bottom - top)))


def start_impostors(posed_models: Sequence[PosedModel], scales: Sequence[float]) -> Callable[[], list[Impostor]]:
    """Begin drawing, and return the call that waits for the results. Each is seen along -z, about its origin."""
    if not posed_models:
        return list
    cameras, corners, sizes = zip(*map(_framed, posed_models, scales), strict=True)
    places, (width, height) = _packed(sizes)
    lens = Lens(Camera(np.diag([DISTANCE, DISTANCE, 1]), (width, height)))
    shared = lens.uniforms((0, 0, width, height), DISTANCE - DEPTH, DISTANCE + DEPTH) | {"room_light": LIGHT}
    shifts = np.subtract(places, corners) * 2 / (width, height)
    projections = shared["projection"] + np.hstack([0 * shifts, shifts])
    uniforms = [
        shared | {"projection": projection, "camera_from_model": camera, "light_from_model": posed.rotation}
        for posed, camera, projection in zip(posed_models, cameras, projections, strict=True)
    ]
    canvas = shared_canvas()
    canvas.start(posed_models, uniforms, (width, height))

    def finish() -> list[Impostor]:
        atlas = canvas.read()
        # The blur smooths the edges, together with the shrinking that follows.
        return [
            Impostor(cv2.GaussianBlur(atlas[y : y + down, x : x + across], (3, 3), 0.68), (-left, -top), scale)
            for (x, y), (left, top), (across, down), scale in zip(places, corners, sizes, scales, strict=True)
        ]

    return finish


def _framed(posed: PosedModel, scale: float) -> tuple[np.ndarray, tuple[int, int], tuple[int, int]]:
    """`camera_from_model`, and the corner and the size of the rectangle that the model covers."""
    camera = posed.sheet_from_model * [[scale], [-scale], [-1], [1]]
    camera[2, 3] = DISTANCE
    pixels = camera[:2, :3].astype(np.float32) @ posed.model.posed_hull(posed.joint_matrices)
    (left, top), (right, bottom) = pixels.min(axis=1).tolist(), pixels.max(axis=1).tolist()
    left, top = int(left) - PADDING, int(top) - PADDING
    return camera, (left, top), (int(right) + PADDING + 1 - left, int(bottom) + PADDING + 1 - top)


def _packed(sizes: Sequence[tuple[int, int]]) -> tuple[list[tuple[int, int]], tuple[int, int]]:
    """The corner of each rectangle, and the size of the whole. They go in rows, the tallest first."""
    width = max(ATLAS_WIDTH, *(size[0] for size in sizes))
    rows: list[list[int]] = []  # where the next rectangle in each would go
    corners, height = [(0, 0)] * len(sizes), 0
    for index in sorted(range(len(sizes)), key=lambda index: -sizes[index][1]):
        row = next((row for row in rows if row[0] + sizes[index][0] <= width), None)
        if row is None:
            rows.append(row := [0, height])
            height += sizes[index][1]
        corners[index] = row[0], row[1]
        row[0] += sizes[index][0]
    return corners, (width, math.ceil(height / ATLAS_ROWS) * ATLAS_ROWS)
