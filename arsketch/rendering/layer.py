"""Draws models into a transparent rectangle, and composites that over a picture."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.animation import PosedModel
from arsketch.rendering.context import shared_canvas
from arsketch.rendering.lens import Box, Lens

FULL_LIGHT = (1.0, 1.0, 1.0)
VIEWER_FROM_CAMERA = np.diag([1.0, -1, -1])


@dataclass(frozen=True, eq=False)
class Layer:
    """`pixels` is (h, w, 4) uint8 premultiplied BGRA, and belongs at `box`."""

    box: Box
    pixels: np.ndarray

    def softened(self) -> "Layer":
        """About as soft as a webcam's picture, which also hides the remaining aliasing."""
        return Layer(self.box, cv2.GaussianBlur(self.pixels, (3, 3), 0.52))

    def mirrored(self, picture_width: int) -> "Layer":
        left, top, right, bottom = self.box
        return Layer((picture_width - right, top, picture_width - left, bottom), cv2.flip(self.pixels, 1))

    def composite(self, picture: np.ndarray) -> None:
        """Change the (h, w, 3) uint8 picture in place."""
        left, top, right, bottom = self.box
        behind = picture[top:bottom, left:right]
        showing = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(self.pixels, 3)), cv2.COLOR_GRAY2BGR)
        kept = cv2.multiply(behind, showing, scale=1 / 255)
        behind[:] = cv2.add(kept, cv2.cvtColor(self.pixels, cv2.COLOR_BGRA2BGR))


@dataclass(frozen=True, eq=False)
class _Projection:
    """A model in the camera's frame: its transform, its range of depth, and the pixels that it may cover."""

    posed: PosedModel
    camera_from_model: np.ndarray
    near: float
    far: float
    box: Box


def start_layer(
    posed_models: Sequence[PosedModel],
    camera_from_sheet: np.ndarray,
    lens: Lens,
    supersampling: int,
    max_samples: float,
    light: tuple[float, float, float] = FULL_LIGHT,
) -> Callable[[], Layer] | None:
    """Begin drawing, and return the call that waits for the result; None if no model is in view.

    Edges are smoothed by drawing `supersampling` times too large, which a software rasteriser does faster than it
    multisamples.
    """
    visible = [seen for posed in posed_models if (seen := _project(posed, camera_from_sheet, lens))]
    if not visible:
        return None
    visible.sort(key=lambda seen: seen.near + seen.far, reverse=True)
    lefts, tops, rights, bottoms = zip(*(seen.box for seen in visible), strict=True)
    box = min(lefts), min(tops), max(rights), max(bottoms)
    width, height = box[2] - box[0], box[3] - box[1]
    scale = min(supersampling, math.sqrt(max_samples / (width * height)))

    shared = lens.uniforms(box, min(seen.near for seen in visible), max(seen.far for seen in visible))
    shared["room_light"] = np.array(light, float)
    viewer_from_sheet = VIEWER_FROM_CAMERA @ camera_from_sheet[:3, :3]
    uniforms = [
        shared
        | {"camera_from_model": seen.camera_from_model, "light_from_model": viewer_from_sheet @ seen.posed.rotation}
        for seen in visible
    ]
    canvas = shared_canvas()
    canvas.start([seen.posed for seen in visible], uniforms, (math.ceil(scale * width), math.ceil(scale * height)))
    # At exactly half size, bilinear interpolation is area averaging, and it is quicker.
    interpolation = cv2.INTER_AREA if scale > 2 else cv2.INTER_LINEAR
    return lambda: Layer(box, cv2.resize(canvas.read(), (width, height), interpolation=interpolation))


def _project(posed: PosedModel, camera_from_sheet: np.ndarray, lens: Lens) -> _Projection | None:
    """None if the model is out of view."""
    camera_from_model = camera_from_sheet @ posed.sheet_from_model
    transform = camera_from_model[:3].astype(np.float32)
    points = transform[:, :3] @ posed.model.posed_hull(posed.joint_matrices) + transform[:, 3:]
    nearest, farthest = float(points[2].min()), float(points[2].max())
    if not farthest > 0:
        return None
    near = max(0.9 * nearest, 0.01 * farthest)
    on_plane = points[:2] / np.maximum(points[2], near)
    box = lens.box_of_rectangle(on_plane.min(axis=1).tolist(), on_plane.max(axis=1).tolist())
    return _Projection(posed, camera_from_model, near, 1.1 * farthest, box) if box else None
