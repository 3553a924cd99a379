"""The state vector, and the projection of the markers that follows from it.

The estimate is one (22,) float vector, the *state*. Its rotation is a plain `rvec`: a sheet that faces the
camera is always turned by about half a turn, far from where rotation vectors misbehave, so states can be
subtracted and averaged.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.geometry import Camera, Pose
from arsketch.sheet.layout import MARKER_MM, MARKERS

POSE = slice(0, 6)  # rvec, and nearly tvec: see `_translation`
ROLLING_SHUTTER = slice(6, 12)  # change of pose during the sensor's readout, beyond what recent motion explains
LENS = slice(12, 17)  # changes to the camera, which `state_camera` explains
FOCAL = 12  # the first of those
CENTER = slice(13, 15)  # the next two
READOUT = 17  # seconds from the first row to the last
CURL = slice(18, 21)  # millimetres of rise, in x², xy and y²
STRETCH = 21  # of a plain page: the logarithm of the factor by which it is wider, and less high, than first thought
SLOW_PARAMS = slice(12, 22)  # the lens, readout, curl and stretch, which carry over from frame to frame
STATE_SIZE = 22

_MIN_ZOOM = 0.25

HALF_MARKER_MM = MARKER_MM / 2
CENTERS = np.array([corners.mean(axis=0) for corners in MARKERS.values()])
"""(markers, 2) float"""
NODES = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1), (0, 1), (1, 0), (0, -1), (-1, 0)], dtype=float)
"""(8, 2) float points of a marker, in half sides: the corners in ArUco's order, then the sides' middles."""


class SheetPoints:
    """(n, 2) float points on the paper, ready to project. Only the first `measured` get a Jacobian."""

    def __init__(self, points: np.ndarray, measured: int) -> None:
        self.flat = np.column_stack([points, np.zeros(len(points))])
        x, y = points.T / 120
        self.curl_shapes = np.column_stack([x * x, x * y, y * y])
        self.curl_rows = self.curl_shapes[:measured].T.repeat(2, axis=1)


_POINTS = SheetPoints((CENTERS + NODES[:, None] * HALF_MARKER_MM).reshape(-1, 2), 4 * len(CENTERS))  # node by node
_SIGNS = np.array([[1.0, -1], [-1, 1]])

# Corner displacements to a marker's shift, and the change in it from the middle to the right and top sides.
_AFFINE_FROM_CORNERS = np.vstack([np.ones(4), NODES[:4].T]) / 4
_AXES_FROM_CORNERS = _AFFINE_FROM_CORNERS[1:] / HALF_MARKER_MM
_NODES_FROM_AFFINE = np.c_[np.ones(len(NODES)), NODES]


@dataclass(frozen=True)
class Projection:
    nodes: np.ndarray  # (markers, 8, 2) float pixels
    axes: np.ndarray  # (markers, 2, 2) float: the pixels that a millimetre right, and one up, each make
    jacobian: np.ndarray  # (markers, 6, state) float, of each marker's displacement

    def displacement(self, corner_shifts: np.ndarray) -> np.ndarray:
        """(markers, 4, 2) float pixels to (markers, 6) float: an affine displacement on the paper, in mm."""
        return (_AFFINE_FROM_CORNERS @ corner_shifts @ inverses(self.axes)).reshape(-1, 6)

    def displaced(self, displacement: np.ndarray) -> np.ndarray:
        """The nodes after a (markers, 6) float displacement."""
        return self.nodes + _NODES_FROM_AFFINE @ (displacement.reshape(-1, 3, 2) @ self.axes)


SHIFT = slice(0, 2)
"""Where a displacement holds its shift. Then come its changes towards the right and the top, as x and y."""
SHIFT_ONLY = np.array([1.0, 1, 0, 0, 0, 0])


@dataclass(frozen=True)
class Velocity:
    """The pose's rate of change, as it follows from the pose now: `gain * pose + offset`."""

    gain: float
    offset: np.ndarray  # (6,) float


NO_VELOCITY = Velocity(0, np.zeros(6))


def state_camera(state: np.ndarray, base: Camera) -> Camera:
    """Apply the `LENS` terms: half the growth of f², the centre's shift in focal lengths, and k1 and k2.

    A view of a plane constrains f², and distortion measured in pixels, almost linearly. With these parameters,
    information gathered at a poor first estimate stays valid.
    """
    matrix, distortion = _lens(state, base)
    return Camera(matrix, base.size, distortion)


def _lens(state: np.ndarray, base: Camera) -> tuple[np.ndarray, np.ndarray]:
    """The matrix and the distortion terms of `state_camera`, without the cost of checking a `Camera`."""
    growth, shift_x, shift_y, k1, k2 = state[LENS].tolist()
    (fx, _, cx), (_, fy, cy), _ = base.matrix.tolist()
    zoom = focal_ratio(growth)
    matrix = np.array([[fx * zoom, 0, cx + shift_x * fx], [0, fy * zoom, cy + shift_y * fy], [0, 0, 1]])
    first, second, *others = base.distortion.ravel().tolist()
    return matrix, np.array([first + k1 * zoom**2, second + k2 * zoom**4, *others])


