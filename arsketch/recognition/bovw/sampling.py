"""Step 2: where descriptors are taken, and how many are kept (section 3.2.2)."""

from dataclasses import dataclass

import numpy as np

from arsketch.recognition.bovw.step import PipelineStep, setting


@dataclass(frozen=True)
class Sampling(PipelineStep):
    role = "sampling"
    cap: int = setting(0, 0, 65_536)  # 0 keeps all

    def centers(self, lines: np.ndarray, patch: int) -> np.ndarray:
        """(n, 2) int x, y, row by row."""
        raise NotImplementedError

    def kept(self, count: int) -> np.ndarray | slice:
        """Which of `count` descriptors stay: drawn at random, but always the same for one sketch."""
        if not 0 < self.cap < count:
            return slice(None)
        return np.sort(np.random.default_rng(count).choice(count, self.cap, replace=False))


@dataclass(frozen=True)
class Grid(Sampling, name="grid"):
    step: int = setting(4, 1, 256)

    def centers(self, lines: np.ndarray, patch: int) -> np.ndarray:
        along = np.arange(0, len(lines) - patch + 1, self.step) + patch // 2
        return np.c_[np.tile(along, len(along)), np.repeat(along, len(along))]


class Points(Sampling, name="point"):
    def centers(self, lines: np.ndarray, patch: int) -> np.ndarray:
        return np.c_[np.divmod(np.flatnonzero(lines > 0), len(lines))[::-1]]
