"""Draws models side by side in one atlas, from which each is then painted into the picture.

A software rasteriser pays for every pixel that it clears and reads back. The atlas has only those that the models
need, so there is time to draw them at twice the size, for smooth edges.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.animation import PosedModel
from arsketch.frontends.world.stage import geography as geo
from arsketch.frontends.world.stage.camera import Shot
from arsketch.rendering.context import shared_canvas
from arsketch.rendering.layer import Layer
from arsketch.rendering.lens import Box, Lens

SUPERSAMPLING, MAX_SAMPLES = 2, 1.5e6
PADDING = 2
NEAR, FAR = 45.0, 115.0
LIGHT = np.array([1.08, 1.08, 1.08])  # bare paper is to look white in the sun


@dataclass(frozen=True, eq=False)
class _Tile:
    """`box` holds the whole model, even where it is outside the picture."""

    index: int
    camera_from_model: np.ndarray
    box: Box

    @property
    def size(self) -> tuple[int, int]:
        return self.box[2] - self.box[0], self.box[3] - self.box[1]


def start_sprites(posed_models: Sequence[PosedModel], shot: Shot) -> Callable[[], list[Layer | None]]:
    """Begin drawing, and return the call that waits for each model's layer, or None if it is out of view."""
    camera = geo.camera_for(shot.left, shot.top, shot.zoom, shot.size)
    tiles = [tile for index, posed in enumerate(posed_models) if (tile := _tile(index, posed, camera.matrix, shot))]
    if not tiles:
        return lambda: [None] * len(posed_models)
    tiles.sort(key=lambda tile: -tile.size[1])
    corners, (width, height) = _packed([tile.size for tile in tiles], shot.size[0])
    shared = Lens(camera).uniforms((0, 0, width, height), NEAR, FAR) | {"room_light": LIGHT}
    shifts = (np.array(corners) - [tile.box[:2] for tile in tiles]) * 2 / (width, height)
    projections = shared["projection"] + np.pad(shifts, ((0, 0), (2, 0)))
    models = [posed_models[tile.index] for tile in tiles]
    uniforms = [
        shared
        | {"projection": projection, "camera_from_model": tile.camera_from_model, "light_from_model": posed.rotation}
        for tile, posed, projection in zip(tiles, models, projections, strict=True)
    ]
    scale = min(max(math.sqrt(MAX_SAMPLES / (width * height)), 1), SUPERSAMPLING)
    canvas = shared_canvas()
    canvas.start(models, uniforms, (math.ceil(scale * width), math.ceil(scale * height)))

    def finish() -> list[Layer | None]:
        atlas = cv2.resize(canvas.read(), (width, height))
        layers: list[Layer | None] = [None] * len(posed_models)
        for tile, (x, y) in zip(tiles, corners, strict=True):
            left, top, right, bottom = tile.box
            x, y = x - left, y - top
            box = max(left, 0), max(top, 0), min(right, shot.size[0]), min(bottom, shot.size[1])
            layers[tile.index] = Layer(box, atlas[y + box[1] : y + box[3], x + box[0] : x + box[2]])
        return layers

    return finish


def _tile(index: int, posed: PosedModel, matrix: np.ndarray, shot: Shot) -> _Tile | None:
    camera_from_model = geo.CAMERA_FROM_WORLD @ posed.sheet_from_model
    transform = (matrix @ camera_from_model[:3]).astype(np.float32)
    points = transform[:, :3] @ posed.model.posed_hull(posed.joint_matrices) + transform[:, 3:]
    pixels = points[:2] / points[2]
    (left, top), (right, bottom) = pixels.min(axis=1).tolist(), pixels.max(axis=1).tolist()
    if right < 0 or bottom < 0 or left >= shot.size[0] or top >= shot.size[1]:
        return None
    box = int(left) - PADDING, int(top) - PADDING, int(right) + PADDING + 1, int(bottom) + PADDING + 1
    return _Tile(index, camera_from_model, box)


def _packed(sizes: Sequence[tuple[int, int]], width: int) -> tuple[list[tuple[int, int]], tuple[int, int]]:
    """The corner of each rectangle, and the size of the whole. They go in rows, so give the tallest first."""
    width = max(width, *(size[0] for size in sizes))
    rows: list[list[int]] = []  # where the next rectangle in each would go
    corners, height = [], 0
    for own_width, own_height in sizes:
        row = next((row for row in rows if row[0] + own_width <= width), None)
        if row is None:
            rows.append(row := [0, height])
            height += own_height
        corners.append((row[0], row[1]))
        row[0] += own_width
    return corners, (width, height)
