"""arsketch's own ChArUco board, as a vector PDF. Printed boards outlive releases: never change the pattern."""

from io import BytesIO
from pathlib import Path

import cv2
import numpy as np

from arsketch.calibration.boards.charuco import Charuco, Layout
from arsketch.io.files import atomic_path
from arsketch.sheet.artwork import SLATE, font_bytes
from arsketch.sheet.layout import paper_mm
from arsketch.sheet.pdf import POINTS_PER_MM

BOARD_VERSION = 1
SQUARES = (10, 7)  # an odd number of rows is the same pattern in every OpenCV
SQUARE_MM = 24.0
MARKER_MM = 18.0
DICTIONARY = "DICT_5X5_100"
_MARKER_CELLS = 7


def own_board() -> Charuco:
    return Charuco(SQUARES, DICTIONARY, MARKER_MM / SQUARE_MM, exactly=True)


def write_board(path: Path, paper: str = "a4") -> None:
    """Write one landscape page, with the board in its middle."""
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFont
    from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas

    page = np.array(paper_mm(paper)) * POINTS_PER_MM
    registerFont(TTFont("Aileron", BytesIO(font_bytes())))
    canvas = Canvas(None, tuple(page), invariant=True, pageCompression=0, initialFontName="Aileron")
    canvas.setTitle(f"arsketch calibration board {BOARD_VERSION}")
    canvas.setAuthor("arsketch")
    canvas.transform(POINTS_PER_MM, 0, 0, POINTS_PER_MM, *page / 2)
    right, top = np.multiply(SQUARES, SQUARE_MM / 2)
    ink = canvas.beginPath()  # one shape, so that no seam shows between a marker's cells
    for x, y, side in _black_squares():
        ink.rect(x - right, top - y - side, side, side)
    canvas.drawPath(ink, stroke=0, fill=1, fillMode=FILL_NON_ZERO)

    canvas.setFillColorRGB(*np.divide(SLATE, 255))
    canvas.setFont("Aileron", 5.5)
    canvas.drawString(-right, top + 7.5, "arsketch calibration board")
    canvas.setFont("Aileron", 4)
    canvas.drawRightString(right, top + 7.5, "Lay it on something stiff, then run:  arsketch calibrate")
    canvas.setFont("Aileron", 3)
    facts = f"ChArUco {SQUARES[0]}x{SQUARES[1]}, squares {SQUARE_MM:g} mm, markers {MARKER_MM:g} mm, {DICTIONARY}."
    canvas.drawCentredString(0, -top - 10, f"{facts} Any print size works. Board {BOARD_VERSION}.")
    with atomic_path(path) as partial:
        partial.write_bytes(canvas.getpdfdata())


def _black_squares() -> list[tuple[float, float, float]]:
    """Left, top and side in millimetres, from the board's top left."""
    dictionary = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, DICTIONARY))
    cell = MARKER_MM / _MARKER_CELLS
    squares = [(x, y, SQUARE_MM) for x, y in (Layout(*SQUARES, white_first=True).centers - 0.5) * SQUARE_MM]
    for marker, (left, top) in enumerate(Layout(*SQUARES).centers * SQUARE_MM - MARKER_MM / 2):
        black = np.argwhere(dictionary.generateImageMarker(marker, _MARKER_CELLS) == 0)
        squares += [(left + column * cell, top + row * cell, cell) for row, column in black]
    return squares
