"""The sheet in one still photo."""

import cv2
import numpy as np

from arsketch.geometry import Camera, Sighting, fit_camera, scale_camera
from arsketch.tracking.acquire import acquire
from arsketch.tracking.fitting import Fit
from arsketch.tracking.prior import StatePrior
from arsketch.tracking.state import CENTERS, SHIFT, state_camera, state_pose

_SIDES_PX = (1600, 4800)  # a large photo is tried small first, which is quicker and averages its grain
_MIN_SIDE_PX = 16
_GOOD_ENOUGH_MM = 0.5
_ODD_LENS_SIGMA_SCALE = 30


def find_sheet(picture: np.ndarray, camera: Camera | None = None) -> Sighting | None:
    """Find the sheet in an (h, w, 3) uint8 BGR photo of any size."""
    size = (picture.shape[1], picture.shape[0])
    base = fit_camera(camera, size) if camera else Camera.typical(size)
    sighting = None
    for shrink in dict.fromkeys(-(-max(size) // side) for side in _SIDES_PX):
        small_size = (round(size[0] / shrink), round(size[1] / shrink))
        if min(small_size) < _MIN_SIDE_PX:
            continue
        small = cv2.resize(picture, small_size, interpolation=cv2.INTER_AREA)
        small_base = scale_camera(base, small_size)
        fit = _fit(small, small_base, lens_is_known=camera is not None)
        if fit:
            found = base if camera else scale_camera(state_camera(fit.state, small_base), size)
            sighting = Sighting(state_pose(fit.state), found, fit.mirrored)
            if fit.is_clear:
                break
    return sighting


def _fit(picture: np.ndarray, base: Camera, lens_is_known: bool) -> Fit | None:
    fit = acquire(picture, base, StatePrior(lens_is_known).anywhere(), thorough=True)
    if lens_is_known or fit is None or _error_mm(fit, base) < _GOOD_ENOUGH_MM:
        return fit
    # The photo may have been cropped or zoomed, which no ordinary lens explains.
    loose = StatePrior(lens_is_known=False, sigma_scale=_ODD_LENS_SIGMA_SCALE).anywhere()
    odd = acquire(picture, base, loose, thorough=True)
    return odd if odd and _error_mm(odd, base) < _error_mm(fit, base) / 2 else fit


def _error_mm(fit: Fit, base: Camera) -> float:
    """How far the markers are from where the pose and the camera alone put them."""
    stated = state_camera(fit.state, base).project(np.pad(CENTERS, ((0, 0), (0, 1))), state_pose(fit.state))
    projection = fit.projection
    found = projection.displaced(projection.jacobian @ fit.step.change + fit.offsets)[:, 4:].mean(axis=1)
    errors = projection.displacement((stated - found)[:, None].repeat(4, axis=1))[fit.seen, SHIFT]
    return float(np.linalg.norm(errors, axis=1).mean())
