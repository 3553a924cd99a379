"""Step 4: each descriptor as a mix of words."""

from dataclasses import dataclass

import numpy as np
import spams
from scipy import sparse


@dataclass(frozen=True)
class Lasso:
    """Positive sparse codes by SPAMS."""

    sparsity: float = 0.2

    def transform(self, descriptors: np.ndarray, words: np.ndarray) -> sparse.csr_array:
        """From (n, d) descriptors and (k, d) words, both float32: (n, k) codes."""
        signals, dictionary = np.asfortranarray(descriptors.T), np.asfortranarray(words.T)
        return sparse.csr_array(spams.lasso(signals, D=dictionary, lambda1=self.sparsity, pos=True, numThreads=1).T)
