"""A drawing cut out of its page: the only picture that a world keeps."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from arsketch.drawing.drawing import Drawing, make_drawing
from arsketch.drawing.imageops import bounding_box, dilate, resize

MAX_SIDE = 512  # of the ink; a toy is inflated from 400
MARGIN = 4
FRINGE_ALPHA = 127  # of the pixels that touch the ink, which keep its edge smooth


@dataclass(frozen=True, eq=False)
class Cutout:
    """`picture` is (h, w, 4) uint8 RGBA and upright. All but the ink and its fringe is transparent white.

    `center_mm` is where it lay on its page, with the page turned as the picture is.
    """

    picture: np.ndarray
    px_per_mm: float
    center_mm: tuple[float, float]

    @property
    def ink(self) -> np.ndarray:
        """(h, w) bool"""
        return self.picture[..., 3] > FRINGE_ALPHA

    @property
    def rgb(self) -> np.ndarray:
        return cv2.cvtColor(self.picture, cv2.COLOR_RGBA2RGB)

    def drawing(self) -> Drawing:
        return replace(make_drawing(self.rgb, self.ink, self.px_per_mm), center_mm=self.center_mm)


def cut_out(drawing: Drawing, quarter_turns: int) -> Cutout:
    """`quarter_turns` anticlockwise bring the drawing upright."""
    x, y, width, height = bounding_box(drawing.ink)
    box = np.s_[y : y + height, x : x + width]
    page, ink = (np.ascontiguousarray(np.rot90(one[box], quarter_turns)) for one in (drawing.page, drawing.ink))
    scale = min(MAX_SIDE / max(width, height), 1)
    if scale < 1:  # the low threshold keeps a line that has become thinner than a pixel
        page, ink = resize(page, scale), resize(ink * np.float32(1), scale) >= min(scale**2 / 4, 0.2)
    page = cv2.copyMakeBorder(page, *[MARGIN] * 4, cv2.BORDER_CONSTANT, value=(255, 255, 255))
    ink = np.pad(ink, MARGIN)
    alpha = np.where(ink, 255, FRINGE_ALPHA * dilate(ink, 1)).astype(np.uint8)
    page[alpha == 0] = 255
    center = complex(*drawing.center_mm) * 1j**quarter_turns
    return Cutout(np.dstack([page, alpha]), drawing.px_per_mm * scale, (round(center.real, 2), round(center.imag, 2)))
