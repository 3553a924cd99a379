"""Which way up a drawing is, from the sheet, the camera and the drawing itself."""

import numpy as np
from scipy.special import log_softmax

from arsketch.drawing import Drawing
from arsketch.geometry import unit_rows
from arsketch.io.archives import open_archive
from arsketch.io.files import ASSETS, REINSTALL
from arsketch.recognition.net import Net

FILE, KIND, VERSION = "orientation.npz", "orientation", 1
# Added to the log-probability of the turn that the sheet (or the picture) suggests, and of the camera's.
SHEET_UP, CAMERA_UP = 1.0, 0.9
PLAIN_UP = 0.5  # a plain page's frame only repeats the camera's up, or an earlier reading's


def orientation_features(scores: np.ndarray, embeddings: np.ndarray) -> np.ndarray:
    """(4, d) float32 from `Net.look_turned`: each turn's embedding, and how sure the network is of it."""
    return np.c_[10 * unit_rows(embeddings), log_softmax(scores, axis=1).max(axis=1)]


class Orientation:
    """A small perceptron that scores how upright a sketch looks."""

    def __init__(self, net: Net) -> None:
        self._net = net
        with open_archive(ASSETS / FILE, KIND, VERSION, REINSTALL) as (_, arrays):
            self._hidden, self._bias, self._output = (arrays[name] for name in ("hidden", "bias", "output"))

    def log_probabilities(self, drawing: Drawing) -> np.ndarray:
        """(4,) float: that 0, 1, 2 or 3 anticlockwise quarter turns bring the drawing upright."""
        features = orientation_features(*self._net.look_turned(drawing.sketch))
        scores = np.maximum(features @ self._hidden + self._bias, 0) @ self._output
        scores[0] += PLAIN_UP if drawing.on_plain_page else SHEET_UP
        scores[drawing.camera_turns] += CAMERA_UP
        return log_softmax(scores)
