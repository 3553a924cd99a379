"""A view: the points of a board that were found in one picture. Also, how much of the picture a set of views covers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

GRID = (6, 4)  # cells across and down a landscape picture
_COVERING_POINTS = 2
_DIRECTIONS = np.array([np.cos(np.arange(12) * np.pi / 6), np.sin(np.arange(12) * np.pi / 6)])

Size = tuple[int, int]


@dataclass(frozen=True, eq=False)
class BoardObservation:
    """Points of a flat board and where they were seen. If `mirrored`, `pixels` are those of the flipped picture."""

    points: np.ndarray  # (n, 2) float on the board, in any unit
    pixels: np.ndarray  # (n, 2) float
    board: str = "board"  # as a person would name it
    name: str = ""
    mirrored: bool = False
    motion: np.ndarray | None = None  # (n, 2) float pixels a frame, in a video

    @property
    def kind(self) -> tuple[str, bool]:
        """What the views of one calibration share. It leaves out the count, which is less for part of a chessboard."""
        return self.board.partition(" of ")[0], self.mirrored

    @cached_property
    def outline(self) -> np.ndarray:
        """(12,) float: how far the board reaches in each direction, whichever corner is numbered first."""
        return (self.pixels @ _DIRECTIONS).max(axis=0)


def differs(view: BoardObservation, outlines: np.ndarray, by_px: float) -> bool:
    """Whether the view is unlike each of the (n, 12) `outlines`."""
    return not len(outlines) or bool(np.abs(outlines - view.outline).max(axis=1).min() > by_px)


def distinct(views: Sequence[BoardObservation], size: Size) -> list[BoardObservation]:
    """Without repeats, which add no information but would shrink the stated uncertainty."""
    kept: list[BoardObservation] = []
    outlines = np.empty((len(views), _DIRECTIONS.shape[1]))
    for view in views:
        if differs(view, outlines[: len(kept)], 0.01 * np.hypot(*size)):
            outlines[len(kept)] = view.outline
            kept.append(view)
    return kept


def covered_cells(views: Sequence[BoardObservation], size: Size) -> np.ndarray:
    """(rows, columns) bool: the parts of the picture in which the board was seen."""
    grid = np.array(GRID if size[0] >= size[1] else GRID[::-1])
    counts = np.zeros(grid[::-1], int)
    if views:
        pixels = np.concatenate([view.pixels for view in views])
        columns, rows = (pixels / size * grid).astype(int).clip(0, grid - 1).T
        np.add.at(counts, (rows, columns), 1)
    return counts >= _COVERING_POINTS


def uncovered_regions(covered: np.ndarray) -> dict[str, tuple[int, int]]:
    """Names for what is not covered, the corners first and clockwise, each with one of its (row, column) cells."""
    bottom, right = np.subtract(covered.shape, 1).tolist()
    corners = {"top left": (0, 0), "top right": (0, right), "bottom right": (bottom, right), "bottom left": (bottom, 0)}
    places = {f"{name} corner": cell for name, cell in corners.items() if not covered[cell]}
    for row, column in np.argwhere(~covered).tolist():
        if (row, column) not in corners.values():
            edge = {0: "top edge", bottom: "bottom edge"}.get(row) or {0: "left edge", right: "right edge"}.get(column)
            places.setdefault(edge or "middle", (row, column))
    return places
