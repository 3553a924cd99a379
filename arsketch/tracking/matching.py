"""Let each marker slide to its own best place, and the patterns' blur approach the picture's."""

import math
from dataclasses import dataclass

import numpy as np

from arsketch.geometry import Camera
from arsketch.tracking.photometric import Reading, patterns_for
from arsketch.tracking.prior import Prior
from arsketch.tracking.state import SHIFT, SHIFT_ONLY, Projection

_MAX_READINGS = 4
_FAINT_MISFIT = 0.7
_SETTLED_MM = 0.35  # a reading errs by about a tenth of the shift that it finds


@dataclass(frozen=True)
class View:
    """One frame, and what is expected of it."""

    frame: np.ndarray
    mirrored: bool
    camera: Camera  # before any change by the state's `LENS` terms
    prior: Prior

    def in_frame(self, pixels: np.ndarray) -> np.ndarray:
        """(…, 2) float pixels of the camera to those of the frame as captured, or back."""
        return pixels * (-1, 1) + (self.camera.size[0] - 1, 0) if self.mirrored else pixels


@dataclass(frozen=True)
class Match:
    reading: Reading
    offsets: np.ndarray  # (markers, 6) float displacements at which it was read
    candidates: np.ndarray  # (markers,) bool: in the picture, and at least faintly alike
    width_mm: float  # of the patterns' blur
    misfit: float  # this and the rest are medians over the candidates
    moved_mm: float
    blur: np.ndarray  # (3,) float mm²

    @property
    def settled(self) -> bool:
        return self.moved_mm < _SETTLED_MM + 0.1 * self.width_mm


def match_markers(view: View, projection: Projection, blur: np.ndarray, offsets: np.ndarray) -> Match | None:
    """Starting from these (markers, 6) float displacements. None if nothing there is like a marker."""
    match = None
    for _ in range(_MAX_READINGS):
        nodes = projection.displaced(offsets)
        patterns = patterns_for(blur)
        reading = patterns.read(view.frame, view.in_frame(nodes))
        candidates = (reading.misfit < _FAINT_MISFIT) & _inside(nodes, view.camera.size)
        shift = reading.displacement[:, SHIFT]
        table = np.column_stack([reading.misfit, np.vecdot(shift, shift), reading.blur])[candidates]
        if not len(table):
            break
        medians = np.sort(table, axis=0)[(len(table) - 1) // 2]  # np.median takes ten times as long
        blur, width = medians[2:], math.sqrt(patterns.blur[0] + patterns.blur[2])
        match = Match(reading, offsets, candidates, width, medians[0], math.sqrt(medians[1]), blur)
        if match.settled:
            break
        offsets = offsets + reading.displacement * candidates[:, None] * SHIFT_ONLY
    return match


def _inside(nodes: np.ndarray, size: tuple[int, int]) -> np.ndarray | bool:
    """(markers,) bool, or plain True in the usual case."""
    inside = (nodes > 0) & (nodes < size)
    return True if inside.all() else np.asarray(inside.all(axis=(1, 2)))
