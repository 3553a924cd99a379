"""Decides which part of a frame, if any, is a page with a drawing on it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import cv2
import numpy as np

from arsketch.geometry import Camera
from arsketch.tracking.plain.appearance import Appearance, appearance_of, is_paper_colored, tint, to_gray
from arsketch.tracking.plain.content import BINDING_MM, INNER, Content, content_of
from arsketch.tracking.plain.facing_pages import drawn_half
from arsketch.tracking.plain.outlines import Outline, find_outlines, shrink
from arsketch.tracking.plain.print_detection import count_framed_sides
from arsketch.tracking.plain.quadrilaterals import UNIT_SQUARE
from arsketch.tracking.plain.shape import page_size

_INSET_MM = 4  # an outline is only right to a few millimetres
_FRAME_MM = 34
_MIN_CLOSE_UP_MM = 100
_MAX_JUDGED = 2
_MIN_SHARE = 0.015  # of the picture; a smaller page is not being shown to the camera
_MAX_ASPECT = 1.7  # screens are longer
_MAX_TINT = 0.4  # a sticky note has about 0.25, and the cover of a book often more
_MIN_BRIGHTNESS, _MIN_BRIGHTNESS_ASKED = 0.6, 0.3  # of the picture's highlights


@dataclass(frozen=True, eq=False)
class Candidate:
    """What may be a page with a drawing."""

    content: Content
    outline: Outline
    picture: np.ndarray  # (h, w, 3) uint8 BGR, head-on
    appearance: Appearance
    is_central: bool  # in the frame, as a page is that someone shows

    @property
    def is_clear(self) -> bool:
        """Whether its strokes alone show it to be a drawing."""
        return self.content is Content.DRAWING

    def close_up(self) -> np.ndarray:
        """(h, w, 3) uint8 RGB: the part with the marks, and so without the desk, a binding or fingers on the edge."""
        places = np.argwhere(self.appearance.marks[INNER]) + BINDING_MM
        first, last = np.percentile(places, (2, 98), axis=0)
        center, reach = (first + last) / 2, max(0.65 * (last - first).max(), _MIN_CLOSE_UP_MM / 2)
        (top, left), (bottom, right) = np.maximum(center - reach, 0).astype(int), (center + reach).astype(int)
        return cv2.cvtColor(self.picture[top:bottom, left:right], cv2.COLOR_BGR2RGB)


def find_pages(frame: np.ndarray, camera: Camera, asked: bool) -> Iterator[Candidate]:
    """The likeliest first. If the user has `asked`, there is known to be a drawing, and less need look like paper."""
    return _meant_pages(frame, camera) if asked else _shown_pages(frame, camera)


def _shown_pages(frame: np.ndarray, camera: Camera) -> Iterator[Candidate]:
    judged: list[Outline] = []
    for outline in islice(find_outlines(frame, camera), _MAX_JUDGED):
        # What overlaps a better outline is usually that one again, with a wrong side.
        if _is_shown(outline, camera) and not any(map(outline.overlaps, judged)):
            page = _judged(frame, outline, camera)
            if page.content is not Content.NOTHING and _is_paper(frame, page, camera):
                yield page
            judged.append(page.outline)


def _meant_pages(frame: np.ndarray, camera: Camera) -> Iterator[Candidate]:
    judged: list[Candidate] = []
    whole = _judged(frame, around, camera) if (around := _paper_without_edges(frame)) else None
    overflows = whole and whole.is_clear and whole.outline.area_px > 0.9 * frame[..., 0].size
    for outline in find_outlines(frame, camera):
        if overflows and not outline.is_edge.all():  # its sides are shadows on the paper
            continue
        rivals = [other.content for other in judged if outline.overlaps(other.outline)]
        page = _judged(frame, outline, camera)
        is_meant = page.content is Content.UNCLEAR and page.is_central and page.outline.is_edge.all() and not overflows
        if (page.is_clear or is_meant) and not rivals and _is_paper(frame, page, camera):
            yield page
        worst = max([page.content, *(rival for rival in rivals if rival is not Content.NOTHING)])
        judged.append(replace(page, content=worst))
    if whole and any(_is_most_of(other.outline, whole.outline) and other.content < Content.NOTHING for other in judged):
        judged.append(replace(whole, content=max(whole.content, Content.PRINT)))
    elif whole:
        judged.insert(0 if overflows else len(judged), whole)
    # A blank page in plain view is what the user means, rather than some unclear marks beside it.
    is_blank = bool(judged) and _is_blank_page(frame, judged[0])
    for page in sorted(judged, key=lambda page: max(page.content, Content.UNCLEAR)):
        is_bright = _is_bright(frame, page.appearance, _MIN_BRIGHTNESS_ASKED)
        may_be_paper = is_bright and (page.outline.is_edge.all() or _is_white(page.appearance))
        if page.is_clear or (page.content < Content.NOTHING and may_be_paper and not is_blank):
            yield page


def _judged(frame: np.ndarray, outline: Outline, camera: Camera) -> Candidate:
    appearance = appearance_of(picture := head_on(frame, outline, camera, -_INSET_MM))
    if outline.is_edge.all() and (half := drawn_half(outline, appearance)):
        return _judged(frame, half, camera)
    is_central = bool(np.abs(outline.corners.mean(axis=0) / camera.size - 0.5).max() < 0.2)
    return Candidate(content_of(appearance), outline, picture, appearance, is_central)


def _is_blank_page(frame: np.ndarray, page: Candidate) -> bool:
    is_bare = page.content is Content.NOTHING and page.outline.is_edge.all() and page.appearance.covered.mean() < 0.1
    return bool(is_bare and _is_bright(frame, page.appearance, 0.85))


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


def _is_paper(frame: np.ndarray, page: Candidate, camera: Camera) -> bool:
    if (
        not _is_bright(frame, page.appearance, _MIN_BRIGHTNESS)
        or tint(page.appearance.paper_bgr, np.ones(3)) > _MAX_TINT
    ):
        return False
    # A bezel runs all the way round. Hands and clutter may well lie along three sides of a clear drawing.
    most_framed = 3 if page.is_clear and page.outline.is_edge.all() else 2
    return count_framed_sides(head_on(frame, page.outline, camera, _FRAME_MM), _FRAME_MM) <= most_framed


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
