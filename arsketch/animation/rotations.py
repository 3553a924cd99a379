"""Rotation matrices."""

import math

import numpy as np

# Stands a model on the paper: its y (up) becomes the sheet's z, and it faces down the page.
SHEET_FROM_UPRIGHT = np.array([[1.0, 0, 0], [0, 0, -1], [0, 1, 0]])


def rotation_about(axis: str, degrees: float) -> np.ndarray:
    """The (3, 3) rotation about "x", "y" or "z"."""
    c, s = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    entries = {"x": (1, 0, 0, 0, c, -s, 0, s, c), "y": (c, 0, s, 0, 1, 0, -s, 0, c), "z": (c, -s, 0, s, c, 0, 0, 0, 1)}
    return np.array(entries[axis], float).reshape(3, 3)
