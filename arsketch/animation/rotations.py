"""Rotation matrices."""

import math

import numpy as np

# Stands a model on the paper: its y (up) becomes the sheet's z, and it faces down the page.
SHEET_FROM_UPRIGHT = np.array([[1.0, 0, 0], [0, 0, -1], [0, 1, 0]])


def rotation_about(axis: str, degrees: float) -> np.ndarray:
    """The (3, 3) rotation about "x", "y" or "z"."""
    first, second = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
    rotation = np.eye(3)
    rotation[first, first] = rotation[second, second] = math.cos(math.radians(degrees))
    rotation[second, first] = math.sin(math.radians(degrees))
    rotation[first, second] = -rotation[second, first]
    return rotation
