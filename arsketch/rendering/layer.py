"""Draws a model into a transparent rectangle, and lays that on a picture."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from arsketch.models import Model, Part
from arsketch.rendering.context import shared_canvas
from arsketch.rendering.lens import Box, Lens

VIEWER_FROM_CAMERA = np.diag([1.0, -1, -1])
MIN_TRIANGLES = 700
BOX_EDGE = np.array([(x, y) for x in np.linspace(0, 1, 9) for y in np.linspace(0, 1, 9) if {x, y} & {0, 1}])

_loaded: Model | None = None


@dataclass(frozen=True, eq=False)
class Layer:
    """`pixels` is (h, w, 4) uint8 premultiplied BGRA, and belongs at `box`."""

    box: Box
    pixels: np.ndarray

    def softened(self) -> "Layer":
        """About as soft as a webcam's picture, which also hides the last steps along edges."""
        return Layer(self.box, cv2.GaussianBlur(self.pixels, (3, 3), 0.52))

    def mirrored(self, picture_width: int) -> "Layer":
        left, top, right, bottom = self.box
        return Layer((picture_width - right, top, picture_width - left, bottom), cv2.flip(self.pixels, 1))

    def lay_on(self, picture: np.ndarray) -> None:
        """Change the (h, w, 3) uint8 picture in place."""
        left, top, right, bottom = self.box
        behind = picture[top:bottom, left:right]
        showing = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(self.pixels, 3)), cv2.COLOR_GRAY2BGR)
        kept = cv2.multiply(behind, showing, scale=1 / 255)
        behind[:] = cv2.add(kept, cv2.cvtColor(self.pixels, cv2.COLOR_BGRA2BGR))


def start_layer(
    model: Model,
    camera_from_model: np.ndarray,
    rotation: np.ndarray,
    lens: Lens,
    samples_across: int,
    most_samples: float,
) -> Callable[[], Layer] | None:
    """Begin drawing, and return the call that waits for the result; None if the model is out of view.

    `rotation` is the (3, 3) part of `camera_from_model` without scale. Edges are smoothed by drawing
    `samples_across` times too large, which a software rasteriser does faster than it multisamples.
    """
    transform = camera_from_model[:3].astype(np.float32)
    seen = transform[:, :3] @ model.points + transform[:, 3:]
    nearest, farthest = float(seen[2].min()), float(seen[2].max())
    if not farthest > 0:
        return None
    near = max(0.9 * nearest, 0.01 * farthest)
    on_plane = seen[:2] / np.maximum(seen[2], near)
    low, high = on_plane.min(axis=1), on_plane.max(axis=1)
    box = lens.box(lens.pixels(low + BOX_EDGE * (high - low)))
    if box is None:
        return None

    width, height = box[2] - box[0], box[3] - box[1]
    scale = min(samples_across, math.sqrt(most_samples / (width * height)))
    uniforms = lens.uniforms(box, near, 1.1 * farthest)
    uniforms |= {"camera_from_model": camera_from_model, "light_from_model": VIEWER_FROM_CAMERA @ rotation}
    canvas = shared_canvas()
    global _loaded
    if model is not _loaded:
        _loaded = None  # a model that fails to load has already displaced the last
        canvas.load(_drawable(model))
        _loaded = model
    canvas.start(uniforms, (math.ceil(scale * width), math.ceil(scale * height)))
    # Halving is the same by either rule, and bilinear is the quick one at other scales.
    rule = cv2.INTER_AREA if scale > 2 else cv2.INTER_LINEAR
    return lambda: Layer(box, cv2.resize(canvas.read(), (width, height), interpolation=rule))


def _drawable(model: Model) -> list[Part]:
    """One-sided parts in drawing order: a part that can be seen through follows what is behind it."""
    parts = sorted(map(_in_powers_of_two, model.parts), key=lambda part: part.alpha_mode == "BLEND")
    # The lens bends the picture at vertices only, so the long edges of a plain box need some more.
    while sum(len(part.faces) for part in parts) < MIN_TRIANGLES:
        parts = [part.subdivided() for part in parts]
    return [side for part in parts for side in (_sides(part) if part.double_sided else [part])]


def _in_powers_of_two(part: Part) -> Part:
    """A software rasteriser samples such a texture faster, and with code that it has already compiled."""
    if part.texture is None:
        return part
    size = [2 ** max(round(math.log2(side)), 1) for side in part.texture.shape[1::-1]]
    return replace(part, texture=cv2.resize(part.texture, size))


def _sides(part: Part) -> list[Part]:
    inside = replace(part, normals=-part.normals, faces=part.faces[:, ::-1])
    return [inside, part] if part.alpha_mode == "BLEND" else [part, inside]
