"""Fits a picture into another shape."""

import cv2
import numpy as np


def letterbox(picture: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """The whole (h, w, 3) uint8 picture, undistorted, in the middle of a black one of (width, height)."""
    scale = min(size[0] / picture.shape[1], size[1] / picture.shape[0])
    width, height = (max(round(scale * side), 1) for side in picture.shape[1::-1])
    left, top = (size[0] - width) // 2, (size[1] - height) // 2
    scaled = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA if scale < 0.5 else cv2.INTER_LINEAR)
    if (width, height) == size:
        return scaled
    return cv2.copyMakeBorder(scaled, top, size[1] - height - top, left, size[0] - width - left, cv2.BORDER_CONSTANT)
