"""Everything printed on the sheet, in the sheet frame. The PDF and the simulator both draw these shapes."""

from dataclasses import dataclass

import numpy as np

from arsketch.sheet.layout import DRAWING_MM, LAYOUT_VERSION, MARKER_CELLS, MARKER_MM, MARKERS, marker_cells

Color = tuple[int, int, int]

FRAME_GAP_MM = 3.0  # from the drawing area out to the frame line
FRAME_WIDTH_MM = 0.4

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


def font_bytes() -> bytes:
    """Aileron (CC0), which comes with Pillow."""
    from PIL import ImageFont

    return ImageFont.load_default(10).font_bytes  # type: ignore[union-attr]


def artwork() -> list[Fill | Text]:
    """Back to front."""
    return [
        Fill([_rounded_box(FRAME_GAP_MM + FRAME_WIDTH_MM / 2)], MIST),
        Fill([_rounded_box(FRAME_GAP_MM - FRAME_WIDTH_MM / 2)], WHITE),
        Fill(list(MARKERS.values()), BLACK),
        Fill([cell for marker in MARKERS for cell in _white_cells(marker)], WHITE),
        *_cube(center=(-23.5, 81.0), radius=5.6),
        Text("arsketch", 6.5, 77.2, 11, SLATE),
        Fill([np.array([(-13.4, 91.6), (-9.8, 91.6), (-11.6, 94.6)])], SLATE),
        Text("this way up", 2.4, 91.7, 4, SLATE),
        Text("Draw a picture, show it to the camera, press space.", 0, -84, 4.6, SLATE),
        Text(f"layout {LAYOUT_VERSION}", 0, -93, 2.8, MIST),
    ]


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
