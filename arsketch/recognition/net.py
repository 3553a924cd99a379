"""The compact network that ships in the package, run by ONNX Runtime."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.special import softmax

from arsketch.drawing import Sketch
from arsketch.io.files import ASSETS, damaged_install
from arsketch.labels import TU_BERLIN_LABELS
from arsketch.recognition.preprocess import all_views, lines_view, network_input
from arsketch.recognition.runtime import LOAD_ERRORS, onnxruntime

SIDE = 160
GLANCE_SIDE = 96


def prototype(embeddings: np.ndarray) -> np.ndarray:
    """The unit (d,) direction of (n, d) embeddings."""
    total = embeddings.sum(axis=0)
    return total / np.linalg.norm(total)


class Net:
    labels = TU_BERLIN_LABELS

    def __init__(self, path: Path = ASSETS / "net.onnx", threads: int = 0) -> None:
        """With `threads` at 0 it uses every core."""
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # the video needs those cycles
        try:
            self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
            about = json.loads(self._session.get_modelmeta().custom_metadata_map["arsketch"])
        except (*LOAD_ERRORS, KeyError) as error:
            raise damaged_install(path) from error
        self.fingerprint: str = about["fingerprint"]
        self.score_from_likeness: list[float] = about["score_from_likeness"]  # slope and offset
        self._sharpness: float = about["sharpness"]

    def look(self, sketch: Sketch) -> tuple[np.ndarray, np.ndarray]:
        """(250,) float32 scores, and the (896,) float32 unit embedding in which like drawings lie close."""
        scores, embeddings = self._run(all_views(sketch), SIDE)
        return scores.mean(axis=0), prototype(embeddings)

    def embed(self, sketches: Sequence[Sketch]) -> np.ndarray:
        return np.array([self.look(sketch)[1] for sketch in sketches])

    def likeliest_turn(self, sketch: Sketch) -> int:
        """The quarter turns after which, at a glance, the sketch looks most like something; 0 if none does."""
        scores, _ = self._run([lines_view(sketch.turned(turns)) for turns in (1, 2, 3)], GLANCE_SIDE)
        beliefs = softmax(scores, axis=1).max(axis=1)
        return int(beliefs.argmax()) + 1 if beliefs.max() > 0.5 else 0

    def _run(self, pictures: list[np.ndarray], side: int) -> tuple[np.ndarray, np.ndarray]:
        scores, embeddings = self._session.run(None, {"pictures": network_input(pictures, side)})
        return scores * self._sharpness, embeddings
