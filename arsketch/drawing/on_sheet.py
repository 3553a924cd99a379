"""Reads the drawing from frames that show the sheet."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from arsketch.drawing.clutter.gloves import covered_print, find_gloves
from arsketch.drawing.clutter.objects import find_objects
from arsketch.drawing.clutter.printed import SOLID, locate_print, without_print
from arsketch.drawing.drawing import Drawing, Marks, make_drawing, picture_box
from arsketch.drawing.imageops import (
    black_hat,
    darkest_channel,
    dilate,
    dilate_square,
    on_border,
    resize_like,
)
from arsketch.drawing.lighting import even_light
from arsketch.drawing.lowres import LOWRES, rectify_lowres, saturation
from arsketch.drawing.rectify import SHEET_MM, Window, camera_turns, frame_from_window, merge_views
from arsketch.drawing.segmentation import segment
from arsketch.errors import ArsketchError
from arsketch.geometry import Sighting
from arsketch.io.arguments import BgrImage, checked
from arsketch.sheet import DRAWING_MM

MIN_DRAWING_MM = 8
# A drawing that leaves the frame is large, and is read more coarsely, in the same time.
INSIDE_FRAME, WHOLE_SHEET = Window(DRAWING_MM, 4), Window(SHEET_MM, 3)
RESULT = Window(SHEET_MM, 4)  # the same for every drawing, so that two readings can be compared pixel by pixel
RIM_MM = 4


@checked
def read_sheet(views: Sequence[tuple[BgrImage, Sighting]], hands_free: bool = False) -> Drawing | None:
    """The drawing on the sheet, or None if it is blank, from recent (BGR frame, sighting) pairs, newest last.

    With `hands_free`, nobody has said that there is a drawing, so a solid, exact rectangle or disc counts as an object.
    """
    if not views:
        raise ArsketchError("read_sheet needs at least one (frame, sighting) pair.")
    sheet, unseen = rectify_lowres(*views[-1])
    window = WHOLE_SHEET if _reaches_frame(sheet) else INSIDE_FRAME
    photo, seen = merge_views(views, window)
    if window is WHOLE_SHEET:
        kinds = locate_print(photo, window)
        even = even_light(photo, ~seen, printed=kinds == SOLID)
        even = replace(even, page=without_print(even.page, kinds, window), near_print=dilate(kinds > 0, 4))
    else:
        even = even_light(photo, ~seen)
    intruders = find_gloves(sheet, covered_print(sheet, unseen)) | find_objects(sheet, needs_shadow=not hands_free)
    if intruders.any():
        intruders = intruders if window is WHOLE_SHEET else intruders[LOWRES.drawing_area()]
        even = replace(even, hidden=even.hidden | resize_like(intruders, even.hidden))
    margin_x, margin_y = (1 - np.divide(DRAWING_MM, window.size_mm)) / 2
    found = segment(even, (margin_x, margin_y))
    if not found.subject.any():
        return None
    drawing = make_drawing(found.page, found.subject, window.px_per_mm, camera_turns(views[-1][1]))
    if max(drawing.size_mm) < MIN_DRAWING_MM:
        return None
    page, whole_page = (_as_result(one, window, 255) for one in (drawing.page, found.page))
    ink, all_ink = (_as_result(one.view(np.uint8), window, 0).view(bool) for one in (found.subject, found.ink))
    side = float(np.sqrt(np.prod(DRAWING_MM))) * RESULT.px_per_mm
    marks = Marks(whole_page, all_ink, side, RESULT.px_per_mm, frame_from_window(*views[-1], RESULT))
    box = picture_box(ink, marks.picture_from_page)
    return replace(drawing, page=page, ink=ink, px_per_mm=RESULT.px_per_mm, box=box, marks=marks)


def _reaches_frame(sheet: np.ndarray) -> bool:
    """Whether a line, a colour or a hand may cross the rim of the drawing area, on the low-resolution sheet."""
    area = cv2.GaussianBlur(sheet[LOWRES.drawing_area()], (3, 3), 0.6)
    rim, gray = dilate_square(on_border(area.shape), RIM_MM - 1), darkest_channel(area)
    darkness = black_hat(gray, 7)[rim]
    lines = darkness > 0.04 + 2 * np.median(darkness)
    return bool(
        np.count_nonzero(lines) > 2
        or np.percentile(saturation(cv2.blur(sheet, (5, 5)))[LOWRES.drawing_area()][rim], 97) > 0.14
    )


def _as_result(picture: np.ndarray, window: Window, blank: int) -> np.ndarray:
    if window is WHOLE_SHEET:
        return cv2.resize(picture, RESULT.size)
    result = np.full((*RESULT.size[::-1], *picture.shape[2:]), blank, np.uint8)
    result[RESULT.drawing_area()] = picture
    return result