def state_pose(state: np.ndarray) -> Pose:
    """The pose for `state_camera`."""
    return Pose(state[:3], _translation(state))


def limit_step(state: np.ndarray, change: np.ndarray) -> np.ndarray:
    """Shorten a step to the range in which the Jacobian at `state` holds (a trust region)."""
    turn = math.hypot(*change[:3].tolist()) / 0.3
    approach = -change[5] / (0.4 * abs(state[5]))
    widening = -change[FOCAL] / (0.2 * focal_ratio(state[FOCAL]) ** 2)
    return change / max(turn, approach, widening, 1)


def _translation(state: np.ndarray) -> np.ndarray:
    """The true `tvec`. The state holds it as the base camera would estimate it, which decouples it from the lens."""
    x, y, z = state[3:6].tolist()
    growth, shift_x, shift_y = state[LENS][:3].tolist()
    return np.array([x - z * shift_x, y - z * shift_y, z * focal_ratio(growth)])


def focal_ratio(growth: float) -> float:
    """The focal length over the base camera's, from the `FOCAL` term."""
    return math.sqrt(max(1 + 2 * growth, _MIN_ZOOM**2))


def _chain(state: np.ndarray, base: Camera) -> np.ndarray:
    """(11, 12) float: how OpenCV's rvec, tvec, f, c, k1 and k2 change with the `POSE` and `LENS` terms."""
    growth, shift_x, shift_y, k1, k2 = state[LENS].tolist()
    z, zoom, fx, fy = state[5], focal_ratio(growth), base.matrix[0, 0], base.matrix[1, 1]
    chain = np.eye(11, 12)
    chain[5, 3:6] = -shift_x, -shift_y, zoom
    chain[6:, 3:] = (
        (0, 0, z / zoom, fx / zoom, fy / zoom, 0, 0, 2 * k1, 4 * k2 * zoom**2),
        (-z, 0, 0, 0, 0, fx, 0, 0, 0),
        (0, -z, 0, 0, 0, 0, fy, 0, 0),
        (0, 0, 0, 0, 0, 0, 0, zoom**2, 0),
        (0, 0, 0, 0, 0, 0, 0, 0, zoom**4),
    )
    return chain


def project_points(
    state: np.ndarray, base: Camera, velocity: Velocity, on_sheet: SheetPoints
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The (2n,) float pixel coordinates, and two derivatives of those of the m measured points.

    The first is (state, 2m) float, with the `STRETCH` left at zero. The second is (2m, 3) float, by the point's place.
    """
    points = on_sheet.flat.copy()
    points[:, 2] = on_sheet.curl_shapes @ state[CURL]
    pixels, raw = cv2.projectPoints(points, state[:3], _translation(state), *_lens(state, base))
    pixels = pixels.reshape(-1, 2)
    slopes = _chain(state, base) @ raw[:, :12].T

    # Rolling shutter: the pose belongs to the row through the sheet's centre, and other rows see it moved on.
    middle_row = base.matrix[1, 2] + base.matrix[1, 1] * state[4] / state[5]
    rate = velocity.gain * state[POSE] + velocity.offset
    swept = (state[READOUT] * rate + state[ROLLING_SHUTTER]) @ slopes[:6]
    lag = ((pixels[:, 1] - middle_row) / (base.size[1] - swept[1::2])).repeat(2)

    measured = slice(on_sheet.curl_rows.shape[1])
    by_place = raw[measured, 3:6] @ cv2.Rodrigues(state[:3])[0]
    rows = np.zeros((STATE_SIZE, measured.stop))
    rows[ROLLING_SHUTTER] = slopes[:6, measured] * lag[measured]
    rows[POSE] = slopes[:6, measured] + rows[ROLLING_SHUTTER] * (state[READOUT] * velocity.gain)
    rows[LENS] = slopes[6:, measured]
    rows[READOUT] = rate @ rows[ROLLING_SHUTTER]
    rows[CURL] = by_place[:, 2] * on_sheet.curl_rows
    return pixels.ravel() + lag * swept, rows, by_place


def project(state: np.ndarray, base: Camera, velocity: Velocity) -> Projection:
    """Of the markers."""
    pixels, rows, _ = project_points(state, base, velocity, _POINTS)
    nodes = pixels.reshape(len(NODES), -1)
    axes = (_AXES_FROM_CORNERS @ nodes[:4]).reshape(2, -1, 2).swapaxes(0, 1)
    affine = (_AFFINE_FROM_CORNERS @ rows.T.reshape(4, -1)).reshape(3, -1, 2, STATE_SIZE).swapaxes(0, 1)
    jacobian = inverses(axes).swapaxes(1, 2)[:, None] @ affine
    return Projection(nodes.reshape(len(NODES), -1, 2).swapaxes(0, 1), axes, jacobian.reshape(-1, 6, STATE_SIZE))


def inverses(matrices: np.ndarray) -> np.ndarray:
    """Of (n, 2, 2) float matrices, staying finite for a marker that is seen edge-on."""
    determinants = matrices[:, 0, 0] * matrices[:, 1, 1] - matrices[:, 0, 1] * matrices[:, 1, 0]
    return matrices[:, ::-1, ::-1].swapaxes(1, 2) * _SIGNS / (determinants - 1e-12)[:, None, None]
