"""From detected markers to a checked fit."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from arsketch.geometry import Camera
from arsketch.sheet import MARKERS
from arsketch.tracking.belief import Prior
from arsketch.tracking.detect import Detection
from arsketch.tracking.fitting import FEW_MARKERS, MANY_MARKERS, ROUGH_BLUR, Fit, align, better, fit_corners
from arsketch.tracking.matching import View

_CORNER_SIGMA_MM = np.full(6, 0.4)
_LAYOUT = np.pad(np.array(list(MARKERS.values())), ((0, 0), (0, 0), (0, 1)))


def acquire(frame: np.ndarray, detections: Iterable[Detection], camera: Camera, prior: Prior) -> Fit | None:
    best = None
    for detection in detections:
        view = View(frame, detection.mirrored, camera, prior)
        for state in _first_guesses(view, detection):
            fit = align(view, state, ROUGH_BLUR, least=2)  # one marker could be anybody's
            # Again, to take in the markers that the first guess missed, and to sharpen the patterns.
            best = better(best, fit and align(view, fit.state, fit.match.blur, fit.offsets, least=2))
            if best and best.count >= MANY_MARKERS and detection.found.sum() >= MANY_MARKERS:
                return best
        if best and best.count > FEW_MARKERS:
            break
    return best


def _first_guesses(view: View, detection: Detection) -> Iterator[np.ndarray]:
    """The two poses that a flat target leaves open, the likelier first."""
    points = _LAYOUT[detection.found].reshape(-1, 3)
    pixels = detection.corners[detection.found].reshape(-1, 2)
    lens = view.camera.matrix, view.camera.distortion
    _, rvecs, tvecs, _ = cv2.solvePnPGeneric(points, pixels, *lens, flags=cv2.SOLVEPNP_IPPE)
    for rvec, tvec in zip(rvecs, tvecs, strict=True):
        state = np.concatenate([rvec.ravel(), tvec.ravel(), view.prior.mean[6:]])
        if np.isfinite(state).all():
            yield fit_corners(view, state, detection.corners, detection.found, _CORNER_SIGMA_MM)
