"""Scales scores so that their softmax is an honest probability."""

from collections.abc import Sequence

import numpy as np


def fit_sharpness(scores: Sequence[np.ndarray], targets: np.ndarray) -> np.ndarray:
    """One factor for each (n, categories) table, such that their weighted sum best predicts unseen `targets`."""
    from scipy.optimize import minimize
    from scipy.special import log_softmax

    tables = np.array(scores, float)
    doubt = 1 / (len(targets) + 2)  # as Platt does, so that a faultless small sample does not give certainty

    def loss(factors: np.ndarray) -> float:
        logs = log_softmax(np.tensordot(factors, tables, 1), axis=1)
        return -(1 - doubt) * logs[np.arange(len(targets)), targets].mean() - doubt * logs.mean()

    return minimize(loss, np.ones(len(tables)), bounds=[(0, 1000)] * len(tables)).x
