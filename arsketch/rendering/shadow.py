"""The soft shadow that a model casts on the ground.

Points on the model's surface are projected along the light into a small grid, which is then blurred. That
costs far less than drawing the model a second time, and follows every lean, turn and hop without a jump.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.models import Model
from arsketch.rendering.lens import Lens

GRID = 64
MARGIN = 9  # cells left round the points for the blur
MAX_DARKNESS = 0.5
COARSE = 4  # it is warped into the picture at this fraction of full size, which its blur hides
SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
GRID_CORNERS = SQUARE * GRID - 0.5
# Gaussian blurs as matrices: on so small a grid, two products are quicker than a filter.
SOFT_BLUR, CONTACT_BLUR = (
    cv2.GaussianBlur(np.eye(GRID, dtype=np.float32), (0, 1), sigma, borderType=cv2.BORDER_CONSTANT)
    for sigma in (3.0, 1.4)
)


@dataclass(frozen=True, eq=False)
class Shadow:
    """`light`: (GRID, GRID) uint8, how brightly the ground is lit. `corners`: (4, 3) float, on the ground."""

    light: np.ndarray
    corners: np.ndarray

    def composite(
        self, picture: np.ndarray, camera_from_ground: np.ndarray, lens: Lens, mirrored: bool = False
    ) -> None:
        """Darken the (h, w, 3) uint8 picture in place."""
        seen = (self.corners @ camera_from_ground[:3, :3].T + camera_from_ground[:3, 3]).tolist()
        if not all(z > 0 for _, _, z in seen):
            return
        corners = [lens.pixel(x / z, y / z) for x, y, z in seen]
        if mirrored:
            corners = [(picture.shape[1] - 1 - x, y) for x, y in corners]
        if (box := lens.box(corners)) is None:
            return
        left, top, right, bottom = box
        coarse_size = (right - left) // COARSE + 1, (bottom - top) // COARSE + 1
        coarse_corners = np.subtract(corners, (left + (COARSE - 1) / 2, top + (COARSE - 1) / 2)) / COARSE
        coarse_from_grid = cv2.getPerspectiveTransform(GRID_CORNERS, coarse_corners.astype(np.float32))
        light = cv2.warpPerspective(self.light, coarse_from_grid, coarse_size, borderValue=255)
        # Much of the grid is fully lit, and is left out.
        x, y, width, height = cv2.boundingRect(cv2.bitwise_not(light))
        ground = picture[top + COARSE * y :, left + COARSE * x :][: COARSE * height, : COARSE * width]
        if ground.size:
            light = cv2.resize(light[y : y + height, x : x + width], None, fx=COARSE, fy=COARSE)
            light = cv2.cvtColor(light[: ground.shape[0], : ground.shape[1]], cv2.COLOR_GRAY2BGR)
            ground[:] = cv2.multiply(ground, light, scale=1 / 255)


def cast_shadow(
    model: Model, ground_from_model: np.ndarray, slant: np.ndarray, joint_matrices: np.ndarray | None = None
) -> Shadow:
    """The shadow on z = 0. A point at height h falls h * `slant`, (2,) float, away from its foot."""
    points, area = model.posed_surface(joint_matrices), model.surface[1]
    scale = abs(cv2.determinant(ground_from_model[:3, :3])) ** (1 / 3)
    drop = np.array([[1, 0, slant[0]], [0, 1, slant[1]], [0, 0, 1 / scale]]) @ ground_from_model[:3]
    drop = drop.astype(np.float32)
    fallen = drop[:, :3] @ points + drop[:, 3:]
    (left, bottom), (right, top) = fallen[:2].min(axis=1).tolist(), fallen[:2].max(axis=1).tolist()
    cell = max(right - left, top - bottom, 0.7 * scale) / (GRID - 2 * MARGIN)
    origin = np.array([left + right - cell * GRID, bottom + top - cell * GRID], np.float32) / 2
    x, y = ((fallen[:2] - origin[:, None]) / cell).astype(np.intp)
    cells, height = y * GRID + x, np.maximum(fallen[2], 0)
    cover = area * (scale / cell) ** 2 / points.shape[1]  # of a cell, by one point

    def passing(weights: np.ndarray, blur: np.ndarray, density: float) -> np.ndarray:
        """The share of the light that gets past the points."""
        grid = np.bincount(cells, weights, GRID * GRID).reshape(GRID, GRID).astype(np.float32)
        return np.exp(-density * cover * (blur @ grid @ blur))

    soft = passing(1 / (1 + 3 * height), SOFT_BLUR, 0.55)
    contact = passing(np.maximum(1 - 9 * height, 0), CONTACT_BLUR, 0.8)
    light = 1 - MAX_DARKNESS + 0.6 * MAX_DARKNESS * soft + 0.4 * MAX_DARKNESS * contact
    corners = np.zeros((4, 3))
    corners[:, :2] = origin + SQUARE * (GRID * cell)
    return Shadow(cv2.convertScaleAbs(light, alpha=255), corners)
