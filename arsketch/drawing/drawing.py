"""From a page's ink to the `Drawing` that the later stages use."""

from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.drawing.imageops import bounding_box, colorfulness, dilate, outline_points, percentile
from arsketch.drawing.sketch import Sketch, normalize


@dataclass(frozen=True, eq=False)
class Marks:
    """All that is drawn on a page, less the backdrop, binding and writing in a photo.

    `page` is (h, w, 3) uint8 RGB, and `ink` is (h, w) bool. `side` is the mean side of the area for drawing, in
    pixels. `picture_from_page` is the (3, 3) homography to the pixels of the picture that was read.
    """

    page: np.ndarray
    ink: np.ndarray
    side: float
    px_per_mm: float
    picture_from_page: np.ndarray


@dataclass(frozen=True, eq=False)
class Drawing:
    """The subject that was found on a page.

    `page` is (h, w, 3) uint8 RGB, white but for the subject, and `ink` is (h, w) bool. `center_mm` and `size_mm`
    place the subject in the sheet's frame; with no sheet in the picture its scale is only nominal. `color` is its
    main colour if it is coloured in. `camera_turns` is the number of anticlockwise quarter turns that show the
    drawing as the camera sees it: 0 with the sheet upright in the picture, or with no sheet. `box` is x0, y0, x1, y1 in
    the pixels of the picture that was read. `marks` holds the rest of the page too, for `find_objects`.
    `on_plain_page` says that it is on tracked plain paper, which has no up of its own and is all for drawing.
    `corrections` counts those of that page's sightings that its frame includes.
    """

    sketch: Sketch
    page: np.ndarray
    ink: np.ndarray
    px_per_mm: float
    center_mm: tuple[float, float]
    size_mm: tuple[float, float]
    color: tuple[int, int, int] | None
    camera_turns: int = 0
    box: tuple[int, int, int, int] | None = None
    marks: Marks | None = None
    on_plain_page: bool = False
    corrections: int = 0


def make_drawing(page: np.ndarray, ink: np.ndarray, px_per_mm: float, camera_turns: int = 0) -> Drawing:
    """`page` is evenly lit and centred on the sheet's origin; `ink` is the subject's, and not empty."""
    clean = cv2.copyTo(page, dilate(ink, 1).view(np.uint8), np.full_like(page, 255))
    sketch, area_colors = normalize(clean, ink)
    x, y, width, height = bounding_box(ink)
    center = (x + (width - ink.shape[1]) / 2) / px_per_mm, -(y + (height - ink.shape[0]) / 2) / px_per_mm
    size = width / px_per_mm, height / px_per_mm
    return Drawing(sketch, clean, ink, px_per_mm, center, size, _main_color(area_colors), camera_turns)


def picture_box(ink: np.ndarray, picture_from_page: np.ndarray) -> tuple[int, int, int, int]:
    """x0, y0, x1, y1 round the (h, w) bool ink, in the picture."""
    hull = cv2.convexHull(outline_points(ink)).reshape(-1, 1, 2)
    corners = cv2.perspectiveTransform(hull + np.array([(0.0, 0), (0, 1), (1, 0), (1, 1)]), picture_from_page)
    low, high = np.maximum(corners.min(axis=(0, 1)), 0), corners.max(axis=(0, 1))
    return round(low[0]), round(low[1]), round(high[0]), round(high[1])


def _main_color(colors: np.ndarray) -> tuple[int, int, int] | None:
    """The strong colour of the commonest hue among (n, 3) uint8 RGB, unless most of them are grey."""
    if len(colors) == 0:
        return None
    strength = colorfulness(colors[None])[0]
    colored = strength > 45
    if colored.mean() < 0.3:
        return None
    colors, strength = colors.compress(colored, axis=0), strength[colored]
    hues = cv2.cvtColor(colors[None], cv2.COLOR_RGB2HSV)[0, :, 0].astype(int)
    apart = np.abs((np.arange(180)[:, None] - np.arange(180) + 90) % 180 - 90)
    main_hue = ((apart <= 8) @ np.bincount(hues, minlength=180)).argmax()
    near = (apart[main_hue] <= 8).take(hues)
    # Crayon lets paper through; the better covered half shows the colour that was meant.
    covered = colors.compress(near & (strength >= percentile(strength[near], 50)), axis=0)
    red, green, blue = (int(percentile(channel, 50)) for channel in covered.T)
    return red, green, blue
