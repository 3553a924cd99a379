"""Step 3: the visual words."""

from dataclasses import dataclass

import numpy as np
import spams


@dataclass(frozen=True)
class Odl:
    """Online dictionary learning (Mairal et al.) by SPAMS, with positive words and codes."""

    words: int = 500
    sparsity: float = 0.2
    iterations: int = 1000
    samples: int = 1_000_000

    def learn(self, descriptors: np.ndarray) -> np.ndarray:
        """From (n, d) float32 descriptors in random order: (words, d) float32 unit words."""
        dictionary = spams.trainDL(
            np.asfortranarray(descriptors.T),
            D=np.asfortranarray(descriptors[: self.words].T),
            lambda1=self.sparsity,
            iter=self.iterations,
            batchsize=512,
            posAlpha=True,
            posD=True,
            verbose=False,
            numThreads=1,
        ).T
        return dictionary / np.maximum(np.linalg.norm(dictionary, axis=1, keepdims=True), 1e-12)
