"""Finds pens in view: smooth, straight bars that reach in from outside, or are as long as a pen."""

import cv2
import numpy as np

from arsketch.drawing.imageops import component_box, connected_components, darkest_channel, dilate, erode

# In pixels of a picture 200 across, on which one is about a millimetre.
THINNEST, THICKEST = 5, 24
SHORTEST_REACHING_IN, SHORTEST_LYING = 55, 100
TIP = 10


def find_pens(coarse: np.ndarray, hands: np.ndarray) -> np.ndarray:
    """(h, w) bool, from the small (h, w, 3) uint8 photo and where its hands are."""
    gray = darkest_channel(coarse)
    around = cv2.morphologyEx(gray, cv2.MORPH_CLOSE, np.ones((THICKEST + 5,) * 2, np.uint8))
    outside = hands.copy()
    outside[[0, -1]] = outside[:, [0, -1]] = True
    outside = dilate(outside, 8)

    pens = np.zeros(gray.shape, np.uint8)
    for contrast in (0.8, 0.62):  # the second parts a pen from the colouring that it touches
        labels, stats = connected_components(dilate(erode(gray < contrast * around, 2), 2))
        reaching_in = set(labels[outside].tolist())
        for piece in np.flatnonzero(stats[1:, 4] > THINNEST * SHORTEST_REACHING_IN) + 1:
            center, (length, thickness), angle = component_box(labels, stats, piece)
            shortest, slenderness = (SHORTEST_REACHING_IN, 3.5) if piece in reaching_in else (SHORTEST_LYING, 5.5)
            if (
                THINNEST <= thickness <= THICKEST
                and length > max(shortest, slenderness * thickness)
                and stats[piece, 4] > 0.66 * length * thickness
                and _is_smooth(gray, center, length, angle)
            ):
                corners = cv2.boxPoints((center, (length + 2 * TIP, thickness + 8), angle))
                cv2.fillConvexPoly(pens, corners.round().astype(np.int32), 1)
    return pens.view(bool)


def _is_smooth(gray: np.ndarray, center: tuple, length: float, angle: float) -> bool:
    """Along its middle, as plastic and paint are and a coloured-in tree trunk is not."""
    direction = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    points = (center + np.outer(np.arange(-0.4 * length, 0.4 * length, 2), direction)).astype(np.float32)
    shades = cv2.remap(gray, points[None], None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return bool(np.median(np.abs(np.diff(shades.astype(int)))) <= 3)
