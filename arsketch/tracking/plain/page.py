"""The points of a page that are measured, and their projection."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.polynomial import chebyshev

from arsketch.geometry import Camera
from arsketch.tracking.matching import FrameContext
from arsketch.tracking.plain.quadrilaterals import UNIT_SQUARE
from arsketch.tracking.state import STATE_SIZE, STRETCH, SheetPoints, inverses, project_points, state_camera, state_pose

SITES_PER_SIDE = 12
PATCH_PX = 12

_MARGIN_MM = 3
_NODES = chebyshev.chebpts1(6)  # the raster's pixels are interpolated between these, to a hundredth of a pixel
_ALONG = np.linspace(0.06, 0.94, SITES_PER_SIDE)[:, None]
_SITES = (UNIT_SQUARE[:, None] * (1 - _ALONG) + np.roll(UNIT_SQUARE, -1, axis=0)[:, None] * _ALONG).reshape(-1, 2)
SITE_COUNT = len(_SITES)


@dataclass(frozen=True)
class PageProjection:
    """Of the sites on the edges, and then of any further points."""

    pixels: np.ndarray  # (n, 2) float
    axes: np.ndarray  # (n, 2, 2) float: the pixels that a millimetre right, and one up, each make
    jacobian: np.ndarray  # (n, 2, state) float, of each point's shift on the paper in millimetres
    nodes: np.ndarray  # (2, rows, columns) float32 pixels, for `Page.rectify`


class Page:
    """A rectangle, before any `STRETCH`. Its raster has a pixel to the millimetre, and stops short of the edges."""

    def __init__(self, size_mm: np.ndarray, is_edge: np.ndarray) -> None:
        self.size_mm, self.is_edge = size_mm, is_edge
        self.has_shown_edges = False  # until they have all been seen well at once, one may really be a hand's
        self.raster_size = ((size_mm - 2 * _MARGIN_MM) // PATCH_PX * PATCH_PX).astype(int)
        self.sites = _SITES * size_mm / 2
        self._nodes = np.dstack(np.meshgrid(_NODES, -_NODES)).reshape(-1, 2) * (self.raster_size - 1) / 2
        self._across, self._down = (_interpolation(side) for side in self.raster_size)

    def from_raster(self, pixels: np.ndarray) -> np.ndarray:
        """(n, 2) float pixels of the raster, as points of the page."""
        return (pixels - (self.raster_size - 1) / 2) * (1, -1)

    def project(self, context: FrameContext, state: np.ndarray, points: np.ndarray | None = None) -> PageProjection:
        stretch = stretch_factors(state[STRETCH])
        measured = (self.sites if points is None else np.concatenate([self.sites, points])) * stretch
        count = len(measured)
        on_sheet = SheetPoints(np.concatenate([measured, self._nodes * stretch]), count)
        pixels, rows, by_place = project_points(state, context.camera, context.prior.velocity, on_sheet)
        pixels, by_place = pixels.reshape(-1, 2), by_place.reshape(count, 2, 3)[..., :2]
        rows[STRETCH] = (by_place @ (measured * (1, -1))[..., None]).ravel()
        by_place = by_place * stretch
        jacobian = inverses(by_place) @ rows.T.reshape(count, 2, STATE_SIZE)
        nodes = pixels[count:].T.reshape(2, len(_NODES), -1).clip(-1e4, 1e4).astype(np.float32)
        return PageProjection(pixels[:count], by_place.swapaxes(1, 2), jacobian, nodes)

    def corners(self, state: np.ndarray, base: Camera, share: float = 1) -> np.ndarray:
        """(4, 2) float pixels of this share of the page, round its middle."""
        corners = share * UNIT_SQUARE * self.size_mm * stretch_factors(state[STRETCH]) / 2
        return state_camera(state, base).project(np.pad(corners, ((0, 0), (0, 1))), state_pose(state))

    def rectify(
        self, frame: np.ndarray, projection: PageProjection, window: tuple[slice, slice] = np.s_[:, :]
    ) -> np.ndarray:
        """The raster, or a window of it: (h, w, 3) uint8 BGR, black where it is out of the frame."""
        x, y = self._down[window[0]] @ projection.nodes @ self._across[window[1]].T
        return cv2.remap(frame, x, y, cv2.INTER_LINEAR)


def stretch_factors(stretch: float) -> np.ndarray:
    """(2,) float, along x and y."""
    factor = math.exp(min(max(stretch, -1), 1))
    return np.array([factor, 1 / factor])


def _interpolation(count: int) -> np.ndarray:
    """(count, nodes) float32 weights that give evenly spaced values from those at the nodes."""
    wanted, known = (chebyshev.chebvander(at, len(_NODES) - 1) for at in (np.linspace(-1, 1, count), _NODES))
    return (wanted @ np.linalg.inv(known)).astype(np.float32)
