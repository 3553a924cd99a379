"""The default: the shipped network's embedding and probabilities for each sketch, with the nearest results re-ranked.

The constants were chosen on Quick, Draw! drawings that no reported figure uses, half of unknown categories.
"""

import hashlib
from collections.abc import Sequence

import numpy as np
from scipy.fft import dct
from scipy.special import softmax

from arsketch.drawing import Sketch
from arsketch.io.files import ASSETS
from arsketch.recognition.net import Net
from arsketch.recognition.preprocess import is_colored
from arsketch.retrieval.catalog import UNLABELLED, Catalog
from arsketch.retrieval.methods import Arrays, PreviousBuild
from arsketch.retrieval.methods.neighbors import Neighbors, build_neighbors, open_neighbors

FEATURE_VERSION = 1  # raise it when `signature` changes, so that old indexes are renewed
# Each of the embedding's two stages lists its directions by importance, and the rest add nothing to a search.
EMBEDDING_KEPT = np.r_[:166, 512:608]
CATEGORY_SHARE = 0.3  # more helps the 250 categories, and harms all others
SIZE, ZERO, SCALE = 512, 128, 700  # a signature is a unit vector times SCALE plus ZERO, in bytes

CANDIDATES = 100
VOTING_TEMPERATURE, LABELLING_TEMPERATURE = 0.07, 0.1  # of the softmaxes over neighbours
NEIGHBOR_WEIGHT, LABEL_WEIGHT = 0.75, 0.5


def signature(scores: np.ndarray, embedding: np.ndarray) -> np.ndarray:
    """(..., 512) uint8 from `Net.look`. The roots of the probabilities are a unit vector, as the embedding is."""
    kept = embedding[..., EMBEDDING_KEPT]
    appearance = kept * np.sqrt(1 - CATEGORY_SHARE) / np.linalg.norm(kept, axis=-1, keepdims=True)
    categories = np.sqrt(CATEGORY_SHARE * softmax(scores, axis=-1))
    # The cosine transform keeps distances, and spreads the few large values so that one scale suits every byte.
    rotated = dct(np.concatenate([appearance, categories], axis=-1), norm="ortho")
    return np.clip(np.round(rotated * SCALE + ZERO), 0, 255).astype(np.uint8)


def sketch_signature(net: Net, sketch: Sketch) -> np.ndarray:
    """A second view of a plain line drawing barely moves its signature, and does not help a search."""
    return signature(*(net.look(sketch) if is_colored(sketch) else net.look_at_lines(sketch)))


class Network:
    name = "net"
    max_sketches = 5_000_000

    def __init__(self, net: Net | None = None) -> None:
        self._net = net or Net(threads=1)  # sketches are described side by side, which shares cores out better
        with (ASSETS / "net.onnx").open("rb") as weights:
            self.method_id = f"{self.name} {FEATURE_VERSION} {hashlib.file_digest(weights, 'sha256').hexdigest()[:16]}"

    def describe(self, sketch: Sketch) -> bytes:
        return sketch_signature(self._net, sketch).tobytes()

    def learn(
        self, features: Sequence[bytes], catalog: Catalog, previous: PreviousBuild | None
    ) -> dict[str, np.ndarray]:
        return build_neighbors(np.frombuffer(b"".join(features), np.uint8).reshape(len(catalog), SIZE))

    def open(self, array: Arrays, catalog: Catalog) -> "NetworkSearcher":
        return NetworkSearcher(self._net, open_neighbors(array, len(catalog), SIZE), catalog.targets)


class NetworkSearcher:
    def __init__(self, net: Net, neighbors: Neighbors, targets: np.ndarray) -> None:
        self._net, self._neighbors, self.targets = net, neighbors, targets

    def nearest(self, sketch: Sketch, top: int) -> tuple[np.ndarray, np.ndarray]:
        return self.look_up(sketch_signature(self._net, sketch), top)

    def look_up(self, query: np.ndarray, top: int) -> tuple[np.ndarray, np.ndarray]:
        """From a (512,) uint8 signature. Distances start as one less the cosine."""
        rows, squares = self._neighbors.nearest(query, max(top, CANDIDATES))
        distances = squares.astype(float) / (2 * SCALE**2)
        near = rows[:CANDIDATES]
        distances[:CANDIDATES] *= _reranking_factors(distances[:CANDIDATES], self.signatures(near), self.targets[near])
        order = np.lexsort((rows, distances))[:top]
        return rows[order], distances[order]

    def signatures(self, rows: np.ndarray) -> np.ndarray:
        return (self._neighbors.vectors(rows) - ZERO) / SCALE


def _reranking_factors(distances: np.ndarray, signatures: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """A factor of at most 1 for each distance: less for a sketch that looks, or is labelled, like the nearest ones.

    It is a factor so that the query's own file stays first, at 0.
    """
    similarity = np.clip(signatures @ signatures.T, 0, 1)
    votes = softmax(-distances / VOTING_TEMPERATURE)
    factors = 1 - NEIGHBOR_WEIGHT * similarity @ votes
    labelled = targets != UNLABELLED
    if labelled.any():
        known = targets[labelled]
        support = np.empty(len(targets))
        support[labelled] = (known[:, None] == known) @ softmax(-distances[labelled] / VOTING_TEMPERATURE)
        support[~labelled] = (
            softmax(similarity[~labelled][:, labelled] / LABELLING_TEMPERATURE, axis=1) @ support[labelled]
        )
        factors *= 1 - LABEL_WEIGHT * support
    return factors
