"""The one place that imports PyAV."""

from typing import Any


def load_av() -> Any:
    # Both wheels ship X libraries under the same names. With PyAV's loaded first, OpenCV's window hangs for ever.
    import cv2  # noqa: F401, I001
    import av

    return av
