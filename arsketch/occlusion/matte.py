"""The exact outline of the hands that the detector has found, in a part of the frame."""

from dataclasses import replace

import cv2
import numpy as np

from arsketch.occlusion.detector import HandDetector
from arsketch.occlusion.difference import BARE, MIN_TINT, PALE_TINT, THRESHOLD, UNIT, Difference, as_dark_as, similar
from arsketch.occlusion.masks import above, closed, disc, square
from arsketch.occlusion.reference import PAPER, UNKNOWN, smoothed
from arsketch.occlusion.warp import CELL_MM, Box, Warp, window

THICKEST_STROKE_MM = 4
SMALLEST_PATCH_MM2 = 60
LARGEST_HOLE_MM = 28  # a ring, a nail, or a marker under a black glove
DRIFT_MM = 24  # that a finger may have moved since the detector's last look
DARK_RIM = 0.33 * UNIT  # the blurred edge of something black
CAMOUFLAGE_GAP_MM = 13
FAINT_TINT, FAINT_SHADOW_TINT = 0.035 * UNIT, 0.1


def matte_step(warp: Warp) -> int:
    """The frame is shrunk by this, to about a pixel to the millimetre."""
    return max(round(0.8 * warp.px_per_mm), 1)


def hand_matte(frame: np.ndarray, warp: Warp, box: Box, detector: HandDetector) -> np.ndarray:
    """(h, w) uint8 for the frame's `box`, whose sides are multiples of `matte_step`: 255 on hands, with soft edges."""
    assert detector.exposure
    step, part = matte_step(warp), frame[window(box)]
    px_per_mm = warp.px_per_mm / step
    features = detector.exposure.features(cv2.resize(part, (part.shape[1] // step, part.shape[0] // step)))
    on_map = cv2.convertMaps(warp.to_frame(box, step), None, cv2.CV_16SC2, nninterpolation=True)[0]
    mask = closed(_differing(features, on_map, detector, px_per_mm), 3)
    mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, disc(int((THICKEST_STROKE_MM + 1) * px_per_mm) | 1))
    solid = _patches_near(mask, cv2.dilate(detector.hands, square(2 * DRIFT_MM // CELL_MM + 1)), on_map, px_per_mm)
    # Blurring, enlarging and steepening again turns the pixels' steps into a smooth edge.
    soft = cv2.resize(cv2.GaussianBlur(solid, (5, 5), 0), part.shape[1::-1])
    return cv2.addWeighted(soft, 3, soft, 0, -200)


def _differing(features: np.ndarray, on_map: np.ndarray, detector: HandDetector, px_per_mm: float) -> np.ndarray:
    assert detector.exposure
    reference, limits = detector.reference, detector.limits
    difference = Difference(features, *_in_frame((reference.low, reference.high), on_map))
    least_tint = MIN_TINT if detector.exposure.clipped else PALE_TINT
    limits = replace(limits, tint=max(least_tint, 1.3 * detector.exposure.tint_noise))
    paper = cv2.remap(PAPER, on_map, None, cv2.INTER_NEAREST)
    # The reference still has a pen that lay there, but the paper that it uncovers is no hand.
    uncovered = cv2.inRange(features, *BARE) & paper & above(difference.lighter, 0)
    score = cv2.GaussianBlur(difference.score(limits) & ~uncovered, (3, 3), 0)
    # The camera smears colour past an edge, which truly lies where the score has fallen by about half.
    edge = cv2.convertScaleAbs(cv2.dilate(score, None), alpha=0.45)
    mask = cv2.compare(score, cv2.max(edge, THRESHOLD), cv2.CMP_GT)
    mask |= cv2.dilate(mask, disc(5)) & above(difference.darker, DARK_RIM)
    if detector.color is None:
        return mask
    alike = similar(features, detector.color)
    # Over crayon or wood of the hand's own colour, a faint change of tint is enough.
    change = Difference(smoothed(features), *_in_frame(reference.smooth, on_map))
    faint = cv2.addWeighted(cv2.add(change.other_tint, change.bluer), 8, change.darker, -8 * FAINT_SHADOW_TINT, 0)
    faint = cv2.add(faint, cv2.convertScaleAbs(change.lighter, alpha=3))
    changed = above(faint, 8 * max(FAINT_TINT, detector.exposure.tint_noise)) | above(change.darker, limits.lightness)
    hand_colored = changed & alike
    if detector.steady:
        mask |= hand_colored
        mask |= as_dark_as(difference, features, detector.color) & alike
    else:
        mask = (mask & (alike | paper)) | (hand_colored & paper)
    # Over a line, or over something of its own colour, a hand matches the reference.
    return mask | (closed(cv2.morphologyEx(mask, cv2.MORPH_OPEN, square(5)), CAMOUFLAGE_GAP_MM * px_per_mm) & alike)


def _in_frame(ends: tuple[np.ndarray, np.ndarray], on_map: np.ndarray) -> list[np.ndarray]:
    return [
        cv2.remap(end, on_map, None, cv2.INTER_NEAREST, borderValue=unknown)
        for end, unknown in zip(ends, UNKNOWN.tolist(), strict=True)
    ]


def _patches_near(mask: np.ndarray, cells: np.ndarray, on_map: np.ndarray, px_per_mm: float) -> np.ndarray:
    """The mask's patches that touch those cells of the coarse map, with their small holes filled."""
    solid = np.zeros_like(mask)
    outlines, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    parents = family[0, :, 3].tolist() if outlines else []
    for index, outline in enumerate(outlines):
        if parents[index] < 0 and cv2.contourArea(outline) > SMALLEST_PATCH_MM2 * px_per_mm**2:
            points = on_map[outline[..., 1], outline[..., 0]] // CELL_MM
            if cv2.countNonZero(cv2.remap(cells, points, None, cv2.INTER_NEAREST)):
                holes = [hole for hole, parent in zip(outlines, parents, strict=True) if parent == index]
                gaps = [hole for hole in holes if max(cv2.minAreaRect(hole)[1]) > LARGEST_HOLE_MM * px_per_mm]
                cv2.fillPoly(solid, [outline, *gaps], 255)
    return solid
