"""The one place that imports PyAV, and that knows how its releases differ."""

from typing import Any


def load_av() -> Any:
    # Both wheels ship X libraries under the same names. If PyAV's load first, `cv2.imshow` hangs for ever.
    import cv2  # noqa: F401, I001
    import av

    return av


def open_container(url: str, **options: Any) -> Any:
    """`av.open` for reading, which accepts titles and other tags that are not UTF-8."""
    av = load_av()
    if int(av.__version__.split(".")[0]) < 19:  # from 19 on that is the default, and the option is gone
        options["metadata_errors"] = "ignore"
    return av.open(url, **options)
