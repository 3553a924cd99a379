"""Rejects a fit that matches the markers only by assuming something that no real camera does.

The state is flexible enough to match a stretched picture or a wrong camera file, through an extreme lens or a
rolling shutter that has no motion to cause it. The markers then fit, but a model would stand in the wrong place.
"""

import math

import numpy as np

from arsketch.geometry import TYPICAL_DIAGONAL_FIELD_DEG
from arsketch.tracking.fitting import MANY_MARKERS, Fit
from arsketch.tracking.state import CENTER, FOCAL, ROLLING_SHUTTER, focal_ratio

# In simulation, good fits stay under 1.5 mm even when shaken. The margin is for real paper, which creases.
_MAX_ERROR_MM = 2.0
_MAX_PARTIAL_ERROR_MM = 0.6  # a few markers can be put in the right places by almost any state, but not in shape
_MAX_CENTER_SHIFT = 0.15  # focal lengths
_MAX_DIAGONAL_FIELD_DEG = 132
_MIN_FOCAL_RATIO = math.tan(math.radians(TYPICAL_DIAGONAL_FIELD_DEG / 2)) / math.tan(
    math.radians(_MAX_DIAGONAL_FIELD_DEG / 2)
)


def is_plausible(fit: Fit) -> bool:
    """Whether the fit's pose and lens, which are all that a model is drawn with, explain the markers."""
    state, blur_mm = fit.state, fit.match.width_mm
    if focal_ratio(state[FOCAL]) < _MIN_FOCAL_RATIO or math.hypot(*state[CENTER].tolist()) > _MAX_CENTER_SHIFT:
        return False
    if fit.count < MANY_MARKERS and _median_length(fit.step.residual[:, 2:]) > _MAX_PARTIAL_ERROR_MM + blur_mm / 5:
        return False
    shear = fit.projection.jacobian[..., ROLLING_SHUTTER] @ state[ROLLING_SHUTTER]
    error_mm = max(_median_length(fit.step.residual + shear[fit.seen]), fit.detection_error_mm)
    return error_mm < _MAX_ERROR_MM + blur_mm / 2


def _median_length(vectors: np.ndarray) -> float:
    return math.sqrt(sorted(np.vecdot(vectors, vectors).tolist())[(len(vectors) - 1) // 2])
