"""Turns frames that show the sheet into one head-on picture of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import cv2
import numpy as np

from arsketch.drawing.imageops import resize
from arsketch.geometry import Sighting
from arsketch.sheet.page_layout import MARKER_SHEET, PageLayout, page_layout

PosedFrame = tuple[np.ndarray, Sighting]

GRID_MM = 8  # the lens's mapping is smooth, so it is computed on a grid and interpolated
MAX_VIEWS = 4


@dataclass(frozen=True)
class Window:
    """A rectangle round the sheet's centre, and the scale of its head-on picture."""

    size_mm: tuple[float, float]
    px_per_mm: int
    layout: PageLayout = MARKER_SHEET

    @property
    def size(self) -> tuple[int, int]:
        """Width and height in pixels."""
        return round(self.size_mm[0] * self.px_per_mm), round(self.size_mm[1] * self.px_per_mm)

    def pixels(self, sheet_points: np.ndarray) -> np.ndarray:
        """(..., 2) float sheet points to pixels."""
        return sheet_points * (self.px_per_mm, -self.px_per_mm) + (np.array(self.size) - 1) / 2

    def drawing_area(self, inset_mm: float = 0) -> tuple[slice, slice]:
        """The rows and columns of the drawing area, less this much all round."""
        margins_mm = np.subtract(self.size_mm, self.layout.drawing_mm) / 2 + inset_mm
        x, y = np.round(np.maximum(margins_mm, 0) * self.px_per_mm).astype(int)
        return slice(y, self.size[1] - y), slice(x, self.size[0] - x)

    def cell_centers(self, cell_mm: int) -> np.ndarray:
        """(rows, columns, 3) sheet points at the centres of a grid's cells, with a spare cell all round."""
        x, y = (np.arange(-cell_mm, side + cell_mm, cell_mm) + (cell_mm - side) / 2 for side in self.size_mm)
        return np.stack([*np.meshgrid(x, -y), np.zeros((len(y), len(x)))], axis=2)


def whole_page(page_mm: tuple[float, float] | None, px_per_mm: int) -> Window:
    """All that is read of the page that a sighting's `page_mm` describes."""
    layout = page_layout(page_mm)
    return Window(layout.read_mm, px_per_mm, layout)


def carried_over(
    picture: np.ndarray, sighting: Sighting, corrections: int, window: Window, blank: int = 0
) -> np.ndarray:
    """A whole plain page's picture, from when its frame had had this many `corrections`, as the window shows it now."""
    resized = cv2.resize(picture.view(np.uint8) if picture.dtype == bool else picture, window.size)
    if corrections < len(sighting.corrections):
        (x, y), (right, top) = window.pixels(np.array([(0, 0), window.layout.paper_mm]) / 2)
        pixels = np.array([[right - x, 0, x], [0, top - y, y], [0, 0, 1]])
        change = pixels @ correction_since(sighting, corrections) @ np.linalg.inv(pixels)
        resized = cv2.warpPerspective(resized, change, window.size, borderValue=(blank,) * 3)
    return resized.view(picture.dtype)


def correction_since(sighting: Sighting, corrections: int) -> np.ndarray:
    """(3, 3) float: the sighting's `corrections` after the first so many, as one."""
    return reduce(np.matmul, sighting.corrections[corrections:][::-1], np.eye(3))


def merge_views(views: Sequence[PosedFrame], window: Window) -> tuple[np.ndarray, np.ndarray]:
    """The (h, w, 3) uint8 RGB window, and (h, w) bool where the camera saw it.

    The sharpest view is averaged with those nearly as sharp that show the same, which lowers the noise.
    """
    frames, sightings = zip(*views, strict=True)
    sharpness = np.array([_sharpness(*view) for view in views] if len(views) > 1 else [1.0])
    sharpness *= np.linspace(0.9, 1, len(views))  # among equals, the newest has the latest strokes
    order = np.argsort(-sharpness)[:MAX_VIEWS]
    best, seen = rectify(frames[order[0]], sightings[order[0]], window)
    total, count = best.astype(np.float32), 1
    for index in order[1:]:
        if sharpness[index] < 0.8 * sharpness[order[0]]:
            break
        other, _ = rectify(frames[index], sightings[index], window)
        if _agree(best, other):
            total += other
            count += 1
    return cv2.cvtColor(cv2.convertScaleAbs(total, alpha=1 / count), cv2.COLOR_BGR2RGB), seen


