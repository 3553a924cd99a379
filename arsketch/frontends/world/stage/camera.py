"""The slow camera, which pans and zooms over the panorama."""

import math
from dataclasses import dataclass

import numpy as np

from arsketch.animation.easing import exponential_approach
from arsketch.frontends.world.stage import geography as geo

FRAME_HEIGHT = 720  # of a 16:9 picture that shows the panorama's whole width
HEADROOM = 50  # above the panorama, where its plain sky is continued
DRIFT_ZOOM = 0.08
ZOOM_PERIOD_S, PAN_PERIOD_S = 47.0, 71.0
FOLLOW_S = 0.2  # time constant of each of the filters that smooth a move
FILTERS = 3  # in series, so that a move starts as gently as it ends
CLOSE_UP_HEIGHT = 0.5  # the share of the picture that its subject fills, as far as these zooms allow
MIN_ZOOM, MAX_ZOOM = 1.45, 4.0


@dataclass(frozen=True)
class Shot:
    """A picture of `size` whose corner is at (`left`, `top`) in the panorama, which it magnifies by `zoom`."""

    left: float
    top: float
    zoom: float
    size: tuple[int, int]

    def pixels(self, columns: geo.Values, rows: geo.Values) -> tuple[geo.Values, geo.Values]:
        """From the panorama's pixels to the picture's."""
        return (columns - self.left) * self.zoom, (rows - self.top) * self.zoom


class SlowCamera:
    def __init__(self) -> None:
        self._filters: np.ndarray | None = None  # each holds the view's middle column and row, and its height

    def shot(
        self, time: float, elapsed_s: float, size: tuple[int, int], top: float, subject: tuple[float, ...] | None
    ) -> Shot:
        """It drifts over the rows from `top` down, or closes in on a subject's column, row and size."""
        aspect = size[0] / size[1]
        widest = min(geo.PANORAMA[0] / aspect, geo.PANORAMA[1])
        if subject:
            column, row, side = subject
            height = min(max(side / CLOSE_UP_HEIGHT / min(aspect, 1), widest / MAX_ZOOM), widest / MIN_ZOOM)
            row -= 0.1 * height  # room for the name above
        else:
            height = widest / (1 + DRIFT_ZOOM * (1 - math.cos(math.tau * time / ZOOM_PERIOD_S)) / 2)
            spare = (geo.PANORAMA[0] - aspect * height) / 2
            column, row = geo.CENTER[0] + spare * math.sin(math.tau * time / PAN_PERIOD_S), top + FRAME_HEIGHT / 2
        wanted = _inside(column, row, height, aspect)
        if self._filters is None:
            self._filters = np.tile(wanted, (FILTERS, 1))
        for state in self._filters:
            state += exponential_approach(elapsed_s, FOLLOW_S) * (wanted - state)
            wanted = state
        column, row, height = _inside(wanted[0], wanted[1], min(wanted[2], widest), aspect).tolist()
        return Shot(column - aspect * height / 2, row - height / 2, size[1] / height, size)


def _inside(column: float, row: float, height: float, aspect: float) -> np.ndarray:
    """The view, moved as far as is needed to lie within the panorama."""
    half = np.array([aspect * height, height]) / 2
    return np.append(np.clip((column, row), half - (0, HEADROOM), geo.PANORAMA - half), height)
