"""Finds pens in view: straight bars that reach in from outside, or are as long as a pen.

Pictures here have about a pixel to the millimetre.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.drawing.imageops import component_box, connected_components, darkest_channel, dilate, erode, on_border

MAX_THICKNESS = 24


@dataclass(frozen=True)
class PenLimits:
    """The least that a pen measures. Pairs are for one that reaches in from outside, and one that lies on the paper."""

    thickness: float
    length: tuple[float, float]
    slenderness: tuple[float, float]
    fill: tuple[float, float]  # of its bounding rectangle
    tip: float  # is added at each end
    margin: float  # is added at each side


# Reading erases only what is surely a pen. The hands-free trigger ignores whatever may be one, or the end of one.
SURE = PenLimits(thickness=5, length=(55, 100), slenderness=(3.5, 5.5), fill=(0.66, 0.66), tip=10, margin=4)
SUSPECTED = PenLimits(thickness=0, length=(0, 0), slenderness=(0, 3), fill=(0, 0.6), tip=18, margin=6)
REACHING_IN = PenLimits(thickness=3, length=(15, np.inf), slenderness=(1.5, 0), fill=(0.5, 0), tip=24, margin=6)


def find_pens(photo: np.ndarray, hands: np.ndarray) -> np.ndarray:
    """(h, w) bool: the sure pens in an (h, w, 3) uint8 photo. They may reach in from its edge or from the `hands`."""
    gray = darkest_channel(photo)
    around = cv2.morphologyEx(gray, cv2.MORPH_CLOSE, np.ones((MAX_THICKNESS + 5,) * 2, np.uint8))
    outside = dilate(hands | on_border(gray.shape), 8)
    # The higher contrast parts a pen from the colouring that it touches.
    areas = [dilate(erode(gray < share * around, 2), 2) for share in (0.8, 0.62)]
    return np.logical_or.reduce([pens_among(one, SURE, outside, gray) for one in areas])


def pens_among(areas: np.ndarray, limits: PenLimits, outside: np.ndarray, gray: np.ndarray | None = None) -> np.ndarray:
    """(h, w) bool: rectangles round those `areas` that have a pen's shape and, if `gray` is given, its smoothness."""
    pens = np.zeros(areas.shape, np.uint8)
    labels, stats = connected_components(areas)
    lying = np.bincount(labels[outside], minlength=len(stats)) == 0
    for piece in np.flatnonzero(stats[1:, 4] > limits.thickness * limits.length[0]) + 1:
        center, (length, thickness), angle = component_box(labels, stats, piece)
        kind = int(lying[piece])
        if (
            limits.thickness <= thickness <= MAX_THICKNESS
            and length > max(limits.length[kind], limits.slenderness[kind] * thickness)
            and stats[piece, 4] > limits.fill[kind] * length * thickness
            and (gray is None or _is_smooth(gray, center, length, angle))
        ):
            corners = cv2.boxPoints((center, (length + 2 * limits.tip, thickness + 2 * limits.margin), angle))
            cv2.fillConvexPoly(pens, corners.round().astype(np.int32), 1)
    return pens.view(bool)


def _is_smooth(gray: np.ndarray, center: tuple, length: float, angle: float) -> bool:
    """Along its middle, as plastic and paint are and a coloured-in tree trunk is not."""
    direction = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    points = (center + np.outer(np.arange(-0.4 * length, 0.4 * length, 2), direction)).astype(np.float32)
    shades = cv2.remap(gray, points[None], None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return bool(np.median(np.abs(np.diff(shades.astype(int)))) <= 3)