def rectify(
    frame: np.ndarray, sighting: Sighting, window: Window, quick: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """The window in the frame's own colour order, and (h, w) bool where it lies inside the frame.

    `quick` interpolates linearly and does not filter a large frame first.
    """
    grid, cell = window.cell_centers(GRID_MM), GRID_MM * window.px_per_mm
    pixels = _pixels(grid.reshape(-1, 3), frame, sighting).reshape(*grid.shape[:2], 2)
    finest_step = min(np.linalg.norm(np.diff(pixels, axis=axis), axis=2).mean() for axis in (0, 1)) / cell
    if finest_step > 1.3 and not quick:  # a large photo: without this, sampling would skip over thin lines
        frame, pixels = resize(frame, 1 / finest_step), (pixels + 0.5) / finest_step - 0.5
    width, height = window.size
    lookup = cv2.resize(pixels.astype(np.float32), None, fx=cell, fy=cell)[cell : cell + height, cell : cell + width]
    page = cv2.remap(
        frame, lookup, None, cv2.INTER_LINEAR if quick else cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    return page, cv2.inRange(lookup, (0, 0), (frame.shape[1] - 1, frame.shape[0] - 1)) > 0


def frame_from_window(frame: np.ndarray, sighting: Sighting, window: Window) -> np.ndarray:
    """The (3, 3) homography that best takes the window's pixels to the frame's. It ignores the lens's distortion."""
    points = window.cell_centers(32)[1:-1, 1:-1].reshape(-1, 3)
    return cv2.findHomography(window.pixels(points[:, :2]), _pixels(points, frame, sighting))[0]


def camera_turns(sighting: Sighting) -> int:
    """The anticlockwise quarter turns, 0 to 3, that bring the rectified sheet nearest to how the camera sees it."""
    up_x, up_y, _ = -sighting.pose.rotation[1]  # the picture's up, in the sheet frame
    return round(np.arctan2(up_x, up_y) / (np.pi / 2)) % 4


def _pixels(sheet_points: np.ndarray, frame: np.ndarray, sighting: Sighting) -> np.ndarray:
    pixels = sighting.camera.project(sheet_points, sighting.pose)
    if sighting.mirrored:
        pixels[:, 0] = frame.shape[1] - 1 - pixels[:, 0]
    return pixels


def _sharpness(frame: np.ndarray, sighting: Sighting) -> float:
    """How crisp the landmarks are. Markers are the same in every frame, which the drawing and the hand are not."""
    corners = np.pad(np.concatenate(page_layout(sighting.page_mm).landmarks), ((0, 0), (0, 1)))
    square = np.array([(0, 0), (63, 0), (63, 63), (0, 63)], np.float32)
    scores = []
    for quad in _pixels(corners, frame, sighting).astype(np.float32).reshape(-1, 4, 2):
        patch = cv2.warpPerspective(frame, cv2.getPerspectiveTransform(quad, square), (64, 64))[..., 1]
        patch = cv2.GaussianBlur(patch.astype(np.float32), (0, 0), 0.8)
        scores.append(min(np.square(np.diff(patch, axis=axis)).mean() for axis in (0, 1)))
    return float(np.percentile(scores, 75))


def _agree(first: np.ndarray, second: np.ndarray) -> bool:
    """Whether two pages differ by little more than noise: no shift, new stroke or hand."""
    one, other = (cv2.blur(page[..., 1].astype(np.float32), (3, 3)) for page in (first, second))
    difference = one - other
    difference = np.abs(difference - cv2.blur(difference, (31, 31)))[::2, ::2]
    return bool(np.percentile(difference, 99.9) < 6 + 6 * np.median(difference))
