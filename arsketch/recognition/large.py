"""The most accurate recogniser: an image-text model, a trained head on it, and `net`, added up."""

from collections.abc import Sequence

import numpy as np
from scipy.special import logsumexp

from arsketch.drawing import Sketch
from arsketch.errors import ArsketchError
from arsketch.io.archives import open_archive
from arsketch.io.console import progress
from arsketch.io.files import ASSETS, REINSTALL
from arsketch.labels import TU_BERLIN_LABELS, label_key
from arsketch.recognition.net import Net
from arsketch.recognition.siglip import Siglip

KIND, VERSION = "large head", 1
WORDS_SHARPNESS = 117.3  # the model's own scale from likeness to score
MAX_WORDS = 2000


class Large:
    labels = TU_BERLIN_LABELS

    def __init__(self, net: Net) -> None:
        self._net, self._siglip = net, Siglip()

        import torch

        from arsketch.recognition.head import Head

        self._head = Head().eval().requires_grad_(False)
        with open_archive(ASSETS / "large.npz", KIND, VERSION, REINSTALL) as (header, arrays):
            self._head.load_state_dict({name: torch.tensor(arrays[name]) for name in self._head.state_dict()})
            self._names, self._shares = arrays["names"], np.array(header["shares"])

    def look(self, sketch: Sketch) -> tuple[np.ndarray, np.ndarray]:
        import torch

        own, embedding = self._net.look(sketch)
        seen, patches = self._siglip.see([sketch.picture])
        head = self._head(torch.from_numpy(seen), torch.from_numpy(patches))[0].numpy()
        scores = self._shares @ np.array([head, self._names @ seen[0], own])
        # Taught categories are scored against `net`, so these scores are brought to its level.
        return scores - logsumexp(scores) + logsumexp(own), embedding


class AnyWords:
    """The image-text model alone, choosing among any names."""

    def __init__(self, words: Sequence[str]) -> None:
        self.labels = tuple({label_key(word): word for word in words}.values())
        if not 2 <= len(self.labels) <= MAX_WORDS:
            raise ArsketchError(f"--words needs 2 to {MAX_WORDS} different words, as in --words whale,unicorn.")
        self._siglip = Siglip()
        self._names = np.concatenate([self._siglip.read([word]) for word in progress(self.labels, "Reading the words")])

    def score(self, sketch: Sketch) -> np.ndarray:
        return WORDS_SHARPNESS * self._names @ self._siglip.see([sketch.picture])[0][0]
