"""The compact network that ships in the package, run by ONNX Runtime."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from arsketch.drawing import Sketch
from arsketch.geometry import unit_rows
from arsketch.io.files import ASSETS, damaged_install
from arsketch.labels import TU_BERLIN_LABELS
from arsketch.recognition.preprocess import all_views, lines_view, network_input
from arsketch.recognition.runtime import network_metadata, open_session

SIDE = 160
SMALL_SIDE = 96
EMBEDDING_SIZE = 896


def prototype(embeddings: np.ndarray) -> np.ndarray:
    """The unit (d,) direction of (n, d) embeddings."""
    return unit_rows(embeddings.sum(axis=0))


class Net:
    labels = TU_BERLIN_LABELS

    def __init__(self, path: Path = ASSETS / "net.onnx", threads: int = 0) -> None:
        """With `threads` at 0 it uses every core."""
        self._session = open_session(path, threads)
        try:
            about = network_metadata(self._session)
        except KeyError as error:
            raise damaged_install(path) from error
        self.fingerprint: str = about["fingerprint"]
        self.score_from_likeness: list[float] = about["score_from_likeness"]  # slope and offset
        self._sharpness: float = about["sharpness"]

    def look(self, sketch: Sketch) -> tuple[np.ndarray, np.ndarray]:
        """(250,) float32 scores, and the (896,) float32 unit embedding in which like drawings lie close."""
        scores, embeddings = self._run(all_views(sketch), SIDE)
        return scores.mean(axis=0), prototype(embeddings)

    def look_at_lines(self, sketch: Sketch) -> tuple[np.ndarray, np.ndarray]:
        """As `look` in half the time, for a sketch whose lines tell all."""
        scores, embeddings = self._run([lines_view(sketch)], SIDE)
        return scores[0], prototype(embeddings)

    def embed(self, sketches: Sequence[Sketch]) -> np.ndarray:
        return np.array([self.look(sketch)[1] for sketch in sketches])

    def look_turned(self, sketch: Sketch) -> tuple[np.ndarray, np.ndarray]:
        """(4, 250) scores and (4, 896) embeddings of a small copy, after 0 to 3 anticlockwise quarter turns."""
        return self._run([lines_view(sketch.turned(turns)) for turns in range(4)], SMALL_SIDE)

    def _run(self, pictures: list[np.ndarray], side: int) -> tuple[np.ndarray, np.ndarray]:
        scores, embeddings = self._session.run(None, {"pictures": network_input(pictures, side)})
        return scores * self._sharpness, embeddings
