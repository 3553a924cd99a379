"""Pictures of models on their own."""

import math
from collections.abc import Mapping

import cv2
import numpy as np

from arsketch.models import Model
from arsketch.rendering.context import shared_canvas
from arsketch.rendering.shadow import cast_shadow, shade

BACKGROUND = (240, 236, 233)  # BGR, dark enough for a white model to stand out
THREE_QUARTER_DEG = 28.0
ELEVATION_DEG = 20.0
DISTANCE = 3.6  # in model lengths
FILL = 0.86  # of the picture's side


def portrait(model: Model, size: int = 512) -> np.ndarray:
    """The whole model from three-quarter front, as a (size, size, 3) uint8 BGR picture."""
    turn = cv2.Rodrigues(np.array([0, math.radians(model.oblique_turn_deg(THREE_QUARTER_DEG)), 0]))[0]
    ground_from_model = np.eye(4)
    ground_from_model[:3, :3] = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]]) @ turn
    camera_from_ground = np.eye(4)
    camera_from_ground[:3, :3] = cv2.Rodrigues(np.array([math.radians(90 + ELEVATION_DEG), 0, 0]))[0]
    camera_from_ground[:3, 3] = (0, 0, DISTANCE) - camera_from_ground[:3, 2] * model.positions[:, 1].max() / 2
    camera_from_model = camera_from_ground @ ground_from_model
    seen = model.positions @ camera_from_model[:3, :3].T + camera_from_model[:3, 3]
    on_plane = seen[:, :2] / seen[:, 2:]
    low, high = on_plane.min(axis=0), on_plane.max(axis=0)
    scale = 2 * FILL / (high - low).max()
    offset = -scale * (low + high) / 2 - (0, 0.03)  # a little high, to leave room for the shadow
    lens = np.zeros((4, 4))
    lens[0, 3], lens[2, 2:] = 100, (1, 10)
    uniforms = {
        "camera_from_model": camera_from_model,
        "light_from_model": np.diag([1, -1, -1]) @ camera_from_model[:3, :3],
        "projection": np.array([scale, scale, *offset]),
        "lens": lens,
    }
    layer = shared_canvas().render(model, uniforms, (3 * size, 3 * size))
    layer = cv2.resize(layer, (size, size), interpolation=cv2.INTER_AREA)
    picture = np.full((size, size, 3), BACKGROUND, np.uint8)
    shadow = cast_shadow(model, ground_from_model, np.array([0.12, 0.08]))
    corners = shadow.corners @ camera_from_ground[:3, :3].T + camera_from_ground[:3, 3]
    shade(picture, shadow, (corners[:, :2] / corners[:, 2:] * scale + offset + 1) * size / 2)
    from_edge = np.minimum(np.arange(size), np.arange(size)[::-1]) / size
    fade = np.sin(np.minimum(from_edge / 0.09, 1) * np.pi / 2)
    picture = BACKGROUND + (picture - np.float32(BACKGROUND)) * np.outer(fade, fade)[..., None]
    return (picture * (1 - layer[..., 3:] / 255) + layer[..., :3]).clip(0, 255).round().astype(np.uint8)


def contact_sheet(portraits: Mapping[str, np.ndarray], cell_px: int = 160) -> np.ndarray:
    """Square BGR pictures in a grid, each above its name, as one (h, w, 3) uint8 BGR picture."""
    from PIL import Image, ImageDraw, ImageFont

    columns = min(len(portraits), math.ceil(math.sqrt(1.5 * len(portraits))))
    caption_px = cell_px // 7
    row_px = cell_px + caption_px
    sheet = Image.new("RGB", (columns * cell_px, math.ceil(len(portraits) / columns) * row_px), BACKGROUND)
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(0.65 * caption_px)
    for index, (name, picture) in enumerate(portraits.items()):
        x, y = index % columns * cell_px, index // columns * row_px
        small = cv2.resize(picture, (cell_px, cell_px), interpolation=cv2.INTER_AREA)
        sheet.paste(Image.fromarray(small), (x, y))
        pen.text((x + cell_px / 2, y + cell_px), name, (70, 60, 55), font, anchor="ma")
    return np.array(sheet)
