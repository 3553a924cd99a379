"""Finds a plain sheet of paper on a desk, and squares it up."""

import cv2
import numpy as np

from arsketch.drawing.imageops import darkest_channel, disc, erode, resize

SEARCH_SIDE = 240


def crop_to_paper(photo: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The paper seen head-on if three of its edges show, or else the photo; and the homography back to the photo."""
    scale = SEARCH_SIDE / max(photo.shape[:2])
    corners = _paper_corners(resize(photo, scale)) if scale < 1 else None
    if corners is None:
        return photo, np.eye(3)
    corners = (corners + 0.5) / scale
    corners += 0.02 * (corners.mean(axis=0) - corners)  # leave the edge itself out
    top, right, bottom, left = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    width, height = round((top + bottom) / 2), round((left + right) / 2)
    square = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    page_from_photo = cv2.getPerspectiveTransform(corners.astype(np.float32), square)
    page = cv2.warpPerspective(photo, page_from_photo, (width, height), borderMode=cv2.BORDER_REPLICATE)
    return page, np.linalg.inv(page_from_photo)


def _paper_corners(small: np.ndarray) -> np.ndarray | None:
    """(4, 2) float, clockwise from the top left."""
    whiteness = cv2.morphologyEx(darkest_channel(small), cv2.MORPH_CLOSE, disc(2))
    step = cv2.morphologyEx(whiteness, cv2.MORPH_GRADIENT, disc(1))
    # Paper is brighter than the desk, or in uneven light at least the largest area with no edge in it.
    for area in (cv2.threshold(whiteness, 0, 1, cv2.THRESH_OTSU)[1], erode(step < 10, 1).view(np.uint8)):
        corners = _quadrilateral(area)
        if corners is not None and _has_papers_edges(corners, cv2.dilate(step, disc(4))):
            offsets = corners - corners.mean(axis=0)
            corners = corners[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))]
            edges = np.roll(corners, -1, axis=0) - corners
            return np.roll(corners, -np.argmax(edges[:, 0] / np.linalg.norm(edges, axis=1)), axis=0)
    return None


def _quadrilateral(area: np.ndarray) -> np.ndarray | None:
    """The corners of the largest piece, if it is large and has four."""
    contours, _ = cv2.findContours(area, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return None
    contour = max(contours, key=cv2.contourArea)
    hull = cv2.convexHull(contour)
    if len(hull) < 4 or cv2.contourArea(contour) < 0.1 * area.size:
        return None
    corners = cv2.approxPolyN(hull, 4, ensure_convex=True).reshape(-1, 2).astype(float)
    fits = len(corners) == 4 and cv2.contourArea(contour) > 0.9 * cv2.contourArea(corners.astype(np.float32))
    return corners if fits else None


def _has_papers_edges(corners: np.ndarray, step: np.ndarray) -> bool:
    """Three sharp sides, and a fourth that is sharp or off the picture. A soft side is a shadow across the paper."""
    last = np.array(step.shape[::-1]) - 1
    sharp = off = 0
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        points = np.linspace(start, end, 30).round().astype(int).clip(0, last)
        if np.median(np.minimum(points, last - points).min(axis=1)) <= 1:
            off += 1
        else:
            sharp += np.median(step[points[:, 1], points[:, 0]]) > 18
    return bool(sharp >= 3 and sharp + off == 4)
