"""Colour spaces, and changing a model's body colour."""

import numpy as np
from numpy.typing import ArrayLike

UNPAINTED = (86, 170, 228)  # sRGB, for a model that has no colours of its own


def linear_from_srgb(srgb: ArrayLike) -> np.ndarray:
    """sRGB in 0..255 to float32 linear light in 0..1, in any shape."""
    level = np.asarray(srgb, dtype=float) / 255
    return np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4).astype(np.float32)


def recolored(colors: np.ndarray, old: ArrayLike, new: ArrayLike) -> np.ndarray:
    """(n, 4) linear colours in which the sRGB colour `old`, and its lighter and darker shades, are `new`."""
    # Square roots are near enough to perceived lightness, and a shade is a multiple in them.
    roots = np.sqrt(colors[:, :3])
    body, paint = np.sqrt(linear_from_srgb(old)) + 1e-3, np.sqrt(linear_from_srgb(new))
    shade = roots @ body / (body @ body)
    off_hue = np.linalg.norm(roots - shade[:, None] * body, axis=1) / np.linalg.norm(roots + 0.05, axis=1)
    # The thresholds are sharp, as a half-replaced colour looks muddy. White trim on a pale body stays white.
    greyer = np.ptp(roots, axis=1) < 0.5 * np.ptp(body) * shade - 0.03
    weight = np.interp(off_hue, [0.12, 0.14], [1, 0]) * np.interp(shade, [0.5, 0.55, 1.3, 1.35], [0, 1, 1, 0])
    weight[greyer] = 0
    roots += weight[:, None] * (np.minimum(shade[:, None] * paint, 1) - roots)
    return np.column_stack([roots**2, colors[:, 3]]).astype(np.float32)
