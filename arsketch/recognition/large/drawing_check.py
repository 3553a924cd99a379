"""Tells a drawing on paper from print, screens, photographs and things that lie about, by SigLIP's texts alone."""

from functools import cache

import numpy as np
from scipy.special import logsumexp

from arsketch.io.archives import open_archive
from arsketch.io.files import ASSETS, REINSTALL
from arsketch.recognition.large.encoder import shipped_encoder

FILE, KIND, VERSION = "captions.npz", "captions", 1
LOGIT_SCALE = 112  # by which SigLIP multiplies its cosines


def drawing_log_odds(picture: np.ndarray) -> float:
    """How much better an (h, w, 3) uint8 RGB picture fits the captions of drawings than those of other things."""
    embedding = shipped_encoder().encode(picture)[0]
    drawings, others = (logsumexp(LOGIT_SCALE * (captions @ embedding)) for captions in _captions())
    return float(drawings - others)


@cache
def _captions() -> tuple[np.ndarray, np.ndarray]:
    """Two (n, 768) float16 arrays of unit embeddings. training/captions.py has their sentences."""
    with open_archive(ASSETS / FILE, KIND, VERSION, REINSTALL) as (_, arrays):
        return arrays["drawings"], arrays["others"]
