"""Upright boxes on the sheet, and how far they cut into each other.

A footprint is a row of seven numbers: its centre's x and y, its half width and half depth, its angle about the
sheet's z axis in radians, and the heights of its bottom and top.
"""

import numpy as np

from arsketch.geometry import Sighting
from arsketch.sheet.page_layout import page_layout

CENTER, HALVES, ANGLE, BOTTOM, TOP = slice(0, 2), slice(2, 4), 4, 5, 6
EDGE_MM = 2


def paper_halves(sighting: Sighting) -> np.ndarray:
    """(2,) float: how far a model may reach along x and y."""
    return np.divide(page_layout(sighting.page_mm).paper_mm, 2) - EDGE_MM


def penetration(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For (n, 7) and (m, 7) footprints, by separating axes: (n, m) depths, which are positive where two overlap, and
    the (n, m, 2) unit vectors along which moving the first parts them soonest.
    """
    first_axes, second_axes = np.broadcast_arrays(_axes(first)[:, None], _axes(second)[None])
    axes = np.concatenate([first_axes, second_axes], axis=2)
    halves = np.concatenate(np.broadcast_arrays(first[:, None, HALVES], second[None, :, HALVES]), axis=2)
    reach = (np.abs(axes @ axes.mT) @ halves[..., None])[..., 0]
    apart = (axes @ (first[:, None, CENTER] - second[None, :, CENTER])[..., None])[..., 0]
    depths = reach - np.abs(apart)
    best = depths.argmin(axis=2)[..., None, None]
    directions = np.take_along_axis(axes * np.where(apart < 0, -1, 1)[..., None], best, axis=2)[:, :, 0]
    level = (first[:, None, BOTTOM] < second[None, :, TOP]) & (second[None, :, BOTTOM] < first[:, None, TOP])
    return np.where(level, depths.min(axis=2), -np.inf), directions


def overhang(footprints: np.ndarray, halves: np.ndarray) -> np.ndarray:
    """(n, 2) float: how far each reaches past the `paper_halves`, along x and y."""
    reach = (np.abs(_axes(footprints)) * footprints[:, HALVES, None]).sum(axis=1)
    return np.maximum(np.abs(footprints[:, CENTER]) + reach - halves, 0)


def _axes(footprints: np.ndarray) -> np.ndarray:
    """(n, 2, 2): unit vectors along each one's width and depth."""
    cos, sin = np.cos(footprints[:, ANGLE]), np.sin(footprints[:, ANGLE])
    return np.stack([cos, sin, -sin, cos], axis=1).reshape(-1, 2, 2)
