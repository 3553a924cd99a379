"""What differs between two aligned readings, in their ink and their colours."""

from dataclasses import dataclass

import cv2
import numpy as np

from arsketch.drawing.imageops import dilate
from arsketch.frontends.world.store.alignment import transformed
from arsketch.frontends.world.store.edges import Edges

SLACK_PX = 3
FAINT, BOLD = 0.1, 0.5  # as shares of a reading's own darkest ink
COLORED = 0.15  # the least difference between channels, as a share of white
MAX_HUE_SHIFT_DEG = 45  # that lamps and white balance cause
BESIDE_PX = 3


@dataclass(frozen=True)
class InkChange:
    """Bold ink that has nothing in its place in the other reading, and areas that both colour but differently.

    `added` and `recolored` are shares of the new reading's ink, and `lost` is one of the earlier reading's.
    """

    added: float
    lost: float
    recolored: float


def ink_change(earlier: Edges, new: Edges, new_from_earlier: np.ndarray) -> InkChange:
    before = _warped(earlier, new, new_from_earlier)
    after = _warped(new, earlier, np.linalg.inv(new_from_earlier))
    return InkChange(
        _unexplained(new, before, earlier), _unexplained(earlier, after, new), _recolored(new.absorbed, before)
    )


def painted_over(earlier: Edges, new: Edges, new_from_earlier: np.ndarray) -> np.ndarray:
    """(n,) bool: the earlier sample points that had bare paper beside them, where there is now ink all round."""
    beside = earlier.points[earlier.sample] - earlier.normals[earlier.sample] * (BESIDE_PX + 2) / new.px_per_mm

    def solid_ink(edges: Edges, points: np.ndarray) -> np.ndarray:
        pixels = (points - edges.origin) * edges.px_per_mm
        x, y = (part.astype(np.float32)[None] for part in (pixels.real, pixels.imag))
        solid = cv2.erode(cv2.blur(edges.absorbed.max(axis=2), (3, 3)), np.ones((BESIDE_PX,) * 2, np.uint8))
        return cv2.remap(solid, x, y, cv2.INTER_NEAREST)[0]

    return (solid_ink(new, transformed(new_from_earlier, beside)) > 0.2) & (solid_ink(earlier, beside) < 0.05)


def _warped(source: Edges, target: Edges, target_from_source: np.ndarray) -> np.ndarray:
    pixels = np.linalg.inv(target.page_from_pixel) @ target_from_source @ source.page_from_pixel
    return cv2.warpPerspective(source.absorbed, pixels, target.absorbed.shape[1::-1])


def _unexplained(one: Edges, warped_other: np.ndarray, other: Edges) -> float:
    ink = one.absorbed.max(axis=2)
    bold = ink > BOLD * _darkest(one)
    explained = dilate(warped_other.max(axis=2) > FAINT * _darkest(other), SLACK_PX)
    return _share(bold & ~explained, bold)


def _darkest(edges: Edges) -> float:
    """Capped, so that yellow crayon is bold beside black felt pen too."""
    ink = edges.absorbed.max(axis=2)
    return min(float(np.percentile(ink[ink >= 0.1 * ink.max()], 90)), 0.6)


def _recolored(one: np.ndarray, other: np.ndarray) -> float:
    # Each pixel's colour as a complex number, whose angle is its hue. The blur dilutes the fringes of thin lines.
    first, second = (cv2.blur(picture, (7, 7)) @ np.exp(2j * np.pi / 3 * np.arange(3)) for picture in (one, other))
    both = (np.abs(first) > COLORED) & (np.abs(second) > COLORED)
    differs = both & (np.abs(np.angle(first * second.conj(), deg=True)) > MAX_HUE_SHIFT_DEG)
    return _share(differs, cv2.blur(one.max(axis=2), (7, 7)) > COLORED)


def _share(part: np.ndarray, whole: np.ndarray) -> float:
    return int(np.count_nonzero(part)) / max(int(np.count_nonzero(whole)), 1)
