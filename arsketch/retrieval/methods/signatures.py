"""SketchSeeker's signatures: descriptors, counted as visual words, then compressed by an autoencoder (section 5.1)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from arsketch.io.console import console, progress
from arsketch.recognition.bovw.dictionaries import ApproximateKMeans
from arsketch.recognition.bovw.encodings import Hard
from arsketch.retrieval.methods import Arrays
from arsketch.retrieval.methods.autoencoder import HIDDEN, encode, train_encoder
from arsketch.retrieval.methods.descriptors import root_normalize, shape_descriptors, sift_descriptors

WORDS = 600
DESCRIPTORS: dict[str, Callable[[np.ndarray], np.ndarray]] = {"shape": shape_descriptors, "SIFT": sift_descriptors}
# The thesis learns its SIFT words from 5,000 descriptors. Of shape contexts it has far more than k-means needs.
SAMPLES = {"shape": 100_000, "SIFT": 5000}


@dataclass(frozen=True, eq=False)
class SignatureModel:
    """For one kind of descriptor: (k, d) float32 `words`, and the layers of an encoder."""

    kind: str
    words: np.ndarray
    encoder: list[np.ndarray]

    @classmethod
    def train(cls, kind: str, lines: Sequence[np.ndarray], code_size: int) -> tuple["SignatureModel", np.ndarray]:
        """With the (n, code_size) float32 signatures of these sketches."""
        described = [DESCRIPTORS[kind](sketch) for sketch in progress(lines, f"Finding {kind} descriptors")]
        with console.status(f"Learning the {kind} words"):
            words = _learn_words(np.concatenate(described), SAMPLES[kind])
        counts = np.array([_count_words(found, words) for found in progress(described, f"Counting {kind} words")])
        # Rounded now as they will be stored, so that a sketch has one signature before and after.
        encoder = [layer.astype(np.float16).astype(np.float32) for layer in train_encoder(counts, code_size, kind)]
        return cls(kind, words, encoder), encode(encoder, counts)

    @classmethod
    def from_arrays(cls, kind: str, array: Arrays) -> "SignatureModel":
        layers = [array(f"{kind} layer {depth}").astype(np.float32) for depth in range(len(HIDDEN) + 1)]
        return cls(kind, array(f"{kind} words"), layers)

    def to_arrays(self) -> dict[str, np.ndarray]:
        layers = {f"{self.kind} layer {depth}": layer.astype(np.float16) for depth, layer in enumerate(self.encoder)}
        return {f"{self.kind} words": self.words} | layers

    def signature(self, lines: np.ndarray) -> np.ndarray:
        """(code_size,) float32"""
        return encode(self.encoder, _count_words(DESCRIPTORS[self.kind](lines), self.words)[None])[0]


def _learn_words(descriptors: np.ndarray, samples: int) -> np.ndarray:
    """Fewer than WORDS only for a collection of a few sketches."""
    sample = root_normalize(descriptors[np.random.default_rng(0).permutation(len(descriptors))[:samples]])
    count = int(np.clip(len(sample) // 4, 2, WORDS))
    return ApproximateKMeans(words=count).learn(np.vstack([sample, sample]) if len(sample) < count else sample)


def _count_words(descriptors: np.ndarray, words: np.ndarray) -> np.ndarray:
    """(words,) float32 from 0 to 1, as a Boltzmann machine's visible units must be."""
    counts = np.bincount(Hard().transform(root_normalize(descriptors), words).indices, minlength=len(words))
    return np.sqrt(counts / counts.max(), dtype=np.float32)
