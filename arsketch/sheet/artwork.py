"""Everything printed on the sheet, in the sheet frame. The PDF and the simulator both draw these shapes."""

from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import numpy as np

from arsketch.io.files import ASSETS
from arsketch.labels.phrases import SheetPhrase
from arsketch.labels.translation import Translation
from arsketch.sheet.layout import DRAWING_MM, LAYOUT_VERSION, MARKER_CELLS, MARKER_MM, MARKERS, marker_cells

Color = tuple[int, int, int]

FRAME_GAP_MM = 3.0  # from the drawing area out to the frame line
FRAME_WIDTH_MM = 0.4
SMALL_PRINT_REACH_MM = 53  # to either side of the middle, which leaves the markers their white margin
ACCENTED_FONT = ASSETS / "fonts/Manrope-Medium.ttf"
_AFTER_ARROW_MM = -7.734

BLACK = (0, 0, 0)
WHITE = (255, 255, 255)
SLATE = (52, 64, 92)
MIST = (178, 190, 210)
CUBE_FACES = ((255, 196, 84), (244, 114, 92), (72, 160, 200))


@dataclass(frozen=True)
class Fill:
    """Polygons, each (n, 2) float, filled as one shape so that no seam shows where they touch."""

    polygons: list[np.ndarray]
    color: Color


@dataclass(frozen=True)
class Text:
    """One line, centred on `x`, with its baseline at `y`."""

    words: str
    x: float
    y: float
    size_mm: float
    color: Color
    font: Path | None = None


def font_bytes(font: Path | None = None) -> bytes:
    """By default Aileron (CC0), which comes with Pillow and has no accented letters."""
    from PIL import ImageFont

    return font.read_bytes() if font else ImageFont.load_default(10).font_bytes  # type: ignore[union-attr]


def artwork(translation: Translation | None = None, font: Path | None = None) -> list[Fill | Text]:
    """Back to front. Only the small print changes with the language: the camera must read every sheet alike."""
    return [
        Fill([_rounded_box(FRAME_GAP_MM + FRAME_WIDTH_MM / 2)], MIST),
        Fill([_rounded_box(FRAME_GAP_MM - FRAME_WIDTH_MM / 2)], WHITE),
        Fill(list(MARKERS.values()), BLACK),
        Fill([cell for marker in MARKERS for cell in _white_cells(marker)], WHITE),
        *_cube(center=(-23.5, 81.0), radius=5.6),
        Text("arsketch", 6.5, 77.2, 11, SLATE),
        Fill([np.array([(-13.4, 91.6), (-9.8, 91.6), (-11.6, 94.6)])], SLATE),
        *_small_print(translation or Translation(), font),
    ]


def _small_print(translate: Translation, font: Path | None) -> list[Text]:
    up, instructions = translate(SheetPhrase.THIS_WAY_UP), translate(SheetPhrase.INSTRUCTIONS)
    layout = translate(SheetPhrase.LAYOUT, version=LAYOUT_VERSION)
    font = font or (None if (up + instructions + layout).isascii() else ACCENTED_FONT)

    def line(words: str, y: float, size_mm: float, color: Color, left: float | None = None) -> Text:
        """Centred, unless it starts at `left`. Words that are too long for their place get smaller letters."""
        ems = max(_width_in_ems(words, font), 1)
        size_mm = min(size_mm, (SMALL_PRINT_REACH_MM - (left or -SMALL_PRINT_REACH_MM)) / ems)
        return Text(words, 0 if left is None else left + ems * size_mm / 2, y, size_mm, color, font)

    return [
        line(up, 91.7, 4, SLATE, _AFTER_ARROW_MM),
        line(instructions, -84, 4.6, SLATE),
        line(layout, -93, 2.8, MIST),
    ]


def _width_in_ems(words: str, font: Path | None) -> float:
    from PIL import ImageFont

    return ImageFont.truetype(BytesIO(font_bytes(font)), 1000).getlength(words) / 1000


def _white_cells(marker: int) -> list[np.ndarray]:
    cell = MARKER_MM / MARKER_CELLS
    square = np.array([(0, 0), (1, 0), (1, -1), (0, -1)])
    top_left = MARKERS[marker][0]
    return [top_left + (square + np.array([x, -y])) * cell for y, x in np.argwhere(marker_cells(marker))]


def _rounded_box(radius: float) -> np.ndarray:
    """The outline that lies `radius` outside the drawing area."""
    arcs = []
    for quarter, signs in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)]):
        angles = np.radians(np.linspace(0, 90, 16) + 90 * quarter)
        arcs.append(np.multiply(signs, DRAWING_MM) / 2 + radius * np.c_[np.cos(angles), np.sin(angles)])
    return np.concatenate(arcs)


def _cube(center: tuple[float, float], radius: float) -> list[Fill]:
    angles = np.radians(30 + 60 * np.arange(7))
    hexagon = np.c_[np.cos(angles), np.sin(angles)] * radius
    faces = [np.vstack([(0, 0), hexagon[2 * side : 2 * side + 3]]) for side in range(3)]
    return [
        Fill([center + 0.92 * face + 0.08 * face.mean(axis=0)], color)
        for face, color in zip(faces, CUBE_FACES, strict=True)
    ]
