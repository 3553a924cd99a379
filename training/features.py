"""What the frozen networks see in each batch of samples, computed once and kept on disk."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np

from arsketch.io.console import progress
from arsketch.io.files import atomic_path
from arsketch.recognition.large.encoder import ImageEncoder
from arsketch.recognition.net import Net
from arsketch.recognition.orientation import orientation_features
from training.samples import Sample


@dataclass(frozen=True)
class Features:
    """One row for each sample. `siglip` is (n, 4, 768) float32; the last two are empty where `net` was not run."""

    labels: np.ndarray
    sources: np.ndarray
    siglip: np.ndarray
    net_scores: np.ndarray
    net_embeddings: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> Self:
        return type(self)(*(getattr(self, one.name)[rows] for one in fields(self)))

    @classmethod
    def join(cls, parts: Iterable[Self]) -> Self:
        columns = zip(*([getattr(part, one.name) for one in fields(cls)] for part in parts), strict=True)
        return cls(*map(np.concatenate, columns))


def cached_features(path: Path, samples: Iterable[Sample], encoder: ImageEncoder, net: Net | None) -> Features:
    def compute() -> dict[str, np.ndarray]:
        rows = [
            (one.label, one.source, encoder.encode(one.sketch.picture), *(net.look(one.sketch) if net else ([], [])))
            for one in progress(list(samples), path.stem)
        ]
        return {
            one.name: np.array(column) for one, column in zip(fields(Features), zip(*rows, strict=True), strict=True)
        }

    return Features(**_cached(path, compute))


def cached_turns(path: Path, samples: Iterable[Sample], net: Net) -> np.ndarray:
    """(n, 4, d) float32: each upright sample's orientation features after 0 to 3 quarter turns."""

    def compute() -> dict[str, np.ndarray]:
        looks = (net.look_turned(one.sketch) for one in progress(list(samples), path.stem))
        return {"turns": np.array([orientation_features(*look) for look in looks])}

    return _cached(path, compute)["turns"]


def _cached(path: Path, compute: Callable[[], dict[str, np.ndarray]]) -> dict[str, np.ndarray]:
    if not path.exists():
        arrays = compute()
        with atomic_path(path) as partial:
            np.savez(partial, **arrays)
    return dict(np.load(path))
