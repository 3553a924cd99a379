"""How a drawing that was read earlier should look on the map."""

from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.drawing import Drawing
from arsketch.occlusion.difference import Exposure
from arsketch.occlusion.masks import above, disc
from arsketch.occlusion.warp import MAP_FROM_SHEET, MAP_SIZE, Box, bounds, window

SLACK_MM = 2  # for the camera's blur and halos, tracking, and a curled page

_WHITE = Exposure(np.full((1, 3), 255, np.uint8))


@dataclass(frozen=True, eq=False)
class Expected:
    """In the map's `box`: a uint8 mask of where the ink may be, and the lowest and highest features."""

    box: Box
    ink: np.ndarray
    low: np.ndarray
    high: np.ndarray


def expect(drawing: Drawing) -> Expected:
    reach = disc(2 * SLACK_MM + 1)
    ink = cv2.dilate(above(_on_map(np.uint8(255) * drawing.ink, drawing.px_per_mm, 0), 20), reach)
    box = bounds(ink)
    page = _on_map(drawing.page, drawing.px_per_mm, 255)[window(box)]
    features = _WHITE.features(cv2.cvtColor(page, cv2.COLOR_RGB2BGR))
    low, high = cv2.erode(features, reach), cv2.dilate(features, reach)
    span = cv2.subtract(high, low)  # in better focus, a line may be twice as strong
    return Expected(box, ink[window(box)], cv2.subtract(low, span), cv2.add(high, span))


def _on_map(page: np.ndarray, px_per_mm: float, outside: int) -> np.ndarray:
    """From a uint8 picture that is centred on the sheet's origin."""
    small = cv2.resize(page, None, fx=1 / px_per_mm, fy=1 / px_per_mm, interpolation=cv2.INTER_AREA)
    shift = MAP_FROM_SHEET[:2, 2] - (np.array(small.shape[1::-1]) - 1) / 2
    return cv2.warpAffine(small, np.column_stack([np.eye(2), shift]), MAP_SIZE, borderValue=(outside,) * 3)
