"""Where the paper, its print and the desk lie on the map. Masks are uint8, 0 or 255, and must not be changed."""

from functools import lru_cache

import numpy as np

from arsketch.occlusion.difference import BARE_PAPER
from arsketch.occlusion.warp import CELL_MM, CELLS, MAP_FROM_SHEET, bounds, rectangle
from arsketch.sheet.artwork import FRAME_GAP_MM
from arsketch.sheet.page_layout import PageLayout

UNKNOWN = np.array([(0, 0, 0), (255, 255, 255)], np.uint8)  # the range that everything matches

# Half sizes within which there is surely paper, and beyond which surely none. The sheet may be A4 or Letter.
_SHEET_HALVES_MM = np.array([(132, 100), (152, 110)])
_PLAIN_EDGE_MM = np.array([[-5], [3]])
_MARGIN_MM = 9


class PageMap:
    """`blank` is the lowest and highest features with no drawing, on any desk. `lines` is where the print and the
    paper's edges may be, and `box` takes in those edges and is made of whole cells.

    The `..._cells` are on the coarse map, and the `..._samples` are flat indices into it.
    """

    def __init__(self, layout: PageLayout) -> None:
        inner, outer = _SHEET_HALVES_MM if layout.is_printed else np.divide(layout.paper_mm, 2) + _PLAIN_EDGE_MM
        self.paper, self.beyond_paper = rectangle(*inner), ~rectangle(*outer)
        self.box = bounds(rectangle(*(outer + (0, 1)) // CELL_MM * CELL_MM))

        low, high = (np.where(self.paper[..., None] > 0, np.array(BARE_PAPER, np.uint8), end) for end in UNKNOWN)
        for corners in layout.markers:
            (left, top), (right, bottom) = (corners[::2] * (1, -1) + MAP_FROM_SHEET[:2, 2] + [[-3], [4]]).astype(int)
            low[top:bottom, left:right, 0] = 0
        self.blank = low, high
        self.lines = np.uint8(255) * (low[..., 0] == 0)
        if layout.is_printed:
            frame = np.divide(layout.drawing_mm, 2) + FRAME_GAP_MM
            self.lines |= rectangle(*(frame + 2)) & ~rectangle(*(frame - 2))

        self.paper_cells = np.ascontiguousarray(self.paper[CELLS])
        self.desk_cells = ~self.paper_cells
        self.margin_cells = self.paper_cells & ~rectangle(*(inner - _MARGIN_MM))[CELLS]
        self.blank_cells = [np.ascontiguousarray(end[CELLS]) for end in self.blank]
        self.corner_cells = np.ix_(*(np.flatnonzero(self.paper_cells.any(axis=axis))[[0, -1]] for axis in (1, 0)))
        self.paper_samples = np.flatnonzero(self.paper_cells)[::7]
        self.desk_samples = np.flatnonzero(self.beyond_paper[CELLS])[::29]


@lru_cache(maxsize=4)
def page_map(layout: PageLayout) -> PageMap:
    return PageMap(layout)
