"""Finds an eraser, a coin, a phone or a toy that lies on the low-resolution sheet.

Like a shape filled in with felt pen, it is solid and smooth. Unlike one, it casts a shadow. An exact outline is weaker
evidence, since a child may use a ruler.
"""

import cv2
import numpy as np

from arsketch.drawing.imageops import (
    black_hat,
    darkest_channel,
    dilate_square,
    disc,
    lightest_channel,
    open_square,
)
from arsketch.drawing.lowres import saturation
from arsketch.drawing.rectify import Window

MIN_WIDTH_MM, MAX_COIN_MM, MAX_WIDTH_MM = 8, 70, 85
OUTLINE_TOLERANCE_MM = 1.1
SHADOW_MM = 6  # how far an object's shadow reaches
MIN_SHADOW_OFFSET = 0.65  # from the object's middle, in standard deviations of its outline
MIN_AREA_MM2, MAX_LENGTH_MM = 250, 170
MAX_SMOOTH_STEP = 0.07  # between neighbouring millimetres, as a share of the paper's brightness


def find_lying_objects(sheet: np.ndarray, window: Window, needs_shadow: bool) -> np.ndarray:
    """(h, w) bool, with their shadows, from the (h, w, 3) uint8 sheet. Only what lies clear of the drawing is found."""
    found = np.zeros(sheet.shape[:2], bool)
    searched = window.drawing_area(-1)
    area = sheet[searched]
    gray = cv2.blur(darkest_channel(area), (3, 3))
    narrow, wide = black_hat(gray, 35), black_hat(gray, MAX_WIDTH_MM)
    # A high contrast leaves out the shadow, and a low one keeps a pale object whole.
    masks = [narrow > 0.03 + np.median(narrow[::4, ::4]), narrow > 0.09, wide > 0.25, wide > 0.45]
    candidates = [(mask, outline) for mask in masks for outline in _compact_outlines(mask)]
    if not candidates:
        return found
    steps = lightest_channel(cv2.morphologyEx(cv2.blur(area, (3, 3)), cv2.MORPH_GRADIENT, disc(1)))
    steps = steps / np.maximum(cv2.dilate(gray, np.ones((45, 45), np.uint8)), 20).astype(np.float32)
    lines, shade = black_hat(gray, 7) > 0.05, black_hat(cv2.blur(lightest_channel(area), (3, 3)), 45)
    tint = saturation(sheet)[searched]
    for mask, outline in candidates:
        body = cv2.drawContours(np.zeros(gray.shape, np.uint8), [outline], 0, 1, cv2.FILLED).view(bool)
        inside = ~dilate_square(~body, 3)
        if not inside.any() or mask[body].mean() < 0.6 or max(cv2.minAreaRect(outline)[1]) > MAX_LENGTH_MM:
            continue
        smooth = (steps[inside] < MAX_SMOOTH_STEP).mean()
        if smooth < 0.35:  # an eraser may have print on it
            continue
        # The outline of a white eraser is partly that of its shadow.
        is_white = ((wide[inside] < 0.12) & (tint[inside] < 0.07)).mean() > 0.3
        exact = _is_exact(outline, OUTLINE_TOLERANCE_MM * (2 if is_white and smooth > 0.45 else 1))
        sharp = np.median(steps[outline[:, 0, 1], outline[:, 0, 0]]) > 0.2 * np.median(wide[inside])
        if (
            sharp
            and ((exact and (is_white or not needs_shadow)) or ((exact or smooth > 0.6) and _casts_shadow(body, shade)))
            and _lies_apart(body, narrow > 0.1, lines)
        ):
            found[searched] |= dilate_square(body, SHADOW_MM)
    return found


def _compact_outlines(mask: np.ndarray) -> list[np.ndarray]:
    """Each (n, 1, 2) int, round a part of the mask that is no line."""
    solid = open_square(mask, 5)
    if np.count_nonzero(solid) < MIN_AREA_MM2:
        return []
    outlines, _ = cv2.findContours(solid.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    return [
        one for one in outlines if cv2.contourArea(one) > MIN_AREA_MM2 and min(cv2.minAreaRect(one)[1]) > MIN_WIDTH_MM
    ]


def _is_exact(outline: np.ndarray, tolerance: float) -> bool:
    """Whether most of the (n, 1, 2) int outline lies on a rectangle, or on a small circle, as no child's line does."""
    center, sides, angle = cv2.minAreaRect(outline)
    offsets = outline[:, 0] - np.array(center)
    turned = offsets @ cv2.getRotationMatrix2D((0, 0), angle, 1)[:, :2].T
    off_rectangle = (np.divide(sides, 2) - np.abs(turned)).min(axis=1)
    radii = np.linalg.norm(offsets, axis=1)
    if max(sides) < MAX_COIN_MM and np.abs(radii - radii.mean()).max() < OUTLINE_TOLERANCE_MM:
        return True
    return bool(np.percentile(off_rectangle, 80) < tolerance)


def _casts_shadow(body: np.ndarray, shade: np.ndarray) -> bool:
    """Whether the paper is shaded close to one side of it, and nowhere further out."""
    rim = dilate_square(body, 4) & ~dilate_square(body, 1)
    near = shade[rim]
    far = shade[dilate_square(body, 2 * SHADOW_MM + 3) & ~dilate_square(body, 2 * SHADOW_MM)]
    if not near.size or not far.size:
        return False
    lit, shaded = np.percentile(near, [20, 75])
    if shaded <= max(lit, np.percentile(far, 98)) + 0.05:
        return False
    # A blurred ink outline darkens opposite sides alike.
    offsets = np.argwhere(rim) - np.argwhere(rim).mean(axis=0)
    return bool(np.linalg.norm(offsets[near >= shaded].mean(axis=0) / offsets.std(axis=0)) > MIN_SHADOW_OFFSET)


def _lies_apart(body: np.ndarray, marks: np.ndarray, lines: np.ndarray) -> bool:
    """A window, a wheel or a sun has lines that touch it, or stand round it."""
    others = lines & ~dilate_square(body, 4)
    beyond_shadow = marks & ~dilate_square(body, SHADOW_MM + 1)
    if np.count_nonzero((others | beyond_shadow) & dilate_square(body, SHADOW_MM + 3)) > 5:
        return False
    points = cv2.findNonZero(others.view(np.uint8))
    center = np.argwhere(body).mean(axis=0)[::-1]
    return points is None or len(points) < 30 or cv2.pointPolygonTest(cv2.convexHull(points), center, False) < 0
