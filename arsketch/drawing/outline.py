"""Finds a plain sheet of paper on a desk, and squares it up."""

import cv2
import numpy as np

from arsketch.drawing.imageops import darkest_channel, disc, resize

SEARCH_SIDE = 240


def crop_to_paper(photo: np.ndarray) -> np.ndarray:
    """The paper seen head-on if at least three of its edges show, or else the photo as it is."""
    scale = SEARCH_SIDE / max(photo.shape[:2])
    corners = _paper_corners(resize(photo, scale)) if scale < 1 else None
    if corners is None:
        return photo
    corners = (corners + 0.5) / scale
    corners += 0.02 * (corners.mean(axis=0) - corners)  # leave the edge itself out
    top, right, bottom, left = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    width, height = round((top + bottom) / 2), round((left + right) / 2)
    square = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    page_from_photo = cv2.getPerspectiveTransform(corners.astype(np.float32), square)
    return cv2.warpPerspective(photo, page_from_photo, (width, height), borderMode=cv2.BORDER_REPLICATE)


def _paper_corners(small: np.ndarray) -> np.ndarray | None:
    """(4, 2) float, clockwise from the top left."""
    height, width = small.shape[:2]
    whiteness = cv2.morphologyEx(darkest_channel(small), cv2.MORPH_CLOSE, disc(2))
    _, bright = cv2.threshold(whiteness, 0, 1, cv2.THRESH_OTSU)
    contours, _ = cv2.findContours(bright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return None
    contour = max(contours, key=cv2.contourArea)
    hull = cv2.convexHull(contour)
    if len(hull) < 4 or cv2.contourArea(contour) < 0.1 * height * width:
        return None
    corners = cv2.approxPolyN(hull, 4, ensure_convex=True).reshape(-1, 2).astype(float)
    if len(corners) != 4 or cv2.contourArea(contour) < 0.9 * cv2.contourArea(corners.astype(np.float32)):
        return None

    step = cv2.morphologyEx(whiteness, cv2.MORPH_GRADIENT, disc(3))
    sharp_edges = 0
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        x, y = np.linspace(start, end, 30).round().astype(int).clip(0, (width - 1, height - 1)).T
        sharp_edges += np.median(step[y, x]) > 25
    if sharp_edges < 3:
        return None
    offsets = corners - corners.mean(axis=0)
    corners = corners[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))]
    edges = np.roll(corners, -1, axis=0) - corners
    return np.roll(corners, -np.argmax(edges[:, 0] / np.linalg.norm(edges, axis=1)), axis=0)
