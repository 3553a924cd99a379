"""A small network that tells a page's things from its scenery, and from each other. docs/training.md has the method."""

from functools import cache

import cv2
import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import expit, softmax

from arsketch.drawing.imageops import bounding_box, darkness
from arsketch.io.files import ASSETS
from arsketch.recognition.runtime import open_session

FILE = "segmenter.onnx"
SIDE, MARGIN = 128, 2
MAX_STRETCH = 1.5  # a wide or tall picture is stretched this much towards a square
SAME_PLACE = 6.0  # the log-odds that two pixels with the same embedding are of one thing
# What it tells apart. All but the last two are labels; a shape is a heart, a star or a face.
KINDS = ("house", "tree", "person", "flower with stem", "sun", "cloud", "shape", "other")


def segmenter_input(page: np.ndarray, ink: np.ndarray, pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The (128, 128, 4) uint8 picture of the ink, and (n, 5) float32 points, for (n, 2) x, y `pixels` of it.

    The picture holds how much red, green and blue the ink absorbs, and how much of each pixel it covers. A point is
    x and y from -1 to 1, and what the ink absorbs there.
    """
    x, y, width, height = bounding_box(ink)
    window = np.s_[y : y + height, x : x + width]
    gain = 255 / max(np.percentile(darkness(page)[ink], 90), 1)  # so that pencil is as dark as felt pen
    absorbed = cv2.convertScaleAbs(255 - page[window], alpha=gain)
    layers = cv2.copyTo(cv2.cvtColor(absorbed, cv2.COLOR_RGB2RGBA), ink[window].view(np.uint8))
    extent = np.array([width, height])
    size = np.ceil((SIDE - 2 * MARGIN) * np.minimum(MAX_STRETCH * extent / extent.max(), 1)).astype(int)
    left, top = corner = (SIDE - size) // 2
    picture = np.zeros((SIDE, SIDE, 4), np.uint8)
    picture[top : top + size[1], left : left + size[0]] = cv2.resize(layers, size, interpolation=cv2.INTER_AREA)
    inside = pixels - (x, y)
    places = (corner + (inside + 0.5) * size / extent) * 2 / SIDE - 1
    return picture, np.c_[places, absorbed[inside[:, 1], inside[:, 0]] / 255].astype(np.float32)


class Segmenter:
    def __init__(self) -> None:
        self._session = open_session(ASSETS / FILE, threads=1)

    def describe(self, page: np.ndarray, ink: np.ndarray, pixels: np.ndarray) -> tuple[np.ndarray, ...]:
        """Three sets of probabilities for (n, 2) x, y `pixels` of the ink.

        They are (n,) that each is part of a thing, (n, n) that two are parts of the same one, and (n, kinds) of what
        that thing is, among `KINDS`.
        """
        picture, points = segmenter_input(page, ink, pixels)
        outputs = self._session.run(None, {"pictures": picture[None], "points": points[None]})
        is_thing, embeddings, kinds = (output[0] for output in outputs)
        same = expit(SAME_PLACE - cdist(embeddings, embeddings, "sqeuclidean"))
        return expit(is_thing), same, softmax(kinds[:, 1:], axis=1)  # the first kind is scenery


shipped_segmenter = cache(Segmenter)
