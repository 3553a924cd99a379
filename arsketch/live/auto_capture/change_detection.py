"""Low-resolution snapshots of the sheet, and their comparison: where the marks are, and whether a hand is in the way.

Masks are bool with a pixel to the millimetre. Marks are blurred before they are judged, so that a sheet that moves,
recedes or goes out of focus still shows the same ones.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from arsketch.drawing.clutter.pens import REACHING_IN, SUSPECTED, pens_among
from arsketch.drawing.comparison import SLACK_MM
from arsketch.drawing.imageops import black_hat, darkest_channel, dilate_square, on_border, open_square
from arsketch.drawing.lowres import lowres_window, rectify_lowres
from arsketch.drawing.rectify import Window
from arsketch.geometry import Sighting
from arsketch.occlusion.sheet_masks import colors_and_hands

FAINTEST_MARK = 0.035  # share of the paper's light that a blurred line takes
FAINTEST_TRACE, TRACE_SHARE = 0.015, 0.25  # the darkness that a mark keeps in a worse light
NEW_STROKE_MM2 = 30  # about a centimetre of blurred line
NEW_COLOR_MM2 = 200
SMALLEST_THING_MM2 = 5 * NEW_STROKE_MM2
GRIP_MM, PLAIN_GRIP_MM = 16, 48  # fingers that hold the page may reach this far into its drawing area
MIN_PEN_MM = 7  # blurring adds a millimetre on each side

_INSET_MM = 3
_MAPS = ("lines", "colors", "trace", "nearby", "hidden", "pens")


@dataclass(frozen=True, eq=False)
class InkSnapshot:
    """`lines` and `colors` are what is surely drawn.

    `trace` is (h, w) float32: how dark another snapshot must be nearby to show the same mark, and 0 off the marks.
    `nearby` is how dark this one is near each place. `hidden` is under a hand, or outside the frame.
    `pens` is round those that reach in over the margin, of which the drawing area may show only the tip.
    """

    lines: np.ndarray
    colors: np.ndarray
    trace: np.ndarray
    nearby: np.ndarray
    hidden: np.ndarray
    pens: np.ndarray
    hand: bool  # one reaches into the middle of the sheet
    touched: bool  # one lies on the drawing, though perhaps only to hold the sheet
    cropped: bool  # the drawing runs off the picture

    @property
    def blank(self) -> bool:
        return bool(np.count_nonzero((self.lines | self.colors)[6:-6, 6:-6]) < NEW_STROKE_MM2)  # fingertips aside

    def changed(self, change: Callable[[np.ndarray], np.ndarray]) -> "InkSnapshot":
        """With each of its maps turned or stretched."""
        maps = {name: np.ascontiguousarray(change(getattr(self, name))) for name in _MAPS}
        return replace(self, **maps)  # type: ignore[arg-type]

    def adds_to(self, earlier: "InkSnapshot | None") -> bool:
        """Whether it has a stroke or colouring that `earlier` had not. A pen that was put down is neither."""
        strokes, colors = self.trace > 0, self.colors
        if earlier:
            # Ink that was hidden by fingers holding the sheet does not count as new.
            comparable = ~earlier.hidden | (earlier.hand or earlier.cropped)
            strokes, colors = (
                (self.trace > earlier.nearby) & comparable,
                colors & ~dilate_square(earlier.colors, 1) & comparable,
            )

        def enough(where: np.ndarray) -> bool:
            return bool(
                np.count_nonzero(strokes & where) >= NEW_STROKE_MM2 or np.count_nonzero(colors & where) >= NEW_COLOR_MM2
            )

        if not enough(~self.pens):
            return False
        bars, edge = (
            (open_square(colors, 3), open_square(strokes, MIN_PEN_MM + 2)),
            dilate_square(on_border(colors.shape), 1),
        )
        return enough(~self.pens & ~np.logical_or(*(pens_among(areas, SUSPECTED, edge) for areas in bars)))

    def lacks(self, earlier: "InkSnapshot") -> bool:
        """Whether much of what `earlier` showed is plainly gone, as it is from another sheet."""
        gone = np.count_nonzero(earlier._thin_lines & (earlier.trace > self.nearby) & ~self.hidden)
        share = 0.25 if np.count_nonzero(self.trace > earlier.nearby) > gone else 0.5  # the new may cover the old
        return bool(gone > max(share * np.count_nonzero(earlier._thin_lines), NEW_STROKE_MM2 / 2))

    def rubs_out_part_of(self, earlier: "InkSnapshot") -> bool:
        """Whether a thing has gone from what is otherwise the same picture."""
        marks, missing = earlier.trace > 0, (earlier.trace > self.nearby) & ~earlier.pens
        gone, kept = (int(np.count_nonzero(mask)) for mask in (missing & ~self.hidden, marks & ~missing))
        new = int(np.count_nonzero(self.trace > earlier.nearby))
        return bool(gone > max(SMALLEST_THING_MM2, 0.04 * kept) and kept > max(SMALLEST_THING_MM2, 2 * new))

    @cached_property
    def _thin_lines(self) -> np.ndarray:
        """Its lines, without what is as wide as a pen and may be picked up."""
        thin = self.lines & ~dilate_square(open_square(self.lines | self.colors, MIN_PEN_MM), 4)
        return thin if np.count_nonzero(thin) > 3 * NEW_STROKE_MM2 else self.lines

    def matches(self, earlier: "InkSnapshot") -> bool:
        """Whether nothing has been drawn, and no hand has moved over the drawing."""
        if self.hand and np.count_nonzero(self.hidden ^ earlier.hidden) > 0.15 * np.count_nonzero(self.hidden):
            return False
        return not (self.adds_to(earlier) or self.lacks(earlier) or self.rubs_out_part_of(earlier))


def snapshot_window(page_mm: tuple[float, float] | None) -> Window:
    """What a snapshot's maps show."""
    window = lowres_window(page_mm)
    width, height = window.layout.drawing_mm
    return replace(window, size_mm=(width - 2 * _INSET_MM, height - 2 * _INSET_MM))


