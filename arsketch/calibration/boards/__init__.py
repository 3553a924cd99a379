"""Finding a board's points in a picture: the drawing sheet, a ChArUco board or a chessboard."""

from collections.abc import Callable

import numpy as np

from arsketch.calibration.boards.charuco import Charuco
from arsketch.calibration.boards.chessboard import Chessboard
from arsketch.calibration.boards.printable import own_board, write_board
from arsketch.calibration.boards.sheet import Sheet
from arsketch.calibration.views import BoardObservation

Finder = Callable[[np.ndarray], BoardObservation | None]
"""Takes an (h, w) uint8 picture."""

__all__ = ["Charuco", "Chessboard", "Finder", "FirstOf", "Sheet", "own_board", "write_board"]


class FirstOf:
    """Looks for several boards, and first for the one that it found last."""

    def __init__(self, *finders: Finder) -> None:
        self._finders = finders
        self._last = finders[0]

    def __call__(self, gray: np.ndarray) -> BoardObservation | None:
        # A ChArUco board is also a chessboard, but is better measured as what it is.
        for finder in sorted(self._finders, key=lambda one: one is not self._last or isinstance(one, Chessboard)):
            if view := finder(gray):
                self._last = finder
                return view
        return None
