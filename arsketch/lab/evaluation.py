"""How often a recogniser is right."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from arsketch.labels import label_key
from arsketch.recognition import Recognition

CALIBRATION_BINS = 10


@dataclass(frozen=True)
class Accuracy:
    """Shares of all `count` drawings, but for `right_when_ok`, a share of those called `ok`.

    `calibration_error` is the mean gap between the top guess's probability and how often such guesses are right.
    """

    count: int
    top1: float
    top5: float
    ok: float
    right_when_ok: float
    calibration_error: float

    def __str__(self) -> str:
        return (
            f"{self.count} drawings: top-1 {self.top1:.1%}, top-5 {self.top5:.1%}; ok on {self.ok:.1%}, and right on "
            f"{self.right_when_ok:.1%} of those; calibration error {self.calibration_error:.1%}"
        )


def accuracy(answers: Iterable[tuple[Recognition, str]]) -> Accuracy:
    """From each answer and the true label. A blank answer counts as wrong."""
    rows = []
    for answer, label in answers:
        hits = [label_key(guess.label) == label_key(label) for guess in answer.guesses]
        belief = answer.guesses[0].probability if answer.guesses else 0
        rows.append((any(hits[:1]), any(hits[:5]), answer.status == "ok", belief))
    right, in_five, ok, beliefs = np.array(rows, float).reshape(-1, 4).T
    gaps = np.bincount(np.minimum(beliefs * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int), beliefs - right)
    shares = np.array([right.sum(), in_five.sum(), ok.sum(), np.abs(gaps).sum()]) / max(len(rows), 1)
    top1, top5, ok_share, error = shares.tolist()
    return Accuracy(len(rows), top1, top5, ok_share, float(right @ ok / max(ok.sum(), 1)), error)
