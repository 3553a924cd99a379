"""SigLIP's embedding of each sketch, which `net` learns to predict. It is computed once."""

from pathlib import Path

import numpy as np
import torch
from transformers import SiglipVisionModel

from arsketch.geometry import unit_rows
from arsketch.io.console import progress
from arsketch.recognition.large.encoder import encoder_input
from training.data import Split, save_array

MODEL, REVISION = "google/siglip-base-patch16-224", "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed"
CHUNK = 250


def embeddings(split: Split, work: Path) -> np.ndarray:
    """(n, 768) float32 unit rows."""
    model = SiglipVisionModel.from_pretrained(MODEL, revision=REVISION, dtype=torch.bfloat16).requires_grad_(False)
    paths = {start: work / "siglip" / f"{start}.npy" for start in range(0, len(split), CHUNK)}
    for start, path in progress(paths.items(), "SigLIP"):
        if not path.exists():
            pictures = [split.sketch(index).picture for index in range(start, min(start + CHUNK, len(split)))]
            batches = torch.from_numpy(encoder_input(pictures)).bfloat16().split(10)
            save_array(torch.cat([model(pixel_values=batch).pooler_output for batch in batches]).float().numpy(), path)
    return unit_rows(np.concatenate([np.load(path) for path in paths.values()]))
