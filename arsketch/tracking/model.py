"""Where the markers appear, given everything that is estimated about one frame.

The estimate is one (21,) float vector, the *state*. Its rotation is a plain `rvec`: a sheet that faces the
camera is always turned by about half a turn, far from where rotation vectors misbehave, so states can be
subtracted and averaged.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.geometry import Camera, Pose
from arsketch.sheet.layout import MARKER_MM, MARKERS

POSE = slice(0, 6)  # rvec and tvec
SWEEP = slice(6, 12)  # change of pose during the sensor's readout, beyond what recent motion explains
LENS = slice(12, 17)  # log of the focal length's ratio, shift of the centre in picture widths, k1 and k2
READOUT = 17  # seconds from the first row to the last
CURL = slice(18, 21)  # millimetres of rise, in x², xy and y²
LASTING = slice(12, 21)  # what carries over from frame to frame
STATE_SIZE = 21

HALF_MARKER_MM = MARKER_MM / 2
CENTERS = np.array([corners.mean(axis=0) for corners in MARKERS.values()])
"""(markers, 2) float"""
NODES = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1), (0, 1), (1, 0), (0, -1), (-1, 0)], dtype=float)
"""(8, 2) float points of a marker, in half sides: the corners in ArUco's order, then the sides' middles."""

_POINTS = (CENTERS[:, None] + NODES * HALF_MARKER_MM).reshape(-1, 2)
_X, _Y = (_POINTS / 120).T
_CURL_SHAPES = np.c_[_X * _X, _X * _Y, _Y * _Y]

# Corner displacements to a marker's shift, and the change in it from the middle to the right and top sides.
_AFFINE_FROM_CORNERS = np.vstack([np.ones(4), NODES[:4].T]) / 4


@dataclass(frozen=True)
class Projection:
    nodes: np.ndarray  # (markers, 8, 2) float pixels
    pixels_from_mm: np.ndarray  # (markers, 2, 2) float, the local scale and skew
    mm_from_pixels: np.ndarray  # its inverse
    jacobian: np.ndarray  # (markers, 6, state) float, of each marker's displacement

    def displacement(self, corner_shifts: np.ndarray) -> np.ndarray:
        """(markers, 4, 2) float pixels to (markers, 6) float: an affine displacement on the paper, in mm."""
        return (self.mm_from_pixels @ (_AFFINE_FROM_CORNERS @ corner_shifts).swapaxes(1, 2)).reshape(-1, 6)


SHIFT = [0, 3]
"""Where a displacement holds its shift in x and y."""


@dataclass(frozen=True)
class Velocity:
    """The pose's rate of change, as it follows from the pose now: `gain * pose + offset`."""

    gain: float
    offset: np.ndarray  # (6,) float


NO_VELOCITY = Velocity(0, np.zeros(6))


def state_pose(state: np.ndarray) -> Pose:
    return Pose(state[:3], state[3:6])


def state_camera(state: np.ndarray, base: Camera) -> Camera:
    zoom, shift_x, shift_y, k1, k2 = state[LENS].tolist()
    matrix, distortion = base.matrix.astype(float), base.distortion.astype(float).ravel()
    matrix[:2, :2] *= np.exp(zoom)
    matrix[:2, 2] += (shift_x * base.size[0], shift_y * base.size[0])
    distortion[:2] += (k1, k2)
    return Camera(matrix, base.size, distortion)


def project(state: np.ndarray, base: Camera, velocity: Velocity) -> Projection:
    camera = state_camera(state, base)
    points = np.empty((len(_POINTS), 3))
    points[:, :2] = _POINTS
    points[:, 2] = _CURL_SHAPES @ state[CURL]
    pixels, slopes = cv2.projectPoints(points, state[:3], state[3:6], camera.matrix, camera.distortion)
    pixels = pixels.reshape(-1, 2)
    slopes = slopes.reshape(len(points), 2, -1)
    by_pose = slopes[..., :6]

    # Rolling shutter: the pose belongs to the row through the sheet's centre, and other rows see it moved on.
    middle_row = camera.matrix[1, 2] + camera.matrix[1, 1] * state[4] / state[5]
    rate = velocity.gain * state[POSE] + velocity.offset
    swept = by_pose @ (state[READOUT] * rate + state[SWEEP])
    lag = ((pixels[:, 1] - middle_row) / (base.size[1] - swept[:, 1]))[:, None]
    nodes = (pixels + lag * swept).reshape(len(CENTERS), len(NODES), 2)

    full = np.empty((len(points), 2, STATE_SIZE))
    full[..., SWEEP] = by_sweep = by_pose * lag[..., None]
    full[..., POSE] = by_pose + by_sweep * (state[READOUT] * velocity.gain)
    full[..., 12] = pixels - camera.matrix[:2, 2]
    full[..., 13:15] = slopes[..., 8:10] * base.size[0]
    full[..., 15:17] = slopes[..., 10:12]
    full[..., READOUT] = by_sweep @ rate
    normal = cv2.Rodrigues(state[:3])[0][:, 2]
    full[..., CURL] = (slopes[..., 3:6] @ normal)[..., None] * _CURL_SHAPES[:, None]

    pixels_from_mm = (_AFFINE_FROM_CORNERS[1:] @ nodes[:, :4]).swapaxes(1, 2) / HALF_MARKER_MM
    mm_from_pixels = np.linalg.inv(pixels_from_mm)
    affine = _AFFINE_FROM_CORNERS @ full.reshape(len(CENTERS), len(NODES), -1)[:, :4]
    affine = affine.reshape(-1, 3, 2, STATE_SIZE).swapaxes(1, 2).reshape(-1, 2, 3 * STATE_SIZE)
    return Projection(nodes, pixels_from_mm, mm_from_pixels, (mm_from_pixels @ affine).reshape(-1, 6, STATE_SIZE))
