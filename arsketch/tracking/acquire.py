"""Finds and fits the sheet in one frame, with no help from earlier frames."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import cv2
import numpy as np

from arsketch.geometry import Camera
from arsketch.tracking.detect import LAYOUT, Detection, Search
from arsketch.tracking.fitting import FEW_MARKERS, MANY_MARKERS, ROUGH_BLUR, Fit, align, better, fit_corners
from arsketch.tracking.matching import FrameContext
from arsketch.tracking.prior import Prior
from arsketch.tracking.state import SHIFT

_CORNER_SIGMA_MM = np.full(6, 0.4)
_HEAVY_BLUR = np.array([4.0, 0, 4.0])
_SHEAR_PER_BLUR = 2.0
_MAX_MISFIT_RATIO = 0.85


def acquire(search: Search, camera: Camera, prior: Prior, thorough: bool = False) -> Fit | None:
    frame, best = search.frame, None
    for detection in search.by_code(thorough):
        context = FrameContext(frame, detection.mirrored, camera, prior)
        for state in _first_guesses(context, detection):
            fit = _refine(context, state, ROUGH_BLUR)
            best = better(best, fit and replace(fit, detection_error_mm=_detection_error_mm(fit, detection)))
            if best and min(best.count, detection.found.sum()) >= MANY_MARKERS:
                return best
        if best and best.count > FEW_MARKERS and best.is_clear:
            return best
    if best and best.count == len(LAYOUT):
        return best

    # Blobs do not show which way up the sheet is. One of the four ways must fit clearly best, or none is taken.
    fits = []
    for detection in search.by_ring():
        context = FrameContext(frame, detection.mirrored, camera, replace(prior, shear_sigma_mm=_SHEAR_PER_BLUR * 2))
        fits += [_refine(context, state, _HEAVY_BLUR) for state in islice(_first_guesses(context, detection), 1)]
    ranked = sorted(filter(None, fits), key=_mean_misfit)
    if not ranked or ranked[0].count < MANY_MARKERS:
        return best
    is_winner = len(ranked) == 1 or _mean_misfit(ranked[0]) < _MAX_MISFIT_RATIO * _mean_misfit(ranked[1])
    return better(best, ranked[0]) if is_winner else best


def _first_guesses(context: FrameContext, detection: Detection) -> Iterator[np.ndarray]:
    """The two poses that a flat target leaves open, the likelier first."""
    points = np.pad(LAYOUT[detection.found].reshape(-1, 2), ((0, 0), (0, 1)))
    pixels = detection.corners[detection.found].reshape(-1, 2)
    lens = context.camera.matrix, context.camera.distortion
    _, rvecs, tvecs, _ = cv2.solvePnPGeneric(points, pixels, *lens, flags=cv2.SOLVEPNP_IPPE)
    for rvec, tvec in zip(rvecs, tvecs, strict=True):
        state = np.concatenate([rvec.ravel(), tvec.ravel(), context.prior.mean[6:]])
        if np.isfinite(state).all():
            yield fit_corners(context, state, detection.corners, detection.found, _CORNER_SIGMA_MM)


def _refine(context: FrameContext, state: np.ndarray, blur: np.ndarray) -> Fit | None:
    """Align twice: the second pass finds markers that the first guess missed, and starts from the measured blur."""
    fit = align(context, state, blur, min_markers=2)  # a single marker could be from another print
    if fit is None:
        return None
    # Motion blur implies motion, so allow for more rolling-shutter shear.
    xx, xy, yy = fit.match.blur
    shear_sigma_mm = max(context.prior.shear_sigma_mm, _SHEAR_PER_BLUR * math.sqrt(math.hypot(xx - yy, 2 * xy)) - 1)
    context = replace(context, prior=replace(context.prior, shear_sigma_mm=shear_sigma_mm))
    return align(context, fit.state, fit.match.blur, fit.offsets, min_markers=2)


def _detection_error_mm(fit: Fit, detection: Detection) -> float:
    """The median distance from ArUco's markers to the fit's. It is large if the fit kept only a part of the sheet."""
    shifts = fit.projection.displacement(detection.corners - fit.projection.nodes[:, :4])[detection.found, SHIFT]
    return float(np.sort(np.linalg.norm(shifts, axis=1))[len(shifts) // 2])


def _mean_misfit(fit: Fit) -> float:
    return float(fit.match.measurement.misfit.mean())
