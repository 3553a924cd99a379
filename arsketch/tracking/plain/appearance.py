"""Tells paper, ink and whatever covers them apart, in a head-on picture of a page."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

_COARSE = 4  # pixels a side of the cells in which broad areas are judged
_BROAD_CELLS = 21  # a dark area that is wider than this is taken for shade
_STROKE_PX = 9
_MIN_DARKNESS = 0.035
_OVEREXPOSED = 250  # then the paper has no grain, and little is left of a pencil line
_MAX_THRESHOLD = 0.12
_MAX_RULING = 0.2
_NOISE_FACTOR = 3.5
_MAX_PAPER_TINT = 0.045
_MAX_SKIN_TINT = 0.06  # between two parts of a hand
_MIN_PAPER_BRIGHTNESS = 0.72
_GRAY = np.array([[0.45, 0.35, 0.2]], np.float32)  # much blue, without which yellow crayon is invisible


@dataclass(frozen=True)
class Appearance:
    """Each array is (h, w), at about a pixel to the millimetre."""

    brightness: np.ndarray  # float32, as a fraction of bare paper's in the same light
    strokes: np.ndarray  # float32: how much darker than its surroundings each narrow mark is, ruling left out
    threshold: float  # below which `strokes` may be noise
    marked: np.ndarray  # bool: strokes that are not noise
    filled: np.ndarray  # bool: broad areas that are not bare paper
    covered: np.ndarray  # bool: those that reach in from the border, as hands do, and what is out of the picture
    paper_bgr: np.ndarray  # (3,) float

    @cached_property
    def ink(self) -> np.ndarray:
        """bool"""
        return self.marked & ~self.covered

    @cached_property
    def marks(self) -> np.ndarray:
        """bool: the ink, and the areas that are coloured in"""
        return (self.marked | self.filled) & ~self.covered


def to_gray(picture: np.ndarray) -> np.ndarray:
    return cv2.transform(picture, _GRAY)


def tint(bgr: np.ndarray, paper_bgr: np.ndarray) -> np.ndarray:
    """(...,) float: how far (..., 3) float colours are from the paper's, whatever their brightness."""
    ones = np.ones(3, np.float32)
    return np.abs(bgr / (bgr @ ones + 1e-3)[..., None] - paper_bgr / (paper_bgr @ ones + 1e-3)[..., None]) @ ones


def is_paper_colored(bgr: np.ndarray, paper_bgr: np.ndarray, tolerance: float | np.ndarray) -> np.ndarray:
    """(...,) bool. Tinted paper gets more tolerance, since glare and overexposure wash its colour out."""
    return tint(bgr, paper_bgr) < tolerance + 0.35 * tint(paper_bgr, np.ones(3, np.float32))


def appearance_of(picture: np.ndarray) -> Appearance:
    """picture: (h, w, 3) uint8 BGR, which is pure black where the page is out of the frame."""
    size = picture.shape[1::-1]
    gray = to_gray(picture)
    unseen = gray == 0
    cells = cv2.resize(picture, (size[0] // _COARSE, size[1] // _COARSE), interpolation=cv2.INTER_AREA)
    colors = _closed(cells, 2).astype(np.float32)
    shade = to_gray(colors)
    lit = shade >= np.sort(shade, axis=None)[int(0.6 * shade.size)]
    paper_bgr = np.median(colors[lit], axis=0)
    paper = cv2.blur(_closed(shade, _BROAD_CELLS), (3, 3)) + 1
    filled = (shade < _MIN_PAPER_BRIGHTNESS * paper) | ~is_paper_colored(colors, paper_bgr, _MAX_PAPER_TINT)
    filled = cv2.morphologyEx(filled.view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3)))
    covered = _reaching_in(filled > 0, colors)

    smooth = cv2.GaussianBlur(gray.astype(np.float32), (3, 3), 0) + 1
    strokes = 1 - smooth / _closed(smooth, _STROKE_PX)
    # The grain is judged in the barest parts, since most of a page may be written on.
    noise = np.sort(cv2.resize(strokes, (size[0] // 12, size[1] // 12), interpolation=cv2.INTER_AREA), axis=None)
    faintest = _MIN_DARKNESS if paper_bgr.min() < _OVEREXPOSED else _MIN_DARKNESS / 3
    threshold = min(max(_NOISE_FACTOR * float(noise[len(noise) // 8]), faintest), _MAX_THRESHOLD)
    strokes *= strokes > 1.6 * np.minimum(_ruling(strokes), _MAX_RULING)
    filled, covered = (cv2.resize(mask, size, interpolation=cv2.INTER_NEAREST) > 0 for mask in (filled, covered))
    paper = cv2.resize(paper, size)
    marked = _hysteresis(
        strokes > threshold, strokes * np.minimum(paper / paper_bgr.mean(), 1) > threshold + 0.85 * faintest
    )
    return Appearance(gray / paper, strokes, threshold, marked, filled, covered | unseen, paper_bgr)


def _reaching_in(filled: np.ndarray, colors: np.ndarray) -> np.ndarray:
    """(h, w) uint8: areas that keep their colour from the border inwards. A drawing that one touches has its own."""
    at_border = filled.copy()
    at_border[1:-1, 1:-1] = False
    entering, alike = colors[at_border], at_border.view(np.uint8)
    if len(entering):
        alike[filled] |= (
            tint(colors[filled][:, None], entering[:: len(entering) // 12 + 1]).min(axis=1) < _MAX_SKIN_TINT
        )
    _, labels = cv2.connectedComponents(np.pad(alike, 1, constant_values=1))
    return cv2.dilate((labels[1:-1, 1:-1] == labels[0, 0]).view(np.uint8), np.ones((3, 3)))


def _hysteresis(faint: np.ndarray, clear: np.ndarray) -> np.ndarray:
    """(h, w) bool: the connected pieces of `faint` that are more than specks, and are `clear` somewhere."""
    count, labels = cv2.connectedComponents(faint.view(np.uint8))
    within = labels[faint]
    is_kept = (np.bincount(within, minlength=count) >= 6) & (np.bincount(within, clear[faint], count) >= 2)
    kept = np.zeros_like(faint)
    kept[faint] = is_kept[within]
    return kept


def _closed(picture: np.ndarray, side: int) -> np.ndarray:
    kernel = np.ones((side, side))
    return cv2.erode(cv2.dilate(picture, kernel), kernel, anchor=((side - 1) // 2,) * 2)


def _ruling(strokes: np.ndarray) -> np.ndarray:
    """(h, w) float32: the darkness of lines that run along an axis for half of the page or more."""
    height, width = strokes.shape
    rows = cv2.resize(cv2.dilate(strokes, np.ones((3, 1))), (width // 12, height), interpolation=cv2.INTER_AREA)
    columns = cv2.resize(cv2.dilate(strokes, np.ones((1, 3))), (width, height // 12), interpolation=cv2.INTER_AREA)
    rows = cv2.morphologyEx(rows, cv2.MORPH_OPEN, np.ones((1, width // 24 | 1)))
    columns = cv2.morphologyEx(columns, cv2.MORPH_OPEN, np.ones((height // 24 | 1, 1)))
    return np.maximum(cv2.resize(rows, (width, height)), cv2.resize(columns, (width, height)))
