"""Iterates template alignment until each marker's offset, and the blur that they share, have converged."""

import math
from dataclasses import dataclass

import numpy as np

from arsketch.geometry import Camera
from arsketch.tracking.photometric import Measurement, templates_for
from arsketch.tracking.prior import Prior
from arsketch.tracking.state import SHIFT, SHIFT_ONLY, Projection

_MAX_ITERATIONS = 4
_MAX_CANDIDATE_MISFIT = 0.7
_CONVERGED_MM = 0.35  # a measurement's error is about a tenth of the shift that it finds


@dataclass(frozen=True)
class FrameContext:
    """One frame, with the camera and the prior that it is fitted with."""

    frame: np.ndarray
    mirrored: bool
    camera: Camera  # before any change by the state's `LENS` terms
    prior: Prior

    def in_frame(self, pixels: np.ndarray) -> np.ndarray:
        """(…, 2) float pixels of the camera to those of the frame as captured, or back."""
        return pixels * (-1, 1) + (self.camera.size[0] - 1, 0) if self.mirrored else pixels


@dataclass(frozen=True)
class Match:
    measurement: Measurement
    offsets: np.ndarray  # (markers, 6) float displacements at which it was measured
    candidates: np.ndarray  # (markers,) bool: in the picture, and at least faintly like their templates
    width_mm: float  # of the templates' blur
    misfit: float  # this and the rest are medians over the candidates
    moved_mm: float
    blur: np.ndarray  # (3,) float mm²

    @property
    def converged(self) -> bool:
        return self.moved_mm < _CONVERGED_MM + 0.1 * self.width_mm


def match_markers(context: FrameContext, projection: Projection, blur: np.ndarray, offsets: np.ndarray) -> Match | None:
    """Start from these (markers, 6) float displacements. None if nothing there looks like a marker."""
    match = None
    for _ in range(_MAX_ITERATIONS):
        nodes = projection.displaced(offsets)
        templates = templates_for(blur)
        measurement = templates.measure(context.frame, context.in_frame(nodes))
        candidates = (measurement.misfit < _MAX_CANDIDATE_MISFIT) & _inside(nodes, context.camera.size)
        shift = measurement.displacement[:, SHIFT]
        table = np.column_stack([measurement.misfit, np.vecdot(shift, shift), measurement.blur])[candidates]
        if not len(table):
            break
        medians = np.sort(table, axis=0)[(len(table) - 1) // 2]  # np.median takes ten times as long
        blur, width = medians[2:], math.sqrt(templates.blur[0] + templates.blur[2])
        match = Match(measurement, offsets, candidates, width, medians[0], math.sqrt(medians[1]), blur)
        if match.converged:
            break
        offsets = offsets + measurement.displacement * candidates[:, None] * SHIFT_ONLY
    return match


def _inside(nodes: np.ndarray, size: tuple[int, int]) -> np.ndarray | bool:
    """(markers,) bool, or plain True in the usual case."""
    inside = (nodes > 0) & (nodes < size)
    return True if inside.all() else np.asarray(inside.all(axis=(1, 2)))
