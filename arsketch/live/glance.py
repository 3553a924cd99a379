"""A cheap, coarse look at the sheet: where its marks are, and whether a hand is in the way.

Masks are bool with a pixel to the millimetre. Marks are blurred before they are judged, so that a sheet that moves,
recedes or goes out of focus still shows the same ones.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from arsketch.geometry import Sighting
from arsketch.sheet import DRAWING_MM, MARKERS

FAINTEST_MARK = 0.035  # share of the paper's light that a blurred line takes
TRACE = 0.4  # of that: what is left of a mark in a worse light
SLACK_MM = 3  # a curled page shifts its marks by this much as it turns
NEW_STROKE_MM2 = 30  # about a centimetre of blurred line
GRIP_MM = 16  # fingers that hold the sheet may reach this far into the frame
SKIN_TINT, SLEEVE_LIGHT = 0.15, 0.35  # more tinted or darker than this, it is not paper in a shadow
PALE_TINT = 0.09  # overexposed fingers, which count if the rest of the hand is plain to see
PEN_MM = 7

_SIZE = (256, 192)  # the drawing area and the band of markers round it
_GRID_MM = 16


def _box(inset_mm: float) -> tuple[slice, slice]:
    x, y = (round((whole - side) / 2 + inset_mm) for whole, side in zip(_SIZE, DRAWING_MM, strict=True))
    return slice(y, -y), slice(x, -x)


_AREA, _MIDDLE = _box(3), _box(GRIP_MM)
_BAND = np.ones(_SIZE[::-1], bool)
_BAND[_box(-12)] = False
_PRINTED = np.zeros(_SIZE[::-1], bool)
for _corners in MARKERS.values():
    (_left, _top), (_right, _bottom) = (_corners[::2] * (1, -1) + np.divide(_SIZE, 2) + [[-2], [2]]).astype(int).clip(0)
    _PRINTED[_top:_bottom, _left:_right] = True
# The centres of the grid's cells, with a spare cell all round.
_X, _Y = (np.arange(-_GRID_MM, side + _GRID_MM, _GRID_MM) + (_GRID_MM - side) / 2 for side in _SIZE)
_GRID = np.stack([*np.meshgrid(_X, -_Y), np.zeros((len(_Y), len(_X)))], axis=2)


@dataclass(frozen=True, eq=False)
class Glance:
    """`lines` and `colors` are what is surely drawn, and `traces` wherever something may be."""

    lines: np.ndarray
    colors: np.ndarray
    traces: np.ndarray
    hidden: np.ndarray
    hand: bool  # one reaches into the middle of the sheet
    cropped: bool  # the drawing runs off the picture

    @property
    def blank(self) -> bool:
        return np.count_nonzero((self.lines | self.colors)[6:-6, 6:-6]) < NEW_STROKE_MM2  # fingertips aside

    def adds_to(self, earlier: "Glance") -> bool:
        """Whether it has a stroke that `earlier` had not. What lay under a mere grip is given the benefit."""
        known = earlier.traces if earlier.hand or earlier.cropped else earlier.traces | earlier.hidden
        return np.count_nonzero((self.lines | self.colors) & ~known) >= NEW_STROKE_MM2

    def lacks(self, earlier: "Glance") -> bool:
        """Whether much of what `earlier` showed is plainly gone, as it is from another sheet."""
        gone = np.count_nonzero(earlier._lasting & ~self.traces & ~self.hidden)
        return gone > max(0.5 * np.count_nonzero(earlier._lasting), NEW_STROKE_MM2 / 2)

    @cached_property
    def _lasting(self) -> np.ndarray:
        """Its lines, without what is as wide as a pen and may be picked up."""
        thin = self.lines & ~_grown(_wide(self.lines | self.colors, PEN_MM), 4)
        return thin if np.count_nonzero(thin) > 3 * NEW_STROKE_MM2 else self.lines

    def matches(self, earlier: "Glance") -> bool:
        """Whether nothing has been drawn, and no hand has come, gone or moved over the drawing."""
        if (self.hand, self.cropped) != (earlier.hand, earlier.cropped):
            return False
        if self.hand and np.count_nonzero(self.hidden ^ earlier.hidden) > 0.15 * np.count_nonzero(self.hidden):
            return False
        return not (self.adds_to(earlier) or self.lacks(earlier))


def take_glance(frame: np.ndarray, sighting: Sighting) -> Glance:
    """frame: (h, w, 3) uint8 BGR"""
    page, unseen = _square_up(frame, sighting)
    foreign, doubtful = _not_paper(page, unseen)
    cropping = bool(unseen.any())
    # A hand comes in across the markers, which colouring does not.
    hands = _joined_to(foreign & (_BAND | _grown(unseen, 2) if cropping else _BAND), doubtful)
    hidden = (_grown(hands, 6) | _grown(unseen, 1))[_AREA]

    dark, faintest = _darkness(page[_AREA])
    lines, colors = (dark > faintest) & ~hidden, foreign[_AREA] & ~hidden
    traces = _grown(((dark > TRACE * faintest) | colors) & ~hidden, SLACK_MM)
    cropped = cropping and np.count_nonzero((lines | colors) & _grown(unseen, 6)[_AREA]) > 5
    return Glance(lines, colors, traces, hidden, bool(np.count_nonzero(hands[_MIDDLE]) > 60), bool(cropped))


def _square_up(frame: np.ndarray, sighting: Sighting) -> tuple[np.ndarray, np.ndarray]:
    """The sheet seen head-on, and where it lies outside the frame."""
    pixels = sighting.camera.project(_GRID.reshape(-1, 3), sighting.pose).astype(np.float32)
    if sighting.mirrored:
        pixels[:, 0] = frame.shape[1] - 1 - pixels[:, 0]
    # Twice as fine at first, or the samples would skip over thin lines.
    cell = 2 * _GRID_MM
    lookup = cv2.resize(pixels.reshape(*_GRID.shape[:2], 2), None, fx=cell, fy=cell)[cell:-cell, cell:-cell]
    fine = cv2.remap(frame, lookup, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    seen = cv2.inRange(cv2.resize(lookup, _SIZE, interpolation=cv2.INTER_NEAREST), (0, 0), frame.shape[1::-1])
    return cv2.resize(fine, _SIZE, interpolation=cv2.INTER_AREA), seen == 0


def _not_paper(page: np.ndarray, unseen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Areas wider than a line that are surely too tinted or too dark to be paper, and those that may be."""
    small = cv2.dilate(cv2.resize(page, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.ones((2, 2), np.uint8))
    samples = page[::6, ::6].reshape(-1, 3)
    brightness = samples.min(axis=1) * ~unseen[::6, ::6].ravel()
    white = samples[np.argsort(brightness)[-len(samples) // 4 :]].mean(axis=0)
    blue, green, red = cv2.split(cv2.transform(small.astype(np.float32), np.diag(1 / np.maximum(white, 1))))
    light, dark = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
    telling = (~_PRINTED[::2, ::2] | (light > 0.5)) & ~unseen[::2, ::2]  # a marker's black is no sleeve

    def beyond(tint: float) -> np.ndarray:
        odd = telling & ((light - dark > tint * light) | (light < SLEEVE_LIGHT))
        return cv2.resize(_wide(odd, 3).view(np.uint8), _SIZE, interpolation=cv2.INTER_NEAREST).view(bool)

    return beyond(SKIN_TINT), beyond(PALE_TINT)


def _joined_to(seeds: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """The pieces of `mask` that hold more than a speck of `seeds`."""
    if not seeds.any():
        return seeds
    count, pieces = cv2.connectedComponents(mask.view(np.uint8))
    return (np.bincount(pieces[seeds], minlength=count) > 40).take(pieces)


def _darkness(area: np.ndarray) -> tuple[np.ndarray, float]:
    """(h, w) float32 share of the light that narrow marks take, and the least that stands clear of the noise."""
    blue, green, red = cv2.split(area)
    gray = cv2.GaussianBlur(cv2.min(cv2.min(blue, green), red).astype(np.float32), (5, 5), 1.0)
    paper = cv2.morphologyEx(gray, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
    dark = cv2.GaussianBlur((paper - gray) / np.maximum(paper, 20), (3, 3), 0.8)
    samples = dark[::4, ::4].ravel()
    noise = float(np.partition(samples, len(samples) // 3)[len(samples) // 3])
    return dark - noise, float(np.clip(5 * noise, FAINTEST_MARK, 2 * FAINTEST_MARK))


def _wide(mask: np.ndarray, side: int) -> np.ndarray:
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, np.ones((side, side), np.uint8)).view(bool)


def _grown(mask: np.ndarray, mm: int) -> np.ndarray:
    return cv2.dilate(mask.view(np.uint8), np.ones((2 * mm + 1,) * 2, np.uint8)).view(bool)
