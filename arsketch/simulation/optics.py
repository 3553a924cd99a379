"""Geometry of the simulated camera: lens distortion, rolling shutter, a curled page and motion blur."""

from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.geometry import Camera, Pose
from arsketch.simulation.poses import Motion

GRID_PX = 8  # rays are traced this far apart; interpolating between them errs by about 0.02 px
_CURL_RADIUS_MM = 140
_MAX_BLUR_PASSES = 5
_FAR_MM = 1e5


@dataclass(frozen=True)
class Trace:
    """Where each grid ray meets the page, as (rows, columns, 2) float32 millimetres in the sheet frame."""

    points: np.ndarray
    smear: np.ndarray  # (3, 3) float, the picture's motion from mid-exposure to the end of it


class Optics:
    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        columns, rows = (np.arange(-1, side // GRID_PX + 2) * GRID_PX + (GRID_PX - 1) / 2 for side in camera.size)
        pixels = np.dstack(np.meshgrid(columns, rows))
        criteria = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 40, 1e-3)
        undistort = getattr(cv2, "undistortPointsIter", cv2.undistortPoints)  # OpenCV 5 merged the two
        rays = undistort(pixels.reshape(-1, 1, 2), camera.matrix, camera.distortion, R=None, P=None, criteria=criteria)
        self._rays = np.dstack([rays.reshape(pixels.shape), np.ones(pixels.shape[:2])])
        self._rows = rows

    def trace(self, motion: Motion, time: float, shutter_s: float, readout_s: float, curl: np.ndarray) -> Trace:
        """`time` is mid-exposure for the row through the sheet's centre. `curl` is its axis times its rise."""
        pose = motion(time)
        height = self.camera.size[1]
        middle_row = np.clip(self.camera.project(np.zeros((1, 3)), pose)[0, 1], 0, height)
        lag = ((self._rows - middle_row) / height)[:, None, None]
        early, now, late = (np.linalg.inv(motion(time + k * readout_s).camera_from_sheet) for k in (-1, 0, 1))
        sheet_from_camera = now + lag * (late - early) / 2 + lag**2 * ((late + early) / 2 - now)
        origins = sheet_from_camera[:, None, :3, 3]
        rays = self._rays @ sheet_from_camera[:, :3, :3].transpose(0, 2, 1)

        rise = np.linalg.norm(curl)
        surface = np.zeros(rays.shape[:2])
        for _ in range(3 if rise else 1):
            distance = ((origins[..., 2] - surface) / np.maximum(-rays[..., 2], 1e-6)).clip(0, _FAR_MM)
            points = origins[..., :2] + distance[..., None] * rays[..., :2]
            if rise:
                surface = rise * np.minimum((points @ curl / rise / _CURL_RADIUS_MM) ** 2, 2)
        if now[2, 3] <= 0:  # the camera is behind the paper
            points[:] = _FAR_MM
        return Trace(points.astype(np.float32), self._smear(motion, time, shutter_s))

    def paint(self, canvas: np.ndarray, texture: np.ndarray, texture_from_sheet: np.ndarray, trace: Trace) -> None:
        """Composite a premultiplied (h, w, 4) uint8 texture, with a transparent border, over a BGRA canvas."""
        grid = cv2.transform(trace.points, texture_from_sheet[:2])
        inside = cv2.inRange(grid, (0, 0), texture.shape[1::-1])
        if not inside.any():
            return
        box = np.array(cv2.boundingRect(inside), dtype=float)
        corners = (box[:2] + box[2:] * np.array([(0, 0), (1, 0), (1, 1), (0, 1)])) * GRID_PX
        smear_px = np.abs(cv2.perspectiveTransform(corners[None], trace.smear)[0] - corners).max()
        margin = 2 + min(smear_px, 200) // GRID_PX
        left, top = np.maximum(box[:2] - margin, 0).astype(int)
        right, bottom = np.minimum(box[:2] + box[2:] + margin, grid.shape[1::-1]).astype(int)

        steps = np.abs(np.gradient(grid, axis=(0, 1)))[:, inside > 0]
        texels_per_px = np.median(np.hypot(*steps), axis=0) / GRID_PX
        sigma_x, sigma_y = np.clip(0.35 * texels_per_px, 0.3, 8)
        texture = cv2.GaussianBlur(texture, (0, 0), sigma_x, sigmaY=sigma_y)
        layer = cv2.remap(texture, cv2.resize(grid[top:bottom, left:right], None, fx=GRID_PX, fy=GRID_PX), None, 1)

        x, y = (left - 1) * GRID_PX, (top - 1) * GRID_PX
        picture_from_layer = np.array([[1, 0, x], [0, 1, y], [0, 0, 1.0]])
        layer = _smeared(layer, np.linalg.inv(picture_from_layer) @ trace.smear @ picture_from_layer, smear_px)
        under = canvas[max(y, 0) : y + layer.shape[0], max(x, 0) : x + layer.shape[1]]
        layer = layer[max(-y, 0) :, max(-x, 0) :][: under.shape[0], : under.shape[1]]
        if under.size:
            transparency = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(layer, 3)), cv2.COLOR_GRAY2BGRA)
            under[:] = cv2.add(cv2.multiply(under, transparency, scale=1 / 255), layer)

    def _smear(self, motion: Motion, time: float, shutter_s: float) -> np.ndarray:
        square = 60.0 * np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)])
        early, now, late = (self.camera.project(square, motion(time + k * shutter_s / 2)) for k in (-1, 0, 1))
        smear = cv2.getPerspectiveTransform(np.float32(now), np.float32(now + (late - early) / 2))
        return smear / smear[2, 2]


def drifting(pose: Pose, time: float, velocity_mm_s: np.ndarray) -> Motion:
    """Straight motion that passes through `pose` at `time`."""
    return lambda when: Pose(pose.rvec, pose.tvec + velocity_mm_s * (when - time))


def _smeared(layer: np.ndarray, smear: np.ndarray, smear_px: float) -> np.ndarray:
    """Average the layer along its path. Each pass doubles the number of instants in the average."""
    for level in range(1, _MAX_BLUR_PASSES + 1):
        if smear_px / 2**level < 0.4:
            break
        step = (smear - np.eye(3)) / 2**level
        ahead, behind = (cv2.warpPerspective(layer, np.eye(3) + k * step, layer.shape[1::-1]) for k in (1, -1))
        layer = cv2.addWeighted(ahead, 0.5, behind, 0.5, 0)
    return layer
