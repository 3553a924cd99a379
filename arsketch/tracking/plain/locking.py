"""From an outline to a page's first state and proportions."""

from dataclasses import dataclass, replace
from itertools import islice

import cv2
import numpy as np

from arsketch.tracking.matching import FrameContext
from arsketch.tracking.plain.alignment import PageFit, align_page, fit_once, state_from_points
from arsketch.tracking.plain.appearance import is_paper_colored
from arsketch.tracking.plain.outlines import Outline, find_outlines, shrink
from arsketch.tracking.plain.page import SITE_COUNT, Page
from arsketch.tracking.plain.quadrilaterals import UNIT_SQUARE
from arsketch.tracking.plain.shape import Proportions, Shape, likeliest_shape, page_size

_MIN_GAIN_SITES = 2
_MAX_RIVALS = 2
_MIN_PAPER_GAIN, _MAX_PAPER_LOSS = 0.012, 0.004  # of the page's area
_MAX_GROWTH = 1.85  # in area; an open sketchbook has twice that of its page
_MAX_OPEN_GROWTH = 1.25  # a page that ran out of the picture keeps its frame rather than move the models far


@dataclass(frozen=True)
class Lock:
    outline: Outline
    page: Page
    state: np.ndarray  # (state,) float
    shape: Shape
    sites: int = 0  # on its edges that agree with it
    has_all_sides: bool = False  # of those that are edges


def lock_onto(context: FrameContext, outline: Outline, paper_bgr: np.ndarray) -> Lock | None:
    """None if the outline's sides turn out not to be straight edges of the paper."""
    page = Page(page_size(outline, context.camera), outline.is_edge)
    state = state_from_points(context, UNIT_SQUARE * page.size_mm / 2, outline.corners)
    if state is None:
        return None
    rough = Lock(outline, page, state, shape := Shape(Proportions.of(page.size_mm)))
    if not outline.is_edge.any():
        return rough
    fit = None
    if outline.is_edge.all():
        fit = align_page(context, page, None, paper_bgr, state, rough=True)
    if fit and fit.sides == 4:
        state, shape = fit.state, likeliest_shape(page.size_mm, fit.state, fit.step.information)
    if fit is None or fit.sides == 4:
        assumed = replace(context, prior=shape.assumed_in(context.prior))
        fit = align_page(assumed, page, None, paper_bgr, state, rough=True)
    if fit and fit.sides == outline.is_edge.sum() and _keeps_paper(context, outline, page, fit, paper_bgr):
        return Lock(outline, _trusted(page, fit), fit.state, shape, int(fit.sites.sum()), has_all_sides=True)
    # Hands hide too much to refine the outline by.
    single_fit = fit_once(context, page, None, paper_bgr, rough.state)
    if single_fit is None or single_fit.sides < 2:
        return None
    return replace(rough, page=_trusted(page, single_fit), sites=int(single_fit.sites.sum()))


def better_lock(
    context: FrameContext, known: Outline, sites: int, locked_sites: int, paper_bgr: np.ndarray
) -> Lock | None:
    """Of the same page and the same way up, if the frame shows an outline that clearly more than `sites` agree with.

    A hand's edge may agree too, but would cut paper off. Unless an outline takes in more paper, it must also do better
    than the `locked_sites` of the known one when that was found, or the same one would be taken again and again.
    """
    for found in islice(find_outlines(context.frame, context.camera), _MAX_RIVALS):
        outline = min((found.turned(turns) for turns in range(4)), key=lambda one: _distance_px(one, known))
        growth = outline.area_px / (known.area_px + 1)
        is_same = outline.overlaps(known) and 0.7 < growth < (_MAX_GROWTH if known.is_edge.all() else _MAX_OPEN_GROWTH)
        if not is_same or not outline.is_edge.all():
            continue
        gain = _paper_gain(context.frame, known, outline, paper_bgr)
        needed = _MIN_GAIN_SITES + (sites if gain > _MIN_PAPER_GAIN else max(sites, locked_sites))
        lock = lock_onto(context, outline, paper_bgr) if gain > -_MAX_PAPER_LOSS and needed <= SITE_COUNT else None
        if lock and lock.sites >= needed and (lock.page.is_edge.sum() >= 3 or gain > 3 * _MIN_PAPER_GAIN):
            return lock
    return None


def _keeps_paper(context: FrameContext, outline: Outline, page: Page, fit: PageFit, paper_bgr: np.ndarray) -> bool:
    """False if a side has slid inwards to the edge of a hand."""
    if fit.sites.mean() > 0.7 or not outline.is_edge.all():
        return True
    fitted = Outline(page.corners(fit.state, context.camera), outline.is_edge)
    return _paper_gain(context.frame, outline, fitted, paper_bgr) > -_MAX_PAPER_LOSS


def _paper_gain(frame: np.ndarray, old: Outline, new: Outline, paper_bgr: np.ndarray) -> float:
    """How much more bare paper the new outline holds, as a share of the old one's area."""
    small, factor = shrink(frame)
    inside_old, inside_new = (
        cv2.fillConvexPoly(np.zeros(small.shape[:2], np.uint8), np.int32(16 * one.corners / factor - 6), 1, shift=4)
        for one in (old, new)
    )
    differs = inside_old != inside_new
    colors = small[differs].astype(np.float32)
    is_paper = is_paper_colored(colors, paper_bgr, 0.045) & (colors.sum(axis=1) > 0.4 * paper_bgr.sum())
    return float((2.0 * inside_new[differs] - 1) @ is_paper) * factor**2 / (old.area_px + 1)


def _trusted(page: Page, fit: PageFit) -> Page:
    """A side of which little agrees may be a hand's, and is not followed."""
    return Page(page.size_mm, fit.sites.mean(axis=1) > 0.45)


def _distance_px(first: Outline, second: Outline) -> float:
    return float(np.linalg.norm(first.corners - second.corners, axis=1).max())
