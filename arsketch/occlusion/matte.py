"""The exact outline of the hands that the detector has found, in a part of the frame."""

from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.occlusion.detector import HandDetector
from arsketch.occlusion.difference import (
    BARE,
    BARE_PAPER,
    DEEPEST_SHADOW,
    MIN_TINT,
    PALE_TINT,
    THRESHOLD,
    UNIT,
    Difference,
    Limits,
    as_dark_as,
    similar,
)
from arsketch.occlusion.masks import above, closed, disc, opened, square
from arsketch.occlusion.reference import smoothed
from arsketch.occlusion.warp import CELL_MM, MAP_SIZE, Box, Warp, bounds, window

THICKEST_STROKE_MM = 4
SMALLEST_PATCH_MM2 = 130
LARGEST_HOLE_MM = 28  # a ring, a nail, or a marker under a black glove
DRIFT_MM = 15  # that a finger may have moved since the detector's last look
DARK_RIM = 0.33 * UNIT  # the blurred edge of something black
CAMOUFLAGE_GAP_MM = 15
FAIR = BARE_PAPER[0] - 0.45 * UNIT
GRAIN_LEFT = 0.6
NAIL, NAIL_MM = 0.1 * UNIT, 12
EDGE, BLEACHED_EDGE = 100, 55  # the level of the blurred mask at which the outline lies
FAINT_TINT, FAINT_SHADOW_TINT = 0.035 * UNIT, 0.1


@dataclass(frozen=True, eq=False)
class Matte:
    """What is in front of the models: `alpha` is (h, w) uint8 for the frame's `box`, and nothing is outside that."""

    box: Box
    alpha: np.ndarray

    @classmethod
    def around(cls, alpha: np.ndarray, left: int = 0, top: int = 0) -> "Matte":
        """The smallest that holds an (h, w) uint8 picture whose corner is at this pixel of the frame."""
        box = bounds(alpha)
        return cls((left + box[0], top + box[1], left + box[2], top + box[3]), alpha[window(box)])


def matte_step(warp: Warp) -> int:
    """The frame is shrunk by this, to about a pixel to the millimetre."""
    return max(round(warp.px_per_mm), 1)


