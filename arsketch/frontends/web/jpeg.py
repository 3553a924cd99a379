"""Frames as they travel between the page and the server."""

import io

import cv2
import numpy as np
from PIL import Image

from arsketch.errors import ArsketchError
from arsketch.frontends.web.limits import MAX_FRAME_SIDE, MIN_FRAME_SIDE
from arsketch.io.images import DECODING_ERRORS

QUALITY = 80
_BLOCK = 16  # a patch that keeps to the frame's own blocks shows no seam


def encode(picture: np.ndarray, quality: int = QUALITY) -> bytes:
    """picture: (h, w, 3) uint8 BGR."""
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def decode_frame(content: bytes) -> np.ndarray:
    """(h, w, 3) uint8 BGR. Its size is checked before any of it is decoded."""
    try:
        size = Image.open(io.BytesIO(content), formats=["JPEG"]).size
    except (*DECODING_ERRORS, Image.DecompressionBombError):
        size = (0, 0)
    if min(size) >= MIN_FRAME_SIDE and max(size) <= MAX_FRAME_SIDE:
        frame = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)
        if frame is not None:
            return frame
    raise ArsketchError(f"This is no camera frame. Send a JPEG of {MIN_FRAME_SIDE} to {MAX_FRAME_SIDE} pixels a side.")


def encode_change(frame: np.ndarray, picture: np.ndarray) -> tuple[tuple[int, int], bytes]:
    """The rectangle of `picture` that differs from `frame`: its top left corner, and its JPEG or else no bytes."""
    x, y, width, height = cv2.boundingRect(cv2.absdiff(frame, picture).reshape(len(frame), -1))
    if not width:
        return (0, 0), b""
    left, top = x // 3 // _BLOCK * _BLOCK, y // _BLOCK * _BLOCK
    right, bottom = -(-(x + width) // (3 * _BLOCK)) * _BLOCK, -(-(y + height) // _BLOCK) * _BLOCK
    return (left, top), encode(picture[top:bottom, left:right])
