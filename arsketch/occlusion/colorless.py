"""Finds white and grey gloves, sleeves and pens, which have the colour of paper or of a shadow on it.

Print and ink keep their contrast in a shadow, and lose it under a thing. So a patch of new edges is a thing if the
known lines in it have vanished. Planes and masks are uint8, in the `PageMap.box`; edges are steps of log lightness.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.drawing import Drawing
from arsketch.drawing.imageops import filled
from arsketch.occlusion.difference import BARE_PAPER, DEEPEST_SHADOW, UNIT, Exposure
from arsketch.occlusion.expected import expect
from arsketch.occlusion.masks import above, closed, opened, square
from arsketch.occlusion.page_map import PageMap
from arsketch.occlusion.warp import CELL_MM, CELLS, Box, Warp, window

LEARN_S = 0.5  # how often to renew the reference
UNSURE_S = 3.0  # new edges are not learned for this long, since they may yet come to cover a line
CLEAR_EDGE, NEW_EDGE, FAINT_EDGE = 0.06 * UNIT, 0.025 * UNIT, 0.006 * UNIT  # above the noise
GONE, KEPT = 0.32, 0.6  # the share of a line's contrast that is left
SHARP = 1.45  # the same for most lines of a sharp picture; it is above 1 since the strongest edge nearby counts
MIN_GONE_MM2, MIN_NEW_MM2, MIN_PEN_MM2, MIN_GLOVE_MM2 = 40, 100, 250, 900
FINGER_MM, PALM_MM = 21, 45  # the widest gap between the edges of each
GREY = 0.25 * UNIT  # a thing that is this much darker than the paper is outlined by its lightness
DARK_PEN, PEN_EDGE, WIDEST_PEN_MM = 0.4 * UNIT, 0.25 * UNIT, 15

COLORLESS = (BARE_PAPER[0] - 1.1 * DEEPEST_SHADOW, 117, 120), (255, 139, 136)


@dataclass(frozen=True)
class _View:
    """`paper` is the lightness without thin lines, and `edges` are less their `noise`."""

    paper: np.ndarray
    edges: np.ndarray
    noise: float
    seen: np.ndarray
    colorless: np.ndarray

    @classmethod
    def of(cls, frame: np.ndarray, warp: Warp, exposure: Exposure, box: Box) -> "_View":
        lookup = warp.to_map(box=box)
        picture = cv2.remap(frame, lookup, None, cv2.INTER_LINEAR)
        lightness = cv2.GaussianBlur(exposure.lightness(picture), (3, 3), 0)
        edges = cv2.morphologyEx(lightness, cv2.MORPH_GRADIENT, square(3))
        noise = float(np.median(edges[::8, ::8]))
        seen = cv2.erode(warp.sees(lookup[CELLS]), None)
        colorless = cv2.inRange(exposure.features(picture[CELLS]), *COLORLESS) & seen
        return cls(closed(lightness, 5), cv2.subtract(edges, noise), noise, _enlarged(seen), _enlarged(colorless))


class ColorlessDetector:
    """`mask` is where the things are, on the whole map, or None if there are none."""

    def __init__(self, page: PageMap) -> None:
        self._page, self._box = page, window(page.box)
        self._box_cells = tuple(slice(side.start // CELL_MM, side.stop // CELL_MM) for side in self._box)
        self.mask: np.ndarray | None = None
        self._drawings: Sequence[Drawing] = ()
        self._lines = self._page.lines[self._box].copy()
        self._reference: _View | None = None
        self._age_s = np.zeros(self._lines.shape, np.float32)  # how long there have been new edges near each pixel
        self.time = self._learned_at = -np.inf

    def know(self, drawings: Sequence[Drawing]) -> None:
        """Only print and these drawings' lines count, since any other edge may be that of a shadow or a hand."""
        if drawings != self._drawings:
            lines = self._page.lines.copy()
            for expected in map(expect, drawings):
                lines[window(expected.box)] |= above(cv2.subtract(expected.high, expected.low)[..., 0], 0.3 * UNIT)
            self._drawings, self._lines = drawings, lines[self._box].copy()

    def update(self, frame: np.ndarray, warp: Warp, exposure: Exposure, hands: np.ndarray, time: float) -> None:
        """`hands` is what is known of them, on the coarse map."""
        view = _View.of(frame, warp, exposure, self._page.box)
        elapsed_s, self.time = min(time - self.time, LEARN_S), time
        reference = self._reference = self._reference or view
        hands = _enlarged(hands[self._box_cells])
        change = _Change(view, reference, self._lines)
        self.mask = None
        if things := change.things(hands):
            self.mask = np.zeros_like(self._page.paper)
            self.mask[self._box] = np.bitwise_or.reduce(things)
        unsure = cv2.dilate(change.new | change.gone, square(FINGER_MM))
        self._age_s = cv2.copyTo(self._age_s + elapsed_s, unsure)
        if time - self._learned_at >= LEARN_S:
            self._learned_at = time
            free = view.seen & ~cv2.dilate(hands, square(FINGER_MM)) & ~(unsure * (self._age_s < UNSURE_S))
            for plane in ("paper", "edges", "seen"):
                cv2.copyTo(getattr(view, plane), free, getattr(reference, plane))


