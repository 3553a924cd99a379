"""One camera at several picture sizes."""

import numpy as np

from arsketch.errors import ArsketchError
from arsketch.geometry import Camera
from arsketch.io.console import console

UNSTATED_SIZE = (0, 0)
_SAME_SHAPE = 0.01  # 848 × 480 passes for 16:9
_MAX_OFF_CENTER = (0.125, 0.25)  # shares of the width and the height


def fit_camera(camera: Camera, size: tuple[int, int]) -> Camera:
    """The camera for pictures of this (width, height), or an error where that would be a guess."""
    if tuple(camera.size) == tuple(size):
        return camera
    pictures = f"{size[0]} × {size[1]}"
    if camera.size == UNSTATED_SIZE:
        if (np.abs(camera.matrix[:2, 2] / size - 0.5) > _MAX_OFF_CENTER).any():
            raise ArsketchError(
                f"The camera file states no picture size, and its centre does not suit {pictures} pictures. "
                "Add image_width and image_height to it, or leave out --camera."
            )
        console.print(f"The camera file states no picture size: taking it to be for {pictures}.")
        return Camera(camera.matrix, size, camera.distortion)
    across, down = np.divide(size, camera.size)
    if abs(across / down - 1) > _SAME_SHAPE:
        raise ArsketchError(
            f"The camera file is for {camera.size[0]} × {camera.size[1]} pictures, and these are {pictures}. "
            f"Cameras crop differently for each aspect ratio: calibrate at {pictures}, or leave out --camera."
        )
    return scale_camera(camera, size)


def scale_camera(camera: Camera, size: tuple[int, int]) -> Camera:
    """The camera after its pictures are scaled about their middle to fill `size`."""
    scale = np.divide(size, camera.size).max()
    shift = (np.subtract(size, 1) - scale * np.subtract(camera.size, 1)) / 2
    resize = np.array([[scale, 0, shift[0]], [0, scale, shift[1]], [0, 0, 1]])
    return Camera(resize @ camera.matrix, size, camera.distortion)
