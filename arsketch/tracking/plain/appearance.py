"""Tells paper, ink and whatever covers them apart, in a head-on picture of a page."""

from dataclasses import dataclass

import cv2
import numpy as np

_COARSE = 4  # pixels a side of the cells in which broad areas are judged
_BROAD_CELLS = 21  # a dark area that is wider than this is taken for shade
_STROKE_PX = 9
_MIN_DARKNESS = 0.035
_NOISE_FACTOR = 4.0
_MAX_PAPER_TINT = 0.045
_MIN_PAPER_BRIGHTNESS = 0.8
_GRAY = np.array([[0.45, 0.35, 0.2]], np.float32)  # much blue, without which yellow crayon is invisible


@dataclass(frozen=True)
class Appearance:
    """Each array is (h, w), at about a pixel to the millimetre."""

    brightness: np.ndarray  # float32, as a fraction of bare paper's in the same light
    strokes: np.ndarray  # float32: how much darker than its surroundings each narrow mark is, ruling left out
    threshold: float  # below which `strokes` may be noise
    filled: np.ndarray  # bool: broad areas that are not bare paper
    covered: np.ndarray  # bool: those that reach in from the border, as hands do, and what is out of the picture
    paper_bgr: np.ndarray  # (3,) float

    @property
    def ink(self) -> np.ndarray:
        """bool"""
        return (self.strokes > self.threshold) & ~self.covered


def to_gray(picture: np.ndarray) -> np.ndarray:
    return cv2.transform(picture, _GRAY)


def tint(bgr: np.ndarray, paper_bgr: np.ndarray) -> np.ndarray:
    """(...,) float: how far (..., 3) float colours are from the paper's, whatever their brightness."""
    ones = np.ones(3, np.float32)
    return np.abs(bgr / (bgr @ ones + 1e-3)[..., None] - paper_bgr / (paper_bgr.sum() + 1e-3)) @ ones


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
    filled = (shade < _MIN_PAPER_BRIGHTNESS * paper) | (tint(colors, paper_bgr) > _MAX_PAPER_TINT)
    filled = cv2.morphologyEx(filled.view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3)))
    _, labels = cv2.connectedComponents(np.pad(filled, 1, constant_values=1))
    covered = cv2.dilate((labels[1:-1, 1:-1] == labels[0, 0]).view(np.uint8), np.ones((3, 3)))

    smooth = cv2.GaussianBlur(gray.astype(np.float32), (3, 3), 0) + 1
    strokes = 1 - smooth / _closed(smooth, _STROKE_PX)
    # Ruling runs from side to side, so it is in the median of its row or column, and a drawing is not.
    for axis in (1, 0):
        strokes -= _median(strokes[:, ::4] if axis else strokes[::4], axis)
    noise = 1.5 * float(_median(np.abs(strokes[::3, ::3]).reshape(1, -1), 1)[0, 0])
    filled, covered = (cv2.resize(mask, size, interpolation=cv2.INTER_NEAREST) > 0 for mask in (filled, covered))
    threshold = max(_NOISE_FACTOR * noise, _MIN_DARKNESS)
    return Appearance(gray / cv2.resize(paper, size), strokes, threshold, filled, covered | unseen, paper_bgr)


def _closed(picture: np.ndarray, side: int) -> np.ndarray:
    kernel = np.ones((side, side))
    return cv2.erode(cv2.dilate(picture, kernel), kernel, anchor=((side - 1) // 2,) * 2)


def _median(values: np.ndarray, axis: int) -> np.ndarray:
    """np.median takes several times as long."""
    return np.sort(values, axis=axis).take([values.shape[axis] // 2], axis=axis)
