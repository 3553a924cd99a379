"""From a frame, with no past, to a checked fit."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import cv2
import numpy as np

from arsketch.geometry import Camera
from arsketch.tracking.detect import LAYOUT, Detection, Search
from arsketch.tracking.fitting import FEW_MARKERS, MANY_MARKERS, ROUGH_BLUR, Fit, align, better, fit_corners
from arsketch.tracking.matching import View
from arsketch.tracking.prior import Prior

_CORNER_SIGMA_MM = np.full(6, 0.4)
_HEAVY_BLUR = np.array([4.0, 0, 4.0])
_SWEEP_PER_BLUR = 2.0
_CLEAR_WIN = 0.85


def acquire(frame: np.ndarray, camera: Camera, prior: Prior, thorough: bool = False) -> Fit | None:
    search, best = Search(frame), None
    for detection in search.by_code(thorough):
        view = View(frame, detection.mirrored, camera, prior)
        for state in _first_guesses(view, detection):
            best = better(best, _settle(view, state, ROUGH_BLUR))
            if best and min(best.count, detection.found.sum()) >= MANY_MARKERS:
                return best
        if best and best.count > FEW_MARKERS and best.is_clear:
            return best
    if best and best.count == len(LAYOUT):
        return best

    # Each way round is tried, and one must fit clearly best: no model is better than one upside down.
    fits = []
    for detection in search.by_ring():
        view = View(frame, detection.mirrored, camera, replace(prior, sweep_mm=_SWEEP_PER_BLUR * 2))
        fits += [_settle(view, state, _HEAVY_BLUR) for state in islice(_first_guesses(view, detection), 1)]
    ranked = sorted(filter(None, fits), key=_unlikeness)
    if not ranked or ranked[0].count < MANY_MARKERS:
        return best
    is_winner = len(ranked) == 1 or _unlikeness(ranked[0]) < _CLEAR_WIN * _unlikeness(ranked[1])
    return better(best, ranked[0]) if is_winner else best


def _first_guesses(view: View, detection: Detection) -> Iterator[np.ndarray]:
    """The two poses that a flat target leaves open, the likelier first."""
    points = np.pad(LAYOUT[detection.found].reshape(-1, 2), ((0, 0), (0, 1)))
    pixels = detection.corners[detection.found].reshape(-1, 2)
    lens = view.camera.matrix, view.camera.distortion
    _, rvecs, tvecs, _ = cv2.solvePnPGeneric(points, pixels, *lens, flags=cv2.SOLVEPNP_IPPE)
    for rvec, tvec in zip(rvecs, tvecs, strict=True):
        state = np.concatenate([rvec.ravel(), tvec.ravel(), view.prior.mean[6:]])
        if np.isfinite(state).all():
            yield fit_corners(view, state, detection.corners, detection.found, _CORNER_SIGMA_MM)


def _settle(view: View, state: np.ndarray, blur: np.ndarray) -> Fit | None:
    """Align twice: the second time takes in markers that the guess missed, and knows the blur."""
    fit = align(view, state, blur, least=2)  # one marker could be anybody's
    if fit is None:
        return None
    # A streak means motion, and so a picture that the rolling shutter has sheared.
    xx, xy, yy = fit.match.blur
    sweep_mm = max(view.prior.sweep_mm, _SWEEP_PER_BLUR * math.sqrt(math.hypot(xx - yy, 2 * xy)) - 1)
    view = replace(view, prior=replace(view.prior, sweep_mm=sweep_mm))
    return align(view, fit.state, fit.match.blur, fit.offsets, least=2)


def _unlikeness(fit: Fit) -> float:
    return float(fit.match.reading.misfit.mean())
