"""The soft shadow that a model casts on the ground.

Points on the model's surface are dropped along the light into a small grid, which is then blurred. That
costs far less than drawing the model a second time, and follows every lean, turn and hop without a jump.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.models import Model

GRID = 64
MARGIN = 9  # cells left round the points for the blur
DARKEST = 0.5


@dataclass(frozen=True, eq=False)
class Shadow:
    """`light`: (GRID, GRID) uint8, what is left of the light. `corners`: (4, 3) float, on the ground."""

    light: np.ndarray
    corners: np.ndarray


def cast_shadow(model: Model, ground_from_model: np.ndarray, slant: np.ndarray) -> Shadow:
    """The shadow on z = 0. A point at height h falls h * `slant`, (2,) float, away from its foot."""
    points, area = model.surface
    scale = np.cbrt(abs(np.linalg.det(ground_from_model[:3, :3])))
    drop = np.array([[1, 0, slant[0]], [0, 1, slant[1]], [0, 0, 1 / scale]]) @ ground_from_model[:3]
    fallen = drop[:, :3] @ points.T + drop[:, 3:]
    low, high = fallen[:2].min(axis=1), fallen[:2].max(axis=1)
    cell = max((high - low).max(), 0.7 * scale) / (GRID - 2 * MARGIN)
    origin = (low + high) / 2 - cell * GRID / 2
    x, y = ((fallen[:2] - origin[:, None]) / cell).astype(np.intp)
    height = np.maximum(fallen[2], 0)
    cover = area * (scale / cell) ** 2 / len(points)  # of a cell, by one point

    def blurred(weights: np.ndarray, sigma: float) -> np.ndarray:
        grid = np.bincount(y * GRID + x, weights, GRID * GRID).reshape(GRID, GRID).astype(np.float32)
        return cv2.GaussianBlur(grid, (0, 0), sigma)

    soft = 1 - np.exp(-0.55 * cover * blurred(1 / (1 + 3 * height), 3.0))
    contact = 1 - np.exp(-0.8 * cover * blurred(np.maximum(1 - 9 * height, 0), 1.4))
    light = 1 - DARKEST * (0.6 * soft + 0.4 * contact)
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    corners = np.column_stack([origin + square * GRID * cell, np.zeros(4)])
    return Shadow(cv2.convertScaleAbs(light, alpha=255), corners)


def shade(picture: np.ndarray, shadow: Shadow, corners_px: np.ndarray) -> None:
    """Darken the (h, w, 3) uint8 picture in place, with the shadow's corners at the (4, 2) `corners_px`."""
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * GRID - 0.5
    picture_from_grid = cv2.getPerspectiveTransform(square, corners_px.astype(np.float32))
    light = cv2.warpPerspective(shadow.light, picture_from_grid, picture.shape[1::-1], borderValue=255)
    cv2.multiply(picture, cv2.cvtColor(light, cv2.COLOR_GRAY2BGR), picture, scale=1 / 255)
