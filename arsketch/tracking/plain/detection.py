"""Decides which part of a frame, if any, is a page with a drawing on it."""

from collections.abc import Iterator

import cv2
import numpy as np

from arsketch.geometry import Camera
from arsketch.tracking.plain.appearance import Appearance, appearance_of, tint, to_gray
from arsketch.tracking.plain.outlines import UNIT_SQUARE, Outline, find_outlines, shrink
from arsketch.tracking.plain.proportions import nominal_size

_MAX_JUDGED = 4
_INSET = 0.96  # an outline is only right to a few millimetres
_MIN_INK_MM2 = 60


def find_pages(frame: np.ndarray, camera: Camera, asked: bool) -> Iterator[tuple[Outline, Appearance]]:
    """The likeliest first. If the user has `asked`, there is known to be a drawing, and less evidence will do."""
    for outline in find_outlines(frame, camera)[:_MAX_JUDGED]:
        look = appearance_of(head_on(frame, outline, camera))
        if is_drawn_on(look):
            yield outline, look
    if asked and (around := _paper_without_edges(frame)):
        look = appearance_of(head_on(frame, around, camera))
        if is_drawn_on(look):
            yield around, look


def is_drawn_on(look: Appearance) -> bool:
    return bool(np.count_nonzero(look.ink) > _MIN_INK_MM2 and look.covered.mean() < 0.5)


def page_size(outline: Outline, camera: Camera) -> np.ndarray:
    """(2,) float nominal millimetres, if the camera is right."""
    width, height = np.linalg.norm(outline.axes(camera), axis=1)
    return nominal_size(width / height)


def head_on(frame: np.ndarray, outline: Outline, camera: Camera) -> np.ndarray:
    """(h, w, 3) uint8 BGR at about a pixel to the millimetre."""
    size = (page_size(outline, camera) * _INSET // 4 * 4).astype(int)
    raster = ((UNIT_SQUARE * (1, -1) + 1) / 2 * (size - 1)).astype(np.float32)
    pixels_from_raster = outline.pixels_from_square @ cv2.getPerspectiveTransform(raster, UNIT_SQUARE * _INSET)
    return cv2.warpPerspective(frame, pixels_from_raster, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)


def _paper_without_edges(frame: np.ndarray) -> Outline | None:
    """The upright box round what looks like paper, for a page that overflows the picture or lies on a white desk."""
    small, factor = shrink(frame, 80)
    if min(small.shape[:2]) < 8:
        return None
    colors = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((3, 3))).astype(np.float32)
    middle = colors[len(colors) // 5 : -len(colors) // 5, colors.shape[1] // 5 : -colors.shape[1] // 5]
    shade = to_gray(middle)
    paper_bgr = np.median(middle[shade >= np.percentile(shade, 70)], axis=0)
    is_paper = (tint(colors, paper_bgr) < 0.08) & (to_gray(colors) > 0.5 * paper_bgr.mean())
    columns, rows = (np.flatnonzero(share > 0.3 * share.max()) for share in (is_paper.mean(0), is_paper.mean(1)))
    if not len(rows):
        return None
    first, last = np.array([columns[0], rows[0]]) * factor, np.array([columns[-1] + 1, rows[-1] + 1]) * factor
    size = np.minimum(last, frame.shape[1::-1]) - first
    if size.prod() < 0.25 * frame.shape[0] * frame.shape[1] or size.max() > 3 * size.min():
        return None
    return Outline(first + (UNIT_SQUARE * (1, -1) + 1) / 2 * (size - 1), np.zeros(4, bool))
