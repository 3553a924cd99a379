"""Decides which part of a frame, if any, is a page with a drawing on it."""

from collections.abc import Iterator
from itertools import islice

import cv2
import numpy as np

from arsketch.geometry import Camera
from arsketch.tracking.plain.appearance import Appearance, appearance_of, is_paper_colored, tint, to_gray
from arsketch.tracking.plain.content import Content, content_of
from arsketch.tracking.plain.facing_pages import drawn_half
from arsketch.tracking.plain.outlines import Outline, find_outlines, shrink
from arsketch.tracking.plain.print_detection import is_framed
from arsketch.tracking.plain.proportions import page_size
from arsketch.tracking.plain.quadrilaterals import UNIT_SQUARE

_INSET_MM = 4  # an outline is only right to a few millimetres
_FRAME_MM = 34
_MAX_JUDGED = 2
_MIN_SHARE = 0.015  # of the picture; a smaller page is not being shown to the camera
_MAX_ASPECT = 1.7  # screens are longer
_MAX_TINT = 0.4  # a sticky note has about 0.25, and the cover of a book often more
_MIN_BRIGHTNESS, _MIN_BRIGHTNESS_ASKED = 0.6, 0.3  # of the picture's highlights


def find_pages(frame: np.ndarray, camera: Camera, asked: bool) -> Iterator[tuple[Outline, Appearance]]:
    """The likeliest first. If the user has `asked`, there is known to be a drawing, and less evidence will do."""
    judged: list[tuple[Content, Outline, Appearance]] = []
    whole = _judged(frame, around, camera) if asked and (around := _paper_without_edges(frame)) else None
    overflows = whole and whole[0] is Content.DRAWING and whole[1].area_px > 0.9 * frame[..., 0].size
    for outline in islice(find_outlines(frame, camera), None if asked else _MAX_JUDGED):
        if overflows and not outline.is_edge.all():  # its sides are shadows on the paper
            continue
        # What overlaps a better outline is usually that one again, with a wrong side.
        rivals = [content for content, other, _ in judged if outline.overlaps(other)]
        if not asked and (rivals or not _is_shown(outline, camera)):
            continue
        content, outline, appearance = _judged(frame, outline, camera)
        is_central = np.abs(outline.corners.mean(axis=0) / camera.size - 0.5).max() < 0.2
        is_meant = asked and content is Content.UNCLEAR and is_central and outline.is_edge.all() and not overflows
        if (content is Content.DRAWING or is_meant) and not rivals and _is_paper(frame, outline, camera, appearance):
            yield outline, appearance
        judged.append(
            (max([content, *(rival for rival in rivals if rival is not Content.NOTHING)]), outline, appearance)
        )
    if not asked:
        return
    if whole and any(_is_most_of(other, whole[1]) and content < Content.NOTHING for content, other, _ in judged):
        judged.append((max(whole[0], Content.PRINT), *whole[1:]))
    elif whole:
        judged.insert(0 if overflows else len(judged), whole)
    # A blank page in plain view is what the user means, rather than some unclear marks beside it.
    is_blank = any(first[0] is Content.NOTHING and _is_bare_page(frame, *first[1:]) for first in judged[:1])
    for content, outline, appearance in sorted(judged, key=lambda one: max(one[0], Content.UNCLEAR)):
        may_be_paper = _is_bright(frame, appearance, _MIN_BRIGHTNESS_ASKED) and (
            outline.is_edge.all() or _is_white(appearance)
        )
        if content is Content.DRAWING or (content < Content.NOTHING and may_be_paper and not is_blank):
            yield outline, appearance


def _judged(frame: np.ndarray, outline: Outline, camera: Camera) -> tuple[Content, Outline, Appearance]:
    appearance = appearance_of(head_on(frame, outline, camera, -_INSET_MM))
    if outline.is_edge.all() and (half := drawn_half(outline, appearance)):
        return _judged(frame, half, camera)
    return content_of(appearance), outline, appearance


def _is_bare_page(frame: np.ndarray, outline: Outline, appearance: Appearance) -> bool:
    return bool(outline.is_edge.all() and appearance.covered.mean() < 0.1 and _is_bright(frame, appearance, 0.85))


def _is_most_of(part: Outline, whole: Outline) -> bool:
    return part.overlaps(whole) and part.area_px > 0.5 * whole.area_px


def _is_white(appearance: Appearance) -> bool:
    """Even in warm light. Without four edges to go by, a tinted surface with unclear marks is most likely the desk."""
    return bool(appearance.paper_bgr.min() > 0.65 * appearance.paper_bgr.max())


def _is_shown(outline: Outline, camera: Camera) -> bool:
    x, y = outline.corners.mean(axis=0) / camera.size
    is_large = outline.area_px > _MIN_SHARE * camera.size[0] * camera.size[1]
    return is_large and outline.aspect(camera) < _MAX_ASPECT and 0.1 < x < 0.9 and 0.1 < y < 0.9


def _is_bright(frame: np.ndarray, appearance: Appearance, share: float) -> bool:
    return bool(appearance.paper_bgr.max() > share * np.percentile(frame[::24, ::24].max(axis=2), 95))


def _is_paper(frame: np.ndarray, outline: Outline, camera: Camera, appearance: Appearance) -> bool:
    if not _is_bright(frame, appearance, _MIN_BRIGHTNESS) or tint(appearance.paper_bgr, np.ones(3)) > _MAX_TINT:
        return False
    return not is_framed(head_on(frame, outline, camera, _FRAME_MM), _FRAME_MM)


def head_on(frame: np.ndarray, outline: Outline, camera: Camera, margin_mm: int) -> np.ndarray:
    """(h, w, 3) uint8 BGR at about a pixel to the millimetre, with a margin that may be negative."""
    page = page_size(outline, camera)
    size = ((page + 2 * margin_mm) // 12 * 12).astype(int)
    reach = (UNIT_SQUARE * (1 + 2 * margin_mm / page)).astype(np.float32)
    raster = ((UNIT_SQUARE * (1, -1) + 1) / 2 * (size - 1)).astype(np.float32)
    pixels_from_raster = outline.pixels_from_square @ cv2.getPerspectiveTransform(raster, reach)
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
    is_paper = is_paper_colored(colors, paper_bgr, 0.07) & (to_gray(colors) > 0.5 * paper_bgr.mean())
    columns, rows = (np.flatnonzero(share > 0.3 * share.max()) for share in (is_paper.mean(0), is_paper.mean(1)))
    if not len(rows):
        return None
    first, last = np.array([columns[0], rows[0]]) * factor, np.array([columns[-1] + 1, rows[-1] + 1]) * factor
    size = np.minimum(last, frame.shape[1::-1]) - first
    if size.prod() < 0.25 * frame.shape[0] * frame.shape[1] or size.max() > 3 * size.min():
        return None
    return Outline(first + (UNIT_SQUARE * (1, -1) + 1) / 2 * (size - 1), np.zeros(4, bool))
