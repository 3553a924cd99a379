"""A page on which a doodle appears stroke by stroke, and the pen that draws it."""

import cv2
import numpy as np

from arsketch.drawing.imageops import stroke_coverage
from arsketch.geometry import Camera, Pose
from arsketch.simulation.demo.doodles import Pen
from arsketch.simulation.page import page_from_sheet
from arsketch.simulation.pens import lay_ink

_CRAYON_SPEED = 3.0  # colouring in is quicker than drawing lines
_PEN_DIRECTION = np.array([0.55, -0.3, 0.78])
# From the point to the end: distance along the pen and radius in millimetres, and whether it is bare wood.
_PEN_SHAPE = ((0, 0.3, False), (5, 1.6, True), (16, 4.2, False), (120, 4.2, False))


class DrawingAnimation:
    def __init__(self, page: np.ndarray, px_per_mm: float, layers: list[tuple[Pen, list[np.ndarray]]]) -> None:
        """page: (h, w, 3) uint8 BGR. `layers` has each pen's (n, 2) float strokes in the sheet frame."""
        self.page = page.copy()
        self.pen = layers[0][0]
        self.tip_mm = layers[0][1][0][0]
        self._px_per_mm = px_per_mm
        self._to_page = page_from_sheet(page.shape, px_per_mm)[:2]
        self._strokes = [(pen, stroke) for pen, strokes in layers for stroke in strokes]
        durations = [len(line) / (_CRAYON_SPEED if pen.medium == "crayon" else 1) for pen, line in self._strokes]
        self._stroke_starts = np.cumsum([0, *durations]) / sum(durations)
        self._drawn = 0.0
        # The page is revealed from a finished copy for each pen, so no line is inked twice.
        self._finished = {}
        for pen, strokes in layers:
            coverage = stroke_coverage(map(self._pixels, strokes), page.shape, pen.width_mm * px_per_mm)
            self._finished[pen] = page = lay_ink(page, coverage, pen.medium, pen.rgb)

    def draw_until(self, fraction: float) -> None:
        """Go on until this fraction of the drawing, from 0 to 1, is done."""
        if fraction <= self._drawn:
            return
        for (pen, stroke), start, end in zip(self._strokes, self._stroke_starts, self._stroke_starts[1:], strict=False):
            if start < fraction and self._drawn < end:
                first, last = np.interp([self._drawn, fraction], [start, end], [0, len(stroke) - 1])
                part = stroke[int(first) : int(last) + 1]
                self._reveal(pen, self._pixels(part))
                self.pen, self.tip_mm = pen, part[-1]
        self._drawn = fraction

    def _pixels(self, stroke: np.ndarray) -> np.ndarray:
        return stroke @ self._to_page[:, :2].T + self._to_page[:, 2]

    def _reveal(self, pen: Pen, pixels: np.ndarray) -> None:
        reach = int(pen.width_mm * self._px_per_mm) + 4
        low, high = pixels.min(axis=0).astype(int) - reach, pixels.max(axis=0).astype(int) + reach
        box = np.s_[low[1] : high[1], low[0] : high[0]]
        touched = stroke_coverage([pixels - low], self.page[box].shape, reach) > 0
        self.page[box][touched] = self._finished[pen][box][touched]


def draw_pen(
    frame: np.ndarray, camera: Camera, pose: Pose, pen: Pen, tip_mm: np.ndarray, direction: np.ndarray = _PEN_DIRECTION
) -> None:
    """Paint a pen on the (h, w, 3) uint8 BGR frame, with its point at the (3,) sheet point `tip_mm`."""
    along, radii, bare = (np.array(column) for column in zip(*_PEN_SHAPE, strict=True))
    axis = tip_mm + along[:, None] * direction
    middles = camera.project(axis, pose)
    run = middles[-1] - middles[0]
    depths = axis @ pose.rotation[2] + pose.tvec[2]
    across = np.outer(radii * camera.matrix[0, 0] / depths, [run[1], -run[0]]) / np.linalg.norm(run)
    body = 45 + 0.8 * np.array(pen.rgb[::-1])
    for index in range(len(axis) - 1):
        color = np.array([165, 205, 235]) if bare[index] else body
        ends = slice(index, index + 2)
        for left, right, light in ((-1, 1, 0.72), (-0.4, 1, 0.95), (0.25, 0.65, 1.2)):
            strip = np.vstack([middles[ends] + left * across[ends], (middles[ends] + right * across[ends])[::-1]])
            cv2.fillConvexPoly(frame, np.int32(strip * 16), (color * light).tolist(), cv2.LINE_AA, 4)
