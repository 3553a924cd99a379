"""What the frozen image-text model sees in each sketch, computed once."""

from functools import cache
from pathlib import Path

import numpy as np

from arsketch.io.console import progress
from arsketch.labels import TU_BERLIN_LABELS
from arsketch.recognition.siglip import Siglip
from training.data import Split, save_array

CHUNK = 250
BATCH = 10


@cache
def _model() -> Siglip:
    return Siglip("bfloat16")


def label_embeddings(work: Path) -> np.ndarray:
    """(250, 768) float32"""
    path = work / "siglip" / "labels.npy"
    if not path.exists():
        save_array(_model().read(TU_BERLIN_LABELS), path)
    return np.load(path)


def features(split: Split, name: str, work: Path, every: int = 1) -> tuple[np.ndarray, list[np.ndarray]]:
    """For every `every`th sketch: (n, 768) float32 embeddings, and each one's (196, 768) float16 patches."""
    embeddings, patches = [], []
    indices = range(0, len(split), every)
    for start in progress(range(0, len(indices), CHUNK), f"SigLIP on {name}"):
        embeddings_file, patches_file = (
            work / "siglip" / f"{name}-{start}-{part}.npy" for part in ("embeddings", "patches")
        )
        if not embeddings_file.exists():
            pictures = [split.sketch(index).picture for index in indices[start : start + CHUNK]]
            seen = [_model().see(pictures[first : first + BATCH]) for first in range(0, len(pictures), BATCH)]
            save_array(np.concatenate([batch[1] for batch in seen]).astype(np.float16), patches_file)
            save_array(np.concatenate([batch[0] for batch in seen]), embeddings_file)
        embeddings.append(np.load(embeddings_file))
        patches.extend(np.load(patches_file, mmap_mode="r"))
    return np.concatenate(embeddings), patches
