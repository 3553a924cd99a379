"""Reads the drawing from frames that show the marker sheet, or a plain page that is tracked."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from arsketch.drawing.clutter.gloves import covered_print, find_gloves
from arsketch.drawing.clutter.objects import find_lying_objects
from arsketch.drawing.clutter.plain_hands import find_hands
from arsketch.drawing.clutter.printed import SOLID, locate_print, without_print
from arsketch.drawing.clutter.ruling import without_ruling
from arsketch.drawing.drawing import Drawing, Marks, make_drawing, picture_box
from arsketch.drawing.imageops import (
    black_hat,
    darkest_channel,
    dilate,
    dilate_square,
    on_border,
    resize_like,
)
from arsketch.drawing.lighting import EvenPage, even_light
from arsketch.drawing.lowres import lowres_window, rectify_lowres, saturation
from arsketch.drawing.rectify import PosedFrame, Window, camera_turns, frame_from_window, merge_views, whole_page
from arsketch.drawing.segmentation import segment
from arsketch.errors import ArsketchError
from arsketch.geometry import Sighting
from arsketch.io.arguments import BgrImage, checked
from arsketch.sheet import DRAWING_MM

MIN_DRAWING_MM = 8
# A drawing that leaves the frame is large, and is read more coarsely, in the same time.
INSIDE_FRAME, WHOLE_SHEET = Window(DRAWING_MM, 4), whole_page(None, 3)
RIM_MM = 4


@checked
def read_sheet(views: Sequence[tuple[BgrImage, Sighting]], hands_free: bool = False) -> Drawing | None:
    """The drawing on the sheet, or None if it is blank, from recent (BGR frame, sighting) pairs, newest last.

    With `hands_free`, nobody has said that there is a drawing, so a solid, exact rectangle or disc counts as an object.
    """
    if not views:
        raise ArsketchError("read_sheet needs at least one (frame, sighting) pair.")
    page_mm, corrections = views[-1][1].page_mm, len(views[-1][1].corrections)
    views = [view for view in views if (view[1].page_mm, len(view[1].corrections)) == (page_mm, corrections)]
    lowres, result = lowres_window(page_mm), result_window(page_mm)
    sheet, unseen = rectify_lowres(*views[-1])
    intruders = find_lying_objects(sheet, lowres, needs_shadow=not hands_free)
    if lowres.layout.is_printed:
        window, even = _even_marker_sheet(views, _reaches_frame(sheet, lowres))
        intruders |= find_gloves(sheet, covered_print(sheet, unseen))
    else:
        window, even = _even_plain_page(views)
        intruders |= dilate_square(find_hands(views[-1], sheet, unseen), 4)
    if intruders.any():
        intruders = intruders[lowres.drawing_area()] if window is INSIDE_FRAME else intruders
        even = replace(even, hidden=even.hidden | resize_like(intruders, even.hidden))
    margin_x, margin_y = (1 - np.divide(window.layout.drawing_mm, window.size_mm)) / 2
    found = segment(even, (margin_x, margin_y))
    if not found.subject.any():
        return None
    drawing = make_drawing(found.page, found.subject, window.px_per_mm, camera_turns(views[-1][1]))
    if max(drawing.size_mm) < MIN_DRAWING_MM:
        return None
    page, all_marks = (_as_result(one, window, result, 255) for one in (drawing.page, found.page))
    ink, all_ink = (_as_result(one.view(np.uint8), window, result, 0).view(bool) for one in (found.subject, found.ink))
    side = float(np.sqrt(np.prod(result.layout.drawing_mm))) * result.px_per_mm
    marks = Marks(all_marks, all_ink, side, result.px_per_mm, frame_from_window(*views[-1], result))
    box = picture_box(ink, marks.picture_from_page)
    drawing = replace(drawing, page=page, ink=ink, px_per_mm=result.px_per_mm)
    return replace(drawing, box=box, marks=marks, on_plain_page=page_mm is not None, corrections=corrections)


def result_window(page_mm: tuple[float, float] | None) -> Window:
    """It is the same for every drawing on a page, so that two readings can be compared pixel by pixel."""
    return whole_page(page_mm, 3 if page_mm else 4)


def _even_marker_sheet(views: Sequence[PosedFrame], reaches_frame: bool) -> tuple[Window, EvenPage]:
    if not reaches_frame:
        photo, seen = merge_views(views, INSIDE_FRAME)
        return INSIDE_FRAME, even_light(photo, ~seen)
    photo, seen = merge_views(views, WHOLE_SHEET)
    kinds = locate_print(photo, WHOLE_SHEET)
    even = even_light(photo, ~seen, printed=kinds == SOLID)
    page = without_print(even.page, kinds, WHOLE_SHEET)
    return WHOLE_SHEET, replace(even, page=page, near_print=dilate(kinds > 0, 4))


def _even_plain_page(views: Sequence[PosedFrame]) -> tuple[Window, EvenPage]:
    window = result_window(views[-1][1].page_mm)
    photo, seen = merge_views(views, window)
    even = even_light(photo, ~seen)
    return window, replace(even, page=without_ruling(even.page, even.hidden))


def _reaches_frame(sheet: np.ndarray, lowres: Window) -> bool:
    """Whether a line, a colour or a hand may cross the rim of the drawing area, on the low-resolution sheet."""
    area = cv2.GaussianBlur(sheet[lowres.drawing_area()], (3, 3), 0.6)
    rim, gray = dilate_square(on_border(area.shape), RIM_MM - 1), darkest_channel(area)
    darkness = black_hat(gray, 7)[rim]
    lines = darkness > 0.04 + 2 * np.median(darkness)
    return bool(
        np.count_nonzero(lines) > 2
        or np.percentile(saturation(cv2.blur(sheet, (5, 5)))[lowres.drawing_area()][rim], 97) > 0.14
    )


def _as_result(picture: np.ndarray, window: Window, result: Window, blank: int) -> np.ndarray:
    if window is not INSIDE_FRAME:
        return cv2.resize(picture, result.size)
    padded = np.full((*result.size[::-1], *picture.shape[2:]), blank, np.uint8)
    padded[result.drawing_area()] = picture
    return padded
