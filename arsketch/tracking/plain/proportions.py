"""Decides which paper a page is, from an estimate of its proportions that sharpens as it tilts and turns.

One view often cannot tell proportions from the focal length. Most pages are A4 or Letter, so the likeliest paper is
assumed in each fit, while the estimate that may overturn it is kept free of that assumption.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from arsketch.geometry import Camera
from arsketch.sheet.layout import PAPERS_MM
from arsketch.tracking.plain.outlines import Outline
from arsketch.tracking.prior import Prior, solve
from arsketch.tracking.state import SLOW_PARAMS, STATE_SIZE, STRETCH

_NOMINAL_AREA_MM2 = math.prod(PAPERS_MM["a4"])
_SQUARE_MM = (math.sqrt(_NOMINAL_AREA_MM2),) * 2
_PRIOR_SHARES = {PAPERS_MM["a4"]: 0.27, PAPERS_MM["letter"]: 0.14, _SQUARE_MM: 0.04}  # of each orientation
_OTHER_DENSITY = 0.25  # of all other papers, for each unit of `STRETCH`
_MIN_SIGMA = 0.004  # paper is never quite flat, nor cut quite true
_HYSTERESIS = 8.0
_ASSUMED_INFORMATION = 1e8
_ONLY_STRETCH = np.eye(STATE_SIZE)[STRETCH]


def nominal_size(aspect: float) -> np.ndarray:
    """(2,) float millimetres with this ratio of width to height, and the area of A4."""
    return np.sqrt(_NOMINAL_AREA_MM2 * np.array([aspect, 1 / aspect]))


def page_size(outline: Outline, camera: Camera) -> np.ndarray:
    """(2,) float nominal millimetres, if the camera is right."""
    width, height = np.linalg.norm(outline.axes(camera), axis=1)
    return nominal_size(width / height)


@dataclass(frozen=True)
class Proportions:
    size_mm: tuple[float, float]
    stretch: float  # that gives the page these proportions
    is_standard: bool = False

    @classmethod
    def of(cls, size_mm: np.ndarray) -> "Proportions":
        """Those of the page's first outline, unstretched."""
        return cls((float(size_mm[0]), float(size_mm[1])), 0)

    @property
    def scale(self) -> float:
        """The millimetres of `size_mm` in one of the state's, in which every page has the area of A4."""
        return math.sqrt(math.prod(self.size_mm) / _NOMINAL_AREA_MM2)

    def assumed_in(self, prior: Prior) -> Prior:
        only = _ONLY_STRETCH[SLOW_PARAMS]
        information = prior.slow_information + _ASSUMED_INFORMATION * np.outer(only, only)
        mean = prior.mean.copy()
        mean[SLOW_PARAMS] += solve(information, only) * _ASSUMED_INFORMATION * (self.stretch - mean[STRETCH])
        return replace(prior, mean=mean, slow_information=information)

    def removed_from(self, state: np.ndarray, information: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The state and information that a fit would have had without this assumption."""
        free = information - _ASSUMED_INFORMATION * np.outer(_ONLY_STRETCH, _ONLY_STRETCH)
        return state + solve(free, _ONLY_STRETCH) * _ASSUMED_INFORMATION * (state[STRETCH] - self.stretch), free


def likeliest_proportions(
    first_size_mm: np.ndarray, state: np.ndarray, information: np.ndarray, held: Proportions | None = None
) -> Proportions:
    """From a fit that assumed none. Those `held` so far are kept until others are clearly better."""
    aspect, estimate = first_size_mm[0] / first_size_mm[1], min(max(state[STRETCH], -0.5), 0.5)
    sigma = math.sqrt(max(solve(information, _ONLY_STRETCH)[STRETCH], 0) + _MIN_SIGMA**2)

    def density(stretch: float) -> float:
        return math.exp(-(((stretch - estimate) / sigma) ** 2) / 2) / (sigma * math.sqrt(math.tau))

    width, height = nominal_size(aspect * math.exp(2 * estimate)).tolist()
    odds = {Proportions((width, height), estimate): _OTHER_DENSITY}
    for paper, share in _PRIOR_SHARES.items():
        for size in (paper, paper[::-1]):
            stretch = math.log(size[0] / size[1] / aspect) / 2
            odds[Proportions(size, stretch, is_standard=True)] = share * density(stretch)
    if held and held.is_standard:
        odds[held] *= _HYSTERESIS
    elif held:
        odds[held] = 2 * _OTHER_DENSITY * density(held.stretch) / density(estimate)
    return max(odds, key=lambda one: odds[one])