class _Change:
    """Masks of the known lines that are `gone` and `kept`, and of the `new` edges."""

    def __init__(self, view: _View, reference: _View, lines: np.ndarray) -> None:
        self._view, self._reference = view, reference
        clear = above(reference.edges, CLEAR_EDGE + view.noise) & view.seen & reference.seen
        lines = lines & clear
        near = cv2.dilate(view.edges, None)  # allows for tracking jitter
        # Blur and overexposure weaken every line alike.
        sampled = lines[CELLS] > 0
        left = np.sort(near[CELLS][sampled] / reference.edges[CELLS][sampled])
        usual = min(left[len(left) * 7 // 10], SHARP) if len(left) else 1
        self._blurred = usual < SHARP

        def stronger_than(share: float) -> np.ndarray:
            return cv2.compare(near, cv2.convertScaleAbs(reference.edges, alpha=share * usual), cv2.CMP_GE)

        self._vanished = opened(clear & view.colorless & ~stronger_than(GONE), 2)
        self.gone = self._vanished & lines
        self.kept = lines & stronger_than(KEPT) & above(reference.edges, 2 * CLEAR_EDGE + view.noise)
        self._usable = cv2.erode(view.colorless, square(5)) & reference.seen
        old = cv2.convertScaleAbs(cv2.dilate(reference.edges, square(5)), alpha=1.35 * max(usual, 1.1))
        self._excess = cv2.subtract(view.edges, old) & self._usable
        self.new = opened(above(self._excess, NEW_EDGE + 0.7 * view.noise), 2)
        self._darker = cv2.subtract(reference.paper, view.paper) & view.colorless

    def things(self, hands: np.ndarray) -> list[np.ndarray]:
        """A mask of each."""
        dark = opened(above(self._darker, DARK_PEN), 4)
        if cv2.countNonZero(self.gone) < MIN_GONE_MM2 and cv2.countNonZero(dark) < MIN_PEN_MM2:
            return []
        grey = above(self._darker, GREY)
        joined = closed(self.new | self.gone | (grey & self._usable), FINGER_MM)
        patches = opened(filled(joined > 0) * np.uint8(255), 5)
        count, labels = cv2.connectedComponents(patches, ltype=cv2.CV_16U)

        def area_mm2(mask: np.ndarray) -> np.ndarray:
            return np.bincount(labels[mask > 0], minlength=count)

        # Glare wipes lines out too, and leaves only the paper's white. Near a known hand, a glove is more likely.
        washed_out = cv2.inRange(self._view.paper, BARE_PAPER[0] - 2, BARE_PAPER[0] + 2)  # type: ignore[call-overload]
        washed_out &= ~cv2.dilate(hands, square(2 * PALM_MM + 1))
        gone, kept, pen = area_mm2(self.gone & ~washed_out), area_mm2(self.kept), area_mm2(dark)
        covering = (gone > MIN_GONE_MM2) & (gone > (2 if self._blurred else 0.9) * kept)
        # A pen may cover no line, but no shadow is that slim, dark and sharp.
        slim = area_mm2(cv2.erode(grey, square(WIDEST_PEN_MM))) < 0.02 * pen
        pens = (pen > MIN_PEN_MM2) & slim & (area_mm2(above(self._excess, PEN_EDGE)) > 0.1 * pen)
        found = np.flatnonzero(((covering | pens) & (area_mm2(self.new) > MIN_NEW_MM2))[1:]) + 1
        white, things = np.zeros_like(patches), []
        for label in found.tolist():
            patch = cv2.compare(labels, label, cv2.CMP_EQ)
            level = np.percentile(self._darker[CELLS][patch[CELLS] > 0], 75)
            if level > 1.4 * GREY:
                things.append(patch & closed(above(self._darker, 0.4 * level) | self.gone, 3))
            else:
                white |= patch
        colored = hands & ~self._view.colorless
        if cv2.countNonZero(white & ~cv2.dilate(colored, square(FINGER_MM))) > MIN_GLOVE_MM2:  # not a hand's nails
            things.append(self._whole(white, colored))
        return things

    def _whole(self, white: np.ndarray, colored: np.ndarray) -> np.ndarray:
        """A white glove shows little but its creases, so the fainter edges near those count, and all between them."""
        sums = cv2.boxFilter(self._excess, -1, (5, 5), normalize=False)
        faint = above(sums, 25 * (FAINT_EDGE + 0.25 * self._view.noise))
        lighter = above(cv2.subtract(self._view.paper, self._reference.paper), GREY) & self._usable  # over colouring
        faint &= ~cv2.dilate(colored, square(FINGER_MM))  # the edge of a hand's shadow
        parts = white | ((faint | lighter | self._vanished | colored) & cv2.dilate(white, square(2 * PALM_MM + 1)))
        # Closing with a disc this wide is quickest through distances.
        grown = cv2.compare(cv2.distanceTransform(~parts, cv2.DIST_L2, 3), PALM_MM / 2, cv2.CMP_LE)
        depth = cv2.distanceTransform(filled(grown > 0).view(np.uint8), cv2.DIST_L2, 3)
        whole = cv2.compare(depth, PALM_MM / 2, cv2.CMP_GT)
        return whole & cv2.dilate(self._view.colorless, None)


def _enlarged(cells: np.ndarray) -> np.ndarray:
    return cv2.resize(cells, None, fx=CELL_MM, fy=CELL_MM, interpolation=cv2.INTER_NEAREST)
