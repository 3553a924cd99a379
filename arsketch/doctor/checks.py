"""The checks. Each imports what it tries, so that this module loads even where they do not."""

import itertools
import os
import platform
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from importlib import import_module, metadata
from pathlib import Path
from typing import Any

from arsketch.doctor.findings import REINSTALL, Finding, import_remedy
from arsketch.errors import ArsketchError
from arsketch.io.files import check_writable, free_bytes, user_data

# cv2 comes before av: see video/ffmpeg.py.
_LIBRARIES = ("numpy", "cv2", "av", "PIL.Image", "scipy.special", "arsketch.recognition.runtime")
_LOW_SPACE_MB = 1000
_OUTPUT_SETTINGS = {"log", "output", "save_dir"}  # settings whose paths need not exist yet
_HOUSE = [[(60, 140), (160, 50), (260, 140), (60, 140), (60, 280), (260, 280), (260, 140)]]
_HOUSE += [
    [(135, 280), (135, 205), (185, 205), (185, 280)],
    [(205, 165), (240, 165), (240, 195), (205, 195), (205, 165)],
]


def libraries(source: str | None) -> Iterator[Finding]:
    opencvs = sorted({found.name for found in metadata.distributions() if str(found.name).startswith("opencv")})
    if len(opencvs) > 1:
        yield Finding(
            "note",
            "Several OpenCVs are installed over each other, which can break them. If it does: "
            f"pip uninstall {' '.join(opencvs)}, then pip install opencv-contrib-python",
        )
    for name in _LIBRARIES:
        try:
            import_module(name)
        except ImportError as error:
            yield Finding("failed", f"{name} does not load ({str(error).strip()[:160]}). {import_remedy(error)}")
            return
    system = f"{platform.system()} {platform.machine()}"
    yield Finding("ok", f"Python {platform.python_version()} and OpenCV {sys.modules['cv2'].__version__} on {system}")


def files(source: str | None) -> Iterator[Finding]:
    from arsketch.doctor.shipped import check_shipped

    yield check_shipped()


def settings(source: str | None) -> Iterator[Finding]:
    from arsketch.io.settings_file import PATHS, in_words, read_settings, settings_path

    kept = read_settings()
    words = " ".join(in_words(name, value) for name, value in kept.items())
    yield Finding("ok", f"{settings_path()} keeps {words}" if kept else "None are remembered")
    for name in sorted(kept.keys() & set(PATHS) - _OUTPUT_SETTINGS):
        paths = kept[name] if isinstance(kept[name], list) else [kept[name]]
        for path in itertools.filterfalse(os.path.exists, paths):
            yield Finding("failed", f"{path} is gone. Put it back, or run: arsketch settings --forget {name}")


def _remembered() -> dict[str, Any]:
    from arsketch.io.settings_file import read_settings

    try:
        return read_settings()
    except ArsketchError:  # the `settings` check reports it
        return {}


def cameras(source: str | None) -> Iterator[Finding]:
    from arsketch.doctor.cameras import check_cameras

    yield from check_cameras(source or _remembered().get("source"))


def display(source: str | None) -> Iterator[Finding]:
    import numpy as np

    from arsketch.ui.window import Window, display_problem

    if problem := display_problem():
        yield Finding("failed", f"{problem}. With --headless, arsketch needs no window.")
        return
    with closing(Window("arsketch doctor")) as window:
        window.show(np.zeros((72, 128, 3), np.uint8))
        window.inputs()
    yield Finding("ok", "A window opens")


def opengl(source: str | None) -> Iterator[Finding]:
    import numpy as np

    from arsketch.models import Model, Part
    from arsketch.rendering import Renderer, opengl_driver, portrait

    Renderer().warm_up()
    corners, red = np.eye(3, dtype=np.float32), np.array([[1, 0, 0, 1]] * 3, np.float32)
    picture = portrait(Model((Part(corners, corners, red, np.array([[0, 1, 2]]), double_sided=True),)), 64)
    if (picture[..., 2] > picture[..., 0].astype(int) + 60).mean() > 0.02:
        yield Finding("ok", f"{opengl_driver()} draws a model")
    else:
        yield Finding("failed", f"{opengl_driver()} starts, but draws nothing. {crash_remedy('opengl')}")


def recognition(source: str | None) -> Iterator[Finding]:
    import cv2
    import numpy as np

    from arsketch.drawing import read_photo
    from arsketch.recognition import load_recognizer, taught_categories

    page = np.full((330, 320, 3), 255, np.uint8)
    cv2.polylines(page, [np.array(line, np.int32) for line in _HOUSE], False, (0, 0, 0), 3, cv2.LINE_AA)
    guesses = [guess.label for guess in load_recognizer().recognize(read_photo(page)[0], top=5).guesses]
    if "house" in guesses:
        taught = len(taught_categories())
        yield Finding("ok", "A drawing of a house is recognised" + (f"; taught categories: {taught}" if taught else ""))
    else:
        yield Finding("failed", f"A drawing of a house is not recognised. {REINSTALL}")


def saving(source: str | None) -> Iterator[Finding]:
    import numpy as np

    from arsketch.video.recorder import Recorder

    with tempfile.TemporaryDirectory() as scratch, closing(Recorder(Path(scratch, "trial.mp4"), 30)) as recorder:
        recorder.write(np.zeros((48, 64, 3), np.uint8), 0)
    yield Finding("ok", "A clip can be recorded")
    for folder, use, remedy in (
        (user_data(), "Taught categories and calibrations", "Set ARSKETCH_DATA to another folder"),
        (Path(_remembered().get("save_dir", "")).absolute(), "Photos and clips", "Give --save-dir another folder"),
    ):
        try:
            check_writable(folder / "file")
        except ArsketchError:
            yield Finding("note", f"{use} go in {folder}, which cannot be written. {remedy}.")
            continue
        free_mb = free_bytes(folder) // 10**6
        if free_mb < _LOW_SPACE_MB:
            yield Finding(
                "note", f"{use} go in {folder}, where only {free_mb} MB are free. {remedy}, or free some space."
            )
        else:
            yield Finding("ok", f"{use} go in {folder}")


CHECKS: dict[str, Callable[[str | None], Iterator[Finding]]] = {
    check.__name__: check for check in (libraries, files, settings, cameras, display, opengl, recognition, saving)
}


def crash_remedy(check: str) -> str:
    """The remedy when a check crashes or hangs."""
    if check == "cameras":
        return "Unplug each camera and plug it in again, close apps that offer virtual cameras, or restart."
    if check == "opengl" and sys.platform == "linux":
        return "Try another driver: set EGL_DEVICE_ID=1, or on a desktop ARSKETCH_OPENGL=window."
    if check in ("display", "opengl"):
        return "Run it on the computer's own desktop, not a remote one, and update the graphics driver."
    return REINSTALL