def take_snapshot(frame: np.ndarray, sighting: Sighting) -> InkSnapshot:
    """frame: (h, w, 3) uint8 BGR"""
    sheet, unseen = rectify_lowres(frame, sighting)
    window = lowres_window(sighting.page_mm)
    area, middle = window.drawing_area(_INSET_MM), window.drawing_area(PLAIN_GRIP_MM if sighting.page_mm else GRIP_MM)
    not_paper, hands = colors_and_hands((frame, sighting), sheet, unseen)
    hidden = (dilate_square(hands, 6) | dilate_square(unseen, 1))[area]

    dark, faintest = _darkness(sheet[area])
    if sighting.page_mm:
        dark -= _ruling(dark)
    lines, colors = (dark > faintest) & ~hidden, not_paper[area] & ~hidden
    dark[colors] = np.maximum(dark[colors], 2 * FAINTEST_MARK)
    dark[hidden] = 0
    trace = np.maximum(TRACE_SHARE * dark, FAINTEST_TRACE) * (lines | colors)
    nearby = cv2.dilate(np.maximum(dark, 0), np.ones((2 * SLACK_MM + 1,) * 2, np.uint8))
    touched = hands.any() and np.count_nonzero(lines[4:-4, 4:-4] & dilate_square(hands, 9)[area][4:-4, 4:-4]) > 5
    cropped = unseen.any() and np.count_nonzero((lines | colors) & dilate_square(unseen, 6)[area]) > 5
    hand = np.count_nonzero(hands[middle]) > 60
    margin = np.ones_like(hands)
    margin[window.drawing_area(-3)] = False
    pens = pens_among(not_paper & ~hands, REACHING_IN, margin)[area]
    return InkSnapshot(lines, colors, trace, nearby, hidden, pens, bool(hand), bool(touched), bool(cropped))


def _ruling(dark: np.ndarray) -> np.ndarray:
    """(h, w) float32: the darkness of lines that cross the whole page. They come and go with the focus."""
    rows, columns = (np.percentile(one[:, ::6], 45, axis=1).astype(np.float32) for one in (dark, dark.T))
    rows, columns = (cv2.dilate(np.maximum(one, 0)[:, None], np.ones((3, 1), np.uint8)) for one in (rows, columns))
    return rows + columns.T


def _darkness(area: np.ndarray) -> tuple[np.ndarray, float]:
    """(h, w) float32 share of the light that narrow marks take, and the least that stands clear of the noise."""
    gray = cv2.GaussianBlur(darkest_channel(area).astype(np.float32), (5, 5), 1.0)
    dark = cv2.GaussianBlur(black_hat(gray, 9), (3, 3), 0.8)
    samples = dark[::4, ::4].ravel()
    noise = float(np.partition(samples, len(samples) // 3)[len(samples) // 3])
    return dark - noise, float(np.clip(5 * noise, FAINTEST_MARK, 2 * FAINTEST_MARK))
