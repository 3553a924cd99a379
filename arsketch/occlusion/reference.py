"""How the page and the desk round it look with no hand over them. Masks are uint8, 0 or 255."""

from collections.abc import Iterable

import cv2
import numpy as np

from arsketch.drawing import Drawing
from arsketch.occlusion.difference import BARE_PAPER, UNIT
from arsketch.occlusion.expected import expect
from arsketch.occlusion.page_map import PageMap
from arsketch.occlusion.warp import CELLS, window

_PRINTED_TINT = (0, 0.2 * UNIT, 0.2 * UNIT, 0)
_SLACK = (np.abs(np.arange(256)[:, None, None] - BARE_PAPER) * (0, 0.2, 0.2)).astype(np.uint8)


def smoothed(features: np.ndarray) -> np.ndarray:
    """At about a pixel to the millimetre: without the grain of crayon, wood and noise."""
    return cv2.blur(features, (5, 5))


class Reference:
    """Each pixel of the map has the range of the features next to it, which allows for noise and tracking jitter.
    `smooth` is the narrower range of the `smoothed` features.

    It starts as a blank page with only the known drawings, so a hand that is there from the start is found too.
    """

    def __init__(self, page: PageMap, drawings: Iterable[Drawing]) -> None:
        self._page = page
        self.low, self.high = (end.copy() for end in page.blank)
        printed = page.blank[0][..., 0] < page.blank[1][..., 0]  # the tint of black is mostly noise
        cv2.subtract(self.low, _PRINTED_TINT, self.low, printed.view(np.uint8))
        cv2.add(self.high, _PRINTED_TINT, self.high, printed.view(np.uint8))
        for expected in map(expect, drawings):
            part, inked = window(expected.box), expected.ink > 0
            self.low[part][inked], self.high[part][inked] = expected.low[inked], expected.high[inked]
        self.smooth = self.low.copy(), self.high.copy()
        self.coarse = self._coarse()

    def learn(self, features: np.ndarray, cells: np.ndarray, tint_noise: float) -> None:
        """Take over the map's features in a mask of coarse cells."""
        low, high = cv2.erode(features, None), cv2.dilate(features, None)
        # Crayon is a blend of wax and paper, whose tint changes more than others' in a shadow or a glare.
        slack = cv2.copyTo(cv2.LUT(features, _SLACK), self._page.paper)
        # The darker a pixel, the noisier its tint.
        noise = tint_noise * np.expm1((BARE_PAPER[0] - np.arange(256)).clip(0, 2 * UNIT) / UNIT)
        noisy = cv2.LUT(cv2.blur(cv2.extractChannel(features, 0), (3, 3)), noise.clip(0, 255).astype(np.uint8))
        slack = cv2.add(slack, cv2.merge([np.zeros_like(noisy), noisy, noisy]))
        where = cv2.resize(cells, self._page.paper.shape[::-1], interpolation=cv2.INTER_NEAREST)
        cv2.copyTo(cv2.subtract(low, slack), where, self.low)
        cv2.copyTo(cv2.add(high, slack), where, self.high)
        blurred = smoothed(features)
        cv2.copyTo(cv2.erode(blurred, None), where, self.smooth[0])
        cv2.copyTo(cv2.dilate(blurred, None), where, self.smooth[1])
        self.coarse = self._coarse()

    def relight_desk(self, features: np.ndarray, seen: np.ndarray) -> None:
        """Follow a change of light that overexposed paper does not show. The arguments are on the coarse map."""
        cells = self._page.desk_samples[seen.take(self._page.desk_samples) > 0]
        now, low, high = (one.reshape(-1, 3).take(cells, axis=0).astype(np.int16) for one in (features, *self.coarse))
        changes = (now - (low + high) // 2)[high[:, 0] - low[:, 0] < UNIT]
        if len(changes) < 30:
            return
        change = np.sort(changes, axis=0)[len(changes) // 2]
        if (np.abs(change) > (5, 1, 1)).any():
            for end in (self.low, self.high, *self.smooth):
                cv2.add(end, (*change.tolist(), 0), end, self._page.beyond_paper)
            self.coarse = self._coarse()

    def guess_desk(self, samples: np.ndarray) -> None:
        """Take the desk under an arm to be like the rest, of which these are (n, 3) features."""
        if len(samples):
            ends = np.percentile(samples, (2, 98), axis=0).round()
            for end, value in zip((self.low, self.high, *self.smooth), [*ends, *ends], strict=True):
                end[self._page.beyond_paper > 0] = value

    def _coarse(self) -> tuple[np.ndarray, ...]:
        size = self._page.paper[CELLS].shape[::-1]
        return tuple(cv2.resize(end, size, interpolation=cv2.INTER_LINEAR) for end in (self.low, self.high))