def hand_matte(frame: np.ndarray, warp: Warp, box: Box, detector: HandDetector) -> np.ndarray:
    """(h, w) uint8 for the frame's `box`, whose sides are multiples of `matte_step`: 255 on hands, with soft edges."""
    assert detector.exposure
    size, lookup = (box[2] - box[0], box[3] - box[1]), warp.to_frame(box, matte_step(warp))
    near = cv2.dilate(detector.hands, square(2 * DRIFT_MM // CELL_MM + 1))
    # The work is done on the map, where the reference is.
    ends = lookup[[0, 0, -1, -1], [0, -1, 0, -1]]
    low, high = np.fmax(ends.min(axis=0) - 4, 0), np.fmin(ends.max(axis=0) + 4, MAP_SIZE)
    if (high - low).min() < THICKEST_STROKE_MM:
        return np.zeros(size[::-1], np.uint8)
    part = (int(low[0]), int(low[1]), int(high[0]), int(high[1]))
    view = cv2.remap(frame, warp.to_map(box=part), None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    mask = closed(_differing(detector.exposure.features(view), window(part), detector), 3)
    if detector.colorless.mask is not None:
        mask |= detector.colorless.mask[window(part)]
    mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, disc(THICKEST_STROKE_MM + 1))
    solid = np.zeros_like(detector.page.paper)
    solid[window(part)] = cv2.GaussianBlur(_patches_near(mask, near, part), (5, 5), 0)
    # Blurring, enlarging and steepening again turns the pixels' steps into a smooth edge.
    soft = cv2.resize(cv2.remap(solid, lookup, None, cv2.INTER_LINEAR), size)
    # Overexposure bleaches the rim of a fair hand, so its edge lies farther out than it seems.
    bleached = detector.exposure.clipped and detector.color is not None and detector.color[0] > FAIR
    return cv2.addWeighted(soft, 3, soft, 0, 128 - 3 * (BLEACHED_EDGE if bleached else EDGE))


def _differing(features: np.ndarray, part: tuple[slice, slice], detector: HandDetector) -> np.ndarray:
    assert detector.exposure
    reference, paper = detector.reference, detector.page.paper[part]
    difference = Difference(features, reference.low[part], reference.high[part])
    least_tint = MIN_TINT if detector.exposure.clipped else PALE_TINT
    limits = Limits(tint=max(least_tint, 1.3 * detector.exposure.tint_noise))
    # The reference still has a pen that lay there, but the paper that it uncovers is no hand.
    bare = cv2.inRange(features, *BARE)
    uncovered = bare & paper & above(difference.lighter, 0)
    score = cv2.GaussianBlur(difference.score(limits) & ~uncovered, (3, 3), 0)
    # The camera smears colour past an edge, which truly lies where the score has fallen by about half.
    edge = cv2.convertScaleAbs(cv2.dilate(score, None), alpha=0.45)
    mask = cv2.compare(score, edge, cv2.CMP_GT) & above(score, THRESHOLD)
    mask |= cv2.dilate(mask, disc(5)) & above(difference.darker, DARK_RIM)
    if detector.color is None:
        return mask
    alike = similar(features, detector.color)
    if not detector.steady:
        mask &= alike | paper
    mask |= _over_color(features, part, detector, mask, alike) & ~bare
    if detector.steady:
        mask |= as_dark_as(difference, features, detector.color) & alike
    # Over a line, or over something of its own colour, a hand matches the reference.
    return mask | (closed(opened(mask, 5), CAMOUFLAGE_GAP_MM) & alike)


def _over_color(
    features: np.ndarray, part: tuple[slice, slice], detector: HandDetector, found: np.ndarray, alike: np.ndarray
) -> np.ndarray:
    """More of the hand that is `found`: over crayon or wood that is `alike` to it, a faint change is enough."""
    assert detector.exposure
    reference, paper = detector.reference, detector.page.paper[part]
    change = Difference(smoothed(features), *(end[part] for end in reference.smooth))
    faint = cv2.addWeighted(cv2.add(change.other_tint, change.bluer), 8, change.darker, -8 * FAINT_SHADOW_TINT, 0)
    faint = cv2.add(faint, cv2.convertScaleAbs(change.lighter, alpha=3))
    changed = above(faint, 8 * max(FAINT_TINT, detector.exposure.tint_noise)) | above(change.darker, DEEPEST_SHADOW)
    changed |= paper & above(change.darker, 0) & _grain_hidden(features, reference.low[part], reference.high[part])
    # A nail is paler than its finger, and no shadow makes the colouring under it lighter.
    nails = above(change.lighter, NAIL) & paper & cv2.dilate(found, square(2 * NAIL_MM + 1))
    return nails | (changed & alike if detector.steady else changed & alike & paper)


def _grain_hidden(features: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """Where the reference has the grain of crayon and the picture has not. A shadow leaves the grain as it is."""
    now = cv2.morphologyEx(cv2.extractChannel(features, 0), cv2.MORPH_GRADIENT, square(3))
    then = cv2.extractChannel(cv2.subtract(high, low), 0)
    return above(cv2.blur(cv2.addWeighted(then, GRAIN_LEFT, now, -1, 0), (5, 5)), 1)


def _patches_near(mask: np.ndarray, cells: np.ndarray, box: Box) -> np.ndarray:
    """The patches of a mask of the map's `box` that touch those cells of the coarse map, with small holes filled."""
    solid = np.zeros_like(mask)
    outlines, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    parents = family[0, :, 3].tolist() if outlines else []
    for index, outline in enumerate(outlines):
        if parents[index] < 0 and cv2.contourArea(outline) > SMALLEST_PATCH_MM2:
            x, y = ((outline[:, 0] + box[:2]) // CELL_MM).T
            if cells[y, x].any():
                holes = [hole for hole, parent in zip(outlines, parents, strict=True) if parent == index]
                gaps = [hole for hole in holes if max(cv2.minAreaRect(hole)[1]) > LARGEST_HOLE_MM]
                cv2.fillPoly(solid, [outline, *gaps], 255)
    return solid
