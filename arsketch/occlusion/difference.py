"""How far a picture is from a reference, in ways that a change of light cannot explain.

Both are compared as features: (h, w, 3) uint8 logarithms of lightness, red over blue, and green over both, relative
to the paper's white. Exposure and white balance cancel, and a shadow moves little but the lightness.
"""

from dataclasses import dataclass

import cv2
import numpy as np

UNIT = 64  # feature levels for a factor of e
BARE_PAPER = (205, 128, 128)
BARE = (BARE_PAPER[0] - 0.7 * UNIT, 120, 120), (255, 136, 136)  # its range, in light or shade
THRESHOLD = 32  # a score above this is no longer the background
DEEPEST_SHADOW = 1.0 * UNIT  # leaves a third of the paper's pixel value, or a tenth of its light
MIN_TINT = 0.1 * UNIT  # the fairest skin has three times as much
PALE_TINT = 0.05 * UNIT  # enough for what is attached to a hand, such as its nails
# A shadow has the colour of the light that is left, so the deeper it is, the more tint it may have. That light is
# often the sky's, and skin is never blue.
WARM_SHADOW_TINT, COOL_SHADOW_TINT = 0.25, 0.65

_BLACK_LEVEL = 0.08  # keeps the noise of dark pixels from becoming tint
_FEATURES_FROM_LOGS = np.array([[1 / 3, 1 / 3, 1 / 3, 0], [-1, 0, 1, 128], [-0.5, 1, -0.5, 128]], np.float32)
_LEVELS = np.arange(256, dtype=np.float32)[:, None, None]


@dataclass(frozen=True)
class Limits:
    """The change of lightness and of tint, in feature levels, from which a pixel shows something else."""

    lightness: float = DEEPEST_SHADOW
    tint: float = MIN_TINT


class Exposure:
    """The paper's white in one frame, from (n, 3) uint8 BGR samples of the sheet, of which most may be covered."""

    def __init__(self, samples: np.ndarray) -> None:
        blue, green, red = samples.T
        order = np.argsort(np.minimum(np.minimum(blue, green), red), kind="stable")
        whitest = samples[order[len(order) * 7 // 10 : len(order) * 19 // 20 + 1]].astype(np.float32)
        self.white = np.maximum(cv2.mean(whitest[None])[:3], 8).astype(np.float32)
        self.tint_noise = float(UNIT * (whitest @ (np.array([-1, 0, 1], np.float32) / self.white)).std())
        self.clipped = bool(self.white.max() > 250)  # then a shadow shows a colour that the paper does not
        self._logs = cv2.convertScaleAbs(np.log(_LEVELS / self.white + _BLACK_LEVEL), alpha=UNIT, beta=200)

    def features(self, picture: np.ndarray) -> np.ndarray:
        """picture: (h, w, 3) uint8 BGR"""
        return cv2.transform(cv2.LUT(picture, self._logs), _FEATURES_FROM_LOGS)

    def lightness(self, picture: np.ndarray) -> np.ndarray:
        """Much like the first feature alone, and far quicker."""
        return cv2.LUT(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), self._logs[..., 1].copy())


class Difference:
    """How far features lie outside the range from `low` to `high`, as (h, w) uint8 planes."""

    def __init__(self, features: np.ndarray, low: np.ndarray, high: np.ndarray) -> None:
        self.darker, self.bluer, pinker = cv2.split(cv2.subtract(low, features))
        self.lighter, redder, greener = cv2.split(cv2.subtract(features, high))
        self.lightness = cv2.max(self.darker, self.lighter)
        self.other_tint = cv2.add(redder, cv2.max(pinker, greener))

    def score(self, limits: Limits) -> np.ndarray:
        """(h, w) uint8, to compare with `THRESHOLD`."""
        gain = THRESHOLD / limits.tint
        warm = cv2.addWeighted(self.other_tint, gain, self.lightness, -gain * WARM_SHADOW_TINT, 0)
        cool = cv2.addWeighted(self.bluer, gain, self.lightness, -gain * COOL_SHADOW_TINT, 0)
        return cv2.max(cv2.add(warm, cool), cv2.convertScaleAbs(self.lightness, alpha=THRESHOLD / limits.lightness))


def similar(features: np.ndarray, color: np.ndarray) -> np.ndarray:
    """Where the features are close to a hand's, and closer to them than to paper in a shadow."""
    tint = np.abs(color[1:] - BARE_PAPER[1:]).max()
    lightness, spread = (0.7 * UNIT, 0.45 * tint) if tint > 2 * PALE_TINT else (0.25 * UNIT, PALE_TINT)
    reach = np.array([lightness, spread, max(spread / 2, PALE_TINT)])
    highest = color + reach
    if tint <= 2 * PALE_TINT:
        highest[0] = min(highest[0], BARE_PAPER[0] - 0.08 * UNIT)
    return cv2.inRange(features, tuple(color - reach), tuple(highest))


def as_dark_as(difference: Difference, features: np.ndarray, color: np.ndarray) -> np.ndarray:
    """Where it has darkened most of the way to a hand's lightness: dark skin has the tint of a shadow on wood."""
    left = cv2.subtract(cv2.extractChannel(features, 0), float(color[0]))  # type: ignore[call-overload]
    return cv2.compare(difference.darker, cv2.max(left, 0.35 * UNIT), cv2.CMP_GT)  # type: ignore[call-overload]
