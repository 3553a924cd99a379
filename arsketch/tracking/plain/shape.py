"""Decides a page's shape: which paper it is, and whether it is curled.

One view often cannot tell proportions from the focal length, nor a slight curl from small errors of the edges. Most
pages are A4 or Letter, and flat, so the likeliest shape is assumed in each fit, while the estimate that may overturn it
is kept free of that assumption.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from arsketch.geometry import Camera
from arsketch.sheet.layout import PAPERS_MM
from arsketch.tracking.plain.outlines import Outline
from arsketch.tracking.prior import Prior, solve
from arsketch.tracking.state import CURL, SLOW_PARAMS, STATE_SIZE, STRETCH

_NOMINAL_AREA_MM2 = math.prod(PAPERS_MM["a4"])
_SQUARE_MM = (math.sqrt(_NOMINAL_AREA_MM2),) * 2
_PRIOR_SHARES = {PAPERS_MM["a4"]: 0.27, PAPERS_MM["letter"]: 0.14, _SQUARE_MM: 0.04}  # of each orientation
_OTHER_DENSITY = 0.25  # of all other papers, for each unit of `STRETCH`
_MIN_SIGMA = 0.004  # paper is never quite flat, nor cut quite true
_HYSTERESIS = 8.0
_ASSUMED_INFORMATION = 1e8
_FLAT_SIGMA_MM = 0.3
_DOUBTFUL_CURL_MM = 1.3  # errors of the edges can make a flat page look this curled
_ONLY_STRETCH = np.eye(STATE_SIZE)[STRETCH]
_ONLY_CURL = np.eye(STATE_SIZE)[CURL].sum(axis=0)
# The rest of the curl is a bowl, which looks like lens distortion, and which paper cannot be on its own.
_BEND = np.array([(1, 0, -1), (0, 1, 0)]) @ np.eye(STATE_SIZE)[CURL]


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


@dataclass(frozen=True)
class Shape:
    """A Gaussian prior on the `STRETCH` and `CURL`, which can be added to a fit and taken out again."""

    proportions: Proportions
    curl_sigma_mm: float = _FLAT_SIGMA_MM

    @cached_property
    def _mean(self) -> np.ndarray:
        return self.proportions.stretch * _ONLY_STRETCH

    @cached_property
    def _information(self) -> np.ndarray:
        return np.diag(_ASSUMED_INFORMATION * _ONLY_STRETCH + _ONLY_CURL / self.curl_sigma_mm**2)

    def assumed_in(self, prior: Prior) -> Prior:
        added = self._information[SLOW_PARAMS, SLOW_PARAMS]
        information, mean = prior.slow_information + added, prior.mean.copy()
        mean[SLOW_PARAMS] += solve(information, added @ (self._mean - mean)[SLOW_PARAMS])
        return replace(prior, mean=mean, slow_information=information)

    def removed_from(self, state: np.ndarray, information: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The state and information that a fit would have had without this assumption."""
        free = information - self._information
        return state + solve(free, self._information @ (state - self._mean)), free


def likeliest_shape(
    first_size_mm: np.ndarray, state: np.ndarray, information: np.ndarray, held: Proportions | None = None
) -> Shape:
    """From a fit that assumed none. The prior on the curl is heavy-tailed: tight, unless the page is clearly bent."""
    bend = _BEND @ state
    bend_mm = math.sqrt(max(bend @ bend - np.vdot(_BEND.T, solve(information, _BEND.T)), 0))  # less its noise
    sigma = _FLAT_SIGMA_MM * (1 + min(bend_mm / _DOUBTFUL_CURL_MM, 2) ** 6)
    pull = _ONLY_CURL / sigma**2
    information = information + np.diag(pull)
    state = state - solve(information, pull * state)
    return Shape(_likeliest_proportions(first_size_mm, state, information, held), sigma)


def _likeliest_proportions(
    first_size_mm: np.ndarray, state: np.ndarray, information: np.ndarray, held: Proportions | None
) -> Proportions:
    """Those `held` so far are kept until others are clearly better."""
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
