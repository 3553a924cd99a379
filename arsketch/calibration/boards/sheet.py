"""The drawing sheet as a calibration board."""

import cv2
import numpy as np

from arsketch.calibration.boards.corners import DistortedHomography, downscaled, spread_out, upscaled_pixels
from arsketch.calibration.views import BoardObservation
from arsketch.tracking.detect import Detection, Search
from arsketch.tracking.photometric import templates_for
from arsketch.tracking.state import CENTERS, HALF_MARKER_MM, NODES

NAME = "drawing sheet"

_MAX_SIDE_PX = 2000
_MIN_MARKERS = 5
_MAX_MISFIT = 0.35
_NODES_MM = CENTERS[:, None] + HALF_MARKER_MM * NODES
_AFFINE = np.c_[np.ones(len(NODES)), NODES]
_EXTRA_BLURS_MM = (1.5, 0.8, 0, 0, 0)  # early rounds compare with a blurred template, which converges from further away


class Sheet:
    """A detected corner moves with blur and exposure, so each marker is placed by matching its whole pattern."""

    def __call__(self, gray: np.ndarray) -> BoardObservation | None:
        times = -(-max(gray.shape) // _MAX_SIDE_PX)
        if min(gray.shape) < 32 * times:
            return None
        frame = cv2.cvtColor(downscaled(gray, times), cv2.COLOR_GRAY2BGR)
        for detection in Search(frame).by_code(thorough=True):
            if detection.found.sum() < _MIN_MARKERS - 1:
                continue
            if measured := _measured(cv2.flip(frame, 1) if detection.mirrored else frame, detection):
                return BoardObservation(measured[0], upscaled_pixels(measured[1], times), NAME, "", detection.mirrored)
        return None


def _measured(frame: np.ndarray, detection: Detection) -> tuple[np.ndarray, np.ndarray] | None:
    size = (frame.shape[1], frame.shape[0])
    seen, corners, blur = detection.found, detection.corners, np.array([0.3, 0, 0.3])
    for extra_blur in _EXTRA_BLURS_MM:
        # The whole sheet gives each marker's curvature, and says where to look for those not yet seen.
        nodes = DistortedHomography(_NODES_MM[seen, :4].reshape(-1, 2), corners[seen].reshape(-1, 2), size)(_NODES_MM)
        nodes[seen] += _AFFINE @ np.linalg.pinv(_AFFINE[:4]) @ (corners - nodes[:, :4])[seen]
        inside = ((nodes > 2) & (nodes < np.subtract(size, 3))).all(axis=(1, 2))
        nodes = nodes.clip(-1e4, 1e4)
        measurement = templates_for(blur + extra_blur**2 * np.array([1, 0, 1])).measure(frame, nodes)
        seen = inside & (measurement.misfit < (0.6 if extra_blur else _MAX_MISFIT))
        if seen.sum() < _MIN_MARKERS - 1:
            return None
        moves_mm = _AFFINE[:4] @ measurement.displacement.reshape(-1, 3, 2)
        pixels_per_mm = NODES[:4].T @ nodes[:, :4] / (4 * HALF_MARKER_MM)
        corners = nodes[:, :4] + moves_mm @ pixels_per_mm
        if not extra_blur:
            blur = np.median(measurement.blur[seen], axis=0)
    # A marker that fits worse than the rest is partly covered, and one that still moves has not converged.
    seen &= (measurement.misfit < 2 * np.median(measurement.misfit[seen]) + 0.03) & (
        np.abs(moves_mm).max(axis=(1, 2)) < 0.3
    )
    if seen.sum() < _MIN_MARKERS or not spread_out(CENTERS[seen]):
        return None
    return _NODES_MM[seen, :4].reshape(-1, 2), corners[seen].reshape(-1, 2)
