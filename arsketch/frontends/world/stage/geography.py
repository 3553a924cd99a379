"""Where the sea, the road and the meadow lie, and the one point from which they are seen.

The world's frame is glTF's: x right, y up and z towards the viewer. The land is level at y = 0, and the sea is cut open
at z = 0 like an aquarium. The eye never moves, and its image plane is upright, so that a flat drawing is not
foreshortened. All that it sees is the panorama, of which the camera shows a part.
"""

from typing import TypeVar

import numpy as np

from arsketch.geometry import Camera

Values = TypeVar("Values", float, np.ndarray)

PANORAMA = (1280, 960)  # width and height, in the pixels of a 720p picture that shows its whole width
EYE_HEIGHT, EYE_Z = 32.0, 62.0
FOCAL, CENTER = 1984.0, (640.0, -354.0)
CAMERA_FROM_WORLD = np.array([[1.0, 0, 0, 0], [0, -1, 0, EYE_HEIGHT], [0, 0, -1, EYE_Z], [0, 0, 0, 1]])

SEA_LEVEL = -0.4
ROAD_WIDTH = 2.5
MEADOW_BACK = -26.0
WINDMILL_HUB = (-21.5, 4.0, -29.2)


def pixels_per_unit(z: Values) -> Values:
    return FOCAL / (EYE_Z - z)


def project(x: Values, y: Values | float, z: Values) -> tuple[Values, Values]:
    """The column and the row in the panorama."""
    scale = pixels_per_unit(z)
    return CENTER[0] + scale * x, CENTER[1] + scale * (EYE_HEIGHT - y)


def unproject(column: float, row: float, z: float) -> tuple[float, float, float]:
    scale = pixels_per_unit(z)
    return (column - CENTER[0]) / scale, EYE_HEIGHT - (row - CENTER[1]) / scale, z


def half_width(z: Values) -> Values:
    """How far to each side the panorama reaches."""
    return CENTER[0] / pixels_per_unit(z)


def shore_z(x: Values) -> Values:
    return -3.1 - 0.5 * np.cos(0.2 * x + 0.9) - 0.16 * np.sin(0.57 * x)


def road_z(x: Values) -> Values:
    """The middle of the road."""
    return -7.7 - 0.75 * np.cos(0.2 * x + 0.9)


def camera_for(left: float, top: float, zoom: float, size: tuple[int, int]) -> Camera:
    """The camera whose picture starts at this corner of the panorama, magnified by `zoom`."""
    x, y = (CENTER[0] - left) * zoom - 0.5, (CENTER[1] - top) * zoom - 0.5
    return Camera(np.array([[FOCAL * zoom, 0, x], [0, FOCAL * zoom, y], [0, 0, 1]]), size)
