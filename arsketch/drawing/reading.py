"""The ways in: frames that show the sheet, and pictures that may."""

from pathlib import Path
from typing import Annotated

import cv2
import numpy as np

from arsketch.drawing.drawing import Drawing
from arsketch.drawing.on_sheet import read_sheet
from arsketch.drawing.plain import NOMINAL_PAGE_MM, read_plain
from arsketch.drawing.sketch import SIDE, Sketch
from arsketch.io.arguments import Rule, checked, is_image
from arsketch.io.images import load_picture


def read_photo(picture: np.ndarray, whole: bool = False) -> tuple[Drawing | None, bool]:
    """The drawing in an (h, w, 3) uint8 RGB picture of any kind, and whether it was on the sheet.

    An ordinary photograph is taken `whole`.
    """
    if whole:
        return _whole_picture(picture), False
    from arsketch.tracking import find_sheet

    frame = cv2.cvtColor(picture, cv2.COLOR_RGB2BGR)
    sighting = find_sheet(frame)
    return (read_sheet([(frame, sighting)]), True) if sighting else (read_plain(picture), False)


def read_photo_sheets(picture: np.ndarray, whole: bool = False) -> tuple[list[Drawing | None], bool]:
    """As `read_photo`, with a drawing for each sheet in reading order; with one if the picture shows no sheet."""
    if whole:
        return [_whole_picture(picture)], False
    from arsketch.tracking.photos import find_sheets

    frame = cv2.cvtColor(picture, cv2.COLOR_RGB2BGR)
    drawings = [read_sheet([(frame, sighting)]) for sighting in find_sheets(frame)]
    return drawings or [read_plain(picture)], bool(drawings)


def _whole_picture(picture: np.ndarray) -> Drawing:
    """An ordinary (h, w, 3) uint8 RGB photograph in a drawing's place: squeezed square, with its greys as the lines."""
    small = cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    sketch = Sketch(cv2.cvtColor(small, cv2.COLOR_RGB2GRAY), small)
    size = (NOMINAL_PAGE_MM, NOMINAL_PAGE_MM)
    box = (0, 0, picture.shape[1], picture.shape[0])
    return Drawing(sketch, small, np.ones((SIDE, SIDE), bool), SIDE / NOMINAL_PAGE_MM, (0, 0), size, None, box=box)


@checked
def read_picture(path: Path | str, photos: bool = False) -> Drawing | None:
    """The drawing on a file's first page, or None if it is blank. With `photos`, the picture is taken whole."""
    return read_photo(load_picture(Path(path)), photos)[0]


BgrOrGreyImage = Annotated[
    np.ndarray, Rule("an (h, w, 3) uint8 BGR or (h, w) uint8 grey array", lambda value: is_image(value, (3,), ()))
]


@checked
def read_image(image: BgrOrGreyImage) -> Drawing | None:
    """As `read_picture`, for an array as OpenCV reads it."""
    return read_photo(cv2.cvtColor(image, cv2.COLOR_BGR2RGB if image.ndim == 3 else cv2.COLOR_GRAY2RGB))[0]
