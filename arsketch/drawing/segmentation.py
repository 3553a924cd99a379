"""Finds what is drawn on an evenly lit page, and picks the subject from it."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from arsketch.drawing.clutter.backdrop import without_backdrop
from arsketch.drawing.clutter.edges import find_binding, without_edges
from arsketch.drawing.clutter.writing import doubtful_writing, without_writing
from arsketch.drawing.imageops import bounding_box, connected_components, dilate, keep_components
from arsketch.drawing.ink import find_ink
from arsketch.drawing.lighting import EvenPage

GROUPING_SIDE = 256
NO_MARGIN = (0.0, 0.0)


@dataclass(frozen=True, eq=False)
class Segmentation:
    """`page` is (h, w, 3) uint8 RGB without its backdrop. `ink` is (h, w) bool, and so is `subject`, a part of it."""

    page: np.ndarray
    ink: np.ndarray
    subject: np.ndarray


def segment(even: EvenPage, margin: tuple[float, float] = NO_MARGIN) -> Segmentation:
    """`margin` is the share of the page's width and height, on each side, that is not meant for drawing."""
    page, sky, sun = without_backdrop(even.page, even.hidden, margin)
    ink = find_ink(replace(even, page=page))
    side = np.sqrt(ink.size * np.prod(1 - 2 * np.array(margin)))
    if sky is not None and not _is_sizeable(ink, side):  # the blue or green thing was the drawing
        page, sky, ink = even.page, None, find_ink(even)
    if margin == NO_MARGIN and (binding := find_binding(ink, photographed=even.noise is not None)).any():
        # Ink is found anew, since it is judged against the darkest marks, and coils are darker than pencil.
        rest = find_ink(replace(even, page=page, hidden=even.hidden | binding)) & ~binding
        ink = rest if _is_sizeable(rest, side) else ink
    marks = ink if even.noise is None else without_edges(ink)
    ink = marks if even.noise is None else without_writing(marks, side)
    subject = _main_group(ink, sky, margin) if ink.any() else ink
    ink = ink | doubtful_writing(marks & ~ink, ink, side)
    if sky is not None and sun is not None and sun.any():  # it is never the subject, but it is a thing of the picture
        sun = sun & ~dilate(subject, 2)
        page, ink = cv2.copyTo(even.page, sun.view(np.uint8), page), ink | sun
    return Segmentation(page, ink, subject)


def _is_sizeable(ink: np.ndarray, side: float) -> bool:
    return max(bounding_box(ink)[2:]) >= 0.1 * side


def _main_group(ink: np.ndarray, sky: np.ndarray | None, margin: tuple[float, float]) -> np.ndarray:
    """The largest central group of marks, and every group near enough to belong to it."""
    height, width = ink.shape
    step = max(1, round(max(bounding_box(ink)[2:]) / GROUPING_SIDE))
    grown = dilate(ink, 3 * step)
    if cv2.connectedComponents(grown.view(np.uint8))[0] == 2:  # one group, as most often: no need to measure it
        return ink
    labels, stats = connected_components(grown)
    low, size = stats[1:, :2].astype(float), stats[1:, 2:4].astype(float)
    high = low + size
    extent = size.max(axis=1)
    position = np.abs((low + high) / (width, height) - 1) / (1 - 2 * np.array(margin))
    position = np.minimum(position, 1)  # 0 in the middle of the page, 1 at its edge
    weight = np.sqrt(size.prod(axis=1)) * np.sqrt(stats[1:, 4]) * (1 - 0.7 * position.max(axis=1) ** 2)
    in_corner = (position.min(axis=1) > 0.5) & (position.max(axis=1) > 0.62)
    is_cloud = np.zeros(len(weight), bool)
    if sky is not None:
        x, y = ((low + high) / 2).astype(int).T
        is_cloud = sky[y, x] & (size.min(axis=1) > 0.05 * min(ink.shape)) & (extent < 0.35 * min(ink.shape))
        weight[is_cloud] /= 2

    chosen = np.arange(len(weight)) == weight.argmax()
    while True:
        box_low, box_high = low[chosen].min(axis=0), high[chosen].max(axis=0)
        reach = (box_high - box_low).max()
        gap = np.hypot(*np.maximum(0, np.maximum(low - box_high, box_low - high)).T)
        # An equal part, such as the second of two socks, may stand further off than a small mark.
        is_speck = extent < 6 * step + (0.035 if sky is None else 0.1) * reach  # an erased backdrop leaves specks
        allowed = reach * np.select([extent > 0.6 * reach, is_speck, in_corner], [0.6, 0.02, 0.0], 0.16)
        outside = ((low + high < 2 * box_low) | (low + high > 2 * box_high)).any(axis=1)
        joining = ~chosen & (gap <= allowed) & ~(is_cloud & outside)
        if not joining.any():
            return ink & keep_components(labels, np.concatenate([[False], chosen]))
        chosen |= joining
